"""The depth-first branch and bound. docs/search.md has a worked example.

    cost(S, d) = W + min over guesses of the sum of cost(part, d - 1)

`solve` finds the cost of a position. It asks `tighten` for ever better lower bounds, the last of
which is `search`. That tries each guess with `cost_of_guess`, which partitions the candidates and
tightens each part in turn.

Every function that takes a budget keeps one contract: a result below the budget is the exact cost,
and any other result is a lower bound that is at least the budget. Only in a position that
`is_shallow` may a result below the budget be a mere lower bound.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_helper, scoped_kernel
from wordle_tree.search.jit.primitives import load_shared, lower_shared, store_shared, window
from wordle_tree.search.jit.structs import Indices, Numbers
from wordle_tree.search.kernels.core.bounds import bound_by_candidates, bound_by_scan
from wordle_tree.search.kernels.core.legality import identify, obeys_facts
from wordle_tree.search.kernels.core.parts import insert_by_size, own_cost, partition, with_measure
from wordle_tree.search.kernels.core.queue import next_guess, open_queue
from wordle_tree.search.kernels.core.state import (
    EXACT,
    FITS,
    FRESH,
    IMPOSSIBLE,
    LATE,
    LOOKED_UP,
    NORMAL,
    SCANNED,
    TOTAL,
    UNLIMITED,
    USE_FAMILIES,
    USE_KILLERS,
    Job,
    Partition,
    Subproblem,
    Worker,
    last_resort,
    new_subproblems,
)
from wordle_tree.search.kernels.core.table import load_bound, store_bound
from wordle_tree.search.kernels.prune import clusters, failures, fitting
from wordle_tree.search.kernels.prune.dominance import (
    compacted,
    is_mostly_illegal,
    is_worth_compacting,
    move_queue,
)
from wordle_tree.search.kernels.prune.families import (
    large_families,
    may_hold_infeasible_family,
    without_guarantee,
)
from wordle_tree.search.kernels.prune.preview import give_back, preview_queue, take_guess
from wordle_tree.search.kernels.prune.screen import is_screen_due, screen_queue, screen_together
from wordle_tree.search.kernels.prune.subsets import bound_by_subset, note_subset, uses_subsets


@helper
def _look_up(worker: Worker, position: Subproblem) -> None:
    """The first stage: try the candidates of a small position, and ask the transposition table."""
    if len(position.members) <= worker.tuning.candidates_first_up_to:
        bound_by_candidates(worker, position)
    if position.stage != EXACT:
        position.stage = LOOKED_UP
        identify(worker, position)
        load_bound(worker, position)


@kernel
def infeasible_family(worker: Worker, position: Subproblem) -> Subproblem:
    """A family of the candidates that no tree solves, in the arena, or else the position itself."""
    for family in large_families(worker, position).parts:
        if solve(worker, family, IMPOSSIBLE) > 0:
            return family
    return position


@scoped_helper
def _bound_by_families(worker: Worker, position: Subproblem) -> None:
    """Settle the position as infeasible if one of its families is."""
    if not position.families_fit and may_hold_infeasible_family(worker, position):
        position.families_fit = not infeasible_family(worker, position).is_family
        if not position.families_fit:
            worker.count_firing(USE_FAMILIES, True)
            position.bound, position.stage = IMPOSSIBLE, EXACT


@scoped_kernel
def _bound_without_guarantee(worker: Worker, position: Subproblem, budget: int) -> None:
    """Bound a position that `has_guarantee` by solving the easier problem that has none.

    If that bound is below the budget, go on to check that the guarantee can be kept at all.
    """
    is_estimate = position.horizon < position.left
    is_cost_fixed = position.weight == 0 or position.left <= 0  # For every feasible tree.
    if not is_cost_fixed:
        easier = without_guarantee(worker, position)
        easier = with_measure(worker, easier, easier.measure, easier.left, easier.horizon)
        position.bound = max(position.bound, solve(worker, easier, budget))
    if position.bound < budget:
        position.stage = EXACT if is_estimate or is_cost_fixed else SCANNED
        if not is_estimate and not fits_limit(worker, position, -1):
            position.bound, position.stage = IMPOSSIBLE, EXACT


@helper
def _scan(worker: Worker, position: Subproblem, budget: int) -> None:
    """The second stage: bound the position without trying its guesses one at a time."""
    bound_by_candidates(worker, position)
    if position.stage != EXACT and position.bound < budget:
        if position.has_guarantee:
            _bound_without_guarantee(worker, position, budget)
        else:
            _bound_by_families(worker, position)
            if position.stage != EXACT and uses_subsets(worker, position):
                bound_by_subset(worker, position)
            if position.stage != EXACT:
                bound_by_scan(worker, position, budget)
    store_bound(worker, position)


@kernel
def tighten(worker: Worker, position: Subproblem, stage: int, budget: int) -> None:
    """If the position's lower bound is at this stage, improve it by the next method."""
    if position.stage > stage:
        return
    if stage == FRESH:
        _look_up(worker, position)
    elif stage == LOOKED_UP:
        _scan(worker, position, budget)
    else:
        before, cost = position.bound, search(worker, position, budget)
        position.bound = IMPOSSIBLE if cost >= UNLIMITED else max(cost, position.bound)
        is_exact = cost >= UNLIMITED or (cost < budget and not position.is_shallow)
        position.stage = EXACT if is_exact else SCANNED
        store_bound(worker, position)
        if uses_subsets(worker, position) and position.bound > before:
            note_subset(worker, position)


