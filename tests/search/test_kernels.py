"""Each vectorised kernel against a slow and obvious twin."""

import itertools
import random
from collections import Counter
from dataclasses import replace

import numba
import numpy as np
import pytest

from wordle_tree import Game, feedback
from wordle_tree.game.rules import FEEDBACK_RULES, MODES, is_legal, respond, split
from wordle_tree.search.engine import Engine
from wordle_tree.search.jit.compiler import kernel
from wordle_tree.search.kernels.core.branch import parts_after
from wordle_tree.search.kernels.core.parts import with_measure
from wordle_tree.search.kernels.core.state import FITS, MISSES, TOTAL, Subproblem, Worker
from wordle_tree.search.kernels.core.tuning import Tuning
from wordle_tree.search.kernels.prune.dominance import compacted
from wordle_tree.search.kernels.prune.families import large_families
from wordle_tree.search.kernels.prune.killers import (
    all_alive,
    keep_killer,
    strike,
    strike_by_known_killers,
)
from wordle_tree.search.kernels.prune.screen import screen_guesses
from wordle_tree.search.kernels.scan.excess import least_excess, measure_excesses


def make_game(answers, length=5, letters="abcdefg", weighted=False, probes=150):
    chooser = random.Random(answers * length)
    words = set()
    while len(words) < answers + probes:
        words.add("".join(chooser.choices(letters, k=length)))
    chosen = tuple(sorted(chooser.sample(sorted(words), answers)))
    weights = tuple(chooser.randint(0, 40) for _ in chosen) if weighted else None
    return Game("sample", chosen, tuple(sorted(words)), weights=weights)


def start(game, opener=None):
    """An engine, a worker, and the whole game or else the largest part that the opener leaves."""
    engine = Engine(game)
    worker = engine.new_worker(len(game.targets), game.max_guesses)
    engine.kept_root = root = engine.prepare()  # The positions point into its memory.
    if opener is None:
        return engine, worker, with_measure(worker, root, TOTAL, root.left, root.left)
    parts = parts_after(worker, root, engine.opening_of([opener])).parts
    return engine, worker, Subproblem.at(parts[0])


def excess_of(guess, weights):
    parts = split(guess, weights).values()
    return sum(weights.values()) - sum(max(weights[word] for word in part) for part in parts)


@pytest.mark.parametrize("rule", FEEDBACK_RULES)
@pytest.mark.parametrize(
    ("length", "letters"), [(2, "abcd"), (5, "abc"), (7, "ab"), (10, "ab"), (12, "ab")]
)
def test_cells_are_equal_exactly_when_the_feedback_is(length, letters, rule):
    every = ["".join(word) for word in itertools.product(letters, repeat=length)]
    words = tuple(sorted(random.Random(0).sample(every, min(len(every), 140))))
    engine = Engine(Game("all", words, words, feedback=rule))
    engine.prepare()
    for guess, codes in zip(engine.words, engine.cells.T.tolist(), strict=True):
        tiles = [respond(guess, answer, rule) for answer in engine.words]
        assert len(set(zip(tiles, codes, strict=True))) == len(set(tiles)) == len(set(codes))


@pytest.mark.parametrize("weighted", [False, True])
@pytest.mark.parametrize("length", [5, 6])
@pytest.mark.parametrize("size", [3, 8, 10, 11, 33, 64, 65, 129, 251, 300, 530])
def test_every_scan_finds_each_guesss_excess(size, length, weighted):
    game = make_game(size, length, weighted=weighted, probes=70)
    engine, worker, root = start(game)
    columns = random.Random(size).sample(range(len(engine.words)), 40)
    expected = [excess_of(engine.words[column], game.weight_by_answer()) for column in columns]
    least = least_excess(worker, root)
    measure_excesses(worker, root)
    assert root.excesses[columns].tolist() == expected
    assert least == root.least_excess == root.excesses.min()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("size", [60, 900])
def test_a_scan_covers_exactly_the_legal_guesses(size, mode):
    game = replace(make_game(size, letters="abcde"), mode=mode)
    opener = game.guesses[9]
    engine, worker, part = start(game, opener)
    move = opener, feedback(opener, engine.words[part.members[0]])
    measure_excesses(worker, part)
    scanned = [
        word for word, excess in zip(engine.words, part.excesses, strict=False) if excess < 255
    ]
    assert scanned == [word for word in engine.words if is_legal(word, [move], mode)]


