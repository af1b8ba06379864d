"""Bars for the terminal. They are drawn in ASCII where the console has no block characters."""

import sys
from collections.abc import Iterator, Mapping

_WIDTH = 40


def can_show(text: str) -> bool:
    """Whether standard output can encode the text."""
    try:
        text.encode(getattr(sys.stdout, "encoding", None) or "ascii")
    except UnicodeEncodeError:
        return False
    return True


def bar(fraction: float, width: int = _WIDTH) -> str:
    """A bar for a share from 0 to 1. Anything above 0 shows."""
    cells = max(round(fraction * width), fraction > 0)
    return ("█" if can_show("█") else "#") * cells


def histogram_lines(histogram: Mapping[int, int], limit: int) -> Iterator[str]:
    """A line for each number of guesses, with the answers that need it."""
    most = max(histogram.values())
    for guesses in range(1, max(histogram) + 1):
        count = histogram.get(guesses, 0)
        lost = " (lost)" * (guesses > limit and count > 0)
        yield f"{guesses:>4} {count:>7,} {bar(count / most)}{lost}".rstrip()
