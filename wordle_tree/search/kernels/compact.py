"""Copies the rows and columns that a position still needs into a small view of its own."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.lanes import LANES
from wordle_tree.search.jit.spans import Span, as_words, window
from wordle_tree.search.jit.structs import copy_of, new_bytes, new_indices, new_words
from wordle_tree.search.kernels.dominance import (
    legal_guesses,
    sieve_bytes,
    sort_falling,
    undominated,
)
from wordle_tree.search.kernels.matrix import index_columns
from wordle_tree.search.kernels.state import (
    ILLEGAL,
    NORMAL,
    STRICT,
    USE_DOMINANCE,
    Position,
    View,
    Worker,
    new_view,
)

_GRADES = 1023


@helper
def stride_for(columns: int) -> int:
    """An odd number of blocks, so that the rows fall in different cache sets."""
    return ((columns + LANES - 1) // LANES | 1) * LANES


@helper
def _sort_by_loss(worker: Worker, position: Position, probes: Span[int]) -> None:
    """Put good guesses first: scans then meet their best early, and drop poor blocks sooner."""
    losses, grades = position.losses, new_indices(worker.arena, len(position.view.guesses))
    most = 0
    for column in probes:
        most = max(most, losses[column])
    shift = 0 if most <= _GRADES else 6
    for column in probes:
        grades[column] = (most - losses[column]) >> shift
    sort_falling(worker, probes, grades, most >> shift)


@helper
def _copy_cells(
    position: Position, columns: Span[int], stride: int, source: Span[int], target: Span[int]
) -> None:
    for index in range(len(position.members)):
        old = window(source, position.members[index] * position.view.stride, position.view.stride)
        new = window(target, index * stride, stride)
        for column in range(len(columns)):
            new[column] = old[columns[column]]


@helper
def _copy_view(worker: Worker, position: Position, columns: Span[int]) -> View:
    old: View = position.view
    view: View = new_view(worker.arena)
    view.wide, view.stride = old.wide, stride_for(len(columns))
    view.facts_applied = len(position.facts)
    view.guesses = new_indices(worker.arena, len(columns))
    for column in range(len(columns)):
        view.guesses[column] = old.guesses[columns[column]]
    view.cells = new_bytes(worker.arena, len(position.members) * view.stride << view.wide)
    if view.wide:
        _copy_cells(position, columns, view.stride, as_words(old.cells), as_words(view.cells))
    else:
        _copy_cells(position, columns, view.stride, old.cells, view.cells)
    index_columns(worker, view, worker.mode != NORMAL)
    return view


@helper
def _has_room(worker: Worker, position: Position) -> bool:
    view = position.view
    needed = (len(position.members) << view.wide) + worker.question_count // 8 + 16
    needed = needed * (view.stride + LANES) + sieve_bytes(worker, position)
    return worker.arena.top + needed <= worker.view_room


@kernel
def compacted(worker: Worker, position: Position, drop_dominated: bool) -> Position:
    """The position on a view of its own, in the arena. It must have its losses."""
    if not _has_room(worker, position):
        return position
    arena, size = worker.arena, len(position.members)
    columns = new_indices(arena, len(position.view.guesses))
    mark = arena.top
    columns = window(columns, 0, legal_guesses(worker, position, columns))
    if drop_dominated and worker.mode != STRICT and worker.rules & USE_DOMINANCE:
        columns = window(columns, 0, undominated(worker, position, columns))
    _sort_by_loss(worker, position, window(columns, size, len(columns) - size))
    arena.top = mark
    moved: Position = copy_of(arena, position)
    moved.view, moved.members = _copy_view(worker, position, columns), new_indices(arena, size)
    for row in range(size):
        moved.members[row] = row
    moved.losses = new_words(arena, 64 * len(moved.view.present))
    for column in range(len(moved.losses)):
        moved.losses[column] = position.losses[columns[column]] if column < len(columns) else ILLEGAL
    return moved
