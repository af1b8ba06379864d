"""A solver's door: what it refuses, who may ask, and what its answers can be used for."""

import gc
import pickle
import threading
import weakref

import pytest

from wordle_tree import (
    BuildInterrupted,
    InputError,
    NoWordFitsError,
    Solver,
    build_tree,
    load_game,
    verify_tree,
)
from wordle_tree.game.tree import Claim, Node, Tree
from wordle_tree.search import threads


def test_the_documented_position():
    position = Solver(load_game("original")).start.after("crane", "BBYBB")
    best = position.best()
    assert (len(position.candidates), best.guess, best.total) == (134, "silty", 358)
    assert position.value("moist").total == 373
    assert position.rank(top=1)[0].total == 358


@pytest.mark.parametrize(
    ("ask", "error", "cause"),
    [
        (lambda start: start.after("zzz", "BBB"), InputError, "zzz"),
        (lambda start: start.after("cat", "BB"), InputError, "BB"),
        (lambda start: start.after("cat", "YYY"), NoWordFitsError, "check the feedback"),
        (lambda start: start.after("cat", "GBG").value("dot"), InputError, "hard mode"),
        (lambda start: start.after("cat", "GGG").best(), InputError, "won in row 1"),
        (lambda start: start.value("cat", "cat"), InputError, "repeats"),
        (lambda start: start.value("cat", "cot", "dot"), InputError, "allows 2"),
        (lambda start: start.rank(0), InputError, "top"),
        (lambda start: start.rank(objective="best"), InputError, "objective"),
    ],
)
def test_a_bad_question_is_refused_and_the_solver_goes_on(ask, error, cause):
    solver = Solver(load_game(answers=["cat", "cot", "dot"], mode="hard", max_guesses=2))
    with pytest.raises(error, match=cause):
        ask(solver.start)
    assert solver.start.best().total == 5


def test_a_solver_is_freed_as_soon_as_nothing_needs_it():
    """Its table is large, so it must not wait for the collector of cycles."""
    solver = Solver(load_game("original"))
    position, freed = solver.start.after("crane", "BBYBB"), weakref.ref(solver)
    gc.disable()
    try:
        position.best(), position.rank(), position.tree()
        del solver, position
        assert freed() is None
    finally:
        gc.enable()


def test_a_callback_that_asks_the_same_solver_gets_an_error(monkeypatch):
    monkeypatch.setattr(threads, "_TICK_SECONDS", 0)
    start = Solver(load_game("original")).start
    with pytest.raises(InputError, match="callback"):
        start.value("audio", progress=lambda _: start.value("salet"))
    assert start.value("salet").total == 7920


def test_deadlines_that_overlap_on_two_threads_stay_apart():
    solver = Solver(load_game(answers=["cat", "cot", "dot"]))
    entered, left, seen = threading.Event(), threading.Event(), []

    def other():
        with solver.deadline(1000):
            entered.set()
            left.wait()
            seen.append(solver.seconds_left)

    thread = threading.Thread(target=other)
    with solver.deadline(0):
        thread.start()
        entered.wait()
        assert solver.seconds_left == 0 < Solver(solver.game).seconds_left
    left.set()
    thread.join()
    assert seen[0] > 0 and solver.seconds_left == float("inf")


def test_results_pickle_without_their_solver():
    position = Solver(load_game("original")).start.after("crane", "BBYBB")
    for choice in (position.best(), position.rank(2)[1], position.best(within=3)):
        copy = pickle.loads(pickle.dumps(choice))
        assert (copy, copy.as_dict(), copy.tree) == (choice, choice.as_dict(), choice.tree)
    result = position.tree()
    assert pickle.loads(pickle.dumps(BuildInterrupted(result))).result == result


def test_a_bound_under_a_lower_limit_is_not_called_expected():
    start = Solver(load_game("original", mode="hard")).start
    (row,) = start.rank(words=["palet"], objective="worst")
    assert (row.objective, row.lower_bound, row.worst) == ("worst", 8206, 5)
    assert start.value("palet").total == 8182


def test_a_ranking_without_time_is_ordered_by_its_objective():
    start = Solver(load_game(answers=load_game("original").answers[::8], guesses="answers")).start
    words = start.candidates[::60]
    rows = start.rank(words=words, objective="worst", time_limit=0)
    keys = [(row.worst, row.total) for row in rows]
    assert keys == sorted(keys) != sorted(keys, key=lambda key: key[1])


def safe_game(answers, guesses, vocabulary, **rules):
    lists = {"answers": answers, "guesses": guesses, "vocabulary": vocabulary}
    words = {name: text.split() for name, text in lists.items()}
    return load_game(**words, safe=True, max_guesses=3, **rules)


def test_last_resorts_give_a_tree_where_no_probe_helps():
    game = safe_game("ab", "aa ad ba be dc ee", "ab", mode="hard")
    result = build_tree(game, "aa", objective="misses")
    assert (result.status, verify_tree(result.tree).lost) == ("optimal", result.lower_bound)


def test_verify_counts_last_resorts_as_the_search_does():
    game = safe_game("ac ea", "ba bd cc dc dd ed fb", "bd")
    result = build_tree(game, "ba", objective="misses")
    assert (result.status, result.lower_bound) == ("optimal", 1)
    lucky = Node("dc", {"BG": Node("cc"), "GB": Node("dd"), "YB": Node("ed")})
    root = Node("ba", {**result.tree.root.next, "BB": lucky})
    verdict = verify_tree(Tree(game, root, Claim(objective="misses")))
    assert (verdict.valid, verdict.safe, verdict.lost) == (False, False, 2)
    assert "to try each word" in verify_tree(Tree(game, root)).problems[0]
    assert build_tree(game, "ba").status == "infeasible"
