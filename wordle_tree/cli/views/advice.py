"""What `next` and `play` say about a move."""

import textwrap
from collections.abc import Iterable, Iterator, Sequence

from wordle_tree.advice.grading import TOP_SCORE
from wordle_tree.advice.planner import is_never_safe
from wordle_tree.advice.replies import Advice, Check
from wordle_tree.cli.views.board import move_row, shout, shown
from wordle_tree.cli.views.tables import counted
from wordle_tree.game.model import Game
from wordle_tree.game.rules import Move
from wordle_tree.game.words import quote, spelled

WIDTH = 80
_WORDS_SHOWN = 8
_INDENT = 10
_REFUSALS = {
    "breaks-hard-mode": "{} mode forbids it here",
    "rejected": "the game has refused it",
}


def report_lines(advice: Advice, game: Game, list_all: bool = False) -> Iterator[str]:
    """All that is said of a move."""
    yield from board_lines(advice.moves, game, advice.assumed)
    yield from advice_lines(advice, game)
    yield from check_lines(advice.check, game) if advice.check else ()
    yield from runner_up_lines(advice, game)
    if list_all:
        yield from word_lines("Fit" if advice.widened else "Listed", advice.candidates, game)
        yield from word_lines("Unlisted", advice.unlisted, game)


def played_line(advice: Advice, moves: Sequence[Move], game: Game) -> str:
    """The last move, which was advised."""
    left = counted(advice.remaining, "unlisted word" if advice.widened else "listed answer")
    role = ", your opening" if advice.fixed else ", a probe" * advice.probe
    remarks = role + ", not proved" * (not advice.proved)
    return f"{len(moves):>2}  {move_row(game, *moves[-1])}  from {left}{remarks}"


def board_lines(moves: Iterable[Move], game: Game, assumed: Sequence[int] = ()) -> Iterator[str]:
    for row, move in enumerate(moves, 1):
        remark = "  (no word given, so the advised one is assumed)" if row in assumed else ""
        yield f"{row:>2}  {move_row(game, *move)}{remark}"


def advice_lines(advice: Advice, game: Game) -> Iterator[str]:
    if advice.guess is None:
        late = ", past the limit, so the game is lost" * (advice.chance == 0)
        yield f"Solved in {len(advice.moves)}{late}: {shown(game, advice.moves[-1][0])}"
        return
    role = " (your opening)" if advice.fixed else " (a probe, to narrow it down)" * advice.probe
    rows = {"Play": shown(game, advice.guess) + role}
    if advice.widened:
        rows["Widened"] = "no listed answer fits, so any legal word may be it; common ones first"
    rows["Left"] = _left(advice, game)
    rows["Expect"] = _expectation(advice)
    if advice.guesses_left == 0:
        rows["Chance"] = "none: the guesses have run out, but this is how to find the word"
    elif advice.worst > advice.guesses_left:
        rows["Chance"] = (
            f"{percent(advice.chance)} to win with {counted(advice.guesses_left, 'guess')} left"
        )
    if advice.within and len(advice.moves) < advice.within:
        rows["Within"] = f"{percent(advice.chance_within or 0)} to win by guess {advice.within}"
    if game.safe and advice.guesses_left:
        rows["Safe"] = _safety(advice, game)
    if advice.trap and advice.moves:
        pattern = shout(advice.trap_pattern or "")
        wrong = shown(game, advice.trap_guess) if advice.trap_guess else "the wrong word"
        rows["Trap"] = f"{pattern}: " * bool(pattern.strip("_"))
        rows["Trap"] += f"a win is still certain, but not if you guess {wrong} now"
    rows["Source"] = _source(advice)
    for label, text in rows.items():
        yield from labelled(label, text)


def check_lines(check: Check, game: Game) -> list[str]:
    word = shown(game, check.guess) if check.guess.isprintable() else quote(check.guess)
    if check.cost is None or check.chance is None or check.best_chance is None:
        why = _REFUSALS.get(check.reason or "", "it is not in the game's list").format(game.mode)
        return labelled("Check", f"{word} cannot be played: {why}")
    text = f"{word} {'may' if check.fits else 'cannot'} be the answer, and "
    if check.skill == TOP_SCORE:
        text += "no move is better." if check.proved else "no better move has been seen."
    else:
        about = "" if check.proved else "roughly "
        text += f"on average it requires {about}{abs(check.cost):.2f} guesses"
        text += f" {'more' if check.cost >= 0 else 'less'} than the best: skill {check.skill}."
    if check.chance < check.best_chance:
        text += f" It cuts your chance of winning from {percent(check.best_chance)} to"
        text += f" {percent(check.chance)}."
    elif game.safe and check.lost > check.best_lost:
        more = counted(check.lost - check.best_lost, "more word" if check.best_lost else "word")
        text += f" It is not safe: it can lose to {more} that the game accepts."
    elif check.chance == 1:
        text += " A win remains certain, if the answer is a likely one."
    else:
        text += f" Your chance of winning is {percent(check.chance)}."
    if check.chance_within:
        text += f" It wins by your target {percent(check.chance_within)} of the time."
    lost = check.loses or ()
    return labelled("Check", text) + labelled("Loses", some_words(lost, len(lost), game))


