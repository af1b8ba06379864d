"""Where the options meet: every kind of question to one long-lived solver, against brute force.

Each seed draws the mode, limit, weights, vocabulary, guarantee and feedback rule of a tiny game.
Each question then draws the moves played, an opening, an objective and a narrowing or a stop.
"""

import math
import random
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

import pytest

from tests.search import brute
from tests.search.samples import random_tuning, seeded, solver_for
from wordle_tree import Points, rank_openers, verify_optimal, verify_proof
from wordle_tree.check.replay import playing_faults
from wordle_tree.game.objectives import Criterion, Within
from wordle_tree.game.rules import split
from wordle_tree.search import threads
from wordle_tree.search.drivers import valuation
from wordle_tree.search.drivers.subtree import Subtree
from wordle_tree.search.encoding import Encoding


class Examined:
    """A position, beside what brute force knows of it."""

    def __init__(self, position, oracle, state):
        self.position, self._whole, self._true_state = position, oracle, state
        # Once the guesses have run out, play goes on without a limit.
        self.state = state._replace(left=max(state.left, 0) or len(state.targets) + 3)
        self.left, self.played = max(state.left, 0), len(position.moves)

    @cached_property
    def oracle(self):
        """Where no word has any weight, all of them are answers and equally likely."""
        whole, targets = self._whole, self.state.targets
        if any(map(whole.weights.get, targets)):
            return whole
        probes = whole.vocabulary.difference(whole.game.candidates_only)
        rest = replace(whole.game, answers=targets, weights=None, safe=False)
        known = tuple(sorted({*probes, *targets}))
        only = tuple(word for word in targets if word not in probes)
        return brute.Brute(replace(rest, vocabulary=known, candidates_only=only))

    @property
    def has_last_resorts(self):
        return not self.oracle.vocabulary.issuperset(self.state.targets)

    def after(self, guess):
        for tiles, state in self._whole.after(self._true_state, guess).items():
            yield Examined(self.position.after(guess, tiles), self._whole, state)

    def least(self, objective, opening, within=None):
        """The least cost by an objective, as its figures in order; None if no play meets it."""
        oracle, state = self.oracle, self.state
        figures = {
            "expected": lambda: oracle.best(state, opening)[:1],
            "worst": lambda: _depth_and_total(*oracle.shallowest(state, opening)),
            "misses": lambda: (oracle.lost(state, opening),),
            "within": lambda: (oracle.late(state, within - self.played, opening),),
        }[objective]()
        return None if math.inf in figures else figures

    def cost(self, objective, tree, within=None):
        """What a tree costs in play. Its last resorts may count for more."""
        weights, needed = self.oracle.weights, {w: len(p) for w, p in tree.target_paths.items()}
        if objective == "misses":
            return self.oracle.loss_of([word for word in needed if needed[word] > self.state.left])
        assert max(needed.values()) <= self.state.left
        if objective == "within":
            return sum(weights.get(w, 0) for w in needed if needed[w] > within - self.played)
        return sum(weights.get(word, 0) * count for word, count in needed.items())

    def wanted(self, opening, within=None, objective="expected"):
        """The objective by which a choice is judged, and its least cost."""
        if within and 0 < within - self.played < self.state.left:
            objective = "within"
        objective = objective if self.least(objective, opening, within) else "misses"
        return objective, self.least(objective, opening, within)

    def check_claim(self, objective, tree, bound, proved, opening, within):
        assert playing_faults(tree) == ()
        assert tree.paths == replace(tree).paths  # The copy finds them by replaying the tree.
        assert tuple(tree.target_paths) == self.state.targets
        assert opening[:1] in ((), (tree.opener,))
        got, least = self.cost(objective, tree, within), self.least(objective, opening, within)
        if objective == "worst" and not proved:  # Its bound holds for trees no deeper than this.
            assert bound <= got
            return
        assert bound <= least[-1]
        assert not proved or bound == least[-1]
        if objective == "misses" and self.has_last_resorts:
            assert not proved or got <= bound
        else:
            assert least[-1] <= got and (not proved or got == bound)
        if objective == "worst" and not self.has_last_resorts:
            assert max(map(len, tree.target_paths.values())) == min(least[0], self.state.left)

    def check(self, choice, opening, within=None):
        """The choice's figures are those of its tree, and its claims are true."""
        tree, weights = choice.tree, self.oracle.weights
        needed = {word: len(path) for word, path in tree.target_paths.items()}
        assert (choice.guess, choice.scope) == (tree.opener, "opening" if opening else "all")
        assert choice.total == sum(weights.get(word, 0) * count for word, count in needed.items())
        assert choice.mean == choice.total / sum(weights.get(word, 0) for word in needed)
        assert choice.worst == max(count for word, count in needed.items() if word in weights)
        late = sum(count > self.left for count in needed.values())
        assert choice.misses >= late and (self.has_last_resorts or choice.misses == late)
        due = [
            word for word in needed if needed[word] <= min(self.left, (within or 0) - self.played)
        ]
        assert choice.won_within == (within and sum(weights.get(word, 0) for word in due))
        self.check_claim(choice.objective, tree, choice.lower_bound, choice.proved, opening, within)

    def telling_words(self):
        targets, rule = self.state.targets, self.oracle.game.feedback
        words = self.oracle.advisable(self.state)
        return [word for word in words if word in targets or len(split(word, targets, rule)) > 1]

    def opening(self, chooser):
        game = replace(self.oracle.game, max_guesses=self.state.left)
        return brute.random_opening(game, chooser, self.state.legal)

    def within(self, chooser):
        return chooser.choice([None, chooser.randint(1, self.played + min(self.left or 3, 4))])


