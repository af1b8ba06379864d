"""A priority queue of a position's guesses, which ends when no more can beat the budget.

A guess's *rank* is its excess, less its own weight if it is a candidate, plus a shift that keeps
ranks from being negative. So ranks are in the order of the lower bounds in `scan/excess.py`. Ties
go to the earlier word, so the order never depends on the transposition table or on other threads.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import (
    STRIP,
    Span,
    bits_below,
    clear,
    load_strip,
    lowest_bit,
    store_lanes,
    window,
)
from wordle_tree.search.jit.structs import Indices, Numbers, Shorts, Struct
from wordle_tree.search.kernels.core.parts import clipped, most_found, weight_unfound, with_measure
from wordle_tree.search.kernels.core.state import (
    FITS,
    ILLEGAL,
    IMPOSSIBLE,
    MOST_EXCESS,
    TOTAL,
    USE_CAPS,
    USE_SCAN_BOUND,
    USE_SUPERSET,
    USE_SYMMETRY,
    Subproblem,
    Worker,
    copy_into,
    divide_up,
    has_bit,
    members_of,
    playable_rows,
    words_of,
)
from wordle_tree.search.kernels.prune.families import note_if_family
from wordle_tree.search.kernels.scan.excess import (
    MOST_AMOUNT,
    Sorter,
    amounts_of,
    count_repeats,
    counts_only,
    counts_parts,
    excess_price,
    excess_unit,
    least_excess,
    measure_excesses,
    sort_columns,
    sorter_for,
    weigh_repeats,
)
from wordle_tree.search.kernels.scan.shortlists import measure_shortlist

_FIELD = 20
"""An entry packs a rank, a guess and a column, the last two in this many bits each."""
_DECISIVE = ILLEGAL + 1
"""More than any excess. A win that is worth this much puts its guess before every probe."""


class Queue(Struct):
    position: Subproblem
    excesses: Shorts  # Those of the position, or its `capped_excesses`. Empty for candidates alone.
    is_capped: int
    heap: Numbers
    size: int
    last: int  # The rank and guess that were handed out last.
    filled: int  # Every guess that ranks below this has been put in the heap.
    shift: int  # The rank of a probe without excess.
    alive: Numbers  # A bit for each column that no killer has struck; empty until one may have.
    bounds: Numbers  # For each column, a lower bound on its cost; empty until `screen` has run.
    symmetries: Indices  # Those of the position: see `symmetries_of`.
    rows_scanned_before: int  # The worker's count when the first guess was handed out.
    previewed: int  # The `last` guess that has been previewed: see `preview`.
    claimed: Numbers  # A bit for each column that a preview took from a job, or empty.
    credit: int  # Failures, less the price of the killers found: see `fitting.note_failure`.


@helper
def _own_weight(position: Subproblem, row: int) -> int:
    """What a candidate's own win takes off its rank."""
    is_plain = len(position.steps) == 0 or position.left <= 2
    if is_plain and counts_only(position) and not position.has_weightless:
        return 1
    return _as_excess(position, position.step(1) * position.weights[row])


@helper
def _as_excess(position: Subproblem, cost: int) -> int:
    """The least excess that adds this much to a total, or `_DECISIVE` if none does."""
    price = excess_price(position)
    return min(divide_up(cost, price), _DECISIVE) if price > 0 else _DECISIVE * (cost > 0)


@kernel
def rank_limit(worker: Worker, queue: Queue, budget: int) -> int:
    """The first rank at which no guess can cost less than the budget."""
    position = queue.position
    # A guess that leaves every candidate in one part is never needed.
    excess = MOST_EXCESS + 1
    if counts_only(position) and not queue.is_capped:
        excess = len(position.counted_rows) - 1 + position.has_weightless
    if worker.rules & USE_SCAN_BOUND:
        unit, unpruned = excess_unit(position), excess
        if position.left == 2:  # The excess is the weight that the last guess cannot find.
            excess = min(excess, divide_up(budget, unit) if position.counts_late else 1)
        elif position.measure == TOTAL:  # A probe costs at least 2W + excess.
            excess = min(excess, _as_excess(position, budget - position.probe_cost))
            if queue.shift == _DECISIVE:  # A win may be worth more than its rank shows.
                excess = max(excess, 0)
        elif position.is_family and position.measure == FITS:  # Its largest part has excess + 1.
            excess = min(excess, most_found(position, position.left - 1))
        worker.count_firing(USE_SCAN_BOUND, excess < unpruned)
    return queue.shift + excess


