"""Time limits. Each belongs to the thread that set it, so two questions never share one."""

import importlib
import math
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from contextvars import ContextVar
from types import ModuleType
from typing import Any

_Deadlines = tuple[tuple[float, object], ...]
_deadlines: ContextVar[_Deadlines] = ContextVar("deadlines", default=())
_uncounted = ContextVar("uncounted", default=0.0)


def now() -> float:
    """Seconds on this thread's clock, which stands still while it is `paused`."""
    return time.perf_counter() - _uncounted.get()


def seconds_left(owner: object = None) -> float:
    """Until the nearest deadline that holds for all, or for this owner. Infinite if none does."""
    ends = [end for end, whose in _deadlines.get() if whose is None or whose is owner]
    return max(0.0, min(ends, default=math.inf) - now())


def deadline(seconds: float | None, owner: object = None) -> AbstractContextManager[None]:
    """A block whose questions get `seconds` together: those to this owner or, without one, all."""
    return _keeping(
        (*_deadlines.get(), (now() + (math.inf if seconds is None else seconds), owner))
    )


def share(fraction: float) -> AbstractContextManager[None]:
    """A block that may take this fraction of the time that is left."""
    return deadline(fraction * seconds_left())


def overtime(seconds: float) -> AbstractContextManager[None]:
    """A block that has at least `seconds`, for work without which there is no answer at all."""
    return _keeping(tuple((max(end, now() + seconds), whose) for end, whose in _deadlines.get()))


@contextmanager
def _keeping(deadlines: _Deadlines) -> Iterator[None]:
    token = _deadlines.set(deadlines)
    try:
        yield
    finally:
        _deadlines.reset(token)


@contextmanager
def paused() -> Iterator[None]:
    """A block that no deadline counts: for importing, compiling and filling the matrix."""
    stopped_at = now()
    try:
        yield
    finally:
        _uncounted.set(time.perf_counter() - stopped_at)


class LazyModule(ModuleType):
    """Stands for the module of its name, and imports that, off the clock, when it is first used."""

    def __getattr__(self, name: str) -> Any:
        with paused():
            return getattr(importlib.import_module(self.__name__), name)