def runner_up_lines(advice: Advice, game: Game) -> Iterator[str]:
    if not advice.runners_up:
        return
    width = max(_INDENT, game.length + 1)
    yield f"{'Instead':<{width}}{'Cost':>6}  Expect  Worst  Chance" + "  Within" * bool(
        advice.within
    )
    for other in advice.runners_up:
        remarks = "" if other.chance_within is None else f"{percent(other.chance_within):>8}"
        remarks += "  (not safe)" * (game.safe and other.lost > 0)
        remarks += "  (not proved)" * (not other.proved)
        yield (
            f"{shown(game, other.guess):<{width}}{other.cost:>+6.3f}{other.expected:>8.3f}"
            f"{other.worst:>7}{percent(other.chance):>8}{remarks}"
        )


def word_lines(label: str, words: Sequence[str], game: Game, most: int | None = None) -> list[str]:
    """The words after a label, cut short to `most` lines."""
    if most is None or len(words) <= (room := most * ((WIDTH - _INDENT + 1) // (game.length + 1))):
        return labelled(label, _joined(words, game))
    rest = f"and {len(words) - room:,} more: type list all to see them"
    return labelled(label, _joined(words[:room], game)) + labelled("", rest)


def some_words(words: Sequence[str], count: int, game: Game) -> str:
    """The first few of `count` words."""
    some = words[:_WORDS_SHOWN]
    return _joined(some, game) + " ..." * (count > len(some))


def percent(chance: float) -> str:
    """Only a certainty shows as 0% or 100%."""
    if 0 < chance < 0.005 or 0.995 <= chance < 1:
        return "<1%" if chance < 0.5 else ">99%"
    return f"{chance:.0%}"


def labelled(label: str, text: str) -> list[str]:
    first, rest = label.ljust(_INDENT), " " * _INDENT
    return textwrap.wrap(
        text, WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _joined(words: Iterable[str], game: Game) -> str:
    return " ".join(spelled(game, word) for word in words)


def _left(advice: Advice, game: Game) -> str:
    text = counted(advice.remaining, "word" if advice.widened else "listed answer")
    if advice.moves:
        text += f": {some_words(advice.candidates, advice.remaining, game)}"
        if advice.unlisted:
            others = counted(len(advice.unlisted), "other legal word")
            text += f" ({others} also {'fits' if len(advice.unlisted) == 1 else 'fit'})"
    return text


def _expectation(advice: Advice) -> str:
    condition = ", if the answer is listed" * bool(advice.unlisted)
    if advice.worst == 1:
        return f"to win with this guess{condition}"
    return f"{advice.expected:.2f} more guesses, {advice.worst} at worst{condition}"


def _safety(advice: Advice, game: Game) -> str:
    if not advice.lost:
        return "yes: every legal word that fits is won in time"
    if not advice.moves and is_never_safe(game):
        return f"no: in {game.mode} mode no play wins every legal word; listed answers come first"
    lost = counted(advice.lost, "legal word")
    if not advice.proved:
        return f"not sure: the best play found may lose to {lost}"
    scope = " after this opening" if advice.scope == "opening" else ""
    return f"no: {lost} would be found too late, and no play{scope} loses fewer"


def _source(advice: Advice) -> str:
    """Where the move comes from, and exactly what is proved of it."""
    scope = ""
    if advice.scope == "opening":
        scope = " for this opening" if advice.fixed or advice.moves else " for this opener"
    if advice.proved and advice.objective == "within":
        how = "the tree, built" if advice.source == "tree" else "a search, proved"
        return f"{how} to win most often by guess {advice.within}{scope}"
    if advice.source == "tree":
        if advice.proved and advice.objective == "misses":
            return f"the tree, where only the misses are proved fewest{scope}, not the mean"
        return (
            f"the tree, built as optimal{scope}" if advice.proved else "the tree, not proved best"
        )
    if not advice.proved:
        found = "the best play found after it" if advice.fixed else "the best move found in time"
        return f"a search: {found}, not proved (see --time-limit)"
    if advice.lost and advice.guesses_left:
        return f"a search, proved safest{scope}" + ": no move is sure to win" * (not scope)
    return f"a search, proved optimal{scope}"
