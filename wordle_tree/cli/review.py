"""`wordle-tree review`: grade a finished game, or many."""

import datetime
import textwrap
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from functools import cache, lru_cache, partial
from typing import Annotated, Any, NamedTuple

import typer

from wordle_tree.advice.adviser import SECONDS_FOR_A_REVIEW, Adviser, review_rows
from wordle_tree.advice.review import Grade, Review, replay
from wordle_tree.advice.season import Habit, Season
from wordle_tree.cli import options
from wordle_tree.cli.advice_text import WIDTH, wrapped
from wordle_tree.cli.advising import Setup, TerminalAdviser, with_pasted
from wordle_tree.cli.options import option
from wordle_tree.cli.output import (
    aligned,
    collecting_notes,
    csv_text,
    move_row,
    print_result,
    show_notes,
    showing_progress,
    shown,
)
from wordle_tree.errors import InputError, NoWordFitsError, found_at
from wordle_tree.files import check_not_inputs
from wordle_tree.formats.reading.games import PlayedGame, Settings, read_game, read_games
from wordle_tree.formats.storage import kept_games
from wordle_tree.game.likelihood import History, weigh
from wordle_tree.game.limits import Limits
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.game.words import counted, name_some, percent
from wordle_tree.progress import Progress
from wordle_tree.search.solver import Solver

_KEPT_GAMES = 30
_USUAL_LIMITS = Limits(SECONDS_FOR_A_REVIEW)
_RECENT = datetime.timedelta(days=30)
"""The real game repeats only old answers, so one that is this recent tells the day of a game."""
_GRADE_HEADINGS = ["Skill", " Cost", "Luck", "Saved "]
_DOUBTS = {
    "opener": "the best opener is not known for these weights and rules",
    "time": "the time ran out before the search was done (see --time-limit)",
    "risk": "a win was not certain, so the search proved only how much is lost",
    "aim": "the search proved how well the aim is met, and not the mean",
}
_KEY = """\
Skill, Cost     99 for a best guess; the guesses that yours loses on average
Luck, Saved     50 for ordinary feedback; the guesses that yours saved you"""
_HABITS_SHOWN = 5
_HABITS = {
    "opener": "Opening with {}",
    "second word": "Playing {} second, whatever the feedback",
    "no probe": "Going for the answer when a probe was better",
    "weak candidate": "Choosing a weaker one of the possible answers",
    "unlisted word": "Trying a word that fits but is an unlikely answer",
    "needless probe": "Playing a ruled-out word when a possible answer was better",
    "weak probe": "Probing with a word that tells less",
}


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
    lines = review_lines(season.games[0], game) if is_one else _season_lines(season, game, players)
    values = season.games[0].as_dict if is_one else partial(_season_json, season, players)
    print_result(form, lines, values, partial(_season_csv, season, players))
    if plot is not None:
        from wordle_tree.studies.plots import plot_season

        costly = [habit for habit in season.habits[:_HABITS_SHOWN] if habit.cost > 0]
        habits = [(f"{_describe_habit(h, game)} ({h.times:,}×)", h.cost) for h in costly]
        summary = f"{counted(len(games), 'game')}. {_mean_line(season)}."
        plot_season(season, game, summary, habits, plot)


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


# What is said of one game.


def review_lines(review: Review, game: Game) -> Iterator[str]:
    yield from _table(review, game)
    yield ""
    yield f"{_outcome(review, game)} Skill {review.skill}, luck {review.luck_score}."
    score = counted(review.score, "guess")
    # A safe game that is lost after a sure win was given up is not lost by bad luck.
    was_risked = game.safe and review.lost and any(g.lost and not g.best_lost for g in review.moves)
    yield f"{score} = {_sum_line(review.score, review.optimal_mean, review.cost, was_risked)}"
    yield from _remarks(review.moves, game)
    yield from _best_lines(review, game)
    yield ""
    yield "Before, After   the words that could be the answer, before and after the guess"
    yield _KEY
    yield "Best, Familiar  the best guess, and the best found among well-known words"
    for row, grade in enumerate(review.moves, 1):
        yield from _doubt_lines(f"Row {row}", [grade])


