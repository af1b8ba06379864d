"""The two rows of a comparison that need the search."""

import time
from dataclasses import dataclass
from typing import Any

from wordle_tree.formats.trees.bundled import shipped_tree, shipped_trees
from wordle_tree.game.objectives import ObjectiveName
from wordle_tree.game.tree import Tree
from wordle_tree.game.words import spelled
from wordle_tree.progress import ProgressCallback
from wordle_tree.search.results import BuildInterrupted, BuildResult
from wordle_tree.search.solver import Solver
from wordle_tree.studies.compare.result import Proved

LOOKAHEAD = 2
_OPENERS_TRIED = 20
"""The lookahead picks its opener among so many: trying all takes as long as the exact search."""


@dataclass(frozen=True)
class Found:
    """A tree, if any was found, and the seconds that it took, unless it was read from a file."""

    tree: Tree | None
    seconds: float | None
    proved: Proved | None = None


class Searches:
    """Run `lookahead` first: it learns whether any tree fits the limit."""

    def __init__(
        self, solver: Solver, opener: str | None, progress: ProgressCallback | None
    ) -> None:
        self._solver, self._opener, self._progress = solver, opener, progress
        self._objective: ObjectiveName = "expected"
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
        """The best tree, and what is proved of it."""
        game = self._solver.game
        if use_bundled and self._opener is None and (tree := shipped_tree(game)):
            name = next(each.name for each in shipped_trees(game) if each.opener == tree.opener)
            self.notes.append(
                f"the optimal row is the bundled tree {name}; --search tries every opener instead"
            )
            return Found(tree, None, "all" if tree.claim.scope == "all" else "opener")
        started = time.perf_counter()
        result = self._build(self._opener)
        seconds = time.perf_counter() - started
        if result is None or result.status != "optimal":
            return Found(result.tree if result else None, seconds)
        if self._objective == "misses":
            return Found(result.tree, seconds, "misses")
        return Found(result.tree, seconds, "all" if self._opener is None else "opener")

    def _is_halted(self) -> bool:
        return self.interrupted or self._solver.seconds_left == 0

    def _build(self, opener: str | None, **limits: Any) -> BuildResult | None:
        """The best tree within the limit or, once none fits, the one that loses least."""
        if self._is_halted():
            return None
        game, opening = self._solver.game, [] if opener is None else [opener]
        try:
            result = self._solver.start.tree(
                *opening, objective=self._objective, progress=self._progress, **limits
            )
        except BuildInterrupted as interruption:
            self.interrupted, result = True, interruption.result
        if result.status != "infeasible" or self._objective == "misses":
            return result
        self._objective = "misses"
        self.notes.append(
            f"no tree {f'from {spelled(game, opener)} ' if opener else ''}wins every game within "
            f"{game.max_guesses}, so the searches aim to lose the fewest games"
        )
        return self._build(opener, **limits)
