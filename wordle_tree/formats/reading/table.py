"""Every form of file is reduced to tables, and one rule finds the words and weights in them.

A column is chosen by the user, or else by its name, or else by being the only one that holds the
right kind of cell. Where two columns would do, both are named and neither is taken.
"""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice
from typing import NamedTuple, Self

from wordle_tree.errors import InputError
from wordle_tree.formats.reading import cells
from wordle_tree.formats.reading.cells import column_name, is_numeric, is_wordlike, lengths, mostly
from wordle_tree.game.limits import MAX_WORDS
from wordle_tree.game.words import name_some, quote

MAX_VALUES = 10 * MAX_WORDS
MAX_COLUMNS = 1000
DATE_ORDERS = ("dmy", "mdy", "ymd")

Record = tuple[str, dict[str, str]]


class Entry(NamedTuple):
    """One row of a list: where it stands, such as "line 3", its word, and its cells by column."""

    place: str
    word: str
    cells: dict[str, str]


@dataclass
class Table:
    """Rows and their places. A column without a header is named by its number, from "1"."""

    name: str = ""
    rows: list[Record] = field(default_factory=list)
    delimiter: str = ","

    @cached_property
    def columns(self) -> dict[str, list[str]]:
        return cells.columns_of(row.items() for _, row in self.rows)

    @classmethod
    def of(cls, rows: Iterable[Record], label: str, delimiter: str = ",") -> Self:
        kept = list(islice(rows, MAX_WORDS + 1))
        check_count(len(kept), label)
        return cls("", kept, delimiter)


def check_columns(chosen: Collection[str], tables: list[Table], label: str) -> None:
    """Refuse too many columns, and a name after the file's that it does not have."""
    if any(len(table.columns) > MAX_COLUMNS for table in tables):
        raise InputError(f"{label} has more than {MAX_COLUMNS:,} columns, the limit: drop some")
    names = [name for table in tables for name in (table.name, *table.columns) if name]
    if unknown := [name for name in chosen if name not in (*names, *DATE_ORDERS)]:
        some = name_some(list(dict.fromkeys(names)))
        raise InputError(f"{label} has no list or column {quote(unknown[0])}: choose from {some}")


def find_words(
    tables: list[Table], chosen: Collection[str], label: str, option: str
) -> list[tuple[Table, str]]:
    """The column of words and its table. There are several only if the user has `chosen` them."""
    check_columns(chosen, tables, label)
    tables = [table for table in tables if table.name in chosen] or tables
    found = [(table, name) for table in tables for name in _word_columns(table, chosen)]
    found = [(table, name) for table, name in found if name in chosen] or found
    found = [pair for pair in found if mostly(is_wordlike, pair[0].columns[pair[1]])] or found
    if not found and any(table.rows for table in tables):
        raise InputError(f'{label} has no column of words: head one "word"')
    is_one_table = all(table is found[0][0] for table, _ in found)
    names = [name if is_one_table else table.name or name for table, name in found]
    if len(found) > 1 and not (set(names) <= set(chosen) and len(set(names)) == len(names)):
        raise ambiguous(label, "lists of words", names, option)
    return found


def _word_columns(table: Table, chosen: Collection[str]) -> list[str]:
    columns = table.columns
    words = [name for name in columns if mostly(is_wordlike, columns[name])]
    digits = [name for name in columns if mostly(str.isdigit, columns[name]) and _is_free(name)]
    if picked := [name for name in words or digits if name in chosen]:
        return picked
    counts = [name for name in digits if words and not _is_of_one_length(columns[name])]
    if named := cells.named_for_words([name for name in columns if name not in counts]):
        return [named]
    if len(columns) == 1:
        return [name for name in columns if words or _is_free(name)]
    found = words or digits
    found = [name for name in found if not cells.repeats(columns[name])] or found
    found = [name for name in found if _is_of_one_length(columns[name])] or found
    return found if words or len(found) > 2 else found[:1]  # Two are a word and its weight.


def _is_of_one_length(words: list[str]) -> bool:
    return len(lengths(words)) == 1 and len(words[0]) > 1


def find_weights(table: Table, words: str, chosen: Collection[str]) -> list[str]:
    """The columns that could be the weights beside the column `words`."""
    others = {name: _name_parts(name) for name in table.columns if name != words}
    numbers = [name for name in others if mostly(is_numeric, table.columns[name])]
    numbers = [name for name in numbers if not mostly(cells.is_date, table.columns[name])]
    return (
        [name for name in numbers if name in chosen]
        or [name for name in others if others[name] == {"weight"}]
        or [name for name in others if others[name].intersection(cells.WEIGHT_COLUMNS)]
        or list(filter(_is_free, numbers))
    )


def _name_parts(name: str) -> set[str]:
    return {part.removesuffix("s") for part in column_name(name).split()}


def _is_free(name: str) -> bool:
    """Whether a column of numbers is not one that merely numbers the rows."""
    return not name.startswith("#") and _name_parts(name).isdisjoint(cells.OTHER_COLUMNS)


def ambiguous(label: str, what: str, names: Sequence[str], option: str) -> InputError:
    """The refusal of a file that can be read in several ways."""
    example = f"{option} {label}:{names[0][:40]}".strip()
    several = ", or several with commas between them" * what.startswith("lists")
    found = f"{label} has {len(names):,} {what} ({name_some(names)})"
    return InputError(f"{found}: choose by name after the file's, as in {example}{several}")


def check_count(count: int, label: str) -> None:
    """Refuse a list as soon as it is known to be too long."""
    if count > MAX_WORDS:
        raise InputError(f"{label} has more than {MAX_WORDS:,} entries, the limit: shorten it")


def check_values(count: int, label: str) -> None:
    if count > MAX_VALUES:
        raise InputError(f"{label} has more than {MAX_VALUES:,} values or escapes: shorten it")
