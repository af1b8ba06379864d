"""What a search can minimise, and the words for how much of that it proved.

An `Objective` is what a person asks for. It owns its labels, its figures and its JSON, and it
lists its *criteria*: the costs that the kernels measure, in the order in which they are preferred.
"""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sized
from dataclasses import dataclass, field
from functools import lru_cache
from itertools import pairwise
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, SupportsFloat

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_COST, MAX_GUESSES, check_positive
from wordle_tree.game.model import Game
from wordle_tree.game.words import counted, percent

if TYPE_CHECKING:
    from fractions import Fraction

ObjectiveName = Literal["expected", "worst", "misses", "within", "points"]
Status = Literal["optimal", "feasible", "infeasible", "unknown"]
Scope = Literal["opening", "all"]
"""The plays that a claim compares: those that start with the same words, or all of them."""
Wins = Iterable[tuple[int, int]]
"""For each word that a play must find, its weight and the guess on which it is found."""
Games = Iterable[tuple[int, float]]
"""For each answer, its weight and the guesses of its whole game. A lost game has infinity."""
Figures = Mapping[str, float]
POLICIES = ("remaining", "entropy", "minimax", "parts", "simulation", "random")
"""The simple rules that a tree may follow in place of a search: see `policy_tree`."""
SETTINGS = ("within", "points")
"""The options that give an objective its numbers. Each is also a key of a result's JSON."""
_LARGEST_DENOMINATOR = 10**5
_NOT_A_NUMBER = (
    "the points hold {!r:.40}, which is no finite number: give numbers such as 6,2.5,1/3"
)
_NOT_EXACT = (
    "the points are too large or too finely divided to be exact: round them to fewer digits"
)


class Criterion(NamedTuple):
    """One cost that the kernels can measure.

    "total" is the weighted sum of guesses, among the plays that always win by guess `limit`.
    "misses" is the weight not won by then or, in a safe game, the number of words. "late" is the
    weight not won by then, among the plays that always win with `slack` more guesses. "fits"
    asks only whether some play always wins by then, and costs 0 if so.

    "points" is the sum of `steps[k]` times the weight that is still unfound after k guesses. With
    `limit` steps a play must always win by then. One more step is the price of a lost game.
    """

    measure: Literal["total", "misses", "late", "fits", "points"]
    limit: int
    slack: int = 0
    steps: tuple[int, ...] = ()

    @property
    def may_lose(self) -> bool:
        return self.measure == "misses" or len(self.steps) > self.limit

    @property
    def deepest(self) -> int:
        """The guess by which a play must have found every word."""
        return MAX_GUESSES if self.may_lose else self.limit + self.slack

    def cost(self, wins: Wins, is_safe: bool) -> int:
        if self.measure == "total":
            return sum(weight * turn for weight, turn in wins)
        if self.measure == "points":
            return sum(weight * sum(self.steps[:turn]) for weight, turn in wins)
        late = [weight for weight, turn in wins if turn > self.limit]
        return len(late) if is_safe and self.may_lose else sum(late)


NO_LIMIT = Criterion("total", MAX_GUESSES)


