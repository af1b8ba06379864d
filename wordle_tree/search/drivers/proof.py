"""Turns a finished build into a proof. Importing this is what loads the prover's kernels."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from wordle_tree.formats.trees.prooffile import NO_TREE, Conclusion, Proof, to_bytes
from wordle_tree.game.tree import Tree, counted_turns
from wordle_tree.search.drivers.proof_writer import STOPPED, NoProof, Wanted, Writer
from wordle_tree.search.kernels.core.state import Subproblem, Worker
from wordle_tree.search.kernels.proving.ledger import floor_of
from wordle_tree.search.kernels.proving.subsets import has_infeasible_family, has_no_tree
from wordle_tree.search.results import BuildResult
from wordle_tree.search.threads import Search, fitting


def with_proof(search: Search, result: BuildResult) -> BuildResult:
    """The result with its `proof`, or else with `proof_problem` to say why it has none."""
    if result.status not in ("optimal", "infeasible"):
        return replace(result, proof_problem="the search stopped before it had proved its result")
    try:
        with search.interruptible():
            conclusions = _Prover(search, result.opening).conclusions(result.tree)
            proof = Proof(search.engine.game, result.opening, conclusions)
            return replace(result, proof=to_bytes(proof))
        return replace(result, proof_problem=STOPPED)
    except NoProof as problem:
        return replace(result, proof_problem=str(problem))


class _Prover:
    """Says what to show of the positions that the opening leaves: with none, of the whole game."""

    def __init__(self, search: Search, opening: Sequence[str]) -> None:
        self._engine, self._limit = search.engine, search.limit
        search.reserve(len(search.root.members), 2 * search.limit + 2)
        self._writer = Writer(search)
        columns = [self._engine.columns[word] for word in opening]
        self._parts = [(columns[:played], part) for played, part in search.parts_after(opening)]

    def conclusions(self, tree: Tree | None) -> tuple[Conclusion, ...]:
        if tree is None:
            return (self._none_fits(self._limit),)
        if tree.claim.objective == "expected":
            return (self._none_is_cheaper(tree, self._limit),)
        worst = max(counted_turns(tree).values())
        shallower = [self._none_fits(worst - 1)] if worst > 1 else []
        return (*shallower, self._none_is_cheaper(tree, worst))

    def _none_is_cheaper(self, tree: Tree, limit: int) -> Conclusion:
        """Each position costs what the tree spends on it, or the tree would not be the best."""
        engine, wanted = self._engine, []
        for played, part in self._parts:
            cost = sum(
                engine.weights[row] * (len(tree.paths[engine.words[row]]) - len(played))
                for row in np.asarray(part.members).tolist()
                if engine.weights[row]
            )
            wanted.append(Wanted(played, part, limit - len(played), cost))
        unshown = [each for each in wanted if not self._needs_no_claim(each)]
        return Conclusion(limit, tree.score.weighted_total, *self._writer.write(unshown))

    def _none_fits(self, limit: int) -> Conclusion:
        """One position without a tree is enough, so take the one that is quickest to show."""
        wanted = [Wanted(at, part, limit - len(at), NO_TREE) for at, part in self._parts[::-1]]
        if any(map(self._needs_no_claim, wanted)):
            wanted = []
        elif len(wanted) > 1:
            wanted = self._first(wanted, has_infeasible_family) or self._first(wanted, has_no_tree)
        return Conclusion(limit, NO_TREE, *self._writer.write(wanted))

    def _needs_no_claim(self, wanted: Wanted) -> bool:
        floor = floor_of(
            self._engine.own_worker, self._writer.checker, wanted.position, wanted.left
        )
        return floor >= wanted.bound

    def _first(
        self, wanted: list[Wanted], test: Callable[[Worker, Subproblem], bool]
    ) -> list[Wanted]:
        """The first that passes the test, if any does."""
        passed = []

        def try_one(worker: Worker, index: int) -> bool:
            _, position, left, _ = wanted[index]
            if passes := test(worker, fitting(worker, position, left)):
                passed.append(index)
            return passes

        self._writer.each(range(len(wanted)), try_one)
        return [wanted[min(passed)]] if passed else []
