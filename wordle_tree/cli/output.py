"""Results go to standard output. Notes and progress go to standard error."""

import contextlib
import csv
import io
import json
import os
import re
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from itertools import combinations
from typing import Any, Literal

from wordle_tree.errors import InputError
from wordle_tree.files import check_not_inputs, check_writable
from wordle_tree.game.model import Game
from wordle_tree.game.words import spelled
from wordle_tree.progress import Progress, ProgressCallback

Form = Literal["text", "json", "csv"]

_SECONDS_BEFORE_A_BAR, _SECONDS_BEFORE_A_LINE, _SECONDS_BETWEEN_LINES = 0.5, 2, 10
_TILE_COLOURS = {"G": "1;97;48;5;28", "Y": "1;30;48;5;220", "B": "1;97;48;5;242"}
_COLOUR_CODE = re.compile(r"\x1b\[[\d;]*m")


def print_result(
    form: Form, text: Iterable[str], values: Callable[[], object], csv: Callable[[], str] = str
) -> None:
    """Print a result in the chosen form: its lines of text, its values as JSON, or its CSV."""
    if form == "json":
        print(json.dumps(values(), indent=2, allow_nan=False))  # In ASCII, for any console.
    elif form == "csv":
        print(csv(), end="")
    else:
        print_lines(text)


def print_lines(lines: Iterable[str]) -> None:
    print("".join(f"{line}\n" for line in lines), end="")


def note(message: str) -> None:
    """Write to standard error. If that is closed or full, the command still goes on."""
    if not sys.stderr:
        return
    if sys.stderr.isatty():  # The terminal itself would break a long line in mid-word.
        width = shutil.get_terminal_size().columns
        wrapper = textwrap.TextWrapper(width, break_long_words=False, break_on_hyphens=False)
        message = "\n".join(map(wrapper.fill, message.splitlines()))
    with contextlib.suppress(OSError):
        print(message, file=sys.stderr, flush=True)


def show_notes(*messages: object) -> None:
    """Tell the user what was decided or left out on the way to a result."""
    for message in messages:
        note(f"note: {message}")


@contextlib.contextmanager
def collecting_notes() -> Iterator[list[str]]:
    """A list for a reader to add its notes to. They are shown when the block ends."""
    notes: list[str] = []
    yield notes
    show_notes(*notes)


def check_outputs(outputs: Iterable[str | None], inputs: Iterable[object] = ()) -> None:
    """Refuse, before any long work, files that cannot be written or that would replace another."""
    paths = [path for path in outputs if path is not None]
    for one, other in combinations(paths, 2):
        if os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other)):
            raise InputError(f"{one} is named for two purposes: give each its own file")
    check_not_inputs(paths, inputs)
    for path in paths:
        check_writable(path)


@contextlib.contextmanager
def showing_progress() -> Iterator[ProgressCallback]:
    """A callback that shows slow work as a bar on a terminal, and as occasional lines elsewhere.

    For quick work it shows nothing, and does not import rich.
    """
    on_terminal = bool(sys.stderr and sys.stderr.isatty())
    bar: Any = None
    due: float | None = None

    def update(progress: Progress) -> None:
        nonlocal bar, due
        now = time.monotonic()
        due = due or now + (_SECONDS_BEFORE_A_BAR if on_terminal else _SECONDS_BEFORE_A_LINE)
        if bar is None and now < due:
            return
        bar = bar or _new_bar(on_terminal)
        if bar.tasks[0].description != progress.stage:  # Each stage has a pace of its own.
            bar.reset(0, description=progress.stage, completed=progress.fraction)
        bar.update(0, completed=progress.fraction)
        if not on_terminal and now >= due:
            seconds = bar.tasks[0].time_remaining
            left = f", about {seconds / 60:,.1f} min left" if seconds else ""
            note(f"{progress.stage}: {progress.fraction:.0%}{left}")
            due = now + _SECONDS_BETWEEN_LINES

    try:
        yield update
    finally:
        if bar and on_terminal:
            bar.stop()


def _new_bar(is_drawn: bool) -> Any:
    """rich estimates the time left from the recent pace, even for a bar that is not drawn."""
    from rich.console import Console
    from rich.progress import Progress as Bar

    console = Console(stderr=True)
    bar = Bar(console=console, transient=True, redirect_stdout=False, disable=not is_drawn)
    bar.add_task("", total=1)
    bar.start()
    return bar


# The pieces that every report is made of: labelled rows, tables, bars, words and tiles.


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
