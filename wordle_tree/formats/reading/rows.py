"""Reading guesses and feedback as people type or paste them."""

import re
from collections import deque
from collections.abc import Iterable, Iterator

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.tiles import SQUARES, parse_feedback, with_squares
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.words import check_guess, is_guess, normalise, quote

Row = tuple[str | None, str | None]
"""A guess and its feedback, one of which may not have been given."""
BoardsRow = tuple[str | None, tuple[str | None, ...] | None]
"""The same for several boards. A board that is already solved has None for its feedback."""

# A score such as 3/6, after any name of a game and number of a puzzle.
_SCORE = (
    r"(?<!\S)(?:([^\W\d]+):? +(#?\d[\d,.'’\s]{0,9} )?(?:[^\w\s]+ )?)?"
    r"(?:\d\d?|[Xx])/(\d{1,3})\*?(?!\S)"
)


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
    pieces = list(_pieces(texts, game, boards))
    for number, piece in enumerate(pieces, 1):
        wants_feedback = not words_first and (bool(waiting) or number == len(pieces))
        is_word = _is_guess(piece, game, wants_feedback)
        try:
            if is_word:
                waiting.append(check_guess(game, piece))
            else:
                tiles = _feedback(piece, game, boards)
                rows.append((waiting.popleft() if waiting else None, tiles))
        except InputError as error:
            error.row = len(rows) + 1 + is_word * len(waiting)
            raise
    return rows + [(guess, None) for guess in waiting]


def _pieces(texts: Iterable[str], game: Game, boards: int) -> Iterator[str]:
    """The words and rows, without any header. Tiles or counts that were spaced out are joined."""
    text = ""
    for given in texts:
        text += " " + _moves_only(with_squares(given), game, boards, text)
    text = re.sub(r"(?<=[\s:=/,]\+\d)[\s,]+(?=[-−–]\d)", "", text)
    if boards > 1:
        text = "/".join(part.strip() for part in text.split("/"))
    elif "/" in text:
        text = re.sub(_SCORE, lambda score: _without_score(score, game), text)
    text = re.sub(r"(?<![^\s,;:=/])([^\s,;])[ \t,]+(?=[^\s,;](?![^\s,;/]))", r"\1", text)
    for piece in re.findall(r"[^\s,;]+", text):
        joined = re.fullmatch(r"([^:=/]+)[:=](.+)" if boards > 1 else r"([^:=/]+)[:=/](.+)", piece)
        if not piece.strip(SQUARES) and not len(piece) % game.length:
            yield from re.findall("." * game.length, piece)
        elif joined and _is_name(joined[1], game) and not is_guess(game, piece):
            yield from joined.groups()
        else:
            yield piece


def _is_name(text: str, game: Game) -> bool:
    """Whether the text before a mark such as ":" is meant as a guess."""
    return is_guess(game, text) or (text.isalpha() and not _is_feedback(text, game))


def _moves_only(text: str, game: Game, boards: int, before: str) -> str:
    """A text with squares may be a whole shared message, unless slashes join its rows."""
    if text.isascii() or not any(square in text for square in SQUARES):
        return text
    if re.search(f"[{SQUARES}] ?/ ?[-{SQUARES}]|- ?/ ?[{SQUARES}]", text):
        return text
    from wordle_tree.formats.reading.paste import pasted_pieces  # Typed moves do not wait for it.

    typed = sum(is_guess(game, word) for word in before.replace(",", " ").split())
    return " ".join(pasted_pieces(text, game, boards, typed))


def _without_score(score: re.Match[str], game: Game) -> str:
    """What is left of a header. A guess that only happens to stand before the score is kept."""
    name, puzzle, limit = score.groups()
    if is_guess(game, score[0]):
        return score[0]
    is_played = name and is_guess(game, name) and not puzzle and int(limit) <= MAX_GUESSES
    return name if is_played or (name and _is_feedback(name, game)) else ""


def _is_guess(piece: str, game: Game, wants_feedback: bool) -> bool:
    """Whether the piece is meant as a guess. A faulty one is taken for what it is more like."""
    if is_guess(game, piece):
        return not (wants_feedback and _is_feedback(piece, game))
    if _is_feedback(piece, game) or any(square in piece for square in SQUARES):
        return False
    word = normalise(piece)
    if game.feedback == "pegs" and word.isdigit():
        return len(word) > 2
    strangers = sum(symbol.isalnum() and symbol not in "gybx012" for symbol in word)
    return strangers > len(word) / 2 - (not wants_feedback)


def _is_feedback(piece: str, game: Game) -> bool:
    try:
        return bool(parse_feedback(piece, game.length, game.feedback))
    except InputError:
        return False


def _feedback(piece: str, game: Game, boards: int) -> tuple[str | None, ...]:
    parts = piece.split("/")
    if len(parts) != boards:
        raise InputError(
            f"{quote(piece)} is feedback for {len(parts)} board{'s' * (len(parts) > 1)}, not "
            f"{boards}: check --boards, join the boards by / and write - for a solved one",
            code="bad-feedback",
        )
    return tuple(
        None if part == "-" and boards > 1 else parse_feedback(part, game.length, game.feedback)
        for part in parts
    )
