"""What is known without a search: the tree that a situation is on, and the ranking of openers."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from wordle_tree.advice.outlook import Outlook
from wordle_tree.advice.situation import Situation, is_never_safe
from wordle_tree.formats.trees.bundled import shipped_tree, shipped_trees, usual_opener
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move, fits, is_legal, is_win, split
from wordle_tree.game.tree import Node, Tree, paths_below
from wordle_tree.game.vocabulary import vocabulary_name

if TYPE_CHECKING:
    from wordle_tree.formats.trees.rankings import BundledRanking

Paths = list[tuple[str, ...]]
DayTrees = Callable[[tuple[str, ...], bool], Tree | None]
"""The day's tree for an opening, which may be empty. If the flag is set, a missing one is built."""


class Book:
    """The player's own tree, or else the day's or the shipped ones, for this game and aim."""

    def __init__(
        self, game: Game, own: Tree | None, opening: tuple[str, ...], within: int | None
    ) -> None:
        self._game, self._opening, self._within = game, opening, within
        self._own = own if own and own.claim.within == within else None
        self.of_the_day: DayTrees | None = None
        self._loaded: dict[tuple[str, ...], Tree] = {}

    def guess(self, situation: Situation) -> str | None:
        """What a tree plays here, if the situation is on one and the word may be advised."""
        found = self._find(situation, (), build=False)
        return found[1].guess if found else None

    def trusted_guess(self, situation: Situation) -> str | None:
        """A guess from a longer search of nearly this situation."""
        like = replace(self._game, safe=False) if is_never_safe(self._game) else self._game
        guess = self.guess(situation) or (None if situation.moves else usual_opener(like))
        return guess if guess and situation.allows(guess) and situation.may_advise(guess) else None

    def has_played(self, situation: Situation) -> bool:
        """Whether every guess so far was a tree's."""
        node = _node_after(self._tree_of(situation), situation.moves[:-1])
        return node is not None and node.guess == situation.moves[-1][0]

    def outlook(self, situation: Situation, *fixed: str) -> Outlook | None:
        """The tree's play, if it starts with the `fixed` words and can be played out."""
        found = self._find(situation, fixed, build=fixed in ((), self._opening))
        if not found or (situation.widened and not self._game.safe):
            return None
        tree, node = found
        if self._own:
            paths = list(paths_below(node, list(situation.targets), self._game.feedback))
        else:
            paths = _trusted_paths(node, situation)
        if len(paths) < len(situation.targets) or not self._is_playable(node, paths, situation):
            return None
        is_hurried = not self._own and tree.claim.status != "optimal"
        outlook = replace(Outlook.of(situation, paths), source="search" if is_hurried else "tree")
        return _with_claim(outlook, tree, situation, paths)

    def openers(self, start: Situation, words: Iterable[str] | None = None) -> Iterator[Outlook]:
        """Those of the words, or of all that may be advised, that a shipped ranking has.

        They come best first. A ranking knows of the longest game only that it is within the limit.
        """
        is_plain = not (start.moves or start.rejected or self._within)
        totals = self.totals if is_plain and len(start.listed) == len(self._game.answers) else {}
        wanted, whole = start.may_advise if words is None else set(words).__contains__, 0
        for word in filter(wanted, totals):
            whole = whole or sum(start.weights.values())
            mean = totals[word] / whole
            yield Outlook(word, mean, mean, start.guesses_left).claimed("expected", "opening")

    def ranks_by_all_words(self, start: Situation) -> bool:
        """Whether the ranking's plays may use words that cannot be advised."""
        return self._ranking is not None and self._ranking.game.vocabulary != start.game.vocabulary

    @property
    def totals(self) -> Mapping[str, int]:
        """Each opener's shipped total, best first."""
        return self._ranking.totals if self._ranking else {}

    @cached_property
    def _ranking(self) -> "BundledRanking | None":
        """A clean game may use that of all words."""
        from wordle_tree.formats.trees.rankings import bundled_ranking

        ranking = bundled_ranking(self._game)
        if ranking is None and vocabulary_name(self._game) == "clean":
            return bundled_ranking(replace(self._game, vocabulary=None))
        return ranking

    def _find(
        self, situation: Situation, fixed: tuple[str, ...], build: bool
    ) -> tuple[Tree, Node] | None:
        if self._within and not situation.guesses_to_aim and not self._own:
            return None  # What is left to lower is the mean, and the tree was not built for that.
        words = (*(guess for guess, _ in situation.moves), *fixed)
        tree = self._tree_of(situation) if situation.moves else self._tree_for(fixed, build)
        node = _node_after(tree, situation.moves)
        if not tree or not node or node.guess in situation.rejected:
            return None
        if fixed:
            is_wanted = node.guess == fixed[0] and (len(fixed) == 1 or tree.opening == words)
        else:  # The words that the player fixed in building a tree may be any guess.
            is_own = self._own is not None and node.guess in tree.opening
            is_wanted = is_own or situation.may_advise(node.guess)
        return (tree, node) if is_wanted else None

    def _tree_of(self, situation: Situation) -> Tree | None:
        """A tree that needs no building and starts as these moves do."""
        opener = situation.moves[0][0]
        opening = self._opening if self._opening[:1] == (opener,) else (opener,)
        tree = self._tree_for(opening)
        return self._tree_for(()) if self.of_the_day and not tree else tree

    def _tree_for(self, opening: tuple[str, ...], build: bool = False) -> Tree | None:
        if self._own:
            return self._own
        tree = self._loaded.get(opening)
        if tree is None and self.of_the_day and not self._within:
            tree = self.of_the_day(opening, build)
        if tree is None and len(opening) <= 1:
            tree = _shipped(self._game, self._within, *opening)
        if tree and tree.claim.status == "optimal":
            self._loaded[opening] = self._loaded[tree.opening] = tree
        return tree

    def _is_playable(self, node: Node, paths: Paths, situation: Situation) -> bool:
        if situation.rejected and not situation.rejected.isdisjoint(_guesses_below(node)):
            return False
        if self._own is None:
            return True
        played = {word for path in paths for word in path}
        if not played.issubset(self._game.guesses) or not all(map(situation.allows, played)):
            return False
        return _keeps_to_mode(node, list(situation.targets), (), self._game)


