"""Finds the small subsets that make a proof of infeasibility short.

An infeasible *family* makes its whole position infeasible. A *core* is infeasible with one guess
fewer, and so refutes every guess that leaves it in one part.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_helper, scoped_kernel
from wordle_tree.search.jit.primitives import Span, clear, window
from wordle_tree.search.jit.structs import Bytes
from wordle_tree.search.kernels.core.branch import fits_limit, infeasible_family
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.parts import weigh, with_measure
from wordle_tree.search.kernels.core.state import (
    FITS,
    IMPOSSIBLE,
    TOTAL,
    Subproblem,
    Worker,
    copy_into,
    count_askers,
)
from wordle_tree.search.kernels.proving.ledger import Checker, answers_in
from wordle_tree.search.kernels.prune.families import new_subset
from wordle_tree.search.kernels.scan.excess import least_excess


@kernel
def smaller_infeasible_family(worker: Worker, position: Subproblem) -> Subproblem:
    """A smaller family that no tree solves, in the arena, or else one of the position's size."""
    return infeasible_family(worker, position) if position.left > 2 else position


@scoped_kernel
def has_infeasible_family(worker: Worker, position: Subproblem) -> bool:
    return len(smaller_infeasible_family(worker, position).members) < len(position.members)


@kernel
def has_no_tree(worker: Worker, position: Subproblem) -> bool:
    return not fits_limit(worker, position, -1)


@helper
def _subset(
    worker: Worker, position: Subproblem, rows: Span[int], measure: int, left: int
) -> Subproblem:
    """Some of the position's candidates under the position's own facts, in the arena."""
    subset = new_subset(worker, position, rows)
    weigh(subset)
    identify(worker, subset)
    return with_measure(worker, subset, measure, left, left)


@kernel
def answers_alone(worker: Worker, checker: Checker, position: Subproblem) -> Subproblem:
    """An identified position of some weight, without the other targets of a safe game."""
    answers = _subset(worker, position, answers_in(checker, position), TOTAL, position.left)
    answers.is_relaxed, answers.has_key = position.is_relaxed, 0  # It loses no guess.
    identify(worker, answers)
    return answers


@scoped_kernel
def _least_typical(worker: Worker, checker: Checker, core: Subproblem, needed: Bytes) -> int:
    """The index of the member least like the others, of those not known to be needed, or -1.

    Among equals, as in a family, it is the one whose questions the most guesses ask.
    """
    askers = count_askers(worker, core)
    choice, least = -1, IMPOSSIBLE
    for index in range(len(core.members)):
        row, likeness = core.members[index], 0
        for question in worker.questions_of(core.matrix.guesses[row]):
            likeness += askers[question]
        likeness = (likeness << 32) - checker.commonness[row]
        if likeness < least and not needed[row]:
            choice, least = index, likeness
    return choice


@scoped_helper
def _stays_infeasible(worker: Worker, core: Subproblem, rows: Span[int]) -> bool:
    trial = _subset(worker, core, rows, FITS, core.left)
    return least_excess(worker, trial, 1) > 0 if core.left == 2 else has_no_tree(worker, trial)


@kernel
def shrunk(worker: Worker, checker: Checker, core: Subproblem) -> Subproblem:
    """A minimal infeasible subset. It keeps similar words, which most guesses leave together.

    It overwrites the core's members.
    """
    size = len(core.members)
    needed = clear(worker.arena.new_bytes(core.members[size - 1] + 1))
    spare = worker.arena.new_indices(size)
    while len(core.members) > core.left + 1:  # Any fewer could be tried in turn.
        dropped, rows = _least_typical(worker, checker, core, needed), core.members
        if dropped < 0:
            break
        for index in range(len(rows) - 1):
            spare[index] = rows[index + (index >= dropped)]
        if _stays_infeasible(worker, core, window(spare, 0, len(rows) - 1)):
            core.members = copy_into(
                window(rows, 0, len(rows) - 1), window(spare, 0, len(rows) - 1)
            )
        else:
            needed[rows[dropped]] = 1
    return _subset(worker, core, core.members, FITS, core.left)


@kernel
def core_of(worker: Worker, checker: Checker, position: Subproblem, part: Subproblem) -> Subproblem:
    """A core within a part that no tree solves, in the arena, or else the position itself.

    A core lacks the part's newest hints, so in hard mode there may be none.
    """
    whole = _subset(worker, position, part.members, FITS, position.left - 1)
    core = smaller_infeasible_family(worker, whole)
    is_found = len(core.members) < len(whole.members)
    if not is_found and (whole.left == 2 or whole.is_family):
        is_found = _stays_infeasible(worker, whole, whole.members)
    return shrunk(worker, checker, core) if is_found else position


@kernel
def strike_out(core: Subproblem, doubtful: Bytes) -> None:
    """Rule out each column that leaves the core in one part."""
    matrix, members = core.matrix, core.members
    for column in range(len(doubtful)):
        if doubtful[column]:
            code, index = matrix.cell(members[0], column), 1
            while index < len(members) and matrix.cell(members[index], column) == code:
                index += 1
            doubtful[column] = index < len(members)
