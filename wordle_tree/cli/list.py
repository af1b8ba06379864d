"""`wordle-tree list`: the bundled games and trees."""

from collections.abc import Iterator, Sequence
from typing import Annotated, Literal

from wordle_tree.cli import options
from wordle_tree.cli.output import aligned, print_result, show_notes
from wordle_tree.errors import InputError
from wordle_tree.formats.trees.bundled import manifest
from wordle_tree.game.bundled import GAMES, bundled_lists
from wordle_tree.game.words import spelled

_TREE_COLUMNS = ["name", "game", "mode", "opener", "total", "mean", "worst", "status"]
_TREE_COLUMNS += ["vocabulary", "safe", "scope", "within"]


@options.expanded
def command(
    *,
    words: Annotated[
        Literal["answers", "guesses", "vocabulary"] | None,
        options.option("--words", "Print this list of the game instead, one word a line."),
    ] = None,
    game_options: options.GameOptions,
    form: options.TextOrJson,
) -> None:
    """List the bundled games and trees, or the words of a game.

    A game's name is for --game. A tree's name is for verify, export and --tree.

    \b
    Examples:
      wordle-tree list
      wordle-tree list --words answers --game original
    """
    if words:
        game = game_options.load()
        listed = [spelled(game, word) for word in getattr(game, words) or game.guesses]
        return print_result(form, listed, lambda: {"game": game.name, words: listed})
    if game_options.given():
        raise InputError("the options of a game go with --words: add --words answers")
    games, trees = [*_game_rows()], [*_tree_rows()]
    lines = [*_table("Game", games), *(["", *_table("Tree", trees)] if trees else [])]
    return print_result(form, lines, lambda: {"games": games, "trees": trees})


def _game_rows() -> Iterator[dict[str, object]]:
    for name, about in GAMES.items():
        answers, guesses = bundled_lists(name)
        yield {"name": name, "answers": len(answers), "guesses": len(guesses), "about": about}


def _tree_rows() -> Iterator[dict[str, object]]:
    for shipped in sorted(manifest(), key=lambda shipped: shipped.name):
        if not (tree := shipped.load()):
            show_notes(f"left out {shipped.name}, as {shipped.path} is missing or was changed")
            continue
        values = vars(tree.claim) | vars(tree.score) | vars(shipped)
        yield {column: values[column] for column in _TREE_COLUMNS}


def _table(title: str, rows: Sequence[dict[str, object]]) -> Iterator[str]:
    headings = [title if key == "name" else key.capitalize() for key in rows[0]]
    sides = "".join(">" if type(value) in (int, float) else "<" for value in rows[0].values())
    return aligned([headings, *([*map(_cell, row.values())] for row in rows)], sides)


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else format(value, {int: ",", float: ".4f"}.get(type(value), ""))
