"""The dialogue of `play`, on one board or several. Whatever is typed, the game so far is kept."""

import contextlib
import math
import shutil
import sys
import textwrap
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

from wordle_tree.advice.adviser import Adviser, as_words, losing_opener, unspoiled
from wordle_tree.cli import advice_text as view
from wordle_tree.cli.advice_text import WIDTH
from wordle_tree.cli.output import note, print_lines, shown
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.formats.reading.rows import read_boards, read_rows
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.rules import respond
from wordle_tree.game.vocabulary import likely_words, nameable
from wordle_tree.game.words import check_guess, counted, normalise, quote
from wordle_tree.search.position import Position
from wordle_tree.search.solver import compile_in_background
from wordle_tree.studies.boards import BoardsAdviser

_RUNNERS_UP = 5
_SECONDS_LONGER = 30.0
_LINES_OF_UNLISTED = 3
_LINES_SPARED = 8
"""`list` keeps this many lines of the screen free for the unlisted words and the prompt."""
_FEEDBACK = {
    "tiles": ("the feedback (G green, Y yellow, B grey)", "crane", "gybbb"),
    "pegs": ("the feedback (two counts: black, then white)", "1122", "1 2"),
    "boards": ("each board's feedback, joined by /, with - once it is solved", "crane", "gybbb/-"),
}
_HELP = """\
{feedback:<17} {how}
{move:<17} your own word and its feedback, together or one at a time
hint [1|2|3]      a nudge that names no word; ask again for a stronger one
check [WORD]      how good this word would be, or the one at the prompt
undo              take back the last thing that you entered
list [all]        the words that fit, likeliest first: a screenful, or all
more              the best guesses and their costs
longer [SECONDS]  search on, if the move is not proved; t is short for it
reject [WORD]     the game refuses the word at the prompt, or this one
answer WORD       after a lost game, the word that it revealed
new               start again
quit              leave
A first letter is enough, but h is help. If a command is also a legal word,
put a slash before it, as in /check."""
_WITH_ARGUMENTS = ("hint", "check", "list", "longer", "reject", "answer")
_COMMANDS = {
    key: name
    for name in (*_WITH_ARGUMENTS, "undo", "more", "new", "help", "quit")
    for key in (name, name[0])
} | {"?": "help", "exit": "quit", "l": "list", "t": "longer", "think": "longer"}


@dataclass(frozen=True)
class _Turn:
    """One step that `undo` can take back.

    `position` is a `Position` or `Boards`. `advice` is None while a coach withholds it.
    `own_word` is a word that the player has entered without its feedback.
    """

    position: Any
    advice: Any
    own_word: str | None = None

    @property
    def guess(self) -> str | None:
        """The word whose feedback is awaited."""
        return self.own_word or (self.advice and self.advice.guess)


def ask(prompt: str) -> str | None:
    """A line from the player, or None once the input has ended."""
    try:
        return input(prompt) if sys.stdin else None
    except EOFError:
        print()
        return None
    except KeyboardInterrupt:
        print()
        raise


