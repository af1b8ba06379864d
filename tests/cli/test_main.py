import contextlib
import errno
import importlib
import io
import json
import os
import re
import subprocess
import sys
import time
import types

import pytest
import typer

from wordle_tree import __version__
from wordle_tree.cli import COMMANDS, options
from wordle_tree.cli.output import print_result
from wordle_tree.errors import InputError, MissingExtraError, NoWordFitsError, OutputError


@pytest.fixture
def install(monkeypatch):
    """Put a function in the place of the `next` command."""

    def put(function):
        monkeypatch.setitem(
            sys.modules, "wordle_tree.cli.advising", types.SimpleNamespace(next_command=function)
        )

    return put


def run_body(body, **settings):
    """Run a statement as a command in a new process."""
    code = (
        "import sys, types\n"
        "from wordle_tree.cli import main\n"
        f"def command(): {body}\n"
        "sys.modules['wordle_tree.cli.advising'] = types.SimpleNamespace(next_command=command)\n"
        "sys.exit(main(['next']))"
    )
    settings.setdefault("stdout", subprocess.PIPE)
    return subprocess.run([sys.executable, "-c", code], stderr=subprocess.PIPE, **settings)


def test_version(run_process):
    assert run_process("--version") == (0, f"wordle-tree {__version__}\n", "")


@pytest.mark.parametrize("arguments", [[], ["--help"], ["-h"], ["help"]])
def test_help_lists_every_command(run_cli, arguments):
    code, stdout, _ = run_cli(*arguments)
    assert code == 0
    assert all(f"\n  {name} " in stdout for name in COMMANDS)
    assert "...\n" not in stdout.partition("Commands:")[2]


@pytest.mark.parametrize("name", COMMANDS)
def test_each_commands_help_reads_plainly(run_cli, name):
    code, stdout, _ = run_cli("help", name)
    assert (code, f"    wordle-tree {name}" in stdout) == (0, True)
    assert not re.search(r"<str>|<list|\[\[|\.\.\.[]}]", stdout)


@pytest.mark.parametrize(
    ("line", "offers"),
    [("verify original-s", ["original-salet"]), ("next --game k", ["knuth"]), ("export ny", [])],
)
def test_trees_and_games_are_completed_but_files_come_first(
    run_cli, monkeypatch, tmp_path, line, offers
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "nymph.json").touch()
    monkeypatch.setenv("_WORDLE_TREE_COMPLETE", "complete_bash")
    monkeypatch.setenv("COMP_WORDS", f"wordle-tree {line}")
    monkeypatch.setenv("COMP_CWORD", str(len(line.split())))
    with contextlib.redirect_stdout(io.StringIO()) as stdout, pytest.raises(SystemExit):
        run_cli()
    assert stdout.getvalue().split() == offers


def test_the_shell_completes_commands(run_process):
    env = {"_WORDLE_TREE_COMPLETE": "complete_bash", "COMP_WORDS": "wordle-tree ve"}
    assert run_process(env={**env, "COMP_CWORD": "1"}).stdout.split() == ["verify"]


@pytest.mark.parametrize(
    ("error", "code"),
    [
        (InputError("why"), 2),
        (OutputError("why"), 2),
        (MissingExtraError("why"), 2),
        (NoWordFitsError("why"), 1),
    ],
)
def test_errors_become_one_line_and_a_code(run_cli, install, error, code):
    def command():
        raise error

    install(command)
    assert run_cli("next") == (code, "", "error: why\n")


@pytest.mark.parametrize(
    ("error", "code"), [(MemoryError(), 2), (KeyboardInterrupt(), 130), (typer.Exit(1), 1)]
)
def test_other_ways_to_stop(run_cli, install, error, code):
    def command():
        raise error

    install(command)
    assert run_cli("next").code == code


def test_a_full_disk_behind_standard_output_is_explained(run_cli, install):
    def command():
        raise OSError(errno.ENOSPC, "No space left on device")

    install(command)
    assert "free some space" in run_cli("next").stderr


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["biuld"], "Did you mean 'build'?"),
        (["next", "--hard"], "next --help"),
        (["--nonsense"], "--nonsense"),
        (["next", "--mdoe", "hard"], "--mode"),
        (["next", "--mode", "easy"], "strict"),
        (["next", "--time-limit", "inf"], "seconds"),
        (["next", "--time-limit"], "--time-limit"),
    ],
)
def test_bad_usage_gets_one_line(run_cli, install, arguments, cause):
    @options.expanded
    def command(*, game_options: options.GameOptions, limits: options.SearchLimits):
        raise AssertionError("the command must not run")

    install(command)
    code, stdout, stderr = run_cli(*arguments)
    assert (code, stdout, stderr.count("\n")) == (2, "", 1)
    assert cause in stderr


def test_feedback_may_start_with_a_hyphen(run_cli, install):
    def command(moves: list[str]):
        print(*moves)

    install(command)
    assert run_cli("next", "--gy-", "-----", "-Y--G").stdout == "__gy_ _____ _Y__G\n"


