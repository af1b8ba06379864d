"""Bounds the large parts of thousands of guesses by scanning a few hundred sets that hold them.

A part is the candidates that give certain answers to a guess's questions. Keep only those answers
that are traits, and the set grows a little. That is the part's *envelope*. Guesses that differ only
in their rare letters share their envelopes.

A guess that is legal for a part is legal for its envelope, and makes at least as many parts of it.
So one scan of an envelope gives a `most_parts` to every part in it, and that refutes most guesses.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_helper
from wordle_tree.search.jit.primitives import Span, clear, lowest_bit, window
from wordle_tree.search.jit.structs import Indices, Numbers, Shorts, Struct
from wordle_tree.search.kernels.core.legality import is_binding
from wordle_tree.search.kernels.core.state import HASH_FACTOR, USE_ENVELOPES, Worker
from wordle_tree.search.kernels.prune.dominance import sort_falling
from wordle_tree.search.kernels.prune.traits import Traits, asked_by
from wordle_tree.search.kernels.scan.batches import BATCH, Scanner, load_fact, load_row, scan_batch
from wordle_tree.search.kernels.scan.histograms import witness_of
from wordle_tree.search.kernels.scan.planes import count_in

_SLOTS = 1 << 13
"""The hash table's size. Once it is half full, further parts get no envelope."""
_SMALLEST_SHARE = 60
"""A part with less than one in so many of the position's candidates gets no envelope."""
_GRADE_OF_ALL = 64
"""Envelopes are sorted by grades of demand. This grade is a demand of the position's own size."""
_TOP_GRADE = 1023


class Envelopes(Struct):
    """A hash table of envelopes. Slot 0 is the whole position, which needs no traits."""

    traits: Indices  # Those that define the envelope, or 0 in an empty slot.
    demand: Numbers  # The sizes of the parts in it, added up.
    most_parts: Indices  # What its scan found, or 0.
    count: int
    slots: Shorts  # For each part in the histograms, that of its envelope. Empty if all are 0.


@helper
def _slot_of(envelopes: Envelopes, traits: int) -> int:
    """The envelope's slot, or the empty one that it would take."""
    slot = traits * HASH_FACTOR >> 40 & _SLOTS - 1
    while envelopes.traits[slot] != traits and (slot == 0 or envelopes.traits[slot] != 0):
        slot = slot + 1 & _SLOTS - 1
    return slot


@kernel
def _list_envelopes(
    worker: Worker, scanner: Scanner, traits: Traits, columns: Indices, envelopes: Envelopes
) -> None:
    """Put the envelopes of these guesses' large parts in the table."""
    position, histograms = scanner.position, scanner.histograms
    least = max(1, worker.tuning.envelope_part, len(position.members) // _SMALLEST_SHARE)
    for column in columns:
        asked = asked_by(worker, traits, position.matrix.guesses[column])
        for part in range(histograms.starts[column], histograms.starts[column + 1]):
            if histograms.sizes[part] >= least and 2 * envelopes.count < _SLOTS:
                own = asked & traits.of_row[witness_of(position, column, histograms.codes[part])]
                envelopes.slots[part] = slot = _slot_of(envelopes, own)
                envelopes.count += envelopes.demand[slot] == 0
                envelopes.traits[slot] = own
                envelopes.demand[slot] += histograms.sizes[part]


@helper
def _by_demand(worker: Worker, envelopes: Envelopes, size: int) -> Span[int]:
    """The slots that are taken, with the most demand first."""
    slots, grades = worker.arena.new_indices(envelopes.count + 1), worker.arena.new_indices(_SLOTS)
    count = 0
    for slot in range(_SLOTS):
        grades[slot] = min(_GRADE_OF_ALL * envelopes.demand[slot] // size, _TOP_GRADE)
        slots[count] = slot
        count += envelopes.traits[slot] != 0
    sort_falling(worker, window(slots, 0, count), grades, _TOP_GRADE)
    return window(slots, 0, count)


@helper
def _load(worker: Worker, scanner: Scanner, traits: Traits, lane: int, own: int) -> None:
    """Put the envelope with these traits into the batch, with those that are facts in this mode."""
    for row in scanner.position.members:
        load_row(scanner, lane, row, traits.of_row[row] & own == own)
    while own:
        fact, own = traits.facts[lowest_bit(own)], own & own - 1
        if is_binding(worker, fact):
            load_fact(scanner, lane, fact)


@scoped_helper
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
            saved = max(2, count_in(scanner.best, lane))
            envelopes.most_parts[batch[lane]] = min(saved, scanner.position.most_parts)


@helper
def _inherit(envelopes: Envelopes) -> None:
    """Give each envelope that was not scanned the `most_parts` of one with fewer traits."""
    for slot in range(_SLOTS):
        traits = envelopes.traits[slot]
        while traits != 0 and envelopes.most_parts[slot] == 0:
            traits &= traits - 1
            envelopes.most_parts[slot] = envelopes.most_parts[_slot_of(envelopes, traits)]


@kernel
def scan_envelopes(worker: Worker, scanner: Scanner, traits: Traits, columns: Indices) -> Envelopes:
    """The envelopes of these guesses' large parts, in the arena. There are none unless they pay."""
    arena, position, envelopes = worker.arena, scanner.position, Envelopes(worker.arena)
    is_large = len(position.members) >= worker.tuning.envelopes_from
    is_long = len(columns) >= worker.tuning.envelope_guesses
    may_pay = is_large and is_long and scanner.is_even and worker.rules & USE_ENVELOPES != 0
    envelopes.most_parts = clear(arena.new_indices(_SLOTS if may_pay else 1))
    envelopes.most_parts[0] = position.most_parts
    if may_pay:
        envelopes.traits = clear(arena.new_indices(_SLOTS))
        envelopes.demand = clear(arena.new_numbers(_SLOTS))
        envelopes.slots = clear(arena.new_shorts(scanner.histograms.end))
        _list_envelopes(worker, scanner, traits, columns, envelopes)
        _scan(worker, scanner, traits, envelopes)
        _inherit(envelopes)
    return envelopes


@helper
def most_parts_at(envelopes: Envelopes, place: int) -> int:
    """The `most_parts` of the part at this place in the histograms."""
    return envelopes.most_parts[envelopes.slots[place] if len(envelopes.slots) > 0 else 0]
