"""Reading guesses and feedback as people type or paste them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator
from itertools import groupby, zip_longest
from typing import NamedTuple

from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, is_win
from wordle_tree.game.words import check_guess, is_guess, is_word, normalise, quote

SQUARES = "🟩🟧🟨🟦🟪⬛⬜"
_SPELLINGS = {"G": "Gg2🟩🟧", "Y": "Yy1🟨🟦🟪", "B": "Bb0Xx._-⬛⬜"}
_TILES = {symbol: tile for tile, symbols in _SPELLINGS.items() for symbol in symbols}
# Phones turn three dots into one character and two hyphens into a dash.
_TILES |= {"…": "BBB", "—": "BB"}
SYMBOLS = "".join(_TILES)

_COLOURS = dict(
    zip(("green", "orange", "yellow", "blue", "purple", "black", "white"), SQUARES, strict=True)
)
_UNSEEN = dict.fromkeys(map(ord, "\ufe0e\ufe0f\u200b\ufeff"))
# Bulls and cows, black and white pegs, and the A and B of the game's Chinese form.
_COUNTS = r"(?i)\+?(\d)[-+−–]?(\d)|(\d+)a(\d+)b|(\d+)b(\d+)[cw]|(\d+)g(\d+)y"

Row = tuple[str | None, str | None]
"""A guess and its feedback, one of which may not have been given."""
BoardsRow = tuple[str | None, tuple[str | None, ...] | None]
"""The same for several boards. A board that is already solved has None for its feedback."""

# These patterns stay text until they are used, so that a lookup does not wait for them to compile.
SHARE_HEADER = (
    r"(?:(?<!\S)(?P<name>[^\W\d]+):? +#?(?P<puzzle>\d[\d,.'’ \xa0\u202f]{0,9}) (?:[^\w\s]+ )?)?"
    r"(?<![\w/])(?P<score>\d\d?|X)/(?P<limit>[1-5]?\d|6[0-4])(?![\w/=])(?P<hard>\*?)"
)
"""The top of a shared game, such as "Wordle 1,500 4/6*", in which the star means hard mode."""
_LABELLED_MOVE = r"\b[^\W\d]+(?: \d+)?: *(\w+)[ |,;]+\w+: *(\S+)"  # Guess: CRANE | Tiles: BBYBB
_RUN_OF_SQUARES = f"(?:[{SQUARES}][ \t]){{2,}}[{SQUARES}](?![{SQUARES}])|[{SQUARES}]+"
# A remark is such text as "12 words", "Skill 85/99" or "Phew!", whose words are no guesses.
_REMARK = rf"\b(?:\d++\)? [a-z]++\b(?!\W{{0,6}}[{SQUARES}])|\w++:? \d++/(?:99|100)\b|\w++!(?!<))"
_TOKEN = rf"(?P<squares>{_RUN_OF_SQUARES})|(?P<remark>{_REMARK})|[^\s,;|!()\[\]<>\"`~{SQUARES}]+"
_QUORDLE_ANSWERS = r"(?<=[\u20e3🟥🔟]) \w+ - \w+"  # A practice game names them after its scores.


def with_squares(text: str) -> str:
    """The text without invisible marks, and with the squares that chat programs copy as names."""
    if "_square:" in text:
        names = r":(?:large_)?([a-z]+)(?:_large)?_square:"
        text = re.sub(names, lambda name: _COLOURS.get(name[1], name[0]), text)
    return text.translate(_UNSEEN)


def parse_feedback(text: str, length: int, rule: Feedback = "tiles") -> str:
    """One row of feedback as `length` letters: G (green), Y (yellow) and B (grey).

    Accepts either case, 2 1 0, any of x . _ - for grey, and the squares of the game's themes.
    Pegs are tiles in any order, black and white squares, or two counts: right place, then wrong
    place. Raises InputError.
    """
    symbols = "".join(with_squares(text).replace(",", " ").split())
    tiles = "".join(_TILES.get(symbol, "?") for symbol in symbols)
    is_colourless = set(tiles) == {"B"} and not re.fullmatch("[Bb]+|[-._…—]+", symbols)
    if rule == "pegs" and (is_colourless or re.search(r"\d", symbols)):
        green, yellow = _counted_pegs(symbols, length)
        if green + yellow <= length:
            return ("G" * green + "Y" * yellow).ljust(length, "B")
        fault = f"is not clear as {length} pegs: give two counts, right place first, as in 1,2"
    elif unknown := [symbol for symbol in symbols if symbol not in _TILES]:
        cure = "write G for green, Y for yellow and B for grey"
        fault = f"is not feedback, because {unknown[0]!r} is not a tile: {cure}"
    elif len(tiles) != length:
        fault = f"has {len(tiles)} tiles: give {length}, one for each letter"
    else:
        return tiles if rule == "tiles" else "".join(sorted(tiles, key="GYB".index))
    raise InputError(f"{quote(text)} {fault}", code="bad-feedback")


def _counted_pegs(symbols: str, length: int) -> tuple[int, int]:
    """The black and white pegs, or too many if unclear: a row of one colour could be grey tiles."""
    if counts := len(symbols) <= 6 and re.fullmatch(_COUNTS, symbols):
        green, yellow = map(int, filter(None, counts.groups()))
        return green, yellow
    is_clear = not symbols.strip("⬛⬜") and symbols != symbols[0] * length
    return (symbols.count("⬛"), symbols.count("⬜")) if is_clear else (length, length)


def read_rows(texts: Iterable[str], game: Game, words_first: bool = False) -> list[Row]:
    """Each feedback goes with the first guess before it that has none. Raises InputError.

    So guesses and feedback may alternate, or a grid may follow all of its guesses. Where the words
    are numbers, one such as 21001 also reads as feedback; `words_first` takes it as a guess.
    """
    rows = read_boards(texts, game, 1, words_first)
    return [(guess, tiles[0] if tiles else None) for guess, tiles in rows]


def read_boards(
    texts: Iterable[str], game: Game, boards: int, words_first: bool = False
) -> list[BoardsRow]:
    """As `read_rows`, with the boards' feedback joined by "/", and "-" for a solved board."""
    rows: list[BoardsRow] = []
    waiting: deque[str] = deque()
    texts = [with_squares(text) for text in texts]
    pieces = list(_pieces(texts, game, boards))
    for number, piece in enumerate(pieces, 1):
        wants_feedback = not words_first and (bool(waiting) or number == len(pieces))
        is_a_guess = _is_meant_as_guess(piece, game, wants_feedback)
        try:
            if is_a_guess:
                waiting.append(check_guess(game, piece))
            else:
                tiles = _feedback(piece, game, boards)
                rows.append((waiting.popleft() if waiting else None, tiles))
        except InputError as error:
            error.row = len(rows) + 1 + (len(waiting) if is_a_guess else 0)
            raise
    # Tiles alone stand for the advised words, but a shared game need not have played those.
    if boards == 1 and not all(guess for guess, _ in rows) and share_header(" ".join(texts), game):
        raise InputError(
            "a shared grid does not show its words: give the words that were played, one for "
            "each row, and then the grid",
            code="no-guess",
            row=[guess for guess, _ in rows].index(None) + 1,
        )
    return rows + [(guess, None) for guess in waiting]


