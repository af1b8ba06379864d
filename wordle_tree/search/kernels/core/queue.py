"""A priority queue of a position's guesses, which ends when no more can beat the budget.

A guess's *rank* is its excess, less its own weight if it is a candidate, plus a shift that keeps
ranks from being negative. So ranks are in the order of the lower bounds in `scan/excess.py`. Ties
go to the earlier word, so the order never depends on the transposition table or on other threads.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import Span, bits_below, clear, lowest_bit, window
from wordle_tree.search.jit.structs import Indices, Numbers, Shorts, Struct
from wordle_tree.search.kernels.core.parts import most_found
from wordle_tree.search.kernels.core.state import (
    FITS,
    ILLEGAL,
    IMPOSSIBLE,
    MOST_EXCESS,
    TOTAL,
    USE_SCAN_BOUND,
    USE_SYMMETRY,
    Subproblem,
    Worker,
    divide_up,
    has_bit,
    members_of,
    playable_rows,
)
from wordle_tree.search.kernels.prune.caps import (
    capped_excesses,
    is_capped,
    learn_caps,
    without_capped_guesses,
)
from wordle_tree.search.kernels.prune.dominance import is_mirrored, symmetries_of
from wordle_tree.search.kernels.scan.excess import counts_only, excess_unit, measure_excesses

_FIELD = 20
"""An entry packs a rank, a guess and a column, the last two in this many bits each."""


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
    symmetries: Indices  # Those of the position: see `prune/dominance.py`.
    rows_scanned_before: int  # The worker's count when the first guess was handed out.
    credit: int  # Killers are looked for while this is positive: see `fitting.note_failure`.


@helper
def _own_weight(position: Subproblem, row: int) -> int:
    """What a candidate's own win takes off its rank."""
    if counts_only(position) and not position.has_weightless:
        return 1
    return divide_up(position.weights[row], excess_unit(position))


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
            excess = min(excess, divide_up(budget - 2 * position.weight, unit))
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
        measure_excesses(worker, position, max(limit, 1))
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


@helper
def _next_fill(queue: Queue) -> int:
    """The rank to fill up to next. A test of feasibility needs few guesses, so it goes in steps."""
    if queue.position.measure != FITS:
        return IMPOSSIBLE
    return queue.filled + max(2, queue.filled - queue.shift - queue.position.least_excess)


@kernel
def next_guess(worker: Worker, queue: Queue, budget: int) -> int:
    """The column of the next guess that might cost less than the budget, or -1."""
    limit = rank_limit(worker, queue, budget)
    while True:
        while queue.size == 0 and queue.filled < limit:
            fill(worker, queue, min(limit, _next_fill(queue)))
        if queue.size == 0 or queue.heap[0] >> 2 * _FIELD >= limit:
            return -1
        queue.last, column = queue.heap[0] >> _FIELD, queue.heap[0] & ((1 << _FIELD) - 1)
        queue.size -= 1
        _sift_down(queue.heap, queue.size, 0, queue.heap[queue.size])
        if not _is_needless(worker, queue, column, budget):
            return column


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
