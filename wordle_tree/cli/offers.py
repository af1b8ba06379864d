"""What `play` offers: to fetch the history first, and then to review and record the game."""

import datetime
import queue
import sys
import threading
from dataclasses import dataclass

from wordle_tree.advice.adviser import Adviser
from wordle_tree.cli.conversation import ask
from wordle_tree.cli.options import AdviceOptions
from wordle_tree.cli.output import note
from wordle_tree.cli.views.board import shown
from wordle_tree.errors import WordleTreeError
from wordle_tree.formats import storage
from wordle_tree.formats.history import kept_history, record_answer, update_history
from wordle_tree.formats.storage import KeptGame, keep
from wordle_tree.game.days import first_open_day, missing_days, today
from wordle_tree.search.position import Position

SECONDS_TO_WAIT = 2.0
_WEEK = 7
_SOME_YEARS = 1000
"""A history that lacks this many days holds only the answers that the player has recorded."""
_OFFER = """\
Past answers seldom come again, so knowing them saves about half a guess a game.
They come from the New York Times (www.nytimes.com). Today's is never fetched."""


def offer_history(game_options: AdviceOptions, is_agreed: bool) -> bool:
    """Fetch the missing past answers, if the player agrees or did before. Returns whether so."""
    if game_options.no_history or game_options.given().keys() & {"history", "weights", "answers"}:
        return is_agreed
    try:
        history = kept_history()
        missing = len(missing_days(history, before=first_open_day()))
        if missing and (is_agreed or (missing > _WEEK and _accepts(missing, bool(history)))):
            is_agreed = True
            _fetch()
    except WordleTreeError as error:
        note(f"note: {error}")
    return is_agreed


def _accepts(missing: int, has_some: bool) -> bool:
    """Only a person at a terminal is asked: once without a history, and weekly with an old one."""
    if not _is_terminal():
        return False
    declined = storage.history_declined()
    is_kept_up = has_some and missing < _SOME_YEARS
    if declined and not (is_kept_up and (today() - declined).days >= _WEEK):
        return False
    print(f"The history of past answers lacks {missing} days." if is_kept_up else _OFFER)
    if _agrees("Fetch them from www.nytimes.com now?" if is_kept_up else "Fetch them now?"):
        return True
    print("You can fetch them at any time with wordle-tree history update.")
    storage.decline_history(today())
    return False


def _is_terminal() -> bool:
    return all(stream and stream.isatty() for stream in (sys.stdin, sys.stdout))


def _fetch() -> None:
    """Wait only briefly. An update that takes longer goes on behind the game, for the next one."""
    outcome: queue.SimpleQueue[str | None] = queue.SimpleQueue()

    def update() -> None:
        try:
            outcome.put(update_history().problem)
        except WordleTreeError as error:
            outcome.put(str(error))

    threading.Thread(target=update, daemon=True).start()
    try:
        if problem := outcome.get(timeout=SECONDS_TO_WAIT):
            note(f"note: {problem}, so playing on with the history as it is")
    except queue.Empty:
        note("note: fetching goes on while you play, and the next game will use what it brings")


@dataclass(frozen=True)
class Ending:
    """What follows a finished game. `key` names the game in the kept files."""

    adviser: Adviser
    key: str
    game_options: AdviceOptions

    def conclude(self, end: Position) -> None:
        """A step that fails is reported, and the others still happen."""
        for step in (self._keep, self._offer_review, self._offer_to_record):
            try:
                step(end)
            except WordleTreeError as error:
                note(f"note: {error}")

    @property
    def _day(self) -> datetime.date:
        return self.game_options.history_day() or today()

    def _keep(self, end: Position) -> None:
        keep(
            KeptGame(
                self._day, self.key, end.whole_game.mode, end.whole_game.max_guesses, end.moves
            )
        )

    def _offer_review(self, end: Position) -> None:
        if not _agrees("Review this game?"):
            return
        from wordle_tree.cli.views.review import review_lines

        print("", *review_lines(self.adviser.review(end), end.whole_game), sep="\n")

    def _offer_to_record(self, end: Position) -> None:
        """Only the real game has a history, and only one answer a day."""
        is_real = self.key == "nyt" and not self.game_options.answers and end.whole_game.length == 5
        if not (is_real and end.solved) or self.game_options.no_history:
            return
        day, answer = self._day, end.moves[-1][0]
        question = f"Record {shown(end.whole_game, answer)} as the real game's answer for {day}?"
        if day not in kept_history() and _agrees(question) and record_answer(answer, day):
            print("Recorded. From the next day on, it is taken to be unlikely.")


def _agrees(question: str) -> bool:
    return (ask(f"{question} [y/N] ") or "").strip().lower() in ("y", "yes")
