"""What the leaderboard and Selby formats share: a line of guesses for each answer."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES, MAX_WORDS
from wordle_tree.game.rules import feedback
from wordle_tree.game.words import quote
from wordle_tree.tree.model import Node
from wordle_tree.tree.words import checked_words


@dataclass(frozen=True)
class Line:
    """The guesses played for one answer, the answer last, and where the file gives them."""

    number: int
    guesses: tuple[str, ...]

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


def join_lines(lines: Iterable[Line]) -> Node:
    """The strategy that plays every line. Two guesses in one position are refused."""
    return _node(list(lines), 0)


def _node(lines: list[Line], played: int) -> Node:
    guess = lines[0].guesses[played]
    parts: dict[str, list[Line]] = {}
    for line in lines:
        if line.guesses[played] != guess:
            raise _conflict(lines[0], line, played)
        if line.answer != guess:
            parts.setdefault(feedback(guess, line.answer), []).append(line)
    return Node(guess, {tiles: _node(part, played + 1) for tiles, part in sorted(parts.items())})


def _conflict(first: Line, second: Line, played: int) -> InputError:
    moves = " ".join(f"{word} {feedback(word, first.answer)}" for word in first.guesses[:played])
    return InputError(
        f"not a strategy, as lines conflict: {f'after {moves}' if moves else 'as the opener'}, "
        f"line {first.number} plays {first.guesses[played]} (for {first.answer}) but line "
        f"{second.number} plays {second.guesses[played]} (for {second.answer}); "
        "a tree has one guess in each position"
    )
