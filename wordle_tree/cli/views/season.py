"""What `review` says about many games: in words, as CSV and as JSON."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from wordle_tree.advice.season import Habit, Season
from wordle_tree.cli.views import aligned, csv_text, shown
from wordle_tree.cli.views.advice import wrapped
from wordle_tree.cli.views.review import GRADE_HEADINGS, doubt_lines, grade_cells, rounded, sum_line
from wordle_tree.game.model import Game
from wordle_tree.game.words import counted, name_some

HABITS_SHOWN = 5
_HABITS = {
    "opener": "Opening with {}",
    "second word": "Playing {} second, whatever the feedback",
    "no probe": "Going for the answer when a probe was better",
    "weak candidate": "Choosing a weaker one of the possible answers",
    "unlisted word": "Trying a word that fits but is an unlikely answer",
    "needless probe": "Playing a ruled-out word when a possible answer was better",
    "weak probe": "Probing with a word that tells less",
}
_COLUMNS = """\
Score           the guesses taken; X is a lost game, counted as one over the limit
Skill, Cost     99 for the best guesses; the guesses that yours lose on average
Luck, Saved     50 for ordinary feedback; the guesses that yours saved you"""


def season_csv(season: Season, players: list[str]) -> str:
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


def season_json(season: Season, players: list[str]) -> dict[str, Any]:
    """If the log names its players, `players` holds the same again for each of them."""
    each = {name: own.as_dict() for name, own in _by_player(season, players).items()}
    return season.as_dict() | ({"players": each} if any(players) else {})


def _by_player(season: Season, players: list[str]) -> dict[str, Season]:
    pairs = list(zip(players, season.games, strict=True))
    return {
        name: replace(season, games=tuple(review for player, review in pairs if player == name))
        for name in dict.fromkeys(players)
    }


def describe_habit(habit: Habit, game: Game) -> str:
    return _HABITS[habit.kind].format(habit.word and shown(game, habit.word))


def mean_line(season: Season) -> str:
    means = season.means
    return sum_line(f"Mean {means.mean:.2f}", means.optimal_mean, means.cost, means.luck)


def season_lines(season: Season, game: Game, players: list[str]) -> Iterator[str]:
    """Several players each get their own report, and then a row in a table that compares them."""
    seasons = _by_player(season, players)
    table = [["Player", "Games", "Lost", "Mean", "Skill", "Luck"]]
    for player, own in seasons.items():
        name, means = name_some([player or "-"]), own.means
        if len(seasons) > 1:
            yield f"Player {name}"
        yield from _table(own, game)
        yield ""
        yield (
            f"{counted(len(own.games), 'game')}, {own.lost or 'none'} lost. "
            f"Skill {means.skill}, luck {means.luck_score}."
        )
        yield mean_line(own)
        yield from _trend(own)
        yield from _habits(own, game)
        yield ""
        figures = len(own.games), own.lost, f"{means.mean:.2f}", means.skill, means.luck_score
        table.append([name, *map(str, figures)])
    if len(seasons) > 1:
        yield from (*aligned(table, "<>>>>>"), "")
    yield _COLUMNS
    yield from doubt_lines("In some rows", [g for each in season.games for g in each.moves])


def _table(season: Season, game: Game) -> Iterator[str]:
    table = [["Game", " Score", *GRADE_HEADINGS, "Guesses"]]
    for number, review in enumerate(season.games, 1):
        words = " ".join(shown(game, grade.guess) for grade in review.moves)
        score = "X" if review.lost else str(review.score)
        table.append([str(review.date or number), score, *grade_cells(review), words])
    return aligned(table, "<>>>>><", gap=" ")


def _trend(season: Season) -> Iterator[str]:
    if season.trend:
        earlier, later = season.trend
        trend = (
            f"From the earlier half of the games to the later, your choices went from costing "
            f"{rounded(earlier.cost):.2f} to {rounded(later.cost):.2f} guesses a game, and your "
            f"mean from {earlier.mean:.2f} to {later.mean:.2f}."
        )
        yield from ("", *wrapped({"Trend": trend}))


def _habits(season: Season, game: Game) -> Iterator[str]:
    """The costs shown add up to that of the choices."""
    habits, rest = season.habits[:HABITS_SHOWN], season.habits[HABITS_SHOWN:]
    rows = [(describe_habit(habit, game), [habit]) for habit in habits]
    if rest:
        rows.append(("All other choices", rest))
    if rows:
        table = [
            [text, str(sum(h.times for h in group)), f"{sum(h.cost for h in group):.3f}"]
            for text, group in rows
        ]
        yield from ("", *aligned([["Costliest habits", "Times", "Cost a game"], *table], "<>>"))
