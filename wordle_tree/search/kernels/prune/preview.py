"""Scans the parts of a queue's next guesses in batches, before those guesses are tried.

A guess that the screen cannot refute has most of its parts searched, and each search starts with a
scan of the whole matrix. A batch does that work many times as fast. So the *preview* scans those
parts together, and leaves each with a bound in the transposition table and with a shortlist.

A probe that saves at most C on a part of weight W has an excess of at least W - C, with the rounded
weights and so with the true ones. A shortlist holds the candidates and every guess that saves more.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import (
    MASK_WORDS,
    Span,
    clear,
    is_empty,
    lane_at,
    load_shared,
    lowest_bit,
    raise_shared,
    store_shared,
    window,
)
from wordle_tree.search.jit.structs import Numbers
from wordle_tree.search.kernels.core.legality import identify, legal_columns
from wordle_tree.search.kernels.core.parts import partition
from wordle_tree.search.kernels.core.queue import Queue, copy_of_queue, next_guess
from wordle_tree.search.kernels.core.state import (
    EXACT,
    NORMAL,
    SCANNED,
    TOTAL,
    UNLIMITED,
    USE_SHORTLISTS,
    Job,
    Subproblem,
    Worker,
    has_bit,
    members_of,
)
from wordle_tree.search.kernels.core.table import load_bound
from wordle_tree.search.kernels.prune.families import without_guarantee
from wordle_tree.search.kernels.prune.pool import (
    Pool,
    add_part,
    can_pool,
    in_batch_order,
    is_full,
    likely_rise,
    open_pool,
    scan_next,
    store_scanned,
)
from wordle_tree.search.kernels.scan.batches import BATCH, Scanner, new_scanner, units_of
from wordle_tree.search.kernels.scan.planes import count_in, set_count, where_greater
from wordle_tree.search.kernels.scan.shortlists import add_shortlist, empty_table, table_words

_KEPT_BYTES = 32 * 8 * MASK_WORDS
"""The most that the planes of one column take."""
_MOST_LIKELY = 1 << 54
"""A percentage of this does not overflow."""
_WIDENING = 20
"""A shortlist's margin grows by one candidate for each so many of the part's."""


@scoped_kernel
def _pool_parts(worker: Worker, pool: Pool, column: int, budget: int) -> None:
    """Pool the guess's larger parts, unless it is likely to be refuted before they are searched."""
    parts, likely = partition(worker, pool.scanner.position, column, False), 0
    for part in parts.parts:
        if parts.cost < budget and len(part.members) >= worker.tuning.shortlist_from:
            parts.cost -= part.bound
            identify(worker, part)
            load_bound(worker, part)
            parts.cost += part.bound
        likely += likely_rise(worker, part) * (part.stage < SCANNED)
    if budget - parts.cost > min(likely, _MOST_LIKELY) * worker.tuning.preview_gap // 100:
        for part in parts.parts:
            if part.has_key and part.stage != EXACT and pool.count < worker.tuning.preview_parts:
                add_part(pool, part)


