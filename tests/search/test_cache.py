"""The compiled search in new processes: from the cache, damaged, edited and on other settings."""

import ast
import filecmp
import json
import mmap
import os
import random
import shutil
import signal
import subprocess
import sys
import time
from pathlib import Path

import numba
import psutil
import pytest

import wordle_tree
from wordle_tree import progress
from wordle_tree.game import limits
from wordle_tree.search.jit import cache, processes
from wordle_tree.search.jit.cache import host
from wordle_tree.search.jit.compiler import helper, kernel, scoped_kernel
from wordle_tree.search.jit.structs import Arena, Indices
from wordle_tree.search.kernels.core import state
from wordle_tree.search.kernels.core.branch import solve

ROOT = Path(wordle_tree.__file__).parent.parent
BUILD = ("build", "salet", "--game", "original", "--json", "-o", os.devnull)
posix_only = pytest.mark.skipif(os.name != "posix", reason="needs Unix signals")


@pytest.fixture
def warm(tmp_path):
    """The environment for a private copy of the compiled kernels."""
    wordle_tree.build_tree(wordle_tree.load_game(answers=["cat"]))
    shutil.copytree(cache.folder(), tmp_path / cache.folder().name)
    return {"WORDLE_TREE_CACHE": str(tmp_path)}


def assert_right(outcome, compiled):
    assert (outcome.code, json.loads(outcome.stdout)["total"]) == (0, 7920)
    assert ("Compiling" in outcome.stderr) == compiled


def start(*arguments, env):
    return subprocess.Popen(
        [sys.executable, *arguments],
        env={**os.environ, **env},
        cwd=ROOT,
        stdin=subprocess.PIPE,
        stdout=subprocess.DEVNULL,
        stderr=subprocess.PIPE,
        text=True,
    )


def wait_until(condition):
    """The limit is only there to end a test that has failed."""
    for _ in range(30_000):
        if found := condition():
            return found
        time.sleep(0.02)
    raise AssertionError("it never happened")


@helper
def scaled(number, factor):
    return number * factor


def test_python_passes_numbers_truths_and_structs_and_gets_exceptions():
    @kernel
    def is_negative(arena: Arena, count: int, is_flipped: bool) -> bool:
        arena.new_numbers(abs(count))
        return scaled(count, -1 if is_flipped else 1) < 0

    arena = Arena(space=[0] * 64)
    answers = [is_negative(arena, count, flip) for count in (-1, 1) for flip in (False, True)]
    assert answers == [True, False, False, True]
    with pytest.raises(MemoryError, match="out of stack"):
        is_negative(arena, 100, False)
    with pytest.raises(OverflowError):
        is_negative(arena, 2**64, False)
    with pytest.raises(TypeError, match="3 arguments"):
        is_negative(arena, 1)


def test_a_scoped_kernel_frees_its_memory_for_python_and_for_other_kernels():
    @scoped_kernel
    def inner(worker: state.Worker, items: Indices) -> int:
        worker.arena.new_numbers(len(items))
        return worker.arena.top + items[1]

    @kernel
    def outer(worker: state.Worker, items: Indices) -> int:
        return inner(worker, items) + inner(worker, items)

    worker = state.Worker(arena=Arena(space=[0] * 64))
    assert (inner(worker, [0, 100]), outer(worker, [0, 100]), worker.arena.top) == (116, 232, 0)


def test_kernels_import_nothing_that_the_cache_does_not_cover():
    allowed = ("wordle_tree.search.jit", "wordle_tree.search.kernels", "typing", "math")
    for path in Path(state.__file__).parent.parent.rglob("*.py"):
        for node in ast.walk(ast.parse(path.read_text("utf-8"))):
            if isinstance(node, ast.Import | ast.ImportFrom):
                assert getattr(node, "module", node.names[0].name).startswith(allowed), path
    assert state.MAX_GUESSES == limits.MAX_GUESSES


def test_another_process_compiles_a_kernel_and_progress_is_shown(monkeypatch):
    reports = []
    monkeypatch.setattr(cache, "load", lambda name: None)
    monkeypatch.setattr(processes, "_compile", None)
    monkeypatch.setattr(progress, "for_compiling", lambda: progress.nullcontext(reports.append))
    assert solve.key.encode() in processes.compile_kernels([solve])[solve]
    assert reports == [progress.Progress("Compiling", 1.0)]


