"""Reading played games, from a log or as they were typed.

A log becomes a table whose rows each hold a game or one guess. `_role` says what each column is,
and `_finished` takes a game as won only where its cells show that.
"""

import os
import re
from collections.abc import Iterator
from datetime import date, timedelta
from functools import partial
from typing import Any, NamedTuple

from wordle_tree.errors import InputError, found_at
from wordle_tree.files import read_text, split_choice
from wordle_tree.formats.reading import tables
from wordle_tree.formats.reading.dates import days_of
from wordle_tree.formats.reading.literal import Value, is_script, literals
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.reading.rows import (
    SQUARES,
    Row,
    is_feedback,
    read_rows,
    share_header,
    with_squares,
)
from wordle_tree.formats.reading.tables import DATE, Table, column_name, is_date, mostly, tokens
from wordle_tree.game.bundled import GAMES
from wordle_tree.game.days import FIRST_DAY
from wordle_tree.game.model import Game
from wordle_tree.game.rules import MODES, fits, is_win
from wordle_tree.game.vocabulary import VOCABULARIES
from wordle_tree.game.words import check_guess, is_guess, quote

# What a cell can hold, in lower case.
_YES, _NO = r"<?true>?|y(es)?|1", r"<?false>?|no?|0"
_WON, _LOST = r"w([io]n)?|solved|success", r"x(/\d+\*?)?|l(ost)?|los[se]|fail(ed|ure)?|unsolved"
_UNFINISHED = r"in.?progress|playing|unfinished|abandoned"
_COUNT = r"(\d\d?)(\.0|/\d\d?\*?)?"
_MODE = rf"({'|'.join(MODES)}|easy)( mode)?"
_COLOURS = {"G": "correct|green", "Y": "present|yellow", "B": "absent|gr[ae]y|black"}

_HEADERS = {
    "answer": r"(.* )?(answer|solution|target|secret)( word)?|(correct|hidden) word",
    "guess": r"((first|second|third|fourth|fifth|sixth|\d\w\w|num|number of|total) )?"
    r"(guess|word|try|tries|attempt|turn|move|row|opener)(e?s)?( ?\d+| count)?",
    "tiles": r"(.* )?(feedback|tiles|pattern|colou?rs) ?\d*",
    "outcome": r"score|result|status|outcome|(is |has )?(won|win|solved|success)( in| on)?",
    "player": r"(player|user)( ?name)?|name|who|by",
    "key": r"(game|puzzle|wordle) ?(id|no|number)?|date|day|mode",
    "note": r"month|notes?|comments?",
    "setting": r"vocabulary|safe|within|max guesses|history",
}
"""Headers tell apart what looks alike: an answer from a guess, or one yes or no from another."""

Settings = tuple[tuple[str, Any], ...]
"""The settings that one game was played with, as pairs such as ("mode", "hard")."""
_Cells = dict[str, list[str]]
"""The cells of a row or of a whole game, by the roles of their columns."""


class PlayedGame(NamedTuple):
    """A finished game. `where` starts a message about it, such as "log.csv, line 3: "."""

    where: str
    day: date | None
    rows: list[Row]
    settings: Settings = ()
    player: str = ""


def read_game(texts: list[str], game: Game) -> PlayedGame:
    """One game that was typed or pasted. Raises InputError."""
    return _played("", None, {"guess": texts}, game)


def read_games(path: str | os.PathLike[str], game: Game, notes: list[str]) -> list[PlayedGame]:
    """The finished games in a file. Any other is named in `notes`, or raised if none is left."""
    label, chosen = split_choice(path)
    text = with_squares(read_text(label))
    if is_script(text):
        values = [value for _, value in literals(text, label)]
        found = _records(values, game)
        table = Table([(f"item {number}", row) for number, row in enumerate(found, 1)])
    else:
        table = Table(_text_records(tables.content_lines(text, label), game, label))
    tables.check_columns(chosen, [table], label)
    days, games, faults = days_of(table, chosen, label), [], []
    for place, day, cells in _grouped(table, days, _roles(table, game, chosen, label), game):
        try:
            games.append(_played(f"{label}, {place}: ", day, cells, game))
        except InputError as error:
            faults.append(found_at(f"{label}, {place}: ", error))
    if not games:
        cure = 'write one on each line, or head their columns "guess 1", "guess 2" and so on'
        raise faults[0] if faults else InputError(f"{label} has no games: {cure}")
    if len(games) > 2 and all(len(played.rows) == 1 for played in games):
        raise InputError(f"{label} has one word for each game: give all the guesses of each")
    notes += [f"left out {fault}" for fault in faults]
    return games


