"""Allocates what the kernels need for one game: the matrix, the table and each thread's memory.

Everything is checked here, in Python, before a kernel sees it.
"""

import mmap
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.validate import check_game
from wordle_tree.machine import check_memory, free_memory
from wordle_tree.search.encoding import Encoding, Integers
from wordle_tree.search.jit.compiler import load_kernels
from wordle_tree.search.jit.structs import Arena, reserve, run_with_room, use_huge_pages, zeros
from wordle_tree.search.kernels.core.grow import RECORD
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.matrix import (
    MOST_SUMMED,
    SLAB,
    code_count,
    fill_rows,
    index_columns,
    is_wide,
    number_columns,
    stride_for,
)
from wordle_tree.search.kernels.core.setup import set_up_thread
from wordle_tree.search.kernels.core.state import (
    ALL_RULES,
    PEG_RULES,
    Job,
    Matrix,
    Subproblem,
    Worker,
)
from wordle_tree.search.kernels.core.table import BUCKET_WORDS
from wordle_tree.search.kernels.core.tuning import Tuning

DEFAULT_MEMORY = 512 * 2**20
_ROWS_AT_ONCE = 4096
"""Rows of the matrix filled between two chances for Ctrl-C."""
_NUMBERING_ROOM = 2**21
_MATRIX_ROOM = 256 * 2**20


@contextmanager
def scratch(worker: Worker) -> Iterator[None]:
    """Free, on leaving, whatever kernels have put in the worker's arena."""
    arena = worker.arena
    mark = arena.top
    try:
        yield
    finally:
        arena.top = mark


