"""What programs rely on stays.

At a release, add to fixtures/api.txt what `python -m tests.test_api` and `tests.json_keys` print.
"""

import inspect
import subprocess
import sys
from pathlib import Path

import typer

import wordle_tree
from docs.generate import pages
from tests.json_keys import json_surface
from wordle_tree.cli import COMMANDS, app

HERE = Path(__file__).parent


def arguments_of(name, function):
    """Each argument's name, its place if it has one, and whether it may be left out."""
    parameters = [
        each for each in inspect.signature(function).parameters.values() if each.name != "self"
    ]
    for place, each in enumerate(parameters):
        if each.kind != each.KEYWORD_ONLY:
            yield f"{name}({place}: {each.name})"
        yield f"{name}({each.name})"
        if each.default is not each.empty:
            yield f"{name}({each.name}=...)"


def members_of(name, kind):
    """Fields, properties and methods are all read by name, so any may stand in for another."""
    annotated = [member for base in kind.__mro__ for member in inspect.get_annotations(base)]
    for member in sorted({*annotated, *dir(kind)}):
        if member[0] != "_":
            yield f"{name}.{member}"
            if inspect.isfunction(method := getattr(kind, member, None)):
                yield from arguments_of(f"{name}.{member}", method)


def library_surface():
    for name in wordle_tree.__all__:
        yield name
        thing = getattr(wordle_tree, name)
        if inspect.isclass(thing):
            yield from members_of(name, thing)
        if not inspect.isclass(thing) or name in ("Solver", "Adviser"):  # Users make these.
            yield from arguments_of(name, thing)


def command_surface():
    group = typer.main.get_command(app)
    for name in COMMANDS:
        for parameter in group.get_command(None, name).params:
            yield from (f"wordle-tree {name} {flag}" for flag in parameter.opts if flag[0] == "-")


def test_nothing_released_is_gone(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    listed = (HERE / "fixtures" / "api.txt").read_text().splitlines()
    present = {*library_surface(), *command_surface(), *json_surface()}
    assert [line for line in listed if line not in present] == []


def test_every_public_name_has_a_docstring_and_the_reference_is_current():
    assert [name for name in wordle_tree.__all__ if not getattr(wordle_tree, name).__doc__] == []
    for path, text in pages().items():
        assert path.read_text("utf-8") == text, "run python docs/generate.py"


def test_a_lookup_imports_nothing_heavy():
    code = (
        "import sys, wordle_tree as w; w.next_move(['BBBBB'], tree=w.load_tree('original-salet'));"
        "print(sorted({'numba', 'numpy', 'networkx'} & set(sys.modules)))"
    )
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "[]\n"


if __name__ == "__main__":
    print(*library_surface(), *command_surface(), sep="\n")
