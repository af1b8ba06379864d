"""`wordle-tree openers`: rank the first guesses."""

import json
import os
import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import combinations
from pathlib import Path
from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json, showing_progress
from wordle_tree.cli.views.plots import check_plot_path, plot_opener_scores
from wordle_tree.cli.views.ranking import HardCost, RankingReport
from wordle_tree.errors import InputError
from wordle_tree.files import check_not_inputs, check_writable, is_standard_output, write_atomically
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.game.words import as_held, check_guess, quote, spelled
from wordle_tree.studies.openers.ranking import DEFAULT_TOP, rank_openers
from wordle_tree.studies.openers.result import By, Ranking, RankingInterrupted


@dataclass(frozen=True)
class _Outputs:
    """Where the ranking goes, and in what form."""

    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Draw the spread of scores as PNG or SVG.")
    ] = None
    output: options.OutputOption = None
    as_csv: Annotated[bool, typer.Option("--csv", help="Print the result as CSV.")] = False
    as_json: options.JsonOption = False


@options.expanded
def command(
    played: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GUESS FEEDBACK", help="Moves so far, to rank the next guess instead."
        ),
    ] = None,
    *,
    top: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="List the best N and their ties; by default 10."),
    ] = None,
    every: Annotated[bool, typer.Option("--all", help="List every opener.")] = False,
    only: Annotated[
        list[str] | None,
        typer.Option(metavar="WORD,WORD|FILE", help="Rank only these words, or those in a file."),
    ] = None,
    pairs: Annotated[
        bool, typer.Option("--pairs", help="Rank pairs of words that are always played first.")
    ] = False,
    first: Annotated[
        str | None, typer.Option(metavar="WORD", help="Rank the pairs that start with this word.")
    ] = None,
    by: Annotated[
        By | None, typer.Option(help="The proved cost (the default), or a one-step score.")
    ] = None,
    any_letters: Annotated[
        bool, typer.Option("--any-letters", help="With --by, rank all strings, words or not.")
    ] = False,
    worst_case: Annotated[
        bool, typer.Option("--worst-case", help="Also give the longest game of each best tree.")
    ] = False,
    hard_cost: Annotated[
        str | None,
        typer.Option(
            metavar="OPENER",
            help="Also report the entropy that hard mode costs on the guess after this opener. "
            "Makes entropy the default for --by.",
        ),
    ] = None,
    game_options: options.GameOptions,
    objective: options.AnyObjective,
    search: Annotated[
        bool, typer.Option("--search", help="Search even where a ranking is bundled.")
    ] = False,
    limits: options.SearchLimits,
    checkpoint: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Keep each finished opener there, and resume from it."),
    ] = None,
    scheduler: Annotated[
        str | None, typer.Option(metavar="ADDRESS", help="Search on this Dask cluster.")
    ] = None,
    outputs: _Outputs,
) -> None:
    """Rank first guesses by proved cost or by a one-step score.

    Ties share a rank. -o writes CSV, or JSON with --json or a name that ends in .json. Exits
    with 1 if no opener has a tree that fits the limit, or none was found in time.

    \b
    Examples:
      wordle-tree openers --only adieu,crane,raise
      wordle-tree openers --game original --top 5 --mode hard
      wordle-tree openers --first crane
      wordle-tree openers --only salet,trace --game original --within 3
      wordle-tree openers --all --weights usage --checkpoint run.checkpoint -o all.csv
      wordle-tree openers --by entropy crane BBYBB
    """
    if every and top is not None:
        raise InputError("--all and --top contradict each other: drop one")
    if hard_cost is not None and played:
        raise InputError("--hard-cost is about the second guess of a game: drop it, or the moves")
    by = by or ("optimal" if hard_cost is None and not any_letters else "entropy")
    top = top or (None if every or (only and not pairs) else int(DEFAULT_TOP))
    moves = _moves(played or [])
    _check_outputs(outputs, checkpoint, [*(only or ()), *game_options.given().values()])
    game = game_options.load()
    hard_opener = None if hard_cost is None else check_guess(game, hard_cost)
    is_interrupted = False
    try:
        with showing_progress() as progress:
            ranking = rank_openers(
                game,
                top=top if by == "optimal" or any_letters else None,  # A plot shows all scores.
                by=by,
                objective=objective,
                moves=moves,
                words=only and [word for text in only for word in _words_in(text, game)],
                checkpoint=checkpoint,
                scheduler=scheduler,
                progress=progress,
                pairs=pairs,
                first=first,
                any_letters=any_letters,
                worst_case=worst_case,
                search=search,
                **limits.given(),
            )
    except RankingInterrupted as interruption:
        ranking, is_interrupted = interruption.result, True
    pairs = pairs or first is not None
    _explain(ranking, is_interrupted, checkpoint, bool(only), pairs)
    cost = None if hard_opener is None else _hard_cost(game, hard_opener)
    report = RankingReport(ranking.leading(top), moves, cost)
    try:
        _draw(ranking, outputs.plot)
    finally:
        _deliver(report, outputs)
    if is_interrupted:
        raise KeyboardInterrupt
    if all(opener.rank is None for opener in ranking):
        note(_why_empty(ranking, bool(only or first), pairs))
        raise typer.Exit(1)


