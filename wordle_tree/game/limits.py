"""The stated limits on input, and the `Limits` that a caller sets on a search."""

import math
from dataclasses import dataclass
from typing import Any

from wordle_tree.errors import InputError
from wordle_tree.progress import ProgressCallback

MIN_WORD_LENGTH = 2
MAX_WORD_LENGTH = 12
MAX_WORDS = 500_000
MAX_GUESSES = 64
"""The largest `max_guesses`, and the deepest that any tree may be."""
MAX_WEIGHT = 10**9
"""The largest integer weight. It keeps every weighted total below 2**63."""
MAX_COST = 2**58
"""The largest product of a game's total weight and a scoring's summed steps that stays exact."""
MAX_THREADS = 1024


def whole_number(value: object, what: str, least: int = 1, most: float = math.inf) -> int:
    """The value, if it is a whole number in this range. `what` names it in the InputError."""
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        wanted = f"of at least {least}" if most == math.inf else f"from {least} to {most:,}"
        raise InputError(f"{what} must be a whole number {wanted}, not {value!r:.40}")
    return value


def check_positive(name: str, value: int | None, most: float = math.inf) -> None:
    """Raise InputError unless the setting is None or a whole number from 1 to `most`."""
    if value is not None:
        whole_number(value, name, 1, most)


class Default(int):
    """An argument's default, which `is` can tell from the same number given on purpose."""


@dataclass(frozen=True)
class Limits:
    """What a search may spend, and where it reports how far it is. None leaves the default.

    The fields are the arguments of `build_tree` with the same names. Raises InputError.
    """

    time_limit: float | None = None
    threads: int | None = None
    memory: int | None = None
    lookahead: int | None = None
    width: int | None = None
    progress: ProgressCallback | None = None

    def __post_init__(self) -> None:
        check_seconds(self.time_limit)
        check_positive("threads", self.threads, MAX_THREADS)
        for name in ("memory", "lookahead", "width"):
            check_positive(name, getattr(self, name))

    def given(self) -> dict[str, Any]:
        """The limits that are set, as keyword arguments for a call."""
        return {name: value for name, value in vars(self).items() if value is not None}

    @property
    def is_exact(self) -> bool:
        """Whether the search tries every guess, to the end of the game."""
        return not (self.lookahead or self.width)


def check_seconds(seconds: float | None) -> None:
    if seconds is not None and not (isinstance(seconds, int | float) and seconds >= 0):
        raise InputError(f"time_limit must be 0 or more seconds, not {seconds!r}")
