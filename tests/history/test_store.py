import json
import shutil
from concurrent.futures import ThreadPoolExecutor
from datetime import date, timedelta
from pathlib import Path

import pytest

from wordle_tree.errors import InputError, OutputError
from wordle_tree.formats.history import add_answers, history_path, kept_history
from wordle_tree.formats.reading.dates import read_dated

FIXTURE = Path(__file__).parent.parent / "fixtures" / "history-version-1.txt"
KEPT = {date(2021, 6, 19): "crane", date(2021, 6, 20): "moist", date(2021, 6, 22): "plumb"}


@pytest.fixture
def kept(set_clock):
    set_clock("2021-06-24T18:00+00:00")
    return shutil.copy(FIXTURE, history_path())


def test_version_1_is_read_and_written(kept):
    assert kept_history() == read_dated(kept, []) == KEPT
    kept.unlink()
    add_answers(dict(reversed(KEPT.items())))
    assert kept.read_bytes() == FIXTURE.read_bytes()


def test_a_file_that_an_editor_saved_is_read(kept):
    kept.write_bytes(b"\xef\xbb\xbf" + FIXTURE.read_bytes().replace(b"\n", b"\r\n") + b"\r\n")
    assert kept_history() == KEPT


def test_writers_at_once_lose_no_day():
    days = [date(2022, 1, 1) + timedelta(number) for number in range(40)]
    with ThreadPoolExecutor(8) as writers:
        assert not any(writers.map(add_answers, [{day: "crane"} for day in days]))
    assert list(kept_history()) == days


def test_recording_never_changes_a_kept_day(kept):
    assert not add_answers({date(2021, 6, 21): "tulip"})
    assert not add_answers({date(2021, 6, 19): "crane"})
    assert add_answers({date(2021, 6, 19): "tulip"})
    assert kept_history() == KEPT | {date(2021, 6, 21): "tulip"}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"", "damaged at line 1"),
        (b"\xff\x00", "damaged at line 1"),
        (FIXTURE.read_bytes()[:-3], "damaged at line 4"),
        (FIXTURE.read_bytes() + b"2021-06-19 tulip\n", "damaged at line 5"),
        (FIXTURE.read_bytes() + b"2021-02-30 tulip\n", "damaged at line 5"),
        (FIXTURE.read_bytes().replace(b"version 1", b"version 2"), "later release"),
    ],
)
def test_a_file_that_cannot_be_used_is_never_overwritten(kept, content, message):
    kept.write_bytes(content)
    with pytest.raises(InputError, match=message):
        add_answers({date(2021, 6, 23): "tulip"})
    assert kept.read_bytes() == content


def test_a_full_disk_loses_nothing(kept, monkeypatch):
    def fail(descriptor):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("os.fsync", fail)
    with pytest.raises(OutputError, match="free some space"):
        add_answers({date(2021, 6, 23): "tulip"})
    assert kept_history() == KEPT


def test_import_adds_past_days_only(kept, run_cli, tmp_path):
    file = tmp_path / "more.csv"
    file.write_text("Word;Date\nTULIP;2021-06-23\nQUERY;2021-06-24\nVIVID;2021-06-25\n")
    code, stdout, stderr = run_cli("history", "import", file)
    assert (code, kept_history()) == (0, KEPT | {date(2021, 6, 23): "tulip"})
    assert "Added    1 day\n" in stdout
    assert "Missing  1 day: 2021-06-21\n" in stdout
    assert "left out 2 days from today on" in stderr


def test_import_corrects_a_day_only_when_asked(kept, run_cli, tmp_path):
    file = tmp_path / "other.txt"
    file.write_text("2021-06-19 tulip\n2021-06-20 query\n")
    assert "on 2021-06-19 to 2021-06-20; the kept" in run_cli("history", "import", file).stderr
    assert kept_history() == KEPT
    assert (
        json.loads(run_cli("history", "import", file, "--replace", "--json").stdout)["added"] == 2
    )
    assert list(kept_history().values()) == ["tulip", "query", "plumb"]


def test_import_refuses_another_games_answers(kept, run_cli, tmp_path):
    file = tmp_path / "other.txt"
    file.write_text("2021-06-21 planet\n")
    code, _, stderr = run_cli("history", "import", file)
    assert (code, kept_history()) == (2, KEPT)
    assert "five letters" in stderr


def test_show_hides_todays_answer(kept, run_cli):
    add_answers({date(2021, 6, 24): "tulip"})
    assert run_cli("history", "show").stdout.splitlines() == FIXTURE.read_text().splitlines()[1:]
    shown = json.loads(run_cli("history", "show", "--json").stdout)
    assert shown["answers"] == {str(day): word for day, word in KEPT.items()}
    assert (shown["last"], shown["missing"]) == ("2021-06-22", ["2021-06-21", "2021-06-23"])


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["import"], "needs a file"),
        (["show", "a.txt"], "takes no file"),
        (["show", "--url", "x"], "drop --url"),
        (["forget"], "forget"),
    ],
)
def test_misuse(run_cli, arguments, message):
    code, stdout, stderr = run_cli("history", *arguments)
    assert (code, stdout) == (2, "")
    assert message in stderr
