"""The `wordle-tree` command: finds the subcommand, runs it and turns errors into exit codes.

A subcommand's docstring is its help. A paragraph that starts with a line holding only "\\b" is not
re-wrapped.
"""

import contextlib
import errno
import importlib
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Annotated, Any

import typer
from typer.core import TyperArgument, TyperCommand, TyperGroup

from wordle_tree import __version__
from wordle_tree import progress as reporting
from wordle_tree.cli.interrupts import reliable_interrupts
from wordle_tree.cli.output import note, showing_progress
from wordle_tree.errors import NoWordFitsError, WordleTreeError
from wordle_tree.files import with_home

COMMANDS = {
    "build": "build:command",
    "next": "advising:next_command",
    "play": "play:command",
    "hint": "advising:hint_command",
    "review": "review:command",
    "verify": "verify:command",
    "compare": "compare:command",
    "openers": "openers:command",
    "export": "export:command",
    "list": "list:command",
    "history": "history:command",
    "backtest": "history:backtest_command",
    "absurdle": "advising:absurdle_command",
}
"""The module and the function of each subcommand, in the order of `--help`."""

_ANSWER_IS_NO = 1
_BAD_USAGE = 2
_INTERRUPTED = 130
_CLOSED_PIPE = 141  # What a shell reports for any other program whose reader went away.
_DISK_IS_FULL = "cannot write the output: the disk is full; free some space or choose another disk"
_TEXTS = (str, list[str])
"""No function here may call `list`: once that subcommand is imported, it hides the builtin."""
_PLAIN_NUMBERS = {int: r"[0-9]{1,18}", float: r"[0-9]{1,9}(\.[0-9]+)?"}


def grouped(parameters: Iterable[Any]) -> dict[str, list[Any]]:
    """A command's arguments and options under their headings, in the order of `--help`."""
    from wordle_tree.cli.options import Group

    groups: dict[str, list[Any]] = {heading: [] for heading in ("Arguments", *Group)}
    for each in parameters:
        is_argument = isinstance(each, TyperArgument)
        groups["Arguments" if is_argument else each.rich_help_panel or Group.OWN].append(each)
    return {heading: members for heading, members in groups.items() if members}


class QuickCommand(TyperCommand):
    """A subcommand that needs neither pydantic to read plain values nor rich to group its help."""

    def get_params(self, ctx: Any) -> list[Any]:
        return _with_quick_checks(super().get_params(ctx))

    def format_options(self, ctx: Any, formatter: Any) -> None:
        groups = grouped(self.get_params(ctx))
        for argument in groups.get("Arguments", ()):
            argument.display_type_rich = lambda ctx: None  # This would show <list[str]>.
        for heading, members in groups.items():
            with formatter.section(heading):
                formatter.write_dl([each.get_help_record(ctx) for each in members])


def _with_quick_checks(parameters: list[Any]) -> list[Any]:
    """typer checks every option with pydantic, whose import takes longer than a whole lookup."""
    for parameter in parameters:
        if not isinstance(parameter.process_value, partial):
            parameter.process_value = partial(_check_quickly, parameter, parameter.process_value)
    return parameters


def _check_quickly(parameter: Any, full_check: Callable[..., Any], ctx: Any, value: Any) -> Any:
    """Accept a default, text, a listed choice or a plain number in range. typer gets the rest."""
    kind = getattr(parameter, "type_descriptor", None)
    if kind is None or (parameter.required and parameter.value_is_missing(value)):
        return full_check(ctx, value)
    wanted, bounds = kind.annotation, kind.parameter_info
    is_default = ctx.get_parameter_source(parameter.name).name == "DEFAULT"
    if not (is_default or wanted in _TEXTS or value in (kind.choices or ())):
        if wanted not in _PLAIN_NUMBERS or not re.fullmatch(_PLAIN_NUMBERS[wanted], value):
            return full_check(ctx, value)
        number = wanted(value)
        if number < (bounds.min or 0) or (bounds.max is not None and number > bounds.max):
            return full_check(ctx, value)
        value = number
    return parameter.callback(ctx, parameter, value) if parameter.callback else value


