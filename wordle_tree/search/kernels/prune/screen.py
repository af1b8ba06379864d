"""Gives thousands of a large position's guesses a lower bound that looks two guesses ahead.

In a large position, most guesses pass the bound of its own scan, and are refuted only by what their
largest parts cost. So the *screen* bounds those parts by their envelopes. It collects the parts of
the guesses that still stand in a pool, and scans them in batches of similar ones. A guess's *floor*
is the sum of the bounds so far. What the scans find also goes into the transposition table, for the
search of the few guesses that remain.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import (
    Span,
    clear,
    load_shared,
    raise_shared,
    store_shared,
    window,
)
from wordle_tree.search.jit.structs import Indices, Numbers
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.parts import new_part
from wordle_tree.search.kernels.core.queue import Queue, waiting_columns
from wordle_tree.search.kernels.core.state import (
    IMPOSSIBLE,
    SCANNED,
    TOTAL,
    USE_SCREEN,
    Job,
    Subproblem,
    Worker,
    copy_into,
    has_bit,
    intersection,
    members_of,
)
from wordle_tree.search.kernels.core.table import load_bound
from wordle_tree.search.kernels.prune.envelopes import most_parts_at, scan_envelopes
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
from wordle_tree.search.kernels.scan.batches import new_scanner
from wordle_tree.search.kernels.scan.excess import excess_price, measure_excesses
from wordle_tree.search.kernels.scan.histograms import listed, witness_of

_LEAST_SHARE = 2048
"""Guesses that a thread takes to screen at a time. The more it takes, the more alike a batch is."""
_PRICE_OF_WEIGHTS = 3
"""A batch takes about this many times as long with unequal weights."""


@helper
def _cut_part(worker: Worker, pool: Pool, column: int, place: int) -> Subproblem:
    """The part at this place in the histograms, in the arena: those that answer as one member."""
    position, rows = pool.scanner.position, pool.members
    witness = witness_of(position, column, pool.scanner.histograms.codes[place])
    for question in worker.questions_of(position.matrix.guesses[column]):
        says_yes = position.matrix.asking(question)
        rows = intersection(worker.arena, rows, says_yes, int(has_bit(says_yes, witness)) - 1)
    most_parts = most_parts_at(pool.envelopes, place)
    return new_part(worker, position, column, members_of(worker.arena, rows), most_parts)


@scoped_kernel
def _scan_pool(worker: Worker, pool: Pool, floors: Numbers) -> None:
    """Scan the parts, raise the floors of their guesses, and empty the pool."""
    order, lanes = in_batch_order(worker, pool), worker.arena.new_indices(pool.count)
    while len(order) > 0 and not worker.is_stopped:
        count = scan_next(worker, pool, order, lanes)
        for index in range(count):
            part = pool.parts[order[index]]
            floors[part.column] -= part.bound
            store_scanned(worker, pool, part, lanes[index])
            floors[part.column] += part.bound
        order = window(order, count, len(order) - count)
    pool.count = pool.arena.top = 0


@helper
def _can_screen(worker: Worker, position: Subproblem, budget: int) -> bool:
    is_large = len(position.counted_rows) >= worker.tuning.screen_from
    return is_large and worker.rules & USE_SCREEN != 0 and can_pool(worker, position, budget, 0)


@helper
def _price_of_surplus(position: Subproblem) -> int:
    """What each candidate adds that a part holds beyond its `most_parts`."""
    return position.lightest * (position.step(3) if position.measure == TOTAL else 1)


@helper
def _first_floor(pool: Pool, position: Subproblem, column: int) -> int:
    """The guess's own cost and the `_first_share` of each part, or less if weights are rounded."""
    histograms, surplus = pool.scanner.histograms, 0
    for place in range(histograms.starts[column], histograms.starts[column + 1]):
        surplus += max(0, histograms.sizes[place] - most_parts_at(pool.envelopes, place))
    floor = surplus * _price_of_surplus(pool.scanner.position)
    if position.measure == TOTAL:
        floor += position.probe_cost + position.excesses[column] * excess_price(position)
        if column < 64 * len(pool.members) and has_bit(pool.members, column):
            floor -= position.step(1) * position.weights[column]
    return floor


@helper
def _first_share(part: Subproblem) -> int:
    """A bound on the part's cost that a histogram shows."""
    share = max(0, len(part.members) - part.most_parts) * _price_of_surplus(part.parent)
    if part.measure == TOTAL:
        share += part.perfect_cost
    return share


