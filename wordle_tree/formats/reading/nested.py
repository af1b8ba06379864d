"""Laying out arrays and objects of any shape as tables."""

from collections.abc import Iterator

from wordle_tree.formats.reading import cells
from wordle_tree.formats.reading.cells import is_date, is_numeric, is_wordlike, named_for_words
from wordle_tree.formats.reading.layout import is_header
from wordle_tree.formats.reading.literal import Pairs, Value, literals
from wordle_tree.formats.reading.table import Record, Table, check_count, check_values

_MOST_FIELDS = 20


def parse_literals(text: str, label: str) -> list[Table]:
    """A table for each list in a script, named by its variable and the keys that lead to it."""
    tables: dict[str, Table] = {}
    count = 0
    for variable, value in literals(text, label):
        for name, row in _rows(value, variable, "1", {}, is_item=False):
            table = tables.get(name) or tables.setdefault(name, Table(name))
            table.rows.append((f"item {len(table.rows) + 1}", row))
            check_count(len(table.rows), label)
            check_values(count := count + len(row), label)
    return list(tables.values())


def _rows(
    value: Value, table: str, column: str, row: dict[str, str], is_item: bool
) -> Iterator[Record]:
    """The rows that a value holds, each with the cells of `row` and after the name of its table."""
    if not isinstance(value, list | tuple) or (row and not value):
        yield table, row | {column: _cell(value)}
    elif isinstance(value, list):
        for number, item in enumerate(_as_records(value, column), 1):
            name = f"{table}.{number}".lstrip(".") if isinstance(item, list) else table
            yield from _rows(item, name, column, row, is_item=True)
    elif not is_item and _is_mapping(value):
        # Days, numbers and letters may stand over whole lists, but objects alike are records.
        kinds = {tuple(dict(item)) if isinstance(item, tuple) else key for key, item in value}
        has_items = len(kinds) < len(value) or not all(_is_index(key) for key, _ in value)
        for key, item in value:
            yield from _rows(item, table, "values", row | {"keys": key}, has_items)
    else:
        fields = {key: _cell(item) for key, item in value if _is_field(item, is_item)}
        inner = [(key, item) for key, item in value if key not in fields]
        if (is_item and not inner) or (not is_item and named_for_words(list(fields))):
            yield table, row | fields
        for key, item in inner:
            if is_item:
                yield from _rows(item, table, key, row | fields, is_item=True)
            else:
                yield from _rows(item, f"{table}.{key}".lstrip("."), "1", row, is_item=False)


def _is_field(value: Value, is_item: bool) -> bool:
    return not isinstance(value, list | tuple) and (is_item or not _holds_words(value))


def _is_mapping(pairs: Pairs) -> bool:
    """Whether an object's keys are data, such as words or days, and not the names of its fields."""
    if len(pairs) > _MOST_FIELDS or all(_is_index(key) for key, _ in pairs):
        return True
    kinds = {type(value) for _, value in pairs}
    is_wrapper = {str, tuple} <= kinds or (len(pairs) == 1 and kinds <= {list, tuple})
    if is_wrapper or any(_holds_words(value) for _, value in pairs):
        return False
    texts = {key: _cell(value) for key, value in pairs}
    is_even = any(all(map(test, texts.values())) for test in (is_wordlike, is_numeric))
    named = named_for_words([key for key in texts if texts[key].isalnum()])
    return (is_even and len(texts) > 1) or not named


def _holds_words(value: Value, in_list: bool = False) -> bool:
    """Whether there is a list of words or of days within the value."""
    if isinstance(value, list):
        return any(_holds_words(item, True) for item in value)
    if isinstance(value, tuple):
        return any(_holds_words(item, in_list or is_date(key)) for key, item in value)
    return (is_wordlike if in_list else cells.is_several_words)(value or "")


def _as_records(items: list[Value], column: str) -> Iterator[Value]:
    """An array's items. One that is an array, unless of words, is a record under any header."""
    top = [list(map(_cell, item)) for item in items[: cells.SAMPLE_ROWS] if isinstance(item, list)]
    header = top[0] if top and isinstance(items[0], list) and is_header(top, 0) else []
    for item in items[bool(header) :]:
        is_words = isinstance(item, list) and all(map(is_wordlike, map(_cell, item)))
        if isinstance(item, list) and (header or len(item) < 3 or not is_words):
            names = header or [column, *map(str, range(2, len(item) + 1))]
            yield tuple(zip(names, item, strict=False))
        else:
            yield item


def _is_index(key: str) -> bool:
    return len(key) == 1 or is_numeric(key)


def _cell(value: Value) -> str:
    return value if isinstance(value, str) else ""
