"""The one way of reading a text file."""

import json
import os
import re
from pathlib import Path

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_FILE_BYTES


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
