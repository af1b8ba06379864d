"""Turns a finished build into a proof. Importing this is what loads the prover's kernels.

The work goes in rounds. Each task of a round writes to a ledger of its own, and reads only that
and the claims of earlier rounds. So the proof does not depend on the threads or on their timing.
"""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordle_tree.formats.trees.prooffile import (
    CLAIM,
    MAX_CLAIMS,
    MAX_LISTED,
    NO_TREE,
    Conclusion,
    Proof,
    most_branches,
    numbered_words,
    to_bytes,
)
from wordle_tree.formats.trees.symmetry import symmetries
from wordle_tree.game.objectives import Criterion
from wordle_tree.game.tree import Tree, counted_turns
from wordle_tree.search.kernels.core.state import Subproblem, Worker
from wordle_tree.search.kernels.proving.ledger import (
    BOUND,
    CLAIM_WORDS,
    DEPTH,
    GUESS,
    STAYS,
    WITNESS,
    Checker,
    Ledger,
    floor_of,
    link_claims,
)
from wordle_tree.search.kernels.proving.prove import (
    Goal,
    claim,
    has_infeasible_family,
    has_no_tree,
    prove_guesses,
)
from wordle_tree.search.results import BuildResult
from wordle_tree.search.threads import Search, measured

STAGE = "Writing the proof"
STOPPED = "the build was stopped before the proof was whole"
SHARED_FROM = 256
"""From so many answers on, the guesses of a position are shared among the threads."""
_ROUNDS, _TASKS_IN_A_ROUND = 16, 32
_FIRST_ROOM, _CHAINS = 2**16, 2**20


class NoProof(Exception):
    """Says why a proof cannot be finished."""


class Wanted(NamedTuple):
    """A bound to show for the position that some columns of a fixed opening lead to."""

    played: Sequence[int]
    position: Subproblem
    left: int
    bound: int


class _Task(NamedTuple):
    wanted: Wanted
    share: float  # Of the conclusion's work, to show progress by.
    doubtful: NDArray[np.uint8] | None = None
    columns: range | None = None  # The guesses to rule out, or None to start with the claim.


