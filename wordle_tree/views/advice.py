"""What `next` and `play` say about a move, in words and as JSON."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import asdict

from wordle_tree.game.rules import Move
from wordle_tree.play.advice import Advice
from wordle_tree.views.board import shout, tile_row

_WORDS_SHOWN = 8
_WIDTH = 80
_INDENT = 10


def advice_json(advice: Advice) -> dict[str, object]:
    moves = [{"guess": guess, "feedback": tiles} for guess, tiles in advice.moves]
    lists = {"moves": moves, "candidates": advice.candidates, "unlisted": len(advice.unlisted)}
    return {"guess": advice.guess, "remaining": len(advice.candidates)} | asdict(advice) | lists


def board_lines(moves: Iterable[Move]) -> Iterator[str]:
    yield from (f"{row:>2}  {tile_row(*move)}" for row, move in enumerate(moves, 1))


def advice_lines(advice: Advice) -> Iterator[str]:
    if advice.guess is None:
        late = ", past the limit" * (advice.chance == 0)
        yield f"Solved in {len(advice.moves)}{late}: {shout(advice.moves[-1][0])}"
        return
    rows = {"Play": shout(advice.guess) + " (a probe, to narrow it down)" * advice.probe}
    if advice.widened:
        rows["Widened"] = "no listed answer fits, so any legal word may be it; common ones first"
    rows["Left"] = _left(advice)
    rows["Expect"] = _expectation(advice)
    if advice.guesses_left == 0:
        rows["Chance"] = "none: the guesses have run out, but this is how to find the word"
    elif advice.worst > advice.guesses_left:
        rows["Chance"] = (
            f"{percent(advice.chance)} to win with {counted(advice.guesses_left, 'guess')} left"
        )
    rows["Source"] = _source(advice)
    for label, text in rows.items():
        yield from _labelled(label, text)


def runner_up_lines(advice: Advice) -> Iterator[str]:
    if not advice.runners_up:
        return
    width = max(_INDENT, len(advice.runners_up[0].guess) + 1)
    yield f"{'Instead':<{width}}{'Cost':>6}  Expect  Worst  Chance"
    for other in advice.runners_up:
        yield (
            f"{shout(other.guess):<{width}}{other.cost:>+6.3f}{other.expected:>8.3f}"
            f"{other.worst:>7}{percent(other.chance):>8}" + "  (not proved)" * (not other.proved)
        )


def candidate_lines(advice: Advice) -> Iterator[str]:
    """Every word that fits."""
    yield from _labelled("Fit" if advice.widened else "Listed", " ".join(advice.candidates))
    yield from _labelled("Unlisted", " ".join(advice.unlisted))


def percent(chance: float) -> str:
    """Only a certainty shows as 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}" + ("es" if noun.endswith("s") else "s") * (count != 1)


def _labelled(label: str, text: str) -> list[str]:
    first, rest = label.ljust(_INDENT), " " * _INDENT
    return textwrap.wrap(
        text, _WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _some(words: Sequence[str]) -> str:
    return " ".join(words[:_WORDS_SHOWN]) + " ..." * (len(words) > _WORDS_SHOWN)


def _left(advice: Advice) -> str:
    text = counted(len(advice.candidates), "word" if advice.widened else "listed answer")
    if advice.moves:
        text += f": {_some(advice.candidates)}"
        if advice.unlisted:
            others = counted(len(advice.unlisted), "other legal word")
            text += f" ({others} also {'fits' if len(advice.unlisted) == 1 else 'fit'})"
    return text


def _expectation(advice: Advice) -> str:
    condition = ", if the answer is listed" * bool(advice.unlisted)
    if advice.worst == 1:
        return f"to win with this guess{condition}"
    return f"{advice.expected:.2f} more guesses, {advice.worst} at worst{condition}"


def _source(advice: Advice) -> str:
    if advice.source == "tree":
        scope = "" if advice.moves else " for this opener"
        return (
            f"the tree, built as optimal{scope}" if advice.proved else "the tree, not proved best"
        )
    if not advice.proved:
        return "a search: the best move found in time, not proved (see --time-limit)"
    is_risky = advice.worst > advice.guesses_left > 0
    return "a search, proved " + ("safest: no move is sure to win" if is_risky else "optimal")
