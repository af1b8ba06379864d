"""What the leaderboard and Selby formats share: a line of guesses for each answer."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES, MAX_WORDS
from wordle_tree.game.rules import Feedback, respond
from wordle_tree.game.tree import Node, Tree
from wordle_tree.game.validate import checked_words
from wordle_tree.game.words import quote


@dataclass(frozen=True)
class Line:
    """The guesses played for one answer, the answer last, and where the file gives them.

    `marks` is the numbered feedback written after each guess, in a format that has any.
    """

    number: int
    guesses: tuple[str, ...]
    marks: tuple[str, ...] = ()

    @classmethod
    def of(cls, number: int, words: list[str], above: "Line | None") -> "Line":
        """The line, once its words are checked against each other and the line above."""
        if len(words) > MAX_GUESSES:
            raise InputError(
                f"line {number} has {len(words):,} guesses, past the limit of {MAX_GUESSES}; "
                "give one answer a line"
            )
        line = cls(number, tuple(checked_words(words, f"line {number}")))
        if above and len(line.answer) != len(above.answer):
            raise InputError(
                f"line {number} has {quote(line.answer)} but line {above.number} has "
                f"{quote(above.answer)}, of another length; correct it or remove any title"
            )
        if line.answer in line.guesses[:-1]:
            raise InputError(f"line {number} goes on after its answer, {line.answer}; end it there")
        return line

    @property
    def answer(self) -> str:
        return self.guesses[-1]


def numbered_lines(text: str) -> Iterator[tuple[int, str]]:
    """Each line's number and text, without blank lines and `#` comments."""
    if max(text.count("\n"), text.count("\r")) > 2 * MAX_WORDS:
        raise InputError(f"the file has too many lines; the limit is {MAX_WORDS:,} answers")
    for number, line in enumerate(text.splitlines(), start=1):
        if content := line.partition("#")[0].strip():
            yield number, content


def marks_of(path: tuple[str, ...], rule: Feedback) -> list[str]:
    """The feedback for each guess on the way to an answer, numbered as in GGGGG3."""
    return [f"{respond(guess, path[-1], rule)}{turn}" for turn, guess in enumerate(path, start=1)]


def check_feedback(lines: Iterable[Line], rule: Feedback) -> None:
    """Refuse any written feedback that the line's answer does not give."""
    for line in (line for line in lines if line.marks):
        dues = marks_of(line.guesses, rule)
        for guess, found, due in zip(line.guesses, line.marks, dues, strict=True):
            if found.upper() != due:
                raise InputError(
                    f"line {line.number} has {quote(found)} after {guess}, but its answer, "
                    f"{line.answer}, gives {due}; correct the line"
                )


def join_lines(lines: Iterable[Line], rule: Feedback) -> Node:
    """The strategy that plays every line. Two guesses in one position are refused."""
    return _node(list(lines), 0, rule)


def _node(lines: list[Line], played: int, rule: Feedback) -> Node:
    guess = lines[0].guesses[played]
    parts: dict[str, list[Line]] = {}
    for line in lines:
        if line.guesses[played] != guess:
            raise _conflict(lines[0], line, played, rule)
        if line.answer != guess:
            parts.setdefault(respond(guess, line.answer, rule), []).append(line)
    below = {tiles: _node(part, played + 1, rule) for tiles, part in sorted(parts.items())}
    return Node(guess, below)


def _conflict(first: Line, second: Line, played: int, rule: Feedback) -> InputError:
    words = first.guesses[:played]
    moves = " ".join(f"{word} {respond(word, first.answer, rule)}" for word in words)
    return InputError(
        f"not a strategy, as lines conflict: {f'after {moves}' if moves else 'as the opener'}, "
        f"line {first.number} plays {first.guesses[played]} (for {first.answer}) but line "
        f"{second.number} plays {second.guesses[played]} (for {second.answer}); "
        "a tree has one guess in each position"
    )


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