def _records(value: Value, game: Game) -> list[dict[str, str]]:
    """A row for each object or string of guesses, with the cells of the objects above it."""
    if isinstance(value, list):  # Rows of one guess are one game only within one array.
        array = {"game id": f"#{id(value)}"}
        return [array | row for item in value for row in _records(item, game)]
    if not isinstance(value, dict):
        return [{"guesses": value}] if value else []
    cells = _cells(value)
    guesses = [key for key in value if key in cells and _role(key, [cells[key]], game) == "guess"]
    lists = [key for key in guesses if " " in cells[key]]
    # A list under a name such as "boardState" is one game, unless there are more like it.
    is_alone = len(lists) == 1 and not is_date(lists[0]) and not _is_nested(value[lists[0]])
    if is_alone or "guess" in map(_named_role, lists):
        return [cells]
    inner = {
        key: rows
        for key, item in value.items()
        if (key not in cells or key in lists or is_date(key)) and (rows := _records(item, game))
    }
    if not inner:
        return [cells] if guesses else []
    # Above a list of guesses, "word" is the word of the day.
    above = _cells({"answer" if k == "word" else k: value[k] for k in value if k not in inner})
    return [above | ({"date": k} if is_date(k) else {}) | row for k in inner for row in inner[k]]


def _is_nested(value: Value) -> bool:
    return isinstance(value, list) and isinstance(value[0], list)


def _cells(value: Value, path: str = "") -> dict[str, str]:
    """Each value under its path, such as "settings.hardMode". An array's values share a cell."""
    if not isinstance(value, list | dict):
        return {path: value or ("0" if path == "within" else "")}  # There, null is a setting too.
    parts: dict[str, list[str]] = {}
    for key, item in value.items() if isinstance(value, dict) else (("", each) for each in value):
        for name, cell in _cells(item, f"{path}.{key}".strip(".")).items():
            parts.setdefault(name, []).append(cell)
    return {name: " ".join(cells).strip() for name, cells in parts.items()}


def _text_records(lines: list[tables.Line], game: Game, label: str) -> list[tables.Record]:
    """The rows under a header, which is a line of known names that are not simply guesses."""
    for index, (_, line) in enumerate(lines[: tables.TOP_LINES]):
        cuts = {mark: tables.cut_line(line, mark) for mark in "\t;,|"}
        cuts[" "] = tables.cut_line(re.sub(r" (?=\d)", "", line), " ")
        mark = max(cuts, key=lambda mark: len(list(filter(_named_role, cuts[mark]))))
        header, roles = cuts[mark], list(map(_named_role, cuts[mark]))
        has_names = any(_named_role(cell) and not is_guess(game, cell) for cell in header)
        is_all_names = all(roles) and "guess" in roles and (has_names or len(lines) > 1)
        if is_all_names or (has_names and len(header) > 1 and mark != " "):
            if roles[-1] == "guess":  # The guesses may run on past the last header.
                header = header + [f"guess {turn}" for turn in range(100, 100 + game.max_guesses)]
            body = [each for each in lines[index:] if each[1] != line]
            return tables.table_rows(body, mark, header, label)
        if DATE.match(line) or all(is_guess(game, word) for word in tokens(line)):
            break
    return list(_without_header(lines, game))


