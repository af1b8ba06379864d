"""Traps: a win is still certain, but some candidate would give that up if it were guessed now."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from wordle_tree.advice.planner import Planner, is_never_safe
from wordle_tree.game.rules import split
from wordle_tree.game.vocabulary import familiar_words, nameable
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice

_SMALLEST_FAMILY = 3
_FEW_WORDS, _FEW_GUESSES = 100, 4


class Trap(NamedTuple):
    """`found` is None if it is not known. `guess` loses among words like the `pattern`."""

    found: bool | None
    guess: str | None = None
    pattern: str | None = None


def find_trap(planner: Planner, play: Choice, may_search: bool) -> Trap:
    """Whether there is a trap where a good `play` starts. Counting settles most cases."""
    position = play.position
    game, words, left = position.whole_game, position.candidates, position.guesses_left
    if len(position.targets) <= left or not left:
        return Trap(False)
    if play.late and play.scope == "opening" and may_search:
        play = planner.best(position)
    if play.late:  # A risk that is taken for points leaves open whether a win is certain.
        is_unavoidable = play.proved and play.scope == "all" and play.objective == "misses"
        return Trap(False if is_unavoidable else None)
    if game.mode == "normal" and play.worst < left and not (game.safe or game.candidates_only):
        return Trap(False)  # There is a guess to waste, and the same play can follow it.
    if game.mode != "normal":
        pattern, family = _largest_family(words)
        if len(family) > left:  # After one of them, each legal guess can rule out only one more.
            return Trap(True, nameable(family)[0], pattern)
    if not may_search:
        return Trap(None)
    certain = {} if position.moves or game.rejected else _sure_openers(planner)
    doubtful = [word for word in words if word not in certain]
    guess, is_settled = position._losing_guess(doubtful) if doubtful else (None, True)
    if guess is None:
        return Trap(False if is_settled else None)
    part = max(split(guess, position.targets, game.feedback).values(), key=len)
    pattern, family = _largest_family([guess, *part])
    if len(family) < _SMALLEST_FAMILY:
        places = zip(*part, strict=True)
        pattern = "".join(letters[0] if len(set(letters)) == 1 else "_" for letters in places)
    return Trap(True, guess if guess in nameable(words) else None, pattern)


def is_quick_to_search(position: Position) -> bool:
    """Whether a search for a trap is worth adding to a move.

    With many candidates and guesses left in normal mode, there is hardly ever one, and to show
    that takes five times as long as the move.
    """
    is_tight = position.whole_game.mode != "normal" or position.guesses_left <= _FEW_GUESSES
    return len(position.targets) <= _FEW_WORDS or (is_tight and bool(position.moves))


def opener_risk(planner: Planner, start: Position, opener: str) -> tuple[str, str | None] | None:
    """The opener if it can lose, and the one most like it of those that are known not to."""
    sure, usual = _sure_openers(planner), planner.book.unweighted.guess(start)
    if opener in sure or opener == usual or is_never_safe(start.whole_game):
        return None
    if start._losing_guess([opener])[0] is None:
        return None

    def likeness(word: str) -> tuple[bool, int, int]:
        in_place = sum(one == other for one, other in zip(word, opener, strict=True))
        return word in familiar_words(), len(set(word) & set(opener)), in_place

    words = filter(start.whole_game.probes.__contains__, sure)
    return opener, max(words, key=likeness, default=usual)


def _sure_openers(planner: Planner) -> dict[str, int]:
    """Those of a shipped ranking. Whether an opener always wins does not depend on the weights."""
    ranking = planner.book.unweighted.ranking
    return dict(ranking.totals) if ranking else {}


def _largest_family(words: Sequence[str]) -> tuple[str, tuple[str, ...]]:
    """The most words that differ in one place only, and their pattern, such as _atch."""
    places = range(len(words[0]))
    counts = Counter([f"{word[:at]}_{word[at + 1 :]}" for at in places for word in words])
    pattern = max(counts, key=counts.__getitem__)
    start, _, end = pattern.partition("_")
    return pattern, tuple(w for w in words if w.startswith(start) and w.endswith(end))
