"""The search against brute force, on seeded small games of every kind."""

import random
from dataclasses import replace

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.search import brute
from tests.search.samples import EAGER, search
from wordle_tree import build_tree, load_game, verify_tree
from wordle_tree.game.rules import MODES, feedback
from wordle_tree.search.kernels import state
from wordle_tree.tree.jsonfile import to_json

RULES = {name: bit for name, bit in vars(state).items() if name.startswith("USE_")}
TUNINGS = st.sampled_from([None, EAGER])


def examples(count):
    return settings(max_examples=count, derandomize=True, deadline=None, database=None)


def assert_best(result, expected, limit=None):
    if expected == brute.NONE:
        assert (result.status, result.tree) == ("infeasible", None)
    else:
        assert result.status == "optimal"
        assert verify_tree(result.tree).problems == ()
        assert brute.score_of(result.tree, limit) == expected
        assert result.lower_bound == expected[0]


@examples(250)
@given(brute.games_and_openers(), TUNINGS)
def test_expected_has_the_least_total_and_the_best_of_the_ties(case, tuning):
    assert_best(search(*case, tuning=tuning), brute.best(*case))


@examples(120)
@given(brute.games_and_openers(), TUNINGS)
def test_worst_has_the_least_depth_and_then_the_least_total(case, tuning):
    limit, expected = brute.best_worst(*case)
    assert_best(search(*case, "worst", tuning=tuning), expected, limit)


@examples(150)
@given(brute.games_and_openers(), TUNINGS)
def test_misses_loses_the_least_weight_and_still_solves_everything(case, tuning):
    result = search(*case, "misses", tuning=tuning)
    assert result.status == "optimal"
    assert verify_tree(result.tree).problems == ()
    assert brute.missed_by(result.tree) == result.lower_bound == brute.least_missed(*case)


@pytest.mark.parametrize("rule", RULES)
@examples(40)
@given(brute.games_and_openers())
def test_no_optimum_depends_on_a_pruning_rule(rule, case):
    rules = state.ALL_RULES ^ RULES[rule]
    assert_best(search(*case, rules=rules, tuning=EAGER), brute.best(*case))
    missed = search(*case, "misses", rules=rules, tuning=EAGER).lower_bound
    assert missed == brute.least_missed(*case)


def real_words(seed):
    """Too large for brute force: up to 70 real words that look alike, and 300 probes."""
    chooser, whole = random.Random(seed), load_game("knuth")
    centre = chooser.choice(whole.answers)
    by_likeness = sorted(whole.answers, key=lambda word: -feedback(centre, word).count("G"))
    answers = chooser.sample(by_likeness[:110], chooser.randint(25, 70))
    weights = chooser.choice([None, {word: chooser.randint(1, 5000) for word in answers}])
    game = load_game(answers=answers, guesses=chooser.sample(whole.guesses, 300), weights=weights)
    return replace(game, mode=chooser.choice(MODES), max_guesses=chooser.choice([3, 4, 4, 5]))


@pytest.mark.parametrize("seed", range(12))
def test_larger_games_cost_the_same_whichever_rules_and_methods_are_used(seed):
    game = real_words(seed)
    only_bounds = state.USE_TABLE | state.USE_SCAN_BOUND
    ways = [{"rules": only_bounds}, {}, {"tuning": EAGER}, {"memory": 1}]
    results = [search(game, **way) for way in ways]
    assert len({result.tree and brute.score_of(result.tree) for result in results}) == 1
    assert {result.status for result in results} in ({"optimal"}, {"infeasible"})


@examples(60)
@given(brute.games_and_openers(), st.sampled_from(["expected", "worst", "misses"]))
def test_threads_and_memory_never_change_the_tree(case, objective):
    one = search(*case, objective, tuning=EAGER)
    many = search(*case, objective, tuning=EAGER, threads=3, memory=1)
    assert (one.status, one.obstacle) == (many.status, many.obstacle)
    assert (one.tree and to_json(one.tree)) == (many.tree and to_json(many.tree))


@examples(120)
@given(brute.games_and_openers(), st.sampled_from([None, 1, 2, 3]), st.sampled_from([None, 1, 3]))
def test_a_narrowed_search_is_valid_and_claims_only_what_it_proved(case, lookahead, width):
    result, best = build_tree(*case, lookahead=lookahead, width=width), brute.best(*case)
    assert (result.status == "infeasible") == (best == brute.NONE)
    if result.tree:
        total = result.tree.score.weighted_total
        assert verify_tree(result.tree).problems == ()
        assert result.lower_bound <= best[0] <= total
        assert (result.status == "optimal") == (result.lower_bound == total)


@examples(80)
@given(brute.games_and_openers())
def test_an_obstacle_really_defeats_the_opener(case):
    game, opener = case
    game = replace(game, max_guesses=min(game.max_guesses, 3))
    result = build_tree(game, opener)
    assert bool(result.obstacle) == (result.status == "infeasible" and opener is not None)
    if result.obstacle:
        answers = result.obstacle.answers
        assert {(opener, feedback(opener, answer)) for answer in answers} == {result.obstacle.move}
        assert brute.best(replace(game, answers=answers, weights=None), opener) == brute.NONE
