"""The tree for a day's weights: built once, and then read from the user's folder."""

import contextlib
import zlib
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from wordle_tree.errors import InputError
from wordle_tree.files import home_folder, write_atomically
from wordle_tree.formats.trees.bundled import checksum, usual_opener
from wordle_tree.formats.trees.jsonfile import from_json, to_json
from wordle_tree.game.model import Game
from wordle_tree.game.tree import Tree
from wordle_tree.progress import ProgressCallback
from wordle_tree.search.solver import Solver

_GOOD_OPENERS = ("tarse", "salet", "sater", "slate", "least", "raise")
"""Among the best with a history, by their exact means. The last three are familiar."""
_OPENERS_TRIED = 3
_TREES_KEPT = 8


def day_tree(
    game: Game,
    opening: Sequence[str] = (),
    progress: ProgressCallback | None = None,
    *,
    solver: Solver | None = None,
) -> Tree:
    """The exact tree for a game that a history has weighed, after the opening or a good opener.

    If no tree after that opening wins every game, it is the one that loses least. If the caller's
    deadline passes, it is the best so far, which is not kept and claims only what was proved.
    """
    if kept := kept_day_tree(game, opening):
        return kept
    tree, is_final = build_day_tree(solver or Solver(game), opening, progress)
    if is_final:
        with contextlib.suppress(OSError):  # A folder that cannot be written only costs time.
            _keep(tree, opening)
    return tree


def kept_day_tree(game: Game, opening: Sequence[str] = ()) -> Tree | None:
    """What `day_tree` gives, if it need not search. This imports neither numpy nor numba."""
    # The tree whose opener we chose also serves a player who names that opener.
    for asked in dict.fromkeys([tuple(opening), ()]):
        for path in _folder().glob(f"{_key(game, asked)}-*.json"):
            tree = _read(path)
            if tree and tree.game == game and (not opening or tree.opening == tuple(opening)):
                return replace(tree, game=game)
    return None


def build_day_tree(
    solver: Solver, opening: Sequence[str] = (), progress: ProgressCallback | None = None
) -> tuple[Tree, bool]:
    """As `day_tree`, without reading or writing a file, and whether every search was finished."""
    choices = []
    for words in [opening] if opening else [[word] for word in _openers(solver)]:
        choices.append(solver.start.value(*words, progress=progress))
        if not choices[-1].proved:
            break
    best = min(choices, key=lambda choice: choice.order)
    return best.tree, choices[-1].proved


def _openers(solver: Solver) -> list[str]:
    """A few to try. A search of all would take minutes, and gain a few thousandths of a guess."""
    game = solver.game
    good = [word for word in _GOOD_OPENERS if word in (game.vocabulary or game.guesses)]
    # Few openers can always win under other rules, and which can does not depend on the weights.
    if (game.safe or game.mode != "normal") and (usual := usual_opener(game)):
        return [usual]
    if good and usual_opener(game):
        return good[:_OPENERS_TRIED]
    greedy = solver.start.tree(objective="misses", lookahead=1).tree
    return [greedy.opener if greedy else solver.start.candidates[0]]


def _folder() -> Path:
    return home_folder() / "day-trees"


def _key(game: Game, opening: Sequence[str]) -> str:
    """Narrows down the files to open. Two games may share one, so each file's game is compared."""
    words = game.vocabulary or game.guesses
    settings = (game.name, game.mode, game.max_guesses, game.safe, len(words), game.weights)
    return f"{zlib.crc32(repr((settings, tuple(opening))).encode()):08x}"


def _read(path: Path) -> Tree | None:
    """None for a damaged file: its name ends in the checksum that it had."""
    with contextlib.suppress(OSError, InputError):
        content = path.read_bytes()
        if path.stem.endswith(checksum(content)):
            return from_json(content.decode())
    return None


def _keep(tree: Tree, opening: Sequence[str]) -> None:
    content = to_json(tree).encode()
    write_atomically(_folder() / f"{_key(tree.game, opening)}-{checksum(content)}.json", content)
    by_age = sorted(_folder().glob("????????-????????.json"), key=lambda path: path.stat().st_mtime)
    for path in by_age[:-_TREES_KEPT]:
        path.unlink()
