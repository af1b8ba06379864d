"""`Position.values`: the exact value of every guess."""

import math
import pickle
import random

import numpy as np
import pytest

from tests.search import brute
from tests.search.samples import random_tuning, seeded, solver_for
from tests.search.test_meetings import Examined
from wordle_tree import InputError, OutOfTimeError, Solver, load_game


def mean_after(examined, word):
    weight = sum(examined.oracle.weights.get(each, 0) for each in examined.state.targets)
    return examined.oracle.best(examined.state, (word,))[0] / weight


@seeded(50, times_as_many=20)
def test_every_value_is_that_of_brute_force(seeds):
    for seed in seeds:
        chooser = random.Random(seed)
        game = brute.varied(brute.random_game(chooser, 12, 12), chooser)
        solver = solver_for(game, tuning=random_tuning(chooser), threads=chooser.choice([1, 3]))
        oracle = brute.Brute(game)
        seen = [Examined(solver.start, oracle, oracle.start)]
        for _ in range(6):
            examined = chooser.choices(seen, [len(each.state.targets) for each in seen])[0]
            position, legal = examined.position, examined.state.legal
            words = chooser.choice([None, None, chooser.choices(game.guesses, k=seed % 4)])
            wanted = [
                mean_after(examined, word) if word in legal else math.nan
                for word in (game.guesses if words is None else words)
            ]
            got = position.values(words=words).tolist()
            assert got == pytest.approx(wanted, 1e-14, nan_ok=True), (seed, position)
            seen += examined.after(chooser.choice(legal))


@pytest.mark.parametrize(
    "options", [{}, {"mode": "hard"}, {"mode": "strict"}, {"vocabulary": "familiar", "safe": True}]
)
def test_a_real_position_has_the_values_of_single_questions(options):
    game = load_game("original", **options)
    values = Solver(game, threads=2).start.after("salet", "BBBYY").values()
    position = Solver(game, threads=1).start.after("salet", "BBBYY")
    assert (~np.isnan(values)).tolist() == list(map(position.allows, game.guesses))
    assert np.nanmin(values) <= position.best().mean
    for place in random.Random(0).sample(np.flatnonzero(~np.isnan(values)).tolist(), 12):
        choice = position.value(game.guesses[place])
        assert values[place] == (math.inf if choice.misses else choice.mean)


@pytest.fixture(scope="module")
def solver():
    return Solver(load_game("original"), threads=2)


def test_a_guess_that_tells_nothing_costs_one_more(solver):
    position = solver.start.after("crane", "BBYBB")
    values = position.values(words=["SILTY", "moist", "crane"]) * len(position.candidates)
    assert values.round().tolist() == [358, 373, 358 + len(position.candidates)]


def test_a_variant_keeps_the_order_of_the_solvers_guesses(solver):
    position = solver.start.after("crane", "GGBBB").rejecting(["aahed"])
    values = dict(zip(solver.game.guesses, position.values(), strict=True))
    assert [word for word, value in values.items() if math.isnan(value)] == ["aahed"]
    assert values["crump"] == position.value("crump").mean


def test_no_value_is_given_once_the_time_is_up(solver):
    with pytest.raises(OutOfTimeError, match="allow more time") as caught:
        solver.start.values(time_limit=0.05)
    assert pickle.loads(pickle.dumps(caught.value)).code == "out-of-time"
    with solver.deadline(0), pytest.raises(TimeoutError):
        solver.start.after("crane", "GGBBB").values()


def test_ctrl_c_stops_it_and_spoils_nothing(solver):
    def interrupt(_):
        raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        solver.start.values(progress=interrupt)
    assert solver.start.values(words=["salet"]).tolist() == [7920 / 2315]


def test_what_has_no_values_is_refused(solver):
    with pytest.raises(InputError, match="use Points"):
        solver.start.values(objective="worst")
    with pytest.raises(InputError, match="zzzzz"):
        solver.start.values(words=["zzzzz"])
    with pytest.raises(InputError, match="was won"):
        solver.start.after("crane", "GGGGG").values()
