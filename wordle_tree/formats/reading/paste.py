"""Finding a pasted game by its rows of squares, whatever text surrounds them.

Each line is cut into tokens, and each token gets a letter for its kind. Patterns of those letters
then say which words are guesses.
"""

import re
from itertools import groupby, zip_longest
from typing import NamedTuple

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.tiles import SQUARES, SYMBOLS, parse_feedback
from wordle_tree.game.model import Game
from wordle_tree.game.rules import is_win
from wordle_tree.game.words import is_guess, is_word, normalise

_RUN = f"(?:[{SQUARES}][ \t]){{2,}}[{SQUARES}](?![{SQUARES}])|[{SQUARES}]+"
_REMARK = rf"\b(?:\d++\)? [a-z]++\b(?!\W{{0,6}}[{SQUARES}])|\w++:? \d++/(?:99|100)\b|\w++!(?!<))"
_TOKEN = re.compile(rf"(?P<run>{_RUN})|(?P<remark>{_REMARK})|[^\s,;|!()\[\]<>\"`~{SQUARES}]+")
# The number of guesses and the limit, which no game has above 64.
_SCORE = re.compile(r"(?<![\w/])(\d\d?|X)/([1-5]?\d|6[0-4])(?![\w/=])")
# Quordle's practice games give each board's score and then its answer, which is no guess.
_ANSWERS = re.compile(r"(?<=[\u20e3🟥🔟]) \w+ - \w+")


class _Line(NamedTuple):
    """Some tokens and their kinds.

    R is a row, M a typed move, w what could be a misspelt guess, # a remark such as "12 words",
    and x any other text. Counts, arrows and a square or two are left out.
    """

    tokens: list[str]
    kinds: str

    def find(self, pattern: str) -> list[str]:
        """The tokens whose kinds match."""
        spans = (match.span() for match in re.finditer(pattern, self.kinds))
        return [token for start, end in spans for token in self.tokens[start:end]]


def pasted_pieces(text: str, game: Game, boards: int, typed: int) -> list[str]:
    """The guesses and feedback in a text with squares, which follows so many `typed` guesses."""
    top = re.split(f"[{SQUARES}][ \t]?[{SQUARES}]", text, maxsplit=1)[0]
    scores = [score for score in _SCORE.finditer(top) if not is_guess(game, score[0])]
    score = scores[-1] if scores else None
    above, below = (text[: score.start()], text[score.end() :]) if score else ("", text)
    lines = [_line(line, game) for line in _ANSWERS.sub("", below).splitlines()]
    if not (rows := [row for line in lines for row in line.find("R")]):
        return [text]
    if boards > 1:
        return _side_by_side(lines, game, boards)
    if score:
        pieces = _under_header([_line(line, game) for line in above.split("\n")], lines, typed)
    else:
        pieces = [piece for line in lines for piece in _moves(line, len(lines) == 1)]
    _check_one_board(below, lines, game, bool(score) or typed + len(pieces) >= 2 * len(rows))
    if score and len(rows) > int(score[2] if score[1] == "X" else score[1]):
        raise InputError(f"the grid has {len(rows)} rows under {score[0]}: paste one game")
    return pieces


def _check_one_board(text: str, lines: list[_Line], game: Game, is_one_game: bool) -> None:
    """Rows side by side are boards, unless they are a whole game that lost its line ends."""
    grid = [rows for line in lines if (rows := line.find("R"))]
    if all(len(rows) == 1 for rows in grid):
        return
    is_apart = any(gap.isspace() and "\n" not in gap for gap in re.split(_RUN, text)[1:-1])
    if len(grid) > 1 or (
        is_apart and not (is_one_game or is_win(parse_feedback(grid[0][-1], game.length)))
    ):
        raise InputError(
            "a line has rows of tiles side by side: for several boards give --boards, and for one "
            "board put each row on a line of its own"
        )


