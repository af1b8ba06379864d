"""What a comparison reports. Importing this needs no numba."""

from dataclasses import dataclass
from typing import Literal

from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.tree.model import Score, Tree

Kind = Literal["optimal", "lookahead", "probes", "candidates", "random", "file"]
Proof = Literal["all", "opener", "misses"]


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


@dataclass(frozen=True)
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


@dataclass(frozen=True)
class Comparison:
    """The outcome of `compare_policies`. The row named "optimal" is first, then the best mean.

    `proved` says what is known of that row: no tree within the limit has a lower mean, over "all"
    openers or for its own "opener"; none fits the limit, and none with its opener has fewer
    "misses"; or, if None, only that it is the best found in time. `games` holds the answers that
    the rows were scored on, if they were given. `notes` says what else a reader should know.
    """

    game: Game
    rows: tuple[Row, ...]
    proved: Proof | None
    games: tuple[str, ...] | None
    notes: tuple[str, ...]


class ComparisonInterrupted(KeyboardInterrupt):
    """Ctrl-C stopped a search in `compare_policies`. `result` holds what was found by then."""

    def __init__(self, result: Comparison) -> None:
        super().__init__()
        self.result = result
