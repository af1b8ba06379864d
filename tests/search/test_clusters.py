"""The rules for look-alike words and for large positions, on and off, against brute force."""

import math
import random
from collections import Counter
from dataclasses import replace

import numpy as np
import pytest

from tests.search import brute
from tests.search.samples import (
    EAGER,
    RULES,
    firings,
    look_alike_game,
    real_words,
    seeded,
    solver_for,
)
from wordle_tree import load_game
from wordle_tree.game.rules import MODES
from wordle_tree.search.engine import Engine, scratch
from wordle_tree.search.kernels.core.branch import solve, try_guess
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.parts import partition, with_measure
from wordle_tree.search.kernels.core.queue import next_guess, open_queue
from wordle_tree.search.kernels.core.state import (
    ALL_RULES,
    IMPOSSIBLE,
    MISSES,
    TOTAL,
    USE_SUBSETS,
    Job,
    Subproblem,
)
from wordle_tree.search.kernels.prune.families import weighed_subset
from wordle_tree.search.kernels.prune.preview import preview_queue
from wordle_tree.search.kernels.prune.subsets import known_subset
from wordle_tree.search.kernels.scan.excess import measure_excesses
from wordle_tree.search.kernels.scan.shortlists import measure_shortlist

TESTED = ("USE_CLUSTERS", "USE_FAILURES", "USE_SHORTLISTS", "USE_SUBSETS")


def clustered_game(seed):
    """Most answers share their last letter, and many their last two. Limits are tight."""
    chooser, letters = random.Random(seed), "abcdefghij"
    endings = ["xy"] * 3 + ["zy", "ay", "yx"]
    answers = sorted({chooser.choice(letters) + chooser.choice(endings) for _ in range(26)})
    probes = {"".join(chooser.choices(letters + "xyz", k=3)) for _ in range(chooser.randint(2, 14))}
    mode, limit = chooser.choice(["normal", *MODES]), chooser.randint(4, 5)
    game = load_game(answers=answers, guesses=probes, mode=mode, max_guesses=limit)
    if palette := chooser.choice([None, None, [1, 2, 7], [0, 1, 3]]):
        game = replace(game, weights=(1, *chooser.choices(palette, k=len(answers) - 1)))
    if chooser.random() < 0.4:
        game = replace(game, candidates_only=game.answers[seed % 2 :: chooser.randint(1, 2)])
    return game


def least_costs(solver, within):
    """The least total, the least late weight and the fewest misses, or inf where no tree fits."""
    aims = {}, {"within": within}, {"objective": "misses"}
    results = [solver.start.tree(**aim) for aim in aims]
    assert {result.status for result in results} <= {"optimal", "infeasible"}
    return [math.inf if result.tree is None else result.lower_bound for result in results]


@seeded(8, times_as_many=8)
def test_every_least_cost_is_that_of_brute_force(seeds):
    fired = Counter()
    for seed in seeds:
        game = clustered_game(seed)
        oracle, within = brute.Brute(game), game.max_guesses - 1
        start = oracle.start
        least = [oracle.best(start)[0], oracle.late(start, within, ()), oracle.lost(start, ())]
        for rules in (ALL_RULES, *(ALL_RULES ^ RULES[rule] for rule in TESTED)):
            solver = solver_for(game, tuning=EAGER, rules=rules)
            assert least_costs(solver, within) == least, (seed, rules)
            fired.update(firings(solver))
    assert all(fired[rule] for rule in TESTED), fired


@seeded(20)
def test_a_failure_strikes_only_guesses_that_fail(seeds):
    """Most answers cannot be probes here, so a part may cost more than a set that holds it."""
    struck = 0
    for seed in seeds:
        game = clustered_game(seed)
        game = replace(game, max_guesses=4 - seed % 2, candidates_only=game.answers[seed % 3 :])
        engine, oracle = Engine(game, tuning=EAGER), brute.Brute(game)
        worker, root = engine.new_worker(len(game.answers), 4), engine.prepare()
        position = with_measure(worker, root, MISSES, game.max_guesses, game.max_guesses)
        costs = [oracle.lost(oracle.start, (word,)) for word in engine.words]
        for column, cost in enumerate(costs):
            alive = np.full(8, -1, np.int64)
            assert try_guess(worker, position, column, cost, alive) >= cost
            others = [each for at, each in enumerate(costs) if not int(alive[0]) >> at & 1]
            assert all(other >= cost for other in others), (seed, column)
            struck += len(others) > 1
    assert struck


@pytest.mark.parametrize("mode", ["normal", "hard"])
@seeded(3)
def test_a_known_subset_has_its_bound_under_its_own_facts(seeds, mode):
    """Failures strike guesses by those facts alone, so the bound must not rest on the others."""
    smaller = with_fewer_facts = 0
    for seed in seeds:
        game = look_alike_game(seed, mode)
        engine, plain = Engine(game), Engine(game, rules=ALL_RULES ^ USE_SUBSETS)
        worker, checker = engine.new_worker(1000, 4), plain.new_worker(1000, 4)
        position = with_measure(worker, engine.prepare(), MISSES, 4, 4)
        for column in range(len(engine.words)):
            with scratch(worker), scratch(checker):
                for part in map(Subproblem.at, partition(worker, position, column, False).parts):
                    identify(worker, part)
                    subset = known_subset(worker, part)
                    assert set(subset.members) <= set(part.members)
                    assert set(subset.facts) <= set(part.facts)
                    afresh = weighed_subset(checker, subset, subset.members)
                    assert solve(checker, afresh, IMPOSSIBLE) >= subset.bound, (seed, column)
                    smaller += subset.bound > 0 and len(subset.members) < len(part.members)
                    with_fewer_facts += subset.bound > 0 and len(subset.facts) < len(part.facts)
                    solve(worker, part, IMPOSSIBLE)
    assert smaller
    assert with_fewer_facts or mode == "normal"


@pytest.mark.parametrize("palette", [[1], [1, 2, 30], range(1, 5000)])
def test_a_shortlist_never_overstates_an_excess(palette):
    game = replace(real_words(0, most_answers=600), mode="normal", max_guesses=6)
    game = replace(game, weights=tuple(random.Random(0).choices(palette, k=len(game.answers))))
    engine = Engine(game)
    worker, root = engine.new_worker(10_000, 6), engine.prepare()  # With room to spare.
    queue = open_queue(worker, with_measure(worker, root, TOTAL, 6, 6), 10**12, True)
    next_guess(worker, queue, 10**12)
    preview_queue(worker, queue, 10**12, Job())
    unlisted = 0
    for _ in range(10):
        column = next_guess(worker, queue, 10**12)
        for part in map(Subproblem.at, partition(worker, queue.position, column, False).parts):
            identify(worker, part)
            scanned = part.copy()
            measure_shortlist(worker, part, 0)
            if len(part.excesses):
                measure_excesses(worker, scanned)
                assert (part.excesses <= scanned.excesses).all()
                unlisted += (part.excesses < scanned.excesses).sum()
    assert unlisted
