"""`rank_openers`: the best first guesses, or the best next ones after some moves."""

import os
from collections.abc import Iterable, Sequence
from dataclasses import replace

from wordle_tree import clock
from wordle_tree.formats.reading.tiles import parse_feedback
from wordle_tree.formats.trees.rankings import BundledRanking, bundled_ranking
from wordle_tree.game.limits import Default
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Criterion, ObjectiveLike, objective_of
from wordle_tree.game.rules import Move
from wordle_tree.game.validate import check_game
from wordle_tree.game.words import check_guess
from wordle_tree.progress import ProgressCallback
from wordle_tree.studies.openers.request import Request, checked_words
from wordle_tree.studies.openers.result import (
    By,
    RankedOpener,
    Ranking,
    RankingInterrupted,
    with_ranks,
)

DEFAULT_TOP = Default(10)


def rank_openers(
    game: Game,
    *,
    top: int | None = DEFAULT_TOP,
    by: By = "optimal",
    objective: ObjectiveLike = "expected",
    moves: Sequence[Move] = (),
    words: Iterable[str] | None = None,
    threads: int | None = None,
    memory: int | None = None,
    checkpoint: str | os.PathLike[str] | None = None,
    scheduler: str | None = None,
    progress: ProgressCallback | None = None,
    pairs: bool = False,
    first: str | None = None,
    any_letters: bool = False,
    worst_case: bool = False,
    search: bool = False,
    time_limit: float | None = None,
    within: int | None = None,
) -> Ranking:
    """The best openers, best first.

    Args:
        top: How many to rank, besides any that tie with the last. None ranks them all, and ends
            the list with those for which no tree fits. With `words`, that is the default.
        by: "optimal" proves each cost, and lists ties by alphabet. The others score one guess,
            ignore the limit, and list candidates first among ties.
        objective: What "optimal" minimises, as in `build_tree`.
        moves: Guesses already played, with their feedback. Costs count from the next guess.
        words: Rank only these, in place of the game's vocabulary.
        threads: By default, one for each core. The ranking does not depend on it.
        memory: The most bytes for the table of solved positions, in each process.
        checkpoint: A file that keeps each finished opener, for a later call to resume from.
        scheduler: The address of a Dask scheduler, whose workers then do the search.
        progress: Called about twenty times a second, on the calling thread.
        pairs: Rank openings of two words, which are played whatever the feedback.
        first: Rank the pairs that start with this word.
        any_letters: Score every string of the game's letters, and list exactly `top` of them.
        worst_case: Also fill in `worst`, from each opener's best tree.
        search: Search even if a bundled ranking has the answer. A checkpoint or a scheduler does
            so too.
        time_limit: Seconds after which to return what is known, as a ranking that is not `proved`.
        within: In place of `objective`, rank by the weight won by this guess of the whole game.

    Raises InputError for a bad argument or checkpoint, NoWordFitsError if no answer fits the
    moves, RankingInterrupted on Ctrl-C in a search, and WordleTreeError if the cluster fails.
    """
    check_game(game)
    pairs = pairs or first is not None
    lists_all = top is DEFAULT_TOP and words is not None and (first is not None or not pairs)
    request = Request(
        game=game,
        top=None if lists_all else top,
        by=by,
        objective=objective_of(objective, within).after(len(moves)),
        moves=[
            (check_guess(game, word), parse_feedback(row, game.length, game.feedback))
            for word, row in moves
        ],
        words=None if words is None else checked_words(game, words),
        threads=threads,
        memory=memory,
        checkpoint=checkpoint,
        scheduler=scheduler,
        progress=progress,
        pairs=pairs,
        first=None if first is None else check_guess(game, first),
        any_letters=any_letters,
        worst_case=worst_case,
    )
    is_of_totals = request.objective.criteria(game.max_guesses)[0] == Criterion(
        "total", game.max_guesses
    )
    is_plain = by == "optimal" and is_of_totals and not (moves or pairs)
    bundled = bundled_ranking(game) if is_plain else None
    must_search = search or checkpoint is not None or scheduler is not None
    try:
        with clock.deadline(time_limit):
            ranking = _rank(request, None if must_search else bundled)
    except RankingInterrupted as interruption:
        raise RankingInterrupted(_finished(interruption.result, request, bundled)) from None
    return _finished(ranking, request, bundled)


def _rank(request: Request, bundled: BundledRanking | None) -> Ranking:
    ranking = _look_up(request, bundled) if bundled else None
    if ranking is not None and not request.worst_case:
        return ranking
    with clock.paused():
        if request.by == "optimal":
            from wordle_tree.studies.openers.optimal import search_ranking
        else:
            from wordle_tree.studies.openers.one_step import rank_one_step
    if request.by == "optimal":
        return search_ranking(request, ranking, bundled)
    return rank_one_step(request)


def _look_up(request: Request, bundled: BundledRanking) -> Ranking | None:
    """The answer from a bundled ranking, or None unless that holds all of it."""
    game, top, wanted = request.game, request.top, set(request.words or bundled.openers)
    totals = [(word, total) for word, total in bundled.totals.items() if word in wanted]
    is_enough = len(totals) >= min(top or len(wanted), len(wanted))
    lacks_only_hopeless = (
        bundled.is_complete and len(request.objective.criteria(game.max_guesses)) == 1
    )
    if not (wanted.issubset(bundled.openers) and (is_enough or lacks_only_hopeless)):
        return None
    weight = sum(game.weight_by_answer().values())
    misses = 0 if "misses" in request.objective.columns else None
    rows = [
        RankedOpener(rank, word, total, total / weight, misses=misses)
        for rank, word, total in with_ranks(totals)
    ]
    rows += [RankedOpener(None, word, None) for word in sorted(wanted.difference(bundled.totals))]
    return Ranking(rows, game, "optimal", is_bundled=True).leading(top)


def _finished(ranking: Ranking, request: Request, bundled: BundledRanking | None) -> Ranking:
    """The ranking with its overall ranks, and with the columns that are worth showing."""
    if ranking.proved and request.words is None and request.first is None:
        ranking[:] = [replace(row, overall_rank=row.rank) for row in ranking]
    elif bundled:
        ranking[:] = [
            replace(row, overall_rank=bundled.rank_of(int(row.score))) if row.score else row
            for row in ranking
        ]
    has_places = request.words is not None and any(row.overall_rank for row in ranking)
    columns = ["mean"] * (request.by == "optimal") + ["worst"] * request.worst_case
    columns += [*request.objective.columns, *["overall_rank"] * has_places]
    ranking._objective = request.objective
    ranking._columns += dict.fromkeys(columns)
    return ranking
