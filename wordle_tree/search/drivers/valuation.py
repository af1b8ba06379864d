"""What one guess or fixed opening costs, given a budget."""

import math
import threading
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from wordle_tree.game.objectives import NO_LIMIT, Criterion
from wordle_tree.search.drivers.plans import grown, play_of
from wordle_tree.search.engine import scratch
from wordle_tree.search.kernels.core.branch import cost_of_opening
from wordle_tree.search.kernels.core.grow import DEPTH, WINS, Growth
from wordle_tree.search.kernels.core.state import IMPOSSIBLE, UNLIMITED, Subproblem, Worker
from wordle_tree.search.kernels.prune.screen import screen_guesses
from wordle_tree.search.kernels.scan.excess import measure_excesses
from wordle_tree.search.results import Play
from wordle_tree.search.threads import Search, guesses_allowed, is_stopped, measured


class Value(NamedTuple):
    """A proved lower bound on a cost, or the cost itself if `exact`."""

    bound: float
    exact: bool


SCREENED_AT_ONCE = 1024
"""Words to give `Valuer.refuted` in one call: enough to fill its batches, and soon done."""
NO_TREE = Value(math.inf, True)
_FEASIBILITY_TESTS = 8
"""After each guess that has no tree, so many more are first asked whether they have one."""


class Valuer:
    """Values the guesses of one position, on any number of threads."""

    def __init__(self, search: Search) -> None:
        self.engine, self._root, self._limit = search.engine, search.root, search.limit
        self._tests_left = _FEASIBILITY_TESTS
        self._guests, self._is_stopped = dict[int, Worker](), False

    def guest_worker(self) -> Worker:
        """A worker for the calling thread, if that is not the solver's own but a cluster's."""
        if (thread := threading.get_ident()) not in self._guests:
            self._guests[thread] = self.engine.new_worker(len(self._root.members), self._limit)
        self._guests[thread].stop[0] |= self._is_stopped
        return self._guests[thread]

    def stop_guests(self) -> None:
        self._is_stopped = True
        for worker in [*self._guests.values()]:
            worker.stop[0] = 1

    def promising_first(self, words: Sequence[str]) -> list[str]:
        """The words in the order of the bound that one scan gives."""
        own_worker, root = self.engine.own_worker, self._root
        with scratch(own_worker):
            scanned = measured(own_worker, root, NO_LIMIT)
            measure_excesses(own_worker, scanned)
            ranks = 2 * np.array(scanned.excesses, np.int64)
            # No guess cuts a part into more parts than the whole, which settles tight limits.
            root.most_parts = scanned.most_parts
        ranks[np.asarray(root.members)] -= 1
        order, columns = ranks.tolist(), self.engine.columns
        return sorted(words, key=lambda word: order[columns[word]])

    def value(
        self, worker: Worker, criterion: Criterion, words: str | Sequence[str], budget: float
    ) -> Value | None:
        """The cost of a guess or an opening if that is below the budget, else a bound that is not.

        None if the worker was stopped.
        """
        opening, ceiling = [words] if isinstance(words, str) else words, min(budget, IMPOSSIBLE)
        cost: int | None = IMPOSSIBLE
        # With nothing to prune by, first ask the much cheaper question of whether any tree fits.
        is_tested = not criterion.may_lose and ceiling == IMPOSSIBLE and self._tests_left > 0
        self._tests_left -= is_tested
        if not is_tested or self.is_feasible(worker, criterion, opening) is not False:
            cost = self._cost(worker, criterion, opening, int(ceiling))
        if cost is None:
            return None
        if cost < UNLIMITED:
            return Value(cost, cost < ceiling)
        self._tests_left += _FEASIBILITY_TESTS
        return NO_TREE

    def is_feasible(
        self, worker: Worker, criterion: Criterion, opening: Sequence[str]
    ) -> bool | None:
        """Whether some tree that starts so meets the criterion. None if the worker was stopped."""
        cost = self._cost(worker, Criterion("fits", criterion.deepest), opening, IMPOSSIBLE)
        return None if cost is None else cost < UNLIMITED

    def _cost(
        self, worker: Worker, criterion: Criterion, opening: Sequence[str], budget: int
    ) -> int | None:
        with scratch(worker):
            root = self.root_for(worker, criterion)
            cost = cost_of_opening(worker, root, self.engine.opening_of(opening), budget)
        return None if is_stopped(worker) else cost

    def refuted(
        self, worker: Worker, criterion: Criterion, words: Sequence[str], budget: float
    ) -> dict[str, Value]:
        """Bounds for those of many legal guesses that a screen shows to reach the budget."""
        columns, advisable = self.engine.columns, self.engine.encoding.advisable
        screened = sorted(column for word in words if (column := columns[word]) < advisable)
        floors = np.zeros(len(columns), np.int64)
        with scratch(worker):
            root = self.root_for(worker, criterion)
            ceiling = int(min(budget, IMPOSSIBLE))
            screen_guesses(worker, root, screened, floors, ceiling)
        bounds = {word: int(floors[columns[word]]) for word in words}
        return {
            word: NO_TREE if bound >= UNLIMITED else Value(bound, False)
            for word, bound in bounds.items()
            if bound >= budget and not is_stopped(worker)
        }

    def play(self, worker: Worker, criterion: Criterion | None, word: str) -> Play | None:
        """A play of the cost that `value` finds or, for no criterion, a greedy one."""
        is_greedy, criterion = criterion is None, criterion or NO_LIMIT
        engine, root = self.engine, self.root_for(worker, criterion)
        growth = Growth(spare_nodes=4 * len(root.members))
        growth.lookahead = growth.ignores_limit = is_greedy
        if (plan := grown(worker, root, criterion, growth, 1, engine.columns[word])) is None:
            return None
        subtrees = np.split(plan, np.flatnonzero(plan[:, DEPTH] == 2))[1:]
        return play_of(engine, subtrees, [word], [word] if plan[0, WINS] else [])

    def root_for(self, worker: Worker, criterion: Criterion) -> Subproblem:
        """The worker's copy of the position, for a first guess that may tell nothing."""
        root = measured(worker, self._root, criterion)
        # A copy allows only a guess for each candidate.
        root.left = root.horizon = guesses_allowed(criterion)
        return root
