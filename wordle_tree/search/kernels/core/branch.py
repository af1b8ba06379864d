"""The branch and bound.

    cost(S, d) = W + min over guesses of the sum of cost(part, d - 1)

Every function here takes a budget and keeps one contract: a result below the budget is the exact
cost, and any other result is a lower bound that is at least the budget.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    load_shared,
    lower_shared,
    raise_shared,
    store_shared,
    window,
)
from wordle_tree.search.jit.structs import Indices, Struct, copy_of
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
    count_firing,
    counts_late,
    has_guarantee,
    last_resort,
    lightest,
    limit_of,
    new_partition,
    new_subproblems,
    stopped,
)
from wordle_tree.search.kernels.core.table import recall, remember
from wordle_tree.search.kernels.prune import fitting
from wordle_tree.search.kernels.prune.compact import (
    is_mostly_illegal,
    is_worth_compacting,
    move_queue,
)
from wordle_tree.search.kernels.prune.families import (
    counted_part,
    large_families,
    may_hold_hopeless_family,
)
from wordle_tree.search.kernels.prune.screen import screen_queue, screen_together


@helper
def _look_up(worker: Worker, position: Subproblem) -> None:
    if len(position.members) <= worker.tuning.candidates_first_up_to:
        bound_by_candidates(worker, position)
    if position.stage != EXACT:
        position.stage = LOOKED_UP
        identify(worker, position)
        recall(worker, position)


@helper
def _holds_hopeless_family(worker: Worker, position: Subproblem) -> bool:
    mark, hopeless = worker.arena.top, False
    for family in large_families(worker, position).parts:
        if solve(worker, family, IMPOSSIBLE) > 0:
            hopeless = True
            break
    worker.arena.top = mark
    count_firing(worker, USE_FAMILIES, hopeless)
    return hopeless


@kernel
def _bound_by_counted(worker: Worker, position: Subproblem, budget: int) -> None:
    """Bound a position that `has_guarantee` by its cost without, and ask whether all fit."""
    mark, is_estimate = worker.arena.top, position.horizon < position.left
    is_moot = position.weight == 0 or position.left <= 0
    if not is_moot:
        counted = counted_part(worker, position)
        counted = with_measure(worker, counted, counted.measure, counted.left, counted.horizon)
        position.bound = max(position.bound, solve(worker, counted, budget))
    if position.bound < budget:
        position.stage = EXACT if is_estimate or is_moot else SCANNED
        if not is_estimate and not fits_limit(worker, position, -1):
            position.bound, position.stage = IMPOSSIBLE, EXACT
    worker.arena.top = mark


@helper
def _scan(worker: Worker, position: Subproblem, budget: int) -> None:
    bound_by_candidates(worker, position)
    if position.stage != EXACT and position.bound < budget:
        if has_guarantee(position):
            _bound_by_counted(worker, position, budget)
        elif may_hold_hopeless_family(worker, position) and _holds_hopeless_family(
            worker, position
        ):
            position.bound, position.stage = IMPOSSIBLE, EXACT
        else:
            bound_by_scan(worker, position, budget)
    remember(worker, position)


@kernel
def tighten(worker: Worker, position: Subproblem, stage: int, budget: int) -> None:
    """Take the position's bound through one stage, unless it is past it already."""
    if position.stage > stage:
        return
    if stage == FRESH:
        _look_up(worker, position)
    elif stage == LOOKED_UP:
        _scan(worker, position, budget)
    else:
        cost = search(worker, position, budget)
        position.bound = IMPOSSIBLE if cost >= UNLIMITED else cost
        position.stage = EXACT if cost < budget or cost >= UNLIMITED else SCANNED
        remember(worker, position)


@kernel
def solve(worker: Worker, position: Subproblem, budget: int) -> int:
    """The position's cost."""
    for stage in range(EXACT):
        if position.bound < budget:
            tighten(worker, position, stage, budget)
    return position.bound


@helper
def _share_of(lacking: int, size: int, unasked: int) -> int:
    """What a part is asked to add, given the size of all still to be asked. The last gets all."""
    return (
        lacking
        if size == unasked or lacking >= UNLIMITED
        else min(lacking, 1 << 40) * size // unasked + 1
    )


@kernel
def _search_in_shares(worker: Worker, parts: Partition, cost: int, budget: int) -> int:
    """Search the parts, smallest first, each only for its share of what the cost still lacks.

    To raise a bound by a little, few guesses need be tried. So that is far cheaper for many parts
    than to solve a few of them, and it is often enough. Each round solves its last part at least.
    """
    unsolved = 1
    while unsolved > 0:
        unsolved = 0
        for part in parts.parts:
            unsolved += len(part.members) * (part.stage != EXACT)
        unasked = unsolved
        for index in range(len(parts.parts)):
            part = parts.parts[len(parts.parts) - 1 - index]
            if cost >= budget or stopped(worker):
                return cost
            if part.stage != EXACT:
                others, size = cost - part.bound, len(part.members)
                tighten(worker, part, SCANNED, part.bound + _share_of(budget - cost, size, unasked))
                cost, unasked = min(others + part.bound, IMPOSSIBLE), unasked - size
    return cost


