"""Joins the page's ES modules into one script, which runs from a file as modules cannot.

It takes the forms that eslint.config.js allows: named imports, and exports that are declarations.
"""

import re
from collections.abc import Callable
from graphlib import TopologicalSorter

_IMPORT = re.compile(r'^import \{([^}]*)\} from "\./([\w-]+\.js)";$', re.MULTILINE)
_EXPORT = re.compile(r"^export ((?:async )?function\*?|const|class) (\w+)", re.MULTILINE)


def bundle(entry: str, read: Callable[[str], str]) -> str:
    """An expression that runs each module after its imports, and gives the exports of `entry`."""
    imports: dict[str, list[str]] = {}
    waiting = [entry]
    while waiting:
        if (name := waiting.pop()) not in imports:
            imports[name] = [source for _, source in _IMPORT.findall(read(name))]
            waiting += imports[name]
    modules = "".join(_scoped(n, read(n)) for n in TopologicalSorter(imports).static_order())
    body = f'"use strict";\nconst modules = {{}};\n{modules}return modules["{entry}"];'
    return f"(() => {{\n{body}\n}})()"


def _scoped(name: str, source: str) -> str:
    exported = ", ".join(each for _, each in _EXPORT.findall(source))
    body = _EXPORT.sub(r"\1 \2", _IMPORT.sub(r'const {\1} = modules["\2"];', source))
    return f'modules["{name}"] = (() => {{\n{body}return {{ {exported} }};\n}})();\n'
