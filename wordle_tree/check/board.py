"""The game as the proof checker sees it: the feedback matrix, and the guesses that hints allow."""

from functools import lru_cache
from typing import Any

import numpy as np
import psutil
from numpy.typing import NDArray

from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.tree.prooffile import numbered_words

Numbers = NDArray[np.int64]
Feature = tuple[int, int]
"""(letter, p) is "has this letter in place p", and (letter, -n) is "has it at least n times"."""
Hints = frozenset[tuple[Feature, bool]]
"""The features that a guess must have (True) or lack (False)."""


class Board:
    """Words go by number. The answers come first, heaviest first, so they are rows and columns."""

    def __init__(self, game: Game) -> None:
        self.mode, self.words = game.mode, numbered_words(game)
        self.weights = np.sort(np.array(game.weights or [1] * len(game.answers), np.int64))[
            ::-1
        ].copy()
        self.columns = np.arange(len(self.words), dtype=np.int64)
        alphabet = {letter: code for code, letter in enumerate(set("".join(self.words)))}
        spelled = [[alphabet[letter] for letter in word] for word in self.words]
        self.letters = np.array(spelled, np.min_scalar_type(len(alphabet))).T.copy()
        self.matrix = _feedback_matrix(self.letters, len(game.answers))
        self._features = lru_cache(None)(self._features_of)
        self._obeying = lru_cache(1024)(self._words_obeying)

    def hints_after(self, hints: Hints, guess: int, answer: int) -> Hints:
        """Hard mode asks for the guess's features that the answer has. Strict bars the rest too."""
        if self.mode == "normal":
            return hints
        held = self._features(answer)
        shown = ((feature, feature in held) for feature in self._features(guess))
        return hints.union(hint for hint in shown if hint[1] or self.mode == "strict")

    def legal(self, hints: Hints) -> Numbers:
        """The words that may be guessed."""
        if not hints:
            return self.columns
        return np.flatnonzero(np.all([self._obeying(*hint) for hint in hints], axis=0))

    def _features_of(self, word: int) -> frozenset[Feature]:
        letters = self.letters[:, word].tolist()
        placed = [(letter, place) for place, letter in enumerate(letters)]
        counted = [(letter, -letters[: place + 1].count(letter)) for letter, place in placed]
        return frozenset(placed + counted)

    def _words_obeying(self, feature: Feature, wanted: bool) -> Any:
        letter, number = feature
        found = self.letters == letter
        return (found[number] if number >= 0 else found.sum(axis=0) >= -number) == wanted


def _feedback_matrix(letters: NDArray[Any], answers: int) -> NDArray[Any]:
    """For each answer and guess, the tiles as digits in base 3: grey 0, yellow 1 and green 2.

    A tile that is not green is yellow if the answer's spare copies outnumber earlier uses.
    """
    length, guesses = letters.shape
    kind = np.min_scalar_type(3**length)
    needed, free = 2 * answers * guesses * kind.itemsize, psutil.virtual_memory().available
    if needed > free:
        raise InputError(
            f"checking this proof needs {needed / 2**30:,.1f} GB, and {free / 2**30:,.1f} GB is "
            "free: use a machine with more memory"
        )
    matrix = np.zeros((answers, guesses), kind)
    same_earlier = (letters[:, None] == letters) & np.tri(length, k=-1, dtype=bool)[:, :, None]
    powers = (3 ** np.arange(length)).astype(kind)[:, None]
    for row in range(answers):
        answer = letters[:, [row]]
        green = letters == answer
        spare = ((letters[:, None] == answer) & ~green).sum(axis=1, dtype=np.uint8)
        used = (same_earlier & ~green).sum(axis=1, dtype=np.uint8)
        tiles = green.view(np.uint8) + (green | (used < spare))
        matrix[row] = (tiles * powers).sum(axis=0, dtype=kind)
    return matrix
