import math
from dataclasses import replace
from random import Random

import pytest

from tests.search import brute
from wordle_tree import (
    ComparisonInterrupted,
    InputError,
    Loss,
    compare_policies,
    load_game,
    policy_tree,
)
from wordle_tree.check.replay import playing_faults
from wordle_tree.studies.comparison import losses_against

SHA_E = ["shade", "shake", "shale", "shame", "shape", "shave"]


@pytest.fixture(scope="module")
def game():
    return load_game("original", answers=SHA_E, guesses=["plumb", "fuzzy"])


def by_name(comparison):
    return {row.name: row for row in comparison.rows}


@pytest.mark.parametrize("count", [8, pytest.param(40, marks=pytest.mark.slow)])
def test_what_is_called_proved_agrees_with_brute_force(count):
    proofs = set()
    for random in map(Random, range(count)):
        game = brute.random_game(random)
        opener = random.choice([None, random.choice(game.guesses)])
        comparison = compare_policies(game, opener, threads=1)
        first, least = comparison.rows[0], brute.best(game, opener)
        if least == brute.NONE:
            assert comparison.proved == "misses"
            assert brute.missed_by(first.tree) == brute.least_missed(game, opener)
        else:
            assert comparison.proved == ("opener" if opener else "all")
            assert first.score.weighted_total == least[0]
            assert all(row.gap >= 0 or row.score.misses for row in comparison.rows)
        assert len(comparison.rows) == 12
        for row in comparison.rows:
            assert playing_faults(row.tree) == ()
            assert opener in (None, row.tree.opener)
            losses = losses_against(row.tree, first.tree)
            assert sum(loss.gap for loss in losses) == pytest.approx(row.gap, abs=1e-9)
        proofs.add(comparison.proved)
    assert proofs == {"all", "opener", "misses"}


def test_a_loss_names_the_position_and_both_guesses(game):
    row = by_name(compare_policies(replace(game, max_guesses=7), "fuzzy"))["parts-candidates"]
    assert row.losses == (Loss((("fuzzy", "BBBBB"),), 6, "shade", "plumb", 6, 1.0),)


def test_a_bundled_tree_serves_only_for_its_own_game_and_opener():
    def proved(game, **arguments):
        return compare_policies(game, time_limit=0, **arguments).proved

    game = load_game("original")
    comparison = compare_policies(game, time_limit=0)
    first = comparison.rows[0]
    assert (first.score.total, first.seconds, comparison.proved) == (7920, None, "all")
    assert proved(game, search=True) is None
    assert proved(game, opener="crane") is None
    assert proved(replace(game, max_guesses=5)) is None
    assert proved(load_game("original", weights="usage")) is None


def test_without_time_the_best_row_stands_in_unproved(game):
    comparison = compare_policies(game, time_limit=0)
    assert comparison.proved is None
    assert (comparison.rows[0].name, comparison.rows[0].score.total) == ("optimal", 15)
    assert "lookahead-2" not in by_name(comparison)
    assert "lookahead is left out" in comparison.notes[1]


@pytest.mark.slow
def test_ctrl_c_in_a_search_keeps_the_rows():
    def interrupt(progress):
        if progress.stage == "Proving the best tree":
            raise KeyboardInterrupt

    game = load_game("original", guesses="answers")
    with pytest.raises(ComparisonInterrupted) as raised:
        compare_policies(game, threads=1, progress=interrupt)
    comparison = raised.value.result
    assert (comparison.proved, len(comparison.rows)) == (None, 12)
    assert playing_faults(comparison.rows[0].tree) == ()


def test_a_safe_comparison_counts_every_word_lost():
    game = load_game(answers=SHA_E[:2], guesses=[*SHA_E, "plumb"], max_guesses=4, safe=True)
    comparison = compare_policies(game)
    lost = {record["name"]: record["words_lost"] for record in comparison.records()}
    assert lost["optimal"] == 0 < lost["random"]
    assert all(row.score.misses == 0 and not playing_faults(row.tree) for row in comparison.rows)


def test_a_comparison_is_flat_and_brief(game):
    comparison = compare_policies(game, trees={"<b>": policy_tree(game, "random")})
    first = comparison.records()[0]
    assert (first["name"], first["total"], first["in_2"]) == ("optimal", 15, 4)
    assert all(isinstance(value, str | int | float) for value in first.values())
    assert "&lt;b&gt;" in comparison._repr_html_() and len(repr(comparison)) < 150


def test_given_games_count_once_each_and_others_are_named(game):
    weighted = replace(game, weights=(9, 1, 1, 1, 1, 1))
    comparison = compare_policies(weighted, games=["SHADE", "shake", "shake", "crane"])
    score = by_name(comparison)["minimax-candidates"].score
    assert (score.total, score.mean, score.histogram) == (3, 1.5, {1: 1, 2: 1})
    assert comparison.games == ("shade", "shake")
    assert "left out 1 of 3 games" in comparison.notes[0]
    assert comparison.notes[0].endswith("crane")


def test_a_late_tree_is_a_row_but_never_the_optimal_one(game):
    late = policy_tree(game, "random")
    rows = by_name(compare_policies(replace(game, max_guesses=4), trees={"optimal": late}))
    assert (rows["optimal (yours)"].score.misses, rows["optimal (yours)"].seconds) == (2, None)
    assert rows["optimal"].score.misses == 0


def test_a_tree_must_be_legal_and_solve_the_games(game):
    probing = policy_tree(game, "parts", "shade")
    with pytest.raises(InputError, match=r"mine cannot play .* plumb is illegal in hard mode"):
        compare_policies(replace(game, mode="hard"), trees={"mine": probing})
    partial = policy_tree(replace(game, answers=game.answers[:2]), "parts")
    with pytest.raises(InputError, match="the next guess is missing"):
        compare_policies(game, trees={"mine": partial})
    rows = by_name(compare_policies(game, trees={"mine": partial}, games=SHA_E[:2]))
    assert rows["mine"].score.total == 3


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"games": ["crane"]}, "holds no word"),
        ({"time_limit": math.nan}, "time_limit must be"),
        ({"threads": 0}, "threads must be"),
        ({"trees": {"mine": "tree.json"}}, "must be a Tree"),
        ({"trees": ["no-such-tree"]}, "neither a file nor a bundled tree"),
    ],
)
def test_bad_arguments_are_named(game, arguments, message):
    with pytest.raises(InputError, match=message):
        compare_policies(game, **arguments)


def test_policies_that_the_time_does_not_allow_are_left_out_with_a_note():
    game = load_game(answers=load_game("original").answers[::20], guesses="answers")
    comparison = compare_policies(game, time_limit=0)
    assert ([row.name for row in comparison.rows], comparison.proved) == (
        ["optimal", "remaining"],
        None,
    )
    assert "the time ran out before the policies entropy, " in comparison.notes[0]


def test_a_game_whose_answer_is_not_listed_is_played_on():
    game = load_game(answers=["batch", "catch"], guesses=["hatch", "natch"])
    comparison = compare_policies(game, "batch", games=["batch", "hatch", "natch", "zzzzz"])
    assert comparison.games == ("batch", "hatch", "natch")
    assert comparison.rows[0].score.histogram == {1: 1, 3: 1, 4: 1}
