"""`wordle-tree openers`: rank the first guesses."""

import json
import os
import re
from collections.abc import Sequence
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json
from wordle_tree.cli.progress import showing_progress
from wordle_tree.errors import InputError
from wordle_tree.files import check_writable, is_standard_output, write_atomically
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.game.words import check_guess, quote
from wordle_tree.openers.result import By, RankedOpener, leading
from wordle_tree.views.ranking import HardCost, Report

_DEFAULT_TOP = 10


def command(
    played: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GUESS FEEDBACK", help="Moves so far, to rank the next guess instead."
        ),
    ] = None,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="List the best N and their ties; by default 10."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every opener.")] = False,
    only: Annotated[
        list[str] | None, typer.Option(metavar="WORD,WORD", help="Rank only these words.")
    ] = None,
    by: Annotated[
        By | None, typer.Option(help="The proved cost (the default), or a one-step score.")
    ] = None,
    hard_cost: Annotated[
        str | None,
        typer.Option(
            metavar="OPENER",
            help="Also report the entropy that hard mode costs on the guess after this opener. "
            "Makes entropy the default for --by.",
        ),
    ] = None,
    game_name: options.GameOption = "nyt",
    answers: options.AnswersOption = None,
    guesses: options.GuessesOption = None,
    exclude: options.ExcludeOption = None,
    weights: options.WeightsOption = None,
    length: options.LengthOption = None,
    mode: options.ModeOption = "normal",
    max_guesses: options.MaxGuessesOption = 6,
    objective: options.ObjectiveOption = "expected",
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
    checkpoint: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep each finished opener there, and resume from it."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Search on this Dask cluster.")
    ] = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the spread of scores as PNG or SVG.")
    ] = None,
    output: options.OutputOption = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the result as CSV.")] = False,
    as_json: options.JsonOption = False,
) -> None:
    """Rank first guesses by proved cost or by a one-step score.

    Ties share a rank. -o writes CSV, or JSON with --json or a name that ends in .json. Exits
    with 1 if no opener has a tree that fits the limit.

    \b
    Examples:
      wordle-tree openers --game original --only salet,crane,raise
      wordle-tree openers --game original --top 5 --mode hard
      wordle-tree openers --all --checkpoint nyt.checkpoint -o nyt.csv
      wordle-tree openers --by entropy crane BBYBB
    """
    if every and top is not None:
        raise InputError("--all and --top contradict each other: drop one")
    if as_csv and as_json:
        raise InputError("--csv and --json contradict each other: drop one")
    if hard_cost is not None and played:
        raise InputError("--hard-cost is about the second guess of a game: drop it, or the moves")
    by = by or ("optimal" if hard_cost is None else "entropy")
    top = top or (None if every or only else _DEFAULT_TOP)
    table_bytes = None if memory is None else options.parse_size(memory)
    moves = _pairs(played or [])
    _check_files(output, plot, checkpoint)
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
    hard_opener = None if hard_cost is None else check_guess(game, hard_cost)

    from wordle_tree.openers.ranking import rank_openers

    try:
        with showing_progress() as progress:
            ranking = rank_openers(
                game,
                top=top if by == "optimal" else None,  # A plot shows all that are scored.
                by=by,
                objective=objective,
                moves=moves,
                words=re.findall(r"[^\s,;]+", ",".join(only)) if only else None,
                threads=threads,
                memory=table_bytes,
                checkpoint=checkpoint,
                scheduler=scheduler,
                progress=progress,
            )
    except KeyboardInterrupt:
        cure = "The same command resumes" if checkpoint else "--checkpoint FILE keeps finished work"
        note(f"Interrupted. {cure}." if by == "optimal" else "Interrupted.")
        raise
    shown = leading(ranking, top)
    report = Report(game, moves, by, objective, shown, _hard_cost(game, hard_opener))
    try:
        _draw(ranking, by, plot)
    finally:
        _deliver(report, output, as_csv, as_json)
    if all(opener.rank is None for opener in ranking):
        note(
            f"Proved that no {'listed ' * bool(only)}guess wins within {game.max_guesses}: try "
            "--objective misses, to lose as few games as can be, or more --max-guesses"
        )
        raise typer.Exit(1)


def _pairs(played: Sequence[str]) -> list[Move]:
    if len(played) % 2:
        raise InputError(
            f"{quote(played[-1])} has no feedback: give moves in pairs such as crane BBYBB, or "
            "name the words to rank with --only"
        )
    return list(zip(played[::2], played[1::2], strict=True))


def _check_files(output: str | None, plot: str | None, checkpoint: str | None) -> None:
    named = [path for path in (output, plot, checkpoint) if path is not None]
    for one, other in combinations(named, 2):
        if os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other)):
            raise InputError(f"{one} is named for two purposes: give each its own file")
    if output is not None:
        check_writable(output)
    if plot is not None:
        from wordle_tree.views.plots import check_plot_path

        check_plot_path(plot)


def _hard_cost(game: Game, opener: str | None) -> HardCost | None:
    if opener is None:
        return None
    from wordle_tree.openers.one_step import hard_mode_cost

    cost = hard_mode_cost(game, opener)
    return HardCost(opener, cost.bits, cost.answers)


def _draw(ranking: Sequence[RankedOpener], by: str, plot: str | None) -> None:
    if plot is None:
        return
    from wordle_tree.views.plots import plot_opener_scores

    if scores := [(opener.word, opener.score) for opener in ranking if opener.score is not None]:
        plot_opener_scores(scores, by, plot)
        note(f"Saved {plot}")
    else:
        note(f"note: no opener has a total, so {plot} was not drawn")


def _deliver(report: Report, output: str | None, as_csv: bool, as_json: bool) -> None:
    """Save before printing, so that a closed pipe loses nothing, and print if saving fails."""
    if output is not None and is_standard_output(output):
        output, as_csv = None, True
    is_saved = False
    try:
        if output is not None:
            wants_json = as_json or (Path(output).suffix.lower() == ".json" and not as_csv)
            text = json.dumps(report.as_json(), indent=2) + "\n" if wants_json else report.as_csv()
            write_atomically(output, text)
            is_saved = True
            note(f"Saved {output}")
    finally:
        if as_json:
            print_json(report.as_json())
        elif is_saved or as_csv:
            print("" if is_saved else report.as_csv(), end="")
            if report.hard_cost:
                note(str(report.hard_cost))
        else:
            print(*report.lines(), sep="\n")
