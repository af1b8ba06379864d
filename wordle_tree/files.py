"""The user's files: where they are kept, reading them, and writing them whole or not at all."""

import contextlib
import errno
import json
import os
import re
import stat
import sys
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import TextIO

from wordle_tree.errors import InputError, OutputError

MAX_FILE_BYTES = 100 * 2**20
_STDOUT = 1
_CURES = {
    errno.ENOSPC: "free some space or choose another disk",
    errno.EISDIR: "name a file",
    errno.ENAMETOOLONG: "choose a shorter name",
}


def read_text(path: str | os.PathLike[str]) -> str:
    """The text of a file or pipe, with "\\n" line ends, and no byte-order mark or code fence.

    Only UTF-8, UTF-16 and UTF-32 are read: a list of words is too short to show which code page
    it is in, and a wrong guess would give wrong letters. Raises InputError.
    """
    data = read_bytes(path)
    cure = 'save it as plain text in UTF-8, or from a spreadsheet as "CSV UTF-8"'
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise InputError(f"{path}, line {line}: this is not Unicode text; {cure}") from None
    if "\0" in text:
        raise InputError(f"{path} is not a text file: {cure}")
    # Files that were joined have marks in the middle, and old DOS tools end with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"(?m)^```\w*+$", "", text) if "```" in text else text


def read_bytes(path: str | os.PathLike[str]) -> bytes:
    """The contents of a file or pipe that is within the limit on size. Raises InputError."""
    if os.path.isdir(path):  # noqa: PTH112 (Path.is_dir raises where permission is lacking.)
        raise InputError(f"{path} is a folder: name a file")
    try:
        with Path(path).open("rb") as file:
            data = file.read(MAX_FILE_BYTES + 1)
    except FileNotFoundError:
        raise InputError(f"{path} does not exist: check the name and the folder") from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if len(data) > MAX_FILE_BYTES:
        raise InputError(f"{path} is larger than {MAX_FILE_BYTES >> 20} MiB, the limit: shorten it")
    return data


def write_atomically(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Write all of `data` (text as UTF-8), or raise OutputError and leave the old file as it was.

    Missing folders are made. A link is followed, a replaced file keeps its permissions, and a
    device or pipe such as /dev/stdout is written to, not replaced. "-" is standard output.
    """
    content = data.encode() if isinstance(data, str) else data
    with _explaining(path):
        status = _status(path)
        stream = sys.__stdout__ if path == "-" else status and _standard_stream(status)
        if stream:
            stream.flush()
            with os.fdopen(stream.fileno(), "wb", closefd=False) as file:
                file.write(content)
        elif status and not stat.S_ISREG(status.st_mode):
            Path(path).write_bytes(content)
        else:
            _replace(Path(os.path.realpath(path)), content, status)


def check_writable(path: str | os.PathLike[str]) -> None:
    """Raise OutputError now if `write_atomically` would be refused later. Leaves nothing behind."""
    with _explaining(path):
        status = _status(path)
        if status and (_standard_stream(status) or not stat.S_ISREG(status.st_mode)):
            return
        target = Path(os.path.realpath(path))
        folder = next(parent for parent in target.parents if parent.exists())
        with _scratch_file(folder) as scratch:
            scratch.write_bytes(b"\n")


def with_home(argument: str) -> str:
    """A path or "--option=path" with its leading ~ expanded, which Windows leaves to programs."""
    return re.sub(
        r"^(--[\w-]+=)?~(?=[/\\]|$)", lambda tilde: f"{tilde[1] or ''}{Path.home()}", argument
    )


def split_choice(source: str | os.PathLike[str]) -> tuple[str, list[str]]:
    """A file, and the names of lists or columns that follow it as in "words.js:solutions"."""
    whole = os.fspath(source)
    path, _, names = whole.rpartition(":")
    if names and os.path.lexists(path) and not os.path.lexists(whole):
        return path, names.split(",")
    return whole, []


def check_not_inputs(outputs: Iterable[object], inputs: Iterable[object]) -> None:
    """Raise InputError if an output is a file that the command reads, under any name or link.

    Anything that is not the path of a regular file is ignored, so callers can pass any options.
    """
    sources = [split_choice(each)[0] for each in inputs if isinstance(each, str | os.PathLike)]
    targets = [each for each in outputs if isinstance(each, str | os.PathLike) and each != "-"]
    for output in filter(os.path.isfile, targets):
        if any(map(Path(output).samefile, filter(os.path.isfile, sources))):
            raise InputError(
                f"{output} is one of this command's inputs, and would be overwritten: "
                "choose another name for the output"
            )


def is_standard_output(path: str | None) -> bool:
    """Whether a file written there would be mixed with whatever else is printed."""
    if path is None or path == os.devnull or sys.__stdout__ is None:
        return False
    with contextlib.suppress(OSError, ValueError):
        status = _status(path)
        return path == "-" or bool(status and _standard_stream(status) is sys.__stdout__)
    return False


def _status(path: str | os.PathLike[str]) -> os.stat_result | None:
    """The status of a target that may be written, or None if it does not exist yet."""
    if path == "-":
        return os.fstat(_STDOUT)
    if Path(path).is_dir() or os.fspath(path).endswith(("/", os.sep)):
        raise OSError(errno.EISDIR, "it is a folder")
    try:
        status = Path(path).stat()
    except FileNotFoundError:
        return None
    if not _standard_stream(status) and not os.access(path, os.W_OK):
        raise OSError(errno.EACCES, "it is read-only")
    return status


def _standard_stream(status: os.stat_result) -> TextIO | None:
    """Our own output stream, if that is the target: the shell may have pointed it at a file."""
    for stream in (sys.__stdout__, sys.__stderr__):
        with contextlib.suppress(OSError, ValueError):
            if stream and status.st_ino and os.path.samestat(status, os.fstat(stream.fileno())):
                return stream
    return None


def _replace(target: Path, content: bytes, old: os.stat_result | None) -> None:
    target.parent.mkdir(parents=True, exist_ok=True)
    with _scratch_file(target.parent) as scratch:
        with scratch.open("xb") as file:
            if old:
                with contextlib.suppress(OSError):  # Some file systems have no permissions.
                    scratch.chmod(stat.S_IMODE(old.st_mode))
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        scratch.replace(target)


@contextlib.contextmanager
def _scratch_file(folder: Path) -> Iterator[Path]:
    """A unique name to write under. A file from `tempfile` would be readable by its owner only."""
    scratch = folder / f".wordle-tree-{os.urandom(8).hex()}.tmp"
    try:
        yield scratch
    finally:
        with contextlib.suppress(OSError):
            scratch.unlink()


@contextlib.contextmanager
def _explaining(path: str | os.PathLike[str]) -> Iterator[None]:
    try:
        yield
    except BrokenPipeError:
        raise
    except OSError as error:
        if error.errno == errno.EINVAL and is_standard_output(os.fspath(path)):
            raise  # That is how Windows reports a closed pipe.
        cure = _CURES.get(error.errno or 0, "choose another place")
        raise OutputError(f"cannot write {path}: {error.strerror or error}; {cure}") from None


def home_folder() -> Path:
    """The folder that WORDLE_TREE_HOME names, or else the platform's. It may not exist yet."""
    if named := os.environ.get("WORDLE_TREE_HOME"):
        return Path(named).expanduser()
    import platformdirs

    return platformdirs.user_data_path("wordle-tree", appauthor=False)
