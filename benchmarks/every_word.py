"""Play every legal word as the answer, through the logic of `wordle-tree next`.

    python benchmarks/every_word.py [--game NAME] [--mode MODE] [--safe]

Words that have had the same feedback get the same advice, so each position is advised once.
Exits with 1 if a listed answer is lost, or with --safe any word. A dead end would be an exception.
"""

import argparse
import sys
import time
from collections import Counter
from collections.abc import Iterator

from wordle_tree.advice.adviser import Adviser
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.bundled import GAMES, usage_weights
from wordle_tree.game.rules import MODES, Move, is_win, split


def play_out(
    adviser: Adviser, moves: list[Move], words: list[str], tally: Counter[str]
) -> Iterator[tuple[str, int]]:
    """Each of the words with the guesses that it takes, past the limit if need be."""
    advice = adviser.advise(moves)
    assert advice.guess is not None
    tally[advice.source if advice.proved else "unproved"] += 1
    for tiles, part in split(advice.guess, words).items():
        if is_win(tiles):
            yield advice.guess, len(moves) + 1
        else:
            yield from play_out(adviser, [*moves, (advice.guess, tiles)], part, tally)


def main() -> int:
    parser = argparse.ArgumentParser(description="Play every legal word as the answer.")
    parser.add_argument("--game", choices=GAMES, default="nyt")
    parser.add_argument("--mode", choices=MODES, default="normal")
    parser.add_argument("--safe", action="store_true")
    arguments = parser.parse_args()
    game = load_game(arguments.game, mode=arguments.mode, safe=arguments.safe)
    started, tally = time.perf_counter(), Counter[str]()
    adviser = Adviser(game)
    needed = dict(play_out(adviser, [], list(game.guesses), tally))
    seconds = time.perf_counter() - started
    lost = {word for word in game.guesses if needed[word] > game.max_guesses}

    usage, listed = usage_weights(), set(game.answers)
    groups = {"Listed": listed, "Unlisted": set(game.guesses) - listed, "All": set(game.guesses)}
    print(f"{'':<9}{'Words':>7}{'Lost':>6}{'By usage':>10}{'Mean':>8}{'Worst':>7}")
    for name, words in groups.items():
        if words:
            weight, weight_lost = (sum(usage.get(w, 1) for w in s) for s in (words, words & lost))
            counts = [needed[word] for word in words]
            print(
                f"{name:<9}{len(words):>7,}{len(words & lost):>6,}{weight_lost / weight:>10.2%}"
                f"{sum(counts) / len(counts):>8.3f}{max(counts):>7}"
            )
    print(
        f"{tally.total():,} positions: {tally['tree']:,} on the tree, {tally['search']:,} proved "
        f"by search, {tally['unproved']:,} not proved in time; {seconds:.0f} s"
    )
    return 1 if lost.intersection(game.targets) else 0


if __name__ == "__main__":
    sys.exit(main())
