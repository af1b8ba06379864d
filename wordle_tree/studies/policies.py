"""Trees and rankings by one-step scores: each guess is judged by its parts, with no search."""

import hashlib
import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from numbers import Real

import numpy as np
from numpy.typing import NDArray

from wordle_tree import clock
from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES, Limits
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import POLICIES
from wordle_tree.game.rules import respond
from wordle_tree.game.tree import Claim, Node, Tree
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.game.words import check_guess, name_some, quote
from wordle_tree.search.encoding import Integers
from wordle_tree.search.position import Position
from wordle_tree.search.solver import Solver
from wordle_tree.search.variants.scoring import Scorer, Scores, best_strings
from wordle_tree.studies.ranking import RankedOpener, Ranking

ScoreFunction = Callable[[tuple[int, ...]], float]
"""Scores a guess by the sizes of its parts. The lowest score is played."""

_PROMISING, _PROMISING_CANDIDATES = 5, 2
"""The simulation tries so many guesses with the most parts, and as many that leave fewest."""
_PLAYOUTS = 32
MOST_STRINGS_LISTED = 10_000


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
    is "misses". Such a tree can be played, compared and exported, but `verify_tree` finds it not
    valid, and names the games that it loses.

    Args:
        policy: "remaining", "entropy", "minimax", "parts", "simulation" or "random", or your own
            function. That is given the sizes of a guess's parts, largest first, with 0 for a win,
            and the lowest result is played. In a game with weights, a part's size is its weight.
        opener: The first guess. By default the policy chooses it.
        probes: Whether words that cannot be the answer may be guessed.
        seed: Ties go to a candidate, and then by alphabet or, given a seed, at random.
            "random" and "simulation" need chance anyway, and their seed is 0 by default.

    Raises InputError for a bad argument, or if the tree would be more than 64 guesses deep.
    """
    if not callable(policy) and policy not in POLICIES:
        raise InputError(f"there is no policy {quote(str(policy))}: choose {', '.join(POLICIES)}")
    opener = None if opener is None else check_guess(game, opener)
    return PolicyTreeBuilder(Scorer(Solver(game, memory=1)), policy, probes, seed).tree(opener)


class PolicyTreeBuilder:
    """Plays every target by one policy.

    The policy sees the answers that are left. In a safe game, it sees the other words that fit
    only once no answer does.
    """

    def __init__(
        self, scorer: Scorer, policy: str | ScoreFunction, probes: bool, seed: int | None
    ) -> None:
        if seed is not None and not isinstance(seed, int):
            raise InputError(f"seed must be a whole number, not {seed!r}")
        self._scorer, self._probes = scorer, probes and policy != "random"
        self._policy = lru_cache(maxsize=2**16)(policy) if callable(policy) else policy
        self._seed = (seed or 0) if policy == "random" else seed
        numbers = np.arange(len(scorer.words))
        self._is_answer = np.isin(numbers, scorer.answers)
        self._is_advisable = np.isin(numbers, scorer.guesses)
        self._total, self._keeps_limit = 0, True

    def tree(self, opener: str | None) -> Tree:
        """The policy's tree, from this opener or its own. Raises TimeoutError at a deadline."""
        scorer, self._total, self._keeps_limit = self._scorer, 0, True
        first = None if opener is None else scorer.index[opener]
        root = self._grow(scorer.targets, scorer.guesses, 1, first)
        claim = Claim("feasible", "expected" if self._keeps_limit else "misses", self._total)
        return Tree(scorer.game, root, claim)

    def _grow(
        self, targets: Integers, legal: Integers, depth: int, guess: int | None = None
    ) -> Node:
        scorer, words, game = self._scorer, self._scorer.words, self._scorer.game
        if depth > MAX_GUESSES:
            raise InputError(
                f"the policy needs more than {MAX_GUESSES} guesses, the most that a tree can hold, "
                f"for {name_some([words[row] for row in targets])}: choose another policy"
            )
        if len(targets) > 2 and not clock.seconds_left():
            raise TimeoutError
        if guess is None:
            guess = self._choose(targets, legal, game.max_guesses - depth + 1)
        self._keeps_limit &= depth <= game.max_guesses
        if self._is_answer[guess] and guess in targets:
            self._total += depth
        branches = {}
        for part in scorer.parts(targets, guess) if targets.tolist() != [guess] else []:
            tiles = respond(words[guess], words[part[0]], game.feedback)
            may_probe = len(part) > 1 and (self._probes or game.safe)
            allowed = scorer.legal_after(guess, part[0], legal) if may_probe else part
            branches[tiles] = self._grow(part, allowed, depth + 1)
        return Node(words[guess], dict(sorted(branches.items())))

    def _choose(self, targets: Integers, legal: Integers, guesses_left: int) -> int:
        answers, legal = targets[self._is_answer[targets]], self._scorer.playable(legal, targets)
        candidates = answers if len(answers) else targets
        if len(candidates) == 1:
            return int(candidates[0])
        preferred = candidates[self._is_advisable[candidates]]
        if len(preferred) == 0:
            preferred = self._beyond_vocabulary(candidates, legal, guesses_left)
        ties = self._best(candidates, preferred, legal)
        if len(tied_candidates := ties[self._are_among(ties, candidates)]):
            ties = tied_candidates
        ties = ties[np.argsort(self._scorer.alphabetical[ties])]
        return int(ties[0 if self._seed is None else self._draw(candidates) % len(ties)])

    def _are_among(self, guesses: Integers, candidates: Integers) -> NDArray[np.bool_]:
        is_candidate = np.zeros(len(self._scorer.words), bool)
        is_candidate[candidates] = True
        return is_candidate[guesses]

    def _beyond_vocabulary(self, targets: Integers, legal: Integers, guesses_left: int) -> Integers:
        """Words outside the vocabulary are guessed only if there is time for each, or no choice."""
        if len(targets) <= guesses_left:
            return targets
        probes = legal[self._scorer.measure("parts", targets, legal).part_counts > 1]
        self._keeps_limit &= len(probes) > 0
        return probes if len(probes) else targets

    def _draw(self, candidates: Integers) -> int:
        """A random number for the position, whatever the order of play or the Python release."""
        words = sorted(self._scorer.words[row] for row in candidates)
        return int.from_bytes(hashlib.sha256(ascii((self._seed or 0, words)).encode()).digest())

    def _best(self, candidates: Integers, preferred: Integers, legal: Integers) -> Integers:
        """The guesses that tie for best. `preferred` holds those to try before any probe."""
        if self._policy == "random" or self._is_toss_up(preferred, candidates):
            return preferred
        guesses = preferred
        if self._probes and not self._has_perfect_guess(preferred, candidates):
            guesses = (
                legal if self._is_advisable[preferred[0]] else np.concatenate([preferred, legal])
            )
        if not isinstance(self._policy, str):
            return self._best_by_function(self._policy, candidates, guesses)
        if self._policy == "simulation":
            return self._best_by_simulation(candidates, guesses)
        return self._scorer.best(self._policy, candidates, guesses).guesses

    def _is_toss_up(self, preferred: Integers, candidates: Integers) -> bool:
        """Whether just two candidates of equal weight are left, which tie by any named policy."""
        if (
            len(candidates) != 2
            or not isinstance(self._policy, str)
            or preferred[0] not in candidates
        ):
            return False
        return bool(self._scorer.weights[candidates[0]] == self._scorer.weights[candidates[1]])

    def _has_perfect_guess(self, preferred: Integers, candidates: Integers) -> bool:
        """Whether one of them tells all the candidates apart. No named policy then probes."""
        if not isinstance(self._policy, str):
            return False
        return bool(
            self._scorer.measure("parts", candidates, preferred).costs.min() == -len(candidates)
        )

    def _best_by_simulation(self, candidates: Integers, guesses: Integers) -> Integers:
        """Play out the guesses that one-step scores like best, and keep those that cost least."""
        scorer = self._scorer
        scores = scorer.measure("remaining", candidates, guesses)
        scores = scores.where(scores.part_counts > 1)
        scores = scores.where(self._may_be_promising(scores, candidates))
        is_candidate = self._are_among(scores.guesses, candidates)
        tie_breaks = scorer.alphabetical[scores.guesses], ~is_candidate
        by_parts = np.lexsort((*tie_breaks, scores.costs, -scores.part_counts))
        by_remaining = np.lexsort((*tie_breaks, -scores.part_counts, scores.costs))
        hopeful = by_remaining[is_candidate[by_remaining]][:_PROMISING_CANDIDATES]
        tried = scores.guesses[list({*by_parts[:_PROMISING], *by_remaining[:_PROMISING], *hopeful})]
        totals = scorer.played_out(candidates, tried, _PLAYOUTS, self._draw(candidates))
        cheapest: Integers = tried[totals == totals.min()]
        return cheapest

    def _may_be_promising(self, scores: Scores, candidates: Integers) -> NDArray[np.bool_]:
        """A mask of the candidates and the leaders by each score, so that few need sorting."""
        keep, last = self._are_among(scores.guesses, candidates), min(_PROMISING, len(scores.costs))
        for costs in (scores.costs, -scores.part_counts):
            keep |= costs <= np.partition(costs, last - 1)[last - 1]
        return keep

    def _best_by_function(
        self, function: ScoreFunction, candidates: Integers, guesses: Integers
    ) -> Integers:
        """Call the function once for each set of part sizes, and never for a useless probe."""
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