@kernel
def solve(worker: Worker, position: Subproblem, budget: int) -> int:
    """The position's cost, or a lower bound that reaches the budget."""
    for stage in range(EXACT):
        if position.bound < budget:
            tighten(worker, position, stage, budget)
    return position.bound


@helper
def _share_of(gap: int, size: int, remaining: int) -> int:
    """A part's share of the gap to the budget, in proportion to its size among those remaining."""
    if size == remaining or gap >= UNLIMITED:
        return gap
    return min(gap, 1 << 40) * size // remaining + 1


@helper
def _is_large_total(worker: Worker, part: Subproblem) -> bool:
    return part.measure == TOTAL and len(part.members) >= worker.tuning.shallow_from


@kernel
def _search_in_shares(worker: Worker, parts: Partition, cost: int, budget: int) -> int:
    """Search the parts, smallest first, each only for its share of the gap from cost to budget.

    Raising a bound by a little takes few guesses. So raising many bounds is far cheaper than
    solving a few parts, and it is often enough to reach the budget. The last part of a round gets
    the whole gap, so each round reaches the budget or solves that part.

    A share that a large part cannot give without searching its own parts costs many times more than
    one that it can. So in the first round such a part is *shallow*, and gives only what is cheap.
    """
    for part in parts.parts:  # A batch scans parts without asking about their families.
        if cost < budget and part.stage != EXACT and _is_large_total(worker, part):
            _bound_by_families(worker, part)
            cost = max(cost, part.bound)
    unsolved, is_first = 1, budget < UNLIMITED
    while unsolved > 0:
        unsolved = 0
        for part in parts.parts:
            unsolved += len(part.members) * (part.stage != EXACT)
        remaining = unsolved
        for index in range(len(parts.parts)):
            part = parts.parts[len(parts.parts) - 1 - index]
            if cost >= budget or worker.is_stopped:
                return cost
            if part.stage != EXACT:
                others, size = cost - part.bound, len(part.members)
                share = _share_of(budget - cost, size, remaining)
                part.is_shallow = is_first and _is_large_total(worker, part)
                tighten(worker, part, SCANNED, part.bound + share)
                cost, remaining = min(others + part.bound, IMPOSSIBLE), remaining - size
        is_first = False
    return cost


@kernel
def cost_of_parts(worker: Worker, parts: Partition, budget: int) -> int:
    """The cost of a partition. All parts go through each cheap stage before any is searched.

    The search takes them largest first where one part is likely to decide alone, which is in normal
    mode when lateness is counted or when only an infeasible part could reach the budget. In hard
    mode, an infeasible part is more often a small one whose hints leave it few guesses.
    """
    cost, is_late = parts.cost, len(parts.parts) > 0 and parts.parts[0].counts_late
    for stage in range(EXACT):
        if stage == SCANNED and len(parts.parts) > 0 and parts.parts[0].parent.is_shallow:
            return cost
        if stage == SCANNED and (worker.mode != NORMAL or (budget < UNLIMITED and not is_late)):
            return _search_in_shares(worker, parts, cost, budget)
        for part in parts.parts:
            if cost >= budget or worker.is_stopped:
                return cost
            others = cost - part.bound
            tighten(worker, part, stage, budget - others)
            cost = min(others + part.bound, IMPOSSIBLE)
    return cost


