"""The trees that ship with the package, and the names that built trees are saved under.

In a clone, `build` saves into the folder that holds the shipped trees. So a file there is trusted
only if the manifest, trees/shipped.tsv, lists it with the checksum that it has.
"""

import os
import sys
import zlib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from typing import cast

from wordle_tree.formats.trees.jsonfile import from_json, to_json
from wordle_tree.game.bundled import bundled_folder, bundled_lists, default_rules
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Scope
from wordle_tree.game.rules import Mode
from wordle_tree.game.tree import Node, Tree
from wordle_tree.game.vocabulary import (
    VOCABULARIES,
    bundled_vocabulary,
    candidates_only_in,
    default_vocabulary,
    named_vocabulary,
    vocabulary_name,
)

MANIFEST = "shipped.tsv"
_LONGEST_NAME_PART = 40


@dataclass(frozen=True)
class ShippedTree:
    """A row of the manifest: a tree that is optimal for its opener in a bundled game.

    Its objective is "within" if `within` is set, and otherwise "expected".
    `scope` is "all" if no other opener does better with this vocabulary, and otherwise "opening".
    """

    name: str
    game: str
    mode: Mode
    vocabulary: str
    safe: bool
    opener: str
    scope: Scope
    total: int
    checksum: str
    within: int | None

    @property
    def path(self) -> Path:
        return bundled_folder("trees") / f"{self.name}.json"

    def load(self, game: Game | None = None) -> Tree | None:
        """The tree, with the manifest's scope in its claim. None if its file is gone or changed."""
        try:
            content = self.path.read_bytes()
        except OSError:
            return None
        if checksum(content) != self.checksum:
            return None
        tree = from_json(content.decode(), game)
        return replace(tree, claim=replace(tree.claim, scope=self.scope))


def checksum(content: bytes) -> str:
    """Enough to tell a shipped file from one that was saved over it by accident."""
    return f"{zlib.crc32(content):08x}"


def manifest() -> list[ShippedTree]:
    """Every shipped tree, in the manifest's order."""
    text = (bundled_folder("trees") / MANIFEST).read_text(encoding="utf-8")
    return [_shipped(*line.split("\t")) for line in text.splitlines()[1:]]


def _shipped(name: str, game: str, mode: str, vocabulary: str, *rest: str) -> ShippedTree:
    safe, opener, scope, total, digits, within = rest
    settings = (cast(Mode, mode), vocabulary, safe == "True")
    figures = int(total), digits, None if within == "None" else int(within)
    return ShippedTree(name, game, *settings, opener, cast(Scope, scope), *figures)


def bundled_trees() -> dict[str, Path]:
    """Each bundled tree's file by its name, such as "original-hard-salet"."""
    return dict(sorted((each.name, each.path) for each in manifest()))


def shipped_proof(name: str | os.PathLike[str]) -> Path | None:
    """The proof that ships under this name, unless the user has a file of the same name."""
    proofs = {path.stem: path for path in bundled_folder("trees").glob("*.proof")}
    return None if os.path.lexists(name) else proofs.get(str(name))


def shipped_trees(game: Game, within: int | None = None) -> list[ShippedTree]:
    """The trees for exactly this game, with its vocabulary or a wider one. No tree file is opened.

    The narrowest vocabulary comes first, and then the least total.
    """
    rules = (game.name, game.mode, game.safe, within)
    found = [each for each in manifest() if (each.game, each.mode, each.safe, each.within) == rules]
    if not found or game.weights or (game.feedback, game.max_guesses) != default_rules(game.name):
        return []
    if (game.answers, game.guesses) != bundled_lists(game.name):
        return []
    wide_enough = _vocabularies_including(game)
    found = [
        each
        for each in found
        if each.vocabulary in wide_enough
        and candidates_only_in(each.vocabulary, game.answers) == game.candidates_only
    ]
    return sorted(found, key=lambda each: (-wide_enough.index(each.vocabulary), each.total))


