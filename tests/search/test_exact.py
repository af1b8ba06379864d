"""Whole trees against brute force, on seeded small games of every kind."""

import random
from dataclasses import replace

from tests.search import brute
from tests.search.samples import EAGER, RULES, random_tuning, search, seeded, solver_for
from wordle_tree.check.replay import playing_faults
from wordle_tree.formats.trees.jsonfile import to_json
from wordle_tree.game.rules import fits
from wordle_tree.search.kernels.core.state import ALL_RULES


def cases(seeds, salt):
    """A game, an opening and settings for each seed. A failure's output ends with its case."""
    for seed in seeds:
        chooser = random.Random(f"{salt} {seed}")
        game = brute.varied(brute.random_game(chooser), chooser)
        opening, tuning = brute.random_opening(game, chooser), random_tuning(chooser)
        rules = ALL_RULES ^ chooser.choice([0, chooser.choice([*RULES.values()])])
        print(seed, vars(game), opening, tuning, rules)
        yield game, opening, {"tuning": tuning, "rules": rules}


def assert_valid(result, opening):
    tree = result.tree
    assert playing_faults(tree) == ()
    assert set(tree.target_paths) == set(tree.game.targets)
    assert tree.claim.scope == ("opening" if opening else "all")
    assert not opening or tree.opening == opening


def assert_best(result, opening, expected, limit=None):
    if expected == brute.NONE:
        assert (result.status, result.tree) == ("infeasible", None)
        return
    game = result.tree.game
    assert_valid(result, opening)
    assert max(map(len, result.tree.target_paths.values())) <= (limit or game.max_guesses)
    assert (result.status, result.lower_bound) == ("optimal", expected[0])
    breaks_ties = not game.safe and 0 not in (game.weights or ())
    compared = len(expected) if breaks_ties else 1
    assert brute.score_of(result.tree, limit)[:compared] == expected[:compared]


@seeded(200)
def test_expected_has_the_least_total_and_the_best_of_the_ties(seeds):
    for game, opening, settings in cases(seeds, "expected"):
        assert_best(search(game, opening, **settings), opening, brute.best(game, opening))


@seeded(60)
def test_worst_has_the_least_depth_and_then_the_least_total(seeds):
    for game, opening, settings in cases(seeds, "worst"):
        limit, expected = brute.best_worst(game, opening)
        assert_best(search(game, opening, "worst", **settings), opening, expected, limit)


@seeded(80)
def test_misses_loses_the_least_and_still_solves_everything(seeds):
    for game, opening, settings in cases(seeds, "misses"):
        result = search(game, opening, "misses", **settings)
        assert result.status == "optimal"
        assert_valid(result, opening)
        assert brute.missed_by(result.tree) == result.lower_bound
        assert result.lower_bound == brute.least_missed(game, opening)


@seeded(30)
def test_threads_and_memory_never_change_the_tree(seeds):
    for number, (game, opening, _) in enumerate(cases(seeds, "threads")):
        question = game, opening, ["expected", "worst", "misses"][number % 3]
        one = search(*question, tuning=EAGER)
        many = search(*question, tuning=EAGER, threads=3, memory=1)
        assert (one.status, one.obstacle) == (many.status, many.obstacle)
        assert (one.tree and to_json(one.tree)) == (many.tree and to_json(many.tree))


@seeded(60)
def test_a_narrowed_search_is_valid_and_claims_only_what_it_proved(seeds):
    for number, (game, opening, settings) in enumerate(cases(seeds, "narrowed")):
        narrowing = {"lookahead": number % 4 or None, "width": [None, 1, 3][number % 3]}
        result = solver_for(game, **settings).start.tree(*opening, **narrowing)
        best = brute.best(game, opening)
        assert (result.status == "infeasible") == (best == brute.NONE)
        if result.tree:
            total = result.tree.score.weighted_total
            assert_valid(result, opening)
            assert result.lower_bound <= best[0] <= total
            assert (result.status == "optimal") == (result.lower_bound == total)


@seeded(60)
def test_an_obstacle_really_defeats_the_opening(seeds):
    for game, opening, settings in cases(seeds, "obstacle"):
        game = replace(game, max_guesses=min(game.max_guesses, 3))
        result = search(game, opening, **settings)
        assert bool(result.obstacle) == (result.status == "infeasible" and bool(opening))
        if obstacle := result.obstacle:
            assert tuple(guess for guess, _ in obstacle.moves) == opening[: len(obstacle.moves)]
            assert all(fits(word, obstacle.moves, game.feedback) for word in obstacle.answers)
            oracle = brute.Brute(game)
            assert (
                oracle.best(oracle.start._replace(targets=obstacle.answers), opening) == brute.NONE
            )
