"""Finds the best play in a situation: from the book, from memory or from the solver.

Every question obeys the clock of the thread that asks. The solver is imported with the first
question that needs it.
"""

import math
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from functools import lru_cache, partial
from itertools import islice, takewhile
from typing import TYPE_CHECKING

from wordle_tree import clock
from wordle_tree.advice.book import Book
from wordle_tree.advice.outlook import Outlook
from wordle_tree.advice.situation import Situation, nameable
from wordle_tree.game.model import Game
from wordle_tree.game.rules import respond, split
from wordle_tree.game.vocabulary import with_answers

if TYPE_CHECKING:
    from wordle_tree.search.results import Choice
    from wordle_tree.search.solver import Position, Solver

MANY_CANDIDATES, _SECONDS_FOR_MANY = 1000, 10
"""With so many candidates, a search of every guess finds nothing new in less time than this."""
_MOST_REMEMBERED = 4096
_ROWS_ASSURED, _SECONDS_FOR_ROWS = 6, 0.2
"""When time has run out, so many rows of a ranking are still played out, and more for so long."""


class Planner:
    """One solver answers for the game at `start`, so each question reuses what others learned.

    A solver's words and weights are fixed, so a situation with other rejected words, or one that
    no listed answer fits, gets a spare one.
    """

    def __init__(
        self, start: Situation, book: Book, threads: int | None, memory: int | None
    ) -> None:
        self.start, self.book = start, book
        make = partial(_make_solver, threads=threads, memory=memory)
        self._main, self._spare = lru_cache(1)(make), lru_cache(1)(make)
        self._turn = threading.RLock()
        self._known: dict[object, tuple[Outlook, float]] = {}

    def best(
        self, situation: Situation, *fixed: str, exact: bool = False, again: bool = False
    ) -> Outlook:
        """The best play that starts with the `fixed` words: it always wins, or else risks least.

        An unproved play is searched anew only when there is twice the time, or `again` is set.
        With `exact`, a tree's play that is not proved gives way to a search.
        """
        key, seconds = (situation.moves, situation.rejected, fixed, exact), clock.seconds_left()
        known, had = self._known.get(key, (None, 0.0))
        if known and (known.proved or (seconds <= 2 * had and not again)):
            return known
        found = self.book.outlook(situation, *fixed)
        if found is None or (exact and situation.moves and not found.proved):
            found = self._search(situation, fixed) if fixed else self._search_all(situation)
        if known and not found.proved and known.merit <= found.merit:
            found = known
        if len(self._known) >= _MOST_REMEMBERED:
            self._known.clear()
        self._known[key] = found, max(seconds, had)
        return found

    def rank(
        self, situation: Situation, best: Outlook, top: int, words: Sequence[str] | None = None
    ) -> list[Outlook]:
        """The `top` guesses that may be advised, or those of `words`, ranked as `best` was chosen.

        The first has the scope "all" if no other of them can be better.
        """
        weights = situation.stakes if _goes_by_stakes(situation, best) else situation.weights
        with self._position(situation, weights) as position:
            words = situation.advisable if words is None else words
            choices = position.rank(top, words=words, within=_aim(situation))
            useful = islice((each for each in choices if _tells(each.guess, situation)), top)
            found = [_outlook(situation, each, weights) for each in islice(useful, _ROWS_ASSURED)]
            with clock.overtime(_SECONDS_FOR_ROWS):
                in_time = takewhile(lambda _: clock.seconds_left(), useful)
                found += [_outlook(situation, each, weights) for each in in_time]
        if found and choices[0].rank == 1:
            found[0] = replace(found[0], scope="all")
        return sorted(found, key=lambda outlook: outlook.merit)

    def losing_guess(self, situation: Situation, words: Sequence[str]) -> tuple[str | None, bool]:
        """One of the words after which no play always wins, and whether that was settled."""
        with self._position(situation, situation.weights) as position:
            from wordle_tree.search.variants.traps import losing_guess

            return losing_guess(position, words)

    @contextmanager
    def solver(self, situation: Situation, weights: dict[str, int] | None) -> Iterator["Solver"]:
        """The solver for these answers, or the listed ones. Waiting for it is not counted."""
        with clock.paused():
            self._turn.acquire()
        try:
            with clock.paused():
                is_main = weights is None and situation.rejected == self.start.rejected
                solver = (self._main if is_main else self._spare)(_game(situation, weights))
            yield solver
        finally:
            self._turn.release()

    @contextmanager
    def _position(self, situation: Situation, weights: dict[str, int]) -> Iterator["Position"]:
        with self.solver(situation, weights if situation.widened else None) as solver:
            position = solver.start
            for move in situation.moves:
                position = position.after(*move)
            yield position

    def _search_all(self, situation: Situation) -> Outlook:
        """A hurried search of every guess would do worse than a trusted one, so that goes first."""
        trusted = self.book.trusted_guess(situation)
        usual = self._search(situation, (trusted,)) if trusted else None
        is_few = len(situation.candidates) < MANY_CANDIDATES
        has_time = is_few or clock.seconds_left() > _SECONDS_FOR_MANY
        if usual and not (usual.proved and (has_time or usual.late)):
            return usual.against()
        found = self._search(situation, ())
        if not situation.may_advise(found.guess):
            found = self.rank(situation, found, 1)[0].against(found)
        is_better = not usual or found.proved or found.merit < usual.merit
        return found if is_better or not usual else usual.against()

    def _search(self, situation: Situation, fixed: tuple[str, ...]) -> Outlook:
        def by(weights: dict[str, int]) -> Outlook:
            with self._position(situation, weights) as position:
                return _outlook(situation, position.value(*fixed, within=_aim(situation)), weights)

        if obvious := _obvious(situation, fixed):
            return obvious
        found = by(situation.weights)
        if not _goes_by_stakes(situation, found):
            return found
        safer = by(situation.stakes)
        return safer if safer.proved or safer.merit <= found.merit else replace(found, bound=())