@kernel
def cost_of_parts(worker: Worker, parts: Partition, budget: int) -> int:
    """The cost of a partition. Every part goes through a cheap stage before any goes on.

    Without a budget, only a part that does not fit can cut the work short. In normal mode that is
    likeliest to be the largest, and otherwise a small one whose hints leave it few guesses. The
    same holds, with any budget, of the part in which most is late.
    """
    cost, is_late = parts.cost, len(parts.parts) > 0 and counts_late(parts.parts[0])
    for stage in range(EXACT):
        if stage == SCANNED and (worker.mode != NORMAL or (budget < UNLIMITED and not is_late)):
            return _search_in_shares(worker, parts, cost, budget)
        for part in parts.parts:
            if cost >= budget or stopped(worker):
                return cost
            others = cost - part.bound
            tighten(worker, part, stage, budget - others)
            cost = min(others + part.bound, IMPOSSIBLE)
    return cost


@kernel
def cost_of_guess(worker: Worker, position: Subproblem, column: int, budget: int) -> int:
    """The cost of one guess in an identified position."""
    mark, cost = worker.arena.top, 0
    worker.guesses_tried += 1
    if has_guarantee(position) and position.weight > 0:
        # The few candidates that count refute most guesses, and fitting refutes the next most.
        counted = counted_part(worker, position)
        cost = cost_of_guess(worker, counted, column, budget)
        is_exact = position.horizon == position.left
        if cost < budget and is_exact and not fits_limit(worker, position, column):
            cost = IMPOSSIBLE
    if cost < budget:
        parts = partition(worker, position, column, False)
        cost = cost_of_parts(worker, parts, budget)
    worker.arena.top = mark
    return cost


@kernel
def fits_limit(worker: Worker, position: Subproblem, column: int) -> bool:
    """Whether all candidates can be found in time, after this guess or (for -1) after any."""
    mark, limit = worker.arena.top, limit_of(position)
    question = with_measure(worker, position, FITS, limit, limit)
    if column < 0:
        cost = solve(worker, question, IMPOSSIBLE)
    else:
        question.left = question.horizon = limit  # The guess may tell nothing.
        cost = cost_of_guess(worker, question, column, IMPOSSIBLE)
    worker.arena.top = mark
    return cost == 0


@helper
def _doubts_fit(position: Subproblem, first_cost: int, best: int) -> bool:
    """Whether the first guess's result suggests that no tree fits, which is far cheaper to ask."""
    if position.measure != TOTAL or position.horizon < position.left:
        return False
    return best >= UNLIMITED or (first_cost >= UNLIMITED and position.left == 3)


@helper
def _killers_after(worker: Worker, position: Subproblem) -> int:
    """How many guesses to try before `fitting` takes over, or -1 for all."""
    if position.measure != FITS or position.is_family or position.left <= 2:
        return -1
    if not worker.rules & USE_KILLERS:
        return -1
    is_large = position.left == 3 and len(position.members) >= worker.tuning.killers_from
    return 0 if is_large else worker.tuning.killers_after


@helper
def _is_none_late(worker: Worker, position: Subproblem) -> bool:
    """Whether all fit the guesses left, which killers find out quickly. If not, one is late."""
    left, is_exact = position.left, position.horizon == position.left and not position.width
    is_open = counts_late(position) and position.bound < lightest(position) and left > 2
    if not (is_open and is_exact and worker.rules & USE_KILLERS):
        return False
    mark = worker.arena.top
    fits = solve(worker, with_measure(worker, position, FITS, left, left), IMPOSSIBLE) == 0
    worker.arena.top = mark
    position.bound = 0 if fits else lightest(position)
    return fits


