"""Stopping a build early, and refusing what cannot be searched."""

from dataclasses import replace
from types import SimpleNamespace

import pytest

from tests.check.samples import proved, truth
from wordle_tree import (
    BuildInterrupted,
    InputError,
    build_tree,
    clock,
    load_game,
    verify_optimal,
    verify_tree,
)
from wordle_tree.formats.trees.prooffile import NO_TREE
from wordle_tree.search import engine, threads
from wordle_tree.search.drivers.tree import TreeSearch
from wordle_tree.search.solver import Solver

SMALL = load_game(answers=["cat", "cot", "dot"])


def assert_honest(result, optimum=None):
    assert result.status == result.tree.claim.status == "feasible"
    assert verify_tree(result.tree).problems == ()
    assert result.lower_bound < result.tree.score.total
    assert optimum is None or result.lower_bound <= optimum <= result.tree.score.total


@pytest.fixture
def frequent_reports(monkeypatch):
    """However fast the search is, each of its stages reports."""
    monkeypatch.setattr(threads, "_TICK_SECONDS", 0)


def interrupt_once_proving(progress):
    assert 0 <= progress.fraction <= 1
    if progress.stage.startswith("Proving"):
        raise KeyboardInterrupt


@pytest.mark.parametrize(("opener", "optimum"), [("qajaq", 9496), (None, 7920)])
def test_ctrl_c_keeps_the_best_tree_so_far(frequent_reports, opener, optimum):
    with pytest.raises(BuildInterrupted) as caught:
        build_tree(load_game("original"), opener, progress=interrupt_once_proving)
    assert_honest(caught.value.result, optimum)


@pytest.fixture
def clock_of_stages(monkeypatch):
    """A clock that stands still until the search starts to prove, and then jumps by an hour."""
    now, optimise = [0.0], TreeSearch._optimise

    def late(build):
        now[0] += 3600
        optimise(build)

    monkeypatch.setattr(clock, "time", SimpleNamespace(perf_counter=lambda: now[0]))
    monkeypatch.setattr(TreeSearch, "_optimise", late)
    return now


def test_a_time_limit_gives_a_tree_and_a_bound(clock_of_stages):
    assert_honest(build_tree(load_game("original"), "qajaq", time_limit=60), 9496)


def test_compiling_and_filling_the_matrix_are_not_counted(clock_of_stages, monkeypatch):
    def slowly(function):
        def delayed(*arguments):
            clock_of_stages[0] += 3600
            return function(*arguments)

        return delayed

    for name in ("load_kernels", "fill_rows"):
        monkeypatch.setattr(engine, name, slowly(getattr(engine, name)))
    result = build_tree(load_game("original"), "salet", time_limit=60)
    assert result.tree is not None
    assert result.search_seconds <= 3600 < clock_of_stages[0]


@pytest.mark.slow
def test_a_tree_comes_before_any_proving_where_most_words_weigh_nothing(clock_of_stages):
    listed = load_game("nyt-v1")
    weights = tuple(map(int, map(set(listed.answers).__contains__, listed.guesses)))
    game = replace(listed, answers=listed.guesses, weights=weights)
    result = build_tree(game, "peats", time_limit=60)
    assert (result.status, verify_tree(result.tree).problems) == ("feasible", ())


def test_the_orders_of_a_family_are_not_all_tried():
    words = [f"{letter}ills" for letter in "bcdfghjkmnpr"]
    game = load_game(answers=words, guesses="answers", max_guesses=20)
    result = build_tree(game, threads=1)
    assert (result.status, result.tree.score.total) == ("optimal", 78)
    assert result.guesses_tried < 10**6  # There are over 10**8 orders.


def test_words_that_need_too_many_guesses_are_refused():
    words = [chr(0x4E00 + number) * 2 for number in range(65)]
    with pytest.raises(InputError, match="within 64 guesses"):
        Solver(load_game(answers=words)).start.best(time_limit=0)


@pytest.mark.slow
def test_a_time_limit_gives_a_tree_and_a_bound_for_six_letters(shared_data, clock_of_stages):
    game = load_game(answers=shared_data / "mixed-lengths.json", length=6)
    result = build_tree(game, time_limit=60)
    assert verify_tree(result.tree).problems == ()
    assert 2 * len(game.answers) - 1 <= result.lower_bound < result.tree.score.total


