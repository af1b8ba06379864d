"""Word files written as plain lists or as tables, such as CSV.

The first lines decide the layout: a table under a header that names the words, a table known by
its column of words beside columns of numbers, or else a plain list in which everything is a word.
"""

import csv
import io
import re
from collections import Counter
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

from wordle_tree.errors import InputError
from wordle_tree.game.table import (
    OTHER_COLUMNS,
    WEIGHT_COLUMNS,
    Entry,
    Table,
    check_count,
    column_name,
    find_weight_column,
    find_word_column,
)
from wordle_tree.game.words import is_word, normalise, quote

_DELIMITERS = ("\t", ";", ",", "|", ":", " ")
_MAX_TITLE_LINES = 10
_SAMPLE_LINES = 60
_LONGEST_ROW = 10_000

_COMMENT = re.compile(r"^\s*+(?://|#(?![,;\t]\w))|(?<=\s)#(?=\s|[^\W\d])")
_SEPARATOR_HINT = re.compile(r'"?sep=."?\s*', re.IGNORECASE)
_CONTENT = re.compile(r'[^\s,;|"]')
_TOKEN = re.compile(r"[^\s,;|]+")
_NUMERIC = re.compile(r"[-+−#$]?[.,]?\d[\d\s.,'’_:/-]*(?:[eE][-+]?\d+)?\s*%?")
_QUOTES = ('""', "''", "“”", "‘’")


class _Line(NamedTuple):
    number: int
    text: str


class _Layout(NamedTuple):
    """Where a table's rows start among the lines, and how to cut them."""

    start: int
    delimiter: str
    header: list[str]
    word_column: int


def parse_delimited(text: str, label: str, weighted: bool, notes: list[str]) -> Table:
    """The entries of a plain list or a table. Their weights are read only if `weighted`."""
    lines = _lines(text)
    sample = list(islice(lines, _SAMPLE_LINES))
    layout = _named_layout(sample) or _unnamed_layout(sample, weighted)
    if layout is None:
        return Table(_collect(_plain_entries(chain(sample, lines)), label))
    if layout.header:
        notes.append(_describe_header(sample, layout, label))
    body = sample[layout.start :]
    if len(layout.header) == 1:
        return Table(_collect(_plain_entries(chain(body, lines)), label))
    weight_column = _weight_column(body, layout, label) if weighted else None
    entries = _row_entries(chain(body, lines), layout, weight_column, label)
    return Table(_collect(entries, label), layout.delimiter)


def _lines(text: str) -> Iterator[_Line]:
    """The lines that hold something, without their comments."""
    for number, line in enumerate(io.StringIO(text), 1):
        if ("#" in line or "//" in line) and (comment := _COMMENT.search(line)):
            line = line[: comment.start()]
        if _CONTENT.search(line) and not _SEPARATOR_HINT.fullmatch(line):
            yield _Line(number, line.rstrip("\n"))


def _collect(entries: Iterable[Entry], label: str) -> list[Entry]:
    collected = []
    for entry in entries:
        collected.append(entry)
        check_count(len(collected), label)
    return collected


def _plain_entries(lines: Iterable[_Line]) -> Iterator[Entry]:
    for line in lines:
        for match in _TOKEN.finditer(line.text):
            yield Entry(line.number, _unquote(match[0]))


def _unquote(token: str) -> str:
    return token[1:-1] if len(token) > 2 and token[0] + token[-1] in _QUOTES else token


def _cells(text: str, delimiter: str) -> list[str]:
    """A row's cells, without the empty ones at its end. A row that is not valid CSV is one cell."""
    if delimiter == " ":
        cells = text.split()
    elif '"' not in text:
        cells = text.split(delimiter)
    else:
        try:
            cells = next(csv.reader([text], delimiter=delimiter, skipinitialspace=True))
        except csv.Error:
            cells = [text]
    cells = [_unquote(cell.strip()) for cell in cells]
    while cells and not cells[-1]:
        cells.pop()
    return cells


def _is_numeric(cell: str) -> bool:
    """Whether the cell is a number or a date."""
    return bool(_NUMERIC.fullmatch(cell))


def _column(rows: list[list[str]], index: int) -> list[str]:
    return [row[index] for row in rows if index < len(row) and row[index]]


def _mostly(truths: Iterable[bool]) -> bool:
    counts = Counter(truths)
    return counts[True] > counts[False]


def _splittings(sample: list[_Line]) -> Iterator[tuple[str, list[list[str]]]]:
    """The sample cut into rows by each delimiter in turn."""
    if all(len(line.text) <= _LONGEST_ROW for line in sample):
        for delimiter in _DELIMITERS:
            yield delimiter, [_cells(line.text, delimiter) for line in sample]


def _named_layout(sample: list[_Line]) -> _Layout | None:
    """The layout under a header that names the column of words."""
    for delimiter, rows in _splittings(sample):
        for index, header in enumerate(rows[: _MAX_TITLE_LINES + 1]):
            column = find_word_column(header)
            if column is None or not _is_header(header, column, rows[index + 1 :], delimiter):
                continue
            words = _column(rows[index + 1 :], column)
            if _are_titles(sample[:index], words, certain=len(header) > 1):
                return _Layout(index + 1, delimiter, header, column)
    return None


