"""How likely each answer is on one day, by a model that is fitted to the days before it.

There are three kinds of word: the unused classic answers (the 2,309 that the game once shipped),
the other unused answers, and those used before. Each kind gets the share of the days that it has
had lately, and divides that among its words by how often words with their traits were chosen.
docs/history.md gives the reasons for the numbers.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from datetime import date
from functools import cache
from math import exp, fsum
from operator import mul
from typing import Literal

from wordle_tree.game.bundled import bundled_rows, bundled_words
from wordle_tree.game.days import first_open_day, missing_days
from wordle_tree.game.model import Game

History = Mapping[date, str]
"""The answer of each day that is known."""

_Kind = Literal["classic", "other", "used"]
_Group = tuple[_Kind, str, int]
"""Words that the model cannot tell apart: their kind, traits and, if used, the age in years.

The traits stay text, as in data/word-traits.txt, since text is the quickest to look up.
"""

_SHARE_HALF_LIFE, _TASTE_HALF_LIFE = 30, 365
_ASSUMED_DAYS = 20
_ASSUMED_RATES: dict[_Kind, float] = {"classic": 1, "other": 0.06, "used": 0.04}
"""Assumed days count beside the real ones. A kind's part of them is its words times this."""

_ASSUMED_SLOPES = {
    "zipf": 0.25,
    "size": -0.5,
    "known": 0.5,
    "noun": 0.5,
    "derived": -0.5,
    "doubtful": -2.0,
}
"""What a unit of each trait in data/word-traits.txt adds to the log odds, before any fitting."""
_ASSUMED_SLOPE_OF_AGE = 0.5
_FIRMNESS = 4
_SIZES_IN_A_UNIT = 20
_PLAIN_TRAITS = "3 40 1 1 0 0"
"""For a word that the real game does not have."""

_RESTING_DAYS, _OLDEST = 365, 10
_HEAVIEST = 1000
_DAYS_THAT_MAY_BE_MISSING = 2
_WEIGHED_FOR = "weighed the answers for "

Traits = tuple[float, ...]

_SWEEPS = 4
_LONGEST_STEP = 1.0


def weigh(game: Game, history: History, day: date) -> Game:
    """The game with that day's weights, and a note on the history. Later answers are not used."""
    past = {earlier: word for earlier, word in sorted(history.items()) if earlier < day}
    weights = _weights(game.answers, past, day)
    notes = (*game.notes, _note(past, day))
    return replace(game, weights=weights if len(set(weights)) > 1 else None, notes=notes)


def weighed_for(game: Game) -> str | None:
    """The day, as YYYY-MM-DD, for which the game's notes say that `weigh` made its weights."""
    notes = (note for note in reversed(game.notes) if note.startswith(_WEIGHED_FOR))
    return next((note.removeprefix(_WEIGHED_FOR).split()[0] for note in notes), None)


def _weights(answers: Sequence[str], past: History, day: date) -> tuple[int, ...]:
    # The real game chooses among its own words, whichever of them this game lists.
    record = _Record([*bundled_words("nyt-answers.txt"), *answers, *past.values()], past, day)
    resting = {word for earlier, word in past.items() if (day - earlier).days < _RESTING_DAYS}
    groups = {word: group for word, group in record.groups.items() if word not in resting}
    chances = record.chances(Counter(groups.values()), len(missing_days(past, before=day)))
    listed = list(map(groups.get, answers))
    present = set(filter(None, listed))
    # A short history could put a whole share on a few used words, so none outweighs the unused.
    unused = [group for group in present if group[0] != "used"]
    likeliest = max(map(chances.__getitem__, unused or present), default=1)
    weights = {group: round(_HEAVIEST * min(1, chances[group] / likeliest)) for group in present}
    return tuple([weights[group] or 1 if group else 1 for group in listed])


