"""Ranks a position's guesses by their proved cost, on a solver's threads or on a cluster."""

import bisect
import math
import random
import threading
from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from wordle_tree.game.objectives import Criterion, Objective
from wordle_tree.search.drivers.valuation import NO_TREE, SCREENED_AT_ONCE, Value, Valuer
from wordle_tree.search.kernels.core.state import Worker
from wordle_tree.search.results import Choice
from wordle_tree.search.threads import Search

if TYPE_CHECKING:
    from wordle_tree.formats.trees.rankings import BundledRanking
    from wordle_tree.search.position import Position

_LEADING_SHARE = 0.03

Known = Mapping[Criterion, Mapping[str, Value]]
Keep = Callable[[Criterion, str, Value], None]


def values_in(bundled: "BundledRanking") -> Known:
    """What a bundled ranking proves of each of its openers."""
    beyond = NO_TREE if bundled.is_complete else Value(max(bundled.totals.values()) + 1, False)
    values = dict.fromkeys(bundled.openers, beyond)
    values |= {word: Value(total, True) for word, total in bundled.totals.items()}
    return {Criterion("total", bundled.game.max_guesses): values}


class Standings:
    """Collects values from any thread, and says what an opener must beat to earn a place.

    The budget only falls, and never to the cost of the last place. So every opener that earns a
    place, or ties for one, is valued exactly, whatever the order in which the values arrive.
    """

    def __init__(
        self,
        criterion: Criterion,
        words: Sequence[str],
        places: int | None,
        known: Known | None = None,
        keep: Keep | None = None,
    ) -> None:
        """`words` are the openers, in the order to take them.

        `known` has values from an earlier run, and `keep` takes each new one for a later run.
        """
        self.criterion, self.places, self._count = criterion, places, len(words)
        self._keep_for_later, self._lock = keep, threading.Lock()
        self._values: dict[str, Value] = {}
        self._costs: list[float] = []
        self.budget = math.inf
        earlier = (known or {}).get(criterion, {})
        for word in filter(earlier.__contains__, words):
            self._keep(word, earlier[word])
        self.waiting = [word for word in words if not self.is_settled(word)]
        self._left = len(self.waiting)

    @property
    def stage(self) -> str:
        """What is going on, for a progress display."""
        if self.criterion.measure == "misses":
            return "Ranking openers by misses"
        return f"Ranking openers within {self.criterion.limit}"

    def fraction_done(self) -> float:
        return min(1.0, 1 - self._left / max(1, self._count))

    def is_settled(self, word: str) -> bool:
        """Whether the opener's cost is known, or is known to be too high."""
        value = self._values.get(word)
        return value is not None and (value.exact or value.bound >= self.budget)

    def report(self, word: str, value: Value) -> None:
        """Take the value of a waiting opener, found under this budget or an earlier one."""
        with self._lock:
            if self._keep_for_later:
                self._keep_for_later(self.criterion, word, value)
            self._keep(word, value)
            self._left -= 1

    def _keep(self, word: str, value: Value) -> None:
        self._values[word] = value
        if value.exact and value.bound < self.budget:
            bisect.insort(self._costs, value.bound)
            if self.places is not None and len(self._costs) >= self.places:
                self.budget = self._costs[self.places - 1] + 1

    def winners(self, position: "Position", aim: Objective, first_rank: int = 1) -> list[Choice]:
        """The guesses that hold a place, best first. Those that tie share a rank."""
        exact = sorted((value.bound, word) for word, value in self._values.items() if value.exact)
        costs = [(int(cost), word) for cost, word in exact if cost < self.budget]
        ranks = {cost: rank for rank, (cost, _) in reversed([*enumerate(costs, first_rank)])}
        return [
            Choice(position, aim, self.criterion, word, cost, cost, True, "opening", ranks[cost])
            for cost, word in costs
        ]


class Placings(NamedTuple):
    """The guesses placed, best first, and the others, the most promising first.

    If it is not `complete`, every cost is still exact, but an unplaced guess may be better.
    """

    placed: list[Choice]
    unplaced: list[str]
    complete: bool


def place_guesses(
    search: Search,
    aim: Objective,
    words: Sequence[str],
    top: int | None,
    criteria: Sequence[Criterion],
    known: Known | None = None,
    keep: Keep | None = None,
    settle: Callable[[Standings], None] | None = None,
) -> Placings:
    """Place the best `top` of the words and any that tie with the last, or all for None.

    `known` and `keep` are as in `Standings`, and `settle` values the waiting words elsewhere.
    """
    valuer = Valuer(search)
    settle = settle or partial(_settle_here, search, valuer)
    placed, unplaced = list[Choice](), valuer.promising_first(words)
    for criterion in criteria:
        places = top and top - len(placed)
        standings = Standings(criterion, in_working_order(unplaced, top), places, known, keep)
        with search.interruptible():
            settle(standings)
        placed += standings.winners(search.position, aim, first_rank=len(placed) + 1)
        winners = {choice.guess for choice in placed}
        unplaced = [word for word in unplaced if word not in winners]
        if not all(map(standings.is_settled, standings.waiting)):
            return Placings(placed, unplaced, complete=False)
        if not unplaced or (top and len(placed) >= top):
            break
    return Placings(placed, unplaced, complete=True)


def in_working_order(words: list[str], top: int | None) -> list[str]:
    """The words in the order to take them, given the most promising first.

    A shuffled order makes the pace so far a fair guide to the time left. Where only the best are
    wanted, the most promising go first all the same, because they set the cost to beat.
    """
    leaders = words[: max(10 * top, int(_LEADING_SHARE * len(words)))] if top else []
    return leaders + random.Random(0).sample(words[len(leaders) :], len(words) - len(leaders))


def _settle_here(search: Search, valuer: Valuer, standings: Standings) -> None:
    def screen(worker: Worker, words: list[str]) -> None:
        waiting = [word for word in words if not standings.is_settled(word)]
        refuted = valuer.refuted(worker, standings.criterion, waiting, standings.budget)
        for word, value in refuted.items():
            standings.report(word, value)

    def settle(worker: Worker, word: str) -> None:
        if standings.is_settled(word):
            return
        if value := valuer.value(worker, standings.criterion, word, standings.budget):
            standings.report(word, value)

    waiting = standings.waiting
    search.reserve(len(search.root.members), search.limit)
    # The first few set a cost to beat, by which all the others are screened before their search.
    count = 2 * standings.places + search.count if standings.places else len(waiting)
    while waiting:
        words, waiting, count = waiting[:count], waiting[count:], SCREENED_AT_ONCE * search.count
        if standings.budget < math.inf:
            shares = [words[start :: search.count] for start in range(search.count)]
            search.each(shares, screen, standings.stage, standings.fraction_done)
        search.each(words, settle, standings.stage, standings.fraction_done)
