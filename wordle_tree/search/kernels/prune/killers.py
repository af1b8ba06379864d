"""Killers: small sets of answers that are known to be infeasible with some number of guesses.

Any set that holds a killer is infeasible too, if it has at least the killer's facts. So a guess
fails if it leaves a killer in one part, which it does if it asks none of the few questions on which
the killer's members differ. To *strike* such guesses is to clear their bits in a set, `alive`.
Each worker keeps the killers that it has met, and those that strike most move to the front.
"""

from wordle_tree.search.jit.compiler import helper, scoped_kernel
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
from wordle_tree.search.kernels.prune.index import (
    BLOCK_WORDS,
    fact_item,
    items_of,
    lanes_inside,
    mark_entry,
    word_item,
)
from wordle_tree.search.kernels.scan.planes import MASK_BITS, Mask

KILLER_WORDS = 48
"""A record holds a killer's guesses left, and then its answers, facts and open questions.

Before those three lists come the places where they end."""
_LEFT, _ANSWERS_END, _FACTS_END, _END, _ANSWERS = range(5)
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
    """The questions on which the rows differ, in the arena."""
    tally, count, distinct = worker.question_tally, 0, 0
    questions = worker.arena.new_indices(2 * worker.length * len(rows) + 1)
    for row in rows:
        for question in worker.questions_of(matrix.guesses[row]):
            questions[distinct] = question
            distinct += tally[question] == 0
            tally[question] += 1
    for question in window(questions, 0, distinct):
        questions[count] = question
        count += tally[question] < len(rows)
        tally[question] = 0
    return window(questions, 0, count)


@helper
def _asking_none(matrix: Matrix, questions: Span[int], at: int, guesses: Mask) -> Mask:
    """Those of the guesses from word `at` on that ask none of the questions."""
    asks, words = matrix.asks, len(matrix.present)
    if not is_empty(guesses):
        for question in questions:
            guesses &= ~load_mask(asks, question * words + at)
    return guesses


@scoped_kernel
def keep_unsplit(worker: Worker, matrix: Matrix, rows: Indices, guesses: Numbers) -> None:
    """Clear the bit of each guess that asks something on which these rows differ."""
    questions = _open_questions(worker, matrix, rows)
    for at in range(0, len(guesses), MASK_WORDS):
        store_lanes(guesses, at, _asking_none(matrix, questions, at, load_mask(guesses, at)))


@helper
def _strike_unless_asking(matrix: Matrix, questions: Span[int], alive: Span[int]) -> int:
    struck = 0
    for at in range(0, len(alive), MASK_WORDS):
        before = load_mask(alive, at)
        unsplit = _asking_none(matrix, questions, at, before)
        if not is_empty(unsplit):
            store_lanes(alive, at, before ^ unsplit)
            for word in range(MASK_WORDS):
                struck += count_bits(lane_at(unsplit, word))
    return struck


@scoped_kernel
def strike(worker: Worker, matrix: Matrix, rows: Indices, alive: Numbers) -> int:
    """Clear the bit of each guess that asks nothing on which these rows differ, and count those."""
    return _strike_unless_asking(matrix, _open_questions(worker, matrix, rows), alive)


@helper
def _record(worker: Worker, number: int) -> Span[int]:
    return window(worker.killers, number * KILLER_WORDS, KILLER_WORDS)


@helper
def _between(record: Span[int], start: int, end: int) -> Span[int]:
    return window(record, start, end - start)


@helper
def _block_of(worker: Worker, number: int) -> Span[int]:
    return window(worker.killer_index, number // MASK_BITS * BLOCK_WORDS, BLOCK_WORDS)


@scoped_kernel
def _index(worker: Worker, number: int, is_set: int) -> None:
    """Put a killer in the index, or take it out."""
    record = _record(worker, number)
    items = worker.arena.new_indices(record[_FACTS_END] - _ANSWERS)
    for at in range(_ANSWERS, record[_FACTS_END]):
        is_word = at < record[_ANSWERS_END]
        items[at - _ANSWERS] = word_item(record[at]) if is_word else fact_item(record[at])
    mark_entry(_block_of(worker, number), number % MASK_BITS, items, is_set)


@helper
def _promote(worker: Worker, number: int) -> None:
    record, rival = _record(worker, number), _record(worker, number // 2)
    _index(worker, number, 0)
    _index(worker, number // 2, 0)
    for index in range(KILLER_WORDS):
        record[index], rival[index] = rival[index], record[index]
    _index(worker, number, 1)
    _index(worker, number // 2, 1)


@scoped_kernel
def keep_killer(worker: Worker, killer: Subproblem) -> None:
    """Note an infeasible position, if it fits a record. In a full list it takes the last place."""
    size, facts = len(killer.members), killer.facts
    questions = _open_questions(worker, killer.matrix, killer.members)
    facts_end = _ANSWERS + size + len(facts)
    if facts_end + len(questions) > KILLER_WORDS:
        return
    number = min(worker.killer_count, len(worker.killers) // KILLER_WORDS - 1)
    if number < worker.killer_count:
        _index(worker, number, 0)
    record, worker.killer_count = _record(worker, number), number + 1
    record[_LEFT], record[_ANSWERS_END] = killer.left, _ANSWERS + size
    record[_FACTS_END], record[_END] = facts_end, facts_end + len(questions)
    for index in range(size):
        record[_ANSWERS + index] = killer.matrix.guesses[killer.members[index]]
    copy_into(_between(record, _ANSWERS + size, facts_end), facts)
    copy_into(_between(record, facts_end, record[_END]), questions)
    _promote(worker, number)


@helper
def _applies(record: Span[int], position: Subproblem, words: Span[int]) -> bool:
    """Whether the killer holds for the parts of this position, whose candidates are `words`."""
    applies = record[_LEFT] >= position.limit - 1
    for word in _between(record, _ANSWERS, record[_ANSWERS_END]):
        applies &= has_bit(words, word)
    for fact in _between(record, record[_ANSWERS_END], record[_FACTS_END]):
        applies = applies and contains(position.facts, fact)
    return applies


@scoped_kernel
def strike_by_known_killers(worker: Worker, position: Subproblem, alive: Numbers) -> None:
    """Strike guesses with the killers that the position holds, until that stops paying."""
    words, items, idle = words_of(worker, position), items_of(worker, position), 0
    for first in range(0, worker.killer_count, MASK_BITS):
        for place in lanes_inside(worker, _block_of(worker, first), items):
            record = _record(worker, first + place)
            if _applies(record, position, words):
                questions = _between(record, record[_FACTS_END], record[_END])
                struck = _strike_unless_asking(position.matrix, questions, alive)
                idle = idle + 1 if struck < 2 else 0
                if struck > _STRONG:
                    _promote(worker, first + place)
                if idle > _PATIENCE:
                    return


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
