"""Working out from a text file's first lines where its rows start, and what divides them.

A file is a table if a header names its words, or if it has a column of numbers beside them.
Anything else is a plain list, in which everything below the title is a word.
"""

from itertools import chain, compress
from statistics import mode

from wordle_tree.errors import InputError
from wordle_tree.game.words import is_word, normalise, quote
from wordle_tree.reading import cells
from wordle_tree.reading.cells import Cells, column_name, is_numeric, lengths, most, mostly

_MOST_ABOVE = 11  # Ten lines of title, and a header.
_KNOWN_NAMES = {*cells.WORD_COLUMNS, *cells.WEIGHT_COLUMNS, *cells.OTHER_COLUMNS}


def find_layout(cuts: dict[str, list[Cells]], label: str, weighted: bool) -> tuple[str, int, Cells]:
    """The delimiter, how many lines stand above the rows, and any header.

    `cuts` holds the lines as each delimiter cuts them, and under "" as a plain list.
    """
    for mark in filter(None, cuts):
        for place, row in enumerate(cuts[mark][:_MOST_ABOVE]):
            if is_header(cuts[mark], place, mark):
                return mark, place + 1, row
    for mark in filter(None, cuts):
        if top := _top_of_table(cuts[mark], mark, label, weighted):
            return mark, *top
    return "", *_top_of_list(cuts[""])


def is_header(rows: list[Cells], place: int, delimiter: str = ",") -> bool:
    """Whether a row with a cell such as "words" is a header, and not a title or a row of words."""
    row, below = rows[place], rows[place + 1 :]
    named, names = cells.named_for_words(row), set(map(column_name, row))
    is_title = delimiter == " " and not most(len(other) == len(row) for other in below)
    if len(row) < 2 or not named or is_title or any(map(is_numeric, row)):
        return False
    if names <= _KNOWN_NAMES and (len(lengths(row)) > 1 or "word" in names):
        return True
    column, others = row.index(named), cells.columns_of(map(enumerate, below))
    words = others.pop(column, [])
    above = [line[column] for line in rows[:place] if len(line) >= len(row)]
    if lengths(above) == lengths(words) or not most(line[1:] for line in below):
        return False
    return mostly(_is_word, words) and _is_unlike_a_list(
        named, words, [*others.values()], delimiter
    )


def _is_unlike_a_list(name: str, words: Cells, others: list[Cells], delimiter: str) -> bool:
    """Whether the other columns hold something else than more words, or the name is unlike them."""
    sizes, rest = lengths(words), list(chain(*others))
    is_name_odd = delimiter != " " and lengths(rest) == sizes != lengths([name])
    return (
        (len(sizes) == 1 and (is_name_odd or most(lengths([cell]) != sizes for cell in rest)))
        or any(" " in cell for cell in rest)
        or any(cells.repeats(column) or most(map(is_numeric, column)) for column in others)
    )


def _top_of_table(
    rows: list[Cells], delimiter: str, label: str, weighted: bool
) -> tuple[int, Cells] | None:
    """Where the rows start, and any header, if they have a column of words and one of numbers."""
    # A row's shape says which of its cells are numbers. The rows start near the first usual one.
    shapes = [tuple(map(is_numeric, row)) if row[1:] else () for row in rows]
    usual = mode([shape for shape in reversed(shapes) if any(shape)] or [()])
    columns = cells.columns_of(map(enumerate, compress(rows, map(usual.__eq__, shapes))))
    words = [index for index in columns if mostly(cells.is_wordlike, columns[index])]
    words = words or _numbers_as_words(columns, weighted)
    if not (usual and words and most(map(any, shapes[(start := shapes.index(usual)) :]))):
        return None
    column, sizes = words[0], lengths(columns[words[0]])
    while start and _is_row(rows[start - 1], usual, column, sizes):
        start -= 1
    last = rows[start - 1] if start else []
    is_title = any(map(is_numeric, last)) or (delimiter == " " and len(last) > len(usual))
    header = [] if is_title or len(last) <= max(1, column) else last
    is_named = _KNOWN_NAMES.intersection(map(column_name, header[:column] + header[column + 1 :]))
    if header and not is_named and lengths([header[column]]) <= sizes:
        other = next(compress(header, usual), "")
        raise InputError(
            f"{label}: the row of {quote(header[column])} has {quote(other)} where the others "
            'have a number; correct it or, if it is a header, head the words "word"'
        )
    above = [lengths(row) for row in rows[: start - bool(header)] if row[1:]]
    return None if start > _MOST_ABOVE or sizes in above else (start, header)


def _is_row(row: Cells, usual: tuple[bool, ...], column: int, sizes: set[int]) -> bool:
    """Whether a line is a row of the table, though it may lack some cells or have more."""
    agrees = all(is_numeric(cell) == kind for cell, kind in zip(row, usual, strict=False) if cell)
    if not agrees or len(row) <= column or _is_heading(row, sizes):
        return False
    return _is_word(row[column]) and (len(sizes) > 1 or lengths([row[column]]) == sizes)


def _numbers_as_words(columns: dict[int, Cells], weighted: bool) -> list[int]:
    """Among numbers alone, words stand beside dates, or before weights of another length."""
    digits = [index for index in columns if mostly(str.isdigit, columns[index])]
    if any(mostly(cells.is_date, column) for column in columns.values()):
        return digits[-1:]
    if list(columns) != [0, 1] or 0 not in digits:
        return []
    first, second = map(lengths, columns.values())
    return [0] if weighted or (len(first) == 1 and first != second) else []


def _top_of_list(lines: list[Cells]) -> tuple[int, Cells]:
    """How many lines of title stand above a plain list, and the last if it is a header."""
    titles = 0
    for start, last in enumerate(lines[:_MOST_ABOVE], 1):
        below = lines[start:]
        sizes = lengths(words := list(chain(*below)))
        is_even = len(sizes) == 1 or {len(line) for line in below} == {1}
        if not all(_is_title(line, sizes, is_even) for line in lines[titles : start - 1]):
            continue
        if _is_heading(last, sizes):
            return start, last
        is_long_enough = len(below) > start or len(words) >= len(last)  # Or it ends a short list.
        if is_even and is_long_enough and _is_prose(last, sizes):
            titles = start
    return titles, []


def _is_heading(line: Cells, sizes: set[int]) -> bool:
    """Whether a line is a name such as "word". GUESS and ANSWER are words where they could be."""
    if len(line) != 1 or not line[0].removesuffix(":").isalpha() or not cells.named_for_words(line):
        return False
    return column_name(line[0]) in ("word", "words") or bool(sizes and len(line[0]) not in sizes)


def _is_prose(line: Cells, sizes: set[int]) -> bool:
    """Whether a line is a phrase, and not words of one length with a fault among them."""
    fitting = sum(_is_word(word) and lengths([word]) == sizes for word in line)
    is_mixed = len(lengths(line)) > 1 and 3 * fitting <= 2 * len(line)
    return is_mixed or line[-1].endswith(":")


def _is_title(line: Cells, sizes: set[int], is_even: bool) -> bool:
    """Whether a line is unlike those of a list of words of these lengths."""
    if all(map(_is_word, line)):
        return lengths(line) != sizes if len(sizes) == 1 else is_even and len(line) > 1
    return len(line) > 1 or line[-1].endswith(":")


def _is_word(cell: str) -> bool:
    return is_word(normalise(cell))
