"""What a play promises from a situation, and how much of that is proved."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Literal

from wordle_tree.advice.situation import Situation
from wordle_tree.claims import Bounded, Scope
from wordle_tree.game.objectives import ObjectiveName

Source = Literal["tree", "search"]
_FIGURES: dict[ObjectiveName, int] = {"misses": 1, "within": 3, "expected": 5}
"""How many leading figures of a merit each objective speaks of."""


@dataclass(frozen=True)
class Outlook:
    """A guess, and the figures of the play that goes on from it. They count this guess too.

    Attributes:
        expected: The mean guesses until the answer is found, even if that is past the limit.
        counted: The same, with every lost game counted as one guess more than the limit.
        late: The targets that would be found too late.
        risk: What those losses cost: their stakes, or in a safe game their number.
        early: The chance of winning by the guess that the player aims at, if there is one.
        bound: The least that the leading figures of a merit can be in the `scope`, if known.
    """

    guess: str
    expected: float
    counted: float
    worst: int
    chance: float = 1.0
    late: tuple[str, ...] = ()
    risk: int = 0
    early: float = 0.0
    source: Source = "search"
    objective: ObjectiveName = "expected"
    bound: tuple[float, ...] = ()
    scope: Scope = "all"

    @classmethod
    def of(cls, situation: Situation, paths: Iterable[tuple[str, ...]]) -> "Outlook":
        """The unproved outlook of playing these guesses: a path for each target, which is last."""
        routes, weights, left = list(paths), situation.weights, situation.guesses_left
        needed = [(weights[path[-1]], len(path)) for path in routes if path[-1] in weights]
        whole, aim = sum(weights.values()), situation.guesses_to_aim
        late = tuple(sorted(path[-1] for path in routes if len(path) > left))
        total = sum(weight * count for weight, count in needed)
        excess = sum(weight * (count - left - 1) for weight, count in needed if count > left)
        return cls(
            guess=routes[0][0],
            expected=total / whole,
            counted=(total - excess) / whole,
            worst=max(count for _, count in needed),
            chance=(whole - sum(weights.get(word, 0) for word in late)) / whole,
            late=late,
            risk=len(late) if situation.game.safe else sum(situation.stakes[w] for w in late),
            early=sum(weight for weight, count in needed if count <= aim) / whole if aim else 0.0,
        )

    @property
    def merit(self) -> tuple[float, ...]:
        """Less is better: winning comes first, and then winning soon."""
        return self.risk, bool(self.late), -self.early, self.counted, self.expected

    @property
    def proved(self) -> bool:
        """Whether nothing in the scope is better by the objective."""
        return Bounded(self.merit[: _FIGURES[self.objective]], self.bound, self.scope).proved

    def claimed(self, objective: ObjectiveName, scope: Scope, is_least: bool = True) -> "Outlook":
        """With what the solver, or the maker of a tree, has shown of this very play."""
        bound = self.merit[: _FIGURES[objective]] if is_least else ()
        return replace(self, objective=objective, scope=scope, bound=bound)

    def against(self, best: "Outlook | None" = None) -> "Outlook":
        """As a play among all: proved only if it is as good as a best one that is."""
        if best and best.scope == "all":
            return replace(self, objective=best.objective, scope="all", bound=best.bound)
        return replace(self, scope="all", bound=())
