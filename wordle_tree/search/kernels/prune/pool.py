"""A pool of subsets of one position, which wait to be scanned in batches of similar ones."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import Span
from wordle_tree.search.jit.structs import Arena, Indices, Numbers, Struct
from wordle_tree.search.kernels.core.state import (
    EXACT,
    FITS,
    SCANNED,
    TOTAL,
    UNLIMITED,
    Subproblem,
    Worker,
    bit_set,
    copy_into,
    last_resort,
    new_subproblems,
)
from wordle_tree.search.kernels.core.table import store_bound
from wordle_tree.search.kernels.prune.dominance import sort_falling
from wordle_tree.search.kernels.prune.envelopes import Envelopes
from wordle_tree.search.kernels.prune.traits import TRAITS, Traits, find_traits, shared_by
from wordle_tree.search.kernels.scan.batches import (
    BATCH,
    Scanner,
    load_part,
    scan_batch,
    scanned_bound,
)
from wordle_tree.search.kernels.scan.histograms import MOST_ROWS, histogram_bytes

_MOST_BYTES = 1 << 26
_PART_BYTES = 8 * Subproblem.word_count
_DIGIT = 10
_LARGEST = (1 << _DIGIT) - 1


class Pool(Struct):
    scanner: Scanner
    arena: Arena
    parts: Span[Subproblem]
    count: int
    members: Numbers  # A bit set of the rows that are candidates.
    traits: Traits
    envelopes: Envelopes  # Only a screen has them.


@helper
def _bytes_for_a_guess(worker: Worker, position: Subproblem) -> int:
    """The most that the parts of one guess take in a pool. Each has three members or more."""
    facts = len(position.facts) + 2 * worker.length
    return len(position.members) * (4 + (_PART_BYTES + 4 * facts + 32) // 3)


@helper
def can_pool(worker: Worker, position: Subproblem, budget: int, more_bytes: int) -> bool:
    """Whether scans of the position's parts can raise a bound, and there is room for a pool."""
    suits = position.left > 3 if position.measure == TOTAL else position.left == 3
    suits &= position.measure != FITS and position.step(3) > 0  # That prices a part's excess.
    if not (suits and position.is_exhaustive and position.weight > 0 and budget < UNLIMITED):
        return False
    needed = histogram_bytes(worker, position) + more_bytes
    return len(position.members) <= MOST_ROWS and worker.arena.top + needed <= worker.matrix_room


@kernel
def open_pool(worker: Worker, scanner: Scanner) -> Pool:
    pool = Pool(worker.arena)
    pool.scanner, pool.arena = scanner, Arena(worker.arena)
    members = scanner.position.members
    words = members[len(members) - 1] // 64 + 1
    pool.members = bit_set(worker.arena, words, members)
    pool.traits = find_traits(worker, scanner.position)
    spare = min(_MOST_BYTES, max(0, worker.matrix_room - worker.arena.top) // 2)
    pool.arena.space = worker.arena.new_bytes(spare + _bytes_for_a_guess(worker, scanner.position))
    pool.parts = new_subproblems(worker.arena, len(pool.arena.space) // _PART_BYTES)
    return pool


@helper
def is_full(worker: Worker, pool: Pool) -> bool:
    needed = _bytes_for_a_guess(worker, pool.scanner.position)
    return pool.arena.top + needed > len(pool.arena.space)


@helper
def add_part(pool: Pool, part: Subproblem) -> None:
    """Keep a copy of an identified part."""
    pool.parts[pool.count] = kept = pool.arena.copy_of(part)
    kept.members = copy_into(pool.arena.new_indices(len(part.members)), part.members)
    kept.facts = copy_into(pool.arena.new_indices(len(part.facts)), part.facts)
    pool.count += 1


@helper
def likely_rise(worker: Worker, part: Subproblem) -> int:
    """An estimate of what a scan will add to the part's bound. It only decides what is scanned."""
    # Candidates that are far lighter than the heaviest count for less than one.
    size = min(len(part.members), 3 * part.weight // max(1, part.heaviest))
    excess = part.weight * size // max(1, size + worker.tuning.half_lost_at)
    return max(0, part.step(2) * excess + part.perfect_cost * (part.measure == TOTAL) - part.bound)


@helper
def _kind_of(pool: Pool, part: Subproblem) -> int:
    """The traits that all members have, read as a Gray code so that neighbours differ little."""
    kind = shared_by(pool.traits, part.members)
    for step in range(5):
        kind ^= kind >> (1 << step)
    return kind


@kernel
def in_batch_order(worker: Worker, pool: Pool) -> Indices:
    """Parts of one kind come together, so a batch touches few rows. Equal ones are neighbours."""
    order = worker.arena.new_indices(pool.count)
    keys, digits = worker.arena.new_numbers(pool.count), worker.arena.new_indices(pool.count)
    for index in range(pool.count):
        part = pool.parts[index]
        order[index], keys[index] = index, _kind_of(pool, part) << _DIGIT | part.key_low & _LARGEST
    for shift in range(0, TRAITS + _DIGIT, _DIGIT):
        for index in range(pool.count):
            digits[index] = keys[index] >> shift & _LARGEST
        sort_falling(worker, order, digits, _LARGEST)
    return order


@kernel
def scan_next(worker: Worker, pool: Pool, order: Indices, lanes: Indices) -> int:
    """Scan one batch of the leading parts of `order`. Note their `lanes`, and count them."""
    count = used = 0
    while count < len(order) and used < BATCH:
        part, last = pool.parts[order[count]], pool.parts[order[max(0, count - 1)]]
        if count == 0 or part.key_low != last.key_low or part.key_high != last.key_high:
            load_part(pool.scanner, used, part)
            used += 1
        lanes[count], count = used - 1, count + 1
    scan_batch(worker, pool.scanner)
    return 0 if worker.is_stopped else count


@helper
def store_scanned(worker: Worker, pool: Pool, part: Subproblem, lane: int) -> None:
    """Raise the bound of the part that was in this lane, and put it in the transposition table."""
    scanner = pool.scanner
    bound = min(scanned_bound(scanner, lane, part), last_resort(worker, part))
    # With equal weights, a guess whose bound is 2W or less leaves no part of more than two,
    # and with two guesses left the bound on what is late is what the guess reaches.
    # But where some answers cannot be probes, the part may not be allowed to play that guess.
    most = 2 * part.weight
    if len(worker.candidates_only) > 0:
        most = most - 1 if part.measure == TOTAL else -1
    is_reached = scanner.is_even and bound <= most and len(part.steps) == 0
    part.bound, part.stage = max(part.bound, bound), EXACT if is_reached else SCANNED
    store_bound(worker, part)
