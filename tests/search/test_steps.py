"""A total with any steps, through every driver, against brute force."""

import math
import random
from dataclasses import dataclass, replace
from functools import cache

from tests.search import brute
from tests.search.samples import RULES, random_tuning, real_words, seeded, solver_for
from wordle_tree import Adviser
from wordle_tree.game.limits import Limits
from wordle_tree.game.objectives import Criterion, Objective
from wordle_tree.search.drivers.ranking import place_guesses
from wordle_tree.search.drivers.tree import TreeSearch
from wordle_tree.search.kernels.core.state import ALL_RULES


@dataclass(frozen=True)
class Stepped(Objective):
    steps: tuple = ()

    def criteria(self, limit):
        return [Criterion("points", limit, steps=self.steps)]


def least_cost(oracle, steps):
    """A function of a state and an opening, which gives the least cost by these steps."""

    @cache
    def least(state, opening=()):
        played = oracle.game.max_guesses - state.left
        weight = sum(oracle.weights.get(word, 0) for word in state.targets)
        if state.left == 0:
            return weight * steps[played] if played < len(steps) else math.inf
        guesses, rest = oracle._moves(state, opening)
        costs = (
            sum(least(part, rest) for part in oracle.after(state, g).values()) for g in guesses
        )
        return weight * steps[played] + min(costs, default=math.inf)

    return least


def least_loss_and_total(oracle):
    """As `least_cost`, for the least loss and then the least capped total."""

    @cache
    def least(state, opening=()):
        weight = sum(oracle.weights.get(word, 0) for word in state.targets)
        if state.left == 0 or weight == 0:
            return oracle.lost(state, opening), weight
        if (total := oracle.best(state, opening)[0]) < math.inf:
            return 0, total
        guesses, rest = oracle._moves(state, opening)
        below = ([least(part, rest) for part in oracle.after(state, g).values()] for g in guesses)
        return min(tuple(map(sum, zip((0, weight), *parts, strict=True))) for parts in below)

    return least


def random_steps(game, chooser):
    palette = chooser.choice([[0, 1], [1, 2, 3], range(12), [0, 1, 10**6], [1, 1, 1, 10**5]])
    may_lose = not game.safe and chooser.random() < 0.5
    return tuple(chooser.choices(palette, k=game.max_guesses + may_lose))


def tree_by(solver, steps, opening=(), **limits):
    with solver.start._search(Limits(**limits)) as search:
        return TreeSearch(search, Stepped(steps=steps), opening).run()


def ranked_by(solver, steps, top):
    aim = Stepped(steps=steps)
    with solver.start._search() as search:
        words = search.engine.telling_words(search.root)
        return words, place_guesses(search, aim, words, top, aim.criteria(search.limit)).placed


def check_steps(solver, oracle, steps, chooser):
    least, opening = least_cost(oracle, steps), brute.random_opening(oracle.game, chooser)
    expected, found = least(oracle.start, opening), tree_by(solver, steps, opening)
    hasty = tree_by(solver, steps, opening, **{chooser.choice(["lookahead", "width"]): 2})
    assert (found is None) == (hasty is None) == (expected == math.inf)
    if found:
        assert (found.cost, found.proved) == (expected, True)
        # A factor above any total puts the steps first, and then the total.
        whole = least_cost(oracle, tuple(10**15 * step + 1 for step in steps))(
            oracle.start, opening
        )
        assert found.ties_settled
        assert found.capped_mean == whole % 10**15 / found.position.weight
        assert hasty.lower_bound <= expected <= hasty.cost
    top = chooser.choice([None, 1, 3])
    words, rows = ranked_by(solver, steps, top)
    costs = sorted((least(oracle.start, (word,)), word) for word in words)
    last = costs[:top][-1][0]
    assert [(r.cost, r.guess) for r in rows] == [c for c in costs if math.inf > c[0] <= last]
    for row in rows[:2]:
        assert row.criterion.cost(row._wins, False) == row.cost


@seeded(20, times_as_many=20)
def test_trees_and_rankings_by_any_steps_match_brute_force(seeds):
    for seed in seeds:
        chooser = random.Random(seed)
        game = brute.varied(brute.random_game(chooser), chooser)
        rules = ALL_RULES ^ chooser.choice([0, chooser.choice([*RULES.values()])])
        solver = solver_for(game, rules=rules, tuning=random_tuning(chooser))
        oracle = brute.Brute(game)
        for _ in range(2):  # The two scorings share one transposition table.
            steps = random_steps(game, chooser)
            try:
                check_steps(solver, oracle, steps, chooser)
            except AssertionError as error:
                error.add_note(f"seed {seed}, steps {steps}")
                raise


@seeded(4, times_as_many=10)
def test_no_pruning_rule_moves_the_cost_of_real_words(seeds):
    for seed in seeds:
        chooser = random.Random(seed)
        game = replace(real_words(seed, 50, 100), max_guesses=chooser.choice([3, 4, 5]))
        steps = random_steps(game, chooser)
        bare = solver_for(game, rules=RULES["USE_TABLE"] | RULES["USE_KILLERS"])
        pruned = solver_for(game, threads=2, tuning=random_tuning(chooser))
        trees = [tree_by(solver, steps) for solver in (bare, pruned)]
        assert len({tree and (tree.cost, tree.proved) for tree in trees}) == 1, seed
        assert len({tree and tree.capped_mean for tree in trees}) == 1, seed
        assert ranked_by(bare, steps, 3)[1] == ranked_by(pruned, steps, 3)[1], seed


@seeded(10, times_as_many=12)
def test_a_risky_guess_has_one_exact_cost_in_a_position_and_in_a_check(seeds):
    risky = 0
    for seed in seeds:
        chooser = random.Random(seed)
        game = replace(brute.random_game(chooser, 16, 6), max_guesses=chooser.choice([2, 2, 3, 4]))
        game = brute.varied(game, chooser)
        oracle, start = brute.Brute(game), solver_for(game, tuning=random_tuning(chooser)).start
        least, adviser = least_loss_and_total(oracle), Adviser(game, time_limit=None, threads=1)
        for opening in [(), *((word,) for word in chooser.choices(game.guesses, k=3))]:
            found, (loss, total) = start.value(*opening), least(oracle.start, opening)
            assert found.ties_settled, seed
            assert found.capped_mean == total / start.weight, seed
            assert not found.late or found.cost == loss, seed
            risky += bool(found.late)
            if opening and opening[0] in oracle.advisable(oracle.start) and not game.safe:
                check = adviser.check([], opening[0])
                cost = found.capped_mean - start.best().capped_mean
                assert (check.cost, check.chance, check.proved) == (cost, found.chance, True), seed
    assert risky > len(seeds)
