"""What a position answers with: a `Choice`, or a `BuildResult` around one. This needs no numpy."""

import math
from collections import Counter
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any, Literal, NamedTuple

from wordle_tree.game.aims import objective_of
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import (
    Aimed,
    Criterion,
    Figures,
    Objective,
    ObjectiveName,
    Scope,
    Status,
)
from wordle_tree.game.rules import Move, respond
from wordle_tree.game.serialise import plain
from wordle_tree.game.tree import Claim, Node, Rule, Tree, lost_words
from wordle_tree.game.vocabulary import vocabulary_name
from wordle_tree.progress import Interrupted

if TYPE_CHECKING:
    from wordle_tree.search.position import Position


class Play(NamedTuple):
    """A strategy from some position on, and the guess, counted from there, that finds each word."""

    root: Node
    turns: dict[str, int]


@dataclass(frozen=True)
class Choice(Aimed):
    """A guess and the play that follows it. The figures count from this guess on.

    Attributes:
        cost: What this play costs by its `objective`. For "expected" that is the total, among the
            plays that always win in time; for "worst", the total among those that need no more
            guesses than this one; for "misses", the weight lost; for "within", the weight that is
            not won by that guess; and for "points", a whole number that falls as they rise.
        lower_bound: No play in the scope costs less than this.
        proved: Whether no play in the scope is better.
        scope: Whether the bound holds for "all" guesses, or for this guess or "opening" alone.
        rank: Its place in a ranking that was finished. Those that tie share a place.
        source: Whether it comes from a "search", a "tree" or a shipped "ranking".
        ties_settled: Whether it is also proved that no play of this cost in the scope has a lower
            `capped_mean`.
    """

    position: "Position" = field(repr=False, compare=False)
    aim: Objective = field(repr=False)
    criterion: Criterion = field(repr=False)
    guess: str
    cost: int
    lower_bound: int = 0
    proved: bool = False
    scope: Scope = "all"
    rank: int | None = None
    source: Literal["search", "tree", "ranking"] = "search"
    opening: tuple[str, ...] = field(default=(), repr=False)
    ties_settled: bool = field(default=False, repr=False)
    _play: Play | None = field(default=None, repr=False, compare=False)

    @classmethod
    def of(cls, position: "Position", aim: Objective, play: Play) -> "Choice":
        """An unproved choice, which is valued by the first criterion that its play meets."""
        deepest, weights = max(play.turns.values()), position.weights
        criterion = next(each for each in position.criteria(aim) if deepest <= each.deepest)
        wins = [(weights.get(word, 0), turn) for word, turn in play.turns.items()]
        cost = criterion.cost(wins, position.whole_game.safe)
        return cls(position, aim, criterion, play.root.guess, cost, _play=play)

    def claiming(self, scope: Scope, is_best: bool) -> "Choice":
        """The same play, with the claim that none in the scope is better, or with no claim."""
        bound = self.cost if is_best else 0
        return replace(self, scope=scope, proved=is_best, lower_bound=bound, ties_settled=False)

    @cached_property
    def play(self) -> Play:
        """The strategy. A ranking finds only costs, so its plays are grown when first read."""
        return self._play or self.position._grow(self)

    @property
    def objective(self) -> ObjectiveName:
        """What `cost`, `lower_bound` and `proved` are about."""
        return self.aim.name_of(self.criterion)

    @property
    def _wins(self) -> list[tuple[int, int]]:
        return [(weight, self.play.turns[word]) for word, weight in self.position.weights.items()]

    @cached_property
    def total(self) -> int:
        """The guesses that this play needs, summed over the candidates by their weights."""
        if self.criterion.measure == "total":
            return self.cost
        return sum(weight * turn for weight, turn in self._wins)

    @property
    def mean(self) -> float:
        """The guesses that it needs on average, even where that is past the limit."""
        return self.total / self.position.weight

    @cached_property
    def capped_mean(self) -> float:
        """The mean if a lost game counts as one guess more than the limit, as it does in grades."""
        if not self.late:
            return self.mean
        cap = self.position.guesses_left + 1
        return sum(weight * min(turn, cap) for weight, turn in self._wins) / self.position.weight

    @property
    def _is_mean_proved(self) -> bool:
        """Whether it is proved best, and no play that is as good has a lower `capped_mean`."""
        has_no_choice = self.position.guesses_left <= 1 or len(self.position.weights) <= 2
        return self.proved and (self.objective == "expected" or self.ties_settled or has_no_choice)

    @cached_property
    def worst(self) -> int:
        """The most guesses that a candidate needs. A shipped ranking knows only the limit."""
        if self.source == "ranking":
            return self.position.guesses_left
        return max(turn for _, turn in self._wins)

    @cached_property
    def late(self) -> tuple[str, ...]:
        """The words that would be found too late. In a safe game they may be any legal words."""
        left = self.position.guesses_left
        if self.criterion.deepest <= left:
            return ()
        return tuple(sorted(word for word, turn in self.play.turns.items() if turn > left))

    @property
    def misses(self) -> int:
        """How many words would be found too late."""
        return len(self.late)

    @property
    def chance(self) -> float:
        """The chance of winning within the limit."""
        weights, whole = self.position.weights, self.position.weight
        return (whole - sum(weights.get(word, 0) for word in self.late)) / whole

    @cached_property
    def figures(self) -> Figures:  # type: ignore[override]
        """What the objective that was asked for adds, such as `won_within`."""
        position, played = self.position, len(self.position.moves)
        if self.objective == "points":  # They follow from the cost, with no play grown.
            return self.aim.ranked(self.criterion, self.cost, position.weight)
        # These are generators, so that an objective without figures grows no play.
        wins = ((weight, self.play.turns[word]) for word, weight in position.weights.items())
        left = position.guesses_left
        return self.aim.figures(
            (w, played + turn if turn <= left else math.inf) for w, turn in wins
        )

    @property
    def merit(self) -> float:
        """How well it meets that objective, apart from its mean. More is better."""
        return self.aim.merit(self.figures)

    @property
    def order(self) -> tuple[float, ...]:
        """A key that sorts choices from best to worst: by losses, by merit and by mean.

        Where the aim has a price for a loss, the merit comes first.
        """
        game, weights = self.position.whole_game, self.position.weights
        loss = game.loss([weights.get(word, 0) for word in self.late])
        first = -self.merit if self.aim.prices_a_loss else 0
        return first, *loss, -self.merit, self.capped_mean

    @cached_property
    def tree(self) -> Tree:
        """The whole play, as a tree for the position's `game`."""
        return self._tree_for(self.objective)

    def _tree_for(self, objective: ObjectiveName) -> Tree:
        """The tree, with a claim that names this objective."""
        position, turns = self.position, self.play.turns
        is_own = objective == self.aim.name
        aim = self.aim.after(len(position.moves)) if is_own else objective_of(objective)
        fixed = self.opening if len(self.opening) > 1 else ()
        claim = replace(Claim.of(aim), scope=self.scope, opening=fixed)
        if position._is_as_its_game(self.criterion):
            total = sum(map(turns.__getitem__, position.game.answers))
            status: Status = "optimal" if self.proved else "feasible"
            claim = replace(claim, status=status, total=total, lower_bound=self.lower_bound)
        return Tree(position.game, self.play.root, claim)

    def as_dict(self) -> dict[str, Any]:
        """The figures, as plain values."""
        names = ("total", "mean", "objective", "worst", "misses", "chance")
        return plain(self, **{name: getattr(self, name) for name in names})

    def __getstate__(self) -> dict[str, Any]:
        """A pickle holds the play, so that reading it needs no search."""
        return vars(self) | {"_play": self.play}


