"""One independent subtree: a part that the opening leaves, or the whole game if there is none.

A subtree always holds the best plan so far and a proved bound, so a search can stop at any moment.
Any thread may work on it, each on its own copy of the position, and several can share its proof.
"""

import threading
from typing import Any

import numpy as np

from wordle_tree.game.objectives import NO_LIMIT, Criterion
from wordle_tree.search.drivers.plans import Plan, grown, turns_of
from wordle_tree.search.engine import Engine, scratch
from wordle_tree.search.kernels.core.branch import search_together, solve, tighten
from wordle_tree.search.kernels.core.grow import Growth
from wordle_tree.search.kernels.core.queue import count_below
from wordle_tree.search.kernels.core.state import (
    EXACT,
    FRESH,
    ILLEGAL,
    IMPOSSIBLE,
    LOOKED_UP,
    Job,
    Subproblem,
    Worker,
)
from wordle_tree.search.kernels.prune.dominance import compacted
from wordle_tree.search.kernels.prune.families import large_families
from wordle_tree.search.kernels.scan.excess import measure_excesses
from wordle_tree.search.threads import is_stopped, measured

_TIED_NODES = 200
"""For each candidate, how many nodes may be grown to compare ties. A family of words that must be
guessed one at a time ties in every order."""


class Subtree:
    """Its `cost` and `bound` are by its `criterion`, and count from its own first guess on."""

    def __init__(self, engine: Engine, played: int, position: Subproblem) -> None:
        self.engine, self.played, self.size = engine, played, len(position.members)
        self.weight = position.weight
        self.is_quick = self.size <= engine.tuning.quick_up_to
        self.is_shared = self.size >= engine.tuning.shared_from
        self.plan: Plan | None = None
        self.criterion, self.cost, self.bound, self.finished = NO_LIMIT, IMPOSSIBLE, 0, False
        self.skipped_ties = True
        self._template = position
        self._lock = threading.Lock()
        self._job: Job | None = None
        self._searching, self._exhausted, self._guesses_to_try = 0, False, 1

    @property
    def is_slow(self) -> bool:
        """Whether its proof may well outlast a time limit."""
        is_large = self.size >= self.engine.tuning.slow_from
        return self.is_shared and (is_large or not self._prices_every_guess)

    @property
    def _prices_every_guess(self) -> bool:
        """Whether each further guess adds to the cost. Then scans prune well, and ties are few."""
        later = self.criterion.steps[self.played + 1 :]
        return self.criterion.measure == "total" or (len(later) > 1 and all(later))

    @property
    def _has_weightless(self) -> bool:
        return self.engine.weights[self._template.members[-1]] == 0

    def position(self, worker: Worker, criterion: Criterion) -> Subproblem:
        """The worker's own copy of the position."""
        if self.is_shared and len(self._template.excesses) == 0:
            self._scan_once(worker)
        with self._lock:
            return measured(worker, self._template, criterion, self.played)

    def _scan_once(self, worker: Worker) -> None:
        with self._lock:
            scanned = measured(worker, self._template, NO_LIMIT)
        measure_excesses(worker, scanned)
        with self._lock:
            if not is_stopped(worker) and len(self._template.excesses) == 0:
                self._template.least_excess = scanned.least_excess
                self._template.excesses_exact_below = ILLEGAL
                self._template.excesses = np.array(scanned.excesses)

    def answers(self, position: Subproblem | None = None) -> tuple[str, ...]:
        members: Any = (position or self._template).members
        return tuple(sorted(self.engine.words[row] for row in members))

    def hopeless_family(self, worker: Worker, limit: int) -> tuple[str, ...] | None:
        """Answers in the subtree that differ in one place and cannot all be found in time."""
        position = measured(worker, self._template, Criterion("fits", limit), self.played)
        for family in map(Subproblem.at, large_families(worker, position).parts):  # type: ignore
            if solve(worker, family, IMPOSSIBLE) > 0 and not is_stopped(worker):
                return self.answers(family)
        return None

    def estimate(
        self, worker: Worker, criterion: Criterion, growth: Growth, width: int = 0
    ) -> Plan | None:
        """A plan chosen as `growth` says, among the `width` most promising guesses if given."""
        position = self.position(worker, criterion)
        position.width = width
        return grown(worker, position, criterion, growth, self.played + 1)

    def fits(self, limit: int) -> bool:
        """Whether its plan finds every target by that guess of the game."""
        advisable = self.engine.encoding.advisable
        return self.plan is not None and max(turns_of(self.plan, advisable).values()) <= limit

    def aim(self, criterion: Criterion) -> None:
        """Say what the subtree is to minimise. No thread may be working on it."""
        self.bound, self.criterion, self.cost = 0, criterion, IMPOSSIBLE
        self.offer(self.plan)
        with scratch(worker := self.engine.own_worker):
            self.bound = measured(worker, self._template, criterion, self.played).bound

    def solve_at_once(self, worker: Worker, criterion: Criterion) -> Plan | None:
        """Settle the subtree without a first estimate."""
        self.criterion = criterion
        self._settle(worker, self.position(worker, criterion))
        return self.plan

    def offer(self, plan: Plan | None) -> None:
        """Keep the plan, unless the subtree has a cheaper one."""
        if plan is not None:
            weights, turns = self.engine.weights, turns_of(plan, self.engine.encoding.advisable)
            wins = [(weights[row], turn) for row, turn in turns.items()]
            cost = self.criterion.cost(wins, self.engine.game.safe) - self.cost_before
            with self._lock:
                if cost <= self.cost:
                    self.plan, self.cost = plan, cost

    @property
    def cost_before(self) -> int:
        """What the guesses that lead here add to the cost of the whole tree."""
        is_plain = self.criterion.measure == "total"
        return self.weight * (self.played if is_plain else sum(self.criterion.steps[: self.played]))

    def raise_bound(self, worker: Worker) -> None:
        """Bound the cost by one scan."""
        position = self.position(worker, self.criterion)
        # With a guarantee, the second stage is a whole search of the problem without it.
        is_costly = self._has_weightless and self.criterion.measure != "misses"
        is_costly |= self.criterion.measure == "late" and position.left > 3
        for stage in (FRESH,) if is_costly else (FRESH, LOOKED_UP):
            tighten(worker, position, stage, IMPOSSIBLE)
        if not is_stopped(worker):
            self._prove(position.bound)

    def _prove(self, bound: int) -> None:
        with self._lock:
            self.bound = max(self.bound, bound)

    def optimise(self, worker: Worker, most_guesses: int = IMPOSSIBLE) -> None:
        """Search for the best plan, beside any other threads that do. The last one grows it."""
        if not self.is_shared:
            return self._finish(worker, self.position(worker, self.criterion))
        compares_ties = self._prices_every_guess and not self._has_weightless
        with self._lock:
            if self._exhausted:
                return None
            self._job = job = self._job or self.engine.new_job(self.cost, compares_ties)
            self._searching += 1
        position = self.position(worker, self.criterion)
        measure_excesses(worker, position)
        position = compacted(worker, position, True)
        while True:
            self._guesses_to_try = count_below(worker, position, job.best[0] + job.margin)
            if (column := search_together(worker, position, job, most_guesses)) < 0:
                break
            if self.is_slow:
                self._offer_at_once(worker, position, column)
        if is_stopped(worker):
            return None
        with self._lock:
            self._searching -= 1
            self._exhausted |= most_guesses == IMPOSSIBLE
            if self._searching or not self._exhausted:
                return None
        position.bound = int(job.best[0])
        position.stage, position.known_costs = EXACT, job.costs
        return self._finish(worker, position)

    def _finish(self, worker: Worker, position: Subproblem) -> None:
        cost = solve(worker, position, IMPOSSIBLE)
        if not is_stopped(worker):
            self._prove(cost)
            if self.criterion.may_lose and self.cost > cost and not self.is_quick:
                self._offer_at_once(worker, position.copy())  # Growing leaves a position spent.
            self._settle(worker, position)
            assert is_stopped(worker) or self.cost == cost, "a tree must cost what was proved"

    def _offer_at_once(
        self, worker: Worker, position: Subproblem, column: int | None = None
    ) -> None:
        """Take a plan without comparing ties, in case the time runs out."""
        self.offer(grown(worker, position, self.criterion, Growth(), self.played + 1, column))

    def _settle(self, worker: Worker, position: Subproblem) -> None:
        growth = Growth(spare_nodes=_TIED_NODES * (self.size + 50))
        if (plan := grown(worker, position, self.criterion, growth, self.played + 1)) is not None:
            self.offer(plan)
            self._prove(self.cost)
            self.finished, self.skipped_ties = True, bool(growth.skipped_ties)

    def fraction_done(self) -> float:
        if self.finished or self._job is None:
            return float(self.finished)
        return self.engine.fraction_taken(self._job, self._guesses_to_try)
