"""The rules for look-alike words and for large positions, on and off, against brute force."""

import math
import random
from collections import Counter
from dataclasses import replace

from tests.search import brute
from tests.search.samples import EAGER, RULES, firings, seeded, solver_for
from wordle_tree import load_game
from wordle_tree.game.rules import MODES
from wordle_tree.search.kernels.core.state import ALL_RULES

TESTED = ("USE_CLUSTERS", "USE_FAILURES", "USE_SHORTLISTS")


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
