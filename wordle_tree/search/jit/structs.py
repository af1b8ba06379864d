"""Structs: named bundles of state that Python and kernels share, passed as one pointer.

A struct is declared by annotations. Its fields are integers, spans and other structs. Its methods
and properties are inlined like helpers. Python makes one with keywords, as in `Job(margin=1)`, and
assigns numpy arrays to the spans. A kernel makes one with every field zero, as in `Job(arena)`.
"""

import copy
import ctypes
import itertools
import mmap
import os
from contextlib import suppress
from typing import TYPE_CHECKING, Annotated, Any, ClassVar, NamedTuple, Self, cast, get_args

import numpy as np

from wordle_tree.errors import InputError
from wordle_tree.search.jit.primitives import Primitive, Span

Bytes = Annotated[Span[int], "uint8"]
Shorts = Annotated[Span[int], "uint16"]
Indices = Annotated[Span[int], "int32"]
Numbers = Annotated[Span[int], "int64"]
Floats = Annotated[Span[float], "float64"]

STRUCTS: dict[str, type["Struct"]] = {}
_SCALARS = {int: "int64", bool: "boolean", None: "none"}
_HUGE = 4 * 2**20
_ANY_BYTES = ctypes.c_char * 2**48  # One type for all sizes: ctypes is slow to make new ones.


class Kind(NamedTuple):
    """The type of a field or an argument: a struct or one of numba's scalars, or a span of them."""

    name: str
    is_span: bool = False

    @property
    def dtype(self) -> Any:
        """How Python sees a span's items. A struct is its address."""
        return np.dtype("int64" if self.name in STRUCTS else self.name)


def kind_of(hint: Any) -> Kind:
    """What an annotation on a field or a kernel stands for."""
    if arguments := get_args(hint):
        return Kind(kind_of(arguments[-1]).name, is_span=True)
    hint = getattr(hint, "__forward_arg__", hint)
    return Kind(hint if isinstance(hint, str) else _SCALARS.get(hint) or hint.__name__)


class Struct:
    """A struct as Python sees it.

    It keeps alive the spans and structs that Python assigns to it, and returns those same
    objects when they are read, so a kernel must not point such a field elsewhere.
    """

    fields: ClassVar[dict[str, tuple[int, Kind]]]
    """Each field's offset in 64-bit words, and its type. A span is an address and a length."""
    word_count: ClassVar[int]
    defaults: ClassVar[dict[str, int]]

    def __init_subclass__(cls) -> None:
        STRUCTS[cls.__name__] = cls
        cls.fields, cls.word_count, cls.defaults = {}, 0, {}
        for name, hint in cls.__annotations__.items():
            kind = kind_of(hint)
            cls.fields[name] = (cls.word_count, kind)
            cls.word_count += 1 + kind.is_span
            if name in vars(cls):
                cls.defaults[name] = vars(cls)[name]
                delattr(cls, name)

    def __init__(self, arena: "Arena | None" = None, /, **values: Any) -> None:
        self.__dict__["_words"] = (ctypes.c_int64 * self.word_count)()
        for name, value in (self.defaults | values).items():
            setattr(self, name, value)

    @classmethod
    def at(cls, address: int) -> Self:
        """The struct that a kernel made at `address`."""
        address = int(address)
        struct = cls.__new__(cls)
        struct.__dict__["_words"] = (ctypes.c_int64 * cls.word_count).from_address(address)
        return struct

    def copy(self) -> Self:
        """A struct with the same fields, which keeps the same memory alive."""
        other = type(self)()
        other.__dict__.update(self.__dict__, _words=copy.copy(self.__dict__["_words"]))
        return other

    def __index__(self) -> int:
        return ctypes.addressof(self.__dict__["_words"])

    if not TYPE_CHECKING:

        def __getattr__(self, name):
            offset, kind = self.fields[name]
            word = self._words[offset]
            if kind.is_span:
                return _array_at(word, self._words[offset + 1], kind.dtype)
            return STRUCTS[kind.name].at(word) if kind.name in STRUCTS else word

        def __setattr__(self, name, value):
            offset, kind = self.fields[name]
            if kind.is_span:
                value = np.ascontiguousarray(value, kind.dtype).reshape(-1)
                self._words[offset : offset + 2] = value.ctypes.data, value.size
            else:
                self._words[offset] = int(value)
            if kind.is_span or kind.name in STRUCTS:
                self.__dict__[name] = value


def _array_at(address: int, count: int, dtype: Any) -> Any:
    if count == 0:
        return np.empty(0, dtype)
    memory: Any = _ANY_BYTES.from_address(address)
    return np.frombuffer(memory, dtype, count)


def span_maker(hint: Any, alignment: int = 8) -> Any:
    """An operation `(arena, count)` that allocates a span of this kind, not cleared."""
    return Primitive("span_maker", kind_of(hint), alignment)


class Arena(Struct):
    """A stack of scratch memory. Setting `top` back frees all that was allocated since."""

    space: Bytes
    top: int

    # Kernels allocate with these methods. Each takes a count, but `copy_of` takes a struct.
    new_bytes = span_maker(Bytes, alignment=64)
    new_shorts = span_maker(Shorts, alignment=64)
    new_indices = span_maker(Indices)
    new_numbers = span_maker(Numbers)
    new_aligned_numbers = span_maker(Numbers, alignment=64)
    copy_of = cast(Any, Primitive("copy_of"))


def reserve(size: int) -> mmap.mmap:
    """Zeros that take up memory only once they are touched, and give it back when dropped."""
    access = mmap.ACCESS_COPY if os.name == "posix" else mmap.ACCESS_DEFAULT  # Not shared.
    try:
        return mmap.mmap(-1, max(1, size), access=access)
    except OSError:
        raise InputError(
            "there is not enough memory for the search: free some, or raise the limit that "
            "ulimit -v or the container sets"
        ) from None


def use_huge_pages(pages: mmap.mmap) -> None:
    if hasattr(mmap, "MADV_HUGEPAGE"):
        with suppress(OSError):
            pages.madvise(mmap.MADV_HUGEPAGE)


def zeros(count: int, dtype: Any = np.uint8) -> Any:
    """An array in pages of its own. The C library would not give a dropped solver's memory back."""
    pages = reserve(count * np.dtype(dtype).itemsize)
    if len(pages) >= _HUGE:
        use_huge_pages(pages)
    return np.frombuffer(pages, dtype, count)


def run_with_room(owner: Struct, field: str, kernel: Any, *arguments: Any) -> None:
    """Call a kernel that allocates from one of a struct's arenas, doubling that until it fits."""
    for doublings in itertools.count():
        setattr(owner, field, Arena(space=zeros((_HUGE - 2**20) << doublings)))
        with suppress(MemoryError):
            kernel(owner, *arguments)
            return