def _doubt_lines(place: str, grades: Iterable[Grade]) -> Iterator[str]:
    """A footnote for each cause that keeps some of these figures from being exact."""
    for doubt in dict.fromkeys(grade.doubt for grade in grades if grade.doubt):
        yield from textwrap.wrap(f"* {place}: {_DOUBTS[doubt]}.", WIDTH, subsequent_indent="  ")


def _sum_line(score: float, optimal: float, cost: float, was_risked: bool = False) -> str:
    """What the score is made of. Luck is the rest, so that the _rounded terms add up exactly."""
    rest = _rounded(_rounded(score) - _rounded(optimal) - _rounded(cost))
    cause = "the risk you took" if was_risked else "bad luck" if rest > 0 else "good luck"
    choices = f"{_term(cost)} for your choices"
    return f"{optimal:.2f} with the best play {choices} {_term(rest)} for {cause}"


def _rounded(figure: float) -> float:
    """Round to two places. Adding zero keeps a tiny negative figure from showing as -0.00."""
    return round(figure, 2) + 0.0


def _term(figure: float) -> str:
    return f"{'-' if _rounded(figure) < 0 else '+'} {abs(figure):.2f}"


def _table(review: Review, game: Game) -> Iterator[str]:
    table = [["", "Guess", "Before", "After", *_GRADE_HEADINGS, "Best", "Familiar"]]
    for row, grade in enumerate(review.moves, 1):
        move = move_row(game, grade.guess, grade.feedback)
        sizes = f"{grade.remaining:,}", f"{grade.remaining_after:,}"
        familiar = shown(game, grade.best_familiar or "-")
        best = shown(game, grade.best_guess)
        table.append([f"{row:>2} ", move, *sizes, *_grade_cells(grade), f"{best} ", familiar])
    return aligned(table, "><>>>>>><<", gap=" ")


def _grade_cells(graded: Grade | Review) -> list[str]:
    """The figures of a guess or of a game. A star marks those that are not exact."""
    saved = f"{_rounded(graded.luck):+.2f}{' ' if graded.proved else '*'}"
    return [str(graded.skill), f"{_rounded(graded.cost):.2f}", str(graded.luck_score), saved]


def _outcome(review: Review, game: Game) -> str:
    if not review.lost:
        return f"Won in {review.score}."
    answer = f" The answer was {shown(game, review.answer)}." if review.answer else ""
    return f"Lost, which counts as {review.score}.{answer}"


def _remarks(grades: tuple[Grade, ...], game: Game) -> Iterator[str]:
    for row, grade in enumerate(grades, 1):
        if grade.chance < grade.best_chance:
            yield (
                f"Row {row}: {shown(game, grade.guess)} cut the chance of winning from "
                f"{percent(grade.best_chance)} to {percent(grade.chance)}."
            )
        elif game.safe and grade.lost > grade.best_lost:
            words = counted(grade.lost - grade.best_lost, "legal word")
            what = "risked another" if grade.best_lost else "gave up the sure win for"
            yield f"Row {row}: {shown(game, grade.guess)} {what} {words}."
    if widened := [row for row, grade in enumerate(grades, 1) if grade.widened]:
        yield f"From row {widened[0]}, no listed answer fits: all legal words count, by commonness."


def _best_lines(review: Review, game: Game) -> Iterator[str]:
    """How the best play would have gone on, from each row where the player chose otherwise."""
    left = [(row, g) for row, g in enumerate(review.moves, 1) if g.best_guess != g.guess]
    if review.answer and left:
        yield from ("", "The best play would have gone on like this:")
        for row, grade in left:
            words = " ".join(shown(game, word) for word in grade.best_line)
            won = grade.best_line[-1] == review.answer
            end = f"won in {row - 1 + len(grade.best_line)}" if won else "lost"
            yield from wrapped({f"Row {row}": f"{words} ({end})"})


# What is said of many games.


