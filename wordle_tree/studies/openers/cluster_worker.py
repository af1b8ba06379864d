"""What runs on a cluster's workers.

A worker keeps one solver for each run, outside Dask's store of results: near its memory limit, Dask
would write the solver to disk, and it would be built again for each task. The store holds only the
run's small description. Dask drops that when the client leaves or dies, and the solver then stops.
"""

import threading
import time
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from importlib import metadata
from typing import Any

from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Criterion
from wordle_tree.game.rules import Move
from wordle_tree.search.drivers.valuation import Value, Valuer
from wordle_tree.search.solver import Solver

SLICE_SECONDS = 0.2
"""A batch is handed back once it has taken this long, so that finished work is soon kept."""
_TABLE_SHARE = 0.25
"""Of a worker's memory limit. Dask pauses a worker at 80%, and the matrix needs room too."""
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


@cache
def installed_version() -> str:
    """The release of wordle-tree in this process. All in a cluster must have the same."""
    try:
        return metadata.version("wordle-tree")
    except metadata.PackageNotFoundError:
        return "(not installed)"


def value_some(
    run: Run, criterion: Criterion, words: Sequence[str], budget: float
) -> tuple[dict[str, Value], float]:
    """The values of some of these words, and the seconds for which it searched them one by one."""
    valuer = _valuer_for(run)
    worker = valuer.guest_worker()
    values, started = valuer.refuted(worker, criterion, words, budget), time.monotonic()
    for word in [word for word in words if word not in values]:
        if (value := valuer.value(worker, criterion, word, budget)) is None:
            break
        values[word] = value
        if time.monotonic() - started >= SLICE_SECONDS:
            break
    return values, time.monotonic() - started


def _table_bytes(wanted: int | None, memory_limit: int | None) -> int | None:
    share = int((memory_limit or 0) * _TABLE_SHARE)
    return min(filter(None, (wanted, share)), default=None)


def _valuer_for(run: Run) -> Valuer:
    from distributed import get_worker

    if run.version != (version := installed_version()):
        raise InputError(
            f"a worker has wordle-tree {version}: install {run.version} on every machine"
        )
    with _lock:
        if run.key not in _valuers:
            worker = get_worker()
            memory = _table_bytes(run.memory, worker.memory_manager.memory_limit)
            position = Solver(run.game, memory=memory).start
            for move in run.moves:
                position = position.after(*move)
            with position._search() as search:
                _valuers[run.key] = Valuer(search)
                _valuers[run.key].promising_first([])  # Its scan also tightens every later bound.
            threading.Thread(target=_stop_when_dropped, args=(run.key, worker), daemon=True).start()
        return _valuers[run.key]


def _is_held_elsewhere(key: str, worker: Any) -> bool:
    """Dask drops an idle worker's copy of the description as long as another worker has one."""
    from distributed.utils import sync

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
