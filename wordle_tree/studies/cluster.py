"""Ranking openers on a Dask cluster. The budget and the checkpoint stay with the client.

A worker keeps one solver for each run, outside Dask's store of results: near its memory limit, Dask
would write the solver to disk, and it would be built again for each task. The store holds only the
run's small description. Dask drops that when the client leaves or dies, and the solver then stops.
"""

import asyncio
import contextlib
import logging
import math
import queue
import threading
import time
import uuid
from collections import deque
from collections.abc import Sequence
from concurrent.futures import CancelledError, ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

from wordle_tree import __version__, clock
from wordle_tree.errors import InputError, MissingExtraError, WordleTreeError
from wordle_tree.game.limits import Limits
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Criterion
from wordle_tree.game.rules import Move
from wordle_tree.game.words import quote
from wordle_tree.progress import Progress
from wordle_tree.search.drivers.ranking import Standings
from wordle_tree.search.drivers.valuation import SCREENED_AT_ONCE, Value, Valuer
from wordle_tree.search.position import Position
from wordle_tree.search.solver import Solver

try:
    import dask.config
    import distributed
    from distributed import rpc
    from distributed.utils import import_term, sync
except ImportError:
    raise MissingExtraError.of("cluster", "--scheduler", "dask[distributed]") from None

CONNECT_SECONDS = 10.0
_TICK_SECONDS = 0.05


def _security(address: str) -> Any:
    """The certificates that Dask's own configuration gives a client."""
    loader = dask.config.get("distributed.client.security-loader")
    security = loader and import_term(loader)({"address": address})
    security = security or distributed.Security()
    try:
        if security.get_connection_args("client")["ssl_context"] or "tls://" not in address:
            return security
        cause = "none are set"
    except OSError as error:
        cause = str(error)
    raise InputError(
        f"Dask's certificates cannot be used ({cause}): set ca-file, client.cert and client.key "
        "under distributed.comm.tls in Dask's configuration"
    )


async def _dask_version_at(address: str, security: Any) -> str:
    """Ask before connecting as a client, which can crash a scheduler of another version."""
    arguments = security.get_connection_args("client")
    async with rpc(address, timeout=CONNECT_SECONDS, connection_args=arguments) as remote:
        versions = await asyncio.wait_for(remote.versions(), CONNECT_SECONDS)
    return str(versions["packages"]["distributed"])


