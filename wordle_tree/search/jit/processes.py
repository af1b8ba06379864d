"""Compiles kernels in other processes, so that every core works and Ctrl-C ends it at once.

Importing this module imports neither numpy nor numba.
"""

import atexit
import contextlib
import gc
import importlib
import logging
import os
import queue
import subprocess
import sys
from collections import deque
from collections.abc import Callable, Generator, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache as once
from itertools import pairwise
from typing import TYPE_CHECKING, Any

from wordle_tree import progress
from wordle_tree.errors import InputError
from wordle_tree.machine import core_count

if TYPE_CHECKING:
    from wordle_tree.search.jit.loader import Kernel

_KERNELS_FOR_A_PROCESS = 8
"""Starting a process takes about as long as compiling a few kernels."""
_MOST_PROCESSES = 8

_log = logging.getLogger("wordle_tree")
_background = contextlib.ExitStack()
atexit.register(_background.close)


def start_in_background(job: Callable[[], None]) -> None:
    """Run a function in another process, until this one ends or compiles for itself."""
    _background.close()
    _background.enter_context(_process(job))


def compile_kernels(kernels: Sequence["Kernel"]) -> dict["Kernel", bytes]:
    """Each kernel's machine code, which is also put in the cache."""
    from wordle_tree.search.jit import cache

    if os.environ.get("NUMBA_DISABLE_JIT", "0") != "0":
        raise InputError("the search has to be compiled: unset NUMBA_DISABLE_JIT")
    _background.close()
    _announce()
    codes = {}
    with progress.for_compiling() as report, contextlib.closing(_elsewhere(kernels)) as results:
        for kernel, code in results:
            # If the other process failed, compiling here either succeeds or shows why.
            codes[kernel] = code or _compile(kernel)
            if not cache.save(kernel.key, codes[kernel]):
                _warn_not_kept(cache.folder())
            if report:
                report(progress.Progress("Compiling", len(codes) / len(kernels)))
    return codes


def _compile(kernel: "Kernel") -> bytes:
    from wordle_tree.search.jit.lowering.backend import machine_code

    return machine_code(kernel)


@once
def _announce() -> None:
    from wordle_tree.search.jit import cache

    if cache.folder().is_dir():
        _log.warning("Compiling a part of the search that this machine has not used before.")
    else:
        _log.warning("Compiling the search for this machine. This happens once.")


@once
def _warn_not_kept(folder: os.PathLike[str]) -> None:
    cure = "set WORDLE_TREE_CACHE to a folder that only you can write to"
    _log.warning("Cannot keep private files in %s, so every run compiles again: %s.", folder, cure)


def _elsewhere(kernels: Sequence["Kernel"]) -> Generator[tuple["Kernel", bytes | None]]:
    """The kernels as they are finished, each with its code if another process could make it.

    Neighbours share helpers, which a process translates only once. So each process has a run of
    the kernels, and then takes from the far end of the longest run that is left.
    """
    count = min(core_count(), _MOST_PROCESSES, 1 + len(kernels) // _KERNELS_FOR_A_PROCESS)
    ends = [len(kernels) * number // count for number in range(count + 1)]
    runs = [deque(kernels[start:end]) for start, end in pairwise(ends)]
    finished: queue.SimpleQueue[tuple[Kernel, bytes | None]] = queue.SimpleQueue()

    def work(run: deque["Kernel"], process: Any) -> None:
        while any(runs):
            with contextlib.suppress(IndexError):  # Another thread took it first.
                kernel = run.popleft() if run else max(runs, key=len).pop()
                finished.put((kernel, _ask(process, kernel)))

    with ThreadPoolExecutor(count) as pool, contextlib.ExitStack() as processes:
        for run in runs:
            pool.submit(work, run, processes.enter_context(_process(_serve)))
            processes.callback(run.clear)
        for _ in kernels:
            yield finished.get()


def _ask(process: Any, kernel: "Kernel") -> bytes | None:
    from wordle_tree.search.jit import cache

    if code := cache.load(kernel.key):  # Another run has compiled it since.
        return code
    # To import a module from outside the package a second time could run anything.
    if process is None or not kernel.name.startswith("wordle_tree."):
        return None
    heading = f"{kernel.name} ".encode()
    with contextlib.suppress(OSError, ValueError):  # The process has ended.
        process.stdin.write(heading + b"\n")
        process.stdin.flush()
        for line in process.stdout:  # Other lines come from a `sitecustomize`, say.
            if line.startswith(heading):
                # The seal fails if the source was edited between that process's import and ours.
                return cache.unseal(kernel.key, bytes.fromhex(line[len(heading) :].decode()))
    return None


@contextlib.contextmanager
def _process(job: Callable[[], None]) -> Iterator[subprocess.Popen[bytes] | None]:
    """A Python that runs one function and is killed on leaving, or None if none will start."""
    code, process = f"from {job.__module__} import {job.__name__} as job; job()", None
    with contextlib.suppress(OSError):
        process = subprocess.Popen(
            [sys.executable or "", "-P", "-c", code],
            env={**os.environ, "PYTHONPATH": os.pathsep.join(map(str, sys.path))},
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            start_new_session=True,
        )
    try:
        yield process
    finally:
        if process:
            # Closing a pipe to a dead process fails with EPIPE, or on Windows with EINVAL.
            with contextlib.suppress(OSError), process:
                process.kill()


def _serve() -> None:
    """Answer each kernel's name with a line of its name and sealed code, until nobody asks."""
    gc.disable()
    from wordle_tree.search.jit import cache

    for line in sys.stdin:
        module, _, name = line.strip().rpartition(".")
        kernel = getattr(importlib.import_module(module), name)
        print(f"\n{kernel.name} {cache.seal(kernel.key, _compile(kernel)).hex()}", flush=True)
