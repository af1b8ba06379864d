"""Putting a game together from a bundled pair of lists and the user's own."""

import datetime
import os
import re
from collections.abc import Mapping
from pathlib import Path

from wordle_tree.errors import InputError
from wordle_tree.files import split_choice
from wordle_tree.formats.reading.lists import WordSource, given_entries
from wordle_tree.formats.reading.roles import Lists
from wordle_tree.formats.reading.weights import Weight, WeightSource, weights_for
from wordle_tree.game import limits
from wordle_tree.game import vocabulary as vocabularies
from wordle_tree.game.bundled import GAMES, bundled_game_of, bundled_lists, default_rules
from wordle_tree.game.days import parse_day
from wordle_tree.game.likelihood import weigh
from wordle_tree.game.limits import MAX_WORDS
from wordle_tree.game.model import Game
from wordle_tree.game.rules import FEEDBACK_RULES, MODES, Feedback, Mode
from wordle_tree.game.words import name_some

HistorySource = str | os.PathLike[str] | Mapping[datetime.date, str] | Mapping[str, str]
"""A path, or the answer of each day."""
_USUAL_LIMIT = limits.Default(6)


def load_game(
    name: str = "nyt",
    *,
    answers: WordSource | None = None,
    guesses: WordSource | None = None,
    exclude: WordSource | None = None,
    weights: WeightSource | None = None,
    length: int | None = None,
    mode: Mode = "normal",
    max_guesses: int | None = _USUAL_LIMIT,
    vocabulary: WordSource | None = None,
    safe: bool = False,
    feedback: Feedback | None = None,
    default_weight: Weight | None = None,
    fold_accents: bool = False,
    letters_only: bool = False,
    history: HistorySource | None = None,
    date: datetime.date | str | None = None,
) -> Game:
    """The bundled game `name`, with any of its parts replaced. Each list is a path or words.

    Args:
        answers: The possible answers. Without `guesses`, the game's guesses are kept if they
            include all of these; otherwise only the answers may be guessed.
        guesses: What may be guessed besides the answers, or "answers" for nothing else.
        exclude: Words that cannot be the answer but can still be guessed.
        weights: How likely each answer is: a path, a mapping, or "usage" for the bundled weights.
        length: The word length to take from a list of mixed lengths.
        mode: Which guesses are legal after feedback.
        max_guesses: The most guesses that a game may take. Left out, it is 7 for bulls-and-cows.
        vocabulary: What may be advised besides the answers: "all", "clean", "familiar" or a list.
        safe: Whether every guess, and not only every answer, must be won within the limit.
        feedback: "tiles", or "pegs" for only the counts of green and yellow.
        default_weight: The weight of the answers that `weights` lacks.
        fold_accents: Whether letters match without their accents.
        letters_only: Whether to leave out words with an apostrophe or a hyphen.
        history: Past answers by their days, a path or a mapping, to weigh the answers by.
        date: The day that `history` weighs the answers for; by default today.

    Whatever was decided or left out is in the game's `notes`. Raises InputError.
    """
    usual_feedback, usual_limit = default_rules(name)
    feedback = usual_feedback if feedback is None else feedback
    if max_guesses is None or max_guesses is _USUAL_LIMIT:
        max_guesses = usual_limit
    _check_settings(length, mode, max_guesses, feedback)
    if history is None and date is not None:
        raise InputError("a date needs the answers before it: give a history too")
    if history is not None and weights is not None:
        raise InputError("a history gives the weights: drop one of the two")
    lists = Lists(length, fold_accents, letters_only)
    possible = _bundled_answers(name, lists) if answers is None else lists.take(answers, "answers")
    if guesses is None:
        allowed = _default_guesses(name, possible, lists.notes if answers is not None else [])
    elif isinstance(guesses, str) and guesses == "answers":
        allowed = possible
    else:
        allowed = sorted({*lists.take(guesses, "guesses"), *possible})
    if len(allowed) > MAX_WORDS:
        raise InputError(f"the lists hold {len(allowed):,} words; the limit is {MAX_WORDS:,}")
    if vocabulary is None:
        vocabulary = vocabularies.default_vocabulary(possible, allowed)
    if exclude is not None:
        possible = _without(exclude, possible, lists)
    integers = weights_for(possible, weights, default_weight, lists)
    advised = _vocabulary(vocabulary, possible, allowed, lists)
    past = {} if history is None else read_history(history, lists.notes)
    game = Game(
        name=bundled_game_of(possible, allowed) or _custom_name(name, answers),
        answers=tuple(possible),
        guesses=tuple(allowed),
        mode=mode,
        max_guesses=max_guesses,
        weights=integers,
        notes=tuple(dict.fromkeys(lists.notes)),
        vocabulary=advised,
        candidates_only=vocabularies.candidates_only_in(vocabulary, possible),
        safe=bool(safe),
        feedback=feedback,
        spellings=lists.accented(allowed),
    )
    past = {day: lists.spell(word) for day, word in past.items()}
    return game if history is None else weigh(game, past, parse_day(date))


