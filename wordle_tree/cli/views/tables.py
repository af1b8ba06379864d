"""Figures as words, as aligned text and as CSV."""

import csv
import io
from collections.abc import Iterable, Iterator, Mapping, Sequence


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("es" if noun.endswith("s") else "s") * (count != 1)


def aligned(table: Sequence[Sequence[str]], sides: str) -> Iterator[str]:
    """A line for each row. `sides` has "<" or ">" for each column."""
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        cells = zip(line, sides, widths, strict=True)
        yield "  ".join(f"{text:{side}{width}}" for text, side, width in cells).rstrip()


def csv_text(names: Sequence[str], records: Iterable[Mapping[str, object]]) -> str:
    """A header and these fields of each record. An apostrophe keeps text from being a formula."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerow(names)
    writer.writerows([_guarded(record[name]) for name in names] for record in records)
    return text.getvalue()


def _guarded(cell: object) -> object:
    is_formula = isinstance(cell, str) and cell.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{cell}" if is_formula else cell
