"""Which guesses the mode allows in a position, and the key that names the position.

In hard mode a word is legal exactly when it says yes to every question of an earlier guess that
the answer said yes to. In strict mode it must also say no wherever the answer did.

Some answers may be guessed only while they are candidates. A subset then loses guesses, and may
cost more than its superset. So a subset that is to bound other positions is *relaxed*: it may use
those answers as probes, and so may every position below it.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import Span, window
from wordle_tree.search.jit.structs import new_indices, new_numbers
from wordle_tree.search.kernels.core.state import (
    NORMAL,
    STRICT,
    Subproblem,
    Worker,
    has_bit,
    questions_of,
)

_RELAXED_KEY = 0x1B03738712FAD5C9


@helper
def contains(items: Span[int], wanted: int) -> bool:
    found = False
    for item in items:
        found |= item == wanted
    return found


@helper
def _learn_facts(worker: Worker, part: Subproblem) -> None:
    """Add what the parent's guess revealed to the parent's facts."""
    asked, known = 2 * worker.length, part.parent.facts
    facts = new_indices(worker.arena, len(known) + asked)
    count = 0
    for fact in known:
        facts[count] = fact
        count += 1
    asks, columns = part.matrix.asks, 64 * len(part.matrix.present)
    for question in questions_of(worker, part.matrix, part.column):
        yes = has_bit(asks, question * columns + part.members[0])
        fact = 2 * question + (0 if yes else 1)
        if (yes or worker.mode == STRICT) and not contains(known, fact):
            facts[count] = fact
            count += 1
    part.facts = window(facts, 0, count)


@kernel
def identify(worker: Worker, position: Subproblem) -> None:
    """Work out the position's facts, and a 128-bit key for its candidates and facts together."""
    if position.keyed:
        return
    if worker.mode != NORMAL and position.column >= 0:
        _learn_facts(worker, position)
    low = high = position.is_relaxed * _RELAXED_KEY
    guesses, keys = position.matrix.guesses, worker.answer_keys
    for row in position.members:
        low ^= keys[2 * guesses[row]]
        high ^= keys[2 * guesses[row] + 1]
    for fact in position.facts:
        low ^= worker.fact_keys[2 * fact]
        high ^= worker.fact_keys[2 * fact + 1]
    position.key_low, position.key_high, position.keyed = low, high, 1


@helper
def obeys_facts(worker: Worker, position: Subproblem, guess: int) -> bool:
    """Whether the mode allows a guess, in the vocabulary or not, in an identified position."""
    asked = 2 * worker.length
    says_yes, obeys = window(worker.questions, guess * asked, asked), True
    for fact in position.facts:
        obeys &= contains(says_yes, fact >> 1) != (fact & 1)
    return obeys


@helper
def relax(worker: Worker, subset: Subproblem) -> None:
    """Let a position that is not yet identified cost no more than any that holds its candidates."""
    if len(worker.candidates_only) > 0 and not subset.is_relaxed:
        subset.is_relaxed, subset.most_parts = 1, len(subset.members)


@helper
def relaxed_columns(worker: Worker, position: Subproblem) -> Span[int]:
    """A bit for each column of the vocabulary that the mode allows in an identified position."""
    matrix = position.matrix
    legal, words = matrix.present, len(matrix.present)
    for index in range(matrix.facts_applied, len(position.facts)):
        fact = position.facts[index]
        says_yes, flip = window(matrix.asks, (fact >> 1) * words, words), -(fact & 1)
        narrowed = new_numbers(worker.arena, words)
        for word in range(words):
            narrowed[word] = legal[word] & (says_yes[word] ^ flip)
        legal = narrowed
    return legal


@helper
def legal_columns(worker: Worker, position: Subproblem) -> Span[int]:
    """A bit for each column that may be guessed in an identified position."""
    allowed, barred = relaxed_columns(worker, position), position.matrix.candidates_only
    if len(barred) == 0 or position.is_relaxed:
        return allowed
    legal: Span[int] = new_numbers(worker.arena, len(allowed))
    for word in range(len(legal)):
        legal[word] = allowed[word] & ~barred[word]
    for row in position.members:
        legal[row >> 6] |= allowed[row >> 6] & 1 << (row & 63)
    return legal


@helper
def columns_to_scan(worker: Worker, position: Subproblem) -> Span[int]:
    """Legal columns among which one has the least excess, here and in every position below."""
    legal, scanned = legal_columns(worker, position), position.matrix.scanned
    if len(scanned) == 0:
        return legal
    narrowed: Span[int] = new_numbers(worker.arena, len(legal))
    for word in range(len(legal)):
        narrowed[word] = legal[word] & scanned[word]
    return narrowed
