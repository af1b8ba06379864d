"""`compare_policies`: the optimal tree beside the trees that simpler play gives."""

import math
import time
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace

from wordle_tree import clock
from wordle_tree.errors import InputError
from wordle_tree.formats.reading import WordSource
from wordle_tree.game.limits import check_seconds
from wordle_tree.game.model import Game
from wordle_tree.game.tree import Score, Tree, lost_words
from wordle_tree.game.words import check_guess
from wordle_tree.progress import Progress, ProgressCallback
from wordle_tree.search.solver import Solver
from wordle_tree.search.variants.scoring import RULES, Scorer
from wordle_tree.studies.compare.inputs import (
    TreeSources,
    checked_trees,
    games_to_score,
    guesses_for,
)
from wordle_tree.studies.compare.losses import losses_against
from wordle_tree.studies.compare.policies import OutOfTimeError, PolicyTreeBuilder, check_seed
from wordle_tree.studies.compare.result import Comparison, ComparisonInterrupted, Kind, Loss, Row
from wordle_tree.studies.compare.searches import LOOKAHEAD, Searches

_LOSSES_KEPT = 5
_SHARE_FOR_POLICIES = 0.6
_POLICY_ROWS: dict[str, tuple[str, Kind]] = {
    **{rule: (rule, "probes") for rule in RULES},
    **{f"{rule}-candidates": (rule, "candidates") for rule in RULES},
    "simulation": ("simulation", "simulation"),
    "random": ("random", "random"),
}
_LOOKAHEAD_ROW = f"lookahead-{LOOKAHEAD}"


@dataclass(frozen=True)
class _Entry:
    name: str
    kind: Kind
    tree: Tree
    seconds: float | None = None
    builder: PolicyTreeBuilder | None = None


def compare_policies(
    game: Game,
    opener: str | None = None,
    *,
    trees: TreeSources = (),
    games: WordSource | None = None,
    seed: int | None = None,
    search: bool = False,
    time_limit: float | None = None,
    threads: int | None = None,
    memory: int | None = None,
    progress: ProgressCallback | None = None,
) -> Comparison:
    """Play the game by every policy, by a two-guess lookahead and optimally.

    Args:
        opener: The first guess of every row but those in `trees`. By default each picks its own.
        trees: More rows: a mapping of names to trees, or paths and names of bundled trees.
        games: A path or words: score the rows on these answers alone, each counted once.
        seed: Seeds the random and simulation rows, and makes all policies break ties at random.
        search: Without an opener, try them all even if a bundled tree is for this very game.
        time_limit: Seconds for all the rows together. Those that are not done by then are left out
            with a note, or the result's `proved` is None. `threads`, `memory` and `progress` are as
            for `build_tree`.

    Raises InputError for a bad argument or tree, and ComparisonInterrupted on Ctrl-C in a search.
    """
    check_seed(seed)
    check_seconds(time_limit)
    solver = Solver(game, threads=threads, memory=memory)
    opener = None if opener is None else check_guess(game, opener)
    notes: list[str] = []
    scored = None if games is None else games_to_score(game, games, notes)
    own = checked_trees(game, trees, scored or game.answers)

    scorer, searches = Scorer(solver), Searches(solver, opener, progress)
    with clock.deadline(time_limit):
        with clock.deadline(_SHARE_FOR_POLICIES * clock.seconds_left()):
            entries = list(_policy_entries(scorer, opener, seed, progress, notes))
        ahead, found = searches.lookahead(), searches.optimal(use_bundled=not search)
        if ahead.tree:
            entries.append(_Entry(_LOOKAHEAD_ROW, "lookahead", ahead.tree, ahead.seconds))
        best = found.tree if found.proved and found.tree else _best_so_far(found.tree, entries)
        entries += [_Entry(_own_name(name), "file", tree) for name, tree in own.items()]
        rows = _rows([_Entry("optimal", "optimal", best, found.seconds), *entries], scored)
    comparison = Comparison(game, rows, found.proved, scored, (*notes, *searches.notes))
    if searches.interrupted:
        raise ComparisonInterrupted(comparison)
    return comparison


def _policy_entries(
    scorer: Scorer,
    opener: str | None,
    seed: int | None,
    progress: ProgressCallback | None,
    notes: list[str],
) -> Iterator[_Entry]:
    for done, (name, (policy, kind)) in enumerate(_POLICY_ROWS.items()):
        if progress:
            progress(Progress("Playing the policies", done / len(_POLICY_ROWS)))
        builder = PolicyTreeBuilder(scorer, policy, kind != "candidates", seed)
        started = time.perf_counter()
        try:
            with clock.overtime(0 if done else math.inf):  # There is always one row.
                tree = builder.tree(opener)
            seconds, _ = time.perf_counter() - started, tree.score
        except OutOfTimeError:
            notes.append(
                f"the time ran out before the policies {', '.join([*_POLICY_ROWS][done:])}"
            )
            return
        except InputError as error:
            notes.append(f"{name} is left out, because {str(error).rpartition(':')[0]}")
        else:
            yield _Entry(name, kind, tree, seconds, builder)


def _own_name(name: str) -> str:
    is_taken = name in ("optimal", _LOOKAHEAD_ROW, *_POLICY_ROWS)
    return f"{name} (yours)" if is_taken else name


def _best_so_far(searched: Tree | None, entries: list[_Entry]) -> Tree:
    """What stands in for the optimal tree when the search was stopped."""
    trees = [tree for tree in (searched, *(entry.tree for entry in entries)) if tree]
    if not trees:
        raise InputError("no policy solves this game, and the search found no tree in time")
    game = trees[0].game
    weights = dict.fromkeys(game.targets, 1) if game.safe else game.weight_by_answer()

    def cost(tree: Tree) -> tuple[int, bool, int]:
        late = lost_words(tree)
        return sum(weights[word] for word in late), bool(late), tree.score.weighted_total

    return min(trees, key=cost)


def _rows(entries: list[_Entry], games: tuple[str, ...] | None) -> tuple[Row, ...]:
    optimal, rows = entries[0].tree, []
    least = _score(optimal, games).mean
    for entry in entries:
        score, losses = _score(entry.tree, games), _losses(entry, optimal)
        gap = score.mean - least
        rows.append(Row(entry.name, entry.kind, entry.tree, score, gap, entry.seconds, losses))
    return (rows[0], *sorted(rows[1:], key=lambda row: row.score.weighted_total))


def _score(tree: Tree, games: tuple[str, ...] | None) -> Score:
    if games is None:
        return tree.score
    needed = {answer: guesses_for(tree, answer) for answer in games}
    return Score.of(needed, replace(tree.game, answers=games, weights=None))


def _losses(entry: _Entry, optimal: Tree) -> tuple[Loss, ...]:
    """Two trees share positions only if they share an opener, so a policy is played again."""
    tree = entry.tree
    if tree.opener != optimal.opener and entry.builder and entry.kind == "probes":
        with suppress(InputError, OutOfTimeError):  # From this opener it would be too deep.
            tree = entry.builder.tree(optimal.opener)
    if tree.opener != optimal.opener or len(tree.paths) < len(optimal.paths):
        return ()
    return tuple(loss for loss in losses_against(tree, optimal)[:_LOSSES_KEPT] if loss.gap > 0)