@helper
def _take_largest(worker: Worker, pool: Pool, column: int) -> int:
    """The place in the histograms of the guess's largest untaken part, or -1 if it is small."""
    histograms, largest = pool.scanner.histograms, 0
    sizes = listed(histograms, histograms.sizes, column)
    for size in sizes:
        largest = max(largest, size)
    price = worker.tuning.batch_price * len(pool.scanner.position.members)
    price *= 1 if pool.scanner.is_even else _PRICE_OF_WEIGHTS
    if largest < 3 or 100 * largest * largest < price:
        return -1
    index = 0
    while sizes[index] < largest:
        index += 1
    sizes[index] = 0
    return histograms.starts[column] + index


@kernel
def _collect(worker: Worker, pool: Pool, floors: Numbers, column: int, budget: int) -> bool:
    """Pool the parts whose scans should refute a guess, and say whether there are any."""
    mark, before, likely_gain = worker.arena.top, pool.count, 0
    while floors[column] + likely_gain < budget:
        place = _take_largest(worker, pool, column)
        if place < 0:
            break
        part = _cut_part(worker, pool, column, place)
        floors[column] -= _first_share(part)
        identify(worker, part)
        load_bound(worker, part)
        floors[column] = min(floors[column] + part.bound, IMPOSSIBLE)
        if part.stage < SCANNED and floors[column] < budget:
            add_part(pool, part)
            likely_gain += likely_rise(worker, part)
        worker.arena.top = mark
    return pool.count > before


@helper
def _refute(worker: Worker, pool: Pool, floors: Span[int], columns: Span[int], budget: int) -> None:
    """Scan more parts of the guesses that are not yet refuted, while they fill a batch."""
    while not worker.is_stopped:
        standing = 0
        for column in columns:
            if _collect(worker, pool, floors, column, budget):
                columns[standing], standing = column, standing + 1
            if is_full(worker, pool):
                _scan_pool(worker, pool, floors)
        if pool.count < max(1, worker.tuning.least_batch):
            break
        _scan_pool(worker, pool, floors)
        columns = window(columns, 0, standing)


@kernel
def screen_guesses(
    worker: Worker, position: Subproblem, columns: Indices, floors: Numbers, budget: int
) -> None:
    """Bound the costs of some guesses in an identified position, if that pays.

    The `columns` are legal words of the vocabulary, in rising order. Their bounds go into `floors`,
    which has a zero for each column of the matrix.
    """
    is_long = len(columns) >= max(1, worker.tuning.screen_guesses)
    if not (is_long and _can_screen(worker, position, budget)):
        return
    measure_excesses(worker, position)
    mark = worker.arena.top  # The position keeps its excesses.
    counted = without_guarantee(worker, position) if position.has_guarantee else position
    scanner = new_scanner(worker, counted, columns)
    if not worker.is_stopped:
        pool = open_pool(worker, scanner)
        pool.envelopes = scan_envelopes(worker, scanner, pool.traits, columns)
        for column in columns:
            floors[column] = _first_floor(pool, position, column)
        standing = copy_into(worker.arena.new_indices(len(columns)), columns)
        _refute(worker, pool, floors, standing, budget)
    for column in columns:
        worker.count_firing(USE_SCREEN, floors[column] >= budget)
    worker.arena.top = mark


@helper
def is_screen_due(worker: Worker, queue: Queue, budget: int) -> bool:
    is_long = len(queue.bounds) == 0 and queue.size >= worker.tuning.screen_guesses
    return is_long and _can_screen(worker, queue.position, budget)


@kernel
def screen_queue(worker: Worker, queue: Queue, budget: int) -> None:
    """Screen the guesses that a queue has not handed out, once, if they are many."""
    if is_screen_due(worker, queue, budget):
        columns = waiting_columns(worker, queue, budget)
        queue.bounds = clear(worker.arena.new_numbers(len(queue.position.matrix.guesses)))
        screen_guesses(worker, queue.position, columns, queue.bounds, budget)


@kernel
def screen_together(worker: Worker, queue: Queue, job: Job) -> None:
    """As `screen_queue`, for the guesses that no thread has taken. Survivors are given back.

    Each share has good guesses and poor ones alike, so that the threads finish together.
    """
    budget, guesses = load_shared(job.best, 0) + job.margin, queue.position.matrix.guesses
    if not is_screen_due(worker, queue, budget):
        return
    waiting = waiting_columns(worker, queue, budget)
    queue.bounds = floors = clear(worker.arena.new_numbers(len(guesses)))
    shares = max(1, min(job.threads, len(waiting) // _LEAST_SHARE))
    taken = worker.arena.new_indices(len(waiting) // shares + 1)
    for share in range(shares):
        count = 0
        for index in range(share, len(waiting), shares):
            taken[count] = waiting[index]
            count += raise_shared(job.costs, guesses[waiting[index]], 0) < 0
        columns, budget = window(taken, 0, count), load_shared(job.best, 0) + job.margin
        screen_guesses(worker, queue.position, columns, floors, budget)
        for column in columns:
            floor = floors[column]
            store_shared(job.costs, guesses[column], floor if floor >= budget else -1)
