"""The decorators that kernels are written with.

A `@helper` is compiled for whatever types it is given, and inlined into its callers. A `@kernel`
is compiled once, with the types of its annotations, and called through a pointer. So Python can
call it, kernels may call each other in a cycle, and several processes can compile them at once.

The `scoped_` forms take a worker first, and free what they allocated in its arena on returning.
"""

import threading
from collections.abc import Callable
from typing import Any, TypeVar, cast

from wordle_tree.search.jit import cache, loader
from wordle_tree.search.jit.primitives import Helper

Function = TypeVar("Function", bound=Callable[..., Any])

_lock = threading.Lock()
unloaded: list[loader.Kernel] = []


class _LoadedOnCall(loader.Kernel):
    def __call__(self, *arguments: Any) -> Any:
        if unloaded:
            load_kernels()
        return self.run(*arguments)


def helper(function: Function) -> Function:
    return cast(Function, Helper(function))


def kernel(function: Function) -> Function:
    unloaded.append(marked := _LoadedOnCall(function))
    return cast(Function, marked)


def scoped_helper(function: Function) -> Function:
    vars(function)["is_scoped"] = True
    return helper(function)


def scoped_kernel(function: Function) -> Function:
    vars(function)["is_scoped"] = True
    return kernel(function)


def load_kernels() -> None:
    """Make every kernel imported so far ready to run, compiling those that are not cached."""
    with _lock:
        codes = {entry: cache.load(entry.key) for entry in unloaded[:]}
        if missing := [entry for entry, code in codes.items() if code is None]:
            from wordle_tree.search.jit.processes import compile_kernels

            codes |= compile_kernels(missing)
        loader.load({entry: code for entry, code in codes.items() if code and not entry.pointer})
        del unloaded[: len(codes)]
