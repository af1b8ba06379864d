"""Gives thousands of a large position's guesses a lower bound that looks two guesses ahead.

In a large position, most guesses pass the bound of its own scan, and are refuted only once their
largest parts have been scanned too. So the *screen* collects those parts from all the guesses in a
pool, and scans them in batches of similar ones. A guess's *floor* is the sum of the bounds so far.
The bounds also go into the transposition table, for the search of the few guesses that remain.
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
from wordle_tree.search.jit.structs import Arena, Indices, Numbers, Struct
from wordle_tree.search.kernels.core.legality import columns_to_scan, identify
from wordle_tree.search.kernels.core.parts import new_part
from wordle_tree.search.kernels.core.queue import Queue, waiting_columns
from wordle_tree.search.kernels.core.state import (
    EXACT,
    FITS,
    ILLEGAL,
    IMPOSSIBLE,
    SCANNED,
    TOTAL,
    UNLIMITED,
    USE_SCREEN,
    Job,
    Subproblem,
    Worker,
    bit_set,
    copy_into,
    count_askers,
    has_bit,
    intersection,
    last_resort,
    members_of,
    new_subproblems,
    with_bits,
)
from wordle_tree.search.kernels.core.table import load_bound, store_bound
from wordle_tree.search.kernels.prune.dominance import sort_falling
from wordle_tree.search.kernels.prune.families import without_guarantee
from wordle_tree.search.kernels.scan.batches import (
    BATCH,
    MOST_ROWS,
    Histograms,
    Scanner,
    count_feedback,
    histogram_bytes,
    listed,
    load_part,
    new_scanner,
    scan_batch,
    scanned_bound,
)
from wordle_tree.search.kernels.scan.excess import excess_price, measure_excesses

_MOST_BYTES = 1 << 26
_PART_BYTES = 8 * Subproblem.word_count
_TRAITS = 30
_COMMONEST = 72
"""Per cent. A fact that holds for more of the rows is not used as a trait."""
_DIGIT = 10
_LARGEST = (1 << _DIGIT) - 1


class Pool(Struct):
    """The parts that wait to be scanned."""

    scanner: Scanner
    floors: Numbers  # For each column, a bound on its cost, which rises with those of its parts.
    arena: Arena
    parts: Span[Subproblem]
    count: int
    members: Numbers  # A bit set of the rows that are candidates.
    traits: Indices  # For each row, a bit for each of some common facts that hold for it.


@helper
def _find_traits(worker: Worker, pool: Pool, position: Subproblem) -> None:
    """Choose the traits by which parts are sorted: the commonest facts, rarer in higher bits."""
    size, counts = len(position.members), worker.arena.new_indices(2 * worker.question_count)
    askers = count_askers(worker, position)
    pool.traits = clear(worker.arena.new_indices(64 * len(pool.members)))
    for fact in range(len(counts)):
        count = abs(size * (fact & 1) - askers[fact >> 1])
        counts[fact] = count * (100 * count < _COMMONEST * size)
    for trait in range(_TRAITS):
        chosen = 0
        for fact in range(len(counts)):
            chosen = fact if counts[fact] > counts[chosen] else chosen
        counts[chosen], says_yes = 0, position.matrix.asking(chosen >> 1)
        for row in position.members:
            pool.traits[row] |= (has_bit(says_yes, row) ^ chosen & 1) << trait


@helper
def _bytes_for_a_guess(worker: Worker, position: Subproblem) -> int:
    """The most that the parts of one guess take in a pool. Each has three members or more."""
    facts = len(position.facts) + 2 * worker.length
    return len(position.members) * (4 + (_PART_BYTES + 4 * facts + 32) // 3)


@kernel
def open_pool(worker: Worker, scanner: Scanner, floors: Numbers) -> Pool:
    pool = Pool(worker.arena)
    pool.scanner, pool.floors, pool.arena = scanner, floors, Arena(worker.arena)
    members = scanner.position.members
    words = members[len(members) - 1] // 64 + 1
    pool.members = bit_set(worker.arena, words, members)
    _find_traits(worker, pool, scanner.position)
    spare = min(_MOST_BYTES, max(0, worker.matrix_room - worker.arena.top) // 2)
    pool.arena.space = worker.arena.new_bytes(spare + _bytes_for_a_guess(worker, scanner.position))
    pool.parts = new_subproblems(worker.arena, len(pool.arena.space) // _PART_BYTES)
    return pool


@helper
def is_full(worker: Worker, pool: Pool) -> bool:
    needed = _bytes_for_a_guess(worker, pool.scanner.position)
    return pool.arena.top + needed > len(pool.arena.space)


@helper
def cut_part(worker: Worker, pool: Pool, column: int, code: int) -> Subproblem:
    """The part with this feedback, in the arena: those that answer as its first member does."""
    position, first = pool.scanner.position, 0
    while position.matrix.cell(position.members[first], column) != code:
        first += 1
    rows = pool.members
    for question in worker.questions_of(position.matrix.guesses[column]):
        says_yes = position.matrix.asking(question)
        flip = int(has_bit(says_yes, position.members[first])) - 1
        rows = intersection(worker.arena, rows, says_yes, flip)
    return new_part(worker, position, column, members_of(worker.arena, rows))


@helper
def add_part(pool: Pool, part: Subproblem) -> None:
    """Keep a copy of an identified part. Its guess's floor must include its bound so far."""
    pool.parts[pool.count] = kept = pool.arena.copy_of(part)
    kept.members = copy_into(pool.arena.new_indices(len(part.members)), part.members)
    kept.facts = copy_into(pool.arena.new_indices(len(part.facts)), part.facts)
    pool.count += 1


