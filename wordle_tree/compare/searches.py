"""The two rows of a comparison that need the search, and the clock that they share."""

import time
from dataclasses import dataclass
from typing import Any

from wordle_tree.compare.result import Proof
from wordle_tree.game.model import Game
from wordle_tree.progress import ProgressCallback
from wordle_tree.search.build import build_tree
from wordle_tree.search.result import BuildInterrupted, BuildResult
from wordle_tree.tree.bundled import bundled_trees, default_tree
from wordle_tree.tree.load import load_tree
from wordle_tree.tree.model import Objective, Tree

LOOKAHEAD = 2
_OPENERS_TRIED = 20
"""The lookahead picks its opener among so many: trying all takes as long as the exact search."""


@dataclass(frozen=True)
class Found:
    """A tree, if any was found, and the seconds that it took, unless it was read from a file."""

    tree: Tree | None
    seconds: float | None
    proved: Proof | None = None


class Searches:
    """Run `lookahead` first: it learns whether any tree fits the limit."""

    def __init__(
        self,
        game: Game,
        opener: str | None,
        time_limit: float | None,
        threads: int | None,
        memory: int | None,
        progress: ProgressCallback | None,
    ) -> None:
        self._game, self._opener, self._seconds_left = game, opener, time_limit
        self._settings: dict[str, Any] = {
            "threads": threads,
            "memory": memory,
            "progress": progress,
        }
        self._objective: Objective = "expected"
        self.interrupted = False
        self.notes: list[str] = []

    def lookahead(self) -> Found:
        """The tree that looks two guesses ahead. One that was cut short is not that tree."""
        started, opener, tree = time.perf_counter(), self._opener, None
        if opener is None:
            first = self._build(None, lookahead=LOOKAHEAD, width=_OPENERS_TRIED)
            opener = first.tree.opener if first and first.tree else None
        if opener is not None and (result := self._build(opener, lookahead=LOOKAHEAD)):
            tree = result.tree
        if tree is None or self._is_halted():
            self.notes.append("the lookahead is left out, because it was stopped before the end")
            tree = None
        return Found(tree, time.perf_counter() - started)

    def optimal(self, use_bundled: bool) -> Found:
        if use_bundled and self._opener is None and (tree := self._bundled()):
            return Found(tree, None, "opener")
        started = time.perf_counter()
        result = self._build(self._opener)
        seconds = time.perf_counter() - started
        if result is None or result.status != "optimal":
            return Found(result.tree if result else None, seconds)
        if self._objective == "misses":
            return Found(result.tree, seconds, "misses")
        return Found(result.tree, seconds, "all" if self._opener is None else "opener")

    def _bundled(self) -> Tree | None:
        """The best bundled tree for exactly this game. Its file vouches for one opener only."""
        if (name := default_tree(self._game.name, self._game.mode)) is None:
            return None
        tree = load_tree(bundled_trees()[name])
        claim = tree.claim
        if tree.game != self._game or (claim.status, claim.objective) != ("optimal", "expected"):
            return None
        self.notes.append(
            f"the optimal row is the bundled tree {name}; --search tries every opener instead"
        )
        return tree

    def _is_halted(self) -> bool:
        return self.interrupted or self._seconds_left == 0

    def _build(self, opener: str | None, **limits: Any) -> BuildResult | None:
        """The best tree within the limit or, once none fits, the one that loses least."""
        if self._is_halted():
            return None
        started = time.perf_counter()
        try:
            result = build_tree(
                self._game,
                opener,
                objective=self._objective,
                time_limit=self._seconds_left,
                **self._settings,
                **limits,
            )
        except BuildInterrupted as interruption:
            self.interrupted, result = True, interruption.result
        if self._seconds_left is not None:
            self._seconds_left = max(0, self._seconds_left - (time.perf_counter() - started))
        if result.status != "infeasible" or self._objective == "misses":
            return result
        self._objective = "misses"
        self.notes.append(
            f"no tree {f'from {opener} ' if opener else ''}wins every game within "
            f"{self._game.max_guesses}, so the searches aim to lose the fewest games"
        )
        return self._build(opener, **limits)