class Cluster:
    """A connection to a scheduler, for one ranking. Dask gives a dead worker's tasks to another."""

    def __init__(self, address: str, position: Position, limits: Limits) -> None:
        if limits.threads is not None:
            raise InputError(
                "a cluster's workers have their own threads: drop --threads, and give --nthreads "
                "to dask worker"
            )
        self._address, self._progress = quote(address), limits.progress
        self._client = self._connect(address)
        key = f"wordle-tree-{uuid.uuid4().hex}"
        run = partial(Run, key, __version__, position.whole_game, position.moves, limits.memory)
        self._run = self._client.submit(run, key=key)
        self._running: dict[Any, list[str]] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._threads, self._count_due = 0, 0.0

    def _connect(self, address: str) -> Any:
        try:
            # Given no host, Dask would choose one, or start a cluster of its own.
            if not distributed.comm.get_address_host(address):
                raise ValueError("no host")
            security = _security(address)
            with ThreadPoolExecutor(1) as pool:  # A notebook's own thread already has a loop.
                theirs = pool.submit(asyncio.run, _dask_version_at(address, security)).result()
            if theirs == distributed.__version__:
                return distributed.Client(
                    address, timeout=CONNECT_SECONDS, set_as_default=False, security=security
                )
        except InputError:
            raise
        except (ValueError, TypeError, OverflowError, RuntimeError):
            raise InputError(
                f"{self._address} is not a scheduler's address that can be used: "
                "give one such as tcp://127.0.0.1:8786"
            ) from None
        except OSError:
            raise InputError(
                f"no Dask scheduler answers at {self._address}: start one with dask scheduler, "
                "and give the address that it prints (with tls://, check the certificates too)"
            ) from None
        raise InputError(
            f"the scheduler at {self._address} has Dask {theirs}, and this machine has "
            f"{distributed.__version__}: install the same dask and distributed on every machine"
        )

    def settle(self, standings: Standings) -> None:
        """Value the waiting openers, until the time runs out."""
        waiting = deque(standings.waiting)
        while (waiting or self._running) and clock.seconds_left():
            try:
                self._hand_out(standings, waiting)
                words, values = self._next_result()
            except WordleTreeError:
                raise
            except Exception as error:
                raise self._failure(error) from None
            for word, value in values.items():
                standings.report(word, value)
            waiting.extendleft(word for word in reversed(words) if word not in values)
            if self._progress:
                stage = standings.stage if self._threads else "Waiting for a Dask worker"
                self._progress(Progress(stage, standings.fraction_done()))

    def _hand_out(self, standings: Standings, waiting: deque[str]) -> None:
        """Queue just enough to keep every thread busy, since later tasks get a tighter budget."""
        if self._client.status != "running":
            raise ConnectionError
        if time.monotonic() >= self._count_due:
            self._threads = sum(self._client.nthreads().values())
            self._count_due = time.monotonic() + 1
        while waiting and len(self._running) < 2 * self._threads:
            # The most promising openers go out singly, since their values set the budget.
            size = 1 if standings.places and standings.budget == math.inf else SCREENED_AT_ONCE
            size = min(size, 1 + len(waiting) // (2 * self._threads))
            taken = [waiting.popleft() for _ in range(size)]
            if words := [word for word in taken if not standings.is_settled(word)]:
                arguments = self._run, standings.criterion, words, standings.budget
                task = self._client.submit(value_some, *arguments, pure=False)
                self._running[task] = words
                task.add_done_callback(self._finished.put)

    def _next_result(self) -> tuple[list[str], dict[str, Any]]:
        """A finished batch and the values found for it. Both are empty if none finishes soon."""
        try:
            task = self._finished.get(timeout=_TICK_SECONDS)
        except queue.Empty:
            return [], {}
        try:
            values = task.result(timeout=CONNECT_SECONDS)
        except TimeoutError:  # Its worker died after finishing, so another is doing it again.
            self._finished.put(task)
            return [], {}
        return self._running.pop(task), values

    def _failure(self, error: Exception) -> WordleTreeError:
        if isinstance(error, distributed.KilledWorker):
            cause = "one opener killed several workers: give them more memory, or less --memory"
        elif isinstance(error, OSError | CancelledError) or self._client.status != "running":
            cause = "the connection was lost: start the scheduler again"
        else:
            cause = (
                f"{quote(str(error).strip())}: see its logs, and check that the scheduler and "
                f"every worker have wordle-tree {__version__}"
            )
        return WordleTreeError(f"the cluster at {self._address} failed, because {cause}")

    def close(self) -> None:
        """Leave the cluster up. Its workers stop any searches once this client has gone."""
        # Closing makes Dask log that it gave up on a lost scheduler, which we report ourselves.
        log = logging.getLogger("distributed.client")
        was_disabled, log.disabled = log.disabled, True
        try:
            with contextlib.suppress(Exception):
                self._client.close(timeout=CONNECT_SECONDS)
        finally:
            log.disabled = was_disabled


SLICE_SECONDS = 0.2
"""A batch is handed back once it has taken this long, so that finished work is soon kept."""
_TABLE_SHARE = 0.25
"""The table's share of a worker's memory. Dask pauses at 80%, and the matrix needs room too."""
_WATCH_SECONDS = 0.1

_valuers: dict[str, Valuer] = {}
_lock = threading.Lock()


@dataclass(frozen=True)
class Run:
    """What a worker needs to join in. `key` names this description in Dask's store."""

    key: str
    version: str
    game: Game
    moves: tuple[Move, ...]
    memory: int | None


def value_some(
    run: Run, criterion: Criterion, words: Sequence[str], budget: float
) -> dict[str, Value]:
    """A worker's task: the values of as many words as fit in a time slice."""
    valuer = _valuer_for(run)
    worker = valuer.guest_worker()
    values, started = valuer.refuted(worker, criterion, words, budget), time.monotonic()
    for word in [word for word in words if word not in values]:
        if (value := valuer.value(worker, criterion, word, budget)) is None:
            break
        values[word] = value
        if time.monotonic() - started >= SLICE_SECONDS:
            break
    return values


def _table_bytes(wanted: int | None, memory_limit: int | None) -> int | None:
    share = int((memory_limit or 0) * _TABLE_SHARE)
    return min(filter(None, (wanted, share)), default=None)


def _valuer_for(run: Run) -> Valuer:
    if run.version != __version__:
        raise InputError(
            f"a worker has wordle-tree {__version__}: install {run.version} on every machine"
        )
    with _lock:
        if run.key not in _valuers:
            worker = distributed.get_worker()
            memory = _table_bytes(run.memory, worker.memory_manager.memory_limit)
            position = Position(Solver(run.game, memory=memory), run.game, run.moves)
            with position._search() as search:
                _valuers[run.key] = Valuer(search)
                _valuers[run.key].promising_first([])  # Its scan also tightens every later bound.
            threading.Thread(target=_stop_when_dropped, args=(run.key, worker), daemon=True).start()
        return _valuers[run.key]


def _is_held_elsewhere(key: str, worker: Any) -> bool:
    """Dask drops an idle worker's copy of the description as long as another worker has one."""
    try:
        holders = sync(worker.loop, worker.scheduler.who_has, keys=[key], callback_timeout=10)
    except (OSError, RuntimeError):  # The scheduler is gone, or this worker is closing.
        return False
    return bool(holders[key])


def _stop_when_dropped(key: str, worker: Any) -> None:
    """Dask cannot cancel a task that has started, so this watches for the end of the run."""
    while key in worker.data or _is_held_elsewhere(key, worker):
        time.sleep(_WATCH_SECONDS)
    with _lock:
        _valuers.pop(key).stop_guests()
