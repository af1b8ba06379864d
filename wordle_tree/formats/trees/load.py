"""Loading a tree in any format that we read, from a file or by a bundled tree's name."""

import os
import re
from dataclasses import replace
from pathlib import Path

from wordle_tree.errors import InputError
from wordle_tree.files import read_text
from wordle_tree.formats.trees.bundled import bundled_trees, manifest
from wordle_tree.formats.trees.jsonfile import FORMAT, from_json
from wordle_tree.formats.trees.lines import Line, join_lines, read_lines
from wordle_tree.game.bundled import GAMES, bundled_lists, default_rules
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, split
from wordle_tree.game.tree import Node, Tree
from wordle_tree.game.words import name_some

_NEARLY_ALL = 0.9
_JSON_OR_SCRIPT = re.compile(r"""[\[{]\s*["']""")
_GIVE = "give a leaderboard or Selby tree, or the JSON that build saves"


def load_tree(source: str | os.PathLike[str], game: Game | None = None) -> Tree:
    """The tree in a JSON, leaderboard or Selby file, or the bundled tree with this name.

    A JSON file holds its own game. The other formats hold no lists, so they are read for `game`.
    Without one, they are read for the bundled game whose answers they have, or else for the
    answers that the file solves. The `notes` of the tree's game say which was chosen.

    Raises InputError for a file that is not a tree. `verify_tree` checks that a tree wins.
    """
    path = _locate(source)
    for shipped in manifest():
        if shipped.path == Path(path) and (tree := shipped.load()):
            return tree
    text = read_text(path)
    try:
        if f'"{FORMAT}"' in text:
            return from_json(text)
        if _JSON_OR_SCRIPT.search(re.sub("#.*", "", text)):
            raise InputError(f'this is not a tree with "format": "{FORMAT}"; {_GIVE}')
        return _from_lines(read_lines(text), game)
    except InputError as error:
        raise InputError(f"{source}: {error}") from None


def for_game(tree: Tree, game: Game) -> Tree:
    """The same strategy for another game, without the branches that none of its answers reach.

    The claimed status and bound are dropped. The total is kept if the answers are the same.
    """
    if game == tree.game:
        return replace(tree, game=replace(tree.game, notes=game.notes))
    if game.length != tree.game.length:
        raise InputError(
            f"the tree's words have {tree.game.length} letters, but those of {game.name} have "
            f"{game.length}; give the tree's own list with --answers"
        )
    if game.feedback != tree.game.feedback:
        raise InputError(
            f"the tree is for {tree.game.feedback}, not {game.feedback}: build one for this game"
        )
    claim = replace(tree.claim, status="feasible", lower_bound=None, scope="opening")
    if game.answers != tree.game.answers:
        claim = replace(claim, total=None)
    if claim.points and game.max_guesses != tree.game.max_guesses:  # They fit only their own limit.
        may_lose = claim.points.prices_a_loss
        claim = replace(claim, objective="misses" if may_lose else "expected", points=None)
    if game.targets == tree.game.targets:
        return Tree(game, tree.root, claim)
    if unused := sorted(set(tree.game.answers).difference(game.targets)):
        note = f"the tree also covers words that are not answers here: {name_some(unused)}"
        game = replace(game, notes=(*game.notes, note))
    return Tree(game, _pruned(tree.root, list(game.targets), game.feedback), claim)


def _pruned(node: Node, candidates: list[str], rule: Feedback) -> Node:
    parts = split(node.guess, candidates, rule)
    kept = (tiles for tiles in node.next if tiles in parts)
    below = {tiles: _pruned(node.next[tiles], parts[tiles], rule) for tiles in kept}
    return Node(node.guess, below)


def _locate(source: str | os.PathLike[str]) -> str | os.PathLike[str]:
    """The tree's path. The user's file is preferred to a bundled tree of the same name."""
    if os.path.lexists(source) or not isinstance(source, str):
        return source
    if not (shipped := bundled_trees().get(source)) and source.replace("-", "").isalnum():
        raise InputError(
            f"{source} is neither a file nor a bundled tree: check the name, "
            "or see the bundled trees with wordle-tree list"
        )
    return shipped or source


def _from_lines(lines: list[Line], game: Game | None) -> Tree:
    if not lines:
        raise InputError(f"the file is empty; {_GIVE}")
    if len(lines) > 1 and all(len(line.guesses) == 1 for line in lines):
        raise InputError(f"this is a word list, not a tree; {_GIVE}")
    answers = tuple(sorted({line.answer for line in lines}))
    implied = _bundled_game(answers) or _own_game(answers, lines)
    if game is not None:
        implied = replace(implied, feedback=game.feedback)
    tree = Tree(implied, join_lines(lines, implied.feedback))
    return tree if game is None else for_game(tree, game)


def _bundled_game(answers: tuple[str, ...]) -> Game | None:
    """The smallest game of which these are all or nearly all the answers.

    A file that has lost a few lines must fail its check, not pass as a smaller game.
    """
    games = [Game(name, *bundled_lists(name)) for name in GAMES]
    for game in sorted(games, key=lambda game: len(game.answers)):
        if len(answers) >= _NEARLY_ALL * len(game.answers) and set(answers) <= set(game.answers):
            note = f"the file holds no lists, so it is read for {game.name}, whose answers it has"
            if missing := sorted(set(game.answers).difference(answers)):
                note += f" but for {name_some(missing)}; --answers or --exclude chooses others"
            feedback, limit = default_rules(game.name)
            return replace(game, notes=(note,), feedback=feedback, max_guesses=limit)
    return None


def _own_game(answers: tuple[str, ...], lines: list[Line]) -> Game:
    _, guesses = bundled_lists("nyt")
    allowed = "the guesses of nyt"
    if not set(answers).issubset(guesses):
        guesses = tuple(sorted({word for line in lines for word in line.guesses}))
        allowed = "the guesses that it plays"
    note = (
        f"the file holds no lists and fits no bundled game, so it is read for its own "
        f"{len(answers):,} answers and {allowed}; to find missing answers, verify it with "
        "--game or --answers"
    )
    return Game("custom", answers, guesses, notes=(note,))
