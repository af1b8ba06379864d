"""Hands openers to the workers of a Dask cluster. The budget and the checkpoint stay here."""

import asyncio
import contextlib
import logging
import math
import queue
import time
import uuid
from collections import deque
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from typing import Any

from wordle_tree import clock
from wordle_tree.errors import InputError, MissingExtraError, WordleTreeError
from wordle_tree.game.words import quote
from wordle_tree.progress import Progress
from wordle_tree.search.drivers.standings import Standings
from wordle_tree.search.drivers.valuation import SCREENED_AT_ONCE
from wordle_tree.studies.openers.cluster_worker import (
    SLICE_SECONDS,
    Run,
    installed_version,
    value_some,
)
from wordle_tree.studies.openers.request import Request

CONNECT_SECONDS = 10.0
_TICK_SECONDS = 0.05
_LARGEST_BATCH = 256


def _dask() -> Any:
    try:
        import distributed
    except ImportError:
        raise MissingExtraError.of("cluster", "--scheduler", "dask[distributed]") from None
    return distributed


async def _dask_version_at(address: str) -> str:
    """Asked before connecting as a client, which a scheduler of another version may not survive."""
    async with _dask().rpc(address, timeout=CONNECT_SECONDS) as scheduler:
        versions = await asyncio.wait_for(scheduler.versions(), CONNECT_SECONDS)
    return str(versions["packages"]["distributed"])


class Cluster:
    """A connection to a scheduler, for one ranking. Dask gives a dead worker's tasks to another."""

    def __init__(self, address: str, request: Request) -> None:
        self._address, self._progress = quote(address), request.progress
        self._client = self._connect(address)
        key = f"wordle-tree-{uuid.uuid4().hex}"
        run = partial(
            Run, key, installed_version(), request.game, tuple(request.moves), request.memory
        )
        self._run = self._client.submit(run, key=key)
        self._running: dict[Any, list[str]] = {}
        self._finished: queue.SimpleQueue[Any] = queue.SimpleQueue()
        self._batch_size, self._threads, self._count_due = 1, 0, 0.0

    def _connect(self, address: str) -> Any:
        dask = _dask()
        try:
            # Given no host, Dask would choose one, or start a cluster of its own.
            if not dask.comm.get_address_host(address):
                raise ValueError("no host")
            with ThreadPoolExecutor(1) as pool:  # A notebook's own thread already has a loop.
                theirs = pool.submit(asyncio.run, _dask_version_at(address)).result()
            if theirs == dask.__version__:
                return dask.Client(address, timeout=CONNECT_SECONDS, set_as_default=False)
        except (ValueError, TypeError, OverflowError, RuntimeError):
            raise InputError(
                f"{self._address} is not a scheduler's address that can be used: "
                "give one such as tcp://127.0.0.1:8786"
            ) from None
        except OSError:
            raise InputError(
                f"no Dask scheduler answers at {self._address}: start one with dask scheduler, "
                "and give the address that it prints"
            ) from None
        raise InputError(
            f"the scheduler at {self._address} has Dask {theirs}, and this machine has "
            f"{dask.__version__}: install the same version of dask and distributed on every machine"
        )

    def settle(self, standings: Standings) -> None:
        """Value the waiting openers, until the time runs out."""
        waiting, self._batch_size = deque(standings.waiting), 1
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
        """Keep every thread busy, but no further ahead: later tasks get a tighter budget."""
        if self._client.status != "running":
            raise ConnectionError
        if time.monotonic() >= self._count_due:
            self._threads = sum(self._client.nthreads().values())
            self._count_due = time.monotonic() + 1
        while waiting and len(self._running) < 2 * self._threads:
            size = SCREENED_AT_ONCE if standings.budget < math.inf else self._batch_size
            size = min(size, 1 + len(waiting) // (2 * self._threads))
            taken = [waiting.popleft() for _ in range(size)]
            if words := [word for word in taken if not standings.is_settled(word)]:
                arguments = self._run, standings.criterion, words, standings.budget
                task = self._client.submit(value_some, *arguments, pure=False)
                self._running[task] = words
                task.add_done_callback(self._finished.put)

    def _next_result(self) -> tuple[list[str], dict[str, Any]]:
        """A batch and the values of some of its words, or nothing if none ends soon."""
        try:
            task = self._finished.get(timeout=_TICK_SECONDS)
        except queue.Empty:
            return [], {}
        try:
            values, seconds = task.result(timeout=CONNECT_SECONDS)
        except TimeoutError:  # Its worker died after finishing, so another is doing it again.
            self._finished.put(task)
            return [], {}
        is_quick = seconds < SLICE_SECONDS / 2
        self._batch_size = min(max(1, len(values)) * (1 + is_quick), _LARGEST_BATCH)
        return self._running.pop(task), values

    def _failure(self, error: Exception) -> WordleTreeError:
        if isinstance(error, _dask().KilledWorker):
            cause = "one opener killed several workers: give them more memory, or less --memory"
        elif isinstance(error, OSError | CancelledError) or self._client.status != "running":
            cause = "the connection was lost: start the scheduler again"
        else:
            cause = (
                f"{quote(str(error).strip())}: see its logs, and check that the scheduler and "
                f"every worker have wordle-tree {installed_version()}"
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