def _season_csv(season: Season, players: list[str]) -> str:
    """A row for each guess, after the columns of its game. `players` has a name or "" for each."""
    rows = [
        {"game": number}
        | {name: game[name] for name in ("date", "answer", "score", "lost")}
        | {"row": row}
        | (grade | {"best_line": " ".join(grade["best_line"])})
        | ({"player": players[number - 1]} if any(players) else {})
        for number, game in enumerate((review.as_dict() for review in season.games), 1)
        for row, grade in enumerate(game["moves"], 1)
    ]
    return csv_text(list(rows[0]), rows)


def _season_json(season: Season, players: list[str]) -> dict[str, Any]:
    """If the log names its players, `players` holds the same again for each of them."""
    each = {name: own.as_dict() for name, own in _by_player(season, players).items()}
    return season.as_dict() | ({"players": each} if any(players) else {})


def _by_player(season: Season, players: list[str]) -> dict[str, Season]:
    pairs = list(zip(players, season.games, strict=True))
    return {
        name: replace(season, games=tuple(review for player, review in pairs if player == name))
        for name in dict.fromkeys(players)
    }


def _describe_habit(habit: Habit, game: Game) -> str:
    return _HABITS[habit.kind].format(habit.word and shown(game, habit.word))


def _mean_line(season: Season) -> str:
    means = season.means
    return f"Mean {means.mean:.2f} = {_sum_line(means.mean, means.optimal_mean, means.cost)}"


def _season_lines(season: Season, game: Game, players: list[str]) -> Iterator[str]:
    """Several players each get their own report, and then a row in a table that compares them."""
    seasons = _by_player(season, players)
    table = [["Player", "Games", "Lost", "Mean", "Skill", "Luck"]]
    for player, own in seasons.items():
        name, means = name_some([player or "-"]), own.means
        if len(seasons) > 1:
            yield f"Player {name}"
        yield from _season_table(own, game)
        yield ""
        yield (
            f"{counted(len(own.games), 'game')}, {own.lost or 'none'} lost. "
            f"Skill {means.skill}, luck {means.luck_score}."
        )
        yield _mean_line(own)
        yield from _trend(own)
        yield from _habits(own, game)
        yield ""
        figures = len(own.games), own.lost, f"{means.mean:.2f}", means.skill, means.luck_score
        table.append([name, *map(str, figures)])
    if len(seasons) > 1:
        yield from (*aligned(table, "<>>>>>"), "")
    yield "Score           the guesses taken; X is a lost game, counted as one over the limit"
    yield _KEY
    yield from _doubt_lines("In some rows", [g for each in season.games for g in each.moves])


def _season_table(season: Season, game: Game) -> Iterator[str]:
    table = [["Game", " Score", *_GRADE_HEADINGS, "Guesses"]]
    for number, review in enumerate(season.games, 1):
        words = " ".join(shown(game, grade.guess) for grade in review.moves)
        score = "X" if review.lost else str(review.score)
        table.append([str(review.date or number), score, *_grade_cells(review), words])
    return aligned(table, "<>>>>><", gap=" ")


def _trend(season: Season) -> Iterator[str]:
    if season.trend:
        earlier, later = season.trend
        trend = (
            f"From the earlier half of the games to the later, your choices went from costing "
            f"{_rounded(earlier.cost):.2f} to {_rounded(later.cost):.2f} guesses a game, and your "
            f"mean from {earlier.mean:.2f} to {later.mean:.2f}."
        )
        yield from ("", *wrapped({"Trend": trend}))


def _habits(season: Season, game: Game) -> Iterator[str]:
    """The costliest habits, and a row for the rest, so that they add up to the mean cost."""
    habits, rest = season.habits[:_HABITS_SHOWN], season.habits[_HABITS_SHOWN:]
    table = [[_describe_habit(h, game), str(h.times), f"{h.cost:.3f}"] for h in habits]
    if rest:
        times, cost = sum(h.times for h in rest), sum(h.cost for h in rest)
        table.append(["All other choices", str(times), f"{cost:.3f}"])
    if table:
        yield from ("", *aligned([["Costliest habits", "Times", "Cost a game"], *table], "<>>"))
