"""Rows of tiles for the terminal. The feedback is always spelled out beside any colour."""

import os
import sys

from wordle_tree.game.model import Game
from wordle_tree.game.words import spelled

_STYLES = {"G": "1;97;48;5;28", "Y": "1;30;48;5;220", "B": "1;97;48;5;242"}


def wants_colour() -> bool:
    """Whether standard output is a terminal that shows colour, and the person has not opted out."""
    if os.environ.get("NO_COLOR") or os.environ.get("TERM") == "dumb":
        return False
    if not (sys.stdout and sys.stdout.isatty()):
        return False
    # The old Windows console would print the codes; its successors set one of these.
    return os.name != "nt" or not {"WT_SESSION", "TERM", "TERM_PROGRAM"}.isdisjoint(os.environ)


def shout(word: str) -> str:
    """The word in capitals, unless that would change it, as it would with ß or a dotless i."""
    return word.upper() if word.upper().lower() == word else word


def tile_row(guess: str, tiles: str) -> str:
    """A guess and its feedback."""
    letters = shout(guess)
    if wants_colour():
        pairs = zip(letters, tiles, strict=True)
        letters = "".join(f"\x1b[{_STYLES[tile]}m {letter} \x1b[0m" for letter, tile in pairs)
    return f"{letters}  {tiles}"


def shown(game: Game, word: str) -> str:
    """The word as a player should see it: with its accents, and in capitals where that is safe."""
    return shout(spelled(game, word))


def move_row(game: Game, guess: str, tiles: str) -> str:
    """A move under the game's rule. Pegs say nothing of any one letter, so they are counted."""
    if game.feedback == "tiles":
        return tile_row(spelled(game, guess), tiles)
    return f"{shown(game, guess)}  {tiles.count('G')} black {tiles.count('Y')} white"


def move_width(game: Game) -> int:
    """The columns that `move_row` fills."""
    if game.feedback == "tiles":
        return game.length * (4 if wants_colour() else 2) + 2
    return game.length + len("  0 black 0 white")