class Engine:
    """One game, ready to search. Threads share it, each with a worker of its own."""

    def __init__(
        self,
        game: Game,
        memory: int | None = None,
        rules: int = ALL_RULES,
        tuning: Tuning | None = None,
    ) -> None:
        check_game(game)
        self.game, self.tuning = game, tuning or Tuning()
        self.rules = rules & (PEG_RULES if game.feedback == "pegs" else ALL_RULES)
        self._stride = stride_for(len(game.guesses))
        self._wide = is_wide(Worker(length=game.length, has_pegs=game.feedback == "pegs"))
        self._row_bytes = self._stride << self._wide
        self._is_numbered = self._wide and game.length > MOST_SUMMED
        if self._is_numbered and len(game.targets) > (most := code_count(game.length)):
            raise InputError(
                f"words of {game.length} letters allow {most:,} answers: use a shorter list"
            )
        sizes = f"{len(game.targets):,} answers and {len(game.guesses):,} guesses"
        check_memory(len(game.targets) * self._row_bytes, f"the feedback matrix of {sizes}")
        self.encoding = Encoding(game)
        self.words = self.encoding.words
        self.weights: list[int] = self.encoding.weights.tolist()
        self.workers: list[Worker] = []
        self._is_filled = np.zeros(len(self.weights), bool)
        useful = max(2**16, 4096 * len(self.weights) ** 2)
        memory = min(memory or DEFAULT_MEMORY, useful, free_memory() // 2)
        buckets = 1 << (max(1, memory // (8 * BUCKET_WORDS)).bit_length() - 1)
        self._table = zeros(buckets * BUCKET_WORDS, np.int64)

    def _blank_worker(self, room: int = 0) -> Worker:
        worker = self.encoding.worker.copy()
        worker.rules, worker.tuning, worker.table = self.rules, self.tuning, self._table
        worker.arena = Arena(space=zeros(room))
        run_with_room(worker, "own_memory", set_up_thread)
        worker.stop = worker.stop  # Python polls this, and reads what it has assigned much faster.
        return worker

    @cached_property
    def own_worker(self) -> Worker:
        """The calling thread's worker. It fills the matrix, and holds the parts of an opening."""
        parts = len(self.weights) * (self.game.max_guesses + 2) * (1024 + 64 * self.game.length)
        bit_sets = (self.encoding.worker.question_count // 8 + 65) * self._stride
        return self._blank_worker(parts + bit_sets + _NUMBERING_ROOM)

    def _reserve(self, worker: Worker, size: int, depth: int) -> None:
        """Give the worker room to search `size` candidates `depth` guesses deep.

        The room is reserved, not touched. A kernel that outgrew it would raise MemoryError.
        """
        symmetries = len(worker.reorderings) * len(worker.renamings) // len(self.words) ** 2
        levels = 2 * min(size, depth) + 6
        members = (2 * min(size, depth, self.game.max_guesses) + 8) * size + levels * 256
        stack = levels * (32 * self._stride + 8 * symmetries + 8192) + _NUMBERING_ROOM
        stack += members * (512 + 64 * self.game.length)
        matrices = min(_MATRIX_ROOM, (3 * size + 2048) * self._row_bytes + 2**20)
        if len(worker.arena.space) < stack + matrices:
            worker.arena, worker.matrix_room = Arena(space=zeros(stack + matrices)), matrices
        if len(worker.plan) < (records := RECORD * 2 * size * levels):
            worker.plan = zeros(records, np.int32)

    def new_worker(self, size: int, depth: int) -> Worker:
        """A worker for a thread that the caller runs itself."""
        worker = self._blank_worker()
        self._reserve(worker, size, depth)
        return worker

    def workers_for(self, count: int, size: int, depth: int) -> list[Worker]:
        """So many workers, with room as in `_reserve`. They keep their killers for later."""
        self.workers += [self._blank_worker() for _ in range(count - len(self.workers))]
        for worker in self.workers[:count]:
            self._reserve(worker, size, depth)
        return self.workers[:count]

    @cached_property
    def _pages(self) -> mmap.mmap:
        """The matrix's memory. It starts without huge pages, which a few rows would all touch."""
        return reserve(len(self.weights) * self._row_bytes)

    @cached_property
    def _matrix(self) -> Matrix:
        matrix = Matrix(
            cells=np.frombuffer(self._pages, np.uint8),
            wide=self._wide,
            stride=self._stride,
            guesses=np.arange(len(self.words)),
            weights=self.encoding.weights,
        )
        index_columns(self.own_worker, matrix)
        return matrix

    def _fill(self, rows: Any) -> None:
        if 2 * len(rows) > len(self.weights):
            use_huge_pages(self._pages)
        if self._is_numbered and len(rows):
            for start in range(0, len(self.words), SLAB):
                end = min(start + SLAB, len(self.words))
                number_columns(self.own_worker, self._matrix, start, end)
            self._is_filled[:] = True
            return
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            batch = rows[start : start + _ROWS_AT_ONCE]
            fill_rows(self.own_worker, batch, self._matrix)
            self._is_filled[batch] = True

    def prepare(self, rows: Integers | None = None, facts: Sequence[int] = ()) -> Subproblem:
        """The identified position with these rows, or all. Fills those that are still empty."""
        load_kernels()
        rows = np.arange(len(self.weights)) if rows is None else rows
        self._fill(rows[~self._is_filled[rows]])
        weights = self.encoding.weights
        root = Subproblem(matrix=self._matrix, members=rows, weights=weights, facts=facts)
        root.weight, root.left, root.horizon = weights[rows].sum(), MAX_GUESSES, MAX_GUESSES
        root.most_parts, root.column = len(rows), -1
        identify(self.own_worker, root)
        return root

    @cached_property
    def columns(self) -> dict[str, int]:
        """Each guess's column in the matrix. A target's row has the same number."""
        return {word: column for column, word in enumerate(self.words)}

    def opening_of(self, words: Sequence[str]) -> Any:
        """The words' columns, as the kernels take an opening."""
        return [self.columns[word] for word in words]

    @property
    def cells(self) -> NDArray[Any]:
        """A code for each target (row) and guess (column), equal where the feedback is.

        Only the rows that were prepared are filled.
        """
        cells: Any = self._matrix.cells
        rows: NDArray[Any] = cells.view(np.uint16 if self._wide else np.uint8)
        return rows.reshape(-1, self._stride)[:, : len(self.words)]

    def telling_words(self, root: Subproblem) -> list[str]:
        """The legal words of the vocabulary that can win or tell two candidates apart."""
        rows, cells = np.asarray(root.members), self.cells
        tells = np.zeros(len(self.words), bool)
        for row in rows[1:]:
            tells |= cells[row] != cells[rows[0]]
        tells &= ~self.encoding.candidates_only
        tells[rows] = True
        tells &= self.encoding.obeying(np.asarray(root.facts).tolist())
        tells[self.encoding.advisable :] = False
        return list(compress(self.words, tells.tolist()))

    def new_job(self, best: int, ties: bool) -> Job:
        """A job that looks for guesses that cost less than `best`, or as little if `ties`."""
        costs = np.full(len(self.words), -1)
        return Job(best=np.array([best]), costs=costs, margin=ties, threads=len(self.workers))

    def fraction_taken(self, job: Job, guesses_to_try: int) -> float:
        return min(1.0, np.count_nonzero(np.asarray(job.costs) >= 0) / max(1, guesses_to_try))
