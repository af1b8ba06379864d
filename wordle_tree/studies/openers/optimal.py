"""Ranks openers by their proved cost, on this machine's threads or on a cluster."""

from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from itertools import groupby
from typing import Any

from wordle_tree import clock
from wordle_tree.formats.trees.rankings import BundledRanking
from wordle_tree.game.limits import Limits
from wordle_tree.game.objectives import Criterion
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.progress import Progress
from wordle_tree.search.drivers.ranking import Known, place_guesses
from wordle_tree.search.drivers.valuation import NO_TREE, Value
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice
from wordle_tree.search.solver import Solver
from wordle_tree.studies.openers.alike import Groups, group_alike
from wordle_tree.studies.openers.checkpoint import Checkpoint
from wordle_tree.studies.openers.cluster import Cluster
from wordle_tree.studies.openers.request import Request
from wordle_tree.studies.openers.result import RankedOpener, Ranking, RankingInterrupted


def search_ranking(
    request: Request, ranking: Ranking | None, bundled: BundledRanking | None
) -> Ranking:
    """The work of `rank_openers` for "optimal". A given `ranking` lacks only its worst cases."""
    with clock.paused():
        position = Solver(request.game, threads=request.threads, memory=request.memory).start
    for move in request.moves:
        position = position.after(*move)
    game, legal = request.game, set(position.game.guesses)
    advisable = set(game.vocabulary or legal).difference(game.candidates_only)
    words = request.words or sorted(
        legal & advisable | {*position.candidates * (not request.pairs)}
    )
    # The rest of a safe game, as a `Game`, no longer says which words may be advised.
    is_plain = not (request.pairs or (game.safe and request.moves))
    alike = group_alike(position.game, words) if is_plain else {word: [word] for word in words}
    if ranking is None:
        ranking = _search(request, position, alike, _values_in(bundled) if bundled else {})
    if request.worst_case and "worst" not in request.objective.columns:
        _add_worst_cases(ranking, request, position, alike)
    return ranking


def _values_in(bundled: BundledRanking) -> Known:
    beyond = NO_TREE if bundled.is_complete else Value(max(bundled.totals.values()) + 1, False)
    values = dict.fromkeys(bundled.openers, beyond)
    values |= {word: Value(total, True) for word, total in bundled.totals.items()}
    return {Criterion("total", bundled.game.max_guesses): values}


def _search(request: Request, position: Position, alike: Groups, known: Known) -> Ranking:
    game, words, top = request.game, list(alike), request.top
    with ExitStack() as stack:
        keep = settle = None
        with clock.paused():
            if request.pairs:
                from wordle_tree.search.drivers.pairs import place_pairs  # Compiled only if needed.
        if request.checkpoint is not None:
            rest = replace(position.game, safe=game.safe)
            kept = stack.enter_context(
                closing(Checkpoint(request.checkpoint, rest, request.objective))
            )
            known, keep = kept.known, kept.add
        if request.scheduler is not None:
            settle = stack.enter_context(closing(Cluster(request.scheduler, request))).settle
        search = stack.enter_context(position._search(Limits(progress=request.progress)))
        if request.pairs:
            found = place_pairs(search, words, request.first, top)
        else:
            criteria = request.objective.criteria(search.limit)
            found = place_guesses(
                search, request.objective, words, top, criteria, known, keep, settle
            )
        placed = [
            replace(each, guess=word)
            for each in found.placed
            for word in alike.get(each.guess, [each.guess])
        ]
        rows = _rows(placed, request, sum(position.game.weight_by_answer().values()))
        if found.complete and top is None:
            hopeless = [word for each in found.unplaced for word in alike[each]]
            rows += [RankedOpener(None, word, None) for word in _in_order(hopeless)]
        ranking = Ranking(rows, game, "optimal", proved=found.complete).leading(top)
        search.interruption = RankingInterrupted(ranking)
    return ranking


def _in_order(words: list[str]) -> list[str]:
    """By alphabet, except that whatever holds an offensive word comes last."""
    offensive = offensive_words()
    return sorted(words, key=lambda word: (not offensive.isdisjoint(word.split()), word))


def _rows(placed: list[Choice], request: Request, weight: int) -> list[RankedOpener]:
    rows: list[RankedOpener] = []
    for (criterion, cost), tied in groupby(placed, lambda each: (each.criterion, each.cost)):
        figures: dict[str, dict[str, Any]] = {
            "total": {"score": cost, "mean": cost / weight, "worst": criterion.limit, "misses": 0},
            "misses": {"misses": cost},
            "late": {"won_within": weight - cost},
        }
        shown = {"score", "mean", *request.objective.columns}
        known = {name: each for name, each in figures[criterion.measure].items() if name in shown}
        row = replace(RankedOpener(len(rows) + 1, "", None), **known)
        rows += [replace(row, word=word) for word in _in_order([each.guess for each in tied])]
    return rows


def _add_worst_cases(ranking: Ranking, request: Request, position: Position, alike: Groups) -> None:
    """Grow the tree of each opener that has a total, for as long as there is time."""
    leaders = {word: leader for leader, group in alike.items() for word in group}
    within = (request.objective.within and request.objective.within + len(request.moves)) or None
    best_play = cache(lambda opening: position.value(*opening.split(), within=within))
    try:
        for index, row in enumerate(ranking):
            if (row.score, row.won_within) == (None, None) or not clock.seconds_left():
                continue
            if request.progress:
                request.progress(Progress("Finding the worst cases", index / len(ranking)))
            choice = best_play(leaders.get(row.word, row.word))
            if clock.seconds_left():
                ranking[index] = replace(row, worst=choice.worst)
    except KeyboardInterrupt:
        raise RankingInterrupted(ranking) from None