def _without_header(lines: list[tables.Line], game: Game) -> Iterator[tables.Record]:
    """A row for each line, or for each pasted game. A date may stand on a line above its game."""
    grid = [line for _, line in lines if any(square in line for square in SQUARES)]
    words = sum(is_guess(game, word) for _, line in lines for word in tokens(line)) if grid else 0
    ends_early = any(green * game.length in line for line in grid[:-1] for green in "🟩🟧")
    is_one_paste = 0 < len(grid) <= game.max_guesses and words <= len(grid) + 1 and not ends_early
    heading, block, previous, paste = "", 0, 0, None
    for number, line in lines:
        day = found[0] if (found := DATE.search(line)) else ""
        moves = line.replace(day, "", 1).strip(": ")
        heading = heading if tokens(moves) else day
        block, previous = block + (number > previous + 1), number  # A blank line ends a block.
        is_game = len(tokens(moves)) > 1 and all(is_guess(game, word) for word in tokens(moves))
        if paste and (is_one_paste or not (day or is_game or share_header(moves, game))):
            paste |= {"guesses": f"{paste['guesses']}\n{moves}", "date": paste["date"] or day}
        else:
            row = {"date": day or heading, "game id": f"#{block}", "guesses": moves}
            paste = row if is_one_paste or share_header(moves, game) else None
            yield f"line {number}", row


def _named_role(header: str) -> str:
    name = column_name(header)
    return next((role for role, pattern in _HEADERS.items() if re.fullmatch(pattern, name)), "")


def _role(header: str, cells: list[str], game: Game) -> str:
    """What a column is. Its cells decide, and its header only where they could be two things."""

    def holds(pattern: str) -> bool:
        return mostly(lambda cell: re.fullmatch(pattern, cell.lower()), cells)

    def holds_words(least: int) -> bool:
        return mostly(lambda cell: sum(is_guess(game, t) for t in tokens(cell)) >= least, cells)

    named, name = _named_role(header), column_name(header)
    if (named == "setting" and not holds_words(2)) or (name == "game" and not holds_words(1)):
        return name
    if named in ("note", "player", "answer") or (named == "guess" and holds_words(1)):
        return named
    if holds(_MODE) or name.endswith(("hard", "hard mode", "hardmode")):
        return "mode"
    is_count = named == "guess" and holds(_COUNT)
    if is_count or holds(rf"{_WON}|{_LOST}|{_UNFINISHED}|\d\d?/\d\d?\*?"):
        return "outcome"
    is_one_tile = not named and holds("|".join([f"[gb{SQUARES}]", *_COLOURS.values()]))
    if is_one_tile or mostly(partial(_is_tiles, game=game), cells):
        return "tiles"
    if named and name not in ("game", "wordle", "history"):
        return named
    if header[:1] != "#" and holds(f"{_YES}|{_NO}") and ("0" in cells or not holds(r"\d")):
        return "unknown yes or no"
    if mostly(lambda cell: any(is_guess(game, first) for first in tokens(cell)[:1]), cells):
        return "guess" if holds_words(2) else "unknown words"
    return named


def _tile_rows(cell: str, game: Game) -> list[str]:
    """A cell of tiles as rows of symbols, however it spaces them or names their colours."""
    for tile, names in _COLOURS.items():
        cell = re.sub(rf"(?i)\b({names})\b", tile, cell)
    symbols = re.sub(r"""[\s,;|/"'\[\]]""", "", cell)
    return [cell] if game.feedback == "pegs" else re.findall(f".{{1,{game.length}}}", symbols)


def _is_tiles(cell: str, game: Game) -> bool:
    """Whether a cell is rows of at most three symbols, which need not be ones that we know."""
    rows = _tile_rows(cell, game)
    is_rows = tables.lengths(rows) == {game.length} and len(set("".join(rows))) <= 3
    is_other = any(is_guess(game, row) or re.search("[3-9:]", row) for row in rows)
    return is_rows and not is_other and not is_date(cell)


