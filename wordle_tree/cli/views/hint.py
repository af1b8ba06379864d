"""Help that names no word but the player's own: hints and warnings.

Even its own English avoids five letters, so that nothing in it can be taken for a suggestion.
"""

from collections.abc import Iterator

from wordle_tree.advice.advice import Hint
from wordle_tree.cli.views.advice import check_lines, labelled
from wordle_tree.cli.views.board import shout, shown
from wordle_tree.cli.views.tables import counted
from wordle_tree.game.model import Game

_TRAPS = {
    True: "yes: a win is certain, but trying one of the possible answers now may give that up",
    False: "no",
    None: "not settled in the time allowed",
}


def hint_lines(hint: Hint, game: Game) -> Iterator[str]:
    left = counted(hint.remaining, "unlikely answer" if hint.widened else "likely answer")
    yield from labelled("Left", left + ", and no likely one" * hint.widened)
    yield from trap_lines(hint.trap)
    move = "cannot be the answer: it narrows things down" if hint.probe else "may be the answer"
    yield from labelled("Best", f"the best move{' so far' * (not hint.proved)} {move}")
    if hint.letters is not None:
        letters = ", ".join(map(shout, hint.letters))
        yield from labelled("Test", letters or "no new letter: rearrange the ones that you have")
    if hint.first_letter:
        yield from labelled("Initial", f"the best move starts with {shout(hint.first_letter)}")
    if hint.check:
        yield from check_lines(hint.check, game)


def trap_lines(trap: bool | None) -> list[str]:
    return labelled("Trap", _TRAPS[trap])


def opener_lines(opener: str, safer: str | None, game: Game) -> list[str]:
    """The warning that an opener can lose."""
    text = f"{shown(game, opener)} can lose in {game.mode} mode, however well you go on."
    return labelled("Warning", text + (f" {shown(game, safer)} cannot." if safer else ""))
