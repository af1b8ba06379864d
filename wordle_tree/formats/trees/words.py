"""The checks that every tree format makes on the words in a file."""

from typing import Any

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_WORD_LENGTH, MAX_WORDS, MIN_WORD_LENGTH
from wordle_tree.game.words import normalise, quote


def checked_words(words: list[Any], where: str, length: int | None = None) -> list[str]:
    """The words, normalised. All must have `length` letters, by default as many as the first."""
    if not 1 <= len(words) <= MAX_WORDS:
        raise InputError(f"{where} has {len(words):,} words; give from 1 to {MAX_WORDS:,}")
    try:
        letters = "".join(words)
    except TypeError:
        raise InputError(f"{where} holds something that is not a word; quote each word") from None
    if normalise(letters) != letters:
        words = [normalise(word) for word in words]
        letters = "".join(words)
    if not _is_visible(letters):
        word = next(word for word in words if not _is_visible(word))
        raise InputError(f"{where} has {quote(word)}, which is not a word; correct it")
    length = length or len(words[0])
    if not MIN_WORD_LENGTH <= length <= MAX_WORD_LENGTH:
        raise InputError(
            f"{where} has {quote(words[0])}, but words have {MIN_WORD_LENGTH} to "
            f"{MAX_WORD_LENGTH} letters; correct it"
        )
    if set(map(len, words)) != {length}:
        word = next(word for word in words if len(word) != length)
        raise InputError(
            f"{where} has {quote(word)}, where the other words have {length} letters; correct it"
        )
    return words


def _is_visible(text: str) -> bool:
    return text.isprintable() and " " not in text
