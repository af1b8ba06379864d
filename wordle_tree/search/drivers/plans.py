"""Plans: the trees that the kernels grow, as arrays of records, and the `Play` that they make."""

from collections.abc import Iterable, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordle_tree.game.objectives import Criterion
from wordle_tree.game.rules import respond
from wordle_tree.game.tree import Node, count_turns
from wordle_tree.search.engine import Engine
from wordle_tree.search.kernels.core.grow import (
    DEPTH,
    GUESS,
    RECORD,
    WITNESS,
    Growth,
    grow,
    grow_from,
)
from wordle_tree.search.kernels.core.state import Subproblem, Worker
from wordle_tree.search.results import Play

Plan = NDArray[np.int32]
"""A row for each node, each parent before its children: see `kernels/core/grow.py`."""


def grown(
    worker: Worker,
    position: Subproblem,
    criterion: Criterion,
    growth: Growth,
    depth: int,
    column: int | None = None,
) -> Plan | None:
    """A tree for the position, starting with `column` if given. None if none fits or on a stop."""
    worker.plan_size = 0
    growth.lost_at = criterion.limit + 1 if criterion.may_lose else 0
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


def play_of(
    engine: Engine, plans: Sequence[Plan], opening: Sequence[str] = (), wins: Iterable[str] = ()
) -> Play:
    """A fixed opening, in which the words `wins` can win, followed by a plan for each part."""
    words, rule = engine.words, engine.game.feedback
    root = Node(opening[0] if opening else words[plans[0][0, GUESS]])

    def extend(path: list[Node], guess: str, answer: str) -> None:
        """Add the node that plays `guess` where `answer` leads, unless it is there already."""
        if path:
            branches: Any = path[-1].next
            path.append(branches.setdefault(respond(path[-1].guess, answer, rule), Node(guess)))
        else:
            path.append(root)

    def opened(count: int, answer: str) -> list[Node]:
        path: list[Node] = []
        for guess in opening[:count]:
            extend(path, guess, answer)
        return path

    turns = {word: len(opened(opening.index(word) + 1, word)) for word in wins}
    for plan in plans:
        path = opened(plan[0, DEPTH] - 1, words[plan[0, WITNESS]])
        for depth, guess, witness, _ in plan.tolist():
            del path[depth - 1 :]
            extend(path, words[guess], words[witness])
        found = turns_of(plan, engine.encoding.advisable)
        turns |= {words[row]: turn for row, turn in found.items()}
    return Play(root, turns)
