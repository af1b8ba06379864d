"""What a strategy promises from a position."""

from collections.abc import Iterable
from dataclasses import dataclass

from wordle_tree.play.position import Position


@dataclass(frozen=True)
class Outlook:
    """A guess, and the figures of the strategy that goes on from it. They count this guess too.

    `lost` counts the candidates that would be found too late, and `risk` sums their stakes.
    `proved` is about the search that gave it: over all guesses, or for this guess alone.
    """

    guess: str
    expected: float
    worst: int
    chance: float
    lost: int
    risk: int
    proved: bool

    @classmethod
    def of(cls, position: Position, paths: Iterable[tuple[str, ...]], proved: bool) -> "Outlook":
        """The outlook of playing these guesses: a path for each candidate, which comes last."""
        routes, weights = list(paths), position.weights
        whole, left = sum(weights.values()), position.guesses_left
        lost = [path[-1] for path in routes if len(path) > left]
        return cls(
            guess=routes[0][0],
            expected=sum(weights[path[-1]] * len(path) for path in routes) / whole,
            worst=max(map(len, routes)),
            chance=(whole - sum(weights[word] for word in lost)) / whole,
            lost=len(lost),
            risk=sum(position.stakes[word] for word in lost),
            proved=proved,
        )

    @property
    def rank(self) -> tuple[int, bool, float, int]:
        """Less is better: winning comes first, and then winning soon."""
        return self.risk, self.lost > 0, self.expected, self.worst
