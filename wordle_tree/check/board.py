"""The game as the proof checker sees it, and the lower bounds that need no written claim.

docs/proofs.md proves those bounds. Their loops are compiled afresh in each process, so a check
never runs machine code from a cache. In them, candidates are listed heaviest first, and a word
numbered past the end of `weights` is not an answer and weighs nothing.
"""

from collections.abc import Callable
from functools import lru_cache
from typing import Any, TypeVar, cast

import numpy as np
from numpy.typing import NDArray

from wordle_tree.formats.trees.prooffile import NO_TREE, most_branches, numbered_words
from wordle_tree.game.model import Game
from wordle_tree.machine import check_memory, check_numba

Numbers = NDArray[np.int64]
Feature = tuple[int, int]
"""(letter, p) is "has this letter in place p", and (letter, -n) is "has it at least n times"."""
Hints = frozenset[tuple[Feature, bool]]
"""The features that a guess must have (True) or lack (False)."""
Matrix = NDArray[Any]
Function = TypeVar("Function", bound=Callable[..., Any])

SMALL = 12
"""The most answers for which `floor` tries each one as the guess."""
_PAIRS_BLOCK, _MARKS_BLOCK = 2048, 64


class Board:
    """The feedback `matrix`, with a row for each target and a column for each guess.

    Words are numbered with the targets first, so a target has the same number as a row and as a
    column. The answers are the first targets, heaviest first, and only they have `weights`.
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
        """The hints after one more move.

        Hard mode requires those features of the guess that the target has. Strict mode also
        forbids those that it lacks.
        """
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
    check_memory(2 * targets * guesses * kind.itemsize, "checking this proof")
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


def _compiled(function: Function) -> Function:
    check_numba()
    import numba

    return cast(Function, numba.njit(function))


@_compiled
def floor(matrix: Matrix, weights: Numbers, branches: int, members: Numbers, left: int) -> int:
    """A lower bound on the cost of these candidates with `left` guesses: the floor rule."""
    counted = twice = answers = depth = room = 0
    width = 1
    for member in members:
        if room == 0:
            depth, room, width = depth + 1, width, width * branches
        room -= 1
        if member < len(weights):
            counted += depth * weights[member]
            twice += 2 * weights[member]
            answers += 1
    if depth > left:
        return NO_TREE
    if not 2 < answers <= SMALL:
        return counted
    members, least = members[:answers], twice
    for guess in members:
        cost = twice - weights[guess]
        for index in range(1, len(members)):
            repeated = False
            for earlier in range(index):
                repeated |= matrix[members[earlier], guess] == matrix[members[index], guess]
            cost += weights[members[index]] * repeated
            if cost >= least:
                break
        least = min(least, cost)
    return max(least, counted)


@_compiled
def split(
    matrix: Matrix,
    weights: Numbers,
    branches: int,
    members: Numbers,
    guess: int,
    left: int,
    tally: Numbers,
) -> tuple[int, Numbers, Numbers, Numbers]:
    """Split the candidates by their feedback to the guess.

    Returns a lower bound on the guess's cost, the candidates grouped by part, where each part
    starts, and each part's `floor`. `tally` is scratch space that must be, and is left, all zeros.
    """
    space = np.zeros((4, len(members) + 1), np.int64)
    codes, grouped, starts, floors = space[0], space[1], space[2], space[3]
    count = cost = 0
    for member in members:
        codes[count] = code = matrix[member, guess]
        count += tally[code] == 0
        tally[code] += 1
        cost += weights[member] if member < len(weights) else 0
    for part in range(count):
        starts[part + 1] = starts[part] + tally[codes[part]]
        tally[codes[part]] = starts[part]
    for member in members:
        grouped[tally[matrix[member, guess]]] = member
        tally[matrix[member, guess]] += 1
    for part in range(count):
        tally[codes[part]] = 0
        if grouped[starts[part]] != guess:  # The winning part costs nothing more.
            own = grouped[starts[part] : starts[part + 1]]
            floors[part] = floor(matrix, weights, branches, own, left - 1)
            cost = min(cost + floors[part], NO_TREE)
    return cost, grouped, starts[: count + 1], floors[:count]


@_compiled
def losses_by_pairs(cells: Matrix, rows: Numbers, amounts: Numbers) -> Numbers:
    """For each guess, sum the amounts of the rows whose feedback repeats an earlier row's."""
    losses, repeated = np.zeros(cells.shape[1], np.int64), np.zeros(_PAIRS_BLOCK, np.uint8)
    for start in range(0, len(losses), _PAIRS_BLOCK):
        end = start + _PAIRS_BLOCK
        sums = losses[start:end]
        for index in range(1, len(rows)):
            row = cells[rows[index], start:end]
            for earlier in range(0, index, 4):  # Four rows at a time. Repeats do no harm.
                a = cells[rows[earlier], start:end]
                b = cells[rows[min(earlier + 1, index - 1)], start:end]
                c = cells[rows[min(earlier + 2, index - 1)], start:end]
                d = cells[rows[min(earlier + 3, index - 1)], start:end]
                for at in range(len(row)):
                    code = row[at]
                    repeated[at] |= (
                        (a[at] == code) | (b[at] == code) | (c[at] == code) | (d[at] == code)
                    )
            amount = amounts[index]
            for at in range(len(row)):
                sums[at] += amount if repeated[at] else 0
                repeated[at] = 0
    return losses


@_compiled
def losses_by_marks(cells: Matrix, rows: Numbers, amounts: Matrix, codes: int) -> Numbers:
    """The same as `losses_by_pairs` in linear time, which is quicker for many rows."""
    losses, total = np.zeros(cells.shape[1], np.int64), 0
    for amount in amounts:
        total += amount
    firsts = np.zeros((_MARKS_BLOCK, codes), amounts.dtype)  # The first amount of each feedback.
    for start in range(0, len(losses), _MARKS_BLOCK):
        width = min(_MARKS_BLOCK, len(losses) - start)
        for last in range(len(rows) - 1, -1, -4):  # Four rows at a time. Repeats do no harm.
            i, j, k = max(last - 1, 0), max(last - 2, 0), max(last - 3, 0)
            a, b = cells[rows[last], start:], cells[rows[i], start:]
            c, d = cells[rows[j], start:], cells[rows[k], start:]
            four = amounts[last], amounts[i], amounts[j], amounts[k]
            for at in range(width):
                firsts[at, a[at]], firsts[at, b[at]], firsts[at, c[at]], firsts[at, d[at]] = four
        for at in range(width):
            loss = total
            for code in range(codes):
                loss -= firsts[at, code]
                firsts[at, code] = 0
            losses[start + at] = loss
    return losses
