"""What this machine offers: cores and memory, in a container or outside one, and numba."""

import contextlib
import importlib.util
import math
import os
import sys
from pathlib import Path

import proclimits

from wordle_tree.errors import InputError, MissingExtraError


def check_numba() -> None:
    """Raise MissingExtraError on the one platform where numba is not installed with the package."""
    if importlib.util.find_spec("numba") is None:
        raise MissingExtraError(
            "the search needs numba, which has no build for an Intel Mac with Python 3.14 or "
            "later: install wordle-tree under Python 3.13, as with uv run --python 3.13"
        )


def core_count() -> int:
    """The cores that this process may use, given its affinity and any quota."""
    affinity = getattr(os, "sched_getaffinity", None)
    cores = len(affinity(0)) if affinity else os.cpu_count() or 1
    return min(cores, math.ceil(proclimits.get_cpu_limit() or cores))


def free_memory() -> int:
    """The bytes that this process could still fill without swapping or being killed."""
    budget = proclimits.get_memory_budget()
    return max(0, min(_available(), budget.available if budget else sys.maxsize, _address_room()))


def check_memory(needed: int, purpose: str) -> None:
    """Raise InputError unless so many bytes are free."""
    if needed > (free := free_memory()):
        raise InputError(
            f"{needed / 10**6:,.0f} MB is needed for {purpose}, and {free / 10**6:,.0f} MB is "
            "free: use shorter lists, or a machine with more memory"
        )


def _available() -> int:
    """On Linux this does without psutil, whose import would add a tenth to a short search."""
    with contextlib.suppress(OSError, IndexError):
        if sys.platform == "linux":
            told = Path("/proc/meminfo").read_text().split("MemAvailable:")[1]
            return 1024 * int(told.split()[0])
    import psutil

    return int(psutil.virtual_memory().available)


def _address_room() -> int:
    """What `ulimit -v` leaves. Only Linux enforces it."""
    if sys.platform == "linux":
        import resource

        if (cap := resource.getrlimit(resource.RLIMIT_AS)[0]) != resource.RLIM_INFINITY:
            import psutil

            return cap - int(psutil.Process().memory_info().vms)
    return sys.maxsize
