"""The best flow chart for the second guess. docs/search.md explains the method.

A table holds a lower bound on the cost of every word after every feedback. The best chart is found
on those bounds, the values that it uses are made exact, and that is repeated until it uses only
exact values. No other chart can then cost less.
"""

import itertools
import math
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordle_tree import clock
from wordle_tree.errors import InputError
from wordle_tree.game.chart import Question, questions_about, worded
from wordle_tree.game.objectives import Objective, Status
from wordle_tree.game.rules import respond
from wordle_tree.game.tree import Node, Rule
from wordle_tree.game.words import counted
from wordle_tree.search.drivers.tree import TreeSearch
from wordle_tree.search.drivers.valuation import Valuer
from wordle_tree.search.kernels.core.branch import solve
from wordle_tree.search.kernels.core.state import IMPOSSIBLE, Worker
from wordle_tree.search.results import BuildResult, Play
from wordle_tree.search.threads import Search, is_stopped, measured

_MOST_GROUPS = 6**6
"""The questions leave six cases for each tile, so this allows any chart for six letters."""
_NEVER = 2.0**53
"""The cost of a word that is illegal or loses. Floats add whole numbers exactly up to here."""
_WORDS_AT_ONCE = 128
"""How many of an end's most promising words are valued before the chart is solved again."""
_SCREEN_FROM, _SCREEN_MARGIN = 64, 0.08
"""A part of this size is screened for the words that average so many guesses more than its best."""
_SUMS_AT_ONCE = 2**21
_SECONDS_TO_GROW = 10.0

Floats = NDArray[np.float64]


def best_chart(search: Search, aim: Objective, opener: str, most_ends: int) -> BuildResult:
    """The best tree with such a chart, compared with one second word and with no chart."""
    position, table = search.position, ChartSearch(search, aim, opener, most_ends)
    trees = TreeSearch(search, aim, (opener,))
    whole = trees.run()
    plain = BuildResult(position.game, aim, (opener,), trees.status(whole))
    if not (whole and whole.proved):
        status: Status = "unknown" if whole else plain.status
        return replace(plain, status=status, obstacle=trees.obstacle, most_rules=most_ends)
    plain = replace(plain, tree=whole._tree_for(aim.name), lower_bound=whole.cost)

    def result_for(most: int) -> BuildResult:
        ends, is_proved = table.run(most)
        result = replace(plain, most_rules=most, tree=None, lower_bound=None)
        if ends is None or (play := table.play(ends)) is None:
            return replace(result, status="infeasible" if is_proved and not ends else "unknown")
        found = replace(trees.claim(play, whole.criterion), proved=False)
        tree = found._tree_for(aim.name)
        return replace(
            result,
            status="optimal" if is_proved else "feasible",
            tree=replace(tree, claim=replace(tree.claim, rules=table.rules(ends))),
            lower_bound=found.cost if is_proved else whole.cost,
        )

    table.bound_all()
    # One word is quickly settled, and is a chart to fall back on if the search is halted.
    one_word = result_for(1)
    compared = {"one_word": one_word} if one_word.status in ("optimal", "infeasible") else {}
    return replace(result_for(most_ends), compared=compared | {"no_chart": plain})


class End(NamedTuple):
    """An end of a chart: the questions answered with yes, its group of parts and its word."""

    conditions: tuple[Question, ...]
    group: int
    column: int