@helper
def _sift_down(heap: Span[int], size: int, hole: int, entry: int) -> None:
    while 2 * hole + 1 < size:
        child = 2 * hole + 1
        child += heap[min(child + 1, size - 1)] < heap[child]
        if entry <= heap[child]:
            break
        heap[hole] = heap[child]
        hole = child
    heap[hole] = entry


@helper
def _offer(queue: Queue, rank: int, column: int) -> None:
    order = rank << _FIELD | queue.position.matrix.guesses[column]
    queue.heap[queue.size] = order << _FIELD | column
    queue.size += order > queue.last


@kernel
def fill(worker: Worker, queue: Queue, limit: int) -> None:
    """Put every guess that ranks below `limit`, and has not been handed out, in the heap."""
    position = queue.position
    members, excesses = playable_rows(worker, position), queue.excesses
    queue.size, queue.filled = 0, limit
    for row in members:
        rank = queue.shift + (excesses[row] if len(excesses) else 0) - _own_weight(position, row)
        if rank < limit:
            _offer(queue, rank, row)
    candidates = 0
    for block in range(0, len(excesses) if limit > queue.shift else 0, 64):
        bits = bits_below(excesses, block, min(limit - queue.shift, ILLEGAL))
        while candidates < len(members) and members[candidates] < block + 64:
            bits &= ~(1 << (members[candidates] - block))
            candidates += 1
        while bits:
            column = block + lowest_bit(bits)
            _offer(queue, queue.shift + excesses[column], column)
            bits &= bits - 1
    for hole in range(queue.size // 2 - 1, -1, -1):
        _sift_down(queue.heap, queue.size, hole, queue.heap[hole])


@kernel
def take_excesses(worker: Worker, queue: Queue, budget: int) -> None:
    """Read the excesses of the queue's position, which is new or has moved to another matrix."""
    queue.excesses = queue.position.excesses
    if queue.is_capped:
        queue.excesses = capped_excesses(worker, queue.position, rank_limit(worker, queue, budget))
    elif queue.position.counts_late:
        queue.excesses = without_capped_guesses(worker, queue.position, budget)


@kernel
def open_queue(worker: Worker, position: Subproblem, budget: int, probes: bool) -> Queue:
    """A queue, in the arena, for an identified position. Budgets must not rise from here on."""
    queue = Queue(worker.arena)
    queue.position, queue.last = position, -1
    queue.shift = _own_weight(position, position.members[0])
    queue.heap = worker.arena.new_numbers(len(position.matrix.guesses) + 1)
    limit = rank_limit(worker, queue, budget)
    if len(worker.reorderings) > 0 and worker.rules & USE_SYMMETRY:
        queue.symmetries = symmetries_of(worker, position)
    if probes:
        measure_shortlist(worker, position, limit - queue.shift)
        measure_excesses(worker, position)
        learn_caps(worker, position)
        queue.is_capped = is_capped(worker, position)
    take_excesses(worker, queue, budget)
    if probes:
        # The first guess often settles the position or cuts the budget, so list few at first.
        limit = min(rank_limit(worker, queue, budget), queue.shift + position.least_excess + 1)
    fill(worker, queue, limit)
    queue.rows_scanned_before = worker.rows_scanned
    return queue


@helper
def _is_needless(worker: Worker, queue: Queue, column: int, budget: int) -> bool:
    if len(queue.bounds) > 0 and queue.bounds[column] >= budget:
        return True
    if len(queue.alive) > 0 and not has_bit(queue.alive, column):
        return True
    return is_mirrored(worker, queue.symmetries, queue.position.matrix.guesses[column])


@kernel
def next_guess(worker: Worker, queue: Queue, budget: int) -> int:
    """The column of the next guess that might cost less than the budget, or -1."""
    limit, step = rank_limit(worker, queue, budget), IMPOSSIBLE
    if queue.position.measure == FITS:  # Few are tried before one fits or killers take over.
        step = 2
    while True:
        while queue.size == 0 and queue.filled < limit:
            fill(worker, queue, min(limit, queue.filled + step))
        if queue.size == 0 or queue.heap[0] >> 2 * _FIELD >= limit:
            return -1
        queue.last, column = queue.heap[0] >> _FIELD, queue.heap[0] & ((1 << _FIELD) - 1)
        queue.size -= 1
        _sift_down(queue.heap, queue.size, 0, queue.heap[queue.size])
        if not _is_needless(worker, queue, column, budget):
            return column


@helper
def copy_of_queue(worker: Worker, queue: Queue) -> Queue:
    """A queue, in the arena, that hands out the guesses that this one is going to."""
    other = worker.arena.copy_of(queue)
    other.heap = worker.arena.new_numbers(len(queue.heap))
    copy_into(other.heap, window(queue.heap, 0, queue.size))
    return other


@kernel
def waiting_columns(worker: Worker, queue: Queue, budget: int) -> Indices:
    """The columns that are still to be handed out at this budget, in rising order."""
    fill(worker, queue, rank_limit(worker, queue, budget))
    bits = clear(worker.arena.new_numbers(len(queue.position.matrix.present)))
    for entry in window(queue.heap, 0, queue.size):
        column = entry & ((1 << _FIELD) - 1)
        bits[column >> 6] |= 1 << (column & 63)
    return members_of(worker.arena, bits)


@scoped_kernel
def count_below(worker: Worker, position: Subproblem, budget: int) -> int:
    """How many guesses a queue would hand out at this budget."""
    queue = open_queue(worker, position, budget, True)
    fill(worker, queue, rank_limit(worker, queue, budget))
    return queue.size


# Caps raise the lower bounds of all guesses at once, where even the best guess makes few parts.
#
# Suppose that no guess makes more than K parts. Then a part of n candidates has at least n - K that
# its first two guesses cannot find, and n - K * K that its first three cannot: see `most_found`.
# Each of those costs one more guess. To count them for a guess, sort its feedback: they are the
# rows whose feedback equals that of the row K, or K * K, places away.


@scoped_kernel
def learn_caps(worker: Worker, position: Subproblem) -> None:
    """Set `is_family` and `most_parts`, where the position's excesses have not shown them."""
    note_if_family(worker, position)
    is_wanted = position.is_family or (position.counts_late and position.left > 2)
    if is_wanted and not counts_parts(position) and worker.rules & USE_SUPERSET:
        size = len(position.members)
        counting = with_measure(worker, position, FITS, size, size)
        position.most_parts = max(2, size - least_excess(worker, counting))


@helper
def is_capped(worker: Worker, position: Subproblem) -> bool:
    """Whether to ask for `capped_excesses`, in a position that has its excesses."""
    size, parts = len(position.members), position.most_parts
    if position.measure != TOTAL or not position.horizon == position.left > 3:
        return False
    if min(position.step(3), position.step(4)) < position.step(2):  # They are priced as excess.
        return False
    is_tight = 1 < parts <= worker.tuning.capped_up_to and 2 * parts <= size < MOST_EXCESS // 3
    is_plain = counts_parts(position) and not position.matrix.wide
    return is_tight and is_plain and worker.rules & USE_CAPS != 0


@helper
def _count_late(sorter: Sorter, lag: int, late: Span[int]) -> None:
    """Add to `late` the number, or weight, of the rows of each part beyond its heaviest `lag`."""
    if lag >= len(sorter.rows):
        return
    if len(sorter.amounts):
        weigh_repeats(sorter, lag)
    else:
        count_repeats(sorter, sorter.buffer, lag, late)
    store_lanes(late, 0, load_strip(late, 0) + load_strip(sorter.excesses, 0))


@scoped_kernel
def _count_beyond(
    worker: Worker, position: Subproblem, enough: int, cap: int, next_cap: int, counts: Shorts
) -> None:
    """For each guess with an excess below `enough`, count what its parts have beyond each cap."""
    sorter = sorter_for(worker, position, amounts_of(worker, position))
    for start in range(0, len(counts), STRIP):
        if bits_below(position.excesses, start, enough) and not worker.is_stopped:
            sort_columns(sorter, start)
            _count_late(sorter, cap, window(counts, start, STRIP))
            _count_late(sorter, next_cap, window(counts, start, STRIP))
    worker.count_firing(USE_CAPS, True)


@kernel
def capped_excesses(worker: Worker, position: Subproblem, enough: int) -> Shorts:
    """Each excess below `enough`, plus the later guesses that the guess's parts need, in the arena.

    A guess that leaves every candidate in one part is marked as ILLEGAL.
    """
    plain, size, parts = position.excesses, len(position.members), position.most_parts
    late = clear(worker.arena.new_shorts(len(plain)))
    _count_beyond(worker, position, min(enough, size - 1), parts, parts * parts, late)
    for column in range(len(plain)):
        late[column] = plain[column] + late[column] if plain[column] < size - 1 else ILLEGAL
    return late


@kernel
def without_capped_guesses(worker: Worker, position: Subproblem, budget: int) -> Shorts:
    """The excesses of a position that counts lateness, with some more guesses marked as ILLEGAL.

    Those have parts so large that the weight beyond `most_found` of each reaches the budget.
    """
    position = clipped(worker, position, budget)
    plain, unit, left = position.excesses, excess_unit(position), position.left
    can_sort = position.heaviest // unit <= MOST_AMOUNT and not position.matrix.wide
    is_exact = position.horizon == left > 2 and len(position.members) < MOST_EXCESS
    may_pay = len(plain) > 0 and weight_unfound(position, left - 1) >= budget
    if not (can_sort and is_exact and may_pay and worker.rules & USE_CAPS):
        return plain
    late, cap = clear(worker.arena.new_shorts(len(plain))), most_found(position, left - 1)
    _count_beyond(worker, position, ILLEGAL, cap, IMPOSSIBLE, late)
    enough = divide_up(budget, unit)
    for column in range(len(plain)):
        late[column] = plain[column] if late[column] < enough else ILLEGAL
    return late


# In a game with pegs, the queue skips the guesses that only mirror another.
#
# A symmetry of the game reorders the places and renames the letters: see `formats.trees.symmetry`.
# If it also maps a position's candidates onto themselves, a guess and its image cost the same
# there. A guess is skipped if such an image has a lower number, so the lowest of each group stays.


@helper
def _image(worker: Worker, reordering: int, renaming: int, guess: int) -> int:
    """Each of the two is given as the place where its row of images starts."""
    return worker.renamings[renaming + worker.reorderings[reordering + guess]]


@helper
def _maps_onto_itself(
    worker: Worker, position: Subproblem, words: Span[int], reordering: int, renaming: int
) -> bool:
    for row in position.members:
        if not has_bit(words, _image(worker, reordering, renaming, position.matrix.guesses[row])):
            return False
    return True


@kernel
def symmetries_of(worker: Worker, position: Subproblem) -> Indices:
    """A reordering and a renaming for each symmetry of the position, in the arena."""
    count, words = 0, words_of(worker, position)
    row = worker.guess_count
    most = 2 * (len(worker.reorderings) // row) * (len(worker.renamings) // row)
    found = worker.arena.new_indices(most)
    for reordering in range(0, len(worker.reorderings), row):
        for renaming in range(row * (reordering == 0), len(worker.renamings), row):
            if _maps_onto_itself(worker, position, words, reordering, renaming):
                found[count], found[count + 1], count = reordering, renaming, count + 2
    return window(found, 0, count)


@helper
def is_mirrored(worker: Worker, symmetries: Span[int], guess: int) -> bool:
    for at in range(0, len(symmetries), 2):
        if _image(worker, symmetries[at], symmetries[at + 1], guess) < guess:
            worker.count_firing(USE_SYMMETRY, True)
            return True
    return False