class Conversation:
    """Reads a player's moves and commands, and replies to each.

    A `coach` shows no advice until it is asked. `conclude` is called with each finished game.
    """

    def __init__(
        self,
        adviser: Adviser | BoardsAdviser,
        coach: bool = False,
        conclude: Callable[[Position], None] = lambda end: None,
    ) -> None:
        self._adviser, self._game = adviser, adviser.game
        self._is_coach, self._conclude = coach, conclude
        self._is_over, self._hint_level = False, 0
        self._kind = self._game.feedback if isinstance(adviser, Adviser) else "boards"
        self._turns = [self._turn_at(adviser.start)]

    def run(self) -> None:
        """Talk until every word is found, or the player or the input stops."""
        if sys.stdin and sys.stdin.isatty():
            with contextlib.suppress(ImportError):
                import readline  # noqa: F401  It gives `input` arrow keys and a history.
            if "numpy" not in sys.modules:
                compile_in_background()  # The player may leave the tree at any move.
        feedback = _FEEDBACK[self._kind][0]
        choices = f"{feedback}, your own word, undo"
        if self._is_coach:
            choices = f"your word and then {feedback}; or hint, check WORD"
        print(textwrap.fill(f"Type {choices} or help.", WIDTH))
        self._show_turn()
        if isinstance(self._adviser, Adviser) and (risk := losing_opener(self._adviser)):
            opener, safer = (word and shown(self._game, word) for word in risk)
            warning = f"{opener} can lose in {self._game.mode} mode, however well you go on."
            print_lines(view.wrapped({"Warning": warning + (f" {safer} cannot." if safer else "")}))
        while not self._is_over and not self._turns[-1].position.solved:
            line = ask(f"{shown(self._game, self._turns[-1].guess or '')}> ")
            try:
                with unspoiled() if self._is_coach else contextlib.nullcontext():
                    self._respond("/quit" if line is None else line)
            except (InputError, NoWordFitsError) as error:
                sys.stdout.flush()
                note(f"{error}. Try again, or type undo or help.")
        self._leave_game()

    def _respond(self, line: str) -> None:
        """Run a command or take a move. A command that is also a legal word counts as a guess."""
        word, *rest = normalise(line).split() or [""]
        name = _COMMANDS.get(word.removeprefix("/"))
        if name and word in self._game.guesses and not (rest and self._lacks_feedback(line)):
            if not rest:
                print(f"That is taken as your guess. For the command, write /{word}.")
            self._enter(line)
        elif name in _WITH_ARGUMENTS:
            getattr(self, f"_{name}")(rest)
        elif name and not rest:
            getattr(self, f"_{name}")()
        else:
            self._enter(line)

    def _read(self, line: str) -> list[Any]:
        if isinstance(self._adviser, Adviser):
            return read_rows([line], self._game)
        return read_boards([line], self._game, len(self._adviser.start.boards))

    def _lacks_feedback(self, line: str) -> bool:
        try:
            return self._read(line)[0][1] is None
        except InputError as error:
            return error.code != "bad-feedback"

    def _enter(self, line: str) -> None:
        """Take a line of guesses and feedback. If any of it is wrong, nothing changes."""
        turn = first = self._turns[-1]
        for guess, feedback in self._read(line):
            if turn.position.solved:
                turn.position.check(turn.position.moves[-1][0])  # It raises that the game is won.
            if not (played := guess or turn.guess):
                raise InputError("give the word that you played before its feedback")
            if feedback is not None:
                turn = self._turn_at(turn.position.after(played, feedback, widen=True))
            elif turn.own_word in (first.own_word, None):
                turn = replace(turn, own_word=turn.position.check(played))
            else:
                raise InputError(f"{turn.guess} has no feedback: give one word at a time")
        if turn.position is not first.position:
            self._go_to(turn)
        elif turn.guess != first.guess:
            self._turns.append(turn)

    def _turn_at(self, position: Any) -> _Turn:
        is_withheld = self._is_coach and not position.solved
        return _Turn(position, None if is_withheld else self._adviser.advise(position))

    def _go_to(self, turn: _Turn) -> None:
        while self._turns[-1].own_word:
            self._turns.pop()  # A word and its feedback are undone together.
        self._turns.append(turn)
        self._show_turn()

    def _show_turn(self) -> None:
        position, advice = self._turns[-1].position, self._turns[-1].advice
        self._hint_level = 0
        print()
        if advice:
            print_lines(view.report_lines(advice, self._game))
        elif position.moves:
            print_lines(view.board_lines(position.moves, self._game))
            if position.guesses_left and self._one_board_adviser.hint(position).trap:
                print_lines(view.wrapped({"Trap": view.TRAPS[True]}))
        if not position.guesses_left and not position.solved and self._kind != "boards":
            print("The game is lost. If it showed you the word, type answer WORD.")

    @property
    def _one_board_adviser(self) -> Adviser:
        if not isinstance(self._adviser, Adviser):
            raise InputError("that works on one board only")
        return self._adviser

    def _named_or_prompted(self, words: list[str], command: str) -> list[str]:
        """The words that follow a command, or else the one at the prompt."""
        if not (words or self._turns[-1].guess):
            raise InputError(f"type {command} and a word")
        return words or [self._turns[-1].guess or ""]

    # The commands that a player can type.

    def _hint(self, words: list[str]) -> None:
        if words not in ([], ["1"], ["2"], ["3"]):
            raise InputError("type hint, or hint and a level from 1 to 3")
        self._hint_level = int(words[0]) if words else min(3, self._hint_level + 1)
        hint = self._one_board_adviser.hint(self._turns[-1].position, self._hint_level)
        print_lines(view.hint_lines(hint, self._game))

    def _check(self, words: list[str]) -> None:
        turn = self._turns[-1]
        for word in self._named_or_prompted(words, "check"):
            check = self._one_board_adviser.check(turn.position, word)
            check = check if turn.advice else replace(check, loses=None)
            print_lines(view.check_lines(check, self._game))

    def _undo(self) -> None:
        if len(self._turns) == 1:
            return print("There is nothing to undo.")
        self._turns.pop()
        return self._show_turn()

    def _list(self, words: list[str]) -> None:
        if words not in ([], ["all"]):
            raise InputError("type list for a screenful of words, or list all")
        position, room = self._turns[-1].position, shutil.get_terminal_size().lines - _LINES_SPARED
        if isinstance(position, Position):
            label = "Fit" if position.whole_game.widened else "Listed"
            unlisted = likely_words(position.whole_game, position.unlisted)
            groups = [(label, position, position.candidates, room)]
            groups.append(("Unlisted", position, unlisted, _LINES_OF_UNLISTED))
        else:
            room, boards = room // len(position.unsolved) - 1, enumerate(position.boards, 1)
            groups = [(f"Board {n}", b, b.candidates, room) for n, b in boards if not b.solved]
        usage = usage_weights()
        for label, board, group, lines in groups:
            ordered = sorted(
                nameable(group), key=lambda word: (-board.weights.get(word, 0), -usage.get(word, 0))
            )
            most = None if words else max(1, lines)
            print_lines(view.word_lines(label, ordered, self._game, most))

    def _more(self) -> None:
        turn = self._turns[-1]
        advice: Any = self._adviser.advise(turn.position, runners_up=_RUNNERS_UP)
        if not turn.advice or advice.guess != turn.advice.guess:
            self._go_to(_Turn(turn.position, replace(advice, runners_up=())))
        lines = view.runner_up_lines(advice, self._game)
        print_lines(lines or ["No other guess is worth comparing here."])

    def _longer(self, words: list[str]) -> None:
        seconds, turn = _seconds(words), self._turns[-1]
        if turn.advice and (turn.advice.proved or turn.advice.source in ("tree", "opening")):
            return print("The move is proved or was set in advance: time would not change it.")
        print(f"Thinking for up to {seconds:g} s. Ctrl-C stops.", flush=True)
        try:
            advice = self._adviser.advise(turn.position, think=seconds)
        except KeyboardInterrupt:
            return print("\nStopped. The advice stands.")
        return self._go_to(_Turn(turn.position, advice if turn.advice else None))

    def _reject(self, words: list[str]) -> None:
        turn = self._turns[-1]
        refused = [check_guess(self._game, w) for w in self._named_or_prompted(words, "reject")]
        if played := [guess for guess, _ in turn.position.moves if guess in refused]:
            raise InputError(f"{played[0]} has been played, so the game took it")
        self._go_to(self._turn_at(turn.position.rejecting(refused)))

    def _answer(self, words: list[str]) -> None:
        """End a lost game. The last guess's feedback follows from the answer."""
        position, guess, game = (
            self._turns[-1].position,
            self._turns[-1].guess,
            self._one_board_adviser.game,
        )
        if position.guesses_left > bool(guess) or len(words) != 1:
            raise InputError("type answer and one word, once you have made your last guess")
        answer = check_guess(game, words[0])
        if position.guesses_left and guess and guess != answer:
            position = position.after(guess, respond(guess, answer, game.feedback), widen=True)
        self._go_to(self._turn_at(position.after(answer, "G" * game.length, widen=True)))

    def _new(self) -> None:
        self._leave_game()
        if not self._turns[-1].position.guesses_left:
            del self._turns[1:]  # That game has been kept, and undo would keep it twice.
            return self._show_turn()
        return self._go_to(self._turns[0])

    def _help(self) -> None:
        how, word, feedback = _FEEDBACK[self._kind]
        print(_HELP.format(how=how, feedback=feedback, move=f"{word} {feedback}"))

    def _quit(self) -> None:
        self._is_over = True

    def _leave_game(self) -> None:
        end = self._turns[-1].position
        if end.solved or not end.guesses_left:
            self._conclude(end)


def demonstrate(adviser: Adviser | BoardsAdviser, text: str) -> None:
    """Show the solver playing until it finds the word of each board, which it is not told."""
    game, is_single = adviser.game, isinstance(adviser, Adviser)
    position: Any = adviser.start
    words = [text] if is_single else as_words(text.replace("/", " "))
    if not is_single and len(words) != len(position.boards):
        raise InputError(
            f"--answer has {counted(len(words), 'word')} for {len(position.boards)} boards: give "
            "one for each, joined by commas"
        )
    answers = [position.check(word) for word in words]
    while guess := (advice := adviser.advise(position)).guess:
        rows = tuple(respond(guess, answer, game.feedback) for answer in answers)
        position = position.after(guess, rows[0] if is_single else rows, widen=True)
        *_, line = view.board_lines(position.moves, game)
        print(line if advice.proved else f"{line}  not proved best", flush=True)
    print_lines(view.advice_lines(advice, game))


def _seconds(words: list[str]) -> float:
    text = " ".join(words)
    with contextlib.suppress(ValueError):
        seconds = float(text.removesuffix("s")) if text else _SECONDS_LONGER
        if 0 < seconds < math.inf:
            return seconds
    raise InputError(f"{quote(text)} is not a time: give seconds, as in longer 60")
