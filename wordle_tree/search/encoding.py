"""Turns a game's words into the numbers that the kernels work on."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordle_tree.formats.trees.prooffile import numbered_words
from wordle_tree.formats.trees.symmetry import reorderings_and_renamings
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, Mode, respond
from wordle_tree.game.vocabulary import offensive_words

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Encoding:
    """The guesses in kernel order, which is also the order among ties.

    The answers come first, heaviest first. The rest of the vocabulary follows, its offensive words
    from `inoffensive` on, and then from `advisable` on the words that only a player may choose.
    The leading words are the targets, each with one of the `weights`.
    """

    words: list[str]
    weights: Integers
    questions: NDArray[np.int32]
    values: NDArray[np.int32]
    question_count: int
    families: NDArray[np.int32]
    inoffensive: int
    advisable: int
    candidates_only: NDArray[np.bool_]
    reorderings: Integers  # With pegs, the images of the words: see `tree.symmetry`.
    renamings: Integers

    def rows_fitting(self, rows: Integers, column: int, tiles: str, rule: Feedback) -> Integers:
        """Those of the rows that give a guess this feedback."""
        worth = np.zeros(self.question_count, np.int32)
        worth[self.questions[column]] = self.values[column]
        codes = worth.take(self.questions.take(rows, axis=0)).sum(axis=1)
        for code, first in zip(*np.unique(codes, return_index=True), strict=True):
            if respond(self.words[column], self.words[rows[first]], rule) == tiles:
                return np.extract(codes == code, rows)
        return rows[:0]

    def facts_from(self, column: int, row: int, mode: Mode) -> set[int]:
        """What later guesses must obey if `row` is the answer: see `kernels.legality`."""
        is_no = (self.questions[row, :, None] != self.questions[column]).all(axis=0)
        facts = 2 * self.questions[column] + is_no
        return set() if mode == "normal" else set(facts[~is_no | (mode == "strict")].tolist())

    def obeying(self, facts: Iterable[int]) -> NDArray[np.bool_]:
        """For each word, whether the facts allow it."""
        obeys = np.ones(len(self.words), bool)
        for fact in facts:
            obeys &= (self.questions == fact >> 1).any(axis=1) != fact & 1
        return obeys


def bit_words(marks: NDArray[np.bool_]) -> Integers:
    """The marks as the kernels keep a set: a bit for each, in whole blocks of lanes."""
    return np.packbits(np.pad(marks, (0, -len(marks) % 128)), bitorder="little").view("<i8")


def letters_of(words: tuple[str, ...]) -> Integers:
    """A row of code points for each word."""
    points = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
    return points.reshape(len(words), -1).astype(np.int64)


def _dense(numbers: NDArray[Any]) -> NDArray[np.int32]:
    """The numbers replaced by 0, 1, 2... in order of size."""
    used = np.zeros(numbers.max() + 1, bool)
    used[numbers] = True
    return (np.cumsum(used, dtype=np.int32) - 1).take(numbers)


@lru_cache(maxsize=4)
def _questions(words: tuple[str, ...]) -> tuple[NDArray[np.int32], ...]:
    """Each word's letters, the questions that it asks as a guess, and their values.

    A letter that a guess has r times takes r digits of a number in base 3. "It occurs at least
    j times" is worth 1 there, and "its i-th copy is green" is worth r * 2**i. A green copy always
    occurs, so no two outcomes have the same sum, and the greatest, r * 2**r, is below 3**r.
    """
    letters = _dense(letters_of(words).T.copy())  # A row for each place, for numpy to run along.
    length = len(letters)
    places = np.arange(length, dtype=np.int32)[:, None]
    same = letters[:, None] == letters
    copies = same.sum(axis=0, dtype=np.int32)
    earlier = (same & (places[:, None] < places)).sum(axis=0, dtype=np.int32)
    digit = (3 ** places[:, 0]).take((letters[:, None] < letters).sum(axis=0, dtype=np.int8))
    base = letters * (2 * length)
    questions = _dense(np.vstack([base + places, base + length + earlier]))
    values = np.vstack([digit * (copies << earlier), digit])
    return letters.T, questions.T.copy(), values.T.copy()


def _families(letters: NDArray[np.int32]) -> NDArray[np.int32]:
    """For each answer and place, a number shared by the answers that differ only there.

    It is 0 where there are fewer than three of them.
    """
    count, length = letters.shape
    families = np.zeros((count, length), np.int32)
    for place in range(length):
        rest = np.ascontiguousarray(np.delete(letters, place, axis=1), np.int64)
        _, numbers, sizes = np.unique(
            rest.view(f"V{8 * (length - 1)}").ravel(), return_inverse=True, return_counts=True
        )
        families[:, place] = np.where(sizes[numbers] >= 3, 1 + numbers + place * count, 0)
    return families


@lru_cache(maxsize=4)
def _index(words: tuple[str, ...]) -> dict[str, int]:
    return dict(zip(words, range(len(words)), strict=True))


def _peg_values(values: NDArray[np.int32]) -> NDArray[np.int32]:
    """Pegs only count the questions answered with yes: those on places, and those on copies."""
    length = values.shape[1] // 2
    return np.broadcast_to(np.repeat(np.array([length + 1, 1], np.int32), length), values.shape)


def _images(game: Game, words: list[str]) -> tuple[Integers, Integers]:
    """The game's symmetries, with the words numbered in this order."""
    numbers = _index(tuple(numbered_words(game)))
    theirs = np.array([numbers[word] for word in words])
    reorderings, renamings = reorderings_and_renamings(game)
    return np.argsort(theirs)[reorderings[:, theirs]], np.argsort(theirs)[renamings[:, theirs]]


def encode(game: Game) -> Encoding:
    """Number the game's words and the questions that they ask."""
    letters, questions, values = _questions(game.guesses)
    index = _index(game.guesses)

    def among(words: Iterable[str]) -> NDArray[np.bool_]:
        marks = np.zeros(len(index), bool)
        marks[list(map(index.__getitem__, words))] = True
        return marks

    is_answer, is_offensive = (
        among(game.answers),
        among(filter(index.__contains__, offensive_words())),
    )
    is_barred = ~among(game.vocabulary) if game.vocabulary else np.zeros(len(index), bool)
    weights = np.zeros(len(index), np.int64)
    weights[is_answer] = game.weights or 1
    order = np.lexsort((is_offensive, is_barred, ~is_answer, -weights))
    targets = order[: len(game.targets)]
    is_pegs = game.feedback == "pegs"
    words = list(map(game.guesses.__getitem__, order.tolist()))
    reorderings, renamings = _images(game, words) if is_pegs else (order[:0], order[:0])
    return Encoding(
        words=words,
        weights=weights[targets],
        questions=questions.take(order, axis=0),
        values=(_peg_values(values) if is_pegs else values).take(order, axis=0),
        question_count=int(questions.max()) + 1,
        families=_families(letters[targets]) * (not is_pegs),
        inoffensive=int((is_answer | ~(is_offensive | is_barred)).sum()),
        candidates_only=among(game.candidates_only)[order],
        advisable=int((~is_barred).sum()),
        reorderings=reorderings,
        renamings=renamings,
    )