@kernel
def search(worker: Worker, position: Subproblem, budget: int) -> int:
    """The cost of an identified position, found by trying its guesses."""
    killers_after = _killers_after(worker, position)
    if killers_after == 0:
        return fitting.fit_by_killers(worker, position)
    if _is_none_late(worker, position) or position.bound >= budget:
        return position.bound
    budget = min(budget, last_resort(worker, position))
    if position.measure == LATE:  # `_scan` has found that some tree fits.
        budget = min(budget, position.weight)
    # 1. One scan bounds every guess and puts them in order.
    mark = worker.arena.top
    queue = open_queue(worker, copy_of(worker.arena, position), budget, position.left > 1)
    if killers_after > 0 and is_mostly_illegal(worker, position):
        move_queue(worker, queue, False, budget)
    best, tried, may_compact = budget, 0, killers_after < 0 and position.left > 1
    width = position.width if position.width and position.measure != FITS else IMPOSSIBLE
    while best > position.bound and tried < width and not stopped(worker):
        # 2. If many guesses are still to come, drop the dominated ones, and screen the others.
        if may_compact and is_worth_compacting(worker, queue, tried):
            move_queue(worker, queue, True, best)
            may_compact = False
        if tried >= worker.tuning.screen_after:
            screen_queue(worker, queue, best)
        # 3. Try the next guess whose bound is below the best cost so far.
        column = next_guess(worker, queue, best)
        if column < 0:
            break
        if tried == killers_after:
            if (
                position.left > 3
                and len(queue.position.matrix.guesses) > worker.tuning.compact_above
            ):
                move_queue(worker, queue, True, best)
            best = fitting.fit_by_killers(worker, queue.position)
            break
        cost = cost_of_guess(worker, queue.position, column, best)
        best, tried = min(best, cost), tried + 1
        if cost >= UNLIMITED and killers_after < 0:
            fitting.note_failure(worker, queue, column)
        # 4. Give up if no tree fits at all.
        is_doubtful = tried == 1 and _doubts_fit(position, cost, best)
        if is_doubtful and not fits_limit(worker, queue.position, -1):
            best = IMPOSSIBLE
            break
    worker.arena.top = mark
    return best


@kernel
def search_together(worker: Worker, position: Subproblem, job: Job, most_guesses: int) -> int:
    """Try those of the position's first guesses that no thread has taken yet.

    Return the column of the first to beat the job's best, or -1 when none is left.
    """
    mark, improved = worker.arena.top, -1
    lower_shared(job.best, 0, last_resort(worker, position))
    budget = load_shared(job.best, 0) + job.margin
    if budget <= lightest(position):
        _is_none_late(worker, position)
    queue = open_queue(worker, copy_of(worker.arena, position), budget, True)
    for tried in range(most_guesses):
        budget = load_shared(job.best, 0) + job.margin
        if tried >= worker.tuning.screen_after and most_guesses == IMPOSSIBLE and improved < 0:
            screen_together(worker, queue, job)
        column = next_guess(worker, queue, budget)
        if column < 0 or budget <= position.bound or improved >= 0 or stopped(worker):
            break
        guess = position.matrix.guesses[column]
        if raise_shared(job.costs, guess, 0) < 0:
            cost = cost_of_guess(worker, queue.position, column, budget)
            if not stopped(worker):
                store_shared(job.costs, guess, cost)
                if cost < budget and cost < lower_shared(job.best, 0, cost):
                    improved = column
                elif cost >= UNLIMITED:
                    fitting.note_failure(worker, queue, column)
    worker.arena.top = mark
    return improved


# Plays fixed words, whatever the tiles say. On each branch they end at the first illegal one.


class Opening(Struct):
    columns: Indices  # In the matrix that holds every guess.


@kernel
def _follow(worker: Worker, position: Subproblem, opening: Indices, result: Partition) -> None:
    result.cost = min(result.cost + own_cost(position, opening[0]), IMPOSSIBLE)
    rest = window(opening, 1, len(opening) - 1)
    for part in partition(worker, position, opening[0], True).parts:
        identify(worker, part)
        if len(rest) > 0 and limit_of(position) > 1 and obeys_facts(worker, part, rest[0]):
            part.left = part.horizon = position.left - 1  # A fixed word may tell nothing.
            _follow(worker, part, rest, result)
        else:
            insert_by_size(result.parts, result.count, part)
            result.count += 1
            result.cost = min(result.cost + part.bound, IMPOSSIBLE)


@kernel
def parts_after(worker: Worker, position: Subproblem, opening: Opening) -> Partition:
    """The identified parts that an opening leaves, in the arena."""
    result: Partition = new_partition(worker.arena)
    result.parts = new_subproblems(worker.arena, len(position.members))
    _follow(worker, position, opening.columns, result)
    result.parts = window(result.parts, 0, result.count)
    return result


@kernel
def cost_of_opening(worker: Worker, position: Subproblem, opening: Opening, budget: int) -> int:
    """The cost of an opening and the best play after it, under the contract of `branch`."""
    if len(opening.columns) == 1:
        return cost_of_guess(worker, position, opening.columns[0], budget)
    mark = worker.arena.top
    cost = cost_of_parts(worker, parts_after(worker, position, opening), budget)
    worker.arena.top = mark
    return cost
