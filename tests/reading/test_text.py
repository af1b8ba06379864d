import gzip
import os
import threading

import pytest

from wordle_tree import files
from wordle_tree.errors import InputError
from wordle_tree.files import MAX_FILE_BYTES, read_text

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r", "\r\r\n"])
def test_every_encoding_and_line_end_gives_the_same_text(tmp_path, encoding, end):
    (tmp_path / "f").write_bytes(f"señor{end}größe{end}".encode(encoding))
    assert read_text(tmp_path / "f") == "señor\ngröße\n"


@pytest.mark.parametrize(
    ("data", "message"),
    [
        ("cigar\nrebut".encode("utf-16")[:-1], "line 2: this is not Unicode text"),
        (gzip.compress(b"cigar", mtime=0), "save it as plain text"),
        (b"PK\x03\x04\x14\0\0\0", "CSV UTF-8"),
        (b"cigar\0\0\0\0", "not a text file"),
    ],
)
def test_what_cannot_be_read_safely_is_refused(tmp_path, data, message):
    (tmp_path / "f").write_bytes(data)
    with pytest.raises(InputError, match=message):
        read_text(tmp_path / "f")


@pytest.mark.parametrize(
    ("words", "page"),
    [
        ("слово книга ветер", "cp1251"),
        ("СЛОВО КНИГА ВЕТЕР", "koi8-r"),
        ("λόγος ήλιος", "cp1253"),
        ("çiçek yılan şehir", "cp1254"),
        ("żółty gęste", "cp1250"),
        ("שלומי מלכים", "cp1255"),
        ("señor größe", "cp1252"),
    ],
)
def test_a_code_page_is_refused_and_never_misread(tmp_path, words, page):
    (tmp_path / "f").write_bytes(words.encode(page))
    with pytest.raises(InputError, match=r"line 1: .*save it as plain text in UTF-8"):
        read_text(tmp_path / "f")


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
    with pytest.raises(InputError, match="larger than 100 MiB"):
        read_text(tmp_path / "f")


@pytest.mark.skipif(not hasattr(os, "mkfifo"), reason="needs named pipes")
def test_a_pipe_is_read_up_to_the_limit(tmp_path, monkeypatch):
    pipe = tmp_path / "pipe"
    os.mkfifo(pipe)
    monkeypatch.setattr(files, "MAX_FILE_BYTES", 6)

    def read(data):
        writer = threading.Thread(target=pipe.write_bytes, args=(data,))
        writer.start()
        try:
            return read_text(pipe)
        finally:
            writer.join()

    assert read(b"cigar\n") == "cigar\n"
    with pytest.raises(InputError, match="the limit"):
        read(b"cigar\nrebut\n")