def _shipped(game: Game, within: int | None, opener: str | None = None) -> Tree | None:
    """A tree with a few offensive probes still serves a clean game, up to each of those probes."""
    found = [each for each in shipped_trees(game, within) if opener in (None, each.opener)]
    if found and vocabulary_name(game) != "clean":
        return shipped_tree(game, opener, within)
    return next(filter(None, (each.load() for each in found)), None)


def _with_claim(outlook: Outlook, tree: Tree, situation: Situation, paths: Paths) -> Outlook:
    """The outlook with as much of the tree's claim as holds for this branch.

    Each branch of a best tree is itself the best, but only for the weights that the tree counted,
    and only if none of its later probes will be replaced.
    """
    claim, game = tree.claim, situation.game
    is_fixed = claim.scope == "opening" and len(situation.moves) < len(tree.opening)
    outlook = replace(outlook, scope="opening" if is_fixed else "all")
    is_whole = situation.excluded.isdisjoint(game.answers) and not situation.widened
    has_weight = not game.weights or any(map(game.weight_by_answer().get, situation.listed))
    if claim.status != "optimal" or claim.objective == "worst" or not (is_whole and has_weight):
        return outlook
    if tree.game.vocabulary is None:
        probes = {word for path in paths for word in path[:-1]}
        if not all(map(situation.may_advise, probes.difference(tree.opening, situation.targets))):
            return outlook
    says_something = {"misses": outlook.late, "within": situation.guesses_to_aim}
    is_least = bool(says_something.get(claim.objective, True))
    return outlook.claimed(claim.objective, outlook.scope, is_least)


def _node_after(tree: Tree | None, moves: tuple[Move, ...]) -> Node | None:
    if tree is None:
        return None
    node = tree.root
    for guess, tiles in moves:
        if guess != node.guess or tiles not in node.next:
            return None
        node = node.next[tiles]
    return node


def _trusted_paths(root: Node, situation: Situation) -> Paths:
    """`paths_below` for a verified tree, with a tenth of the work: each of its leaves is a win."""
    targets, rule = set(situation.targets), situation.game.feedback
    paths: Paths = []
    stack: list[tuple[Node, tuple[str, ...], tuple[str, ...]]] = [(root, (), ())]
    while stack:
        node, guesses, rows = stack.pop()
        path = (*guesses, node.guess)
        if node.guess in targets and (
            not node.next or fits(node.guess, zip(guesses, rows, strict=True), rule)
        ):
            paths.append(path)
        for tiles, child in node.next.items():
            stack.append((child, path, (*rows, tiles)))
    return paths


def _guesses_below(node: Node) -> set[str]:
    return {node.guess}.union(*map(_guesses_below, node.next.values()))


def _keeps_to_mode(node: Node, candidates: list[str], moves: tuple[Move, ...], game: Game) -> bool:
    if game.mode == "normal":
        return True
    return is_legal(node.guess, moves, game.mode) and all(
        _keeps_to_mode(node.next[tiles], part, (*moves, (node.guess, tiles)), game)
        for tiles, part in split(node.guess, candidates).items()
        if not is_win(tiles)
    )
