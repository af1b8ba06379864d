"""Scores guesses by their parts, in integers that order them the same way on every machine."""

from collections.abc import Iterable
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordle_tree.errors import InputError
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.search.encoding import Integers
from wordle_tree.search.kernels.variants import scores as kernels
from wordle_tree.search.solver import Solver

RULES = {
    "remaining": kernels.REMAINING,
    "entropy": kernels.ENTROPY,
    "minimax": kernels.MINIMAX,
    "parts": kernels.PARTS,
}

_PRECISE = Context(prec=45)


class Scores(NamedTuple):
    """Some guesses, each with its cost (lower is better) and the number of parts that it makes.

    Two guesses have the same one of the `shapes` if their parts have the same weights.
    """

    guesses: Integers
    costs: Integers
    part_counts: Integers
    shapes: Integers

    def where(self, keep: NDArray[Any]) -> "Scores":
        """The scores of the guesses that a mask or an array of indices picks."""
        return Scores(*(column[keep] for column in self))


@lru_cache(maxsize=2**14)
def _logarithm(number: int) -> Decimal:
    return _PRECISE.ln(number)


def _exact_entropy_cost(part_weights: list[int]) -> int:
    """The kernel's cost, correctly rounded. Decimal arithmetic is the same everywhere."""
    with localcontext(_PRECISE):
        nats = sum((weight * _logarithm(weight) for weight in part_weights if weight), Decimal())
        return round(nats / _logarithm(2) * kernels.BIT / max(1, sum(part_weights)))


def new_scoring(weights: Integers, code_count: int) -> kernels.Scoring:
    """Room to score guesses on rows with these weights, whose feedback has so many codes."""
    if int(weights.sum()) * len(weights) >= 2**63:
        raise InputError("these weights are too large to score so many answers: round them")
    return kernels.Scoring(
        weights=weights,
        weighted=bool((weights != 1).any()),
        every_code=np.arange(code_count),
        sizes=np.zeros(code_count, np.int64),
        part_weights=np.zeros(code_count, np.int64),
    )


