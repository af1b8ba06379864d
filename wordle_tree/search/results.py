"""What a position answers. Each is a view of a `Bounded`. Importing this needs no numpy."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, NamedTuple

from wordle_tree.claims import Scope, Status, plain
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import ObjectiveName
from wordle_tree.game.rules import Move, respond
from wordle_tree.game.tree import Tree, lost_words
from wordle_tree.game.vocabulary import vocabulary_name
from wordle_tree.progress import Interrupted


class Play(NamedTuple):
    """What follows from playing a strategy out."""

    worst: int
    misses: int
    make_tree: Callable[[], Tree]


@dataclass(frozen=True)
class Choice:
    """A guess and the play that follows it. The figures count from this guess on.

    Attributes:
        total: The guesses that this play needs, summed over the candidates by their weights.
        objective: What `lower_bound` and `proved` are about. For "expected" it is the total, among
            the plays that always win in time; for "worst", the total among those that need no more
            guesses than this one; for "misses", the weight lost; and for "within", the weight that
            is not won by that guess.
        scope: Whether the bound holds for "all" guesses, or for this guess or "opening" alone.
        proved: Whether no play in the scope is better.
        rank: Its place in a ranking that was finished. Those that tie share a place.
        won_within: The weight won by the guess that `within` names, if that was asked.
    """

    guess: str
    total: int
    mean: float
    lower_bound: int
    proved: bool
    objective: ObjectiveName
    scope: Scope
    _play_out: Callable[[], Play] = field(repr=False, compare=False)
    rank: int | None = None
    won_within: int | None = None

    @cached_property
    def _play(self) -> Play:
        return self._play_out()

    @cached_property
    def worst(self) -> int:
        """The most guesses that a candidate needs."""
        return self._play.worst

    @cached_property
    def misses(self) -> int:
        """How many words would be found too late."""
        return self._play.misses

    @cached_property
    def tree(self) -> Tree:
        """The whole play, as a tree for the position's `game`."""
        return self._play.make_tree()

    def as_dict(self) -> dict[str, Any]:
        """The figures, as plain values."""
        names = "guess total mean lower_bound proved objective scope rank won_within worst misses"
        return {name: getattr(self, name) for name in names.split()}

    def __getstate__(self) -> dict[str, Any]:
        """A pickle has the play worked out, and so needs no solver."""
        return self.as_dict() | {"tree": self.tree, "_play_out": None}


@dataclass(frozen=True)
class Obstacle:
    """Answers that no strategy tells apart in time once `moves` have been played.

    `move` is the last of them. In a safe game, the answers may be any legal words.
    """

    move: Move
    answers: tuple[str, ...]
    moves: tuple[Move, ...] = ()


@dataclass(frozen=True)
class BuildResult:
    """The outcome of `build_tree`, for the `game`, `opening`, `objective` and `within` asked.

    `tree` is None when the status is "infeasible" or "unknown". `lower_bound` is proved: no tree
    within the limit has a smaller weighted total. For the objective "worst" that limit is this
    tree's own worst case. For "misses" the bound is on the weight missed, and for "within" on the
    weight that is not won by then. `search_seconds` leaves out compiling and filling the feedback
    matrix. `scans` and `guesses_tried` count the work done, and are repeatable on one thread.

    If a proof was asked for, `proof` holds the contents of its file, or else `proof_problem`
    says why there is none.
    """

    status: Status
    tree: Tree | None
    lower_bound: int | None
    obstacle: Obstacle | None
    search_seconds: float
    scans: int
    guesses_tried: int
    proof: bytes | None = field(default=None, repr=False)
    proof_problem: str | None = None
    game: Game | None = field(default=None, repr=False)
    opening: tuple[str, ...] = ()
    objective: ObjectiveName = "expected"
    within: int | None = None

    @property
    def won_within(self) -> int | None:
        """The weight of the answers that the tree wins by guess `within`."""
        return None if self.tree is None or self.within is None else self.tree.won_by(self.within)

    def as_dict(self) -> dict[str, Any]:
        """What `build --json` prints. Only the command fills in `file` and `proof`."""
        tree, game, obstacle = self.tree, self.game, self.obstacle
        opening = tree.opening if tree else self.opening
        figures = "total weighted_total mean worst histogram misses"
        own = "within won_within lower_bound search_seconds scans guesses_tried"
        return plain(
            {
                "status": self.status,
                "objective": self.objective,
                "scope": "opening" if self.opening else "all",
                "opener": opening[0] if opening else None,
                "opening": opening,
                "opening_ends": tree and [moves for moves, _ in early_ends(tree)],
                "vocabulary": game and (vocabulary_name(game) or "own"),
                "safe": game and game.safe,
                **{name: tree and getattr(tree.score, name) for name in figures.split()},
                "lost": tree and len(lost_words(tree)),
                **{name: getattr(self, name) for name in own.split()},
                "obstacle": obstacle
                and {
                    "feedback": obstacle.move[1],
                    "moves": obstacle.moves,
                    "answers": obstacle.answers,
                },
                "file": None,
                "proof": None,
            }
        )


class BuildInterrupted(Interrupted[BuildResult]):
    """Ctrl-C stopped `build_tree`. `result` holds the best tree so far."""


def early_ends(tree: Tree) -> list[tuple[tuple[Move, ...], int]]:
    """The moves after which the mode forbids the opening's next word, and how many answers fit.

    The earliest come first, and then those with the most answers.
    """
    ends, opening = Counter[tuple[Move, ...]](), tree.opening
    for answer, path in tree.paths.items() if len(opening) > 1 else ():
        pairs = zip(path, opening, strict=False)
        if kept := next((turn for turn, pair in enumerate(pairs) if pair[0] != pair[1]), 0):
            ends[
                tuple((word, respond(word, answer, tree.game.feedback)) for word in path[:kept])
            ] += 1
    return sorted(ends.items(), key=lambda end: (len(end[0]), -end[1], end[0]))