def _under_header(above: list[_Line], lines: list[_Line], typed: int) -> list[str]:
    """The moves below a score. Words apart from the grid count only if they fill all its rows."""
    places = [place for place, line in enumerate(lines) if "R" in line.kinds]
    grid = [piece for line in lines[places[0] : places[-1] + 1] for piece in _moves(line)]
    rows = [row for line in lines for row in line.find("R")]
    over, under = (
        [word for line in side for word in line.find("^M+$")]
        for side in (above[:-1], lines[places[-1] + 1 :])
    )
    between = [word for line in lines[1 : places[0]] for word in _moves(line)]
    # A word alone above or below is more likely a name or a remark.
    for words in [], between, above[-1].find("^M+"), over * bool(over[1:]), under * bool(under[1:]):
        if typed + len(words) + len(grid) == 2 * len(rows):
            return words + grid
    return rows if places == [0] else grid


def _line(text: str, game: Game) -> _Line:
    """A run of squares of the wrong size is kept as a row, to be refused."""
    tokens: list[tuple[str, str]] = []
    for match in _TOKEN.finditer(text):
        token = "".join(match[0].split())
        if not match["run"]:
            tokens.append((token, "#") if match["remark"] else _word(token, game))
        elif 2 * len(token) >= game.length or game.feedback == "pegs":
            step = len(token) if len(token) % game.length else game.length
            tokens += [(row, "R") for row in re.findall("." * step, token)]
    return _Line([token for token, kind in tokens if kind], "".join(kind for _, kind in tokens))


def _word(token: str, game: Game) -> tuple[str, str]:
    bare, (word, _, tiles) = token.strip(":=/*_."), token.partition(":")
    if is_guess(game, bare):
        return bare, "M"
    is_tiles = (
        abs(len(token) - game.length) <= 1 and not token.strip(SYMBOLS) and token.strip("-_.")
    )
    if is_tiles or (tiles and is_guess(game, word)):
        return token, "M"
    word = normalise(token)
    if len(word) == game.length and is_word(word) and word.isdigit() == game.guesses[0].isdigit():
        return token, "w"
    return token, "x" * any(map(str.isalpha, token))


def _moves(line: _Line, is_typed: bool = False) -> list[str]:
    """A line's moves. A word beside a row is its guess, and so comes before it."""
    if "R" not in line.kinds:
        return line.find("^(?:M+|w)$")
    rows, after = line.find("R"), _after(line)
    if len(after) == len(rows) and not re.match("[^R]*[Mw]R", line.kinds):
        return [piece for pair in zip(after, rows, strict=True) for piece in pair]
    return line.find("(?<!M)M*+w?R" + "|(?<=R)(?:M+|w)$" * is_typed)


def _after(line: _Line) -> list[str]:
    """The words that follow a row, unless they start a remark."""
    words = [
        (line.tokens[found.start(1)], found[2])
        for found in re.finditer("R([Mw])(?=(.?))", line.kinds)
    ]
    return [word for word, next_kind in words if next_kind in "R#" or word.isupper()]


def _side_by_side(lines: list[_Line], game: Game, boards: int) -> list[str]:
    """The moves of a grid whose boards stand side by side, in blocks that blank lines divide."""
    blocks = [
        list(block) for is_grid, block in groupby(lines, lambda line: "R" in line.kinds) if is_grid
    ]
    grids = [[line.find("R") for line in block] for block in blocks]
    if any(len(rows) != len(grid[0]) for grid in grids for rows in grid):
        raise InputError("the lines of this grid differ in length: paste all of it")
    columns = [_until_won(column, game) for grid in grids for column in zip(*grid, strict=True)]
    if len(columns) != boards:
        raise InputError(f"the grid has {len(columns)} boards, not {boards}: check --boards")
    beside = [
        [word for line in block for word in line.find("(?<![RM])M*+w?(?=R)") or _after(line)]
        for block in blocks
    ]
    apart = [word for line in lines if "R" not in line.kinds for word in _moves(line)]
    words = max([*beside, apart], key=len)
    turns = ["/".join(turn) for turn in zip_longest(*columns, fillvalue="-")]
    if words and len(words) < len(turns):
        raise InputError(f"the grid has {len(turns)} rows but {len(words)} words: give one a row")
    return words[: len(turns)] + turns


def _until_won(rows: tuple[str, ...], game: Game) -> tuple[str, ...]:
    """A board's rows, without those that only fill the space below its win."""
    wins = (turn for turn, row in enumerate(rows, 1) if is_win(parse_feedback(row, game.length)))
    return rows[: next(wins, None)]
