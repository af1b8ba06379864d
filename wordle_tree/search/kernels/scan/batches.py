"""Scans up to 512 parts of one position at once, each in its own bit of a vector.

What a guess *saves* on a set is the weight of the heaviest candidate of each of its parts, and
once more its own weight if it is a candidate. By the bound in `excess`, a set of total weight W
costs at least 3W less the most that any guess saves. With two guesses left it misses W less that
most, where a guess's own weight is not saved twice.

Each row of the position gets a *mask*, with a bit for each set that holds it. For one guess, OR
together the masks of the rows that have the same feedback: a set's bit is then on exactly if the
set has a part with that feedback. Adding those up, bit by bit, counts the parts of all 512 sets in
one pass over the rows.

Each weight is rounded down to one of a few levels. The parts that reach the top level are counted,
then those that reach the next, and each count is multiplied by the step down to the level below. A
guess's excess is no greater with the rounded weights, so the bound stays a bound.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import (
    MASK_WORDS,
    STRIP,
    Span,
    as_shorts,
    clear,
    is_empty,
    lane_at,
    load_mask,
    lowest_bit,
    mask_of,
    prefetch,
    store_lanes,
    window,
)
from wordle_tree.search.jit.structs import Bytes, Indices, Numbers, Struct
from wordle_tree.search.kernels.core.legality import columns_to_scan
from wordle_tree.search.kernels.core.state import (
    TOTAL,
    Subproblem,
    Worker,
    copy_into,
    has_bit,
    with_bits,
)
from wordle_tree.search.kernels.scan.histograms import Histograms, count_feedback, listed
from wordle_tree.search.kernels.scan.planes import (
    MASK_BITS,
    Mask,
    add_masks,
    count_in,
    keep_greater,
)

BATCH = MASK_BITS
GROUP = MASK_WORDS
"""Guesses that share one pass over the rows, so that their stores do not wait for each other."""
_SLICE = MASK_WORDS
_MOST_UNITS = 256
CODE_WORDS = GROUP * MASK_WORDS
"""What one feedback code takes in `worker.seen`: a mask for each guess of a group."""


class Scanner(Struct):
    """A position whose parts are to be scanned, and the batch that is being loaded."""

    position: Subproblem
    columns: Numbers  # A bit for each guess to scan.
    histograms: Histograms  # Of those, at least.
    is_even: int  # Whether the candidates weigh the same, one `unit` each.
    unit: int
    rounded: Indices  # For each row of the matrix, its weight in units, rounded down to a level.

    masks: Numbers  # For each row of the matrix, up to the position's last.
    rows: Indices  # Those whose mask is not empty.
    level_ends: Indices  # How many of these reach each of their levels, from the top one down.
    needs: Numbers  # For each fact beyond the position's own, a mask of the sets that have it.
    facts: Indices  # Those whose mask is not empty.
    strip: Bytes  # The cells of the `rows` in 64 columns.
    group: Numbers  # The columns of the guesses that are scanned together.
    places: Numbers  # For each of them, where its first cell is in `strip`.
    allowed: Numbers  # For each of them, a mask of the sets for which it is legal.
    counts: Numbers  # For each of them, the planes of the units that it saves.
    best: Numbers  # The planes of the most that any guess saves.
    kept: Numbers  # For each column, the planes of what it saves; or empty if they are not wanted.


@helper
def _add_level(scanner: Scanner) -> None:
    """Add the level that takes most off the rounding. Light rows count more: fewer are saved."""
    position, rounded, members = scanner.position, scanner.rounded, scanner.position.members
    chosen = most = run = 0
    for index in range(len(members)):
        row = members[index]
        run *= rounded[row] == rounded[members[max(index - 1, 0)]]
        run += index + len(members) // 8 + 1
        level = position.weights[row] // scanner.unit
        if run * (level - rounded[row]) > most:
            chosen, most = level, run * (level - rounded[row])
    for row in members:
        if position.weights[row] >= chosen * scanner.unit:
            rounded[row] = max(rounded[row], chosen)


@helper
def _new_planes(worker: Worker, most: int, copies: int) -> Span[int]:
    count = 4
    while 1 << count <= most:
        count += 1
    return worker.arena.new_aligned_numbers(copies * count * MASK_WORDS)


@kernel
def new_scanner(worker: Worker, position: Subproblem, screened: Indices) -> Scanner:
    """An empty scanner, in the arena, for an identified position in which every weight counts.

    It scans the `columns_to_scan`. It has their histograms, and those of the `screened` columns.
    """
    arena, members = worker.arena, position.members
    scanner = Scanner(arena)
    scanner.position, scanner.columns = position, columns_to_scan(worker, position)
    wanted = with_bits(
        copy_into(arena.new_numbers(len(scanner.columns)), scanner.columns), screened
    )
    scanner.histograms = count_feedback(worker, position, wanted)
    scanner.is_even = is_even = position.heaviest == position.lightest
    scanner.unit = position.heaviest if is_even else position.heaviest // _MOST_UNITS + 1
    scanner.rounded = clear(arena.new_indices(members[len(members) - 1] + 1))
    for _ in range(1 if is_even else max(1, worker.tuning.weight_levels)):
        _add_level(scanner)
    parts = min(position.most_parts, len(worker.stamps)) + 1
    scanner.best = _new_planes(worker, parts * scanner.rounded[members[0]], 1)
    scanner.counts = _new_planes(worker, parts * scanner.rounded[members[0]], GROUP)
    scanner.group, scanner.allowed = arena.new_numbers(GROUP), arena.new_numbers(CODE_WORDS)
    scanner.masks = arena.new_aligned_numbers((members[len(members) - 1] + 1) * MASK_WORDS)
    scanner.needs = arena.new_aligned_numbers(2 * worker.question_count * MASK_WORDS)
    scanner.places = arena.new_numbers(GROUP)
    scanner.strip = arena.new_bytes(len(members) * STRIP << position.matrix.wide)
    clear(scanner.masks)
    clear(scanner.needs)
    return scanner


@helper
def load_row(scanner: Scanner, lane: int, row: int, is_inside: bool) -> None:
    scanner.masks[row * MASK_WORDS + (lane >> 6)] |= is_inside << (lane & 63)


@helper
def load_fact(scanner: Scanner, lane: int, fact: int) -> None:
    scanner.needs[fact * MASK_WORDS + (lane >> 6)] |= 1 << (lane & 63)


@helper
def load_part(scanner: Scanner, lane: int, part: Subproblem) -> None:
    """Put an identified part of the position into the batch."""
    for row in part.members:
        load_row(scanner, lane, row, True)
    for index in range(len(scanner.position.facts), len(part.facts)):
        load_fact(scanner, lane, part.facts[index])


@helper
def _not_empty(worker: Worker, masks: Span[int]) -> Span[int]:
    found, count = worker.arena.new_indices(len(masks) // MASK_WORDS + 1), 0
    for index in range(len(masks) // MASK_WORDS):
        found[count] = index
        count += not is_empty(load_mask(masks, index * MASK_WORDS))
    return window(found, 0, count)


@helper
def _list_rows(worker: Worker, scanner: Scanner) -> None:
    scanner.facts = _not_empty(worker, scanner.needs)
    rows = _not_empty(worker, scanner.masks)
    ends, count, rounded = worker.arena.new_indices(len(rows) + 1), 0, scanner.rounded
    for end in range(1, len(rows) + 1):
        ends[count] = end
        count += rounded[rows[end - 1]] > (rounded[rows[end]] if end < len(rows) else 0)
    scanner.level_ends = window(ends, 0, count)
    scanner.rows = window(rows, 0, ends[count - 1] if count > 0 else 0)


@helper
def _copy_cells(scanner: Scanner, cells: Span[int], start: int, copy: Span[int]) -> None:
    """Copy a strip of the rows, in slices of eight columns. Each slice fills few cache lines."""
    rows, stride = scanner.rows, scanner.position.matrix.stride
    for index in range(len(rows)):
        at = rows[index] * stride + start
        prefetch(cells, at + STRIP)
        for lane in range(0, STRIP, _SLICE):
            store_lanes(copy, lane * len(rows) + index * _SLICE, load_mask(cells, at + lane))


@helper
def _mark_codes(scanner: Scanner, copy: Span[int], start: int, end: int, seen: Span[int]) -> None:
    """OR the masks of some rows into the masks of their feedback, for each guess of the group."""
    masks, rows, places = scanner.masks, scanner.rows, load_mask(scanner.places, 0)
    for index in range(start, end):
        mask = load_mask(masks, rows[index] * MASK_WORDS)
        for member in range(GROUP):
            at = copy[lane_at(places, member) + index * _SLICE] * CODE_WORDS + member * MASK_WORDS
            store_lanes(seen, at, load_mask(seen, at) | mask)


@helper
def _planes_of(scanner: Scanner, member: int) -> Span[int]:
    return window(scanner.counts, member * len(scanner.best), len(scanner.best))


@helper
def _count_level(worker: Worker, scanner: Scanner, member: int, level: int, below: int) -> None:
    """The count for the lowest level leaves `worker.seen` empty."""
    seen = window(worker.seen, member * MASK_WORDS, len(worker.seen) - member * MASK_WORDS)
    column, planes = scanner.group[member], _planes_of(scanner, member)
    codes = listed(scanner.histograms, scanner.histograms.codes, column)
    may_win = scanner.position.measure == TOTAL and column * MASK_WORDS < len(scanner.masks)
    if may_win and scanner.rounded[column] >= level:
        own = load_mask(scanner.masks, column * MASK_WORDS)
        store_lanes(seen, len(worker.stamps) * CODE_WORDS, own)
    if below > 0:
        add_masks(planes, level - below, seen, codes, CODE_WORDS, False)
    else:
        add_masks(planes, level, seen, codes, CODE_WORDS, True)


@kernel
def _scan_group(worker: Worker, scanner: Scanner) -> None:
    matrix, done = scanner.position.matrix, 0
    clear(scanner.counts)
    for member in range(GROUP):
        lane = scanner.group[member] % STRIP
        scanner.places[member] = (lane - lane % _SLICE) * len(scanner.rows) + lane % _SLICE
    for end in scanner.level_ends:
        if matrix.wide:
            _mark_codes(scanner, as_shorts(scanner.strip), done, end, worker.seen)
        else:
            _mark_codes(scanner, scanner.strip, done, end, worker.seen)
        below = scanner.rounded[scanner.rows[end]] if end < len(scanner.rows) else 0
        for member in range(GROUP):
            _count_level(worker, scanner, member, scanner.rounded[scanner.rows[done]], below)
        done = end
    for member in range(GROUP):
        allowed = load_mask(scanner.allowed, member * MASK_WORDS)
        planes, start = _planes_of(scanner, member), scanner.group[member] * len(scanner.best)
        keep_greater(scanner.best, planes, allowed)
        for at in range(0, len(planes) if len(scanner.kept) > 0 else 0, MASK_WORDS):
            store_lanes(scanner.kept, start + at, load_mask(planes, at))


@helper
def _allowing(scanner: Scanner, column: int, sets: Mask) -> Mask:
    """Those of the sets whose facts allow the guess."""
    matrix = scanner.position.matrix
    for fact in scanner.facts:
        is_broken = has_bit(matrix.asking(fact >> 1), column) == (fact & 1)
        needing = load_mask(scanner.needs, fact * MASK_WORDS)
        sets &= ~(needing & mask_of(scanner.needs, -int(is_broken)))
    return sets


@helper
def _scan_strip(worker: Worker, scanner: Scanner, word: int, loaded: Mask) -> None:
    matrix, bits, waiting = scanner.position.matrix, scanner.columns[word], 0
    if matrix.wide:
        _copy_cells(scanner, as_shorts(matrix.cells), word * STRIP, as_shorts(scanner.strip))
    else:
        _copy_cells(scanner, matrix.cells, word * STRIP, scanner.strip)
    while bits:
        column, bits = word * STRIP + lowest_bit(bits), bits & bits - 1
        allowed = _allowing(scanner, column, loaded)
        if not is_empty(allowed):
            for member in range(waiting, GROUP):  # The last guess fills up the last group.
                scanner.group[member] = column
                store_lanes(scanner.allowed, member * MASK_WORDS, allowed)
            waiting += 1
        if waiting == GROUP or (waiting > 0 and bits == 0):
            _scan_group(worker, scanner)
            waiting = 0


@scoped_kernel
def scan_batch(worker: Worker, scanner: Scanner) -> None:
    """Fill `best` for the parts that were loaded, and empty the batch."""
    loaded = mask_of(scanner.masks, 0)
    _list_rows(worker, scanner)
    for row in scanner.rows:
        loaded |= load_mask(scanner.masks, row * MASK_WORDS)
    clear(scanner.best)
    for word in range(len(scanner.columns)):
        if scanner.columns[word] and not worker.is_stopped:
            _scan_strip(worker, scanner, word, loaded)
    clear(scanner.masks)
    clear(scanner.needs)


@helper
def units_of(scanner: Scanner, part: Subproblem) -> int:
    """The part's weight in units, after rounding."""
    units = len(part.members) * scanner.is_even
    for row in window(part.members, units, len(part.members) - units):
        units += scanner.rounded[row]
    return units


@helper
def scanned_bound(scanner: Scanner, lane: int, part: Subproblem) -> int:
    """The bound on the cost of the part that was in this lane."""
    remainder = 0
    for row in window(part.members, 0, 0 if scanner.is_even else len(part.members)):
        remainder = max(remainder, part.weights[row] - scanner.rounded[row] * scanner.unit)
    unsaved = (units_of(scanner, part) - count_in(scanner.best, lane)) * scanner.unit
    if part.measure != TOTAL:
        return unsaved
    # A guess's own weight may have been rounded down too. The batch priced it as excess, so where
    # a win saves a larger step than that, take off the most that the difference can come to.
    premium = max(0, part.step(1) - part.step(2)) * part.heaviest
    return part.probe_cost + part.step(2) * (unsaved - remainder) - premium
