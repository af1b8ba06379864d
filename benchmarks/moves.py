"""Time a player's second move: the best guess after every feedback to 30 popular openers.

    python benchmarks/moves.py [--history FILE --date DAY] [--modes hard] [OPENER ...]

Each move is proved on one thread, by a solver that has seen only the opener's other feedbacks.
Seconds are CPU time, and leave out compiling. With --history, every mode is also timed with
that day's weights.
"""

import argparse
import statistics
import time
from collections.abc import Iterator, Sequence
from typing import Any

from measure import OTHER_OPENERS, TUNED_OPENERS, describe_machine, figure, print_head, print_row

from wordle_tree import Game, Solver, load_game
from wordle_tree.game.rules import MODES, is_win, split

SLOW = 1.0
"""Seconds. A move should take less."""


def timed_moves(game: Game, openers: Sequence[str], most: float) -> Iterator[tuple[float, str]]:
    """The seconds that each move took, and its name."""
    for opener in openers:
        start = Solver(game, threads=1).start
        for tiles in sorted(split(opener, game.answers)):
            if not is_win(tiles):
                before = time.process_time()
                choice = start.after(opener, tiles).best(time_limit=most)
                name = f"{opener.upper()} `{tiles}`" + " (not proved)" * (not choice.proved)
                yield time.process_time() - before, name


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("openers", nargs="*", default=TUNED_OPENERS + OTHER_OPENERS)
    parser.add_argument("--modes", nargs="+", default=MODES, choices=MODES)
    parser.add_argument("--history")
    parser.add_argument("--date")
    parser.add_argument("--time-limit", type=float, default=60, help="for each move")
    given = parser.parse_args()
    Solver(load_game("original")).start.after("salet", "GGBBB").best()  # Compiles, if need be.
    weightings: dict[str, dict[str, Any]] = {"equal": {}}
    if given.history:
        weightings["history"] = {"history": given.history, "date": given.date}
    print(describe_machine(), end="\n\n")
    print_head("Mode", "Weights", "Moves", "Median, ms", "All, s", f"Over {SLOW:g} s", "Slowest")
    for mode in given.modes:
        for name, weighting in weightings.items():
            game = load_game(mode=mode, **weighting)
            moves = sorted(timed_moves(game, given.openers, given.time_limit), reverse=True)
            times = [seconds for seconds, _ in moves]
            slowest = ", ".join(f"{move} {figure(seconds)} s" for seconds, move in moves[:5])
            median, over = 1000 * statistics.median(times), sum(each > SLOW for each in times)
            print_row(mode, name, len(moves), figure(median), figure(sum(times)), over, slowest)


if __name__ == "__main__":
    main()
