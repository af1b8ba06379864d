"""What `review` says about one game."""

import textwrap
from collections.abc import Iterable, Iterator

from wordle_tree.advice.review import Grade, Review
from wordle_tree.cli.views import aligned, move_row, shown
from wordle_tree.cli.views.advice import WIDTH, wrapped
from wordle_tree.game.model import Game
from wordle_tree.game.words import counted, percent

GRADE_HEADINGS = ["Skill", " Cost", "Luck", "Saved "]
_DOUBTS = {
    "opener": "the best opener is not known for these weights and rules",
    "time": "the time ran out before the search was done (see --time-limit)",
    "risk": "a win was not certain, so the search proved only how much is lost",
    "aim": "the search proved how often the aim is met, and not the mean",
}
_COLUMNS = """\
Before, After   the words that could be the answer, before and after the guess
Skill, Cost     99 for a best guess; the guesses that yours loses on average
Luck, Saved     50 for ordinary feedback; the guesses that yours saved you
Best, Familiar  the best guess, and the best found among well-known words"""


def review_lines(review: Review, game: Game) -> Iterator[str]:
    yield from _table(review, game)
    yield ""
    yield f"{_outcome(review, game)} Skill {review.skill}, luck {review.luck_score}."
    score, was_risked = counted(review.score, "guess"), any(_risked(review, game))
    yield sum_line(score, review.optimal_mean, review.cost, review.luck, was_risked)
    yield from _remarks(review.moves, game)
    yield from _best_lines(review, game)
    yield ""
    yield _COLUMNS
    for row, grade in enumerate(review.moves, 1):
        yield from doubt_lines(f"Row {row}", [grade])


def doubt_lines(place: str, grades: Iterable[Grade]) -> Iterator[str]:
    """A footnote for each cause that keeps some of these figures from being exact."""
    for doubt in dict.fromkeys(grade.doubt for grade in grades if grade.doubt):
        yield from textwrap.wrap(f"* {place}: {_DOUBTS[doubt]}.", WIDTH, subsequent_indent="  ")


def sum_line(score: str, optimal: float, cost: float, luck: float, was_risked: bool = False) -> str:
    cause = "bad luck" if rounded(luck) < 0 else "good luck"
    return (
        f"{score} = {optimal:.2f} with the best play {_term(cost)} for your choices "
        f"{_term(-luck)} for {'the risk you took' if was_risked else cause}"
    )


def _risked(review: Review, game: Game) -> Iterator[int]:
    """In a safe game that was lost, the rows that gave up a win that was certain."""
    for row, grade in enumerate(review.moves if game.safe and review.lost else (), 1):
        if grade.lost and not grade.best_lost:
            yield row


def rounded(figure: float) -> float:
    """Adding zero keeps a tiny negative figure from showing as -0.00."""
    return round(figure, 2) + 0.0


def _term(figure: float) -> str:
    return f"{'-' if rounded(figure) < 0 else '+'} {abs(figure):.2f}"


def _table(review: Review, game: Game) -> Iterator[str]:
    table = [["", "Guess", "Before", "After", *GRADE_HEADINGS, "Best", "Familiar"]]
    for row, grade in enumerate(review.moves, 1):
        move = move_row(game, grade.guess, grade.feedback)
        sizes = f"{grade.remaining:,}", f"{grade.remaining_after:,}"
        familiar = shown(game, grade.best_familiar or "-")
        best = shown(game, grade.best_guess)
        table.append([f"{row:>2} ", move, *sizes, *grade_cells(grade), f"{best} ", familiar])
    return aligned(table, "><>>>>>><<", gap=" ")


def grade_cells(graded: Grade | Review) -> list[str]:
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
    """The line of the best play from each row where the player left it."""
    left = [(row, g) for row, g in enumerate(review.moves, 1) if g.best_guess != g.guess]
    if review.answer and left:
        yield from ("", "The best play would have gone on like this:")
        for row, grade in left:
            words = " ".join(shown(game, word) for word in grade.best_line)
            won = grade.best_line[-1] == review.answer
            end = f"won in {row - 1 + len(grade.best_line)}" if won else "lost"
            yield from wrapped({f"Row {row}": f"{words} ({end})"})
