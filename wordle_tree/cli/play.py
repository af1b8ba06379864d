"""`wordle-tree play`: advice as a conversation."""

from typing import Annotated

import typer

from wordle_tree.cli import options, play_options, tree_options
from wordle_tree.cli.conversation import Conversation, demonstrate
from wordle_tree.play.advice import SECONDS_FOR_A_MOVE, Adviser
from wordle_tree.play.position import Position


def command(
    answer: Annotated[
        str | None, typer.Option(metavar="WORD", help="Watch the solver play this word.")
    ] = None,
    reject: play_options.RejectOption = None,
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
) -> None:
    """Get advice guess by guess while you play.

    Type the feedback that the advised word got, or your own word and its feedback. You can also
    type undo, list, more, reject, new, help and quit.

    \b
    Examples:
      wordle-tree play
      wordle-tree play --mode hard
      wordle-tree play --answer guano
    """
    lists = {"answers": answers, "guesses": guesses, "exclude": exclude, "weights": weights}
    setting = play_options.setting_from_options(tree, game_name, mode, max_guesses, length, **lists)
    adviser = Adviser(setting.game, setting.tree, time_limit)
    start = Position.start(setting.game, setting.excluded)
    start = start.rejecting(play_options.split_words(reject))
    if answer is None:
        Conversation(adviser, start).run()
    else:
        demonstrate(adviser, start, answer)