def _depth_and_total(depth, score):
    return depth, score[0]


def places(keys, top):
    ranks = {word: 1 + sum(other < key for other in keys.values()) for word, key in keys.items()}
    return {word: rank for word, rank in ranks.items() if rank <= (top or len(ranks))}


def ask_value(examined, chooser):
    opening, within = examined.opening(chooser), examined.within(chooser)
    choice = examined.position.value(*opening, within=within)
    examined.check(choice, opening, within)
    objective, least = examined.wanted(opening, within)
    assert (choice.proved, choice.objective, choice.lower_bound) == (True, objective, least[0])


def ask_with_no_time(examined, chooser):
    opening, within = examined.opening(chooser), examined.within(chooser)
    examined.check(examined.position.value(*opening, time_limit=0, within=within), opening, within)
    for row in examined.position.rank(2, time_limit=0, within=within):
        examined.check(row, (row.guess,), within)


def ask_rank(examined, chooser):
    top, objective = chooser.choice([1, 3, None]), chooser.choice(["misses", "expected", "worst"])
    within, legal = examined.within(chooser) if objective != "worst" else None, examined.state.legal
    words = chooser.choice([None, chooser.sample(legal, min(4, len(legal)))])
    rows = examined.position.rank(top, words=words, objective=objective, within=within)
    first = "worst" if objective == "worst" else "expected"
    found = {w: examined.wanted((w,), within, first) for w in words or examined.telling_words()}
    keys = {word: (name == "misses", least) for word, (name, least) in found.items()}
    keys = {word: key for word, key in keys.items() if objective == "misses" or not key[0]}
    assert {row.guess: row.rank for row in rows} == places(keys, top)
    assert [row.rank for row in rows] == sorted(row.rank for row in rows)
    for row in rows:
        name, least = found[row.guess]
        assert (row.proved, row.objective, row.lower_bound) == (True, name, least[-1])
    for row in rows[-1:]:
        examined.check(row, (row.guess,), within)


def ask_tree(examined, chooser):
    opening, within = examined.opening(chooser), examined.within(chooser)
    objective = "within" if within else chooser.choice(["expected", "worst", "misses"])
    narrowings = [{"lookahead": 1}, {"lookahead": 2}, {"width": 1}, {"width": 2}, {"time_limit": 0}]
    narrowing = chooser.choice([{}, chooser.choice(narrowings)])
    result = examined.position.tree(*opening, objective=objective, within=within, **narrowing)
    least = examined.least(objective, opening, within)
    if result.status != "unknown" or "time_limit" not in narrowing:
        assert (result.status == "infeasible") == (result.tree is None) == (least is None)
    if result.tree:
        assert narrowing or result.status == "optimal"
        proved = result.status == "optimal"
        examined.check_claim(objective, result.tree, result.lower_bound, proved, opening, within)


