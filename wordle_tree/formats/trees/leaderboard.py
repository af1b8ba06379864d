"""The leaderboard format: one line an answer, guesses split by commas, the answer last."""

import re

from wordle_tree.formats.trees.lines import Line, numbered_lines
from wordle_tree.game.tree import Tree

# A spreadsheet quotes cells, pads short rows and may prefer semicolons or tabs.
_WORD = re.compile(r'[^\s,;"]+')
_SEPARATOR_HINT = re.compile(r'"?sep=[,;]?"?')


def read_leaderboard(text: str) -> list[Line]:
    """The lines of a leaderboard file."""
    lines: list[Line] = []
    for number, content in numbered_lines(text):
        if (words := _WORD.findall(content)) and not _SEPARATOR_HINT.fullmatch(content):
            lines.append(Line.of(number, words, lines[-1] if lines else None))
    return lines


def to_leaderboard(tree: Tree) -> str:
    """The tree as a leaderboard file, in order of answer."""
    return "".join(",".join(path) + "\n" for path in tree.target_paths.values())
