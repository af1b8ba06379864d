"""Help that names no word but the player's own: hints and warnings.

Even its own English avoids five letters, so that nothing in it can be taken for a suggestion.
"""

from collections.abc import Iterator

from wordle_tree.advice.replies import Hint
from wordle_tree.cli.views.advice import check_lines, labelled, percent
from wordle_tree.cli.views.board import shout, shown
from wordle_tree.cli.views.tables import counted
from wordle_tree.game.model import Game

_TRAPS = {
    True: "yes: a win is certain, but trying one of the possible answers now may give that up",
    False: "no",
    None: "not settled in the time allowed",
}
_NOTHING_TO_TEST = "none, as the best move has no new letter that leaves the word a secret"


def hint_lines(hint: Hint, game: Game) -> Iterator[str]:
    left = counted(hint.remaining, "unlikely answer" if hint.widened else "likely answer")
    yield from labelled("Left", left + ", and no likely one" * hint.widened)
    if hint.lost:
        yield from labelled("Risk", _risk(hint))
    else:
        yield from trap_lines(hint.trap)
    move = "cannot be the answer: it narrows things down" if hint.probe else "may be the answer"
    yield from labelled("Best", f"the best move{' so far' * (not hint.proved)} {move}")
    if hint.letters is not None:
        letters = ", ".join(map(shout, hint.letters))
        yield from labelled("Test", letters or _NOTHING_TO_TEST)
    if hint.first_letter:
        yield from labelled("Initial", f"the best move starts with {shout(hint.first_letter)}")
    if hint.check:
        yield from check_lines(hint.check, game)


def _risk(hint: Hint) -> str:
    certain = "a win is no longer certain" if hint.proved else "no certain win has been seen"
    if hint.chance == 1:
        return f"{certain} for all the unlikely answers, but it is for the likely ones"
    return f"{certain}: your chance is {percent(hint.chance)} with the best play"


def trap_lines(trap: bool | None) -> list[str]:
    return labelled("Trap", _TRAPS[trap])


def opener_lines(opener: str, safer: str | None, game: Game) -> list[str]:
    """The warning that an opener can lose."""
    text = f"{shown(game, opener)} can lose in {game.mode} mode, however well you go on."
    return labelled("Warning", text + (f" {shown(game, safer)} cannot." if safer else ""))
