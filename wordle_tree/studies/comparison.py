"""`compare_policies`: the optimal tree beside the trees that simpler play gives."""

import math
import os
import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from typing import Any, Literal

from wordle_tree import clock
from wordle_tree.check.replay import playing_faults
from wordle_tree.errors import InputError
from wordle_tree.formats.reading import WordSource
from wordle_tree.formats.reading.lists import read_words
from wordle_tree.formats.trees.bundled import shipped_tree
from wordle_tree.formats.trees.load import for_game, load_tree
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.limits import check_seconds
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move, fitting, is_win, respond, split
from wordle_tree.game.serialise import plain
from wordle_tree.game.tree import Claim, Node, Score, Tree, html_table, lost_words
from wordle_tree.game.words import name_some, spelled
from wordle_tree.progress import Interrupted, Progress, ProgressCallback
from wordle_tree.search.results import BuildInterrupted, BuildResult
from wordle_tree.search.solver import Solver
from wordle_tree.search.variants.scoring import RULES, Scorer
from wordle_tree.studies.policies import PolicyTreeBuilder

Kind = Literal["optimal", "lookahead", "simulation", "probes", "candidates", "random", "file"]
Proved = Literal["all", "opener", "misses"]
TreeSources = Mapping[str, Tree] | Iterable[str | os.PathLike[str]]
"""Trees by name, or else paths and the names of bundled trees."""

_POLICY_ROWS: dict[str, Kind] = {
    **dict.fromkeys(RULES, "probes"),
    **{f"{rule}-candidates": "candidates" for rule in RULES},
    "simulation": "simulation",
    "random": "random",
}
_SHARE_FOR_POLICIES = 0.6
_LOOKAHEAD, _LOOKAHEAD_ROW = 2, "lookahead-2"
_OPENERS_TRIED = 20
"""The lookahead picks its opener among so many: trying all takes as long as the exact search."""
_LOSSES_KEPT = 5
_usage, _fitting = cache(usage_weights), lru_cache(1024)(fitting)


@dataclass(frozen=True)
class Loss:
    """A position where a tree first departs from the optimal one, and what it costs from there.

    `extra` is the guesses lost, summed over the candidates, and `gap` is what they add to the
    mean of the whole game.
    """

    moves: tuple[Move, ...]
    candidates: int
    guess: str
    optimal_guess: str
    extra: int
    gap: float


@dataclass(frozen=True, repr=False)
class Row:
    """One strategy. `gap` is its mean less that of the row named "optimal".

    `seconds` is None for a tree that was read and not built. `losses` are its costliest
    positions after the optimal row's opener, worst first. A policy with probes is played again
    from that opener if need be; any other row that opens differently has none.
    """

    name: str
    kind: Kind
    tree: Tree
    score: Score
    gap: float
    seconds: float | None
    losses: tuple[Loss, ...]

    @property
    def words_lost(self) -> int:
        """How many of the words that the tree must find, answers or not, it fails to in time."""
        return len(lost_words(self.tree))

    @property
    def _lost(self) -> int:
        """The games that it loses. In a safe game, every legal word counts."""
        return self.words_lost if self.tree.game.safe else self.score.misses

    def _counts(self, last: int) -> list[int]:
        """The answers that need 1, 2... guesses, and then those that need `last` or more."""
        counts = [self.score.histogram.get(guesses, 0) for guesses in range(1, last)]
        return [*counts, sum(self.score.histogram.values()) - sum(counts)]

    def _figures(self) -> dict[str, Any]:
        words_lost = {"words_lost": self.words_lost} if self.tree.game.safe else {}
        return {**vars(self.score), **words_lost, "gap": self.gap, "seconds": self.seconds}

    def __repr__(self) -> str:
        return f"<Row {self.name}: {self.tree.opener}, mean {self.score.mean:.4f}>"


