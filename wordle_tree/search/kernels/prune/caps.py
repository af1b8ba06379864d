"""Raises the lower bounds of all guesses at once, where even the best guess makes few parts.

Suppose that no guess makes more than K parts. Then a part of n candidates has at least n - K that
its first two guesses cannot find, and n - K * K that its first three cannot: see `most_found`.
Each of those costs one more guess. To count them for a guess, sort its feedback: they are the rows
whose feedback equals that of the row K, or K * K, places away.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import (
    STRIP,
    Span,
    add_tag_if_repeated,
    as_shorts,
    bits_below,
    clear,
    count_changes,
    load_strip,
    store_lanes,
    strip_of,
    window,
)
from wordle_tree.search.jit.structs import Shorts
from wordle_tree.search.kernels.core.parts import clipped, most_found, weight_unfound, with_measure
from wordle_tree.search.kernels.core.state import (
    FITS,
    ILLEGAL,
    IMPOSSIBLE,
    MOST_EXCESS,
    TOTAL,
    USE_CAPS,
    USE_SUPERSET,
    Subproblem,
    Worker,
    divide_up,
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


@scoped_kernel
def learn_caps(worker: Worker, position: Subproblem) -> None:
    """Set `is_family` and `most_parts`, where the position's excesses have not shown them."""
    note_if_family(worker, position)
    is_wanted = position.is_family or (position.counts_late and position.left > 2)
    if is_wanted and not counts_parts(position) and worker.rules & USE_SUPERSET:
        size = len(position.members)
        counting = with_measure(worker, position, FITS, size, size)
        position.most_parts = max(2, size - least_excess(worker, counting, size))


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
    """Add to `late` the number, or weight, of the rows of each part beyond its heaviest `lag`."""
    size, buffer, changes = len(sorter.rows), sorter.buffer, strip_of(late, 0)
    if lag >= size:
        return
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
        late[lane] += size - lag - sorter.excesses[lane]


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