def test_notes_stay_out_of_the_json(run_cli, install, tmp_path):
    @options.expanded
    def command(*, game_options: options.GameOptions):
        print_result("json", [], lambda: {"answers": game_options.load().answers})

    install(command)
    (tmp_path / "greek.txt").write_text("ΛΟΓΟΣ", encoding="utf-8")
    _, stdout, stderr = run_cli("next", "--answers", tmp_path / "greek.txt")
    assert stdout.isascii()
    assert json.loads(stdout) == {"answers": ["λογοσ"]}
    assert stderr.startswith("note: only the answers may be guessed")


def test_only_the_named_command_is_imported():
    loaded = set(run_body("print(*sys.modules)").stdout.decode().split())
    assert "typer" in loaded
    assert not loaded & {"rich", "numpy", "numba", "networkx", "wordle_tree.cli.build"}


def test_a_console_that_cannot_show_a_letter_gets_an_escape():
    done = run_body(r"print('se\xf1or')", env={**os.environ, "PYTHONIOENCODING": "ascii"})
    assert (done.returncode, done.stdout.strip()) == (0, rb"se\xf1or")


def test_pipes_carry_utf_8_where_windows_would_use_a_code_page():
    grid, windows = "κ🟩⬛", {**os.environ, "PYTHONIOENCODING": "cp1252"}
    done = run_body("print(*input())", input=grid.encode("utf-8-sig"), env=windows)
    assert done.stdout.decode().split() == list(grid)


@pytest.mark.parametrize(("names", "code"), [((), 141), (("a?b",), 2)])
def test_a_closed_pipe_on_windows_is_told_from_a_bad_name(run_cli, install, names, code):
    def command():
        raise OSError(errno.EINVAL, "Invalid argument", *names)

    install(command)
    outcome = run_cli("next")
    assert (outcome.code, bool(outcome.stderr)) == (code, bool(names))


@pytest.mark.parametrize("wait", [0, 600])
@pytest.mark.parametrize(
    "source",
    [
        "try: signal.raise_signal(signal.SIGINT)\nexcept BaseException: pass\ndef later(): pass",
        "class later:\n def __del__(self): signal.raise_signal(signal.SIGINT)",
    ],
    ids=["in an import", "in a finaliser"],
)
def test_ctrl_c_is_not_lost(run_cli, install, monkeypatch, tmp_path, source, wait):
    def command():
        importlib.import_module("careless").later()
        time.sleep(wait)

    (tmp_path / "careless.py").write_text(f"import signal\n{source}")
    monkeypatch.syspath_prepend(tmp_path)
    install(command)
    assert run_cli("next") == (130, "", "")
    del sys.modules["careless"]


@pytest.mark.skipif(os.name != "posix", reason="needs Unix pipes")
@pytest.mark.parametrize("size", [1, 1_000_000])
def test_a_closed_pipe_is_quiet(size):
    reader, writer = os.pipe()
    os.close(reader)
    done = run_body(f"print('x' * {size})", stdout=writer)
    os.close(writer)
    assert (done.returncode, done.stderr) == (141, b"")


@pytest.mark.parametrize(
    ("text", "size"),
    [("2GB", 2 * 10**9), ("512M", 2**29), ("1.5GiB", 3 * 2**29), (" 64 kb", 64000), ("9B", 9)],
)
def test_sizes(text, size):
    assert options.parse_size(text) == size


@pytest.mark.parametrize("text", ["", "512", "0GB", "-1GB", "1,5GB", "lots", "9" * 400 + "GB"])
def test_bad_sizes(text):
    with pytest.raises(InputError, match="such as 512MB"):
        options.parse_size(text)


def test_help_puts_the_options_in_groups_with_the_everyday_ones_first(run_cli):
    _, *parts = re.split(r"^(\w.*):\n", run_cli("next", "--help").stdout, flags=re.M)
    groups = dict(zip(parts[::2], parts[1::2], strict=True))
    assert list(groups)[:3] == ["Arguments", "Options", "The game and its rules"]
    assert ("--word " in groups["Options"], "--game " in groups["Options"]) == (True, False)
    assert "--fold-accents" in groups["Your own word lists"]


def test_a_terminal_gets_long_notes_broken_between_words(run_cli, install, monkeypatch):
    def command():
        monkeypatch.setattr(sys.stderr, "isatty", lambda: True)
        raise InputError("run wordle-tree history update")

    monkeypatch.setenv("COLUMNS", "20")
    install(command)
    assert run_cli("next").stderr == "error: run\nwordle-tree history\nupdate\n"


@pytest.mark.parametrize("command", ["next", "hint", "review"])
def test_pasting_from_a_closed_input_gets_a_message(run_cli, monkeypatch, command):
    monkeypatch.setattr(sys, "stdin", None)
    code, stdout, stderr = run_cli(command, "-")
    assert (code, stdout, "standard input, which is closed" in stderr) == (2, "", True)
