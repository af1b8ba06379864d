"""Partitions a position by a guess, and gives each part the lower bound that its size implies."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import Span, window
from wordle_tree.search.kernels.core.state import (
    EXACT,
    FRESH,
    IMPOSSIBLE,
    LATE,
    MISSES,
    TOTAL,
    Matrix,
    Partition,
    Subproblem,
    Worker,
    contains,
    new_subproblems,
)


@helper
def most_found(position: Subproblem, guesses: int) -> int:
    """How many of the candidates so many guesses can find, at most.

    Where no guess makes more than K parts, two guesses find at most K, three at most K * K, and
    so on. Of a family, each guess after the first finds at most K - 1 more: see `families`.
    """
    size, parts, found = len(position.members), position.most_parts, int(guesses > 0)
    for _ in range(1, guesses):
        if found >= size:
            break
        found = found + parts - 1 if position.is_family else found * parts
    return found


@helper
def weight_unfound(position: Subproblem, guesses: int) -> int:
    """The least weight that so many guesses leave unfound: all but the heaviest `most_found`."""
    members, found = position.members, most_found(position, guesses)
    if found >= len(members) or position.heaviest == position.lightest:
        return max(0, len(members) - found) * position.lightest
    weight = position.weight
    for row in window(members, 0, found):
        weight -= position.weights[row]
    return weight


@helper
def bound_by_size(position: Subproblem) -> None:
    """Start the position's lower bound afresh, from its size and weights alone.

    A total is the sum, over the guesses, of a step times the weight still unfound before each. That
    is W before the first, at least W less the heaviest weight before the second, and then at least
    `weight_unfound`. Guessing the heaviest reaches the bound if only those two terms can count.
    """
    size, left, limit = len(position.members), position.left, position.limit
    sees_end = max(position.horizon, 1) >= left  # An estimate must not depend on `most_parts`.
    if sees_end and position.measure != MISSES and size > most_found(position, limit):
        exact, bound = True, IMPOSSIBLE
    elif position.counts_late:
        exact = size <= left or (left <= 1 and (position.measure == MISSES or size <= limit))
        bound = weight_unfound(position, left) * sees_end
    elif position.measure == TOTAL:
        exact = size <= 2 or position.is_free_after(2)
        bound = position.perfect_cost
        for guesses in range(2, position.horizon + 2):
            unfound = weight_unfound(position, guesses)
            bound += position.step(guesses) * unfound
            if unfound == 0:
                break
    else:
        exact, bound = size <= left, 0
    position.bound, position.stage = bound, EXACT if exact else FRESH
    position.by_candidate, position.achieved, position.families_fit = -1, IMPOSSIBLE, 0


@helper
def weigh(position: Subproblem) -> None:
    weight = len(position.members) * position.lightest
    if position.heaviest > position.lightest:
        weight = 0
        for row in position.members:
            weight += position.weights[row]
    position.weight = weight


@kernel
def clipped(worker: Worker, position: Subproblem, budget: int) -> Subproblem:
    """A copy for a scan of late weight, with every weight cut down to the budget, in the arena.

    A late weight below the budget is the same for both, and the scan rounds light words less
    coarsely in the copy. Never store a cost for it.
    """
    if not (position.counts_late and 0 < budget < position.heaviest):
        return position
    other = worker.arena.copy_of(position)
    other.weights = worker.arena.new_numbers(position.members[len(position.members) - 1] + 1)
    for row in position.members:
        other.weights[row] = min(position.weights[row], budget)
    weigh(other)
    return other


@helper
def _has_equal_weights(position: Subproblem) -> bool:
    return position.heaviest == position.lightest > 0


@kernel
def with_measure(
    worker: Worker, position: Subproblem, measure: int, left: int, horizon: int
) -> Subproblem:
    """The same candidates under another measure or limit, as a new position in the arena."""
    other = worker.arena.copy_of(position)
    other.measure, other.left = measure, min(left, len(position.members))
    other.horizon = min(horizon, other.left)
    other.is_shallow = 0
    other.known_costs = window(position.known_costs, 0, 0)
    other.steps = window(position.steps, 0, len(position.steps) * (measure == TOTAL))
    if worker.safe and (measure == MISSES or position.measure == MISSES):
        other.weights = worker.ones if measure == MISSES else other.matrix.weights
        weigh(other)
    # The excesses still hold if they are in the same units, or only count candidates.
    is_alike = measure == position.measure and min(other.left, position.left) > 2
    if not (is_alike or (_has_equal_weights(position) and _has_equal_weights(other))):
        other.excesses = window(position.excesses, 0, 0)
    bound_by_size(other)
    return other


@helper
def as_plain_total(worker: Worker, position: Subproblem, left: int) -> Subproblem:
    """The same candidates under a total in which every guess costs 1, in the arena."""
    other = worker.arena.copy_of(position)
    other.steps = window(position.steps, 0, 0)
    return with_measure(worker, other, TOTAL, left, left)


@helper
def _group(
    worker: Worker, position: Subproblem, column: int, grouped: Span[int], ends: Span[int]
) -> int:
    """Sort the members by feedback into `grouped`, note where each part ends, and count those."""
    matrix, members, tally = position.matrix, position.members, worker.code_tally
    codes, found = worker.arena.new_indices(len(members)), worker.arena.new_indices(len(ends))
    count = end = 0
    for index in range(len(members)):
        found[count] = codes[index] = code = matrix.cell(members[index], column)
        count += tally[code] == 0
        tally[code] += 1
    for number in range(count):
        tally[found[number]], end = end, end + tally[found[number]]
        ends[number] = end
    for index in range(len(members)):
        place = tally[codes[index]]
        grouped[place], tally[codes[index]] = members[index], place + 1
    for code in window(found, 0, count):
        tally[code] = 0
    return count


@helper
def new_part(
    worker: Worker, parent: Subproblem, column: int, members: Span[int], most_parts: int
) -> Subproblem:
    part = Subproblem(worker.arena)
    part.matrix, part.parent, part.column = parent.matrix, parent, column
    part.members, size, part.is_relaxed = members, len(members), parent.is_relaxed
    part.measure, part.slack, part.most_parts = parent.measure, parent.slack, most_parts
    part.weights, part.width, part.is_family = parent.weights, parent.width, parent.is_family
    part.shortlists = parent.shortlists
    passed = int(len(parent.steps) > 1)
    part.steps = window(parent.steps, passed, len(parent.steps) - passed)
    part.left = min(parent.left - 1, size)  # No tree needs more guesses than it has candidates.
    part.horizon = min(parent.horizon - 1, part.left)
    weigh(part)
    bound_by_size(part)
    return part


@helper
def insert_by_size(parts: Span[Subproblem], count: int, part: Subproblem) -> None:
    while count > 0 and len(parts[count - 1].members) < len(part.members):
        parts[count] = parts[count - 1]
        count -= 1
    parts[count] = part


@helper
def own_cost(position: Subproblem, column: int) -> int:
    """What a guess costs apart from its parts. If it comes too late, even its own win counts."""
    if position.measure == LATE and position.left <= 0 and contains(position.members, column):
        return position.weights[column]
    return position.step(0) * position.weight * (position.measure == TOTAL)


@kernel
def partition(worker: Worker, position: Subproblem, column: int, list_all: bool) -> Partition:
    """The parts of an identified position under one guess, in the arena.

    The winning part is never listed. Parts of one or two are listed only if `list_all` is set.
    """
    arena, size = worker.arena, len(position.members)
    grouped, ends = arena.new_indices(size), arena.new_indices(size + 1)
    result = Partition(arena)
    result.count = _group(worker, position, column, grouped, ends)
    parts, listed = new_subproblems(arena, result.count), 0
    # A part of one or two that has guesses enough is found by the second guess and the third.
    small = 0 if list_all else min(2, position.left - 1)
    start = cost = seconds = thirds = 0
    for end in window(ends, 0, result.count):
        if end - start > small and grouped[start] != column:
            members = window(grouped, start, end - start)
            part = new_part(worker, position, column, members, position.most_parts)
            insert_by_size(parts, listed, part)
            listed, cost = listed + 1, min(cost + part.bound, IMPOSSIBLE)
        else:
            seconds += position.weights[grouped[start]] * (grouped[start] != column)
            thirds += position.weights[grouped[end - 1]] * (end - start - 1)
        start = end
    result.parts = window(parts, 0, listed)
    small_total = position.step(1) * (seconds + thirds) + position.step(2) * thirds
    cost += own_cost(position, column) + small_total * (position.measure == TOTAL)
    result.cost = min(cost, IMPOSSIBLE)
    return result


@helper
def count_codes(worker: Worker, matrix: Matrix, rows: Span[int], column: int) -> int:
    """How many different feedback codes these rows have in a column."""
    stamps, count = worker.stamps, 0
    worker.stamp = stamp = worker.stamp + 1
    for row in rows:
        code = matrix.cell(row, column)
        count += stamps[code] != stamp
        stamps[code] = stamp
    return count


@kernel
def count_parts(worker: Worker, position: Subproblem, column: int) -> int:
    """How many parts the guess makes, the winning one included."""
    return count_codes(worker, position.matrix, position.members, column)
