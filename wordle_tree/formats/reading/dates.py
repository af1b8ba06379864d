"""Reading a list in which each word has a date, such as a game's past answers."""

import contextlib
import os
import re
from datetime import date
from itertools import product

from dateutil import parser

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.cells import column_name, is_date
from wordle_tree.formats.reading.lists import read_file
from wordle_tree.formats.reading.table import DATE_ORDERS, Record, ambiguous
from wordle_tree.game.words import quote

_IN_ANY_ORDER = re.compile(r"(?<![\d:])(\d\d?)([-/.])(\d\d?)[-/.](\d+)")
_COMPACT = re.compile(r"20\d\d[01]\d[0-3]\d")


def read_dated(path: str | os.PathLike[str], notes: list[str]) -> dict[date, str]:
    """The word of each day, in order of day, from a list in any form. Raises InputError."""
    label, entries, _, column, chosen = read_file(path, notes)
    days = days_of([(entry.place, entry.cells | {column: ""}) for entry in entries], chosen, label)
    words: dict[date, str] = {}
    for entry, day in zip(entries, days, strict=True):
        if day and words.setdefault(day, entry.word) != entry.word:
            raise InputError(f"{label}, {entry.place}: {day} already has another word; keep one")
    if not words:
        raise InputError(f'{label} has no dates: write lines such as "2030-01-31 crane"')
    if undated := {entry.word for entry in entries}.difference(words.values()):
        notes.append(f"{label}: left out {len(undated):,} words that have no date")
    return dict(sorted(words.items()))


def days_of(rows: list[Record], chosen: list[str], label: str) -> list[date | None]:
    """The day of each row that has one, in the one order of day, month and year that suits all."""
    cells = _date_cells([row for _, row in rows], chosen, label)
    orders = [order for order in DATE_ORDERS if order in chosen] or DATE_ORDERS
    readings = {order: {cell: _day(cell, order, chosen) for cell in cells} for order in orders}
    for (place, _), cell in zip(rows, cells, strict=True):
        readings = {order: days for order, days in readings.items() if days[cell] or not cell}
        if not readings:
            fault = "is not a date like those above it; write it as YYYY-MM-DD"
            raise InputError(f"{label}, {place}: {quote(cell)} {fault}")
    (order, first), *others = readings.items()
    for ((place, _), cell), (other, second) in product(zip(rows, cells, strict=True), others):
        if first[cell] != second[cell]:
            raise InputError(
                f"{label}, {place}: {cell} could be {first[cell]} or {second[cell]}; give the "
                f"order of day, month and year, as {label}:{order} or {label}:{other}"
            )
    return [first[cell] for cell in cells]


def _date_cells(rows: list[dict[str, str]], chosen: list[str], label: str) -> list[str]:
    """What each row has for a date, or "". A row with two needs a name to choose between them."""
    found = [[name for name in row if _is_day(row[name])] for row in rows]
    names = list(dict.fromkeys(name for dates in found for name in dates))
    named = [name for name in names if column_name(name) in ("date", "day", "print date")]
    if any(len(dates) > 1 for dates in found):
        names = [name for name in names if name in chosen] or named or names
        if len(names) > 1:
            raise ambiguous(label, "columns of dates", names, "")
    if len(names) == 1:
        cells = (row.get(names[0], "") for row in rows)
        return [cell if re.search(r"\d\D+\d|\d{8}", cell) else "" for cell in cells]
    return [row[dates[0]] if dates else "" for row, dates in zip(rows, found, strict=True)]


def _is_day(cell: str) -> bool:
    return is_date(cell) or bool(_COMPACT.fullmatch(cell))


def _day(cell: str, order: str, chosen: list[str]) -> date | None:
    """Unless it is chosen, a short year comes first only between hyphens."""
    with contextlib.suppress(ValueError, OverflowError):
        if not (numbers := _IN_ANY_ORDER.search(cell)):
            return parser.parse(cell, ignoretz=True).date() if _is_day(cell) else None
        year, month, day = (int(numbers[(1, 3, 4)[order.index(part)]]) for part in "ymd")
        if _is_day(cell) and (order != "ymd" or numbers[2] == "-" or order in chosen):
            return date(year + 2000 * (year < 100), month, day)
    return None