class _LazyGroup(TyperGroup):
    """Imports a subcommand's module only when it is asked for."""

    def __init__(self, **settings: Any) -> None:
        settings["commands"] = dict.fromkeys(COMMANDS)  # typer lists and suggests these names.
        super().__init__(**settings)

    def get_params(self, ctx: Any) -> list[Any]:
        return _with_quick_checks(super().get_params(ctx))

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        module, _, function = COMMANDS[cmd_name].partition(":")
        command = getattr(importlib.import_module(f"{__name__}.{module}"), function)
        single.command(cmd_name, cls=QuickCommand)(command)
        return typer.main.get_command(single)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] == "help" and not ctx.resilient_parsing:
            if len(args) == 1:
                print(ctx.get_help())
                ctx.exit()
            args = [args[1], "--help"]
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: Any) -> Any:
        try:
            return super().invoke(ctx)
        except BrokenPipeError:  # Left to typer, this would exit with 1, which means "no".
            return _CLOSED_PIPE


app = typer.Typer(
    cls=_LazyGroup,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 100},
)


@app.callback(invoke_without_command=True)
def _root(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    """Build provably optimal Wordle strategies, check them and play from them.

    \b
    Examples:
      wordle-tree play
      wordle-tree next tarse BYBBG
      wordle-tree build salet --game original
    """
    if version:
        print(f"wordle-tree {__version__}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        print(context.get_help())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run the command line and return its exit code."""
    _tolerate_any_encoding()
    reporting.for_compiling = showing_progress
    try:
        with reliable_interrupts():
            return _run(sys.argv[1:] if arguments is None else arguments)
    except (KeyboardInterrupt, typer.Abort):
        return _INTERRUPTED
    except typer.TyperException as error:
        return _fail(_usage_message(error))
    except NoWordFitsError as error:
        return _fail(str(error), _ANSWER_IS_NO)
    except OSError as error:
        # Windows reports a write to a closed pipe as an invalid argument, with no file's name.
        is_windows_pipe = error.errno == errno.EINVAL and error.filename is None
        if is_windows_pipe or isinstance(error, BrokenPipeError):
            return _CLOSED_PIPE
        return _fail(_DISK_IS_FULL if error.errno == errno.ENOSPC else str(error))
    except WordleTreeError as error:
        return _fail(str(error))
    except MemoryError:
        return _fail("out of memory: use shorter lists, or give the program more memory")
    finally:
        reporting.for_compiling = contextlib.nullcontext
        _drop_unwritable_output()


def _run(arguments: Sequence[str]) -> int:
    result = typer.main.get_command(app).main(
        [_protect_feedback(with_home(argument)) for argument in arguments],
        prog_name="wordle-tree",
        standalone_mode=False,
    )
    if sys.stdout:
        sys.stdout.flush()
    return result if isinstance(result, int) else 0


def _protect_feedback(argument: str) -> str:
    """Keep feedback such as `--gy-`, `-/GBBBB` or `+1 -1` from being taken for an option."""
    if argument != "--" and re.fullmatch("-[-gyGY]+", argument):
        return argument.replace("-", "_")
    return f" {argument}" if re.match(r"-\d|-[-gyGY]* ?/", argument) else argument


def _usage_message(error: typer.TyperException) -> str:
    context = getattr(error, "ctx", None)
    command = context.command_path if context else "wordle-tree"
    return f"{' '.join(error.format_message().split()).rstrip('.')} (see {command} --help)"


def _fail(message: str, code: int = _BAD_USAGE) -> int:
    note(f"error: {message}")
    return code


def _tolerate_any_encoding() -> None:
    """Never fail on a character that the console cannot show, or on bytes that are not text.

    On Windows, Python gives pipes and files an old code page. This gives them UTF-8 instead.
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            with contextlib.suppress(ValueError):  # Closed, or already read from.
                if stream.encoding.startswith("cp") and not stream.isatty():
                    stream.reconfigure(encoding="utf-8-sig" if stream is sys.stdin else "utf-8")
                stream.reconfigure(errors="replace" if stream is sys.stdin else "backslashreplace")


def _drop_unwritable_output() -> None:
    """Keep Python from failing again, noisily, when it flushes a broken stream at exit."""
    for stream in filter(None, (sys.stdout, sys.stderr)):
        try:
            stream.flush()
        except OSError:
            os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())
