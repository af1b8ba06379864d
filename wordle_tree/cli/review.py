"""`wordle-tree review`: grade a finished game, or many."""

import datetime
from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache
from typing import Annotated, Any, NamedTuple

import typer

from wordle_tree.advice.adviser import SECONDS_FOR_A_REVIEW, Adviser, review_rows
from wordle_tree.advice.grades import Review
from wordle_tree.advice.review import replay
from wordle_tree.advice.season import Season
from wordle_tree.advice.situation import Situation
from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json
from wordle_tree.cli.play_options import (
    PlayOptions,
    TerminalAdviser,
    game_key,
    show_notes,
    with_pasted,
    with_remembered,
)
from wordle_tree.cli.progress import showing_progress
from wordle_tree.cli.views.review import review_lines
from wordle_tree.cli.views.season import season_csv, season_lines
from wordle_tree.errors import InputError, NoWordFitsError, found_at
from wordle_tree.files import check_not_inputs
from wordle_tree.formats.reading.rows import Row, read_rows
from wordle_tree.formats.storage import kept_games
from wordle_tree.game.likelihood import History, weigh
from wordle_tree.game.model import Game
from wordle_tree.progress import Progress

_KEPT_GAMES = 30


class _Played(NamedTuple):
    """`where` starts a message about the game."""

    where: str
    day: datetime.date | None
    rows: Sequence[Row]


@options.expanded
def command(
    played: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="GUESS",
            help="The words that you played; the last is the answer. - reads a pasted game.",
        ),
    ] = None,
    *,
    file: Annotated[
        str | None,
        typer.Option("--file", metavar="FILE", help="Many games: one a line, with a date or none."),
    ] = None,
    last: Annotated[
        int | None,
        typer.Option(metavar="N", min=1, help="Only the last N games; by default 30 kept ones."),
    ] = None,
    plot: Annotated[
        str | None, typer.Option(metavar="FILE", help="Also draw the games, as PNG or SVG.")
    ] = None,
    as_csv: Annotated[bool, typer.Option("--csv", help="Print a row for each guess.")] = False,
    time_limit: options.TimeLimitOption = SECONDS_FOR_A_REVIEW,
    game_options: options.AdviceOptions,
    as_json: options.JsonOption = False,
) -> None:
    """Grade finished games against optimal play.

    Each guess gets a skill and a luck from 0 to 99, with the exact guesses lost and saved behind
    them. After a lost game, add the answer as one more guess. With no guesses and no --file, the
    games that play has kept are graded. --time-limit is for each game. The settings that play
    remembers apply.

    \b
    Examples:
      wordle-tree review crane moist light
      wordle-tree review --file march.txt --plot march.png
      wordle-tree review --last 1
    """
    if played and file:
        raise InputError("give the guesses of one game or --file, not both")
    if as_csv and as_json:
        raise InputError("--csv and --json contradict each other: drop one")
    if plot is not None:
        from wordle_tree.cli.views.plots import check_plot_path

        check_not_inputs([plot], [file, *game_options.given().values()])
        check_plot_path(plot)
    is_kept, kept = not played and file is None, list[_Played]()
    followed = {"vocabulary", "safe", "within"} | (set() if is_kept else {"mode"})
    game_options, play, _ = with_remembered(
        game_options, PlayOptions(time_limit=time_limit), followed
    )
    if is_kept:
        game_options, kept = _kept(game_options, last or _KEPT_GAMES)
    settings, plain = play.settings(game_options), replace(game_options, history=None, date=None)
    game = replace(plain, no_history=True).load(exclude=settings["excluded"] or None)
    kept = _playable(kept, Situation.start(game))
    games = kept or (_from_file(file, game) if file is not None else _typed(played or [], game))
    reviews = _review_all(games[-(last or len(games)) :], game, game_options, settings)
    season = Season(reviews, game.feedback)
    _show(season, game, as_csv, as_json, is_one=file is None and len(reviews) == 1)
    if plot is not None:
        from wordle_tree.cli.views.season_plot import plot_season

        plot_season(season, game, plot)


def _typed(texts: list[str], game: Game) -> list[_Played]:
    return [_Played("", None, read_rows(with_pasted(texts), game, words_first=True))]


