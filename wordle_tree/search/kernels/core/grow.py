"""Writes out a tree, choosing each guess by exact cost and tie-break, or by lookahead.

The tree goes to `worker.plan` as a record for each node, in depth-first order. A record holds the
node's depth, its guess, one answer that reaches it, and whether the guess can win there.

Among trees of equal cost, the one with the lower weighted total wins, with a lost game counted as
one guess over the limit. Next comes the one with fewer answers at the deepest level, then at the
level above, and last the one with fewer offensive probes.
Choices depend only on costs and on the order of the queue, never on the state of the transposition
table, so the tree is the same with any memory and any number of threads.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import LANES, clear, window
from wordle_tree.search.jit.structs import Struct
from wordle_tree.search.kernels.core.bounds import bound_by_candidates
from wordle_tree.search.kernels.core.branch import cost_of_guess, fits_limit, fits_within, solve
from wordle_tree.search.kernels.core.legality import columns_to_scan, identify
from wordle_tree.search.kernels.core.parts import (
    as_plain_total,
    count_parts,
    partition,
    with_measure,
)
from wordle_tree.search.kernels.core.queue import next_guess, open_queue
from wordle_tree.search.kernels.core.state import (
    ENDLESS,
    EXACT,
    FITS,
    IMPOSSIBLE,
    LATE,
    MAX_GUESSES,
    MISSES,
    TOTAL,
    Subproblem,
    Worker,
    contains,
    copy_into,
    has_bit,
    last_resort,
    playable_rows,
)
from wordle_tree.search.kernels.prune.fitting import note_failure, try_queued
from wordle_tree.search.kernels.prune.screen import screen_queue
from wordle_tree.search.kernels.scan.excess import run_scan

DEPTH, GUESS, WITNESS, WINS = range(4)
RECORD = 4

_FEW_TIES = 8
"""Under MISSES, so many tied guesses are also compared by how soon they find the lost words."""
_TRIES_BY_COST = 4
"""With weightless candidates: the guesses tried by cost, after which any feasible one will do."""


class Growth(Struct):
    """How to choose each guess."""

    lookahead: int  # The horizon to choose by, or 0 for exact costs.
    ignores_limit: int  # Whether to take the most promising guess even if it is infeasible.
    spare_nodes: int  # Ties are compared until this much work is done, counted in nodes grown.
    lost_at: int  # Where steps price a loss, the depth that is one past the limit. Otherwise 0.
    skipped_ties: int  # Set if a tree of the same cost may have a lower total.


@scoped_kernel
def grow_from(
    worker: Worker, position: Subproblem, growth: Growth, column: int, depth: int
) -> bool:
    """Write the tree that starts with this guess, and say whether it is complete."""
    is_complete = True
    add_record(worker, position, column, depth)
    growth.spare_nodes -= 1
    for part in partition(worker, position, column, True).parts:
        is_complete = is_complete and grow(worker, part, growth, depth + 1)
    return is_complete


@scoped_kernel
def _grow_in_turn(worker: Worker, position: Subproblem, depth: int) -> bool:
    """Write the tree that always guesses the first candidate, and say whether it is complete."""
    is_complete = depth <= MAX_GUESSES
    add_record(worker, position, position.members[0], depth)
    for part in partition(worker, position, position.members[0], True).parts:
        is_complete = is_complete and _grow_in_turn(worker, part, depth + 1)
    return is_complete


@kernel
def _perfect_guess(worker: Worker, position: Subproblem, cost: int) -> int:
    """A guess of this cost that tells all candidates apart, or -1. It wins every tie."""
    size, saving = len(position.members), position.probe_cost - cost
    for row in playable_rows(worker, position):
        saves_enough = position.step(1) * position.weights[row] == saving
        if saves_enough and count_parts(worker, position, row) == size:
            return row
    if saving == 0 and position.step(2) > 0:  # That is the cost of a perfect probe.
        feasibility = with_measure(worker, position, FITS, 2, 2)
        legal = columns_to_scan(worker, feasibility)
        scan = run_scan(worker, feasibility, legal, window(position.excesses, 0, 0))
        for column in range(scan.block, scan.block + LANES if scan.least == 0 else 0):
            if has_bit(scan.legal, column) and count_parts(worker, position, column) == size:
                return column
    return -1


@helper
def _hides_total(position: Subproblem) -> bool:
    """Whether trees of equal cost may have different totals."""
    return position.counts_late or len(position.steps) > 0


@helper
def _has_uneven_prices(position: Subproblem) -> bool:
    """Whether a guess that splits worse may tie, and total less, by winning a heavier word."""
    return len(position.steps) > 0 and position.heaviest > position.lightest


@helper
def _compares_ties(position: Subproblem, growth: Growth) -> bool:
    is_worth_it = position.lightest > 0 or _hides_total(position)
    return is_worth_it and growth.spare_nodes > 0 and not position.width


@helper
def _probes_can_tie(position: Subproblem, cost: int) -> bool:
    """Whether a probe might be as good as the best candidate. If not, no scan is needed."""
    if position.counts_late:
        return position.left > 1 or (position.lightest == 0 and position.measure == MISSES)
    is_even = position.heaviest == position.lightest and len(position.steps) == 0
    is_close = cost > position.probe_cost or (cost == position.probe_cost and not is_even)
    return is_close or position.lightest == 0


@helper
def _turn_of_a_loss(position: Subproblem, growth: Growth, depth: int) -> int:
    """The guess, from here, that a lost game counts as when tied trees are compared."""
    if position.measure == MISSES:
        return position.left + 1
    return growth.lost_at - depth + 1 if growth.lost_at and len(position.steps) > 0 else ENDLESS


@kernel
def _as_capped_total(worker: Worker, position: Subproblem, latest: int) -> Subproblem:
    """The position under a total in which no game counts as more than `latest` guesses."""
    other = as_plain_total(worker, position, position.limit)
    if latest == ENDLESS:
        return other
    other.steps = clear(worker.arena.new_numbers(latest + 1))
    for guesses in range(latest):
        other.steps[guesses] = 1
    return with_measure(worker, other, TOTAL, ENDLESS, ENDLESS)


@scoped_kernel
def _could_total_less(
    worker: Worker, position: Subproblem, column: int, total: int, latest: int
) -> bool:
    """Whether any tree for the guess, tied or not, has a capped total below this one."""
    return cost_of_guess(worker, _as_capped_total(worker, position, latest), column, total) < total


@kernel
def _grow_best(worker: Worker, position: Subproblem, growth: Growth, depth: int) -> bool:
    """Grow a tree for each guess of optimal cost, and keep the best.

    The parts of a guess are independent, so a tree of least total among the ties is made of such
    trees for its parts. That total is therefore proved unless the `spare_nodes` run out.
    """
    cost = solve(worker, position, IMPOSSIBLE)
    if cost >= IMPOSSIBLE:
        return False
    if position.measure == TOTAL and cost <= position.probe_cost:
        column = -1 if _has_uneven_prices(position) else _perfect_guess(worker, position, cost)
        if column >= 0:
            return grow_from(worker, position, growth, column, depth)
    queue = open_queue(worker, position, cost + 1, _probes_can_tie(position, cost))
    start, known, ties, total = worker.plan_size, position.known_costs, 0, 0
    latest = _turn_of_a_loss(position, growth, depth)
    is_slow = position.counts_late and position.left > 3  # No cheap bound refutes a guess there.
    learner = worker.arena.copy_of(queue)  # What it strikes must not change the work charged.
    # The table does not show what envelopes have refuted, so screen those guesses again.
    must_screen = len(known) == 0 and len(position.members) >= worker.tuning.envelopes_from
    while (ties == 0 or _compares_ties(position, growth)) and not worker.is_stopped:
        if must_screen:
            screen_queue(worker, queue, cost + 1)
        column = next_guess(worker, queue, cost + 1)
        if column < 0:
            return ties > 0
        # Work is charged whether or not the cost is known, so that threads change no choice.
        costs_more = len(known) > 0 and known[position.matrix.guesses[column]] > cost
        costs_more |= len(learner.alive) > 0 and not has_bit(learner.alive, column)
        if (costs_more and not is_slow) or not could_be_shallower(worker, position, column, start):
            continue
        must_total_less = ties > 0 and _hides_total(position)
        to_beat = total + (position.measure == MISSES and ties < _FEW_TIES)
        if is_slow and must_total_less:
            if not _could_total_less(worker, position, column, to_beat, latest):
                continue
            growth.spare_nodes -= len(position.members)
            must_total_less = False
        found = cost + 1 if costs_more else try_queued(worker, learner, column, cost + 1)
        if found > cost:
            continue
        ties += 1
        if not must_total_less or _could_total_less(worker, position, column, to_beat, latest):
            middle = worker.plan_size
            if not grow_from(worker, position, growth, column, depth):
                return False
            keep_better_plan(worker, start, middle, depth - 1 + latest)
            total = total_of_plan(worker, start, latest)
    growth.skipped_ties |= _hides_total(position)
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
    while best > position.bound and not worker.is_stopped:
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
        elif tried == 1 and must_fit and not fits_limit(worker, position, -1):
            return -1
        elif tried >= _TRIES_BY_COST and position.has_weightless:
            break
        elif cost < best and not position.has_weightless:
            note_failure(worker, queue, column, True)
    return choice


@kernel
def _grow_by_lookahead(worker: Worker, position: Subproblem, growth: Growth, depth: int) -> bool:
    """Choose by estimated cost or, failing that, take any feasible guess."""
    column, left = -1, position.left
    if position.weight > 0:
        estimate = with_measure(worker, position, position.measure, left, growth.lookahead)
        column = _choose_by_lookahead(worker, estimate, growth)
    if column < 0 and (position.lightest == 0 or position.measure == LATE):
        measure, left = MISSES if position.measure == MISSES else FITS, position.limit
        fallback = with_measure(worker, position, measure, left, left)
        column = _choose_by_lookahead(worker, fallback, growth)
    return column >= 0 and grow_from(worker, position, growth, column, depth)


@helper
def _has_no_choice(worker: Worker, position: Subproblem, growth: Growth) -> bool:
    """Whether to try the candidates one at a time, the heaviest first."""
    is_last = position.limit == 1 and (growth.lookahead or worker.safe)
    if len(position.members) <= 2 or is_last:
        return True
    return len(position.members) <= position.left and len(playable_rows(worker, position)) == 0


@helper
def _simplified(worker: Worker, position: Subproblem, growth: Growth) -> Subproblem:
    """Turn a position under LATE into one under TOTAL, if all or none of its weight is late."""
    left, limit = position.left, position.limit
    if growth.lookahead and left > 1:
        cost = 0 if fits_within(worker, position, left) else -1
    else:
        cost = solve(worker, position, IMPOSSIBLE)
    if cost == position.weight or position.weight == 0:
        return with_measure(worker, position, TOTAL, limit, limit)
    if cost == 0 and position.lightest > 0:
        return with_measure(worker, position, TOTAL, left, left)
    return position


@scoped_kernel
def grow(worker: Worker, position: Subproblem, growth: Growth, depth: int) -> bool:
    """Write a tree whose first guess is made at `depth`, and say whether it is complete."""
    start = worker.plan_size
    identify(worker, position)
    latest = _turn_of_a_loss(position, growth, depth)
    if latest <= 1:
        # Too late to save any of these: solve them in few guesses, without paying for a proof.
        position = as_plain_total(worker, position, MAX_GUESSES + 1 - depth)
        growth = worker.arena.copy_of(growth)
        growth.lookahead = growth.lookahead or 2
    elif 0 < len(position.steps) <= 2 and position.step(1) == 0:  # Every tree costs the same.
        position = _as_capped_total(worker, position, latest)
    elif position.measure == MISSES and fits_limit(worker, position, -1):
        position = with_measure(worker, position, TOTAL, position.left, position.left)
    elif position.measure == LATE:
        position = _simplified(worker, position, growth)
    uses_lookahead = growth.lookahead and (position.measure != LATE or position.left > 1)
    if position.bound >= IMPOSSIBLE:
        is_complete = False
    elif _has_no_choice(worker, position, growth) and len(playable_rows(worker, position)) == 0:
        is_complete = _grow_in_turn(worker, position, depth)
    elif _has_no_choice(worker, position, growth):
        is_complete = grow_from(worker, position, growth, position.members[0], depth)
    elif uses_lookahead or (position.weight == 0 and position.measure == TOTAL):
        is_complete = _grow_by_lookahead(worker, position, growth, depth)
    else:
        is_complete = _grow_best(worker, position, growth, depth)
    if worker.plan_size == start and last_resort(worker, position) < IMPOSSIBLE:
        is_complete = _grow_in_turn(worker, position, depth)
    return is_complete and not worker.is_stopped


@helper
def add_record(worker: Worker, position: Subproblem, column: int, depth: int) -> None:
    plan, at, guesses = worker.plan, worker.plan_size, position.matrix.guesses
    plan[at + DEPTH], plan[at + GUESS] = depth, guesses[column]
    plan[at + WITNESS] = guesses[position.members[0]]
    plan[at + WINS] = contains(position.members, column)
    worker.plan_size += RECORD


@helper
def total_of_plan(worker: Worker, start: int, latest: int) -> int:
    """The total of the tree from `start` on, if no game counts as more than `latest` guesses."""
    plan, total = worker.plan, 0
    for at in range(start, worker.plan_size, RECORD):
        if plan[at + WINS]:
            turn = min(plan[at + DEPTH] - plan[start + DEPTH] + 1, latest)
            total += turn * worker.weights[plan[at + GUESS]]
    return total


@kernel
def could_be_shallower(worker: Worker, position: Subproblem, column: int, start: int) -> bool:
    """Whether a guess of equal cost might beat the plan at `start`, if there is one.

    All but one candidate of each part need three guesses or more. If the plan never needs four,
    and needs three no more often than that, the guess cannot beat it.
    """
    plan, parts = worker.plan, count_parts(worker, position, column)
    is_comparable = position.measure == TOTAL and not _has_uneven_prices(position)
    if parts == 1 or start == worker.plan_size or not is_comparable:
        return parts > 1
    needing_three = 0
    for at in range(start, worker.plan_size, RECORD):
        if plan[at + DEPTH] - plan[start + DEPTH] > 2 or plan[at + GUESS] >= worker.inoffensive:
            return True
        needing_three += plan[at + DEPTH] - plan[start + DEPTH] == 2
    wins_sooner = contains(position.members, column) and not plan[start + WINS]
    return len(position.members) - parts < needing_three + wins_sooner


@scoped_kernel
def keep_better_plan(worker: Worker, start: int, middle: int, latest: int) -> None:
    """Of the trees before and after `middle`, keep the better at `start`; the first if they tie.

    Their totals are first compared with no win counted as deeper than `latest`, and then in full.
    """
    plan, end = worker.plan, worker.plan_size
    # How many more the first tree has: of offensive words, and then of wins at each depth.
    surplus = clear(worker.arena.new_numbers(MAX_GUESSES + 2))
    difference = in_full = 0
    for at in range(start, end, RECORD):
        sign = 1 if at < middle else -1
        surplus[0] += sign * (plan[at + GUESS] >= worker.inoffensive)
        if plan[at + WINS]:
            surplus[plan[at + DEPTH]] += sign
            weight = sign * worker.weights[plan[at + GUESS]]
            difference += weight * min(plan[at + DEPTH], latest)
            in_full += weight * plan[at + DEPTH]
    difference = difference or in_full
    for depth in range(len(surplus) - 1, -1, -1):
        difference = difference or surplus[depth]
    worker.plan_size = middle
    if difference > 0 or start == middle:
        copy_into(window(plan, start, end - middle), window(plan, middle, end - middle))
        worker.plan_size = start + end - middle
