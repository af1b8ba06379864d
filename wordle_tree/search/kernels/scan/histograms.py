"""A histogram lists the feedback that a position's candidates give a guess, and how often."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    MASK_WORDS,
    STRIP,
    Span,
    as_shorts,
    bits_below,
    clear,
    lane_at,
    load_mask,
    lowest_bit,
    prefetch,
    window,
)
from wordle_tree.search.jit.structs import Indices, Shorts, Struct
from wordle_tree.search.kernels.core.state import Subproblem, Worker, divide_up
from wordle_tree.search.kernels.scan.planes import BLOCK

GROUP = MASK_WORDS
"""Guesses that share one pass over the rows, so that their stores do not wait for each other."""
MOST_ROWS = 0xFFFF


class Histograms(Struct):
    """A guess's list is padded to whole blocks with two spare codes, which no row has.

    The first of those comes once, and stands for the guess's own win.
    """

    starts: Indices  # Where the list of each column starts. The next item is where it ends.
    codes: Shorts
    sizes: Shorts  # How many candidates have each of the `codes`.
    end: int


@helper
def _most_codes(worker: Worker, position: Subproblem) -> int:
    return min(len(position.members), len(worker.stamps)) + 2 * BLOCK


@helper
def histogram_bytes(worker: Worker, position: Subproblem) -> int:
    """The most that they take, with two bytes for each part's envelope."""
    return len(position.matrix.guesses) * (6 * _most_codes(worker, position) + 8)


@helper
def listed(histograms: Histograms, items: Span[int], column: int) -> Span[int]:
    """One column's share of the `codes` or the `sizes`."""
    start = histograms.starts[column]
    return window(items, start, histograms.starts[column + 1] - start)


@helper
def witness_of(position: Subproblem, column: int, code: int) -> int:
    """A candidate with this feedback. Neighbours are alike, so the search goes in long strides."""
    members, index, start = position.members, 0, 0
    while position.matrix.cell(members[index], column) != code:
        index += len(members) // 32 + 1
        if index >= len(members):
            index = start = start + 1
    return members[index]


@helper
def _tally(position: Subproblem, cells: Span[int], group: Span[int], tallies: Span[int]) -> None:
    columns, stride, room = load_mask(group, 0), position.matrix.stride, len(tallies) // GROUP
    for row in position.members:
        row_cells = window(cells, row * stride, stride)
        prefetch(row_cells, lane_at(columns, GROUP - 1) + STRIP)
        for member in range(GROUP):
            tallies[member * room + row_cells[lane_at(columns, member)]] += 1


@helper
def _list_codes(histograms: Histograms, column: int, tally: Span[int], spare: int) -> None:
    codes, sizes, end = histograms.codes, histograms.sizes, histograms.end
    histograms.starts[column] = end
    for block in range(0, len(tally), STRIP):
        bits = ~bits_below(tally, block, 1)
        while bits:
            codes[end] = code = block + lowest_bit(bits)
            sizes[end], bits, end = tally[code], bits & bits - 1, end + 1
    for place in range(BLOCK):
        codes[end + place], sizes[end + place] = spare + (place > 0), 0
    histograms.starts[column + 1] = histograms.end = end + BLOCK - end % BLOCK


@kernel
def count_feedback(worker: Worker, position: Subproblem, columns: Indices) -> Histograms:
    """The histograms of these columns, which come in rising order, in the arena."""
    arena, matrix, spare = worker.arena, position.matrix, len(worker.stamps)
    histograms = Histograms(arena)
    histograms.starts = arena.new_indices(len(matrix.guesses) + 1)
    histograms.codes = arena.new_shorts(len(columns) * _most_codes(worker, position))
    histograms.sizes = arena.new_shorts(len(histograms.codes))
    room = divide_up(spare, STRIP) * STRIP
    group, tallies = arena.new_numbers(GROUP), arena.new_shorts(GROUP * room)
    for first in range(0, len(columns), GROUP):
        for member in range(GROUP):
            group[member] = columns[min(first + member, len(columns) - 1)]
        clear(tallies)
        if worker.is_stopped:
            break
        if matrix.wide:
            _tally(position, as_shorts(matrix.cells), group, tallies)
        else:
            _tally(position, matrix.cells, group, tallies)
        for member in range(min(GROUP, len(columns) - first)):
            _list_codes(histograms, group[member], window(tallies, member * room, room), spare)
    return histograms
