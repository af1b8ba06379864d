"""How the time and memory of a build grow with the number of answers.

    python benchmarks/scaling.py

The answers are the most used of the 14,855 legal words, and all of those may be guessed.
"""

import tempfile
from pathlib import Path

from measure import build, describe_machine, figure, print_head, print_row, quickest_build

from wordle_tree import load_game

SIZES = (120, 300, 1200, 3000, 12000)
BEST_OPENER_UP_TO = 3000
TIME_LIMIT = 60


def most_used_first() -> list[str]:
    weights = load_game(answers=load_game().guesses, weights="usage").weight_by_answer()
    return sorted(weights, key=lambda word: -weights[word])


def cells(*arguments: object) -> tuple[str, str]:
    run = quickest_build(3, *arguments, "--time-limit", TIME_LIMIT)
    unproved = "" if run.json["status"] == "optimal" else f" ({run.json['status']})"
    return figure(run.json["search_seconds"]) + unproved, f"{run.megabytes:.0f}"


def main() -> None:
    build("salet", "--game", "original")  # Compiles, if need be.
    print(describe_machine())
    print_head("Answers", "TARSE, s", "MB", "Best opener, s", "MB")
    words = most_used_first()
    with tempfile.TemporaryDirectory() as folder:
        answers = Path(folder, "answers.txt")
        for size in SIZES:
            answers.write_text("\n".join(words[:size]))
            best = cells("--answers", answers) if size <= BEST_OPENER_UP_TO else ("", "")
            print_row(f"{size:,}", *cells("tarse", "--answers", answers), *best)


if __name__ == "__main__":
    main()
