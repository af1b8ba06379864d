"""Killers: small sets of answers that are known not to fit some number of guesses.

In normal mode a set that holds a killer does not fit either. So a guess that leaves a killer in
one part fails, and comparing the killer's few rows finds all such guesses at once. Each worker
keeps the killers that it has met, and those that strike many guesses drift to the front.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.lanes import STRIP, count_bits, equal_bits, load_strip
from wordle_tree.search.jit.spans import Span, as_words, clear, window
from wordle_tree.search.jit.structs import Indices, Numbers, new_indices
from wordle_tree.search.kernels.state import Position, Sheet, Worker

KILLER_WORDS = 24
"""A record holds the guesses that a killer does not fit, its size and then its answers."""
LARGEST_KILLER = KILLER_WORDS - 2


@helper
def _strike(cells: Span[int], stride: int, rows: Span[int], alive: Span[int]) -> int:
    struck = 0
    for word in range(len(alive)):
        if alive[word]:
            first, whole = load_strip(cells, rows[0] * stride + word * STRIP), alive[word]
            for row in window(rows, 1, len(rows) - 1):
                whole &= equal_bits(first, load_strip(cells, row * stride + word * STRIP))
            alive[word] ^= whole
            struck += count_bits(whole)
    return struck


@kernel
def strike(sheet: Sheet, rows: Indices, alive: Numbers) -> int:
    """Clear the bit of each guess that leaves these rows in one part, and count those cleared."""
    if sheet.wide:
        return _strike(as_words(sheet.cells), sheet.stride, rows, alive)
    return _strike(sheet.cells, sheet.stride, rows, alive)


@helper
def _record(worker: Worker, number: int) -> Span[int]:
    record: Span[int] = window(worker.killers, number * KILLER_WORDS, KILLER_WORDS)
    return record


@helper
def _promote(worker: Worker, number: int) -> None:
    record, rival = _record(worker, number), _record(worker, number // 2)
    for index in range(KILLER_WORDS):
        record[index], rival[index] = rival[index], record[index]


@kernel
def keep_killer(worker: Worker, killer: Position) -> None:
    """Note a position that does not fit. In a full list it takes the last place."""
    worker.killer_count = min(worker.killer_count + 1, len(worker.killers) // KILLER_WORDS)
    record = _record(worker, worker.killer_count - 1)
    record[0], record[1] = killer.left, len(killer.members)
    for index in range(len(killer.members)):
        record[2 + index] = killer.sheet.guesses[killer.members[index]]
    _promote(worker, worker.killer_count - 1)


@helper
def _find_rows(answers: Span[int], places: Span[int], rows: Span[int]) -> bool:
    for index in range(len(answers)):
        if places[answers[index]] == 0:
            return False
        rows[index] = places[answers[index]] - 1
    return True


@kernel
def strike_by_known_killers(worker: Worker, position: Position, alive: Numbers) -> int:
    """Strike guesses with the killers that the position holds, and return how many are left."""
    sheet, survivors = position.sheet, len(position.sheet.guesses)
    places = new_indices(worker.arena, len(worker.weights))  # An answer's row plus one, or 0.
    rows = new_indices(worker.arena, LARGEST_KILLER)
    clear(places)
    for row in position.members:
        places[sheet.guesses[row]] = row + 1
    idle = 0
    for number in range(worker.killer_count):
        record = _record(worker, number)
        if (
            _find_rows(window(record, 2, record[1]), places, rows)
            and record[0] >= position.left - 1
        ):
            struck = strike(sheet, window(rows, 0, record[1]), alive)
            survivors -= struck
            idle = idle + 1 if struck < 2 else 0
            if struck > worker.knobs[10]:
                _promote(worker, number)
            if survivors == 0 or idle > worker.knobs[11]:
                break
    return survivors
