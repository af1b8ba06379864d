import time

from wordle_tree import Progress
from wordle_tree.cli.output import showing_progress


def test_slow_work_gets_a_line_now_and_then_with_the_time_left_in_its_stage(monkeypatch, capsys):
    now = 1000
    monkeypatch.setattr(time, "monotonic", lambda: now)
    monkeypatch.setattr("rich.console.monotonic", time.monotonic)
    with showing_progress() as report:
        for stage, pace in (("Slow", 1 / 512), ("Quick", 1 / 64)):
            for second in range(15):
                report(Progress(stage, second * pace))
                now += 1
    assert capsys.readouterr().err.splitlines() == [
        "Slow: 0%",
        "Slow: 2%, about 8.3 min left",
        "Quick: 11%, about 0.9 min left",
    ]


def test_quick_work_shows_nothing(capsys):
    with showing_progress() as report:
        report(Progress("Searching", 0.5))
    assert capsys.readouterr().err == ""
