"""Alex Selby's format: guesses alternate with numbered feedback, and each line ends in a win.

    salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
                                    BGYYB3 pygmy GGGGG4

A line leaves blank what it shares with the line above.
"""

import re
from dataclasses import replace

from wordle_tree.errors import InputError
from wordle_tree.formats.trees.lines import Line, marks_of, numbered_lines
from wordle_tree.game.tree import Tree

_FEEDBACK = re.compile(r"[BGY]+([1-9][0-9]?)", re.IGNORECASE)


def looks_like_selby(text: str) -> bool:
    """Whether the first line has numbered feedback as its first or second item."""
    _, content = next(numbered_lines(text), (0, ""))
    return any(_FEEDBACK.fullmatch(item) for item in content.split(maxsplit=2)[:2])


def read_selby(text: str) -> list[Line]:
    """The lines of a Selby file, each with its blank prefix filled in."""
    lines: list[Line] = []
    items: list[str] = []
    for number, content in numbered_lines(text):
        items = _filled_in(content.split(), items, number)
        line = Line.of(number, items[::2], lines[-1] if lines else None)
        lines.append(replace(line, marks=tuple(items[1::2])))
    return lines


def _filled_in(items: list[str], above: list[str], number: int) -> list[str]:
    """The whole line. Its numbers, not its spaces, say how much of it is left blank."""
    last = _FEEDBACK.fullmatch(items[-1])
    if not last or set(items[-1].upper()) & {"B", "Y"}:
        raise InputError(
            f"line {number} does not end in a win such as GGGGG3, so it is cut short or edited; "
            "copy the file again"
        )
    blank = 2 * int(last[1]) - len(items)
    if not 0 <= blank <= len(above):
        raise InputError(
            f"line {number} is numbered as if it followed another line than it does; "
            "restore the missing line or correct the numbers"
        )
    return above[:blank] + items


def to_selby(tree: Tree) -> str:
    """The tree as a Selby file, in order of feedback with B before G before Y."""
    rows = sorted(
        [
            item
            for move in zip(path, marks_of(path, tree.game.feedback), strict=True)
            for item in move
        ]
        for path in tree.target_paths.values()
    )
    return "".join(
        _blanked(row, above) + "\n" for row, above in zip(rows, [[], *rows], strict=False)
    )


def _blanked(row: list[str], above: list[str]) -> str:
    pairs = enumerate(zip(row, above, strict=False))
    shared = next((index for index, (item, other) in pairs if item != other), 0)
    return " ".join([*(" " * len(item) for item in row[:shared]), *row[shared:]])