@dataclass(frozen=True)
class Obstacle:
    """Answers that no strategy tells apart in time once `moves` have been played.

    `move` is the last of them. In a safe game, the answers may be any legal words.
    """

    move: Move
    answers: tuple[str, ...]
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class BuildResult(Aimed):
    """The outcome of `build_tree`, for the `game`, `opening` and `objective` that were asked for.

    `tree` is None when the status is "infeasible" or "unknown". `lower_bound` is proved: no tree
    within the limit has a smaller weighted total. For the objective "worst" that limit is this
    tree's own worst case. For "misses" the bound is on the weight missed, and for "within" on the
    weight that is not won by then. For "points" it is on the cost that docs/rules.md defines.
    `ties_settled` is as in `Choice`. `search_seconds` leaves out compiling and filling the feedback
    matrix. `scans` and `guesses_tried` count the work done, and are repeatable on one thread.

    If a proof was asked for, `proof` holds the contents of its file, or else `proof_problem`
    says why there is none.

    If rules were asked for, `most_rules` is their number, and `status` and `lower_bound` speak of
    the charts with no more ends. The tree's own claim still compares it with all trees. `compared`
    then has the best result with one second word, and the best without a chart, under "one_word"
    and "no_chart". The first is left out if it was not proved in time.
    """

    game: Game = field(repr=False)
    aim: Objective = field(repr=False)
    opening: tuple[str, ...]
    status: Status
    tree: Tree | None = None
    lower_bound: int | None = None
    obstacle: Obstacle | None = None
    search_seconds: float = 0
    scans: int = 0
    guesses_tried: int = 0
    proof: bytes | None = field(default=None, repr=False)
    proof_problem: str | None = None
    ties_settled: bool = field(default=False, repr=False)
    most_rules: int | None = field(default=None, repr=False)
    compared: dict[str, "BuildResult"] = field(default_factory=dict, repr=False, compare=False)

    @property
    def rules(self) -> tuple[Rule, ...]:
        """The flow chart for the second guess, if there is one. Play the first rule that fits."""
        return self.tree.claim.rules if self.tree else ()

    @property
    def objective(self) -> ObjectiveName:
        """The name of what was minimised."""
        return self.aim.name

    @property
    def figures(self) -> Figures:  # type: ignore[override]
        """What the objective adds, such as `won_within`."""
        if self.tree is None:
            return {}
        weights, paths = self.game.weight_by_answer(), self.tree.paths
        return self.aim.figures((weights[word], len(path)) for word, path in paths.items())

    def as_dict(self) -> dict[str, Any]:
        """What `build --json` prints. Only the command fills in `file` and `proof`."""
        tree, obstacle = self.tree, self.obstacle
        opening = tree.opening if tree else self.opening
        score = ("total", "weighted_total", "mean", "worst", "histogram", "misses")
        values = plain(
            replace(self, tree=None),
            (),
            objective=self.objective,
            scope="opening" if self.opening else "all",
            opener=opening[0] if opening else None,
            opening=opening,
            opening_ends=tree and [moves for moves, _ in early_ends(tree)],
            vocabulary=vocabulary_name(self.game) or "own",
            safe=self.game.safe,
            **{name: tree and getattr(tree.score, name) for name in score},
            lost=tree and len(lost_words(tree)),
            **self.figures,
            obstacle=obstacle and vars(obstacle) | {"feedback": obstacle.move[1]},
            rules=self.rules if self.most_rules else None,
            compared=self.compared or None,
            file=None,
            proof=None,
        )
        del values["tree"]
        return values


class BuildInterrupted(Interrupted[BuildResult]):
    """Ctrl-C stopped `build_tree`. `result` holds the best tree so far."""


def early_ends(tree: Tree) -> list[tuple[tuple[Move, ...], int]]:
    """The moves after which the mode forbids the opening's next word, and how many answers fit.

    The earliest come first, and then those with the most answers.
    """
    ends, opening, rule = Counter[tuple[Move, ...]](), tree.opening, tree.game.feedback
    for answer, path in tree.paths.items() if len(opening) > 1 else ():
        pairs = zip(path, opening, strict=False)
        if kept := next((turn for turn, pair in enumerate(pairs) if pair[0] != pair[1]), 0):
            ends[tuple((word, respond(word, answer, rule)) for word in path[:kept])] += 1
    return sorted(ends.items(), key=lambda end: (len(end[0]), -end[1], end[0]))
