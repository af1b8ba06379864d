"""`wordle-tree compare`: the optimal tree beside the greedy policies."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.options import option
from wordle_tree.cli.output import (
    aligned,
    bar,
    check_outputs,
    csv_text,
    moves_text,
    note,
    print_result,
    show_notes,
    showing_progress,
)
from wordle_tree.game.words import describe_game, spelled
from wordle_tree.studies.plots import plot_comparison

if TYPE_CHECKING:
    from wordle_tree.studies.comparison import Comparison, Row

_BAR_WIDTH = 16
_LOSSES_SHOWN = ("probes", "simulation", "file")
_LOSSES_A_ROW = 2


@options.expanded
def command(
    opener: Annotated[
        str | None,
        typer.Argument(metavar="OPENER", help="The first guess; by default each picks its own."),
    ] = None,
    *,
    trees: Annotated[
        list[str] | None, option("--tree TREE", "Add a row for a file or bundled tree. Repeatable.")
    ] = None,
    games: Annotated[str | None, option("--on FILE", "Score on these answers only.")] = None,
    seed: Annotated[
        int | None, option("--seed N", "Seed the rows that use chance, and break ties by it.")
    ] = None,
    search: Annotated[
        bool, option("--search", "Without OPENER, try them all instead of a bundled tree.")
    ] = False,
    game_options: options.GameOptions,
    limits: options.SearchLimits,
    plot: options.PlotOption = None,
    form: options.AnyForm,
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
    from wordle_tree.studies.comparison import ComparisonInterrupted, compare_policies

    check_outputs([plot], [*(trees or ()), games, *game_options.given().values()])
    game, is_interrupted = game_options.load(), False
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
        comparison, is_interrupted = interruption.result, True
    show_notes(*comparison.notes)
    records = comparison.records()
    try:  # A closed pipe does not lose the plot, nor a full disk the figures.
        print_result(
            form, _lines(comparison), comparison.as_dict, lambda: csv_text([*records[0]], records)
        )
    finally:
        if plot is not None:
            plot_comparison(comparison, plot)
            note(f"Saved {plot}")
    if is_interrupted:
        raise KeyboardInterrupt


def _lines(comparison: "Comparison") -> Iterator[str]:
    first = comparison.label_of(comparison.rows[0])
    yield f"Game: {describe_game(comparison.game)}"
    yield f"{first.capitalize()}: {comparison._claim}"
    if comparison.games:
        yield f"Scored on {len(comparison.games):,} given games; the trees are for all answers"
    elif comparison.game.weights:
        yield "Means and gaps are weighted; totals and counts are not"
    if comparison.game.safe:
        yield "Lost counts every legal word; the other figures count only the answers"
    yield ""
    yield from _figures(comparison)
    if any(row.gap < 0 and row._lost for row in comparison.rows):
        yield "A row that loses games can have the lower mean: the search avoids losing first."
    yield "\nAnswers by the guesses that they need"
    yield from _histograms(comparison)
    if shown := [row for row in comparison.rows if row.losses and row.kind in _LOSSES_SHOWN]:
        yield "\nWhere most is lost" + (", over all answers" if comparison.games else "")
        yield from _losses(shown, first)


def _figures(comparison: "Comparison") -> Iterator[str]:
    widest = max(row.gap for row in comparison.rows)
    table = [["Policy", "Opener", "Total", "Mean", "Gap", "Worst", "Lost", "Time", ""]]
    table += [
        [
            comparison.label_of(row),
            spelled(comparison.game, row.tree.opener),
            f"{row.score.total:,}",
            f"{row.score.mean:.4f}",
            "" if row.kind == "optimal" else f"{row.gap:+.4f}",
            str(row.score.worst),
            f"{row._lost:,}",
            "-" if row.seconds is None else f"{row.seconds:.2f} s",
            bar(row.gap / widest, _BAR_WIDTH) if row.gap > 0 else "",
        ]
        for row in comparison.rows
    ]
    return aligned(table, "<<>>>>>><")


def _histograms(comparison: "Comparison") -> Iterator[str]:
    """The games that are lost share the last column."""
    worst = max(row.score.worst for row in comparison.rows)
    last = min(worst, comparison.game.max_guesses + 1)
    table = [["Policy", *map(str, range(1, last)), f"{last}+" if last < worst else str(last)]]
    for row in comparison.rows:
        counts = row._counts(last)
        table.append([comparison.label_of(row), *(f"{n:,}" if n else "." for n in counts)])
    return aligned(table, "<" + ">" * last)


def _losses(rows: Sequence["Row"], first: str) -> Iterator[str]:
    table = [["Policy", "After", "Left", "Plays", first.capitalize(), "Guesses lost", "Gap"]]
    table += [
        [
            row.name,
            moves_text(row.tree.game, loss.moves),
            f"{loss.candidates:,}",
            spelled(row.tree.game, loss.guess),
            spelled(row.tree.game, loss.optimal_guess),
            f"{loss.extra:,}",
            f"{loss.gap:+.4f}",
        ]
        for row in rows
        for loss in row.losses[:_LOSSES_A_ROW]
    ]
    return aligned(table, "<<><<>>")
