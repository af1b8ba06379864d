"""One question's search: tasks run on threads, while the caller watches the clock and Ctrl-C.

Kernels release the GIL and poll their worker's stop flag, so a search ends within milliseconds.
"""

import itertools
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_EXCEPTION, Future, ThreadPoolExecutor, wait
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import cache, cached_property
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np

from wordle_tree import clock
from wordle_tree.errors import InputError
from wordle_tree.game.limits import Limits
from wordle_tree.game.objectives import Criterion
from wordle_tree.game.rules import Move
from wordle_tree.machine import core_count
from wordle_tree.progress import Progress
from wordle_tree.search.engine import Engine, scratch
from wordle_tree.search.kernels.core.branch import parts_after
from wordle_tree.search.kernels.core.parts import with_measure
from wordle_tree.search.kernels.core.state import (
    ENDLESS,
    FITS,
    LATE,
    MISSES,
    TOTAL,
    Subproblem,
    Worker,
)

if TYPE_CHECKING:
    from wordle_tree.search.position import Position

Item = TypeVar("Item")

_MEASURES = {"total": TOTAL, "misses": MISSES, "late": LATE, "fits": FITS, "points": TOTAL}
_TICK_SECONDS = 0.05


def is_stopped(worker: Worker) -> bool:
    """Whether the worker was told to stop. If so, its last result means nothing."""
    return bool(worker.stop[0])


def guesses_allowed(criterion: Criterion) -> int:
    """The kernels' guesses `left` at the start. Where steps price a loss, there is no limit."""
    return ENDLESS if criterion.steps and criterion.may_lose else criterion.limit


@cache  # This also keeps the array alive for the kernels' copies of a position.
def _steps_after(criterion: Criterion, played: int) -> Any:
    """The steps still to come, as `Subproblem.step` reads them."""
    steps = list(criterion.steps[played:])
    if criterion.may_lose or not steps:
        steps.append(0)
    while len(steps) > 1 and steps[-1] == steps[-2]:
        steps.pop()
    return np.array([] if steps == [1] else steps, np.int64)


def measured(
    worker: Worker, position: Subproblem, criterion: Criterion, played: int = 0
) -> Subproblem:
    """The worker's own copy of a position that so many guesses lead to, under a criterion."""
    if criterion.slack or criterion.steps:
        position = position.copy()  # Other threads may be copying it under other criteria.
        position.slack = criterion.slack
        if criterion.steps:
            position.steps = _steps_after(criterion, played)
    left = guesses_allowed(criterion) - played
    return with_measure(worker, position, _MEASURES[criterion.measure], left, left)


