"""A ranking of openers as a table with bars, as CSV and as JSON."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass
from typing import Any

from wordle_tree.cli.views import aligned, bar, csv_text, describe_game
from wordle_tree.game.rules import Move
from wordle_tree.game.words import spelled
from wordle_tree.studies.openers.result import Ranking

_BAR_WIDTH = 24
_SCORES = {
    "entropy": ("Bits", "By the entropy of the feedback: more is better"),
    "remaining": ("Left", "By the candidates left on average: fewer is better"),
    "minimax": ("Largest", "By the largest part: smaller is better"),
    "parts": ("Parts", "By the number of parts: more is better"),
}


@dataclass(frozen=True)
class HardCost:
    """The entropy that hard mode takes from the guess after an opener."""

    opener: str
    bits: float
    answers: int

    def __str__(self) -> str:
        return (
            f"After {self.opener}, hard mode costs {self.bits:.4f} bits on the second guess "
            f"and affects {self.answers:,} answers"
        )


@dataclass(frozen=True)
class RankingReport:
    """All that `openers` has to say."""

    ranking: Ranking
    moves: Sequence[Move]
    hard_cost: HardCost | None

    def as_json(self) -> dict[str, object]:
        """The object that `--json` prints."""
        cost = self.hard_cost and asdict(self.hard_cost)
        return self.ranking.as_dict() | {"hard_mode_cost": cost}

    def as_csv(self) -> str:
        """A header and a row for each opener."""
        return csv_text(self.ranking._columns, self.ranking.records())

    def lines(self) -> Iterator[str]:
        """What is printed for a person to read."""
        ranking, objective = self.ranking, self.ranking._objective
        by = objective.ranked_by.format(within=(objective.within or 0) + len(self.moves))
        title, caption = _SCORES.get(ranking.by, ("Total", f"By {by}, proved"))
        yield describe_game(ranking.game)
        if self.moves:
            played = (f"{spelled(ranking.game, word)} {tiles}" for word, tiles in self.moves)
            yield "After " + ", ".join(played)
        if not ranking:
            yield "No tree fits" if ranking.proved else "Stopped before any figure was known"
        elif ranking.proved:
            yield from (caption, *self._table(title))
        else:
            yield "Stopped early: each figure is exact, but better choices may be missing"
            yield from self._table(title)
        if self.hard_cost:
            yield str(self.hard_cost)

    def _table(self, score_title: str) -> Iterator[str]:
        ranking, names = self.ranking, self.ranking._columns
        if "won_within" in names:  # No total is proved.
            names = [name for name in names if name not in ("score", "mean")]
        titles = {"score": score_title, "won_within": "Won", "overall_rank": "Overall"}
        sharing = Counter(opener.rank for opener in ranking)
        rows = [[*(titles.get(name, name.title()) for name in names), ""]]
        bars = _bars(ranking)
        for opener, record, ending in zip(ranking, ranking.records(), bars, strict=True):
            rank, word, *figures = (_cell(record[name], ranking.by) for name in names)
            is_tied = opener.rank is not None and sharing[opener.rank] > 1
            rows.append(["=" * is_tied + rank, word, *figures, ending])
        return aligned(rows, "><" + ">" * (len(names) - 2) + "<")


def _cell(value: Any, by: str) -> str:
    if value is None or isinstance(value, str):
        return value or "-"
    places = 5 if by == "entropy" else 4
    return f"{value:,}" if isinstance(value, int) else f"{value:,.{places}f}"


def _bars(ranking: Ranking) -> Iterator[str]:
    """Bars that shrink from the first opener to the last, unless worst cases decide the order."""
    by_misses = any(opener.misses for opener in ranking)
    figures = [
        row.misses if by_misses else row.won_within if row.score is None else row.score
        for row in ranking
    ]
    known = [figure for figure in figures if figure is not None]
    is_mixed = (
        "worst" in ranking._objective.columns
        and len({row.worst for row in ranking if row.worst}) > 1
    )
    for figure in figures:
        if figure is None:
            yield "no tree fits"
        elif is_mixed or known[0] == known[-1]:
            yield ""
        else:
            share = (figure - known[-1]) / (known[0] - known[-1])
            yield bar((1 + share * (_BAR_WIDTH - 1)) / _BAR_WIDTH, _BAR_WIDTH)
