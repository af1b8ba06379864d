"""Ways to run the search that small games would not take by themselves."""

import random
from dataclasses import replace
from functools import cache

import pytest

from tests.search.brute import opening_of
from wordle_tree import feedback, load_game
from wordle_tree.game.rules import MODES
from wordle_tree.search.engine import Engine
from wordle_tree.search.kernels.core import state
from wordle_tree.search.kernels.core.tuning import Tuning
from wordle_tree.search.solver import Solver

RULES = {name: bit for name, bit in vars(state).items() if name.startswith("USE_")}

_LOWEST = {name: min(size, 3) for name, size in Tuning.defaults.items()}
EAGER = Tuning(**_LOWEST | {"capped_up_to": 100})
"""Uses the methods meant for large sets on the smallest."""


def random_tuning(chooser):
    """The usual thresholds, the lowest, or each one on its own side of a small game."""
    mixed = {
        name: chooser.choice([size, min(size, chooser.randint(0, 8))])
        for name, size in Tuning.defaults.items()
    }
    return chooser.choice([Tuning(), EAGER, Tuning(**mixed), Tuning(**mixed)])


def seeded(count, times_as_many=6):
    """Gives a test `seeds`: this many by default, and more among the slow tests."""
    more = pytest.param(range(count, count * times_as_many), id="many", marks=pytest.mark.slow)
    return pytest.mark.parametrize("seeds", [pytest.param(range(count), id="few"), more])


def solver_for(game, *, threads=1, memory=None, rules=state.ALL_RULES, tuning=None):
    solver = Solver(game, threads=threads, memory=memory)
    solver._engines = [Engine(game, memory, rules, tuning)]
    return solver


def search(game, opener=None, objective="expected", **settings):
    return solver_for(game, **settings).start.tree(*opening_of(opener), objective=objective)


def firings(solver):
    """How often each pruning rule has saved the solver work."""
    workers = [each for engine in solver._engines for each in (engine.own_worker, *engine.workers)]
    return {
        name: sum(int(worker.fired[bit.bit_length() - 1]) for worker in workers)
        for name, bit in RULES.items()
    }


@cache
def _look_alikes(centre):
    words = load_game("knuth").answers
    return sorted(words, key=lambda word: -feedback(centre, word).count("G")), words


def real_words(seed, most_answers=70, probes=300):
    """Too large for brute force: real words that look alike, and other words to probe with."""
    chooser = random.Random(seed)
    by_likeness, words = _look_alikes(chooser.choice(["share", "might", "pares", "bully", "sound"]))
    size = chooser.randint(most_answers // 3, most_answers)
    answers = sorted(chooser.sample(by_likeness[: chooser.choice([2, 4]) * size], size))
    palette = chooser.choice([None, None, [1, 2, 30], range(1, 5000)])
    return replace(
        load_game(answers=answers, guesses=chooser.sample(words, probes)),
        weights=palette and tuple(chooser.choices(palette, k=size)),
        mode=chooser.choice(["normal", *MODES]),
        max_guesses=chooser.choice([3, 4, 4, 5]),
    )


def look_alike_game(seed, mode):
    """Real words with one ending, among a few others. So many are alike that most guesses fail."""
    chooser, words = random.Random(seed), load_game("knuth").answers
    ending = chooser.choice(["es", "er", "ed"])
    alike = [word for word in words if word[1] == "a" and word.endswith(ending)]
    answers = {*chooser.sample(alike, 45), *chooser.sample(words, 20)}
    return load_game(answers=answers, guesses=chooser.sample(words, 200), mode=mode, max_guesses=4)