def _is_header(cells: list[str], column: int, below: list[list[str]], delimiter: str) -> bool:
    """Whether a row with a cell such as "words" is a header, and not a row of words."""
    names = [column_name(cell) for cell in cells]
    if any(map(_is_numeric, cells)):
        return False
    if len(cells) == 1:
        if not cells[0].rstrip(":").isalpha() or _mostly(len(row) > 1 for row in below):
            return False
        if names[0] in ("word", "words"):
            return True
        # "guess" and "answer" are words too, in a list that has others of their length.
        tokens = _TOKEN.findall(" ".join(_column(below, 0)))
        return all(len(normalise(_unquote(token))) != len(cells[0]) for token in tokens)
    if delimiter != " " and len(set(map(len, cells))) > 1:
        if not set(names).isdisjoint(WEIGHT_COLUMNS + OTHER_COLUMNS):
            return True
    elif below and not _mostly(len(row) == len(cells) for row in below):
        return False
    if not below:
        return names[0] == "word" and names[1] in WEIGHT_COLUMNS
    others = [cell for row in below for index, cell in enumerate(row) if index != column]
    lengths = set(map(len, _column(below, column)))
    if len(lengths) == 1 and _mostly(len(cell) not in lengths for cell in others):
        return True
    return not all(cell.isalpha() for cell in others) and _mostly(len(row) > 1 for row in below)


def _are_titles(lines: list[_Line], words: list[str], certain: bool) -> bool:
    """Whether the lines above a header are a title, and not the start of a list of words."""
    lengths = {len(normalise(word)) for word in words}
    for line in lines:
        tokens = [normalise(entry.word) for entry in _plain_entries([line])]
        if all(map(is_word, tokens)):
            like_the_rest = len(lengths) != 1 or all(len(token) in lengths for token in tokens)
            if like_the_rest and not certain:
                return False
    return True


def _unnamed_layout(sample: list[_Line], weighted: bool) -> _Layout | None:
    """The layout of a column of words beside columns of numbers, under any header or none."""
    for delimiter, rows in _splittings(sample):
        start = next((index for index, row in enumerate(rows) if _has_number(row)), len(rows))
        body = rows[start:]
        if start > _MAX_TITLE_LINES + 1 or not _mostly(len(row) > 1 for row in body):
            continue
        column = _word_column(body, weighted)
        if column is None:
            continue
        above = rows[start - 1] if start else []
        if len(above) > 1 and not _looks_like_a_row(above, body, column):
            return _Layout(start, delimiter, above, column)
        return _Layout(0, delimiter, [], column)
    return None


def _has_number(row: list[str]) -> bool:
    return len(row) > 1 and any(map(_is_numeric, row))


def _looks_like_a_row(row: list[str], body: list[list[str]], column: int) -> bool:
    """Whether a row without a number is data with a bad weight, and not a header."""
    gaps = {"", "nan", "na", "n a", "null", "none", "inf"}
    others = [cell for index, cell in enumerate(row) if index != column]
    return len(row) == len(body[0]) and all(column_name(cell) in gaps for cell in others)


def _word_column(rows: list[list[str]], weighted: bool) -> int | None:
    """The one column that is not numbers. Where words are numbers too, the first of two."""
    width = Counter(map(len, rows)).most_common(1)[0][0]
    columns = {index: cells for index in range(width) if (cells := _column(rows, index))}
    words = [index for index, cells in columns.items() if not _mostly(map(_is_numeric, cells))]
    if len(words) == 1 and len(columns) > 1:
        return words[0] if _mostly(is_word(normalise(cell)) for cell in columns[words[0]]) else None
    if not words and list(columns) == [0, 1]:
        lengths = [set(map(len, cells)) for cells in columns.values()]
        if weighted or (len(lengths[0]) == 1 and lengths[0] != lengths[1]):
            return 0
    return None


def _describe_header(sample: list[_Line], layout: _Layout, label: str) -> str:
    line = sample[layout.start - 1]
    title = ", and what is above it as a title" if layout.start > 1 else ""
    return f"{label}: took line {line.number}, {quote(line.text.strip())}, as a header{title}"


def _weight_column(body: list[_Line], layout: _Layout, label: str) -> int | None:
    rows = [_cells(line.text, layout.delimiter) for line in body]
    numeric = [
        index
        for index in range(len(layout.header) or max(map(len, rows)))
        if index != layout.word_column and _mostly(map(_is_numeric, _column(rows, index)))
    ]
    return find_weight_column(layout.header, numeric, label)


def _row_entries(
    lines: Iterable[_Line], layout: _Layout, weight_column: int | None, label: str
) -> Iterator[Entry]:
    width = len(layout.header)
    for line in lines:
        cells = _cells(line.text, layout.delimiter)
        if cells == layout.header:
            continue  # Files that were joined repeat it.
        width = width or max(len(cells), 2)
        if len(cells) > width and (weight_column is not None or not layout.header):
            raise InputError(
                f"{label}, line {line.number}: {quote(line.text)} has {len(cells)} columns, not "
                f"{width}; put quotes around a cell that holds {layout.delimiter!r}"
            )
        cells += [""] * (max(width, layout.word_column + 1, (weight_column or 0) + 1) - len(cells))
        weight = None if weight_column is None else cells[weight_column]
        yield Entry(line.number, cells[layout.word_column], weight)