class Writer:
    """Runs the prover's kernels on all threads, and gathers their claims in a fixed order."""

    def __init__(self, search: Search) -> None:
        self._search, engine, game = search, search.engine, search.engine.game
        numbers = {word: number for number, word in enumerate(numbered_words(game))}
        self._numbers = np.array([numbers[word] for word in engine.words])
        self._symmetries = symmetries(game)[:, self._numbers] + STAYS
        questions = engine.encoding.questions
        self.checker = Checker(
            answers=len(game.answers),
            branches=most_branches(game),
            symmetries=self._symmetries,
            commonness=np.bincount(questions.ravel())[questions].sum(axis=1),
        )
        self._ledger = Ledger(claims=[], chains=np.zeros(_CHAINS, np.int32))
        self._listed: list[NDArray[np.int32]] = []
        self._done = 0.0

    def write(self, positions: Sequence[Wanted]) -> tuple[NDArray[Any], NDArray[Any]]:
        """The claims that show these bounds, and their listed words, numbered as in the file."""
        start, self._listed, self._done = self._ledger.size, [np.zeros(0, np.int32)], 0.0
        size = sum(len(each.position.members) for each in positions)
        tasks = [_Task(each, len(each.position.members) / size) for each in positions]
        for task in tasks:
            if self._is_shared(task.wanted, len(tasks) == 1):
                self._share(task)
        self._run([task for task in tasks if not self._is_shared(task.wanted, len(tasks) == 1)])
        written = np.asarray(self._ledger.claims)[start : self._ledger.size]
        return self._as_in_file(written), self._numbers[np.concatenate(self._listed)]

    def _is_shared(self, wanted: Wanted, alone: bool) -> bool:
        answers = np.count_nonzero(np.asarray(wanted.position.members) < self.checker.answers)
        return alone or int(answers) >= SHARED_FROM

    def _share(self, whole: _Task) -> None:
        """Rounds start small, because one core may rule out most of the later guesses."""
        doubtful = np.zeros(len(self._numbers), np.uint8)
        self._run([_Task(whole.wanted, 0, doubtful)])
        count, size = int(doubtful.sum()), 1
        while len(columns := np.flatnonzero(doubtful)[:size]):
            runs = np.array_split(columns, min(len(columns), _TASKS_IN_A_ROUND))
            tasks = [
                _Task(whole.wanted, whole.share * len(run) / count, doubtful.copy(), _span(run))
                for run in runs
            ]
            self._run(tasks)
            doubtful = np.min([np.asarray(task.doubtful) for task in tasks], axis=0)
            doubtful[columns] = 0
            size = min(2 * size, max(_TASKS_IN_A_ROUND, count // _ROUNDS))

    def _run(self, tasks: list[_Task]) -> None:
        outcomes: dict[int, tuple[NDArray[Any], NDArray[Any]] | NoProof] = {}

        def work(worker: Worker, index: int) -> bool:
            try:
                outcomes[index] = self._attempt(worker, tasks[index])
            except NoProof as problem:
                outcomes[index] = problem
            self._done += tasks[index].share
            return isinstance(outcomes[index], NoProof)

        self.each(range(len(tasks)), work)
        for index in range(len(tasks)):
            if isinstance(outcome := outcomes[index], NoProof):
                raise outcome
            self._keep(tasks[index], *outcome)

    def each(self, items: Sequence[int], task: Callable[[Worker, int], bool]) -> None:
        """Run tasks as `Search.each` does, and raise NoProof if the build is stopped."""
        self._search.each(items, task, STAGE, lambda: min(1.0, self._done))
        if self._search.halted:
            raise NoProof(STOPPED)

    def _attempt(self, worker: Worker, task: _Task) -> tuple[NDArray[Any], NDArray[Any]]:
        """A task's claims and listed words. If its ledger fills up, it starts on a larger one."""
        room = _FIRST_ROOM
        while True:
            ledger = Ledger(
                checker=self.checker,
                earlier=self._ledger,
                claims=np.empty(room * CLAIM_WORDS, np.int64),
                listed=np.empty(4 * room, np.int32),
                chains=np.zeros(room // 4, np.int32),
            )
            goal = self._goal(task, ledger)
            if task.columns is None:
                whole = claim(worker, goal, False)
            else:
                whole = prove_guesses(worker, goal, task.columns.start, task.columns.stop)
            claims = np.array(np.asarray(ledger.claims)[: ledger.size])
            listed = np.array(np.asarray(ledger.listed)[: ledger.listed_size])
            if whole:
                if task.doubtful is not None:
                    task.doubtful[:] = np.asarray(goal.doubtful)
                return claims, listed
            if not ledger.full:
                raise NoProof(
                    "the search could not confirm its own result, which is a bug: please report it"
                )
            self._check_room(len(claims), len(listed))
            room *= 16

    def _goal(self, task: _Task, ledger: Ledger) -> Goal:
        played, position, left, bound = task.wanted
        kept = np.flatnonzero((self._symmetries[:, list(played)] == STAYS).all(axis=1))
        goal = Goal(ledger=ledger, position=position, left=left, bound=bound, depth=len(played))
        goal.guess = played[-1] if played else 0
        goal.symmetries = kept * len(self._numbers)
        if task.doubtful is not None:
            goal.doubtful, goal.is_shared = task.doubtful.copy(), True
        return goal

    def _check_room(self, words: int, listed: int) -> None:
        claims = (self._ledger.size + words) // CLAIM_WORDS
        if claims > MAX_CLAIMS or self._ledger.listed_size + listed > MAX_LISTED:
            raise NoProof(
                f"it needs over {MAX_CLAIMS:,} claims or {MAX_LISTED:,} listed words, the limits"
            )

    def _keep(self, task: _Task, claims: NDArray[Any], listed: NDArray[Any]) -> None:
        if task.columns is None:
            claims = np.concatenate([_steps_to(task.wanted), claims])
        self._check_room(len(claims), len(listed))
        ledger, start = self._ledger, self._ledger.size
        ledger.size += len(claims)
        if ledger.size > len(ledger.claims):
            ledger.claims = np.resize(np.asarray(ledger.claims), 2 * ledger.size)
        np.asarray(ledger.claims)[start : ledger.size] = claims
        link_claims(ledger, start)
        ledger.listed_size += len(listed)
        self._listed.append(listed)

    def _as_in_file(self, words: NDArray[Any]) -> NDArray[Any]:
        rows = words.reshape(-1, CLAIM_WORDS)
        rows = rows[rows[:, DEPTH] > 0]  # The claim on the whole game is the conclusion itself.
        claims = np.zeros(len(rows), CLAIM)
        for name, field in zip(CLAIM.names or (), (DEPTH, GUESS, WITNESS, BOUND), strict=True):
            claims[name] = rows[:, field]
        on_parts = claims["guess"] >= 0
        for name in ("guess", "witness"):
            claims[name][on_parts] = self._numbers[claims[name][on_parts]]
        return claims


def _span(columns: NDArray[Any]) -> range:
    return range(columns[0], columns[-1] + 1)


def _steps_to(wanted: Wanted) -> NDArray[Any]:
    """Claims of nothing, which lead through the earlier words of the opening."""
    steps = np.zeros((len(wanted.played[:-1]), CLAIM_WORDS), np.int64)
    steps[:, DEPTH], steps[:, GUESS] = np.arange(len(steps)) + 1, wanted.played[:-1]
    steps[:, WITNESS] = wanted.position.members[0]
    return steps.reshape(-1)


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
            if passes := test(worker, measured(worker, position, Criterion("fits", left))):
                passed.append(index)
            return passes

        self._writer.each(range(len(wanted)), try_one)
        return [wanted[min(passed)]] if passed else []
