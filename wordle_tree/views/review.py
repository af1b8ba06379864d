"""What `review` says about a game, in words and as JSON."""

from collections.abc import Iterator
from dataclasses import asdict

from wordle_tree.play.review import Grade, Review
from wordle_tree.views.advice import counted, percent
from wordle_tree.views.board import shout, tile_row, wants_colour


def review_json(review: Review) -> dict[str, object]:
    return {"score": len(review.moves)} | asdict(review)


def review_lines(review: Review) -> Iterator[str]:
    grades, length = review.moves, len(review.moves[0].guess)
    board, best = length * (4 if wants_colour() else 2) + 2, max(length, 4)
    yield f"    {'Guess':<{board}}{'Left':>8}  {'Best':<{best}}{'Cost':>7}{'Luck':>7}"
    for row, grade in enumerate(grades, 1):
        yield (
            f"{row:>2}  {tile_row(grade.guess, grade.feedback)}{grade.remaining:>8,}  "
            f"{shout(grade.best_guess):<{best}}{_rounded(grade.cost):>7.2f}"
            f"{_rounded(grade.luck):>+7.2f}{_mark(grade.proved)}"
        )
    cost, luck = sum(grade.cost for grade in grades), sum(grade.luck for grade in grades)
    mark = _mark(all(grade.proved for grade in grades))
    yield ""
    yield (
        f"{counted(len(grades), 'guess')} = "
        f"{review.optimal_mean:.2f}{_mark(review.optimal_mean_proved)} with the best play "
        f"{_term(cost)}{mark} for your choices {_term(-luck)}{mark} for "
        f"{'bad' if _rounded(luck) < 0 else 'good'} luck"
    )
    yield from _remarks(grades)


def _rounded(figure: float) -> float:
    """Adding zero keeps a tiny negative figure from showing as -0.00."""
    return round(figure, 2) + 0.0


def _term(figure: float) -> str:
    return f"{'-' if _rounded(figure) < 0 else '+'} {abs(figure):.2f}"


def _mark(proved: bool) -> str:
    return "" if proved else "*"


def _remarks(grades: tuple[Grade, ...]) -> Iterator[str]:
    for row, grade in enumerate(grades, 1):
        if grade.chance < grade.best_chance:
            yield (
                f"Row {row}: {shout(grade.guess)} cut the chance of winning from "
                f"{percent(grade.best_chance)} to {percent(grade.chance)}."
            )
    if widened := [row for row, grade in enumerate(grades, 1) if grade.widened]:
        yield f"From row {widened[0]}, no listed answer fits: all legal words count, by commonness."
    if not all(grade.proved for grade in grades):
        yield "* Not proved: the time ran out (see --time-limit), or a win was no longer certain."
