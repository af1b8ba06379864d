"""`history` keeps the real game's past answers, and `backtest` plays those days again."""

import dataclasses
from collections.abc import Sequence
from datetime import date, timedelta
from itertools import groupby
from typing import Annotated, Any, Literal

import typer

from wordle_tree.cli import options
from wordle_tree.cli.options import chosen_tree, complete_tree, option
from wordle_tree.cli.output import (
    Form,
    histogram_lines,
    labelled,
    note,
    print_result,
    show_notes,
    showing_progress,
)
from wordle_tree.errors import InputError
from wordle_tree.formats.history import add_answers, history_path, kept_history, update_history
from wordle_tree.game import days
from wordle_tree.game.serialise import plain
from wordle_tree.game.words import counted
from wordle_tree.studies.backtest import Backtest, backtest

_RANGES_SHOWN = 5
_NOTHING_KEPT = "No past answers are kept: run wordle-tree history update, or history import FILE."
_DEFAULT_DAYS = 30


@options.expanded
def command(
    action: Annotated[
        Literal["update", "import", "show"],
        typer.Argument(metavar="ACTION", help="update, import or show."),
    ] = "show",
    file: Annotated[
        str | None, typer.Argument(metavar="FILE", help="For import: a list of dates and words.")
    ] = None,
    *,
    replace: Annotated[
        bool, option("--replace", "For import: let the file correct days that are already kept.")
    ] = False,
    url: Annotated[str | None, option("--url URL", "For update: ask this server instead.")] = None,
    form: options.TextOrJson,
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
    if action == "show":
        _report(form)
    elif action == "update":
        with showing_progress() as progress:
            update = update_history(url, progress)
        _report(form, added=len(update.added), problem=update.problem)
        if update.missing:
            cause = update.problem or "the service gave no answer for some days"
            note(f"error: {cause}; nothing is lost, so run history update again later")
            raise typer.Exit(1)
    elif file is None:
        raise InputError("history import needs a file: name a list of dates and words")
    else:
        _report(form, added=_import(file, replace))


def _import(file: str, replace: bool) -> int:
    """Add the file's days to the kept history, and return how many days that changed."""
    listed, before = options.GameOptions(history=file).read_history(), kept_history()
    past = _before_today(listed)
    if later := len(listed) - len(past):
        show_notes(f"{file}: left out {counted(later, 'day')} from today on")
    if conflicts := add_answers(past, replace=replace):
        cure = "the kept answers stay unless you add --replace"
        show_notes(f"{file} differs from the kept history on {_ranges(conflicts)}; {cure}")
    return sum(before.get(day) != word for day, word in kept_history().items())


def _report(form: Form, **changes: Any) -> None:
    """Print what is kept: a summary after the `changes` or, if there are none, every answer."""
    history = _before_today(kept_history())  # The file may hold today's answer.
    missing = days.missing_days(history, before=days.first_open_day())
    first, last = min(history, default=None), max(history, default=None)
    values: dict[str, Any] = {
        "file": str(history_path()),
        "days": len(history),
        "first": first,
        "last": last,
    }
    values |= {"missing": missing} | (changes or {"answers": history})
    rows = {
        "Added": counted(changes["added"], "day") if changes else None,
        "Kept": counted(len(history), "day") + (f", from {first} to {last}" if history else ""),
        "Missing": f"{counted(len(missing), 'day')}: {_ranges(missing)}" if missing else "none",
        "File": history_path(),
    }
    answers = (f"{day} {word}" for day, word in history.items())
    print_result(form, labelled(rows) if changes else answers, lambda: plain(values))
    if form == "text" and not changes:  # Standard output is then a list that can be imported.
        note("\n".join(labelled(rows)) if history else _NOTHING_KEPT)


def _before_today(history: dict[date, str]) -> dict[date, str]:
    today = days.today()
    return {day: word for day, word in history.items() if day < today}


def _ranges(dates: Sequence[date]) -> str:
    """Days in order, as the first few runs of consecutive days."""
    runs = groupby(enumerate(dates), key=lambda pair: pair[1].toordinal() - pair[0])
    spans = [[day for _, day in run] for _, run in runs]
    shown = [f"{run[0]} to {run[-1]}" if run[1:] else str(run[0]) for run in spans[:_RANGES_SHOWN]]
    rest = sum(map(len, spans[_RANGES_SHOWN:]))
    return ", ".join(shown) + (f" and {rest:,} more" if rest else "")


@options.expanded
def backtest_command(
    opening: Annotated[
        list[str] | None,
        typer.Argument(metavar="OPENER", help="The first guess or guesses; by default each day's."),
    ] = None,
    *,
    first: Annotated[
        str | None, option("--from DATE", f"The first day; by default, play {_DEFAULT_DAYS}.")
    ] = None,
    last: Annotated[
        str | None, option("--to DATE", "The last day; by default the last before today.")
    ] = None,
    tree_name: Annotated[
        str | None,
        option(
            "--tree TREE",
            "Play this file or bundled tree, with its own game, on every day.",
            autocompletion=complete_tree,
        ),
    ] = None,
    no_history: Annotated[
        bool, option("--no-history", "Play the same days without weighing the answers.")
    ] = False,
    game_options: options.GameOptions,
    limits: options.MachineLimits,
    form: options.TextOrJson,
) -> None:
    """Play past days, each knowing only the days before it.

    The answers come from --history, or else from the kept history. Each day takes about a second.
    Bits are the mean of -log2 of the chance that each day's answer was given: fewer are better.

    \b
    Examples:
      wordle-tree backtest --from 2026-02-02
      wordle-tree backtest crane --from 2026-02-02 --history past-answers.txt
      wordle-tree backtest --from 2026-02-02 --no-history
      wordle-tree backtest --from 2026-02-02 --tree nyt-tarse
    """
    if game_options.date is not None:
        raise InputError("backtest plays many days: give --from and --to in place of --date")
    if game_options.weights is not None and not no_history:
        raise InputError("a history gives the weights: drop --weights, or add --no-history")
    history, yesterday = game_options.read_history(), days.today() - days.ONE_DAY
    end = min(yesterday, max(history) if last is None else days.parse_day(last, "--to"))
    usual_start = max(end, days.FIRST_DAY) - timedelta(days=_DEFAULT_DAYS - 1)
    start = usual_start if first is None else days.parse_day(first, "--from")
    game_options = dataclasses.replace(game_options, history=None)
    tree = None if tree_name is None else chosen_tree(tree_name, game_options)
    game = tree.game if tree else game_options.load()
    with showing_progress() as progress:
        result = backtest(
            game,
            history,
            start,
            end,
            options.words_in(opening),
            tree=tree,
            weighed=not no_history,
            progress=progress,
            **limits.given(),
        )
    print_result(form, _backtest_lines(result), result.as_dict)


def _backtest_lines(result: Backtest) -> list[str]:
    error = "" if result.standard_error is None else f", standard error {result.standard_error:.3f}"
    bits = "none" if result.bits is None else f"{result.bits:.2f}"
    if result.unlisted:
        bits += f", without {result.unlisted:,} whose answer is not listed"
    rows = {
        "Games": f"{len(result.paths):,}, from {min(result.paths)} to {max(result.paths)}",
        "Mean": f"{result.mean:.3f}{error}",
        "Lost": f"{result.lost:,}",
        "Bits": bits,
    }
    return [*labelled(rows), "Guesses", *histogram_lines(result.histogram, result.max_guesses)]
