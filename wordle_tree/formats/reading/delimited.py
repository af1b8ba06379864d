"""Lists written as plain words or as rows and columns, such as CSV."""

import csv
import io
import re
from collections.abc import Iterable, Iterator
from itertools import chain, islice

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.cells import DATE, SAMPLE_ROWS, Cells
from wordle_tree.formats.reading.layout import find_layout
from wordle_tree.formats.reading.table import Record, Table, check_count
from wordle_tree.game.limits import MAX_WORDS
from wordle_tree.game.words import quote

Line = tuple[int, str]

DELIMITERS = "\t;,|: "
_SAMPLE_WIDTH = 10_000
# No comment starts inside quotes, at a column headed "#" or "Puzzle #", or at "Wordle #123".
_NO_COMMENT = r'"[^"]*+"|[^#"]++|(?<!\s)#|(?<=\t)#$|#(?=[\d,;|]| \||[^\t]{0,40}\t)'
_BEFORE_COMMENT = re.compile(rf"\s*+(?=//|#(?![,;\t]\w))|(?>(?:{_NO_COMMENT})*)(?=#)")
_NO_CONTENT = re.compile(r'[\s,;|"]*+|"?sep=."?\s*|[\s:]*+\|[\s|:-]*+', re.IGNORECASE)
_TOKEN = re.compile(r'" *+[^\s,;|"]++ *+"(?![^\s,;|])|[^\s,;|]+')
_SPACED_CELL = re.compile(rf"(?:{DATE.pattern})(?!\S)|[^\s|]+", re.IGNORECASE)


def content_lines(text: str, label: str) -> Iterator[Line]:
    """The lines that hold something, numbered and without their comments."""
    if text.count("\n") > MAX_WORDS:  # Counting lines is far quicker than reading them.
        starts = islice(re.finditer(r"\n\w", text), 2 * MAX_WORDS)
        check_count(sum(1 for _ in starts) - SAMPLE_ROWS, label)
    for number, line in enumerate(io.StringIO(text), 1):
        if len(line := line.rstrip("\n")) > MAX_WORDS:
            check_count(max(line.count('"') // 2, *map(line.count, DELIMITERS)), label)
        if ("#" in line or "//" in line) and (before := _BEFORE_COMMENT.match(line)):
            line = before[0]
        if not _NO_CONTENT.fullmatch(line):
            yield number, line


def parse_delimited(text: str, label: str, weighted: bool, notes: list[str]) -> Table:
    """The file's table. If `weighted`, two columns of numbers are words and their weights."""
    lines = content_lines(text, label)
    sample = list(islice(lines, SAMPLE_ROWS))
    cuts = {mark: [cut_line(line, mark) for _, line in sample] for mark in (*DELIMITERS, "")}
    mark, start, header = find_layout(cuts, [f"{label}, line {n}" for n, _ in sample], weighted)
    if start:
        taken = "the header of the words" if header else "a title"
        above = ", and what is above it as a title" * (start > 1)
        number, line = sample[start - 1]
        notes.append(f"{label}: took {quote(line.strip())} on line {number} as {taken}{above}")
    body = chain(sample[start:], lines)
    if mark:
        return Table.of(table_rows(body, mark, header, label), label, mark)
    return Table.of(((f"line {n}", {"1": w}) for n, line in body for w in tokens(line)), label)


def table_rows(lines: Iterable[Line], mark: str, header: Cells, label: str) -> Iterator[Record]:
    """The rows, with their cells under the header's names or, failing those, under numbers."""
    places = {cell: index for index, cell in reversed(list(enumerate(header))) if cell}
    names = [cell if places.get(cell) == n else f"#{n + 1}" for n, cell in enumerate(header)]
    for number, row in _cut(lines, mark, label):
        if row == header:
            continue  # Files that were joined repeat it.
        names = names or [str(index + 1) for index in range(max(2, len(row)))]
        if len(row) > len(names):
            cure = f"put quotes around a cell that holds {mark!r}" if mark != " " else "correct it"
            raise InputError(
                f"{label}, line {number}: {quote(mark.join(row))} is unlike the {len(names)} "
                f"columns above it; start a note with #, or {cure}"
            )
        yield f"line {number}", dict(zip(names, row, strict=False))


def _cut(lines: Iterable[Line], delimiter: str, label: str) -> Iterator[tuple[int, Cells]]:
    """Each row's first line and its cells, without the empty ones at its end."""
    remaining = iter(lines)
    for number, line in remaining:
        if delimiter == " ":
            row = _SPACED_CELL.findall(line)
        else:
            # The reader takes more lines only while a quote is open, and None stops it.
            more = chain([line], (f" {text}" for _, text in remaining), [None])
            try:
                row = next(csv.reader(more, delimiter=delimiter, skipinitialspace=True))  # type: ignore[arg-type]
            except csv.Error:
                fault = "a quote is never closed, or a cell is too long; correct it"
                raise InputError(f"{label}, line {number}: {fault}") from None
        row = [_unquote(cell.strip()) for cell in row]
        while row and not row[-1]:
            row.pop()
        yield number, row


def cut_line(line: str, delimiter: str) -> Cells:
    """The first cells of a line by itself. A second line closes any quote that it leaves open."""
    start = line.lstrip(" ")[:_SAMPLE_WIDTH]
    return next(_cut([(0, start), (0, '"')], delimiter, ""))[1] if delimiter else [*tokens(start)]


def tokens(line: str) -> Iterator[str]:
    return (_unquote(match[0]).strip() for match in _TOKEN.finditer(line))


def _unquote(cell: str) -> str:
    return cell[1:-1] if len(cell) > 2 and cell[0] + cell[-1] in ('""', "''", "“”", "‘’") else cell
