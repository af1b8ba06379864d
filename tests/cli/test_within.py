"""The objective within, from the command line to the file and back."""

import json

import pytest

from wordle_tree import build_tree, load_game, load_tree, rank_openers, verify_tree

ORIGINAL = "--game", "original"


def test_build_and_verify_agree_on_the_wins(run_cli, tmp_path):
    file = tmp_path / "tree.json"
    built = json.loads(
        run_cli("build", "salet", *ORIGINAL, "--within", 3, "-o", file, "--json").stdout
    )
    checked = json.loads(run_cli("verify", file, "--json").stdout)
    wanted = {"objective": "within", "within": 3, "won_within": 1369, "lost": 0}
    assert all(found[key] == value for found in (built, checked) for key, value in wanted.items())
    assert (built["status"], built["lower_bound"], checked["valid"]) == ("optimal", 946, True)
    assert checked == verify_tree(load_tree(file)).as_dict()
    assert "1,369 of 2,315 answers won within 3" in run_cli("verify", file).stdout


def test_verify_refuses_a_false_claim_and_counts_any_trees_wins(run_cli, tmp_path):
    file = tmp_path / "tree.json"
    run_cli("build", "salet", *ORIGINAL, "--within", 3, "-o", file)
    file.write_text(file.read_text().replace('"within":3', '"within":2'))
    assert run_cli("verify", file).code == 1
    plain = json.loads(run_cli("verify", "original-salet", "--within", 3, "--json").stdout)
    assert (plain["objective"], plain["won_within"]) == ("expected", 78 + 1223)


def test_openers_are_ranked_by_their_wins_and_resume(run_cli, tmp_path):
    command = "openers", *ORIGINAL, "--only", "salet,trace", "--checkpoint", tmp_path / "run"
    for _ in range(2):
        found = json.loads(run_cli(*command, "--within", 3, "--json").stdout)
        wins = [(row["word"], row["won_within"]) for row in found["openers"]]
        assert wins == [("trace", 1388), ("salet", 1369)]
    assert len((tmp_path / "run").read_text().split('"late"')) == 3
    assert (
        found == rank_openers(load_game("original"), words=["salet", "trace"], within=3).as_dict()
    )
    assert "differs in objective" in run_cli(*command, "--within", 4).stderr


@pytest.mark.parametrize("other", ["--proof=file", "--objective=misses", "--policy=parts"])
def test_what_cannot_go_with_it_is_refused(run_cli, other, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    outcome = run_cli("build", "salet", *ORIGINAL, "--within", 3, other)
    assert (outcome.code, outcome.stderr.count("\n")) == (2, 1)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "mode", "opener", "within", "won"),
    [
        ("nyt", "normal", "tarse", 3, 1807),
        ("original", "normal", "rance", 4, 2297),
        ("original", "hard", "salet", 3, 1221),
    ],
)
def test_the_known_figures(name, mode, opener, within, won):
    result = build_tree(load_game(name, mode=mode), opener, within=within)
    assert (result.status, result.won_within, result.tree.score.misses) == ("optimal", won, 0)


def test_advice_shows_the_objectives_figures(run_cli, tmp_path):
    (tmp_path / "words.txt").write_text("light might night right crane moist")
    game = "--answers", tmp_path / "words.txt", "--guesses", "answers"
    line = "next --within 3 --word crane --runners-up 1"
    said = " ".join(run_cli(*line.split(), *game).stdout.split())
    found = json.loads(run_cli(*line.split(), *game, "--json").stdout)
    assert f"Within {found['chance_within']:.0%} to win by guess 3" in said
    assert f"wins by your target {found['check']['chance_within']:.0%} of the time" in said
    assert "proved to win most often by guess 3" in said and "Chance Within" in said
