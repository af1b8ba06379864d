"""The branch and bound.

    cost(S, d) = W + min over guesses of the sum of cost(part, d - 1)

Every function here takes a budget and keeps one contract: a result below the budget is the exact
cost, and any other result is a lower bound that is at least the budget.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.lanes import count_bits
from wordle_tree.search.jit.spans import load_shared, lower_shared, raise_shared, store_shared
from wordle_tree.search.jit.structs import copy_of
from wordle_tree.search.kernels import fitting
from wordle_tree.search.kernels.bounds import bound_by_candidates, bound_by_scan
from wordle_tree.search.kernels.compact import compacted
from wordle_tree.search.kernels.families import large_families
from wordle_tree.search.kernels.legality import identify, legal_columns
from wordle_tree.search.kernels.parts import recast, split
from wordle_tree.search.kernels.queue import Queue, fill, next_guess, open_queue
from wordle_tree.search.kernels.state import (
    EXACT,
    FITS,
    FRESH,
    GLANCED,
    IMPOSSIBLE,
    NORMAL,
    SCANNED,
    TOTAL,
    UNLIMITED,
    USE_FAMILIES,
    USE_KILLERS,
    Job,
    Position,
    Worker,
    stopped,
)
from wordle_tree.search.kernels.table import recall, remember


@helper
def _glance(worker: Worker, position: Position) -> None:
    if len(position.members) <= worker.knobs[0]:
        bound_by_candidates(worker, position)
    if position.stage != EXACT:
        position.stage = GLANCED
        identify(worker, position)
        recall(worker, position)


@helper
def _holds_hopeless_family(worker: Worker, position: Position) -> bool:
    is_in_doubt = position.measure == FITS and position.left > 2 and not position.is_family
    if not is_in_doubt or not worker.rules & USE_FAMILIES:
        return False
    mark, hopeless = worker.arena.top, False
    for family in large_families(worker, position).parts:
        if solve(worker, family, IMPOSSIBLE) > 0:
            hopeless = True
            break
    worker.arena.top = mark
    return hopeless


@helper
def _scan(worker: Worker, position: Position, budget: int) -> None:
    bound_by_candidates(worker, position)
    if position.stage != EXACT and position.bound < budget:
        if _holds_hopeless_family(worker, position):
            position.bound, position.stage = IMPOSSIBLE, EXACT
        else:
            bound_by_scan(worker, position, budget)
    remember(worker, position)


@kernel
def tighten(worker: Worker, position: Position, stage: int, budget: int) -> None:
    """Take the position's bound through one stage, unless it is past it already."""
    if position.stage > stage:
        return
    if stage == FRESH:
        _glance(worker, position)
    elif stage == GLANCED:
        _scan(worker, position, budget)
    else:
        cost = search(worker, position, budget)
        position.bound = IMPOSSIBLE if cost >= UNLIMITED else cost
        position.stage = EXACT if cost < budget or cost >= UNLIMITED else SCANNED
        remember(worker, position)


@kernel
def solve(worker: Worker, position: Position, budget: int) -> int:
    """The position's cost."""
    for stage in range(EXACT):
        if position.bound < budget:
            tighten(worker, position, stage, budget)
    return position.bound


@kernel
def cost_of_guess(worker: Worker, position: Position, column: int, budget: int) -> int:
    """The cost of one guess. Every part goes through a cheap stage before any through the next."""
    mark = worker.arena.top
    worker.guesses_tried += 1
    parts = split(worker, position, column, False)
    cost = parts.cost
    for stage in range(EXACT):
        for part in parts.parts:
            if cost >= budget or stopped(worker):
                break
            others = cost - part.bound
            tighten(worker, part, stage, budget - others)
            cost = min(others + part.bound, IMPOSSIBLE)
    worker.arena.top = mark
    return cost


