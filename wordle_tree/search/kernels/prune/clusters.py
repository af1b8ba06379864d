"""Bounds a position by a *cluster*: its candidates that share the commonest letters in place.

A tree for a position is also a tree for any subset that keeps the position's facts, in every mode.
So the position is infeasible if the subset is, and loses at least as much weight. A subset of words
that are much alike, such as _A_ER, holds most of the difficulty. It is far quicker to search, and
many positions share it. Its search asks for its own cluster, so the smallest is tried first.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import Span, clear, window
from wordle_tree.search.kernels.core import branch
from wordle_tree.search.kernels.core.state import TOTAL, USE_CLUSTERS, Subproblem, Worker, has_bit
from wordle_tree.search.kernels.prune.families import weighed_subset

_MOST_LATE = 5
"""With three guesses left, the screen is quicker to show that more words than this are late."""


@helper
def _commonest_in_place(worker: Worker, position: Subproblem, rows: Span[int]) -> int:
    """The question on a place to which most of the rows say yes, but not all."""
    counts, chosen, most = clear(worker.arena.new_indices(worker.question_count)), 0, 0
    for row in rows:
        for question in window(worker.questions_of(position.matrix.guesses[row]), 0, worker.length):
            counts[question] += 1
    for question in range(len(counts)):
        if most < counts[question] < len(rows):
            chosen, most = question, counts[question]
    return chosen


@helper
def _is_worth_asking(worker: Worker, position: Subproblem, budget: int) -> bool:
    wants_many = position.counts_late and budget > _MOST_LATE * position.heaviest
    is_deep = position.left > 2 + wants_many
    is_large = len(position.members) >= max(worker.tuning.cluster_from, position.left + 2)
    suits = position.measure != TOTAL and not position.has_guarantee
    suits &= position.is_exhaustive
    return suits and is_deep and is_large and worker.rules & USE_CLUSTERS != 0


@kernel
def costly_cluster(worker: Worker, position: Subproblem, budget: int) -> Subproblem:
    """A cluster whose cost reaches the budget, in the arena, or else the position itself.

    The identified position's bound rises to that of its cluster.
    """
    if not _is_worth_asking(worker, position, budget):
        return position
    rows = position.members
    while 5 * len(rows) > 4 * len(position.members):
        says_yes = position.matrix.asking(_commonest_in_place(worker, position, rows))
        kept, count = worker.arena.new_indices(len(rows)), 0
        for row in rows:
            kept[count] = row
            count += has_bit(says_yes, row)
        rows = window(kept, 0, count)
    cluster = weighed_subset(worker, position, rows)
    position.bound = max(position.bound, branch.solve(worker, cluster, budget))
    worker.count_firing(USE_CLUSTERS, cluster.bound >= budget)
    return cluster if cluster.bound >= budget else position


@scoped_kernel
def bound_by_cluster(worker: Worker, position: Subproblem, budget: int) -> int:
    return costly_cluster(worker, position, budget).bound
