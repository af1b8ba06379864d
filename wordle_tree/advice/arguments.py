"""Words and moves as callers give them, and errors that give nothing away."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager

from wordle_tree.errors import InputError
from wordle_tree.game.rules import Move
from wordle_tree.game.words import quote

Words = str | Iterable[str]


@contextmanager
def unspoiled() -> Iterator[None]:
    """Keep an error from suggesting words, one of which could be the answer."""
    try:
        yield
    except InputError as error:
        if error.code == "not-a-guess":
            error.args = (f"{quote(error.word or '')} is not an allowed guess: check its spelling",)
        raise


def as_texts(given: str | Iterable[str | Move]) -> list[str]:
    try:
        items = [given] if isinstance(given, str) else given
        texts = [text for item in items for text in ([item] if isinstance(item, str) else item)]
        if all(isinstance(text, str) for text in texts):
            return texts
    except TypeError:
        pass
    raise InputError("words and feedback must each be a str: give text, or a list of pairs")


def as_words(given: Words | None) -> list[str]:
    """The words in texts that separate them by commas or spaces."""
    return [word for text in as_texts(given or ()) for word in text.replace(",", " ").split()]
