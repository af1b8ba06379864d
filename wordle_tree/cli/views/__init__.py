"""The pieces that every report is made of: labelled rows, tables, bars, words and tiles."""

import csv
import io
import os
import re
import sys
import textwrap
from collections.abc import Iterable, Iterator, Mapping, Sequence

from wordle_tree.game.model import Game
from wordle_tree.game.words import spelled

_TILE_COLOURS = {"G": "1;97;48;5;28", "Y": "1;30;48;5;220", "B": "1;97;48;5;242"}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def labelled(rows: Mapping[str, object], indent: int = 9, width: int | None = None) -> list[str]:
    """Each text after its label, wrapped if there is a `width`. A row with no text is left out."""
    report = []
    for label, text in rows.items():
        lines = [] if text is None else str(text).splitlines()
        if width:
            wrapper = textwrap.TextWrapper(width - indent, break_on_hyphens=False)
            lines = [part for line in lines for part in wrapper.wrap(line)]
        report += [f"{'' if later else label:<{indent}}{line}" for later, line in enumerate(lines)]
    return report


def aligned(table: Sequence[Sequence[str]], sides: str, gap: str = "  ") -> Iterator[str]:
    """A line for each row of the table. `sides` has "<" or ">" for each column."""
    widths = [max(map(_visible_width, column)) for column in zip(*table, strict=True)]
    for row in table:
        cells = []
        for text, side, width in zip(row, sides, widths, strict=True):
            padding = " " * (width - _visible_width(text))
            cells.append(text + padding if side == "<" else padding + text)
        yield gap.join(cells).rstrip()


def _visible_width(text: str) -> int:
    return len(_COLOUR_CODE.sub("", text))


def csv_text(names: Sequence[str], records: Iterable[Mapping[str, object]]) -> str:
    """A header, and these fields of each record."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([_without_formula(record[name]) for name in names] for record in records)
    return text.getvalue()


def _without_formula(cell: object) -> object:
    """A leading apostrophe stops a spreadsheet from running the text as a formula."""
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell


def bar(fraction: float, width: int = 40) -> str:
    """A bar for a share from 0 to 1, in ASCII if the console lacks blocks. Only 0 is invisible."""
    has_blocks = "█".encode(getattr(sys.stdout, "encoding", None) or "ascii", "ignore")
    return ("█" if has_blocks else "#") * max(round(fraction * width), fraction > 0)


def histogram_lines(histogram: Mapping[int, int], limit: int) -> Iterator[str]:
    """A line for each number of guesses, with how many answers need that many."""
    most = max(histogram.values())
    for guesses in range(1, max(histogram) + 1):
        count = histogram.get(guesses, 0)
        lost = " (lost)" if count and guesses > limit else ""
        yield f"{guesses:>4} {count:>7,} {bar(count / most)}{lost}".rstrip()


def capitals(word: str) -> str:
    """The word in capitals, unless that would change its letters, as with ß or a dotless i."""
    return word.upper() if word.upper().lower() == word else word


def shown(game: Game, word: str) -> str:
    """The word as a player should see it: with its accents, and in capitals."""
    return capitals(spelled(game, word))


def move_row(game: Game, guess: str, tiles: str) -> str:
    """A guess and its feedback, which is spelled out even where the letters are coloured."""
    letters = shown(game, guess)
    if game.feedback == "pegs":
        return f"{letters}  {tiles.count('G')} black {tiles.count('Y')} white"
    if _has_colour():
        pairs = zip(letters, tiles, strict=True)
        letters = "".join(f"\x1b[{_TILE_COLOURS[tile]}m {letter} \x1b[0m" for letter, tile in pairs)
    return f"{letters}  {tiles}"


def _has_colour() -> bool:
    """Whether standard output is a terminal that shows colour, and the user has not opted out."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if not (sys.stdout and sys.stdout.isatty()):
        return False
    # The old Windows console would print the codes. Its successors set one of these variables.
    return os.name != "nt" or not {"WT_SESSION", "TERM", "TERM_PROGRAM"}.isdisjoint(os.environ)


def moves_text(game: Game, moves: Iterable[tuple[str, str]]) -> str:
    """The moves as they would be typed."""
    return " ".join(f"{spelled(game, guess)} {tiles}" for guess, tiles in moves)


def opening_row(game: Game, opening: Sequence[str]) -> dict[str, str]:
    words = " ".join(spelled(game, word) for word in opening)
    return {"Opening" if len(opening) > 1 else "Opener": words or "any"}
