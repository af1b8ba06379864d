"""Turns a game's words into the numbers that the kernels work on."""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from wordle_tree.game.model import Game

Integers = NDArray[np.int64]


@dataclass(frozen=True)
class Encoding:
    """The guesses in kernel order: the answers, heaviest first, and then the other words."""

    words: list[str]
    weights: Integers
    questions: NDArray[np.int32]
    values: NDArray[np.int32]
    question_count: int
    families: NDArray[np.int32]


def letters_of(words: tuple[str, ...]) -> Integers:
    """A row of code points for each word."""
    points = np.frombuffer("".join(words).encode("utf-32-le", "surrogatepass"), np.uint32)
    return points.reshape(len(words), -1).astype(np.int64)


def _dense(numbers: Integers) -> Integers:
    """The numbers replaced by 0, 1, 2... in order of size."""
    used = np.zeros(numbers.max() + 1, bool)
    used[numbers] = True
    return (np.cumsum(used, dtype=np.int64) - 1)[numbers]


@lru_cache(maxsize=4)
def _questions(words: tuple[str, ...]) -> tuple[Integers, NDArray[np.int32], NDArray[np.int32]]:
    """Each word's letters, the questions that it asks as a guess, and their values.

    A letter that a guess has r times takes r digits of a number in base 3. "It occurs at least
    j times" is worth 1 there, and "its i-th copy is green" is worth r * 2**i. A green copy always
    occurs, so no two outcomes have the same sum, and the greatest, r * 2**r, is below 3**r.
    """
    letters = _dense(letters_of(words))
    length = letters.shape[1]
    places = np.arange(length)
    same = [letters == letters[:, [place]] for place in places]
    copies = sum(same, np.zeros_like(letters))
    earlier = sum((same[place] & (place < places) for place in places), np.zeros_like(letters))
    digit = 3 ** sum((letters[:, [place]] < letters for place in places), np.zeros_like(letters))
    base = letters * 2 * length
    questions = _dense(np.hstack([base + places, base + length + earlier]))
    values = np.hstack([digit * (copies << earlier), digit])
    return letters, questions.astype(np.int32), values.astype(np.int32)


def _families(letters: Integers) -> NDArray[np.int32]:
    """For each answer and place, a number shared by the answers that differ only there.

    It is 0 where there are fewer than three of them.
    """
    count, length = letters.shape
    families = np.zeros((count, length), np.int32)
    for place in range(length):
        rest = np.ascontiguousarray(np.delete(letters, place, axis=1))
        _, numbers, sizes = np.unique(
            rest.view(f"V{8 * (length - 1)}").ravel(), return_inverse=True, return_counts=True
        )
        families[:, place] = np.where(sizes[numbers] >= 3, 1 + numbers + place * count, 0)
    return families


@lru_cache(maxsize=4)
def _index(words: tuple[str, ...]) -> dict[str, int]:
    return {word: number for number, word in enumerate(words)}


def encode(game: Game) -> Encoding:
    """Number the game's words and the questions that they ask."""
    letters, questions, values = _questions(game.guesses)
    index = _index(game.guesses)
    weights = np.array(game.weights or [1] * len(game.answers), np.int64)
    heaviest_first = np.argsort(-weights, kind="stable")
    answers = np.array([index[answer] for answer in game.answers])[heaviest_first]
    order = np.concatenate([answers, np.delete(np.arange(len(index)), answers)])
    return Encoding(
        words=list(map(game.guesses.__getitem__, order.tolist())),
        weights=weights[heaviest_first],
        questions=questions[order],
        values=values[order],
        question_count=int(questions.max()) + 1,
        families=_families(letters[answers]),
    )
