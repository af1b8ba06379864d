"""`rank_openers`: the best first guesses, or the best next ones after some moves."""

import os
from collections.abc import Iterable, Sequence
from contextlib import ExitStack, closing
from dataclasses import replace
from functools import cache
from itertools import groupby

from wordle_tree import clock
from wordle_tree.errors import InputError
from wordle_tree.formats.trees.rankings import bundled_ranking
from wordle_tree.game.aims import objective_of
from wordle_tree.game.limits import Default, Limits, check_positive
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Criterion, Objective, ObjectiveLike
from wordle_tree.game.rules import Move
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.progress import Progress, ProgressCallback
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice
from wordle_tree.search.solver import Solver
from wordle_tree.studies.ranking import SCORES, By, RankedOpener, Ranking, RankingInterrupted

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
    aim = objective_of(objective, within).for_game(game)
    limits = Limits(time_limit, threads, memory, progress=progress)
    pairs = pairs or first is not None
    if top is DEFAULT_TOP and words is not None and (first is not None or not pairs):
        top = None
    check_positive("top", top)
    if not isinstance(by, str) or by not in SCORES:
        raise InputError(f"there is no ranking by {by!r}: choose {', '.join(SCORES)}")
    is_plain = (aim, checkpoint, scheduler) == (Objective(), None, None)
    if by != "optimal" and (not is_plain or pairs or worst_case):
        raise InputError(
            f"--by {by} does not search: drop it, or --objective, --within, --points, --pairs, "
            "--first, --worst-case, --checkpoint and --scheduler"
        )
    if any_letters and (by == "optimal" or words is not None or top is None):
        raise InputError(
            "--any-letters lists the best few strings by a one-step score: give --by, and drop "
            "--only and --all"
        )
    if pairs and not is_plain:
        raise InputError(
            "pairs are ranked by their totals, in one run on this machine: drop --objective, "
            "--within, --points, --checkpoint and --scheduler"
        )
    if pairs and (top, first, words) == (None, None, None):
        raise InputError("there are too many pairs to list all: give --top, --first or --only")

    # A one-step score counts only the answers, and needs no table of solved positions.
    searched, memory = (game, memory) if by == "optimal" else (replace(game, safe=False), 1)
    position = Solver(searched, threads=threads, memory=memory).start
    for move in moves:
        position = position.after(*move)
    position.check()
    named = None if words is None else _checked_words(position, words)
    ranking = Ranking(game, by, aim, worst_case)
    try:
        with clock.deadline(time_limit):
            if by != "optimal":
                with clock.paused():
                    from wordle_tree.studies.policies import rank_strings, rank_words
                if any_letters and top:
                    rank_strings(ranking, position, top, limits)
                else:
                    rank_words(ranking, position, named)
            else:
                ranker = _Ranker(ranking, position, limits, named, top, pairs, first)
                if search or (checkpoint, scheduler) != (None, None):
                    ranker.search(checkpoint, scheduler)
                elif not ranker.look_up():
                    ranker.search(from_bundled=True)
                if worst_case and "worst" not in aim.columns:
                    ranker.add_worst_cases()
    except KeyboardInterrupt:
        raise RankingInterrupted(ranking.leading(top)) from None
    return ranking.leading(top)


def _checked_words(position: Position, words: Iterable[str]) -> list[str]:
    checked = sorted(set(map(position.check, [words] if isinstance(words, str) else words)))
    if not checked:
        raise InputError("there are no words to rank: name at least one")
    return checked


