"""`wordle-tree compare`: the optimal tree beside the greedy policies."""

from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json
from wordle_tree.cli.progress import showing_progress
from wordle_tree.compare.result import Comparison, ComparisonInterrupted
from wordle_tree.game.words import check_guess
from wordle_tree.views.comparison import comparison_json, comparison_lines
from wordle_tree.views.plots import check_plot_path, plot_comparison


def command(
    opener: Annotated[
        str | None,
        typer.Argument(metavar="OPENER", help="The first guess; by default each picks its own."),
    ] = None,
    game_name: options.GameOption = "nyt",
    answers: options.AnswersOption = None,
    guesses: options.GuessesOption = None,
    exclude: options.ExcludeOption = None,
    weights: options.WeightsOption = None,
    length: options.LengthOption = None,
    mode: options.ModeOption = "normal",
    max_guesses: options.MaxGuessesOption = 6,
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
        typer.Option(metavar="N", help="Seed the random row, and break other ties at random."),
    ] = None,
    search: Annotated[
        bool,
        typer.Option("--search", help="Without OPENER, try them all instead of a bundled tree."),
    ] = False,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also draw the result, as PNG or SVG.")
    ] = None,
    time_limit: options.TimeLimitOption = None,
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Compare the optimal tree with greedy play.

    Plays every answer by each one-step policy, with probes and with candidates only, by a
    two-guess lookahead and optimally, and shows where greedy play loses most. If --time-limit or
    Ctrl-C stops the search, the first row is the best tree found, and is marked as not proved.

    \b
    Examples:
      wordle-tree compare salet --game original
      wordle-tree compare --mode hard --plot compare.png
      wordle-tree compare tarse --tree mine.txt --on past-answers.txt
    """
    table_bytes = None if memory is None else options.parse_size(memory)
    game = options.game_from_options(
        game_name,
        answers=answers,
        guesses=guesses,
        exclude=exclude,
        weights=weights,
        length=length,
        mode=mode,
        max_guesses=max_guesses,
    )
    opener = None if opener is None else check_guess(game, opener)
    if plot is not None:
        check_plot_path(plot)

    from wordle_tree.compare.comparison import compare_policies

    try:
        with showing_progress() as progress:
            comparison = compare_policies(
                game,
                opener,
                trees=trees or (),
                games=games,
                seed=seed,
                search=search,
                time_limit=time_limit,
                threads=threads,
                memory=table_bytes,
                progress=progress,
            )
    except ComparisonInterrupted as interruption:
        note("Interrupted.")
        _report(interruption.result, plot, as_json)
        raise
    _report(comparison, plot, as_json)


def _report(comparison: Comparison, plot: str | None, as_json: bool) -> None:
    """A closed pipe does not lose the plot, nor a full disk the figures."""
    for message in comparison.notes:
        note(f"note: {message}")
    try:
        if as_json:
            print_json(comparison_json(comparison))
        else:
            print(*comparison_lines(comparison), sep="\n")
    finally:
        if plot is not None:
            plot_comparison(comparison, plot)
            note(f"Saved {plot}")
