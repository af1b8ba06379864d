"""Reading a list of words from a file in any of its forms, or from Python.

The words are in the column that the user chose, or else the one whose header says so, or else the
only one that holds words. Where two columns would do, both are named and neither is taken.
"""

import os
import re
from collections import Counter
from collections.abc import Iterable
from itertools import chain, compress, product
from statistics import mode
from typing import NamedTuple

from wordle_tree.errors import InputError
from wordle_tree.files import read_text, split_choice
from wordle_tree.formats.reading import WordSource, tables
from wordle_tree.formats.reading.literal import is_script, literal_tables
from wordle_tree.formats.reading.tables import (
    LONGEST_CELL,
    TOP_LINES,
    Table,
    column_name,
    is_numeric,
    is_wordlike,
    lengths,
    mostly,
    tokens,
    word_header,
)
from wordle_tree.game.limits import MAX_WORDS
from wordle_tree.game.words import is_word, name_some, normalise, normalise_all, quote

_ROW_NUMBERS = re.compile(r"\b(day|date|id|index|rank|number|no|game|puzzle|wordle)s?\b")
_TOTALS = ("total", "totals", "grand total", "sum")

_Layout = tuple[int, str, list[str], set[int]]
"""How many lines stand above the rows, any delimiter, any header, and the lengths of the words."""


class Entry(NamedTuple):
    """One row of a list: its place, such as "line 3", its word, and its cells by column."""

    place: str
    word: str
    cells: dict[str, str]


class WordFile(NamedTuple):
    """A file's name, its entries, their table and column, and the names chosen as in FILE:NAME."""

    label: str
    entries: list[Entry]
    table: Table
    column: str
    chosen: list[str]


def read_words(
    source: WordSource, label: str, notes: list[str], length: int | None = None, option: str = ""
) -> list[str]:
    """The distinct words of a list, sorted, of whatever lengths.

    Messages call the list `label`, and name the `option` that gave it. Once a `length` is wanted,
    a dictionary of several lengths may also hold entries that are not words.
    """
    if isinstance(source, str | os.PathLike):
        entries = read_file(source, notes, length, option).entries
    else:
        entries = given_entries(source, label, notes, length)
    return sorted({entry.word for entry in entries})


def read_file(
    source: str | os.PathLike[str], notes: list[str], length: int | None = None, option: str = ""
) -> WordFile:
    """The entries of FILE or FILE:NAME, with their words checked and normalised."""
    label, chosen = split_choice(source)
    text = read_text(label)
    if not chosen and (words := _one_word_a_line(text)):
        return WordFile(label, [Entry("", word, {}) for word in words], Table(), "", [])
    if is_script(text):
        candidates = literal_tables(text, label)
    else:
        candidates = [_text_table(text, label, option == "--weights", notes)]
    found = _find_words(candidates, chosen, label, option)
    entries = [Entry(at, row.get(key, ""), row) for table, key in found for at, row in table.rows]
    table, column = found[0] if found else (Table(), "")
    if _ends_with_totals(entries):
        notes.append(f"{label}: took {entries.pop().place} as a row of totals, not a word")
    return WordFile(label, _checked(entries, label, notes, length), table, column, chosen)


def given_entries(
    words: Iterable[str], label: str, notes: list[str], length: int | None = None
) -> list[Entry]:
    """Words from Python, checked and normalised. The cell "word" holds each as it was given."""
    if not isinstance(words, Iterable):
        raise InputError(f"{label} must be a path or words, not {type(words).__name__}")
    entries = []
    for place, word in enumerate(words, 1):
        tables.check_count(place, label)
        if not isinstance(word, str):
            raise InputError(f"{label}, item {place}: expected a str, not {type(word).__name__}")
        entries.append(Entry(f"item {place}", word, {"word": word}))
    return _checked(entries, label, notes, length)


def numbers_the_rows(name: str) -> bool:
    """Whether a header, or the lack of one, says that its numbers only count the rows."""
    return name.startswith("#") or bool(_ROW_NUMBERS.search(column_name(name)))


def _one_word_a_line(text: str) -> list[str]:
    """A quick way through the commonest file: words of one length, one a line, with no header."""
    lines = text.rstrip().split("\n", MAX_WORDS)
    is_plain = "".join(lines).isalpha() and set(map(len, lines)) == {len(lines[0][:LONGEST_CELL])}
    return normalise_all(lines) if is_plain and lines[0].lower() not in ("word", "words") else []


