"""The table that every form of file becomes, what its cells hold, and cutting text into cells."""

import csv
import io
import re
from collections.abc import Callable, Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from fractions import Fraction
from functools import cached_property
from itertools import chain

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_WORDS
from wordle_tree.game.words import is_word, name_some, normalise, quote

WORD_COLUMNS = (
    *("word", "words", "answer", "answers", "solution", "solutions", "guess", "guesses"),
    *("term", "wort", "palabra", "mot", "parola", "palavra", "kelime", "слово", "λέξη"),
)
"""The headers of a column of words, best first."""
DELIMITERS = "\t;,|: "
DATE_ORDERS = ("dmy", "mdy", "ymd")
LONGEST_CELL = 200
SAMPLE_ROWS = 60
"""What a column holds is judged by this many of its cells."""
TOP_LINES = 11
"""Ten lines of title and a header may stand above the rows."""
MAX_COLUMNS = 1000

Line = tuple[int, str]
"""A line's number and its text."""
Record = tuple[str, dict[str, str]]
"""A row's place for messages, such as "line 3", and its cells by the names of their columns."""

MONTH = r"(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)"
_DAY = r"\d\d?(?:st|nd|rd|th|\.)?"
DATE = re.compile(
    r"(?:(?:mon|tue|wed|thu|fri|sat|sun)(?:[a-z]{0,3}day)?,? )?"
    r"(?:\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.](?:\d\d){1,2}"
    rf"|{MONTH}[a-z]{{0,6}}\.? {_DAY},? \d{{4}}"
    rf"|{_DAY}[ -]{MONTH}[a-z]{{0,6}}\.?,?(?: \d{{4}}|-(?:\d\d){{1,2}}))"
    r"(?:[T ]\d\d?:\d\d[\d:.+Z-]*(?: [ap]m)?)?",
    re.IGNORECASE,
)
"""A date in numbers or with its month's name, perhaps after its weekday and before a time."""
_NUMBER = re.compile(r"[-+−#$]?[.,]?\d[\d\s.,'’_:/-]*+(?:[eE][-+]?\d+)?\s*%?")
_DECIMALS = {
    point: re.compile(
        rf"\+?(?=[{point}]?\d)(?P<whole>[1-9]\d{{0,2}}(?:[{comma}\s'’_]\d{{3}})+|\d*)"
        rf"(?:[{point}](?P<part>\d*))?(?P<power>[eE][-+]?\d{{1,3}})?\s*(?P<percent>%?)"
    )
    for point, comma in (".,", ",.")
}
# No comment starts inside quotes, at a column headed "#" or "Puzzle #", or at "Wordle #123".
_NO_COMMENT = r'"[^"]*+"|[^#"]++|(?<!\s)#|(?<=\t)#$|#(?=[\d,;|]| \||[^\t]{0,40}\t)'
_BEFORE_COMMENT = re.compile(rf"\s*+(?=//|#(?![,;\t]\w))|(?>(?:{_NO_COMMENT})*)(?=#)")
# Empty cells, Excel's line that names the delimiter, or the rule under a Markdown header.
_NO_CONTENT = re.compile(r'[\s,;|"]*+|"?sep=."?\s*|[\s:]*+\|[\s|:-]*+', re.IGNORECASE)
_TOKEN = re.compile(r'" *+[^\s,;|"]++ *+"(?![^\s,;|])|[^\s,;|]+')
_CELL_BETWEEN_SPACES = re.compile(rf"(?:{DATE.pattern})(?!\S)|[^\s|]+", re.IGNORECASE)


@dataclass
class Table:
    """Rows and their places. A column without a header is named by its number, from "1"."""

    rows: list[Record] = field(default_factory=list)
    name: str = ""
    delimiter: str = ","

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        """A sample of each column: its first cells that are not empty."""
        columns: dict[str, list[str]] = {}
        for _, row in self.rows:
            for name, cell in row.items():
                if cell and len(columns.setdefault(name, [])) < SAMPLE_ROWS:
                    columns[name].append(cell)
        return columns


def is_date(cell: str) -> bool:
    return bool(DATE.fullmatch(cell))


def is_numeric(cell: str) -> bool:
    """Whether the cell is a number or a date."""
    return bool(_NUMBER.fullmatch(cell)) or is_date(cell)


def is_wordlike(cell: str) -> bool:
    """Whether the cell is a word of two letters or more that could not be a number."""
    return 1 < len(cell) <= LONGEST_CELL and not is_numeric(cell) and is_word(normalise(cell))


