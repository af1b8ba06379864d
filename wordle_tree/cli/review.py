"""`wordle-tree review`: grade a finished game, or many."""

import datetime
from collections.abc import Callable
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Annotated, Any, NamedTuple

import typer

from wordle_tree.advice.adviser import SECONDS_FOR_A_REVIEW, Adviser, review_rows
from wordle_tree.advice.review import Review, replay
from wordle_tree.advice.season import Season
from wordle_tree.cli import options
from wordle_tree.cli.advising import Setup, TerminalAdviser, with_pasted
from wordle_tree.cli.options import option
from wordle_tree.cli.output import collecting_notes, print_result, show_notes, showing_progress
from wordle_tree.cli.views.review import review_lines, season_csv, season_json, season_lines
from wordle_tree.errors import InputError, NoWordFitsError, found_at
from wordle_tree.files import check_not_inputs
from wordle_tree.formats.reading.games import PlayedGame, Settings, read_game, read_games
from wordle_tree.formats.storage import kept_games
from wordle_tree.game.likelihood import History, weigh
from wordle_tree.game.limits import Limits
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.progress import Progress
from wordle_tree.search.solver import Solver

_KEPT_GAMES = 30
_USUAL_LIMITS = Limits(SECONDS_FOR_A_REVIEW)
_RECENT = datetime.timedelta(days=30)
"""The real game repeats only old answers, so one that is this recent tells the day of a game."""


class _Rules(NamedTuple):
    """What one game is graded by. `day` is for a game with no date, and None without a history."""

    game: Game
    adviser_settings: dict[str, Any]
    day: datetime.date | None
    history: History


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
        str | None, option("--file FILE", "A log of many games, as text, CSV or JSON.")
    ] = None,
    last: Annotated[
        int | None,
        option("--last N", "Grade only the last N games; by default 30 kept ones.", min=1),
    ] = None,
    game_options: options.AdviceOptions,
    limits: options.TimeLimit,
    form: options.AnyForm,
    plot: options.PlotOption = None,
) -> None:
    """Grade finished games against optimal play.

    Each guess gets a skill and a luck from 0 to 99, with the exact guesses lost and saved behind
    them. After a lost game, add the answer as one more guess. With no guesses and no --file, the
    games that play has kept are graded. Each game gets 10 s, or the --time-limit. --csv prints a
    row for each guess. The settings that play remembers apply.

    \b
    Examples:
      wordle-tree review crane moist light
      wordle-tree review --file march.txt --plot march.png
      wordle-tree review --last 1
    """
    if played and file:
        raise InputError("give the guesses of one game or --file, not both")
    check_not_inputs([plot], [file, *game_options.given().values()])
    is_kept = not played and file is None
    setup = Setup(game_options, Objective(), limits if limits.given() else _USUAL_LIMITS)
    setup = setup.with_settings(setup.recall() if is_kept else setup.recall("mode"))
    rules_for = cache(partial(_rules, setup))
    with collecting_notes() as notes:
        if is_kept:
            games = _kept(setup, notes)[-(last or _KEPT_GAMES) :]
        elif file is None:
            games = [read_game(with_pasted(played), rules_for(()).game)]
        else:
            games = read_games(file, rules_for(()).game, notes)
    if not games:
        cure = "give the words that you played, or --file"
        raise InputError(f"play has kept no such game of {setup.key}: {cure}")
    if all(each.day for each in games):
        games.sort(key=lambda each: str(each.day))
    games = _playable(games, rules_for, game_options.date is not None)[-(last or 0) :]
    game = rules_for(games[-1].settings).game
    season = Season(_review_all(games, rules_for), game.feedback)
    players, is_one = [each.player for each in games], file is None and len(games) == 1
    lines = review_lines(season.games[0], game) if is_one else season_lines(season, game, players)
    values = season.games[0].as_dict if is_one else partial(season_json, season, players)
    print_result(form, lines, values, partial(season_csv, season, players))
    if plot is not None:
        from wordle_tree.cli.views.season_plot import plot_season

        plot_season(season, game, plot)


def _rules(setup: Setup, own: Settings) -> _Rules:
    """What a game is graded by: the options, with the game's own settings in their place."""
    changes, given = dict(own), setup.game_options
    uses_history = changes.pop("history", None)
    if uses_history is False:
        changes |= {"no_history": True, "history": None, "date": None}
    elif uses_history and not given.no_history:
        changes["date"] = given.date or "today"
    setup = setup.with_settings(changes)
    given, day = setup.game_options, setup.game_options.history_day()
    game = replace(given, history=None, date=None, no_history=True).load()
    return _Rules(game, setup.adviser_arguments(), day, given.read_history() if day else {})


def _kept(setup: Setup, notes: list[str]) -> list[PlayedGame]:
    """The games that `play` kept, each with its own rules. --mode and --max-guesses select some."""
    games, given = [], setup.game_options.given()
    for path, kept in kept_games(notes).items():
        rules = ("mode", kept.mode), ("max_guesses", kept.max_guesses)
        if kept.game == setup.key and all(given.get(name, own) == own for name, own in rules):
            games.append(PlayedGame(f"{path}: ", kept.date, list(kept.moves), rules))
    return games


def _playable(
    games: list[PlayedGame], rules_for: Callable[[Settings], _Rules], has_date: bool
) -> list[PlayedGame]:
    """The games that keep to the rules. The others get a note, or an error if none is left.

    Unless --date was given, an undated game with a recent answer gets the day of that answer.
    """
    playable, faults = [], []
    for played in games:
        try:
            game, _, today, history = rules_for(played.settings)
            answer = replay(Solver(game).start, played.rows)[1]
        except (InputError, NoWordFitsError) as error:
            faults.append(found_at(played.where, error))
            continue
        days = [
            day for day in history if history[day] == answer and today and day >= today - _RECENT
        ]
        if days and not (played.day or has_date):
            show_notes(f"{answer} was the answer on {days[-1]}, so taking that day; see --date")
            played = played._replace(day=days[-1])
        playable.append(played)
    if not playable:
        raise faults[-1]
    show_notes(*[f"left out {fault}" for fault in faults])
    return playable


def _review_all(
    games: list[PlayedGame], rules_for: Callable[[Settings], _Rules]
) -> tuple[Review, ...]:
    """Review each game by its own rules and, with a history, by the weights of its own day."""
    is_one = len(games) == 1

    @lru_cache(1)
    def adviser(own: Settings, played_on: datetime.date | None) -> Adviser:
        game, settings, usual_day, history = rules_for(own)
        weighed = weigh(game, history, played_on or usual_day) if usual_day else game
        if played_on == games[-1].day:
            show_notes(*weighed.notes[len(game.notes) :])
        # Only a single game gets its day's tree, as one for each of many would take too long.
        return TerminalAdviser(weighed, bool(usual_day) and is_one, **settings)

    reviews = []
    with showing_progress() as report:
        for number, (_, day, rows, own, _) in enumerate(games, 1):
            review = review_rows(adviser(own, rules_for(own).day and day), rows, is_one)
            reviews.append(replace(review, date=day))
            if number < len(games):
                report(Progress("Reviewing", number / len(games)))
    return tuple(reviews)