def _roles(table: Table, game: Game, chosen: list[str], label: str) -> dict[str, str]:
    """The role of each column, with the guesses in order. A column in doubt is refused by name."""
    roles = {name: _role(name, cells, game) for name, cells in table.columns.items()}
    if roles.get("guesses") == "guess" and roles.get("feedback") == "tiles":
        # These two are the whole game, so other words and what is nested cannot add to it.
        others = {n: role for n, role in roles.items() if "." not in n and role != "guess"}
        roles = {"guesses": "guess"} | others
    guesses = [name for name in roles if roles[name] == "guess"]
    if len(guesses) > 1:
        roles |= {name: "unknown words" for name in guesses if not _named_role(name)}
        guesses = list(filter(_named_role, guesses))
    guesses.sort(key=lambda name: int(re.sub(r"\D", "", name)[:9] or 0))
    if len(guesses) > 1 and column_name(guesses[0]) == "word":  # It is the word of the day.
        roles[guesses.pop(0)] = "answer"
    picked, found = [name for name in chosen if name in roles], set(roles.values())
    for name, role in roles.items():
        rows = [row for cell in table.columns[name] for row in _tile_rows(cell, game)]
        if role == "tiles" and not mostly(partial(is_feedback, game=game), rows):
            fault = "tiles that cannot be read; write them as G, Y and B"
        elif role == "unknown words" and not picked and "tiles" not in found:
            fault = 'words; head it with what they are, such as "guess 2", "answer" or "note"'
        elif role == "unknown yes or no" and found.isdisjoint(("answer", "tiles", "outcome")):
            fault = 'yes or no; head it with what they mean, such as "won", "hard" or "note"'
        else:
            continue
        raise InputError(f"{label}: the column {quote(name)} holds {fault}")
    others = {name: role for name, role in roles.items() if role != "guess" and name not in picked}
    return dict.fromkeys(picked or guesses, "guess") | others


def _grouped(
    table: Table, days: list[date | None], roles: dict[str, str], game: Game
) -> list[tuple[str, date | None, _Cells]]:
    """Each game's place, day and cells. Rows of one guess are one game until something ends it."""
    games: list[tuple[str, date | None, _Cells]] = []
    keys = [name for name in roles if roles[name] in ("key", "game", "player", "answer")]
    is_open, first = False, dict[str, str]()
    for (place, row), day in zip(table.rows, days, strict=True):
        row = {n: row[n].removesuffix(".0") for n in roles if row.get(n, "").strip("-")}
        cells: _Cells = {}
        for name, cell in row.items():
            cells.setdefault(roles[name], []).append(cell)
        try:
            rows = _rows(cells, game)
        except InputError:  # The fault is named later, when the whole game is read.
            words = tokens(" ".join(cells.get("guess", [])))
            rows = [(word, None) for word in words if is_guess(game, word)] or [(None, None)]
        changed = [row[k] for k in keys if k in row and first.setdefault(k, row[k]) != row[k]]
        # A date that is written another way, or with a later time, may be the same day.
        is_same = is_open and day in (None, games[-1][1]) and all(map(is_date, changed))
        if is_same and len(rows) == 1:
            for role in ("guess", "tiles"):  # These add up, and the other cells replace the last.
                games[-1][2].setdefault(role, []).extend(cells.pop(role, []))
            games[-1][2].update(cells)
        elif "guess" in cells or "tiles" in cells:
            games.append((place, day, cells))
            first = row
        is_open = bool(games) and len(rows) == 1 and not is_win(rows[0][1] or "B")
    return games


def _rows(cells: _Cells, game: Game) -> list[Row]:
    texts = [re.sub(r'["|]', " ", text) for text in cells.get("guess", [])]
    tiles = [row for cell in cells.get("tiles", []) for row in _tile_rows(cell, game)]
    return read_rows(texts + tiles, game, words_first=not tiles)


