"""A decision tree, and the figures that follow from playing it."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import TypeVar

from wordle_tree.errors import InputError
from wordle_tree.game.aims import OBJECTIVES
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective, ObjectiveName, Scope, Status
from wordle_tree.game.points import Points
from wordle_tree.game.rules import Feedback, Move, is_win, split

Word = TypeVar("Word", str, int)
"""A word, or its number in the search."""

_GREY_YELLOW_GREEN = str.maketrans("BYG", "012")
_MOST_ROWS = 30


@dataclass(frozen=True, repr=False)
class Node:
    """A guess, and the node that follows each feedback other than all green."""

    guess: str
    next: Mapping[str, "Node"] = field(default_factory=dict)

    def __repr__(self) -> str:
        return f"<Node {self.guess}: {len(self.next)} branches>"


@dataclass(frozen=True)
class Rule:
    """One end of a flow chart for the second guess: `when` it applies, in words, and its word."""

    when: str
    guess: str


@dataclass(frozen=True)
class Claim:
    """What a tree's maker says about it: the file's `result` block. `verify` trusts none of it.

    `lower_bound` is as in `BuildResult`. `within` and `points` belong to those two objectives.
    A figure that the file does not give is None. The status and the bound hold among the trees in
    the `scope`: all trees, or those with the same fixed `opening`. If the scope is "opening" and
    `opening` is empty, only the tree's first guess is fixed. `rules` is the flow chart that the
    second guess follows. It does not narrow the scope, so such a tree is only "feasible".
    """

    status: Status = "feasible"
    objective: ObjectiveName = "expected"
    total: int | None = None
    lower_bound: int | None = None
    scope: Scope = "opening"
    opening: tuple[str, ...] = ()
    within: int | None = None
    points: Points | None = None
    rules: tuple[Rule, ...] = ()

    @classmethod
    def of(cls, aim: Objective) -> "Claim":
        """The claim that a tree was built for this objective, and no more."""
        points = aim if isinstance(aim, Points) else None
        return cls(objective=aim.name, within=aim.within, points=points)

    @property
    def aim(self) -> Objective:
        """The objective that the tree was built for."""
        return self.points or OBJECTIVES[self.objective](self.within)


@dataclass(frozen=True)
class Score:
    """How a strategy does over a list of answers.

    `total` sums the guesses over the answers, and `weighted_total` counts each answer by its
    weight. `mean` is the weighted mean. `misses` counts the answers that need more than the
    limit, and `histogram` maps a number of guesses to the answers that need it.
    """

    total: int
    weighted_total: int
    mean: float
    worst: int
    misses: int
    histogram: dict[int, int]

    @classmethod
    def of(cls, guesses_by_answer: Mapping[str, int], game: Game) -> "Score":
        """The score of a strategy that takes the given number of guesses for each answer."""
        weights = game.weight_by_answer()
        needed = guesses_by_answer.values()
        weighted_total = sum(weights[word] * count for word, count in guesses_by_answer.items())
        return cls(
            total=sum(needed),
            weighted_total=weighted_total,
            mean=weighted_total / max(1, sum(weights[word] for word in guesses_by_answer)),
            worst=max(needed, default=0),
            misses=sum(count > game.max_guesses for count in needed),
            histogram=dict(sorted(Counter(needed).items())),
        )


def paths_below(
    node: Node, candidates: list[str], rule: Feedback = "tiles"
) -> Iterator[tuple[str, ...]]:
    """The guesses played from `node` for each candidate that it solves, the candidate last."""
    for tiles, part in split(node.guess, candidates, rule).items():
        if is_win(tiles):
            yield (node.guess,)
        elif tiles in node.next:
            for path in paths_below(node.next[tiles], part, rule):
                yield (node.guess, *path)


@dataclass(frozen=True, repr=False)
class Tree:
    """A strategy for a game: play `root.guess`, follow the feedback, and repeat."""

    game: Game
    root: Node
    claim: Claim = Claim()

    @property
    def opener(self) -> str:
        """The first guess."""
        return self.root.guess

    @property
    def opening(self) -> tuple[str, ...]:
        """The words that are played whatever the feedback: the opener, or the fixed opening."""
        return self.claim.opening or (self.opener,)

    @cached_property
    def paths(self) -> dict[str, tuple[str, ...]]:
        """The guesses played for each answer that the tree solves, in order of answer."""
        return self._paths_to(self.game.answers)

    @cached_property
    def target_paths(self) -> dict[str, tuple[str, ...]]:
        """The same as `paths`, but in a safe game for every legal word that the tree solves."""
        return self._paths_to(self.game.targets) if self.game.safe else self.paths

    def _paths_to(self, words: tuple[str, ...]) -> dict[str, tuple[str, ...]]:
        found = paths_below(self.root, list(words), self.game.feedback)
        return dict(sorted((path[-1], path) for path in found))

    @cached_property
    def score(self) -> Score:
        """The figures over the answers that the tree solves."""
        return Score.of({answer: len(path) for answer, path in self.paths.items()}, self.game)

    def won_by(self, guesses: int) -> int:
        """The weight of the answers that are won within this number of guesses."""
        weights = self.game.weight_by_answer()
        return sum(weights[word] for word, path in self.paths.items() if len(path) <= guesses)

    def records(self) -> list[dict[str, object]]:
        """A flat row for each answer that the tree solves, as `pandas.DataFrame` takes them."""
        weights = self.game.weight_by_answer()
        return [
            {"answer": word, "guesses": len(path), "path": " ".join(path), "weight": weights[word]}
            for word, path in self.paths.items()
        ]

    def _repr_html_(self) -> str:
        score = self.score
        caption = (
            f"{' '.join(self.opening)} for {self.game.name}: "
            f"total {score.total:,}, mean {score.mean:.4f}"
        )
        rows = [{"guesses": turn, "answers": count} for turn, count in score.histogram.items()]
        return html_table(caption, rows)

    def __repr__(self) -> str:
        return f"<Tree {self.opener} for {self.game!r}>"


@dataclass(frozen=True)
class Stop:
    """A node, the moves that lead to it, the targets that fit them and the answers among those."""

    node: Node
    moves: tuple[Move, ...]
    targets: list[str]
    candidates: list[str]


def walk(tree: Tree, *, depth: int | None = None, branch: Sequence[str] = ()) -> Iterator[Stop]:
    """Visit each node before its children, and the children grey first, then yellow, then green.

    `branch` is the feedback that leads to the first node, and `depth` is how many levels to keep
    from there. Raises InputError if these keep nothing.
    """
    if depth is not None and depth < 1:
        raise InputError(f"a depth of {depth} keeps nothing; give 1 or more")
    answers = frozenset(tree.game.answers)

    def children(stop: Stop) -> dict[str, Stop]:
        node = stop.node
        parts = split(node.guess, stop.targets, tree.game.feedback)
        return {
            tiles: Stop(
                node.next[tiles],
                (*stop.moves, (node.guess, tiles)),
                parts[tiles],
                [word for word in parts[tiles] if word in answers],
            )
            for tiles in sorted(parts, key=lambda tiles: tiles.translate(_GREY_YELLOW_GREEN))
            if tiles in node.next
        }

    def visit(stop: Stop) -> Iterator[Stop]:
        yield stop
        if len(stop.moves) + 1 - len(branch) != depth:
            for child in children(stop).values():
                yield from visit(child)

    first = Stop(tree.root, (), list(tree.game.targets), list(tree.game.answers))
    for tiles in branch:
        choices = children(first)
        if tiles not in choices:
            some = ", ".join(list(choices)[:6])
            cure = f"try one such as {some}" if some else "the tree ends there"
            raise InputError(f"the tree has no branch {tiles} after {first.node.guess}; {cure}")
        first = choices[tiles]
    return visit(first)


def count_turns(nodes: Iterable[tuple[int, Word, bool, bool]]) -> dict[Word, int]:
    """The guess on which each target counts as found.

    `nodes` gives a tree's nodes, each before its children, as the depth, the guess, whether that
    is a last resort and whether it can win. From a last resort on, the remaining words count as
    tried one after another, whatever the feedback. Any other word counts at its depth.
    """
    turns, next_turn, resort_depth = {}, 0, MAX_GUESSES
    for depth, guess, is_last_resort, wins in nodes:
        if depth <= resort_depth:  # This node is not below a last resort.
            next_turn, resort_depth = depth, depth if is_last_resort else MAX_GUESSES
        if wins:
            turns[guess], next_turn = max(depth, next_turn), next_turn + 1
    return turns


def counted_turns(tree: Tree) -> dict[str, int]:
    """`count_turns` for a whole tree. A word of its fixed opening is never a last resort."""
    if not (tree.game.safe and tree.game.vocabulary):  # Only such a game has last resorts.
        return {word: len(path) for word, path in tree.target_paths.items()}
    vocabulary = set(tree.game.vocabulary)
    fixed = tree.opening if tree.claim.scope == "opening" else ()

    def described(stop: Stop) -> tuple[int, str, bool, bool]:
        guess = stop.node.guess
        path = (*(word for word, _ in stop.moves), guess)
        is_last_resort = guess not in vocabulary and path != fixed[: len(path)]
        return len(path), guess, is_last_resort, guess in stop.targets

    return count_turns(map(described, walk(tree)))


def lost_words(tree: Tree) -> list[str]:
    """The targets that do not count as found within the limit."""
    turns, limit = counted_turns(tree), tree.game.max_guesses
    return [word for word in tree.game.targets if turns.get(word, limit + 1) > limit]


def html_table(caption: str, records: Sequence[Mapping[str, object]]) -> str:
    """How a result shows itself in a notebook: its first records, with every value escaped."""
    from html import escape

    def row(tag: str, cells: Sequence[object]) -> str:
        texts = "".join(f"<{tag}>{escape(_text(cell))}</{tag}>" for cell in cells)
        return f"<tr>{texts}</tr>"

    rows = [row("th", list(record)) for record in records[:1]]
    rows += [row("td", list(record.values())) for record in records[:_MOST_ROWS]]
    if len(records) > _MOST_ROWS:
        caption += f" (the first {_MOST_ROWS} of {len(records):,} rows)"
    return f"<table><caption>{escape(caption)}</caption>{''.join(rows)}</table>"


def _text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.4f}"
    return "" if value is None else str(value)
