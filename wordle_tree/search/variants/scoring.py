"""Scores guesses by their parts, in integers that order them the same way on every machine."""

from collections.abc import Iterable, Sequence
from decimal import Context, Decimal, localcontext
from functools import lru_cache
from itertools import product
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, Move, feedback, is_legal
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.search.encoding import Integers, letters_of
from wordle_tree.search.kernels.core.state import IMPOSSIBLE, Worker
from wordle_tree.search.kernels.variants import scores as kernels
from wordle_tree.search.kernels.variants.scores import BIT, FORBIDDEN, StringSearch, extend
from wordle_tree.search.solver import Solver
from wordle_tree.search.threads import Search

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
        return round(nats / _logarithm(2) * BIT / max(1, sum(part_weights)))


def _new_scoring(weights: Integers, code_count: int) -> kernels.Scoring:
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
        self._scoring = _new_scoring(self.weights, 256**self._matrix.itemsize)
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
            return np.where(whole - costs > kernels.DOUBT, (whole - costs) / BIT, 0.0)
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


# Finds the best one-step scores among all strings of a game's letters, words or not.

MOST_STRINGS, MOST_LETTERS, MOST_PLACES = 400_000_000, 100, 8
_NO_COST = 4 * IMPOSSIBLE


def _alphabet_of(game: Game) -> list[str]:
    """The letters of the game's words. Raises InputError if they make too many strings."""
    alphabet = sorted(set("".join(game.guesses)))
    is_too_wide = len(alphabet) > MOST_LETTERS or game.length > MOST_PLACES
    if is_too_wide or len(alphabet) ** game.length > MOST_STRINGS:
        raise InputError(
            f"{len(alphabet):,} letters in {game.length} places are too many for --any-letters, "
            f"which takes up to {MOST_LETTERS} letters, {MOST_PLACES} places and "
            f"{MOST_STRINGS:,} strings: drop it, and give the strings to try with --guesses"
        )
    return alphabet


def best_strings(search: Search, rule: str, count: int) -> list[str]:
    """The `count` best strings that the mode allows in the search's position.

    Ties go by alphabet. If the search is halted, they are only the best of those that were tried.
    """
    position, game = search.position, search.position.whole_game
    tables = _Tables(game, position.moves, position.weights)
    searches: dict[Worker, StringSearch] = {}
    every_place = 2**game.length - 1

    def try_first(worker: Worker, item: int) -> None:
        if worker not in searches:
            searches[worker] = tables.new_search(worker, rule, count)
        extend(searches[worker], 0, item, every_place & ~item, 0)

    search.each(tables.first_items(), try_first, "Trying all strings")
    found = sorted(
        pair
        for own in searches.values()
        for pair in zip(own.best_costs, own.best_keys, strict=True)
    )
    return [tables.spell(key) for cost, key in found[:count] if cost < _NO_COST]


def _pattern(places: int, length: int, filler: str) -> str:
    """A string with "x" in the places of this bit mask, and the filler in the others."""
    return "".join("x" if places >> place & 1 else filler for place in range(length))


def _code(tiles: str, rule: Feedback) -> int:
    """A number for the feedback that is the sum of a number for each tile."""
    if rule == "pegs":
        return tiles.count("G") * (len(tiles) + 1) + tiles.count("Y")
    return sum("BYG".index(tile) * 3**place for place, tile in enumerate(tiles))


def _bits(codes: NDArray[np.uint16], weights: Integers) -> int:
    shares = np.bincount(codes, weights) / max(1, weights.sum())
    shares = shares[shares > 0]
    return max(0, int(-(shares * np.log2(shares)).sum() * BIT))


def _is_allowed(game: Game, moves: Sequence[Move], letter: str, places: int) -> bool:
    """Whether the letter may stand in exactly these places. Each hint is about one letter."""
    hints = [
        (
            "".join("x" if played == letter else "-" for played in guess),
            "".join(t if played == letter else "B" for played, t in zip(guess, tiles, strict=True)),
        )
        for guess, tiles in moves
    ]
    return is_legal(_pattern(places, game.length, "+"), hints, game.mode)


