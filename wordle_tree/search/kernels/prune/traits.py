"""A position's *traits* are its commonest facts, apart from those that nearly all candidates share.

Parts that have the same traits overlap most. So traits order the parts for a batch, and they define
the envelopes.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import Span, clear
from wordle_tree.search.jit.structs import Indices, Struct
from wordle_tree.search.kernels.core.state import Subproblem, Worker, count_askers, has_bit

TRAITS = 30
_COMMONEST = 72
"""Per cent. A fact that holds for more of the candidates is not a trait."""


class Traits(Struct):
    """A set of traits is a number with a bit for each. Rarer ones have higher bits."""

    facts: Indices  # For each trait, its fact.
    of_row: Indices  # For each candidate's row, the traits that hold for it.
    of_question: Indices  # For each question, the traits that answer it.


@kernel
def find_traits(worker: Worker, position: Subproblem) -> Traits:
    arena, members, traits = worker.arena, position.members, Traits(worker.arena)
    traits.facts = arena.new_indices(TRAITS)
    traits.of_row = clear(arena.new_indices(members[len(members) - 1] + 1))
    traits.of_question = clear(arena.new_indices(worker.question_count))
    askers, counts = count_askers(worker, position), arena.new_indices(2 * worker.question_count)
    for fact in range(len(counts)):
        count = abs(len(members) * (fact & 1) - askers[fact >> 1])
        counts[fact] = count * (100 * count < _COMMONEST * len(members))
    for trait in range(TRAITS):
        chosen = 0
        for fact in range(len(counts)):
            chosen = fact if counts[fact] > counts[chosen] else chosen
        counts[chosen], says_yes = 0, position.matrix.asking(chosen >> 1)
        traits.facts[trait] = chosen
        traits.of_question[chosen >> 1] |= 1 << trait
        for row in members:
            traits.of_row[row] |= (has_bit(says_yes, row) ^ chosen & 1) << trait
    return traits


@helper
def shared_by(traits: Traits, rows: Span[int]) -> int:
    shared = (1 << TRAITS) - 1
    for row in rows:
        shared &= traits.of_row[row]
    return shared


@helper
def asked_by(worker: Worker, traits: Traits, guess: int) -> int:
    asked = 0
    for question in worker.questions_of(guess):
        asked |= traits.of_question[question]
    return asked
