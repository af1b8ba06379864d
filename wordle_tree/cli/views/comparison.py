"""A comparison as tables for the terminal, as CSV and as JSON."""

from collections.abc import Iterator, Sequence

from wordle_tree.cli.views import aligned, bar, csv_text, describe_game
from wordle_tree.game.words import spelled
from wordle_tree.studies.compare.result import Comparison, Row

_BAR_WIDTH = 16
_LOSSES_SHOWN = ("probes", "simulation", "file")
_LOSSES_A_ROW = 2
_MOST_COLUMNS = 10


def describe_proof(comparison: Comparison) -> str:
    """What is known of the first row."""
    limit = comparison.game.max_guesses
    opener = spelled(comparison.game, comparison.rows[0].tree.opener)
    return {
        "all": f"proved least mean within {limit} guesses, over all openers",
        "opener": f"proved least mean within {limit} guesses, for the opener {opener}",
        "misses": f"proved to lose least for the opener {opener}; its mean is not proved least",
        None: "not proved: the search was stopped, and a better tree may exist",
    }[comparison.proved]


def comparison_csv(comparison: Comparison) -> str:
    """A header and a line for each row."""
    records = comparison.records()
    return csv_text(list(records[0]), records)


def comparison_lines(comparison: Comparison) -> Iterator[str]:
    first = comparison.label_of(comparison.rows[0])
    yield f"Game: {describe_game(comparison.game)}"
    yield f"{first.capitalize()}: {describe_proof(comparison)}"
    if comparison.games:
        yield f"Scored on {len(comparison.games):,} given games; the trees are for all answers"
    elif comparison.game.weights:
        yield "Means and gaps are weighted; totals and counts are not"
    if comparison.game.safe:
        yield "Lost counts every legal word; the other figures count only the answers"
    yield ""
    yield from _figures(comparison)
    if any(row.gap < 0 and lost_by(row) for row in comparison.rows):
        yield "A row that loses games can have the lower mean: the search avoids losing first."
    yield "\nAnswers by the guesses that they need"
    yield from _histograms(comparison)
    if shown := [row for row in comparison.rows if row.losses and row.kind in _LOSSES_SHOWN]:
        yield "\nWhere most is lost" + ", over all answers" * bool(comparison.games)
        yield from _losses(shown, first)


def lost_by(row: Row) -> int:
    """The games that the row loses. In a safe game, every legal word counts."""
    return row.words_lost if row.tree.game.safe else row.score.misses


def _figures(comparison: Comparison) -> Iterator[str]:
    widest = max(row.gap for row in comparison.rows)
    table = [["Policy", "Opener", "Total", "Mean", "Gap", "Worst", "Lost", "Time", ""]]
    table += [
        [
            comparison.label_of(row),
            spelled(comparison.game, row.tree.opener),
            f"{row.score.total:,}",
            f"{row.score.mean:.4f}",
            "" if row.kind == "optimal" else f"{row.gap:+.4f}",
            str(row.score.worst),
            f"{lost_by(row):,}",
            "-" if row.seconds is None else f"{row.seconds:.2f} s",
            bar(row.gap / widest, _BAR_WIDTH) if row.gap > 0 else "",
        ]
        for row in comparison.rows
    ]
    return aligned(table, "<<>>>>>><")


def _histograms(comparison: Comparison) -> Iterator[str]:
    """The last column also takes any longer games, if there are very many lengths."""
    worst = max(row.score.worst for row in comparison.rows)
    last = min(worst, max(_MOST_COLUMNS, comparison.game.max_guesses + 1))
    table = [["Policy", *map(str, range(1, last)), str(last) + "+" * (last < worst)]]
    for row in comparison.rows:
        counts = counts_up_to(row, last)
        table.append([comparison.label_of(row), *(f"{n:,}" if n else "." for n in counts)])
    return aligned(table, "<" + ">" * last)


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
            " ".join(f"{spelled(row.tree.game, word)} {tiles}" for word, tiles in loss.moves),
            f"{loss.candidates:,}",
            spelled(row.tree.game, loss.guess),
            spelled(row.tree.game, loss.optimal_guess),
            f"{loss.extra:,}",
            f"{loss.gap:+.4f}",
        ]
        for row in rows
        for loss in row.losses[:_LOSSES_A_ROW]
    ]
    return aligned(table, "<<><<>>")