def shipped_tree(game: Game, opener: str | None = None, within: int | None = None) -> Tree | None:
    """The optimal tree for this game and opener, if one ships. Without an opener, the best one.

    A tree for a wider vocabulary serves if it happens to play only words of the game's.
    `claim.scope` says whether its opener is proved best.
    """
    for each in shipped_trees(game, within):
        if opener in (None, each.opener) and (tree := each.load(game)):
            is_same = bundled_vocabulary(game.name, each.vocabulary) == game.vocabulary
            if is_same or game.probes.issuperset(_played(tree.root)):
                return tree
    return None


def usual_opener(game: Game) -> str | None:
    """A good opener for a variant of a bundled game: that of the most similar shipped tree.

    Few openers can always win under stricter rules, so being safe and the mode count first, and
    then the vocabulary. Strict mode is more like hard mode than like normal mode.
    """
    name, words = game.name.removesuffix("-custom"), game.vocabulary or game.guesses
    is_familiar = bool(game.candidates_only)  # No other vocabulary has such words.

    def difference(shipped: ShippedTree) -> tuple[bool, bool, bool, int]:
        mode_differs = (shipped.mode == "normal") != (game.mode == "normal")
        vocabulary_differs = (shipped.vocabulary == "familiar") != is_familiar
        return shipped.safe != game.safe, mode_differs, vocabulary_differs, shipped.total

    found = [each for each in manifest() if (each.game, each.within) == (name, None)]
    usable = [each for each in found if each.opener in words]
    return min(usable, key=difference).opener if usable else None


def _vocabularies_including(game: Game) -> list[str]:
    """The named vocabularies that hold all of a bundled game's own, the widest first."""
    names: list[str] = []
    for name in VOCABULARIES:
        words = bundled_vocabulary(game.name, name)
        if words == game.vocabulary:
            return [*names, name]
        if words is None or set(words).issuperset(game.vocabulary or game.guesses):
            names.append(name)
    return names


def _played(node: Node) -> Iterator[str]:
    yield node.guess
    for child in node.next.values():
        yield from _played(child)


def default_path(tree: Tree) -> Path:
    """Where `build` saves a tree: trees/<game>[-<settings>]-<opening>.json.

    If another tree already has that name, a number is added to it.
    """
    stem = "-".join(_name_parts(tree))
    content = to_json(tree).encode()
    paths = (Path("trees", f"{stem}-{n}.json" if n > 1 else f"{stem}.json") for n in count(1))
    return next(path for path in paths if _is_free(path, content))


def _name_parts(tree: Tree) -> list[str]:
    game = tree.game
    vocabulary = vocabulary_name(game) or "vocabulary"
    usual = named_vocabulary(
        default_vocabulary(game.answers, game.guesses), game.answers, game.guesses
    )
    feedback, limit = default_rules(game.name)
    settings = {
        game.mode: game.mode != "normal",
        f"limit{game.max_guesses}": game.max_guesses != limit,
        game.feedback: game.feedback != feedback,
        vocabulary: game.vocabulary != usual,
        "safe": game.safe,
        "weighted": game.weights is not None,
        f"rules{len(tree.claim.rules)}": bool(tree.claim.rules),
        f"{tree.claim.objective}{tree.claim.within or ''}": tree.claim.objective != "expected",
    }
    name = _file_name(game.name, keep="-").strip("-") or "custom"
    opening = _file_name("-".join(tree.opening), keep="-" if len(tree.opening) > 1 else "")
    return [name, *(part for part, applies in settings.items() if applies), opening]


def _file_name(text: str, keep: str) -> str:
    """The text with `_` for all but letters, digits and `keep`, so that it can name a file."""
    encoding = sys.getfilesystemencoding()
    nameable = text[:_LONGEST_NAME_PART].encode(encoding, "replace").decode(encoding)
    return "".join(letter if letter.isalnum() or letter in keep else "_" for letter in nameable)


def _is_free(path: Path, content: bytes) -> bool:
    try:
        return path.stat().st_size == len(content) and path.read_bytes() == content
    except OSError:
        # An unusable folder is reported by the write that follows.
        return not os.path.lexists(path)
