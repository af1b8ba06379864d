"""Checks a proof, and decides what it shows: alone, or about a tree that has been replayed."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from os import PathLike
from typing import Any, Literal

from wordle_tree.check.claims import find_gap
from wordle_tree.check.replay import Verdict, verify_tree
from wordle_tree.formats.trees.prooffile import NO_TREE, Proof, load_proof
from wordle_tree.game.bundled import bundled_game_of
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import OBJECTIVES
from wordle_tree.game.serialise import plain
from wordle_tree.game.tree import Claim, Tree
from wordle_tree.game.vocabulary import vocabulary_name
from wordle_tree.progress import ProgressCallback


@dataclass(frozen=True)
class ProofVerdict:
    """What a proof shows about `game`, for the trees with this `opening` or, if it is empty, all.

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
) -> Verdict:
    """Replay the tree, and check that the proof leaves no better one under the tree's objective.

    `valid` is about the tree alone. If `proved_optimal` is false, `proof_problems` says why.
    Raises InputError if the proof is damaged.
    """
    loaded, verdict = load_proof(proof), verify_tree(tree)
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
    mine, theirs = tree.game, proof.game
    if not verdict.valid:
        yield "the tree is not valid"
    if not OBJECTIVES[tree.claim.objective].has_proofs:
        yield f"no proof covers the tree's objective, {tree.claim.objective}"
    if (mine.answers, mine.guesses) != (theirs.answers, theirs.guesses):
        yield "the proof is for other word lists"
    elif mine.weight_by_answer() != theirs.weight_by_answer():
        yield "the proof is for other weights"
    elif _advisable(mine) != _advisable(theirs):
        yield "the proof is for another vocabulary"
    if mine.mode != theirs.mode:
        yield f"the proof is for {theirs.mode} mode"
    if mine.feedback != theirs.feedback:
        yield f"the proof is for feedback by {theirs.feedback}"
    if mine.safe != theirs.safe:
        yield f"the proof is for a game that is {'safe' if theirs.safe else 'not safe'}"
    # The tree must itself be one of those that the proof is about, whatever its file says.
    scope = Claim(opening=proof.opening) if proof.opening else Claim(scope="all")
    if verdict.valid and not _is_valid(tree, limit, scope):
        kind = "opener" if len(proof.opening) == 1 else "opening"
        covered = f"the {kind} {' '.join(proof.opening)}" if proof.opening else "any opener"
        yield f"the proof is for {covered}" + (" and the vocabulary" if mine.vocabulary else "")


def _advisable(game: Game) -> tuple[tuple[str, ...], tuple[str, ...]]:
    return game.vocabulary or game.guesses, game.candidates_only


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
