"""Puts machine code in memory, and calls it through ctypes, which also releases the GIL."""

import ctypes
from array import array
from collections.abc import Callable, Mapping
from functools import cache, cached_property
from typing import Any

import numpy as np
from llvmlite import binding

from wordle_tree.errors import InputError
from wordle_tree.search.jit.cache import file_digest, host
from wordle_tree.search.jit.primitives import OUT_OF_BOUNDS, OUT_OF_STACK, RAISED
from wordle_tree.search.jit.structs import STRUCTS, kind_of

FAILURES = {
    RAISED: (RuntimeError, "a kernel raised an exception"),
    OUT_OF_STACK: (MemoryError, "the search ran out of stack"),
    OUT_OF_BOUNDS: (IndexError, "outside a span"),
}


class Kernel:
    """A function that is compiled by itself. `pointer` leads to its code, once that is loaded."""

    def __init__(self, function: Any) -> None:
        self.function, self.pointer = function, ctypes.c_void_p()
        self.name = f"{function.__module__}.{function.__name__}"
        self.key = f"{self.name}-{file_digest(function.__code__.co_filename)}"
        *self.parameters, self.result = map(kind_of, function.__annotations__.values())
        kinds = reversed([*enumerate(self.parameters)])
        self._spans = [(at, kind.dtype) for at, kind in kinds if kind.is_span]

    @cached_property
    def _native(self) -> Callable[..., int]:
        """numba's convention: it returns a status, and writes its result through a pointer."""
        words = [ctypes.c_int64] * sum(1 + kind.is_span for kind in self.parameters)
        outputs = [ctypes.POINTER(ctypes.c_int64)] * 2
        return ctypes.CFUNCTYPE(ctypes.c_int32, *outputs, *words).from_buffer(self.pointer)

    def run(self, *arguments: Any) -> Any:
        """Call the loaded code with integers, truth values, structs and sequences."""
        if len(arguments) != len(self.parameters):
            raise TypeError(f"the kernel takes {len(self.parameters)} arguments")
        words, result, kept_alive = list(arguments), ctypes.c_int64(), []
        for at, dtype in self._spans:
            kept_alive.append(items := np.ascontiguousarray(arguments[at], dtype))
            words[at : at + 1] = items.ctypes.data, items.size
        # The array refuses a number past 64 bits, which ctypes would cut short.
        status = self._native(result, ctypes.c_int64(), *array("q", map(int, words)))
        if status > 0:
            error, message = FAILURES[status]
            raise error(message)
        if self.result.name in STRUCTS:
            return STRUCTS[self.result.name].at(result.value)
        return bool(result.value) if self.result.name == "boolean" else result.value


@cache
def _engine() -> Any:
    try:
        binding.check_jit_execution()
    except OSError as error:
        cure = "The search is machine code: allow Python to map it, or run it elsewhere"
        raise InputError(f"{error.strerror} {cure}") from None
    return binding.create_mcjit_compiler(binding.parse_assembly(""), host().machine())


def load(codes: Mapping[Kernel, bytes]) -> None:
    """Load each kernel's object file, and set the pointer through which it is called."""
    for kernel, code in codes.items():
        binding.add_symbol(kernel.name, ctypes.addressof(kernel.pointer))
        _engine().add_object_file(binding.ObjectFileRef.from_data(code))
    _engine().finalize_object()
    for kernel in codes:
        kernel.pointer.value = _engine().get_function_address(kernel.key)
