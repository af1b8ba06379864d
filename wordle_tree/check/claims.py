"""Checks that each claim of a proof follows from the word lists and the claims before it.

A claim says that a position costs at least so much. The names of the rules are those of
docs/proofs.md, which shows why each is sound.
"""

from dataclasses import dataclass, field
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wordle_tree.check.board import Board, Hints, Numbers
from wordle_tree.check.floors import floor, losses_by_marks, losses_by_pairs, split
from wordle_tree.progress import Progress, ProgressCallback
from wordle_tree.tree.prooffile import CORE, NO_TREE, Conclusion, Proof

_ROWS_FOR_TWO_LEFT = 24


class Position(NamedTuple):
    members: Numbers  # The candidates, in rising order of number, which is heaviest first.
    left: int
    hints: Hints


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
        self.opener = None if proof.opener is None else board.words.index(proof.opener)
        self.tally = np.zeros(3**proof.game.length, np.int64)
        self.proved: dict[bytes, list[tuple[int, Hints, int]]] = {}
        self.progress, self.read = progress, 0
        self.total = sum(len(conclusion.claims) for conclusion in proof.conclusions)

    def conclude(self, conclusion: Conclusion) -> None:
        """Check each claim once those below it are checked, and the conclusion last."""
        everything = self.board.columns[: len(self.board.weights)]
        root = _Claim(Position(everything, conclusion.limit, frozenset()), conclusion.bound)
        path, listed = [root], conclusion.listed
        for record in conclusion.claims:
            depth, guess, witness, bound = record.item()
            while len(path) > depth:
                self.admit(path.pop())
            self.read += 1
            if guess >= 0:
                position = self.part(path[-1].position, guess, witness)
            else:
                position = self.subset(path[-1], listed[:witness], guess == CORE, bound)
                listed = listed[witness:]
            path.append(_Claim(position, bound))
            if self.progress and self.read % 256 == 0:
                self.progress(Progress("Checking the proof", self.read / self.total))
        while len(path) > 1:
            self.admit(path.pop())
        if self.opener is None:
            self.admit(root)
        else:
            self.require(root.position, self.opener, root.bound, may_skip=False)

    def part(self, parent: Position, guess: int, witness: int) -> Position:
        """The position after the guess, if the witness is the answer."""
        board, (members, left, hints) = self.board, parent
        members = members[board.matrix[members, guess] == board.matrix[witness, guess]]
        if witness not in members:
            raise Gap(f"claim {self.read:,} has a witness that is not a candidate")
        return Position(members, left - 1, board.hints_after(hints, guess, witness))

    def subset(self, parent: _Claim, listed: Numbers, is_core: bool, bound: int) -> Position:
        """The position of a subset or core. Its parent counts on it, and is admitted after it."""
        members, left, hints = parent.position
        chosen = members[np.isin(members, listed, kind="table")]
        if len(chosen) != len(listed) or len(chosen) < 2:
            raise Gap(f"claim {self.read:,} does not list two or more candidates, once each")
        if bound >= parent.bound and is_core:
            parent.cores.append(chosen)
        elif bound >= parent.bound:
            parent.has_subset = True
        return Position(chosen, left - is_core, hints)

    def admit(self, claim: _Claim) -> None:
        """Check a claim, and keep it for later ones."""
        position, bound = claim.position, claim.bound
        board, (members, left, hints) = self.board, position
        if self.known(position) >= bound:
            return
        if not claim.has_subset and floor(board.matrix, board.weights, members, left) < bound:
            guesses = self.doubtful_guesses(position, bound)
            for core in claim.cores:
                cells = board.matrix[core].take(guesses, axis=1)
                guesses = guesses[(cells != cells[0]).any(axis=0)]
            for guess in guesses.tolist():
                self.require(position, guess, bound, may_skip=len(members) > 1)
        self.proved.setdefault(members.tobytes(), []).append((left, hints, bound))

    def known(self, position: Position) -> int:
        """The best bound of a checked claim on these candidates with as much freedom or more."""
        best = 0
        for left, hints, bound in self.proved.get(position.members.tobytes(), ()):
            if left >= position.left and hints <= position.hints:
                best = max(best, bound)
        return best

    def doubtful_guesses(self, position: Position, bound: int) -> Numbers:
        """The legal guesses, less those that the scan rule shows to cost `bound` or more."""
        board, (members, left, hints) = self.board, position
        weights = board.weights[members]
        slack = bound - 2 * int(weights.sum())
        guesses = board.legal(hints) if slack > 0 else members
        if bound == NO_TREE and left > 2:
            return guesses
        if left == 2:
            rows = members[:_ROWS_FOR_TWO_LEFT]
            is_doubtful = self.losses(rows, np.ones_like(rows), guesses) == 0
        else:
            own_weight = np.zeros_like(board.columns)
            own_weight[members] = weights
            is_doubtful = self.losses(members, weights, guesses) - own_weight[guesses] < slack
        return np.extract(is_doubtful, guesses)

    def losses(self, rows: Numbers, amounts: Numbers, guesses: Numbers) -> Numbers:
        cells = self.board.matrix
        if guesses is not self.board.columns:
            cells, rows = cells[rows].take(guesses, axis=1), np.arange(len(rows), dtype=np.int64)
        if len(rows) ** 2 <= 16 * len(self.tally):
            return losses_by_pairs(cells, rows, amounts)
        narrow = amounts.astype(np.min_scalar_type(amounts.max()))
        return losses_by_marks(cells, rows, narrow, len(self.tally))

    def require(self, position: Position, guess: int, bound: int, may_skip: bool) -> None:
        """Raise Gap unless the guess costs `bound` or more, or is idle and may be skipped."""
        board, (members, left, hints) = self.board, position
        cost, grouped, starts, floors = split(
            board.matrix, board.weights, members, guess, left, self.tally
        )
        if cost >= bound or (may_skip and len(floors) == 1):
            return
        for (start, end), least in zip(pairwise(starts.tolist()), floors.tolist(), strict=True):
            if end - start > 2 and (part := grouped[start:end]).tobytes() in self.proved:
                after = board.hints_after(hints, guess, int(part[0]))
                cost += max(0, self.known(Position(part, left - 1, after)) - least)
        if cost < bound:
            claimed = "have no tree" if bound == NO_TREE else f"cost at least {bound:,}"
            raise Gap(
                f"it claims that {len(members):,} candidates with {left} guesses left {claimed}, "
                f"but does not rule out the guess {board.words[guess]}"
            )
