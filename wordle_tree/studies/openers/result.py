"""A ranking and its rows. Importing this needs neither numba nor numpy."""

from collections.abc import Iterable, Iterator
from copy import copy
from dataclasses import dataclass
from typing import Any, Literal, TypeVar, get_args

from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.game.tree import html_table
from wordle_tree.game.words import spelled
from wordle_tree.progress import Interrupted

Number = TypeVar("Number", int, float)
By = Literal["optimal", "entropy", "remaining", "minimax", "parts"]
RANKINGS: tuple[By, ...] = get_args(By)


@dataclass(frozen=True)
class RankedOpener:
    """An opener's place. Those that tie share a `rank`, and the next rank skips: 1, 2, 2, 4.

    By "optimal", `score` is the proved least total, weighted if the game is, and `mean` is that
    for each answer. Both are None if no tree fits the limit, and then so is `rank`, unless the
    objective is "misses". `misses` is the weight of the answers lost, under that objective.
    `worst` is the most guesses that the opener's best tree takes, under that objective or on
    request. `won_within` is the weight won by the guess that `within` names, and then takes the
    place of `score`, which is not proved. `rank` is the place among the words that were asked for,
    and `overall_rank` the place among all openers, where that is known. For a pair, `word` is both
    words with a space between.
    """

    rank: int | None
    word: str
    score: float | None
    mean: float | None = None
    worst: int | None = None
    misses: int | None = None
    overall_rank: int | None = None
    won_within: int | None = None


class Ranking(list[RankedOpener]):
    """A list of openers, best first, that knows how it was made.

    It is `proved` if no opener is missing from it. If not, a search was stopped: each figure is
    still exact, but the ranks are only among those listed. `is_bundled` says that it was read from
    a ranking that ships with the package.
    """

    def __init__(
        self,
        rows: Iterable[RankedOpener],
        game: Game,
        by: By,
        proved: bool = True,
        is_bundled: bool = False,
    ) -> None:
        super().__init__(rows)
        self.game, self.by, self.proved, self.is_bundled = game, by, proved, is_bundled
        self._objective, self._columns = Objective(), ["rank", "word", "score"]

    def as_dict(self) -> dict[str, Any]:
        """What `openers --json` prints. Only the command fills in `hard_mode_cost`."""
        names, objective = [*self._columns, "overall_rank"], self._objective
        return {
            "game": self.game.name,
            "by": self.by,
            "objective": objective.name if self.by == "optimal" else None,
            "within": objective.within,
            "proved": self.proved,
            "bundled": self.is_bundled,
            "hard_mode_cost": None,
            "openers": [{name: record[name] for name in names} for record in self.records()],
        }

    def leading(self, top: int | None) -> "Ranking":
        """The first `top` openers and all that tie with the last of them, or all for None."""
        return with_rows(self, [row for row in self if top is None or (row.rank or top + 1) <= top])

    def records(self) -> list[dict[str, object]]:
        """A flat dictionary for each row, with words as they are shown."""
        return [
            vars(row) | {"word": " ".join(spelled(self.game, word) for word in row.word.split())}
            for row in self
        ]

    def _repr_html_(self) -> str:
        records = self.records()
        empty = set(vars(self[0]) if self else ()).difference(
            name for record in records for name, value in record.items() if value is not None
        )
        rows = [{name: row[name] for name in row if name not in empty} for row in records]
        doubt = "" if self.proved else "; stopped early, so better ones may be missing"
        return html_table(f"Openers for {self.game.name}, by {self.by}{doubt}", rows)


class RankingInterrupted(Interrupted[Ranking]):
    """Ctrl-C stopped `rank_openers`. `result` lists what was known by then."""


def with_rows(ranking: Ranking, rows: Iterable[RankedOpener]) -> Ranking:
    """A ranking that was made in the same way, with other rows."""
    other = copy(ranking)
    other[:] = rows
    return other


def with_ranks(
    scores: Iterable[tuple[str, Number]], first: int = 1
) -> Iterator[tuple[int, str, Number]]:
    """The rank, word and score of each of these, which come best first."""
    ranks: dict[Number, int] = {}
    for place, (word, score) in enumerate(scores, first):
        yield ranks.setdefault(score, place), word, score
