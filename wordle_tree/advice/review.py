"""Grades one guess against the best, and reviews a finished game by the grades of its guesses.

Checks, hints and reviews all go through `grade`.
"""

import datetime
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise
from typing import Any, Literal

from wordle_tree import clock
from wordle_tree.advice.planner import MANY_CANDIDATES, Planner
from wordle_tree.errors import InputError
from wordle_tree.formats.reading.rows import Row
from wordle_tree.formats.trees.bundled import usual_opener
from wordle_tree.game.rules import is_win, respond, split
from wordle_tree.game.serialise import plain
from wordle_tree.game.vocabulary import familiar_words
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice

TOP_SCORE = 99
SHARE = 1 / 3
"""Of the time that is left, what one search may take."""
Doubt = Literal["opener", "time", "risk", "aim"]


@dataclass(frozen=True)
class Graded:
    """A guess's play beside the best one, which is the same if none is known to be better."""

    played: Choice
    best: Choice

    @property
    def cost(self) -> float:
        return self.played.capped_mean - self.best.capped_mean

    @property
    def is_best(self) -> bool:
        return self.played.order <= self.best.order

    @property
    def doubt(self) -> Doubt | None:
        """Why the cost is not exact, or None if it is."""
        return doubt_of(self.best) or doubt_of(self.played, among_all=False)

    @property
    def skill(self) -> int:
        """The share of a turn that the guess did not waste, times the share of each aim it kept."""
        if self.is_best:
            return TOP_SCORE
        played, best, score = self.played, self.best, TOP_SCORE * min(1, 1 - self.cost)
        shares = [(played.chance, best.chance), (played.merit, best.merit)]
        if played.position.whole_game.safe and played.misses > best.misses:
            words = len(played.position.targets)
            shares += [(words - played.misses, 2 * (words - best.misses))]
        for kept, whole in shares:
            score *= min(1, kept / whole) if whole else 1
        return max(0, min(TOP_SCORE - 1, int(score)))


def grade(planner: Planner, position: Position, guess: str, last_share: float) -> Graded:
    """Value the best guess, and then this one in a share of the time that is left."""
    best = best_of_all(planner, position)
    played = best if best.guess == guess and best.proved else None
    played = played or value(planner, position, guess, last_share)
    if played.order < best.order:  # The best was hurried, or proved only by another figure.
        is_tie = (played.criterion, played.cost) == (best.criterion, best.cost)
        best = played.claiming("all", is_tie and best.proved and best.scope == "all")
    return Graded(played, best)


def best_of_all(planner: Planner, position: Position) -> Choice:
    with clock.share(SHARE):
        return planner.best(position, exact=True)


def value(planner: Planner, position: Position, guess: str, share: float = SHARE) -> Choice:
    """The best play that starts with the guess."""
    ranked = next(planner.book.openers(position, [guess]), None)
    if ranked and ranked.proved:
        return ranked
    with clock.share(share):
        return replace(planner.best(position, guess, exact=True), scope="opening")


def doubt_of(choice: Choice, among_all: bool = True) -> Doubt | None:
    """Why the choice's mean is not proved least, among all guesses or for its own, or None."""
    position, is_risky = choice.position, choice.objective == "misses"
    if among_all and not position.moves and not (choice.proved and choice.scope == "all"):
        return "opener"
    if not choice.proved or (among_all and choice.scope != "all"):
        return "risk" if is_risky else "time"
    if choice._is_mean_proved:
        return None
    return "risk" if is_risky else "aim"