def test_a_file_that_is_damaged_or_misnamed_is_not_loaded(monkeypatch, tmp_path):
    monkeypatch.setattr(cache, "folder", lambda: tmp_path)
    tmp_path.chmod(0o700)
    assert cache.save("first", b"code")
    assert (cache.load("first"), cache.load("second")) == (b"code", None)
    shutil.copy(tmp_path / "first", tmp_path / "second")
    (tmp_path / "first").write_bytes((tmp_path / "first").read_bytes()[:-1])
    assert (cache.load("first"), cache.load("second")) == (None, None)


@posix_only
def test_code_is_loaded_only_from_a_folder_that_is_the_users_alone(monkeypatch, tmp_path):
    folder = tmp_path / "kernels"
    monkeypatch.setattr(cache, "folder", lambda: folder)
    assert cache.save("name", b"code")
    for mode in (0o777, 0o770, 0o1777):
        folder.chmod(mode)
        assert (cache.load("name"), cache.save("other", b"code")) == (None, False)
    folder.chmod(0o700)
    assert cache.load("name") == b"code"
    for path in (folder, folder / "name") if os.geteuid() == 0 else ():
        os.chown(path, 12345, -1)
        assert cache.load("name") is None
        os.chown(path, 0, -1)


def test_numbas_cache_folder_is_not_followed(monkeypatch, tmp_path):
    monkeypatch.delenv("WORDLE_TREE_CACHE", raising=False)
    monkeypatch.setenv("NUMBA_CACHE_DIR", str(tmp_path))
    assert tmp_path not in cache.folder.__wrapped__().parents


STARTS = {
    "prints": "print('hello', end='')",
    "has no executable": "import sys; sys.executable = ''",
    "has children that die": "import os, sys; sys.flags.safe_path and os._exit(1)",
}


@pytest.mark.slow
@pytest.mark.parametrize("python", STARTS)
def test_the_search_compiles_in_an_unusual_python(python, run_process, warm, tmp_path):
    (tmp_path / "sitecustomize.py").write_text(STARTS[python])
    (tmp_path / cache.folder().name / solve.key).unlink()
    outcome = run_process(*BUILD, env={**warm, "PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"})
    assert_right(outcome._replace(stdout=outcome.stdout.removeprefix("hello")), compiled=True)


@pytest.mark.skipif(sys.platform != "linux", reason="needs Linux's prctl")
def test_a_process_that_may_not_map_executable_memory_gets_one_line(run_process, warm, tmp_path):
    deny = "import ctypes, os; ctypes.CDLL(None).prctl(65, 1, 0, 0, 0) and os._exit(77)"
    (tmp_path / "sitecustomize.py").write_text(deny)  # 65 is PR_SET_MDWE.
    outcome = run_process(*BUILD, env={**warm, "PYTHONPATH": f"{tmp_path}{os.pathsep}{ROOT}"})
    if outcome.code == 77:
        pytest.skip("needs Linux 6.3")
    assert (outcome.code, outcome.stderr.count("\n")) == (2, 1)
    assert "cannot allocate executable memory" in outcome.stderr


def test_too_little_memory_names_a_cure_that_every_command_has(run_cli, monkeypatch):
    def refusing(_, size, **options):
        if size > 2**24:
            raise OSError
        return usual(-1, size, **options)

    usual = mmap.mmap
    monkeypatch.setattr(mmap, "mmap", refusing)
    code, _, stderr = run_cli("next", "crane", "BBYBB")
    assert (code, "ulimit -v" in stderr, "--" in stderr) == (2, True, False)


def test_a_warm_run_never_imports_numba(run_process, warm):
    run_process(*BUILD, env=warm)
    outcome = run_process(*BUILD, env={**warm, "PYTHONPROFILEIMPORTTIME": "1"})
    assert_right(outcome, compiled=False)
    assert ("llvmlite" in outcome.stderr, "numba" in outcome.stderr) == (True, False)


def test_another_processor_version_or_setting_has_another_folder(monkeypatch, tmp_path):
    def folder():
        monkeypatch.setattr(cache, "host", host.__wrapped__)
        return cache.folder.__wrapped__()

    monkeypatch.delenv("NUMBA_BOUNDSCHECK", raising=False)
    folders = [folder()]
    for setting, value in ("CPU_NAME", "other"), ("CPU_FEATURES", "+new"), ("BOUNDSCHECK", "1"):
        monkeypatch.setenv(f"NUMBA_{setting}", value)
        folders.append(folder())
    monkeypatch.setattr("llvmlite.__version__", "0.1")
    folders.append(folder())
    (tmp_path / "_version.py").write_text("version = '0.1'")
    monkeypatch.setattr(numba.__spec__, "origin", str(tmp_path / "__init__.py"))
    assert len({*folders, folder()}) == 6