def test_a_dropped_guess_splits_no_finer_than_some_kept_guess():
    game = make_game(6, letters="abcdefghijklmnop", probes=400)
    engine, worker, root = start(game)
    measure_excesses(worker, root)
    kept = [engine.words[guess] for guess in compacted(worker, root, True).matrix.guesses]
    assert set(game.answers) <= set(kept)
    assert len(kept) < len(game.guesses)

    def refines(finer, coarser):
        parts = split(finer, game.answers).values()
        return all(len(split(coarser, part)) == 1 for part in parts)

    assert all(any(refines(finer, guess) for finer in kept) for guess in game.guesses)


@kernel
def strike_members(worker: Worker, position: Subproblem) -> None:
    position.known_costs = alive = all_alive(worker, position.matrix.present)
    position.bound = strike(worker, position.matrix, position.members, alive)


@pytest.mark.parametrize("length", [5, 8])
def test_a_killer_strikes_the_guesses_that_leave_it_whole(length):
    engine, worker, root = start(make_game(20, length, letters="aaaaaaaabcdefghijklmnopqrstuvw"))
    root.members = [1, 4]
    strike_members(worker, root)
    alive = np.unpackbits(root.known_costs.view(np.uint8), bitorder="little")
    splits = [len(split(guess, engine.words[1:5:3])) > 1 for guess in engine.words]
    assert alive[: len(splits)].tolist() == splits
    assert 0 < root.bound == splits.count(False)


@kernel
def strike_by_kept_killers(worker: Worker, position: Subproblem) -> None:
    position.known_costs = alive = all_alive(worker, position.matrix.present)
    strike_by_known_killers(worker, position, alive)


@pytest.mark.parametrize(
    ("facts", "left", "strikes"),
    [([2, 6], 3, True), ([2, 4, 6], 2, True), ([2], 3, False), ([6], 3, False), ([2, 6], 4, False)],
)
def test_a_kept_killer_strikes_only_under_its_own_hints_and_limit(facts, left, strikes):
    game = make_game(20, letters="aaaaaaaabcdefghijklmnopqrstuvw")
    engine, worker, root = start(replace(game, mode="hard"))
    killer, position = (with_measure(worker, root, FITS, guesses, guesses) for guesses in (2, left))
    killer.members, killer.facts, position.facts = [1, 4], [2, 6], facts
    keep_killer(worker, killer)
    strike_by_kept_killers(worker, position)
    alive = np.unpackbits(position.known_costs.view(np.uint8)).sum()
    assert (alive < len(engine.words)) == strikes


@pytest.mark.parametrize("others", [700, 11_000])
def test_killers_are_found_among_many_that_the_position_does_not_hold(others):
    """The larger number overfills the list. Each killer that is kept moves some others."""
    game = make_game(600, letters="aaaaaaaabcdefghijklmnopqrstuvw")
    engine, worker, root = start(game)
    killer, position = (with_measure(worker, root, FITS, guesses, guesses) for guesses in (2, 3))
    chooser, held = random.Random(others), [[2 * row, 2 * row + 1] for row in range(10)]
    killers = [[chooser.randrange(20), chooser.randrange(20, 600)] for _ in range(others)] + held
    for killer.members in chooser.sample(killers, len(killers)):
        keep_killer(worker, killer)
    position.members = range(20)
    whole = [
        any(len(split(guess, [engine.words[row] for row in rows])) == 1 for rows in held)
        for guess in engine.words
    ]
    for _ in range(2):
        strike_by_kept_killers(worker, position)
        alive = np.unpackbits(position.known_costs.view(np.uint8), bitorder="little")
        assert (alive[: len(whole)] == 0).tolist() == whole
    assert any(whole) and not all(whole)


