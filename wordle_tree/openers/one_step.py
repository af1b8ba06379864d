"""Ranks guesses by a score that looks one guess ahead."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from wordle_tree.compare.scoring import RULES, Integers, Scorer
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Mode, Move, feedback, fits
from wordle_tree.game.tiles import parse_feedback
from wordle_tree.game.words import check_guess, quote


@dataclass(frozen=True)
class HardModeCost:
    """The entropy that hard mode takes from the best second guess.

    `bits` is the mean over all answers, and `answers` counts those for which any is lost.
    """

    bits: float
    answers: int


def rank_by_score(game: Game, by: str, moves: Sequence[Move] = ()) -> list[tuple[str, float]]:
    """Every guess that is legal after `moves`, with its score, best first.

    Args:
        by: "entropy" (bits), "remaining" (mean candidates left, a win counting as none),
            "minimax" (the size of the largest part) or "parts" (how many there are). The first
            two follow the game's weights.
        moves: The guesses played so far, each with its feedback.

    Among equal scores, candidates come first, and then the alphabet decides. Raises InputError,
    or NoWordFitsError if no answer fits the moves.
    """
    if by not in RULES:
        raise InputError(f"there is no score {quote(str(by))}: choose {', '.join(RULES)}")
    moves = [(check_guess(game, word), parse_feedback(tiles, game.length)) for word, tiles in moves]
    fitting = [answer for answer in game.answers if fits(answer, moves)]
    if not fitting:
        played = " ".join(" ".join(move) for move in moves)
        raise NoWordFitsError(f"no answer of {game.name} fits {played}: check the feedback")
    scorer = Scorer(game)
    candidates, legal = np.sort([scorer.index[answer] for answer in fitting]), scorer.guesses
    for move in moves:
        legal = scorer.legal_after(move, legal, game.mode)
    costs = scorer.ranked(by, candidates, legal).costs
    order = np.lexsort((scorer.alphabetical[legal], ~np.isin(legal, candidates), costs))
    values = scorer.values(by, candidates, costs[order]).tolist()
    words = map(scorer.words.__getitem__, legal[order].tolist())
    return list(
        zip(words, values if by in ("entropy", "remaining") else map(int, values), strict=True)
    )


def hard_mode_cost(game: Game, opener: str) -> HardModeCost:
    """How much less the best legal second guess tells than the best of all, after `opener`.

    The rule is that of hard mode, unless the game's mode is strict.
    """
    opener = check_guess(game, opener)
    mode: Mode = "strict" if game.mode == "strict" else "hard"
    scorer = Scorer(game)
    bits, answers = 0.0, 0
    for part in scorer.parts(scorer.answers, scorer.index[opener]):
        move = (opener, feedback(opener, scorer.words[part[0]]))
        lost = _bits_lost(scorer, part, scorer.legal_after(move, scorer.guesses, mode))
        bits += lost * int(scorer.weights[part].sum())
        answers += len(part) * (lost > 0)
    return HardModeCost(bits / int(scorer.weights.sum()), answers)


def _bits_lost(scorer: Scorer, candidates: Integers, legal: Integers) -> float:
    best = [
        scorer.best("entropy", candidates, among).guesses[0] for among in (scorer.guesses, legal)
    ]
    costs = scorer.ranked("entropy", candidates, np.array(best)).costs
    free, bound = scorer.values("entropy", candidates, costs)
    return float(free - bound)
