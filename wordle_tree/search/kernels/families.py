"""Finds families such as _ILLS or SHA_E: candidates that differ in one place only.

They are the hardest words to tell apart, and if a family cannot be solved in the guesses left,
neither can any set that holds it. A family is small, so trying it first refutes in microseconds
what a search of the whole set would take minutes over.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.spans import window
from wordle_tree.search.jit.structs import copy_of, new_indices
from wordle_tree.search.kernels.parts import bound_by_size
from wordle_tree.search.kernels.state import (
    FITS,
    Position,
    Split,
    Worker,
    new_positions,
    new_split,
    weight_of,
)


@helper
def _family_of(worker: Worker, position: Position, row: int, place: int) -> int:
    return worker.families[position.sheet.guesses[row] * worker.length + place]


@helper
def _gather(worker: Worker, position: Position, number: int, place: int, size: int) -> Position:
    family: Position = copy_of(worker.arena, position)
    family.members = new_indices(worker.arena, size)
    family.measure, family.horizon, family.weight = FITS, family.left, 0
    family.losses, family.keyed = window(family.losses, 0, 0), 0
    family.column = -2 - place  # It keeps the position's facts: no guess leads to it.
    count = 0
    for row in position.members:
        if _family_of(worker, position, row, place) == number:
            family.members[count] = row
            family.weight += weight_of(worker, position.sheet, row)
            count += 1
    bound_by_size(worker, family)
    return family


@kernel
def large_families(worker: Worker, position: Position) -> Split:
    """The families within an identified position that outnumber the guesses left, in the arena."""
    members, tally = position.members, worker.tally
    for row in members:
        for place in range(worker.length):
            tally[_family_of(worker, position, row, place)] += 1
    tally[0] = 0
    found, count = new_positions(worker.arena, len(members) * worker.length // 2), 0
    for row in members:
        for place in range(worker.length):
            number = _family_of(worker, position, row, place)
            if position.left < tally[number] < len(members):
                found[count] = _gather(worker, position, number, place, tally[number])
                if tally[number] > len(found[0].members):
                    found[0], found[count] = found[count], found[0]
                count += 1
            tally[number] = 0
    families: Split = new_split(worker.arena)
    families.parts = window(found, 0, count)
    return families
