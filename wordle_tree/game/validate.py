"""What makes a game well formed, whether it comes from options, from a file or from a program."""

import operator
from collections.abc import Sequence

from wordle_tree.errors import InputError, found_at
from wordle_tree.game.limits import (
    MAX_GUESSES,
    MAX_WEIGHT,
    MAX_WORD_LENGTH,
    MAX_WORDS,
    MIN_WORD_LENGTH,
    whole_number,
)
from wordle_tree.game.model import Game
from wordle_tree.game.rules import FEEDBACK_RULES, MODES
from wordle_tree.game.words import normalise, quote


def check_is_game(game: object) -> None:
    """Raise InputError for a game's name, or anything else that is given in place of a `Game`."""
    if not isinstance(game, Game):
        raise InputError(f"{game!r:.40} is not a Game: make one with load_game")


def check_game(game: Game) -> None:
    """Raise InputError unless the game is well formed. The kernels index by it without checks."""
    check_is_game(game)
    try:
        check_fields(game)
    except InputError as error:
        raise found_at("make this game with load_game, because ", error) from None


def check_fields(game: Game) -> None:
    """Raise InputError, naming the field, unless each is as `load_game` would have made it."""
    check_rules(game.mode, game.max_guesses, game.feedback)
    if not isinstance(game.safe, bool):
        raise InputError('"safe" must be true or false')
    vocabulary = game.guesses if game.vocabulary is None else game.vocabulary
    for name in ("answers", "guesses", "vocabulary", "candidates_only"):
        words = getattr(game, name) or ()
        if not isinstance(words, tuple) or any(map(operator.ge, words, words[1:])):
            raise InputError(f'"{name}" must be sorted, in a tuple, and hold no word twice')
    _check_lengths(game.answers, '"answers"')
    _check_lengths(game.guesses, '"guesses"', game.length)
    for whole, part, fault in (
        (game.guesses, game.answers, '"guesses" must include every answer, but lacks {}'),
        (game.guesses, game.vocabulary, '"vocabulary" lists {}, which is not among the guesses'),
        (vocabulary, game.answers, '"vocabulary" lacks {}, but an answer may always be advised'),
        (game.answers, game.candidates_only, '"candidates_only" lists {}, which is not an answer'),
    ):
        if part and (outside := set(part).difference(whole)):
            raise InputError(fault.format(quote(min(outside))))
    if game.weights is not None:
        for weight in game.weights:
            whole_number(weight, "a weight", 0, MAX_WEIGHT)
        if len(game.weights) != len(game.answers):
            counts = f"{len(game.weights):,} weights for {len(game.answers):,} answers"
            raise InputError(f"there are {counts}")
        if not any(game.weights):
            raise InputError("every weight is zero")


def check_rules(mode: object, max_guesses: object, feedback: object) -> None:
    """Raise InputError unless these rules exist and can be played together."""
    if mode not in MODES:
        raise InputError(f"there is no mode {mode!r:.40}: choose from {', '.join(MODES)}")
    if feedback not in FEEDBACK_RULES:
        raise InputError(f"there is no feedback rule {feedback!r:.40}: choose tiles or pegs")
    if feedback == "pegs" and mode != "normal":
        raise InputError(f"pegs cannot be played in {mode} mode: choose normal mode")
    whole_number(max_guesses, "the limit on guesses", 1, MAX_GUESSES)


def checked_words(words: object, where: str, length: int | None = None) -> list[str]:
    """A file's list of words, normalised. Each needs `length` letters, or as many as the first."""
    if not isinstance(words, list):
        raise InputError(f"{where} is missing or is not a list of words")
    try:
        letters = "".join(words)  # Checking all the words at once is much quicker.
    except TypeError:
        raise InputError(f"{where} holds something that is not a word") from None
    if normalise(letters) != letters:
        words = [normalise(word) for word in words]
        letters = "".join(words)
    if not letters.isprintable() or " " in letters:
        word = next(word for word in words if not word.isprintable() or " " in word)
        raise InputError(f"{where} has {quote(word)}, which is not a word")
    _check_lengths(words, where, length)
    return words


def _check_lengths(words: Sequence[str], where: str, length: int | None = None) -> None:
    whole_number(len(words), f"the number of words in {where}", 1, MAX_WORDS)
    length = length or len(words[0])
    whole_number(
        length, f"the length of {quote(words[0])} in {where}", MIN_WORD_LENGTH, MAX_WORD_LENGTH
    )
    if set(map(len, words)) != {length}:
        word = next(word for word in words if len(word) != length)
        raise InputError(f"{where} has {quote(word)}, where the other words have {length} letters")
