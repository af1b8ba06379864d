"""`wordle-tree list`: the bundled games and trees."""

from collections.abc import Mapping, Sequence
from typing import Annotated, Literal

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json
from wordle_tree.cli.views import aligned
from wordle_tree.errors import InputError
from wordle_tree.game.bundled import GAMES, bundled_lists
from wordle_tree.game.model import Game
from wordle_tree.game.words import spelled

_Row = Mapping[str, object]


@options.expanded
def command(
    *,
    words: Annotated[
        Literal["answers", "guesses", "vocabulary"] | None,
        typer.Option(help="Print this list of the game instead, one word a line."),
    ] = None,
    game_options: options.GameOptions,
    as_json: options.JsonOption = False,
) -> None:
    """List the bundled games and trees, or the words of a game.

    A game's name is for --game. A tree's name is for verify, export and --tree.

    \b
    Examples:
      wordle-tree list
      wordle-tree list --words answers --game original
    """
    if words:
        _print_words(game_options.load(), words, as_json)
        return
    if game_options.given():
        raise InputError("the options of a game go with --words: add --words answers")
    games, trees = [_game_row(name) for name in GAMES], _tree_rows()
    if as_json:
        print_json({"games": games, "trees": trees})
        return
    _print_table("game", games)
    if trees:
        print()
        _print_table("tree", trees)


def _print_words(game: Game, role: str, as_json: bool) -> None:
    words = [spelled(game, word) for word in getattr(game, role) or game.guesses]
    if as_json:
        print_json({"game": game.name, role: words})
    else:
        print("\n".join(words))


def _game_row(name: str) -> _Row:
    answers, guesses = bundled_lists(name)
    return {"name": name, "answers": len(answers), "guesses": len(guesses), "about": GAMES[name]}


def _tree_rows() -> list[_Row]:
    from wordle_tree.formats.trees.bundled import manifest

    rows: list[_Row] = []
    for shipped in sorted(manifest(), key=lambda shipped: shipped.name):
        tree = shipped.load()
        if tree is None:
            note(f"note: left out {shipped.name}, as {shipped.path} is missing or was changed")
            continue
        rows.append(
            {
                "name": shipped.name,
                "game": tree.game.name,
                "mode": tree.game.mode,
                "opener": tree.opener,
                "total": tree.score.total,
                "mean": tree.score.mean,
                "worst": tree.score.worst,
                "status": tree.claim.status,
                "vocabulary": shipped.vocabulary,
                "safe": shipped.safe,
                "scope": shipped.scope,
                "within": shipped.within,
            }
        )
    return rows


def _print_table(title: str, rows: Sequence[_Row]) -> None:
    headings = [(title if key == "name" else key).capitalize() for key in rows[0]]
    sides = "".join(">" if type(value) in (int, float) else "<" for value in rows[0].values())
    cells = [[_cell(value) for value in row.values()] for row in rows]
    print(*aligned([headings, *cells], sides), sep="\n")


def _cell(value: object) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    return "" if value is None else format(value, {int: ",", float: ".4f"}.get(type(value), ""))
