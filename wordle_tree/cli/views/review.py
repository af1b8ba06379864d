"""What `review` says about one game or many: in words, as CSV and as JSON."""

import textwrap
from collections.abc import Iterable, Iterator
from dataclasses import replace
from typing import Any

from wordle_tree.advice.review import Grade, Review
from wordle_tree.advice.season import Habit, Season
from wordle_tree.cli.views import aligned, csv_text, move_row, shown
from wordle_tree.cli.views.advice import WIDTH, wrapped
from wordle_tree.game.model import Game
from wordle_tree.game.words import counted, name_some, percent

_GRADE_HEADINGS = ["Skill", " Cost", "Luck", "Saved "]
_DOUBTS = {
    "opener": "the best opener is not known for these weights and rules",
    "time": "the time ran out before the search was done (see --time-limit)",
    "risk": "a win was not certain, so the search proved only how much is lost",
    "aim": "the search proved how often the aim is met, and not the mean",
}
_KEY = """\
Skill, Cost     99 for a best guess; the guesses that yours loses on average
Luck, Saved     50 for ordinary feedback; the guesses that yours saved you"""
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
    """What the score is made of. Luck is the rest, so that the rounded terms add up exactly."""
    rest = rounded(rounded(score) - rounded(optimal) - rounded(cost))
    cause = "the risk you took" if was_risked else "bad luck" if rest > 0 else "good luck"
    choices = f"{_term(cost)} for your choices"
    return f"{optimal:.2f} with the best play {choices} {_term(rest)} for {cause}"


def rounded(figure: float) -> float:
    """Round to two places. Adding zero keeps a tiny negative figure from showing as -0.00."""
    return round(figure, 2) + 0.0


def _term(figure: float) -> str:
    return f"{'-' if rounded(figure) < 0 else '+'} {abs(figure):.2f}"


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
    saved = f"{rounded(graded.luck):+.2f}{' ' if graded.proved else '*'}"
    return [str(graded.skill), f"{rounded(graded.cost):.2f}", str(graded.luck_score), saved]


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


# Many games.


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
    return f"Mean {means.mean:.2f} = {_sum_line(means.mean, means.optimal_mean, means.cost)}"


def season_lines(season: Season, game: Game, players: list[str]) -> Iterator[str]:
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
        yield mean_line(own)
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
            f"{rounded(earlier.cost):.2f} to {rounded(later.cost):.2f} guesses a game, and your "
            f"mean from {earlier.mean:.2f} to {later.mean:.2f}."
        )
        yield from ("", *wrapped({"Trend": trend}))


def _habits(season: Season, game: Game) -> Iterator[str]:
    if habits := season.habits[:HABITS_SHOWN]:
        table = [[describe_habit(h, game), str(h.times), f"{h.cost:.3f}"] for h in habits]
        yield from ("", *aligned([["Costliest habits", "Times", "Cost a game"], *table], "<>>"))