@dataclass(frozen=True)
class Grade:
    """One guess against the best one. A lost game counts as one guess more than the limit.

    Attributes:
        remaining: The candidates before the guess; if `widened`, they are unlisted words.
            `remaining_after` counts those after it, and is 0 after a win.
        best_guess: The guess itself, if none is known to be better.
        cost: The expected guesses lost against `best_guess`. It is negative only for a guess
            that is quicker on average but more likely to lose.
        luck: How many fewer guesses the feedback left to play than it would on average.
        chance: Of winning in time with this guess and then the best play. `best_chance` is that
            of `best_guess`.
        lost: How many words that play would find too late, and `best_lost` the same for the best.
        proved: Whether `best_guess`, `cost` and `luck` are exact. If not, `doubt` says why: the
            best "opener" is not known, the "time" ran out, or the mean was not proved where there
            is a "risk" of losing or another "aim".
        skill: 99 for a best guess, down to 0 for one that costs a whole guess.
        luck_score: From 0 to 99, the share of the candidates that would have left more words.
        probe: Whether the guess was not a candidate. `best_probe` says so of `best_guess`.
        best_line: The guesses that the best play would have made from here against this answer.
            It is empty if the answer is not known.
        best_familiar: The best guess among familiar words, if one would tell anything.
            `familiar_cost` is its cost, and `familiar_proved` whether both are exact.
    """

    guess: str
    feedback: str
    remaining: int
    widened: bool
    best_guess: str
    cost: float
    luck: float
    chance: float
    best_chance: float
    proved: bool
    skill: int = TOP_SCORE
    luck_score: int = 50
    remaining_after: int = 0
    probe: bool = False
    best_probe: bool = False
    best_line: tuple[str, ...] = ()
    best_familiar: str | None = None
    familiar_cost: float | None = None
    familiar_proved: bool = False
    lost: int = 0
    best_lost: int = 0
    doubt: Doubt | None = None


@dataclass(frozen=True)
class Review:
    """The `score` is `optimal_mean`, plus the costs of the moves, less their luck.

    `moves` holds the guesses made within the limit. `answer` is None for a lost game whose answer
    was not given.
    """

    moves: tuple[Grade, ...]
    optimal_mean: float
    optimal_mean_proved: bool
    answer: str | None = None
    date: datetime.date | None = None
    _spellings: tuple[str, ...] = field(default=(), repr=False, compare=False)

    @property
    def lost(self) -> bool:
        """Whether the guesses ran out."""
        return not is_win(self.moves[-1].feedback)

    @property
    def score(self) -> int:
        """The guesses taken, and one more for a lost game."""
        return len(self.moves) + self.lost

    @property
    def cost(self) -> float:
        """The guesses lost to the player's choices."""
        return sum(grade.cost for grade in self.moves)

    @property
    def luck(self) -> float:
        """The guesses saved by luck."""
        return sum(grade.luck for grade in self.moves)

    @property
    def proved(self) -> bool:
        """Whether every cost and luck is exact."""
        return all(grade.proved for grade in self.moves)

    @property
    def skill(self) -> int:
        """The mean skill of the guesses, leaving out a win with the only word left."""
        counted = [g for g in self.moves if g.remaining > 1 or not is_win(g.feedback) or g.probe]
        return sum(grade.skill for grade in counted or self.moves) // len(counted or self.moves)

    @property
    def luck_score(self) -> int:
        """The mean luck score of the guesses that were made with several words left."""
        counted = [grade for grade in self.moves if grade.remaining > 1] or self.moves
        return round(sum(grade.luck_score for grade in counted) / len(counted))

    def as_dict(self) -> dict[str, Any]:
        """What `review --json` prints."""
        names = ("score", "lost", "skill", "luck_score", "cost", "luck", "proved")
        return plain(self, self._spellings, **{name: getattr(self, name) for name in names})


def replay(start: Position, rows: Sequence[Row]) -> tuple[list[Position], str | None]:
    """The positions of a game up to its limit, and its answer if that is known.

    Feedback may be left out, but what is given must be right. Raises InputError.
    """
    game, words = start.whole_game, [guess for guess, _ in rows if guess]
    if not rows or len(words) < len(rows):
        raise InputError("give the words that you played, ending with the answer", code="no-guess")
    is_lost = len(rows) >= game.max_guesses and not is_win(rows[-1][1] or "G")
    answer = None if is_lost and all(tiles for _, tiles in rows) else words[-1]
    positions = [start]
    for row, (guess, (_, typed)) in enumerate(zip(words, rows, strict=True), 1):
        tiles = respond(guess, answer, game.feedback) if answer else typed or ""
        if typed not in (None, tiles):
            message = f"{guess} gets {tiles} against {answer}, not {typed}: end with the answer"
            raise InputError(message, code="bad-feedback", word=guess, row=row)
        positions.append(positions[-1].after(guess, tiles, widen=True))
    return positions[: game.max_guesses + 1], answer


