"""Allocates what the kernels need for one game: the matrix, the table and each thread's memory.

Everything is checked here, in Python, before a kernel sees it.
"""

import hashlib
import mmap
import os
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from functools import cached_property
from itertools import compress
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.rules import MODES
from wordle_tree.game.validate import check_game
from wordle_tree.machine import free_memory
from wordle_tree.search.encoding import Integers, bit_words, encode
from wordle_tree.search.jit.compiler import load_kernels
from wordle_tree.search.jit.primitives import STRIP
from wordle_tree.search.jit.structs import Arena
from wordle_tree.search.kernels.core.branch import Opening
from wordle_tree.search.kernels.core.grow import RECORD
from wordle_tree.search.kernels.core.legality import identify
from wordle_tree.search.kernels.core.matrix import (
    MOST_SUMMED,
    SLAB,
    Unfilled,
    code_count,
    fill_matrix,
    index_columns,
    is_wide,
    number_columns,
)
from wordle_tree.search.kernels.core.state import (
    ALL_RULES,
    PEG_RULES,
    Job,
    Matrix,
    Subproblem,
    Thresholds,
    Worker,
)
from wordle_tree.search.kernels.core.table import BUCKET_WORDS
from wordle_tree.search.kernels.prune.compact import stride_for
from wordle_tree.search.kernels.prune.killers import KILLER_WORDS
from wordle_tree.search.kernels.scan.batches import CODE_WORDS
from wordle_tree.search.tuning import Tuning

DEFAULT_MEMORY = 512 * 2**20
_MOST_KILLERS = 2**14
_ROWS_AT_ONCE = 4096
"""Rows of the matrix filled between two chances for Ctrl-C."""
_NUMBERING_ROOM = 2**21
_FIRST_BUCKETS = 2**12
_MATRIX_ROOM = 256 * 2**20
_HUGE = 4 * 2**20


def _reserved(size: int) -> mmap.mmap:
    """Zeros that take up memory only once they are touched, and give it back when dropped."""
    access = mmap.ACCESS_COPY if os.name == "posix" else mmap.ACCESS_DEFAULT  # Not shared.
    try:
        return mmap.mmap(-1, max(1, size), access=access)
    except OSError:
        raise InputError(
            "there is not enough memory for the search: free some, or raise the limit that "
            "ulimit -v or the container sets"
        ) from None


def _use_huge_pages(pages: mmap.mmap) -> None:
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)


def _aligned(count: int, dtype: Any) -> NDArray[Any]:
    """Zeros that start on a page. The C library would keep a dropped solver's for its thread."""
    pages = _reserved(count * np.dtype(dtype).itemsize)
    if len(pages) >= _HUGE:
        _use_huge_pages(pages)
    return np.frombuffer(pages, dtype, count)


def _arena(size: int) -> Arena:
    return Arena(space=_aligned(size, np.uint8))


