"""What `next`, `hint` and `play` say about a move, on one board or on several."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import TYPE_CHECKING, Any

from wordle_tree.advice.planner import is_never_safe
from wordle_tree.advice.replies import Advice, Check, Hint
from wordle_tree.advice.review import TOP_SCORE
from wordle_tree.cli.output import aligned, capitals, labelled, move_row, shown
from wordle_tree.game.model import Game
from wordle_tree.game.vocabulary import nameable
from wordle_tree.game.words import counted, percent, quote, spelled

if TYPE_CHECKING:
    from wordle_tree.studies.boards import BoardsAdvice

WIDTH = 80
_INDENT = 10
_WORDS_SHOWN = 8


def wrapped(rows: Mapping[str, object]) -> list[str]:
    """Labelled rows, as a player sees them."""
    return labelled(rows, _INDENT, WIDTH)


def report_lines(advice: "Advice | BoardsAdvice", game: Game, list_all: bool = False) -> list[str]:
    """The game so far, and all that is said about the next move."""
    if isinstance(advice, Advice):
        board = board_lines(advice.moves, game, advice.assumed)
    else:
        board = board_lines(advice.position.moves, game)
    return [*board, *advice_lines(advice, game, list_all)]


def advice_lines(advice: "Advice | BoardsAdvice", game: Game, list_all: bool = False) -> list[str]:
    if not isinstance(advice, Advice):
        return [*_boards_lines(advice, game, list_all), *runner_up_lines(advice, game)]
    lines = _move_lines(advice, game) + runner_up_lines(advice, game)
    if list_all:
        lines += word_lines("Fit" if advice.widened else "Listed", advice.candidates, game)
        lines += word_lines("Unlisted", advice.unlisted, game)
    return lines


def board_lines(
    moves: Iterable[tuple[str, Any]], game: Game, assumed: Sequence[int] = ()
) -> Iterator[str]:
    """A numbered line for each move. Several boards are shown in the form that they are typed."""
    for row, (guess, feedback) in enumerate(moves, 1):
        if isinstance(feedback, str):
            move = move_row(game, guess, feedback)
        else:
            cells = [(tiles or "-").center(game.length) for tiles in feedback]
            move = f"{shown(game, guess)}  {' / '.join(cells)}"
        remark = "  (no word given, so the advised one is assumed)" if row in assumed else ""
        yield f"{row:>2}  {move}{remark}".rstrip()


def runner_up_lines(advice: "Advice | BoardsAdvice", game: Game) -> list[str]:
    if not isinstance(advice, Advice):
        others = (f"{shown(game, word)} {mean:.2f}" for word, mean in advice.runners_up)
        return wrapped({"Instead": ", ".join(others)})
    own = advice.aim.cells(advice.figures)
    table = [["Instead", "Cost", "Expect", "Worst", "Chance", *own, ""]]
    for other in advice.runners_up:
        figures = f"{other.cost:+.3f}", f"{other.expected:.3f}", str(other.worst)
        cells = percent(other.chance), *other.aim.cells(other.figures).values()
        remarks = {"(not safe)": game.safe and other.lost, "(not proved)": not other.proved}
        remark = "  ".join(text for text, applies in remarks.items() if applies)
        table.append([shown(game, other.guess), *figures, *cells, remark])
    return [*aligned(table, f"<>>>>{'>' * len(own)}<")] if advice.runners_up else []


def word_lines(label: str, words: Sequence[str], game: Game, most: int | None = None) -> list[str]:
    """The words after a label, cut short to `most` lines."""
    room = len(words) if most is None else most * ((WIDTH - _INDENT + 1) // (game.length + 1))
    rest = f"and {len(words) - room:,} more: type list all to see them" if words[room:] else ""
    return wrapped({label: _joined(words[:room], game), "": rest})


def _some_words(words: Sequence[str], count: int, game: Game) -> str:
    """The first few of `count` words."""
    some = words[:_WORDS_SHOWN]
    return _joined(some, game) + (" ..." if count > len(some) else "")


def _joined(words: Iterable[str], game: Game) -> str:
    return " ".join(spelled(game, word) for word in words)


# One board.


def _move_lines(advice: Advice, game: Game) -> list[str]:
    if advice.guess is None:
        late = "" if advice.chance else ", past the limit, so the game is lost"
        return [f"Solved in {len(advice.moves)}{late}: {shown(game, advice.moves[-1][0])}"]
    rows = {"Play": shown(game, advice.guess)}
    if advice.fixed or advice.probe:
        rows["Play"] += " (your opening)" if advice.fixed else " (a probe, to narrow it down)"
    if advice.widened:
        rows["Widened"] = "no listed answer fits, so any legal word may be it; common ones first"
    rows["Left"] = _words_left(advice, game)
    expect = f"{advice.expected:.2f} more guesses, {advice.worst} at worst"
    rows["Expect"] = "to win with this guess" if advice.worst == 1 else expect
    if advice.unlisted:
        rows["Expect"] += ", if the answer is listed"
    if advice.guesses_left == 0:
        rows["Chance"] = "none: the guesses have run out, but this is how to find the word"
    elif advice.worst > advice.guesses_left:
        left = counted(advice.guesses_left, "guess")
        rows["Chance"] = f"{percent(advice.chance)} to win with {left} left"
    rows |= advice.aim.describe_move(advice.figures, len(advice.moves))
    if game.safe and advice.guesses_left:
        rows["Safe"] = _safety(advice, game)
    if advice.trap and advice.moves:
        pattern = capitals(advice.trap_pattern or "")
        wrong = shown(game, advice.trap_guess) if advice.trap_guess else "the wrong word"
        warning = f"a win is still certain, but not if you guess {wrong} now"
        rows["Trap"] = f"{pattern}: {warning}" if pattern.strip("_") else warning
    rows["Source"] = _source(advice)
    return wrapped(rows) + check_lines(advice.check, game)


def _words_left(advice: Advice, game: Game) -> str:
    text = counted(advice.remaining, "word" if advice.widened else "listed answer")
    if advice.moves:
        text += f": {_some_words(advice.candidates, advice.remaining, game)}"
    if advice.moves and advice.unlisted:
        others = counted(len(advice.unlisted), "other legal word")
        text += f" ({others} also {'fits' if len(advice.unlisted) == 1 else 'fit'})"
    return text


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
    """Where the move comes from, and exactly what is proved about it."""
    aim, is_tree, scope = advice.aim, advice.source == "tree", ""
    if advice.scope == "opening":
        scope = " for this opening" if advice.fixed or advice.moves else " for this opener"
    if is_tree and advice.proved and advice.objective == "misses":
        return f"the tree, where only the misses are proved fewest{scope}, not the mean"
    if not advice.proved and is_tree:
        return "the tree, not proved best"
    if not advice.proved:
        found = "the best play found after it" if advice.fixed else "the best move found in time"
        return f"a search: {found}, not proved (see --time-limit, or longer in play)"
    if aim.purpose and advice.objective == aim.name:
        how = "the tree, built" if is_tree else "a search, proved"
        return f"{how} {aim.purpose.format_map(vars(aim))}{scope}"
    if not is_tree and advice.lost and advice.guesses_left:
        return f"a search, proved safest{scope or ': no move is sure to win'}"
    return f"{'the tree, built as' if is_tree else 'a search, proved'} optimal{scope}"


# Several boards.


def _boards_lines(advice: "BoardsAdvice", game: Game, list_all: bool) -> list[str]:
    taken, left = len(advice.position.moves), advice.position.guesses_left
    if advice.guess is None:
        late = f", past the limit of {game.max_guesses}, so the game is lost"
        outcome = f"Every board is solved in {counted(taken, 'guess')}"
        return [f"{outcome}{late if taken > game.max_guesses else ''}."]
    claim = "to lose least, as the game can be lost" if advice.source == "misses" else "best"
    claim = f"proved {claim}" if advice.proved else f"not proved {claim}"
    rows = {"Play": f"{shown(game, advice.guess)}: {claim}"}
    if advice.mean is not None:
        about = "" if advice.proved else "about "
        rows["Expect"] = f"{about}{advice.mean:.2f} more guesses, with {left} left"
    if not left:
        rows["Chance"] = "none: the guesses have run out, so the game is lost"
    for number, board in enumerate(advice.position.boards if taken or list_all else (), 1):
        words, count = nameable(board.candidates), len(board.candidates)
        text = counted(count, "unlisted word" if board.whole_game.widened else "word")
        text = _joined(words, game) if list_all else f"{text}: {_some_words(words, count, game)}"
        rows[f"Board {number}"] = "solved" if board.solved else text
    return wrapped(rows)


# Hints and checks name no word but the player's own. Their sentences avoid words of five letters,
# which could be taken for suggestions.

TRAPS = {
    True: "yes: a win is certain, but trying one of the possible answers now may give that up",
    False: "no",
    None: "not settled in the time allowed",
}
_NOTHING_TO_TEST = "none, as the best move has no new letter that leaves the word a secret"
_REFUSALS = {
    "breaks-hard-mode": "{} mode forbids it here",
    "rejected": "the game has refused it",
}


def hint_lines(hint: Hint, game: Game) -> list[str]:
    rows = {"Left": counted(hint.remaining, "unlikely answer" if hint.widened else "likely answer")}
    if hint.widened:
        rows["Left"] += ", and no likely one"
    rows |= {"Risk": _risk(hint)} if hint.lost else {"Trap": TRAPS[hint.trap]}
    move = "cannot be the answer: it narrows things down" if hint.probe else "may be the answer"
    rows["Best"] = f"the best move {'' if hint.proved else 'so far '}{move}"
    if hint.letters is not None:
        rows["Test"] = ", ".join(map(capitals, hint.letters)) or _NOTHING_TO_TEST
    if hint.first_letter:
        rows["Initial"] = f"the best move starts with {capitals(hint.first_letter)}"
    return wrapped(rows) + check_lines(hint.check, game)


def _risk(hint: Hint) -> str:
    if hint.objective == "points":
        return f"the best play for points may lose: its chance of winning is {percent(hint.chance)}"
    certain = "a win is no longer certain" if hint.proved else "no certain win has been seen"
    if hint.chance == 1:
        return f"{certain} for all the unlikely answers, but it is for the likely ones"
    return f"{certain}: your chance is {percent(hint.chance)} with the best play"


def check_lines(check: Check | None, game: Game) -> list[str]:
    if check is None:
        return []
    word = shown(game, check.guess) if check.guess.isprintable() else quote(check.guess)
    if check.cost is None or check.chance is None or check.best_chance is None:
        why = _REFUSALS.get(check.reason or "", "it is not in the game's list").format(game.mode)
        return wrapped({"Check": f"{word} cannot be played: {why}"})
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
    text += f" {check.aim.describe_check(check.figures)}"
    lost = check.loses or ()
    return wrapped({"Check": text, "Loses": _some_words(lost, len(lost), game)})