def ask_proof(examined, chooser):
    if examined.played:
        return
    opening, objective = examined.opening(chooser), chooser.choice(["expected", "worst"])
    result = examined.position.tree(*opening, objective=objective, proof=True)
    if examined.least(objective, opening) is None:
        assert verify_proof(result.proof).infeasible
    else:
        assert verify_optimal(result.tree, result.proof).proved_optimal


def ask_openers(examined, chooser):
    if not examined.left or examined.oracle.game is not examined.position.whole_game:
        return
    within, legal = examined.within(chooser), examined.state.legal
    objective = "within" if within else chooser.choice(["expected", "worst", "misses"])
    words, top = chooser.sample(legal, min(5, len(legal))), chooser.choice([2, None])
    asked = {"words": words, "objective": objective, "within": within, "top": top, "threads": 1}
    ranking = rank_openers(examined.oracle.game, moves=examined.position.moves, **asked)
    keys = {word: examined.least(objective, (word,), within) for word in words}
    if objective == "misses":
        totals = {word: examined.least("expected", (word,)) for word in words}
        keys = {word: (not totals[word], totals[word] or keys[word]) for word in words}
    wanted = places({word: key for word, key in keys.items() if key}, top)
    assert {row.word: row.rank for row in ranking if row.rank} == wanted


class Scored:
    """A position under a drawn scoring, with expected points that come from the rules alone."""

    def __init__(self, examined, chooser):
        self.examined, game = examined, examined.position.whole_game
        wins, self.loss = brute.random_scoring(game.max_guesses, chooser)
        self.wins, self.may_lose = wins[examined.played :], self.loss is not None and not game.safe
        self.aim = Points(*map(float, wins), loss=self.loss)
        self.weights = {w: examined.oracle.weights.get(w, 0) for w in examined.state.targets}
        print(self.aim)

    def most(self, opening):
        """The most expected points, or None if no play always wins and one must."""
        loss, examined = self.loss if self.may_lose else None, self.examined
        most = examined.oracle.points(examined.state, self.wins, loss, opening)
        return None if most == -math.inf else float(most / sum(self.weights.values()))

    def check(self, tree, expected, proved, opening):
        """The tree keeps to the rules and has these expected points, the most if `proved`."""
        assert playing_faults(tree) == ()
        assert opening[:1] in ((), (tree.opener,))
        turns = {word: len(path) for word, path in tree.target_paths.items()}
        assert self.may_lose or max(turns.values()) <= len(self.wins)
        worth = dict(enumerate(self.wins, 1))
        total = sum(each * worth.get(turns[word], self.loss) for word, each in self.weights.items())
        assert expected == float(total / sum(self.weights.values()))
        assert expected == self.most(opening) if proved else expected <= self.most(opening)


def ask_value_for_points(examined, chooser):
    scored, opening = Scored(examined, chooser), examined.opening(chooser)
    time_limit = chooser.choice([None, None, 0])
    choice = examined.position.value(*opening, objective=scored.aim, time_limit=time_limit)
    assert choice.proved or time_limit == 0
    is_hurried_loss = time_limit == 0 and choice.late and not scored.may_lose
    if scored.most(opening) is None or is_hurried_loss:
        assert choice.objective == "misses"
        examined.check(choice, opening)
    else:
        scored.check(choice.tree, choice.expected_points, choice.proved, opening)


def ask_tree_for_points(examined, chooser):
    scored, opening = Scored(examined, chooser), examined.opening(chooser)
    narrowing = chooser.choice([{}, {}, {"lookahead": 1}, {"lookahead": 2}, {"width": 1}])
    result = examined.position.tree(*opening, objective=scored.aim, **narrowing)
    assert (result.status == "infeasible") == (scored.most(opening) is None)
    if result.tree:
        assert narrowing or result.status == "optimal"
        scored.check(result.tree, result.expected_points, result.status == "optimal", opening)


