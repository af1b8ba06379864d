"""Trees that follow a one-step rule: each guess is chosen by its parts, with no search."""

import hashlib
import math
from collections.abc import Callable
from functools import lru_cache
from numbers import Real

import numpy as np

from wordle_tree.compare.scoring import RULES, Integers, Scorer
from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.rules import feedback
from wordle_tree.game.words import check_guess, name_some, quote
from wordle_tree.tree.model import Claim, Node, Tree

ScoreFunction = Callable[[tuple[int, ...]], float]
"""Scores a guess by the sizes of its parts. The lowest score is played."""

POLICIES = (*RULES, "random")


def policy_tree(
    game: Game,
    policy: str | ScoreFunction,
    opener: str | None = None,
    *,
    probes: bool = True,
    seed: int | None = None,
) -> Tree:
    """The tree that always plays the legal guess that `policy` likes best.

    A policy takes no notice of the limit. If its tree needs more guesses, the claim's objective
    is "misses", so that `verify_tree` counts the lost games instead of refusing the tree.

    Args:
        policy: "remaining", "entropy", "minimax", "parts" or "random", or your own function.
            That is given the sizes of a guess's parts, largest first, with 0 for a win, and the
            lowest result is played. In a game with weights, a part's size is its weight.
        opener: The first guess. By default the policy chooses it.
        probes: Whether words that cannot be the answer may be guessed.
        seed: Ties go to a candidate, and then by alphabet or, given a seed, at random.
            "random" plays any candidate, and its seed is 0 by default.

    Raises InputError for a bad argument, or if the tree would be more than 64 guesses deep.
    """
    if not callable(policy) and policy not in POLICIES:
        raise InputError(f"there is no policy {quote(str(policy))}: choose {', '.join(POLICIES)}")
    check_seed(seed)
    opener = None if opener is None else check_guess(game, opener)
    return Player(Scorer(game), policy, probes, seed).tree(opener)


def check_seed(seed: int | None) -> None:
    if seed is not None and not isinstance(seed, int):
        raise InputError(f"seed must be a whole number, not {seed!r}")


class Player:
    """Plays out every answer by one policy."""

    def __init__(
        self, scorer: Scorer, policy: str | ScoreFunction, probes: bool, seed: int | None
    ) -> None:
        self._scorer, self._probes = scorer, probes and policy != "random"
        self._policy = lru_cache(maxsize=2**16)(policy) if callable(policy) else policy
        self._seed = (seed or 0) if policy == "random" else seed
        self._depths: list[int] = []

    def tree(self, opener: str | None) -> Tree:
        scorer, self._depths = self._scorer, []
        first = None if opener is None else scorer.index[opener]
        root = self._grow(scorer.answers, scorer.guesses, 1, first)
        is_late = max(self._depths) > scorer.game.max_guesses
        claim = Claim("feasible", "misses" if is_late else "expected", sum(self._depths))
        return Tree(scorer.game, root, claim)

    def _grow(
        self, candidates: Integers, legal: Integers, depth: int, guess: int | None = None
    ) -> Node:
        scorer, words = self._scorer, self._scorer.words
        if depth > MAX_GUESSES:
            raise InputError(
                f"the policy needs more than {MAX_GUESSES} guesses, the most that a tree can hold, "
                f"for {name_some([words[row] for row in candidates])}: choose another policy"
            )
        guess = self._choose(candidates, legal) if guess is None else guess
        if guess in candidates:
            self._depths.append(depth)
        branches = {}
        for part in scorer.parts(candidates, guess) if candidates.tolist() != [guess] else []:
            move = (words[guess], feedback(words[guess], words[part[0]]))
            can_probe = self._probes and len(part) > 1
            allowed = scorer.legal_after(move, legal, scorer.game.mode) if can_probe else part
            branches[move[1]] = self._grow(part, allowed, depth + 1)
        return Node(words[guess], dict(sorted(branches.items())))

    def _choose(self, candidates: Integers, legal: Integers) -> int:
        if len(candidates) == 1:
            return int(candidates[0])
        ties = self._best(candidates, legal if self._probes else candidates)
        if len(tied_candidates := ties[np.isin(ties, candidates)]):
            ties = tied_candidates
        ties = ties[np.argsort(self._scorer.alphabetical[ties])]
        return int(ties[0 if self._seed is None else self._draw(candidates) % len(ties)])

    def _draw(self, candidates: Integers) -> int:
        """A random number for the position, whatever the order of play or the Python release."""
        words = sorted(self._scorer.words[row] for row in candidates)
        return int.from_bytes(hashlib.sha256(ascii((self._seed, words)).encode()).digest())

    def _best(self, candidates: Integers, guesses: Integers) -> Integers:
        if not isinstance(self._policy, str):
            return self._best_by_function(self._policy, candidates, guesses)
        if self._policy == "random":
            return candidates
        best = self._scorer.best(self._policy, candidates, candidates)
        # No probe beats a candidate that tells all the others apart.
        if self._probes and best.part_counts.max() < len(candidates):
            best = self._scorer.best(self._policy, candidates, guesses)
        return best.guesses

    def _best_by_function(
        self, function: ScoreFunction, candidates: Integers, guesses: Integers
    ) -> Integers:
        """Ask once for each shape of parts. A probe that learns nothing is never offered."""
        scores = self._scorer.measure("parts", candidates, guesses)
        scores = scores.where(scores.part_counts > 1)
        _, firsts, shape_of = np.unique(scores.shapes, return_index=True, return_inverse=True)
        results = [
            _checked(function(self._sizes(candidates, guess))) for guess in scores.guesses[firsts]
        ]
        least = min(results)
        return scores.where(np.array([result == least for result in results])[shape_of]).guesses

    def _sizes(self, candidates: Integers, guess: int) -> tuple[int, ...]:
        others = candidates[candidates != guess]
        return (*self._scorer.part_weights(others, guess), *[0] * (len(candidates) - len(others)))


def _checked(result: float) -> float:
    if not isinstance(result, Real) or (isinstance(result, float) and math.isnan(result)):
        raise InputError(f"a scoring function must return a number, not {quote(str(result))}")
    return result