@kernel
def fits(worker: Worker, position: Position, column: int) -> bool:
    """Whether all candidates can be found in time, after this guess or (for -1) after any."""
    mark = worker.arena.top
    question = recast(worker, position, FITS, position.left, position.left)
    if column < 0:
        cost = solve(worker, question, IMPOSSIBLE)
    else:
        cost = cost_of_guess(worker, question, column, IMPOSSIBLE)
    worker.arena.top = mark
    return cost == 0


@helper
def _is_mostly_illegal(worker: Worker, position: Position) -> bool:
    if worker.mode == NORMAL or len(position.members) < worker.knobs[1]:
        return False
    legal = 0
    for bits in legal_columns(worker, position):
        legal += count_bits(bits)
    return worker.knobs[2] * legal + 256 < len(position.sheet.guesses)


@helper
def _is_worth_compacting(worker: Worker, queue: Queue, tried: int) -> bool:
    """Whether the guesses tried, and those to come, outweigh the price of a smaller sheet."""
    size = len(queue.position.members)
    price = size + worker.knobs[3]
    if len(queue.position.sheet.guesses) <= worker.knobs[6] or worker.width:
        return False
    return (
        tried * size * 4 >= worker.knobs[4] * price and queue.size * size >= worker.knobs[5] * price
    )


@helper
def _move_queue(worker: Worker, queue: Queue, drop_dominated: bool) -> None:
    queue.position = compacted(worker, queue.position, drop_dominated)
    fill(worker, queue, queue.filled)


@helper
def _suits_killers(worker: Worker, position: Position) -> bool:
    is_plain = worker.mode == NORMAL and position.measure == FITS and not position.is_family
    return is_plain and position.left > 2 and worker.rules & USE_KILLERS != 0


@kernel
def search(worker: Worker, position: Position, budget: int) -> int:
    """The cost of an identified position, found by trying its guesses."""
    mark = worker.arena.top
    if (
        _suits_killers(worker, position)
        and position.left == 3
        and len(position.members) >= worker.knobs[17]
    ):
        cost = fitting.sift(worker, position)
        worker.arena.top = mark
        return cost
    queue = open_queue(worker, copy_of(worker.arena, position), budget, True)
    if _is_mostly_illegal(worker, position):
        _move_queue(worker, queue, False)
    best, tried, may_compact = budget, 0, not _suits_killers(worker, position)
    width = worker.width if worker.width and position.measure != FITS else IMPOSSIBLE
    while best > position.bound and tried < width and not stopped(worker):
        column = next_guess(worker, queue, best)
        if column < 0:
            break
        best = min(best, cost_of_guess(worker, queue.position, column, best))
        tried += 1
        # With nothing to prune by, ask the much cheaper question of whether any tree fits.
        unbounded = tried == 1 and best >= UNLIMITED and position.measure == TOTAL
        if unbounded and not fits(worker, queue.position, -1):
            break
        if tried == worker.knobs[9] and best > position.bound and _suits_killers(worker, position):
            best = fitting.sift(worker, queue.position)
            break
        if may_compact and best > position.bound and _is_worth_compacting(worker, queue, tried):
            _move_queue(worker, queue, True)
            may_compact = False
    worker.arena.top = mark
    return best


@kernel
def search_together(worker: Worker, position: Position, job: Job, most_guesses: int) -> int:
    """Try those of the position's first guesses that no thread has taken yet.

    Return the column of the first to beat the job's best, or -1 when none is left.
    """
    mark, improved = worker.arena.top, -1
    budget = load_shared(job.best, 0) + job.margin
    queue = open_queue(worker, copy_of(worker.arena, position), budget, True)
    for _ in range(most_guesses):
        budget = load_shared(job.best, 0) + job.margin
        column = next_guess(worker, queue, budget)
        if column < 0 or budget <= position.bound or improved >= 0 or stopped(worker):
            break
        guess = position.sheet.guesses[column]
        if raise_shared(job.costs, guess, 0) < 0:
            cost = cost_of_guess(worker, queue.position, column, budget)
            if not stopped(worker):
                store_shared(job.costs, guess, cost)
                if cost < budget and cost < lower_shared(job.best, 0, cost):
                    improved = column
    worker.arena.top = mark
    return improved
