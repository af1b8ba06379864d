"""The two formats that give a line of guesses for each answer, with the answer last.

A leaderboard file separates the guesses with commas. In Alex Selby's format they alternate with
numbered feedback, and a line leaves blank what it shares with the line above:

    salet BBBBB1 courd BBBBB2 nymph BBBBY3 whiff GGGGG4
                                    BGYYB3 pygmy GGGGG4
"""

import re
from dataclasses import dataclass
from itertools import pairwise

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES, MAX_WORDS
from wordle_tree.game.rules import Feedback, respond
from wordle_tree.game.tree import Node, Tree
from wordle_tree.game.validate import checked_words
from wordle_tree.game.words import quote

# A spreadsheet quotes cells, pads short rows and may prefer semicolons or tabs.
_WORD = re.compile(r'[^\s,;"]+')
_SEPARATOR_HINT = re.compile(r'"?sep=[,;]?"?')
_FEEDBACK = re.compile(r"[BGY]+([1-9][0-9]?)", re.IGNORECASE)


@dataclass(frozen=True)
class Line:
    """A line's number in the file, its guesses, and in Selby's format the feedback after each."""

    number: int
    guesses: tuple[str, ...]
    marks: tuple[str, ...]

    @property
    def answer(self) -> str:
        return self.guesses[-1]


def read_lines(text: str) -> list[Line]:
    """The lines of a file in either format, without blank lines and `#` comments."""
    if max(text.count("\n"), text.count("\r")) > 2 * MAX_WORDS:
        raise InputError(f"the file has too many lines; the limit is {MAX_WORDS:,} answers")
    contents = [line.partition("#")[0].strip() for line in text.splitlines()]
    first_items = next(filter(None, contents), "").split(maxsplit=2)[:2]
    is_selby = any(map(_FEEDBACK.fullmatch, first_items))
    lines: list[Line] = []
    items: list[str] = []
    for number, content in enumerate(contents, start=1):
        if not _WORD.search(content) or _SEPARATOR_HINT.fullmatch(content):
            continue
        items = _filled_in(content.split(), items, number) if is_selby else _WORD.findall(content)
        words, marks = (items[::2], items[1::2]) if is_selby else (items, [])
        lines.append(Line(number, _guesses(words, number, lines[-1:]), tuple(marks)))
    return lines


def _guesses(words: list[str], number: int, above: list[Line]) -> tuple[str, ...]:
    if len(words) > MAX_GUESSES:
        raise InputError(
            f"line {number} has {len(words):,} guesses, past the limit of {MAX_GUESSES}; "
            "give one answer a line"
        )
    *earlier, answer = checked_words(words, f"line {number}")
    if above and len(answer) != len(above[0].answer):
        raise InputError(
            f"line {number} has {quote(answer)} but line {above[0].number} has "
            f"{quote(above[0].answer)}, of another length; correct it or remove any title"
        )
    if answer in earlier:
        raise InputError(f"line {number} goes on after its answer, {answer}; end it there")
    return (*earlier, answer)


def _filled_in(items: list[str], above: list[str], number: int) -> list[str]:
    """A whole line of Selby's. Its numbers, not its spaces, say how much of it is left blank."""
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


def _mark(guess: str, answer: str, turn: int, rule: Feedback) -> str:
    """Feedback as Selby's format writes it, such as GGGGG3."""
    return f"{respond(guess, answer, rule)}{turn}"


def join_lines(lines: list[Line], rule: Feedback, played: int = 0) -> Node:
    """The strategy that plays every line, from the position after `played` guesses.

    Raises InputError for wrong feedback, and for two guesses in one position.
    """
    guess = lines[0].guesses[played]
    parts: dict[str, list[Line]] = {}
    for line in lines:
        if line.guesses[played] != guess:
            raise _conflict(lines[0], line, played, rule)
        due = line.marks and _mark(guess, line.answer, played + 1, rule)
        if due and line.marks[played].upper() != due:
            raise InputError(
                f"line {line.number} has {quote(line.marks[played])} after {guess}, but its "
                f"answer, {line.answer}, gives {due}; correct the line"
            )
        if line.answer != guess:
            parts.setdefault(respond(guess, line.answer, rule), []).append(line)
    below = {tiles: join_lines(part, rule, played + 1) for tiles, part in sorted(parts.items())}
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


def to_leaderboard(tree: Tree) -> str:
    """The tree as a leaderboard file, in order of answer."""
    return "".join(",".join(path) + "\n" for path in tree.target_paths.values())


def to_selby(tree: Tree) -> str:
    """The tree as a Selby file, in order of feedback with B before G before Y."""
    rows: list[list[str]] = []
    for answer, path in tree.target_paths.items():
        rows.append([])
        for turn, guess in enumerate(path, start=1):
            rows[-1] += [guess, _mark(guess, answer, turn, tree.game.feedback)]
    return "".join(_blanked(row, above) + "\n" for above, row in pairwise([[], *sorted(rows)]))


def _blanked(row: list[str], above: list[str]) -> str:
    """The row, with spaces in place of the items that it shares with the row above."""
    pairs = enumerate(zip(row, above, strict=False))
    shared = next((index for index, (item, other) in pairs if item != other), 0)
    return " ".join([*(" " * len(item) for item in row[:shared]), *row[shared:]])
