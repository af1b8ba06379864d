"""What a cell of a table looks like: a word, a number, a date, or the name of a column."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from wordle_tree.game.words import is_word, normalise

WORD_COLUMNS = (
    *("word", "words", "answer", "answers", "solution", "solutions", "guess", "guesses"),
    *("term", "wort", "palabra", "mot", "parola", "palavra", "kelime", "слово", "λέξη"),
)
"""The names of a column of words, best first."""
WEIGHT_COLUMNS = (
    *("weight", "probability", "prob", "prior", "likelihood"),
    *("occurrence", "frequency", "freq", "count"),
)
OTHER_COLUMNS = ("day", "date", "id", "index", "rank", "number", "no", "game", "puzzle", "wordle")
"""The names of columns that may hold numbers but never weights."""
LONGEST_CELL = 200
SAMPLE_ROWS = 60
MOST_ABOVE = 11  # Ten lines of title, and a header.

Cells = list[str]
Name = TypeVar("Name")

_MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]{0,6}\.?"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?,? )?"
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|{_MONTH} {_DAY},? \d{{4}}|{_DAY}[ -]{_MONTH},?(?: \d{{4}}|-(?:\d\d){{1,2}}))"
    r"(?:[T ]\d\d?:\d\d[\d:.+Z-]*(?: [ap]m)?)?",
    re.IGNORECASE,
)
_NUMBER = re.compile(r"[-+−#$]?[.,]?\d[\d\s.,'’_:/-]*+(?:[eE][-+]?\d+)?\s*%?")


def is_date(cell: str) -> bool:
    return bool(DATE.fullmatch(cell))


def is_numeric(cell: str) -> bool:
    """Whether the cell is a number or a date."""
    return bool(_NUMBER.fullmatch(cell)) or is_date(cell)


def is_wordlike(cell: str) -> bool:
    """Whether the cell is a word of two letters or more that could not be a number."""
    return 1 < len(cell) <= LONGEST_CELL and not is_numeric(cell) and is_word(normalise(cell))


def is_several_words(cell: str) -> bool:
    """Whether the cell is a list, such as "crane,moist", and not a phrase."""
    words = re.findall(r"\w+", cell[:LONGEST_CELL])
    is_list = len(words) > 2 - ("," in cell) and all(map(is_wordlike, words[:-1]))
    return is_list and len(lengths(words[:-1] if len(cell) > LONGEST_CELL else words)) == 1


def most(truths: Iterable[object]) -> bool:
    """Whether more than half are true. Going by most cells blames a fault on its own row."""
    return sum(1 if truth else -1 for truth in truths) > 0


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Whether at least half of the cells pass."""
    return bool(cells) and 2 * len(list(filter(test, cells))) >= len(cells)


def repeats(cells: Sequence[str]) -> bool:
    """Whether few of the cells differ, as with parts of speech or names of months."""
    return 2 * len(set(cells)) <= len(cells)


def columns_of(rows: Iterable[Iterable[tuple[Name, str]]]) -> dict[Name, Cells]:
    """The first cells of each column that are not empty."""
    columns: dict[Name, Cells] = {}
    for row in rows:
        for name, cell in row:
            if cell and len(columns.setdefault(name, [])) < SAMPLE_ROWS:
                columns[name].append(cell)
    return columns


def lengths(cells: Sequence[str]) -> set[int]:
    return {len(normalise(cell)) for cell in cells}


def column_name(cell: str) -> str:
    """A header cell as the lists of column names spell it."""
    return " ".join(re.findall(r"[^\W_]+", normalise(cell[:LONGEST_CELL])))


def named_for_words(header: Sequence[str]) -> str | None:
    """The cell of a header that names the words, if one does."""
    names = {column_name(cell): cell for cell in reversed(header)}
    return next((names[name] for name in WORD_COLUMNS if name in names), None)
