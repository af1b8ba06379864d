"""`wordle-tree list`: the bundled games and trees."""

from collections.abc import Mapping, Sequence

from wordle_tree.cli.options import JsonOption
from wordle_tree.cli.output import note, print_json
from wordle_tree.errors import InputError
from wordle_tree.game.bundled import GAMES, bundled_lists

_Row = Mapping[str, object]


def command(as_json: JsonOption = False) -> None:
    """List the bundled games and trees.

    A game's name is for --game. A tree's name is for verify, export and --tree.

    \b
    Example:
      wordle-tree list
    """
    games, trees = [_game_row(name) for name in GAMES], _tree_rows()
    if as_json:
        print_json({"games": games, "trees": trees})
        return
    _print_table("game", games)
    if trees:
        print()
        _print_table("tree", trees)


def _game_row(name: str) -> _Row:
    answers, guesses = bundled_lists(name)
    return {"name": name, "answers": len(answers), "guesses": len(guesses), "about": GAMES[name]}


def _tree_rows() -> list[_Row]:
    from wordle_tree.tree.bundled import bundled_trees
    from wordle_tree.tree.load import load_tree

    rows: list[_Row] = []
    for name, path in bundled_trees().items():
        try:
            tree = load_tree(path)
        except InputError as error:
            note(f"note: left out {error}")
            continue
        rows.append(
            {
                "name": name,
                "game": tree.game.name,
                "mode": tree.game.mode,
                "opener": tree.opener,
                "total": tree.score.total,
                "mean": tree.score.mean,
                "worst": tree.score.worst,
                "status": tree.claim.status,
            }
        )
    return rows


def _print_table(title: str, rows: Sequence[_Row]) -> None:
    columns = [
        _column(title if key == "name" else key, [row[key] for row in rows]) for key in rows[0]
    ]
    for cells in zip(*columns, strict=True):
        print("  ".join(cells).rstrip())


def _column(heading: str, values: list[object]) -> list[str]:
    """The heading and the values at one width: text to the left, numbers to the right."""
    style = {int: ",", float: ".4f"}.get(type(values[0]), "")
    cells = [heading.capitalize(), *(format(value, style) for value in values)]
    width = max(map(len, cells))
    return [cell.rjust(width) if style else cell.ljust(width) for cell in cells]