@scoped_kernel
def try_guess(
    worker: Worker, position: Subproblem, column: int, budget: int, alive: Numbers
) -> int:
    """The cost of one guess in an identified position.

    If it fails, others that must fail too are cleared from the bit set `alive`, which may be empty.
    """
    cost = 0
    worker.guesses_tried += 1
    if position.has_guarantee and position.weight > 0:
        # Two cheaper tests refute most guesses: the cost without the guarantee, and feasibility.
        cost = try_guess(worker, without_guarantee(worker, position), column, budget, alive)
        if cost < budget and position.horizon == position.left:
            cost = try_guess(worker, _feasibility(worker, position), column, IMPOSSIBLE, alive)
    if cost < budget:
        parts = partition(worker, position, column, False)
        cost = cost_of_parts(worker, parts, budget)
        if cost >= budget and len(alive) > 0:
            failures.strike_alike(worker, position, parts, budget, alive)
    return cost


@kernel
def cost_of_guess(worker: Worker, position: Subproblem, column: int, budget: int) -> int:
    return try_guess(worker, position, column, budget, window(position.known_costs, 0, 0))


@helper
def _feasibility(worker: Worker, position: Subproblem) -> Subproblem:
    """The position under FITS. The guess may tell nothing, so `left` is not cut to its size."""
    feasibility = with_measure(worker, position, FITS, position.limit, position.limit)
    feasibility.left = feasibility.horizon = position.limit
    return feasibility


@scoped_kernel
def fits_limit(worker: Worker, position: Subproblem, column: int) -> bool:
    """Whether all candidates can be found in time, after this guess or (for -1) after the best."""
    if column < 0:
        return fits_within(worker, position, position.limit)
    return cost_of_guess(worker, _feasibility(worker, position), column, IMPOSSIBLE) == 0


@scoped_helper
def fits_within(worker: Worker, position: Subproblem, left: int) -> bool:
    """Whether all candidates can be found with so many guesses."""
    return solve(worker, with_measure(worker, position, FITS, left, left), IMPOSSIBLE) == 0


@helper
def _looks_infeasible(position: Subproblem, first_cost: int, best: int) -> bool:
    """Whether the first guess did so badly that a test of feasibility, which is cheap, may pay."""
    if position.measure != TOTAL or position.horizon < position.left:
        return False
    is_loose = position.left == 4 and best - position.bound > position.weight // 4
    return best >= UNLIMITED or (first_cost >= UNLIMITED and (position.left == 3 or is_loose))


@helper
def _killers_after(worker: Worker, position: Subproblem) -> int:
    """How many guesses `search` tries before `fit_by_killers` takes over, or -1 for all."""
    if position.measure != FITS or position.is_family or position.left <= 2:
        return -1
    if not worker.rules & USE_KILLERS:
        return -1
    is_large = position.left == 3 and len(position.members) >= worker.tuning.killers_from
    return 0 if is_large else worker.tuning.killers_after


@helper
def _is_none_late(worker: Worker, position: Subproblem, budget: int) -> bool:
    """Whether a test of feasibility shows that no candidate need be late, so that the cost is 0.

    If the test fails, some candidate is late, so the bound rises to the lightest weight. With three
    guesses left, that pays only if it leaves little of the budget.
    """
    left = position.left
    may_be_zero = position.counts_late and position.bound < position.lightest and left > 2
    may_be_zero &= left > 3 or budget <= 2 * position.lightest
    if not (may_be_zero and position.is_exhaustive and worker.rules & USE_KILLERS):
        return False
    fits = fits_within(worker, position, left)
    position.bound = 0 if fits else position.lightest
    return fits


