"""Totals published by Alex Selby, or computed with his solver, and the trees that we ship."""

from dataclasses import replace

import pytest

from wordle_tree import build_tree, load_game, load_tree, save_tree, verify_tree
from wordle_tree.check.replay import playing_faults
from wordle_tree.formats.trees.bundled import checksum, manifest
from wordle_tree.game.bundled import bundled_folder
from wordle_tree.game.rules import fits

slow = pytest.mark.slow

ORIGINAL = {
    "salet": 7920, "reast": 7923, "crate": 7926, "trace": 7926, "slate": 7928, "crane": 7930,
    "carle": 7937, "slane": 7943, "carte": 7949, "torse": 7950, "soare": 7997, "tares": 8000,
    "raise": 8014, "adieu": 8370,
}  # fmt: skip
HARD = {"salet": 8122, "least": 8127, "reast": 8134, "crate": 8143, "trape": 8144, "crane": 8155}


def total_of(game, opener):
    result = build_tree(game, opener)
    if result.status == "infeasible":
        return None
    verdict = verify_tree(result.tree)
    assert (result.status, verdict.problems) == ("optimal", ())
    assert result.lower_bound == verdict.total
    return verdict.total


@pytest.mark.parametrize(
    ("name", "mode", "limit", "totals"),
    [
        ("original", "normal", 6, ORIGINAL),
        pytest.param("original", "normal", 6, {"qajaq": 9496}, marks=slow),
        ("original", "hard", 6, HARD),
        ("original", "hard", 5, {"palet": 8206, "salet": None}),
        ("original", "strict", 6, {"salet": 8125}),
        ("nyt-2022", "normal", 6, {"tarse": 7883, "salet": 7894, "reast": 7896}),
        ("nyt-2022", "hard", 6, {"salet": 8097, "least": 8104, "slate": None, "raise": None}),
        ("nyt-2022", "hard", 6, {"newed": 8681}),  # Its large parts are screened under hints.
        pytest.param("knuth", "normal", 6, {"tares": 21700}, marks=slow),
    ],
)
def test_named_openers(name, mode, limit, totals):
    game = load_game(name, mode=mode, max_guesses=limit)
    assert {opener: total_of(game, opener) for opener in totals} == totals


@pytest.mark.parametrize(
    ("lists", "opening", "total"),
    [
        (("nyt-2022", "original"), ("parse", "clint"), 8302),
        (("nyt-2022", "original"), ("crane", "spilt"), 8313),
        (("original", "original"), ("adieu", "story"), 8902),
    ],
)
def test_fixed_openings(lists, opening, total):
    assert total_of(load_game(lists[1], answers=load_game(lists[0]).answers), opening) == total


@pytest.mark.parametrize(("name", "mean"), [("original", 7973 / 2315), ("nyt-v1", 3.5816)])
def test_slate_advising_only_answers(name, mean):
    game = load_game(name)
    total = total_of(replace(game, vocabulary=game.answers), "slate")
    assert total / len(game.answers) == pytest.approx(mean, abs=0.00005)


@slow
@pytest.mark.parametrize(("opener", "total"), [("trace", 11927), ("tarse", None), ("salet", None)])
def test_which_openers_can_win_every_legal_word(opener, total):
    assert total_of(load_game("nyt-v1", safe=True), opener) == total


@pytest.mark.parametrize(
    ("mode", "totals"),
    [
        ("normal", {"tarse": 11219, "salet": 11235, "caret": 11252}),
        ("hard", {"tarse": 11627, "plast": 11653, "crane": None}),
    ],
)
@slow
def test_named_openers_on_the_extended_list(shared_data, mode, totals):
    game = load_game("nyt-v1", answers=shared_data / "answers-3158.txt", mode=mode)
    assert {opener: total_of(game, opener) for opener in totals} == totals


@slow
@pytest.mark.parametrize(
    ("name", "mode", "limit", "best"),
    [
        ("original", "normal", 6, ("salet", 7920)),
        ("original", "hard", 6, ("salet", 8122)),
        ("original", "hard", 5, ("palet", 8206)),
        ("nyt-2022", "normal", 6, ("tarse", 7883)),
    ],
)
def test_the_best_opener(name, mode, limit, best):
    result = build_tree(load_game(name, mode=mode, max_guesses=limit))
    assert (result.status, result.tree.opener, result.tree.score.total) == ("optimal", *best)