class _Ranker:
    """Fills a ranking with proved costs. After Ctrl-C, the ranking holds those found by then."""

    def __init__(
        self,
        ranking: Ranking,
        position: Position,
        limits: Limits,
        named: list[str] | None,
        top: int | None,
        pairs: bool,
        first: str | None,
    ) -> None:
        game = ranking.game
        if position.guesses_left < (2 if pairs else 1):
            raise InputError("too few guesses are left: give fewer moves, or more --max-guesses")
        self._ranking, self._position, self._limits = ranking, position, limits
        self._top, self._pairs = top, pairs
        self._first = None if first is None else position.check(first)
        self._is_of_all = named is None and first is None
        targets = frozenset(() if pairs else position.targets)  # A fixed word must be a probe.
        self._words = named or [w for w in position.game.guesses if game.may_choose(w, targets)]
        if pairs and len({self._first, *(named or game.guesses)} - {None}) < 2:
            raise InputError("a pair needs two different words: name more")
        self._aim = ranking._aim.after(len(position.moves))
        self._criteria = self._aim.criteria(position.guesses_left)
        is_of_totals = self._criteria[0] == Criterion("total", game.max_guesses)
        self._bundled = bundled_ranking(game) if is_of_totals and not pairs else None
        # The rest of a safe game, as a `Game`, no longer says which words may be advised.
        has_symmetry = game.feedback == "pegs" and not (pairs or (game.safe and position.moves))
        self._twins = _twins(position.game, self._words) if has_symmetry else {}
        self._placed: list[Choice] = []

    def look_up(self) -> bool:
        """Take the ranking from the bundled one, if that holds all of it, and say if it does."""
        bundled, wanted = self._bundled, set(self._words)
        if bundled is None or not wanted.issubset(bundled.openers):
            return False
        totals = [(word, total) for word, total in bundled.totals.items() if word in wanted]
        places = min(self._top or len(wanted), len(wanted))
        # A bundled ranking has no figure for an opener without a tree, which "misses" needs.
        if len(totals) < places and not (bundled.is_complete and len(self._criteria) == 1):
            return False
        placed = [
            Choice(self._position, self._aim, self._criteria[0], word, total, source="ranking")
            for word, total in totals
            if total <= totals[min(places, len(totals)) - 1][1]
        ]
        self._ranking.is_bundled = True
        self._fill(placed, is_complete=True)
        return True

    def search(
        self,
        checkpoint: str | os.PathLike[str] | None = None,
        scheduler: str | None = None,
        from_bundled: bool = False,
    ) -> None:
        """Search on this machine or on a cluster. `from_bundled` takes bundled totals as known."""
        with clock.paused():
            from wordle_tree.search.drivers.ranking import place_guesses, values_in
            from wordle_tree.studies.checkpoint import Checkpoint

            if scheduler is not None:
                from wordle_tree.studies.cluster import Cluster
            if self._pairs:
                from wordle_tree.search.drivers.pairs import place_pairs  # Compiled only if needed.
        position, keep, settle = self._position, None, None
        known = values_in(self._bundled) if self._bundled and from_bundled else {}
        words = [word for word in self._words if word not in self._twins]
        with ExitStack() as stack:
            if checkpoint is not None:
                rest = replace(position.game, safe=position.whole_game.safe)
                kept = stack.enter_context(closing(Checkpoint(checkpoint, rest, self._aim)))
                known, keep = kept.known, kept.add
            if scheduler is not None:
                cluster = Cluster(scheduler, position, self._limits)
                settle = stack.enter_context(closing(cluster)).settle
            search = stack.enter_context(position._search(self._limits))
            if self._pairs:
                found = place_pairs(search, words, self._first, self._top)
            else:
                found = place_guesses(
                    search, self._aim, words, self._top, self._criteria, known, keep, settle
                )
            placed = {choice.guess: choice for choice in found.placed}
            for word, twin in self._twins.items():
                if twin in placed:
                    placed[word] = replace(placed[twin], guess=word)
            self._fill(list(placed.values()), found.complete)

    def _fill(self, placed: list[Choice], is_complete: bool) -> None:
        """Make a row of each choice and, in a full list, of each word for which no tree fits."""
        ranking, bundled, weight = self._ranking, self._bundled, self._position.weight

        def standing(choice: Choice) -> tuple[int, int]:
            """Its tier, which is the first criterion that it meets, and its cost by that."""
            return self._criteria.index(choice.criterion), choice.cost

        self._placed = sorted(placed, key=lambda each: (standing(each), _listing_order(each.guess)))
        best = min(map(standing, placed), default=(0, 0))
        if bundled and bundled.totals:
            best = 0, min(bundled.totals.values())
        is_overall = is_complete and self._is_of_all
        for (tier, cost), tied in groupby(self._placed, standing):
            rank = len(ranking) + 1
            bundled_rank = bundled.rank_of(cost) if bundled and tier == 0 else None
            figures = self._aim.ranked(self._criteria[tier], cost, weight)
            if tier == best[0]:
                figures["gap"] = self._aim.gap(self._criteria[tier], cost - best[1], weight)
            figures["overall_rank"] = rank if is_overall else bundled_rank
            ranking += [RankedOpener(rank, choice.guess, **figures) for choice in tied]
        if is_complete and self._top is None and not self._pairs:
            treeless = set(self._words).difference(choice.guess for choice in placed)
            ranking += [RankedOpener(None, word) for word in sorted(treeless, key=_listing_order)]
        ranking.proved = is_complete
        if is_overall and not self._pairs:
            ranking.opener_count = len(self._words)
        elif bundled:
            ranking.opener_count = len(bundled.openers)

    def add_worst_cases(self) -> None:
        """Grow the tree of each opener that always wins, for as long as there is time."""
        ranking, progress = self._ranking, self._limits.progress
        best_play = cache(
            lambda words: self._position.value(*words.split(), objective=ranking._aim)
        )
        for index, choice in enumerate(self._placed[: len(ranking.leading(self._top))]):
            if choice.objective == "misses" or not clock.seconds_left():
                break
            if progress:
                progress(Progress("Finding the worst cases", index / len(ranking)))
            worst = best_play(self._twins.get(choice.guess, choice.guess)).worst
            if clock.seconds_left():
                ranking[index] = replace(ranking[index], worst=worst)


def _listing_order(opening: str) -> tuple[bool, str]:
    """By alphabet, except that whatever holds an offensive word comes last."""
    return not offensive_words().isdisjoint(opening.split()), opening


def _twins(game: Game, words: Sequence[str]) -> dict[str, str]:
    """For each word that a symmetry of the game maps to an earlier one, the first such word.

    Twins cost the same, so only the first is searched: five of Mastermind's 1,296 openers.
    """
    with clock.paused():
        import numpy as np

        from wordle_tree.formats.trees.symmetry import swaps

    by_places, by_letters = swaps(game, game.guesses)
    orbits = np.arange(len(game.guesses))  # Each word ends with the lowest number in its orbit.
    images = np.array([orbits, *by_places, *by_letters])
    while ((lowest := orbits[images].min(axis=0)) < orbits).any():
        orbits = lowest
    orbit_of = dict(zip(game.guesses, orbits.tolist(), strict=True))
    firsts = {orbit_of[word]: word for word in reversed(words)}
    return {word: twin for word in words if (twin := firsts[orbit_of[word]]) != word}
