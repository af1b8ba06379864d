"""Decides whether a position is feasible, once its most promising guesses have failed.

Nearly every other guess will then fail too, so the work is to refute thousands of them quickly.
Each failure is reduced to a small infeasible set, a *killer*, which refutes many more at once.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import Span, clear, lowest_bit, window
from wordle_tree.search.jit.structs import Numbers
from wordle_tree.search.kernels.core import branch
from wordle_tree.search.kernels.core.legality import legal_columns, relax
from wordle_tree.search.kernels.core.parts import (
    bound_by_size,
    count_parts,
    partition,
    with_measure,
)
from wordle_tree.search.kernels.core.queue import Queue
from wordle_tree.search.kernels.core.state import (
    FITS,
    IMPOSSIBLE,
    UNLIMITED,
    USE_KILLERS,
    Subproblem,
    Worker,
    count_askers,
    count_set,
)
from wordle_tree.search.kernels.prune.dominance import sort_falling
from wordle_tree.search.kernels.prune.families import new_subset
from wordle_tree.search.kernels.prune.killers import (
    all_alive,
    keep_killer,
    strike,
    strike_by_known_killers,
)

_GRADES = 255
_WORTH_KEEPING = 8
"""A killer that strikes no more guesses than this is not worth keeping."""
_LEARNING_PRICE = 40
"""Finding a killer takes about as long as trying this many guesses."""


@helper
def _most_alike_first(worker: Worker, position: Subproblem) -> Span[int]:
    """The members' indices, in falling order of how many questions they share with the others."""
    asked, size = 2 * worker.length, len(position.members)
    sharing = count_askers(worker, position)
    order, grades = worker.arena.new_indices(size), worker.arena.new_indices(size)
    for index in range(size):
        shared = 0
        for question in worker.questions_of(position.matrix.guesses[position.members[index]]):
            shared += sharing[question]
        order[index], grades[index] = index, shared * _GRADES // (size * asked)
    sort_falling(worker, order, grades, _GRADES)
    return order


@kernel
def _reduced(worker: Worker, infeasible: Subproblem) -> Subproblem:
    """A subset that is infeasible too. It drops the least typical members that it can."""
    size, order = len(infeasible.members), _most_alike_first(worker, infeasible)
    dropped, least, end = clear(worker.arena.new_indices(size)), infeasible, size
    while end > 0 and not worker.is_stopped:
        start = end - max(1, end // 4)
        for index in window(order, start, end - start):
            dropped[index] = 1
        rows, count = worker.arena.new_indices(len(least.members) - (end - start)), 0
        for index in range(size):
            if not dropped[index]:
                rows[count] = infeasible.members[index]
                count += 1
        subset = new_subset(worker, infeasible, rows, FITS)
        bound_by_size(subset)
        if count > 0 and branch.solve(worker, subset, IMPOSSIBLE) > 0:
            least = subset
        else:
            for index in window(order, start, end - start):
                dropped[index] = 0
        end = start
    return least


@kernel
def _find_killer(worker: Worker, position: Subproblem, column: int) -> Subproblem:
    """A killer within one of a failed guess's parts, or else the position itself."""
    for part in partition(worker, position, column, False).parts:
        # Under the position's own facts, so that the killer holds after any other guess too.
        part.facts, part.column = position.facts, -1
        relax(worker, part)
        bound_by_size(part)
        if part.left != 2:
            family = branch.infeasible_family(worker, part)
            if family.bound >= IMPOSSIBLE and family.is_family:
                return _reduced(worker, family)
        elif branch.solve(worker, part, IMPOSSIBLE) > 0:
            return _reduced(worker, part)
    return position


@scoped_kernel
def _learn(worker: Worker, position: Subproblem, column: int, alive: Numbers) -> int:
    """Strike the guesses that fail for the same reason as this one, and count them."""
    struck = 0
    killer = _find_killer(worker, position, column)
    if killer.left < position.left and not worker.is_stopped:
        struck = strike(worker, position.matrix, killer.members, alive)
        worker.count_firing(USE_KILLERS, struck > 0)
        if struck > min(_WORTH_KEEPING, worker.tuning.learn_above):
            keep_killer(worker, killer)
    return struck


@helper
def _take_next(alive: Span[int], start: int) -> int:
    """Clear the first bit from `start` on, or else the first of all, and return its place."""
    word = start >> 6
    bits = alive[word] & -1 << (start & 63)
    while bits == 0:
        word = word + 1 if word + 1 < len(alive) else 0
        bits = alive[word]
    alive[word] ^= bits & -bits
    return 64 * word + lowest_bit(bits)


@helper
def _some_survivor_fits(worker: Worker, position: Subproblem, alive: Span[int]) -> bool:
    survivors, last_row = count_set(alive), len(position.matrix.weights) - 1
    credit = 0  # Learning pauses after a killer that did not repay its price.
    # A position's own matrix has its best probes after the candidates, and those fit more often.
    column = last_row if last_row < len(position.members) else 0
    while survivors > 0 and not worker.is_stopped:
        column, survivors = _take_next(alive, column), survivors - 1
        if count_parts(worker, position, column) > 1:
            if branch.try_guess(worker, position, column, IMPOSSIBLE, alive) == 0:
                return True
            credit += 1
            if credit > 0 and count_set(alive) > worker.tuning.learn_above:
                credit += _learn(worker, position, column, alive) - _LEARNING_PRICE
            survivors = count_set(alive)
    return False


@scoped_kernel
def fit_by_killers(worker: Worker, position: Subproblem) -> int:
    """The cost of an identified position under the measure FITS."""
    alive = all_alive(worker, legal_columns(worker, position))
    strike_by_known_killers(worker, position, alive)
    return 0 if _some_survivor_fits(worker, position, alive) else IMPOSSIBLE


@kernel
def try_queued(worker: Worker, queue: Queue, column: int, budget: int) -> int:
    """The cost of one of a queue's guesses. If it fails, the queue may skip others like it."""
    cost = branch.try_guess(worker, queue.position, column, budget, queue.alive)
    if cost >= UNLIMITED or (cost >= budget and queue.position.counts_late):
        note_failure(worker, queue, column, cost >= UNLIMITED)
    return cost


@kernel
def note_failure(worker: Worker, queue: Queue, column: int, is_infeasible: bool) -> None:
    """Learn from a guess that is infeasible or too often late, so that the queue skips its like.

    Only guesses that would fail are skipped, so what the caller chooses does not change.
    """
    position, limit = queue.position, queue.position.limit
    if (limit if is_infeasible else position.left) <= 2 or position.width:
        return
    queue.credit += 1
    uses_killers = is_infeasible and worker.rules & USE_KILLERS != 0
    if len(queue.alive) == 0 and queue.credit > worker.tuning.killers_after:
        queue.alive = all_alive(worker, legal_columns(worker, position))
        if uses_killers:
            strike_by_known_killers(worker, position, queue.alive)
    elif len(queue.alive) > 0 and queue.credit > 0 and uses_killers:
        mark = worker.arena.top
        feasibility = with_measure(worker, position, FITS, limit, limit)
        queue.credit += _learn(worker, feasibility, column, queue.alive) - _LEARNING_PRICE
        queue.credit = min(queue.credit, _LEARNING_PRICE)
        worker.arena.top = mark
