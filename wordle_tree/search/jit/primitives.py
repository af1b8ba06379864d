"""The operations that kernels are written with. They can be imported without numba.

Any name may be imported from here that `lowering/memory.py` or `lowering/lanes.py` defines and
describes: operations on spans, such as `window` and `clear`, and vector operations.
"""

from collections.abc import Callable, Iterator
from typing import Any, Protocol, TypeVar

LANES = 128
"""How many guesses a vector operation works on at a time."""
STRIP = 64
"""Half a block of lanes: the columns that one word of bits stands for."""
SET_WORDS, MASK_WORDS = 16, 8
"""The sizes, in 64-bit words, of the two kinds of bit set that are held in vector registers."""

RAISED, OUT_OF_STACK, OUT_OF_BOUNDS = 1, 2, 3
"""What a kernel that fails returns. The first is numba's own code for any exception."""

Item = TypeVar("Item")


class Span(Protocol[Item]):
    """A pointer and a length, for kernels to index and loop over.

    A numba array is reference counted and has seven fields, which costs tens of nanoseconds a call
    and seconds of compilation. A span has two fields and no owner: Python keeps its memory alive.
    Integer items read as int64. With NUMBA_BOUNDSCHECK=1 every access is checked.
    """

    def __len__(self) -> int: ...
    def __iter__(self) -> Iterator[Item]: ...
    def __getitem__(self, index: int) -> Item: ...
    def __setitem__(self, index: int, item: Item) -> None: ...


class Helper:
    """A function that kernels inline."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self.function = function

    def __call__(self, *arguments: Any) -> Any:
        """Python may call a helper too, if it uses no primitives."""
        return self.function(*arguments)


class Primitive:
    """Stands for `name` in `lowering/`, or for what that returns when given the arguments."""

    def __init__(self, name: str, *arguments: Any) -> None:
        self.name, self.arguments = name, arguments


def __getattr__(name: str) -> Any:
    if name.startswith("_"):
        raise AttributeError(name)
    return Primitive(name)
