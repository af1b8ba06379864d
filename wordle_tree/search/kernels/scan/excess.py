"""The scan: one pass over the matrix that gives every guess a lower bound.

A guess's *excess* is the weight of the candidates that are not the heaviest in their part. The
second guess finds only one word of each part, so at least that much weight needs a third guess.
With total weight W, the guess therefore costs at least 2W + excess, less its own weight if it is a
candidate. With equal weights the excess is the number of candidates less the number of parts.

Excesses are kept in 16 bits, in units of `excess_unit`, rounded down to stay lower bounds.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import (
    LANES,
    STRIP,
    Span,
    add_tag_if_repeated,
    add_where_zero,
    any_below,
    as_shorts,
    bits_below,
    clear,
    continue_merge,
    count_changes,
    fill_unless,
    lanes_of,
    load_lanes,
    load_strip,
    lowest_bit,
    prefetch,
    smallest,
    sort_eight,
    start_merge,
    store_lanes,
    strip_of,
    tagged,
    window,
    zero_if_equal,
)
from wordle_tree.search.jit.structs import Bytes, Indices, Numbers, Shorts, Struct
from wordle_tree.search.kernels.core.legality import columns_to_scan, legal_columns
from wordle_tree.search.kernels.core.state import (
    FITS,
    ILLEGAL,
    MOST_EXCESS,
    TOTAL,
    USE_PACKING,
    USE_SUPERSET,
    Matrix,
    Subproblem,
    Worker,
    count_set,
    divide_up,
    has_bit,
    members_of,
)

# A sorter finds the excesses of 64 guesses at once, by sorting their feedback side by side.
#
# A sorting network has no branches, so it runs in vector registers. It beats comparing every pair
# of rows from about a dozen rows up. The guesses are either neighbours in the matrix or any 64,
# whose feedback is then worked out afresh as in `matrix`.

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
def count_repeats(sorter: Sorter, buffer: Span[int], lag: int, counters: Span[int]) -> None:
    """Put in `excesses` how many sorted rows have the same feedback as the row `lag` before.

    The other rows are counted in lanes as wide as the items of `counters`.
    """
    rows, excesses, changes = len(sorter.rows), sorter.excesses, strip_of(counters, 0)
    for row in range(lag, rows):
        earlier = load_strip(buffer, (row - lag) * STRIP)
        changes = count_changes(changes, earlier, load_strip(buffer, row * STRIP))
    store_lanes(excesses, 0, changes)
    for lane in range(STRIP):
        excesses[lane] = min(rows - lag - excesses[lane], MOST_EXCESS)


@helper
def weigh_repeats(sorter: Sorter, lag: int) -> None:
    """Put in `excesses` what the parts weigh without their `lag` heaviest, which sort last."""
    buffer, sums = as_shorts(sorter.buffer), strip_of(sorter.excesses, 0)
    for row in range(lag, len(sorter.rows)):
        lighter = load_strip(buffer, (row - lag) * STRIP)
        sums = add_tag_if_repeated(sums, lighter, load_strip(buffer, row * STRIP))
    store_lanes(sorter.excesses, 0, sums)


@kernel
def _sort_buffer(sorter: Sorter) -> None:
    rows, shorts = len(sorter.rows), as_shorts(sorter.buffer)
    if len(sorter.amounts) == 0 and not sorter.matrix.wide:
        _sort(sorter.buffer, rows)
        count_repeats(sorter, sorter.buffer, 1, sorter.buffer)
        return
    _sort(shorts, rows)
    if sorter.matrix.wide:
        count_repeats(sorter, shorts, 1, shorts)
    else:
        weigh_repeats(sorter, 1)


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


@kernel
def sort_guesses(worker: Worker, sorter: Sorter, guesses: Indices) -> None:
    """Find the excesses of up to 64 guesses, which need not be in the matrix."""
    asked = 2 * worker.length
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
    _sort_buffer(sorter)


_PICKING_ROWS = 40
"""Picking a strip of guesses takes as long as sorting this many rows."""
_EXACT_UP_TO = 12
"""With more candidates, weights are rounded to a byte so that they can be sorted."""
_WEIGHTED_PAIRS_UP_TO = 250


class Scan(Struct):
    """One scan's inputs and outputs."""

    cells: Bytes
    offsets: Numbers  # Where each candidate's row starts.
    amounts: Shorts  # What each candidate adds to the excess.
    legal: Numbers
    excesses: Shorts  # For as many whole blocks of leading columns as are wanted.
    least: int
    block: int  # The first block of lanes that has the least excess.


@helper
def _ignores_weights(position: Subproblem) -> bool:
    return position.measure == FITS or (position.measure == TOTAL and position.left <= 2)


