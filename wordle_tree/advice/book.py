"""What is known without a search: the tree that a position is on, and the ranking of openers."""

from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from wordle_tree.formats.trees.bundled import shipped_tree, usual_opener
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.game.rules import Move, fitting, is_legal, split
from wordle_tree.game.tree import Node, Tree
from wordle_tree.game.vocabulary import vocabulary_name
from wordle_tree.search.position import Position
from wordle_tree.search.results import Choice, Play

if TYPE_CHECKING:
    from wordle_tree.formats.trees.rankings import BundledRanking

DayTrees = Callable[[Game, tuple[str, ...], bool], Tree | None]
"""The day's tree for an opening, which may be empty. If the flag is set, a missing one is built."""
Repair = Callable[[Node | None, tuple[Move, ...], Sequence[str]], Node | None]
"""What to play in place of a node that is missing or forbidden, given the moves and the targets."""


class Book:
    """The player's own tree or else the day's or the shipped ones, for one game and one aim."""

    def __init__(
        self,
        game: Game,
        aim: Objective,
        opening: tuple[str, ...] = (),
        own: Tree | None = None,
        day_trees: DayTrees | None = None,
    ) -> None:
        self.game, self.aim, self.opening, self.day_trees = game, aim, opening, day_trees
        self._own = own if own and own.claim.aim.settings == aim.settings else None
        self._loaded: dict[tuple[Objective, tuple[str, ...]], Tree] = {}

    def guess(self, position: Position) -> str | None:
        """What a tree plays here, if the position is on one and the word may be chosen."""
        found = self._find(position, (), build=False)
        return found[1].guess if found else None

    def likely_guess(self, position: Position) -> str | None:
        """A guess from a longer search of nearly this position."""
        guess = self.guess(position) or (None if position.moves else usual_opener(self.game))
        return guess if guess and _may_choose(position, guess) else None

    def choice(self, position: Position, fixed: tuple[str, ...], repair: Repair) -> Choice | None:
        """The tree's play, if it starts with the `fixed` words and can be played out.

        Where the player's own tree later has a word that may not be chosen, `repair` replaces it.
        """
        found = self._find(position, fixed, build=fixed in ((), self.opening))
        if not found:
            return self._shipped.choice(position, fixed, repair) if self._own else None
        (tree, node), repairs = found, list[Node | None]()

        def noting(old: Node | None, moves: tuple[Move, ...], words: Sequence[str]) -> Node | None:
            repairs.append(repair(old, moves, words) if self._own and old else None)
            return repairs[-1]

        if not (play := follow(position, node, tree.opening, noting)):
            return None
        choice = replace(Choice.of(position, self.aim, play), source="tree")
        is_fixed = tree.claim.scope == "opening" and len(position.moves) < len(tree.opening)
        is_best = not repairs and _inherits_claim(choice, tree)
        return choice.claiming("opening" if is_fixed else "all", is_best)

    @cached_property
    def unweighted(self) -> "Book":
        """The book of the same game without weights. Its trees win the same words as soon."""
        return Book(replace(self.game, weights=None), Objective())

    def openers(self, start: Position, among: Collection[str] | None = None) -> Iterator[Choice]:
        """The openers that a shipped ranking has, or those `among` some words, best first.

        If the ranking allowed more words than the game does, its totals are only lower bounds.
        """
        game = start.whole_game
        is_plain = not start.moves and self.aim == Objective() and game == self.game
        if not (is_plain and (ranking := self.ranking)):
            return
        criterion, is_exact = self.aim.last(game.max_guesses), ranking.game == game
        for word, total in ranking.totals.items():
            if (word in game.probes) if among is None else (word in among):
                choice = Choice(start, self.aim, criterion, word, total, source="ranking")
                yield choice.claiming("opening", is_exact)

    @cached_property
    def ranking(self) -> "BundledRanking | None":
        """The shipped ranking of this game or, for a clean game, of the same with every word."""
        from wordle_tree.formats.trees.rankings import bundled_ranking

        ranking = bundled_ranking(self.game)
        if ranking is None and vocabulary_name(self.game) == "clean":
            return bundled_ranking(replace(self.game, vocabulary=None))
        return ranking

    @cached_property
    def _shipped(self) -> "Book":
        """The trees to turn to where the player's own has nothing to play."""
        return Book(self.game, self.aim, self.opening)

    def _find(
        self, position: Position, fixed: tuple[str, ...], build: bool
    ) -> tuple[Tree, Node] | None:
        # Once the aim makes no difference, the mean is lowered, which needs a tree built for that.
        is_active = self.aim.for_move(len(position.moves), position.guesses_left) != Objective()
        aim = self.aim if is_active else Objective()
        tree = self._tree_of(position, aim) if position.moves else self._tree_for(aim, fixed, build)
        if not tree or not (node := _node_after(tree.root, position.moves)):
            return None
        if fixed:
            words = (*(guess for guess, _ in position.moves), *fixed)
            is_wanted = node.guess == fixed[0] and (len(fixed) == 1 or tree.opening == words)
        else:  # The words that a player fixed in building a tree may be any guess.
            is_own = self._own is not None and node.guess in tree.opening
            is_wanted = position.allows(node.guess) if is_own else _may_choose(position, node.guess)
        return (tree, node) if is_wanted else None

    def _tree_of(self, position: Position, aim: Objective) -> Tree | None:
        """A tree that needs no building and starts as these moves do."""
        opener = position.moves[0][0]
        tree = self._tree_for(aim, self.opening if self.opening[:1] == (opener,) else (opener,))
        return self._tree_for(aim, ()) if self.day_trees and not tree else tree

    def _tree_for(
        self, aim: Objective, opening: tuple[str, ...], build: bool = False
    ) -> Tree | None:
        tree = self._own or self._loaded.get((aim, opening))
        if tree is None and self.day_trees and self.aim == Objective():
            tree = self.day_trees(self.game, opening, build)
        if tree is None and len(opening) <= 1 and not aim.points:
            tree = shipped_tree(self.game, opening[0] if opening else None, aim.within)
        if tree:
            self._loaded[aim, opening] = self._loaded[aim, tree.opening] = tree
        return tree


