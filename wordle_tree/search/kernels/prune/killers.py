"""Killers: small sets of answers that are known to be infeasible with some number of guesses.

Any set that holds a killer is infeasible too, if it has at least the killer's facts. So a guess
fails if it leaves a killer in one part, which it does if it asks none of the few questions on which
the killer's members differ. To *strike* such guesses is to clear their bits in a set, `alive`.
Each worker keeps the killers that it has met, and those that strike most move to the front.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import (
    MASK_WORDS,
    Span,
    count_bits,
    is_empty,
    lane_at,
    load_mask,
    mask_of,
    store_lanes,
    window,
)
from wordle_tree.search.jit.structs import Indices, Numbers
from wordle_tree.search.kernels.core.legality import columns_to_scan
from wordle_tree.search.kernels.core.parts import count_parts
from wordle_tree.search.kernels.core.state import (
    USE_PAIRS,
    Matrix,
    Subproblem,
    Worker,
    contains,
    copy_into,
    count_set,
    divide_up,
    has_bit,
    members_of,
    words_of,
)
from wordle_tree.search.kernels.scan.planes import Mask

KILLER_WORDS = 24
"""A record holds a killer's guesses left, how many answers and facts it has, and then those."""
_LEFT, _SIZE, _FACT_COUNT, _ITEMS = range(4)
_STRONG = 40
"""A killer that strikes more guesses than this moves up the list."""
_PATIENCE = 24
"""After this many killers in a row strike next to nothing, the rest are skipped."""


@helper
def all_alive(worker: Worker, legal: Span[int]) -> Span[int]:
    """A copy of these bits to `strike` from, in the arena, padded to whole masks."""
    alive = worker.arena.new_numbers(divide_up(len(legal), MASK_WORDS) * MASK_WORDS)
    store_lanes(alive, len(alive) - MASK_WORDS, mask_of(alive, 0))
    return copy_into(alive, legal)


@helper
def _open_questions(worker: Worker, matrix: Matrix, rows: Span[int]) -> Span[int]:
    """For each question on which the rows differ, where its bits start in `matrix.asks`."""
    tally, count, distinct = worker.question_tally, 0, 0
    starts = worker.arena.new_indices(2 * worker.length * len(rows) + 1)
    for row in rows:
        for question in worker.questions_of(matrix.guesses[row]):
            starts[distinct] = question
            distinct += tally[question] == 0
            tally[question] += 1
    for question in window(starts, 0, distinct):
        starts[count] = len(matrix.present) * question
        count += tally[question] < len(rows)
        tally[question] = 0
    return window(starts, 0, count)


@helper
def _unsplit(matrix: Matrix, starts: Span[int], at: int, guesses: Mask) -> Mask:
    """Those of the guesses from word `at` on that ask none of the `_open_questions`."""
    asks = matrix.asks
    if not is_empty(guesses):
        for start in starts:
            guesses &= ~load_mask(asks, start + at)
    return guesses


@scoped_kernel
def keep_unsplit(worker: Worker, matrix: Matrix, rows: Indices, guesses: Numbers) -> None:
    """Clear the bit of each guess that asks something on which these rows differ."""
    starts = _open_questions(worker, matrix, rows)
    for at in range(0, len(guesses), MASK_WORDS):
        store_lanes(guesses, at, _unsplit(matrix, starts, at, load_mask(guesses, at)))


@scoped_kernel
def strike(worker: Worker, matrix: Matrix, rows: Indices, alive: Numbers) -> int:
    """Clear the bit of each guess that asks nothing on which these rows differ, and count those."""
    starts, struck = _open_questions(worker, matrix, rows), 0
    for at in range(0, len(alive), MASK_WORDS):
        before = load_mask(alive, at)
        unsplit = _unsplit(matrix, starts, at, before)
        if not is_empty(unsplit):
            store_lanes(alive, at, before ^ unsplit)
            for word in range(MASK_WORDS):
                struck += count_bits(lane_at(unsplit, word))
    return struck


@helper
def _record(worker: Worker, number: int) -> Span[int]:
    return window(worker.killers, number * KILLER_WORDS, KILLER_WORDS)


