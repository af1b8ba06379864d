"""Copies the rows and columns that a position still needs into a small matrix of its own."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import LANES, STRIP, Span, load_strip, smallest, window
from wordle_tree.search.kernels.core.legality import legal_columns
from wordle_tree.search.kernels.core.matrix import move_to_new_matrix
from wordle_tree.search.kernels.core.queue import Queue, fill, rank_limit, take_excesses
from wordle_tree.search.kernels.core.state import (
    HARD,
    ILLEGAL,
    MISSES,
    NORMAL,
    STRICT,
    USE_DOMINANCE,
    USE_SUPERSET,
    Subproblem,
    Worker,
    count_set,
    set_leading,
)
from wordle_tree.search.kernels.prune.dominance import (
    legal_guesses,
    sieve_bytes,
    sort_falling,
    undominated,
)
from wordle_tree.search.kernels.scan.excess import counts_parts

_GRADES = 1023


@helper
def _sort_by_excess(worker: Worker, position: Subproblem, probes: Span[int]) -> None:
    """Put good guesses first: scans then meet their best early, and drop poor blocks sooner."""
    excesses, grades = position.excesses, worker.arena.new_indices(len(position.matrix.guesses))
    most = 0
    for column in probes:
        most = max(most, excesses[column] * (excesses[column] < ILLEGAL))
    shift = 0 if most <= _GRADES else 6
    for column in probes:
        is_inoffensive = position.matrix.guesses[column] < worker.inoffensive
        grades[column] = max(0, ((most - excesses[column]) >> shift) + 1) * is_inoffensive
    sort_falling(worker, probes, grades, (most >> shift) + 1)


@helper
def _note_part_limits(worker: Worker, position: Subproblem) -> None:
    position.matrix.part_limits = part_limits = worker.arena.new_numbers(
        len(position.matrix.present)
    )
    for word in range(len(part_limits)):
        least = smallest(load_strip(position.excesses, word * STRIP))
        part_limits[word] = len(position.members) - min(least, len(position.members))


@helper
def _has_room(worker: Worker, position: Subproblem) -> bool:
    matrix = position.matrix
    needed = (len(position.members) << matrix.wide) + worker.question_count // 8 + 16
    needed = needed * (matrix.stride + LANES) + sieve_bytes(worker, position)
    return worker.arena.top + needed <= worker.matrix_room


@kernel
def compacted(worker: Worker, position: Subproblem, drop_dominated: bool) -> Subproblem:
    """The position on a matrix of its own, in the arena. It must have its excesses."""
    if not _has_room(worker, position):
        return position
    arena, size = worker.arena, len(position.members)
    columns = arena.new_indices(len(position.matrix.guesses))
    mark = arena.top
    columns = window(columns, 0, legal_guesses(worker, position, columns))
    scanned = len(columns)
    if drop_dominated and worker.mode != STRICT and worker.rules & USE_DOMINANCE:
        # Where a dominated guess may still be the best, it stays, but scans skip it.
        keeps_coarser = worker.mode == HARD or len(worker.candidates_only) > 0
        if keeps_coarser:
            columns = window(columns, 0, undominated(worker, position, columns, True))
        scanned = undominated(worker, position, columns, False)
        columns = window(columns, 0, len(columns) if keeps_coarser else scanned)
    _sort_by_excess(worker, position, window(columns, size, scanned - size))
    _sort_by_excess(worker, position, window(columns, scanned, len(columns) - scanned))
    arena.top = mark
    moved, guesses = arena.copy_of(position), arena.new_indices(len(columns))
    for column in range(len(columns)):
        guesses[column] = position.matrix.guesses[columns[column]]
    move_to_new_matrix(worker, moved, guesses)
    if scanned < len(columns):
        moved.matrix.scanned = arena.new_numbers(len(moved.matrix.present))
        set_leading(moved.matrix.scanned, scanned)
    is_counted = worker.safe and position.measure == MISSES
    moved.weights = worker.ones if is_counted else moved.matrix.weights
    moved.excesses = arena.new_shorts(64 * len(moved.matrix.present))
    for column in range(len(moved.excesses)):
        moved.excesses[column] = (
            position.excesses[columns[column]] if column < len(columns) else ILLEGAL
        )
    if counts_parts(position) and worker.rules & USE_SUPERSET and len(worker.candidates_only) == 0:
        _note_part_limits(worker, moved)
    return moved


@helper
def is_mostly_illegal(worker: Worker, position: Subproblem) -> bool:
    """Whether the mode forbids so many columns that copying the others pays at once."""
    if worker.mode == NORMAL or len(position.members) < worker.tuning.candidates_first_up_to:
        return False
    legal = count_set(legal_columns(worker, position))
    return 2 * legal + worker.tuning.compact_above // 2 < len(position.matrix.guesses)


@helper
def is_worth_compacting(worker: Worker, queue: Queue, tried: int) -> bool:
    """Whether a smaller matrix will save more than it costs.

    It will if many guesses wait, or if those tried have cost half its price and many more will.
    """
    position, tuning = queue.position, worker.tuning
    columns, price = len(position.matrix.guesses), tuning.compact_price + len(position.members)
    if columns <= tuning.compact_above or position.width or tried == 0:
        return False
    if tried >= tuning.screen_after and queue.size * tuning.compact_share >= columns:
        return True
    spent = worker.rows_scanned - queue.rows_scanned_before
    return 2 * spent >= price and queue.size * spent >= 8 * price * tried


@helper
def move_queue(worker: Worker, queue: Queue, drop_dominated: bool, budget: int) -> None:
    """Move the queue's position to a smaller matrix. The queue goes on where it was."""
    queue.position = compacted(worker, queue.position, drop_dominated)
    queue.alive = queue.bounds = window(queue.alive, 0, 0)
    take_excesses(worker, queue, budget)
    fill(worker, queue, min(queue.filled, rank_limit(worker, queue, budget)))