@dataclass(frozen=True, repr=False)
class Comparison:
    """The outcome of `compare_policies`. The row named "optimal" is first, then the best mean.

    `proved` says what is known of that row: no tree within the limit has a lower mean, over "all"
    openers or for its own "opener"; none fits the limit, and none with its opener has fewer
    "misses"; or, if None, only that it is the best found in time. `games` holds the answers that
    the rows were scored on, if they were given. `notes` says what else a reader should know.
    """

    game: Game
    rows: tuple[Row, ...]
    proved: Proved | None
    games: tuple[str, ...] | None
    notes: tuple[str, ...]

    def label_of(self, row: Row) -> str:
        """The row's name, except that a tree is called optimal only if its mean is proved least."""
        if row.kind != "optimal":
            return row.name
        return {None: "best found", "misses": "fewest lost"}.get(self.proved, row.name)

    @property
    def _claim(self) -> str:
        """What is known of the first row, in words."""
        least = f"proved least mean within {self.game.max_guesses} guesses"
        opener = spelled(self.game, self.rows[0].tree.opener)
        return {
            "all": f"{least}, over all openers",
            "opener": f"{least}, for the opener {opener}",
            "misses": f"proved to lose least for the opener {opener}; its mean is not proved least",
            None: "not proved: the search was stopped, and a better tree may exist",
        }[self.proved]

    def records(self) -> list[dict[str, object]]:
        """A flat dictionary for each row. `in_3` counts the answers that take three guesses."""
        worst = max(row.score.worst for row in self.rows)
        return [
            {"name": self.label_of(row), "opener": spelled(self.game, row.tree.opener)}
            | {name: figure for name, figure in row._figures().items() if name != "histogram"}
            | {f"in_{turn}": count for turn, count in enumerate(row._counts(worst), 1)}
            for row in self.rows
        ]

    def as_dict(self) -> dict[str, Any]:
        """What `compare --json` prints."""
        policies = [
            {
                "name": row.name,
                "status": "optimal" if row.kind == "optimal" and self.proved else "feasible",
                "opener": row.tree.opener,
                **row._figures(),
                "losses": row.losses,
            }
            for row in self.rows
        ]
        games = len(self.games or self.game.answers)
        return plain(
            {"proved": self.proved, "games": games, "notes": self.notes, "policies": policies}
        )

    def __repr__(self) -> str:
        return f"<Comparison of {len(self.rows)} strategies for {self.game!r}>"

    def _repr_html_(self) -> str:
        return html_table(f"Strategies for {self.game.name}", self.records())


class ComparisonInterrupted(Interrupted[Comparison]):
    """Ctrl-C stopped a search in `compare_policies`. `result` holds what was found by then."""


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
    check_seconds(time_limit)
    solver = Solver(game, threads=threads, memory=memory)
    opener = None if opener is None else solver.start.check(opener)
    notes: list[str] = []
    scored = None if games is None else _games_to_score(game, games, notes)
    own = _checked_trees(game, trees, scored or game.answers)
    contest, is_interrupted = _Contest(solver, opener, seed, progress, notes), False
    with clock.deadline(time_limit):
        with clock.share(_SHARE_FOR_POLICIES):
            contest.play_policies()
        try:
            contest.look_ahead()
            contest.find_optimal(use_bundled=not search and opener is None)
        except BuildInterrupted as interruption:
            contest.stand_in(interruption.result.tree)
            is_interrupted = True
        for name, tree in own.items():
            is_taken = name in ("optimal", _LOOKAHEAD_ROW, *_POLICY_ROWS)
            contest.add(f"{name} (yours)" if is_taken else name, "file", tree)
        rows = contest.compared_rows(scored)
    comparison = Comparison(game, rows, contest.proved, scored, tuple(notes))
    if is_interrupted:
        raise ComparisonInterrupted(comparison)
    return comparison