def share_header(text: str, game: Game) -> re.Match[str] | None:
    """The match of `SHARE_HEADER` that stands last above the grid, if there is one."""
    if "/" not in text:
        return None
    top = re.split(f"[{SQUARES}][ \t]?[{SQUARES}]", text, maxsplit=1)[0]
    found = [each for each in re.finditer(SHARE_HEADER, top) if not is_guess(game, each[0])]
    return found[-1] if found else None


def is_feedback(piece: str, game: Game) -> bool:
    try:
        return bool(parse_feedback(piece, game.length, game.feedback))
    except InputError:
        return False


def _pieces(texts: list[str], game: Game, boards: int) -> Iterator[str]:
    """The words and the rows of feedback, without the text around them."""
    text = ""
    for given in texts:
        if ": " in given:
            given = re.sub(_LABELLED_MOVE, lambda move: _without_labels(move, game), given)
        has_squares = any(square in given for square in SQUARES)
        if has_squares and not re.search(f"[{SQUARES}] ?/ ?[-{SQUARES}]|- ?/ ?[{SQUARES}]", given):
            typed = sum(is_guess(game, word) for word in text.replace(",", " ").split())
            given = " ".join(_pasted_pieces(given, game, boards, typed))
        text += " " + given
    if boards > 1:
        text = "/".join(part.strip() for part in text.split("/"))
    elif header := share_header(text, game):
        text = text[: header.start()] + text[header.end() :]
    # Counts of pegs such as "+1 -2", and tiles with spaces between them, become one piece.
    text = re.sub(r"(?<=[\s:=/,]\+\d)[\s,]+(?=[-−–]\d)", "", text)
    text = re.sub(r"(?<![^\s,;:=/])([^\s,;])[ \t,]+(?=[^\s,;](?![^\s,;/]))", r"\1", text)
    for piece in re.findall(r"[^\s,;]+", text):
        move = re.fullmatch(r"([^:=/]+)[:=](.*)" if boards > 1 else r"([^:=/]+)[:=/](.*)", piece)
        if not piece.strip(SQUARES) and not len(piece) % game.length:
            yield from re.findall("." * game.length, piece)
        elif move and _is_meant_as_guess(move[1], game, False) and not is_guess(game, piece):
            yield from filter(None, move.groups())
        else:
            yield piece


