"""Reading one row of feedback as people type or paste it."""

import re

from wordle_tree.errors import InputError
from wordle_tree.game.rules import Feedback
from wordle_tree.game.words import quote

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
