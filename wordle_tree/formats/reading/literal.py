"""Lists written as JSON, or as arrays and objects in JavaScript or Python, respelled as JSON."""

import json
import re
from collections.abc import Iterator
from typing import TypeAlias

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.table import check_count, check_values

MAX_NESTING = 4

Pairs: TypeAlias = tuple[tuple[str, "Value"], ...]
Value: TypeAlias = "str | list[Value] | Pairs | None"

# Repeats are taken a thousand at a time, or the matcher would remember every escape.
_STRING = "|".join(rf"{q}(?>(?:[^{q}\\\n]++|\\.){{1,1000}})*{q}?" for q in "\"'`")
_COMMENT = r"(?:\#|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_NAMING = (
    r"(?:export\s+default|(?P<name>[A-Za-z_$][\w$.]*+)\s*+(?::[^=\n]{1,80}+)?=)\s*+(?:[\w\ .]*+\()?"
)
_PREAMBLE = rf"""\s++|{_COMMENT}|["']use strict["'];?|(?:import|from) .*|[\w ]+= *[\w"'.]+;?\n"""
_SCRIPT = re.compile(
    rf"(?P<preamble>(?>(?:{_PREAMBLE}){{0,10000}}))"
    rf"(?:(?:export\s++(?!default))?(?:(?:const|let|var)\s++)?(?P<code>{_NAMING}))?[\[{{]"
)
_OPEN = r"""(?P<open>\[(?!\])(?P<strings>(?=\s*+["'`]))?|\{)"""
_OUTSIDE = re.compile(rf"""{_STRING}|{_COMMENT}|(?:{_NAMING})?{_OPEN}|[\w$.]++""")
_INSIDE = re.compile(
    rf"(?P<skipped>{_COMMENT}|,(?=(?>\s++|{_COMMENT})*[\]}})]))"
    r"""|(?:"[^"\\\n]*+"|[\s:]++|,(?=\s*+["\w{\[])|[1-9]\d*+(?=[,\]}])){1,1000}"""
    rf"|(?P<string>{_STRING})|(?P<key>[\w$.+-]++(?=\s*+:))|(?P<bare>[\w$.+-]++)|."
)
_AS_JSON = {"(": "[", ")": "]", "null": "null", "None": "null", "undefined": "null"}
_ESCAPES = {"\\'": "'", "\\`": "`", '"': '\\"', "\\x": "\\u00"}
_MARKS = re.compile("[\"'`:]")


def is_script(text: str) -> bool:
    """Whether the text starts with an array or object, bare or given a name."""
    return bool(_SCRIPT.match(text))


def literals(text: str, label: str) -> Iterator[tuple[str, Value]]:
    """Each literal and its variable. An object is a tuple of pairs, and a scalar is text.

    In code, only literals that are named or start with a string count. Loose text is refused.
    """
    if not (opening := _SCRIPT.match(text)):
        return
    check_values(max(map(text.count, ",[{(\\")), label)
    name, position, is_code = "", opening.end("preamble"), bool(opening["code"])
    has_names = is_code or bool(_MARKS.search(text, position))
    while token := _OUTSIDE.search(text, position):
        name, position = token["name"] or name, token.end()
        is_data = token.start("open") > token.start() or token["strings"] is not None
        if token["open"] and (is_data or not is_code):
            value, position = _parse(text, token.start("open"), has_names, label)
            check_count(len(value), label)
            yield name, value
        elif not is_code and token[0][0] not in "#/":
            raise _fault(text, token.start(), label, "text stands outside the list; remove it")


def _parse(text: str, start: int, has_names: bool, label: str) -> tuple[list[Value] | Pairs, int]:
    """The literal that starts here, and where it ends. Its nesting is checked first."""
    pieces, depth = [], 0
    for token in _INSIDE.finditer(text, start):
        pieces.append(piece := _AS_JSON.get(token[0]) or _as_json(token, has_names))
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if depth > MAX_NESTING:
            fault = f"there are more than {MAX_NESTING} levels of brackets; give a simpler list"
            raise _fault(text, token.start(), label, fault)
        if not depth:
            break
    else:
        raise _fault(text, start, label, "this bracket is never closed; copy the whole list again")
    decoder = json.JSONDecoder(parse_int=str, object_pairs_hook=tuple, strict=False)
    try:
        return decoder.decode("".join(pieces)), token.end()
    except json.JSONDecodeError as error:
        if has_names and not _MARKS.search(text, start, token.end()):
            return (), token.end()  # It is code, such as {EASY, HARD}.
        near = " ".join(error.doc[max(0, error.pos - 20) : error.pos + 20].split())
        raise _fault(text, start, label, f"this list is broken near {near!r}; correct it") from None


def _as_json(token: re.Match[str], has_names: bool) -> str:
    """A name, such as a variable or `false`, is put between < and >, or it would be a word."""
    text = token[0]
    if token["string"]:
        inner = re.sub(r'\\.|"', lambda mark: _ESCAPES.get(mark[0], mark[0]), text[1:-1])
        return f'"{inner}' + '"' * text[1:].endswith(text[0])
    if token["skipped"]:
        return " "
    if token["bare"] and has_names and not re.match(r"[-+.]*\d", text):
        return f'"<{text}>"'
    return f'"{text}"' if token.lastgroup else text


def _fault(text: str, position: int, label: str, fault: str) -> InputError:
    line = text.count("\n", 0, position) + 1
    return InputError(f"{label}, line {line}: {fault}")
