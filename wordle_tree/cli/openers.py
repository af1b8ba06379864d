"""`wordle-tree openers`: rank the first guesses."""

import json
import os
import re
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from wordle_tree import clock
from wordle_tree.cli import options
from wordle_tree.cli.options import Group, option
from wordle_tree.cli.output import (
    Form,
    aligned,
    bar,
    check_outputs,
    collecting_notes,
    csv_text,
    moves_text,
    note,
    print_result,
    show_notes,
    showing_progress,
)
from wordle_tree.errors import InputError
from wordle_tree.files import is_standard_output, write_atomically
from wordle_tree.game.limits import Limits
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.game.serialise import plain
from wordle_tree.game.vocabulary import nameable
from wordle_tree.game.words import (
    as_held,
    check_guess,
    counted,
    describe_game,
    name_some,
    quote,
    spelled,
)
from wordle_tree.search.results import Choice
from wordle_tree.search.solver import Solver
from wordle_tree.studies.openers import DEFAULT_TOP, rank_openers
from wordle_tree.studies.plots import plot_opener_scores
from wordle_tree.studies.ranking import SCORES, By, Ranking, RankingInterrupted

_HARD_COST = (
    "After {opener}, hard mode costs {bits:.4f} bits on the second guess and affects {answers:,} "
    "answers"
)
_BAR_WIDTH = 24
_LEAST_FULL_BAR = 0.1
"""A full bar stands for at least this share of the best figure, so that a small gap looks small."""
_MOST_SAFEST = 5
"""Of the named openers that can lose, so many get a search for the tree that loses least."""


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
        int | None, option("--top N", "List the best N and their ties; by default 10.", min=1)
    ] = None,
    every: Annotated[bool, option("--all", "List every opener.")] = False,
    only: Annotated[
        list[str] | None,
        option("--only WORD,WORD|FILE", "Rank only these words, or those in a file."),
    ] = None,
    pairs: Annotated[bool, option("--pairs", "Rank openings of two fixed words.")] = False,
    first: Annotated[str | None, option("--first WORD", "Rank pairs that start so.")] = None,
    by: Annotated[By | None, option("--by", "The proved cost (default) or a quick score.")] = None,
    any_letters: Annotated[
        bool, option("--any-letters", "With --by, rank all strings, words or not.")
    ] = False,
    worst_case: Annotated[
        bool, option("--worst-case", "Also give the longest game of each best tree.")
    ] = False,
    hard_cost: Annotated[
        str | None,
        option(
            "--hard-cost OPENER",
            "Also report the entropy that hard mode costs on the guess after this opener. "
            "Makes entropy the default for --by.",
        ),
    ] = None,
    game_options: options.GameOptions,
    objective: options.AnyObjective,
    limits: options.SearchLimits,
    search: Annotated[
        bool, option("--search", "Search even where a ranking is bundled.", Group.LIMITS)
    ] = False,
    checkpoint: Annotated[
        str | None,
        option("--checkpoint FILE", "Keep finished work there, and resume from it.", Group.LIMITS),
    ] = None,
    scheduler: Annotated[
        str | None, option("--scheduler ADDRESS", "Search on this Dask cluster.", Group.LIMITS)
    ] = None,
    plot: options.PlotOption = None,
    output: options.OutputOption = None,
    form: options.AnyForm,
) -> None:
    """Rank first guesses by proved cost or by a one-step score.

    Ties share a rank, and the gap is to the best opener known. -o writes CSV, or JSON with --json
    or a name that ends in .json. Exits with 1 if no opener has a tree that fits the limit, or none
    was found in time.

    \b
    Examples:
      wordle-tree openers --only adieu,crane,raise
      wordle-tree openers --game original --top 5 --mode hard
      wordle-tree openers --first crane
      wordle-tree openers --only salet,trace --game original --within 3
      wordle-tree openers --all --weights usage --checkpoint run.checkpoint -o all.csv
      wordle-tree openers --by entropy crane BBYBB
    """
    options.refuse_together(all=every, top=top)
    if hard_cost is not None and played:
        raise InputError("--hard-cost is about the second guess of a game: drop it, or the moves")
    by = by or ("optimal" if hard_cost is None and not any_letters else "entropy")
    top = top or (None if every or (only and not pairs) else int(DEFAULT_TOP))
    pairs, moves = pairs or first is not None, _moves(played or [])
    check_outputs([output, plot, checkpoint], [*(only or ()), *game_options.given().values()])
    check_outputs([output, plot], [checkpoint])
    game = game_options.load()
    if replace(game_options, is_for_advice=True).history_day() != game_options.history_day():
        show_notes(
            "here all answers are equally likely, but next weighs them by the kept history: add "
            "--date today to rank by its weights"
        )
    cost = None if hard_cost is None else _hard_mode_cost(game, check_guess(game, hard_cost))
    is_interrupted, safest = False, []
    with showing_progress() as progress, clock.deadline(limits.time_limit):
        limits = replace(limits, progress=progress)
        try:
            ranking = rank_openers(
                game,
                top=top if by == "optimal" or any_letters else None,  # A plot shows all scores.
                by=by,
                objective=objective,
                moves=moves,
                words=only and [word for text in only for word in _words_in(text, game)],
                checkpoint=checkpoint,
                scheduler=scheduler,
                pairs=pairs,
                first=first,
                any_letters=any_letters,
                worst_case=worst_case,
                search=search,
                **limits.given(),
            )
            if only and (form == "json" or (form, output) == ("text", None)):
                safest = _safest_plays(ranking, moves, limits)
        except RankingInterrupted as interruption:
            ranking, is_interrupted = interruption.result, True
    if ranking.is_bundled:
        show_notes("these totals are from the bundled ranking; --search works them out again")
    elif not ranking.proved:
        note("Interrupted." if is_interrupted else "The time ran out.")
        if by == "optimal" and not pairs:
            note("With --checkpoint FILE, finished work is kept and the same command resumes.")
    try:
        _draw(ranking, plot)
    finally:
        _Report(ranking.leading(top), moves, bool(only), cost, safest).deliver(form, output)
    if is_interrupted:
        raise KeyboardInterrupt
    if all(opener.rank is None for opener in ranking):
        cure = "more --max-guesses" if pairs else "--objective misses, or more --max-guesses"
        note(f"Nothing was ranked: try {cure if ranking.proved else 'a longer --time-limit'}")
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

    with collecting_notes() as notes:
        return read_words(text, text, notes, length=game.length, option="--only")


