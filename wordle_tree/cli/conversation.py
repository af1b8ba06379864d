"""The dialogue of `play`. Whatever is typed, the game so far is kept."""

import contextlib
import sys
import textwrap
from collections.abc import Callable, Iterable
from dataclasses import dataclass, replace

from wordle_tree.cli.output import note
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.game.rules import feedback
from wordle_tree.game.words import normalise
from wordle_tree.play.advice import Advice, Adviser
from wordle_tree.play.position import Position
from wordle_tree.play.rows import read_rows
from wordle_tree.views import advice as view
from wordle_tree.views.board import shout, tile_row

_RUNNERS_UP = 5
_WIDTH = 80
_HINT = "Type the feedback (G green, Y yellow, B grey), your own word, undo or help."
_HELP = """\
gybbb          the feedback for the word at the prompt; or 21000, gy..., squares
crane gybbb    a word of your own and its feedback; the word alone will do first
undo           take back the last thing that you entered
list           every word that fits
more           the next best guesses and their costs
reject [WORD]  the game refuses the word at the prompt, or this one
new            start again
quit           leave
The first letter is enough. Where a command is also a word to guess, write /undo."""


@dataclass(frozen=True)
class _Turn:
    """`guess` is the word whose feedback is awaited: the advised one, or the player's own."""

    position: Position
    advice: Advice
    guess: str | None


def _show(*groups: Iterable[str]) -> None:
    for lines in groups:
        for line in lines:
            print(line)


class Conversation:
    def __init__(self, adviser: Adviser, start: Position) -> None:
        self._adviser, self._is_over = adviser, False
        self._turns = [self._turn_at(start)]
        self._commands: dict[str, Callable[[], object]] = {
            "undo": self._undo,
            "list": lambda: _show(view.candidate_lines(self._turns[-1].advice)),
            "more": self._more,
            "reject": lambda: self._reject([self._turns[-1].guess or ""]),
            "new": lambda: self._go_to(self._turns[0]),
            "help": lambda: print(_HELP),
            "quit": self._quit,
        }
        self._commands |= {name[0]: action for name, action in self._commands.items()}
        self._commands |= {"?": self._commands["help"], "exit": self._quit}

    def run(self) -> None:
        """Talk until the game is won, or the player or the input stops."""
        if sys.stdin and sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  It gives `input` arrow keys and a history.
        print(_HINT)
        self._show_turn()
        while not self._is_over and (guess := self._turns[-1].guess):
            try:
                line = input(f"{shout(guess)}> ") if sys.stdin else "quit"
            except EOFError:
                return print()
            except KeyboardInterrupt:
                print()
                raise
            try:
                self._respond(line)
            except (InputError, NoWordFitsError) as error:
                sys.stdout.flush()
                note(textwrap.fill(f"{error}. Try again, or type undo or help.", _WIDTH))
        return None

    def _respond(self, line: str) -> None:
        word, *rest = normalise(line).split() or [""]
        name = "" if word in self._adviser.game.guesses else word.removeprefix("/")
        if name in ("reject", "r") and rest:
            self._reject(rest)
        elif name in self._commands and not rest:
            self._commands[name]()
        else:
            self._enter(line)

    def _enter(self, line: str) -> None:
        """Take a line of guesses and feedback, all of it or none."""
        turn = first = self._turns[-1]
        for guess, tiles in read_rows([line], self._adviser.game):
            played = guess or turn.guess or turn.position.moves[-1][0]
            if tiles is not None:
                turn = self._turn_at(turn.position.after(played, tiles))
            elif turn.guess in (first.guess, turn.advice.guess):
                turn = replace(turn, guess=turn.position.check(played))
            else:
                raise InputError(f"{turn.guess} has no feedback: give one word at a time")
        if turn.position is not first.position:
            self._go_to(turn)
        elif turn.guess != first.guess:
            self._turns.append(turn)

    def _turn_at(self, position: Position) -> _Turn:
        advice = self._adviser.advise(position)
        return _Turn(position, advice, advice.guess)

    def _go_to(self, turn: _Turn) -> None:
        while self._turns[-1].guess != self._turns[-1].advice.guess:
            self._turns.pop()  # A word and its feedback are undone together.
        self._turns.append(turn)
        self._show_turn()

    def _show_turn(self) -> None:
        advice = self._turns[-1].advice
        _show([""], view.board_lines(advice.moves), view.advice_lines(advice))

    def _undo(self) -> None:
        if len(self._turns) == 1:
            return print("There is nothing to undo.")
        self._turns.pop()
        return self._show_turn()

    def _more(self) -> None:
        turn = self._turns[-1]
        advice = self._adviser.advise(turn.position, _RUNNERS_UP)
        if advice.guess != turn.advice.guess:
            self._go_to(_Turn(turn.position, advice, advice.guess))
        _show(list(view.runner_up_lines(advice)) or ["No other guess would tell you anything."])

    def _reject(self, words: list[str]) -> None:
        position = self._turns[-1].position
        if played := [guess for guess, _ in position.moves if guess in words]:
            raise InputError(f"{played[0]} has been played, so the game took it")
        self._go_to(self._turn_at(position.rejecting(words)))

    def _quit(self) -> None:
        self._is_over = True


def demonstrate(adviser: Adviser, position: Position, word: str) -> None:
    """Show the solver playing until it finds the word, which it is not told."""
    answer = position.check(word)
    while guess := (advice := adviser.advise(position)).guess:
        position = position.after(guess, feedback(guess, answer))
        kind = "unlisted word" if advice.widened else "listed answer"
        remarks = ", a probe" * advice.probe + ", not proved" * (not advice.proved)
        row = f"{len(position.moves):>2}  {tile_row(*position.moves[-1])}"
        print(f"{row}  from {view.counted(len(advice.candidates), kind)}{remarks}", flush=True)
    _show(view.advice_lines(advice))