def review(planner: Planner, start: Position, rows: Sequence[Row], with_familiar: bool) -> Review:
    positions, answer = replay(start, rows)
    # Late positions are quick, so going backwards leaves the spare time to the early ones.
    steps = [
        (grade(planner, before, after.moves[-1][0], SHARE if before.moves else 2 * SHARE), after)
        for before, after in reversed(list(pairwise(positions)))
    ]
    grades, to_come, later_doubt = [], float(not positions[-1].solved), None
    for graded, after in steps:
        played, best, before = graded.played, graded.best, graded.played.position
        chosen = played.guess if graded.is_best else best.guess
        familiar = _best_familiar(planner, graded) if with_familiar else None
        doubt = graded.doubt or later_doubt  # The luck depends on the best play in the next row.
        grades.append(
            Grade(
                guess=played.guess,
                feedback=after.moves[-1][1],
                remaining=len(before.candidates),
                widened=before.whole_game.widened,
                best_guess=chosen,
                cost=graded.cost,
                luck=played.capped_mean - 1 - to_come,
                chance=played.chance,
                best_chance=best.chance,
                lost=played.misses,
                best_lost=best.misses,
                proved=doubt is None,
                doubt=doubt,
                skill=graded.skill,
                luck_score=_luck_score(before, after),
                remaining_after=_words_left(after),
                probe=played.guess not in before.weights,
                best_probe=chosen not in before.weights,
                best_line=_best_line(planner, before, chosen, answer) if answer else (),
                best_familiar=familiar.guess if familiar else None,
                familiar_cost=familiar.capped_mean - best.capped_mean if familiar else None,
                familiar_proved=bool(familiar and not doubt_of(familiar) and not doubt_of(best)),
            )
        )
        to_come, later_doubt = best.capped_mean, doubt_of(best)
    spellings = start.whole_game.spellings
    return Review(tuple(grades[::-1]), to_come, later_doubt is None, answer, None, spellings)


def _best_line(planner: Planner, position: Position, first: str, answer: str) -> tuple[str, ...]:
    """The best play from `first` until it finds the answer or the guesses run out."""
    line, rule = [first], position.whole_game.feedback
    while line[-1] != answer and position.guesses_left > 1:
        position = position.after(line[-1], respond(line[-1], answer, rule), widen=True)
        line.append(best_of_all(planner, position).guess)
    return tuple(line)


def _best_familiar(planner: Planner, graded: Graded) -> Choice | None:
    """The best guess among the familiar words. A tie goes to the player's own."""
    played, best, known = graded.played, graded.best, familiar_words()
    position = best.position
    if best.guess in known:
        found: Choice | None = best
    elif len(position.targets) == 1 or known.isdisjoint(position.whole_game.guesses):
        found = None  # No familiar word could tell anything.
    else:
        found = _best_among_familiar(planner, best)
    if found and played.guess in known and played.order <= found.order:
        return played.claiming(found.scope, found.proved and played.proved)
    return found


def _best_among_familiar(planner: Planner, best: Choice) -> Choice | None:
    """Among very many candidates a ranking takes minutes, so only a likely word is valued."""
    position, known = best.position, familiar_words()
    is_ranked = next(planner.book.openers(position, known), None) is not None
    is_many = len(position.candidates) >= MANY_CANDIDATES and not is_ranked
    if is_many and not position.moves:
        vocabulary = tuple(known & position.whole_game.probes)
        if usual := usual_opener(replace(position.whole_game, vocabulary=vocabulary)):
            return value(planner, position, usual)
    with clock.deadline(0) if is_many else clock.share(SHARE):
        found = next(iter(planner.leaders(position, best, 1, known)), None)
    return found if found is None or found.proved else value(planner, position, found.guess)


def _luck_score(before: Position, after: Position) -> int:
    """The chance that the guess would have left more words than it did, with ties counted half."""
    weights, left = before.weights, _words_left(after)
    worse = 0.0
    for tiles, part in split(after.moves[-1][0], weights, before.whole_game.feedback).items():
        size = 0 if is_win(tiles) else len(part)
        worse += sum(map(weights.__getitem__, part)) * (0.5 if size == left else size > left)
    return round(TOP_SCORE * worse / before.weight)


def _words_left(position: Position) -> int:
    return 0 if position.solved else len(position.candidates)
