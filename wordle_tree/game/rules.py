"""The rules: what feedback a guess gets, and which guesses each mode allows."""

import re
from collections import Counter
from collections.abc import Iterable
from typing import Literal, get_args

Mode = Literal["normal", "hard", "strict"]
MODES: tuple[Mode, ...] = get_args(Mode)

Feedback = Literal["tiles", "pegs"]
"""What a guess is told: a colour for each tile, or only how many there are of each colour."""
FEEDBACK_RULES: tuple[Feedback, ...] = get_args(Feedback)

Move = tuple[str, str]
"""A guess and its feedback, such as ("salet", "BYBBG")."""


def feedback(guess: str, answer: str) -> str:
    """The tiles that `guess` gets against `answer`: G (green), Y (yellow) or B (grey).

    Greens are marked first. Then, left to right, a letter is yellow while the answer has an
    unclaimed copy of it.
    """
    if len(set(guess)) == len(guess):  # Then no two tiles compete for a copy.
        pairs = zip(guess, answer, strict=True)
        return "".join(
            ["G" if one == other else "Y" if one in answer else "B" for one, other in pairs]
        )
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


def respond(guess: str, answer: str, rule: Feedback) -> str:
    """The feedback under either rule. Pegs are written as sorted tiles, such as GYYB."""
    tiles = feedback(guess, answer)
    return tiles if rule == "tiles" else "".join(sorted(tiles, key="GYB".index))


def is_win(tiles: str) -> bool:
    """Whether the feedback is all green."""
    return not tiles.strip("G")


def fits(word: str, moves: Iterable[Move], rule: Feedback = "tiles") -> bool:
    """Whether `word`, as the answer, would have given the feedback of every move."""
    return all(respond(guess, word, rule) == tiles for guess, tiles in moves)


def fitting(words: Iterable[str], move: Move, rule: Feedback) -> tuple[str, ...]:
    """The words that give this feedback. Three quick tests settle that unless a letter repeats."""
    guess, tiles = move
    if rule == "tiles":
        marks = list(zip(guess, tiles, strict=True))
        revealed = {letter for letter, tile in marks if tile != "B"}
        places = [f"[{'' if tile == 'G' else '^'}{re.escape(letter)}]" for letter, tile in marks]
        words = filter((set(guess) - revealed).isdisjoint, words)
        words = filter(re.compile("".join(places)).fullmatch, filter(revealed.issubset, words))
        if len(set(guess)) == len(guess):
            return tuple(words)
    return tuple(word for word in words if respond(guess, word, rule) == tiles)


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


def legal_words(words: Iterable[str], moves: Iterable[Move], mode: Mode) -> tuple[str, ...]:
    """Those of many words that `mode` lets be guessed after `moves`."""
    for move in moves:
        if mode == "strict":
            words = fitting(words, move, "tiles")
        elif mode == "hard":
            revealed = {letter for letter, tile in zip(*move, strict=True) if tile != "B"}
            if revealed:
                words = [w for w in filter(revealed.issubset, words) if uses_hints(w, move)]
    return tuple(words)


def split(guess: str, candidates: Iterable[str], rule: Feedback = "tiles") -> dict[str, list[str]]:
    """The parts that `guess` cuts the candidates into, by feedback, the winning part included."""
    parts: dict[str, list[str]] = {}
    for candidate in candidates:
        parts.setdefault(respond(guess, candidate, rule), []).append(candidate)
    return parts