def _text_table(text: str, label: str, has_weights: bool, notes: list[str]) -> Table:
    """Text has columns if a header names its words, or numbers stand beside them in each row."""
    lines = tables.content_lines(text, label)
    sample = [line[:10_000] for _, line in lines[: tables.SAMPLE_ROWS]]
    cuts = {mark: [tables.cut_line(line, mark) for line in sample] for mark in tables.DELIMITERS}
    layouts = chain(
        (_under_header(rows, mark) for mark, rows in cuts.items()),
        (_beside_numbers(rows, mark, has_weights) for mark, rows in cuts.items()),
    )
    layout = next(filter(None, layouts), None) or _plain_list([*map(tokens, sample)])
    start, delimiter, header, sizes = layout
    for number, line in lines[:start] if not header else []:
        words = [word for word in _fitting(tokens(line), sizes) if word.lower() != "words"]
        if words and not line.rstrip().endswith(":"):
            raise InputError(
                f"{label}, line {number} could be a title, or could hold the word "
                f"{quote(words[0])}: start a title with #, or else correct {quote(line.strip())}"
            )
    if start:
        number, line = lines[start - 1]
        notes.append(f"{label}: the words start below {quote(line.strip())} on line {number}")
    if delimiter:
        return Table(tables.table_rows(lines[start:], delimiter, header, label), "", delimiter)
    return Table([(f"line {n}", {"1": word}) for n, line in lines[start:] for word in tokens(line)])


def _under_header(rows: list[list[str]], delimiter: str) -> _Layout | None:
    """A row with a cell such as "answer" is a header, unless it could be a row of words."""
    for start, row in enumerate(rows[:TOP_LINES], 1):
        if len(row) > 1 and (name := word_header(row)) and not any(map(is_numeric, row)):
            index, below = row.index(name), [cells for cells in rows[start:] if len(cells) > 1]
            sizes = lengths(cells[index] for cells in below if len(cells) > index)
            others = [cell for cells in below for cell in cells[:index] + cells[index + 1 :]]
            unlike = [c for c in others if not is_wordlike(c) or lengths([c]).isdisjoint(sizes)]
            is_name_odd = len(sizes) == 1 and lengths([name]) != sizes
            if delimiter != " " and (is_name_odd or 2 * len(unlike) > len(others)):
                return start, delimiter, row, set()
            is_top = start == 1 and delimiter != " " and len(lengths(row)) > 1
            is_usual = all(cell == name or numbers_the_rows(cell) for cell in row)
            if column_name(name) == "word" and (is_top or is_usual):
                return start, delimiter, row, set()
    return None


def _beside_numbers(rows: list[list[str]], delimiter: str, has_weights: bool) -> _Layout | None:
    """The rows start at the first usual shape. A row's shape says which cells are numbers."""
    shapes = [tuple(map(is_numeric, row)) if len(row) > 1 else () for row in rows]
    usual = mode([shape for shape in reversed(shapes) if any(shape)] or [()])
    start = shapes.index(usual) if usual else 0
    if not usual or start > TOP_LINES or 2 * sum(map(any, shapes[start:])) <= len(shapes[start:]):
        return None
    columns = list(zip(*compress(rows, map(usual.__eq__, shapes)), strict=True))
    indexes = [index for index, cells in enumerate(columns) if mostly(is_wordlike, cells)]
    is_pair = usual == (True, True) and (has_weights or len(lengths(chain(*columns))) > 1)
    if not indexes and is_pair:
        indexes = [index for index, cells in enumerate(columns) if mostly(str.isdigit, cells)]
    if not indexes:
        return None
    index, sizes = indexes[0], lengths(columns[indexes[0]])
    for row in reversed(rows[:start]):
        has_names = all(cell[:1].isalpha() for cell in compress(row, usual) if cell)
        is_wide = len(row) == len(usual) or (delimiter != " " and len(row) > len(usual))
        if is_wide and has_names and any(compress(row, usual)) and not is_numeric(row[index]):
            return start, delimiter, row, sizes
        if len(row) > len(usual) or word_header(row) or not _fitting(row[index : index + 1], sizes):
            break
        start -= 1  # It is a row whose number is missing or damaged.
    return start, delimiter, [], sizes