def _moves(played: Sequence[str]) -> list[Move]:
    if len(played) % 2:
        raise InputError(
            f"{quote(played[-1])} has no feedback: give moves in pairs such as crane BBYBB, or "
            "name the words to rank with --only"
        )
    return list(zip(played[::2], played[1::2], strict=True))


def _words_in(text: str, game: Game) -> list[str]:
    """The words of one `--only`. A word of the game is never taken for a file of that name."""
    words = re.findall(r"[^\s,;]+", text)
    are_guesses = {as_held(game, word) for word in words}.issubset(game.guesses)
    if are_guesses or not (os.path.lexists(text) or re.search(r"\.[a-z]{2,4}(:|$)", text)):
        return words
    from wordle_tree.formats.reading.lists import read_words

    notes: list[str] = []
    words = read_words(text, text, notes, length=game.length, option="--only")
    for message in notes:
        note(f"note: {message}")
    return words


def _check_outputs(outputs: _Outputs, checkpoint: str | None, inputs: list[object]) -> None:
    if outputs.as_csv and outputs.as_json:
        raise InputError("--csv and --json contradict each other: drop one")
    named = [path for path in (outputs.output, outputs.plot, checkpoint) if path is not None]
    for one, other in combinations(named, 2):
        if os.path.normcase(os.path.realpath(one)) == os.path.normcase(os.path.realpath(other)):
            raise InputError(f"{one} is named for two purposes: give each its own file")
    check_not_inputs(named, inputs)
    check_not_inputs([outputs.output, outputs.plot], [checkpoint])
    if outputs.output is not None:
        check_writable(outputs.output)
    if outputs.plot is not None:
        check_plot_path(outputs.plot)


def _explain(
    ranking: Ranking, is_interrupted: bool, checkpoint: str | None, is_selection: bool, pairs: bool
) -> None:
    if ranking.is_bundled:
        note("note: these totals are from the bundled ranking; --search works them out again")
    elif not ranking.proved:
        cause = "Interrupted." if is_interrupted else "The time ran out."
        cure = "The same command resumes" if checkpoint else "--checkpoint FILE keeps finished work"
        note(f"{cause} {cure}." if ranking.by == "optimal" and not pairs else cause)
    elif is_selection and not pairs and not any(row.overall_rank for row in ranking):
        note("note: the ranks are among the given words only; --all ranks every opener")


def _why_empty(ranking: Ranking, is_selection: bool, pairs: bool) -> str:
    if not ranking.proved:
        return "Nothing was ranked in time: allow more with --time-limit"
    what = "listed " * is_selection + ("pair" if pairs else "guess")
    cure = "--objective misses, to lose as few games as can be, or " * (not pairs)
    limit = ranking.game.max_guesses
    return f"Proved that no {what} wins within {limit}: try {cure}more --max-guesses"


def _hard_cost(game: Game, opener: str) -> HardCost:
    from wordle_tree.studies.openers.one_step import hard_mode_cost

    cost = hard_mode_cost(game, opener)
    return HardCost(spelled(game, opener), cost.bits, cost.answers)


def _draw(ranking: Ranking, plot: str | None) -> None:
    if plot is None:
        return
    if any(opener.score is not None for opener in ranking):
        plot_opener_scores(ranking, path=plot)
        note(f"Saved {plot}")
    else:
        note(f"note: no opener has a total, so {plot} was not drawn")


def _deliver(report: RankingReport, outputs: _Outputs) -> None:
    """Save before printing, so that a closed pipe loses nothing, and print if saving fails."""
    output, as_csv, as_json = outputs.output, outputs.as_csv, outputs.as_json
    if output is not None and is_standard_output(output):
        output, as_csv = None, True
    is_saved = False
    try:
        if output is not None and (report.ranking or report.ranking.proved):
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
