"""`next --batch`: a line of JSON for the moves on each line of input."""

import io
import json
import subprocess
import sys

import pytest

ORIGINAL = ("--game", "original")


@pytest.fixture
def batch(run_cli, monkeypatch):
    def run(text, *options):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        code, stdout, _ = run_cli("next", "--batch", *ORIGINAL, *options)
        assert code == 0
        return list(map(json.loads, stdout.splitlines()))

    return run


def test_each_line_gets_what_json_would_print(batch, run_cli):
    options = "--word", "moist", "--runners-up", 2, "--time-limit", 60
    alone = run_cli("next", "crane BBYBB", *ORIGINAL, *options, "--json").stdout
    assert batch("crane BBYBB\n" * 2, *options) == [json.loads(alone)] * 2


def test_marks_line_ends_and_empty_lines_are_read_as_people_save_them(batch):
    said = batch("\ufeffBBBBB\r\n\r\n \nsalet BBBBB")
    assert [each["guess"] for each in said] == ["courd", "salet", "salet", "courd"]
    assert batch("") == []


def test_a_bad_line_gets_an_error_and_the_rest_go_on(batch):
    lines = ["crane", "BBBBB zzzzz BBBBB", "crane GGGGY", "a" * 250_000, " " * 100_000, "BBBBB"]
    said = batch("\n".join(lines))
    codes = ["no-feedback", "not-a-guess", "no-word-fits", "bad-input", "bad-input", None]
    assert [each.get("code") for each in said] == codes
    assert (said[1]["word"], said[1]["row"]) == ("zzzzz", 2)
    assert "too long" in said[3]["error"] and said[-1]["guess"] == "courd"


@pytest.mark.slow
def test_several_boards(batch):
    (said,) = batch("crane GGGGG/GGGBG\n", "--boards", 2)
    assert [board["solved"] for board in said["boards"]] == [True, False]


@pytest.mark.parametrize(("arguments", "text"), [(["BBBBB"], "give none"), ([], "is closed")])
def test_the_moves_must_come_from_standard_input(run_cli, monkeypatch, arguments, text):
    monkeypatch.setattr("sys.stdin", None)
    code, stdout, stderr = run_cli("next", "--batch", *arguments)
    assert (code, stdout) == (2, "") and text in stderr


def test_it_answers_before_the_next_line_and_stops_quietly_at_a_closed_pipe():
    command = [sys.executable, "-m", "wordle_tree", "next", "--batch", *ORIGINAL]
    pipes = dict.fromkeys(["stdin", "stdout", "stderr"], subprocess.PIPE)
    with subprocess.Popen(command, text=True, **pipes) as process:
        print("GGBBB", file=process.stdin, flush=True)
        assert json.loads(process.stdout.readline())["moves"][0]["feedback"] == "GGBBB"
        process.stdout.close()
        print("BBBBB", file=process.stdin, flush=True)
        assert (process.wait(30), process.stderr.read()) == (141, "")