def _plain_list(lines: list[list[str]]) -> _Layout:
    """A title can be told from the words only if they have one length, or are one to a line."""
    body, start = lines[max(1, len(lines) // 2) :], 0
    sizes, is_column = lengths(chain(*body)), {len(line) for line in body} == {1}
    is_even = len(sizes) == 1 or is_column
    for number, line in enumerate(lines[:TOP_LINES], 1):
        fits = _fitting(line, sizes)
        if len(line) == 1 and word_header(line) and line[0].removesuffix(":").isalpha():
            is_first_word = number == start + 1 and column_name(line[0]) in ("word", "words")
            if is_first_word or (sizes and not fits):
                return number, "", line, sizes
        is_phrase = len(lengths(line)) > 1 or (is_column and len(line) > 1 and len(body) > 2)
        if is_even and (is_phrase or line[-1].endswith(":")):
            start = number
        elif fits or not is_even:
            break
    return start, "", [], sizes


def _fitting(cells: list[str], sizes: set[int]) -> list[str]:
    """The cells that could be words of a list with these lengths."""
    words = (cell for cell in cells if is_word(normalise(cell)))
    return [word for word in words if len(sizes) > 1 or lengths([word]) == sizes]


def _find_words(
    candidates: list[Table], chosen: list[str], label: str, option: str
) -> list[tuple[Table, str]]:
    """The column of words and its table. There are several only if the user has chosen them."""
    tables.check_columns(chosen, candidates, label)
    candidates = [table for table in candidates if table.name in chosen] or candidates
    found = [(table, name) for table in candidates for name in _word_columns(table, chosen)]
    found = [(table, name) for table, name in found if name in chosen] or found
    found = [(table, name) for table, name in found if _holds_words(table, name)] or found
    if not found and any(table.rows for table in candidates):
        raise InputError(f'{label} has no column of words: head one "word"')
    tables.check_count(sum(len(table.rows) for table, _ in found), label)
    is_one_table = all(table is found[0][0] for table, _ in found)
    names = [name if is_one_table else table.name or name for table, name in found]
    if len(found) > 1 and not (set(names) <= set(chosen) and len(set(names)) == len(names)):
        raise tables.ambiguous(label, "lists of words", names, option)
    return found


def _holds_words(table: Table, name: str) -> bool:
    return mostly(is_wordlike, table.columns[name])


def _word_columns(table: Table, chosen: list[str]) -> list[str]:
    """The columns that could be the words. Numbers can be words only where there are no others."""
    columns = table.columns
    words = [name for name in columns if _holds_words(table, name)]
    digits = [n for n in columns if mostly(str.isdigit, columns[n]) and not numbers_the_rows(n)]
    found = words or digits
    if picked := [name for name in found if name in chosen]:
        return picked
    even = [name for name in columns if lengths(columns[name]) == {max(2, len(columns[name][0]))}]
    if name := word_header([n for n in columns if not words or n not in digits or n in even]):
        return [name]
    if len(columns) == 1:
        return [name for name in columns if words or not numbers_the_rows(name)]
    # A column that mostly repeats itself holds such things as parts of speech.
    found = [name for name in found if 2 * len(set(columns[name])) > len(columns[name])] or found
    found = [name for name in found if name in even] or found
    return found if words or len(found) > 2 else found[:1]  # Two are a word and its weight.


def _ends_with_totals(entries: list[Entry]) -> bool:
    """Whether the last row is a spreadsheet's totals. TOTAL is a word too, so it must add up."""
    if len(entries) < 3:
        return False
    *above, last = entries
    if column_name(last.word) not in _TOTALS:  # The label may stand in another column.
        labels = [column_name(cell) in _TOTALS for cell in last.cells.values()]
        return any(labels) and lengths([last.word]) != lengths([above[-1].word])
    for (name, cell), mark in product(list(last.cells.items())[:9], ".,"):
        parts = [tables.parse_number(entry.cells.get(name, ""), mark) or 0 for entry in above]
        total = tables.parse_number(cell, mark)
        # A spreadsheet rounds what it shows, and 1, 2, 3 only numbers the rows.
        if total and abs(total - sum(parts)) <= total / 200 and parts != [1, 2]:
            return True
    return False


def _checked(entries: list[Entry], label: str, notes: list[str], length: int | None) -> list[Entry]:
    """The entries with their words normalised. Any other is left out with a note, or refused."""
    words = normalise_all([each.word if len(each.word) <= LONGEST_CELL else "" for each in entries])
    has_letters = 2 * sum(map(str.isalpha, words)) >= sum(map(is_word, words))
    kept, faulty = [], []
    for entry, word in zip(entries, words, strict=True):
        is_stray = (has_letters and word.isdigit()) or (len(word) == 10 and tables.is_date(word))
        if is_word(word) and not is_stray:
            kept.append(Entry(entry.place, word, entry.cells))
        elif set(word) != {"*"}:
            faulty.append(entry)
    if stars := len(entries) - len(kept) - len(faulty):
        notes.append(f"{label}: left out {stars:,} placeholders made of *")
    # A dictionary has abbreviations and the like. If nine in ten have one length, it is damage.
    sizes = Counter(len(entry.word) for entry in kept)
    is_dictionary = len(faulty) < len(kept) and 10 * max(sizes.values()) <= 9 * len(kept)
    if faulty and not (is_dictionary and length):
        place, word, _ = faulty[0]
        fault = f"{quote(word)} is not a word" if word else "the word is missing"
        cure = "or take the words of one --length" if is_dictionary else "or remove it"
        raise InputError(f"{label}, {place}: {fault}; correct it, {cure}")
    if faulty:
        some = name_some([entry.word for entry in faulty])
        notes.append(f"{label}: left out {len(faulty):,} entries that are not words ({some})")
    return kept
