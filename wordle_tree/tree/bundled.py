"""The trees that ship with the package, and the names that built trees are saved under."""

import os
import sys
from contextlib import suppress
from itertools import count
from pathlib import Path

from wordle_tree.errors import InputError
from wordle_tree.game.bundled import bundled_folder
from wordle_tree.game.rules import Mode
from wordle_tree.tree.jsonfile import claim_in_head, to_json
from wordle_tree.tree.model import Tree

_HEAD_BYTES = 512
_LONGEST_NAME_PART = 40


def bundled_trees() -> dict[str, Path]:
    """Each bundled tree's file by its name, such as "original-hard-salet". No file is opened."""
    return dict(sorted((path.stem, path) for path in bundled_folder("trees").glob("*.json")))


def default_tree(game_name: str, mode: Mode = "normal", opener: str | None = None) -> str | None:
    """The name of the bundled tree with this opener, or else of the one with the lowest total.

    None if there is no such tree. Trees built with other settings are never chosen.
    """
    prefix = game_name if mode == "normal" else f"{game_name}-{mode}"
    trees = {
        name: path for name, path in bundled_trees().items() if name.rpartition("-")[0] == prefix
    }
    if opener is not None:
        name = f"{prefix}-{opener}"
        return name if name in trees else None
    totals = [(total, name) for name, path in trees.items() if (total := _claimed_total(path))]
    return min(totals)[1] if totals else None


def _claimed_total(path: Path) -> int | None:
    """None for a stray file: in a checkout, this folder is also where `build` writes."""
    with suppress(OSError, InputError), path.open("rb") as file:
        return claim_in_head(file.read(_HEAD_BYTES).decode(errors="ignore")).total
    return None


def default_path(tree: Tree) -> Path:
    """Where `build` saves a tree: trees/<game>[-<settings>]-<opener>.json.

    The file is new or already holds this very tree; a number is added until that is so.
    """
    stem = "-".join(_name_parts(tree))
    content = to_json(tree).encode()
    paths = (Path("trees", f"{stem}{f'-{copy}' * (copy > 1)}.json") for copy in count(1))
    return next(path for path in paths if _is_free(path, content))


def _name_parts(tree: Tree) -> list[str]:
    game = tree.game
    settings = {
        game.mode: game.mode != "normal",
        f"limit{game.max_guesses}": game.max_guesses != 6,
        "weighted": game.weights is not None,
        tree.claim.objective: tree.claim.objective != "expected",
    }
    name = _safe(game.name, keep="-").strip("-") or "custom"
    return [name, *(part for part, applies in settings.items() if applies), _safe(tree.opener)]


def _safe(text: str, keep: str = "") -> str:
    encoding = sys.getfilesystemencoding()
    nameable = text[:_LONGEST_NAME_PART].encode(encoding, "replace").decode(encoding)
    return "".join(letter if letter.isalnum() or letter in keep else "_" for letter in nameable)


def _is_free(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        # An unusable folder is reported by the write that follows.
        return not os.path.lexists(path)
