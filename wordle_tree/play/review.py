"""`review_game`: splits a game's score into the optimal mean, the guesses' costs and luck."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from itertools import pairwise

from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.game.rules import feedback
from wordle_tree.play.advice import Adviser, as_texts
from wordle_tree.play.outlook import Outlook
from wordle_tree.play.position import Position
from wordle_tree.play.rows import read_rows
from wordle_tree.play.search import Clock, search

SECONDS_FOR_A_REVIEW = 10.0


@dataclass(frozen=True)
class Grade:
    """One guess against the best one.

    Attributes:
        remaining: The candidates before the guess; if `widened`, they are unlisted words.
        best_guess: The guess itself, if none is known to be better.
        cost: The expected guesses lost against `best_guess`. It is negative only for a guess
            that is quicker on average but more likely to lose.
        luck: How many fewer guesses the feedback left to play than it would on average.
        chance: Of winning in time with this guess and then the best play. `best_chance` is that
            of `best_guess`.
        proved: Whether `best_guess`, `cost` and `luck` are exact.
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


@dataclass(frozen=True)
class Review:
    """The number of moves is `optimal_mean`, plus their costs, less their luck."""

    moves: tuple[Grade, ...]
    optimal_mean: float
    optimal_mean_proved: bool


def review_game(
    guesses: str | Iterable[str],
    game: Game | None = None,
    *,
    excluded: Iterable[str] = (),
    time_limit: float | None = SECONDS_FOR_A_REVIEW,
) -> Review:
    """Grade a finished game, whose last guess is the answer. The game is "nyt" by default.

    The first guess is graded against the game's best bundled tree, if it has one. `time_limit` is
    the seconds for all searches together. An `excluded` word is a candidate only when nothing else
    fits. Raises InputError.
    """
    adviser, clock = Adviser(game), Clock(time_limit)
    positions = _positions(Position.start(adviser.game, as_texts(excluded)), as_texts(guesses))
    grades: list[Grade] = []
    to_come, is_exact = 0.0, True
    # Late positions are quick, so going backwards leaves the spare time to the early ones.
    for before, after in reversed(list(pairwise(positions))):
        guess, tiles = after.moves[-1]
        best, played = _best_and_played(adviser, before, guess, clock)
        grade = Grade(
            guess=guess,
            feedback=tiles,
            remaining=len(before.candidates),
            widened=before.widened,
            best_guess=guess if played.rank[:3] <= best.rank[:3] else best.guess,
            cost=played.expected - best.expected,
            luck=played.expected - 1 - to_come,
            chance=played.chance,
            best_chance=best.chance,
            proved=is_exact and _is_exact(best, before) and _is_exact(played, before),
        )
        grades.append(grade)
        to_come, is_exact = best.expected, _is_exact(best, before)
    return Review(tuple(reversed(grades)), to_come, is_exact)


def _positions(start: Position, texts: list[str]) -> list[Position]:
    """The position before each guess, and the won one. Feedback may be given, but must be right."""
    rows = read_rows(texts, start.game, words_first=True)
    words = [guess for guess, _ in rows if guess]
    if not rows or len(words) < len(rows):
        raise InputError("give the words that you played, ending with the answer")
    positions = [start]
    for guess, (_, typed) in zip(words, rows, strict=True):
        tiles = feedback(guess, words[-1])
        if typed not in (None, tiles):
            raise InputError(
                f"{guess} gets {tiles} against {words[-1]}, not {typed}: end with the answer"
            )
        positions.append(positions[-1].after(guess, tiles))
    return positions


def _best_and_played(
    adviser: Adviser, position: Position, guess: str, clock: Clock
) -> tuple[Outlook, Outlook]:
    best, _ = adviser.best(position, clock, share=1 / 3)
    if best.guess == guess:
        return best, best
    played = adviser.trees.outlook(position, guess) or search(
        position, clock, guess, share=1 / 3 if position.moves else 1
    )
    if played.rank[:3] < best.rank[:3]:
        best = replace(played, proved=False)
    return best, played


def _is_exact(outlook: Outlook, position: Position) -> bool:
    """Where games are lost, a search proves the chance of winning but not the mean."""
    has_choice = position.guesses_left > 0 and len(position.candidates) > 2
    return outlook.proved and not (outlook.lost and has_choice)
