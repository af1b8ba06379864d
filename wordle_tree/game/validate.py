"""Checks a `Game` that was made by hand, before any kernel indexes by it."""

import operator
from typing import Any

from wordle_tree.errors import InputError
from wordle_tree.game import limits
from wordle_tree.game.limits import MAX_WORD_LENGTH, MAX_WORDS, MIN_WORD_LENGTH
from wordle_tree.game.model import Game
from wordle_tree.game.rules import FEEDBACK_RULES, MODES
from wordle_tree.game.words import normalise, quote


def check_is_game(game: object) -> None:
    """The one part of `check_game` that is quick enough for a lookup."""
    if not isinstance(game, Game):
        raise InputError(f"{game!r:.40} is not a Game: make one with load_game")


def check_game(game: Game) -> None:
    """Raise InputError unless the game is as `load_game` would have made it."""
    check_is_game(game)
    if fault := _fault_in_lists(game) or _fault_in_settings(game):
        raise InputError(f"this game cannot be searched, because {fault}: make it with load_game")


def _fault_in_lists(game: Game) -> str | None:
    if not isinstance(game.answers, tuple) or not isinstance(game.guesses, tuple):
        return "its lists are not tuples"
    if not game.answers or len(game.guesses) > limits.MAX_WORDS:
        return f"it needs from 1 to {limits.MAX_WORDS:,} words"
    if not set(game.answers).issubset(game.guesses):
        return "some answers are not among the guesses"
    if set(map(len, game.guesses)) != {game.length}:
        return "its words differ in length"
    if not limits.MIN_WORD_LENGTH <= game.length <= limits.MAX_WORD_LENGTH:
        return f"words of length {game.length} are not supported"
    if game.vocabulary is not None and not (
        set(game.answers) <= set(game.vocabulary) <= set(game.guesses)
    ):
        return "its vocabulary lacks an answer, or holds a word that is not a guess"
    if not set(game.candidates_only).issubset(game.answers):
        return "its candidates_only holds a word that is not an answer"
    for words in (game.answers, game.guesses, game.vocabulary or (), game.candidates_only):
        if any(map(operator.ge, words, words[1:])):
            return "its lists are not sorted and free of repeats"
    return None


def _fault_in_settings(game: Game) -> str | None:
    if game.mode not in MODES:
        return f"there is no mode {game.mode!r}"
    if game.feedback not in FEEDBACK_RULES:
        return f"there is no feedback rule {game.feedback!r}"
    if game.feedback == "pegs" and game.mode != "normal":
        return "pegs are played in normal mode only"
    if not isinstance(game.max_guesses, int) or not 1 <= game.max_guesses <= limits.MAX_GUESSES:
        return f"max_guesses is not from 1 to {limits.MAX_GUESSES}"
    if game.weights is None:
        return None
    if len(game.weights) != len(game.answers) or not any(game.weights):
        return "it needs a weight for each answer, not all of them zero"
    if not all(isinstance(w, int) and 0 <= w <= limits.MAX_WEIGHT for w in game.weights):
        return f"its weights are not whole numbers from 0 to {limits.MAX_WEIGHT:,}"
    return None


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
