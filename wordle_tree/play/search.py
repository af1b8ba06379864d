"""Searches a position as a game of its own. numba is imported only when there is a search."""

import math
import time
from dataclasses import replace

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.rules import split
from wordle_tree.play.outlook import Outlook
from wordle_tree.play.position import Position

_THREADS_FROM = 60
"""With fewer candidates, starting a second thread takes longer than the search."""


class Clock:
    """Time for several searches. It starts once the search is loaded, at the first of them."""

    def __init__(self, seconds: float | None) -> None:
        if seconds is not None and not seconds >= 0:
            raise InputError(f"time_limit must be 0 or more seconds, not {seconds!r}")
        self._seconds = math.inf if seconds is None else seconds
        self._end: float | None = None

    def left(self) -> float:
        if self._end is None:
            from wordle_tree.search import engine  # noqa: F401  It imports every kernel.
            from wordle_tree.search.jit.compiler import load_kernels

            load_kernels()
            self._end = time.perf_counter() + self._seconds
        return max(0.0, self._end - time.perf_counter())


def subgame(position: Position, weights: dict[str, int]) -> Game:
    """The rest of the game. Once the guesses have run out, it goes on without a limit."""
    return Game(
        name=position.game.name,
        answers=tuple(weights),
        guesses=position.legal_guesses,
        mode=position.game.mode,
        max_guesses=position.guesses_left or MAX_GUESSES,
        weights=tuple(weights.values()) if len(set(weights.values())) > 1 else None,
    )


def search(position: Position, clock: Clock, guess: str | None = None, share: float = 1) -> Outlook:
    """The best strategy, or the best that starts with `guess`, in a share of the time left.

    It is the quickest that always wins or, if none does, the one that risks least.
    """
    candidates = position.candidates
    if len(candidates) <= 2 and guess in (None, *candidates):
        first = guess or max(candidates, key=lambda word: _appeal(word, position))
        paths = [(first,), *((first, word) for word in candidates if word != first)]
        return Outlook.of(position, paths, proved=True)
    found = _build(position, position.weights, guess, clock.left() * share)
    if position.widened and found.lost and position.guesses_left > 1:
        safer = _build(position, position.stakes, guess, clock.left() * share)
        return safer if safer.proved or safer.rank <= found.rank else replace(found, proved=False)
    return found


def _appeal(word: str, position: Position) -> tuple[int, int]:
    """Of two equally likely words, the better one tells more about the unlisted words that fit."""
    return position.weights[word], len(split(word, position.others))


def _build(
    position: Position, weights: dict[str, int], guess: str | None, seconds: float
) -> Outlook:
    from wordle_tree.search.build import build_tree

    game = subgame(position, weights)
    threads = 1 if len(weights) < _THREADS_FROM else None
    # Where some tree wins every game, "misses" looks for the one with the least total.
    result = build_tree(game, guess, objective="misses", time_limit=seconds, threads=threads)
    tree = result.tree
    if tree is None:
        unlimited = replace(game, max_guesses=MAX_GUESSES)
        tree = build_tree(unlimited, guess, lookahead=1, threads=threads).tree
    if tree is None:
        raise InputError(f"these words take more than {MAX_GUESSES} guesses: allow other --guesses")
    return Outlook.of(position, tree.paths.values(), result.status == "optimal")
