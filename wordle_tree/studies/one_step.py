"""Ranks guesses by a score that looks one guess ahead."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordle_tree.errors import InputError
from wordle_tree.game.limits import Limits
from wordle_tree.game.model import Game
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.search.position import Position
from wordle_tree.search.solver import Solver
from wordle_tree.search.variants.scoring import Scorer
from wordle_tree.search.variants.strings import best_strings
from wordle_tree.studies.ranking import RankedOpener, Ranking

MOST_STRINGS_LISTED = 10_000


@dataclass(frozen=True)
class HardModeCost:
    """The entropy that hard mode takes from the best second guess.

    `bits` is the mean over all answers, and `answers` counts those for which any is lost.
    """

    bits: float
    answers: int


def rank_words(ranking: Ranking, position: Position, named: Sequence[str] | None) -> None:
    """Fill the ranking with the named words, or else with all that may be advised here."""
    scores = _scores(position.game, ranking.by, named or ())
    ranks = {word: rank for rank, word, _ in _with_ranks(scores)}
    wanted, best = set(named or ranks), scores[0][1]
    ranking += (
        RankedOpener(rank, word, score, gap=abs(score - best), overall_rank=ranks[word])
        for rank, word, score in _with_ranks(pair for pair in scores if pair[0] in wanted)
    )
    ranking.proved, ranking.opener_count = True, len(scores)


def rank_strings(ranking: Ranking, position: Position, top: int, limits: Limits) -> None:
    """Find the best strings, and then score them exactly as the guesses of a small game."""
    if top > MOST_STRINGS_LISTED:
        raise InputError(f"--any-letters lists up to {MOST_STRINGS_LISTED:,}: give a lower --top")
    game = position.game
    unwanted = {word for word in offensive_words() if len(word) == game.length}
    with position._search(limits) as search:
        found = set(best_strings(search, ranking.by, top + len(unwanted))) - unwanted
        guesses = tuple(sorted(found.union(game.answers)))
        finalists = replace(game, guesses=guesses, vocabulary=None, candidates_only=())
        scores = _scores(finalists, ranking.by)[:top]
        ranking.proved = not search.halted
        for rank, word, score in _with_ranks(scores):
            gap, overall = abs(score - scores[0][1]), rank if ranking.proved else None
            ranking.append(RankedOpener(rank, word, score, gap=gap, overall_rank=overall))


def _scores(game: Game, by: str, extra_words: Sequence[str] = ()) -> list[tuple[str, float]]:
    """The words of the vocabulary and any extra ones, best first, each with its score.

    Among equal scores, the answers come first, and then the alphabet decides.
    """
    scorer = Scorer(Solver(game, memory=1))
    answers, guesses = scorer.answers, np.union1d(scorer.guesses, scorer.numbers(extra_words))
    costs = scorer.ranked(by, answers, guesses).costs
    order = np.lexsort((scorer.alphabetical[guesses], ~np.isin(guesses, answers), costs))
    words = [scorer.words[guess] for guess in guesses[order].tolist()]
    return list(zip(words, scorer.values(by, answers, costs[order]).tolist(), strict=True))


def _with_ranks(scores: Iterable[tuple[str, float]]) -> Iterator[tuple[int, str, float]]:
    """The rank, word and score of each of these, which come best first."""
    ranks: dict[float, int] = {}
    for place, (word, score) in enumerate(scores, 1):
        yield ranks.setdefault(score, place), word, score


def hard_mode_cost(game: Game, opener: str) -> HardModeCost:
    """How much less the best legal second guess tells than the best of all, after `opener`.

    The rule is that of hard mode, unless the game's mode is strict.
    """
    if game.feedback == "pegs":
        raise InputError("a game with pegs has no hard mode: drop --hard-cost")
    mode = "hard" if game.mode == "normal" else game.mode
    solver = Solver(replace(game, mode=mode, safe=False), memory=1)
    scorer, bits, answers = Scorer(solver), 0.0, 0
    guess = scorer.index[solver.start.check(opener)]
    for part in scorer.parts(scorer.answers, guess):
        allowed = scorer.playable(scorer.guesses, part)
        legal = scorer.legal_after(guess, part[0], allowed)
        both = np.array(
            [scorer.best("entropy", part, each).guesses[0] for each in (allowed, legal)]
        )
        free, bound = scorer.values("entropy", part, scorer.ranked("entropy", part, both).costs)
        if free > bound:
            bits += float(free - bound) * int(scorer.weights[part].sum())
            answers += len(part)
    return HardModeCost(bits / int(scorer.weights.sum()), answers)
