import subprocess
import sys

import pytest
import typer
from typer.core import TyperCommand

from wordle_tree.cli import QuickCommand
from wordle_tree.cli.advising import next_command


def parsed(kind, arguments):
    app = typer.Typer(add_completion=False)
    app.command(cls=kind)(next_command)
    try:
        values = typer.main.get_command(app).make_context("next", arguments.split()).params
    except typer.TyperException as error:
        return error.format_message()
    return {k: list(v) if isinstance(v, tuple) else v for k, v in values.items() if v}


@pytest.mark.parametrize(
    "arguments",
    [
        "",
        "crane BBBBB --game original --mode hard --reject a --reject b --json",
        "--runners-up 3 --time-limit 2.5",
        "--runners-up 007 --time-limit 0 --history .",
        "--history no/such/file",
        "--runners-up 1.5",
        "--mode easy",
        "--runners-up -1",
        "--time-limit inf",
    ],
)
def test_values_and_refusals_are_typers_own(arguments):
    assert parsed(QuickCommand, arguments) == parsed(TyperCommand, arguments)


def test_plain_arguments_need_neither_pydantic_nor_rich():
    program = """if True:
        import sys
        from wordle_tree.cli import main
        main(["next", "BBBBB", "--mode", "hard", "--time-limit", "9.5"])
        print({"pydantic", "rich"} & set(sys.modules))"""
    stdout = subprocess.check_output([sys.executable, "-c", program], text=True)
    assert ("Play " in stdout, stdout.splitlines()[-1]) == (True, "set()")
