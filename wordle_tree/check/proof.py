"""Checks a proof, and decides what it shows, alone or about a tree.

A proof is a list of claims, each saying that a position costs at least so much. Each must follow
from the word lists and the claims before it, by the rules that docs/proofs.md names and proves.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from itertools import pairwise
from os import PathLike
from typing import Any, Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordle_tree.check.board import (
    Board,
    Hints,
    Numbers,
    floor,
    losses_by_marks,
    losses_by_pairs,
    split,
)
from wordle_tree.check.replay import Verdict, verify_tree
from wordle_tree.formats.trees.jsonfile import GAME_KEYS
from wordle_tree.formats.trees.prooffile import (
    ANSWERS,
    CORE,
    NO_TREE,
    Conclusion,
    Proof,
    load_proof,
)
from wordle_tree.formats.trees.symmetry import symmetries
from wordle_tree.game.bundled import bundled_game_of
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import ObjectiveLike
from wordle_tree.game.serialise import plain
from wordle_tree.game.tree import Claim, Tree
from wordle_tree.game.vocabulary import vocabulary_name
from wordle_tree.game.words import masked
from wordle_tree.progress import Progress, ProgressCallback

_ROWS_FOR_TWO_LEFT = 24
"""With two guesses left, this many candidates are enough to rule out most guesses."""


@dataclass(frozen=True)
class ProofVerdict:
    """What a proof shows about the trees for `game` with this `opening`, or all if it is empty.

    `opener` is the opening as one string, such as "salet" or "parse clint", or else None.
    `problems` is empty exactly when the proof is valid. `infeasible` says that no tree fits
    within `game.max_guesses`. `lower_bounds` maps a limit to the least weighted total of a tree
    within it, or to None if no tree fits. `bundled_game` names the bundled game with these lists.
    """

    valid: bool
    game: Game
    opener: str | None
    infeasible: bool
    lower_bounds: dict[int, int | None]
    claims: int
    problems: tuple[str, ...]
    bundled_game: str | None
    opening: tuple[str, ...] = ()

    def as_dict(self) -> dict[str, Any]:
        """What `verify --proof FILE --json` prints."""
        game, findings = self.game, {key: each for key, each in vars(self).items() if key != "game"}
        rules = {key: getattr(game, key) for key in ("mode", "max_guesses", "safe", "feedback")}
        rules |= {"answers": len(game.answers), "vocabulary": vocabulary_name(game) or "own"}
        return plain(findings | rules | {"total": None, "worst": None, "proved_optimal": False})


def verify_proof(
    proof: str | PathLike[str] | bytes, *, progress: ProgressCallback | None = None
) -> ProofVerdict:
    """Check a proof, given as a path or as a file's contents, against the game that it holds.

    Raises InputError if the file is damaged.
    """
    loaded = load_proof(proof)
    game, problems = loaded.game, _gaps(loaded, progress)
    proved = [] if problems else sorted(each[:2] for each in loaded.conclusions)
    return ProofVerdict(
        valid=not problems,
        game=game,
        opener=" ".join(loaded.opening) or None,
        infeasible=not problems and _bound_within(loaded, game.max_guesses) == NO_TREE,
        lower_bounds={limit: None if bound == NO_TREE else bound for limit, bound in proved},
        claims=sum(len(conclusion.claims) for conclusion in loaded.conclusions),
        problems=problems,
        bundled_game=bundled_game_of(game.answers, game.guesses),
        opening=loaded.opening,
    )


def verify_optimal(
    tree: Tree,
    proof: str | PathLike[str] | bytes,
    *,
    progress: ProgressCallback | None = None,
    objective: ObjectiveLike = "expected",
) -> Verdict:
    """Replay the tree, and check that the proof leaves no better one under the tree's objective.

    `valid` is about the tree alone. If `proved_optimal` is false, `proof_problems` says why.
    `objective` only adds figures, as in `verify_tree`. Raises InputError if the proof is damaged.
    """
    loaded, verdict = load_proof(proof), verify_tree(tree, objective=objective)
    limit = _limit_of(tree, verdict)
    problems = (
        tuple(_mismatches(tree, verdict, loaded, limit))
        or tuple(_shortfalls(tree, verdict, loaded, limit))
        or _gaps(loaded, progress)
    )
    if problems:
        return replace(verdict, proof_problems=problems)
    if not loaded.opening:
        return replace(verdict, proved_optimal=True, proof_scope="all")
    scope: Literal["opener", "opening"] = "opener" if len(loaded.opening) == 1 else "opening"
    return replace(verdict, proved_optimal=True, proof_scope=scope, opening=loaded.opening)


def _gaps(proof: Proof, progress: ProgressCallback | None) -> tuple[str, ...]:
    gap = find_gap(proof, progress)
    return () if gap is None else (f"the proof does not hold: {gap}",)


def _bound_within(proof: Proof, limit: int) -> int:
    """The bound that the proof concludes for this limit. A higher limit's bound holds too."""
    return max((each.bound for each in proof.conclusions if each.limit >= limit), default=0)


