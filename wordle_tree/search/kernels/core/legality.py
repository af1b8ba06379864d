"""Which guesses the mode allows in a position, and the position's key in the transposition table.

A guess asks questions: see `matrix`. A *fact* is the answer to one that later guesses must share.
In hard mode a word is legal exactly when it says yes to every question of an earlier guess that
the answer said yes to. In strict mode it must also say no wherever the answer did.

Some answers may be guessed only while they are candidates. A subset of the candidates then has
fewer guesses, and may cost more than the whole. So a subset that is to give a lower bound is
*relaxed*: it may use those answers as probes, and so may every position below it.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import Span, window
from wordle_tree.search.kernels.core.state import (
    HARD,
    NORMAL,
    STRICT,
    Subproblem,
    Worker,
    contains,
    copy_into,
    intersection,
)

_RELAXED_KEY = 0x1B03738712FAD5C9


@helper
def is_binding(worker: Worker, fact: int) -> bool:
    """Whether the mode makes later guesses share this answer to a question."""
    return (worker.mode == STRICT) | ((worker.mode == HARD) & (fact & 1 == 0))


@helper
def facts_after(worker: Worker, known: Span[int], guess: int, answer: int) -> Span[int]:
    """The known facts and those that a guess reveals, in the arena."""
    facts, count = (
        copy_into(worker.arena.new_indices(len(known) + 2 * worker.length), known),
        len(known),
    )
    length, asked, answered = worker.length, worker.questions_of(guess), worker.questions_of(answer)
    for index in range(2 * length):
        question = asked[index]
        # A word's questions on places come first, in order. Those on copies follow in any order.
        if index < length:
            yes = answered[index] == question
        else:
            yes = contains(window(answered, length, length), question)
        fact = 2 * question + (0 if yes else 1)
        if is_binding(worker, fact) and not contains(known, fact):
            facts[count] = fact
            count += 1
    return window(facts, 0, count)


@helper
def key_of(worker: Worker, position: Subproblem, rows: Span[int]) -> tuple[int, int]:
    """A Zobrist hash of 128 bits for some of the position's candidates and all of its facts."""
    low = high = position.is_relaxed * _RELAXED_KEY
    guesses, keys, first_fact = position.matrix.guesses, worker.keys, len(worker.weights)
    for row in rows:
        low ^= keys[2 * guesses[row]]
        high ^= keys[2 * guesses[row] + 1]
    for fact in position.facts:
        low ^= keys[2 * (first_fact + fact)]
        high ^= keys[2 * (first_fact + fact) + 1]
    return low, high


@kernel
def identify(worker: Worker, position: Subproblem) -> None:
    """Work out the position's facts and its key. It is then said to be *identified*."""
    if position.has_key:
        return
    if worker.mode != NORMAL and position.column >= 0:
        guesses = position.matrix.guesses
        guess, answer = guesses[position.column], guesses[position.members[0]]
        position.facts = facts_after(worker, position.parent.facts, guess, answer)
    position.key_low, position.key_high = key_of(worker, position, position.members)
    position.has_key = 1


@helper
def obeys_facts(worker: Worker, position: Subproblem, guess: int) -> bool:
    """Whether the mode allows a guess, in the vocabulary or not, in an identified position."""
    says_yes, obeys = worker.questions_of(guess), True
    for fact in position.facts:
        obeys &= contains(says_yes, fact >> 1) != (fact & 1)
    return obeys


@helper
def relax(worker: Worker, subset: Subproblem) -> None:
    """Relax a subset that is not yet identified, so that it costs no more than any superset."""
    if len(worker.candidates_only) > 0 and not subset.is_relaxed:
        subset.is_relaxed, subset.most_parts = 1, len(subset.members)


@helper
def relaxed_columns(worker: Worker, position: Subproblem) -> Span[int]:
    """A bit for each column of the vocabulary that the mode allows in an identified position."""
    matrix = position.matrix
    legal = matrix.present
    for index in range(matrix.facts_applied, len(position.facts)):
        fact = position.facts[index]
        legal = intersection(worker.arena, legal, matrix.asking(fact >> 1), -(fact & 1))
    return legal


@helper
def legal_columns(worker: Worker, position: Subproblem) -> Span[int]:
    """A bit for each column that may be guessed in an identified position."""
    allowed, barred = relaxed_columns(worker, position), position.matrix.candidates_only
    if len(barred) == 0 or position.is_relaxed:
        return allowed
    legal = intersection(worker.arena, allowed, barred, -1)
    for row in position.members:
        legal[row >> 6] |= allowed[row >> 6] & 1 << (row & 63)
    return legal


@helper
def columns_to_scan(worker: Worker, position: Subproblem) -> Span[int]:
    """The legal columns that a scan for the least excess needs, here or in any position below."""
    legal, scanned = legal_columns(worker, position), position.matrix.scanned
    return intersection(worker.arena, legal, scanned, 0) if len(scanned) > 0 else legal
