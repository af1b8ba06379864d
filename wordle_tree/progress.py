"""What long work reports while it runs."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass
from typing import Generic, TypeVar

Result = TypeVar("Result")


@dataclass(frozen=True)
class Progress:
    """How far the work is through one of its stages. `fraction` is an estimate from 0 to 1."""

    stage: str
    fraction: float


class Interrupted(KeyboardInterrupt, Generic[Result]):
    """Ctrl-C stopped a search. `result` holds the best so far."""

    def __init__(self, result: Result) -> None:
        super().__init__()
        self.result = result

    def __reduce__(self) -> tuple[type, tuple[Result]]:
        return type(self), (self.result,)


ProgressCallback = Callable[[Progress], object]

for_compiling: Callable[[], AbstractContextManager[ProgressCallback | None]] = nullcontext
"""Shows the progress of compiling, which any search may start with. The command line sets it."""
