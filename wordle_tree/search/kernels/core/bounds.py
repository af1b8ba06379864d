"""Lower bounds that need no recursion: from trying the candidates, and from one scan.

After one guess all but its own weight is unfound, and after two at least its excess is. So with
steps a, b and c, a guess's total is at least (a + b)W + c * excess - b * its own weight. The
comments below speak of the plain total, in which each step is 1.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_helper
from wordle_tree.search.jit.primitives import LANES, Span
from wordle_tree.search.kernels.core.legality import columns_to_scan
from wordle_tree.search.kernels.core.parts import clipped
from wordle_tree.search.kernels.core.state import (
    EXACT,
    IMPOSSIBLE,
    SCANNED,
    TOTAL,
    USE_CANDIDATES,
    USE_PAIRS,
    Subproblem,
    Worker,
    divide_up,
    last_resort,
    playable_rows,
)
from wordle_tree.search.kernels.prune.killers import can_separate
from wordle_tree.search.kernels.scan.excess import (
    counts_only,
    counts_parts,
    excess_price,
    excess_unit,
    least_excess,
    run_scan,
)


@helper
def excess_of(
    worker: Worker, position: Subproblem, rows: Span[int], column: int, most: int, most_size: int
) -> tuple[int, int]:
    """A guess's excess on some rows, and its largest part. Counting stops past either limit."""
    matrix, stamps, first = position.matrix, worker.stamps, worker.stamp
    worker.stamp += len(rows)
    excess = largest = 0
    for row in rows:
        code = matrix.cell(row, column)
        seen = max(stamps[code], first)  # How far it is above `first` is the part's size so far.
        stamps[code] = seen + 1
        excess += position.weights[row] * (seen > first)
        largest = max(largest, seen + 1 - first)
        if (excess > most) | (largest > most_size):
            break
    return excess, largest


@helper
def _total_by_candidates(worker: Worker, position: Subproblem) -> None:
    """Bound the total by trying each candidate as the guess.

    A candidate costs at least 2W + excess - its weight, and exactly that if no part exceeds two.
    A probe costs at least 2W, so the best candidate often settles the position without a scan.
    """
    by_probe, least, step = position.probe_cost, IMPOSSIBLE, position.step(2)
    most_size = 1 if position.left == 2 else len(position.members)
    for row in playable_rows(worker, position):
        base = by_probe - position.step(1) * position.weights[row]
        most_excess = min(least, position.achieved - 1) - base
        if most_excess < 0:
            break
        if step != 1:
            most_excess = most_excess // step if step > 0 else IMPOSSIBLE
        excess, largest = excess_of(worker, position, position.members, row, most_excess, most_size)
        if excess <= most_excess and largest <= most_size:
            least = base + step * excess
            if largest <= 2 or position.is_free_after(3):
                position.achieved, position.choice = least, row
    position.by_candidate = least
    position.bound = max(position.bound, min(least, by_probe))


@kernel
def bound_by_candidates(worker: Worker, position: Subproblem) -> None:
    """Tighten the bound by trying each candidate as the guess. They are legal in every mode."""
    most = worker.tuning.candidates_up_to * (1 if position.measure == TOTAL else position.left)
    is_needless = position.by_candidate >= 0 or len(position.members) > most
    if is_needless or position.has_weightless or not worker.rules & USE_CANDIDATES:
        return
    if position.measure == TOTAL:
        _total_by_candidates(worker, position)
    else:
        position.by_candidate, most_size = 0, position.left - 1
        for row in playable_rows(worker, position):
            _, largest = excess_of(worker, position, position.members, row, IMPOSSIBLE, most_size)
            if largest <= most_size:  # Each part can be tried in turn.
                position.achieved, position.choice = 0, row
                break
    if position.achieved <= position.bound:
        worker.count_firing(USE_CANDIDATES, True)
        position.stage = EXACT


@helper
def _bound_by_probes(worker: Worker, position: Subproblem, least: int) -> None:
    """Combine the candidates' bound with the least excess."""
    by_probe = position.probe_cost + least * excess_price(position)
    if position.left == 2 and least > 0:
        by_probe = IMPOSSIBLE
    position.bound = max(position.bound, min(position.by_candidate, by_probe))
    if _parts_are_small(position, least):
        position.achieved = min(position.achieved, by_probe)


@helper
def _read_candidates(worker: Worker, position: Subproblem, excesses: Span[int]) -> None:
    """Bound the cost of guessing a candidate by the excesses that a scan found."""
    price, least = excess_price(position), IMPOSSIBLE
    for row in playable_rows(worker, position):
        if position.left > 2 or excesses[row] == 0:
            least = min(least, excesses[row] * price - position.step(1) * position.weights[row])
    position.by_candidate = min(position.probe_cost + least, IMPOSSIBLE)


@scoped_helper
def _total_by_scan(worker: Worker, position: Subproblem) -> None:
    """Bound the total by the least 2W + excess - own weight.

    Unless the candidates were tried already, the scan keeps the excesses of the leading columns,
    where they are. If they were, and one costs no more than any probe can, no scan is needed.
    """
    members, was_tried = position.members, position.by_candidate >= 0
    if not was_tried or position.by_candidate > position.probe_cost:
        excesses, least = position.excesses, position.least_excess
        if len(excesses) == 0 or least >= position.excesses_exact_below:
            columns = 0 if was_tried else members[len(members) - 1] // LANES * LANES + LANES
            excesses = worker.arena.new_shorts(columns)
            least = run_scan(worker, position, columns_to_scan(worker, position), excesses).least
        if not was_tried:
            _read_candidates(worker, position, excesses)
        _bound_by_probes(worker, position, least)
        position.by_candidate = position.by_candidate if was_tried else -1


@helper
def _parts_are_small(position: Subproblem, excess: int) -> bool:
    """Whether a guess with this excess surely leaves no part of more than two."""
    if counts_only(position):
        return excess <= 1
    return excess == 0 and position.lightest >= excess_unit(position)


@scoped_helper
def _misses_by_scan(worker: Worker, position: Subproblem, budget: int) -> bool:
    """With two guesses left the excess is exactly what is missed. Say whether the scan found it."""
    is_late = position.counts_late
    scanned = clipped(worker, position, budget)
    unit, is_wide = excess_unit(scanned), len(position.matrix.guesses) > worker.tuning.pairs_above
    enough = divide_up(min(budget, scanned.weight + 1), unit) if is_late else 1
    if enough == 1 and counts_parts(scanned) and is_wide and worker.rules & USE_PAIRS:
        least = int(not can_separate(worker, scanned))
    else:
        least = min(enough, least_excess(worker, scanned))
    missed = least * (unit if is_late else IMPOSSIBLE)
    position.bound = max(position.bound, min(missed, last_resort(worker, position)))
    if least < enough and (unit == 1 or counts_only(scanned)):
        position.achieved = missed
    return least < enough


@kernel
def bound_by_scan(worker: Worker, position: Subproblem, budget: int) -> None:
    """Tighten an identified position's bound by one scan."""
    complete = True
    if position.measure == TOTAL and (position.step(2) > 0 or position.left <= 2):
        _total_by_scan(worker, position)
    elif position.measure != TOTAL and position.left <= 2:
        complete = _misses_by_scan(worker, position, budget)
    if position.achieved <= position.bound or (complete and position.horizon == 1):
        position.stage = EXACT
    elif complete:
        position.stage = SCANNED
