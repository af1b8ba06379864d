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
    LANES,
    SET_WORDS,
    Span,
    clear,
    is_empty,
    load_set,
    prefetch,
    window,
)
from wordle_tree.search.jit.structs import Indices, Numbers, Struct
from wordle_tree.search.kernels.core.legality import legal_columns, relaxed_columns
from wordle_tree.search.kernels.core.matrix import move_to_new_matrix
from wordle_tree.search.kernels.core.queue import Queue, fill, rank_limit, take_excesses
from wordle_tree.search.kernels.core.state import (
    HARD,
    ILLEGAL,
    MISSES,
    NORMAL,
    STRICT,
    USE_DOMINANCE,
    Subproblem,
    Worker,
    bit_set,
    copy_into,
    count_askers,
    count_set,
    divide_up,
    intersection,
    members_of,
    playable_rows,
    set_leading,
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
    guesses = position.matrix.guesses
    for index in range(len(columns)):
        column, count = columns[index], 0
        prefetch(worker.questions_of(guesses[columns[min(index + 16, len(columns) - 1)]]), 0)
        for question in worker.questions_of(guesses[column]):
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
    arena, members, legal = worker.arena, position.members, relaxed_columns(worker, position)
    probes = members_of(arena, intersection(arena, legal, bit_set(arena, len(legal), members), -1))
    copy_into(columns, members)
    copy_into(window(columns, len(members), len(probes)), probes)
    return len(members) + len(probes)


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


# Compacting copies the rows and columns that a position still needs into a small matrix of its own.

_GRADES = 1023


@helper
def _sort_by_excess(worker: Worker, position: Subproblem, probes: Span[int]) -> None:
    """Put good guesses first: scans then meet their best early, and drop poor blocks sooner."""
    excesses, grades = position.excesses, worker.arena.new_indices(len(position.matrix.guesses))
    most = 0
    for column in probes:
        most = max(most, excesses[column] * (excesses[column] < ILLEGAL))
    shift = 0 if most <= _GRADES else 6
    for column in probes:
        is_inoffensive = position.matrix.guesses[column] < worker.inoffensive
        grades[column] = max(0, ((most - excesses[column]) >> shift) + 1) * is_inoffensive
    sort_falling(worker, probes, grades, (most >> shift) + 1)


@helper
def _has_room(worker: Worker, position: Subproblem) -> bool:
    matrix = position.matrix
    needed = (len(position.members) << matrix.wide) + worker.question_count // 8 + 16
    needed = needed * (matrix.stride + LANES) + sieve_bytes(worker, position)
    return worker.arena.top + needed <= worker.matrix_room


@kernel
def compacted(worker: Worker, position: Subproblem, drop_dominated: bool) -> Subproblem:
    """The position on a matrix of its own, in the arena. It must have its excesses."""
    if not _has_room(worker, position):
        return position
    arena, size = worker.arena, len(position.members)
    columns = arena.new_indices(len(position.matrix.guesses))
    mark = arena.top
    columns = window(columns, 0, legal_guesses(worker, position, columns))
    scanned = len(columns)
    if drop_dominated and worker.mode != STRICT and worker.rules & USE_DOMINANCE:
        # Where a dominated guess may still be the best, it stays, but scans skip it.
        may_lose_probes = len(worker.candidates_only) > 0 and not position.is_relaxed
        keeps_coarser = worker.mode == HARD or may_lose_probes
        if keeps_coarser:
            columns = window(columns, 0, undominated(worker, position, columns, True))
        scanned = undominated(worker, position, columns, False)
        columns = window(columns, 0, len(columns) if keeps_coarser else scanned)
    _sort_by_excess(worker, position, window(columns, size, scanned - size))
    _sort_by_excess(worker, position, window(columns, scanned, len(columns) - scanned))
    arena.top = mark
    moved, guesses = arena.copy_of(position), arena.new_indices(len(columns))
    for column in range(len(columns)):
        guesses[column] = position.matrix.guesses[columns[column]]
    move_to_new_matrix(worker, moved, guesses)
    if scanned < len(columns):
        moved.matrix.scanned = arena.new_numbers(len(moved.matrix.present))
        set_leading(moved.matrix.scanned, scanned)
    is_counted = worker.safe and position.measure == MISSES
    moved.weights = worker.ones if is_counted else moved.matrix.weights
    moved.excesses = arena.new_shorts(64 * len(moved.matrix.present))
    for column in range(len(moved.excesses)):
        moved.excesses[column] = (
            position.excesses[columns[column]] if column < len(columns) else ILLEGAL
        )
    return moved


@helper
def is_mostly_illegal(worker: Worker, position: Subproblem) -> bool:
    """Whether the mode forbids so many columns that copying the others pays at once."""
    if worker.mode == NORMAL or len(position.members) < worker.tuning.candidates_first_up_to:
        return False
    legal = count_set(legal_columns(worker, position))
    return 2 * legal + worker.tuning.compact_above // 2 < len(position.matrix.guesses)


@helper
def is_worth_compacting(worker: Worker, queue: Queue, tried: int, will_screen: bool) -> bool:
    """Whether a smaller matrix will save more than it costs.

    It will if many guesses wait, or if those tried have cost half its price and many more will.
    """
    position, tuning = queue.position, worker.tuning
    columns, price = len(position.matrix.guesses), tuning.compact_price + len(position.members)
    if columns <= tuning.compact_above or position.width or tried == 0:
        return False
    is_long = queue.size * tuning.compact_share >= columns
    if will_screen or (is_long and tried >= tuning.screen_after):
        return True
    spent = worker.rows_scanned - queue.rows_scanned_before
    return 2 * spent >= price and queue.size * spent >= 8 * price * tried


@helper
def move_queue(worker: Worker, queue: Queue, drop_dominated: bool, budget: int) -> None:
    """Move the queue's position to a smaller matrix. The queue goes on where it was."""
    queue.position = compacted(worker, queue.position, drop_dominated)
    queue.alive = queue.bounds = window(queue.alive, 0, 0)
    queue.previewed, queue.claimed = 0, window(queue.claimed, 0, 0)
    take_excesses(worker, queue, budget)
    fill(worker, queue, min(queue.filled, rank_limit(worker, queue, budget)))
