"""Says where feedback that no word fits was probably mistyped."""

from collections.abc import Sequence
from typing import NamedTuple

from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move, feedback, fits
from wordle_tree.game.words import name_some

_COLOURS = {"G": "green", "Y": "yellow", "B": "grey"}


class Slip(NamedTuple):
    """One tile, counted from 0, and the feedback that its row would have without the slip."""

    row: int
    place: int
    tiles: str


def explain_misfit(game: Game, moves: Sequence[Move], rejected: frozenset[str]) -> str:
    """One line that names the last row, and every single tile whose change would mend it."""
    if refused := [word for word in sorted(rejected) if fits(word, moves)]:
        return f"no word fits but the rejected {name_some(refused)}: check the rows and the word"
    start = f"no word fits row {len(moves)}, {' '.join(moves[-1])}"
    if len(moves) > 1:
        start += ", together with the rows before it"
    slips = _slips(game, moves, rejected)
    if not slips:
        return f"{start}, and no single tile explains it: check the guesses and their feedback"
    cures = (
        f"row {row + 1} tile {place + 1} ({moves[row][0][place]}) is {_COLOURS[tiles[place]]}, "
        f"{tiles}, as for {word}"
        for (row, place, tiles), word in slips.items()
    )
    return f"{start}. Perhaps {'; or '.join(cures)}"


def _slips(game: Game, moves: Sequence[Move], rejected: frozenset[str]) -> dict[Slip, str]:
    """Each slip with a word that it would explain; those that explain an answer come first."""
    slips: dict[Slip, str] = {}
    for word in dict.fromkeys((*game.answers, *game.guesses)):
        if word not in rejected and (slip := _only_slip(word, moves)):
            slips.setdefault(slip, word)
    return slips


def _only_slip(word: str, moves: Sequence[Move]) -> Slip | None:
    slips: list[Slip] = []
    for row, (guess, typed) in enumerate(moves):
        tiles = feedback(guess, word)
        slips += [Slip(row, at, tiles) for at, tile in enumerate(tiles) if tile != typed[at]]
        if len(slips) > 1:
            return None
    return slips[0] if slips else None
