"""Reading JSON, and the arrays and objects in a JavaScript or Python file, as tables.

A literal is respelled as JSON and parsed by the standard library. Nothing is ever run.
"""

import json
import re
from collections.abc import Iterator
from typing import TypeAlias

from wordle_tree.errors import InputError
from wordle_tree.formats.reading import tables
from wordle_tree.formats.reading.tables import Table, is_numeric, is_wordlike, lengths, word_header

Value: TypeAlias = "str | list[Value] | dict[str, Value] | None"
"""A number is kept as its text. A name such as `false` becomes "<false>", which is not a word."""

_MAX_NESTING = 32
_MAX_VALUES = 5_000_000
_MOST_FIELDS = 20

# Repeats are taken a thousand at a time, or the matcher would remember every escape.
_STRING = "|".join(rf"{q}(?>(?:[^{q}\\\n]++|\\.){{1,1000}})*{q}?" for q in "\"'`")
_COMMENT = r"(?:\#|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_ASSIGNMENT = r"export\s+default|(?P<name>[A-Za-z_$][\w$.]*+)\s*+(?::[^=\n]{1,80}+)?="
_OPENING = rf"(?:(?P<assigned>{_ASSIGNMENT})\s*+(?:[\w .]*+\()?)?(?P<open>[\[{{])"
_PREAMBLE = rf"""\s++|{_COMMENT}|["']use strict["'];?|(?:import|from) .*|[\w ]+= *[\w"'.]+;?\n"""
_DECLARATION = r"(?:export\s++(?!default))?(?:(?:const|let|var)\s++)?"
_SCRIPT = re.compile(rf"(?P<preamble>(?>(?:{_PREAMBLE}){{0,10000}})){_DECLARATION}{_OPENING}")
_OUTSIDE = re.compile(rf"{_STRING}|{_COMMENT}|{_OPENING}(?P<strings>(?=\s*+[\"'`]))?|[\w$.]++")
_INSIDE = re.compile(
    rf"(?P<skipped>{_COMMENT}|,(?=(?>\s++|{_COMMENT})*[\]}})]))"  # A trailing comma is skipped too.
    r"""|(?:"[^"\\\n]*+"|[\s:]++|,(?=\s*+["\w{\[])){1,1000}"""  # These are JSON already.
    rf"|(?P<string>{_STRING})|(?P<key>[\w$.+-]++(?=\s*+:))|(?P<bare>[\w$.+-]++)|."
)
_AS_JSON = {"(": "[", ")": "]", "null": "null", "None": "null", "undefined": "null"}
_ESCAPES = {"\\'": "'", "\\`": "`", '"': '\\"', "\\x": "\\u00"}


def is_script(text: str) -> bool:
    """Whether the text starts with an array or object, bare or assigned to a variable."""
    return bool(_SCRIPT.match(text))


def literals(text: str, label: str) -> Iterator[tuple[str, Value]]:
    """Each literal, after the name of its variable.

    In code, only literals that are assigned or start with a string count, since other brackets
    are blocks or indexes. In JSON, any text outside the brackets is refused.
    """
    if not (first := _SCRIPT.match(text)):
        return
    if max(map(text.count, ",[{(\\")) > _MAX_VALUES:
        raise InputError(f"{label} has more than {_MAX_VALUES:,} values or escapes: shorten it")
    name, position, is_code = "", first.end("preamble"), bool(first["assigned"])
    while token := _OUTSIDE.search(text, position):
        name, position = token["name"] or name, token.end()
        is_data = token["assigned"] or (token["open"] == "[" and token["strings"] is not None)
        if token["open"] and (is_data or not is_code):
            value, position = _parse(text, token.start("open"), label)
            tables.check_count(len(value or ""), label)
            yield name, value
        elif not is_code and token[0][0] not in "#/":
            raise _fault(text, token.start(), label, "text stands outside the list; remove it")


def _parse(text: str, start: int, label: str) -> tuple[Value, int]:
    """The literal that starts at this bracket, and where it ends."""
    pieces, depth = [], 0
    for token in _INSIDE.finditer(text, start):
        pieces.append(piece := _AS_JSON.get(token[0]) or _as_json(token))
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if depth > _MAX_NESTING:
            fault = f"there are more than {_MAX_NESTING} levels of brackets; give a simpler list"
            raise _fault(text, token.start(), label, fault)
        if not depth:
            break
    else:
        raise _fault(text, start, label, "this bracket is never closed; copy the whole list again")
    try:
        return json.loads("".join(pieces), object_pairs_hook=_object, strict=False), token.end()
    except json.JSONDecodeError as error:
        if re.fullmatch(r"\{[\w\s,.$]*\}", text[start : token.end()]):
            return [], token.end()  # It is code, such as `module.exports = {words}`.
        near = " ".join(error.doc[max(0, error.pos - 20) : error.pos + 20].split())
        raise _fault(text, start, label, f"this list is broken near {near!r}; correct it") from None


