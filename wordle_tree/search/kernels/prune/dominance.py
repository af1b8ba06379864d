"""Finds the guesses that a position and everything below it can do without.

A question is *open* if the candidates do not all answer it alike. In normal mode, a probe is
*dominated* if some other guess asks all of its open questions. It never does better than that
guess, whose parts are subsets of its parts.

In hard mode the finer guess also restricts later guesses more, so only twins are dropped: guesses
that differ only in questions to which every candidate says no. But the finer guess is legal
wherever the other is, so a scan for the least excess can still skip the other. The same holds in a
game where some answers cannot be probes, and those answers dominate nothing. In strict mode no
guess is dropped.
"""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import (
    SET_WORDS,
    Span,
    clear,
    is_empty,
    load_set,
    lowest_bit,
    window,
)
from wordle_tree.search.jit.structs import Indices, Numbers, Struct
from wordle_tree.search.kernels.core.legality import relaxed_columns
from wordle_tree.search.kernels.core.state import (
    HARD,
    USE_DOMINANCE,
    USE_SYMMETRY,
    Subproblem,
    Worker,
    copy_into,
    count_askers,
    divide_up,
    has_bit,
    playable_rows,
    words_of,
)

_CHUNK = 64 * SET_WORDS


class Sieve(Struct):
    """The guesses kept so far, indexed by the questions that they ask."""

    bits: Numbers  # For each chunk of kept guesses, a set of bits for each open question.
    chunk_words: int
    first_chunk: int  # Guesses in earlier chunks dominate nothing.
    size: int
    asked: Indices  # For each column, the offsets in a chunk of the open questions that it asks.
    counts: Indices  # For each column, how many those are.


