"""`wordle-tree next`: the guess to play now."""

import sys
from typing import Annotated

import typer

from wordle_tree.cli import options, play_options, tree_options
from wordle_tree.cli.output import print_json
from wordle_tree.play.advice import SECONDS_FOR_A_MOVE, next_move
from wordle_tree.views import advice as view

_MOST_PASTED = 100_000


def command(
    moves: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="MOVES",
            help="GUESS FEEDBACK pairs, or feedback alone for the advised guesses; - reads them.",
        ),
    ] = None,
    reject: play_options.RejectOption = None,
    runners_up: Annotated[
        int, typer.Option(metavar="N", min=0, max=100, help="Also value the N next best guesses.")
    ] = 0,
    candidates: Annotated[
        bool, typer.Option("--candidates", help="List every word that fits.")
    ] = False,
    tree: play_options.TreeOption = None,
    game_name: tree_options.TreeGameOption = None,
    answers: options.AnswersOption = None,
    guesses: options.GuessesOption = None,
    exclude: options.ExcludeOption = None,
    weights: options.WeightsOption = None,
    length: options.LengthOption = None,
    mode: tree_options.TreeModeOption = None,
    max_guesses: tree_options.TreeLimitOption = None,
    time_limit: options.TimeLimitOption = SECONDS_FOR_A_MOVE,
    as_json: options.JsonOption = False,
) -> None:
    """Print the best next guess, whatever has been played.

    Feedback is G for green, Y for yellow and B for grey; 2 1 0, dots and pasted squares work too.
    Exits with 1 if no word fits it.

    \b
    Examples:
      wordle-tree next
      wordle-tree next crane BBYBB moist BYBBB
      wordle-tree next BBBBY --game original --runners-up 5
    """
    lists = {"answers": answers, "guesses": guesses, "exclude": exclude, "weights": weights}
    setting = play_options.setting_from_options(tree, game_name, mode, max_guesses, length, **lists)
    advice = next_move(
        [sys.stdin.read(_MOST_PASTED) if text == "-" else text for text in moves or []],
        setting.game,
        tree=setting.tree,
        rejected=play_options.split_words(reject),
        excluded=setting.excluded,
        runners_up=runners_up,
        time_limit=time_limit,
    )
    if as_json:
        return print_json(view.advice_json(advice))
    lines = [*view.board_lines(advice.moves), *view.advice_lines(advice)]
    lines += view.runner_up_lines(advice)
    if candidates:
        lines += view.candidate_lines(advice)
    return print(*lines, sep="\n")
