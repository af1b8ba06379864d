"""`wordle-tree history`: keep the real game's past answers."""

from collections.abc import Sequence
from datetime import date
from itertools import groupby
from typing import Annotated, Literal

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json, showing_progress
from wordle_tree.errors import InputError
from wordle_tree.formats.history import add_answers, history_path, kept_history, update_history
from wordle_tree.game import days
from wordle_tree.game.words import counted

_RANGES_SHOWN = 5


def command(
    action: Annotated[
        Literal["update", "import", "show"],
        typer.Argument(metavar="ACTION", help="update, import or show."),
    ] = "show",
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="For import: a list of dates and words.")
    ] = None,
    replace: Annotated[
        bool, typer.Option("--replace", help="For import: let the file correct days already kept.")
    ] = False,
    url: Annotated[
        str | None,
        typer.Option("--url", metavar="URL", help="For update: ask this copy of the service."),
    ] = None,
    as_json: options.JsonOption = False,
) -> None:
    """Keep the real game's past answers, which improve the advice.

    update fetches the missing days from the New York Times, and exits with 1 if some are still
    missing. import adds a file's days. show lists what is kept. None of them fetches, imports or
    shows today's answer or a later one.

    \b
    Examples:
      wordle-tree history update
      wordle-tree history import past-answers.txt
      wordle-tree history show
    """
    if action != "import" and (file is not None or replace):
        raise InputError(f"history {action} takes no file and no --replace: use history import")
    if action != "update" and url is not None:
        raise InputError(f"history {action} does not use the network: drop --url")
    if action == "update":
        _update(url, as_json)
    elif action == "show":
        _show(as_json)
    elif file is None:
        raise InputError("history import needs a file: name a list of dates and words")
    else:
        _import(file, replace, as_json)


def _update(url: str | None, as_json: bool) -> None:
    with showing_progress() as progress:
        update = update_history(url, progress)
    _report(len(update.added), as_json, problem=update.problem)
    if update.missing:
        cause = update.problem or "the service gave no answer for some days"
        note(f"error: {cause}; nothing is lost, so run history update again later")
        raise typer.Exit(1)


def _import(file: str, replace: bool, as_json: bool) -> None:
    listed = options.GameOptions(history=file).read_history()
    today, before = days.today(), kept_history()
    past = {day: word for day, word in listed.items() if day < today}
    if later := len(listed) - len(past):
        note(f"note: {file}: left out {counted(later, 'day')} from today on")
    if conflicts := add_answers(past, replace=replace):
        note(
            f"note: {file} differs from the kept history on {_ranges(conflicts)}; the kept "
            "answers stay unless you add --replace"
        )
    _report(sum(before.get(day) != word for day, word in kept_history().items()), as_json)


def _report(added: int, as_json: bool, **more: object) -> None:
    history = _past_history()
    if as_json:
        print_json({"added": added, **_summary_json(history), **more})
    else:
        print(f"Added    {counted(added, 'day')}", *_summary_lines(history), sep="\n")


def _show(as_json: bool) -> None:
    history = _past_history()
    if as_json:
        answers = {str(day): word for day, word in history.items()}
        print_json({**_summary_json(history), "answers": answers})
    elif history:
        print(*(f"{day} {word}" for day, word in history.items()), sep="\n")
        note("\n".join(_summary_lines(history)))
    else:
        note("No past answers are kept: run wordle-tree history update, or history import FILE.")


def _past_history() -> dict[date, str]:
    """The days before today. `play` may have recorded today's answer, which would be a spoiler."""
    today = days.today()
    return {day: word for day, word in kept_history().items() if day < today}


def _missing(history: dict[date, str]) -> list[date]:
    return days.missing_days(history, before=days.first_open_day())


def _summary_json(history: dict[date, str]) -> dict[str, object]:
    return {
        "file": str(history_path()),
        "days": len(history),
        "first": str(min(history)) if history else None,
        "last": str(max(history)) if history else None,
        "missing": list(map(str, _missing(history))),
    }


def _summary_lines(history: dict[date, str]) -> list[str]:
    span = f", from {min(history)} to {max(history)}" if history else ""
    missing = _missing(history)
    return [
        f"Kept     {counted(len(history), 'day')}{span}",
        f"Missing  {counted(len(missing), 'day')}: {_ranges(missing)}"
        if missing
        else "Missing  none",
        f"File     {history_path()}",
    ]


def _ranges(dates: Sequence[date]) -> str:
    """Days in order, as the first few runs of consecutive days."""
    runs = groupby(enumerate(dates), key=lambda pair: pair[1].toordinal() - pair[0])
    spans = [[day for _, day in run] for _, run in runs]
    shown = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in spans[:_RANGES_SHOWN]]
    rest = sum(map(len, spans[_RANGES_SHOWN:]))
    return ", ".join(shown) + (f" and {rest:,} more" if rest else "")
