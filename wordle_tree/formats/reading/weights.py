"""Reading how likely each answer is, as integers, so that totals can be compared exactly."""

import math
import os
import re
from collections.abc import Callable, Mapping, Sequence
from decimal import Decimal
from fractions import Fraction

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.lists import Entry, given_entries, numbers_the_rows, read_file
from wordle_tree.formats.reading.tables import (
    ambiguous,
    column_name,
    is_date,
    is_numeric,
    mostly,
    parse_number,
)
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.limits import MAX_WEIGHT
from wordle_tree.game.words import name_some, quote

Weight = int | float | Decimal | Fraction
WeightSource = str | os.PathLike[str] | Mapping[str, Weight]
"""A path, "usage" for the bundled weights, or each word's weight."""

_LARGEST_EXPONENT = 999
_HEADERS = r"\b(weight|probability|prob|prior|likelihood|occurrence|frequency|freq|count)s?\b"


def read_weights(
    source: WeightSource,
    answers: Sequence[str],
    default: Weight | None,
    spell: Callable[[str], str],
    notes: list[str],
) -> tuple[int, ...] | None:
    """An integer weight for each answer, or None if all are equally likely."""
    label, table = str(source), dict[str, Fraction]()
    if isinstance(source, str) and source == "usage":
        label, usage = "the usage weights", usage_weights()
        table = {answer: Fraction(usage[answer]) for answer in answers if answer in usage}
        if default is None and 2 * len(table) < len(answers):
            raise InputError(f"{label} are for five-letter English words: give --weights FILE")
        default = 1 if default is None else default
    elif isinstance(source, str | os.PathLike):
        table = _by_word(*_from_file(source, len(answers[0]), notes), label, spell)
    elif isinstance(source, Mapping):
        entries = given_entries(source, label := "the mapping of weights", notes)
        values = [_exact(entry.word, source[entry.cells["word"]]) for entry in entries]
        table = _by_word(entries, values, label, spell)
    else:
        raise InputError(f'weights must be a path, "usage" or a dict, not {type(source).__name__}')
    missing = [answer for answer in answers if answer not in table]
    if default is not None:
        table |= dict.fromkeys(missing, _exact("the answers that have none", default))
        if missing:
            notes.append(f"{label}: gave the default weight, {default}, to {name_some(missing)}")
    elif missing:
        raise InputError(
            f"{label} has no weight for {name_some(missing)}: give those answers one with "
            "--default-weight (0 will do), or use the same words as --answers"
        )
    if unused := sorted(table.keys() - set(answers)):
        notes.append(f"{label}: not answers, so their weights are unused: {name_some(unused)}")
    values = [table[answer] for answer in answers]
    if not any(values):
        raise InputError(f"{label} gives every answer a weight of 0: make at least one positive")
    return to_integers(values, notes)


def to_integers(values: Sequence[Fraction], notes: list[str]) -> tuple[int, ...] | None:
    """The smallest integers in the same proportions, or None if the values are all equal.

    If that would take an integer above MAX_WEIGHT, the heaviest becomes MAX_WEIGHT and the rest
    are rounded to the nearest integer (halves to even), except that only zero becomes zero.
    """
    heaviest = max(values)
    shares = [value / heaviest for value in values]
    scale = 1
    for share in shares:
        scale = math.lcm(scale, share.denominator)
        if scale > MAX_WEIGHT:
            scale = MAX_WEIGHT
            notes.append(f"weights were rounded to integers, the heaviest being {MAX_WEIGHT:,}")
            break
    integers = tuple(max(1, round(share * scale)) if share else 0 for share in shares)
    return integers if len(set(integers)) > 1 else None


def _from_file(
    path: str | os.PathLike[str], length: int, notes: list[str]
) -> tuple[list[Entry], list[Fraction]]:
    """The weights are in the chosen column, or one headed like weights, or the only numbers."""
    label, entries, table, words, chosen = read_file(path, notes, length, "--weights")
    others = {name: cells for name, cells in table.columns.items() if name != words}
    numbers = [
        n for n in others if mostly(is_numeric, others[n]) and not mostly(is_date, others[n])
    ]
    columns = (
        [name for name in numbers if name in chosen]
        or [name for name in others if column_name(name) in ("weight", "weights")]
        or [name for name in others if re.search(_HEADERS, column_name(name))]
        or [name for name in numbers if not numbers_the_rows(name)]
    )
    if not columns:
        raise InputError(f'{label} has no weights: write lines such as "crane,12"')
    if len(columns) > 1:
        raise ambiguous(label, "columns that could be the weights", columns, "--weights")
    return entries, _parse_column(entries, columns[0], table.delimiter, label)


def _parse_column(entries: list[Entry], column: str, delimiter: str, label: str) -> list[Fraction]:
    """The weight of each entry. One decimal mark, a point or a comma, must suit them all."""
    cells = [entry.cells.get(column, "") for entry in entries]
    marks = "." if "".join(cells).isdigit() else ".,"
    readings = [[parse_number(cell, mark) for cell in cells] for mark in marks]
    for (place, word, _), cell, *values in zip(entries, cells, *readings, strict=True):
        if all(value is None for value in values):
            fault = f"{quote(cell)}, which is not a number of 0 or more" if cell else "missing"
            raise InputError(f"{label}, {place}: the weight of {word} is {fault}; correct it")
    complete = [[v for v in values if v is not None] for values in readings if None not in values]
    if not complete:
        first, second = (
            f"{cells[n]} on {entries[n].place}" for n in (r.index(None) for r in readings)
        )
        raise InputError(f"{label}: {first} and {second} use different decimal marks; use one")
    # Readings that differ only in scale give the same weights. Otherwise a point is presumed to
    # be decimal, but not between semicolons, which are used where the comma is decimal.
    if len(complete) == 2 and len({a / b for a, b in zip(*complete, strict=True) if b}) > 1:
        row = next(row for row in range(len(cells)) if complete[0][row] != complete[1][row])
        if delimiter == ";" or "," in cells[row]:
            raise InputError(
                f"{label}, {entries[row].place}: {cells[row]} could be a decimal or thousands; "
                "write thousands without a separator, or add a 0 to a decimal"
            )
    return complete[0]


def _exact(word: str, weight: Weight) -> Fraction:
    """A float counts as the decimal that it prints as, so that 0.1 is exactly a tenth."""
    try:
        number = weight if isinstance(weight, int | Fraction) else Decimal(str(weight))
        in_range = not isinstance(number, Decimal) or abs(number.adjusted()) <= _LARGEST_EXPONENT
        if in_range and number >= 0:
            return Fraction(number)
    except (ArithmeticError, ValueError):
        pass
    raise InputError(f"the weight of {word} is {quote(str(weight))}: give a number, 0 or more")


def _by_word(
    entries: list[Entry], values: list[Fraction], label: str, spell: Callable[[str], str]
) -> dict[str, Fraction]:
    """A word counts once, but words that the game holds as one have their weights added."""
    written, held = dict[str, Fraction](), dict[str, Fraction]()
    for (place, word, _), value in zip(entries, values, strict=True):
        if word not in written:
            key, written[word] = spell(word), value
            held[key] = held[key] + value if key in held else value
        elif written[word] != value:
            raise InputError(f"{label}, {place}: {word} already has a different weight; keep one")
    return held
