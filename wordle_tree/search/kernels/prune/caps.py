"""Raises the bounds of all guesses at once, where even the best makes few parts.

If no guess makes more than K parts, a part of n candidates has n - K that its first two guesses
cannot find, and n - K * K that its first three cannot: see `parts`. Once a guess's feedback is
sorted, those are the rows whose feedback equals that of the row K, or K * K, places earlier.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    STRIP,
    Span,
    add_tag_if_repeated,
    as_shorts,
    bits_below,
    count_changes,
    load_strip,
    store_lanes,
    strip_of,
)
from wordle_tree.search.jit.structs import Shorts, new_shorts
from wordle_tree.search.kernels.core.parts import clipped, most_found, weight_unfound, with_measure
from wordle_tree.search.kernels.core.state import (
    FITS,
    ILLEGAL,
    MOST_EXCESS,
    TOTAL,
    USE_CAPS,
    USE_SUPERSET,
    Subproblem,
    Worker,
    count_firing,
    counts_late,
    heaviest,
    stopped,
)
from wordle_tree.search.kernels.prune.families import note_if_family
from wordle_tree.search.kernels.scan.excess import (
    amounts_of,
    counts_parts,
    excess_unit,
    least_excess,
    sorter_for,
)
from wordle_tree.search.kernels.scan.sorting import MOST_AMOUNT, Sorter, sort_columns


@kernel
def learn_caps(worker: Worker, position: Subproblem) -> None:
    """Find what caps the parts of a position, where its excesses have not shown it."""
    note_if_family(worker, position)
    is_wanted = position.is_family or (counts_late(position) and position.left > 2)
    if is_wanted and not counts_parts(position) and worker.rules & USE_SUPERSET:
        mark, size = worker.arena.top, len(position.members)
        counting = with_measure(worker, position, FITS, size, size)
        position.most_parts = max(2, size - least_excess(worker, counting, size))
        worker.arena.top = mark


@helper
def is_capped(worker: Worker, position: Subproblem) -> bool:
    """Whether to ask for `capped_excesses`, in a position that has its excesses."""
    size, parts = len(position.members), position.most_parts
    if position.measure != TOTAL or not position.horizon == position.left > 3:
        return False
    is_tight = 1 < parts <= worker.tuning.capped_up_to and 2 * parts <= size < MOST_EXCESS // 3
    is_plain = counts_parts(position) and not position.matrix.wide
    return is_tight and is_plain and worker.rules & USE_CAPS != 0


@helper
def _count_late(sorter: Sorter, lag: int, late: Span[int]) -> None:
    """Add the rows whose feedback equals that of the row so many places on, or their amounts."""
    size, buffer, changes = len(sorter.rows), sorter.buffer, strip_of(late, 0)
    if len(sorter.amounts):
        tagged, sums = as_shorts(buffer), load_strip(late, 0)
        for row in range(lag, size):
            lighter = load_strip(tagged, (row - lag) * STRIP)
            sums = add_tag_if_repeated(sums, lighter, load_strip(tagged, row * STRIP))
        store_lanes(late, 0, sums)
        return
    for row in range(lag, size):
        earlier = load_strip(buffer, (row - lag) * STRIP)
        changes = count_changes(changes, earlier, load_strip(buffer, row * STRIP))
    store_lanes(sorter.excesses, 0, changes)
    for lane in range(STRIP):
        late[lane] += max(0, size - lag) - sorter.excesses[lane]


@kernel
def capped_excesses(worker: Worker, position: Subproblem, enough: int) -> Shorts:
    """Each excess below `enough`, plus the later guesses that the guess's parts need, in the arena.

    A guess that leaves every candidate in one part is marked as illegal.
    """
    plain, size, parts = position.excesses, len(position.members), position.most_parts
    excesses: Span[int] = new_shorts(worker.arena, len(plain))
    mark, late = worker.arena.top, new_shorts(worker.arena, STRIP)
    sorter = sorter_for(worker, position, amounts_of(worker, position))
    for start in range(0, len(plain), STRIP):
        store_lanes(late, 0, strip_of(late, 0))
        if bits_below(plain, start, min(enough, size - 1)) and not stopped(worker):
            sort_columns(sorter, start)
            _count_late(sorter, parts, late)
            _count_late(sorter, parts * parts, late)
        for lane in range(STRIP):
            excess = plain[start + lane]
            excesses[start + lane] = excess + late[lane] if excess < size - 1 else ILLEGAL
    count_firing(worker, USE_CAPS, True)
    worker.arena.top = mark
    return excesses


@kernel
def without_overfull(worker: Worker, position: Subproblem, budget: int) -> Shorts:
    """Where lateness counts, the excesses, but ILLEGAL if the caps alone reach the budget."""
    position = clipped(worker, position, budget)
    plain, unit, left = position.excesses, excess_unit(position), position.left
    can_sort = heaviest(position) // unit <= MOST_AMOUNT and not position.matrix.wide
    is_exact = position.horizon == left > 2 and len(position.members) < MOST_EXCESS
    may_pay = len(plain) > 0 and weight_unfound(position, left - 1) >= budget
    if not (can_sort and is_exact and may_pay and worker.rules & USE_CAPS):
        return plain
    excesses: Span[int] = new_shorts(worker.arena, len(plain))
    mark, late = worker.arena.top, new_shorts(worker.arena, STRIP)
    sorter, enough = sorter_for(worker, position, amounts_of(worker, position)), -(-budget // unit)
    for start in range(0, len(plain), STRIP):
        store_lanes(late, 0, strip_of(late, 0))
        if bits_below(plain, start, ILLEGAL) and not stopped(worker):
            sort_columns(sorter, start)
            _count_late(sorter, min(most_found(position, left - 1), len(sorter.rows)), late)
        for lane in range(STRIP):
            excesses[start + lane] = plain[start + lane] if late[lane] < enough else ILLEGAL
    count_firing(worker, USE_CAPS, True)
    worker.arena.top = mark
    return excesses
