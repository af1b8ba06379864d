"""The two decorators that kernels are written with.

A `@helper` is inlined into its callers. A `@kernel` is compiled once, on its own, and called
through a pointer. numba would otherwise optimise a callee again inside every caller above it,
which multiplies the compile time, and could not cache functions that call each other in a cycle.
"""

import ctypes
import logging
import threading
from collections.abc import Callable
from functools import wraps
from typing import Any, TypeVar, cast, get_type_hints

import numba
from llvmlite import binding, ir
from numba.core import cgutils
from numba.core.typing.templates import ConcreteTemplate, infer_global
from numba.extending import lower_builtin

from wordle_tree.search.jit import cache
from wordle_tree.search.jit.structs import numba_type

Function = TypeVar("Function", bound=Callable[..., Any])

_OPTIONS = {"error_model": "numpy", "no_cfunc_wrapper": True}
_log = logging.getLogger("wordle_tree")
_lock = threading.Lock()
_pending: list["_Kernel"] = []


class _Kernel:
    def __init__(self, function: Callable[..., Any]) -> None:
        hints = get_type_hints(function, include_extras=True)
        self.function = function
        self.name = f"{function.__module__}.{function.__name__}"
        self.result = hints.pop("return")
        self.signature = numba_type(self.result)(*map(numba_type, hints.values()))
        self.compiled: Any = None
        self.pointer = ctypes.c_void_p()
        binding.add_symbol(self.name, ctypes.addressof(self.pointer))

    def emit_call(self, context: Any, builder: Any, signature: Any, arguments: Any) -> Any:
        convention, module = context.call_conv, builder.module
        kind = convention.get_function_type(signature.return_type, signature.args).as_pointer()
        pointer = module.globals.get(self.name) or ir.GlobalVariable(module, kind, self.name)
        status, result = convention.call_function(
            builder, builder.load(pointer), signature.return_type, signature.args, arguments
        )
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    def compile(self) -> Any:
        dispatcher = numba.njit(self.signature, nogil=True, **_OPTIONS)(self.function)
        return dispatcher.overloads[self.signature.args]

    def install(self, compiled: Any) -> None:
        self.compiled = compiled
        self.pointer.value = compiled.library.get_pointer_to_function(compiled.fndesc.mangled_name)


def helper(function: Function) -> Function:
    """Mark a function that kernels inline. It is compiled for whatever types it is given."""
    options = {"forceinline": True, "no_cpython_wrapper": True, **_OPTIONS}
    return cast(Function, numba.njit(**options)(function))


def kernel(function: Function) -> Function:
    """Mark a function that Python and other kernels call, with the types of its annotations."""
    entry = _Kernel(function)
    from_address = getattr(entry.result, "at", None)

    @wraps(function)
    def call(*arguments: Any) -> Any:
        if _pending:
            load_kernels()
        result = entry.compiled.entry_point(*arguments)
        return from_address(result) if from_address else result

    template = type("Template", (ConcreteTemplate,), {"key": call, "cases": [entry.signature]})
    infer_global(call, numba.types.Function(template))
    lower_builtin(call, *entry.signature.args)(entry.emit_call)
    _pending.append(entry)
    return cast(Function, call)


def load_kernels() -> None:
    """Make every kernel imported so far ready to run, compiling those that are not cached."""
    with _lock:
        found = [(entry, cache.load(entry.name)) for entry in _pending]
        if any(compiled is None for _, compiled in found):
            _log.warning("Compiling the search for this machine. This happens once.")
        saved = True
        for entry, compiled in found:
            if compiled is None:
                compiled = entry.compile()
                saved &= cache.save(entry.name, compiled)
            entry.install(compiled)
        del _pending[: len(found)]
        if not saved:
            _log.warning(
                "Cannot write to %s, so every run compiles again: "
                "set WORDLE_TREE_CACHE to a writable folder.",
                cache.folder().parent,
            )
