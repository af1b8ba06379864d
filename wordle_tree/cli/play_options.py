"""The game and tree that `next` and `play` advise on."""

from dataclasses import dataclass
from typing import Annotated

import typer

from wordle_tree.cli.options import game_from_options
from wordle_tree.cli.output import note
from wordle_tree.cli.tree_options import complete_tree, tree_from_options
from wordle_tree.game.bundled import GAMES, bundled_lists
from wordle_tree.game.limits import MAX_GUESSES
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
        autocompletion=complete_tree,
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
    *,
    exclude: str | None,
    **lists: str | None,
) -> Setting:
    """`lists` are the other options that name files: answers, guesses and weights."""
    excluded = None if exclude is None else _read_once(exclude)
    if source is not None:
        tree = tree_from_options(
            source,
            name,
            exclude=excluded,
            length=length,
            mode=mode,
            max_guesses=max_guesses,
            **lists,
        )
        return Setting(tree.game, tree, excluded or [])
    name, mode, max_guesses = (
        name or "nyt",
        mode or "normal",
        6 if max_guesses is None else max_guesses,
    )
    is_plain = name in GAMES and 1 <= max_guesses <= MAX_GUESSES
    if is_plain and all(option is None for option in (length, exclude, *lists.values())):
        # The readers of lists take longer to import than a tree takes to answer.
        return Setting(Game(name, *bundled_lists(name), mode, max_guesses), None, [])
    game = game_from_options(
        name, exclude=excluded, length=length, mode=mode, max_guesses=max_guesses, **lists
    )
    return Setting(game, None, excluded or [])


def _read_once(path: str) -> list[str]:
    """The excluded words, which a `Game` does not keep. A pipe cannot be read a second time."""
    from wordle_tree.game.lists import read_words

    notes: list[str] = []
    words = read_words(path, path, notes)
    for message in notes:
        note(f"note: {message}")
    return words


def split_words(texts: list[str] | None) -> list[str]:
    return [word for text in texts or [] for word in text.replace(",", " ").split()]
