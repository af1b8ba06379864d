"""Says where feedback that no word fits was probably mistyped."""

from collections.abc import Sequence

from wordle_tree.game.model import Game
from wordle_tree.game.rules import Feedback, Move, fits, respond
from wordle_tree.game.words import name_some

_COLOURS = {"G": "green", "Y": "yellow", "B": "grey"}
_MOST_SLIPS_OF_PEGS = 5


def explain_misfit(game: Game, moves: Sequence[Move], rejected: frozenset[str]) -> str:
    """One line that names the last row, and the single tiles or pegs whose change would mend it.

    It names no word that would then fit, since that could be the answer.
    """
    if refused := [word for word in sorted(rejected) if fits(word, moves, game.feedback)]:
        return f"no word fits but the rejected {name_some(refused)}: check the rows and the word"
    start = f"no word fits row {len(moves)}, {' '.join(moves[-1])}"
    if len(moves) > 1:
        start += ", together with the rows before it"
    for row, (guess, tiles) in enumerate(moves if game.feedback == "tiles" else (), 1):
        if (mended := _with_yellows_first(guess, tiles)) != tiles:
            cause = "the first of two copies of a letter takes the yellow"
            return f"{start}, because {cause}. Perhaps row {row} is {mended}"
    # The slips that would let an answer fit come first.
    words = (word for word in (*game.answers, *game.guesses) if word not in rejected)
    slips = list(dict.fromkeys(filter(None, (_only_slip(w, moves, game.feedback) for w in words))))
    if not slips:
        unit = game.feedback.removesuffix("s")
        return f"{start}, and no single {unit} explains it: check the guesses and their feedback"
    if game.feedback == "pegs":
        del slips[_MOST_SLIPS_OF_PEGS:]
    return f"{start}. Perhaps {'; or '.join(slips)}"


def _with_yellows_first(guess: str, tiles: str) -> str:
    """The tiles with each letter's yellows on its earliest copies that are not green."""
    yellows = [letter for letter, tile in zip(guess, tiles, strict=True) if tile == "Y"]
    mended = ""
    for letter, tile in zip(guess, tiles, strict=True):
        mended += "G" if tile == "G" else "Y" if letter in yellows else "B"
        if mended[-1] == "Y":
            yellows.remove(letter)
    return mended


def _only_slip(word: str, moves: Sequence[Move], rule: Feedback) -> str | None:
    """The correction that would let the word fit, if one tile or peg is all that it takes."""
    slip = None
    for row, (guess, typed) in enumerate(moves, 1):
        if (tiles := respond(guess, word, rule)) == typed:
            continue
        if rule == "pegs":
            changes = max(abs(tiles.count(colour) - typed.count(colour)) for colour in _COLOURS)
            cure = f"has {tiles.count('G')} black and {tiles.count('Y')} white"
        else:
            wrong = [place for place, tile in enumerate(tiles) if tile != typed[place]]
            changes, place = len(wrong), wrong[0]
            cure = f"tile {place + 1} ({guess[place]}) is {_COLOURS[tiles[place]]}, {tiles}"
        if slip or changes > 1:
            return None
        slip = f"row {row} {cure}"
    return slip