class _Contest:
    """Collects a row for each strategy, and then compares each with the row named "optimal"."""

    def __init__(
        self,
        solver: Solver,
        opener: str | None,
        seed: int | None,
        progress: ProgressCallback | None,
        notes: list[str],
    ) -> None:
        self._solver, self._opener, self._progress, self._notes = solver, opener, progress, notes
        self._rows: dict[str, Row] = {}
        self.proved: Proved | None = None
        scorer = Scorer(solver)
        self._builders = {
            name: PolicyTreeBuilder(scorer, name.partition("-")[0], kind != "candidates", seed)
            for name, kind in _POLICY_ROWS.items()
        }

    def add(self, name: str, kind: Kind, tree: Tree, started: float | None = None) -> None:
        seconds = None if started is None else time.perf_counter() - started
        self._rows[name] = Row(name, kind, tree, tree.score, 0, seconds, ())

    def play_policies(self) -> None:
        for done, (name, kind) in enumerate(_POLICY_ROWS.items()):
            if self._progress:
                self._progress(Progress("Playing the policies", done / len(_POLICY_ROWS)))
            started = time.perf_counter()
            try:
                with clock.overtime(0 if done else math.inf):  # The first row is always finished.
                    self.add(name, kind, self._builders[name].tree(self._opener), started)
            except TimeoutError:
                unplayed = ", ".join(list(_POLICY_ROWS)[done:])
                return self._notes.append(f"the time ran out before the policies {unplayed}")
            except InputError as error:
                self._notes.append(f"{name} is left out, because {str(error).rpartition(':')[0]}")

    def look_ahead(self) -> None:
        started, opener = time.perf_counter(), self._opener
        if opener is None:
            first = self._search(None, lookahead=_LOOKAHEAD, width=_OPENERS_TRIED).tree
            opener = first.opener if first else None
        tree = self._search(opener, lookahead=_LOOKAHEAD).tree if opener else None
        if tree and clock.seconds_left():
            self.add(_LOOKAHEAD_ROW, "lookahead", tree, started)
        else:
            self._notes.append("the lookahead is left out, because it was stopped before the end")

    def find_optimal(self, use_bundled: bool) -> None:
        game, started = self._solver.game, time.perf_counter()
        if use_bundled and (tree := shipped_tree(game)):
            self._notes.append("the optimal row is a bundled tree; --search tries every opener")
            self.proved = "all" if tree.claim.scope == "all" else "opener"
            return self.add("optimal", "optimal", tree)
        result = self._search(self._opener)
        if result.objective == "misses":
            self._notes.append("no such tree wins every game, so the searches aim to lose fewest")
        if result.status != "optimal" or result.tree is None:
            return self.stand_in(result.tree, started)
        scope: Proved = "opener" if self._opener else "all"
        self.proved = "misses" if result.objective == "misses" else scope
        return self.add("optimal", "optimal", result.tree, started)

    def _search(self, opener: str | None, **limits: Any) -> BuildResult:
        """The best tree within the limit or, if none fits, the one that loses least."""
        start, opening = self._solver.start, [opener] if opener else []
        result = start.tree(*opening, progress=self._progress, **limits)
        if result.status != "infeasible":
            return result
        return start.tree(*opening, objective="misses", progress=self._progress, **limits)

    def stand_in(self, searched: Tree | None, started: float | None = None) -> None:
        """The search was stopped, so the best tree so far takes the optimal one's place."""
        trees = [tree for tree in (searched, *(row.tree for row in self._rows.values())) if tree]
        if not trees:
            raise InputError("no policy solves this game, and the search found no tree in time")
        game = self._solver.game
        weights = game.weight_by_answer()

        def cost(tree: Tree) -> tuple[tuple[int, int], int]:
            lost = [weights.get(word, 0) for word in lost_words(tree)]
            return game.loss(lost), tree.score.weighted_total

        self.add("optimal", "optimal", min(trees, key=cost), started)

    def compared_rows(self, games: tuple[str, ...] | None) -> tuple[Row, ...]:
        """The rows with their gaps and losses, scored on these games or else on all the answers."""
        optimal = self._rows["optimal"].tree
        least, rows = _score(optimal, games).mean, []
        for row in self._rows.values():
            score, losses = _score(row.tree, games), self._losses(row, optimal)
            rows.append(replace(row, score=score, gap=score.mean - least, losses=losses))
        rows.sort(key=lambda row: (row.kind != "optimal", row.score.weighted_total))
        return tuple(rows)

    def _losses(self, row: Row, optimal: Tree) -> tuple[Loss, ...]:
        """Two trees share positions only if they share an opener, so a policy is played again."""
        tree = row.tree
        if tree.opener != optimal.opener and row.kind == "probes":
            with suppress(InputError, TimeoutError):  # Its tree may be too deep, or take too long.
                tree = self._builders[row.name].tree(optimal.opener)
        if tree.opener != optimal.opener or len(tree.paths) < len(optimal.paths):
            return ()
        return tuple(loss for loss in losses_against(tree, optimal)[:_LOSSES_KEPT] if loss.gap > 0)


