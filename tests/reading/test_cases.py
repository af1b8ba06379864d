"""Files that people really have, through the commands that read them."""

import csv
import io
import json
from pathlib import Path

import pytest

CASES = Path(__file__).resolve().parent.parent / "fixtures" / "reading"
QUICKLY = ("--time-limit", 0)


@pytest.fixture
def paste(run_cli, monkeypatch):
    def run(name, *arguments):
        monkeypatch.setattr("sys.stdin", io.StringIO((CASES / name).read_text("utf-8")))
        return run_cli(*arguments)

    return run


@pytest.mark.parametrize(
    ("name", "games"),
    [
        ("state-nested.json", [("lousy", 3)]),
        ("state-2022.json", [("lousy", 3)]),
        ("scored-share.txt", [("lousy", 3)]),
        ("correct-word.csv", [("lousy", 3), ("plumb", 2)]),
        ("evaluations-ignored.json", [(None, 7)]),
        ("one-nonword.jsonl", [("lousy", 3), ("vodka", 2)]),
    ],
)
def test_a_log_gives_its_answers_and_scores(run_cli, name, games):
    _, stdout, stderr = run_cli("review", "--file", CASES / name, "--json", *QUICKLY)
    assert [(game["answer"], game["score"]) for game in json.loads(stdout)["games"]] == games
    assert ("item 2: 'plurg' is not" in stderr) == (name == "one-nonword.jsonl")


@pytest.mark.parametrize(
    ("command", "name", "message"),
    [
        ("review --file", "state-lost.json", "this game was lost"),
        ("review --file", "tiles-per-guess.csv", "'word2_tiles' holds tiles"),
        ("review --file", "blue-is-right.txt", "the colours look swapped"),
        ("history import", "history-day-early.json", "681 was on 2023-05-01, not 2023-04-30"),
        ("history import", "history-typo.csv", "line 3: 'sulk'"),
        ("list --words answers --answers", "turkish-cp1254.txt", "save it as plain text in UTF-8"),
    ],
)
def test_a_file_is_refused_by_its_cause(run_cli, command, name, message):
    code, stdout, stderr = run_cli(*command.split(), CASES / name)
    assert (code, stdout) == (2, "")
    assert message in stderr


def test_a_star_means_hard_mode(paste, run_cli):
    def remaining_best(stdout):
        return [(move["best_guess"], move["skill"]) for move in json.loads(stdout)["moves"][1:]]

    options = ("--game", "original", "--no-history", "--json", "--time-limit", 1)
    words = ("review", "count", "bound", "found", "hound", *options)
    pasted = remaining_best(paste("hard-star.txt", "review", "-", *options).stdout)
    assert pasted == remaining_best(run_cli(*words, "--mode", "hard").stdout)
    assert pasted != remaining_best(run_cli(*words).stdout)


def test_each_player_has_a_row(run_cli):
    arguments = ("review", "--file", CASES / "two-players.csv", *QUICKLY)
    players = json.loads(run_cli(*arguments, "--json").stdout)["players"]
    assert {name: each["mean"] for name, each in players.items()} == {"A": 2.5, "B": 3.5}
    rows = [line.split()[:4] for line in run_cli(*arguments).stdout.splitlines()]
    assert ["A", "2", "0", "2.50"] in rows
    assert ["B", "2", "0", "3.50"] in rows
    guesses = csv.DictReader(run_cli(*arguments, "--csv").stdout.splitlines())
    assert "".join(row["player"] for row in guesses) == "AAABBBBAABBB"


def test_labelled_turns(paste):
    said = json.loads(paste("labelled-turns.txt", "next", "-", "--json").stdout)
    assert sorted(said["candidates"]) == ["bolus", "lossy", "lousy"]


def test_a_yellow_on_the_second_copy_is_moved_to_the_first(paste):
    code, _, stderr = paste("second-copy-yellow.txt", "next", "-")
    assert (code, "Perhaps row 1 is BBYBY" in stderr) == (1, True)


def test_swapped_colours_in_a_paste(paste):
    assert "the colours look swapped" in paste("blue-is-right.txt", "review", "-").stderr


def test_a_share_without_words_is_not_played_for_the_user(run_cli):
    code, stdout, stderr = run_cli("next", "Wordle 1,500 2/6\n\n⬛⬛🟨⬛⬛\n🟩🟩🟩🟩🟩")
    assert (code, stdout, "give the words that were played" in stderr) == (2, "", True)


def test_a_date_in_three_columns(run_cli):
    run_cli("history", "import", CASES / "history-split-date.csv")
    shown = run_cli("history", "show").stdout
    assert shown == "2023-05-01 range\n2023-05-02 sulky\n2023-05-03 horde\n"