def test_a_disabled_compiler_gets_one_line(run_process, tmp_path):
    env = {"NUMBA_DISABLE_JIT": "1", "WORDLE_TREE_CACHE": str(tmp_path)}
    code, _, stderr = run_process(*BUILD, env=env)
    assert (code, stderr.count("\n"), "unset NUMBA_DISABLE_JIT" in stderr) == (2, 1, True)


@pytest.mark.slow
def test_the_background_mends_the_cache_silently(run_process, warm, tmp_path):
    damaged = tmp_path / cache.folder().name / solve.key
    damaged.write_bytes(b"")
    code = "import sys, wordle_tree.search.solver as s; s.compile_in_background(); input()"
    with start("-c", f"{code}; assert 'numpy' not in sys.modules", env=warm) as player:
        wait_until(damaged.read_bytes)
        assert (player.communicate("\n")[1], player.returncode) == ("", 0)
    assert_right(run_process(*BUILD, env=warm), compiled=False)


def test_an_edit_to_any_kernel_leads_to_another_folder(monkeypatch, tmp_path):
    shutil.copytree(ROOT / "wordle_tree/search", tmp_path / "search")
    assert cache.source_digest(tmp_path / "search") == cache.SOURCES
    with (tmp_path / "search/kernels/core/state.py").open("a") as source:
        source.write("ILLEGAL = 1\n")
    before = cache.folder()
    monkeypatch.setattr(cache, "SOURCES", cache.source_digest(tmp_path / "search"))
    assert cache.folder.__wrapped__() != before


@posix_only
@pytest.mark.slow
def test_ctrl_c_while_compiling_is_quiet_and_leaves_no_process(tmp_path):
    with start("-m", "wordle_tree", *BUILD, env={"WORDLE_TREE_CACHE": str(tmp_path)}) as command:
        wait_until(lambda: [*tmp_path.glob("*/wordle_tree*")])
        compilers = psutil.Process(command.pid).children()
        command.send_signal(signal.SIGINT)
        lines = command.communicate()[1].splitlines()
    assert command.returncode == 130
    assert all(line.startswith("Compiling") for line in lines)
    assert compilers
    assert not any(process.is_running() for process in compilers)


@posix_only
@pytest.mark.slow
def test_ctrl_c_while_loading_is_never_lost(warm):
    code = (
        "import sys, types, wordle_tree.cli as cli\n"
        "def command():\n"
        "    print(file=sys.stderr, flush=True)\n"
        "    from wordle_tree import build_tree, load_game\n"
        "    while True: build_tree(load_game(answers=['cat']))\n"
        "sys.modules['wordle_tree.cli.advising'] = types.SimpleNamespace(next_command=command)\n"
        "sys.exit(cli.main(['next']))"
    )
    chooser = random.Random(0)
    for _ in range(12):
        with start("-c", code, env=warm) as command:
            try:
                command.stderr.readline()
                time.sleep(chooser.random())
                command.send_signal(signal.SIGINT)
                assert (command.communicate(timeout=600)[1], command.returncode) == ("", 130)
            finally:
                command.kill()


@pytest.mark.slow
def test_a_plain_cpu_without_a_writable_cache_builds_the_same_bytes(run_process, tmp_path):
    (tmp_path / "file").touch()
    env = {"NUMBA_CPU_NAME": "generic", "WORDLE_TREE_CACHE": str(tmp_path / "file" / "cache")}
    outcome = run_process(*BUILD[:-1], tmp_path / "plain.json", "--mode", "hard", env=env)
    assert outcome.code == 0
    assert outcome.stderr.count("set WORDLE_TREE_CACHE") == 1
    assert outcome.stderr.count("happens once") == 1
    assert run_process(*BUILD[:-1], tmp_path / "own.json", "--mode", "hard").code == 0
    assert filecmp.cmp(tmp_path / "plain.json", tmp_path / "own.json", shallow=False)


@pytest.mark.slow
def test_no_kernel_reads_or_writes_out_of_bounds():
    names = ["exact", "solver", "rules", "clusters", "kernels", "prover"]
    tests = [f"tests/search/test_{name}.py" for name in names]
    tests += ["tests/openers/test_one_step.py", "tests/advice/test_boards.py"]
    done = subprocess.run(
        [sys.executable, "-m", "pytest", "-qx", "-p", "no:cacheprovider", *tests],
        env={**os.environ, "NUMBA_BOUNDSCHECK": "1"},
        cwd=ROOT,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 0, done.stdout
