"""The `wordle-tree` command: finds the subcommand, runs it and turns errors into exit codes.

Each subcommand is the function `command` in the module of its name. Its docstring is its help;
a paragraph that starts with a line holding only "\\b" is not re-wrapped.
"""

import _thread
import contextlib
import difflib
import errno
import importlib
import io
import os
import re
import signal
import sys
import threading
import traceback
from collections.abc import Iterator, Sequence
from types import FrameType
from typing import Annotated, Any

import typer

from wordle_tree import __version__
from wordle_tree import progress as reporting
from wordle_tree.cli.output import note, showing_progress
from wordle_tree.cli.quick import QuickCommand, QuickGroup
from wordle_tree.errors import NoWordFitsError, WordleTreeError
from wordle_tree.files import with_home
from wordle_tree.game.rules import MODES

COMMANDS = (
    "build",
    "next",
    "play",
    "hint",
    "review",
    "verify",
    "compare",
    "openers",
    "export",
    "list",
    "history",
    "backtest",
    "absurdle",
)

_ANSWER_IS_NO = 1
_BAD_USAGE = 2
_INTERRUPTED = 130
_CLOSED_PIPE = 141  # What a shell reports for any other program whose reader went away.
_WINDOWS_CLOSED = (errno.EINVAL, None)
_RETRY_SECONDS = 0.02


class _LazyGroup(QuickGroup):
    """Imports a subcommand's module only when it is asked for."""

    def list_commands(self, ctx: Any) -> list[str]:
        return [*COMMANDS]

    def get_command(self, ctx: Any, cmd_name: str) -> Any:
        if cmd_name not in COMMANDS:
            return None
        single = typer.Typer(add_completion=False, rich_markup_mode=None)
        single.command(cmd_name, cls=QuickCommand)(
            importlib.import_module(f"{__name__}.{cmd_name}").command
        )
        return typer.main.get_command(single)

    def resolve_command(self, ctx: Any, args: list[str]) -> Any:
        if args[0] == "help" and not ctx.resilient_parsing:
            if len(args) == 1:
                print(ctx.get_help())
                ctx.exit()
            args = [args[1], "--help"]
        if args[0] not in COMMANDS and not ctx.resilient_parsing:
            close = difflib.get_close_matches(args[0], COMMANDS, n=1)
            cure = f"did you mean {close[0]}?" if close else f"choose from {', '.join(COMMANDS)}"
            ctx.fail(f"there is no command {args[0]!r}: {cure}")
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
        return _fail(_usage_message(error), _BAD_USAGE)
    except NoWordFitsError as error:
        return _fail(str(error), _ANSWER_IS_NO)
    except (WordleTreeError, OSError) as error:
        return _CLOSED_PIPE if _is_closed_pipe(error) else _fail(_fault_message(error), _BAD_USAGE)
    except MemoryError:
        return _fail("out of memory: use shorter lists or a smaller --memory", _BAD_USAGE)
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
    mode = getattr(error, "option_name", "").removeprefix("--").removesuffix("-mode")
    if mode in MODES:
        return f"there is no such option: write --mode {mode}"
    return f"{' '.join(error.format_message().split()).rstrip('.')} (see {command} --help)"


def _is_closed_pipe(error: Exception) -> bool:
    """Windows reports a write to a closed pipe as an invalid argument, with no file's name."""
    if not isinstance(error, OSError):
        return False
    return isinstance(error, BrokenPipeError) or (error.errno, error.filename) == _WINDOWS_CLOSED


def _fault_message(error: Exception) -> str:
    if isinstance(error, OSError) and error.errno == errno.ENOSPC:
        return "cannot write the output: the disk is full; free some space or choose another disk"
    return str(error)


def _fail(message: str, code: int) -> int:
    note(f"error: {message}")
    return code


def _tolerate_any_encoding() -> None:
    """Escape the characters that the console cannot show, and replace those it cannot send.

    On Windows, Python gives pipes and files an old code page. They get UTF-8, as elsewhere.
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


def _interrupt() -> None:
    if os.name == "posix":
        os.kill(os.getpid(), signal.SIGINT)  # Only a real signal ends a wait for input.
    else:
        _thread.interrupt_main()


def _is_importing(frame: FrameType | None) -> bool:
    return any(each.f_code.co_name == "_find_and_load" for each, _ in traceback.walk_stack(frame))


@contextlib.contextmanager
def reliable_interrupts() -> Iterator[None]:
    """Within this block, every Ctrl-C raises KeyboardInterrupt in ordinary code.

    Python drops one that is raised in a finaliser, and one that is raised during an import may be
    caught by the library or come out as another error. Such a one is sent again shortly.
    """
    is_main = threading.current_thread() is threading.main_thread()
    if not is_main or signal.getsignal(signal.SIGINT) is not signal.default_int_handler:
        yield
        return
    owed: list[threading.Timer] = []

    def send_again() -> None:
        owed.append(threading.Timer(_RETRY_SECONDS, _interrupt))
        owed[-1].start()

    def on_signal(_: int, frame: FrameType | None) -> None:
        while owed:
            owed.pop().cancel()
        if not _is_importing(frame):
            raise KeyboardInterrupt
        send_again()

    def on_dropped(dropped: Any) -> None:
        send_again() if dropped.exc_type is KeyboardInterrupt else report(dropped)

    report, sys.unraisablehook = sys.unraisablehook, on_dropped
    signal.signal(signal.SIGINT, on_signal)
    try:
        yield
    finally:
        for timer in owed:
            timer.cancel()
        signal.signal(signal.SIGINT, signal.default_int_handler)
        sys.unraisablehook = report
    if owed:
        raise KeyboardInterrupt