class _Tables:
    """The tables of a `StringSearch`, with the most informative letters first.

    A string is built a letter at a time, by choosing the set of places that each letter takes.
    """

    def __init__(self, game: Game, moves: Sequence[Move], weights: dict[str, int]) -> None:
        self._game, self._alphabet, self._sets = game, _alphabet_of(game), 2**game.length
        self._weights = np.array(list(weights.values()))
        codes = self._codes_by_letter(tuple(weights))
        bits = np.array([[_bits(each, self._weights) for each in letter] for letter in codes])
        for (index, letter), places in product(enumerate(self._alphabet), range(self._sets)):
            if not _is_allowed(game, moves, letter, places):
                bits[index, places] = FORBIDDEN
        order = np.argsort(-bits.max(axis=1), kind="stable")
        self._codes, self._bits = codes[order], bits[order]
        self._most_bits = self._most_bits_from_each_letter()
        has_place = np.arange(self._sets)[:, None] >> np.arange(game.length) & 1
        self._keys = np.outer(order, has_place @ len(order) ** np.arange(game.length)[::-1])
        self._threshold = np.array([_NO_COST])

    def _codes_by_letter(self, candidates: tuple[str, ...]) -> NDArray[np.uint16]:
        """A letter's tiles depend only on its places in the guess and its places in the answer."""
        length, rule, letters = self._game.length, self._game.feedback, letters_of(candidates)
        guesses = [_pattern(places, length, "-") for places in range(self._sets)]
        answers = [guess.replace("-", "+") for guess in guesses]
        table = np.array([[_code(feedback(g, a), rule) for a in answers] for g in guesses], "u2")
        held = [(letters == ord(letter)) @ 2 ** np.arange(length) for letter in self._alphabet]
        return np.array([table[:, places] for places in held])

    def _most_bits_from_each_letter(self) -> Integers:
        """For each letter and set of empty places, the most that it and later letters can tell."""
        sets = np.arange(self._sets)
        is_subset = sets & ~sets[:, None] == 0  # A row for the empty places, a column for a choice.
        most = [np.where(sets == 0, 0, FORBIDDEN)]
        for bits in self._bits[::-1]:
            later = most[0][sets[:, None] & ~sets]
            is_possible = is_subset & (bits != FORBIDDEN) & (later != FORBIDDEN)
            most.insert(0, np.where(is_possible, bits + later, FORBIDDEN).max(axis=1))
        return np.array(most)

    def first_items(self) -> list[int]:
        """The threads' tasks, most promising first: a first letter to use, and its places."""
        promise = {}
        for letter, bits in enumerate(self._bits):
            for places, later in enumerate(self._most_bits[letter + 1][::-1]):
                if places and FORBIDDEN not in (bits[places], later):
                    promise[letter * self._sets + places] = bits[places] + later
            if bits[0] == FORBIDDEN:
                break
        return sorted(promise, key=promise.__getitem__, reverse=True)

    def new_search(self, worker: Worker, rule: str, count: int) -> StringSearch:
        """One thread's search."""
        length, size = self._game.length, len(self._weights)
        scoring = _new_scoring(self._weights, 3**length)
        scoring.rule, scoring.weight = RULES[rule], self._weights.sum()
        scoring.members = np.arange(size)
        scoring.costs, scoring.part_counts, scoring.shapes = np.zeros((3, 1), np.int64)
        return StringSearch(
            length=length,
            winning=_code("G" * length, self._game.feedback),
            codes=self._codes,
            keys=self._keys,
            bits=self._bits,
            most_bits=self._most_bits,
            threshold=self._threshold,
            stop=worker.stop,
            scoring=scoring,
            sums=np.zeros((length + 1) * size),
            best_costs=np.full(count, _NO_COST),
            best_keys=np.zeros(count),
        )

    def spell(self, key: int) -> str:
        """The string at this place in alphabetical order."""
        digits = np.unravel_index(key, [len(self._alphabet)] * self._game.length)
        return "".join(self._alphabet[digit] for digit in digits)
