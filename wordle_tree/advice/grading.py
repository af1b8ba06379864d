"""Grades one guess against the best. Checks, hints and reviews all go through `grade`."""

from dataclasses import dataclass, replace
from typing import Literal

from wordle_tree import clock
from wordle_tree.advice.planner import Planner
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice

TOP_SCORE = 99
SHARE = 1 / 3
"""Of the time that is left, what one search may take."""
Doubt = Literal["opener", "time", "risk", "aim"]


@dataclass(frozen=True)
class Graded:
    """A guess's play beside the best one, which is the same if none is known to be better."""

    played: Choice
    best: Choice

    @property
    def cost(self) -> float:
        return self.played.capped_mean - self.best.capped_mean

    @property
    def is_best(self) -> bool:
        return self.played.order <= self.best.order

    @property
    def doubt(self) -> Doubt | None:
        """Why the cost is not exact, or None if it is."""
        return doubt_of(self.best) or doubt_of(self.played, among_all=False)

    @property
    def skill(self) -> int:
        """The share of a turn that the guess did not waste, times the share of each aim it kept."""
        if self.is_best:
            return TOP_SCORE
        played, best, score = self.played, self.best, TOP_SCORE * min(1, 1 - self.cost)
        shares = [(played.chance, best.chance), (played.merit, best.merit)]
        if played.position.whole_game.safe and played.misses > best.misses:
            words = len(played.position.targets)
            shares += [(words - played.misses, 2 * (words - best.misses))]
        for kept, whole in shares:
            score *= min(1, kept / whole) if whole else 1
        return max(0, min(TOP_SCORE - 1, int(score)))


def grade(planner: Planner, position: Position, guess: str, last_share: float) -> Graded:
    """Value the best guess, and then this one in a share of the time that is left."""
    best = best_of_all(planner, position)
    played = best if best.guess == guess and best.proved else None
    played = played or value(planner, position, guess, last_share)
    if played.order < best.order:  # The best was hurried, or proved only by another figure.
        is_tie = (played.criterion, played.cost) == (best.criterion, best.cost)
        best = played.claiming("all", is_tie and best.proved and best.scope == "all")
    return Graded(played, best)


def best_of_all(planner: Planner, position: Position) -> Choice:
    with clock.share(SHARE):
        return planner.best(position, exact=True)


def value(planner: Planner, position: Position, guess: str, share: float = SHARE) -> Choice:
    """The best play that starts with the guess."""
    ranked = next(planner.book.openers(position, [guess]), None)
    if ranked and ranked.proved:
        return ranked
    with clock.share(share):
        return replace(planner.best(position, guess, exact=True), scope="opening")


def doubt_of(choice: Choice, among_all: bool = True) -> Doubt | None:
    """Why the choice's mean is not proved least, among all guesses or for its own. None if it is.

    A search for another objective proves the mean only where there was nothing to choose.
    """
    position = choice.position
    if among_all and not position.moves and not (choice.proved and choice.scope == "all"):
        return "opener"
    if not choice.proved or (among_all and choice.scope != "all"):
        return "risk" if choice.late else "time"
    if choice.objective == "expected" or position.guesses_left <= 1 or len(position.weights) <= 2:
        return None
    return "risk" if choice.late else "aim"
