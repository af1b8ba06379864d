"""`wordle-tree absurdle`: the shortest win against Absurdle."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.advising import with_pasted
from wordle_tree.cli.output import print_result, showing_progress
from wordle_tree.cli.views import move_row
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.formats.reading.rows import read_rows
from wordle_tree.game.limits import Limits
from wordle_tree.game.words import counted, spelled
from wordle_tree.search.position import Position

_SECONDS = 60.0


@options.expanded
def command(
    moves: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="MOVES", help="Your guesses so far. Any feedback that you add is checked."
        ),
    ] = None,
    *,
    game_options: options.GameOptions,
    limits: options.TimeLimit,
    form: options.TextOrJson,
) -> None:
    """Find the shortest win against Absurdle.

    Absurdle has no secret word. It gives each guess the feedback that keeps the most words, so
    its replies follow from your guesses. The game is `absurdle` unless you choose another, and
    the search stops after a minute unless --time-limit is given. With --mode hard, each guess that
    it advises fits all the feedback, so Absurdle's hard mode accepts it.

    \b
    Examples:
      wordle-tree absurdle
      wordle-tree absurdle crane moist
    """
    from wordle_tree.search.variants.absurdle import beat_absurdle

    if game_options.name is None and game_options.answers is None:
        game_options = replace(game_options, name="absurdle")
    game = game_options.load(vocabulary=game_options.vocabulary or "clean")
    rows = read_rows(with_pasted(moves or []), game, words_first=True)
    played = [guess for guess, _ in rows if guess]
    if len(played) < len(rows):
        raise InputError("a row of feedback has no guess: give the words that you played")
    seconds = _SECONDS if limits.time_limit is None else limits.time_limit
    with showing_progress() as progress:
        line, proved = beat_absurdle(game, played, Limits(seconds, progress=progress))
    guesses, feedback = zip(*line[-1].moves, strict=True)
    for (guess, given), tiles in zip(rows, feedback, strict=False):
        if given not in (None, tiles):
            raise NoWordFitsError(
                f"on the words of {game.name}, Absurdle answers {guess} with {tiles}, not {given}: "
                "check the feedback, or give that game's lists with --answers and --guesses"
            )
    values = {
        "guesses": [spelled(game, guess) for guess in guesses],
        "feedback": feedback,
        "remaining": [len(position.candidates) for position in line],
        "played": len(played),
        "proved": proved,
    }
    print_result(form, _lines(line, len(played), proved), lambda: values)


def _lines(line: list[Position], played: int, proved: bool) -> Iterator[str]:
    game, length = line[0].whole_game, counted(len(line), "guess")
    for turn, position in enumerate(line, 1):
        left = "won" if position.solved else f"{counted(len(position.candidates), 'word')} left"
        remark = f"{left}, played" if turn <= played else left
        yield f"{turn:>2}  {move_row(game, *position.moves[-1])}  {remark}"
    if played == len(line):
        yield f"You won in {length}."
    elif proved:
        after = " after your moves" if played else ""
        among = ", of those whose guesses fit all the feedback" if game.mode == "hard" else ""
        yield f"A win in {length}, proved the shortest{after}{among}."
    else:
        yield f"A win in {length}. A larger --time-limit may find a shorter one."
