"""`wordle-tree review`: grade a finished game."""

from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import print_json
from wordle_tree.cli.play_options import setting_from_options
from wordle_tree.play.review import SECONDS_FOR_A_REVIEW, review_game
from wordle_tree.views.review import review_json, review_lines


def command(
    played: Annotated[
        list[str],
        typer.Argument(metavar="GUESS", help="The words that you played; the last is the answer."),
    ],
    time_limit: options.TimeLimitOption = SECONDS_FOR_A_REVIEW,
    game_name: options.GameOption = "nyt",
    mode: options.ModeOption = "normal",
    max_guesses: options.MaxGuessesOption = 6,
    answers: options.AnswersOption = None,
    guesses: options.GuessesOption = None,
    exclude: options.ExcludeOption = None,
    weights: options.WeightsOption = None,
    length: options.LengthOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Grade a finished game against optimal play.

    Each guess gets a cost, the guesses that it loses on average against the best one, and the luck
    of its feedback. Your score is the optimal mean, plus the costs, less the luck. After a lost
    game, add the answer as one more guess.

    \b
    Examples:
      wordle-tree review crane moist light
      wordle-tree review salet courd nymph --game original --json
    """
    lists = {"answers": answers, "guesses": guesses, "exclude": exclude, "weights": weights}
    setting = setting_from_options(None, game_name, mode, max_guesses, length, **lists)
    review = review_game(played, setting.game, excluded=setting.excluded, time_limit=time_limit)
    if as_json:
        print_json(review_json(review))
    else:
        print(*review_lines(review), sep="\n")
