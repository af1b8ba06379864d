"""Lists written as JSON, or as arrays and objects in JavaScript or Python, which chompjs parses."""

import re
from collections.abc import Iterator
from typing import Any

import chompjs

from wordle_tree.errors import InputError

MAX_NESTING = 4

_STRING = r""""(?>(?:[^"\\\n]++|\\.)*)"?|'(?>(?:[^'\\\n]++|\\.)*)'?|`[^`\n]*+`?"""
_COMMENT = r"(?:\#|//)[^\n]*+|/\*(?s:.*?)(?:\*/|\Z)"
_NAMING = (
    r"(?:export\s+default|(?P<name>[A-Za-z_$][\w$.]*+)\s*+(?::[^=\n]{1,80}+)?=)\s*+(?:[\w\ .]*+\()?"
)
_PREAMBLE = rf"""\s++|{_COMMENT}|["']use strict["'];?|(?:import|from) .*|[\w ]+= *[\w"'.]+;?\n"""
_SCRIPT = re.compile(
    rf"(?P<preamble>(?>(?:{_PREAMBLE})*))"
    rf"(?:(?:export\s++(?!default))?(?:(?:const|let|var)\s++)?(?P<code>{_NAMING}))?[\[{{]"
)
_OPEN = r"""(?P<open>\[(?!\])(?P<strings>(?=\s*+["'`]))?|\{)"""
_OUTSIDE = re.compile(rf"""{_STRING}|{_COMMENT}|(?:{_NAMING})?{_OPEN}|[\w$.]++""")
_INSIDE = re.compile(rf"""(?:{_STRING}|[\s,:]++|[1-9][\d.]*+){{1,1000}}|{_COMMENT}|[\w.+-]++|.""")
# What chompjs lacks, or would take for a word.
_AS_JSON = {"(": "[", ")": "]", "None": "null", "undefined": "null"}
_AS_JSON |= {"True": "true", "False": "false"}
_AS_WRITTEN = {"parse_int": str, "parse_float": str, "parse_constant": str}


def is_script(text: str) -> bool:
    """Whether the text starts with an array or object, bare or given a name."""
    return bool(_SCRIPT.match(text))


def literals(text: str, label: str) -> Iterator[tuple[str, Any]]:
    """Each literal and its variable. Numbers stay text, and an object is a tuple of pairs.

    In code, only literals that are named or start with a string count. Loose text is refused.
    """
    if not (opening := _SCRIPT.match(text)):
        return
    name, position, is_code = "", opening.end("preamble"), bool(opening["code"])
    while token := _OUTSIDE.search(text, position):
        name, position = token["name"] or name, token.end()
        is_data = token.start("open") > token.start() or token["strings"] is not None
        if token["open"] and (is_data or not is_code):
            value, position = _parse(text, token.start("open"), label)
            yield name, value
        elif not is_code and token[0][0] not in "#/":
            raise _fault(text, token.start(), label, "text stands outside the list; remove it")


def _parse(text: str, start: int, label: str) -> tuple[Any, int]:
    """The literal that starts here, and where it ends. Its nesting is checked first."""
    pieces, depth = [], 0
    for token in _INSIDE.finditer(text, start):
        piece = "\n" if token[0][0] in "#/" else _AS_JSON.get(token[0], token[0])
        # JavaScript would read 0123 as octal.
        pieces.append(f'"{piece}"' if piece[0] == "0" and piece.isdigit() else piece)
        depth += (piece in ("[", "{")) - (piece in ("]", "}"))
        if depth > MAX_NESTING:
            fault = f"there are more than {MAX_NESTING} levels of brackets; give a simpler list"
            raise _fault(text, token.start(), label, fault)
        if not depth:
            break
    else:
        raise _fault(text, start, label, "this bracket is never closed; copy the whole list again")
    source = "".join(pieces)
    if not re.search("[\"'`:]", source):  # Among words without quotes, FALSE is one more.
        source = re.sub(r"\b(?:true|false)\b", r'"\g<0>"', source)
    hooks = {**_AS_WRITTEN, "object_pairs_hook": tuple}
    try:
        return chompjs.parse_js_object(source, loader_kwargs=hooks), token.end()
    except ValueError as error:
        # The library reports a place in its own rewriting of the text.
        near = getattr(error, "doc", "")[max(0, (at := getattr(error, "pos", 0)) - 20) : at + 20]
        fault = f"the list that starts here is broken{f' near {near!r}' * bool(near)}; correct it"
        raise _fault(text, start, label, fault) from None


def _fault(text: str, position: int, label: str, fault: str) -> InputError:
    line = text.count("\n", 0, position) + 1
    return InputError(f"{label}, line {line}: {fault}")
