"""`wordle-tree hint`: help that does not spoil the game."""

from typing import Annotated

from wordle_tree.advice.adviser import unspoiled
from wordle_tree.cli import advising, options
from wordle_tree.cli.options import option
from wordle_tree.cli.output import print_result
from wordle_tree.cli.views.advice import hint_lines


@options.expanded
def command(
    moves: advising.MovesArgument = None,
    *,
    level: Annotated[
        int,
        option("--level N", "2 adds letters to test, and 3 the best move's initial.", min=1, max=3),
    ] = 1,
    word: advising.WordOption = None,
    setup: advising.Setup,
    form: options.TextOrJson,
) -> None:
    """Get a nudge, without seeing any word that you have not typed.

    Says how many likely words are left, whether there is a trap, and whether the best move is a
    possible answer. Moves are typed as for next. The settings that play remembers apply.

    \b
    Examples:
      wordle-tree hint crane BBYBB
      wordle-tree hint crane BBYBB --level 2 --word moist
    """
    with unspoiled():
        adviser = setup.with_settings(setup.recall("mode")).adviser()
    hint = adviser.hint(advising.with_pasted(moves), level, word=word)
    print_result(form, hint_lines(hint, adviser.game), hint.as_dict)
