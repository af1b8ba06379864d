"""The objective for any scoring by turn, and its exact translation into whole steps."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sized
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, SupportsFloat

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_COST
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import (
    Criterion,
    Figures,
    Games,
    Misses,
    Objective,
    ObjectiveName,
)
from wordle_tree.game.words import counted

if TYPE_CHECKING:
    from fractions import Fraction

_LARGEST_DENOMINATOR = 10**5
_NOT_A_NUMBER = (
    "the points hold {!r:.40}, which is no finite number: give numbers such as 6,2.5,1/3"
)
_NOT_EXACT = (
    "the points are too large or too finely divided to be exact: round them to fewer digits"
)


@dataclass(frozen=True, init=False)
class Points(Objective):
    """The most expected points, for any scoring, such as `Points(6, 5, 4, 3, 2, 1, loss=0)`.

    `wins` has the points for a win on each guess up to the limit, and they must not rise. Without
    a `loss`, or in a safe game, the play must always win. With one, it may lose where that pays.
    A float counts as the fraction that it stands for, such as 1/3. Raises InputError.
    """

    wins: tuple[float, ...] = ()
    loss: float | None = None
    _is_safe: bool = field(default=False, repr=False, compare=False)

    name, has_proofs = "points", False
    optimal = "optimal in its expected points, proved {scope}"
    ranked_by = "the most expected points"
    columns = ("expected_points",)
    purpose = "to score the most points on average"

    def __init__(self, *wins: float, loss: float | None = None) -> None:
        loss = None if loss is None else _checked_number(loss)
        vars(self).update(wins=tuple(map(_checked_number, wins)), loss=loss)
        for earlier, later in pairwise(self.points):
            if later > earlier:
                raise InputError(
                    f"the points rise from {earlier} to {later}: give the first guess's points "
                    "first, and no more for any later guess or for a loss"
                )

    @classmethod
    def parse(cls, text: str) -> "Points":
        """The points in a text such as "1,0.5,1/3". `for_game` finds out if the last is a loss."""
        return cls(*map(_parsed_number, text.split(",")))

    def __repr__(self) -> str:
        loss = "" if self.loss is None else f", loss={self.loss}"
        return f"Points({', '.join(map(str, self.wins))}{loss})"

    @property
    def points(self) -> tuple[float, ...]:
        return self.wins if self.loss is None else (*self.wins, self.loss)

    @property
    def settings(self) -> dict[str, Any]:
        return {"points": ",".join(map(str, self.points))}

    @property
    def prices_a_loss(self) -> bool:
        return self.loss is not None and not self._is_safe

    def for_game(self, game: Game) -> "Points":
        limit, numbers = game.max_guesses, self.points
        if len(self.wins) != limit and (self.loss is not None or len(numbers) != limit + 1):
            raise InputError(
                f"there are points for {counted(len(self.wins), 'guess')}, and the game allows "
                f"{limit}: give one number for each guess, and perhaps one more for a loss"
            )
        fitted = Points(*numbers[:limit], loss=numbers[limit] if numbers[limit:] else None)
        vars(fitted)["_is_safe"] = game.safe
        weight = max(sum(game.weights or ()), len(game.guesses))
        if weight * sum(fitted._steps(limit)[0]) > MAX_COST:
            raise InputError(_NOT_EXACT)
        return fitted

    def without_losing(self) -> Objective:
        return Points(*self.wins)

    def _last(self, limit: int) -> tuple[float, ...]:
        """The points that a play may score with `limit` guesses left."""
        return (self.points if self.prices_a_loss else self.wins)[len(self.wins) - limit :]

    def _steps(self, limit: int) -> tuple[tuple[int, ...], "Fraction"]:
        """The smallest whole steps for the last `limit` guesses, and the points that 1 stands for.

        The step after k guesses is what a word loses by not being found by then.
        """
        drops = [earlier - later for earlier, later in pairwise(map(_fraction, self._last(limit)))]
        unit = _fraction(math.gcd(*(drop.numerator for drop in drops)) or 1)
        unit /= math.lcm(*(drop.denominator for drop in drops))
        return (0, *(int(drop / unit) for drop in drops)), unit

    def criteria(self, limit: int) -> list[Criterion]:
        steps, _ = self._steps(limit)
        if set(steps[1:]) == {1} and not self.prices_a_loss:  # Points that fall evenly.
            return super().criteria(limit)
        return [Criterion("points", limit, steps=steps)]

    def after(self, played: int) -> Objective:
        if played >= len(self.wins):
            return Objective()
        loss = self.loss if self.prices_a_loss else None
        return Points(*self.wins[played:], loss=loss) if played else self

    def for_move(self, played: int, limit: int) -> Objective:
        numbers = self._last(len(self.wins) - played)
        return Objective() if numbers[1:] and numbers[0] == numbers[-1] else self.after(played)

    def name_of(self, criterion: Criterion) -> ObjectiveName:
        is_own = criterion.limit <= len(self.wins) and criterion == self.last(criterion.limit)
        return self.name if is_own else Misses().name_of(criterion)

    def figures(self, games: Games) -> Figures:
        weights = Counter[float | None]()
        for weight, turn in games:
            weights[self.wins[int(turn) - 1] if turn <= len(self.wins) else self.loss] += weight
        if weights[None]:  # A game is lost, and no number says what that is worth.
            return {}
        total = sum(_fraction(each) * weights[each] for each in set(self.points))
        return {"expected_points": float(total / max(1, weights.total()))}

    def ranked(self, criterion: Criterion, cost: int, weight: int) -> dict[str, Any]:
        dropped = cost - criterion.cost([(weight, 1)], is_safe=False)
        top, (_, unit) = self.wins[-criterion.limit], self._steps(criterion.limit)
        return {"expected_points": float(_fraction(top) - unit * dropped / weight)}

    def gap(self, criterion: Criterion, cost: int, weight: int) -> float:
        return float(self._steps(criterion.limit)[1] * cost / weight)

    def values(self, costs_by: Callable[[Criterion], Any], left: int, weight: int) -> Any:
        if left == 0:  # The game is lost, so a search only has to say which guesses are legal.
            zeros = costs_by(Criterion("total", 1)).clip(0, 0)
            return zeros + (self.loss if self.prices_a_loss else -math.inf)
        criterion, (_, unit) = self.last(left), self._steps(left)
        dropped = costs_by(criterion) - criterion.cost([(weight, 1)], is_safe=False)
        return (float(self.wins[-left]) * weight - float(unit) * dropped) / weight

    def merit(self, figures: Figures) -> float:
        return figures.get("expected_points", self.points[-1]) - self.points[-1]

    def describe(self, figures: Figures, weights: Mapping[str, int]) -> dict[str, str]:
        return self.describe_move(figures, 0)

    def describe_move(self, figures: Figures, played: int) -> dict[str, str]:
        if not figures:
            return {"Points": "no average, since the points have no number for a lost game"}
        return {"Points": f"{figures['expected_points']:,.4f} on average, for the whole game"}

    def describe_check(self, figures: Figures) -> str:
        return f"It averages {figures['expected_points']:,.4f} points." if figures else ""

    def cells(self, figures: Figures) -> dict[str, str]:
        return {"Points": f"{figures['expected_points']:,.4f}" if figures else "-"}

    def describe_bound(self, bound: int, game: Game) -> str:
        most = self.ranked(
            self.last(game.max_guesses), bound, sum(game.weight_by_answer().values())
        )
        rounded_up = math.ceil(most["expected_points"] * 10**4) / 10**4
        return f"the expected points cannot be above {rounded_up:,.4f}"


def _parsed_number(text: str) -> float:
    numerator, slash, denominator = text.partition("/")
    try:
        return float(numerator) / (float(denominator) if slash else 1)
    except (ValueError, ZeroDivisionError):
        raise InputError(_NOT_A_NUMBER.format(text)) from None


def _checked_number(value: Any) -> float:
    """The value as an int or a float, which JSON can hold."""
    is_number = isinstance(value, SupportsFloat) and not isinstance(value, bool | str | Sized)
    if not is_number or value != value or abs(value) == math.inf:  # Only nan differs from itself.
        raise InputError(_NOT_A_NUMBER.format(value))
    if abs(value) >= 2**53:
        raise InputError(_NOT_EXACT)
    return int(value) if value == int(value) else float(value)


@lru_cache(maxsize=1024)
def _fraction(number: float) -> "Fraction":
    """The number as a decimal or, if that is long, as the simple fraction that it rounds."""
    from fractions import Fraction  # It takes some milliseconds, which only points should pay.

    decimal = Fraction(str(number))
    simple, is_short = (
        decimal.limit_denominator(_LARGEST_DENOMINATOR),
        float(f"{number:.14g}") == number,
    )
    return decimal if is_short or abs(float(simple) - number) > 2 * math.ulp(number) else simple