@helper
def _cutoff_for(worker: Worker, scanner: Scanner, part: Subproblem, lane: int) -> int:
    """The most that a probe may save on the part, and not be on its shortlist."""
    size = len(part.members)
    margin = (_WIDENING * worker.tuning.shortlist_margin + size) * units_of(scanner, part)
    return max(0, count_in(scanner.best, lane) - margin // (_WIDENING * size) - 1)


@helper
def _fill_shortlists(
    scanner: Scanner, columns: Span[int], cutoffs: Span[int], table: Span[int], starts: Span[int]
) -> None:
    """Put each guess on the shortlists of the lanes in which it saves more than the cutoff."""
    for column in columns:
        lanes = where_greater(window(scanner.kept, column * len(cutoffs), len(cutoffs)), cutoffs)
        for word in range(0 if is_empty(lanes) else MASK_WORDS):
            bits = lane_at(lanes, word)
            while bits:
                table[starts[64 * word + lowest_bit(bits)] + (column >> 6)] |= 1 << (column & 63)
                bits &= bits - 1


@scoped_kernel
def _scan_pool(worker: Worker, pool: Pool, table: Numbers) -> None:
    """Replace the shortlists in the table by those of the pooled parts."""
    scanner, arena, end = pool.scanner, worker.arena, empty_table(table, pool.count)
    order, lanes = in_batch_order(worker, pool), arena.new_indices(pool.count)
    cutoffs, starts = arena.new_aligned_numbers(len(scanner.best)), arena.new_numbers(BATCH)
    columns = members_of(arena, scanner.columns)
    while len(order) > 0:
        count = scan_next(worker, pool, order, lanes)
        if worker.is_stopped:
            break
        clear(cutoffs)
        for index in range(count):
            part, lane = pool.parts[order[index]], lanes[index]
            if index == 0 or lane != lanes[index - 1]:
                store_scanned(worker, pool, part, lane)
                cutoff = _cutoff_for(worker, scanner, part, lane)
                set_count(cutoffs, lane, cutoff)
                others = (units_of(scanner, part) - cutoff) * scanner.unit
                starts[lane], end = end, add_shortlist(table, end, part, others)
        _fill_shortlists(scanner, columns, cutoffs, table, starts)
        order = window(order, count, len(order) - count)


@scoped_kernel
def _count_coming(worker: Worker, queue: Queue, budget: int, job: Job) -> int:
    """How many more guesses the queue has at this budget that no thread has taken."""
    coming, count, guesses = copy_of_queue(worker, queue), 0, queue.position.matrix.guesses
    column = next_guess(worker, coming, budget)
    while column >= 0:
        count += len(job.costs) == 0 or load_shared(job.costs, guesses[column]) < 0
        column = next_guess(worker, coming, budget)
    return count


@scoped_kernel
def _preview(worker: Worker, queue: Queue, budget: int, job: Job, most_guesses: int) -> None:
    position, arena, coming = queue.position, worker.arena, copy_of_queue(worker, queue)
    counted = without_guarantee(worker, position) if position.has_guarantee else position
    legal, guesses = legal_columns(worker, counted), position.matrix.guesses
    scanner = new_scanner(worker, counted, members_of(arena, legal))
    scanner.columns = legal
    scanner.kept = arena.new_aligned_numbers(len(guesses) * len(scanner.best))
    pool = open_pool(worker, scanner)
    while most_guesses > 0 and pool.count < worker.tuning.preview_parts:
        column = next_guess(worker, coming, budget)
        if column < 0 or is_full(worker, pool) or worker.is_stopped:
            break
        if len(job.costs) == 0 or raise_shared(job.costs, guesses[column], 0) < 0:
            queue.claimed[column >> 6] |= 1 << (column & 63)
            _pool_parts(worker, pool, column, budget)
            most_guesses -= 1
    queue.previewed = coming.last
    _scan_pool(worker, pool, position.shortlists)


@helper
def _can_preview(worker: Worker, position: Subproblem, budget: int) -> bool:
    """In hard mode each part has few legal guesses, so its own scan is quick."""
    suits = position.measure == TOTAL and not position.is_shallow and worker.mode == NORMAL
    if not (suits and worker.rules & USE_SHORTLISTS):
        return False
    needed = len(position.matrix.guesses) * _KEPT_BYTES
    needed += 8 * table_words(position, worker.tuning.preview_parts)
    is_large = len(position.counted_rows) >= worker.tuning.preview_from
    return is_large and can_pool(worker, position, budget, needed)


@kernel
def preview_queue(worker: Worker, queue: Queue, budget: int, job: Job) -> None:
    """Preview the queue's next guesses, if that pays. In a job that has costs, it claims them."""
    position, tuning = queue.position, worker.tuning
    if queue.last < queue.previewed or not _can_preview(worker, position, budget):
        return
    coming, queue.previewed = _count_coming(worker, queue, budget, job), UNLIMITED
    if coming >= tuning.preview_guesses:
        if len(queue.claimed) == 0:
            queue.claimed = clear(worker.arena.new_numbers(len(position.matrix.present)))
            words = table_words(position, tuning.preview_parts)
            position.shortlists = worker.arena.new_numbers(words)
        share = max(tuning.preview_guesses, coming // max(1, 2 * job.threads - 1))
        _preview(worker, queue, budget, job, share)


@helper
def take_guess(queue: Queue, job: Job, column: int) -> bool:
    """Whether this thread is to try the guess: it has claimed it, or no other has taken it."""
    if len(queue.claimed) > 0 and has_bit(queue.claimed, column):
        queue.claimed[column >> 6] ^= 1 << (column & 63)
        return True
    before: int = raise_shared(job.costs, queue.position.matrix.guesses[column], 0)
    return before < 0


@helper
def give_back(worker: Worker, queue: Queue, job: Job) -> None:
    """Release the guesses that were claimed and not tried."""
    for column in members_of(worker.arena, queue.claimed):
        store_shared(job.costs, queue.position.matrix.guesses[column], -1)
