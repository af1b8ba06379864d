"""The objective points, from the command line to the file and back."""

import json
from decimal import Decimal
from fractions import Fraction
from pathlib import Path

import pytest

from wordle_tree import (
    Adviser,
    InputError,
    Points,
    build_tree,
    load_game,
    rank_openers,
    verify_tree,
)

ORIGINAL = "--game", "original"
ANSWERS = ["bat", "cat", "hat", "mat"]
"""The probe BCH tells them all apart. Three guesses that try them in turn lose one."""


@pytest.fixture
def rhymes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("answers.txt").write_text(" ".join(ANSWERS))
    Path("guesses.txt").write_text("bch")
    return "--answers", "answers.txt", "--guesses", "guesses.txt", "--max-guesses", 3


@pytest.fixture
def printed(run_cli):
    return lambda *arguments: json.loads(run_cli(*arguments, "--json").stdout)


def small_game(**rules):
    return load_game(answers=ANSWERS, guesses=["bch"], max_guesses=3, **rules)


@pytest.mark.parametrize(
    ("points", "total"),
    [("6,5,4,3,2,1", 7 * 2315 - 7920), ("1,1,1,0,0,0,0", 1369), ("1,1,1,1,0,0", 2294)],
)
def test_build_and_verify_agree_with_the_known_figures(printed, tmp_path, points, total):
    file = tmp_path / "tree.json"
    built = printed("build", "salet", *ORIGINAL, "--points", points, "-o", file)
    checked = printed("verify", file)
    wanted = {"objective": "points", "points": json.loads(f"[{points}]"), "lost": 0}
    wanted["expected_points"] = total / 2315
    assert all(found[key] == value for found in (built, checked) for key, value in wanted.items())
    assert (built["status"], checked["valid"]) == ("optimal", True)


def test_verify_scores_any_tree_and_refuses_a_false_claim(run_cli, printed, rhymes):
    scored = printed("verify", "original-salet", "--points", "-1,-2,-3,-4,-5,-6,-20")
    assert (scored["objective"], scored["expected_points"]) == ("points", -7920 / 2315)
    run_cli("build", *rhymes, "--points", "10,1,1,-100", "-o", "tree.json")
    assert run_cli("verify", "tree.json").code == 0
    Path("tree.json").write_text(Path("tree.json").read_text().replace("[10,1,1]", "[10,2,2]"))
    assert run_cli("verify", "tree.json").code == 1


def test_a_tree_that_loses_for_points_is_not_valid_but_is_played(run_cli, printed, rhymes):
    built = printed("build", "bat", *rhymes, "--points", "10,10,0,0", "-o", "tree.json")
    checked = printed("verify", "tree.json")
    assert (built["status"], built["expected_points"], built["lost"]) == ("optimal", 5, 1)
    assert (checked["valid"], checked["expected_points"], checked["lost"]) == (False, 5, 1)
    assert printed("verify", "tree.json", "--points", "3,2,1")["expected_points"] is None
    assert run_cli("verify", "tree.json", "--max-guesses", 4).code == 0
    assert run_cli("export", "tree.json", "-o", "tree.dot").code == 0
    advice = printed("next", "--tree", "tree.json")
    assert (advice["source"], advice["expected_points"], advice["proved"]) == ("tree", 5, True)


def test_advice_takes_a_risk_only_for_more_points(run_cli, printed, rhymes):
    def second_move(points, *others):
        advice = printed("next", "bat", "BGG", *rhymes, "--points", points, *others)
        assert (advice["objective"], advice["proved"]) == ("points", True)
        return advice["guess"], advice["expected_points"], advice["lost"]

    assert second_move("9,9,3,0") == ("cat", 4, 1)
    assert second_move("9,6,3,0") == second_move("9,9,3") == ("bch", 3, 0)
    assert second_move("9,9,3,0", "--safe") == ("bch", 3, 0)
    risk = "bat", "BGG", *rhymes, "--points", "9,9,3,0"
    text = run_cli("next", *risk, "--word", "bch").stdout
    assert "proved to score the most points" in text and "It averages 3.0000 points" in " ".join(
        text.split()
    )
    assert "to win with 2 guesses left" in text
    assert "no longer certain" not in run_cli("hint", *risk).stdout


