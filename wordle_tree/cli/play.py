"""`wordle-tree play`: advice as a conversation."""

from dataclasses import fields, replace
from pathlib import Path
from typing import Annotated, Any

import typer

from wordle_tree.cli import options, play_options
from wordle_tree.cli.conversation import Conversation, demonstrate
from wordle_tree.cli.offers import Ending, offer_history
from wordle_tree.cli.output import note
from wordle_tree.errors import InputError
from wordle_tree.formats import storage
from wordle_tree.formats.storage import Remembered
from wordle_tree.game.vocabulary import VOCABULARIES


@options.expanded
def command(
    *,
    coach: Annotated[
        bool, typer.Option("--coach", help="Choose every word yourself, and ask for hints.")
    ] = False,
    answer: Annotated[
        str | None, typer.Option(metavar="WORD", help="Watch the solver play this word.")
    ] = None,
    update_history: Annotated[
        bool,
        typer.Option("--update-history", help="First fetch the past answers that are missing."),
    ] = False,
    remember: Annotated[
        bool,
        typer.Option(
            "--remember",
            help="Keep the --mode, --opener, --vocabulary, --safe, --within, --coach and "
            "--update-history given here for later games.",
        ),
    ] = False,
    forget: Annotated[bool, typer.Option("--forget", help="Drop what --remember kept.")] = False,
    boards: play_options.BoardsOption = 1,
    play: play_options.PlayOptions,
    game_options: options.AdviceOptions,
) -> None:
    """Get advice guess by guess while you play.

    Type the feedback that the advised word got, or your own word and its feedback. You can also
    type hint, check WORD, undo, list, more, longer, reject, new, help and quit. A finished game is
    kept for review.

    \b
    Examples:
      wordle-tree play
      wordle-tree play --coach
      wordle-tree play --mode hard --opener least --remember
      wordle-tree play --answer guano
    """
    if (remember and forget) or (coach and answer is not None):
        pair = "--remember and --forget" if remember and forget else "--coach and --answer"
        raise InputError(f"{pair} contradict each other: drop one")
    if boards > 1:
        single = {"coach": coach, "update_history": update_history, "remember": remember}
        several = play_options.set_up_boards(game_options, play, boards, **single, forget=forget)
        return Conversation(several).run() if answer is None else demonstrate(several, answer)
    key = play_options.game_key(game_options, play.tree)
    own: dict[str, Any] = {"coach": coach, "update_history": update_history}
    if not (remember or forget):
        names = {field.name for field in fields(Remembered) if not own.get(field.name)}
        game_options, play, kept = play_options.with_remembered(game_options, play, names)
        own |= kept
    if key == "nyt" and (answer is None or update_history):
        own["update_history"] = offer_history(game_options, own["update_history"])
    adviser = play_options.set_up(game_options, play, is_talking=answer is None)
    if remember or forget:
        settings = replace(_settings(game_options, play), **own) if remember else Remembered()
        storage.remember(key, settings)
        note(
            f"note: remembering {play_options.as_options(settings.given()) or 'nothing'} for {key}"
        )
    if answer is not None:
        return demonstrate(adviser, answer)
    return Conversation(adviser, own["coach"], Ending(adviser, key, game_options).conclude).run()


def _settings(game_options: options.AdviceOptions, play: play_options.PlayOptions) -> Remembered:
    vocabulary = game_options.vocabulary
    if vocabulary and vocabulary not in VOCABULARIES:
        vocabulary = str(Path(vocabulary).resolve())
    return Remembered(game_options.mode, play.opener, vocabulary, game_options.safe, play.within)
