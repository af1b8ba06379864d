"""What a comparison reports. Importing this needs no numba."""

from dataclasses import asdict, dataclass
from typing import Any, Literal

from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.game.serialise import plain
from wordle_tree.game.tree import Score, Tree, html_table, lost_words
from wordle_tree.game.words import spelled
from wordle_tree.progress import Interrupted

POLICIES = ("remaining", "entropy", "minimax", "parts", "simulation", "random")
Kind = Literal["optimal", "lookahead", "simulation", "probes", "candidates", "random", "file"]
Proved = Literal["all", "opener", "misses"]


@dataclass(frozen=True)
class Loss:
    """A position where a tree first departs from the optimal one, and what it costs from there.

    `extra` is the guesses lost, summed over the candidates, and `gap` is what they add to the
    mean of the whole game.
    """

    moves: tuple[Move, ...]
    candidates: int
    guess: str
    optimal_guess: str
    extra: int
    gap: float


@dataclass(frozen=True, repr=False)
class Row:
    """One strategy. `gap` is its mean less that of the row named "optimal".

    `seconds` is None for a tree that was read and not built. `losses` are its costliest
    positions after the optimal row's opener, worst first. A policy with probes is played again
    from that opener if need be; any other row that opens differently has none.
    """

    name: str
    kind: Kind
    tree: Tree
    score: Score
    gap: float
    seconds: float | None
    losses: tuple[Loss, ...]

    @property
    def words_lost(self) -> int:
        """How many of the words that the tree must find, answers or not, it fails to in time."""
        return len(lost_words(self.tree))

    def __repr__(self) -> str:
        return f"<Row {self.name}: {self.tree.opener}, mean {self.score.mean:.4f}>"


@dataclass(frozen=True, repr=False)
class Comparison:
    """The outcome of `compare_policies`. The row named "optimal" is first, then the best mean.

    `proved` says what is known of that row: no tree within the limit has a lower mean, over "all"
    openers or for its own "opener"; none fits the limit, and none with its opener has fewer
    "misses"; or, if None, only that it is the best found in time. `games` holds the answers that
    the rows were scored on, if they were given. `notes` says what else a reader should know.
    """

    game: Game
    rows: tuple[Row, ...]
    proved: Proved | None
    games: tuple[str, ...] | None
    notes: tuple[str, ...]

    def label_of(self, row: Row) -> str:
        """The row's name, except that a tree is called optimal only if its mean is proved least."""
        if row.kind != "optimal":
            return row.name
        return {None: "best found", "misses": "fewest lost"}.get(self.proved, row.name)

    def records(self) -> list[dict[str, object]]:
        """A flat dictionary for each row. `in_3` counts the answers that take three guesses."""
        turns = range(1, max(row.score.worst for row in self.rows) + 1)
        return [
            {
                "name": self.label_of(row),
                "opener": spelled(self.game, row.tree.opener),
                **{name: figure for name, figure in vars(row.score).items() if name != "histogram"},
                **({"words_lost": row.words_lost} if self.game.safe else {}),
                "gap": row.gap,
                "seconds": row.seconds,
                **{f"in_{turn}": row.score.histogram.get(turn, 0) for turn in turns},
            }
            for row in self.rows
        ]

    def as_dict(self) -> dict[str, Any]:
        """What `compare --json` prints."""
        policies = [
            {
                "name": row.name,
                "status": "optimal" if row.kind == "optimal" and self.proved else "feasible",
                "opener": row.tree.opener,
                **asdict(row.score),
                **({"words_lost": row.words_lost} if self.game.safe else {}),
                "gap": row.gap,
                "seconds": row.seconds,
                "losses": [asdict(loss) for loss in row.losses],
            }
            for row in self.rows
        ]
        games = len(self.games or self.game.answers)
        return plain(
            {"proved": self.proved, "games": games, "notes": self.notes, "policies": policies}
        )

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.rows)} strategies for {self.game!r}>"

    def _repr_html_(self) -> str:
        return html_table(f"Strategies for {self.game.name}", self.records())


class ComparisonInterrupted(Interrupted[Comparison]):
    """Ctrl-C stopped a search in `compare_policies`. `result` holds what was found by then."""
