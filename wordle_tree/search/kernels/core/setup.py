"""Sets up a worker, for Python and for the browser. A new field gets its memory here."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import STRIP, Span, clear, raise_shared, window
from wordle_tree.search.jit.structs import Indices
from wordle_tree.search.kernels.core.matrix import SLAB, code_count, is_wide
from wordle_tree.search.kernels.core.state import HASH_FACTOR, Worker, bit_set
from wordle_tree.search.kernels.core.table import BUCKET_WORDS, BUCKETS
from wordle_tree.search.kernels.prune.index import BLOCK_WORDS
from wordle_tree.search.kernels.prune.killers import KILLER_WORDS
from wordle_tree.search.kernels.prune.subsets import SHELVES, SUBSET_WORDS
from wordle_tree.search.kernels.scan.batches import CODE_WORDS
from wordle_tree.search.kernels.scan.planes import MASK_BITS

_KILLER_BLOCKS = 20
_FIRST_BUCKETS = 2**12


@helper
def _ask_questions(worker: Worker, word: Span[int], at: int) -> None:
    """Write the questions that a word asks, and their values, from `at` on. See `matrix`.

    A letter that a guess has r times takes r digits of a number in base 3. "It occurs at least
    j times" is worth 1 there, and "its i-th copy is green" is worth r * 2**i. A green copy always
    occurs, so no two outcomes have the same sum, and the greatest, r * 2**r, is below 3**r.
    Pegs only count the questions answered with yes: those on places, and those on copies.
    """
    length = len(word)
    for place in range(length):
        letter, digit, copies, earlier = word[place], 1, 0, 0
        for other in range(length):
            digit *= 3 if word[other] < letter else 1
            copies += word[other] == letter
            earlier += word[other] == letter and other < place
        worker.questions[at + place] = 2 * length * letter + place
        worker.questions[at + length + place] = 2 * length * letter + length + earlier
        worker.values[at + place] = length + 1 if worker.has_pegs else digit * (copies << earlier)
        worker.values[at + length + place] = 1 if worker.has_pegs else digit


@helper
def _close_gaps(worker: Worker, letter_count: int) -> None:
    """Renumber the questions that some word asks as 0, 1, 2 and so on, in the same order."""
    numbers, count = clear(worker.shared_memory.new_indices(2 * worker.length * letter_count)), 0
    for question in worker.questions:
        numbers[question] = 1
    for question in range(len(numbers)):
        numbers[question], count = count, count + numbers[question]
    worker.question_count = count
    for at in range(len(worker.questions)):
        worker.questions[at] = numbers[worker.questions[at]]
        worker.packed_questions[at] = worker.values[at] << 16 | worker.questions[at] * STRIP


@helper
def _first_alike(letters: Span[int], length: int, slots: Span[int], word: int, place: int) -> int:
    """The first word put in the hash table `slots` that differs from this one only in `place`."""
    slot = 0
    for at in range(length):
        slot = (slot + letters[word * length + at] * (at != place)) * HASH_FACTOR
    slot = (slot >> 32) % len(slots)
    while slots[slot] > 0:
        first, is_alike = slots[slot] - 1, True
        for at in range(length):
            is_alike &= at == place or letters[first * length + at] == letters[word * length + at]
        if is_alike:
            return first
        slot = (slot + 1) % len(slots)
    slots[slot] = word + 1
    return word


@helper
def _find_families(worker: Worker, letters: Span[int], targets: Span[int]) -> None:
    """Give a common number to each three or more targets that differ in the same single place."""
    memory, length = worker.shared_memory, worker.length
    worker.families = families = clear(memory.new_indices(len(worker.weights) * length))
    sizes = clear(memory.new_indices(len(families) + 1))
    slots = memory.new_indices(2 * len(targets))
    for place in range(length):
        clear(slots)
        for word in targets:
            family = 1 + _first_alike(letters, length, slots, word, place) * length + place
            families[word * length + place] = family
            sizes[family] += 1
    for at in range(len(families)):
        families[at] *= sizes[families[at]] >= 3


@kernel
def set_up_game(
    worker: Worker, letters: Indices, letter_count: int, targets: Indices, candidates_only: Indices
) -> None:
    """Fill in the fields that threads share, in `shared_memory`.

    `letters` holds those of each guess in turn, numbered below `letter_count`.
    """
    memory, length, size = worker.shared_memory, worker.length, 2 * len(letters)
    worker.guess_count = count = len(letters) // length
    worker.questions, worker.values = memory.new_indices(size), memory.new_indices(size)
    worker.packed_questions = memory.new_indices(size)
    for word in range(count):
        _ask_questions(worker, window(letters, word * length, length), 2 * word * length)
    _close_gaps(worker, letter_count)
    _find_families(worker, letters, window(targets, 0, 0 if worker.has_pegs else len(targets)))
    if len(candidates_only) > 0:
        worker.candidates_only = bit_set(memory, count // 64 + 1, candidates_only)
    worker.ones, worker.table_state = memory.new_numbers(count), clear(memory.new_numbers(2))
    for word in range(count):
        worker.ones[word] = 1


@kernel
def set_up_thread(worker: Worker) -> None:
    """Allocate the thread's own fields in `own_memory`. The caller must fill that with zeros."""
    memory, codes = worker.own_memory, code_count(worker.length)
    worker.stop, worker.fired = memory.new_numbers(8), memory.new_numbers(64)
    worker.tally = memory.new_indices(len(worker.families) + 1)
    worker.question_tally = memory.new_indices(worker.question_count)
    worker.code_tally, worker.stamps = memory.new_indices(codes), memory.new_numbers(codes)
    worker.seen = memory.new_aligned_numbers((codes + 2) * CODE_WORDS)
    worker.worth = memory.new_bytes(worker.question_count * SLAB << is_wide(worker))
    worker.killers = memory.new_indices(_KILLER_BLOCKS * MASK_BITS * KILLER_WORDS)
    worker.killer_index = memory.new_aligned_numbers(_KILLER_BLOCKS * BLOCK_WORDS)
    worker.subsets = memory.new_aligned_numbers(SUBSET_WORDS)
    worker.subset_counts = memory.new_numbers(SHELVES)
    buckets = min(_FIRST_BUCKETS, len(worker.table) // BUCKET_WORDS)
    raise_shared(worker.table_state, BUCKETS, buckets)  # The first thread opens the table.
