"""A histogram lists the feedback that a position's candidates give a guess, and how often."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    STRIP,
    Span,
    as_shorts,
    bits_rising,
    load_strip,
    lowest_bit,
    window,
)
from wordle_tree.search.jit.structs import Indices, Numbers, Shorts, Struct
from wordle_tree.search.kernels.core.state import MOST_EXCESS, Subproblem, Worker, count_set
from wordle_tree.search.kernels.scan.excess import Sorter, new_sorter, sort_columns
from wordle_tree.search.kernels.scan.planes import BLOCK

MOST_ROWS = MOST_EXCESS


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
def _make_room(histograms: Histograms, column: int, count: int, spare: int) -> None:
    """Append a list for so many codes, and pad it."""
    histograms.starts[column], end = histograms.end, histograms.end + count
    for place in range(BLOCK):
        histograms.codes[end + place], histograms.sizes[end + place] = spare + (place > 0), 0
    histograms.starts[column + 1] = histograms.end = end + BLOCK - end % BLOCK


@helper
def _list_runs(
    histograms: Histograms, rows: int, sorted_codes: Span[int], lanes: int, cursors: Span[int]
) -> None:
    """List the runs of equal codes in some lanes of a sorted strip.

    A lane's cursor holds the next place in its list, and below that the row where its run began.
    """
    codes, sizes = histograms.codes, histograms.sizes
    for end in range(1, rows + 1):
        last, ending = window(sorted_codes, (end - 1) * STRIP, STRIP), lanes
        if end < rows:
            ending &= bits_rising(load_strip(last, 0), load_strip(sorted_codes, end * STRIP))
        while ending:
            lane, ending = lowest_bit(ending), ending & ending - 1
            place, start = cursors[lane] >> 16, cursors[lane] & 0xFFFF
            codes[place], sizes[place] = last[lane], end - start
            cursors[lane] = place + 1 << 16 | end


@helper
def _count_strip(
    worker: Worker,
    histograms: Histograms,
    sorter: Sorter,
    first: int,
    lanes: int,
    cursors: Span[int],
) -> None:
    rows, bits = len(sorter.rows), lanes
    sort_columns(sorter, first)
    while bits:
        lane, bits = lowest_bit(bits), bits & bits - 1
        cursors[lane] = histograms.end << 16
        _make_room(histograms, first + lane, rows - sorter.excesses[lane], len(worker.stamps))
    if sorter.matrix.wide:
        _list_runs(histograms, rows, as_shorts(sorter.buffer), lanes, cursors)
    else:
        _list_runs(histograms, rows, sorter.buffer, lanes, cursors)


@kernel
def count_feedback(worker: Worker, position: Subproblem, columns: Numbers) -> Histograms:
    """The histograms of a bit set of columns, in the arena."""
    arena, matrix = worker.arena, position.matrix
    histograms = Histograms(arena)
    histograms.starts = arena.new_indices(len(matrix.guesses) + 1)
    histograms.codes = arena.new_shorts(count_set(columns) * _most_codes(worker, position))
    histograms.sizes = arena.new_shorts(len(histograms.codes))
    mark, cursors = arena.top, arena.new_numbers(STRIP)
    sorter = new_sorter(worker, matrix, position.members, window(histograms.sizes, 0, 0))
    for word in range(len(columns)):
        if columns[word] and not worker.is_stopped:
            _count_strip(worker, histograms, sorter, word * STRIP, columns[word], cursors)
    arena.top = mark
    return histograms
