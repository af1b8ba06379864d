"""The measure LATE, asked of the kernels themselves, against brute force."""

import math
import random
from dataclasses import replace
from functools import cache

import numpy as np

from tests.search import brute
from tests.search.samples import RULES, random_tuning, seeded
from wordle_tree import load_game
from wordle_tree.game.objectives import Criterion
from wordle_tree.search.engine import Engine
from wordle_tree.search.kernels.core.branch import cost_of_opening, search_together, solve
from wordle_tree.search.kernels.core.grow import DEPTH, GUESS, RECORD, WINS, Growth, grow
from wordle_tree.search.kernels.core.parts import with_measure
from wordle_tree.search.kernels.core.state import ALL_RULES, IMPOSSIBLE, LATE
from wordle_tree.search.threads import measured


def least_late(oracle):
    """A function of a state, the guesses in which a win is prompt, and an opening.

    It gives the least weight that is won later, and the least total with that.
    """

    @cache
    def late(state, prompt, opening=()):
        if state.left == 0:
            return math.inf, math.inf
        guesses, rest = oracle._moves(state, opening)
        weight = sum(oracle.weights.get(word, 0) for word in state.targets)
        costs = [(math.inf, math.inf)]
        for guess in guesses:
            own = oracle.weights.get(guess, 0) * (prompt <= 0 and guess in state.targets)
            below = [late(child, prompt - 1, rest) for child in oracle.after(state, guess).values()]
            costs.append(tuple(map(sum, zip((own, weight), *below, strict=True))))
        return min(costs)

    return late


def grown_wins(engine, worker, position, growth):
    """The guess by which the tree that is grown wins each target, or None if it has no tree."""
    worker.plan_size = 0
    if not grow(worker, position, growth, 1):
        return None
    records = np.array(worker.plan[: worker.plan_size]).reshape(-1, RECORD).tolist()
    return {engine.words[row[GUESS]]: row[DEPTH] for row in records if row[WINS]}


def check_game(game, chooser):
    oracle = brute.Brute(game)
    late, limit = least_late(oracle), game.max_guesses
    rules = ALL_RULES ^ chooser.choice([0, chooser.choice([*RULES.values()])])
    engine = Engine(game, None, rules, random_tuning(chooser))
    worker, root = engine.new_worker(len(game.targets), limit), engine.prepare()

    def position(within):
        root.slack = limit - within
        asked = with_measure(worker, root, LATE, within, within)
        asked.left = asked.horizon = within  # An opening may tell nothing.
        return asked

    def costs_of(wins, within):
        assert sorted(wins) == sorted(game.targets)
        assert max(wins.values()) <= limit
        weights = oracle.weights.items()
        return sum(w for x, w in weights if wins[x] > within), sum(w * wins[x] for x, w in weights)

    for within in chooser.sample(range(-1, limit + 1), min(limit + 2, 4)):
        least, total = late(oracle.start, within)
        if opening := brute.random_opening(game, chooser):
            expected = min(late(oracle.start, within, opening)[0], IMPOSSIBLE)
            found = cost_of_opening(
                worker, position(within), engine.opening_of(opening), IMPOSSIBLE
            )
            assert found == expected, (within, opening)
        if least < math.inf:
            assert solve(worker, position(within), least) == least
        if oracle.vocabulary.issuperset(game.targets):
            job = engine.new_job(IMPOSSIBLE, False)
            while search_together(worker, position(within), job, IMPOSSIBLE) >= 0:
                pass
            assert job.best[0] == min(least, IMPOSSIBLE)
        assert solve(worker, position(within), IMPOSSIBLE) == min(least, IMPOSSIBLE)
        exact = grown_wins(engine, worker, position(within), Growth(spare_nodes=10**5))
        hasty = grown_wins(
            engine, worker, position(within), Growth(lookahead=chooser.randint(1, 3))
        )
        assert (exact is None) == (hasty is None) == (least == math.inf)
        if exact:
            assert costs_of(hasty, within)[0] >= costs_of(exact, within)[0] == least
            if not game.safe and all(oracle.weights.values()):
                assert costs_of(exact, within)[1] == total


@seeded(40, times_as_many=20)
def test_the_least_late_weight_and_its_tree_match_brute_force(seeds):
    for seed in seeds:
        chooser = random.Random(seed)
        game = brute.random_game(chooser)
        game = brute.varied(replace(game, max_guesses=chooser.choice([2, 3, 4, 4, 5])), chooser)
        try:
            check_game(game, chooser)
        except AssertionError as error:
            error.add_note(f"seed {seed}")
            raise


def test_a_threads_copy_of_a_position_leaves_the_shared_one_as_it_is():
    engine = Engine(load_game(answers=["crane", "moist", "awful"], guesses="answers"))
    worker, shared = engine.new_worker(3, 6), engine.prepare()
    own = measured(worker, shared, Criterion("late", 2, slack=4))
    assert (own.slack, shared.slack) == (4, 0)
