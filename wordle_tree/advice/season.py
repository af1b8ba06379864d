"""Many reviewed games together: their mean, their trend and the player's costliest habits."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from statistics import fmean
from typing import Any

from wordle_tree.advice.adviser import SECONDS_FOR_A_REVIEW, Adviser
from wordle_tree.advice.review import Grade, Review
from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, fits
from wordle_tree.game.serialise import plain

_GAMES_FOR_A_TREND = 4
_FEEDBACKS_FOR_A_FIXED_WORD = 3


@dataclass(frozen=True)
class Means:
    """Figures for each game: `mean` is `optimal_mean`, plus `cost`, less `luck`."""

    mean: float
    optimal_mean: float
    cost: float
    luck: float
    skill: int
    luck_score: int

    @classmethod
    def of(cls, games: Sequence[Review]) -> "Means":
        return cls(
            mean=fmean(game.score for game in games),
            optimal_mean=fmean(game.optimal_mean for game in games),
            cost=fmean(game.cost for game in games),
            luck=fmean(game.luck for game in games),
            skill=int(fmean(game.skill for game in games)),
            luck_score=round(fmean(game.luck_score for game in games)),
        )


@dataclass(frozen=True)
class Habit:
    """A kind of guess, how many `times` it cost something, and its `cost` for each game played.

    `word` is the word of the kinds "opener" and "second word".
    """

    kind: str
    word: str | None
    times: int
    cost: float


@dataclass(frozen=True, repr=False)
class Season:
    """Reviews in the order in which their games were played, under this feedback rule."""

    games: tuple[Review, ...]
    rule: Feedback = "tiles"

    @property
    def means(self) -> Means:
        """The figures over all the games."""
        return Means.of(self.games)

    @property
    def lost(self) -> int:
        """How many games were lost."""
        return sum(game.lost for game in self.games)

    @property
    def proved(self) -> bool:
        """Whether every cost and luck is exact."""
        return all(game.proved for game in self.games)

    @property
    def trend(self) -> tuple[Means, Means] | None:
        """The figures of the earlier and the later half, if there are four games or more."""
        if len(self.games) < _GAMES_FOR_A_TREND:
            return None
        half = len(self.games) // 2
        return Means.of(self.games[:half]), Means.of(self.games[half:])

    @property
    def habits(self) -> list[Habit]:
        """Every guess with a cost, by kind, the costliest first. They add up to the mean cost."""
        fixed = _fixed_second_words(self.games)
        costs: dict[tuple[str, str | None], list[float]] = {}
        for game in self.games:
            for row, grade in enumerate(game.moves):
                if grade.cost:
                    kind = _kind(grade, game.moves[:row], fixed, self.rule)
                    costs.setdefault(kind, []).append(grade.cost)
        games = len(self.games)
        habits = [Habit(*kind, len(each), sum(each) / games) for kind, each in costs.items()]
        return sorted(habits, key=lambda habit: -habit.cost)

    def as_dict(self) -> dict[str, Any]:
        """What `review --json` prints for many games."""
        trend = self.trend and dict(zip(("earlier", "later"), self.trend, strict=True))
        others = {"lost": self.lost, "proved": self.proved, "trend": trend, "habits": self.habits}
        return plain(self.means, self.games[0]._spellings, **others, games=self.games)

    def __repr__(self) -> str:
        return f"<Season of {len(self.games)}: mean {self.means.mean:.2f}, {self.lost} lost>"


def review_games(
    games: Iterable[str | Iterable[str]],
    game: Game | None = None,
    *,
    time_limit: float | None = SECONDS_FOR_A_REVIEW,
) -> Season:
    """Grade games as `review_game` does, but for the familiar guesses. Each gets `time_limit`."""
    adviser = Adviser(game, time_limit=time_limit)
    reviews = tuple(adviser.review(each, familiar=False) for each in games)
    if not reviews:
        raise InputError("there are no games to review: give at least one")
    return Season(reviews, adviser.game.feedback)


def _fixed_second_words(games: Iterable[Review]) -> set[tuple[str, str]]:
    """The pairs whose second word followed the first after several different feedbacks."""
    starts = {
        (game.moves[0].guess, game.moves[1].guess, game.moves[0].feedback)
        for game in games
        if len(game.moves) > 1
    }
    counts = Counter((first, second) for first, second, _ in starts)
    return {pair for pair, count in counts.items() if count >= _FEEDBACKS_FOR_A_FIXED_WORD}


def _kind(
    grade: Grade, earlier: Sequence[Grade], fixed: set[tuple[str, str]], rule: Feedback
) -> tuple[str, str | None]:
    """The first kind that describes a guess."""
    if not earlier:
        return "opener", grade.guess
    if len(earlier) == 1 and (earlier[0].guess, grade.guess) in fixed:
        return "second word", grade.guess
    if not grade.probe:
        return "no probe" if grade.best_probe else "weak candidate", None
    if fits(grade.guess, [(each.guess, each.feedback) for each in earlier], rule):
        return "unlisted word", None
    return "weak probe" if grade.best_probe else "needless probe", None
