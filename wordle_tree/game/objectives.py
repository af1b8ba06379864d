"""What a search can minimise, and the words for how much of that it proved.

An `Objective` is what a person asks for. It owns its labels, its figures and its JSON, and it
lists its *criteria*: the costs that the kernels measure, in the order in which they are preferred.
"""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, ClassVar, Literal, NamedTuple

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.words import percent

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
