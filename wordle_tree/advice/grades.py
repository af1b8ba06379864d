"""What a review says: exact costs and luck, and the scores from 0 to 99 that follow from them."""

import datetime
from dataclasses import dataclass, field
from typing import Any

from wordle_tree.advice.plain import plain
from wordle_tree.game.rules import is_win

TOP_SCORE = 99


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
        proved: Whether `best_guess`, `cost` and `luck` are exact.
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