def share_of_time(share: float) -> float | None:
    """The seconds for a step that may take this share of the time left."""
    return None if clock.seconds_left() == math.inf else clock.seconds_left() * share


def _aim(situation: Situation) -> int | None:
    return situation.within if situation.guesses_to_aim else None


def _make_solver(game: Game, threads: int | None, memory: int | None) -> "Solver":
    from wordle_tree.search.solver import Solver

    return Solver(game, threads=threads, memory=memory)


def _game(situation: Situation, weights: dict[str, int] | None) -> Game:
    """The game with these answers, or its own, less the words that the player ruled out."""
    game, ruled_out = situation.game, situation.rejected | situation.excluded
    if weights is None and not ruled_out:
        return game
    if weights is None:
        weights = {word: w for word, w in game.weight_by_answer().items() if word not in ruled_out}
    guesses = tuple(word for word in game.guesses if word not in situation.rejected)
    return with_answers(game, weights, guesses)


def _outlook(situation: Situation, choice: "Choice", weights: dict[str, int]) -> Outlook:
    """The choice's own figures, unless they leave something out or are by other weights."""
    if choice.misses or weights != situation.weights or situation.guesses_to_aim:
        outlook = Outlook.of(situation, choice.tree.target_paths.values())
    else:
        outlook = Outlook(choice.guess, choice.mean, choice.mean, choice.worst)
    if situation.game.safe:  # The solver counts last resorts as tried in turn.
        outlook = replace(outlook, risk=choice.misses)
    return outlook.claimed(choice.objective, choice.scope, choice.proved)


def _obvious(situation: Situation, fixed: tuple[str, ...]) -> Outlook | None:
    """With one or two words left, guess the likelier. That needs no search."""
    words = situation.candidates
    if len(situation.targets) > len(words) or len(words) > 2 or len(fixed) > 1:
        return None
    first = fixed[0] if fixed else max(words, key=lambda word: _appeal(word, situation))
    if first not in words:
        return None
    outlook = Outlook.of(situation, [(first,), *((first, w) for w in words if w != first)])
    return outlook.claimed("expected", "opening" if fixed else "all")


def _appeal(word: str, situation: Situation) -> tuple[int, bool, int]:
    """Of two equally likely words, the better one tells more about the unlisted words that fit."""
    parts = split(word, situation.others, situation.game.feedback)
    return situation.weights[word], word in nameable(situation.candidates), len(parts)


def _tells(guess: str, situation: Situation) -> bool:
    """Whether the guess could win, or could get more than one feedback."""
    words, rule = situation.targets, situation.game.feedback
    first = respond(guess, words[0], rule)
    return guess == words[0] or any(respond(guess, word, rule) != first for word in words)


def _goes_by_stakes(situation: Situation, found: Outlook) -> bool:
    is_risky = bool(found.late) and situation.guesses_left > 1
    return situation.widened and is_risky and not situation.game.safe
