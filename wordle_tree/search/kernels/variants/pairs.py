"""Bounds a fixed first guess together with every second guess, by one scan of each of its parts.

Take a part of weight W, and a second guess whose excess on it is L (see `scan/`). Only the heaviest
candidate of each smaller part can be found by the third guess, so from the second guess on the part
costs at least 2W + L, less the guess's own weight if it is one of the candidates. With equal
weights, two guesses therefore cost at least four for each candidate, less one for each part that
they make together, less three at the most for the games that they win themselves.

Where the mode forbids the second guess the best play takes over, so that part costs what it would
after the first guess alone.
"""

from wordle_tree.search.jit.compiler import helper, scoped_helper, scoped_kernel
from wordle_tree.search.jit.primitives import Span, window
from wordle_tree.search.jit.structs import Numbers, Struct
from wordle_tree.search.kernels.core.bounds import bound_by_candidates
from wordle_tree.search.kernels.core.branch import solve
from wordle_tree.search.kernels.core.legality import identify, legal_columns
from wordle_tree.search.kernels.core.parts import partition
from wordle_tree.search.kernels.core.state import (
    EXACT,
    IMPOSSIBLE,
    NORMAL,
    Subproblem,
    Worker,
    has_bit,
)
from wordle_tree.search.kernels.scan.excess import excess_unit, measure_excesses


class SecondGuesses(Struct):
    """Some second guesses, and a lower bound on the total with each."""

    wanted: Numbers  # A bit for each column, as in `Matrix.present`.
    start: int  # No earlier column is wanted.
    bounds: Numbers  # For each column. They mean nothing for those that are not wanted.


@helper
def _scanned(worker: Worker, part: Subproblem, seconds: SecondGuesses) -> Subproblem:
    """A copy of the part, with the excesses of the wanted guesses."""
    scanned = worker.arena.copy_of(part)
    scanned.matrix = worker.arena.copy_of(part.matrix)
    scanned.matrix.present, scanned.is_relaxed = seconds.wanted, 1
    scanned.left = max(part.left, 3)  # With fewer, a scan would ignore the weights.
    measure_excesses(worker, scanned)
    return scanned


@helper
def _add_excesses(bounds: Span[int], excesses: Span[int], base: int, unit: int) -> None:
    for index in range(len(bounds)):
        bounds[index] += base + excesses[index] * unit


@scoped_helper
def _add_part(worker: Worker, part: Subproblem, seconds: SecondGuesses) -> None:
    identify(worker, part)
    scanned, bounds = _scanned(worker, part, seconds), seconds.bounds
    excesses, twice, unit = scanned.excesses, 2 * part.weight, excess_unit(scanned)
    if worker.mode == NORMAL:
        start, count = seconds.start, len(bounds) - seconds.start
        _add_excesses(window(bounds, start, count), window(excesses, start, count), twice, unit)
    else:
        legal, best_play = legal_columns(worker, scanned), solve(worker, part, IMPOSSIBLE)
        for column in range(len(bounds)):
            cost = twice + excesses[column] * unit if has_bit(legal, column) else best_play
            bounds[column] = min(bounds[column] + cost, IMPOSSIBLE)
    for row in part.members:
        bounds[row] -= part.weights[row]


@scoped_kernel
def bound_pairs(worker: Worker, position: Subproblem, first: int, seconds: SecondGuesses) -> None:
    """Fill in `seconds.bounds`, for an identified position whose measure is the total."""
    for column in range(len(seconds.bounds)):
        seconds.bounds[column] = position.weight
    for part in partition(worker, position, first, True).parts:
        if part.weight > 0:
            _add_part(worker, part, seconds)


@scoped_kernel
def bound_by_third_guesses(worker: Worker, position: Subproblem, first: int, second: int) -> int:
    """A closer bound for one pair in normal mode: try each candidate as the third guess."""
    bound = position.weight
    for part in partition(worker, position, first, True).parts:
        part.left = part.horizon = position.left - 1  # The second word may tell nothing.
        parts = partition(worker, part, second, False)
        cost = parts.cost
        for smaller in parts.parts:
            if smaller.stage != EXACT and smaller.weight > 0:
                others = cost - smaller.bound
                bound_by_candidates(worker, smaller)
                cost = min(others + smaller.bound, IMPOSSIBLE)
        bound = min(bound + cost, IMPOSSIBLE)
    return bound