def read_history(source: HistorySource, notes: list[str]) -> dict[datetime.date, str]:
    """The answers by their days, from a path or a mapping."""
    if isinstance(source, str | os.PathLike):
        from wordle_tree.formats.reading.dates import (
            read_dated,  # Only a history waits for dateutil.
        )

        return read_dated(source, notes)
    if not isinstance(source, Mapping):
        raise InputError(f"history must be a path or a dict, not {type(source).__name__}")
    held = {e.cells["word"]: e.word for e in given_entries(source.values(), "the history", notes)}
    return {parse_day(d, "a day of the history"): held[w] for d, w in source.items() if w in held}


def _check_settings(length: int | None, mode: str, max_guesses: int, feedback: str) -> None:
    if mode not in MODES:
        raise InputError(f"there is no mode {mode!r}: choose from {', '.join(MODES)}")
    if feedback not in FEEDBACK_RULES:
        raise InputError(f"there is no feedback rule {feedback!r}: choose tiles or pegs")
    if feedback == "pegs" and mode != "normal":
        raise InputError(f"pegs cannot be played in {mode} mode: leave out --mode")
    _check_range("--max-guesses", max_guesses, 1, limits.MAX_GUESSES)
    if length is not None:
        _check_range("--length", length, limits.MIN_WORD_LENGTH, limits.MAX_WORD_LENGTH)


def _check_range(option: str, value: int, least: int, most: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool) or not least <= value <= most:
        raise InputError(f"{option} must be a whole number from {least} to {most}, not {value!r}")


def _bundled_answers(name: str, lists: Lists) -> list[str]:
    answers, _ = bundled_lists(name)
    if lists.length not in (None, length := len(answers[0])):
        cure = f"for --length {lists.length}, give a list with --answers"
        raise InputError(f"the words of {name} have {length} letters: {cure}")
    lists.length = length
    return list(answers)


def _default_guesses(name: str, answers: list[str], notes: list[str]) -> list[str]:
    _, bundled = bundled_lists(name)
    unknown = sorted(set(answers).difference(bundled))
    if not unknown:
        notes.append(f"the {len(bundled):,} guesses of {name} include every answer, so are kept")
        return list(bundled)
    cause = f"{name} does not allow {name_some(unknown)}"
    notes.append(f"only the answers may be guessed, because {cause}; --guesses FILE allows more")
    return answers


def _without(source: WordSource, answers: list[str], lists: Lists) -> list[str]:
    label, words = lists.read(source, "exclude")
    excluded = set(map(lists.spell, words))
    if not (kept := [answer for answer in answers if answer not in excluded]):
        raise InputError(f"{label} excludes every answer: leave at least one")
    message = f"{label}: excluded {len(answers) - len(kept):,} of the {len(answers):,} answers"
    if others := sorted(excluded.difference(answers)):
        message += f"; not among the answers anyway: {name_some(others)}"
    lists.notes.append(message)
    return kept


def _vocabulary(
    source: WordSource, answers: list[str], guesses: list[str], lists: Lists
) -> tuple[str, ...] | None:
    if isinstance(source, str) and source in vocabularies.VOCABULARIES:
        return vocabularies.named_vocabulary(source, answers, guesses)
    if isinstance(source, str) and source.isalpha() and not os.path.lexists(source):
        cure = "choose all, clean or familiar, or a file"
        raise InputError(f"there is no vocabulary called {source!r}: {cure}")
    label, listed = lists.read(source, "vocabulary")
    if (words := set(map(lists.spell, listed))).isdisjoint(guesses):
        raise InputError(f"{label} holds none of the game's guesses: check the list")
    if others := sorted(words.difference(guesses)):
        lists.notes.append(f"{label}: not allowed as guesses, so left out: {name_some(others)}")
    return vocabularies.own_vocabulary(words, answers, guesses)


def _custom_name(base: str, answers: WordSource | None) -> str:
    """A name that is safe in a file name and cannot be taken for a bundled game's."""
    stem = base if answers is None else ""
    if isinstance(answers, str | os.PathLike):
        stem = re.sub(r"\W+", "-", Path(split_choice(answers)[0]).stem).strip("-")[:40].lower()
    return f"{stem}-custom" if stem in GAMES else stem or "custom"
