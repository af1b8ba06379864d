"""The exact cost of every guess in one position.

Guesses are *equivalent* if they make the same parts, win for the same candidate and, where the mode
keeps facts, reveal the same ones. They cost the same, so only the first of them is searched.
"""

from wordle_tree.search.jit.compiler import helper, scoped_helper, scoped_kernel
from wordle_tree.search.jit.primitives import Span, add_shared
from wordle_tree.search.jit.structs import Indices, Numbers
from wordle_tree.search.kernels.core.branch import solve, tighten
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.parts import partition
from wordle_tree.search.kernels.core.state import (
    EXACT,
    FRESH,
    HARD,
    IMPOSSIBLE,
    NORMAL,
    UNLIMITED,
    Subproblem,
    Worker,
    count_askers,
)
from wordle_tree.search.kernels.prune.dominance import compacted
from wordle_tree.search.kernels.scan.excess import measure_excesses


@helper
def _describe(
    worker: Worker, position: Subproblem, askers: Span[int], column: int, marks: Span[int]
) -> int:
    """Fill `marks` with numbers that only equivalent guesses share, and return their hash.

    A candidate's mark is the first candidate of its part, or -1 if it wins. The guess's questions
    follow, unless the mode keeps no facts. Hard mode keeps only those that are answered with yes.
    """
    members, matrix, stamps, start = position.members, position.matrix, worker.stamps, worker.stamp
    size, digest = len(members), 0
    worker.stamp += size
    for index in range(size):
        code = matrix.cell(members[index], column)
        stamps[code] = first = stamps[code] if stamps[code] > start else start + index + 1
        marks[index] = -1 if members[index] == column else first - start
    for index in range(len(marks) - size):
        question = worker.questions_of(matrix.guesses[column])[index]
        marks[size + index] = -1 if worker.mode == HARD and askers[question] == 0 else question
    for index in range(len(marks)):
        digest += marks[index] * worker.keys[index]
    return digest


@scoped_kernel
def find_equivalents(
    worker: Worker, position: Subproblem, columns: Indices, slots: Indices, firsts: Indices
) -> None:
    """Put in `firsts`, for each of the columns, the first of them that is equivalent to it.

    `slots` is room for a hash table: all -1, and a power of two that is more than the columns.
    """
    count = len(position.members) + 2 * worker.length * (worker.mode != NORMAL)
    marks, other_marks = worker.arena.new_indices(count), worker.arena.new_indices(count)
    askers = count_askers(worker, position)
    for index in range(len(columns)):
        slot = _describe(worker, position, askers, columns[index], marks) >> 32
        while slots[slot & (len(slots) - 1)] >= 0:
            _describe(worker, position, askers, slots[slot & (len(slots) - 1)], other_marks)
            differences = 0
            for at in range(count):
                differences |= marks[at] ^ other_marks[at]
            if differences == 0:
                break
            slot += 1
        slot &= len(slots) - 1
        if slots[slot] < 0:
            slots[slot] = columns[index]
        firsts[index] = slots[slot]


@scoped_helper
def _cost_of_part(worker: Worker, part: Subproblem, narrow: Subproblem, rows: Span[int]) -> int:
    """Move a part to the matrix of `narrow`, in which its guess may not be, and solve it there."""
    if worker.mode != NORMAL:
        identify(worker, part)
    part.matrix, part.weights = narrow.matrix, narrow.weights
    for index in range(len(part.members)):
        part.members[index] = rows[part.members[index]]
    tighten(worker, part, FRESH, IMPOSSIBLE)
    is_large = len(part.members) > worker.tuning.candidates_up_to and part.left > 2
    if is_large and part.stage != EXACT and not part.has_guarantee:
        # No budget can refute the part, so one full scan serves both its bound and its search.
        measure_excesses(worker, part)
    return solve(worker, part, IMPOSSIBLE)


@scoped_helper
def _cost_of(
    worker: Worker, position: Subproblem, column: int, narrow: Subproblem, rows: Span[int]
) -> int:
    parts = partition(worker, position, column, False)
    cost = parts.cost
    for index in range(len(parts.parts) - 1, -1, -1):  # An infeasible part is often a small one.
        part = parts.parts[index]
        if part.stage != EXACT and cost < UNLIMITED:
            cost = cost - part.bound + _cost_of_part(worker, part, narrow, rows)
    return cost


@scoped_kernel
def cost_guesses(
    worker: Worker, position: Subproblem, columns: Indices, taken: Numbers, costs: Numbers
) -> None:
    """Put the cost of each of the columns in `costs`, by column. A stop leaves some as they were.

    Threads share the work: `taken` is one number, which counts the columns that any has begun.
    """
    narrow, members = position, position.members
    if position.left > 2 and len(members) > worker.tuning.candidates_first_up_to:
        measure_excesses(worker, position)
        narrow = compacted(worker, position, True)
    rows = worker.arena.new_indices(members[len(members) - 1] + 1)
    for index in range(len(members)):
        rows[members[index]] = narrow.members[index]
    while True:
        index = add_shared(taken, 0, 1)
        if index >= len(columns):
            return
        cost = _cost_of(worker, position, columns[index], narrow, rows)
        if worker.is_stopped:
            return
        costs[columns[index]] = cost
