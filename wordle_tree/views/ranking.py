"""A ranking of openers as a table with bars, as CSV and as JSON."""

import csv
import io
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import asdict, dataclass

from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.openers.result import RankedOpener
from wordle_tree.views.bars import bar
from wordle_tree.views.summary import describe_game

_BAR_WIDTH = 24
_SCORES = {
    "entropy": ("Bits", "By the entropy of the feedback: more is better"),
    "remaining": ("Left", "By the candidates left on average: fewer is better"),
    "minimax": ("Largest", "By the largest part: smaller is better"),
    "parts": ("Parts", "By the number of parts: more is better"),
}
_OBJECTIVES = {
    "expected": "By the least total, proved",
    "worst": "By the worst case and then the least total, proved",
    "misses": "By the fewest misses and, where a tree fits, the least total, proved",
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
class Report:
    """All that `openers` has to say."""

    game: Game
    moves: Sequence[Move]
    by: str
    objective: str
    ranking: Sequence[RankedOpener]
    hard_cost: HardCost | None = None

    @property
    def _fields(self) -> list[str]:
        """The fields of `RankedOpener` that this kind of ranking fills."""
        if self.by != "optimal":
            return ["rank", "word", "score"]
        return ["rank", "word", "score", "mean"] + [self.objective] * (self.objective != "expected")

    def _rows(self) -> list[dict[str, object]]:
        names = self._fields
        return [{name: getattr(opener, name) for name in names} for opener in self.ranking]

    def as_json(self) -> dict[str, object]:
        return {
            "game": self.game.name,
            "by": self.by,
            "objective": self.objective if self.by == "optimal" else None,
            "hard_mode_cost": self.hard_cost and asdict(self.hard_cost),
            "openers": self._rows(),
        }

    def as_csv(self) -> str:
        """A header and a row for each opener. An apostrophe keeps a word from being a formula."""
        text = io.StringIO()
        writer = csv.DictWriter(text, self._fields, lineterminator="\n")
        writer.writeheader()
        for opener, row in zip(self.ranking, self._rows(), strict=True):
            guard = "'" * opener.word.startswith(("=", "+", "-", "@"))
            writer.writerow(row | {"word": guard + opener.word})
        return text.getvalue()

    def lines(self) -> Iterator[str]:
        title, caption = _SCORES.get(self.by, ("Total", _OBJECTIVES[self.objective]))
        yield describe_game(self.game)
        if self.moves:
            yield "After " + ", ".join(map(" ".join, self.moves))
        if self.ranking:
            yield from (caption, *self._table(title))
        else:
            yield "No tree fits"
        if self.hard_cost:
            yield str(self.hard_cost)

    def _table(self, score_title: str) -> Iterator[str]:
        names, sharing = self._fields, Counter(opener.rank for opener in self.ranking)
        rows = [[score_title if name == "score" else name.title() for name in names]]
        for opener in self.ranking:
            tie = "=" * (opener.rank is not None and sharing[opener.rank] > 1)
            figures = [_figure(getattr(opener, name), self.by) for name in names[2:]]
            rows.append([tie + _figure(opener.rank, self.by), opener.word, *figures])
        widths = [max(map(len, column)) for column in zip(*rows, strict=True)]
        for row, ending in zip(rows, ["", *_bars(self.ranking)], strict=True):
            cells = [cell.rjust(width) for cell, width in zip(row, widths, strict=True)]
            cells[1] = row[1].ljust(widths[1])
            yield "  ".join([*cells, ending]).rstrip()


def _figure(number: float | None, by: str) -> str:
    if number is None:
        return "-"
    places = 5 if by == "entropy" else 4
    return f"{number:,}" if isinstance(number, int) else f"{number:,.{places}f}"


def _bars(ranking: Sequence[RankedOpener]) -> Iterator[str]:
    """Bars that shrink from the first opener to the last, unless their worst cases differ."""
    by_misses = any(opener.misses for opener in ranking)
    figures = [opener.misses if by_misses else opener.score for opener in ranking]
    known = [figure for figure in figures if figure is not None]
    is_mixed = len({opener.worst for opener in ranking if opener.worst}) > 1
    for figure in figures:
        if figure is None:
            yield "no tree fits"
        elif is_mixed or known[0] == known[-1]:
            yield ""
        else:
            share = (figure - known[-1]) / (known[0] - known[-1])
            yield bar((1 + share * (_BAR_WIDTH - 1)) / _BAR_WIDTH, _BAR_WIDTH)
