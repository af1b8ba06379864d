"""`wordle-tree play`: advice as a conversation, and what is offered before and after a game."""

import contextlib
import queue
import sys
import threading
from collections.abc import Iterator
from functools import partial
from pathlib import Path
from typing import Annotated, Any

from wordle_tree.advice.adviser import Adviser
from wordle_tree.cli import advising, options
from wordle_tree.cli.conversation import Conversation, ask, demonstrate
from wordle_tree.cli.options import Group, option, refuse_together
from wordle_tree.cli.output import print_lines, show_notes, shown
from wordle_tree.errors import WordleTreeError
from wordle_tree.formats import storage
from wordle_tree.formats.history import add_answers, kept_history, update_history
from wordle_tree.game.days import first_open_day, missing_days, today
from wordle_tree.game.vocabulary import VOCABULARIES
from wordle_tree.search.position import Position

SECONDS_TO_WAIT = 2.0
_WEEK = 7
_NEVER_FETCHED = 1000
"""A history that lacks this many days holds only the answers that the player has recorded."""
_OFFER = """\
Past answers seldom come again, so knowing them saves about half a guess a game.
They come from the New York Times (www.nytimes.com). Today's is never fetched.
Fetch the missing ones now?"""


@options.expanded
def command(
    *,
    coach: Annotated[
        bool, option("--coach", "Choose every word yourself, and ask for hints.")
    ] = False,
    answer: Annotated[
        str | None, option("--answer WORD", "Watch the solver find this word.")
    ] = None,
    setup: advising.Setup,
    remember: Annotated[
        bool,
        option(
            "--remember",
            "Keep the mode, opener, vocabulary and aim given here, and --safe, --coach and "
            "--update-history, for later games.",
        ),
    ] = False,
    forget: Annotated[bool, option("--forget", "Drop what --remember kept.")] = False,
    update_history: Annotated[
        bool,
        option("--update-history", "First fetch the past answers that are missing.", Group.WEIGHTS),
    ] = False,
    boards: advising.BoardsOption = 1,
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
    refuse_together(remember=remember, forget=forget)
    refuse_together(coach=coach, answer=answer)
    own = {"coach": coach, "update_history": update_history}
    if boards > 1:
        several = setup.boards_adviser(boards, **own, remember=remember, forget=forget)
        return Conversation(several).run() if answer is None else demonstrate(several, answer)
    if not (remember or forget):
        kept = setup.recall("mode", "opener", *(name for name in own if not own[name]))
        setup, own = setup.with_settings(kept), {name: kept.get(name, own[name]) for name in own}
    may_fetch = setup.key == "nyt" and setup.game_options.suits_kept_history
    if may_fetch and setup.game_options.history is None and (answer is None or update_history):
        own["update_history"] = _offer_history(own["update_history"])
    adviser = setup.adviser(is_interactive=answer is None)
    if remember or forget:
        _remember(setup.key, setup.settings() | own if remember else {})
    if answer is not None:
        return demonstrate(adviser, answer)
    return Conversation(adviser, own["coach"], partial(_conclude, setup, adviser)).run()


def _remember(key: str, settings: dict[str, Any]) -> None:
    if settings.get("vocabulary") not in (None, *VOCABULARIES):
        settings["vocabulary"] = str(Path(settings["vocabulary"]).resolve())
    remembered = storage.remember(key, settings)
    show_notes(f"remembering {advising.as_typed(remembered) or 'nothing'} for {key}")


def _offer_history(has_agreed: bool) -> bool:
    """Fetch the missing past answers if the player agrees, and return whether the player has."""
    with _noting_errors():
        missing = len(missing_days(kept_history(), before=first_open_day()))
        if missing and (has_agreed or (missing > _WEEK and _wants_history(missing))):
            has_agreed = True
            _fetch()
    return has_agreed


def _wants_history(missing: int) -> bool:
    """Ask a player at a terminal: once if there is no history, and weekly if it is out of date."""
    if not all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout)):
        return False
    declined = storage.history_declined()
    if declined and not (missing < _NEVER_FETCHED and (today() - declined).days >= _WEEK):
        return False
    if _agrees(_OFFER):
        return True
    if not options.is_history_kept():  # Otherwise the note on the day's weights says the same.
        print("You can fetch them at any time with wordle-tree history update.")
    storage.decline_history(today())
    return False


def _fetch() -> None:
    """Update the history. A slow update goes on in the background, and serves the next game."""
    outcome: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def update() -> None:
        try:
            outcome.put(update_history().problem)
        except WordleTreeError as error:
            outcome.put(str(error))

    threading.Thread(target=update, daemon=True).start()
    try:
        if problem := outcome.get(timeout=SECONDS_TO_WAIT):
            show_notes(f"{problem}, so playing on with the history as it is")
    except queue.Empty:
        show_notes("fetching goes on while you play, and the next game will use what it brings")


def _conclude(setup: advising.Setup, adviser: Adviser, end: Position) -> None:
    """Keep a finished game, and offer to review it and to record its answer."""
    game, day = end.whole_game, setup.game_options.history_day() or today()
    with _noting_errors():
        storage.keep(storage.KeptGame(day, setup.key, game.mode, game.max_guesses, end.moves))
    with _noting_errors():
        if _agrees("Review this game?"):
            from wordle_tree.cli.review import review_lines

            print_lines(["", *review_lines(adviser.review(end), game)])
    # Only the real game has a history, and it has one answer a day.
    is_real = setup.key == "nyt" and not setup.game_options.answers and game.length == 5
    with _noting_errors():
        if is_real and end.solved and not setup.game_options.no_history:
            answer = end.moves[-1][0]
            question = f"Record {shown(game, answer)} as the real game's answer for {day}?"
            if day not in kept_history() and _agrees(question) and not add_answers({day: answer}):
                print("Recorded. From the next day on, it is taken to be unlikely.")


@contextlib.contextmanager
def _noting_errors() -> Iterator[None]:
    """A step around the game may fail without stopping the game or the other steps."""
    try:
        yield
    except WordleTreeError as error:
        show_notes(error)


def _agrees(question: str) -> bool:
    return (ask(f"{question} [y/N] ") or "").strip().lower() in ("y", "yes")
