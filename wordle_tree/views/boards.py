"""Advice for several boards, for the terminal and as JSON."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordle_tree.game.model import Game
from wordle_tree.game.words import spelled
from wordle_tree.views.advice import counted, word_lines
from wordle_tree.views.board import shown

if TYPE_CHECKING:
    from wordle_tree.play.boards import BoardsAdvice, BoardsMove

_WORDS_SHOWN = 8
_STANDINGS = {
    ("opening", False): "the opening word",
    ("known", True): "a board's only candidate, proved best",
    ("search", True): "proved best",
    ("search", False): "the best found, not proved",
    ("misses", True): "the game can be lost; proved to lose least",
    ("misses", False): "the game can be lost; not proved to lose least",
    ("estimate", False): "the best of the most promising guesses, not proved",
}


def advice_json(advice: "BoardsAdvice", game: Game) -> dict[str, object]:
    return {
        "guess": advice.guess and spelled(game, advice.guess),
        "source": advice.source,
        "proved": advice.proved,
        "mean": advice.mean,
        "guesses_left": advice.guesses_left,
        "moves": [
            {"guess": spelled(game, guess), "feedback": feedback}
            for guess, feedback in advice.moves
        ],
        "boards": [
            {
                "solved": not words,
                "remaining": len(words),
                "candidates": [spelled(game, word) for word in words],
                "widened": widened,
            }
            for words, widened in zip(advice.candidates, advice.widened, strict=True)
        ],
    }


def move_line(game: Game, turn: int, move: "BoardsMove") -> str:
    """A move in the form that it is typed in, so that it can be copied."""
    guess, feedback = move
    cells = [(tiles or "-").center(game.length) for tiles in feedback]
    return f"{turn:>2}  {shown(game, guess)}  {' / '.join(cells).rstrip()}"


def advice_lines(advice: "BoardsAdvice", game: Game, list_all: bool = False) -> Iterator[str]:
    yield from (move_line(game, *numbered) for numbered in enumerate(advice.moves, 1))
    if advice.guess is None:
        yield ending(advice, game)
        return
    yield f"Play      {shown(game, advice.guess)}: {_STANDINGS[advice.source, advice.proved]}"
    if advice.mean is not None:
        about = "" if advice.proved else "about "
        yield f"Expect    {about}{advice.mean:.2f} more guesses, with {advice.guesses_left} left"
    if not advice.guesses_left:
        yield "The guesses have run out, so the game is lost."
    for number, words in enumerate(advice.candidates if advice.moves or list_all else (), 1):
        label = f"Board {number}"
        if not words:
            yield f"{label}   solved"
            continue
        noun = "unlisted word" if advice.widened[number - 1] else "word"
        some = " ".join(spelled(game, word) for word in words[:_WORDS_SHOWN])
        if list_all and len(words) > _WORDS_SHOWN:
            yield from word_lines(label, words, game)
        else:
            yield f"{label}   {counted(len(words), noun)}: {some}" + " ..." * (
                len(words) > _WORDS_SHOWN
            )


def ending(advice: "BoardsAdvice", game: Game) -> str:
    taken = counted(len(advice.moves), "guess")
    if len(advice.moves) > game.max_guesses:
        return (
            f"Every board is found, but the game was lost: that took {taken} of {game.max_guesses}."
        )
    return f"Every board is solved in {taken}."
