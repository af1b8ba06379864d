"""Bounds the large parts of thousands of guesses by scanning a few hundred sets that hold them.

A part is the candidates that give certain answers to a guess's questions. Keep only those answers
that are traits, and the set grows a little. That is the part's *envelope*. Guesses that differ only
in their rare letters share their envelopes.

A guess that is legal for a part is legal for its envelope, and makes at least as many parts of it.
So one scan of an envelope gives a `most_parts` to every part in it, and that refutes most guesses.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import Span, clear, lowest_bit, window
from wordle_tree.search.jit.structs import Indices, Numbers, Shorts, Struct
from wordle_tree.search.kernels.core.state import HARD, HASH_FACTOR, STRICT, USE_ENVELOPES, Worker
from wordle_tree.search.kernels.prune.dominance import sort_falling
from wordle_tree.search.kernels.prune.traits import Traits, asked_by
from wordle_tree.search.kernels.scan.batches import BATCH, Scanner, load_fact, load_row, scan_batch
from wordle_tree.search.kernels.scan.histograms import witness_of
from wordle_tree.search.kernels.scan.planes import count_in

_SLOTS = 1 << 13
"""The hash table's size. Once it is half full, further parts get no envelope."""
_SMALLEST_SHARE = 60
"""A part with less than one in so many of the position's candidates gets no envelope."""
_GRADES, _GRADES_PER_POSITION = 1023, 64
"""Demand is sorted by grades. As much as the position's own size is the second number of them."""


class Envelopes(Struct):
    """A hash table of envelopes. Slot 0 is the whole position, which needs no traits."""

    traits: Indices  # Those that define the envelope, or 0 in an empty slot.
    demand: Numbers  # The sizes of the parts in it, added up.
    most_parts: Indices  # What its scan found, or 0.
    count: int


@helper
def _slot_of(envelopes: Envelopes, traits: int) -> int:
    """The envelope's slot, or the empty one that it would take."""
    slot = traits * HASH_FACTOR >> 40 & _SLOTS - 1
    while envelopes.traits[slot] != traits and (slot == 0 or envelopes.traits[slot] != 0):
        slot = slot + 1 & _SLOTS - 1
    return slot


@kernel
def _list_envelopes(
    worker: Worker, scanner: Scanner, traits: Traits, columns: Indices, slots: Shorts
) -> Envelopes:
    """The envelopes of these guesses' large parts, in the arena. Note each part's in `slots`."""
    arena, position, histograms = worker.arena, scanner.position, scanner.histograms
    envelopes = Envelopes(arena)
    envelopes.traits = clear(arena.new_indices(_SLOTS))
    envelopes.demand = clear(arena.new_numbers(_SLOTS))
    envelopes.most_parts = clear(arena.new_indices(_SLOTS))
    least = max(1, worker.tuning.envelope_part, len(position.members) // _SMALLEST_SHARE)
    for column in columns:
        asked = asked_by(worker, traits, position.matrix.guesses[column])
        for part in range(histograms.starts[column], histograms.starts[column + 1]):
            if histograms.sizes[part] >= least and 2 * envelopes.count < _SLOTS:
                own = asked & traits.of_row[witness_of(position, column, histograms.codes[part])]
                slots[part] = slot = _slot_of(envelopes, own)
                envelopes.count += envelopes.demand[slot] == 0
                envelopes.traits[slot] = own
                envelopes.demand[slot] += histograms.sizes[part]
    return envelopes


@helper
def _by_demand(worker: Worker, envelopes: Envelopes, size: int) -> Span[int]:
    """The slots that are taken, with the most demand first."""
    slots, grades = worker.arena.new_indices(envelopes.count + 1), worker.arena.new_indices(_SLOTS)
    count = 0
    for slot in range(_SLOTS):
        grades[slot] = min(_GRADES_PER_POSITION * envelopes.demand[slot] // size, _GRADES)
        slots[count] = slot
        count += envelopes.traits[slot] != 0
    sort_falling(worker, window(slots, 0, count), grades, _GRADES)
    return window(slots, 0, count)


@helper
def _load(worker: Worker, scanner: Scanner, traits: Traits, lane: int, own: int) -> None:
    """Put the envelope with these traits into the batch, with those that are facts in this mode."""
    for row in scanner.position.members:
        load_row(scanner, lane, row, traits.of_row[row] & own == own)
    while own:
        fact, own = traits.facts[lowest_bit(own)], own & own - 1
        if worker.mode == STRICT or (worker.mode == HARD and fact & 1 == 0):
            load_fact(scanner, lane, fact)


@helper
def _scan(worker: Worker, scanner: Scanner, traits: Traits, envelopes: Envelopes) -> None:
    """Scan the envelopes a batch at a time, for as long as the demand is worth a batch."""
    size = len(scanner.position.members)
    slots = _by_demand(worker, envelopes, size)
    for first in range(0, len(slots), BATCH):
        batch, demand = window(slots, first, min(BATCH, len(slots) - first)), 0
        for slot in batch:
            demand += envelopes.demand[slot]
        if demand < worker.tuning.envelope_price * size:
            break
        for lane in range(len(batch)):
            _load(worker, scanner, traits, lane, envelopes.traits[batch[lane]])
        scan_batch(worker, scanner)
        if worker.is_stopped:
            break
        worker.count_firing(USE_ENVELOPES, True)
        # What a guess saves is its parts, or one more. As in a scan, `most_parts` is at least 2.
        for lane in range(len(batch)):
            envelopes.most_parts[batch[lane]] = max(2, count_in(scanner.best, lane))


@helper
def _most_parts_in(envelopes: Envelopes, slot: int) -> int:
    """What the scan found for the envelope or, if it had none, for one with fewer traits."""
    traits = envelopes.traits[slot]
    while traits != 0 and envelopes.most_parts[slot] == 0:
        traits &= traits - 1
        slot = _slot_of(envelopes, traits)
    return envelopes.most_parts[slot]


@scoped_kernel
def bound_by_envelopes(worker: Worker, scanner: Scanner, traits: Traits, columns: Indices) -> None:
    """Fill in the histograms' `most_parts` for some large parts of these guesses, if that pays."""
    most_parts = scanner.histograms.most_parts
    is_large = len(scanner.position.members) >= worker.tuning.envelopes_from
    is_long = len(columns) >= worker.tuning.envelope_guesses
    if is_large and is_long and scanner.is_even and worker.rules & USE_ENVELOPES:
        envelopes = _list_envelopes(worker, scanner, traits, columns, most_parts)
        _scan(worker, scanner, traits, envelopes)
        for part in range(len(most_parts)):  # So far it holds the slots.
            if most_parts[part] > 0:
                most_parts[part] = _most_parts_in(envelopes, most_parts[part])