def test_a_shipped_tree_for_the_mean_is_not_followed_for_points():
    adviser = Adviser(load_game("original"), objective=Points(1, 1, 1, 0, 0, 0), time_limit=None)
    advice = adviser.advise("salet BBBYB")
    assert (advice.source, advice.proved, advice.objective) == ("search", True, "points")


def test_openers_are_ranked_by_points_and_a_checkpoint_keeps_to_its_scoring(
    run_cli, printed, rhymes
):
    command = "openers", *rhymes, "--only", "bat,bch", "--checkpoint", "run"
    for _ in range(2):
        found = printed(*command, "--points", "9,4.5,3,0")
        rows = [(row["word"], row["expected_points"], row["gap"]) for row in found["openers"]]
        assert rows == [("bat", 4.5, 0), ("bch", 4.5, 0)]
    assert (found["points"], Path("run").read_text().count('["points"')) == ([9, 4.5, 3, 0], 2)
    assert "differs in objective" in run_cli(*command, "--points", "9,4,3,0").stderr
    ranking = rank_openers(small_game(), words=["bat", "bch"], objective=Points(9, 4, 3, loss=0))
    assert [(row.expected_points, row.gap) for row in ranking] == [(4.5, 0), (4, 0.5)]


def test_points_are_remembered_in_version_2_of_the_settings(run_cli, home, monkeypatch):
    monkeypatch.setattr("sys.stdin", None)
    run_cli("play", *ORIGINAL, "--points", "10,8,5,3,2,0.5,0", "--remember", "--coach")
    kept = Path(__file__).parent.parent / "fixtures" / "settings-version-2.json"
    assert (home / "settings.json").read_text() == kept.read_text()
    hint = "hint", "crane", "GGBBB", *ORIGINAL, "--json"
    assert json.loads(run_cli(*hint).stdout)["objective"] == "points"
    assert json.loads(run_cli(*hint, "--within", 3).stdout)["objective"] == "within"


def test_numbers_are_taken_as_the_fractions_that_they_stand_for():
    game = small_game(weights=dict.fromkeys(ANSWERS, 10**9))
    for third in (1 / 3, 1 - 2 / 3, Fraction(1, 3)):
        result = build_tree(game, "bch", objective=Points(Decimal("0.5"), third, 0.25, loss=0))
        assert result.expected_points == verify_tree(result.tree).expected_points == 1 / 3


@pytest.mark.parametrize("command", ["build", "openers", "next", "play", "verify original-salet"])
@pytest.mark.parametrize(
    ("given", "message"),
    [
        ("6,5,4,3,2,1,2", "rise from 1 to 2"),
        ("6,5,4", "points for 3 guesses, and the game allows 6"),
        ("8,7,6,5,4,3,2,1", "points for 8 guesses"),
        ("6,five,4,3,2,1", "'five', which is no finite number"),
        ("6,5,4,3,2,1,", "no finite number"),
        ("nan,5,4,3,2,1", "no finite number"),
        ("6,5,4,3,2,1,-inf", "no finite number"),
        ("1/0,5,4,3,2,1", "no finite number"),
        ("1e30,5,4,3,2,1", "too large"),
        ("6,5,4,3,2,1e-30", "too finely divided"),
        ("6,5,4,3,2,1 --within 3", "drop it or --within"),
    ],
)
def test_bad_points_get_one_clear_message(run_cli, command, given, message):
    code, stdout, stderr = run_cli(*command.split(), *ORIGINAL, "--points", *given.split())
    assert (code, stdout, message in stderr, len(stderr.splitlines())) == (2, "", True, 1)


@pytest.mark.parametrize(
    ("command", "message"),
    [
        ("build --objective worst", "drop it or --objective worst"),
        ("build --proof p", "no proof covers the objective points"),
        ("build --policy entropy", "a policy does not search"),
        ("next --boards 2", "--points works on one board only"),
        ("openers --pairs", "--points"),
    ],
)
def test_options_that_do_not_go_with_points_are_refused(run_cli, rhymes, command, message):
    code, _, stderr = run_cli(*command.split(), *rhymes, "--points", "3,2,1")
    assert (code, message in stderr) == (2, True)


@pytest.mark.parametrize("wins", [(3, 2), (3, 2, "1"), (3, 2, None), ([3, 2, 1],), (10**400, 2, 1)])
def test_python_refuses_bad_points_too(wins):
    with pytest.raises(InputError, match="points"):
        build_tree(small_game(), objective=Points(*wins, loss=0))