def _without_labels(move: re.Match[str], game: Game) -> str:
    is_move = not is_feedback(move[1], game) and is_feedback(move[2], game)
    return f"{move[1]} {move[2]}" if is_move else move[0]


def _is_meant_as_guess(piece: str, game: Game, wants_feedback: bool) -> bool:
    """A piece that is neither a guess nor feedback is taken for the one that it is more like."""
    if is_guess(game, piece):
        return not (wants_feedback and is_feedback(piece, game))
    if is_feedback(piece, game) or any(square in piece for square in SQUARES):
        return False
    word = normalise(piece)
    if game.feedback == "pegs" and word.isdigit():
        return len(word) > 2
    non_tiles = sum(symbol.isalnum() and symbol not in SYMBOLS for symbol in word)
    return non_tiles > len(word) / 2 - (0 if wants_feedback else 1)


def _feedback(piece: str, game: Game, boards: int) -> tuple[str | None, ...]:
    parts = piece.split("/")
    if len(parts) != boards:
        raise InputError(
            f"{quote(piece)} is feedback for {len(parts)} {'boards' if parts[1:] else 'board'}, "
            f"not {boards}: check --boards, join the boards by / and write - for a solved one",
            code="bad-feedback",
        )
    return tuple(
        None if part == "-" and boards > 1 else parse_feedback(part, game.length, game.feedback)
        for part in parts
    )


class _Line(NamedTuple):
    """A pasted line's rows of squares, and its words in the order that they were played."""

    rows: list[str]
    words: list[str]


def _pasted_pieces(text: str, game: Game, boards: int, typed: int) -> list[str]:
    """The guesses and feedback in a message with squares, which follows `typed` guesses."""
    header = share_header(text, game)
    moves = text[: header.start()] + "\n" + text[header.end() :] if header else text
    lines = [_line(line, game) for line in re.sub(_QUORDLE_ANSWERS, "", moves).splitlines()]
    grid = [line for line in lines if line.rows]
    rows = [row for line in grid for row in line.rows]
    if not rows:
        return [text]
    if boards > 1:
        return _side_by_side(lines, game, boards)
    pieces = [piece for line in lines for piece in (*line.words, *line.rows)]
    # Rows side by side are several boards, unless they are one game that lost its line ends.
    is_one_game = header or typed + len(pieces) >= 2 * len(rows) or is_win(_tiles(rows[-1], game))
    if len(rows) > len(grid) and (len(grid) > 1 or not (is_one_game or "".join(rows) in text)):
        raise InputError(
            "a line has rows of tiles side by side: for several boards give --boards, and for one "
            "board put each row on a line of its own"
        )
    if not header:
        return pieces
    if len(rows) > int(header["limit" if header["score"] == "X" else "score"]):
        raise InputError(f"the grid has {len(rows)} rows under {header[0]}: paste one game")
    # Around a shared grid, a word may be a name or a remark, so words count only if they fill it.
    beside = [word for line in grid for word in line.words]
    everywhere = [word for line in lines for word in line.words]
    words = next((w for w in ([], beside, everywhere) if typed + len(w) == len(rows)), beside)
    return [*words, *rows]


