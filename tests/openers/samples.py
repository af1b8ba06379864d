"""Games to rank, and the ranking that brute force gives."""

import math
from functools import cache

from tests.search import brute
from wordle_tree.formats.reading.load import load_game
from wordle_tree.search.drivers.valuation import Valuer

WORDS = ["and", "cat", "cot", "dot", "hat", "mat", "rat", "tip"]
PROBES = ["chm", "zzz"]


def small_game(**settings):
    return load_game(**{"answers": WORDS, "guesses": PROBES, **settings})


@cache
def thinned(step, **settings):
    """Every `step`th answer of the original game, and no probes."""
    return load_game(answers=load_game("original").answers[::step], guesses="answers", **settings)


def _standing(game, word, objective):
    """What the opener is ranked by, and its (score, worst, misses)."""
    if objective == "worst":
        worst, (total, *_) = brute.best_worst(game, word)
    else:
        worst, total = None, brute.best(game, word)[0]
    if total < math.inf:
        return (worst or 0, total), (total, worst, 0 if objective == "misses" else None)
    if objective == "misses":
        missed = brute.least_missed(game, word)
        return (1, missed), (None, None, missed)
    return (math.inf,), (None, None, None)


def brute_ranking(game, objective):
    """(rank, word, score, worst, misses) for every guess."""
    standings = {word: _standing(game, word, objective) for word in game.guesses}
    keys = sorted(key for key, _ in standings.values())
    return [
        (None if key == (math.inf,) else keys.index(key) + 1, word, *figures)
        for word, (key, figures) in sorted(standings.items(), key=lambda item: item[1][0])
    ]


def rows(ranking):
    return [(one.rank, one.word, one.score, one.worst, one.misses) for one in ranking]


def record_valuing(monkeypatch):
    """A list that gets each word that is searched in this process from now on."""
    valued, value = [], Valuer.value

    def recording(self, worker, criterion, word, budget):
        valued.append(word)
        return value(self, worker, criterion, word, budget)

    monkeypatch.setattr(Valuer, "value", recording)
    return valued
