"""The symmetries of a game with pegs: ways to rename its letters and reorder its places.

Pegs do not change when both words are renamed and reordered alike. If that also maps the game's
lists onto themselves, it maps each tree to another of the same cost.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from wordle_tree.formats.trees.prooffile import numbered_words
from wordle_tree.game.model import Game

Images = NDArray[np.int64]
"""For each of the game's words, in the caller's order, the number of the word that it becomes."""

_MOST_LETTERS = 36
"""Letters of a larger alphabet are not swapped, because there would be too many pairs to try."""


def reorderings_and_renamings(game: Game, words: Sequence[str]) -> tuple[Images, Images]:
    """Two kinds of symmetry, with a row for each. The first row of both changes nothing.

    A reordering swaps up to two pairs of places, and a renaming up to one pair of letters.
    """
    same = np.arange(len(game.guesses))
    by_places, by_letters = ([same, *found] for found in swaps(game, words))
    products = {
        first[second].tobytes(): first[second] for first in by_places for second in by_places
    }
    return np.array(list(products.values())), np.array(by_letters)


def symmetries(game: Game) -> NDArray[np.int8]:
    """A row for each reordering with each renaming, and -1, 0 or 1 in it for each word.

    That says whether the word's number falls, stays or rises.
    """
    reorderings, renamings = reorderings_and_renamings(game, numbered_words(game))
    rows = np.vstack(
        [np.sign(each[reorderings] - renamings[0]).astype(np.int8) for each in renamings]
    )
    moving: NDArray[np.int8] = rows[rows.any(axis=1)]
    return moving


def swaps(game: Game, words: Sequence[str]) -> tuple[list[Images], list[Images]]:
    """The swaps of two places, and those of two letters, that leave a game with pegs as it is."""
    if game.feedback != "pegs":
        return [], []
    places, letters = combinations(range(game.length), 2), sorted(set("".join(words)))
    pairs = combinations(letters if len(letters) <= _MOST_LETTERS else (), 2)
    return (
        list(_kept(game, words, (_swap_places(words, *pair) for pair in places))),
        list(_kept(game, words, (_swap_letters(words, *pair) for pair in pairs))),
    )


def _swap_places(words: Sequence[str], first: int, second: int) -> Iterator[str]:
    for word in words:
        letters = list(word)
        letters[first], letters[second] = word[second], word[first]
        yield "".join(letters)


def _swap_letters(words: Sequence[str], first: str, second: str) -> Iterator[str]:
    table = str.maketrans(first + second, second + first)
    return (word.translate(table) for word in words)


def _kept(game: Game, words: Sequence[str], tried: Iterable[Iterable[str]]) -> Iterator[Images]:
    """The swaps, as word numbers, that send each word to one of the same weight and standing."""
    weights, vocabulary = game.weight_by_answer(), set(game.vocabulary or words)
    only = set(game.candidates_only)
    standing = {word: (weights.get(word), word in vocabulary, word in only) for word in words}
    numbers = {word: number for number, word in enumerate(words)}
    for images in tried:
        mapped = []
        for word, image in zip(words, images, strict=True):
            if standing.get(image) != standing[word]:
                break
            mapped.append(numbers[image])
        else:
            yield np.array(mapped)
