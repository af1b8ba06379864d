"""The rules: what feedback a guess gets, and which guesses each mode allows."""

from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = get_args(Mode)

Move = tuple[str, str]
"""A guess and its feedback, such as ("salet", "BYBBG")."""


def feedback(guess: str, answer: str) -> str:
    """The tiles that `guess` gets against `answer`: G (green), Y (yellow) or B (grey).

    Greens are marked first. Then, left to right, a letter is yellow while the answer has an
    unclaimed copy of it.
    """
    unclaimed = [held for played, held in zip(guess, answer, strict=True) if played != held]
    tiles = ""
    for played, held in zip(guess, answer, strict=True):
        if played == held:
            tiles += "G"
        elif played in unclaimed:
            unclaimed.remove(played)
            tiles += "Y"
        else:
            tiles += "B"
    return tiles


def is_win(tiles: str) -> bool:
    """Whether the feedback is all green."""
    return not tiles.strip("G")


def fits(word: str, moves: Iterable[Move]) -> bool:
    """Whether `word`, as the answer, would have given the feedback of every move."""
    return all(feedback(guess, word) == tiles for guess, tiles in moves)


def uses_hints(word: str, move: Move) -> bool:
    """Whether `word` keeps the move's greens in place and has every letter that it revealed."""
    guess, tiles = move
    if any(tile == "G" and word[place] != guess[place] for place, tile in enumerate(tiles)):
        return False
    revealed = Counter(letter for letter, tile in zip(guess, tiles, strict=True) if tile != "B")
    return all(word.count(letter) >= times for letter, times in revealed.items())


def is_legal(word: str, moves: Iterable[Move], mode: Mode) -> bool:
    """Whether `mode` lets `word` be guessed after `moves`."""
    if mode == "hard":
        return all(uses_hints(word, move) for move in moves)
    return mode == "normal" or fits(word, moves)


def split(guess: str, candidates: Iterable[str]) -> dict[str, list[str]]:
    """The parts that `guess` cuts the candidates into, by feedback, the winning part included."""
    parts: dict[str, list[str]] = {}
    for candidate in candidates:
        parts.setdefault(feedback(guess, candidate), []).append(candidate)
    return parts
