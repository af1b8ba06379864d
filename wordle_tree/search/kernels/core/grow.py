"""Writes out a tree, choosing each guess by exact cost and tie-break, or by lookahead.

The tree goes to `worker.plan`, one record a node, each parent before its children. A record is
the node's depth, its guess, one answer that reaches it, and whether the guess can win there.
What is chosen depends on costs and on the order of the queue alone, never on the state of the
table, so the tree is the same with any memory and any number of threads.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import LANES, clear, window
from wordle_tree.search.jit.structs import Struct, copy_of, new_numbers
from wordle_tree.search.kernels.core.bounds import bound_by_candidates
from wordle_tree.search.kernels.core.branch import cost_of_guess, fits_limit, solve
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.parts import count_parts, partition, with_measure
from wordle_tree.search.kernels.core.queue import next_guess, open_queue
from wordle_tree.search.kernels.core.state import (
    EXACT,
    FITS,
    IMPOSSIBLE,
    LATE,
    MAX_GUESSES,
    MISSES,
    TOTAL,
    UNLIMITED,
    Subproblem,
    Worker,
    counts_late,
    has_bit,
    has_weightless,
    heaviest,
    last_resort,
    lightest,
    limit_of,
    playable_rows,
    stopped,
    weight_of,
)
from wordle_tree.search.kernels.prune.fitting import note_failure
from wordle_tree.search.kernels.scan.excess import run_scan

FEW_TIES = 8
"""How many tied guesses are compared where nearly all may tie."""
_LATE_TIES = 64
"""The same under LATE, where most are dismissed by their totals without being grown."""
_HOPEFUL_TRIES = 4
"""How many guesses that suit the weighted candidates are tried before any guess that fits."""


class Growth(Struct):
    """How to choose each guess."""

    lookahead: int  # The horizon to choose by, or 0 for exact costs.
    ignores_limit: int  # Whether to take the most promising guess without asking if a tree fits.
    spare_nodes: int  # Ties are compared until so many nodes have been grown.


@kernel
def grow_from(
    worker: Worker, position: Subproblem, growth: Growth, column: int, depth: int
) -> bool:
    """Write the tree that starts with this guess, and say whether it is whole."""
    mark, whole = worker.arena.top, True
    add_record(worker, position, column, depth)
    growth.spare_nodes -= 1
    for part in partition(worker, position, column, True).parts:
        whole = whole and grow(worker, part, growth, depth + 1)
    worker.arena.top = mark
    return whole


@kernel
def _grow_in_turn(worker: Worker, position: Subproblem, depth: int) -> bool:
    """Write the tree that always guesses the first candidate, and say whether it is whole."""
    mark, whole = worker.arena.top, depth <= MAX_GUESSES
    add_record(worker, position, position.members[0], depth)
    for part in partition(worker, position, position.members[0], True).parts:
        whole = whole and _grow_in_turn(worker, part, depth + 1)
    worker.arena.top = mark
    return whole


@kernel
def _perfect_guess(worker: Worker, position: Subproblem, cost: int) -> int:
    """A guess of this cost that tells all candidates apart, or -1. It wins every tie."""
    size, twice = len(position.members), 2 * position.weight
    for row in playable_rows(worker, position):
        if twice - weight_of(position, row) != cost:
            continue
        if count_parts(worker, position, row) == size:
            return row
    if cost == twice:
        scan = run_scan(
            worker,
            with_measure(worker, position, FITS, 2, 2),
            1,
            window(position.excesses, 0, 0),
            0,
        )
        for column in range(scan.block, scan.block + LANES * (scan.least == 0)):
            is_legal = has_bit(scan.legal, column)
            if is_legal and count_parts(worker, position, column) == size:
                return column
    return -1


@helper
def _most_ties(position: Subproblem) -> int:
    if position.measure == LATE and not position.width:
        return _LATE_TIES if lightest(position) > 0 else FEW_TIES
    if position.width or lightest(position) == 0:
        return 1
    return FEW_TIES if position.measure == MISSES else IMPOSSIBLE


@helper
def _probes_can_tie(position: Subproblem, cost: int) -> bool:
    if counts_late(position):
        return position.left > 1 or (lightest(position) == 0 and position.measure == MISSES)
    is_even = heaviest(position) == lightest(position)
    is_close = cost > 2 * position.weight or (cost == 2 * position.weight and not is_even)
    return is_close or lightest(position) == 0


@helper
def _could_total_less(worker: Worker, position: Subproblem, column: int, start: int) -> bool:
    """Under LATE, whether any tree for the guess has a lower total than that from `start` on."""
    if position.measure != LATE or start == worker.plan_size:
        return True
    mark, limit, total = worker.arena.top, limit_of(position), total_of_plan(worker, start)
    least = cost_of_guess(
        worker, with_measure(worker, position, TOTAL, limit, limit), column, total
    )
    worker.arena.top = mark
    return least < total


@kernel
def _grow_best(worker: Worker, position: Subproblem, growth: Growth, depth: int) -> bool:
    """Grow a tree for each guess of optimal cost, and keep the best."""
    cost = solve(worker, position, IMPOSSIBLE)
    if cost >= IMPOSSIBLE:
        return False
    if position.measure == TOTAL and cost <= 2 * position.weight:
        column = _perfect_guess(worker, position, cost)
        if column >= 0:
            return grow_from(worker, position, growth, column, depth)
    queue = open_queue(worker, position, cost + 1, _probes_can_tie(position, cost))
    start, known, ties = worker.plan_size, position.known_costs, 0
    while ties < (_most_ties(position) if growth.spare_nodes > 0 else 1) and not stopped(worker):
        column = next_guess(worker, queue, cost + 1)
        if column < 0:
            break
        is_dearer = len(known) > 0 and known[position.matrix.guesses[column]] > cost
        if is_dearer and position.measure != MISSES:
            continue
        if not could_be_shallower(worker, position, column, start):
            continue
        found = cost + 1 if is_dearer else cost_of_guess(worker, position, column, cost + 1)
        if found > cost and position.measure == MISSES:
            ties += ties > 0  # Ties may be rare and each refutation dear, so every look counts.
        elif found >= UNLIMITED:
            note_failure(worker, queue, column)
        elif found <= cost:
            middle, ties = worker.plan_size, ties + 1
            if _could_total_less(worker, position, column, start):
                if not grow_from(worker, position, growth, column, depth):
                    return False
                keep_better_plan(worker, start, middle)
    return ties > 0


@kernel
def _choose_by_lookahead(worker: Worker, position: Subproblem, growth: Growth) -> int:
    """The guess with the least estimated cost among those that can win in time, or -1."""
    bound_by_candidates(worker, position)
    if position.stage == EXACT and position.achieved < IMPOSSIBLE:
        return position.choice
    queue = open_queue(worker, position, IMPOSSIBLE, True)
    best, choice, tried = IMPOSSIBLE, -1, 0
    must_fit = position.measure != MISSES and not growth.ignores_limit
    while best > position.bound and not stopped(worker):
        column = next_guess(worker, queue, best)
        if column < 0 or (choice >= 0 and 0 < position.width <= tried):
            break
        if count_parts(worker, position, column) == 1:
            continue
        tried += 1
        is_searched = growth.lookahead > 1 and position.measure != FITS
        cost = cost_of_guess(worker, position, column, best) if is_searched else 0
        if cost < best and (not must_fit or fits_limit(worker, position, column)):
            best, choice = cost, column
        elif (tried == 1 and must_fit and not fits_limit(worker, position, -1)) or (
            tried >= _HOPEFUL_TRIES and has_weightless(position)
        ):
            break
        elif cost < best and not has_weightless(position):
            note_failure(worker, queue, column)
    return choice


@kernel
def _grow_by_lookahead(worker: Worker, position: Subproblem, growth: Growth, depth: int) -> bool:
    column, left = -1, position.left
    if position.weight > 0:
        estimate = with_measure(worker, position, position.measure, left, growth.lookahead)
        column = _choose_by_lookahead(worker, estimate, growth)
    if column < 0 and (lightest(position) == 0 or position.measure == LATE):
        measure, left = MISSES if position.measure == MISSES else FITS, limit_of(position)
        column = _choose_by_lookahead(
            worker, with_measure(worker, position, measure, left, left), growth
        )
    return column >= 0 and grow_from(worker, position, growth, column, depth)


@helper
def _has_no_choice(worker: Worker, position: Subproblem, growth: Growth) -> bool:
    """Whether to try the candidates one at a time, the heaviest first."""
    is_last = limit_of(position) == 1 and (growth.lookahead or worker.safe)
    if len(position.members) <= 2 or is_last:
        return True
    return len(position.members) <= position.left and len(playable_rows(worker, position)) == 0


@helper
def _simplified(worker: Worker, position: Subproblem, growth: Growth) -> Subproblem:
    """A position under LATE, as one under TOTAL if all of it will be late or none need be."""
    left, limit = position.left, limit_of(position)
    if growth.lookahead and left > 1:
        is_prompt = solve(worker, with_measure(worker, position, FITS, left, left), IMPOSSIBLE) == 0
        cost = 0 if is_prompt else -1
    else:
        cost = solve(worker, position, IMPOSSIBLE)
    if cost == position.weight or position.weight == 0:
        return with_measure(worker, position, TOTAL, limit, limit)
    if cost == 0 and lightest(position) > 0:
        return with_measure(worker, position, TOTAL, left, left)
    return position


@kernel
def grow(worker: Worker, position: Subproblem, growth: Growth, depth: int) -> bool:
    """Write a tree whose first guess is made at `depth`, and say whether it is whole."""
    mark, start = worker.arena.top, worker.plan_size
    identify(worker, position)
    if position.measure == MISSES and position.left <= 0:
        # Too late to save any of these: solve them in few guesses, without paying for a proof.
        position = with_measure(worker, position, TOTAL, MAX_GUESSES + 1 - depth, MAX_GUESSES)
        growth = copy_of(worker.arena, growth)
        growth.lookahead = growth.lookahead or 2
    elif position.measure == MISSES and fits_limit(worker, position, -1):
        position = with_measure(worker, position, TOTAL, position.left, position.left)
    elif position.measure == LATE:
        position = _simplified(worker, position, growth)
    is_hasty = growth.lookahead and (position.measure != LATE or position.left > 1)
    if position.bound >= IMPOSSIBLE:
        whole = False
    elif _has_no_choice(worker, position, growth) and len(playable_rows(worker, position)) == 0:
        whole = _grow_in_turn(worker, position, depth)
    elif _has_no_choice(worker, position, growth):
        whole = grow_from(worker, position, growth, position.members[0], depth)
    elif is_hasty or (position.weight == 0 and position.measure == TOTAL):
        whole = _grow_by_lookahead(worker, position, growth, depth)
    else:
        whole = _grow_best(worker, position, growth, depth)
    if worker.plan_size == start and last_resort(worker, position) < IMPOSSIBLE:
        whole = _grow_in_turn(worker, position, depth)
    worker.arena.top = mark
    return whole and not stopped(worker)


# The records that `grow` writes, and the order that breaks ties between trees.
#
# The lesser weighted total wins; then the fewer answers at the deepest level, then at the next; and
# last the fewer offensive probes.

DEPTH, GUESS, WITNESS, WINS = range(4)
RECORD = 4


@helper
def _is_candidate(position: Subproblem, column: int) -> bool:
    found = False
    for row in position.members:
        found |= row == column
    return found


@helper
def add_record(worker: Worker, position: Subproblem, column: int, depth: int) -> None:
    plan, at, guesses = worker.plan, worker.plan_size, position.matrix.guesses
    plan[at + DEPTH], plan[at + GUESS] = depth, guesses[column]
    plan[at + WITNESS], plan[at + WINS] = (
        guesses[position.members[0]],
        _is_candidate(position, column),
    )
    worker.plan_size += RECORD


@helper
def total_of_plan(worker: Worker, start: int) -> int:
    """The total of the tree from `start` on."""
    plan, total = worker.plan, 0
    for at in range(start, worker.plan_size, RECORD):
        if plan[at + WINS]:
            total += (plan[at + DEPTH] - plan[start + DEPTH] + 1) * worker.weights[plan[at + GUESS]]
    return total


@kernel
def could_be_shallower(worker: Worker, position: Subproblem, column: int, start: int) -> bool:
    """Whether a guess of equal cost might beat the tree from `start` on, if there is one.

    All but one candidate of each part need three guesses or more, which settles the matter when
    the rival tree never needs four.
    """
    plan, parts = worker.plan, count_parts(worker, position, column)
    if parts == 1 or start == worker.plan_size or position.measure != TOTAL:
        return parts > 1
    needing_three = 0
    for at in range(start, worker.plan_size, RECORD):
        if plan[at + DEPTH] - plan[start + DEPTH] > 2 or plan[at + GUESS] >= worker.inoffensive:
            return True
        needing_three += plan[at + DEPTH] - plan[start + DEPTH] == 2
    wins_sooner = _is_candidate(position, column) and not plan[start + WINS]
    return len(position.members) - parts < needing_three + wins_sooner


@kernel
def keep_better_plan(worker: Worker, start: int, middle: int) -> None:
    """Of the trees before and after `middle`, keep the better at `start`; the first if they tie."""
    plan, end, mark = worker.plan, worker.plan_size, worker.arena.top
    surplus = new_numbers(worker.arena, MAX_GUESSES + 2)  # Offensive words, and then by depth.
    clear(surplus)
    difference = 0
    for at in range(start, end, RECORD):
        sign = 1 if at < middle else -1
        surplus[0] += sign * (plan[at + GUESS] >= worker.inoffensive)
        if plan[at + WINS]:
            surplus[plan[at + DEPTH]] += sign
            difference += sign * plan[at + DEPTH] * worker.weights[plan[at + GUESS]]
    for depth in range(len(surplus) - 1, -1, -1):
        difference = difference or surplus[depth]
    worker.arena.top, worker.plan_size = mark, middle
    if difference > 0 or start == middle:
        for at in range(middle, end):
            plan[start + at - middle] = plan[at]
        worker.plan_size = start + end - middle
