"""Checks that each claim of a proof follows from the word lists and the claims before it.

A claim says that a position costs at least so much. The names of the rules are those of
docs/proofs.md, which shows why each is sound.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordle_tree.check.board import Board, Hints, Numbers
from wordle_tree.check.floors import floor, losses_by_marks, losses_by_pairs, split
from wordle_tree.check.replay import masked
from wordle_tree.formats.trees.prooffile import ANSWERS, CORE, NO_TREE, Conclusion, Proof
from wordle_tree.formats.trees.symmetry import symmetries
from wordle_tree.progress import Progress, ProgressCallback

_ROWS_FOR_TWO_LEFT = 24


class Position(NamedTuple):
    members: Numbers  # The candidates, in rising order of number, which is heaviest first.
    left: int
    hints: Hints
    symmetries: NDArray[np.int8]  # Those of the game that are known to map it onto itself.
    is_relaxed: bool = False  # In a subset or core, every word of the vocabulary may be a probe.


@dataclass
class _Claim:
    position: Position
    bound: int
    has_subset: bool = False  # Whether a subset below it has at least this bound.
    cores: list[Numbers] = field(default_factory=list)  # Those below it with at least this bound.


class Gap(Exception):
    """A claim does not follow."""


def find_gap(proof: Proof, progress: ProgressCallback | None = None) -> str | None:
    """What is wrong with the first claim that does not follow, or None if all do."""
    checker = _Checker(proof, progress)
    try:
        for conclusion in proof.conclusions:
            checker.conclude(conclusion)
    except Gap as gap:
        return str(gap)
    return None


class _Checker:
    def __init__(self, proof: Proof, progress: ProgressCallback | None) -> None:
        self.board = board = Board(proof.game)
        self.tables = board.matrix, board.weights, board.branches
        self.is_safe = len(board.matrix) > len(board.weights)
        self.has_candidates_only = bool(proof.game.candidates_only)
        self.symmetries = symmetries(proof.game)
        self.opening = [board.words.index(word) for word in proof.opening]
        self.tally = np.zeros(board.codes, np.int64)
        self.proved: dict[bytes, list[tuple[int, Hints, bool, int]]] = {}
        self.progress, self.read = progress, 0
        self.total = sum(len(conclusion.claims) for conclusion in proof.conclusions)

    def conclude(self, conclusion: Conclusion) -> None:
        """Check each claim once those below it are checked, and the conclusion last."""
        everything = self.board.columns[: len(self.board.matrix)]
        start = Position(everything, conclusion.limit, frozenset(), self.symmetries)
        path, listed = [_Claim(start, conclusion.bound)], conclusion.listed
        for record in conclusion.claims:
            depth, guess, witness, bound = record.item()
            while len(path) > depth:
                self.admit(path.pop())
            self.read += 1
            if guess >= 0:
                position = self.part(path[-1].position, guess, witness)
            else:
                position = self.subset(path[-1], guess, listed[:witness], bound)
                listed = listed[witness:]
            path.append(_Claim(position, bound))
            if self.progress and self.read % 256 == 0:
                self.progress(Progress("Checking the proof", self.read / self.total))
        while len(path) > 1:
            self.admit(path.pop())
        if not self.opening:
            self.admit(path.pop())
        elif self.cost_of_opening(start, self.opening) < conclusion.bound:
            raise self.gap(start, conclusion.bound, self.opening)

    def part(self, parent: Position, guess: int, witness: int) -> Position:
        """The position after the guess, if the witness is the target."""
        matrix, members = self.board.matrix, parent.members
        members = members[matrix[members, guess] == matrix[witness, guess]]
        if witness not in members:
            raise Gap(f"claim {self.read:,} has a witness that is not a candidate")
        return self.after(parent, guess, members)

    def after(self, parent: Position, guess: int, part: Numbers) -> Position:
        hints = self.board.hints_after(parent.hints, guess, int(part[0]))
        kept = parent.symmetries
        if len(kept):
            kept = kept[kept[:, guess] == 0]
        return Position(part, parent.left - 1, hints, kept, parent.is_relaxed)

    def subset(self, parent: _Claim, kind: int, listed: Numbers, bound: int) -> Position:
        """The position of a subset or core. Its parent counts on it, and is admitted after it."""
        members, left, hints, kept, is_relaxed = parent.position
        if kind == ANSWERS:
            chosen = self.answers_in(members)
        else:
            among = set(listed.tolist()).intersection(members.tolist())
            chosen, kept = np.array(sorted(among), np.int64), kept[:0]
            if len(chosen) != len(listed) or len(chosen) < 2:
                raise Gap(f"claim {self.read:,} does not list two or more candidates, once each")
        if bound >= parent.bound and kind == CORE:
            parent.cores.append(chosen)
        elif bound >= parent.bound:
            parent.has_subset = True
        return Position(chosen, left - (kind == CORE), hints, kept, is_relaxed or kind != ANSWERS)

    def answers_in(self, members: Numbers) -> Numbers:
        return members[: members.searchsorted(len(self.board.weights))] if self.is_safe else members

    def admit(self, claim: _Claim) -> None:
        """Check a claim, and keep it for later ones."""
        position, bound = claim.position, claim.bound
        members, left, hints, _, is_relaxed = position
        if self.known(position) >= bound:
            return
        if len(members) <= max(left, 0) and len(self.answers_in(members)) == 0:
            raise Gap(f"claim {self.read:,} or one above it puts a cost on words that have none")
        if not claim.has_subset and floor(*self.tables, members, left) < bound:
            guesses = self.doubtful_guesses(position, bound)
            if len(position.symmetries):
                guesses = guesses[(position.symmetries[:, guesses] >= 0).all(axis=0)]
            for core in claim.cores:
                cells = self.board.matrix[core].take(guesses, axis=1)
                guesses = guesses[(cells != cells[0]).any(axis=0)]
            for guess in guesses.tolist():
                self.require(position, guess, bound)
        self.proved.setdefault(members.tobytes(), []).append((left, hints, is_relaxed, bound))

    def claims_on(self, members: Numbers) -> list[tuple[int, Hints, bool, int]]:
        """The checked claims on these candidates, or on just the answers among them."""
        claims = self.proved.get(members.tobytes(), [])
        if self.is_safe:
            return claims + self.proved.get(self.answers_in(members).tobytes(), [])
        return claims

    def known(self, position: Position) -> int:
        """The best bound of a checked claim that had as much freedom as the position, or more."""
        best = 0
        is_strict = not (position.is_relaxed and self.has_candidates_only)
        for left, hints, is_relaxed, bound in self.claims_on(position.members):
            if left >= position.left and hints <= position.hints and (is_relaxed or is_strict):
                best = max(best, bound)
        return best

    def doubtful_guesses(self, position: Position, bound: int) -> Numbers:
        """The legal guesses, less those that the scan rule shows to cost `bound` or more."""
        board, (members, left, hints, _, is_relaxed) = self.board, position
        answers = self.answers_in(members)
        weights = board.weights[answers]
        slack = bound - 2 * int(weights.sum())
        guesses = board.legal(hints) if slack > 0 else answers
        if not is_relaxed and self.has_candidates_only:
            guesses = guesses[~board.candidates_only[guesses] | np.isin(guesses, members)]
        if left == 2:
            rows = members[:_ROWS_FOR_TWO_LEFT]
            is_doubtful = self.losses(rows, np.ones_like(rows), guesses) == 0
        elif bound == NO_TREE:
            return guesses
        else:
            own_weight = np.zeros_like(board.columns)
            own_weight[answers] = weights
            is_doubtful = self.losses(answers, weights, guesses) - own_weight[guesses] < slack
        return np.extract(is_doubtful, guesses)

    def losses(self, rows: Numbers, amounts: Numbers, guesses: Numbers) -> Numbers:
        cells, is_few = self.board.matrix, 2 * len(guesses) < len(self.board.columns)
        if is_few:
            cells, rows = cells[rows].take(guesses, axis=1), np.arange(len(rows), dtype=np.int64)
        if len(rows) ** 2 <= 16 * len(self.tally):
            losses = losses_by_pairs(cells, rows, amounts)
        else:
            narrow = amounts.astype(np.min_scalar_type(amounts.max()))
            losses = losses_by_marks(cells, rows, narrow, len(self.tally))
        return losses if len(losses) == len(guesses) else losses[guesses]

    def require(self, position: Position, guess: int, bound: int) -> None:
        """Raise Gap unless the guess costs `bound` or more, or is idle."""
        members, left = position.members, position.left
        cost, grouped, starts, floors = split(*self.tables, members, guess, left, self.tally)
        if cost >= bound or len(floors) == 1 < len(members):
            return
        for (start, end), least in zip(pairwise(starts.tolist()), floors.tolist(), strict=True):
            if end - start > 2 and self.claims_on(part := grouped[start:end]):
                cost += max(0, self.known(self.after(position, guess, part)) - least)
        if cost < bound:
            raise self.gap(position, bound, [guess])

    def cost_of_opening(self, position: Position, words: list[int]) -> int:
        """A bound for the position if the words are played, up to the first that the mode bars."""
        members, left, hints, *_ = position
        if not words or left == 0 or not self.board.allows(hints, words[0]):
            return max(floor(*self.tables, members, left), self.known(position))
        _, grouped, starts, _ = split(*self.tables, members, words[0], left, self.tally)
        cost = int(self.board.weights[self.answers_in(members)].sum())
        for part in np.split(grouped[: len(members)], starts[1:-1]):
            if part[0] != words[0]:
                cost += self.cost_of_opening(self.after(position, words[0], part), words[1:])
        return cost

    def gap(self, position: Position, bound: int, guesses: list[int]) -> Gap:
        claimed = "have no tree" if bound == NO_TREE else f"cost at least {bound:,}"
        words = " ".join(masked(self.board.words[guess]) for guess in guesses)
        return Gap(
            f"it claims that {len(position.members):,} candidates with {position.left} guesses "
            f"left {claimed}, but does not rule out the guess {words}"
        )
