"""Shows a long search's progress on standard error: a bar on a terminal, and lines elsewhere."""

import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from wordle_tree.cli.output import note
from wordle_tree.progress import Progress, ProgressCallback

_SECONDS_BEFORE_A_BAR, _SECONDS_BEFORE_A_LINE, _SECONDS_BETWEEN_LINES = 0.5, 2, 10


@contextmanager
def showing_progress() -> Iterator[ProgressCallback]:
    """A callback for a search. It shows nothing, and does not import rich, unless that is slow."""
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
    from rich import progress as bars
    from rich.console import Console

    bar = bars.Progress(
        bars.TextColumn("{task.description}", markup=False),
        bars.BarColumn(),
        bars.TaskProgressColumn(),
        bars.TimeRemainingColumn(),
        console=Console(stderr=True),
        transient=True,
        redirect_stdout=False,
        disable=not is_drawn,
    )
    bar.add_task("", total=1)
    bar.start()
    return bar
