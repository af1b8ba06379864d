"""Turns what a search found into the results that a position gives."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.game.tree import Claim, Tree
from wordle_tree.search.drivers.tree import Outcome
from wordle_tree.search.results import Choice, Play


@dataclass(frozen=True)
class Reporter:
    """Words one position's results. `weights` has its candidates, and `left` may be 0.

    `make_game` gives the rest of the game. If that `is_looser` than the game that was searched, as
    the rest of a safe game may be, a tree for it claims nothing.
    """

    make_game: Callable[[], Game]
    weights: dict[str, int]
    left: int
    is_looser: Callable[[Outcome], bool]

    def tree(self, outcome: Outcome) -> Tree:
        assert outcome.strategy is not None
        game, strategy, objective = self.make_game(), outcome.strategy, outcome.objective
        opening = tuple(strategy.opening) if len(strategy.opening) > 1 else ()
        status, scope = outcome.core.status, outcome.core.scope
        claim = Claim(status, objective.name, None, outcome.bound, scope, opening, objective.within)
        if self.is_looser(outcome):
            claim = replace(claim, status="feasible", lower_bound=None)
        return strategy.tree(game, claim)

    def choice(self, outcome: Outcome, asked: Objective) -> Choice:
        """The choice of a play that has been grown."""
        if outcome.strategy is None:
            raise InputError(
                f"no quick way to play these words within {MAX_GUESSES} guesses was found: allow "
                "other --guesses, or a wider --vocabulary"
            )
        needed, weights, due = outcome.strategy.needed, self.weights.items(), asked.within
        total = sum(weight * needed[word] for word, weight in weights)
        won = None if due is None else sum(each for word, each in weights if needed[word] <= due)
        play_out = partial(self._play, lambda: outcome)
        return replace(
            self._choice(outcome.strategy.guess, total, outcome, play_out), won_within=won
        )

    def ungrown(self, guess: str, outcome: Outcome, grow: Callable[[], Outcome]) -> Choice:
        """The choice of a play whose total is proved, and which is grown only if it is read."""
        return self._choice(guess, outcome.bound or 0, outcome, partial(self._play, grow))

    def _choice(self, guess: str, total: int, outcome: Outcome, play: Callable[[], Play]) -> Choice:
        core, name, bound = outcome.core, outcome.objective.name, outcome.bound or 0
        mean = total / sum(self.weights.values())
        return Choice(guess, total, mean, bound, core.proved, name, core.scope, play)

    def _play(self, grow: Callable[[], Outcome]) -> Play:
        outcome = grow()
        assert outcome.strategy is not None
        needed = outcome.strategy.needed
        return Play(
            worst=max(map(needed.__getitem__, self.weights)),
            misses=sum(count > self.left for count in needed.values()),
            make_tree=partial(self.tree, outcome),
        )
