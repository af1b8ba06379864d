"""Finding the day of each row in a table, and reading a history of past answers."""

import contextlib
import os
import re
from datetime import date, datetime, timedelta
from itertools import pairwise, product
from statistics import median_low, mode

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.lists import read_file
from wordle_tree.formats.reading.tables import MONTH, Table, ambiguous, column_name, is_date, mostly
from wordle_tree.game.days import FIRST_DAY, ONE_DAY
from wordle_tree.game.words import quote

_CLEAR_FORMATS = ("%Y %m %d", "%Y%m%d", "%b %d %Y", "%d %b %Y", "%d %b %y")
_FORMATS_BY_ORDER = {
    "dmy": ("%d %m %Y", "%d %m %y"),
    "mdy": ("%m %d %Y", "%m %d %y"),
    "ymd": ("%y %m %d",),
}
_SPREADSHEET_DAY_ZERO = date(1899, 12, 30)


def read_dated(path: str | os.PathLike[str], notes: list[str]) -> dict[date, str]:
    """The word of each day, in order of day, from a list in any form. Raises InputError."""
    label, entries, _, column, chosen = read_file(path, notes)
    table = Table([(entry.place, entry.cells | {column: ""}) for entry in entries])
    days, numbered = days_of(table, chosen, label), _counting_column(table)
    days = days if any(days) else numbered
    if not any(days):
        cure = 'write lines such as "2030-01-31 crane", or head their numbers "puzzle"'
        raise InputError(f"{label} has no dates: {cure}")
    rows = zip(entries, days, numbered, strict=True)
    pairs = [(entry.place, day, other) for entry, day, other in rows if day and other]
    # Numbers that are far from the dates count something else, such as another game's puzzles.
    are_puzzles = 2 * sum(abs((day - other).days) <= 1 for _, day, other in pairs) > len(pairs)
    for place, given, true in pairs:
        if are_puzzles and given != true:
            fault = f"puzzle {(true - FIRST_DAY).days} was on {true}, not {given}"
            raise InputError(f"{label}, {place}: {fault}; correct the dates, or drop the numbers")
    words: dict[date, str] = {}
    length = mode(len(entry.word) for entry in entries)
    for (place, word, _), day in zip(entries, days, strict=True):
        if day and len(word) != length:
            raise InputError(f"{label}, {place}: {quote(word)} is not {length} letters; correct it")
        if day and words.setdefault(day, word) != word:
            raise InputError(f"{label}, {place}: {day} already has another word; keep one")
    if undated := {entry.word for entry in entries}.difference(words.values()):
        notes.append(f"{label}: left out {len(undated):,} words that have no date")
    return dict(sorted(words.items()))


def days_of(table: Table, chosen: list[str], label: str) -> list[date | None]:
    """The day of each row that has one, in the one order of day, month and year that suits all."""
    cells = _date_cells(table, chosen, label)
    if not any(cells):
        names = {column_name(name): name for name in table.columns}
        name = next(filter(None, map(names.get, ("puzzle", "puzzle number", "wordle"))), "")
        return _puzzle_days(table, name)
    orders = [order for order in _FORMATS_BY_ORDER if order in chosen]
    # People write a short year first only between hyphens.
    orders = orders or ["dmy", "mdy", *(["ymd"] if any("-" in cell[:3] for cell in cells) else [])]
    readings = {order: {cell: _day(cell, order) for cell in set(cells)} for order in orders}
    for (place, _), cell in zip(table.rows, cells, strict=True):
        readings = {order: days for order, days in readings.items() if days[cell] or not cell}
        if not readings:
            fault = "is not a date like those above it; write it as YYYY-MM-DD"
            raise InputError(f"{label}, {place}: {quote(cell)} {fault}")
    (order, first), *others = readings.items()
    for ((place, _), cell), (other, second) in product(zip(table.rows, cells, strict=True), others):
        if first[cell] != second[cell]:
            raise InputError(
                f"{label}, {place}: {cell} could be {first[cell]} or {second[cell]}; give the "
                f"order of day, month and year, as {label}:{order} or {label}:{other}"
            )
    return [first[cell] for cell in cells]


def _date_cells(table: Table, chosen: list[str], label: str) -> list[str]:
    """What each row has for a date, or "". Of several columns of dates, a name must choose one."""
    rows, headers = [row for _, row in table.rows], {column_name(n): n for n in table.columns}
    named = [headers[name] for name in ("date", "day", "print date") if name in headers]
    names = [name for name, cells in table.columns.items() if any(map(is_date, cells))]
    names = names or [n for n in table.columns if mostly(_is_day_number, table.columns[n])]
    if not names and headers.keys() >= {"year", "month", "day"}:
        parts = ([row.get(headers[n], "") for n in ("year", "month", "day")] for row in rows)
        return [f"{d} {m} {y}" if m.isalpha() else f"{y}-{m}-{d}".strip("-") for y, m, d in parts]
    if any(sum(bool(row.get(name)) for name in names) > 1 for row in rows):
        names = [n for n in names if n in chosen] or [n for n in names if n in named] or names
        if len(names) > 1:
            raise ambiguous(label, "columns of dates", names)
    cells = ("".join(row.get(name, "") for name in names) for row in rows)
    return [cell if re.search(r"\d\D+\d|\d{5}", cell) else "" for cell in cells]


def _is_day_number(cell: str) -> bool:
    """Whether a number is a date such as 20300131, or a spreadsheet's for 2020 to 2036."""
    return bool(re.fullmatch(r"20\d\d[01]\d[0-3]\d|4[4-9]\d{3}(\.\d+)?", cell))


def _day(cell: str, order: str) -> date | None:
    if _is_day_number(cell) and cell.startswith("4"):
        return _SPREADSHEET_DAY_ZERO + timedelta(int(cell[:5]))
    if is_date(cell) or _is_day_number(cell):
        text = " ".join(re.findall(rf"\d+|{MONTH}", cell.lower())[:3])
        for form in (*_CLEAR_FORMATS, *_FORMATS_BY_ORDER[order]):
            with contextlib.suppress(ValueError):
                return datetime.strptime(text, form).date()
    return None


def _puzzle_days(table: Table, name: str) -> list[date | None]:
    """The days that a column gives if its numbers are those of the real game's puzzles."""
    numbers = (re.sub(r"\.0$|[#,.\s]", "", row.get(name, "")) for _, row in table.rows)
    return [FIRST_DAY + int(n) * ONE_DAY if re.fullmatch(r"\d{1,4}", n) else None for n in numbers]


def _counting_column(table: Table) -> list[date | None]:
    """The days given by a column that mostly counts by one. From 1, it only numbers the rows."""
    for name in sorted(table.columns, key=lambda name: "puzzle" not in name.lower()):
        known = sorted(filter(None, days := _puzzle_days(table, name)))
        steps = [(later - earlier).days for earlier, later in pairwise(known)]
        if steps and median_low(steps) == 1 and known[0] != FIRST_DAY + ONE_DAY and name != "#1":
            return days
    return [None] * len(table.rows)
