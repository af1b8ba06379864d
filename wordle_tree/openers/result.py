"""One line of a ranking. Importing this needs neither numba nor numpy."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, TypeVar, get_args

Number = TypeVar("Number", int, float)
By = Literal["optimal", "entropy", "remaining", "minimax", "parts"]
RANKINGS: tuple[By, ...] = get_args(By)


@dataclass(frozen=True)
class RankedOpener:
    """An opener's place. Those that tie share a `rank`, and the next rank skips: 1, 2, 2, 4.

    By "optimal", `score` is the proved least total, weighted if the game is, and `mean` is that
    for each answer. Both are None if no tree fits the limit, and then so is `rank`, unless the
    objective is "misses". `worst` (the guesses that guarantee a win) and `misses` (the weight of
    the answers lost) are set only by the objective of the same name.
    """

    rank: int | None
    word: str
    score: float | None
    mean: float | None = None
    worst: int | None = None
    misses: int | None = None


def with_ranks(
    scores: Iterable[tuple[str, Number]], first: int = 1
) -> Iterator[tuple[int, str, Number]]:
    """The rank, word and score of each of these, which come best first."""
    ranks: dict[Number, int] = {}
    for place, (word, score) in enumerate(scores, first):
        yield ranks.setdefault(score, place), word, score


def leading(ranking: Sequence[RankedOpener], top: int | None) -> list[RankedOpener]:
    """The first `top` openers and all that tie with the last of them, or all for None."""
    return [opener for opener in ranking if top is None or (opener.rank or top + 1) <= top]