def ask_ranks_for_points(examined, chooser):
    scored, legal, position = Scored(examined, chooser), examined.state.legal, examined.position
    words, top = chooser.sample(legal, min(5, len(legal))), chooser.choice([2, None])
    most = {word: each for word in words if (each := scored.most((word,))) is not None}
    ranks = places({word: -each for word, each in most.items()}, top)
    rows = position.rank(top, words=words, objective=scored.aim)
    if all(row.objective == "points" for row in rows):  # Otherwise all tie, and the mean decides.
        assert {row.guess: row.rank for row in rows} == ranks
    assert all(row.proved and row.expected_points == most[row.guess] for row in rows)
    for row in rows[-1:]:
        scored.check(row.tree, row.expected_points, True, (row.guess,))
    if examined.oracle.game is position.whole_game:
        asked = {"words": words, "objective": scored.aim, "top": top, "threads": 1}
        ranking = rank_openers(position.whole_game, moves=position.moves, **asked)
        found = {row.word: (row.rank, row.expected_points) for row in ranking if row.rank}
        assert found == {word: (rank, most[word]) for word, rank in ranks.items()}


def ask_and_interrupt(examined, chooser):
    """Whatever a stopped search leaves in the table, the later questions would meet."""
    reports = iter(range(chooser.randint(0, 3)))

    def interrupt(_):
        if next(reports, None) is None:
            raise KeyboardInterrupt

    with suppress(KeyboardInterrupt):
        opening, within = examined.opening(chooser), examined.within(chooser)
        examined.position.value(*opening, within=within, progress=interrupt)


QUESTIONS = [ask_value, ask_rank, ask_tree] * 3
QUESTIONS += [ask_with_no_time, ask_proof, ask_openers, ask_and_interrupt]
QUESTIONS_FOR_POINTS = [ask_value_for_points, ask_tree_for_points, ask_ranks_for_points]


def examine(seed):
    """A failure's output ends with its game and its question."""
    chooser, scorer = random.Random(seed), random.Random(f"points {seed}")
    game = brute.varied(brute.random_game(chooser, 12, 8), chooser)
    settings = {"tuning": random_tuning(chooser), "threads": chooser.choice([1, 1, 3])}
    solver = solver_for(game, memory=chooser.choice([None, None, 1]), **settings)
    oracle = brute.Brute(game)
    seen = [Examined(solver.start, oracle, oracle.start)]
    print(seed, vars(game), settings)
    for turn in range(14):
        examined = chooser.choices(seen, [len(each.state.targets) ** 2 for each in seen])[0]
        position, question = examined.position, chooser.choice(QUESTIONS)
        print(question.__name__, position.moves)
        assert set(position.candidates) == set(examined.state.targets) & set(game.answers)
        assert position.guesses_left == examined.left
        question(examined, chooser)
        if examined.left and turn % 4 == 0:
            scorer.choice(QUESTIONS_FOR_POINTS)(examined, scorer)
        seen += examined.after(chooser.choice(examined.state.legal))


@seeded(60, times_as_many=12)
def test_every_value_bound_and_claim_is_true(seeds, monkeypatch):
    monkeypatch.setattr(threads, "_TICK_SECONDS", 0.0001)
    for seed in seeds:
        examine(seed)


def _wasting_no_guess(self, worker, criterion):
    return threads.measured(worker, self._root, criterion)


FAULTS = {
    "any play is proved": (Subtree, "_prove", lambda self, _: setattr(self, "bound", self.cost)),
    "within may lose": (Within, "criteria", lambda self, _: [Criterion("misses", self.within)]),
    "a loss is never worth it": (Points, "prices_a_loss", False),
    "a guess that tells nothing is free": (valuation.Valuer, "root_for", _wasting_no_guess),
    "hints are forgotten": (Encoding, "facts_from", lambda *_: set()),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_a_planted_fault_is_caught(fault, monkeypatch):
    monkeypatch.setattr(*FAULTS[fault])
    with pytest.raises(AssertionError):
        for seed in range(100):
            examine(seed)