# The same scores also rank guesses.


@dataclass(frozen=True)
class HardModeCost:
    """The entropy that hard mode takes from the best second guess.

    `bits` is the mean over all answers, and `answers` counts those for which any is lost.
    """

    bits: float
    answers: int


def rank_words(ranking: Ranking, position: Position, named: Sequence[str] | None) -> None:
    """Fill the ranking with the named words, or else with all that may be advised here."""
    scores = _scored_words(position.game, ranking.by, named or ())
    ranks = {word: rank for rank, word, _ in _with_ranks(scores)}
    wanted, best = set(named or ranks), scores[0][1]
    ranking += (
        RankedOpener(rank, word, score, gap=abs(score - best), overall_rank=ranks[word])
        for rank, word, score in _with_ranks(pair for pair in scores if pair[0] in wanted)
    )
    ranking.proved, ranking.opener_count = True, len(scores)


def rank_strings(ranking: Ranking, position: Position, top: int, limits: Limits) -> None:
    """Find the best strings, and then score them exactly as the guesses of a small game."""
    if top > MOST_STRINGS_LISTED:
        raise InputError(f"--any-letters lists up to {MOST_STRINGS_LISTED:,}: give a lower --top")
    game = position.game
    unwanted = {word for word in offensive_words() if len(word) == game.length}
    with position._search(limits) as search:
        found = set(best_strings(search, ranking.by, top + len(unwanted))) - unwanted
        guesses = tuple(sorted(found.union(game.answers)))
        finalists = replace(game, guesses=guesses, vocabulary=None, candidates_only=())
        scores = _scored_words(finalists, ranking.by)[:top]
        ranking.proved = not search.halted
        for rank, word, score in _with_ranks(scores):
            gap, overall = abs(score - scores[0][1]), rank if ranking.proved else None
            ranking.append(RankedOpener(rank, word, score, gap=gap, overall_rank=overall))


