"""Working out from a text file's first lines where its rows start, and what divides them.

A file is a table if a header names its words, or if it has a column of numbers beside them.
Anything else is a plain list, in which everything below the title is a word.
"""

from itertools import chain, compress
from statistics import mode

from wordle_tree.errors import InputError
from wordle_tree.formats.reading import cells
from wordle_tree.formats.reading.cells import (
    MOST_ABOVE,
    Cells,
    column_name,
    is_numeric,
    lengths,
    most,
)
from wordle_tree.game.words import is_word, name_some, normalise, quote

_KNOWN_NAMES = {*cells.WORD_COLUMNS, *cells.WEIGHT_COLUMNS, *cells.OTHER_COLUMNS}


def find_layout(
    cuts: dict[str, list[Cells]], places: list[str], weighted: bool
) -> tuple[str, int, Cells]:
    """The delimiter, how many lines stand above the rows, and any header.

    `cuts` holds the lines as each delimiter cuts them, and under "" as a plain list.
    """
    for mark in filter(None, cuts):
        for place, row in enumerate(cuts[mark][:MOST_ABOVE]):
            if is_header(cuts[mark], place, mark):
                return mark, place + 1, row
    tops = (_top_of_table(cuts[mark], mark, places, weighted) for mark in cuts if mark)
    mark, start, header, sizes = next(filter(None, tops), None) or _top_of_list(cuts[""])
    for where, line in zip(places, cuts[""][:start] if not header else [], strict=False):
        words = [cell for cell in _fitting(line, sizes) if cell.lower() != "words"]
        if words and not line[-1].endswith(":"):
            odd = name_some([cell for cell in line if cell not in words] or line)
            raise InputError(
                f"{where} could be a title, or could hold the word {quote(words[0])}: "
                f"start a title with #, or else correct {odd}"
            )
    return mark, start, header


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
    sizes, rest = lengths(words), list(chain(*others.values()))
    above = [line[column] for line in rows[:place] if len(line) >= len(row)]
    if lengths(above) == sizes or not most(line[1:] for line in below):
        return False
    # The other columns must hold something else than more words, or the name be unlike them.
    is_name_odd = delimiter != " " and lengths(rest) == sizes != lengths([named])
    return cells.mostly(lambda cell: is_word(normalise(cell)), words) and (
        (len(sizes) == 1 and (is_name_odd or most(lengths([cell]) != sizes for cell in rest)))
        or any(" " in cell for cell in rest)
        or any(cells.repeats(other) or most(map(is_numeric, other)) for other in others.values())
    )


def _top_of_table(
    rows: list[Cells], delimiter: str, places: list[str], weighted: bool
) -> tuple[str, int, Cells, set[int]] | None:
    """The layout and the words' lengths, if there is a column of words and one of numbers."""
    # A row's shape says which of its cells are numbers. The rows start near the first usual one.
    shapes = [tuple(map(is_numeric, row)) if row[1:] else () for row in rows]
    usual = mode([shape for shape in reversed(shapes) if any(shape)] or [()])
    columns = cells.columns_of(map(enumerate, compress(rows, map(usual.__eq__, shapes))))
    words = [index for index in columns if cells.mostly(cells.is_wordlike, columns[index])]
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
        raise InputError(
            f"{places[start - 1]} has {quote(next(compress(header, usual), ''))} where the others "
            'have a number; correct it or, if it is a header, head the words "word"'
        )
    is_list = any(lengths(row) == sizes for row in rows[: start - bool(header)] if row[1:])
    return None if start > MOST_ABOVE or is_list else (delimiter, start, header, sizes)


def _is_row(row: Cells, usual: tuple[bool, ...], column: int, sizes: set[int]) -> bool:
    """Whether a line is a row of the table, though it may lack some cells or have more."""
    agrees = all(is_numeric(cell) == kind for cell, kind in zip(row, usual, strict=False) if cell)
    return agrees and any(_fitting(row[column : column + 1], sizes)) and not _is_heading(row, sizes)


def _numbers_as_words(columns: dict[int, Cells], weighted: bool) -> list[int]:
    """Among numbers alone, words stand beside dates, or before weights of another length."""
    digits = [index for index in columns if cells.mostly(str.isdigit, columns[index])]
    if any(cells.mostly(cells.is_date, column) for column in columns.values()):
        return digits[-1:]
    if list(columns) != [0, 1] or 0 not in digits:
        return []
    first, second = map(lengths, columns.values())
    return [0] if weighted or (len(first) == 1 and first != second) else []


def _top_of_list(lines: list[Cells]) -> tuple[str, int, Cells, set[int]]:
    """The same for a plain list. Only where its lines are even can a phrase be told from them."""
    body, top = lines[max(1, len(lines) // 2) :], 0
    sizes = lengths(list(chain(*body)))
    is_column = {len(line) for line in body} == {1}
    is_even = len(sizes) == 1 or is_column
    for start, line in enumerate(lines[:MOST_ABOVE], 1):
        if _is_heading(line, sizes) and (start == top + 1 or not _fitting(line, sizes)):
            return "", start, line, sizes
        is_phrase = len(lengths(line)) > 1 or (is_column and len(body) > 2 and len(line) > 1)
        if is_even and (is_phrase or line[-1].endswith(":")):
            top = start
        elif not is_even or _fitting(line, sizes):
            break
    return "", top, [], sizes


def _is_heading(line: Cells, sizes: set[int]) -> bool:
    """Whether a line is a name such as "word". GUESS and ANSWER are words where they could be."""
    if len(line) != 1 or not line[0].removesuffix(":").isalpha() or not cells.named_for_words(line):
        return False
    return column_name(line[0]) in ("word", "words") or bool(sizes and len(line[0]) not in sizes)


def _fitting(line: Cells, sizes: set[int]) -> Cells:
    """The cells that could be words of a list with these lengths."""
    words = (cell for cell in line if is_word(normalise(cell)))
    return [word for word in words if len(sizes) > 1 or lengths([word]) == sizes]
