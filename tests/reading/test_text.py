import gzip
import os
import threading

import pytest

from wordle_tree.errors import InputError
from wordle_tree.formats.reading import text
from wordle_tree.formats.reading.text import read_text
from wordle_tree.game.limits import MAX_FILE_BYTES

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_and_line_end_gives_the_same_text(tmp_path, encoding, end):
    (tmp_path / "f").write_bytes(f"señor{end}größe{end}".encode(encoding))
    notes = []
    assert read_text(tmp_path / "f", notes) == "señor\ngröße\n"
    assert bool(notes) == ("utf-8" not in encoding)


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("cigar\nrebut".encode("utf-16")[:-1], "line 2.*damaged"),
        (gzip.compress(b"cigar"), "unpack it"),
        (b"PK\x03\x04", "save it as CSV"),
        (b"{\\rtf1 cigar}", "RTF"),
        (b"cigar\0\0\0\0", "not a text file"),
    ],
)
def test_what_cannot_be_read_safely_is_refused(tmp_path, data, message):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "f")


@pytest.mark.parametrize(
    ("words", "page"), [("слово\nкнига\nветер\n", "1251"), ("λόγος\nθάλασσα\nήλιος\n", "1253")]
)
def test_cyrillic_and_greek_code_pages_are_read_with_a_note(tmp_path, words, page):
    (tmp_path / "f").write_bytes(words.encode(f"cp{page}"))
    notes = []
    assert read_text(tmp_path / "f", notes) == words
    assert f"Windows-{page}" in notes[0]


@pytest.mark.parametrize(
    "words", ["MZEES\n", "BMXER\nseñor", "żółść\ngęślą\n", "cigar\n" * 50_000 + "señor"], ids=len
)
def test_utf_8_is_never_taken_for_anything_else(tmp_path, words):
    (tmp_path / "f").write_bytes(words.encode())
    assert read_text(tmp_path / "f") == words


def test_missing_files_and_folders_are_named(tmp_path):
    with pytest.raises(InputError, match="absent does not exist"):
        read_text(tmp_path / "absent")
    with pytest.raises(InputError, match="is a folder"):
        read_text(tmp_path)
    with pytest.raises(InputError, match="cannot read"):
        read_text("a\0b")


def test_a_file_past_the_limit_is_refused(tmp_path):
    with (tmp_path / "f").open("wb") as file:
        file.truncate(2 * MAX_FILE_BYTES)
    with pytest.raises(InputError, match=r"200\.0 MiB; the limit is 100 MiB"):
        read_text(tmp_path / "f")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_read_up_to_the_limit(tmp_path, monkeypatch):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    monkeypatch.setattr(text, "MAX_FILE_BYTES", 6)

    def read(data):
        writer = threading.Thread(target=pipe.write_bytes, args=(data,))
        writer.start()
        try:
            return read_text(pipe)
        finally:
            writer.join()

    assert read(b"cigar\n") == "cigar\n"
    with pytest.raises(InputError, match="too long"):
        read(b"cigar\nrebut\n")