class Scorer:
    """Scores guesses on a solver's feedback matrix, for one thread.

    Guesses and candidates are indices into `words`, where the targets come first.
    """

    def __init__(self, solver: Solver) -> None:
        with solver.start._search() as search:
            engine, matrix = search.engine, search.root.matrix
        game = self.game = solver.game
        self.words, self.index = engine.words, engine.columns
        self.encoding = engine.encoding
        self.answers, self.targets = self.numbers(game.answers), self.numbers(game.targets)
        self.guesses = self.numbers(game.vocabulary or game.guesses)
        """The guesses that may be advised."""
        in_order = sorted(game.guesses, key=offensive_words().difference(game.answers).__contains__)
        self.alphabetical = np.argsort([self.index[word] for word in in_order])
        """Each guess's place in the alphabet, except that offensive words come last."""
        weights = game.weight_by_answer()
        self.weights = np.array([weights.get(word, 1) for word in self.words[: len(self.targets)]])
        """A target that is no answer weighs 1 here: it is scored only once no answer is left."""
        self._matrix = engine.cells
        self._scoring = new_scoring(self.weights, 256**self._matrix.itemsize)
        self._scoring.matrix = matrix
        self._scoring.codes = np.zeros(kernels.BLOCK * len(self.targets), np.uint16)

    def numbers(self, words: Iterable[str]) -> Integers:
        """The words' indices, in rising order."""
        return np.sort(np.array([self.index[word] for word in words], np.int64))

    def playable(self, guesses: Integers, candidates: Integers) -> Integers:
        """The guesses, less those that cannot be probes and are not candidates."""
        if not self.game.candidates_only:
            return guesses
        is_probe = ~self.encoding.candidates_only[guesses]
        return np.extract(is_probe | np.isin(guesses, candidates), guesses)

    def measure(self, rule: str, candidates: Integers, guesses: Integers) -> Scores:
        """The guesses' scores. Entropy costs are approximate: see `ranked` and `best`."""
        scoring = self._scoring
        costs, part_counts, shapes = np.empty((3, len(guesses)), np.int64)
        scoring.rule, scoring.weight = RULES[rule], int(self.weights[candidates].sum())
        scoring.members, scoring.columns = candidates, guesses
        scoring.costs, scoring.part_counts, scoring.shapes = costs, part_counts, shapes
        kernels.score_guesses(scoring)
        return Scores(guesses, costs, part_counts, shapes)

    def ranked(self, rule: str, candidates: Integers, guesses: Integers) -> Scores:
        """Scores whose costs are in their true order, and equal where the true scores are."""
        scores = self.measure(rule, candidates, guesses)
        return self._with_exact_ties(scores, candidates) if rule == "entropy" else scores

    def best(self, rule: str, candidates: Integers, guesses: Integers) -> Scores:
        """The guesses that tie for the best score."""
        scores = self.measure(rule, candidates, guesses)
        if rule == "entropy":
            close = scores.where(scores.costs <= scores.costs.min() + kernels.DOUBT)
            scores = self._with_exact_ties(close, candidates)
        return scores.where(scores.costs == scores.costs.min())

    def _with_exact_ties(self, scores: Scores, candidates: Integers) -> Scores:
        """Work out exactly those entropy costs that are too close to order by approximation."""
        if (scores.shapes == scores.shapes[0]).all():
            return scores
        _, firsts, shape_of = np.unique(scores.shapes, return_index=True, return_inverse=True)
        costs = scores.costs[firsts]
        order = np.argsort(costs)
        close = np.flatnonzero(np.diff(costs[order]) <= kernels.DOUBT)
        for shape in {*order[close], *order[close + 1]}:
            part_weights = self.part_weights(candidates, scores.guesses[firsts[shape]])
            costs[shape] = _exact_entropy_cost(part_weights)
        return Scores(scores.guesses, costs[shape_of], scores.part_counts, scores.shapes)

    def played_out(
        self, candidates: Integers, guesses: Integers, rounds: int, seed: int
    ) -> Integers:
        """Each guess's weighted total, summed over games in which random candidates follow it."""
        scoring, totals = self._scoring, np.zeros(len(guesses), np.int64)
        scoring.members = candidates[np.argsort(self.alphabetical[candidates])]
        scoring.columns, scoring.costs = guesses, totals
        moves = np.zeros(4 << len(candidates).bit_length(), np.int64)
        kernels.play_out(scoring, moves, rounds, seed % 2**62)
        return totals

    def values(self, rule: str, candidates: Integers, costs: Integers) -> NDArray[Any]:
        """The scores as people quote them: mean candidates left, bits, a size or a count."""
        weight = max(1, int(self.weights[candidates].sum()))
        if rule == "entropy":
            whole = _exact_entropy_cost([weight])
            # One part tells nothing, though its approximate cost may be a little off.
            return np.where(whole - costs > kernels.DOUBT, (whole - costs) / kernels.BIT, 0.0)
        return costs / weight if rule == "remaining" else np.abs(costs)

    def parts(self, candidates: Integers, guess: int) -> list[Integers]:
        """The parts that the guess cuts the candidates into, the winning one left out."""
        others = candidates[candidates != guess]
        codes = self._matrix[others, guess]
        order = np.argsort(codes, kind="stable")
        starts = np.flatnonzero(np.diff(codes[order])) + 1
        return np.split(others[order], starts) if len(others) else []

    def part_weights(self, candidates: Integers, guess: int) -> list[int]:
        """The weight of each part, the winning one included, heaviest first."""
        _, part_of = np.unique(self._matrix[candidates, guess], return_inverse=True)
        sums = np.bincount(part_of, self.weights[candidates])  # Exact: they are below 2**53.
        return sorted(sums.astype(np.int64).tolist(), reverse=True)

    def legal_after(self, guess: int, answer: int, guesses: Integers) -> Integers:
        """Those of the guesses that the mode allows after the feedback that `answer` gives.

        This uses the search's own tables. With `legal_words`, a policy's tree takes far longer.
        """
        if self.game.mode == "normal":
            return guesses
        facts = self.encoding.facts_from(guess, answer, self.game.mode)
        return guesses[self.encoding.obeying(facts)[guesses]]
