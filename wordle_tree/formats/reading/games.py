"""Reading a log of games. Every form becomes a table whose rows each hold a game or a guess."""

import os
import re
from collections.abc import Iterator
from datetime import date
from typing import NamedTuple

from wordle_tree.errors import InputError, found_at
from wordle_tree.files import split_choice
from wordle_tree.formats.reading.cells import DATE, MOST_ABOVE, Cells, column_name, is_date, mostly
from wordle_tree.formats.reading.dates import days_of
from wordle_tree.formats.reading.delimited import (
    DELIMITERS,
    content_lines,
    cut_line,
    table_rows,
    tokens,
)
from wordle_tree.formats.reading.literal import Value, is_script, literals
from wordle_tree.formats.reading.rows import Row, read_rows
from wordle_tree.formats.reading.table import Record, Table, check_columns
from wordle_tree.formats.reading.text import read_text
from wordle_tree.game.model import Game
from wordle_tree.game.rules import is_win
from wordle_tree.game.words import check_guess, is_guess, quote

_ROLES = {
    "guess": r"((first|second|third|fourth|fifth|sixth|\d\w\w) )?"
    r"(guess|word|try|tries|attempt|turn|move|row|opener)(e?s)? ?\d*",
    "answer": r"(answer|solution|target)( word)?",
    "tiles": r"(feedback|tiles|pattern|colou?rs) ?\d*",
    "game": r"(game|puzzle|wordle) ?(id|no|number)?|player|user|name|date|day",
    "score": r"score|result|won|win|solved|status",
    "other": r"month|mode|hard ?(mode)?|notes?|comments?",
}
_COUNT = re.compile(r"(?:(\d\d?)|[Xx])(/\d+\*?)?")
_LOST = re.compile(r"x(/\d+\*?)?|<?false>?|no?|lost|loss|fail(ed)?", re.IGNORECASE)


class PlayedGame(NamedTuple):
    """Where a game starts, such as "line 3", its date if it has one, and its moves."""

    place: str
    day: date | None
    rows: list[Row]


def read_games(path: str | os.PathLike[str], game: Game, notes: list[str]) -> list[PlayedGame]:
    """The games in a file, each ending with its answer. A fault is an InputError with its place."""
    label, chosen = split_choice(path)
    text = read_text(label, notes)
    if is_script(text):
        records = (row for _, value in literals(text, label) for row in _records(value, {}))
        table = Table.of(((f"item {n}", row) for n, row in enumerate(records, 1)), label)
    else:
        table = Table.of(_lines(text, game, label, notes), label)
    check_columns(chosen, [table], label)
    columns = _columns(table, game, chosen, label)
    days, games = days_of(table.rows, chosen, label), []
    if not any(days) and "date" in map(column_name, table.columns):
        notes.append(f"{label}: its dates were not read; write them as YYYY-MM-DD")
    for played, cells in _joined(table, days, columns, game, label):
        answers, scores = (_cells(cells, columns[role]) for role in ("answer", "score"))
        try:
            games.append(played._replace(rows=_finished(played.rows, answers, scores, game)))
        except InputError as error:
            raise found_at(f"{label}, {played.place}: ", error) from None
    if not games:
        raise InputError(f'{label} holds no games: write one on each line, or name its "guesses"')
    if len(games) > 2 and all(len(played.rows) == 1 for played in games):
        raise InputError(f"{label} has one word for each game: give all the guesses of each")
    return games


def _role(name: str) -> str:
    return next((role for role in _ROLES if re.fullmatch(_ROLES[role], column_name(name))), "")


def _records(value: Value, row: dict[str, str]) -> Iterator[dict[str, str]]:
    """The objects that have guesses and the lists of words, with any date that is their key."""
    if isinstance(value, tuple) and any(_role(key) == "guess" for key, _ in value):
        yield row | {key: _text(item) for key, item in value}
    elif isinstance(value, tuple):
        for key, item in value:
            if is_date(key) or not isinstance(item, str):
                yield from _records(item, row | {"date": key} if is_date(key) else row)
    elif isinstance(value, list) and not all(isinstance(item, str) for item in value):
        yield from (found for item in value for found in _records(item, row))
    elif value:
        yield row | {"guesses": _text(value)}


def _text(value: Value) -> str:
    """A value as one cell. Of an object, that is only its guess and its tiles."""
    if isinstance(value, tuple):
        value = [item for key, item in value if _role(key) in ("guess", "tiles")]
    return " ".join(map(_text, value)) if isinstance(value, list) else value or ""


