"""`wordle-tree hint`: help that does not spoil the game."""

from typing import Annotated

import typer

from wordle_tree.advice.adviser import unspoiled
from wordle_tree.cli import options, play_options
from wordle_tree.cli.output import print_json
from wordle_tree.cli.views.hint import hint_lines


@options.expanded
def command(
    moves: play_options.MovesArgument = None,
    *,
    level: Annotated[
        int,
        typer.Option(
            metavar="N", min=1, max=3, help="2 adds letters to test, and 3 a best move's first."
        ),
    ] = 1,
    word: play_options.WordOption = None,
    play: play_options.PlayOptions,
    game_options: options.AdviceOptions,
    as_json: options.JsonOption = False,
) -> None:
    """Get a nudge, without seeing any word that you have not typed.

    Says how many likely words are left, whether there is a trap, and whether the best move is a
    possible answer. Moves are typed as for next. The settings that play remembers apply.

    \b
    Examples:
      wordle-tree hint crane BBYBB
      wordle-tree hint crane BBYBB --level 2 --word moist
    """
    followed = {"mode", "vocabulary", "safe", "within"}
    game_options, play, _ = play_options.with_remembered(game_options, play, followed)
    with unspoiled():
        adviser = play_options.set_up(game_options, play)
    hint = adviser.hint(play_options.with_pasted(moves or []), level, word=word)
    if as_json:
        return print_json(hint.as_dict())
    return print(*hint_lines(hint, adviser.game), sep="\n")