@dataclass
class Search:
    """One question about a position, and the threads that work on it. A `Position` starts one.

    `root` is the position as the kernels take it; work only on copies of that. Once `halted`, by
    the clock or Ctrl-C, the threads start no tasks. After Ctrl-C, the search ends by raising its
    `interruption`, in which the asker may put a result.
    """

    position: "Position"
    engine: Engine
    root: Subproblem
    limits: Limits
    halted: bool = False
    interrupted: bool = False
    interruption: KeyboardInterrupt = field(default_factory=KeyboardInterrupt)
    _room: tuple[int, int] = (0, 0)

    @classmethod
    @contextmanager
    def of(
        cls, position: "Position", engine: Engine, moves: Sequence[Move], limits: Limits
    ) -> Iterator["Search"]:
        """A block that searches the position, to which these moves lead in the engine's game."""
        with clock.paused():
            columns, facts = engine.columns, set[int]()
            rows = np.sort([columns[word] for word in position.targets])
            for guess, _ in moves:
                facts |= engine.encoding.facts_from(columns[guess], rows[0], engine.game.mode)
            search = cls(position, engine, engine.prepare(rows, sorted(facts)), limits)
        try:
            with scratch(engine.own_worker):
                yield search
        finally:  # Ctrl-C comes before any error that the stop has caused.
            if search.interrupted:
                raise search.interruption

    @property
    def limit(self) -> int:
        """The guesses within which a play must win."""
        return self.position._limit

    @cached_property
    def count(self) -> int:
        """How many threads there are."""
        return self.limits.threads or core_count()

    @property
    def seconds_left(self) -> float:
        return self.position._solver.seconds_left

    def parts_after(self, opening: Sequence[str]) -> list[tuple[int, Subproblem]]:
        """The parts that the opening leaves, largest first, each after so many of its words."""
        worker, root = self.engine.own_worker, self.root
        if not opening:
            return [(0, with_measure(worker, root, TOTAL, root.left, root.left))]
        addresses = np.asarray(parts_after(worker, root, self.engine.opening_of(opening)).parts)
        return [(_moves_to(part), part) for part in map(Subproblem.at, addresses.tolist())]

    def reserve(self, size: int, depth: int) -> None:
        """Say that tasks may search `size` candidates, and go `depth` guesses deep."""
        self._room = max(self._room[0], size), max(self._room[1], depth)

    def work_done(self) -> tuple[Any, int, int]:
        """The time now, and the scans and guesses that the solver has tried so far."""
        workers = self.engine.workers
        return clock.now(), sum(w.scans for w in workers), sum(w.guesses_tried for w in workers)

    def work_since(self, before: tuple[Any, int, int]) -> dict[str, Any]:
        """The work since an earlier `work_done`, as the fields of a `BuildResult`."""
        seconds, scans, tried = (a - b for a, b in zip(self.work_done(), before, strict=True))
        return {"search_seconds": seconds, "scans": scans, "guesses_tried": tried}

    @contextmanager
    def overtime(self, seconds: float) -> Iterator[None]:
        """Let tasks start again for at least `seconds`. Ctrl-C is final."""
        with clock.overtime(seconds):
            self.halted = self.interrupted
            yield

    @contextmanager
    def interruptible(self) -> Iterator[None]:
        """A block that Ctrl-C ends, so that what was found by then can still be reported."""
        try:
            yield
        except KeyboardInterrupt:
            self.halted = self.interrupted = True

    def each(
        self,
        items: Sequence[Item],
        task: Callable[[Worker, Item], bool | None],
        stage: str,
        fraction: Callable[[], float] | None = None,
    ) -> None:
        """Run the task on the items, in order, freeing the worker's arena after each.

        A task that returns True cancels the later items, but never an earlier one, so the first
        item to do so is the same with any number of threads.
        """
        if not items:
            return
        self.halted |= self.seconds_left == 0
        if self.halted:
            return
        batch = _Batch(
            self.engine.workers_for(min(self.count, len(items)), *self._room), len(items)
        )
        fraction = fraction or (lambda: batch.done / len(items))
        with ThreadPoolExecutor(len(batch.workers), "wordle-tree") as pool, self.interruptible():
            try:
                running = [_start(pool, batch.work, w, items, task) for w in batch.workers]
                self._watch(running, lambda: Progress(stage, fraction()))
            finally:
                batch.cancel_from(0)

    def _watch(self, running: list[Future[None]], progress: Callable[[], Progress]) -> None:
        while not self.halted:
            seconds = min(_TICK_SECONDS, self.seconds_left)
            finished, unfinished = wait(running, seconds, FIRST_EXCEPTION)
            for future in finished:
                future.result()
            if not unfinished:
                return
            self.halted = self.seconds_left == 0
            if self.limits.progress:
                self.limits.progress(progress())


def _moves_to(part: Subproblem) -> int:
    return 0 if part.column < 0 else 1 + _moves_to(part.parent)


def _start(pool: ThreadPoolExecutor, work: Callable[..., None], *arguments: object) -> Future[None]:
    try:
        return pool.submit(work, *arguments)
    except RuntimeError:
        raise InputError(
            "this machine will not start another thread: raise its limits, as ulimit shows them"
        ) from None


class _Batch:
    """Hands the items of one `Search.each` to its threads."""

    def __init__(self, workers: list[Worker], count: int) -> None:
        self.workers, self.done = workers, 0
        self._end, self._next = count, itertools.count()
        self._current: dict[Worker, int] = {}
        self._lock = threading.Lock()
        for worker in workers:
            worker.stop[0] = 0

    def work(
        self, worker: Worker, items: Sequence[Item], task: Callable[[Worker, Item], bool | None]
    ) -> None:
        while (index := self._take(worker)) is not None:
            with scratch(worker):
                if task(worker, items[index]):
                    self.cancel_from(index + 1)
            self.done += 1

    def _take(self, worker: Worker) -> int | None:
        with self._lock:
            self._current[worker] = index = next(self._next)
            return index if index < self._end else None

    def cancel_from(self, index: int) -> None:
        with self._lock:
            self._end = min(self._end, index)
            for worker, current in self._current.items():
                if current >= index:
                    worker.stop[0] = 1