@helper
def counts_only(position: Subproblem) -> bool:
    """Whether excesses count candidates here, because weights are equal or cannot matter."""
    rows = position.counted_rows
    is_even = position.heaviest == position.weights[rows[len(rows) - 1]] > 0
    return is_even or _ignores_weights(position)


@helper
def counts_parts(position: Subproblem) -> bool:
    """Whether a guess's excess is just the number of candidates less the number of its parts."""
    return counts_only(position) and not position.has_weightless


@helper
def excess_unit(position: Subproblem) -> int:
    """The weight that an excess of 1 stands for."""
    if _ignores_weights(position):
        return 1
    if counts_only(position):
        return position.heaviest
    is_rounded = len(position.members) > _EXACT_UP_TO and not position.matrix.wide
    to_fit_a_byte = divide_up(position.heaviest, MOST_AMOUNT) if is_rounded else 0
    return max(position.weight // MOST_EXCESS + 1, to_fit_a_byte)


@helper
def excess_price(position: Subproblem) -> int:
    """What an excess of 1 adds to a total, at least."""
    return position.step(2) * excess_unit(position)


@kernel
def amounts_of(worker: Worker, position: Subproblem) -> Shorts:
    """What each of the `counted_rows` adds to an excess, in the arena."""
    rows, unit, counting = position.counted_rows, excess_unit(position), counts_only(position)
    amounts = worker.arena.new_shorts(len(rows))
    for index in range(len(rows)):
        amounts[index] = 1 if counting else position.weights[rows[index]] // unit
    return amounts


@helper
def sorter_for(worker: Worker, position: Subproblem, amounts: Span[int]) -> Sorter:
    sorted_along = window(amounts, 0, 0 if counts_only(position) else len(amounts))
    return new_sorter(worker, position.matrix, position.counted_rows, sorted_along)


@helper
def _enough_at(scan: Scan, column: int) -> int:
    """The excess at which counting may stop. A column that is not kept must beat the least."""
    return ILLEGAL if column < len(scan.excesses) else scan.least


@helper
def _compare_pairs(scan: Scan, cells: Span[int], amounts: Span[int], full: int) -> None:
    """Compare each row with every earlier one: quadratic, but 128 guesses at a time."""
    offsets, legal, excesses = scan.offsets, scan.legal, scan.excesses
    for word in range(0, len(legal), 2):
        if legal[word] | legal[word + 1] == 0:
            continue
        block = 64 * word
        enough = min(_enough_at(scan, block), full)
        if enough == 0:
            break
        sums = lanes_of(amounts, 0)
        if legal[word] & legal[word + 1] != -1:
            sums = fill_unless(sums, legal[word], legal[word + 1])
        for index in range(1, len(offsets)):
            row = load_lanes(cells, offsets[index] + block)
            prefetch(cells, offsets[index] + block + 2 * LANES)
            prefetch(cells, offsets[index] + block + 2 * LANES + STRIP)
            marks = lanes_of(cells, -1)
            for earlier in window(offsets, 0, index):
                marks = zero_if_equal(marks, row, load_lanes(cells, earlier + block))
            sums = add_where_zero(sums, marks, amounts[index])
            if not any_below(sums, enough):
                break
        if block < len(excesses):
            store_lanes(excesses, block, sums)
        if any_below(sums, min(scan.least, full)):
            scan.least, scan.block = smallest(sums), block


@kernel
def _scan_counting_pairs(worker: Worker, scan: Scan) -> None:
    ones = worker.arena.new_bytes(len(scan.offsets))
    for index in range(len(ones)):
        ones[index] = 1
    _compare_pairs(scan, scan.cells, ones, 0xFF)


@kernel
def _scan_weighing_pairs(scan: Scan, wide: bool) -> None:
    if wide:
        _compare_pairs(scan, as_shorts(scan.cells), scan.amounts, ILLEGAL)
    else:
        _compare_pairs(scan, scan.cells, scan.amounts, ILLEGAL)


@helper
def _report(scan: Scan, column: int, excess: int) -> None:
    if column < len(scan.excesses):
        scan.excesses[column] = min(excess, MOST_EXCESS)
    if excess < scan.least:
        scan.least, scan.block = excess, column - column % LANES


@kernel
def _scan_by_sorting(worker: Worker, scan: Scan, sorter: Sorter) -> None:
    excesses = sorter.excesses
    for word in range(len(scan.legal)):
        if scan.legal[word] == 0 or _enough_at(scan, word * STRIP) == 0 or worker.is_stopped:
            continue
        sort_columns(sorter, word * STRIP)
        lanes = -1 if word * STRIP < len(scan.excesses) else bits_below(excesses, 0, scan.least)
        lanes &= scan.legal[word]
        while lanes:
            _report(scan, word * STRIP + lowest_bit(lanes), excesses[lowest_bit(lanes)])
            lanes &= lanes - 1


@helper
def _is_worth_packing(worker: Worker, matrix: Matrix, scan: Scan) -> bool:
    """Whether the legal guesses are so scattered that picking them out beats scanning strips."""
    may_pack = worker.rules & USE_PACKING and can_pick_guesses(worker, matrix)
    if not may_pack or scan.legal[0] & scan.legal[1] == -1:  # A quick sign that they are dense.
        return False
    strips = 0
    for bits in scan.legal:
        strips += bits != 0
    size = len(scan.offsets)
    packed = divide_up(count_set(scan.legal), STRIP) * (size + _PICKING_ROWS)
    return worker.tuning.pack_price * packed < 100 * strips * size


@kernel
def _scan_packed(worker: Worker, scan: Scan, sorter: Sorter) -> None:
    """Sort only the legal guesses, packed 64 to a strip."""
    columns = members_of(worker.arena, scan.legal)
    guesses, count = worker.arena.new_indices(len(columns)), len(columns)
    for index in range(count):
        guesses[index] = sorter.matrix.guesses[columns[index]]
    worker.count_firing(USE_PACKING, True)
    for start in range(0, count, STRIP):
        if worker.is_stopped or _enough_at(scan, columns[start]) == 0:
            break
        sort_guesses(worker, sorter, window(guesses, start, min(STRIP, count - start)))
        for lane in range(min(STRIP, count - start)):
            _report(scan, columns[start + lane], sorter.excesses[lane])


@kernel
def _scan_one_by_one(worker: Worker, position: Subproblem, scan: Scan) -> None:
    """Stamp each feedback as it is seen: for large sets of long words with weights."""
    matrix, members = position.matrix, position.members
    amounts, stamps = scan.amounts, worker.stamps
    for column in range(len(matrix.guesses)):
        if has_bit(scan.legal, column) and not worker.is_stopped:
            worker.stamp = stamp = worker.stamp + 1
            excess = 0
            for index in range(len(amounts)):
                code = matrix.cell(members[index], column)
                excess += amounts[index] * (stamps[code] == stamp)
                stamps[code] = stamp
            _report(scan, column, excess)


@kernel
def run_scan(worker: Worker, position: Subproblem, legal: Numbers, excesses: Shorts) -> Scan:
    """Scan some `legal` columns of an identified position, filling `excesses`, in the arena."""
    matrix, rows, counting = position.matrix, position.counted_rows, counts_only(position)
    scan = Scan(worker.arena)
    scan.cells, scan.excesses, scan.legal = matrix.cells, excesses, legal
    scan.offsets, scan.amounts = worker.arena.new_numbers(len(rows)), amounts_of(worker, position)
    scan.least = ILLEGAL
    for index in range(len(rows)):
        scan.offsets[index] = rows[index] * matrix.stride
    worker.scans += 1
    worker.rows_scanned += len(rows)
    can_sort = counting or not (matrix.wide or scan.amounts[0] > MOST_AMOUNT)
    if can_sort and _is_worth_packing(worker, matrix, scan):
        _scan_packed(worker, scan, sorter_for(worker, position, scan.amounts))
    elif can_sort and len(rows) > min(worker.tuning.sort_above, 128):
        _scan_by_sorting(worker, scan, sorter_for(worker, position, scan.amounts))
    elif counting and not matrix.wide:  # Counts stay below 255, which marks an illegal guess.
        _scan_counting_pairs(worker, scan)
    elif counting or len(rows) <= _WEIGHTED_PAIRS_UP_TO:
        _scan_weighing_pairs(scan, matrix.wide != 0)
    else:
        _scan_one_by_one(worker, position, scan)
    return scan


@scoped_kernel
def least_excess(worker: Worker, position: Subproblem) -> int:
    """The least excess of any legal guess."""
    legal, nowhere = columns_to_scan(worker, position), window(position.excesses, 0, 0)
    return run_scan(worker, position, legal, nowhere).least


@kernel
def measure_excesses(worker: Worker, position: Subproblem) -> None:
    """Give the position its `excesses`, unless it has them. They last until the arena is freed."""
    if len(position.excesses) == 0:
        position.excesses = excesses = worker.arena.new_shorts(64 * len(position.matrix.present))
        for column in range(len(excesses)):
            excesses[column] = ILLEGAL
        mark = worker.arena.top
        legal = legal_columns(worker, position)
        position.least_excess = run_scan(worker, position, legal, excesses).least
        position.excesses_exact_below = ILLEGAL
        worker.arena.top = mark
    if counts_parts(position) and worker.rules & USE_SUPERSET:
        worker.count_firing(USE_SUPERSET, True)
        position.most_parts = max(2, len(position.members) - position.least_excess)
