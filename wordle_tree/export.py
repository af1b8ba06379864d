"""Writing a tree in any of the formats that other tools and people can use."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Literal, get_args

from wordle_tree.check.replay import playing_faults
from wordle_tree.errors import InputError, OutputError
from wordle_tree.files import check_writable, write_atomically
from wordle_tree.formats.reading.rows import parse_feedback
from wordle_tree.formats.trees.graph import to_dot, to_graphml, to_networkx
from wordle_tree.formats.trees.jsonfile import to_json
from wordle_tree.formats.trees.lines import to_leaderboard, to_selby
from wordle_tree.game.tree import Tree
from wordle_tree.game.words import is_word, quote
from wordle_tree.page.data import Contents
from wordle_tree.page.html import APP_PAGE, GENERATOR_TAG, app_files, to_html
from wordle_tree.page.sheet import to_csv_sheet, to_sheet

Format = Literal["json", "html", "dot", "graphml", "leaderboard", "selby", "app", "sheet"]
FORMATS: tuple[Format, ...] = get_args(Format)
PAGE_FORMATS = ("html", "app")
HOW_TO_PRINT = (
    "export writes no PDF: use --format sheet -o sheet.html, open that in a browser, "
    "and print it to PDF"
)

_GRAPH_WRITERS = {"dot": to_dot, "graphml": to_graphml}
_LINE_WRITERS = {"leaderboard": to_leaderboard, "selby": to_selby}


def export_tree(
    tree: Tree | Sequence[Tree],
    path: str | os.PathLike[str],
    format: Format,
    *,
    depth: int | None = None,
    branch: Sequence[str] = (),
) -> None:
    """Write `tree` to `path`, atomically.

    "html" and "app" take one tree or several, and the `path` of "app" is a folder. "sheet" is a
    page to print, or CSV if the path ends in ".csv".

    For "dot", "graphml" and "sheet", `branch` is the feedback that leads to the first node to keep
    and `depth` is how many levels to keep. The other formats hold the whole tree.

    The page, the sheet and the line formats would hide a tree's faults, so they take only a tree
    that is valid, or that was built for "misses" and has no fault but its lost games.
    """
    trees = [tree] if isinstance(tree, Tree) else list(tree)
    check_request(trees, path, format, depth, branch)
    write_trees(Contents(trees), path, format, depth, branch)


def check_request(
    trees: list[Tree],
    path: str | os.PathLike[str],
    format: Format,
    depth: int | None,
    branch: Sequence[str],
) -> None:
    """Raise InputError if the format cannot hold these trees, or does not take these options."""
    if Path(path).suffix.lower() == ".pdf":
        raise InputError(HOW_TO_PRINT)
    if format not in FORMATS:
        raise InputError(f"there is no format {quote(format)}: choose from {', '.join(FORMATS)}")
    if not trees or (len(trees) > 1 and format not in PAGE_FORMATS):
        raise InputError(f"give one tree for {format}: only html and app hold several")
    if (depth is not None or branch) and format not in (*_GRAPH_WRITERS, "sheet"):
        raise InputError(
            f"{format} holds the whole tree: --depth and --branch are for dot, graphml and sheet"
        )
    if format in PAGE_FORMATS:
        _check_playable(trees)


def write_trees(
    contents: Contents,
    path: str | os.PathLike[str],
    format: Format,
    depth: int | None,
    branch: Sequence[str],
) -> None:
    """Carry out a request that `check_request` has passed."""
    if format == "app":
        _write_app(app_files(contents), Path(path))
    elif format == "html":
        write_atomically(path, to_html(contents))
    else:
        write_atomically(path, _text_of(contents.trees[0], Path(path), format, depth, branch))


def _text_of(
    tree: Tree, path: Path, format: Format, depth: int | None, branch: Sequence[str]
) -> str:
    if format == "json":
        return to_json(tree)
    route = [parse_feedback(text, tree.game.length, tree.game.feedback) for text in branch]
    if format in _GRAPH_WRITERS:
        return _GRAPH_WRITERS[format](to_networkx(tree, depth=depth, branch=route))
    _check_valid(tree)
    if format in _LINE_WRITERS:
        played = {word for guesses in tree.target_paths.values() for word in guesses}
        if odd := [word for word in played if not is_word(word)]:
            raise InputError(f"{format} cannot hold the word {quote(min(odd))}: export as json")
        return _LINE_WRITERS[format](tree)
    if path.suffix.lower() == ".csv":
        return to_csv_sheet(tree, depth, route)
    if depth not in (None, 2):
        raise InputError(
            f"a printed sheet has one guess to look up: for {depth}, end the name in .csv"
        )
    return to_sheet(tree, route)


def _check_valid(tree: Tree) -> None:
    if problems := playing_faults(tree):
        raise InputError(f"the tree is not valid: {problems[0]}; verify lists every fault")


def _check_playable(trees: list[Tree]) -> None:
    if any(tree.game.feedback == "pegs" for tree in trees):
        raise InputError("the page plays only with tiles, not pegs: try --format sheet, or play")
    if len({tree.game.length for tree in trees}) > 1:
        raise InputError("these trees have words of different lengths: export a page for each")
    for tree in trees:
        _check_valid(tree)


def _write_app(files: dict[str, bytes], folder: Path) -> None:
    """The names of the app's files are common ones, so another site's are not written over."""
    if str(folder) == "-" or (folder.exists() and not folder.is_dir()):
        raise OutputError(f"cannot write the app to {folder}: it has several files; name a folder")
    contents = {folder / name: content for name, content in files.items()}
    for path in contents:
        check_writable(path)
    page = folder / APP_PAGE
    is_ours = page.is_file() and GENERATOR_TAG in page.read_bytes()
    if not is_ours and (taken := [path for path in contents if path.exists()]):
        raise OutputError(f"{taken[0]} is not part of an exported app: choose another folder")
    for path, content in contents.items():
        write_atomically(path, content)
