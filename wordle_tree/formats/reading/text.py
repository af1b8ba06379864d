"""The one way of reading a text file, however it was saved."""

import os
import re
from pathlib import Path

from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_FILE_BYTES

# Left to choose among all that it knows, chardet misreads ordinary Western lists.
_ENCODINGS = (
    *("ascii", "utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"),
    *("cp1252", "cp1251", "cp1253"),
)
_OTHER_FORMATS = {
    b"PK\x03\x04": "a spreadsheet, document or zip archive: save it as CSV or plain text",
    b"\xd0\xcf\x11\xe0": "a spreadsheet or document: save it as CSV or plain text",
    b"\x1f\x8b": "compressed: unpack it first",
    b"%PDF": "a PDF: save it as plain text",
    b"{\\rtf": "rich text (RTF): save it as plain text",
}


def read_text(path: str | os.PathLike[str], notes: list[str] | None = None) -> str:
    """The text of a file or pipe, with "\\n" line ends, and no byte-order mark or code fence.

    An encoding other than UTF-8 is named in `notes`. Raises InputError.
    """
    import chardet  # A lookup in a bundled tree does not wait for it.

    data = _read_bytes(path)
    for signature, description in _OTHER_FORMATS.items():
        if data.startswith(signature):
            raise InputError(f"{path} is {description}")
    found = chardet.detect(data, include_encodings=_ENCODINGS, max_bytes=len(data) + 1)
    encoding = found["encoding"] or "utf-8"
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        line = data[: error.start].decode(encoding, "replace").count("\n") + 1
        raise InputError(f"{path}, line {line}: the text is damaged; save it as UTF-8") from None
    if notes is not None and encoding.lower() not in ("ascii", "utf-8", "utf-8-sig"):
        notes.append(f"{path} was read as {encoding}; if its letters look wrong, save it as UTF-8")
    if "\0" in text:
        raise InputError(f"{path} is not a text file: save it as plain text in UTF-8")
    # Files that were joined have marks in the middle, and old DOS tools end with Ctrl-Z.
    text = text.replace("\ufeff", "").removesuffix("\x1a")
    text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace("\r", "\n")
    return re.sub(r"(?m)^```\w*+$", "", text) if "```" in text else text


def _read_bytes(path: str | os.PathLike[str]) -> bytes:
    if os.path.isdir(path):  # noqa: PTH112 (A Path raises if it may not look.)
        raise InputError(f"{path} is a folder: name a file")
    try:
        with Path(path).open("rb") as file:
            size = os.fstat(file.fileno()).st_size
            # A pipe has no size, so the read is limited too.
            data = file.read(MAX_FILE_BYTES + 1) if size <= MAX_FILE_BYTES else b""
    except FileNotFoundError:
        raise InputError(f"{path} does not exist: check the name and the folder") from None
    except (OSError, ValueError) as error:
        raise InputError(f"cannot read {path}: {getattr(error, 'strerror', error)}") from None
    if max(size, len(data)) > MAX_FILE_BYTES:
        found = f"{size / 2**20:,.1f} MiB" if size else "too long"
        raise InputError(f"{path} is {found}; the limit is {MAX_FILE_BYTES // 2**20} MiB")
    return data