@scoped_kernel
def search(worker: Worker, position: Subproblem, budget: int) -> int:
    """The cost of an identified position, found by trying its guesses."""
    killers_after = _killers_after(worker, position)
    if _is_none_late(worker, position, budget) or position.bound >= budget:
        return position.bound
    if killers_after <= 0 and clusters.bound_by_cluster(worker, position, budget) >= budget:
        return position.bound
    if killers_after == 0:
        return fitting.fit_by_killers(worker, position)
    budget = min(budget, last_resort(worker, position))
    if position.measure == LATE:  # `_scan` found it feasible, and at worst all of it is late.
        budget = min(budget, position.weight)
    # 1. One scan bounds every guess and puts them in order.
    queue = open_queue(worker, worker.arena.copy_of(position), budget, position.left > 1)
    if killers_after > 0 and is_mostly_illegal(worker, position):
        move_queue(worker, queue, False, budget)
    best, tried, may_compact = budget, 0, killers_after < 0 and position.left > 1
    alone = Job(worker.arena)
    width = position.width if position.width and position.measure != FITS else IMPOSSIBLE
    while best > position.bound and tried < width and not worker.is_stopped:
        # 2. If many guesses are still to come, drop the dominated ones, and screen the others.
        has_good_budget = tried >= worker.tuning.screen_after
        will_screen = has_good_budget and is_screen_due(worker, queue, best)
        if may_compact and is_worth_compacting(worker, queue, tried, will_screen):
            move_queue(worker, queue, True, best)
            may_compact = False
        if will_screen:
            screen_queue(worker, queue, best)
        if has_good_budget:
            preview_queue(worker, queue, best, alone)
        # 3. Try the next guess whose bound is below the best cost so far.
        column = next_guess(worker, queue, best)
        if column < 0:
            break
        if tried == killers_after:  # The best few failed, so refute the rest in bulk.
            if clusters.bound_by_cluster(worker, queue.position, IMPOSSIBLE) > 0:
                return IMPOSSIBLE
            columns = len(queue.position.matrix.guesses)
            if position.left > 3 and columns > worker.tuning.compact_above:
                queue.position = compacted(worker, queue.position, True)
            return fitting.fit_by_killers(worker, queue.position)
        cost = fitting.try_queued(worker, queue, column, best)
        best, tried = min(best, cost), tried + 1
        # 4. Give up if the position is infeasible.
        is_suspect = tried == 1 and _looks_infeasible(position, cost, best)
        if is_suspect and not fits_limit(worker, queue.position, -1):
            return IMPOSSIBLE
    return best


@scoped_kernel
def search_together(worker: Worker, position: Subproblem, job: Job, most_guesses: int) -> int:
    """As `search`, for a position that threads share: try the guesses that no other has taken.

    Return the column of the first to beat the job's best cost, or -1 when none is left.
    """
    improved = -1
    lower_shared(job.best, 0, last_resort(worker, position))
    budget = load_shared(job.best, 0) + job.margin
    if budget <= position.lightest:
        _is_none_late(worker, position, budget)
    queue = open_queue(worker, worker.arena.copy_of(position), budget, True)
    for tried in range(most_guesses):
        budget = load_shared(job.best, 0) + job.margin
        if tried >= worker.tuning.screen_after and most_guesses == IMPOSSIBLE and improved < 0:
            screen_together(worker, queue, job)
            preview_queue(worker, queue, budget, job)
        column = next_guess(worker, queue, budget)
        if column < 0 or budget <= position.bound or improved >= 0 or worker.is_stopped:
            break
        guess = position.matrix.guesses[column]
        if take_guess(queue, job, column):
            cost = fitting.try_queued(worker, queue, column, budget)
            if not worker.is_stopped:
                store_shared(job.costs, guess, cost)
                if cost < budget and cost < lower_shared(job.best, 0, cost):
                    improved = column
    give_back(worker, queue, job)
    return improved


@kernel
def _follow(worker: Worker, position: Subproblem, opening: Indices, result: Partition) -> None:
    """Play fixed words whatever the tiles say, on each branch until one of them is illegal."""
    result.cost = min(result.cost + own_cost(position, opening[0]), IMPOSSIBLE)
    rest = window(opening, 1, len(opening) - 1)
    for part in partition(worker, position, opening[0], True).parts:
        identify(worker, part)
        if len(rest) > 0 and position.limit > 1 and obeys_facts(worker, part, rest[0]):
            part.left = part.horizon = position.left - 1  # A fixed word may tell nothing.
            _follow(worker, part, rest, result)
        else:
            insert_by_size(result.parts, result.count, part)
            result.count += 1
            result.cost = min(result.cost + part.bound, IMPOSSIBLE)


@kernel
def parts_after(worker: Worker, position: Subproblem, opening: Indices) -> Partition:
    """The identified parts that an opening leaves, in the arena. Its words are given as columns."""
    result = Partition(worker.arena)
    result.parts = new_subproblems(worker.arena, len(position.members))
    _follow(worker, position, opening, result)
    result.parts = window(result.parts, 0, result.count)
    return result


@scoped_kernel
def cost_of_opening(worker: Worker, position: Subproblem, opening: Indices, budget: int) -> int:
    """The cost of an opening and the best play after it."""
    if len(opening) == 1:
        return cost_of_guess(worker, position, opening[0], budget)
    return cost_of_parts(worker, parts_after(worker, position, opening), budget)
