"""A comparison as tables for the terminal, and as JSON."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict

from wordle_tree.compare.result import Comparison, Row
from wordle_tree.views.bars import bar
from wordle_tree.views.summary import describe_game

_BAR_WIDTH = 16
_LOSSES_A_ROW = 2
_MOST_COLUMNS = 10


def label_of(row: Row, comparison: Comparison) -> str:
    """The row's name, except that a tree is called optimal only if its mean is proved least."""
    if row.kind != "optimal":
        return row.name
    return {None: "best found", "misses": "fewest lost"}.get(comparison.proved, row.name)


def describe_proof(comparison: Comparison) -> str:
    """What is known of the first row."""
    limit, opener = comparison.game.max_guesses, comparison.rows[0].tree.opener
    return {
        "all": f"proved least mean within {limit} guesses, over all openers",
        "opener": f"proved least mean within {limit} guesses, for the opener {opener}",
        "misses": f"proved to lose least for the opener {opener}; its mean is not proved least",
        None: "not proved: the search was stopped, and a better tree may exist",
    }[comparison.proved]


def comparison_json(comparison: Comparison) -> dict[str, object]:
    policies = [
        {
            "name": row.name,
            "status": "optimal" if row.kind == "optimal" and comparison.proved else "feasible",
            "opener": row.tree.opener,
            **asdict(row.score),
            "gap": row.gap,
            "seconds": row.seconds,
            "losses": [asdict(loss) for loss in row.losses],
        }
        for row in comparison.rows
    ]
    return {
        "proved": comparison.proved,
        "games": len(comparison.games or comparison.game.answers),
        "notes": comparison.notes,
        "policies": policies,
    }


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    first = label_of(comparison.rows[0], comparison)
    yield f"Game: {describe_game(comparison.game)}"
    yield f"{first.capitalize()}: {describe_proof(comparison)}"
    if comparison.games:
        yield f"Scored on {len(comparison.games):,} given games; the trees are for all answers"
    elif comparison.game.weights:
        yield "Means and gaps are weighted; totals and counts are not"
    yield ""
    yield from _figures(comparison)
    if any(row.gap < 0 and row.score.misses for row in comparison.rows):
        yield "A row that loses games can have the lower mean: the search avoids losing first."
    yield "\nAnswers by the guesses that they need"
    yield from _histograms(comparison)
    if shown := [row for row in comparison.rows if row.losses and row.kind in ("probes", "file")]:
        yield "\nWhere most is lost" + ", over all answers" * bool(comparison.games)
        yield from _losses(shown, first)


def _figures(comparison: Comparison) -> Iterator[str]:
    widest = max(row.gap for row in comparison.rows)
    table = [["Policy", "Opener", "Total", "Mean", "Gap", "Worst", "Lost", "Time", ""]]
    table += [
        [
            label_of(row, comparison),
            row.tree.opener,
            f"{row.score.total:,}",
            f"{row.score.mean:.4f}",
            "" if row.kind == "optimal" else f"{row.gap:+.4f}",
            str(row.score.worst),
            f"{row.score.misses:,}",
            "-" if row.seconds is None else f"{row.seconds:.2f} s",
            bar(row.gap / widest, _BAR_WIDTH) if row.gap > 0 else "",
        ]
        for row in comparison.rows
    ]
    return _aligned(table, "<<>>>>>><")


def _histograms(comparison: Comparison) -> Iterator[str]:
    """The last column also takes any longer games, if there are very many lengths."""
    worst = max(row.score.worst for row in comparison.rows)
    last = min(worst, max(_MOST_COLUMNS, comparison.game.max_guesses + 1))
    table = [["Policy", *map(str, range(1, last)), str(last) + "+" * (last < worst)]]
    for row in comparison.rows:
        counts = counts_up_to(row, last)
        table.append([label_of(row, comparison), *(f"{n:,}" if n else "." for n in counts)])
    return _aligned(table, "<" + ">" * last)


def counts_up_to(row: Row, last: int) -> list[int]:
    """The answers that need 1, 2... guesses, and then those that need `last` or more."""
    counts = [0] * last
    for guesses, count in row.score.histogram.items():
        counts[min(guesses, last) - 1] += count
    return counts


def _losses(rows: Sequence[Row], first: str) -> Iterator[str]:
    table = [["Policy", "After", "Left", "Plays", first.capitalize(), "Guesses lost", "Gap"]]
    table += [
        [
            row.name,
            " ".join(" ".join(move) for move in loss.moves),
            f"{loss.candidates:,}",
            loss.guess,
            loss.optimal_guess,
            f"{loss.extra:,}",
            f"{loss.gap:+.4f}",
        ]
        for row in rows
        for loss in row.losses[:_LOSSES_A_ROW]
    ]
    return _aligned(table, "<<><<>>")


def _aligned(table: list[list[str]], sides: str) -> Iterator[str]:
    widths = [max(map(len, column)) for column in zip(*table, strict=True)]
    for line in table:
        cells = zip(line, sides, widths, strict=True)
        yield "  ".join(f"{text:{side}{width}}" for text, side, width in cells).rstrip()
