"""The best one-step scores among all strings of a game's letters, words or not."""

from collections.abc import Sequence
from itertools import product

import numpy as np
from numpy.typing import NDArray

from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, Move, feedback, is_legal
from wordle_tree.search.encoding import Integers, letters_of
from wordle_tree.search.kernels.core.state import IMPOSSIBLE, Worker
from wordle_tree.search.kernels.variants.scores import BIT, FORBIDDEN, StringSearch, extend
from wordle_tree.search.threads import Search
from wordle_tree.search.variants.scoring import RULES, new_scoring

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
        scoring = new_scoring(self._weights, 3**length)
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
