"""Finds the tree that a position is on, and reads the next move from it."""

from wordle_tree.game.bundled import GAMES
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move, fits, is_legal, is_win, split
from wordle_tree.play.outlook import Outlook
from wordle_tree.play.position import Position
from wordle_tree.tree.bundled import bundled_trees, default_tree
from wordle_tree.tree.load import load_tree
from wordle_tree.tree.model import Node, Tree, paths_below


class Trees:
    """The player's own tree, or else the bundled trees that were built for this very game."""

    def __init__(self, game: Game, own: Tree | None = None) -> None:
        self._game, self._own = game, own
        self._bundled: dict[str | None, Tree | None] = {}

    def guess(self, position: Position) -> str | None:
        """What a tree plays here, if the position is on one and the guess was not rejected."""
        tree = self._starting_with(position.moves[0][0] if position.moves else None)
        node = _node_after(tree, position.moves)
        return node.guess if node and node.guess not in position.rejected else None

    def has_played(self, position: Position) -> bool:
        """Whether every guess so far was a tree's."""
        tree = self._starting_with(position.moves[0][0])
        node = _node_after(tree, position.moves[:-1])
        return node is not None and node.guess == position.moves[-1][0]

    def outlook(self, position: Position, guess: str | None = None) -> Outlook | None:
        """The tree's move, if it is `guess` (when given) and the branch can be played out."""
        tree = self._starting_with(position.moves[0][0] if position.moves else guess)
        node = _node_after(tree, position.moves)
        if not tree or not node or position.widened or guess not in (None, node.guess):
            return None
        if self._own:
            paths = list(paths_below(node, list(position.listed)))
        else:
            paths = _trusted_paths(node, position)
        if len(paths) < len(position.listed) or not self._is_playable(node, paths, position):
            return None
        claim = tree.claim
        proved = (claim.status, claim.objective) == ("optimal", "expected")
        is_whole = position.excluded.isdisjoint(self._game.answers)
        return Outlook.of(position, paths, proved and is_whole)

    def usual_opener(self) -> str | None:
        """The opener of the bundled game from which this one was made, in any mode."""
        name = self._game.name.removesuffix("-custom")
        tree = name in GAMES and (default_tree(name, self._game.mode) or default_tree(name))
        opener = tree.rpartition("-")[2] if tree else None
        return opener if opener in self._game.guesses else None

    def _starting_with(self, opener: str | None) -> Tree | None:
        if self._own:
            return self._own
        name = default_tree(self._game.name, self._game.mode, opener)
        if name not in self._bundled:
            tree = load_tree(bundled_trees()[name]) if name else None
            self._bundled[name] = tree if tree and tree.game == self._game else None
        return self._bundled[name]

    def _is_playable(self, node: Node, paths: list[tuple[str, ...]], position: Position) -> bool:
        if position.rejected and not position.rejected.isdisjoint(_guesses_below(node)):
            return False
        if self._own is None:
            return True
        if not set(position.legal_guesses).issuperset(word for path in paths for word in path):
            return False
        return _keeps_to_mode(node, list(position.listed), (), self._game)


def _node_after(tree: Tree | None, moves: tuple[Move, ...]) -> Node | None:
    if tree is None:
        return None
    node = tree.root
    for guess, tiles in moves:
        if guess != node.guess or tiles not in node.next:
            return None
        node = node.next[tiles]
    return node


def _trusted_paths(root: Node, position: Position) -> list[tuple[str, ...]]:
    """`paths_below` for a verified tree, with a tenth of the work: each of its leaves is a win."""
    paths: list[tuple[str, ...]] = []
    stack: list[tuple[Node, tuple[str, ...], tuple[str, ...]]] = [(root, (), ())]
    while stack:
        node, guesses, rows = stack.pop()
        path = (*guesses, node.guess)
        is_candidate = node.guess in position.weights
        if is_candidate and (not node.next or fits(node.guess, zip(guesses, rows, strict=True))):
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