class Charts:
    """All the charts for some feedbacks, as the groups of them that questions can single out.

    `members` has a row for each group and a column for each feedback, and group 0 holds them all.
    Each row of `splits` is a group, a question, and the groups that answer yes and no.
    """

    def __init__(self, opener: str, feedbacks: list[str], most_ends: int) -> None:
        self.questions = list(questions_about(opener).values())
        # While they are listed, the groups are bit sets.
        askers = [sum(q.holds(t) << bit for bit, t in enumerate(feedbacks)) for q in self.questions]
        groups, splits = [((1 << len(feedbacks)) - 1, 1)], []
        numbers = {groups[0][0]: 0}
        for number, (group, ends) in enumerate(groups):
            for question, says_yes in enumerate(askers if ends < most_ends else ()):
                if all(halves := (group & says_yes, group & ~says_yes)):
                    for half in halves:
                        if numbers.setdefault(half, len(groups)) == len(groups):
                            groups.append((half, ends + 1))
                    splits.append((number, question, *map(numbers.__getitem__, halves)))
            if len(groups) > _MOST_GROUPS:
                raise InputError(
                    f"words of {len(opener)} letters allow too many charts: give --rules {ends} "
                    "or fewer"
                )
        size = len(feedbacks) // 8 + 1
        packed = np.frombuffer(b"".join(bits.to_bytes(size, "little") for bits in numbers), "u1")
        self.members = np.unpackbits(packed.reshape(-1, size), 1, len(feedbacks), "little")
        self.splits = np.array(splits, np.int64).reshape(-1, 4)

    def cheapest_words(self, groups: Any, costs: Floats) -> tuple[Any, Floats]:
        """For each of these groups, the first word with the least sum of costs, and that sum."""
        columns, least = np.zeros(len(groups), np.int64), np.zeros(len(groups))
        step = max(1, _SUMS_AT_ONCE // costs.shape[1])
        for start in range(0, len(groups), step):
            sums = self.members[groups[start : start + step]].astype(float) @ costs
            columns[start : start + step] = chosen = sums.argmin(axis=1)
            least[start : start + step] = sums[np.arange(len(sums)), chosen]
        return columns, least

    def best(self, columns: Any, costs: Floats, most_ends: int) -> list[End] | None:
        """The cheapest chart, given each group's word and cost as an end. None if none fits.

        Of those that tie, it has the fewest ends and then the earliest questions.
        """
        parents, questions, yes, no = self.splits.T
        # Row k is for charts with at most k + 1 ends.
        least = np.tile(costs, (most_ends, 1))
        if_yes, if_no = np.zeros((2, most_ends, len(parents)))
        for k in range(1, most_ends):
            if_yes[k - 1], if_no[k - 1] = least[k - 1, yes], least[k - 1, no]
            np.minimum.at(least[k], parents, (if_yes[:k] + if_no[:k][::-1]).min(axis=0))

        def ends_of(group: int, most: int, conditions: tuple[Question, ...]) -> list[End]:
            if (k := int(least[: most + 1, group].argmin())) == 0:
                return [End(conditions, group, int(columns[group]))]
            own = np.flatnonzero(parents == group)
            sums = if_yes[:k, own] + if_no[:k, own][::-1]
            index, for_yes = divmod(int(sums.T.argmin()), k)
            split = own[index]
            first = ends_of(yes[split], for_yes, (*conditions, self.questions[questions[split]]))
            return first + ends_of(no[split], k - 1 - for_yes, conditions)

        return ends_of(0, most_ends - 1, ()) if least[-1, 0] < _NEVER else None


class ChartSearch:
    """The table of costs for one opener, with a row for each part and a column for each word."""

    def __init__(self, search: Search, aim: Objective, opener: str, most_ends: int) -> None:
        self.search, self.engine, self.opener = search, search.engine, opener
        self.parts = [part for _, part in search.parts_after([opener])]
        answers = (self.engine.words[part.members[0]] for part in self.parts)
        self.feedbacks = [respond(opener, answer, "tiles") for answer in answers]
        self.charts = Charts(opener, self.feedbacks, most_ends)
        self.criterion = aim.after(1).last(search.limit - 1)
        if self.criterion.cost([(search.root.weight, self.criterion.deepest)], False) >= _NEVER:
            raise InputError("these weights and points are too fine for --rules: round them")
        self.valuers = [Valuer(replace(search, root=part)) for part in self.parts]
        shape = len(self.parts), self.engine.encoding.advisable
        self.costs, self.is_exact = np.zeros(shape), np.zeros(shape, bool)

    def bound_all(self) -> None:
        """Fill the table with its first bounds."""
        self.search.each(range(len(self.parts)), self._bound, "Bounding second guesses")

    def _bound(self, worker: Worker, row: int) -> None:
        """Bound every word's cost after one feedback.

        At best, the word itself wins, the next guess finds the heaviest answer of each part that
        it leaves, and the one after finds all the rest. That is exact if no part has more than
        two. No word beats the best play either, and a screen raises most bounds in a large row.
        """
        part, encoding, criterion = self.parts[row], self.engine.encoding, self.criterion
        members, count = np.asarray(part.members), self.costs.shape[1]
        # Members are numbered heaviest first, so sorting puts the heaviest of each part first.
        codes = self.engine.cells[members, :count].T.astype(np.uint32, order="C")
        keys = np.sort(codes.astype(np.int64) << 32 | members, axis=1)
        codes, weights = keys >> 32, encoding.weights[keys & 0xFFFFFFFF]
        excess = (weights[:, 1:] * (codes[:, 1:] == codes[:, :-1])).sum(axis=1)
        first, second, third = (criterion.cost([(1, turn)], False) for turn in (1, 2, 3))
        costs = second * part.weight + (third - second) * excess
        own = members[members < count]
        costs[own] -= (second - first) * encoding.weights[own]
        least = solve(worker, measured(worker, part, criterion), IMPOSSIBLE)
        is_legal = encoding.obeying(np.asarray(part.facts).tolist()) & ~encoding.candidates_only
        costs = np.where(is_legal[:count], np.maximum(costs, least), _NEVER)
        is_simple = (codes[:, 2:] != codes[:, :-2]).all(axis=1) & (criterion.deepest >= 3)
        if len(members) >= _SCREEN_FROM:
            budget = least + int((third - second) * part.weight * _SCREEN_MARGIN)
            words = [self.engine.words[column] for column in np.flatnonzero(costs < budget)]
            for word, found in self.valuers[row].refuted(worker, criterion, words, budget).items():
                costs[self.engine.columns[word]] = min(found.bound, _NEVER)
        if not is_stopped(worker):
            self.costs[row], self.is_exact[row] = costs, is_simple | ~is_legal[:count]

    def run(self, most_ends: int) -> tuple[list[End] | None, bool]:
        """The best chart or None if none fits, and whether that was proved before the halt."""
        most_ends, charts = max(1, min(most_ends, len(self.parts))), self.charts
        groups = np.arange(len(charts.members) if most_ends > 1 else 1)
        columns, least = np.zeros(len(charts.members), np.int64), np.zeros(len(charts.members))
        stale, rounds = groups, itertools.count(1)
        with self.search.interruptible():
            while not self.search.halted:
                columns[stale], least[stale] = charts.cheapest_words(stale, self.costs)
                ends = charts.best(columns, least, most_ends)
                unsure = [end for end in ends or () if len(self._unsure(end.group, end.column))]
                if not unsure:
                    return ends, True
                stage = f"Proving the best {counted(most_ends, 'rule')}, round {next(rounds)}"
                self._value_words(unsure, stage)
                # Costs only rise, so a group keeps its word unless that word's sum has risen.
                sums = (charts.members[groups] * self.costs.T[columns[groups]]).sum(axis=1)
                stale = groups[sums > least[groups]]
        known = np.where(self.is_exact, self.costs, _NEVER)
        columns[groups], least[groups] = charts.cheapest_words(groups, known)
        return charts.best(columns, least, most_ends), False

    def _unsure(self, group: int, column: int) -> Any:
        """The group's parts in which the word's cost is only a bound, largest first."""
        return np.flatnonzero(self.charts.members[group] & ~self.is_exact[:, column])

    def _value_words(self, ends: list[End], stage: str) -> None:
        """Value each end's most promising words, until they are exact or cannot be its best."""
        tasks, to_beat = [], {}
        for _, group, _ in ends:
            rows = np.flatnonzero(self.charts.members[group])
            sums = self.costs[rows].sum(axis=0)
            is_known: Any = self.is_exact[rows].all(axis=0)
            to_beat[group] = sums.min(where=is_known & (sums < _NEVER), initial=math.inf)
            leaders = np.argsort(sums, kind="stable")
            leaders = leaders[~is_known[leaders]][:_WORDS_AT_ONCE]
            tasks += [(group, column, sums[column]) for column in leaders.tolist()]

        def value(worker: Worker, task: tuple[int, int, float]) -> None:
            group, column, total = task
            for row in self._unsure(group, column).tolist():
                if total > to_beat[group] or total >= _NEVER:
                    return
                others, word = total - self.costs[row, column], self.engine.words[column]
                budget = to_beat[group] - others + 1
                if not (found := self.valuers[row].value(worker, self.criterion, word, budget)):
                    return
                self.costs[row, column] = min(found.bound, _NEVER)
                self.is_exact[row, column], total = found.exact, others + found.bound
            to_beat[group] = min(to_beat[group], total)

        self.search.each(tasks, value, stage)

    def rules(self, ends: list[End]) -> tuple[Rule, ...]:
        return tuple(
            Rule(worded(self.opener, end.conditions, end is ends[0]), self.engine.words[end.column])
            for end in ends
            if self.parts  # If the opener always wins, there is no second guess.
        )

    def play(self, ends: list[End]) -> Play | None:
        """The whole strategy. Its costs are known, so it is quickly grown even after a halt."""
        plays = dict[int, Play | None]()

        def grow(worker: Worker, end: End) -> None:
            for row in np.flatnonzero(self.charts.members[end.group]).tolist():
                word = self.engine.words[end.column]
                plays[row] = self.valuers[row].play(worker, self.criterion, word)

        with clock.overtime(_SECONDS_TO_GROW):
            was_halted, self.search.halted = self.search.halted, False
            self.search.each(ends, grow, "Growing the tree")
            self.search.halted |= was_halted
        branches = {}
        turns = {self.opener: 1} if self.opener in self.search.position.targets else {}
        for row, tiles in enumerate(self.feedbacks):
            if not (play := plays.get(row)):
                return None
            branches[tiles] = play.root
            turns |= {word: turn + 1 for word, turn in play.turns.items()}
        return Play(Node(self.opener, branches), turns)
