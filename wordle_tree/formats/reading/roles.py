"""Taking each of a game's lists for its role, and spelling them alike so that they match."""

import os
import re
from collections import Counter
from collections.abc import Iterable

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.lists import WordSource, read_words
from wordle_tree.game.limits import MAX_WORD_LENGTH, MIN_WORD_LENGTH
from wordle_tree.game.words import name_some, without_accents

_JOINED = re.compile(r"[^\W\d]['-][^\W\d]")


class Lists:
    """Reads one game's lists. The answers come first, and decide the length and the spelling."""

    def __init__(self, length: int | None, fold_accents: bool, letters_only: bool) -> None:
        self.length, self._fold_accents, self._letters_only = length, fold_accents, letters_only
        self.notes: list[str] = []
        self._written: dict[str, str] = {}
        self._last_sigma = ""

    def spell(self, word: str) -> str:
        """The word as the game holds it."""
        if self._fold_accents:
            return without_accents(word)
        # Greek in capitals has one sigma, and in lower case two.
        return word[:-1] + self._last_sigma if self._last_sigma and word[-1] in "σς" else word

    def read(self, source: WordSource, role: str) -> tuple[str, list[str]]:
        """What messages call the list that the option --`role` gave, and its words."""
        label = str(source) if isinstance(source, str | os.PathLike) else f"the list for {role}"
        return label, read_words(source, label, self.notes, self.length, f"--{role}")

    def take(self, source: WordSource, role: str) -> list[str]:
        """The distinct answers or guesses, sorted, as the game holds them."""
        label, words = self.read(source, role)
        words = self._of_length(words, label)
        if joined := set(filter(_JOINED.search, words)):
            some = f"{len(joined):,} with an apostrophe or hyphen ({name_some(sorted(joined))})"
            kept = f"kept {some}; --letters-only leaves them out"
            self.notes.append(f"{label}: {f'left out {some}' if self._letters_only else kept}")
            words = [word for word in words if not (self._letters_only and word in joined)]
        if not words and role == "answers":
            raise InputError(f"{label} has no words of letters alone: leave out --letters-only")
        if not self._written and len(sigmas := {word[-1] for word in words} & {"σ", "ς"}) == 1:
            self._last_sigma = sigmas.pop()
        held = [self.spell(word) for word in words]
        self._written = dict(zip(held[::-1], words[::-1], strict=True)) | self._written
        if merged := len(held) - len(set(held)):
            self.notes.append(f"{label}: merged {merged:,} words with others of the same letters")
        return sorted(set(held))

    def accented(self, words: Iterable[str]) -> tuple[str, ...]:
        """How those of the words that lost accents were written: `Game.spellings`."""
        folded = words if self._fold_accents else ()
        return tuple(self._written[w] for w in folded if self._written.get(w, w) != w)

    def _of_length(self, words: list[str], label: str) -> list[str]:
        if not words:
            raise InputError(f"{label} holds no words: write one word a line")
        counts = Counter(map(len, words))
        found = ", ".join(f"{counts[size]:,} of length {size}" for size in sorted(counts)[:12])
        if not self.length and len(counts) > 1:
            rarest = counts.most_common()[-1][0]
            odd = [word for word in words if len(word) == rarest]
            cure = f", or correct {name_some(odd)}" * (len(counts) <= 3 and len(odd) <= 5)
            raise InputError(f"{label} mixes word lengths ({found}): choose a --length{cure}")
        self.length = length = self.length or len(words[0])
        if not MIN_WORD_LENGTH <= length <= MAX_WORD_LENGTH:
            limits = f"lengths from {MIN_WORD_LENGTH} to {MAX_WORD_LENGTH} are supported"
            raise InputError(f"{label} has words of length {length:,}; {limits}")
        if length not in counts:
            raise InputError(f"{label} has no words of length {length} ({found}): check the list")
        if others := [word for word in words if len(word) != length]:
            left = f"left out {len(others):,} of other lengths ({name_some(others)})"
            self.notes.append(f"{label}: took {counts[length]:,} of length {length} and {left}")
        return [word for word in words if len(word) == length]
