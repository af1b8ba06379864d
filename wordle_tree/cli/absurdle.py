"""`wordle-tree absurdle`: the shortest win against Absurdle."""

from dataclasses import replace
from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.advising import with_pasted
from wordle_tree.cli.output import note, print_json, showing_progress
from wordle_tree.cli.views import absurdle as view
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.formats.reading.rows import read_rows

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
    as_json: options.JsonOption = False,
) -> None:
    """Find the shortest win against Absurdle.

    Absurdle has no secret word. It gives each guess the feedback that keeps the most words, so
    its replies follow from your guesses. The game is `absurdle` unless you choose another, and
    the search stops after a minute unless --time-limit is given. --mode hard is Wordle's rule;
    Absurdle's own hard mode also bans grey letters.

    \b
    Examples:
      wordle-tree absurdle
      wordle-tree absurdle crane moist
    """
    from wordle_tree.search.variants.absurdle import beat_absurdle

    if game_options.name is None and game_options.answers is None:
        game_options = replace(game_options, name="absurdle")
    game = game_options.load(vocabulary=game_options.vocabulary or "clean")
    if game.mode == "hard":
        note(
            "note: this is Wordle's hard mode. Absurdle's own also bans grey letters: "
            "--mode strict gives a win that it accepts"
        )
    rows = read_rows(with_pasted(moves or []), game, words_first=True)
    played = [guess for guess, _ in rows if guess]
    if len(played) < len(rows):
        raise InputError("a row of feedback has no guess: give the words that you played")
    seconds = _SECONDS if limits.time_limit is None else limits.time_limit
    with showing_progress() as progress:
        win = beat_absurdle(game, played, time_limit=seconds, progress=progress)
    for (guess, given), (_, tiles) in zip(rows, win.moves, strict=False):
        if given not in (None, tiles):
            raise NoWordFitsError(
                f"on the words of {game.name}, Absurdle answers {guess} with {tiles}, not {given}: "
                "check the feedback, or give that game's lists with --answers and --guesses"
            )
    if as_json:
        return print_json(view.win_json(win, game))
    return print(*view.win_lines(win, game), sep="\n")
