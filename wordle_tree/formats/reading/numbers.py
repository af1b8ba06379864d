"""Reading a column of weights exactly, whichever decimal mark it uses."""

import re
from decimal import Decimal
from fractions import Fraction

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.table import Entry
from wordle_tree.game.words import quote

_LONGEST_NUMBER = 100


def _pattern(point: str, comma: str) -> re.Pattern[str]:
    """A number with the decimal mark `point`, in which `comma` or a space may group thousands."""
    grouped = rf"[1-9]\d{{0,2}}(?:[{comma}\s'’_]\d{{3}})+"
    return re.compile(
        rf"(?P<sign>[-+−]?)(?=[{point}]?\d)(?P<whole>{grouped}|\d*)(?:[{point}](?P<part>\d*))?"
        r"(?P<power>[eE][-+]?\d{1,3})?\s*(?P<percent>%?)"
    )


_PATTERNS = {".": _pattern(".", ","), ",": _pattern(",", ".")}


def parse_weights(
    entries: list[Entry], column: str, delimiter: str, label: str, notes: list[str]
) -> list[Fraction]:
    """The weight of each entry. One decimal mark must suit them all."""
    cells = [entry.cells.get(column, "") for entry in entries]
    with_point = [_parse(cell, ".") for cell in cells]
    has_marks = not "".join(cells).isdigit()
    with_comma = [_parse(cell, ",") for cell in cells] if has_marks else with_point
    for entry, cell, point, comma in zip(entries, cells, with_point, with_comma, strict=True):
        _check(entry, cell, comma if point is None else point, label)
    readings = [[v for v in values if v is not None] for values in (with_point, with_comma)]
    complete = [values for values in readings if len(values) == len(entries)]
    if not complete:
        first, second = with_point.index(None), with_comma.index(None)
        raise InputError(
            f"{label}: {cells[first]} on {entries[first].place} and {cells[second]} on "
            f"{entries[second].place} use different decimal marks; use one throughout"
        )
    # Readings that differ only in scale give the same weights.
    if len(complete) == 2 and len({a / b for a, b in zip(*complete, strict=True) if b}) > 1:
        row = next(row for row in range(len(cells)) if with_point[row] != with_comma[row])
        _settle_doubt(cells[row], f"{label}, {entries[row].place}", delimiter, notes)
    return complete[0]


def is_sum(total: str, parts: list[str]) -> bool:
    """Whether `total` is the sum of the parts, give or take a spreadsheet's rounding."""
    for mark in _PATTERNS:
        stated, added = _parse(total, mark), sum(_parse(part, mark) or 0 for part in parts)
        if stated and abs(stated - added) * 200 <= stated:
            return True
    return False


def _parse(text: str, decimal_mark: str) -> Fraction | None:
    match = len(text) <= _LONGEST_NUMBER and _PATTERNS[decimal_mark].fullmatch(text.strip())
    if not match:
        return None
    whole = re.sub(r"\D", "", match["whole"])
    value = Fraction(Decimal(f"0{whole}.{match['part'] or 0}{match['power'] or ''}"))
    if match["percent"]:
        value /= 100
    return -value if match["sign"] in ("-", "−") else value


def _check(entry: Entry, cell: str, value: Fraction | None, label: str) -> None:
    if value is None or value < 0:
        fault = f"negative ({cell})" if value else f"{quote(cell)}, which is not a number"
        fault = f"the weight of {entry.word} is {fault if cell else 'missing'}; give 0 or more"
        raise InputError(f"{label}, {entry.place}: {fault}")


def _settle_doubt(cell: str, where: str, delimiter: str, notes: list[str]) -> None:
    """1.234 and 1,234 can each be read two ways. Only a point may be presumed to be decimal."""
    if delimiter == ";" or "," in cell:
        cure = "write thousands without a separator, or add a 0 to a decimal"
        raise InputError(f"{where}: {cell} could be a decimal or thousands; {cure}")
    notes.append(f"{where}: read the point in {cell} as a decimal point")