def _played(where: str, day: date | None, cells: _Cells, game: Game) -> PlayedGame:
    """The game in these cells. A share's header tells its score, its mode and its puzzle."""
    outcomes, settings = [cell.lower() for cell in cells.get("outcome", [])], _settings(cells)
    if header := share_header(" ".join(cells.get("guess", [])), game):
        outcomes.append(f"{header['score']}/{header['limit']}{header['hard']}".lower())
        if not day and (header["name"] or "").lower() == "wordle":
            day = FIRST_DAY + timedelta(int(re.sub(r"\D", "", header["puzzle"])[:5]))
    if any(outcome.endswith("*") for outcome in outcomes):
        settings["mode"] = "hard"
    if game.name in GAMES and settings.get("name", game.name) != game.name:
        game = load_game(settings["name"])
    answer = check_guess(game, cells["answer"][0]) if "answer" in cells else None
    limit = settings.get("max_guesses") or game.max_guesses
    rows = _finished(_rows(cells, game), answer, outcomes, limit)
    is_from_a_file = bool(where)
    if is_from_a_file and len(rows) > limit + 1 and not (answer or outcomes or rows[-1][1]):
        raise InputError(f"{len(rows)} guesses are too many for one game: give each game its date")
    return PlayedGame(where, day, rows, tuple(settings.items()), " ".join(cells.get("player", [])))


def _settings(cells: _Cells) -> dict[str, Any]:
    """A game's own settings, by their names in `load_game`, and `within`."""
    settings: dict[str, Any] = {}
    for role, cell in ((role, found[0].lower()) for role, found in cells.items() if found):
        is_yes, is_no = bool(re.fullmatch(_YES, cell)), bool(re.fullmatch(f"{_NO}|easy", cell))
        if role == "mode" and (is_yes or is_no or cell.split()[0] in MODES):
            settings[role] = "hard" if is_yes else "normal" if is_no else cell.split()[0]
        elif role in ("safe", "history") and (is_yes or is_no):
            settings[role] = is_yes
        elif role in ("within", "max guesses") and re.fullmatch(r"\d\d?", cell):
            settings[role.replace(" ", "_")] = int(cell) or None
        elif (role == "vocabulary" and cell in VOCABULARIES) or (role == "game" and cell in GAMES):
            settings["name" if role == "game" else role] = cell
        elif role in ("mode", "safe", "history", "within", "max guesses"):
            raise InputError(f"{quote(cell)} cannot be this game's {role}: correct it")
    return settings


def _finished(rows: list[Row], answer: str | None, outcomes: list[str], limit: int) -> list[Row]:
    """The moves, ending with the answer if it is known. They must agree with the outcomes."""

    def says(pattern: str) -> bool:
        return any(re.fullmatch(pattern, outcome) for outcome in outcomes)

    if not rows or not (last := rows[-1][0]):
        raise InputError("give the words that you played, ending with the answer", code="no-guess")
    swapped = [(w, tiles.translate(str.maketrans("GY", "YG"))) for w, tiles in rows if w and tiles]
    if set(rows[-1][1] or "") == {"Y"} and fits(last, swapped):
        fault = "the colours look swapped: the winning row must be green or orange, so swap them"
        raise InputError(fault, code="bad-feedback", word=last, row=len(rows))
    counts = {int(found[1]) for each in outcomes if (found := re.fullmatch(_COUNT, each))} - {0, 1}
    is_lost = says(f"{_LOST}|{_NO}") or limit + 1 in counts
    is_won = says(_WON) or (says(_YES) and "1" not in outcomes)
    is_solved, played = answer in (None, last) and is_win(rows[-1][1] or "G"), len(rows)
    if answer and answer != last:
        rows = [*rows, (answer, None)]
        # A log may leave out the winning guess, but only an outcome shows that it was played.
        if played < limit and (is_won or played + 1 in counts):
            is_solved, played = True, played + 1
    if says(_UNFINISHED) or (not is_solved and played < limit):
        fault = "is not finished: give all of its guesses, up to the winning one"
    elif is_solved and is_lost and played <= limit:
        fault = "was lost, so its last guess is not its answer: add the answer, or the tiles"
    elif is_won and not is_solved:
        fault = "was won, but its last guess is not its answer: correct it"
    elif wrong := [count for count in counts if limit >= count != min(played, limit)]:
        fault = f"took {wrong[0]} guesses, but has {played}: give them all"
    elif outcomes and not (is_won or is_lost or says(_COUNT) or answer or rows[-1][1]):
        fault = f'has the outcome {quote(outcomes[0])}: write "won" or "lost", or add its answer'
    else:
        return rows
    raise InputError(f"this game {fault}")
