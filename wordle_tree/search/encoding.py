"""Turns a game's words into the numbers that the kernels work on."""

import hashlib
from collections.abc import Iterable
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import NDArray

from wordle_tree import clock
from wordle_tree.formats.trees.symmetry import reorderings_and_renamings
from wordle_tree.game.model import Game
from wordle_tree.game.rules import MODES, Mode
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.search.jit.compiler import load_kernels
from wordle_tree.search.jit.structs import run_with_room
from wordle_tree.search.kernels.core.setup import set_up_game
from wordle_tree.search.kernels.core.state import Worker

Integers = NDArray[np.int64]


class Encoding:
    """The guesses in kernel order, which is also the order among ties.

    The answers come first, heaviest first. The rest of the vocabulary follows, its offensive words
    from `inoffensive` on, and then from `advisable` on the words that only a player may choose.
    The leading words are the targets, each with one of the `weights`.
    """

    def __init__(self, game: Game) -> None:
        index = _index(game.guesses)

        def among(words: Iterable[str]) -> NDArray[np.bool_]:
            marks = np.zeros(len(index), bool)
            marks[list(map(index.__getitem__, words))] = True
            return marks

        is_answer, is_offensive = among(game.answers), among(index.keys() & offensive_words())
        is_barred = ~among(game.vocabulary) if game.vocabulary else np.zeros(len(index), bool)
        weights = np.zeros(len(index), np.int64)
        weights[is_answer] = game.weights or 1
        order = np.lexsort((is_offensive, is_barred, ~is_answer, -weights))
        self._game, self.words = game, list(map(game.guesses.__getitem__, order.tolist()))
        self.numbers: Integers = np.empty_like(order)
        """The number of each word of `game.guesses`."""
        self.numbers[order] = np.arange(len(order))
        self.weights: Integers = weights[order[: len(game.targets)]]
        self.inoffensive = int((is_answer | ~(is_offensive | is_barred)).sum())
        self.advisable = int((~is_barred).sum())
        self.candidates_only = among(game.candidates_only)[order]
        self._obeying: dict[int, NDArray[np.bool_]] = {}

    @cached_property
    def worker(self) -> Worker:
        """A worker with only the fields that describe the game, for the engine to copy."""
        game, targets = self._game, np.arange(len(self.weights))
        with clock.paused():
            load_kernels()
        worker = Worker(length=game.length, mode=MODES.index(game.mode), safe=game.safe)
        worker.advisable, worker.inoffensive = self.advisable, self.inoffensive
        worker.has_pegs, worker.weights = game.feedback == "pegs", self.weights
        if worker.has_pegs:
            worker.reorderings, worker.renamings = reorderings_and_renamings(game, self.words)
        letters = letters_of(tuple(self.words))
        ranks = np.cumsum(np.bincount(letters.ravel()) > 0)
        words = (ranks - 1)[letters], ranks[-1], targets, np.flatnonzero(self.candidates_only)
        run_with_room(worker, "shared_memory", set_up_game, *words)
        # The keys are random, so two positions share all 128 bits with a chance of 2**-128.
        count = 2 * len(targets) + 4 * worker.question_count
        worker.keys = np.frombuffer(hashlib.shake_128().digest(8 * count), np.int64)
        return worker

    @cached_property
    def questions(self) -> NDArray[np.int32]:
        """A row for each word, of the questions that it asks: see `kernels/core/matrix.py`."""
        return np.array(self.worker.questions).reshape(len(self.words), -1)

    def facts_from(self, column: int, row: int, mode: Mode) -> set[int]:
        """What later guesses must obey if `row` is the answer: see `kernels/core/legality.py`."""
        is_no = (self.questions[row, :, None] != self.questions[column]).all(axis=0)
        facts = 2 * self.questions[column] + is_no
        return set() if mode == "normal" else set(facts[~is_no | (mode == "strict")].tolist())

    def obeying(self, facts: Iterable[int]) -> NDArray[np.bool_]:
        """For each word, whether the facts allow it."""
        obeys = np.ones(len(self.words), bool)
        for fact in facts:
            if fact not in self._obeying:
                self._obeying[fact] = (self.questions == fact >> 1).any(axis=1) != fact & 1
            obeys &= self._obeying[fact]
        return obeys


def bit_words(marks: NDArray[np.bool_]) -> Integers:
    """The marks as the kernels keep a set: a bit for each, in whole blocks of lanes."""
    return np.packbits(np.pad(marks, (0, -len(marks) % 128)), bitorder="little").view("<i8")


def letters_of(words: tuple[str, ...]) -> Integers:
    """A row of code points for each word."""
    points = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
    return points.reshape(len(words), -1).astype(np.int64)


@lru_cache(maxsize=4)
def _index(words: tuple[str, ...]) -> dict[str, int]:
    return dict(zip(words, range(len(words)), strict=True))
