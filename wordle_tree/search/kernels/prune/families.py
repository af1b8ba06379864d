"""Finds families such as _ILLS or SHA_E: candidates that differ in one place only.

They are the hardest words to tell apart, and if a family is infeasible with the guesses left, so is
any set that holds it. A family is small, so it can be tested in microseconds, where a search of the
whole set might take minutes.

A guess tells a member apart only by using its own letter, which no other member shares; all the
rest stay in one part. So a guess with at most K parts takes at most K - 1 members off a family,
and d guesses solve no family of more than 1 + (d - 1)(K - 1).
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import Span, window
from wordle_tree.search.jit.structs import Indices
from wordle_tree.search.kernels.core.legality import identify, relax
from wordle_tree.search.kernels.core.parts import bound_by_size, insert_by_size, weigh
from wordle_tree.search.kernels.core.state import (
    ENDLESS,
    FITS,
    NORMAL,
    TOTAL,
    USE_FAMILIES,
    Partition,
    Subproblem,
    Worker,
    new_subproblems,
)


@helper
def _families_of(worker: Worker, position: Subproblem, row: int) -> Span[int]:
    start = position.matrix.guesses[row] * worker.length
    return window(worker.families, start, worker.length)


@helper
def new_subset(worker: Worker, position: Subproblem, rows: Span[int], measure: int) -> Subproblem:
    """Some of the members under the position's facts. Its weight and bound are not yet valid."""
    subset = worker.arena.copy_of(position)
    relax(worker, subset)
    subset.members, subset.measure, subset.horizon = rows, measure, subset.left
    subset.excesses, subset.has_key = window(subset.excesses, 0, 0), 0
    subset.known_costs = window(subset.known_costs, 0, 0)
    subset.column = -1  # It keeps the position's facts: no guess leads to it.
    return subset


@kernel
def weighed_subset(worker: Worker, position: Subproblem, rows: Indices) -> Subproblem:
    """Some of the members under the position's own measure and facts, in the arena."""
    subset = new_subset(worker, position, rows, position.measure)
    weigh(subset)
    bound_by_size(subset)
    return subset


@helper
def _keeps_its_probes(worker: Worker, position: Subproblem, count: int) -> bool:
    """Whether the first `count` members alone may play every word that all of them may."""
    keeps = True
    for row in window(position.members, count, len(position.members) - count):
        keeps &= worker.may_probe(position.matrix.guesses[row])
    return keeps


@kernel
def without_guarantee(worker: Worker, position: Subproblem) -> Subproblem:
    """An identified copy with no weightless candidates and, under LATE, no limit.

    Its cost is a lower bound, because a tree that keeps the guarantee is also a tree for the copy,
    with the same legal guesses and the same cost.
    """
    counted = new_subset(worker, position, position.counted_rows, position.measure)
    counted.horizon, counted.slack = position.horizon, ENDLESS
    if counted.is_relaxed and _keeps_its_probes(worker, position, len(counted.members)):
        counted.is_relaxed, counted.most_parts = position.is_relaxed, position.most_parts
    identify(worker, counted)
    bound_by_size(counted)
    return counted


@helper
def _new_family(worker: Worker, position: Subproblem, size: int) -> Subproblem:
    family = new_subset(worker, position, worker.arena.new_indices(size), FITS)
    family.is_family, family.most_parts = 1, min(family.most_parts, worker.length + 1)
    return family


@helper
def note_if_family(worker: Worker, position: Subproblem) -> None:
    """Set `is_family` if all the members belong to one family."""
    for place in range(worker.length if worker.rules & USE_FAMILIES else 0):
        number = _families_of(worker, position, position.members[0])[place]
        for row in position.members:
            if _families_of(worker, position, row)[place] != number:
                number = 0
                break
        if number > 0:
            position.is_family = 1


@helper
def _gather(worker: Worker, position: Subproblem, smallest: int, found: Span[Subproblem]) -> int:
    """Turn each tally of at least `smallest` into a family, and leave every tally at zero."""
    tally, count = worker.tally, 0
    filled = worker.arena.new_indices(len(found))
    for row in position.members:
        for number in _families_of(worker, position, row):
            if tally[number] >= smallest:
                found[count], filled[count] = _new_family(worker, position, tally[number]), 0
                count += 1
                tally[number] = -count  # From here on it points to the family.
            index = -1 - tally[number]
            if index >= 0:
                found[index].members[filled[index]] = row
                filled[index] += 1
            if index < 0 or filled[index] == len(found[index].members):
                tally[number] = 0
    return count


@kernel
def large_families(worker: Worker, position: Subproblem) -> Partition:
    """The position's families that may be too large for it, largest first, in the arena."""
    for row in position.members:
        for number in _families_of(worker, position, row):
            worker.tally[number] += number > 0
    # Where probes are free, a guess can nearly always take two members off. A position that is
    # itself a family always counts.
    smallest = max(3, 2 * position.left if worker.mode == NORMAL else position.left + 1)
    smallest = min(smallest, max(3, len(position.members)))
    found = new_subproblems(worker.arena, len(position.members) * worker.length // smallest)
    families = Partition(worker.arena)
    families.parts = window(found, 0, _gather(worker, position, smallest, found))
    for index in range(len(families.parts)):
        bound_by_size(found[index])
        insert_by_size(found, index, found[index])
    return families


@helper
def may_hold_infeasible_family(worker: Worker, position: Subproblem) -> bool:
    """Whether looking for one pays. Where probes are free, only a large family does not fit."""
    if position.is_family or not 2 < position.left < len(position.members):
        return False
    may_be_large = worker.mode != NORMAL or len(position.members) > 3 * position.left
    is_tight = position.measure == FITS or (position.measure == TOTAL and may_be_large)
    return is_tight and worker.rules & USE_FAMILIES != 0