@helper
def sieve_bytes(worker: Worker, position: Subproblem) -> int:
    """The most memory that `undominated` takes."""
    asked, columns = 2 * worker.length, len(position.matrix.guesses)
    questions = min(worker.question_count, asked * len(position.members)) + 1
    return (columns // _CHUNK + asked + 2) * questions * 8 * SET_WORDS + columns * 4 * (asked + 4)


@helper
def _number_open_questions(worker: Worker, position: Subproblem, offsets: Span[int]) -> int:
    """Replace each count of askers by its offset in a chunk, or by 0 if it is not open.

    Return the size of a chunk.
    """
    size, words = len(position.members), SET_WORDS
    for question in range(len(offsets)):
        is_open = offsets[question] > 0 and (offsets[question] < size or worker.mode == HARD)
        offsets[question] = words * is_open
        words += SET_WORDS * is_open
    return words


@helper
def _list_questions(worker: Worker, position: Subproblem, sieve: Sieve, columns: Span[int]) -> None:
    asked, listed = 2 * worker.length, sieve.asked
    offsets = count_askers(worker, position)
    sieve.chunk_words = _number_open_questions(worker, position, offsets)
    for column in columns:
        count = 0
        for question in worker.questions_of(position.matrix.guesses[column]):
            listed[column * asked + count] = offsets[question]
            count += offsets[question] > 0
        sieve.counts[column] = count


@helper
def _is_covered(sieve: Sieve, questions: Span[int]) -> bool:
    """Whether some kept guess asks all of these questions."""
    bits, words = sieve.bits, sieve.chunk_words
    for chunk in range(sieve.first_chunk * words, divide_up(sieve.size, _CHUNK) * words, words):
        askers = load_set(bits, chunk + questions[0])
        for question in questions:
            askers &= load_set(bits, chunk + question)
        if not is_empty(askers):
            return True
    return False


@helper
def _keep(sieve: Sieve, questions: Span[int]) -> None:
    chunk, bit = sieve.size // _CHUNK * sieve.chunk_words, sieve.size % _CHUNK
    if bit == 0:
        clear(window(sieve.bits, chunk, sieve.chunk_words))
    for question in questions:
        sieve.bits[chunk + question + (bit >> 6)] |= 1 << (bit & 63)
    sieve.size += 1


@kernel
def sort_falling(worker: Worker, items: Indices, keys: Indices, most: int) -> None:
    """A stable counting sort of `items` by falling `keys[item]`, which run from `most` to 0."""
    starts = clear(worker.arena.new_indices(most + 2))
    copy = copy_into(worker.arena.new_indices(len(items)), items)
    for item in items:
        starts[most - keys[item] + 1] += 1
    for key in range(most):
        starts[key + 1] += starts[key]
    for item in copy:
        items[starts[most - keys[item]]] = item
        starts[most - keys[item]] += 1


@kernel
def legal_guesses(worker: Worker, position: Subproblem, columns: Indices) -> int:
    """List the candidates' columns and then the legal probes', and return how many there are."""
    members, legal = position.members, relaxed_columns(worker, position)
    count, candidates = len(members), 0
    for word in range(len(legal)):
        bits = legal[word]
        while candidates < len(members) and members[candidates] >> 6 == word:
            columns[candidates] = members[candidates]
            bits &= ~(1 << (members[candidates] & 63))
            candidates += 1
        while bits:
            columns[count] = 64 * word + lowest_bit(bits)
            count += 1
            bits &= bits - 1
    return count


@kernel
def undominated(worker: Worker, position: Subproblem, columns: Indices, twins_only: bool) -> int:
    """Move the needless probes to the end of the `legal_guesses`, and count the others."""
    arena, asked, size = worker.arena, 2 * worker.length, len(position.members)
    sieve, width = Sieve(arena), len(position.matrix.guesses)
    sieve.asked, sieve.counts = arena.new_indices(width * asked), arena.new_indices(width)
    _list_questions(worker, position, sieve, columns)
    sieve.bits = arena.new_aligned_numbers((len(columns) // _CHUNK + asked + 2) * sieve.chunk_words)
    for row in window(columns, 0, len(playable_rows(worker, position)) * (not twins_only)):
        if worker.may_probe(position.matrix.guesses[row]):
            _keep(sieve, window(sieve.asked, row * asked, sieve.counts[row]))
    # Those that ask most come first, so a guess can only be dominated by one already kept.
    probes = window(columns, size, len(columns) - size)
    sort_falling(worker, probes, sieve.counts, asked)
    kept, previous = size, asked
    for index in range(len(probes)):
        if worker.is_stopped:
            break
        column = probes[index]
        questions = window(sieve.asked, column * asked, sieve.counts[column])
        if twins_only and len(questions) < previous:
            sieve.first_chunk, previous = divide_up(sieve.size, _CHUNK), len(questions)
            sieve.size = sieve.first_chunk * _CHUNK
        if len(questions) > 0 and not _is_covered(sieve, questions):
            guess = position.matrix.guesses[column]
            if guess < worker.inoffensive and worker.may_probe(guess):
                _keep(sieve, questions)
            probes[index], columns[kept] = columns[kept], column
            kept += 1
    worker.count_firing(USE_DOMINANCE, kept < len(columns))
    return kept


# Skips the guesses that only mirror another, in a game with pegs.
#
# A symmetry of the game reorders the places and renames the letters: see `formats.trees.symmetry`.
# If it also maps a position's candidates onto themselves, a guess and its image cost the same
# there. A guess is skipped if such an image has a lower number, so the lowest of each group stays.


@helper
def _image(worker: Worker, reordering: int, renaming: int, guess: int) -> int:
    """Each of the two is given as the place where its row of images starts."""
    return worker.renamings[renaming + worker.reorderings[reordering + guess]]


@helper
def _maps_onto_itself(
    worker: Worker, position: Subproblem, words: Span[int], reordering: int, renaming: int
) -> bool:
    for row in position.members:
        if not has_bit(words, _image(worker, reordering, renaming, position.matrix.guesses[row])):
            return False
    return True


@kernel
def symmetries_of(worker: Worker, position: Subproblem) -> Indices:
    """A reordering and a renaming for each symmetry of the position, in the arena."""
    count, words = 0, words_of(worker, position)
    row = worker.guess_count
    most = 2 * (len(worker.reorderings) // row) * (len(worker.renamings) // row)
    found = worker.arena.new_indices(most)
    for reordering in range(0, len(worker.reorderings), row):
        for renaming in range(row * (reordering == 0), len(worker.renamings), row):
            if _maps_onto_itself(worker, position, words, reordering, renaming):
                found[count], found[count + 1], count = reordering, renaming, count + 2
    return window(found, 0, count)


@helper
def is_mirrored(worker: Worker, symmetries: Span[int], guess: int) -> bool:
    for at in range(0, len(symmetries), 2):
        if _image(worker, symmetries[at], symmetries[at + 1], guess) < guess:
            worker.count_firing(USE_SYMMETRY, True)
            return True
    return False
