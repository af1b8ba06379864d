"""Results go to standard output. Notes and progress go to standard error."""

import contextlib
import json
import os
import shutil
import sys
import textwrap
import time
from collections.abc import Callable, Iterable, Iterator
from itertools import combinations
from typing import Any, Literal

from wordle_tree.errors import InputError
from wordle_tree.files import check_not_inputs, check_writable
from wordle_tree.progress import Progress, ProgressCallback

Form = Literal["text", "json", "csv"]

_SECONDS_BEFORE_A_BAR, _SECONDS_BEFORE_A_LINE, _SECONDS_BETWEEN_LINES = 0.5, 2, 10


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
