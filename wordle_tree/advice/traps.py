"""Traps: a win is still certain, but some candidate would give that up if it were guessed now."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from wordle_tree.advice.book import Book
from wordle_tree.advice.outlook import Outlook
from wordle_tree.advice.planner import Planner
from wordle_tree.advice.situation import Situation, is_never_safe, nameable
from wordle_tree.game.rules import split
from wordle_tree.game.vocabulary import familiar_words

_SMALLEST_FAMILY = 3
_FEW, _TIGHT = 100, 4


class Trap(NamedTuple):
    """`found` is None if it is not known. `guess` loses among words like the `pattern`."""

    found: bool | None
    guess: str | None = None
    pattern: str | None = None


def find_trap(planner: Planner, situation: Situation, play: Outlook, may_search: bool) -> Trap:
    """Whether there is a trap, given a good `play`. Counting settles most cases."""
    game, words, left = situation.game, situation.candidates, situation.guesses_left
    if len(situation.targets) <= left or not left:
        return Trap(False)
    if play.late and play.scope == "opening" and may_search:
        play = planner.best(situation)
    if play.late:
        return Trap(False if play.proved and play.scope == "all" else None)
    if game.mode == "normal" and play.worst < left and not (game.safe or game.candidates_only):
        return Trap(False)  # There is a guess to waste, and the same play can follow it.
    if game.mode != "normal":
        pattern, family = _largest_family(words)
        if len(family) > left:  # After one of them, each legal guess can rule out only one more.
            return Trap(True, nameable(family)[0], pattern)
    if not may_search:
        return Trap(None)
    certain = {} if situation.moves or situation.rejected else _unweighted(situation).totals
    doubtful = [word for word in words if word not in certain]
    guess, is_settled = planner.losing_guess(situation, doubtful) if doubtful else (None, True)
    if guess is None:
        return Trap(False if is_settled else None)
    part = max(split(guess, situation.targets, game.feedback).values(), key=len)
    pattern, family = _largest_family([guess, *part])
    if len(family) < _SMALLEST_FAMILY:
        pattern = "".join(
            each[0] if len(set(each)) == 1 else "_" for each in zip(*part, strict=True)
        )
    return Trap(True, guess if guess in nameable(words) else None, pattern)


def is_quick_to_search(situation: Situation) -> bool:
    """Whether a search for a trap is worth adding to a move.

    With many candidates and guesses left in normal mode, there is hardly ever one, and to show
    that takes five times as long as the move.
    """
    count = len(situation.targets)
    if not situation.moves:
        return count <= _FEW
    return count <= _FEW or situation.game.mode != "normal" or situation.guesses_left <= _TIGHT


def _largest_family(words: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The most words that differ in one place only, and their pattern, such as _atch."""
    places = range(len(words[0]))
    counts = Counter([f"{word[:at]}_{word[at + 1 :]}" for at in places for word in words])
    pattern = max(counts, key=counts.__getitem__)
    start, _, end = pattern.partition("_")
    return pattern, tuple(w for w in words if w.startswith(start) and w.endswith(end))


def _unweighted(start: Situation) -> Book:
    """Whether an opener always wins does not depend on the weights."""
    return Book(replace(start.game, weights=None), None, (), None)


def opener_risk(planner: Planner, opener: str) -> tuple[str, str | None] | None:
    """The opener if it can lose, and the one most like it of those that are known not to."""
    start = replace(planner.start, within=None)
    book = _unweighted(start)
    if opener in book.totals or book.guess(start) == opener or is_never_safe(start.game):
        return None
    if planner.losing_guess(start, [opener])[0] is None:
        return None

    def likeness(word: str) -> tuple[bool, int, int]:
        in_place = sum(one == other for one, other in zip(word, opener, strict=True))
        return word in familiar_words(), len(set(word) & set(opener)), in_place

    words = [word for word in book.totals if start.may_advise(word) and start.allows(word)]
    return opener, max(words, key=likeness, default=None) or book.guess(start)