@helper
def _kind_of(pool: Pool, part: Subproblem) -> int:
    """The traits that all members have, read as a Gray code so that neighbours differ little."""
    kind = -1
    for row in part.members:
        kind &= pool.traits[row]
    for step in range(5):
        kind ^= kind >> (1 << step)
    return kind


@kernel
def _in_batch_order(worker: Worker, pool: Pool) -> Indices:
    """Parts of one kind come together, so a batch touches few rows. Equal ones are neighbours."""
    order = worker.arena.new_indices(pool.count)
    keys, digits = worker.arena.new_numbers(pool.count), worker.arena.new_indices(pool.count)
    for index in range(pool.count):
        part = pool.parts[index]
        order[index], keys[index] = index, _kind_of(pool, part) << _DIGIT | part.key_low & _LARGEST
    for shift in range(0, _TRAITS + _DIGIT, _DIGIT):
        for index in range(pool.count):
            digits[index] = keys[index] >> shift & _LARGEST
        sort_falling(worker, order, digits, _LARGEST)
    return order


@helper
def _note_bound(worker: Worker, pool: Pool, part: Subproblem, lane: int) -> None:
    scanner = pool.scanner
    bound = min(scanned_bound(scanner, lane, part), last_resort(worker, part))
    pool.floors[part.column] += max(0, bound - part.bound)
    # With equal weights, a guess whose bound is 2W or less leaves no part of more than two,
    # and with two guesses left the bound on what is late is what the guess reaches.
    # But where some answers cannot be probes, the part may not be allowed to play that guess.
    most = 2 * part.weight
    if len(worker.candidates_only) > 0:
        most = most - 1 if part.measure == TOTAL else -1
    is_reached = scanner.is_even and bound <= most and len(part.steps) == 0
    part.bound, part.stage = max(part.bound, bound), EXACT if is_reached else SCANNED
    store_bound(worker, part)


