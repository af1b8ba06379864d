"""Write the two reference pages that repeat `--help` and the docstrings.

python docs/generate.py
"""

import dataclasses
import inspect
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import typer

import wordle_tree
from wordle_tree.cli import COMMANDS, app, grouped

NOTICE = "`python docs/generate.py` writes this page from {}, so edit those instead."
SHARED_FROM = 3
"""An option that this many commands take is listed once, at the end of the page."""
DOCUMENTED_FIELDS = {"BuildResult.game", "BuildResult.proof"}
"""A field that is left out of its class's repr is internal, unless it is one of these."""


def option_cells(parameter: Any) -> tuple[str, ...]:
    flags = ", ".join(flag for flag in parameter.opts if flag.startswith("-"))
    value = parameter.metavar or "|".join(parameter.type_descriptor.choices or ())
    usage = f"{flags} {value}".strip()
    return tuple(text.replace("|", r"\|") for text in (f"`{usage}`", parameter.help or ""))


def table(headings: list[str], rows: list[tuple[str, ...]]) -> list[str]:
    lines = [f"| {' | '.join(cells)} |" for cells in (headings, ["---"] * len(headings), *rows)]
    return [*lines, ""] if rows else []


def commands_page() -> Iterator[str]:
    root: Any = typer.main.get_command(app)
    commands = {name: root.get_command(None, name) for name in COMMANDS}
    takers = defaultdict(list)
    for name, command in commands.items():
        for parameter in command.params:
            takers[option_cells(parameter)].append(f"`{name}`")
    shared = {cells: names for cells, names in takers.items() if len(names) >= SHARED_FROM}
    yield from ("# Commands and options", "", NOTICE.format("the commands' `--help` texts"), "")
    for name, command in commands.items():
        yield from (f"## {name}", "", inspect.cleandoc(command.help).partition("\b")[0].strip(), "")
        own = [
            (*cells, heading)
            for heading, members in grouped(command.params).items()
            for cells in map(option_cells, members)
            if cells not in shared
        ]
        yield from table(["Option", "Does", "Group in `--help`"], own)
    yield from ("## Shared options", "")
    parameters = [parameter for command in commands.values() for parameter in command.params]
    for heading, members in grouped(parameters).items():
        listed = [cells for cells in dict.fromkeys(map(option_cells, members)) if cells in shared]
        if rows := [(*cells, commands_text(shared[cells])) for cells in listed]:
            yield from (f"### {heading}", "", *table(["Option", "Does", "Commands"], rows))


def commands_text(names: list[str]) -> str:
    others = [f"`{name}`" for name in COMMANDS if f"`{name}`" not in names]
    return f"All but {', '.join(others)}" if 0 < len(others) < len(names) / 2 else ", ".join(names)


def public_members(kind: type) -> dict[str, Any]:
    """A class's own members, and then those that it inherits from a class of this package."""
    members: dict[str, Any] = {}
    for base in kind.__mro__:
        for name, value in vars(base).items() if base.__module__.startswith("wordle_tree") else ():
            members.setdefault(name, value)
    return {name: value for name, value in members.items() if name[0] != "_"}


def described(name: str, thing: Any, has_arguments: bool) -> list[str]:
    """A name with its arguments and its own docstring, as they would stand in the source."""
    text = inspect.cleandoc(thing.__doc__ or "")
    if has_arguments:
        given = inspect.signature(thing).parameters.values()
        plain = [each.replace(annotation=each.empty) for each in given if each.name != "self"]
        name += str(inspect.Signature(plain))
    is_automatic = text.startswith(f"{name}(")
    return [name, *(f"    {line}".rstrip() for line in text.splitlines() if not is_automatic)]


def api_page() -> Iterator[str]:
    yield from ("# The Python API", "", NOTICE.format("the docstrings"), "")
    for name in wordle_tree.__all__:
        thing = getattr(wordle_tree, name)
        lines = described(name, thing, inspect.isfunction(thing) or name in ("Solver", "Adviser"))
        if dataclasses.is_dataclass(thing):
            fields = [
                each.name
                for each in dataclasses.fields(thing)
                if each.name[0] != "_" and (each.repr or f"{name}.{each.name}" in DOCUMENTED_FIELDS)
            ]
            lines += ["", f"    Fields: {', '.join(fields)}"]
        for member, value in public_members(thing).items() if inspect.isclass(thing) else ():
            is_method = inspect.isfunction(value)
            if is_method or hasattr(value, "__get__"):
                lines += ["", *described(f"{name}.{member}", value, is_method)]
        yield from (f"## {name}", "", "```text", *lines, "```", "")


def pages() -> dict[Path, str]:
    folder = Path(__file__).parent
    lines = {"commands.md": commands_page(), "api.md": api_page()}
    return {folder / name: "\n".join(page) for name, page in lines.items()}


if __name__ == "__main__":
    for path, text in pages().items():
        path.write_text(text, encoding="utf-8")
