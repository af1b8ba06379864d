"""The game as the proof checker sees it: the feedback matrix, and the guesses that hints allow."""

from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordle_tree.errors import InputError
from wordle_tree.formats.trees.prooffile import most_branches, numbered_words
from wordle_tree.game.model import Game
from wordle_tree.machine import free_memory

Numbers = NDArray[np.int64]
Feature = tuple[int, int]
"""(letter, p) is "has this letter in place p", and (letter, -n) is "has it at least n times"."""
Hints = frozenset[tuple[Feature, bool]]
"""The features that a guess must have (True) or lack (False)."""


class Board:
    """Words go by number. The targets come first, so they are both rows and columns.

    The answers are the first targets, heaviest first, and only they have `weights`.
    """

    def __init__(self, game: Game) -> None:
        self.mode, self.words, length = game.mode, numbered_words(game), game.length
        self.weights = np.array(sorted(game.weight_by_answer().values(), reverse=True), np.int64)
        self.columns = np.arange(len(self.words), dtype=np.int64)
        vocabulary = set(game.vocabulary or game.guesses)
        self.is_advised = np.array([word in vocabulary for word in self.words])
        self.candidates_only = np.isin(self.words, game.candidates_only)
        self._advised = np.flatnonzero(self.is_advised)
        alphabet = {letter: code for code, letter in enumerate(set("".join(self.words)))}
        spelled = [[alphabet[letter] for letter in word] for word in self.words]
        self.letters = np.array(spelled, np.min_scalar_type(len(alphabet))).T.copy()
        has_pegs = game.feedback == "pegs"
        self.codes = length * (length + 1) + 1 if has_pegs else 3**length
        self.branches = most_branches(game)
        self.matrix = _feedback_matrix(self.letters, len(game.targets), has_pegs)
        self._features = lru_cache(None)(self._features_of)
        self._obeying = lru_cache(1024)(self._words_obeying)

    def hints_after(self, hints: Hints, guess: int, target: int) -> Hints:
        """Hard mode asks for the guess's features that the target has. Strict bars the rest too."""
        if self.mode == "normal":
            return hints
        held = self._features(target)
        shown = ((feature, feature in held) for feature in self._features(guess))
        return hints.union(hint for hint in shown if hint[1] or self.mode == "strict")

    def allows(self, hints: Hints, guess: int) -> bool:
        """Whether the mode lets this word be guessed, in the vocabulary or not."""
        return all(self._obeying(*hint)[guess] for hint in hints)

    def legal(self, hints: Hints) -> Numbers:
        """The words of the vocabulary that may be guessed."""
        if not hints:
            return self._advised
        obeying = [self._obeying(*hint) for hint in hints]
        return np.flatnonzero(np.all([self.is_advised, *obeying], axis=0))

    def _features_of(self, word: int) -> frozenset[Feature]:
        letters = self.letters[:, word].tolist()
        placed = [(letter, place) for place, letter in enumerate(letters)]
        counted = [(letter, -letters[: place + 1].count(letter)) for letter, place in placed]
        return frozenset(placed + counted)

    def _words_obeying(self, feature: Feature, wanted: bool) -> Any:
        letter, number = feature
        found = self.letters == letter
        return (found[number] if number >= 0 else found.sum(axis=0) >= -number) == wanted


def _feedback_matrix(letters: NDArray[Any], targets: int, has_pegs: bool) -> NDArray[Any]:
    """For each target and guess, a number that stands for the feedback.

    Tiles are digits in base 3: grey 0, yellow 1 and green 2. Pegs are (length + 1) * greens +
    yellows. The colours of one letter's tiles depend only on where the target holds that letter:
    those that are not green are yellow from the left, while the target has spare copies.
    """
    length, guesses = letters.shape
    kind = np.min_scalar_type(3**length)
    needed, free = 2 * targets * guesses * kind.itemsize, free_memory()
    if needed > free:
        raise InputError(
            f"checking this proof needs {needed / 2**30:,.1f} GB, and {free / 2**30:,.1f} GB is "
            "free: use a machine with more memory"
        )
    powers = (3 ** np.arange(length))[:, None]

    @lru_cache(targets)
    def tiles_of(letter: int, held: tuple[bool, ...]) -> Any:
        played = letters == letter
        green = played & np.array(held)[:, None]
        others = played & ~green
        yellow = others & (others.cumsum(axis=0) <= sum(held) - green.sum(axis=0))
        digits = (length + 1) * green + yellow if has_pegs else (2 * green + yellow) * powers
        return digits.sum(axis=0).astype(kind)

    matrix = np.zeros((targets, guesses), kind)
    for row, target in zip(matrix, letters.T.tolist(), strict=False):
        for letter in set(target):
            row += tiles_of(letter, tuple(each == letter for each in target))
    return matrix