def _lines(text: str, game: Game, label: str, notes: list[str]) -> Iterator[Record]:
    """The rows under a header. With none, a date or a blank line starts a block of guesses."""
    lines = list(content_lines(text, label))
    for index, (number, line) in enumerate(lines[:-1][:MOST_ABOVE]):
        mark = max(DELIMITERS, key=lambda mark: len(list(filter(_role, cut_line(line, mark)))))
        header = cut_line(re.sub(r" (?=\d)", "", line) if mark == " " else line, mark)
        names = [cell for cell in header if _role(cell) and not is_guess(game, cell)]
        is_plain = all(map(_role, header)) or (names and mark != " ")
        if is_plain and ("guess" in map(_role, header) or (names and header[1:])):
            notes.append(f"{label}: took line {number} as a header")
            if _role(header[-1]) == "guess":  # The guesses may run on past it.
                header += [f"guess {turn}" for turn in range(100, 100 + game.max_guesses)]
            body = (each for each in lines[index:] if each[1] != line)
            yield from table_rows(body, mark, header, label)
            return
        if DATE.match(line) or all(is_guess(game, word) for word in tokens(line)):
            break
    heading, block, before = "", 0, 0
    for number, line in lines:
        day = found[0] if (found := DATE.search(line)) else ""
        moves = line.replace(day, "", 1).strip(": ")
        heading = heading if re.search(r'[^\s,;|"]', moves) else day
        block, before = block + (number > before + 1), number
        yield f"line {number}", {"date": day or heading, "game": f"#{block}", "guesses": moves}


def _columns(table: Table, game: Game, chosen: list[str], label: str) -> dict[str, Cells]:
    """The columns of each role. Any other that holds words could be guesses, so is refused."""
    columns: dict[str, Cells] = {role: [] for role in (*_ROLES, "")}
    picked = [name for name in chosen if name in table.columns]
    for name, cells in table.columns.items():
        role = _role(name)
        has_words = mostly(lambda cell: is_guess(game, next(tokens(cell), "")), cells)
        if has_words and not picked and (not role or column_name(name) in ("game", "wordle")):
            raise InputError(
                f"{label}: the column {quote(name)} holds words; head it with what they are, "
                'such as "guess 2", "answer" or "note"'
            )
        is_count = role == "guess" and not has_words and mostly(_COUNT.fullmatch, cells)
        columns["score" if is_count else role].append(name)
    guesses = sorted(columns["guess"], key=lambda name: int(re.sub(r"\D", "", name) or 0))
    if len(guesses) > 1 and column_name(guesses[0]) == "word":  # It is the word of the day.
        columns["answer"].append(guesses.pop(0))
    return columns | {"guess": picked or guesses}


def _cells(row: dict[str, str], names: Cells) -> Cells:
    return [row[name] for name in names if row.get(name, "").strip("-")]


def _joined(
    table: Table, days: list[date | None], columns: dict[str, Cells], game: Game, label: str
) -> list[tuple[PlayedGame, dict[str, str]]]:
    """Each game and its cells. Rows of one guess are one game until something marks the next."""
    games: list[tuple[PlayedGame, dict[str, str]]] = []
    is_open = False
    for (place, row), day in zip(table.rows, days, strict=True):
        moves = " ".join(_cells(row, columns["guess"] + columns["tiles"]))
        try:
            rows = read_rows([re.sub(r'["|]', " ", moves)], game, words_first=True)
        except InputError as error:
            raise found_at(f"{label}, {place}: ", error) from None
        row = {name: cell for name, cell in row.items() if cell}
        played, cells = games[-1] if games else (PlayedGame(place, day, []), row)
        keys = [name for name in columns["game"] + columns["answer"] if name in row]
        keys = [name for name in keys if not is_date(row[name])]
        is_same = day in (None, played.day) and all(cells.get(k, row[k]) == row[k] for k in keys)
        if is_open and is_same and len(rows) == 1:
            played.rows.extend(rows)
            cells.update(row)
        elif rows:
            games.append((PlayedGame(place, day, rows), row))
        is_open = len(rows) == 1 and not is_win(rows[0][1] or "B")
    return games


def _finished(rows: list[Row], answers: Cells, scores: Cells, game: Game) -> list[Row]:
    """The moves, ending with the answer. They must agree with what the log says of the game."""
    if answers and (answer := check_guess(game, answers[0])) != rows[-1][0]:
        rows = [*rows, (answer, None)]
    if len(rows) > game.max_guesses + 1:
        raise InputError(f"{len(rows)} guesses are too many for one game: give each game its date")
    if any(map(_LOST.fullmatch, scores)) and len(rows) <= game.max_guesses and not rows[-1][1]:
        raise InputError("this game was not won: give all of its guesses, and its answer")
    for count in (int(found[1]) for found in map(_COUNT.fullmatch, scores) if found and found[1]):
        if 1 < count != min(len(rows), game.max_guesses) and count <= game.max_guesses:
            raise InputError(f"this game took {count} guesses, but has {len(rows)}: give them all")
    return rows