def two_step_bound(game, opener):
    """The opener's cost if every part were as cheap as its best guess's excess allows."""
    weights, total = game.weight_by_answer(), 0
    for tiles, part in split(opener, game.answers).items():
        among = {word: weights[word] for word in part}
        legal = [word for word in game.guesses if is_legal(word, [(opener, tiles)], game.mode)]
        least = min(excess_of(word, among) - among.get(word, 0) for word in legal)
        total += sum(among.values()) + (2 * sum(among.values()) + least) * (part != [opener])
    return total


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(
    ("length", "palette"), [(4, [1]), (6, [7]), (4, [3, 6, 12, 24]), (4, range(1, 999))]
)
def test_a_screen_gives_each_guess_the_bound_of_scanning_its_parts(mode, length, palette):
    game = make_game(90, length, "abcdef"[: 6 if length == 4 else 3], probes=40)
    weights = tuple(random.Random(0).choices(palette, k=90))
    game = replace(game, mode=mode, weights=weights)
    engine = Engine(game, tuning=Tuning(screen_guesses=0, batch_price=0, least_batch=0))
    worker, root = engine.new_worker(90, 6), engine.prepare()
    floors = np.zeros(130, np.int64)
    screen_guesses(worker, with_measure(worker, root, TOTAL, 6, 6), range(130), floors, 10**9)
    for column in range(0, 130, 13):
        floor, bound = floors[column], two_step_bound(game, engine.words[column])
        assert 0.9 * bound < floor <= bound if len(palette) > 4 else floor == bound
    assert not worker.seen.any()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize("palette", [[1], [3, 6, 12, 24], [1, 2, 5, 90, 255]])
def test_with_three_guesses_left_a_screen_finds_what_each_guess_misses(mode, palette):
    weights = tuple(random.Random(0).choices(palette, k=90))
    game = replace(make_game(90, 4, "abcdef", probes=40), mode=mode, weights=weights)
    engine = Engine(game, tuning=Tuning(screen_guesses=0, batch_price=0, least_batch=0))
    worker, root = engine.new_worker(90, 6), engine.prepare()
    floors = np.zeros(130, np.int64)
    screen_guesses(worker, with_measure(worker, root, MISSES, 3, 3), range(130), floors, 10**9)
    weighing = game.weight_by_answer()
    for column in range(0, 130, 13):
        opener, missed = engine.words[column], 0
        for tiles, part in split(opener, game.answers).items():
            legal = [word for word in game.guesses if is_legal(word, [(opener, tiles)], mode)]
            missed += min(excess_of(word, {x: weighing[x] for x in part}) for word in legal)
        assert floors[column] == missed
    assert floors.any()


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("measure", "left"), [(TOTAL, 6), (MISSES, 3)])
def test_envelopes_give_bounds_between_those_by_size_and_by_a_scan(mode, measure, left):
    game = replace(make_game(300, 4, "abcdefghijkl", probes=100), mode=mode)
    eager = {"screen_guesses": 0, "least_batch": 0, "envelope_part": 3, "envelope_price": 0}

    def floors(has_envelopes, scans_parts):
        guesses, price = 0 if has_envelopes else 10**6, 0 if scans_parts else 10**6
        engine = Engine(game, tuning=Tuning(**eager, envelope_guesses=guesses, batch_price=price))
        worker, root, found = engine.new_worker(300, 6), engine.prepare(), np.zeros(400, np.int64)
        position = with_measure(worker, root, measure, left, left)
        screen_guesses(worker, position, range(400), found, 10**9)
        return found

    by_size, by_envelopes, by_scan = floors(False, False), floors(True, False), floors(False, True)
    assert (by_size <= by_envelopes).all() and (by_envelopes <= by_scan).all()
    assert (by_envelopes - by_size).sum() > (by_scan - by_size).sum() / 4
    assert (floors(True, True) == by_scan).all()


def test_families_are_the_answers_that_differ_in_one_place():
    game = replace(make_game(150, 4, "abcdef"), mode="hard")
    engine, worker, root = start(game)
    found = map(Subproblem.at, large_families(worker, with_measure(worker, root, FITS, 2, 2)).parts)
    stems = Counter((at, word[:at] + word[at + 1 :]) for word in game.answers for at in range(4))
    expected = [
        [word for word in game.answers if word[:at] + word[at + 1 :] == stem]
        for (at, stem), count in stems.items()
        if count > 2
    ]
    families = [[engine.words[row] for row in family.members] for family in found]
    assert sorted(families) == sorted(expected) != []
    assert not worker.tally.any()


@pytest.mark.skipif(not numba.config.BOUNDSCHECK, reason="test_cache.py runs this with checks on")
def test_bounds_checking_catches_a_bad_row():
    _engine, worker, root = start(make_game(20))
    root.members = [0, 1, 20]
    with pytest.raises(IndexError):
        least_excess(worker, root)
