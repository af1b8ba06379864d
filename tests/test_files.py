import errno
import os
import stat
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

from wordle_tree.errors import InputError, OutputError
from wordle_tree.files import (
    check_not_inputs,
    check_writable,
    home_folder,
    with_home,
    write_atomically,
)

posix = pytest.mark.skipif(os.name != "posix", reason="needs Unix files")


def python(code, *arguments, **options):
    prelude = "import os, sys; from wordle_tree.files import write_atomically; "
    return subprocess.run([sys.executable, "-c", prelude + code, *arguments], **options)


def test_text_is_utf8_and_folders_are_made_only_by_the_write(tmp_path):
    target = tmp_path / "new" / "tree.json"
    check_writable(target)
    assert list(tmp_path.iterdir()) == []
    write_atomically(target, "señor\n")
    assert target.read_bytes() == b"se\xc3\xb1or\n"
    assert list(target.parent.iterdir()) == [target]


@pytest.mark.parametrize("name", ["", "new/", "file/below", "x" * 300], ids=lambda name: name[:10])
def test_an_impossible_target_is_found_early_and_late(tmp_path, name):
    (tmp_path / "file").touch()
    with pytest.raises(OutputError, match="cannot write"):
        check_writable(f"{tmp_path}/{name}")
    with pytest.raises(OutputError, match="cannot write"):
        write_atomically(f"{tmp_path}/{name}", "new")


def test_a_full_disk_keeps_the_old_file(tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    target = tmp_path / "tree.json"
    target.write_text("old")
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OutputError, match="free some space"):
        write_atomically(target, "new")
    assert target.read_text() == "old"
    assert list(tmp_path.iterdir()) == [target]


def test_being_killed_during_a_write_keeps_the_old_file(tmp_path):
    target = tmp_path / "tree.json"
    target.write_text("old")
    code = "os.fsync = lambda _: os.kill(os.getpid(), 9); write_atomically(sys.argv[1], 'new')"
    assert abs(python(code, target).returncode) == 9
    assert target.read_text() == "old"


@posix
def test_writers_at_once_never_mix(tmp_path):
    target = tmp_path / "tree.json"
    versions = [bytes([number]) * 100_000 for number in range(12)]

    def write_then_read(data):
        write_atomically(target, data)
        return target.read_bytes()

    with ThreadPoolExecutor(4) as pool:
        assert set(pool.map(write_then_read, versions)) <= set(versions)
    assert list(tmp_path.iterdir()) == [target]


@posix
def test_permissions_and_links_are_kept(tmp_path):
    plain, target, link = tmp_path / "plain", tmp_path / "target", tmp_path / "link"
    plain.touch()
    write_atomically(target, "old")
    assert target.stat().st_mode == plain.stat().st_mode
    target.chmod(0o640)
    link.symlink_to(target)
    write_atomically(link, "new")
    assert link.is_symlink()
    assert (target.read_text(), stat.S_IMODE(target.stat().st_mode)) == ("new", 0o640)


@posix
def test_a_pipe_is_written_not_replaced(tmp_path):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    check_writable(pipe)
    with os.fdopen(os.open(pipe, os.O_RDONLY | os.O_NONBLOCK), "rb") as reader:
        write_atomically(pipe, "tree")
        assert reader.read() == b"tree"
    assert pipe.is_fifo()


@posix
def test_standard_output_that_goes_to_a_file_keeps_its_order(tmp_path):
    with (tmp_path / "log").open("w") as log:
        python("print(1); write_atomically('/dev/stdout', '2'); print(3)", stdout=log, check=True)
    assert (tmp_path / "log").read_text() == "1\n23\n"


@posix
def test_an_input_is_not_an_output_under_any_name(tmp_path):
    words = tmp_path / "a.txt"
    words.write_text("cigar")
    (tmp_path / "soft").symlink_to(words)
    (tmp_path / "hard").hardlink_to(words)
    for name in ("a.txt", "soft", "hard"):
        for source in (words, f"{words}:word"):
            with pytest.raises(InputError, match="would be overwritten"):
                check_not_inputs([None, str(tmp_path / name)], [5, "usage", source])
    (tmp_path / "other").touch()
    check_not_inputs([tmp_path / "other", tmp_path / "new", "-", os.devnull], [words, os.devnull])


def test_a_leading_tilde_is_the_home_folder(monkeypatch, tmp_path):
    for name in ("HOME", "USERPROFILE"):
        monkeypatch.setenv(name, str(tmp_path))
    monkeypatch.setenv("WORDLE_TREE_HOME", "~/kept")
    assert home_folder() == tmp_path / "kept"
    assert with_home("~\\a.txt") == f"{tmp_path}\\a.txt"
    assert with_home("--answers=~/a.txt") == f"--answers={tmp_path}/a.txt"
    assert [with_home(text) for text in ("~$a.csv", "a/~/b")] == ["~$a.csv", "a/~/b"]
