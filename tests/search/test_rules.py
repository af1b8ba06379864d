"""No optimum depends on a pruning rule or a threshold, in games where each is at work."""

import random
from dataclasses import replace
from functools import cache

import pytest

from tests.search import brute
from tests.search.samples import (
    EAGER,
    RULES,
    firings,
    look_alike_game,
    random_tuning,
    real_words,
    solver_for,
)
from wordle_tree import load_game
from wordle_tree.game.rules import split
from wordle_tree.search.kernels.core.state import ALL_RULES

GAMES = 24


@cache
def game_for(seed):
    if seed % 12 == 11:
        codes = [code for code in load_game("mastermind").answers if max(code) <= "3"]
        return load_game(answers=codes, feedback="pegs", max_guesses=4 + seed // 12 % 2)
    if seed % 12 == 6:
        return look_alike_game(seed, "hard" if seed == 6 else "normal")
    game = real_words(seed, probes=60 if seed % 4 == 3 else 300)
    if seed % 4 == 3:
        game = replace(game, safe=True, max_guesses=game.max_guesses + 1)
    if seed % 3 == 2:
        game = replace(game, vocabulary=tuple(sorted({*game.answers, *game.guesses[::2]})))
    if seed % 5 == 2:
        game = replace(game, candidates_only=game.answers[seed % 2 :: 1 + seed % 2])
    return game


def optima(seed, **settings):
    """What one solver proves of a game, of two openers and of their largest parts."""
    game = game_for(seed)
    solver = solver_for(game, **settings)
    results = []
    for opener in random.Random(seed).sample(game.answers, 2):
        tiles, _ = max(split(opener, game.targets, game.feedback).items(), key=lambda p: len(p[1]))
        choice = solver.start.after(opener, tiles).best()
        results += [(choice.proved, choice.objective, choice.lower_bound)]
        results += [solver.start.tree(opener), solver.start.tree(opener, within=3)]
    results += [solver.start.tree()]
    figures = [each if type(each) is tuple else (each.status, each.lower_bound) for each in results]
    return figures, firings(solver)


@cache
def with_every_rule(seed):
    return optima(seed, tuning=EAGER)


@pytest.mark.parametrize("count", [2, pytest.param(12, marks=pytest.mark.slow)])
@pytest.mark.parametrize("rule", RULES)
def test_no_optimum_depends_on_a_pruning_rule(rule, count):
    fired = {seed: with_every_rule(seed)[1][rule] for seed in range(GAMES)}
    seeds = sorted((seed for seed in fired if fired[seed]), key=fired.get)
    assert seeds, f"{rule} fires in none of these games: add one where it does"
    for seed in seeds[(len(seeds) - count) // 2 * (len(seeds) > count) :][:count]:
        figures, fired_without = optima(seed, tuning=EAGER, rules=ALL_RULES ^ RULES[rule])
        assert figures == with_every_rule(seed)[0], seed
        assert fired_without[rule] < fired[seed], seed


@pytest.mark.parametrize("seed", range(GAMES))
def test_no_optimum_depends_on_a_threshold_or_on_the_tables_size(seed):
    chooser = random.Random(seed)
    settings = {"memory": 1, "threads": 2} if seed % 4 == 1 else {}
    tuning = chooser.choice([None, random_tuning(chooser)])
    assert optima(seed, tuning=tuning, **settings)[0] == with_every_rule(seed)[0]


def family_game(seed):
    """In hard mode, whether a family fits depends on which hints have been given."""
    chooser, letters = random.Random(seed), "abcdefghij"
    stems = ["".join(chooser.choices("xyzw", k=2)) for _ in range(2)]
    answers = {first + stem for stem in stems for first in chooser.sample(letters, 6)}
    probes = {"".join(chooser.choices(letters + "xyzw", k=3)) for _ in range(25)}
    mode = chooser.choice(["hard", "hard", "strict"])
    return load_game(answers=answers, guesses=probes, mode=mode, max_guesses=chooser.randint(4, 5))


@pytest.mark.parametrize("seeds", [range(3), pytest.param(range(3, 30), marks=pytest.mark.slow)])
def test_what_was_learned_under_more_hints_is_not_used_under_fewer(seeds):
    """The positions with the most hints are asked first, so that their killers are lying about."""
    for seed in seeds:
        game = family_game(seed)
        solver, oracle = solver_for(game, tuning=EAGER), brute.Brute(game)
        positions = [(solver.start, oracle.start)] + [
            (solver.start.after(guess, tiles), state)
            for guess in game.guesses
            for tiles, state in oracle.after(oracle.start, guess).items()
            if len(state.targets) > state.left
        ]
        for position, state in sorted(positions, key=lambda pair: len(pair[1].legal)):
            least = position.tree().lower_bound
            assert (least or brute.NONE[0]) == oracle.best(state)[0], (seed, position)
