"""Ranks guesses by a score that looks one guess ahead."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np

from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.game.limits import Limits
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Mode, Move, feedback, fits
from wordle_tree.game.vocabulary import offensive_words, with_answers
from wordle_tree.game.words import check_guess
from wordle_tree.search.solver import Solver
from wordle_tree.search.variants.scoring import Integers, Scorer
from wordle_tree.search.variants.strings import best_strings
from wordle_tree.studies.openers.request import Request
from wordle_tree.studies.openers.result import RankedOpener, Ranking, RankingInterrupted, with_ranks

MOST_STRINGS_LISTED = 10_000


@dataclass(frozen=True)
class HardModeCost:
    """The entropy that hard mode takes from the best second guess.

    `bits` is the mean over all answers, and `answers` counts those for which any is lost.
    """

    bits: float
    answers: int


def rank_one_step(request: Request) -> Ranking:
    """The work of `rank_openers` for a one-step score."""
    if request.any_letters:
        return _rank_strings(request)
    scores = rank_by_score(request.game, request.by, request.moves, request.words or ())
    overall = {word: rank for rank, word, _ in with_ranks(scores)}
    wanted = set(request.words or overall)
    rows = (
        RankedOpener(rank, word, score, overall_rank=overall[word])
        for rank, word, score in with_ranks(pair for pair in scores if pair[0] in wanted)
    )
    return Ranking(rows, request.game, request.by).leading(request.top)


def rank_by_score(
    game: Game, by: str, moves: Sequence[Move] = (), extra_words: Sequence[str] = ()
) -> list[tuple[str, float]]:
    """The words of the vocabulary, and any extra ones, that are legal after `moves`, best first.

    Each comes with its score. Among equal scores, candidates come first, and then the alphabet
    decides.
    """
    scorer = Scorer(_solver_for_scores(game))
    candidates = scorer.numbers(_candidates(game, moves))
    legal = np.union1d(scorer.playable(scorer.guesses, candidates), scorer.numbers(extra_words))
    for move in moves:
        legal = scorer.legal_after(move, legal, game.mode)
    costs = scorer.ranked(by, candidates, legal).costs
    order = np.lexsort((scorer.alphabetical[legal], ~np.isin(legal, candidates), costs))
    values = scorer.values(by, candidates, costs[order]).tolist()
    words = map(scorer.words.__getitem__, legal[order].tolist())
    return list(
        zip(words, values if by in ("entropy", "remaining") else map(int, values), strict=True)
    )


def _solver_for_scores(game: Game, threads: int | None = None) -> Solver:
    """Scores count only the answers, and need no table."""
    return Solver(replace(game, safe=False), threads=threads, memory=1)


def _candidates(game: Game, moves: Sequence[Move]) -> dict[str, int]:
    """The answers that fit the moves, with their weights."""
    weights = game.weight_by_answer()
    if candidates := {word: weights[word] for word in weights if fits(word, moves, game.feedback)}:
        return candidates
    played = " ".join(" ".join(move) for move in moves)
    raise NoWordFitsError(f"no answer of {game.name} fits {played}: check the feedback")


def _rank_strings(request: Request) -> Ranking:
    """Find the best strings, and then score them exactly as the guesses of a small game."""
    game, top = request.game, request.top or 0
    if top > MOST_STRINGS_LISTED:
        raise InputError(f"--any-letters lists up to {MOST_STRINGS_LISTED:,}: give a lower --top")
    candidates = _candidates(game, request.moves)
    if not any(candidates.values()):
        candidates = dict.fromkeys(candidates, 1)
    unwanted = {word for word in offensive_words() if len(word) == game.length}
    start = _solver_for_scores(game, request.threads).start
    with start._search(Limits(progress=request.progress)) as search:
        found = best_strings(
            search, game, request.moves, candidates, request.by, top + len(unwanted)
        )
        finalists = sorted({*found}.difference(unwanted).union(candidates))
        free = replace(
            game, mode="normal", guesses=tuple(finalists), vocabulary=None, candidates_only=()
        )
        scores = rank_by_score(with_answers(free, candidates), request.by)[:top]
        rows = (RankedOpener(rank, word, score) for rank, word, score in with_ranks(scores))
        ranking = Ranking(rows, game, request.by, proved=not search.halted)
        search.interruption = RankingInterrupted(ranking)
    return ranking


def hard_mode_cost(game: Game, opener: str) -> HardModeCost:
    """How much less the best legal second guess tells than the best of all, after `opener`.

    The rule is that of hard mode, unless the game's mode is strict.
    """
    if game.feedback == "pegs":
        raise InputError("a game with pegs has no hard mode: drop --hard-cost")
    opener = check_guess(game, opener)
    mode: Mode = "strict" if game.mode == "strict" else "hard"
    scorer = Scorer(_solver_for_scores(game))
    bits, answers = 0.0, 0
    for part in scorer.parts(scorer.answers, scorer.index[opener]):
        move = (opener, feedback(opener, scorer.words[part[0]]))
        lost = _bits_lost(scorer, part, scorer.legal_after(move, scorer.guesses, mode))
        bits += lost * int(scorer.weights[part].sum())
        answers += len(part) * (lost > 0)
    return HardModeCost(bits / int(scorer.weights.sum()), answers)


def _bits_lost(scorer: Scorer, candidates: Integers, legal: Integers) -> float:
    best = [
        scorer.best("entropy", candidates, scorer.playable(among, candidates)).guesses[0]
        for among in (scorer.guesses, legal)
    ]
    costs = scorer.ranked("entropy", candidates, np.array(best)).costs
    free, bound = scorer.values("entropy", candidates, costs)
    return float(free - bound)