def test_no_time_at_all_proves_nothing():
    result = build_tree(load_game("original"), "salet", time_limit=0)
    assert (result.status, result.tree, result.lower_bound) == ("unknown", None, None)


@pytest.mark.parametrize("narrowing", [{"lookahead": 1}, {"lookahead": 2}, {"width": 3}])
def test_a_narrowed_search_is_not_called_optimal(narrowing):
    assert_honest(build_tree(load_game("original"), "salet", **narrowing), 7920)


def test_a_tiny_table_gives_the_same_tree():
    game = load_game("original", mode="hard")
    small, large = (build_tree(game, "salet", memory=memory).tree for memory in (4096, None))
    assert small.paths.items() ^ large.paths.items() == set()


def test_an_error_in_the_callback_stops_the_threads_and_is_passed_on(frequent_reports):
    with pytest.raises(ZeroDivisionError):
        build_tree(load_game("original"), progress=lambda _: 1 / 0)


@pytest.mark.parametrize(
    "setting",
    [
        {"objective": "best"},
        {"lookahead": 0},
        {"width": -1},
        {"threads": 0},
        {"threads": 10**6},
        {"memory": 0},
        {"time_limit": -1},
        {"time_limit": float("nan")},
    ],
)
def test_a_bad_setting_is_named(setting):
    with pytest.raises(InputError, match=next(iter(setting))):
        build_tree(SMALL, **setting)


@pytest.mark.parametrize(
    "change",
    [
        {"answers": ()},
        {"answers": ["cat"]},
        {"answers": ("cat", "cut")},
        {"answers": ("cot", "cat")},
        {"guesses": ("cat", "cot", "cot", "dot")},
        {"guesses": ("cat", "cot", "dot", "dots")},
        {"answers": ("a",), "guesses": ("a",)},
        {"mode": "easy"},
        {"max_guesses": 0},
        {"max_guesses": 1000},
        {"weights": (1, 2)},
        {"weights": (0, 0, 0)},
        {"weights": (1, -1, 1)},
        {"weights": (1, 0.5, 1)},
        {"weights": (1, 10**18, 1)},
    ],
)
def test_a_game_made_by_hand_is_checked_before_any_kernel_sees_it(change):
    with pytest.raises(InputError, match="load_game"):
        build_tree(replace(SMALL, **change))


def test_a_matrix_that_would_not_fit_is_refused_with_its_size(monkeypatch):
    monkeypatch.setattr("wordle_tree.machine._available", lambda: 10**7)
    with pytest.raises(InputError, match=r"31 MB is needed"):
        build_tree(load_game("original"), "salet")


def test_the_deepest_possible_tree_fits_the_workers_memory():
    words = [f"a{chr(0x4E00 + number)}" for number in range(64)]
    game = load_game(answers=words, max_guesses=64)
    assert build_tree(game, lookahead=1).tree.score.total == 64 * 65 // 2
    assert build_tree(replace(game, max_guesses=63)).status == "infeasible"


def test_ctrl_c_between_two_stages_keeps_the_tree(monkeypatch):
    def interrupt(_):
        raise KeyboardInterrupt

    monkeypatch.setattr(TreeSearch, "_optimise", interrupt)
    with pytest.raises(BuildInterrupted) as caught:
        build_tree(load_game("original"), "salet")
    assert_honest(caught.value.result, 7920)


def test_a_large_family_that_is_mostly_missed_needs_no_long_search():
    words = [f"{letter}99" for letter in "abcdefghijklmnopqrstuvwxyz"]
    game = load_game(answers=words, mode="hard", max_guesses=2)
    result = build_tree(game, objective="misses", threads=1)
    assert (result.status, result.tree.score.misses) == ("optimal", 24)
    assert result.guesses_tried < 10**6  # There are over 10**8 orders.


def test_the_best_opener_gets_the_tree_that_naming_it_gives():
    game = load_game(answers=load_game("original").answers[::5])
    found = build_tree(game).tree
    assert found.paths.items() ^ build_tree(game, found.opener).tree.paths.items() == set()


def test_a_last_resort_that_needs_a_higher_limit_does_not_lower_the_worst_case():
    """Its greedy tree ends after three guesses, but one last resort there needs time for four."""
    game, _, result = proved(272)
    assert (game.safe, result.tree.claim.objective) == (True, "worst")
    assert (truth(game, (), 3), truth(game, (), 4)) == (NO_TREE, result.lower_bound)
    assert verify_optimal(result.tree, result.proof).proved_optimal
