"""The transposition table: the lower bounds and exact costs that all threads share, without locks.

An entry is four words: each half of the 128-bit key XORed with the data, the data, and the number
of candidates. An entry torn by two writers fails the key check, so it is lost but never misread.
The table starts small, to stay in the processor's cache, and doubles as it fills. Once it can
grow no more, new entries push out old ones, which costs time and never correctness.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    Span,
    add_shared,
    load_shared,
    raise_shared,
    store_shared,
)
from wordle_tree.search.kernels.core.state import (
    FITS,
    HASH_FACTOR,
    TOTAL,
    USE_TABLE,
    Subproblem,
    Worker,
)

ENTRY_WORDS = 4
BUCKET_WORDS = 2 * ENTRY_WORDS
BUCKETS, ENTRIES = range(2)
_BATCH = 256
_SPREAD_LOW, _SPREAD_HIGH = HASH_FACTOR, 0x369DEA0F31A53F85


@helper
def _key(position: Subproblem) -> tuple[int, int]:
    """The position's key, mixed with every setting that its cost depends on.

    So a narrowed or estimated cost is never taken for an exact one.
    """
    width = 0 if position.measure == FITS else position.width
    left, horizon = min(max(position.left, 0), 0xFF), min(max(position.horizon, 0), 0xFF)
    # The measure has two bits here, so a fifth one must move the other fields up.
    setting = 1 + position.measure + (left << 2) + (horizon << 10) + (width << 18)
    setting += min(position.limit, len(position.members)) << 39
    low, high = position.key_low + setting * _SPREAD_LOW, position.key_high + setting * _SPREAD_HIGH
    if position.measure == TOTAL:
        for step in position.steps:  # Only those still to come, so the key covers the turn too.
            low = (low ^ high >> 32) * _SPREAD_LOW + step
            high = (high ^ low >> 32) * _SPREAD_HIGH + step
    return low, high


@helper
def _bucket(worker: Worker, low: int) -> int:
    return int((low & (load_shared(worker.table_state, BUCKETS) - 1)) * BUCKET_WORDS)


@helper
def _find(table: Span[int], entry: int, low: int, high: int) -> int:
    """The entry's data if it has this key, and otherwise -1."""
    data: int = load_shared(table, entry + 2)
    if load_shared(table, entry) ^ data == low and load_shared(table, entry + 1) ^ data == high:
        return data
    return -1


@kernel
def load_bound(worker: Worker, position: Subproblem) -> None:
    """Raise an identified position's bound and stage to what the table holds."""
    low, high = _key(position)
    table, bucket = worker.table, _bucket(worker, low)
    data = max(_find(table, bucket, low, high), _find(table, bucket + ENTRY_WORDS, low, high))
    if data >= 0:
        worker.count_firing(USE_TABLE, True)
        position.bound = max(position.bound, data >> 2)
        position.stage = max(position.stage, data & 3)


@helper
def _double(worker: Worker, buckets: int) -> None:
    """Move each entry whose key now points to the upper half there. Races only lose entries."""
    table = worker.table
    raise_shared(worker.table_state, BUCKETS, 2 * buckets)
    for entry in range(0, buckets * BUCKET_WORDS, ENTRY_WORDS):
        if worker.is_stopped:
            break
        if (load_shared(table, entry) ^ load_shared(table, entry + 2)) & buckets:
            for word in range(entry, entry + ENTRY_WORDS):
                store_shared(table, word + buckets * BUCKET_WORDS, load_shared(table, word))
                store_shared(table, word, 0)


@helper
def _count_entry(worker: Worker) -> None:
    worker.entries_added += 1
    if worker.entries_added % _BATCH == 0:
        before = add_shared(worker.table_state, ENTRIES, _BATCH)
        buckets = load_shared(worker.table_state, BUCKETS)
        crossed = before < buckets // 2 <= before + _BATCH
        if crossed and 2 * buckets * BUCKET_WORDS <= len(worker.table):
            _double(worker, buckets)


@kernel
def store_bound(worker: Worker, position: Subproblem) -> None:
    """Store an identified position's bound and stage if they are higher, unless after a stop."""
    if worker.is_stopped or not worker.rules & USE_TABLE:
        return
    low, high = _key(position)
    table, data = worker.table, position.bound << 2 | position.stage
    entry = _bucket(worker, low)
    other = entry + ENTRY_WORDS
    if _find(table, other, low, high) >= 0:
        entry = other
    elif _find(table, entry, low, high) < 0:
        if load_shared(table, other + 3) < load_shared(table, entry + 3):
            entry = other  # The entry for fewer candidates is the cheaper to work out again.
        _count_entry(worker)
    if data > _find(table, entry, low, high):
        store_shared(table, entry, low ^ data)
        store_shared(table, entry + 1, high ^ data)
        store_shared(table, entry + 2, data)
        store_shared(table, entry + 3, len(position.members))
