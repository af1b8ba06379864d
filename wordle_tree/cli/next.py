"""`wordle-tree next`: the guess to play now."""

from typing import Annotated

from wordle_tree.cli import advising, options
from wordle_tree.cli.options import option
from wordle_tree.cli.output import print_result
from wordle_tree.cli.views.advice import report_lines


@options.expanded
def command(
    moves: advising.MovesArgument = None,
    *,
    word: advising.WordOption = None,
    runners_up: Annotated[
        int, option("--runners-up N", "Also show the N next best guesses.", min=0, max=100)
    ] = 0,
    candidates: Annotated[bool, option("--candidates", "List every word that fits.")] = False,
    setup: advising.Setup,
    boards: advising.BoardsOption = 1,
    form: options.TextOrJson,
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
    texts = advising.with_pasted(moves)
    adviser = setup.adviser() if boards == 1 else setup.boards_adviser(boards, word=word)
    checking = {} if word is None else {"word": word}
    advice = adviser.advise(texts, runners_up=runners_up, **checking)  # type: ignore[arg-type]
    print_result(form, report_lines(advice, adviser.game, candidates), advice.as_dict)
