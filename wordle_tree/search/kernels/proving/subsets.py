"""Finds the small subsets that make a proof of "no tree fits" short.

A *family* that no tree solves dooms its position. A *core* cannot be solved with one guess fewer,
and so dooms every guess that leaves it in one part.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import Span, clear, window
from wordle_tree.search.jit.structs import Bytes, new_bytes, new_indices
from wordle_tree.search.kernels.core.branch import fits_limit, solve
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.parts import weigh, with_measure
from wordle_tree.search.kernels.core.state import FITS, IMPOSSIBLE, TOTAL, Subproblem, Worker, cell
from wordle_tree.search.kernels.proving.ledger import Checker, answers_in
from wordle_tree.search.kernels.prune.families import large_families, new_subset
from wordle_tree.search.kernels.scan.excess import least_excess

_NO_GUESS = -1


@kernel
def hopeless_family(worker: Worker, position: Subproblem) -> Subproblem:
    """A smaller family that no tree solves, in the arena, or else the position itself."""
    if position.left > 2:
        for family in large_families(worker, position).parts:
            identify(worker, family)
            is_smaller = len(family.members) < len(position.members)
            if is_smaller and solve(worker, family, IMPOSSIBLE) > 0:
                return family
    return position


@kernel
def has_infeasible_family(worker: Worker, position: Subproblem) -> bool:
    mark = worker.arena.top
    found = len(hopeless_family(worker, position).members) < len(position.members)
    worker.arena.top = mark
    return found


@kernel
def has_no_tree(worker: Worker, position: Subproblem) -> bool:
    return not fits_limit(worker, position, _NO_GUESS)


@helper
def _subset(
    worker: Worker, position: Subproblem, rows: Span[int], measure: int, left: int
) -> Subproblem:
    """Some of the position's candidates under the position's own facts, in the arena."""
    subset = new_subset(worker, position, 0)
    subset.members = rows
    weigh(subset)
    identify(worker, subset)
    return with_measure(worker, subset, measure, left, left)


@kernel
def answers_alone(worker: Worker, checker: Checker, position: Subproblem) -> Subproblem:
    """An identified position of some weight, without the other targets of a safe game."""
    answers = _subset(worker, position, answers_in(checker, position), TOTAL, position.left)
    answers.is_relaxed, answers.keyed = position.is_relaxed, 0  # It loses no guess.
    identify(worker, answers)
    return answers


@helper
def _questions_of(worker: Worker, position: Subproblem, row: int) -> Span[int]:
    asked = 2 * worker.length
    questions: Span[int] = window(worker.questions, position.matrix.guesses[row] * asked, asked)
    return questions


@kernel
def _least_typical(worker: Worker, checker: Checker, core: Subproblem, needed: Bytes) -> int:
    """The index of the member least like the others, of those not known to be needed, or -1.

    Among equals, as in a family, it is the one that the most guesses have something to do with.
    """
    mark, askers = worker.arena.top, new_indices(worker.arena, worker.question_count)
    clear(askers)
    for row in core.members:
        for question in _questions_of(worker, core, row):
            askers[question] += 1
    choice, least = -1, IMPOSSIBLE
    for index in range(len(core.members)):
        row, likeness = core.members[index], 0
        for question in _questions_of(worker, core, row):
            likeness += askers[question]
        likeness = (likeness << 32) - checker.commonness[row]
        if likeness < least and not needed[row]:
            choice, least = index, likeness
    worker.arena.top = mark
    return choice


@helper
def _stays_hopeless(worker: Worker, core: Subproblem, rows: Span[int]) -> bool:
    mark = worker.arena.top
    trial = _subset(worker, core, rows, FITS, core.left)
    hopeless = least_excess(worker, trial, 1) > 0 if core.left == 2 else has_no_tree(worker, trial)
    worker.arena.top = mark
    return hopeless


@kernel
def shrunk(worker: Worker, checker: Checker, core: Subproblem) -> Subproblem:
    """A least subset that has no tree either. Words that are alike stay together most often.

    It takes the place of the core's members.
    """
    size = len(core.members)
    needed = new_bytes(worker.arena, core.members[size - 1] + 1)
    clear(needed)
    spare = new_indices(worker.arena, size)
    while len(core.members) > core.left + 1:  # Any fewer could be tried in turn.
        dropped, rows = _least_typical(worker, checker, core, needed), core.members
        if dropped < 0:
            break
        for index in range(len(rows) - 1):
            spare[index] = rows[index + (index >= dropped)]
        if _stays_hopeless(worker, core, window(spare, 0, len(rows) - 1)):
            for index in range(len(rows) - 1):
                rows[index] = spare[index]
            core.members = window(rows, 0, len(rows) - 1)
        else:
            needed[rows[dropped]] = 1
    return _subset(worker, core, core.members, FITS, core.left)


@kernel
def core_of(worker: Worker, checker: Checker, position: Subproblem, part: Subproblem) -> Subproblem:
    """A core within a part that no tree solves, in the arena, or else the position itself.

    A core lacks the part's newest hints, so in hard mode there may be none.
    """
    whole = _subset(worker, position, part.members, FITS, position.left - 1)
    core = hopeless_family(worker, whole)
    is_found = len(core.members) < len(whole.members)
    if not is_found and (whole.left == 2 or whole.is_family):
        is_found = _stays_hopeless(worker, whole, whole.members)
    return shrunk(worker, checker, core) if is_found else position


@kernel
def strike_out(core: Subproblem, doubtful: Bytes) -> None:
    """Rule out each column that leaves the core in one part."""
    matrix, members = core.matrix, core.members
    for column in range(len(doubtful)):
        if doubtful[column]:
            code, index = cell(matrix, members[0], column), 1
            while index < len(members) and cell(matrix, members[index], column) == code:
                index += 1
            doubtful[column] = index < len(members)