def _safest_plays(ranking: Ranking, moves: Sequence[Move], limits: Limits) -> list[Choice]:
    """For the first few openers that have no tree within the limit, the play that loses least."""
    words = [row.word for row in ranking if row.rank is None][:_MOST_SAFEST]
    if not words:
        return []
    position = Solver(ranking.game, threads=limits.threads, memory=limits.memory).start
    for move in moves:
        position = position.after(*move)
    try:
        return [position.value(w, progress=limits.progress) for w in words if clock.seconds_left()]
    except KeyboardInterrupt:
        raise RankingInterrupted(ranking) from None


def _hard_mode_cost(game: Game, opener: str) -> dict[str, Any]:
    from wordle_tree.studies.policies import hard_mode_cost

    return {"opener": spelled(game, opener), **vars(hard_mode_cost(game, opener))}


def _draw(ranking: Ranking, plot: str | None) -> None:
    if plot is not None and any(opener.score is not None for opener in ranking):
        plot_opener_scores(ranking, path=plot)
        note(f"Saved {plot}")
    elif plot is not None:
        show_notes(f"no opener has a total, so {plot} was not drawn")


@dataclass(frozen=True)
class _Report:
    """All that the command has to say. `is_selection` says that the words were named."""

    ranking: Ranking
    moves: Sequence[Move]
    is_selection: bool
    hard_cost: dict[str, Any] | None
    safest: list[Choice]

    def deliver(self, form: Form, output: str | None) -> None:
        """Save before printing, so that a closed pipe loses nothing, and print if saving fails."""
        if output is not None and is_standard_output(output):
            output, form = None, "json" if form == "json" else "csv"
        is_saved = False
        try:
            if output is not None and (self.ranking or self.ranking.proved):
                is_json = form == "json" or (form, Path(output).suffix.lower()) == ("text", ".json")
                text = json.dumps(self._values(), indent=2) + "\n" if is_json else self._csv()
                write_atomically(output, text)
                is_saved = True
                note(f"Saved {output}")
        finally:
            if form == "json" or not is_saved:
                print_result(form, self._lines(), self._values, self._csv)
            if self.hard_cost and form != "json" and (is_saved or form == "csv"):
                note(_HARD_COST.format(**self.hard_cost))

    def _values(self) -> dict[str, Any]:
        safest = [
            {"word": play.guess, "mean": play.mean, "loses": play.late, "proved": play.proved}
            for play in self.safest
        ]
        extras = plain({"safest": safest}, self.ranking.game.spellings)
        return self.ranking.as_dict() | extras | {"hard_mode_cost": self.hard_cost}

    @property
    def _has_overall(self) -> bool:
        return self.is_selection and any(row.overall_rank for row in self.ranking)

    def _csv(self) -> str:
        overall = ["overall_rank"] if self._has_overall else []
        return csv_text([*self.ranking._columns, *overall], self.ranking.records())

    def _lines(self) -> Iterator[str]:
        ranking, game, aim = self.ranking, self.ranking.game, self.ranking._aim
        yield describe_game(game)
        if self.moves:
            yield "After " + moves_text(game, self.moves)
        if not ranking:
            yield "No tree fits" if ranking.proved else "Stopped before any figure was known"
        elif not ranking.proved:
            yield "Stopped early: each figure is exact, but better choices may be missing"
        elif ranking.by != "optimal":
            yield f"By the {SCORES[ranking.by][1]}"
        else:
            yield f"By {aim.ranked_by.format(**vars(aim))}, proved"
        yield from self._table() if ranking else ()
        if self.is_selection and any(row.rank for row in ranking) and not self._has_overall:
            yield "The ranks are among the given words only"
        for play in self.safest:
            lost = name_some([spelled(game, word) for word in nameable(play.late)])
            tree = "the safest tree" if play.proved else "the safest tree found"
            loses = f"loses {counted(play.misses, 'word')}: {lost}"
            yield f"{spelled(game, play.guess)}: {tree} has a mean of {play.mean:.4f}, and {loses}"
        if self.hard_cost:
            yield _HARD_COST.format(**self.hard_cost)

    def _table(self) -> Iterator[str]:
        ranking, filled = self.ranking, self.ranking._filled_columns()
        names = [name for name in (*ranking._columns[2:], "gap") if name in filled]
        names += ["overall_rank"] if self._has_overall else []
        titles = {"score": SCORES[ranking.by][0], "overall_rank": "Overall"}
        headings = (titles.get(name, name.replace("_", " ").capitalize()) for name in names)
        best_figure = ranking[0].mean or ranking[0].score or 1
        full_bar = max(_LEAST_FULL_BAR * best_figure, *(row.gap or 0 for row in ranking))
        sharing = Counter(row.rank for row in ranking)
        table = [["Rank", "Word", *headings, ""]]
        for row, record in zip(ranking, ranking.records(), strict=True):
            rank = self._cell("rank", row.rank)
            rank = f"={rank}" if row.rank and sharing[row.rank] > 1 else rank
            ending = bar((row.gap or 0) / full_bar, _BAR_WIDTH) if row.rank else "no tree fits"
            figures = (self._cell(name, record[name]) for name in names)
            table.append([rank, str(record["word"]), *figures, ending])
        return aligned(table, "><" + ">" * len(names) + "<")

    def _cell(self, name: str, value: Any) -> str:
        if value is None:
            return "-"
        if name == "overall_rank" and self.ranking.opener_count:
            return f"{value:,} of {self.ranking.opener_count:,}"
        places = 5 if self.ranking.by == "entropy" else 4
        return f"{value:,}" if isinstance(value, int) else f"{value:,.{places}f}"
