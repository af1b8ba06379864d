"""What the leaderboard and Selby formats share: a line of guesses for each answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordle_tree.errors import InputError
from wordle_tree.formats.trees.words import checked_words
from wordle_tree.game.limits import MAX_GUESSES, MAX_WORDS
from wordle_tree.game.rules import Feedback, respond
from wordle_tree.game.tree import Node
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