def _line(text: str, game: Game) -> _Line:
    """Gives each token a letter for its kind, and finds the guesses by patterns of those letters.

    R is a row of squares, G a guess or typed feedback, m what could be a misspelt guess, # a remark
    and x any other text. Numbers, arrows and a square or two are left out.
    """
    tokens: list[tuple[str, str]] = []
    for match in re.finditer(_TOKEN, text):
        token = "".join(match[0].split())
        if not match["squares"]:
            tokens += [(token, "#")] if match["remark"] else _classified(token, game)
        elif 2 * len(token) >= game.length or game.feedback == "pegs":
            step = len(token) if len(token) % game.length else game.length
            tokens += [(row, "R") for row in re.findall("." * step, token)]
    kinds = "".join(kind for _, kind in tokens)

    def find(pattern: str) -> list[str]:
        spans = (match.span() for match in re.finditer(pattern, kinds))
        return [token for start, end in spans for token, _ in tokens[start:end]]

    if "R" not in kinds:
        return _Line([], find("^(?:G+|m)$"))
    # A word after its row is a guess if it is in capitals, or does not start a sentence.
    after = [w for w in find("(?<=R)[Gm]") if w.isupper() or w in find("(?<=R)[Gm](?![Gmx])")]
    before = find("(?<!G)G*+m?(?=R)") if re.match("[^R]*[Gm]R", kinds) else []
    return _Line(find("R"), before + find("(?<=R)G+$") if before else after)


def _classified(token: str, game: Game) -> list[tuple[str, str]]:
    """The token with its kind, or nothing if it has no letters."""
    bare, (word, _, tiles) = token.strip(":=/*_."), token.partition(":")
    if is_guess(game, bare):
        return [(bare, "G")]
    is_tiles = abs(len(token) - game.length) <= 1 and not token.strip(SYMBOLS)
    if (is_tiles and token.strip("-_.")) or (tiles and is_guess(game, word)):
        return [(token, "G")]
    word = normalise(token)
    if len(word) == game.length and is_word(word) and word.isdigit() == game.guesses[0].isdigit():
        return [(token, "m")]
    return [(token, "x")] if any(map(str.isalpha, token)) else []


def _side_by_side(lines: list[_Line], game: Game, boards: int) -> list[str]:
    """The moves of a grid whose boards stand side by side, in blocks that blank lines divide."""
    blocks = [[*block] for is_grid, block in groupby(lines, lambda li: bool(li.rows)) if is_grid]
    if any(len(line.rows) != len(block[0].rows) for block in blocks for line in block):
        raise InputError("the lines of this grid differ in length: paste all of it")
    columns = []
    for block in blocks:
        for rows in zip(*(line.rows for line in block), strict=True):
            # The rows below a board's win only fill the space.
            wins = (turn for turn, row in enumerate(rows, 1) if is_win(_tiles(row, game)))
            columns.append(rows[: next(wins, None)])
    if len(columns) != boards:
        raise InputError(f"the grid has {len(columns)} boards, not {boards}: check --boards")
    groups = [*blocks, [line for line in lines if not line.rows]]
    words = max(([word for line in group for word in line.words] for group in groups), key=len)
    turns = ["/".join(turn) for turn in zip_longest(*columns, fillvalue="-")]
    if words and len(words) < len(turns):
        raise InputError(f"the grid has {len(turns)} rows but {len(words)} words: give one a row")
    return words[: len(turns)] + turns


def _tiles(row: str, game: Game) -> str:
    return parse_feedback(row, game.length, game.feedback)
