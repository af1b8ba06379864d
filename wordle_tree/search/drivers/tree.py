"""The search for one tree: a valid one at once, then the best, and so the proof that it is."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from wordle_tree.claims import Bounded, Scope
from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES, check_positive
from wordle_tree.game.objectives import NO_LIMIT, Criterion, Objective
from wordle_tree.game.rules import respond
from wordle_tree.search.drivers.strategy import Plan, Strategy
from wordle_tree.search.drivers.subtree import Subtree
from wordle_tree.search.engine import scratch
from wordle_tree.search.kernels.core.branch import search_together
from wordle_tree.search.kernels.core.grow import Growth
from wordle_tree.search.kernels.core.state import IMPOSSIBLE, Worker
from wordle_tree.search.results import Obstacle
from wordle_tree.search.threads import Search, is_stopped

_FIRST_LOOK = 4
"""Guesses to try in every slow subtree before any is searched to the end."""
_QUICK_LIMIT = 7
"""Under a higher limit even a few words can take long to settle, so they get a plan first."""
_MOST_WIDTH = 2**20


@dataclass(frozen=True)
class Goal:
    """All that is asked of a tree: see `build_tree`."""

    objective: Objective
    opening: tuple[str, ...] = ()
    lookahead: int | None = None
    width: int | None = None

    def __post_init__(self) -> None:
        check_positive("lookahead", self.lookahead)
        check_positive("width", self.width)

    @property
    def is_exact(self) -> bool:
        return not (self.lookahead or self.width)

    def check_provable(self) -> None:
        if not self.objective.has_proofs:
            raise InputError(f"no proof covers the objective {self.objective.name}: drop the proof")
        if not self.is_exact:
            raise InputError(
                "a proof needs an exact search: drop the proof, or lookahead and width"
            )


@dataclass(frozen=True)
class Outcome:
    """The best play found. The figures of its `core` are a limit, and the cost within that."""

    core: Bounded
    objective: Objective
    strategy: Strategy | None = None
    obstacle: Obstacle | None = None

    @property
    def bound(self) -> int | None:
        """The proved bound on the cost, if there is a play."""
        return int(self.core.bound[-1]) if isinstance(self.core.bound, tuple) else None


def best_tree(search: Search, goal: Goal) -> Outcome:
    """Search, and grow the best opener's tree as naming it would, so that its ties are the same."""
    outcome = TreeSearch(search, goal).run()
    is_settled = outcome.core.proved and goal.is_exact and goal.objective.is_joint
    if goal.opening or not is_settled or outcome.strategy is None:
        return outcome
    named = TreeSearch(search, replace(goal, opening=(outcome.strategy.guess,))).run()
    return outcome if search.halted else replace(named, core=replace(named.core, scope="all"))


