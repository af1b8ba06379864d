"""When a guess fails, rules out the guesses that must fail for the same reason.

The *reason* is a few disjoint sets, one in each of some parts: a set that is infeasible, or sets
whose late weights add up to the budget. Take another guess that splits none of those sets, and
that asks every question whose answer became a fact for them. Each set then lies in one of its
parts, under at least the same facts. A tree for a part is also a tree for each set in it, so the
part costs at least their sum, and that guess fails too.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.structs import Numbers
from wordle_tree.search.kernels.core import branch
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.parts import with_measure
from wordle_tree.search.kernels.core.state import (
    FITS,
    IMPOSSIBLE,
    USE_FAILURES,
    Partition,
    Subproblem,
    Worker,
    contains,
    count_set,
)
from wordle_tree.search.kernels.prune import clusters
from wordle_tree.search.kernels.prune.families import weighed_subset
from wordle_tree.search.kernels.prune.killers import all_alive, keep_unsplit
from wordle_tree.search.kernels.prune.subsets import known_subset


@kernel
def _reason_in(worker: Worker, part: Subproblem, wanted: int) -> Subproblem:
    """A subset of an identified part, in the arena, whose `bound` holds for every superset."""
    reason = part
    if wanted >= IMPOSSIBLE:
        reason = with_measure(worker, part, FITS, part.limit, part.limit)
        reason.bound = IMPOSSIBLE
        if reason.left > 2:
            reason = branch.infeasible_family(worker, reason)
    known = reason if reason.is_family else known_subset(worker, reason)
    if known.bound >= reason.bound and len(known.members) < len(reason.members):
        return known
    size = len(reason.members) + (wanted >= IMPOSSIBLE)
    while len(reason.members) < size:
        size = len(reason.members)
        identify(worker, reason)
        reason = clusters.costly_cluster(worker, reason, IMPOSSIBLE)
    if len(worker.candidates_only) > 0 and not reason.is_relaxed:
        reason = weighed_subset(worker, reason, reason.members)
        branch.solve(worker, reason, wanted)
    return reason


@helper
def _weight_to_explain(position: Subproblem, parts: Partition, budget: int) -> int:
    """The cost that the reason must have, or 0 if every part is needed to explain the failure."""
    for part in parts.parts:
        if part.bound >= IMPOSSIBLE:
            return IMPOSSIBLE * (position.limit > 2)
    return budget * (position.counts_late and position.left > 2)


@scoped_kernel
def strike_alike(
    worker: Worker, position: Subproblem, parts: Partition, budget: int, alive: Numbers
) -> None:
    """Clear the bits of the guesses that fail as this partition has done."""
    needed = _weight_to_explain(position, parts, budget)
    if needed == 0 or position.horizon < position.left or not worker.rules & USE_FAILURES:
        return
    alike, least = all_alive(worker, alive), 1
    if needed >= IMPOSSIBLE:
        least = IMPOSSIBLE
    for part in parts.parts:
        if needed > 0 and part.bound >= least:
            identify(worker, part)
            reason = _reason_in(worker, part, min(needed, part.bound))
            needed -= reason.bound
            for fact in reason.facts:
                if not contains(position.facts, fact):
                    asking = position.matrix.asking(fact >> 1)
                    for word in range(len(asking)):
                        alike[word] &= asking[word]
            keep_unsplit(worker, position.matrix, reason.members, alike)
    if needed <= 0 and not worker.is_stopped:
        worker.count_firing(USE_FAILURES, count_set(alike) > 1)
        for word in range(len(alive)):
            alive[word] &= ~alike[word]
