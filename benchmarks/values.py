"""Time `Position.values`, beside `rank(top=None)` of this or another release.

    python benchmarks/values.py [--baseline /path/to/its/bin/python] [--modes normal hard]

The positions are a seeded sample of those that ten popular openers leave in `original`. Each size
gets a new solver with one thread. Seconds are CPU time, and leave out compiling and starting it.
"""

import argparse
import json
import random
import sys

from measure import describe_machine, figure, measure, print_head, print_row

from wordle_tree import load_game
from wordle_tree.game.rules import MODES, split

OPENERS = "adieu audio stare raise crane slate arise irate train house".split()  # noqa: SIM905
SIZES = {(3, 10): 8, (11, 30): 8, (31, 99): 4, (100, 300): 3}
"""The fewest and most candidates, and how many such positions to time."""
TIMER = """
import json, sys, time
from wordle_tree import Solver, load_game
mode, question, moves = json.loads(sys.argv[1])
ask = (lambda p: p.values()) if question == "values" else (lambda p: p.rank(top=None))
start = Solver(load_game("original", mode=mode), threads=1).start
ask(start.after("salet", "GGGBY"))
positions = [start.after(*move) for move in moves]
before = time.process_time()
for position in positions:
    ask(position)
print((time.process_time() - before) / len(positions))
"""


def seconds_each(python: str, mode: str, question: str, moves: list[tuple[str, str]]) -> float:
    # With -I, the baseline imports its own package even from this project's folder.
    return float(measure([python, "-I", "-c", TIMER, json.dumps([mode, question, moves])]).output)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--baseline", default=sys.executable, help="the Python that runs rank")
    parser.add_argument("--modes", nargs="+", default=["normal"], choices=MODES)
    given, answers = parser.parse_args(), load_game("original").answers
    sizes = {(w, tiles): len(part) for w in OPENERS for tiles, part in split(w, answers).items()}
    print(describe_machine(), end="\n\n")
    print_head("Mode", "Candidates", "`values`, ms", "Positions a second", "`rank`, ms", "Ratio")
    for mode in given.modes:
        for (least, most), count in SIZES.items():
            fitting = sorted(move for move, size in sizes.items() if least <= size <= most)
            moves = random.Random(0).sample(fitting, count)
            ours = seconds_each(sys.executable, mode, "values", moves)
            theirs = seconds_each(given.baseline, mode, "rank", moves)
            figures = 1000 * ours, 1 / ours, 1000 * theirs, theirs / ours
            print_row(mode, f"{least} to {most}", *map(figure, figures))


if __name__ == "__main__":
    main()
