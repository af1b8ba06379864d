"""Ranks openings of two fixed words. A bound rules out nearly all, and the rest are searched."""

from collections.abc import Sequence

import numpy as np

from wordle_tree.game.objectives import Criterion, Objective
from wordle_tree.search.drivers.ranking import Placings, Standings, in_working_order
from wordle_tree.search.drivers.valuation import Valuer
from wordle_tree.search.encoding import Integers, bit_words
from wordle_tree.search.kernels.core.state import UNLIMITED, Subproblem, Worker
from wordle_tree.search.kernels.variants.pairs import (
    SecondGuesses,
    bound_by_third_guesses,
    bound_pairs,
)
from wordle_tree.search.threads import Search, is_stopped


def place_pairs(
    search: Search, words: Sequence[str], first: str | None, top: int | None
) -> Placings:
    """The best pairs of these words, or of `first` and one of them, each as "first second".

    In normal mode two words make the same parts in either order, so a pair is listed once, with
    the likelier answer first. Pairs for which no tree fits are left out.
    """
    pairs = _PairSearch(search, words, top, is_ordered=first is not None)
    firsts = [first] if first else pairs.valuer.promising_first(words)
    for word in in_working_order(firsts, top or 1):
        column = search.engine.columns[word]
        pairs.efforts[column] = len(pairs.seconds_after(column))
    search.reserve(len(search.root.members), search.limit)
    search.each([*pairs.efforts], pairs.try_first, "Ranking pairs", pairs.fraction_done)
    placed = pairs.standings.winners(search.position, Objective())
    return Placings(placed, [], complete=not search.halted)


class _PairSearch:
    def __init__(
        self, search: Search, words: Sequence[str], top: int | None, is_ordered: bool
    ) -> None:
        self._engine = search.engine
        self._columns = np.sort([self._engine.columns[word] for word in words])
        self._is_normal = self._engine.game.mode == "normal"
        self._is_ordered = is_ordered or not self._is_normal
        self.valuer = Valuer(search)
        self.standings = Standings(Criterion("total", search.limit), (), top)
        self.efforts: dict[int, float] = {}
        """Each first word's column, in the order to take them, with its share of the work."""
        self._efforts_done: dict[int, float] = {}

    def fraction_done(self) -> float:
        return sum([*self._efforts_done.values()]) / max(1, sum(self.efforts.values()))

    def seconds_after(self, first: int) -> Integers:
        """The words that may follow. If the order makes no difference, only later columns do."""
        if self._is_ordered:
            return np.extract(self._columns != first, self._columns)
        return self._columns[np.searchsorted(self._columns, first, "right") :]

    def try_first(self, worker: Worker, first: int) -> None:
        seconds = self.seconds_after(first)
        if len(seconds) and not self._is_ruled_out(worker, first):
            self._value_pairs(worker, first, seconds)
        self._efforts_done[first] = self.efforts[first]

    def _is_ruled_out(self, worker: Worker, first: int) -> bool:
        """Whether the first word costs too much even with the best play after it.

        No fixed second word of the vocabulary can do better than that play. This is worth asking
        only in hard or strict mode, where `bound_pairs` gives a weaker bound.
        """
        is_advised = self._columns[-1] < self._engine.encoding.advisable
        if self._is_normal or not is_advised or self._engine.game.candidates_only:
            return False
        criterion, budget = self.standings.criterion, self.standings.budget
        alone = self.valuer.value(worker, criterion, self._engine.words[first], budget)
        return alone is None or alone.bound >= budget

    def _value_pairs(self, worker: Worker, first: int, seconds: Integers) -> None:
        standings, words = self.standings, self._engine.words
        root = self.valuer.root_for(worker, standings.criterion)
        bounds = self._bounds(worker, root, first, seconds)
        hopeful = np.flatnonzero(bounds < min(standings.budget, UNLIMITED))
        for done, index in enumerate(hopeful[np.argsort(bounds[hopeful], kind="stable")]):
            self._efforts_done[first] = self.efforts[first] * done / len(hopeful)
            if bounds[index] >= standings.budget or is_stopped(worker):
                break
            second, budget = seconds[index], min(standings.budget, UNLIMITED)
            if self._is_normal and bound_by_third_guesses(worker, root, first, second) >= budget:
                continue
            pair = words[first], words[second]
            value = self.valuer.value(worker, standings.criterion, pair, standings.budget)
            if value and value.exact and value.bound < standings.budget:
                standings.report(" ".join(pair), value)

    def _bounds(self, worker: Worker, root: Subproblem, first: int, seconds: Integers) -> Integers:
        count = len(self._engine.words)
        is_wanted, bounds = np.zeros(count, bool), np.empty(count, np.int64)
        is_wanted[seconds] = True
        wanted = bit_words(is_wanted)
        bound_pairs(
            worker, root, first, SecondGuesses(wanted=wanted, start=seconds[0], bounds=bounds)
        )
        return bounds[seconds]
