"""Rows of tiles for the terminal. The feedback is always spelled out beside any colour."""

import os
import sys

_STYLES = {"G": "1;97;48;5;28", "Y": "1;30;48;5;220", "B": "1;97;48;5;242"}


def wants_colour() -> bool:
    """Whether standard output is a terminal that shows colour, and the person has not opted out."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if not (sys.stdout and sys.stdout.isatty()):
        return False
    # The old Windows console would print the codes; its successors set one of these.
    return os.name != "nt" or not {"WT_SESSION", "TERM", "TERM_PROGRAM"}.isdisjoint(os.environ)


def shout(word: str) -> str:
    """The word in capitals if it is ASCII. In other alphabets that could change the word."""
    return word.upper() if word.isascii() else word


def tile_row(guess: str, tiles: str) -> str:
    """A guess and its feedback."""
    letters = shout(guess)
    if wants_colour():
        pairs = zip(letters, tiles, strict=True)
        letters = "".join(f"\x1b[{_STYLES[tile]}m {letter} \x1b[0m" for letter, tile in pairs)
    return f"{letters}  {tiles}"
