"""The game and tree that `next` and `play` advise on."""

from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from wordle_tree.cli.options import game_from_options
from wordle_tree.game.bundled import GAMES, bundled_lists
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Mode
from wordle_tree.tree.model import Tree

TreeOption = Annotated[
    str | None,
    typer.Option(
        "--tree",
        metavar="TREE",
        help="A tree file or a bundled tree's name, with its own game; by default the best for "
        "--game (nyt) and --mode.",
    ),
]
RejectOption = Annotated[
    list[str] | None,
    typer.Option("--reject", metavar="WORD", help="A word that the game refuses. Repeat for more."),
]


@dataclass(frozen=True)
class Setting:
    game: Game
    tree: Tree | None
    excluded: list[str]


def setting_from_options(
    source: str | None,
    name: str | None,
    mode: Mode | None,
    max_guesses: int | None,
    length: int | None,
    **lists: str | None,
) -> Setting:
    """`lists` are the options that name files: answers, guesses, exclude and weights."""
    excluded = _excluded(lists["exclude"])
    if source is not None:
        from wordle_tree.cli.tree_options import tree_from_options

        tree = tree_from_options(
            source, name, length=length, mode=mode, max_guesses=max_guesses, **lists
        )
        return Setting(tree.game, tree, excluded)
    name, mode, max_guesses = name or "nyt", mode or "normal", max_guesses or 6
    if name in GAMES and length is None and all(path is None for path in lists.values()):
        # The readers of lists take longer to import than a tree takes to answer.
        return Setting(Game(name, *bundled_lists(name), mode, max_guesses), None, [])
    game = game_from_options(name, length=length, mode=mode, max_guesses=max_guesses, **lists)
    return Setting(game, None, excluded)


def _excluded(path: str | None) -> list[str]:
    """The excluded words, which a `Game` does not keep. A pipe cannot be read a second time."""
    if path is None or not Path(path).is_file():
        return []
    from wordle_tree.game.lists import read_words

    return read_words(path, path, [])


def split_words(texts: list[str] | None) -> list[str]:
    return [word for text in texts or [] for word in text.replace(",", " ").split()]
