"""Takes the records that the kernels grow, scores them and turns them into a tree."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Criterion
from wordle_tree.game.rules import respond
from wordle_tree.game.tree import Claim, Node, Tree, count_turns
from wordle_tree.search.encoding import Encoding
from wordle_tree.search.kernels.core.grow import (
    DEPTH,
    GUESS,
    RECORD,
    WINS,
    WITNESS,
    Growth,
    grow,
    grow_from,
)
from wordle_tree.search.kernels.core.state import Subproblem, Worker

Plan = NDArray[np.int32]
"""A row for each node, each parent before its children: see `kernels.plan`."""


def grown(
    worker: Worker, position: Subproblem, growth: Growth, depth: int, column: int | None = None
) -> Plan | None:
    """A tree for the position, starting with `column` if given. None if none fits or on a stop."""
    worker.plan_size = 0
    if (
        grow(worker, position, growth, depth)
        if column is None
        else grow_from(worker, position, growth, column, depth)
    ):
        records: Any = worker.plan
        return np.array(records[: worker.plan_size]).reshape(-1, RECORD)
    return None


def turns_of(plan: Plan, advisable: int) -> dict[int, int]:
    """The guess on which each target counts as found, by its number."""
    rows = plan.tolist()  # Most plans are a few rows, too short for numpy to pay.
    return count_turns([(depth, guess, guess >= advisable, wins) for depth, guess, _, wins in rows])


@dataclass(frozen=True)
class Strategy:
    """A fixed opening, those of its words that can win, and a plan for each part that it leaves."""

    encoding: Encoding
    is_safe: bool
    plans: Sequence[Plan]
    opening: Sequence[str] = ()
    opening_wins: Sequence[str] = ()

    @classmethod
    def opened_by(cls, plan: Plan, encoding: Encoding, is_safe: bool) -> "Strategy":
        """The strategy of a plan whose first guess was fixed."""
        opening = [encoding.words[plan[0, GUESS]]]
        plans = np.split(plan, np.flatnonzero(plan[:, DEPTH] == 2))[1:]
        return cls(encoding, is_safe, plans, opening, opening * int(plan[0, WINS]))

    @property
    def guess(self) -> str:
        return self.opening[0] if self.opening else self.encoding.words[self.plans[0][0, GUESS]]

    @cached_property
    def _turns(self) -> dict[int, int]:
        words, opening = self.encoding.words, self.opening
        turns = {words.index(word): opening.index(word) + 1 for word in self.opening_wins}
        for plan in self.plans:
            turns |= turns_of(plan, self.encoding.advisable)
        return turns

    @cached_property
    def needed(self) -> dict[str, int]:
        """The guess on which each target counts as found."""
        return {self.encoding.words[row]: turn for row, turn in self._turns.items()}

    def cost(self, criterion: Criterion) -> int:
        weights = self.encoding.weights[list(self._turns)].tolist()
        return criterion.cost(zip(weights, self._turns.values(), strict=True), self.is_safe)

    def tree(self, game: Game, claim: Claim) -> Tree:
        """The tree, with its total. It is given its paths, which take longer to replay."""
        words, first, paths = self.encoding.words, Node(self.guess), {}

        def extend(path: list[Node], guess: str, answer: str) -> None:
            """Add the node that plays `guess` where `answer` leads, unless it is there."""
            if not path:
                return path.append(first)
            branches: Any = path[-1].next
            tiles = respond(path[-1].guess, answer, game.feedback)
            path.append(branches.setdefault(tiles, Node(guess)))

        def opened(count: int, answer: str) -> list[Node]:
            path: list[Node] = []
            for guess in self.opening[:count]:
                extend(path, guess, answer)
            return path

        for word in self.opening_wins:
            paths[word] = tuple(node.guess for node in opened(self.opening.index(word) + 1, word))
        for plan in self.plans:
            path = opened(plan[0, DEPTH] - 1, words[plan[0, WITNESS]])
            for depth, guess, witness, wins in plan.tolist():
                del path[depth - 1 :]
                extend(path, words[guess], words[witness])
                if wins:
                    paths[words[guess]] = tuple([node.guess for node in path])
        paths = {answer: paths[answer] for answer in game.answers}
        tree = Tree(game, first, replace(claim, total=sum(map(len, paths.values()))))
        vars(tree)["paths"] = paths
        return tree