@scoped_kernel
def scan_pool(worker: Worker, pool: Pool) -> None:
    """Scan the parts, raise the floors of their guesses, and empty the pool."""
    done = 0
    order, lanes = _in_batch_order(worker, pool), worker.arena.new_indices(pool.count)
    while done < pool.count and not worker.is_stopped:
        end, used = done, 0
        while end < pool.count and used < BATCH:
            part = pool.parts[order[end]]
            last = pool.parts[order[max(done, end - 1)]]
            if end == done or part.key_low != last.key_low or part.key_high != last.key_high:
                load_part(pool.scanner, used, part)
                used += 1
            lanes[end], end = used - 1, end + 1
        scan_batch(worker, pool.scanner)
        for index in range(done, done if worker.is_stopped else end):
            _note_bound(worker, pool, pool.parts[order[index]], lanes[index])
        done = end
    pool.count = pool.arena.top = 0


_LEAST_SHARE = 2048
"""Guesses that a thread takes to screen at a time. The more it takes, the more alike a batch is."""


@helper
def _can_screen(worker: Worker, position: Subproblem, budget: int) -> bool:
    """Whether the position is large and is searched exactly, and there is room to screen it."""
    suits = position.left > 3 if position.measure == TOTAL else position.left == 3
    suits &= position.step(3) > 0  # That is the price of a part's excess.
    is_exact = position.measure != FITS and position.horizon == position.left and not position.width
    if not (suits and is_exact and position.weight > 0 and budget < UNLIMITED):
        return False
    is_large = worker.tuning.screen_from <= len(position.counted_rows) <= MOST_ROWS
    has_room = worker.arena.top + histogram_bytes(worker, position) <= worker.matrix_room
    return is_large and has_room and worker.rules & USE_SCREEN != 0


@helper
def _histograms_for(worker: Worker, position: Subproblem, screened: Span[int]) -> Histograms:
    """The histograms of the screened guesses, and of those that their parts are scanned by."""
    scanned = columns_to_scan(worker, position)
    wanted = with_bits(copy_into(worker.arena.new_numbers(len(scanned)), scanned), screened)
    return count_feedback(worker, position, members_of(worker.arena, wanted))


@helper
def _first_floor(pool: Pool, position: Subproblem, column: int) -> int:
    """The sum of `bound_by_size` over the guess's parts, or less where weights are rounded."""
    counted, histograms, surplus = pool.scanner.position, pool.scanner.histograms, 0
    if position.counts_late:
        return 0  # Each part's bound is added as it is cut.
    for size in listed(histograms, histograms.sizes, column):
        surplus += max(0, size - counted.most_parts)
    floor = position.probe_cost + position.excesses[column] * excess_price(position)
    if column < 64 * len(pool.members) and has_bit(pool.members, column):
        floor -= position.step(1) * position.weights[column]
    return floor + position.step(3) * surplus * counted.lightest


@helper
def _take_largest(worker: Worker, pool: Pool, column: int) -> int:
    """The code of the guess's largest part that has not been taken, or -1 if it is too small."""
    histograms, largest = pool.scanner.histograms, 0
    sizes = listed(histograms, histograms.sizes, column)
    for size in sizes:
        largest = max(largest, size)
    price = worker.tuning.batch_price * len(pool.scanner.position.members)
    if largest < 3 or 100 * largest * largest < price:
        return -1
    index = 0
    while sizes[index] < largest:
        index += 1
    sizes[index] = 0
    return listed(histograms, histograms.codes, column)[index]


@helper
def _likely_bound(worker: Worker, part: Subproblem) -> int:
    """An estimate of what a scan will give. It only decides how many parts are scanned at once."""
    excess = part.weight * len(part.members) // (len(part.members) + worker.tuning.half_lost_at)
    by_size = part.probe_cost - part.step(1) * part.heaviest
    return part.step(2) * excess + by_size * (part.measure == TOTAL)


