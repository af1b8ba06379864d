"""A win against Absurdle, for the terminal and as JSON."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from wordle_tree.cli.views import counted, move_row
from wordle_tree.game.model import Game
from wordle_tree.game.rules import is_win
from wordle_tree.game.words import spelled

if TYPE_CHECKING:
    from wordle_tree.search.variants.absurdle import AbsurdleWin


def win_json(win: "AbsurdleWin", game: Game) -> dict[str, object]:
    return {
        "guesses": [spelled(game, guess) for guess in win.guesses],
        "feedback": [tiles for _, tiles in win.moves],
        "remaining": win.remaining,
        "played": win.played,
        "proved": win.proved,
    }


def win_lines(win: "AbsurdleWin", game: Game) -> Iterator[str]:
    for turn, (move, left) in enumerate(zip(win.moves, win.remaining, strict=True), 1):
        remarks = ["won" if is_win(move[1]) else f"{counted(left, 'word')} left"]
        remarks += ["played"] * (turn <= win.played)
        yield f"{turn:>2}  {move_row(game, *move)}  {', '.join(remarks)}"
    length = counted(len(win.moves), "guess")
    if win.played == len(win.moves):
        yield f"You won in {length}."
    elif win.proved:
        yield f"A win in {length}, proved the shortest{' after your moves' * bool(win.played)}."
    else:
        yield f"A win in {length}. A larger --time-limit may find a shorter one."
