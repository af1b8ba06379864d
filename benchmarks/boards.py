"""Play seeded games on several boards, beside a baseline that sums entropy over the boards.

    python benchmarks/boards.py [--games 1000] [--boards 2 4]

Both open with SALET on `original` and get the same answers. The baseline plays any answer that it
knows, and otherwise the guess with the most entropy over all boards, plus its chance on each board
of being the answer. Exits with 1 unless we lose none and win by more than twice the error.
"""

import argparse
import random
import statistics
import sys
import time
from functools import lru_cache, reduce

import numpy as np
from measure import describe_machine, print_head, print_row

from wordle_tree import Solver, feedback, load_game
from wordle_tree.search.variants.scoring import Scorer
from wordle_tree.studies.boards import Boards, BoardsAdviser

OPENER = "salet"
SPARE_GUESSES = 5


class Baseline:
    def __init__(self) -> None:
        self.scorer = Scorer(Solver(load_game("original")))
        self.merits = lru_cache(512)(self._merits)

    def _merits(self, words: tuple[str, ...]) -> np.ndarray:
        scorer, rows = self.scorer, self.scorer.numbers(words)
        costs = scorer.measure("entropy", rows, scorer.guesses).costs
        merits = scorer.values("entropy", rows, costs)
        merits[rows] += 1 / len(rows)
        return merits

    def choose(self, unsolved: list[tuple[str, ...]]) -> str:
        known = [words[0] for words in unsolved if len(words) == 1]
        return known[0] if known else self.scorer.words[np.argmax(sum(map(self.merits, unsolved)))]


def position_after(adviser: BoardsAdviser, rows) -> Boards:
    return reduce(lambda position, row: position.after(*row), rows, adviser.start)


def play(adviser: BoardsAdviser, answers: list[str], choose) -> int:
    """The guesses that `choose(rows)` needs."""
    rows, guess = [], OPENER
    while True:
        rows.append((guess, tuple(feedback(guess, answer) for answer in answers)))
        if set(answers) <= {word for word, _ in rows}:
            return len(rows)
        guess = choose(rows)


def mean_and_error(numbers: list[int]) -> tuple[float, float]:
    return statistics.fmean(numbers), statistics.stdev(numbers) / len(numbers) ** 0.5


def compare(baseline: Baseline, boards: int, games: int) -> bool:
    game = load_game("original", max_guesses=boards + SPARE_GUESSES)
    adviser = BoardsAdviser(game, boards, time_limit=None)
    chooser, seconds, proved = random.Random(boards), [], []

    def ours(rows) -> str:
        started = time.process_time()
        advice = adviser.advise(position_after(adviser, rows))
        seconds.append(time.process_time() - started)
        proved.append(advice.proved)
        return advice.guess

    def theirs(rows) -> str:
        return baseline.choose([each.candidates for each in position_after(adviser, rows).unsolved])

    adviser.advise(adviser.start.after(OPENER, ("BBBBB",) * boards))  # Loads the search.
    drawn = [chooser.sample(game.answers, boards) for _ in range(games)]
    results = [[play(adviser, answers, choose) for answers in drawn] for choose in (theirs, ours)]
    gain, error = mean_and_error([old - new for old, new in zip(*results, strict=True)])
    lost = [sum(count > game.max_guesses for count in counts) for counts in results]
    print_row(
        boards,
        *(f"{statistics.fmean(counts):.3f}" for counts in results),
        f"{gain:.3f} ± {error:.3f}",
        *lost,
        f"{statistics.fmean(proved):.0%}",
        f"{statistics.fmean(seconds):.3f}",
        f"{max(seconds):.2f}",
    )
    return gain > 2 * error and lost[1] == 0


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("--games", type=int, default=1000)
    parser.add_argument("--boards", type=int, nargs="+", default=[2, 4])
    options = parser.parse_args()
    print(describe_machine())
    titles = "Baseline", "Ours", "Gain", "Baseline lost", "We lost", "Moves proved"
    print_head("Boards", *titles, "CPU s a move", "Slowest")
    baseline = Baseline()
    verdicts = [compare(baseline, boards, options.games) for boards in options.boards]
    sys.exit(not all(verdicts))


if __name__ == "__main__":
    main()