@dataclass(frozen=True)
class Objective:
    """The least total within the limit. It is also the base of the other objectives."""

    within: int | None = None

    name: ClassVar[ObjectiveName] = "expected"
    has_proofs: ClassVar[bool] = True
    is_joint: ClassVar[bool] = True
    """Whether all the subtrees of a tree must meet the same criterion."""
    optimal: ClassVar[str] = "optimal, proved {scope}"
    partly_optimal: ClassVar[str] = ""
    """What to say instead if `optimal` speaks of ties, and those were not settled."""
    ranked_by: ClassVar[str] = "the least total"
    columns: ClassVar[tuple[str, ...]] = ()
    """The fields of `ObjectiveColumns` that a ranking fills in."""
    proves: ClassVar[str] = "the least total"
    """What a checked proof shows that a tree has."""
    purpose: ClassVar[str] = ""
    """What a proved move is best for, if that is not the mean. Texts may name a field in braces."""

    @property
    def points(self) -> tuple[float, ...] | None:
        """The points for a win on each guess, and then for a loss if there are any."""
        return None

    @property
    def prices_a_loss(self) -> bool:
        """Whether a play may risk a game that could be won for certain."""
        return False

    @property
    def settings(self) -> dict[str, Any]:
        """Those of `SETTINGS` that it has. A tree serves only an objective with the same."""
        return {} if self.within is None else {"within": self.within}

    @property
    def key(self) -> str:
        """Its name and its settings, such as "within 3". A checkpoint is stored under this."""
        return " ".join(map(str, (self.name, *self.settings.values())))

    def given(self) -> dict[str, Any]:
        """The options that ask for this objective, by their names in `objective_of`."""
        return self.settings or ({} if self.name == Objective.name else {"objective": self.name})

    def for_game(self, game: Game) -> "Objective":
        """The objective as it applies to this game. Raises InputError if it does not fit."""
        return self

    def without_losing(self) -> "Objective":
        """The same aim, among the plays that always win."""
        return self

    def criteria(self, limit: int) -> list[Criterion]:
        """A play is valued by the first criterion that it meets, and an earlier one is better."""
        return [Criterion("total", limit)]

    def last(self, limit: int) -> Criterion:
        """The criterion that every play must meet, and that a tree's lower bound is about."""
        return self.criteria(limit)[-1]

    def after(self, played: int) -> "Objective":
        """The same aim, for the rest of a game in which so many guesses have been played."""
        return self

    def for_move(self, played: int, limit: int) -> "Objective":
        """As `after`, but the least total where all winning plays are equally good by this aim."""
        return self

    def name_of(self, criterion: Criterion) -> ObjectiveName:
        """The objective that a proof by this criterion speaks of."""
        return "misses" if criterion.may_lose else self.name

    def figures(self, games: Games) -> Figures:
        """What this objective adds to a result: see `Aimed`."""
        return {}

    def ranked(self, criterion: Criterion, cost: int, weight: int) -> dict[str, Any]:
        """The figures of a ranking's row that follow from its cost, with no tree grown."""
        return {"score": cost, "mean": cost / weight} if criterion.measure == "total" else {}

    def gap(self, criterion: Criterion, cost: int, weight: int) -> float:
        """What so much more cost means for one game on average."""
        return cost / weight

    def values(self, costs_by: Callable[[Criterion], Any], left: int, weight: int) -> Any:
        """What each guess is worth with so many `left`, given the array of costs by a criterion."""
        if self.name != Objective.name:
            raise InputError(
                f"the objective {self.name} gives a guess no single value: use Points, such as "
                "Points(1, 1, 1, 0, 0, 0) for the chance to win within 3"
            )
        return costs_by(self.last(left or MAX_GUESSES)) / weight

    def merit(self, figures: Figures) -> float:
        """How well a play with these figures meets the aim, apart from its mean. More is better."""
        return 0

    def describe(self, figures: Figures, weights: Mapping[str, int]) -> dict[str, str]:
        """The figures as rows of a report, each under its label."""
        return {}

    def describe_move(self, figures: Figures, played: int) -> dict[str, str]:
        """The same for advice on a move, after so many guesses have been played."""
        return {}

    def describe_check(self, figures: Figures) -> str:
        """A sentence on a player's own word. Hints show it, so it has no word of five letters."""
        return ""

    def cells(self, figures: Figures) -> dict[str, str]:
        """The figures as short cells of a table of moves, each under its heading."""
        return {}

    def describe_bound(self, bound: int, game: Game) -> str:
        """What a lower bound on the cost proves, in words."""
        return f"the {self._bounded(game.weights is not None, game.safe)} cannot be below {bound:,}"

    def _bounded(self, is_weighted: bool, is_safe: bool) -> str:
        """What a lower bound is a bound on, in words."""
        return "weighted total" if is_weighted else "total"


class Worst(Objective):
    """The least worst case, and then the least total."""

    name = "worst"
    optimal = "optimal, proved {scope}: the least worst case, and then the least total"
    ranked_by = "the worst case and then the least total"
    columns = ("worst",)
    proves = "the least worst case, then the least total"

    def criteria(self, limit: int) -> list[Criterion]:
        return [Criterion("total", guesses) for guesses in range(1, limit + 1)]

    def ranked(self, criterion: Criterion, cost: int, weight: int) -> dict[str, Any]:
        return super().ranked(criterion, cost, weight) | {"worst": criterion.limit}


class Misses(Objective):
    """The fewest games lost, and then the least total with each as one guess over the limit."""

    name, has_proofs, is_joint = "misses", False, False
    optimal = "optimal, proved {scope}: the fewest misses, and then the least total{capped}"
    partly_optimal = "optimal in its misses only, proved {scope}; a lower total may exist"
    ranked_by = "the fewest misses and, where a tree fits, the least total"
    columns = ("misses",)

    def criteria(self, limit: int) -> list[Criterion]:
        return [Criterion("total", limit), Criterion("misses", limit)]

    def name_of(self, criterion: Criterion) -> ObjectiveName:
        return "misses" if criterion.may_lose else "expected"

    def ranked(self, criterion: Criterion, cost: int, weight: int) -> dict[str, Any]:
        missed = cost if criterion.may_lose else 0
        return super().ranked(criterion, cost, weight) | {"misses": missed}

    def _bounded(self, is_weighted: bool, is_safe: bool) -> str:
        if is_safe:
            return "number of legal words lost"
        return "missed weight" if is_weighted else "misses"