def follow(
    position: Position, root: Node, opening: Collection[str] = (), repair: Repair | None = None
) -> Play | None:
    """Play every target through the tree from `root` on, under the rules of the position's game.

    None if that meets a word that the mode forbids, or a node that is missing or may not be chosen
    and that `repair` does not replace. The words of the `opening` may be any legal guess.
    """
    game, turns = position.whole_game, dict[str, int]()

    def visit(
        node: Node | None, moves: tuple[Move, ...], targets: Sequence[str], is_repaired: bool
    ) -> Node | None:
        is_fixed = node and node.guess in opening and node.guess in game.guesses
        if not (node and (is_repaired or is_fixed or game.may_choose(node.guess, targets))):
            node, is_repaired = repair and repair(node, moves, targets), True
        # A word that fits is legal in every mode.
        if not node or not (node.guess in targets or is_legal(node.guess, moves, game.mode)):
            return None
        if node.guess in targets:
            turns[node.guess] = len(moves) - len(position.moves) + 1
        branches, others = {}, [word for word in targets if word != node.guess]
        for tiles, part in split(node.guess, others, game.feedback).items():
            child = visit(node.next.get(tiles), (*moves, (node.guess, tiles)), part, is_repaired)
            if child is None:
                return None
            branches[tiles] = child
        return Node(node.guess, branches)

    followed = visit(root, position.moves, position.targets, False)
    return Play(followed, turns) if followed else None


def _may_choose(position: Position, guess: str) -> bool:
    return position.allows(guess) and position.whole_game.may_choose(guess, position.targets)


def _inherits_claim(choice: Choice, tree: Tree) -> bool:
    """Whether a tree's claim to be optimal holds for the branch that the choice plays.

    Each branch of a best tree is itself the best, but only by the tree's own objective, and only
    for the words and weights that the tree counted. The worst case is an exception: a branch may
    go as deep as the deepest of the others, even where it need not.
    """
    position, theirs = choice.position, tree.game
    if tree.claim.status != "optimal" or tree.claim.objective != choice.objective:
        return False
    if position.moves and choice.objective == "worst":
        return False
    words = theirs.targets
    for move in position.moves:
        words = fitting(words, move, theirs.feedback)
    weights = theirs.weight_by_answer()
    counted = {word: weights[word] for word in words if word in weights}
    return len(words) == len(position.targets) and counted == position.weights


def _node_after(root: Node, moves: tuple[Move, ...]) -> Node | None:
    node = root
    for guess, tiles in moves:
        if guess != node.guess or tiles not in node.next:
            return None
        node = node.next[tiles]
    return node
