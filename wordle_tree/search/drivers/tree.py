"""The search for one tree: a valid one at once, then the best, and so the proof that it is."""

from collections.abc import Callable
from typing import Any

import numpy as np

from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.objectives import NO_LIMIT, Criterion, Objective, Status
from wordle_tree.game.rules import respond
from wordle_tree.search.drivers.plans import Plan, play_of
from wordle_tree.search.drivers.subtree import Subtree
from wordle_tree.search.engine import scratch
from wordle_tree.search.kernels.core.branch import search_together
from wordle_tree.search.kernels.core.grow import Growth
from wordle_tree.search.kernels.core.state import EXACT, IMPOSSIBLE, Worker
from wordle_tree.search.kernels.core.table import store_bound
from wordle_tree.search.results import Choice, Obstacle, Play
from wordle_tree.search.threads import Search, is_stopped

_FIRST_LOOK = 4
"""Guesses to try in every slow subtree before any is searched to the end."""
_QUICK_LIMIT = 7
"""Under a higher limit even a few words can take long to settle, so they get a plan first."""
_MOST_WIDTH = 2**20


class TreeSearch:
    """The subtrees that an opening leaves, each of which is searched by itself.

    If `run` finds that no tree fits, `obstacle` may hold some answers that show why.
    """

    def __init__(self, search: Search, aim: Objective, opening: tuple[str, ...]) -> None:
        self.search, self.engine, self.aim, self.opening = search, search.engine, aim, opening
        parts = search.parts_after(opening)
        self.subtrees = [Subtree(self.engine, played, part) for played, part in parts]
        # A word of the opening wins if it is a candidate, unless the mode ends the opening first.
        left_over = [np.asarray(part.members) for _, part in parts if len(opening) > 1]
        columns, rows = self.engine.columns, np.asarray(search.root.members)
        self._opening_wins = {
            word: turn
            for turn, word in enumerate(opening, 1)
            if columns[word] in rows and not any(columns[word] in part for part in left_over)
        }
        # The search starts from the last criterion. The better ones stay until they are ruled out.
        *self._better, self._criterion = aim.criteria(search.limit)
        search.reserve(self.subtrees[0].size if parts else 0, self._criterion.deepest)
        self._is_infeasible = False
        self.obstacle: Obstacle | None = None

    def run(self, first_tree_seconds: float = 0) -> Choice | None:
        """The best play that is found before the search is halted, if any.

        Where a play may lose, the first one gets `first_tree_seconds` even if the time is up.
        """
        with self.search.interruptible():
            # 1. Get a tree, or learn that none fits.
            if self._criterion.may_lose:
                with self.search.overtime(first_tree_seconds):
                    self._each(self.subtrees, self._plan_greedily, "Finding a tree")
                if first_tree_seconds and any(each.plan is None for each in self.subtrees):
                    return None
            fits = self._fit_all(self._criterion.deepest)
            self._is_infeasible = fits is False
            if fits:
                # 2. Find the best criterion that can be met.
                self._aim_jointly() if self.aim.is_joint else self._aim_each()
                # 3. Improve the tree and the lower bound until they meet.
                self._optimise() if self.search.limits.is_exact else self._estimate()
        plans: Any = [subtree.plan for subtree in self.subtrees]
        if self._is_infeasible or any(plan is None for plan in plans):
            return None
        play = play_of(self.engine, plans, self.opening, self._opening_wins)
        return self.claim(play, self._criterion)

    def claim(self, play: Play, criterion: Criterion) -> Choice:
        """The play, with what the subtrees' bounds prove of it by a criterion that it meets."""
        weights, is_safe = self.search.position.weights, self.engine.game.safe

        def cost_of(turns: dict[str, int]) -> int:
            return criterion.cost([(weights.get(w, 0), turn) for w, turn in turns.items()], is_safe)

        cost, bound = cost_of(play.turns), cost_of(self._opening_wins)
        bound += sum(s.bound + s.cost_before for s in self.subtrees if s.criterion == criterion)
        is_proved = cost == bound and not (self.aim.is_joint and self._better)
        return Choice(
            self.search.position,
            self.aim,
            criterion,
            play.root.guess,
            cost,
            lower_bound=bound,
            proved=is_proved,
            scope="opening" if self.opening else "all",
            opening=self.opening,
            ties_settled=is_proved and not any(each.skipped_ties for each in self.subtrees),
            _play=play,
        )

    def status(self, found: Choice | None) -> Status:
        if found is None:
            return "infeasible" if self._is_infeasible else "unknown"
        return "optimal" if found.proved else "feasible"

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
        self.search.each([quick, *others] if quick else others, run, stage)

    def _plan_greedily(self, worker: Worker, subtree: Subtree) -> None:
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
        infeasible: dict[Subtree, tuple[str, ...]] = {}
        is_final = self.search.limits.is_exact and not self._better and total == self._criterion

        def refute(worker: Worker, subtree: Subtree) -> bool:
            if family := subtree.hopeless_family(worker, limit):
                infeasible[subtree] = family
            return family is not None

        def fit(worker: Worker, subtree: Subtree) -> bool:
            if is_final and subtree.is_quick and min(subtree.size, limit) <= _QUICK_LIMIT:
                plan = subtree.solve_at_once(worker, total)
            else:
                plan = subtree.estimate(worker, total, Growth(lookahead=1))
            if plan is not None:
                plans[subtree] = plan
            elif not is_stopped(worker) and not refute(worker, subtree):
                infeasible[subtree] = subtree.answers()
            return subtree in infeasible

        # Where probes are free, a small subtree seldom holds a family that does not fit.
        is_free = self.engine.game.mode == "normal"
        doubtful = [s for s in subtrees if s.size >= limit and not (s.is_quick and is_free)]
        self._each(doubtful, refute, stage)
        self._each([] if infeasible else subtrees, fit, stage)
        if first := next((subtree for subtree in subtrees if subtree in infeasible), None):
            self._note_obstacle(first, infeasible[first])
            return False
        if len(plans) < len(subtrees):
            return None
        for subtree, plan in plans.items():
            subtree.plan = plan
        return True

    def _note_obstacle(self, subtree: Subtree, answers: tuple[str, ...]) -> None:
        rule, played = self.engine.game.feedback, self.opening[: subtree.played]
        if moves := tuple((guess, respond(guess, answers[0], rule)) for guess in played):
            self.obstacle = Obstacle(moves[-1], answers, moves)

    def _may_fit(self, limit: int) -> bool | None:
        """Without an opening, ask on all threads whether any opener fits. None if halted."""
        if self.opening or limit >= min(MAX_GUESSES, self.subtrees[0].size):
            return True
        stage = f"Trying openers within {limit}"
        cost = self._least_over_openers(criterion := Criterion("fits", limit), limit, stage)
        if cost > 0 and self.search.halted:
            return None
        with scratch(worker := self.engine.own_worker):  # Later searches ask the same again.
            position = self.subtrees[0].position(worker, criterion)
            position.bound, position.stage = cost, EXACT
            store_bound(worker, position)
        return cost == 0

    def _least_over_openers(self, criterion: Criterion, horizon: int, stage: str) -> int:
        """The least cost of any opener, on all threads. It means nothing once they are halted."""
        (whole,), job = self.subtrees, self.engine.new_job(IMPOSSIBLE, ties=False)

        def look(worker: Worker, _: int) -> None:
            position = whole.position(worker, criterion)
            position.horizon = min(horizon, position.left)
            while search_together(worker, position, job, IMPOSSIBLE) >= 0:
                pass

        guesses, threads = len(self.engine.words), range(self.search.count)
        self.search.each(threads, look, stage, lambda: self.engine.fraction_taken(job, guesses))
        return int(job.best[0])

    def _aim_jointly(self) -> None:
        """Move on to the next better criterion, for as long as every subtree can meet it."""
        while self._better:
            limit = self._better[-1].deepest
            fits = max(self._opening_wins.values(), default=1) <= limit and self._fit_all(limit)
            if not fits:
                if fits is False:  # It is ruled out, and so are all the better ones.
                    self._better = []
                break
            self._criterion = self._better.pop()
        for subtree in self.subtrees:
            if not subtree.finished:
                subtree.aim(self._criterion)

    def _aim_each(self) -> None:
        """A subtree that can meet the first criterion minimises that, and any other the last."""
        (first,), limit = self._better, self._better[0].deepest

        def fit(worker: Worker, subtree: Subtree) -> None:
            if (plan := subtree.estimate(worker, first, Growth(lookahead=1))) is not None:
                subtree.plan = plan

        if (subtrees := self._too_deep(limit)) and self._may_fit(limit):
            self._each(subtrees, fit, f"Finding a tree within {limit}")
        for subtree in self.subtrees:
            subtree.aim(first if subtree.fits(limit) else self._criterion)

    def _estimate(self) -> None:
        lookahead = min(self.search.limits.lookahead or 0, MAX_GUESSES)
        width = min(self.search.limits.width or 0, _MOST_WIDTH)

        def improve(worker: Worker, subtree: Subtree) -> None:
            subtree.raise_bound(worker)
            growth = Growth(lookahead=lookahead)
            subtree.offer(subtree.estimate(worker, subtree.criterion, growth, width))

        if not self.opening and lookahead > 1 and not width and self.subtrees[0].is_shared:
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
