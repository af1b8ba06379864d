"""The policies written the slow and obvious way, in exact arithmetic."""

from decimal import Decimal, localcontext
from fractions import Fraction
from functools import cache

from wordle_tree.game.rules import is_legal, is_win, split
from wordle_tree.game.tree import Node
from wordle_tree.game.vocabulary import offensive_words


@cache
def _weight_times_log(weight):
    with localcontext(prec=60):
        return Fraction(weight * Decimal(weight).ln() / Decimal(2).ln()) if weight else 0


def score(game, by, guess, candidates):
    """The score as people quote it."""
    weights, parts = game.weight_by_answer(), split(guess, candidates, game.feedback)
    weight_of = {tiles: sum(weights[word] for word in part) for tiles, part in parts.items()}
    whole = sum(weight_of.values()) or 1
    if by == "remaining":
        left = sum(weight_of[tiles] * len(parts[tiles]) for tiles in parts if not is_win(tiles))
        return Fraction(left, whole)
    if by == "entropy":
        bits = _weight_times_log(whole) - sum(map(_weight_times_log, weight_of.values()))
        return round(Fraction(bits, whole), 40)
    return max(map(len, parts.values())) if by == "minimax" else len(parts)


def ranking(game, by, candidates, moves, probes=True):
    sign = -1 if by in ("entropy", "parts") else 1
    legal = [word for word in game.vocabulary or game.guesses if is_legal(word, moves, game.mode)]
    last = offensive_words().difference(game.answers)
    return sorted(
        legal if probes else candidates,
        key=lambda word: (
            sign * score(game, by, word, candidates),
            word not in candidates,
            word in last,
            word,
        ),
    )


def node(game, by, candidates, probes, guess=None, moves=()):
    guess = guess or ranking(game, by, candidates, moves, probes)[0]
    return Node(
        guess,
        {
            tiles: node(game, by, part, probes, None, (*moves, (guess, tiles)))
            for tiles, part in split(guess, candidates, game.feedback).items()
            if not is_win(tiles)
        },
    )
