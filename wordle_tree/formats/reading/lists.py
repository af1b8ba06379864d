"""Reading a list of words from a file in any of its forms, or from Python."""

import os
import re
from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from wordle_tree.errors import InputError
from wordle_tree.files import split_choice
from wordle_tree.formats.reading import WordSource
from wordle_tree.formats.reading.cells import LONGEST_CELL, column_name, is_several_words
from wordle_tree.formats.reading.numbers import is_sum
from wordle_tree.formats.reading.table import Entry, Table, check_count, find_words
from wordle_tree.formats.reading.text import read_text
from wordle_tree.game.limits import MAX_WORDS
from wordle_tree.game.words import is_word, name_some, normalise_all, quote

_ISO_DATE = re.compile(r"(?:19|20)\d\d-\d\d-\d\d$")  # It would pass for a subtraction.


class WordFile(NamedTuple):
    """A file's name and checked entries, where their words were, and the names after its own."""

    label: str
    entries: list[Entry]
    table: Table
    column: str
    chosen: list[str]


def read_words(
    source: WordSource, label: str, notes: list[str], length: int | None = None, option: str = ""
) -> list[str]:
    """The distinct words of a list, sorted, of whatever lengths.

    Messages call the list `label`, and the `option` that gave it. Once a `length` is wanted, a
    dictionary of several lengths may also hold entries that are not words.
    """
    if isinstance(source, str | os.PathLike):
        entries = read_file(source, notes, length, option).entries
    else:
        entries = given_entries(source, label, notes, length)
    return sorted({entry.word for entry in entries})


def read_file(
    source: str | os.PathLike[str], notes: list[str], length: int | None = None, option: str = ""
) -> WordFile:
    """The entries of FILE or FILE:NAME, with their words checked and normalised."""
    from wordle_tree.formats.reading import (  # A bundled game does not wait.
        delimited,
        literal,
        nested,
    )

    label, chosen = split_choice(source)
    text = read_text(label, notes)
    if not chosen and (words := _plain_words(text)):
        return WordFile(label, [Entry("", word, {}) for word in words], Table(), "", [])
    if literal.is_script(text):
        tables = nested.parse_literals(text, label)
    else:
        tables = [delimited.parse_delimited(text, label, option == "--weights", notes)]
    found = find_words(tables, chosen, label, option)
    entries = [Entry(at, row.get(key, ""), row) for table, key in found for at, row in table.rows]
    table, column = found[0] if found else (Table(), "")
    if _ends_with_total(entries):
        notes.append(f"{label}: took {entries.pop().place} as the sum of the rows, not a word")
    return WordFile(label, _checked(entries, label, notes, length), table, column, chosen)


def _plain_words(text: str) -> list[str]:
    """A shortcut for the commonest file: a word on each line, all of one length, and no header."""
    lines = text.rstrip().split("\n", MAX_WORDS)
    is_plain = "".join(lines).isalpha() and set(map(len, lines)) == {len(lines[0][:LONGEST_CELL])}
    return normalise_all(lines) if is_plain and lines[0].lower() not in ("word", "words") else []


def given_entries(
    words: Iterable[str], label: str, notes: list[str], length: int | None = None
) -> list[Entry]:
    """Words from Python, checked and normalised. The cell "word" holds each as it was given."""
    if not isinstance(words, Iterable):
        raise InputError(f"{label} must be a path or words, not {type(words).__name__}")
    entries = []
    for place, word in enumerate(words, 1):
        check_count(place, label)
        if not isinstance(word, str):
            raise InputError(f"{label}, item {place}: expected a str, not {type(word).__name__}")
        entries.append(Entry(f"item {place}", word, {"word": word}))
    return _checked(entries, label, notes, length)


def _ends_with_total(entries: list[Entry]) -> bool:
    """Whether the last row is a spreadsheet's sum. TOTAL is also a word, so it must add up."""
    if len(entries) < 3 or column_name(entries[-1].word) not in ("total", "grand total", "sum"):
        return False
    *parts, last = (entry.cells for entry in entries)
    columns = (([row.get(name, "") for row in parts], last[name]) for name in list(last)[:9])
    is_plain = entries[-1].word.islower()  # Then 1, 2 and 3 only number the rows.
    return any(is_sum(end, top) for top, end in columns if not (is_plain and end == "3"))


def _checked(entries: list[Entry], label: str, notes: list[str], length: int | None) -> list[Entry]:
    words = normalise_all([each.word if len(each.word) <= LONGEST_CELL else "" for each in entries])
    has_letters = 2 * sum(map(str.isalpha, words)) >= sum(map(is_word, words))
    kept, faulty = [], []
    for entry, word in zip(entries, words, strict=True):
        if is_word(word) and not (has_letters and word.isdigit()) and not _ISO_DATE.match(word):
            kept.append(Entry(entry.place, word, entry.cells))
        elif set(word) != {"*"}:
            faulty.append(entry)
    if stars := len(entries) - len(kept) - len(faulty):
        notes.append(f"{label}: left out {stars:,} placeholders made of *")
    # A dictionary has abbreviations and the like. If nine in ten have one length, it is damage.
    sizes = Counter(len(entry.word) for entry in kept)
    is_dictionary = len(faulty) < len(kept) and 10 * max(sizes.values()) <= 9 * len(kept)
    if faulty and not (is_dictionary and length):
        raise _not_a_word(faulty[0], label, is_dictionary)
    if faulty:
        some = name_some([entry.word for entry in faulty])
        notes.append(f"{label}: left out {len(faulty):,} entries that are not words ({some})")
    return kept


def _not_a_word(entry: Entry, label: str, is_dictionary: bool) -> InputError:
    if entry.word.isdigit():
        fault = f'{quote(entry.word)} is a number among words; remove it, or head the words "word"'
    elif is_several_words(entry.word):
        fault = f"{quote(entry.word)} is several words in one value; give each its own"
    else:
        fault = f"{quote(entry.word)} is not a word" if entry.word else "the word is missing"
        fault += "; correct it, or make the line a # comment"
    cure = ", or take the words of one --length" * is_dictionary
    return InputError(f"{label}, {entry.place}: {fault}{cure}")
