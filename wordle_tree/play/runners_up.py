"""The next best guesses: the most promising are valued, for as long as one could make the list."""

from collections.abc import Iterator

import numpy as np

from wordle_tree.play.outlook import Outlook
from wordle_tree.play.position import Position
from wordle_tree.play.search import Clock, search, subgame
from wordle_tree.search.engine import Engine


def rivals(position: Position, best: str, count: int, clock: Clock) -> list[Outlook]:
    """Up to `count` guesses other than `best`, best first. Time limits how many more are tried."""
    found: list[Outlook] = []
    for guess, bound in _by_promise(position):
        if len(found) == count and (clock.left() == 0 or _is_out_of_reach(found[-1], bound)):
            break
        if guess != best:
            found.append(search(position, clock, guess, share=1 / max(1, count - len(found))))
            found = sorted(found, key=lambda outlook: outlook.rank)[:count]
    return found


def _is_out_of_reach(outlook: Outlook, bound: float) -> bool:
    return outlook.lost == 0 and outlook.expected <= bound


def _by_promise(position: Position) -> Iterator[tuple[str, float]]:
    """The guesses that can tell something, by a lower bound on their expected guesses.

    In each part, the heaviest word needs two guesses at best and the rest three; the guess itself,
    if it is a candidate, needs one.
    """
    engine = Engine(subgame(position, position.weights))
    columns, size = np.arange(len(engine.words)), len(position.weights)
    weights = np.array([position.weights[word] for word in engine.words[:size]])
    saved, parts = np.zeros(len(columns), np.int64), np.zeros(len(columns), np.int64)
    seen = np.zeros((int(engine.matrix.max()) // 8 + 1, len(columns)), np.uint8)
    for codes, weight in zip(engine.matrix, weights, strict=True):  # The heaviest comes first.
        cells, bits = (codes >> 3, columns), (1 << (codes & 7)).astype(np.uint8)
        is_new = seen[cells] & bits == 0
        seen[cells] |= bits
        saved += weight * is_new
        parts += is_new
    saved[:size] += weights
    whole = int(weights.sum())
    for column in np.argsort(-saved, kind="stable").tolist():
        if parts[column] > 1 or column < size:
            yield engine.words[column], (3 * whole - int(saved[column])) / whole