def _mismatches(tree: Tree, verdict: Verdict, proof: Proof, limit: int) -> Iterator[str]:
    """The reasons why the proof is not about this tree."""
    mine, theirs = _essentials(tree.game), _essentials(proof.game)
    if not verdict.valid:
        yield "the tree is not valid"
    if not tree.claim.aim.has_proofs:
        yield f"no proof covers the tree's objective, {tree.claim.objective}"
    if differing := [key for key in mine if mine[key] != theirs[key]]:
        yield f"the proof is for a game that differs in {', '.join(differing)}"
    # The tree must itself be one of those that the proof is about, whatever its file says.
    scope = Claim(opening=proof.opening) if proof.opening else Claim(scope="all")
    if verdict.valid and not _is_valid(tree, limit, scope):
        kind = "opener" if len(proof.opening) == 1 else "opening"
        covered = f"the {kind} {' '.join(proof.opening)}" if proof.opening else "any opener"
        covered += " and the vocabulary" if tree.game.vocabulary else ""
        yield f"the proof is for {covered}"


def _essentials(game: Game) -> dict[str, object]:
    """What a tree's game and its proof's must share. Each conclusion has a limit of its own."""
    fields = {key: getattr(game, key) for key in GAME_KEYS if key not in ("name", "max_guesses")}
    return fields | {
        "weights": game.weight_by_answer(),
        "vocabulary": game.vocabulary or game.guesses,
    }


def _limit_of(tree: Tree, verdict: Verdict) -> int:
    """The limit on guesses of the trees that this one is compared with.

    For "worst" it is the lowest limit under which the tree is valid. That can be above its deepest
    win, because last resorts count as tried one after another.
    """
    most = tree.game.max_guesses
    lower = range(max(1, verdict.deepest), most) if tree.claim.objective == "worst" else ()
    return next((limit for limit in lower if _is_valid(tree, limit, tree.claim)), most)


def _is_valid(tree: Tree, limit: int, claim: Claim) -> bool:
    return verify_tree(Tree(replace(tree.game, max_guesses=limit), tree.root, claim)).valid


def _shortfalls(tree: Tree, verdict: Verdict, proof: Proof, limit: int) -> Iterator[str]:
    """The reasons why the proof's conclusions leave room for a better tree."""
    bound, cost = _bound_within(proof, limit), verdict.weighted_total
    if tree.claim.objective == "worst" and limit > 1 and _bound_within(proof, limit - 1) < NO_TREE:
        yield f"the proof does not rule out a tree that wins within {limit - 1}"
    if bound == 0:
        yield f"the proof has no bound for trees that may take {limit} guesses"
    elif bound < cost:
        yield f"the proof's bound is {bound:,}, and the tree costs {cost:,}"


class Position(NamedTuple):
    """What a claim is about: the candidates, the guesses `left`, and the hints to obey."""

    members: Numbers  # The candidates, in rising order of number, which is heaviest first.
    left: int
    hints: Hints
    symmetries: NDArray[np.int8]  # The game's symmetries that leave this position as it is.
    is_relaxed: bool = False  # In a subset or core, every word of the vocabulary may be a probe.


@dataclass
class _Claim:
    position: Position
    bound: int
    has_subset: bool = False  # Whether a claim on a subset already gives this bound.
    cores: list[Numbers] = field(default_factory=list)  # The cores that reach this bound.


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
        """Check each claim after the claims below it, and the conclusion last."""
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
        """The position that the guess leads to when the witness is the answer."""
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
        """The position of a subset or core. It is checked before its parent, which relies on it."""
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
        """The best checked bound that holds here: one with no fewer guesses and no more hints."""
        best = 0
        is_strict = not (position.is_relaxed and self.has_candidates_only)
        for left, hints, is_relaxed, bound in self.claims_on(position.members):
            if left >= position.left and hints <= position.hints and (is_relaxed or is_strict):
                best = max(best, bound)
        return best

    def doubtful_guesses(self, position: Position, bound: int) -> Numbers:
        """The legal guesses that the rules Scan and Two left do not show to reach `bound`."""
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
        """Raise Gap unless the guess costs `bound` or more, or keeps all candidates together."""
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
        """A lower bound if these words are played first, up to one that the mode forbids."""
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
