import json
from dataclasses import replace
from pathlib import Path

import pytest

from tests.tree.samples import CODES, FIXTURE, FIXTURE_2, PETS
from wordle_tree import load_tree, save_tree
from wordle_tree.formats.trees.lines import to_leaderboard
from wordle_tree.game.tree import Claim


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lines.txt").write_text(to_leaderboard(PETS))
    (tmp_path / "more.txt").write_text(" ".join([*PETS.game.answers, "hen"]))
    (tmp_path / "fewer.txt").write_text("bat\ncat\n")
    (tmp_path / "probes.txt").write_text("bar\n")
    (tmp_path / "cut.json").write_bytes(FIXTURE.read_bytes()[:200])
    save_tree(replace(PETS, claim=Claim(total=10)), "false.json")


def test_a_valid_tree(run_cli):
    code, stdout, stderr = run_cli("verify", FIXTURE, "--json")
    expected = {"valid": True, "answers": 5, "total": 11, "worst": 3, "problems": []}
    assert (code, stderr) == (0, "")
    assert json.loads(stdout).items() >= (expected | {"proved_optimal": False}).items()
    assert "1.7000 (weighted)" in run_cli("verify", FIXTURE).stdout


@pytest.mark.parametrize(
    ("arguments", "problem"),
    [
        (["false.json"], "claims a total of 10"),
        ([FIXTURE, "--mode", "hard"], "bar is illegal in hard mode"),
        ([FIXTURE, "--max-guesses", 2], "needed for bat, rat"),
        ([FIXTURE, "--guesses", "answers"], "bar is not an allowed guess"),
        ([FIXTURE, "--answers", "more.txt"], "missing for hen"),
        (["lines.txt", "--answers", "more.txt", "--guesses", "probes.txt"], "missing for hen"),
        (["lines.txt", "--answers", "fewer.txt"], "cat BGG, bar is not an allowed guess"),
    ],
)
def test_an_invalid_tree_exits_with_1(run_cli, arguments, problem):
    code, stdout, _ = run_cli("verify", *arguments)
    assert code == 1
    assert problem in stdout


@pytest.mark.parametrize(
    ("option", "total", "mean"), [("--answers", 4, 8 / 6), ("--exclude", 7, 9 / 4)]
)
def test_fewer_answers_keep_the_files_guesses_and_weights(run_cli, option, total, mean):
    verdict = json.loads(run_cli("verify", FIXTURE, option, "fewer.txt", "--json").stdout)
    assert (verdict["valid"], verdict["total"], verdict["mean"]) == (True, total, mean)


@pytest.mark.parametrize(
    "arguments", [["cut.json"], ["absent.json"], ["."], [FIXTURE, "--game", "original"]]
)
def test_what_cannot_be_checked_gets_one_line_and_exits_with_2(run_cli, arguments):
    code, stdout, stderr = run_cli("verify", *arguments)
    assert (code, stdout, len(stderr.splitlines())) == (2, "", 1)


def test_a_tree_with_every_new_rule(run_cli):
    code, stdout, _ = run_cli("verify", FIXTURE_2, "--safe")
    assert code == 0
    for line in ("Opening  33 12", "pegs, safe, advising 3 chosen words", "yes: all 5 legal words"):
        assert line in stdout
    verdict = json.loads(run_cli("verify", FIXTURE_2, "--json").stdout)
    assert (verdict["opening"], verdict["safe"], verdict["lost"]) == (["33", "12"], True, 0)


def test_safe_replays_every_legal_word_through_any_tree(run_cli):
    code, stdout, _ = run_cli("verify", FIXTURE, "--safe")
    assert code == 1
    assert "NO: 1 of the 6 legal words" in stdout and "no path for bar" in stdout


def test_a_safe_tree_that_loses_the_fewest_words_is_not_valid(run_cli):
    claim = Claim(objective="misses", opening=CODES.opening)
    save_tree(replace(CODES, game=replace(CODES.game, max_guesses=3), claim=claim), "late.json")
    assert [run_cli("verify", "late.json", *flag).code for flag in ([], ["--safe"])] == [1, 1]


def test_a_policys_lost_games_are_named(run_cli):
    build = "build salet --game original --policy entropy --candidates-only -o greedy.json"
    assert run_cli(*build.split()).code == 0
    lost = [word for word, path in load_tree("greedy.json").paths.items() if len(path) > 6]
    for options in ([], ["--max-guesses", 6]):
        code, stdout, _ = run_cli("verify", "greedy.json", *options)
        named = f"NO: 8 of the 2,315 answers not won within 6 guesses: {', '.join(lost)}"
        assert (code, stdout.splitlines()[0], "Mean" in stdout) == (1, f"Valid    {named}", True)
    verdict = json.loads(run_cli("verify", "greedy.json", "--json").stdout)
    assert (verdict["valid"], verdict["lost_words"], verdict["failing"]) == (False, lost, lost)
    code, stdout, _ = run_cli("verify", "greedy.json", "--max-guesses", 8)
    assert (code, stdout.startswith("Valid    yes: all 2,315 answers won within 8")) == (0, True)


def test_a_tree_that_loses_a_game_can_still_be_used(run_cli):
    Path("rhymes.txt").write_text("batch catch hatch latch match")
    game = "--answers rhymes.txt --guesses answers --max-guesses 3"
    assert run_cli(*f"build batch {game} --policy entropy -o greedy.json".split()).code == 0
    assert run_cli("verify", "greedy.json").code == 1
    for command in (
        "play --tree greedy.json --answer match",
        "next --tree greedy.json BGGGG",
        f"compare batch {game} --tree greedy.json",
        "export greedy.json --format leaderboard -o greedy.txt",
        "export greedy.json --format html -o greedy.html",
    ):
        assert run_cli(*command.split()).code == 0, command


def test_a_narrower_vocabulary_is_checked(run_cli):
    code, stdout, _ = run_cli("verify", FIXTURE, "--vocabulary", "fewer.txt")
    assert code == 1
    assert "bar is not in the vocabulary" in stdout


def test_other_peoples_trees(run_cli, shared_data):
    code, stdout, stderr = run_cli("verify", shared_data / "selby-salet.tree")
    assert code == 0
    assert "7,920" in stdout and "the bundled game original" in stdout and "original" in stderr
    partial = shared_data / "leaderboard-partial.txt"
    code, stdout, _ = run_cli("verify", partial, "--game", "original", "--json")
    failing = json.loads(stdout)["failing"]
    assert code == 1
    assert "zonal" in failing and "aback" not in failing