def _from_file(path: str, game: Game) -> list[_Played]:
    """The games in order of date, if all have one."""
    from wordle_tree.formats.reading.games import read_games

    notes: list[str] = []
    found = read_games(path, game, notes)
    show_notes(notes)
    if all(each.day for each in found):
        found.sort(key=lambda each: str(each.day))
    return [_Played(f"{path}, {each.place}: ", each.day, each.rows) for each in found]


def _kept(
    game_options: options.AdviceOptions, count: int
) -> tuple[options.AdviceOptions, list[_Played]]:
    """The last kept games with the same rules: those of the options, or else of the very last."""
    notes, key = list[str](), game_key(game_options)
    games = {
        path: each
        for path, each in kept_games(notes).items()
        if each.game == key
        and game_options.mode in (None, each.mode)
        and game_options.max_guesses in (None, each.max_guesses)
    }
    show_notes(notes)
    if not games:
        raise InputError(
            f"play has kept no such game of {key}: give the words that you played, or --file"
        )
    latest = games[max(games)]
    alike = [
        _Played(f"{path}: ", each.date, each.moves)
        for path, each in games.items()
        if (each.mode, each.max_guesses) == (latest.mode, latest.max_guesses)
    ]
    if len(alike) < len(games):
        show_notes([f"these are the games in {latest.mode} mode with {latest.max_guesses} guesses"])
    return replace(game_options, mode=latest.mode, max_guesses=latest.max_guesses), alike[-count:]


def _playable(kept: list[_Played], start: Situation) -> list[_Played]:
    """A kept game that is damaged is noted and left out, unless no other is left."""
    faults: dict[str, Exception] = {}
    for played in kept:
        try:
            _answer_of(played, start)
        except (InputError, NoWordFitsError) as error:
            faults[played.where] = error
    if kept and len(faults) == len(kept):
        raise faults[kept[-1].where]
    show_notes([f"left out {error}" for error in faults.values()])
    return [played for played in kept if played.where not in faults]


def _answer_of(played: _Played, start: Situation) -> str | None:
    """Also finds a game that cannot have been played, before any time is spent on the others."""
    try:
        return replay(start, played.rows)[1]
    except (InputError, NoWordFitsError) as error:
        raise found_at(played.where, error) from None


def _dated(played: _Played, answer: str | None, history: History) -> _Played:
    """A past game is graded by what was known before its day, so that its answer is unused."""
    day = max((day for day, word in history.items() if word == answer), default=None)
    if played.day or not day:
        return played
    note(f"note: {answer} was the answer on {day}, so taking that day; --date gives another")
    return played._replace(day=day)


def _review_all(
    games: list[_Played], game: Game, game_options: options.AdviceOptions, settings: dict[str, Any]
) -> tuple[Review, ...]:
    """With a history, each day has its own weights."""
    usual_day, is_one = game_options.history_day(), len(games) == 1
    if usual_day and game_options.weights:
        raise InputError("a history gives the weights: drop --weights, or --history and --date")
    history, start = game_options.read_history() if usual_day else {}, Situation.start(game)
    answers = [_answer_of(played, start) for played in games]
    if game_options.date is None:
        games = [_dated(*pair, history) for pair in zip(games, answers, strict=True)]

    @lru_cache(1)
    def adviser(day: datetime.date | None) -> Adviser:
        weighed = weigh(game, history, day) if day else game
        if day == (games[-1].day or usual_day):
            show_notes(list(weighed.notes[len(game.notes) :]))
        # A tree for each of many days would take too long.
        return TerminalAdviser(weighed, bool(day) and is_one, **settings)

    reviews = []
    with showing_progress() as report:
        for number, (_, day, rows) in enumerate(games, 1):
            review = review_rows(adviser(usual_day and (day or usual_day)), rows, is_one)
            reviews.append(replace(review, date=day))
            if number < len(games):
                report(Progress("Reviewing", number / len(games)))
    return tuple(reviews)


def _show(season: Season, game: Game, as_csv: bool, as_json: bool, is_one: bool) -> None:
    if as_csv:
        print(season_csv(season), end="")
    elif as_json:
        print_json((season.games[0] if is_one else season).as_dict())
    else:
        lines = review_lines(season.games[0], game) if is_one else season_lines(season, game)
        print(*lines, sep="\n")