def _check_memory(game: Game, needed: int) -> None:
    available = free_memory()
    if needed > available:
        raise InputError(
            f"{len(game.targets):,} answers and {len(game.guesses):,} guesses need "
            f"{needed / 10**6:,.0f} MB for their feedback matrix, and {available / 10**6:,.0f} MB "
            "is free: use shorter lists, or a machine with more memory"
        )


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
        if memory is not None and not (isinstance(memory, int) and memory > 0):
            raise InputError(f"memory must be a whole number of bytes, not {memory!r}")
        self.game, self.tuning = game, tuning or Tuning()
        self.rules = rules & (PEG_RULES if game.feedback == "pegs" else ALL_RULES)
        self._stride = stride_for(len(game.guesses))
        self._wide = is_wide(game.length) and game.feedback == "tiles"
        self._row_bytes = self._stride << self._wide
        self._is_numbered = self._wide and game.length > MOST_SUMMED
        if self._is_numbered and len(game.targets) > (most := code_count(game.length)):
            raise InputError(
                f"words of {game.length} letters allow {most:,} answers: use a shorter list"
            )
        _check_memory(game, len(game.targets) * self._row_bytes)
        self.encoding = encode(game)
        self.words = self.encoding.words
        self.weights: list[int] = self.encoding.weights.tolist()
        self.workers: list[Worker] = []
        self._shared = self._shared_fields(memory or DEFAULT_MEMORY)
        self._is_filled = np.zeros(len(self.weights), bool)
        # The calling thread's worker: it fills the matrix, and holds the parts of an opening.
        self.own_worker = self._blank_worker()
        per_part = 1024 + 64 * game.length
        parts = len(self.weights) * (game.max_guesses + 2) * per_part
        start_up = self.encoding.question_count * self._stride // 8
        self.own_worker.arena = _arena(parts + start_up + 64 * self._stride + _NUMBERING_ROOM)

    def _shared_fields(self, memory: int) -> dict[str, Any]:
        game, encoding, targets = self.game, self.encoding, len(self.weights)
        # Random keys: two positions share all 128 bits with a chance of 2**-128.
        count = 2 * targets + 4 * encoding.question_count
        keys = np.frombuffer(hashlib.shake_128().digest(8 * count), np.int64)
        useful = max(2**16, 4096 * targets**2)
        memory = min(memory, useful, free_memory() // 2)
        buckets = 1 << (max(1, memory // (8 * BUCKET_WORDS)).bit_length() - 1)
        return {
            "length": game.length,
            "mode": MODES.index(game.mode),
            "safe": game.safe,
            "advisable": encoding.advisable,
            "inoffensive": encoding.inoffensive,
            "candidates_only": bit_words(encoding.candidates_only) if game.candidates_only else (),
            "rules": self.rules,
            "question_count": encoding.question_count,
            "questions": encoding.questions,
            "values": np.ascontiguousarray(encoding.values),
            "spots": encoding.values << 16 | encoding.questions * STRIP,
            "weights": encoding.weights,
            "ones": np.ones(targets, np.int64),
            "answer_keys": keys[: 2 * targets],
            "fact_keys": keys[2 * targets :],
            "families": encoding.families,
            "guess_count": len(self.words),
            "reorderings": np.ascontiguousarray(encoding.reorderings, np.int32),
            "renamings": np.ascontiguousarray(encoding.renamings, np.int32),
            "table": _aligned(buckets * BUCKET_WORDS, np.int64),
            "table_state": np.array([min(buckets, _FIRST_BUCKETS), 0]),
            "tuning": Thresholds(
                **{name: getattr(self.tuning, name) for name in Thresholds.fields}
            ),
        }

    def _blank_worker(self) -> Worker:
        length = self.game.length
        return Worker(
            **self._shared,
            arena=_arena(0),
            stop=_aligned(8, np.int64),
            tally=np.zeros(len(self.weights) * length + 1, np.int32),
            code_tally=np.zeros(code_count(length), np.int32),
            stamps=np.zeros(code_count(length), np.int64),
            seen=_aligned((code_count(length) + 2) * CODE_WORDS, np.int64),
            worth=_aligned(self.encoding.question_count * SLAB << self._wide, np.uint8),
            killers=_aligned(KILLER_WORDS * _MOST_KILLERS, np.int32),
            killer_heads=_aligned(_MOST_KILLERS, np.int64),
            fired=_aligned(ALL_RULES.bit_length(), np.int64),
        )

    def _reserve(self, worker: Worker, size: int, depth: int) -> None:
        """Give the worker room to search `size` candidates `depth` guesses deep.

        The room is reserved, not touched. A kernel that outgrew it would raise MemoryError.
        """
        symmetries = len(self.encoding.reorderings) * len(self.encoding.renamings)
        levels = 2 * min(size, depth) + 6
        members = (2 * min(size, depth, self.game.max_guesses) + 8) * size + levels * 256
        stack = levels * (32 * self._stride + 8 * symmetries + 8192) + _NUMBERING_ROOM
        stack += members * (512 + 64 * self.game.length)
        matrices = min(_MATRIX_ROOM, (3 * size + 2048) * self._row_bytes + 2**20)
        if len(worker.arena.space) < stack + matrices:
            worker.arena, worker.matrix_room = _arena(stack + matrices), matrices
        if len(worker.plan) < (records := RECORD * 2 * size * levels):
            worker.plan = _aligned(records, np.int32)

    def new_worker(self, size: int, depth: int) -> Worker:
        """A worker for a thread that the caller runs itself."""
        worker = self._blank_worker()
        self._reserve(worker, size, depth)
        return worker

    def workers_for(self, count: int, size: int, depth: int) -> list[Worker]:
        """So many workers, with what they have learned so far and with room as in `_reserve`."""
        self.workers += [self._blank_worker() for _ in range(count - len(self.workers))]
        for worker in self.workers[:count]:
            self._reserve(worker, size, depth)
        return self.workers[:count]

    @cached_property
    def _pages(self) -> mmap.mmap:
        """The matrix's memory. It starts without huge pages, which a few rows would all touch."""
        return _reserved(len(self.weights) * self._row_bytes)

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

    def _fill(self, rows: Integers) -> None:
        if 2 * len(rows) > len(self.weights):
            _use_huge_pages(self._pages)
        if self._is_numbered and len(rows):
            for start in range(0, len(self.words), SLAB):
                end = min(start + SLAB, len(self.words))
                number_columns(self.own_worker, self._matrix, start, end)
            self._is_filled[:] = True
            return
        for start in range(0, len(rows), _ROWS_AT_ONCE):
            batch = rows[start : start + _ROWS_AT_ONCE]
            fill_matrix(self.own_worker, Unfilled(rows=batch), self._matrix)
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

    def opening_of(self, words: Sequence[str]) -> Opening:
        return Opening(columns=[self.columns[word] for word in words])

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
