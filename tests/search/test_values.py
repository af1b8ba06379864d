"""`Position.values`: the exact value of every guess."""

import math
import pickle
import random

import numpy as np
import pytest

from tests.search import brute
from tests.search.samples import random_tuning, seeded, solver_for
from tests.search.test_meetings import Examined
from wordle_tree import InputError, OutOfTimeError, Points, Solver, load_game


def value_by_brute_force(examined, word, scoring):
    oracle, state = examined.oracle, examined.state
    if word not in state.legal:
        return math.nan
    weight = sum(oracle.weights.get(each, 0) for each in state.targets)
    if scoring is None:
        return oracle.best(state, (word,))[0] / weight
    wins, loss = scoring[0][examined.played :], scoring[1]
    loss = None if examined.position.whole_game.safe else loss
    return oracle.points(state._replace(left=examined.left), wins, loss, (word,)) / weight


@seeded(20, times_as_many=12)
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
            scoring = chooser.choice([None, brute.random_scoring(game.max_guesses, chooser)])
            objective = Points(*scoring[0], loss=scoring[1]) if scoring else "expected"
            asked = game.guesses if words is None else words
            wanted = [float(value_by_brute_force(examined, word, scoring)) for word in asked]
            got = position.values(words=words, objective=objective).tolist()
            assert got == pytest.approx(wanted, 1e-13, nan_ok=True), (seed, position, objective)
            seen += examined.after(chooser.choice(legal))


@pytest.mark.parametrize(
    "options",
    [
        {"mode": "hard"},
        pytest.param({"mode": "strict"}, marks=pytest.mark.slow),
        pytest.param({"weights": "usage"}, marks=pytest.mark.slow),
        pytest.param({"vocabulary": "familiar", "safe": True}, marks=pytest.mark.slow),
    ],
)
def test_a_real_position_has_the_values_of_single_questions(options):
    game, league = load_game("original", **options), Points(10, 8, 5, 3, 2, 1, loss=0)
    asked = Solver(game, threads=2).start.after("salet", "BBBYY")
    values, points = asked.values(), asked.values(objective=league)
    position = Solver(game, threads=1).start.after("salet", "BBBYY")
    assert (~np.isnan(values)).tolist() == list(map(position.allows, game.guesses))
    assert np.nanmin(values) <= position.best().mean
    for place in random.Random(0).sample(np.flatnonzero(~np.isnan(values)).tolist(), 12):
        choice = position.value(game.guesses[place])
        assert values[place] == (math.inf if choice.misses else choice.mean)
        assert points[place] == position.value(choice.guess, objective=league).expected_points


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
        solver.start.after("train", "BYBBB").values(time_limit=0.01)
    assert pickle.loads(pickle.dumps(caught.value)).code == "out-of-time"
    with solver.deadline(0), pytest.raises(TimeoutError):
        solver.start.after("crane", "GGBBB").values()


def test_ctrl_c_stops_it_and_spoils_nothing(solver):
    def interrupt(_):
        raise KeyboardInterrupt

    position = solver.start.after("train", "BYBBB")
    with pytest.raises(KeyboardInterrupt):
        position.values(progress=interrupt)
    words = position.candidates[:3]
    fresh = Solver(solver.game).start.after("train", "BYBBB")
    assert position.values(words=words).tolist() == [fresh.value(word).mean for word in words]


def test_what_has_no_values_is_refused(solver):
    with pytest.raises(InputError, match="use Points"):
        solver.start.values(objective="worst")
    with pytest.raises(InputError, match="points for 2 guesses"):
        solver.start.values(objective=Points(2, 1))
    with pytest.raises(InputError, match="zzzzz"):
        solver.start.values(words=["zzzzz"])
    with pytest.raises(InputError, match="was won"):
        solver.start.after("crane", "GGGGG").values()