@helper
def _promote(worker: Worker, number: int) -> None:
    record, rival = _record(worker, number), _record(worker, number // 2)
    for index in range(KILLER_WORDS):
        record[index], rival[index] = rival[index], record[index]
    heads = worker.killer_heads
    heads[number], heads[number // 2] = heads[number // 2], heads[number]


@kernel
def keep_killer(worker: Worker, killer: Subproblem) -> None:
    """Note an infeasible position. In a full list it takes the last place."""
    size, facts = len(killer.members), killer.facts
    if _ITEMS + size + len(facts) > KILLER_WORDS:
        return
    worker.killer_count = min(worker.killer_count + 1, len(worker.killers) // KILLER_WORDS)
    record = _record(worker, worker.killer_count - 1)
    record[_LEFT], record[_SIZE], record[_FACT_COUNT] = killer.left, size, len(facts)
    for index in range(size):
        record[_ITEMS + index] = killer.matrix.guesses[killer.members[index]]
    copy_into(window(record, _ITEMS + size, len(facts)), facts)
    worker.killer_heads[worker.killer_count - 1] = record[_ITEMS] << 32 | record[_ITEMS + size - 1]
    _promote(worker, worker.killer_count - 1)


@helper
def _applies(record: Span[int], position: Subproblem, words: Span[int]) -> bool:
    """Whether the killer holds for the parts of this position, whose candidates are `words`."""
    for word in window(record, _ITEMS, record[_SIZE]):
        if not has_bit(words, word):
            return False
    for fact in window(record, _ITEMS + record[_SIZE], record[_FACT_COUNT]):
        if not contains(position.facts, fact):
            return False
    return record[_LEFT] >= position.limit - 1


@kernel
def strike_by_known_killers(worker: Worker, position: Subproblem, alive: Numbers) -> None:
    """Strike guesses with the killers that the position holds, until that stops paying."""
    words, row_of = words_of(worker, position), worker.arena.new_indices(len(worker.weights))
    rows, idle = worker.arena.new_indices(KILLER_WORDS), 0
    for row in position.members:
        row_of[position.matrix.guesses[row]] = row
    for number in range(worker.killer_count):
        head, record = worker.killer_heads[number], _record(worker, number)
        may_apply = has_bit(words, head >> 32) & has_bit(words, head & 0xFFFFFFFF)
        if may_apply and _applies(record, position, words):
            for index in range(record[_SIZE]):
                rows[index] = row_of[record[_ITEMS + index]]
            struck = strike(worker, position.matrix, window(rows, 0, record[_SIZE]), alive)
            idle = idle + 1 if struck < 2 else 0
            if struck > _STRONG:
                _promote(worker, number)
            if idle > _PATIENCE:
                break


# The pairs rule decides whether two guesses are enough: whether one separates all candidates.
#
# Each pair of candidates is a killer for the one guess that would be left. The few pairs that are
# most alike strike nearly every guess, which is far quicker than a scan.

_MOST_ROWS = 32
"""Pairs are drawn from this many candidates."""


@helper
def _sketches(worker: Worker, position: Subproblem, rows: Span[int]) -> Span[int]:
    """Each row's questions, folded into 64 bits. They only decide the order of the pairs."""
    sketches = worker.arena.new_numbers(len(rows))
    for index in range(len(rows)):
        sketch = 0
        for question in worker.questions_of(position.matrix.guesses[rows[index]]):
            sketch ^= 1 << (question & 63)
        sketches[index] = sketch
    return sketches


@helper
def _strike_by_pairs(worker: Worker, position: Subproblem, alive: Span[int]) -> None:
    """Strike by ever less alike pairs, up to those that differ in half their questions."""
    rows = window(position.members, 0, min(len(position.members), _MOST_ROWS))
    sketches, pair = _sketches(worker, position, rows), worker.arena.new_indices(2)
    survivors = count_set(alive)
    for distance in range(0, 2 * worker.length + 1, 2):
        for second in range(len(rows)):
            for first in range(second):
                if count_bits(sketches[first] ^ sketches[second]) == distance:
                    pair[0], pair[1] = rows[first], rows[second]
                    survivors -= strike(worker, position.matrix, pair, alive)
                    if survivors <= 1:
                        return


@scoped_kernel
def can_separate(worker: Worker, position: Subproblem) -> bool:
    """Whether some legal guess leaves each candidate of an identified position alone."""
    alive = all_alive(worker, columns_to_scan(worker, position))
    worker.count_firing(USE_PAIRS, True)
    _strike_by_pairs(worker, position, alive)
    for column in members_of(worker.arena, alive):
        if count_parts(worker, position, column) == len(position.members):
            return True
    return False