class Within(Objective):
    """The most weight won by guess `within`, among the plays that never lose."""

    within: int
    name, has_proofs = "within", False
    optimal = "optimal, proved {scope}: the most wins within {within}, and then the least total"
    partly_optimal = (
        "optimal in its wins within {within} only, proved {scope}; a lower total may exist"
    )
    ranked_by = "the most wins within {within}, among the trees that never lose"
    columns = ("won_within",)
    purpose = "to win most often by guess {within}"

    def criteria(self, limit: int) -> list[Criterion]:
        due = min(self.within, limit)
        return [Criterion("late", due, limit - due)]

    def after(self, played: int) -> Objective:
        return Within(max(0, self.within - played))

    def for_move(self, played: int, limit: int) -> Objective:
        return self.after(played) if 0 < self.within - played < limit else Objective()

    def name_of(self, criterion: Criterion) -> ObjectiveName:
        return self.name if criterion.measure == "late" else Misses().name_of(criterion)

    def figures(self, games: Games) -> Figures:
        games = list(games)
        won = sum(weight for weight, turn in games if turn <= self.within)
        return {"won_within": won, "chance_within": won / max(1, sum(w for w, _ in games))}

    def ranked(self, criterion: Criterion, cost: int, weight: int) -> dict[str, Any]:
        return {"won_within": weight - cost}

    def merit(self, figures: Figures) -> float:
        return figures["chance_within"]

    def describe(self, figures: Figures, weights: Mapping[str, int]) -> dict[str, str]:
        won, whole = figures["won_within"], sum(weights.values())
        is_even = set(weights.values()) == {1}
        share = f"{won:,} of {whole:,} answers" if is_even else f"{won / whole:.2%} of the weight"
        return {"Within": f"{share} won within {self.within}"}

    def describe_move(self, figures: Figures, played: int) -> dict[str, str]:
        chance = percent(figures["chance_within"])
        return {"Within": f"{chance} to win by guess {self.within}"} if played < self.within else {}

    def describe_check(self, figures: Figures) -> str:
        chance = figures["chance_within"]
        return f"It wins by your target {percent(chance)} of the time." if chance else ""

    def cells(self, figures: Figures) -> dict[str, str]:
        return {"Within": percent(figures["chance_within"])}

    def _bounded(self, is_weighted: bool, is_safe: bool) -> str:
        return f"{'weight' if is_weighted else 'answers'} not won within {self.within}"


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


OBJECTIVES: dict[ObjectiveName, type[Objective]] = {
    kind.name: kind for kind in (Objective, Worst, Misses, Within, Points)
}
ObjectiveLike = ObjectiveName | Objective


@dataclass(frozen=True)
class ObjectiveColumns:
    """The base of a ranking's row. Each field is None unless the objective ranks by it."""

    worst: int | None = None
    misses: int | None = None
    won_within: int | None = None
    expected_points: float | None = None


class Aimed:
    """The base of a result that carries the `figures` of the objective that it was the `aim` of.

    Each property is None unless that objective has it, and each is a key of the result's JSON.
    """

    aim: Objective
    figures: Figures

    @property
    def within(self) -> int | None:
        """The guess by which the objective "within" aims to win."""
        return self.aim.within

    @property
    def won_within(self) -> int | None:
        """The weight of the answers that are won by that guess."""
        won = self.figures.get("won_within")
        return None if won is None else int(won)

    @property
    def chance_within(self) -> float | None:
        """The same as a share of all the weight."""
        return self.figures.get("chance_within")

    @property
    def points(self) -> tuple[float, ...] | None:
        """The numbers of the objective "points": for a win on each guess, and then for a loss."""
        return self.aim.points

    @property
    def expected_points(self) -> float | None:
        """The weighted mean of a whole game's points. None if it may be lost, with no `loss`."""
        return self.figures.get("expected_points")


def objective_of(
    objective: ObjectiveLike = "expected", within: int | None = None, points: str | None = None
) -> Objective:
    """The objective that these arguments or options ask for. Raises InputError."""
    check_positive("within", within)
    name = objective.name if isinstance(objective, Objective) else objective
    if not isinstance(name, str) or name not in OBJECTIVES:
        raise InputError(f"there is no objective {name!r:.40}: choose {', '.join(OBJECTIVES)}")
    if points is not None:
        if within is not None or name != Objective.name:
            other = f"--objective {name}" if within is None else "--within"
            raise InputError(f"--points is an objective of its own: drop it or {other}")
        return Points.parse(points)
    if within is not None:
        if name not in (Objective.name, Within.name):
            raise InputError(f"--within is an objective of its own: drop it or --objective {name}")
        return Within(within)
    if isinstance(objective, Objective):
        return objective
    if name == Within.name:
        raise InputError("the objective within needs a number of guesses: give --within N")
    if name == Points.name:
        raise InputError("the objective points needs its numbers: give Points(6, 5, 4, 3, 2, 1)")
    return OBJECTIVES[name]()