def _object(pairs: list[tuple[str, Value]]) -> Value:
    """An object that repeats a key stays a list of pairs, so that no value is silently lost."""
    return whole if len(whole := dict(pairs)) == len(pairs) else [[*pair] for pair in pairs]


def _as_json(token: re.Match[str]) -> str:
    text = token[0]
    if token["string"]:
        inner = re.sub(r'\\.|"', lambda mark: _ESCAPES.get(mark[0], mark[0]), text[1:-1])
        return f'"{inner}"' if text[1:].endswith(text[0]) else f'"{inner}'
    if token["skipped"]:
        return " "
    if token["bare"] and not re.match(r"[-+.]*\d", text):
        return f'"<{text}>"'
    return f'"{text}"' if token["bare"] or token["key"] else text


def _fault(text: str, position: int, label: str, fault: str) -> InputError:
    line = text.count("\n", 0, position) + 1
    return InputError(f"{label}, line {line}: {fault}")


def literal_tables(text: str, label: str) -> list[Table]:
    """A table for each list in a script, named by its variable and the keys that lead to it."""
    found: dict[str, Table] = {}
    for variable, value in literals(text, label):
        for name, row in _rows(value, variable, "1", {}, is_item=False):
            table = found.get(name) or found.setdefault(name, Table(name=name))
            table.rows.append((f"item {len(table.rows) + 1}", row))
            tables.check_count(len(table.rows), label)
    return list(found.values())


def _rows(
    value: Value, table: str, column: str, row: dict[str, str], is_item: bool
) -> Iterator[tuple[str, dict[str, str]]]:
    """Each row in a value, after the name of its table. `row` has the cells found further out."""
    if not isinstance(value, list | dict) or (row and not value):
        yield table, row | {column: _cell(value)}
    elif isinstance(value, list):
        for number, item in enumerate(_as_records(value, column), 1):
            name = f"{table}.{number}".lstrip(".") if isinstance(item, list) else table
            yield from _rows(item, name, column, row, is_item=True)
    elif not is_item and _has_data_for_keys(value):
        for key, item in value.items():
            yield from _rows(item, table, "values", row | {"keys": key}, is_item=True)
    else:
        fields = {k: _cell(item) for k, item in value.items() if not isinstance(item, list | dict)}
        inner = {key: item for key, item in value.items() if key not in fields}
        if not inner or (not is_item and word_header(list(fields))):
            yield table, row | fields
        for key, item in inner.items():
            if is_item:
                yield from _rows(item, table, key, row | fields, is_item=True)
            else:
                yield from _rows(item, f"{table}.{key}".lstrip("."), "1", row, is_item=False)


def _has_data_for_keys(value: dict[str, Value]) -> bool:
    """Whether an object's keys are words, dates or initials, and not the names of its fields."""
    if len(value) > _MOST_FIELDS or all(len(key) == 1 or is_numeric(key) for key in value):
        return True
    cells = list(map(_cell, value.values()))
    if len(value) == 1 or any(map(_holds_words, value.values())):
        return len(value) == 1 and is_numeric(cells[0])
    if all(map(is_wordlike, cells)) or all(map(is_numeric, cells)):
        return True
    return len(lengths(value)) == 1 or not any(cells)


def _holds_words(value: Value) -> bool:
    """Whether a word stands anywhere inside an array or object."""
    if isinstance(value, str):  # Words in one string, such as "crane,moist,awful".
        words = tables.tokens(value[: tables.LONGEST_CELL])
        return len(words) > 2 and len(lengths(words[:-1])) == 1
    items = value.values() if isinstance(value, dict) else value or []
    return any(is_wordlike(_cell(item)) or _holds_words(item) for item in items)


def _as_records(items: list[Value], column: str) -> Iterator[Value]:
    """An array's items. An inner array becomes a record, unless it is a list of words itself."""
    first, second = ([*map(_cell, i)] if isinstance(i, list) else [] for i in [*items, "", ""][:2])
    has_header = word_header(first) and not any(map(is_numeric, first))
    header = first if has_header and not all(map(is_wordlike, second)) else []
    for item in items[1:] if header else items:
        is_words = isinstance(item, list) and all(map(is_wordlike, map(_cell, item)))
        if isinstance(item, list) and (len(item) < 3 or not is_words):
            names = header or [column, *map(str, range(2, len(item) + 1))]
            yield dict(zip(names, item, strict=False))
        else:
            yield item


def _cell(value: Value) -> str:
    return value if isinstance(value, str) else ""
