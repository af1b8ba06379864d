"""`wordle-tree next`: the guess to play now."""

from typing import Annotated

import typer

from wordle_tree.cli import options, play_options
from wordle_tree.cli.output import print_json
from wordle_tree.cli.views import advice as view


@options.expanded
def command(
    moves: play_options.MovesArgument = None,
    *,
    word: play_options.WordOption = None,
    runners_up: Annotated[
        int, typer.Option(metavar="N", min=0, max=100, help="Also value the N next best guesses.")
    ] = 0,
    candidates: Annotated[
        bool, typer.Option("--candidates", help="List every word that fits.")
    ] = False,
    boards: play_options.BoardsOption = 1,
    play: play_options.PlayOptions,
    game_options: options.AdviceOptions,
    as_json: options.JsonOption = False,
) -> None:
    """Print the best next guess, whatever has been played.

    Feedback is G for green, Y for yellow and B for grey; 2 1 0, dots and pasted squares work too.
    For pegs it is two counts, black and then white. Exits with 1 if no word fits it. A search takes
    up to 0.75 s, unless --time-limit is given. It may take 15 s if the game could be lost, and for
    the first move of a day with a history.

    \b
    Examples:
      wordle-tree next
      wordle-tree next crane BBYBB moist BYBBB
      wordle-tree next BBYBB --opener adieu,story --vocabulary familiar
      wordle-tree next BBBBY --game original --runners-up 5 --word north
    """
    texts = play_options.with_pasted(moves or [])
    if boards > 1:
        from wordle_tree.cli.views import boards as boards_view

        several = play_options.set_up_boards(game_options, play, boards, word=word)
        said = several.advise(texts, runners_up=runners_up)
        if as_json:
            return print_json(said.as_dict())
        return print(*boards_view.report_lines(said, several.game, candidates), sep="\n")
    adviser = play_options.set_up(game_options, play)
    advice = adviser.advise(texts, runners_up=runners_up, word=word)
    if as_json:
        return print_json(advice.as_dict())
    return print(*view.report_lines(advice, adviser.game, candidates), sep="\n")
