"""Chooses one guess for several boards, each with an answer that is independent of the others.

Every different answer takes one guess whatever is played, so the best play is the one with the
least *waste*: guesses that solve no board. Small positions are searched exactly. In larger ones,
the most promising guesses are searched with few replies to each feedback, and in the largest they
are compared on the same seeded play-outs. Work is limited by counts, so that advice is repeatable.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wordle_tree.game.limits import MAX_GUESSES, Limits
from wordle_tree.search.encoding import Integers
from wordle_tree.search.kernels.core.state import IMPOSSIBLE, Worker
from wordle_tree.search.kernels.variants.boards import (
    GUESS,
    SOLVED_UP_TO,
    Lookahead,
    Trials,
    least_waste,
    waste_after,
    waste_of_choice,
)
from wordle_tree.search.solver import Solver
from wordle_tree.search.threads import Search, is_stopped
from wordle_tree.search.variants.scoring import Scorer

Rows = tuple[int, ...]
"""One board's candidates in rising order, which is heaviest first."""


@dataclass(frozen=True)
class _Effort:
    """How positions with up to so many combinations of answers are searched."""

    combinations: int
    guesses: int  # How many of the most promising are valued, or 0 for an exact search.
    width: int
    steps: int  # For each of those guesses, or for the exact search.


_EXACT = _Effort(400, 0, 8, 1_000_000)
_NARROWED = (
    _Effort(2_000, 32, 4, 100_000),
    _Effort(12_000, 32, 2, 200_000),
    _Effort(60_000, 12, 1, 400_000),
)
_SEARCH_SHARE = 0.5
"""Of the time. The rest is for play-outs, in case the search finds no play that always wins."""
_ROUNDS = ((48, 192), (12, 768))
"""How many guesses are in each round of play-outs, and how many trials each gets."""
_LOSS = 20
"""In play-outs, a game that is lost counts as much as this many guesses more."""
_FULL_TRIALS_UP_TO = 500
"""Candidates on all the boards. With more, there are fewer trials in proportion."""