@kernel
def _collect(worker: Worker, pool: Pool, column: int, budget: int) -> bool:
    """Pool the parts whose scans should refute a guess, and say whether there are any."""
    mark, floors, before, likely_gain = worker.arena.top, pool.floors, pool.count, 0
    while floors[column] + likely_gain < budget:
        code = _take_largest(worker, pool, column)
        if code < 0:
            break
        part = cut_part(worker, pool, column, code)
        floors[column] -= part.bound * (part.measure == TOTAL)
        identify(worker, part)
        load_bound(worker, part)
        floors[column] = min(floors[column] + part.bound, IMPOSSIBLE)
        if part.stage < SCANNED and floors[column] < budget:
            add_part(pool, part)
            likely_gain += max(0, _likely_bound(worker, part) - part.bound)
        worker.arena.top = mark
    return pool.count > before


@helper
def _refute(worker: Worker, pool: Pool, columns: Span[int], budget: int) -> None:
    """Scan more parts of the guesses that are not yet refuted, while they fill a batch."""
    while not worker.is_stopped:
        standing = 0
        for column in columns:
            if _collect(worker, pool, column, budget):
                columns[standing], standing = column, standing + 1
            if is_full(worker, pool):
                scan_pool(worker, pool)
        if pool.count < max(1, worker.tuning.least_batch):
            break
        scan_pool(worker, pool)
        columns = window(columns, 0, standing)


@kernel
def screen_guesses(
    worker: Worker, position: Subproblem, columns: Indices, floors: Numbers, budget: int
) -> None:
    """Bound the costs of some guesses in an identified position, if that pays.

    The `columns` are legal words of the vocabulary, in rising order. Their bounds go into `floors`,
    which has a zero for each column of the matrix.
    """
    is_long = len(columns) >= worker.tuning.screen_guesses
    if not (is_long and _can_screen(worker, position, budget)):
        return
    measure_excesses(worker, position, ILLEGAL)
    mark = worker.arena.top  # The position keeps its excesses.
    counted = without_guarantee(worker, position) if position.has_guarantee else position
    histograms = _histograms_for(worker, counted, columns)
    if not worker.is_stopped:
        pool = open_pool(worker, new_scanner(worker, counted, histograms), floors)
        for column in columns:
            floors[column] = _first_floor(pool, position, column)
        standing = copy_into(worker.arena.new_indices(len(columns)), columns)
        _refute(worker, pool, standing, budget)
    for column in columns:
        worker.count_firing(USE_SCREEN, floors[column] >= budget)
    worker.arena.top = mark


@helper
def _is_due(worker: Worker, queue: Queue, budget: int) -> bool:
    is_long = len(queue.bounds) == 0 and queue.size >= worker.tuning.screen_guesses
    return is_long and _can_screen(worker, queue.position, budget)


@kernel
def screen_queue(worker: Worker, queue: Queue, budget: int) -> None:
    """Screen the guesses that a queue has not handed out, once, if they are many."""
    if _is_due(worker, queue, budget):
        columns = waiting_columns(worker, queue, budget)
        queue.bounds = clear(worker.arena.new_numbers(len(queue.position.matrix.guesses)))
        screen_guesses(worker, queue.position, columns, queue.bounds, budget)


@kernel
def screen_together(worker: Worker, queue: Queue, job: Job) -> None:
    """As `screen_queue`, for the guesses that no thread has taken. Survivors are given back."""
    budget, guesses = load_shared(job.best, 0) + job.margin, queue.position.matrix.guesses
    if not _is_due(worker, queue, budget):
        return
    waiting = waiting_columns(worker, queue, budget)
    queue.bounds = floors = clear(worker.arena.new_numbers(len(guesses)))
    share = len(waiting) // max(1, 2 * job.threads - 1)
    taken, count = worker.arena.new_indices(max(share, _LEAST_SHARE)), 0
    for index in range(len(waiting)):
        taken[count] = waiting[index]
        count += raise_shared(job.costs, guesses[waiting[index]], 0) < 0
        if count == len(taken) or index == len(waiting) - 1:
            columns, budget = window(taken, 0, count), load_shared(job.best, 0) + job.margin
            screen_guesses(worker, queue.position, columns, floors, budget)
            for column in columns:
                floor = floors[column]
                store_shared(job.costs, guesses[column], floor if floor >= budget else -1)
            count = 0