def losses_against(tree: Tree, optimal: Tree) -> list[Loss]:
    """Every position where the trees first differ, costliest first. Their gaps sum to the whole.

    Both trees must solve every answer of the same game.
    """
    weights = tree.game.weight_by_answer()
    whole_weight = sum(weights.values())

    def below(
        node: Node, best: Node, candidates: list[str], moves: tuple[Move, ...]
    ) -> Iterator[Loss]:
        if node.guess != best.guess:
            extra = {word: len(tree.paths[word]) - len(optimal.paths[word]) for word in candidates}
            gap = sum(weights[word] * count for word, count in extra.items()) / whole_weight
            yield Loss(moves, len(candidates), node.guess, best.guess, sum(extra.values()), gap)
            return
        for tiles, part in split(node.guess, candidates, tree.game.feedback).items():
            if not is_win(tiles):
                after = (*moves, (node.guess, tiles))
                yield from below(node.next[tiles], best.next[tiles], part, after)

    found = below(tree.root, optimal.root, list(tree.game.answers), ())
    return sorted(found, key=lambda loss: (-loss.gap, loss.moves))


def _score(tree: Tree, games: tuple[str, ...] | None) -> Score:
    if games is None:
        return tree.score
    needed = {answer: _guesses_for(tree, answer) for answer in games}
    return Score.of(needed, replace(tree.game, answers=games, weights=None))


def _games_to_score(game: Game, source: WordSource, notes: list[str]) -> tuple[str, ...]:
    """The listed words that the game accepts. Notes name those that are not its answers."""
    label = str(source) if isinstance(source, str | os.PathLike) else "the list of games"
    words = set(read_words(source, label, notes))
    games = tuple(sorted(words.intersection(game.guesses)))
    if not games:
        raise InputError(f"{label} holds no word of {game.name}: check the list and the game")
    if others := sorted(words.difference(games)):
        notes.append(
            f"{label}: left out {len(others):,} of {len(words):,} games, because {game.name} does "
            f"not accept their words: {name_some(others)}"
        )
    if unlisted := sorted(set(games).difference(game.targets)):
        notes.append(
            f"{label}: where a tree has no path for {name_some(unlisted)}, which {game.name} does "
            "not list as answers, its row goes on with the commonest word that fits"
        )
    return games


def _guesses_for(tree: Tree, answer: str) -> int:
    """How long a game takes. Off the tree, each guess is the commonest legal word that fits."""
    if answer in tree.target_paths:
        return len(tree.target_paths[answer])
    node: Node | None = tree.root
    words, rule, usage = tree.game.guesses, tree.game.feedback, _usage()
    turn, guess = 1, tree.opener
    while guess != answer:
        tiles = respond(guess, answer, rule)
        node, words = node and node.next.get(tiles), _fitting(words, (guess, tiles), rule)
        turn, guess = turn + 1, node.guess if node else max(words, key=lambda w: usage.get(w, 0))
    return turn


def _checked_trees(game: Game, sources: TreeSources, games: tuple[str, ...]) -> dict[str, Tree]:
    """Each tree, for this game. It must solve `games` by legal guesses, though it may be late."""
    if isinstance(sources, str | os.PathLike):
        sources = [sources]
    if not isinstance(sources, Mapping):
        sources = {os.fspath(source): load_tree(source, game) for source in sources}
    trees = {}
    for name, given in sources.items():
        if not isinstance(given, Tree):
            raise InputError(f"trees[{name!r}] must be a Tree: read the file with load_tree")
        if given.game.length != game.length:
            raise InputError(
                f"{name} has words of {given.game.length} letters, and {game.name} of "
                f"{game.length}: give the tree's own list with --answers"
            )
        tree = Tree(game, for_game(given, game).root, Claim(objective="misses"))
        listed = tuple(sorted(set(games).intersection(game.answers))) or game.answers
        judged = Game(
            game.name, listed, game.guesses, game.mode, game.max_guesses, feedback=game.feedback
        )
        if faults := playing_faults(for_game(tree, judged)):
            raise InputError(
                f"{name} cannot play {game.name} in {game.mode} mode: {faults[0]}; "
                "give the tree's own --game and --mode, or the games that it solves with --on"
            )
        trees[name] = tree
    return trees