class BoardsSearch:
    """Searches boards of one solver's game, which is in normal mode and has no weight of 0."""

    def __init__(self, solver: Solver) -> None:
        self.solver, self._scorer = solver, Scorer(solver)
        with solver.start._search() as search:
            engine, self._root = search.engine, search.root
        self._words, self._inoffensive = engine.words, engine.encoding.inoffensive
        self._advisable = np.arange(engine.encoding.advisable)
        self._worker = engine.new_worker(SOLVED_UP_TO, MAX_GUESSES)
        self._scores = lru_cache(512)(self._scores_of)

    def choose(
        self, candidates: Sequence[Sequence[str]], left: int, others: bool
    ) -> tuple[dict[str, float], bool]:
        """Guesses for two or more open boards, best first, each with its mean waste.

        The flag says whether the first is proved to waste least among the plays that always win in
        the guesses `left`. A proved guess comes alone, unless `others` are wanted.
        """
        boards = tuple(sorted(tuple(self._scorer.numbers(words).tolist()) for words in candidates))
        combinations, wastes = math.prod(map(len, boards)), dict[str, float]()
        narrowed = next((each for each in _NARROWED if combinations <= each.combinations), None)
        with self.solver.start._search(Limits(_SEARCH_SHARE * self.solver.seconds_left)) as search:
            search.reserve(sum(map(len, boards)), left)
            if combinations <= _EXACT.combinations:
                wastes = self._valued(search, boards, left, _EXACT)
            # The search plays a known answer at once, which may rule out a word that it would play.
            proved = bool(wastes) and not self.solver.game.candidates_only
            if narrowed and (others or not wastes):
                for word, waste in self._valued(search, boards, left, narrowed).items():
                    wastes.setdefault(word, waste)
        return wastes or self._estimate(boards, left), proved

    def _valued(
        self, search: Search, boards: tuple[Rows, ...], left: int, effort: _Effort
    ) -> dict[str, float]:
        """The guesses that were valued in time and that always win, best first."""
        positions = [search.engine.prepare(np.array(rows)) for rows in boards]
        addresses, is_exact = list(map(int, positions)), effort.guesses == 0
        columns = [-1] if is_exact else self._promising(boards, effort.guesses)
        valued: list[tuple[int, int, int]] = []

        def value(worker: Worker, place: int) -> None:
            ahead = Lookahead(boards=addresses, left=left, width=effort.width, steps=effort.steps)
            ahead.is_exact, ahead.choice = is_exact, columns[place]
            waste = (least_waste if is_exact else waste_of_choice)(worker, ahead)
            if waste < IMPOSSIBLE and ahead.steps >= 0 and not is_stopped(worker):
                valued.append((waste, place, ahead.choice))

        search.each(range(len(columns)), value, "Searching")
        return {self._words[column]: waste / GUESS for waste, _, column in sorted(valued)}

    def _scores_of(self, rows: Rows) -> tuple[NDArray[np.float32], NDArray[np.int32]]:
        """Each advisable guess's entropy on one board, and its number of parts."""
        members = np.array(rows)
        scores = self._scorer.measure("entropy", members, self._advisable)
        bits = self._scorer.values("entropy", members, scores.costs)
        return bits.astype(np.float32), scores.part_counts.astype(np.int32)

    def _promising(self, boards: tuple[Rows, ...], count: int) -> list[int]:
        """The guesses worth valuing: the leaders by three scores, taken in turn.

        The scores are entropy plus the chance to solve a board, the number of parts, and, for
        candidates alone, parts plus that chance.
        """
        bits: Any = sum(self._scores(rows)[0] for rows in boards)
        fineness = sum(self._scores(rows)[1] / len(rows) for rows in boards)
        chance = np.zeros(len(self._advisable))
        for rows in boards:
            weights = self._scorer.weights[list(rows)]
            chance[list(rows)] += weights / weights.sum()
        merits: list[Any] = [bits + 4 * chance, fineness, (fineness + 2 * chance) * (chance > 0)]
        leaders = [_greatest(merit[: self._inoffensive], count) for merit in merits]
        columns = dict.fromkeys(np.column_stack(leaders).ravel().tolist())
        playable = self._scorer.playable(np.array([*columns]), np.flatnonzero(chance)).tolist()
        return [column for column in playable if bits[column] > 0][:count]

    def _estimate(self, boards: tuple[Rows, ...], left: int) -> dict[str, float]:
        """The promising guesses, best first by their play-outs against the same drawn answers."""
        room, random = max(map(len, boards)), np.random.default_rng(0)
        rows = np.zeros((len(boards), room), np.int32)
        for place, board in zip(rows, boards, strict=True):
            place[: len(board)] = board
        sizes = np.array([len(board) for board in boards])
        trials = Trials(root=self._root, room=room, left=left, rows=rows, sizes=sizes)
        trials.rows_now, trials.sizes_now = np.zeros_like(rows), np.zeros_like(sizes)
        # For each guess, the sums over its trials of the waste with losses counted, and without.
        sums, played = dict.fromkeys(self._promising(boards, _ROUNDS[0][0]), (0.0, 0.0)), 0
        for entrants, count in _ROUNDS:
            count = max(1, count * _FULL_TRIALS_UP_TO // max(_FULL_TRIALS_UP_TO, int(sizes.sum())))
            trials.answers = np.column_stack([self._drawn(each, count, random) for each in boards])
            ahead, sums = sorted(sums.items(), key=lambda pair: pair[1])[:entrants], {}
            for column, (cost, waste) in ahead:
                if not sums or self.solver.seconds_left > 0:
                    more = count * waste_after(self._worker, trials, column) / GUESS
                    sums[column] = cost + more + _LOSS * trials.lost, waste + more
            played += count
        order = sorted(sums, key=sums.__getitem__)
        return {self._words[column]: sums[column][1] / played for column in order}

    def _drawn(self, rows: Rows, count: int, random: np.random.Generator) -> Integers:
        """Answers for one board, in random order, each as often as its weight deserves."""
        weights = np.cumsum(self._scorer.weights[list(rows)])
        marks = (random.permutation(count) + random.random()) / count * weights[-1]
        places = np.searchsorted(weights, marks, side="right").clip(0, len(rows) - 1)
        return np.asarray(np.array(rows)[places])


def _greatest(merits: NDArray[Any], count: int) -> Integers:
    """The places of the greatest merits, the greatest first and earlier ones first among ties."""
    count = min(count, len(merits))
    places = np.flatnonzero(merits >= np.partition(merits, -count)[-count])
    greatest: Integers = places[np.argsort(-merits[places], kind="stable")[:count]]
    return greatest