def parse_number(cell: str, decimal_mark: str) -> Fraction | None:
    """The exact value of a number of 0 or more. The other mark or a space may group thousands."""
    if len(cell) > LONGEST_CELL or not (match := _DECIMALS[decimal_mark].fullmatch(cell.strip())):
        return None
    whole = re.sub(r"\D", "", match["whole"])
    value = Fraction(Decimal(f"0{whole}.{match['part'] or 0}{match['power'] or ''}"))
    return value / 100 if match["percent"] else value


def mostly(test: Callable[[str], object], cells: Sequence[str]) -> bool:
    """Whether at least half of the cells pass, so that a typo does not hide what a column is."""
    return bool(cells) and 2 * len(list(filter(test, cells))) >= len(cells)


def lengths(cells: Iterable[str]) -> set[int]:
    return {len(normalise(cell)) for cell in cells}


def column_name(header: str) -> str:
    """A header or key as plain words: "Hard_Mode" and "hardMode" are both "hard mode"."""
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", header[:LONGEST_CELL])
    return " ".join(re.findall(r"[^\W_]+", normalise(spaced)))


def word_header(header: Sequence[str]) -> str | None:
    """The cell of a header that names the column of words, if one does."""
    names = {column_name(cell): cell for cell in reversed(header)}
    return next((names[name] for name in WORD_COLUMNS if name in names), None)


def check_count(count: int, label: str) -> None:
    if count > MAX_WORDS:
        raise InputError(f"{label} has more than {MAX_WORDS:,} entries, the limit: shorten it")


def check_columns(chosen: Collection[str], tables: list[Table], label: str) -> None:
    """Refuse too many columns, and a name chosen as in FILE:NAME that the file does not have."""
    if any(len(table.columns) > MAX_COLUMNS for table in tables):
        raise InputError(f"{label} has more than {MAX_COLUMNS:,} columns, the limit: drop some")
    names = [name for table in tables for name in (table.name, *table.columns) if name]
    if unknown := [name for name in chosen if name not in (*names, *DATE_ORDERS)]:
        some = name_some(list(dict.fromkeys(names)))
        raise InputError(f"{label} has no list or column {quote(unknown[0])}: choose from {some}")


def ambiguous(label: str, what: str, names: Sequence[str], option: str = "") -> InputError:
    """The error for a file in which several lists or columns would do."""
    example = f"{option} {label}:{names[0][:40]}".strip()
    found = f"{label} has {len(names):,} {what} ({name_some(names)})"
    return InputError(f"{found}: choose by name after the file's, as in {example}")


def content_lines(text: str, label: str) -> list[Line]:
    """The lines that hold something, without their comments."""
    lines = []
    for number, line in enumerate(io.StringIO(text), 1):
        if len(line := line.rstrip("\n")) > MAX_WORDS:
            check_count(max(map(line.count, DELIMITERS)), label)
        if ("#" in line or "//" in line) and (before := _BEFORE_COMMENT.match(line)):
            line = before[0]
        if not _NO_CONTENT.fullmatch(line):
            lines.append((number, line))
            check_count(len(lines) - TOP_LINES, label)
    return lines


def table_rows(lines: list[Line], delimiter: str, header: list[str], label: str) -> list[Record]:
    """The rows under a header. A column whose header is empty or repeated is named as in "#2"."""
    places = {cell: index for index, cell in reversed(list(enumerate(header))) if cell}
    names = [cell if places.get(cell) == n else f"#{n + 1}" for n, cell in enumerate(header)]
    records = []
    for number, row in _cut(lines, delimiter, label):
        names = names or [str(index + 1) for index in range(max(2, len(row)))]
        if len(row) > len(names):
            raise InputError(
                f"{label}, line {number}: {quote(delimiter.join(row))} is unlike the {len(names)} "
                "columns above it; start a note with #, or put quotes around a cell with commas"
            )
        if row != header:  # Files that were joined repeat it.
            records.append((f"line {number}", dict(zip(names, row, strict=False))))
    return records


def cut_line(line: str, delimiter: str) -> list[str]:
    """The first cells of a line by itself. A second line closes any quote that it leaves open."""
    return next(_cut([(0, line.lstrip(" ")[:10_000]), (0, '"')], delimiter, ""))[1]


def tokens(line: str) -> list[str]:
    """The pieces of a line between spaces, commas, semicolons and bars."""
    return [_unquote(token).strip() for token in _TOKEN.findall(line)]


def _cut(lines: Iterable[Line], delimiter: str, label: str) -> Iterator[tuple[int, list[str]]]:
    """The number of each row's first line, and its cells without the empty ones at its end."""
    remaining = iter(lines)
    for number, line in remaining:
        if delimiter == " ":
            row = _CELL_BETWEEN_SPACES.findall(line)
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


def _unquote(cell: str) -> str:
    return cell[1:-1] if len(cell) > 2 and cell[0] + cell[-1] in ('""', "''", "“”", "‘’") else cell