class _Record:
    """What the game could have chosen on the past days, and what it chose.

    A day counts half as much for each half-life of age. Ages run from the last known day, so a
    history that is out of date keeps its shares.
    """

    def __init__(self, words: Sequence[str], past: History, day: date) -> None:
        traits, classic = _traits_by_word(), frozenset(bundled_words("nyt-2022-answers.txt"))
        self.groups: dict[str, _Group] = {
            word: ("classic" if word in classic else "other", traits.get(word, _PLAIN_TRAITS), 0)
            for word in dict.fromkeys(words)
        }
        self._days = dict.fromkeys(_ASSUMED_RATES, 0.0)
        self._chosen: dict[_Group, float] = defaultdict(float)
        self._offered: dict[_Group, float] = defaultdict(float)
        sizes = Counter(group[0] for group in self.groups.values())
        # How often one word of each kind has been chosen so far, had all been equally likely.
        turns = dict.fromkeys(_ASSUMED_RATES, 0.0)
        last = max(past, default=day)
        for earlier, word in past.items():
            kind, own_traits, _ = group = self.groups[word]
            days_ago = (last - earlier).days
            counts_for = 0.5 ** (days_ago / _TASTE_HALF_LIFE)
            self._days[kind] += 0.5 ** (days_ago / _SHARE_HALF_LIFE)
            self._chosen[group] += counts_for
            turns[kind] += counts_for / sizes[kind]
            # A word's offers in a group are the turns when it leaves, less those when it joined.
            joined = self.groups[word] = ("used", own_traits, min(day.year - earlier.year, _OLDEST))
            self._offered[group] += turns[kind]
            self._offered[joined] -= turns["used"]
            sizes[kind] -= 1
            sizes["used"] += 1
        for group, count in Counter(self.groups.values()).items():
            self._offered[group] += count * turns[group[0]]

    def chances(self, counts: Mapping[_Group, int], missing: int) -> dict[_Group, float]:
        """The chance of one word in each group, given their sizes and how many days are unknown."""
        within = {kind: self._odds_within(kind) for kind in _ASSUMED_RATES}
        chances = self._shared(within, counts)
        if not missing:
            return chances
        # The likelier a word is, the likelier that one of the unknown days has used it up.
        left = {
            group: 1 if group[0] == "used" else 1 / (1 + missing * chances[group])
            for group in counts
        }
        chances = self._shared(within, {group: counts[group] * left[group] for group in counts})
        return {group: chances[group] * left[group] for group in counts}

    def _shared(
        self, within: Mapping[_Kind, Mapping[_Group, float]], counts: Mapping[_Group, float]
    ) -> dict[_Group, float]:
        """Give each kind its share of the days, and divide that by the odds within the kind."""
        assumed, totals = dict.fromkeys(within, 0.0), dict.fromkeys(within, 0.0)
        for group, count in counts.items():
            assumed[group[0]] += count * _ASSUMED_RATES[group[0]]
            totals[group[0]] += count * within[group[0]][group]
        scale = _ASSUMED_DAYS / (sum(assumed.values()) or 1)
        whole = _ASSUMED_DAYS + sum(self._days.values())
        shares = {kind: (self._days[kind] + scale * assumed[kind]) / whole for kind in within}
        return {
            group: shares[group[0]] * within[group[0]][group] / totals[group[0]] for group in counts
        }

    def _odds_within(self, kind: _Kind) -> dict[_Group, float]:
        rows = {group: _numbers(group[1]) for group in self._offered if group[0] == kind}
        assumed = list(_ASSUMED_SLOPES.values())
        if kind == "used":
            # Beside the trend with age, the game may favour the answers of some one year.
            ages = sorted({age for _, _, age in rows})
            extra = {age: (age, *(age == other for other in ages)) for age in ages}
            rows = {group: traits + extra[group[2]] for group, traits in rows.items()}
            assumed += [_ASSUMED_SLOPE_OF_AGE, *[0.0] * len(ages)]
        offered = {row: max(0.0, self._offered[group]) for group, row in rows.items()}
        chosen = {rows[group]: count for group, count in self._chosen.items() if group in rows}
        slopes = fit(offered, chosen, assumed, _FIRMNESS)
        return {group: odds(row, slopes) for group, row in rows.items()}


def _note(past: History, day: date) -> str:
    """Which weights these are. A day counts as lacking only once it is over in every time zone."""
    missing = len(missing_days(past, before=min(day, first_open_day())))
    if missing > _DAYS_THAT_MAY_BE_MISSING:
        cure = "see wordle-tree history update"
        return f"{_WEIGHED_FOR}{day} by a history that lacks {missing:,} days; {cure}"
    return f"{_WEIGHED_FOR}{day} by a history of {len(past):,} of the days before it"


@cache
def _traits_by_word() -> dict[str, str]:
    count, rows = len(_ASSUMED_SLOPES), bundled_rows("word-traits.txt")
    return {
        word: traits for row in rows for traits in [" ".join(row[:count])] for word in row[count:]
    }


@cache
def _numbers(traits: str) -> Traits:
    zipf, size, *flags = map(float, traits.split())
    return zipf, size / _SIZES_IN_A_UNIT, *flags


def odds(traits: Traits, slopes: Sequence[float]) -> float:
    """In proportion to the chance of an option with these traits."""
    return exp(fsum(map(mul, traits, slopes)))


def fit(
    offered: Mapping[Traits, float],
    chosen: Mapping[Traits, float],
    assumed: Sequence[float],
    firmness: float,
) -> list[float]:
    """Fit a conditional logit, given how often options with each traits were offered and chosen.

    In that model, an option is chosen in proportion to exp(its traits · the slopes).
    Each slope has a normal prior around its `assumed` value, with the variance 1 / `firmness`.
    Newton's method takes one slope at a time, so there is no matrix to invert.
    """
    slopes, choices = list(assumed), fsum(chosen.values())
    shares = [count * odds(traits, slopes) for traits, count in offered.items()]
    if not choices or not any(shares):
        return slopes
    columns = list(zip(*offered, strict=True))
    seen = [fsum(map(mul, column, chosen.values())) for column in zip(*chosen, strict=True)]
    for _ in range(_SWEEPS):
        for index, column in enumerate(columns):
            total, moments = sum(shares), list(map(mul, shares, column))
            mean = sum(moments) / total
            variance = sum(map(mul, moments, column)) / total - mean * mean
            gradient = seen[index] - choices * mean - firmness * (slopes[index] - assumed[index])
            step = gradient / (choices * variance + firmness)
            step = max(-_LONGEST_STEP, min(step, _LONGEST_STEP))
            slopes[index] += step
            factors = {value: exp(step * value) for value in set(column)}
            shares = list(map(mul, shares, map(factors.__getitem__, column)))
    return slopes
