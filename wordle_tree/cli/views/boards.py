"""Advice for several boards, under the names that `views.advice` has for one."""

from collections.abc import Iterator, Sequence

from wordle_tree.cli.views.advice import labelled, some_words, word_lines
from wordle_tree.cli.views.board import shown
from wordle_tree.cli.views.tables import counted
from wordle_tree.game.model import Game
from wordle_tree.game.vocabulary import nameable
from wordle_tree.studies.boards import BoardsAdvice, BoardsMove

_STANDINGS = {
    ("opening", False): "the opening word",
    ("known", True): "a board's only candidate, proved best",
    ("search", True): "proved best",
    ("search", False): "the best found, not proved",
    ("misses", True): "the game can be lost; proved to lose least",
    ("misses", False): "the game can be lost; not proved to lose least",
    ("estimate", False): "the best of the most promising guesses, not proved",
}


def report_lines(advice: BoardsAdvice, game: Game, list_all: bool = False) -> Iterator[str]:
    moves = advice.position.moves
    yield from (_move_line(moves[:count], game).rstrip() for count in range(1, len(moves) + 1))
    yield from advice_lines(advice, game)
    has_boards = advice.guess and (moves or list_all)
    for number, board in enumerate(advice.position.boards if has_boards else (), 1):
        label, words = f"Board {number}", nameable(board.candidates)
        if board.solved:
            yield from labelled(label, "solved")
        elif list_all:
            yield from word_lines(label, words, game)
        else:
            left = counted(
                len(board.candidates), "unlisted word" if board.whole_game.widened else "word"
            )
            yield f"{label}   {left}: {some_words(words, len(board.candidates), game)}"
    yield from runner_up_lines(advice, game)


def advice_lines(advice: BoardsAdvice, game: Game) -> Iterator[str]:
    taken, left = len(advice.position.moves), advice.position.guesses_left
    if advice.guess is None:
        late = f", past the limit of {game.max_guesses}, so the game is lost"
        late *= taken > game.max_guesses
        yield f"Every board is solved in {counted(taken, 'guess')}{late}."
        return
    yield f"Play      {shown(game, advice.guess)}: {_STANDINGS[advice.source, advice.proved]}"
    if advice.mean is not None:
        about = "" if advice.proved else "about "
        yield f"Expect    {about}{advice.mean:.2f} more guesses, with {left} left"
    if not left:
        yield "The guesses have run out, so the game is lost."


def runner_up_lines(advice: BoardsAdvice, game: Game) -> list[str]:
    others = (f"{shown(game, word)} {mean:.2f}" for word, mean in advice.runners_up)
    return labelled("Instead", ", ".join(others))


def played_line(advice: BoardsAdvice, moves: Sequence[BoardsMove], game: Game) -> str:
    return (_move_line(moves, game) + "  proved best" * advice.proved).rstrip()


def _move_line(moves: Sequence[BoardsMove], game: Game) -> str:
    """The last move in the form that it is typed in, so that it can be copied."""
    guess, feedback = moves[-1]
    cells = [(tiles or "-").center(game.length) for tiles in feedback]
    return f"{len(moves):>2}  {shown(game, guess)}  {' / '.join(cells)}"