@slow
def test_the_best_opener_on_the_extended_list(shared_data):
    result = build_tree(load_game("nyt-v1", answers=shared_data / "answers-3158.txt"))
    assert (result.status, result.tree.opener, result.lower_bound) == ("optimal", "tarse", 11219)


@pytest.mark.parametrize(
    ("name", "limit", "total"),
    [
        ("mastermind", 6, 5625),
        ("mastermind", 5, 5626),
        ("mastermind", 4, None),
        pytest.param("bulls-and-cows", 7, 26274, marks=slow),
    ],
)
def test_the_published_totals_for_pegs(name, limit, total):
    assert total_of(load_game(name, max_guesses=limit), None) == total


@slow
def test_nothing_wins_in_four():
    assert build_tree(load_game("original", max_guesses=4)).status == "infeasible"


def every_guess_an_answer():
    return load_game("original", answers=load_game("original").guesses)


@slow
def test_lants_wins_in_six_when_every_guess_is_an_answer():
    verdict = verify_tree(build_tree(every_guess_an_answer(), "lants", lookahead=1).tree)
    assert (verdict.valid, verdict.answers, verdict.worst) == (True, 12972, 6)


@slow
def test_the_shipped_tree_for_every_guess_as_an_answer_is_the_best_for_its_opener():
    shipped = load_tree(bundled_folder("trees") / "every-word" / "tarns.json")
    assert total_of(every_guess_an_answer(), "tarns") == verify_tree(shipped).total


@slow
def test_nothing_wins_in_five_when_every_guess_is_an_answer():
    assert build_tree(replace(every_guess_an_answer(), max_guesses=5)).status == "infeasible"


def test_the_tie_break_leaves_at_most_39_answers_for_a_fifth_guess():
    histogram = build_tree(load_game("original"), "salet").tree.score.histogram
    assert max(histogram) == 5
    assert histogram[5] <= 39


def test_salet_cannot_promise_fewer_than_five():
    result = build_tree(load_game("original"), "salet", objective="worst")
    assert (result.status, result.tree.score.worst, result.lower_bound) == ("optimal", 5, 7920)


def test_rance_misses_at_most_18_in_four():
    result = build_tree(load_game("original", max_guesses=4), "rance", objective="misses")
    assert result.status == "optimal"
    assert playing_faults(result.tree) == ()
    assert result.tree.score.misses == result.lower_bound <= 18


def test_a_probe_saves_the_sha_e_family():
    answers = [word for word in load_game("original").answers if fits(word, [("share", "GGGBG")])]
    with_probes = build_tree(load_game("original", answers=answers, max_guesses=5)).tree
    assert (len(answers), with_probes.score.total) == (6, 15)
    assert with_probes.opener not in answers
    assert total_of(with_probes.game, "plumb") == 15
    alone = load_game(answers=answers, guesses="answers")
    assert total_of(alone, None) == 21
    assert total_of(replace(alone, max_guesses=5), None) is None


@pytest.mark.parametrize(
    "row",
    [pytest.param(row, id=row.name, marks=[slow] * (row.game != "original")) for row in manifest()],
)
def test_each_bundled_tree_is_what_the_search_builds(row, tmp_path):
    """After a change to how ties fall, run data/ship.py."""
    shipped = load_tree(row.name)
    assert verify_tree(shipped).problems == ()
    save_tree(
        build_tree(shipped.game, shipped.opener, within=row.within).tree, tmp_path / "tree.json"
    )
    assert checksum((tmp_path / "tree.json").read_bytes()) == row.checksum


@pytest.mark.parametrize(("mode", "work"), [("normal", (675, 1295)), ("hard", (1938, 4882))])
def test_the_work_done_changes_only_on_purpose(mode, work):
    """Update these counts of scans and guesses tried in the commit that changes the search."""
    result = build_tree(load_game("original", mode=mode), "salet", threads=1)
    assert (result.scans, result.guesses_tried) == work