def _scored_words(game: Game, by: str, extra_words: Sequence[str] = ()) -> list[tuple[str, float]]:
    """The words of the vocabulary and any extra ones, best first, each with its score.

    Among equal scores, the answers come first, and then the alphabet decides.
    """
    scorer = Scorer(Solver(game, memory=1))
    answers, guesses = scorer.answers, np.union1d(scorer.guesses, scorer.numbers(extra_words))
    costs = scorer.ranked(by, answers, guesses).costs
    order = np.lexsort((scorer.alphabetical[guesses], ~np.isin(guesses, answers), costs))
    words = [scorer.words[guess] for guess in guesses[order].tolist()]
    return list(zip(words, scorer.values(by, answers, costs[order]).tolist(), strict=True))


def _with_ranks(scores: Iterable[tuple[str, float]]) -> Iterator[tuple[int, str, float]]:
    """The rank, word and score of each of these, which come best first."""
    ranks: dict[float, int] = {}
    for place, (word, score) in enumerate(scores, 1):
        yield ranks.setdefault(score, place), word, score


def hard_mode_cost(game: Game, opener: str) -> HardModeCost:
    """How much less the best legal second guess tells than the best of all, after `opener`.

    The rule is that of hard mode, unless the game's mode is strict.
    """
    if game.feedback == "pegs":
        raise InputError("a game with pegs has no hard mode: drop --hard-cost")
    mode = "hard" if game.mode == "normal" else game.mode
    solver = Solver(replace(game, mode=mode, safe=False), memory=1)
    scorer, bits, answers = Scorer(solver), 0.0, 0
    guess = scorer.index[solver.start.check(opener)]
    for part in scorer.parts(scorer.answers, guess):
        allowed = scorer.playable(scorer.guesses, part)
        legal = scorer.legal_after(guess, part[0], allowed)
        both = np.array(
            [scorer.best("entropy", part, each).guesses[0] for each in (allowed, legal)]
        )
        free, bound = scorer.values("entropy", part, scorer.ranked("entropy", part, both).costs)
        if free > bound:
            bits += float(free - bound) * int(scorer.weights[part].sum())
            answers += len(part)
    return HardModeCost(bits / int(scorer.weights.sum()), answers)
