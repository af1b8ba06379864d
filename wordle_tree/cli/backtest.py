"""`wordle-tree backtest`: how the advice would have done on the real game's past days."""

from dataclasses import replace
from datetime import timedelta
from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.options import chosen_tree, complete_tree, option
from wordle_tree.cli.output import print_result, showing_progress
from wordle_tree.cli.views import histogram_lines, labelled
from wordle_tree.errors import InputError
from wordle_tree.game import days
from wordle_tree.studies.backtest import Backtest, backtest

_DEFAULT_DAYS = 30


@options.expanded
def command(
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
    game_options = replace(game_options, history=None)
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
    print_result(form, _lines(result), result.as_dict)


def _lines(result: Backtest) -> list[str]:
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
