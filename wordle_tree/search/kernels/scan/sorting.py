"""Finds the excesses of 64 guesses at once, by sorting their feedback side by side.

A sorting network has no branches, so it runs in vector registers. It beats comparing every pair
of rows from a few dozen rows up. The guesses are either neighbours in the matrix or any 64, whose
feedback is then worked out afresh as in `matrix`.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    STRIP,
    Span,
    add_tag_if_repeated,
    as_shorts,
    clear,
    continue_merge,
    count_changes,
    load_strip,
    prefetch,
    sort_eight,
    start_merge,
    store_lanes,
    strip_of,
    tagged,
    window,
)
from wordle_tree.search.jit.structs import Bytes, Indices, Shorts, Struct
from wordle_tree.search.kernels.core.state import MOST_EXCESS, Matrix, Worker

MOST_AMOUNT = 255
"""With weights, a row's amount is sorted along with its feedback, in one byte."""
_MOST_QUESTIONS = 1024
"""With a larger alphabet, working feedback out afresh does not pay."""


class Sorter(Struct):
    """Some rows of a matrix, and room to sort their feedback."""

    matrix: Matrix
    rows: Indices
    amounts: Shorts  # What each row adds to an excess, or empty for 1. Not with wide cells.
    buffer: Bytes  # A strip for each row, and full ones up to a power of two, which stay last.
    values: Bytes  # For each question, a strip of what it is worth to the guesses.
    excesses: Shorts  # The result, for each of the 64 guesses.


@helper
def can_pick_guesses(worker: Worker, matrix: Matrix) -> bool:
    """Whether `sort_guesses` may be used."""
    return not matrix.wide and worker.question_count <= _MOST_QUESTIONS


@kernel
def new_sorter(worker: Worker, matrix: Matrix, rows: Indices, amounts: Shorts) -> Sorter:
    sorter = Sorter(worker.arena)
    sorter.matrix, sorter.rows, sorter.amounts = matrix, rows, amounts
    room, strip = 8, STRIP << (matrix.wide or len(amounts) > 0)
    while room < len(rows):
        room *= 2
    sorter.buffer = buffer = worker.arena.new_bytes(room * strip)
    for index in range(len(rows) * strip, len(buffer)):
        buffer[index] = 0xFF
    sorter.values = worker.arena.new_bytes(min(worker.question_count, _MOST_QUESTIONS) * STRIP)
    sorter.excesses = worker.arena.new_shorts(STRIP)
    return sorter


@helper
def _merge(buffer: Span[int], start: int, size: int, end: int) -> None:
    """Merge the two sorted halves of `size` rows. The rows from `end` on are padding."""
    span = size >> 3
    for offset in range(span):
        start_merge(buffer, start + offset, start + 5 * span - 1 - offset, span)
    while span > 1:
        gap = max(span >> 3, 1)
        run = start
        while run < end:
            for row in range(run, run + gap):
                continue_merge(buffer, row, row + 4 * gap, gap)
            run += 8 * gap
        span = gap


@helper
def _sort(buffer: Span[int], rows: int) -> None:
    for row in range(0, rows, 8):
        sort_eight(buffer, row, row + 4, 1)
    half = 8
    while half < rows:
        start = 0
        while start + half < rows:
            _merge(buffer, start, 2 * half, min(rows, start + 2 * half))
            start += 2 * half
        half *= 2


@helper
def _count_repeats(buffer: Span[int], rows: int, excesses: Span[int]) -> None:
    parts, above = strip_of(buffer, 1), load_strip(buffer, 0)
    for row in range(1, rows):
        strip = load_strip(buffer, row * STRIP)
        parts, above = count_changes(parts, above, strip), strip
    store_lanes(excesses, 0, parts)
    for lane in range(STRIP):
        excesses[lane] = min(rows - excesses[lane], MOST_EXCESS)


@helper
def _weigh_repeats(buffer: Span[int], rows: int, excesses: Span[int]) -> None:
    """The heaviest row of a part is sorted last, so every other is followed by its own code."""
    sums, above = strip_of(buffer, 0), load_strip(buffer, 0)
    for row in range(1, rows):
        strip = load_strip(buffer, row * STRIP)
        sums, above = add_tag_if_repeated(sums, above, strip), strip
    store_lanes(excesses, 0, sums)


@kernel
def _sort_buffer(sorter: Sorter) -> None:
    rows, shorts = len(sorter.rows), as_shorts(sorter.buffer)
    if len(sorter.amounts) == 0 and not sorter.matrix.wide:
        _sort(sorter.buffer, rows)
        _count_repeats(sorter.buffer, rows, sorter.excesses)
        return
    _sort(shorts, rows)
    if sorter.matrix.wide:
        _count_repeats(shorts, rows, sorter.excesses)
    else:
        _weigh_repeats(shorts, rows, sorter.excesses)


@kernel
def sort_columns(sorter: Sorter, column: int) -> None:
    """Find the excesses of the 64 columns from this one on."""
    cells, stride, wide = sorter.matrix.cells, sorter.matrix.stride, sorter.matrix.wide
    rows, amounts, buffer = sorter.rows, sorter.amounts, sorter.buffer
    for index in range(len(rows)):
        at = rows[index] * stride + column
        prefetch(cells, at + STRIP << wide)
        if wide:
            store_lanes(as_shorts(buffer), index * STRIP, load_strip(as_shorts(cells), at))
        elif len(amounts):
            strip = tagged(load_strip(cells, at), amounts[index])
            store_lanes(as_shorts(buffer), index * STRIP, strip)
        else:
            store_lanes(buffer, index * STRIP, load_strip(cells, at))
    _sort_buffer(sorter)


@helper
def _fill_buffer(worker: Worker, sorter: Sorter, guesses: Span[int], asked: int) -> None:
    packed_questions, values, words = worker.packed_questions, sorter.values, sorter.matrix.guesses
    rows, amounts, buffer = sorter.rows, sorter.amounts, sorter.buffer
    clear(values)
    for lane in range(len(guesses)):
        for packed in window(packed_questions, guesses[lane] * asked, asked):
            values[(packed & 0xFFFF) + lane] = packed >> 16
    for index in range(len(rows)):
        codes = strip_of(values, 0)
        for packed in window(packed_questions, words[rows[index]] * asked, asked):
            codes += load_strip(values, packed & 0xFFFF)
        if len(amounts):
            store_lanes(as_shorts(buffer), index * STRIP, tagged(codes, amounts[index]))
        else:
            store_lanes(buffer, index * STRIP, codes)


@kernel
def sort_guesses(worker: Worker, sorter: Sorter, guesses: Indices) -> None:
    """Find the excesses of up to 64 guesses, which need not be in the matrix."""
    if worker.length == 5:  # Given a constant, the compiler unrolls the inner loops.
        _fill_buffer(worker, sorter, guesses, 10)
    else:
        _fill_buffer(worker, sorter, guesses, 2 * worker.length)
    _sort_buffer(sorter)
