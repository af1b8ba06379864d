"""Putting a game together from a bundled pair of lists and the user's own.

The readers are imported only when there is something to read, because importing them takes longer
than looking up a move in a tree.
"""

import datetime
import os
import re
from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from wordle_tree.errors import InputError
from wordle_tree.files import split_choice
from wordle_tree.formats.reading import WordSource
from wordle_tree.game import limits
from wordle_tree.game import vocabulary as vocabularies
from wordle_tree.game.bundled import GAMES, bundled_game_of, bundled_lists, default_rules
from wordle_tree.game.days import parse_day
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, Mode
from wordle_tree.game.validate import check_rules
from wordle_tree.game.words import name_some, without_accents

if TYPE_CHECKING:
    from wordle_tree.formats.reading.weights import Weight, WeightSource

HistorySource = str | os.PathLike[str] | Mapping[datetime.date, str] | Mapping[str, str]
"""A path, or the answer of each day."""


def load_game(
    name: str = "nyt",
    *,
    answers: WordSource | None = None,
    guesses: WordSource | None = None,
    exclude: WordSource | None = None,
    weights: "WeightSource | None" = None,
    length: int | None = None,
    mode: Mode = "normal",
    max_guesses: int | None = None,
    vocabulary: WordSource | None = None,
    safe: bool = False,
    feedback: Feedback | None = None,
    default_weight: "Weight | None" = None,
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
        max_guesses: The most guesses that a game may take. By default 6, or 7 for bulls-and-cows.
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
    check_rules(mode, usual_limit if max_guesses is None else max_guesses, feedback)
    limits.check_positive("--length", length)
    if history is None and date is not None:
        raise InputError("a date needs the answers before it: give a history too")
    if history is not None and weights is not None:
        raise InputError("a history gives the weights: drop one of the two")
    if weights is None and default_weight is not None:
        raise InputError("--default-weight is for answers that --weights lacks: give both")
    lists = _ListReader(length, fold_accents, letters_only)
    possible, allowed = _answers_and_guesses(name, answers, guesses, lists)
    if vocabulary is None:
        vocabulary = vocabularies.default_vocabulary(possible, allowed)
    excluded = frozenset[str]()
    if exclude is not None:
        possible, excluded = _without(exclude, possible, lists)
    if answers is not None or guesses is not None or exclude is not None:
        name = bundled_game_of(possible, allowed) or _custom_name(name, answers)
    integers = None
    if weights is not None:
        from wordle_tree.formats.reading.weights import read_weights

        integers = read_weights(weights, possible, default_weight, lists.spell, lists.notes)
    advised = _vocabulary(vocabulary, possible, allowed, lists)
    past = {} if history is None else read_history(history, lists.notes)
    game = Game(
        name=name,
        answers=tuple(possible),
        guesses=tuple(allowed),
        mode=mode,
        max_guesses=max_guesses or usual_limit,
        weights=integers,
        notes=tuple(dict.fromkeys(lists.notes)),
        vocabulary=advised,
        candidates_only=vocabularies.candidates_only_in(vocabulary, possible),
        safe=bool(safe),
        feedback=feedback,
        spellings=lists.accented(allowed),
        excluded=excluded,
    )
    if history is None:
        return game
    from wordle_tree.game.likelihood import weigh

    return weigh(game, {day: lists.spell(word) for day, word in past.items()}, parse_day(date))


def read_history(source: HistorySource, notes: list[str]) -> dict[datetime.date, str]:
    """The answers by their days, from a path or a mapping."""
    from wordle_tree.formats.reading.dates import read_dated
    from wordle_tree.formats.reading.lists import given_entries

    if isinstance(source, str | os.PathLike):
        return read_dated(source, notes)
    if not isinstance(source, Mapping):
        raise InputError(f"history must be a path or a dict, not {type(source).__name__}")
    held = {e.cells["word"]: e.word for e in given_entries(source.values(), "the history", notes)}
    return {parse_day(d, "a day of the history"): held[w] for d, w in source.items() if w in held}


class _ListReader:
    """Reads one game's lists. The answers come first, and decide the length and the spelling."""

    def __init__(self, length: int | None, fold_accents: bool, letters_only: bool) -> None:
        self.length, self._fold_accents, self._letters_only = length, fold_accents, letters_only
        self.notes: list[str] = []
        self._as_written: dict[str, str] = {}
        self._final_sigma = ""

    def spell(self, word: str) -> str:
        """The word as the game holds it."""
        if self._fold_accents:
            return without_accents(word)
        # Greek in capitals has one sigma, and in lower case two.
        return word[:-1] + self._final_sigma if self._final_sigma and word[-1] in "σς" else word

    def read(self, source: WordSource, role: str) -> tuple[str, list[str]]:
        """The list's name for messages, and its words. `role` is the name of its option."""
        from wordle_tree.formats.reading.lists import read_words

        label = str(source) if isinstance(source, str | os.PathLike) else f"the list for {role}"
        return label, read_words(source, label, self.notes, self.length, f"--{role}")

    def playable_words(self, source: WordSource, role: str) -> list[str]:
        """The distinct answers or guesses, sorted, as the game holds them."""
        label, words = self.read(source, role)
        words = self._of_length(words, label)
        if joined := set(filter(re.compile(r"[^\W\d]['-][^\W\d]").search, words)):
            some = f"{len(joined):,} with an apostrophe or hyphen ({name_some(sorted(joined))})"
            kept = f"kept {some}; --letters-only leaves them out"
            self.notes.append(f"{label}: {f'left out {some}' if self._letters_only else kept}")
            words = [word for word in words if not (self._letters_only and word in joined)]
        if not words and role == "answers":
            raise InputError(f"{label} has no words of letters alone: leave out --letters-only")
        if not self._as_written and len(sigmas := {word[-1] for word in words} & {"σ", "ς"}) == 1:
            self._final_sigma = sigmas.pop()
        held = [self.spell(word) for word in words]
        # Where two spellings become one word, the first is the one that is shown.
        self._as_written = dict(zip(held[::-1], words[::-1], strict=True)) | self._as_written
        if merged := len(held) - len(set(held)):
            self.notes.append(f"{label}: merged {merged:,} words with others of the same letters")
        return sorted(set(held))

    def accented(self, words: Sequence[str]) -> tuple[str, ...]:
        """The original spellings of the words that lost their accents, for `Game.spellings`."""
        folded = words if self._fold_accents else ()
        return tuple(self._as_written[w] for w in folded if self._as_written.get(w, w) != w)

    def _of_length(self, words: list[str], label: str) -> list[str]:
        if not words:
            raise InputError(f"{label} holds no words: write one word a line")
        counts = Counter(map(len, words))
        found = ", ".join(f"{counts[size]:,} of length {size}" for size in sorted(counts)[:12])
        if not self.length and len(counts) > 1:
            rarest = counts.most_common()[-1][0]
            odd = [word for word in words if len(word) == rarest]
            cure = f", or correct {name_some(odd)}" if len(counts) <= 3 and len(odd) <= 5 else ""
            raise InputError(f"{label} mixes word lengths ({found}): choose a --length{cure}")
        self.length = length = self.length or len(words[0])
        if not limits.MIN_WORD_LENGTH <= length <= limits.MAX_WORD_LENGTH:
            supported = f"lengths from {limits.MIN_WORD_LENGTH} to {limits.MAX_WORD_LENGTH}"
            raise InputError(f"{label}: words of length {length:,} cannot be used; use {supported}")
        if length not in counts:
            raise InputError(f"{label} has no words of length {length} ({found}): check the list")
        if others := [word for word in words if len(word) != length]:
            left = f"left out {len(others):,} of other lengths ({name_some(others)})"
            self.notes.append(f"{label}: took {counts[length]:,} of length {length} and {left}")
        return [word for word in words if len(word) == length]


def _answers_and_guesses(
    name: str, answers: WordSource | None, guesses: WordSource | None, lists: _ListReader
) -> tuple[Sequence[str], Sequence[str]]:
    """The two lists of the bundled game `name`, with the user's own in their place."""
    possible: Sequence[str]
    possible, bundled = bundled_lists(name)
    if answers is not None:
        possible = lists.playable_words(answers, "answers")
    elif lists.length not in (None, len(possible[0])):
        cure = f"for --length {lists.length}, give a list with --answers"
        raise InputError(f"the words of {name} have {len(possible[0])} letters: {cure}")
    lists.length = len(possible[0])
    if isinstance(guesses, str) and guesses == "answers":
        return possible, possible
    if guesses is not None:
        allowed = sorted({*lists.playable_words(guesses, "guesses"), *possible})
        if len(allowed) > limits.MAX_WORDS:
            raise InputError(f"the lists hold more than {limits.MAX_WORDS:,} words, the limit")
        return possible, allowed
    if answers is None:
        return possible, bundled
    if unknown := sorted(set(possible).difference(bundled)):
        cause = f"{name} does not allow {name_some(unknown)}; --guesses FILE allows more"
        lists.notes.append(f"only the answers may be guessed, because {cause}")
        return possible, possible
    lists.notes.append(f"the {len(bundled):,} guesses of {name} include every answer, so are kept")
    return possible, bundled


def _without(
    source: WordSource, answers: Sequence[str], lists: _ListReader
) -> tuple[list[str], frozenset[str]]:
    """The answers that are left, and the words that the source excludes."""
    label, words = lists.read(source, "exclude")
    excluded = frozenset(map(lists.spell, words))
    if not (kept := [answer for answer in answers if answer not in excluded]):
        raise InputError(f"{label} excludes every answer: leave at least one")
    message = f"{label}: excluded {len(answers) - len(kept):,} of the {len(answers):,} answers"
    if others := sorted(excluded.difference(answers)):
        message += f"; not among the answers anyway: {name_some(others)}"
    lists.notes.append(message)
    return kept, excluded


def _vocabulary(
    source: WordSource, answers: Sequence[str], guesses: Sequence[str], lists: _ListReader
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
