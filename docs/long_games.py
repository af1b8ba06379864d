"""Draw what fewer long games cost in the mean, and print the figures.

python docs/long_games.py docs/images/long-games.png
"""

import sys

from matplotlib.figure import Figure

from wordle_tree import Points, Solver, load_game

OPENERS = {"salet": "#3f8f55", "crane": "#3d7ab8", "trace": "#c8372d"}
LONG = 5
PENALTIES = (0, 0.25, 0.5, 1, 1.5, 2, 3, 4, 6, 8, 12, 20, 50, 1000)
"""How many more guesses a long game counts as."""


def trade_offs(solver: Solver, opener: str) -> list[tuple[int, float]]:
    """The long games and the mean of the best tree for each penalty, each different one once."""
    found = {}
    for penalty in PENALTIES:
        points = Points(*(-turn - (penalty if turn >= LONG else 0) for turn in range(1, 7)))
        result = solver.start.tree(opener, objective=points)
        assert result.tree and result.status == "optimal"
        score = result.tree.score
        long_games = sum(count for turn, count in score.histogram.items() if turn >= LONG)
        print(f"{opener}  penalty {penalty:<5}  {long_games} long games  mean {score.mean:.4f}")
        found[long_games] = score.mean
    return sorted(found.items())


def main(path: str) -> None:
    solver, figure = Solver(load_game("original")), Figure((5.4, 3.8), layout="constrained")
    axes = figure.subplots()
    for opener, colour in OPENERS.items():
        long_games, means = zip(*trade_offs(solver, opener), strict=True)
        axes.plot(long_games, means, "o-", color=colour, markersize=4, label=opener.upper())
    axes.set_title("What fewer long games cost in the mean", loc="left", weight="bold")
    axes.set(xlabel=f"games of {LONG} or more guesses, out of 2,315", ylabel="mean guesses")
    axes.spines[["top", "right"]].set_visible(False)
    axes.legend(frameon=False)
    figure.savefig(path, dpi=150)


if __name__ == "__main__":
    main(sys.argv[1])