class TreeSearch:
    """The subtrees that an opening leaves, each of which is searched by itself."""

    def __init__(self, search: Search, goal: Goal) -> None:
        self.search, self.engine, self.goal = search, search.engine, goal
        parts = search.parts_after(goal.opening)
        self.subtrees = [Subtree(self.engine, played, part) for played, part in parts]
        left_over = [np.asarray(part.members) for _, part in parts if len(goal.opening) > 1]
        columns, rows = self.engine.columns, np.asarray(search.root.members)
        wins = [word for word in goal.opening if columns[word] in rows]
        wins = [word for word in wins if not any(columns[word] in part for part in left_over)]
        self._opening = Strategy(
            self.engine.encoding, self.engine.game.safe, [], goal.opening, wins
        )
        self._criteria = goal.objective.criteria(search.limit)
        self._criterion = self._criteria.pop()  # The others are those that are not ruled out.
        search.reserve(self.subtrees[0].size if parts else 0, self._criterion.deepest)
        self._has_no_tree = False
        self._obstacle: Obstacle | None = None

    def run(self, first_tree_seconds: float = 0) -> Outcome:
        """Search until halted. A play that may lose gets that long for its first tree anyway."""
        with self.search.interruptible():
            # 1. Get a tree, or learn that none fits.
            if self._criterion.measure == "misses":
                with self.search.overtime(first_tree_seconds):
                    self._each(self.subtrees, self._plan_heedlessly, "Finding a tree")
                if first_tree_seconds and any(each.plan is None for each in self.subtrees):
                    return self.outcome()
            fits = self._fit_all(self._criterion.deepest)
            self._has_no_tree = fits is False
            if fits:
                # 2. Find the first criterion that can be met.
                self._aim_jointly() if self.goal.objective.is_joint else self._aim_each()
                # 3. Improve the tree and the bound.
                self._optimise() if self.goal.is_exact else self._estimate()
        return self.outcome()

    def _each(
        self, subtrees: list[Subtree], task: Callable[[Worker, Subtree], bool | None], stage: str
    ) -> None:
        """As `Search.each`. Quick subtrees are mostly Python, so one thread takes them all."""

        def run(worker: Worker, batch: list[Subtree]) -> bool:
            for subtree in batch:
                with scratch(worker):
                    if task(worker, subtree) or is_stopped(worker):
                        return True
            return False

        quick = [subtree for subtree in subtrees if subtree.is_quick]
        others = [[subtree] for subtree in subtrees if not subtree.is_quick]
        self.search.each([quick] * bool(quick) + others, run, stage)

    def _plan_heedlessly(self, worker: Worker, subtree: Subtree) -> None:
        """Take the greedy plan that ignores the limit, which needs no search."""
        subtree.plan = subtree.estimate(worker, NO_LIMIT, Growth(lookahead=1, ignores_limit=1))

    def _too_deep(self, limit: int) -> list[Subtree]:
        """The subtrees without a plan for this limit, smallest first."""
        return [subtree for subtree in reversed(self.subtrees) if not subtree.fits(limit)]

    def _fit_all(self, limit: int) -> bool | None:
        """Give every subtree a plan within the limit, if all have one. None if halted."""
        subtrees, stage = self._too_deep(limit), f"Finding a tree within {limit}"
        if subtrees and not (fits := self._may_fit(limit)):
            return fits
        total, plans = Criterion("total", limit), dict[Subtree, Plan]()
        hopeless: dict[Subtree, tuple[str, ...]] = {}
        is_final = self.goal.is_exact and not self._criteria and total == self._criterion

        def refute(worker: Worker, subtree: Subtree) -> bool:
            if family := subtree.hopeless_family(worker, limit):
                hopeless[subtree] = family
            return family is not None

        def fit(worker: Worker, subtree: Subtree) -> bool:
            if is_final and subtree.is_quick and min(subtree.size, limit) <= _QUICK_LIMIT:
                plan = subtree.solve_at_once(worker, total)
            else:
                plan = subtree.estimate(worker, total, Growth(lookahead=1))
            if plan is not None:
                plans[subtree] = plan
            elif not is_stopped(worker) and not refute(worker, subtree):
                hopeless[subtree] = subtree.answers()
            return subtree in hopeless

        # Where probes are free, a small subtree seldom holds a family that does not fit.
        is_free = self.engine.game.mode == "normal"
        doubtful = [s for s in subtrees if s.size >= limit and not (s.is_quick and is_free)]
        self._each(doubtful, refute, stage)
        self._each([] if hopeless else subtrees, fit, stage)
        if first := next((subtree for subtree in subtrees if subtree in hopeless), None):
            self._note_obstacle(first, hopeless[first])
            return False
        if len(plans) < len(subtrees):
            return None
        for subtree, plan in plans.items():
            subtree.plan = plan
        return True

    def _note_obstacle(self, subtree: Subtree, answers: tuple[str, ...]) -> None:
        rule, played = self.engine.game.feedback, self.goal.opening[: subtree.played]
        if moves := tuple((guess, respond(guess, answers[0], rule)) for guess in played):
            self._obstacle = Obstacle(moves[-1], answers, moves)

    def _may_fit(self, limit: int) -> bool | None:
        """Without an opening, ask on all threads whether any opener fits. None if halted."""
        if self.goal.opening or limit >= min(MAX_GUESSES, self.subtrees[0].size):
            return True
        cost = self._least_over_openers(limit, limit, f"Trying openers within {limit}")
        return True if cost == 0 else None if self.search.halted else False

    def _least_over_openers(self, criterion: Criterion | int, horizon: int, stage: str) -> int:
        """The least cost of any opener, on all threads. It means nothing once they are halted."""
        (whole,), job = self.subtrees, self.engine.new_job(IMPOSSIBLE, ties=False)

        def look(worker: Worker, _: int) -> None:
            position = whole.position(worker, criterion)
            position.horizon = min(horizon, position.left)
            while search_together(worker, position, job, IMPOSSIBLE) >= 0:
                pass

        guesses, threads = len(self.engine.words), range(self.search.count)
        self.search.each(threads, look, stage, lambda: self.engine.fraction_taken(job, guesses))
        return job.best[0]

    def _aim_jointly(self) -> None:
        """Step to the criterion before, for as long as every subtree can meet it."""
        while self._criteria:
            limit = self._criteria[-1].deepest
            fits = max(self._opening.needed.values(), default=1) <= limit and self._fit_all(limit)
            if not fits:
                self._criteria, self._obstacle = self._criteria if fits is None else [], None
                break
            self._criterion = self._criteria.pop()
        for subtree in self.subtrees:
            if not subtree.finished:
                subtree.aim(self._criterion)

    def _aim_each(self) -> None:
        """A subtree that can meet the first criterion minimises that, and any other the last."""
        (first,), limit = self._criteria, self._criteria[0].deepest

        def fit(worker: Worker, subtree: Subtree) -> None:
            if (plan := subtree.estimate(worker, first, Growth(lookahead=1))) is not None:
                subtree.plan = plan

        if (subtrees := self._too_deep(limit)) and self._may_fit(limit):
            self._each(subtrees, fit, f"Finding a tree within {limit}")
        for subtree in self.subtrees:
            subtree.aim(first if subtree.fits(limit) else self._criterion)

    def _estimate(self) -> None:
        lookahead = min(self.goal.lookahead or 0, MAX_GUESSES)
        width = min(self.goal.width or 0, _MOST_WIDTH)

        def improve(worker: Worker, subtree: Subtree) -> None:
            subtree.raise_bound(worker)
            growth = Growth(lookahead=lookahead)
            subtree.offer(subtree.estimate(worker, subtree.criterion, growth, width))

        if not self.goal.opening and lookahead > 1 and not width and self.subtrees[0].is_shared:
            # This fills the table on all threads, which leaves little for the one that follows.
            self._least_over_openers(self.subtrees[0].criterion, lookahead, "Estimating openers")
        self.search.each(self.subtrees, improve, "Improving the tree")

    def _optimise(self) -> None:
        subtrees = [subtree for subtree in self.subtrees if not subtree.finished]
        slow = [subtree for subtree in subtrees if subtree.is_slow]
        joined = [subtree for subtree in subtrees if subtree.is_shared] * (self.search.count - 1)
        # Quick gains come first, in case time runs out. Idle threads join the unfinished subtrees.
        order = [subtree for subtree in subtrees if not subtree.is_slow] + slow + joined
        steps = [(each, _FIRST_LOOK) for each in slow] + [(each, IMPOSSIBLE) for each in order]

        def optimise(worker: Worker, step: tuple[Subtree, int]) -> None:
            subtree, most_guesses = step
            if subtree.is_shared:
                subtree.raise_bound(worker)
            subtree.optimise(worker, most_guesses)

        self.search.each(steps, optimise, "Proving the best tree", self._fraction_done)

    def _fraction_done(self) -> float:
        """The time that a subtree takes grows with about the cube of its size."""
        done = sum(subtree.size**3 * subtree.fraction_done() for subtree in self.subtrees)
        return done / sum(subtree.size**3 for subtree in self.subtrees)

    def outcome(self, objective: Objective | None = None) -> Outcome:
        """What is known so far, by the goal's objective or by another that the tree meets."""
        scope: Scope = "opening" if self.goal.opening else "all"
        criterion = objective.last(self.search.limit) if objective else self._criterion
        objective = objective or self.goal.objective
        plans: Any = [subtree.plan for subtree in self.subtrees]
        if self._has_no_tree or any(plan is None for plan in plans):
            core = Bounded(None, math.inf if self._has_no_tree else 0, scope)
            return Outcome(core, objective, obstacle=self._obstacle)
        strategy = replace(self._opening, plans=plans)
        bound = self._opening.cost(criterion)
        bound += sum(s.bound + s.cost_before for s in self.subtrees if s.criterion == criterion)
        least_limit = min(each.limit for each in (*self._criteria, criterion))
        core = Bounded((criterion.limit, strategy.cost(criterion)), (least_limit, bound), scope)
        return Outcome(core, objective, strategy)
