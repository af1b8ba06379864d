"""Fills the feedback matrix.

A guess asks two yes-or-no questions a letter: "is this letter in this place?" and "does it occur
at least this often?". Its feedback is exactly their answers. Each question has a value for
each guess that asks it, chosen so that the sum of the values answered with yes identifies the
feedback. That sum is the feedback's *code*. So an answer's whole row of the matrix is a sum of
vectors, one for each question that the answer says yes to.

Past ten letters the sums outgrow a cell, so each column renumbers its sums as it meets them.
"""

from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.primitives import (
    LANES,
    MASK_WORDS,
    Span,
    as_shorts,
    clear,
    lanes_of,
    load_lanes,
    store_lanes,
    window,
)
from wordle_tree.search.jit.structs import Indices
from wordle_tree.search.kernels.core.state import Matrix, Subproblem, Worker, divide_up

MOST_SUMMED = 10
"""The most letters whose sums fit two bytes."""
SLAB = 2 * LANES
"""Columns filled at a time, so that their values stay in the processor's cache."""


@helper
def is_wide(worker: Worker) -> bool:
    """Whether the game's feedback needs cells of two bytes."""
    return worker.length > 5 and not worker.has_pegs


@helper
def stride_for(columns: int) -> int:
    """An odd number of blocks, so that the rows fall in different cache sets."""
    return (divide_up(columns, LANES) | 1) * LANES


@helper
def code_count(length: int) -> int:
    """A number above every cell's code."""
    return max(256, int(3 ** min(length, MOST_SUMMED)))


@helper
def _spread_values(worker: Worker, guesses: Span[int], worth: Span[int], kept: int) -> None:
    """Write what each question is worth to each guess of a slab, or erase that if `kept` is 0."""
    asked, questions, values = 2 * worker.length, worker.questions, worker.values
    for lane in range(len(guesses)):
        for index in range(guesses[lane] * asked, (guesses[lane] + 1) * asked):
            worth[questions[index] * SLAB + lane] = values[index] * kept


@helper
def _fill_rows(
    worker: Worker, rows: Span[int], matrix: Matrix, cells: Span[int], worth: Span[int]
) -> None:
    asked, questions = 2 * worker.length, worker.questions
    stride, words = matrix.stride, matrix.guesses
    for start in range(0, len(words), SLAB):
        guesses = window(words, start, min(SLAB, len(words) - start))
        _spread_values(worker, guesses, worth, 1)
        for row in rows:
            for block in range(0, len(guesses), LANES):
                sums = lanes_of(cells, 0)
                for question in window(questions, words[row] * asked, asked):
                    sums += load_lanes(worth, question * SLAB + block)
                store_lanes(cells, row * stride + start + block, sums)
        _spread_values(worker, guesses, worth, 0)


@scoped_kernel
def number_columns(worker: Worker, matrix: Matrix, start: int, end: int) -> None:
    """Fill some columns for long words, in every row."""
    arena, asked = worker.arena, 2 * worker.length
    worth, numbers = arena.new_indices(worker.question_count), arena.new_shorts(3**worker.length)
    sums, cells = arena.new_indices(len(matrix.weights)), as_shorts(matrix.cells)
    clear(numbers)
    for column in range(start, end):
        clear(worth)
        for index in range(matrix.guesses[column] * asked, (matrix.guesses[column] + 1) * asked):
            worth[worker.questions[index]] = worker.values[index]
        count = 0
        for row in range(len(sums)):
            total = 0
            for question in worker.questions_of(matrix.guesses[row]):
                total += worth[question]
            if numbers[total] == 0:
                sums[count], numbers[total], count = total, count + 1, count + 1
            cells[row * matrix.stride + column] = numbers[total] - 1
        for total in window(sums, 0, count):
            numbers[total] = 0


@kernel
def fill_rows(worker: Worker, rows: Indices, matrix: Matrix) -> None:
    """Work out the cells of some rows. For long words it must be all of them."""
    if matrix.wide and worker.length > MOST_SUMMED:
        number_columns(worker, matrix, 0, len(matrix.guesses))
    elif matrix.wide:
        _fill_rows(worker, rows, matrix, as_shorts(matrix.cells), as_shorts(worker.worth))
    else:
        _fill_rows(worker, rows, matrix, matrix.cells, worker.worth)


@kernel
def index_columns(worker: Worker, matrix: Matrix) -> None:
    """Set a matrix's `present` and `asks` bits, in the arena. A mask may be read past the end."""
    columns = len(matrix.guesses)
    words = 2 * divide_up(columns, LANES)
    matrix.present = clear(worker.arena.new_numbers(words))
    for column in range(columns):
        matrix.present[column >> 6] |= (matrix.guesses[column] < worker.advisable) << (column & 63)
    if len(worker.candidates_only) > 0:
        matrix.candidates_only = barred = clear(worker.arena.new_numbers(words))
        for column in range(columns):
            barred[column >> 6] |= (not worker.may_probe(matrix.guesses[column])) << (column & 63)
    matrix.asks = asks = clear(worker.arena.new_numbers(worker.question_count * words + MASK_WORDS))
    for column in range(columns):
        for question in worker.questions_of(matrix.guesses[column]):
            asks[question * words + (column >> 6)] |= 1 << (column & 63)


@kernel
def move_to_new_matrix(worker: Worker, position: Subproblem, guesses: Indices) -> None:
    """Give the position a matrix of its own in the arena, and renumber its members to match.

    The guesses must start with the members' own words, and the others must obey its facts.
    """
    position.matrix = matrix = Matrix(worker.arena)
    size, position.shortlists = len(position.members), window(position.shortlists, 0, 0)
    matrix.wide, matrix.stride = is_wide(worker), stride_for(len(guesses))
    matrix.guesses, matrix.facts_applied = guesses, len(position.facts)
    matrix.weights, position.members = (
        worker.arena.new_numbers(size),
        worker.arena.new_indices(size),
    )
    for row in range(size):
        matrix.weights[row], position.members[row] = worker.weights[guesses[row]], row
    matrix.cells = worker.arena.new_bytes(size * matrix.stride << matrix.wide)
    index_columns(worker, matrix)
    fill_rows(worker, position.members, matrix)
