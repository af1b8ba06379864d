"""The checker's inner loops: the bounds that need no written claim. docs/proofs.md proves them.

Candidates are listed heaviest first, and every index must be in range. One past the end of
`weights` is not an answer, and weighs nothing. The loops are compiled afresh in each process, so a
check never runs machine code from a cache.
"""

from collections.abc import Callable
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from wordle_tree.check.board import Numbers
from wordle_tree.formats.trees.prooffile import NO_TREE
from wordle_tree.machine import check_numba

Matrix = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

SMALL = 12
"""The most candidates that the candidate rule is applied to."""
_PAIRS_BLOCK, _MARKS_BLOCK = 2048, 64


def _compiled(function: Function) -> Function:
    check_numba()
    import numba

    return cast(Function, numba.njit(function))


@_compiled
def floor(matrix: Matrix, weights: Numbers, branches: int, members: Numbers, left: int) -> int:
    """The least that these candidates can cost with `left` guesses."""
    counted = twice = answers = depth = room = 0
    width = 1
    for member in members:
        if room == 0:
            depth, room, width = depth + 1, width, width * branches
        room -= 1
        if member < len(weights):
            counted += depth * weights[member]
            twice += 2 * weights[member]
            answers += 1
    if depth > left:
        return NO_TREE
    if not 2 < answers <= SMALL:
        return counted
    members, least = members[:answers], twice
    for guess in members:
        cost = twice - weights[guess]
        for index in range(1, len(members)):
            repeated = False
            for earlier in range(index):
                repeated |= matrix[members[earlier], guess] == matrix[members[index], guess]
            cost += weights[members[index]] * repeated
            if cost >= least:
                break
        least = min(least, cost)
    return max(least, counted)


@_compiled
def split(
    matrix: Matrix,
    weights: Numbers,
    branches: int,
    members: Numbers,
    guess: int,
    left: int,
    tally: Numbers,
) -> tuple[int, Numbers, Numbers, Numbers]:
    """The floor of a guess, the members grouped by part, where each part starts, and its floor.

    `tally` has a zero for each feedback, before and after.
    """
    space = np.zeros((4, len(members) + 1), np.int64)
    codes, grouped, starts, floors = space[0], space[1], space[2], space[3]
    count = cost = 0
    for member in members:
        codes[count] = code = matrix[member, guess]
        count += tally[code] == 0
        tally[code] += 1
        cost += weights[member] if member < len(weights) else 0
    for part in range(count):
        starts[part + 1] = starts[part] + tally[codes[part]]
        tally[codes[part]] = starts[part]
    for member in members:
        grouped[tally[matrix[member, guess]]] = member
        tally[matrix[member, guess]] += 1
    for part in range(count):
        tally[codes[part]] = 0
        if grouped[starts[part]] != guess:  # The winning part costs nothing more.
            own = grouped[starts[part] : starts[part + 1]]
            floors[part] = floor(matrix, weights, branches, own, left - 1)
            cost = min(cost + floors[part], NO_TREE)
    return cost, grouped, starts[: count + 1], floors[:count]


@_compiled
def losses_by_pairs(cells: Matrix, rows: Numbers, amounts: Numbers) -> Numbers:
    """For each column, the amounts of the rows that repeat an earlier row there, summed."""
    losses, repeated = np.zeros(cells.shape[1], np.int64), np.zeros(_PAIRS_BLOCK, np.uint8)
    for start in range(0, len(losses), _PAIRS_BLOCK):
        end = start + _PAIRS_BLOCK
        sums = losses[start:end]
        for index in range(1, len(rows)):
            row = cells[rows[index], start:end]
            for earlier in range(0, index, 4):  # Four rows at a time. Repeats do no harm.
                a = cells[rows[earlier], start:end]
                b = cells[rows[min(earlier + 1, index - 1)], start:end]
                c = cells[rows[min(earlier + 2, index - 1)], start:end]
                d = cells[rows[min(earlier + 3, index - 1)], start:end]
                for at in range(len(row)):
                    code = row[at]
                    repeated[at] |= (
                        (a[at] == code) | (b[at] == code) | (c[at] == code) | (d[at] == code)
                    )
            amount = amounts[index]
            for at in range(len(row)):
                sums[at] += amount if repeated[at] else 0
                repeated[at] = 0
    return losses


@_compiled
def losses_by_marks(cells: Matrix, rows: Numbers, amounts: Matrix, codes: int) -> Numbers:
    """The same as `losses_by_pairs` in linear time, which is quicker for many rows."""
    losses, total = np.zeros(cells.shape[1], np.int64), 0
    for amount in amounts:
        total += amount
    firsts = np.zeros((_MARKS_BLOCK, codes), amounts.dtype)  # The first amount of each feedback.
    for start in range(0, len(losses), _MARKS_BLOCK):
        width = min(_MARKS_BLOCK, len(losses) - start)
        for last in range(len(rows) - 1, -1, -4):  # Four rows at a time. Repeats do no harm.
            i, j, k = max(last - 1, 0), max(last - 2, 0), max(last - 3, 0)
            a, b = cells[rows[last], start:], cells[rows[i], start:]
            c, d = cells[rows[j], start:], cells[rows[k], start:]
            four = amounts[last], amounts[i], amounts[j], amounts[k]
            for at in range(width):
                firsts[at, a[at]], firsts[at, b[at]], firsts[at, c[at]], firsts[at, d[at]] = four
        for at in range(width):
            loss = total
            for code in range(codes):
                loss -= firsts[at, code]
                firsts[at, code] = 0
            losses[start + at] = loss
    return losses
