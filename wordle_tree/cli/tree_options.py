"""The tree that `verify` and `export` work on, and the options that replace parts of its game."""

from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wordle_tree.cli.output import note
from wordle_tree.game.bundled import GAMES
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Mode
from wordle_tree.tree.model import Tree


def complete_tree(incomplete: str) -> list[str]:
    """Bundled trees, unless a file here starts that way: given nothing, the shell offers files."""
    from wordle_tree.tree.bundled import bundled_trees

    if any(path.name.startswith(incomplete) for path in Path().iterdir()):
        return []
    return list(bundled_trees())


# Unlike the options of the same names elsewhere, these default to what the tree's file says.
TreeArgument = Annotated[
    str,
    typer.Argument(
        metavar="TREE",
        help="A JSON, leaderboard or Selby file, or a bundled tree's name.",
        autocompletion=complete_tree,
    ),
]
TreeGameOption = Annotated[
    str | None,
    typer.Option(
        "--game",
        metavar="NAME",
        help=f"Use these lists: {', '.join(GAMES)}.",
        autocompletion=lambda: list(GAMES),
    ),
]
TreeModeOption = Annotated[
    Mode | None, typer.Option("--mode", help="By default the tree's own mode, or else normal.")
]
TreeLimitOption = Annotated[
    int | None,
    typer.Option(
        "--max-guesses",
        metavar="N",
        min=1,
        max=MAX_GUESSES,
        help="By default the tree's own limit, or else 6.",
    ),
]


def tree_from_options(
    source: str,
    name: str | None,
    *,
    answers: str | None,
    guesses: str | None,
    exclude: str | list[str] | None,
    weights: str | None,
    length: int | None,
    mode: Mode | None,
    max_guesses: int | None,
) -> Tree:
    """Load a tree, with each part of its game that an option names replaced."""
    from wordle_tree.game.load import load_game
    from wordle_tree.tree.load import for_game, load_tree

    tree = load_tree(source)
    game = own = tree.game
    if any(option is not None for option in (name, answers, guesses, exclude, weights, length)):
        # A game with notes was inferred from the file's answers, so others leave nothing of it.
        is_replaced = name is not None or (answers is not None and bool(own.notes))
        game = load_game(
            name or (own.name if own.name in GAMES else "nyt"),
            answers=answers if answers is not None or is_replaced else own.answers,
            guesses=guesses if guesses is not None or is_replaced else own.guesses,
            exclude=exclude,
            weights=weights,
            length=length,
        )
        game = replace(
            game,
            weights=game.weights if weights else _weights_kept(own, game),
            notes=game.notes if is_replaced else own.notes + game.notes,
        )
    game = replace(game, mode=mode or own.mode, max_guesses=max_guesses or own.max_guesses)
    tree = for_game(tree, game)
    for message in tree.game.notes:
        note(f"note: {message}")
    if game != own and not own.notes:
        note("note: the options change the file's game, so its status and bound are set aside")
    return tree


def _weights_kept(own: Game, game: Game) -> tuple[int, ...] | None:
    """The file's weights for the new answers, if it has one for each."""
    known = own.weight_by_answer()
    if own.weights is None or not known.keys() >= set(game.answers):
        return None
    weights = tuple(known[answer] for answer in game.answers)
    return weights if any(weights) else None
