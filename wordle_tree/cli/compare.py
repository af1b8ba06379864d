"""`wordle-tree compare`: the optimal tree beside the greedy policies."""

from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json, showing_progress
from wordle_tree.cli.views.comparison import comparison_csv, comparison_lines
from wordle_tree.cli.views.plots import check_plot_path, plot_comparison
from wordle_tree.errors import InputError
from wordle_tree.files import check_not_inputs
from wordle_tree.game.words import check_guess
from wordle_tree.studies.compare.result import Comparison, ComparisonInterrupted


@options.expanded
def command(
    opener: Annotated[
        str | None,
        typer.Argument(metavar="OPENER", help="The first guess; by default each picks its own."),
    ] = None,
    *,
    game_options: options.GameOptions,
    trees: Annotated[
        list[str] | None,
        typer.Option(
            "--tree", metavar="TREE", help="Add a row for this file or bundled tree. Repeatable."
        ),
    ] = None,
    games: Annotated[
        str | None,
        typer.Option("--on", metavar="FILE", help="Score every row on these answers only."),
    ] = None,
    seed: Annotated[
        int | None,
        typer.Option(metavar="N", help="Seed the rows that use chance, and break ties by it."),
    ] = None,
    search: Annotated[
        bool,
        typer.Option("--search", help="Without OPENER, try them all instead of a bundled tree."),
    ] = False,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also draw the result, as PNG or SVG.")
    ] = None,
    limits: options.SearchLimits,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the rows as CSV.")] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Compare the optimal tree with greedy play.

    Plays every answer by each one-step policy, with probes and with candidates only, by
    simulation, by a two-guess lookahead and optimally, and shows where greedy play loses most. If
    --time-limit or Ctrl-C stops the search, the first row is the best tree found, and is marked
    as not proved.

    \b
    Examples:
      wordle-tree compare salet --game original
      wordle-tree compare --mode hard --plot compare.png
      wordle-tree compare tarse --tree mine.txt --on past-answers.txt
    """
    if as_csv and as_json:
        raise InputError("--csv and --json contradict each other: drop one")
    check_not_inputs([plot], [*(trees or ()), games, *game_options.given().values()])
    game = game_options.load()
    opener = None if opener is None else check_guess(game, opener)
    if plot is not None:
        check_plot_path(plot)

    from wordle_tree.studies.compare.comparison import compare_policies

    try:
        with showing_progress() as progress:
            comparison = compare_policies(
                game,
                opener,
                trees=trees or (),
                games=games,
                seed=seed,
                search=search,
                progress=progress,
                **limits.given(),
            )
    except ComparisonInterrupted as interruption:
        note("Interrupted.")
        _report(interruption.result, plot, as_csv, as_json)
        raise
    _report(comparison, plot, as_csv, as_json)


def _report(comparison: Comparison, plot: str | None, as_csv: bool, as_json: bool) -> None:
    """A closed pipe does not lose the plot, nor a full disk the figures."""
    for message in comparison.notes:
        note(f"note: {message}")
    try:
        if as_json:
            print_json(comparison.as_dict())
        elif as_csv:
            print(comparison_csv(comparison), end="")
        else:
            print(*comparison_lines(comparison), sep="\n")
    finally:
        if plot is not None:
            plot_comparison(comparison, plot)
            note(f"Saved {plot}")
