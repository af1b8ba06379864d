"""A ranking of openers and its rows. Importing this needs neither numba nor numpy."""

from copy import copy
from dataclasses import dataclass
from typing import Any, Literal

from wordle_tree.game.model import Game
from wordle_tree.game.objectives import SETTINGS, Objective, ObjectiveColumns
from wordle_tree.game.serialise import plain
from wordle_tree.game.tree import html_table
from wordle_tree.game.words import spelled
from wordle_tree.progress import Interrupted

By = Literal["optimal", "entropy", "remaining", "minimax", "parts"]
SCORES = {
    "optimal": ("Total", "total guesses (fewer is better)"),
    "entropy": ("Bits", "entropy in bits (more is better)"),
    "remaining": ("Left", "mean candidates left (fewer is better)"),
    "minimax": ("Largest", "largest part (smaller is better)"),
    "parts": ("Parts", "number of parts (more is better)"),
}
"""For each way to rank, the heading of its scores and what they are."""


@dataclass(frozen=True)
class _Place:
    """The fields that every ranking has. As a separate base, they come before the objective's."""

    rank: int | None
    word: str
    score: float | None = None
    mean: float | None = None
    gap: float | None = None
    overall_rank: int | None = None


@dataclass(frozen=True)
class RankedOpener(ObjectiveColumns, _Place):
    """An opener's place. Those that tie share a `rank`, and the next rank skips: 1, 2, 2, 4.

    Attributes:
        rank: Its place among the words that were asked for. None if no tree fits the limit, unless
            the objective is "misses".
        word: The opener. For a pair, both words with a space between.
        score: Its one-step score or, by "optimal", its proved least total, weighted if the game is.
            None if no tree fits, or if the objective proves another figure in its place.
        mean: That total for each answer.
        gap: How far its one-step score, or its cost for each answer, is behind the best that is
            known, even if that opener is not listed. For a total, this is the gap between means.
        overall_rank: Its place among all openers, where that is known.
        worst: The most guesses that its best tree takes, under that objective or on request.
        misses: The weight of the answers that it loses, under that objective.
        won_within: The weight that it wins by the guess that `within` names.
        expected_points: The mean points of a whole game. The `gap` is then in points too.
    """


class Ranking(list[RankedOpener]):
    """A list of openers, best first, that knows how it was made.

    It is `proved` if no opener is missing from it. If not, a search was stopped: each figure is
    still exact, but the ranks are only among those listed. `is_bundled` says that it was read from
    a ranking that ships with the package. `opener_count` is the number of words that an
    `overall_rank` is out of, or None for pairs, for strings, and where it is not known.
    """

    def __init__(self, game: Game, by: By, aim: Objective, worst_case: bool) -> None:
        self.game, self.by, self._aim = game, by, aim
        self.proved = self.is_bundled = False
        self.opener_count: int | None = None
        figures = ["mean", "worst"] if worst_case else ["mean"] if by == "optimal" else []
        self._columns = list(dict.fromkeys(["rank", "word", "score", *figures, *aim.columns]))

    def as_dict(self) -> dict[str, Any]:
        """What `openers --json` prints. Only the command fills in `hard_mode_cost` and `safest`."""
        names = [*self._columns, "gap", "overall_rank"]
        return plain(
            {name: getattr(self._aim, name) for name in SETTINGS},
            game=self.game.name,
            by=self.by,
            objective=self._aim.name if self.by == "optimal" else None,
            proved=self.proved,
            bundled=self.is_bundled,
            opener_count=self.opener_count,
            hard_mode_cost=None,
            safest=[],
        ) | {"openers": [{name: record[name] for name in names} for record in self.records()]}

    def leading(self, top: int | None) -> "Ranking":
        """The first `top` openers and all that tie with the last of them, or all for None."""
        leaders = copy(self)
        leaders[:] = [row for row in self if top is None or (row.rank and row.rank <= top)]
        return leaders

    def records(self) -> list[dict[str, object]]:
        """A flat dictionary for each row, with words as they are shown."""
        return [
            vars(row) | {"word": " ".join(spelled(self.game, word) for word in row.word.split())}
            for row in self
        ]

    def _filled_columns(self) -> set[str]:
        return {name for row in self for name, value in vars(row).items() if value is not None}

    def _repr_html_(self) -> str:
        filled = self._filled_columns()
        rows = [{name: row[name] for name in row if name in filled} for row in self.records()]
        stopped = "" if self.proved else "; stopped early, so better ones may be missing"
        return html_table(f"Openers for {self.game.name}, by {self.by}{stopped}", rows)


class RankingInterrupted(Interrupted[Ranking]):
    """Ctrl-C stopped `rank_openers`. `result` lists what was known by then."""
