"""Guesses that a symmetry of the game exchanges cost the same, so only one of them is searched."""

from collections.abc import Sequence

import numpy as np

from wordle_tree.formats.trees.prooffile import numbered_words
from wordle_tree.formats.trees.symmetry import swaps
from wordle_tree.game.model import Game

Groups = dict[str, list[str]]
"""Groups of words, each under its first word."""


def group_alike(game: Game, words: Sequence[str]) -> Groups:
    """Mastermind's 1,296 openers make five groups. Without pegs, every word stands alone."""
    by_places, by_letters = swaps(game)
    if not (symmetries := by_places + by_letters):
        return {word: [word] for word in words}
    labels = np.arange(len(game.guesses))
    while ((lowest := labels[np.array(symmetries)].min(axis=0)) < labels).any():
        labels = np.minimum(labels, lowest)
    label_of = dict(zip(numbered_words(game), labels.tolist(), strict=True))
    groups: dict[int, list[str]] = {}
    for word in words:
        groups.setdefault(label_of[word], []).append(word)
    return {group[0]: group for group in groups.values()}
