"""Pictures of comparisons, opener scores and reviews. matplotlib is imported only to draw."""

import importlib.util
import io
import os
import textwrap
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from statistics import fmean, median
from typing import TYPE_CHECKING, Any

from wordle_tree.errors import InputError, MissingExtraError
from wordle_tree.files import check_writable, write_atomically
from wordle_tree.game.likelihood import weighed_for
from wordle_tree.game.model import Game
from wordle_tree.game.words import describe_game, spelled
from wordle_tree.studies.ranking import SCORES, RankedOpener, Ranking

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from matplotlib.figure import Figure

    from wordle_tree.advice.season import Season
    from wordle_tree.studies.comparison import Comparison, Row

PlotPath = str | os.PathLike[str] | None

INK, MUTED, RULE = "#1f2933", "#616e7c", "#d9dee3"
GREEN, YELLOW, RED = "#3f8f55", "#d9ae3b", "#c8372d"
_KINDS = {
    "optimal": (GREEN, None),
    "lookahead": (GREEN, "two guesses ahead"),
    "simulation": ("#3d7ab8", "random play-outs"),
    "probes": (YELLOW, "one step, any guess"),
    "candidates": ("#8793a1", "one step, candidates only"),
    "random": ("#c5ccd4", "a random candidate"),
    "file": ("#8462b0", "your own tree"),
}
_STYLE: Any = {
    "font.size": 11,
    "text.color": INK,
    "text.parse_math": False,  # Words and file names stay text.
    "axes.edgecolor": RULE,
    "axes.labelcolor": MUTED,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.titlelocation": "left",
    "axes.titlesize": 12,
    "axes.titleweight": "bold",
    "xtick.color": MUTED,
    "ytick.color": MUTED,
    "legend.frameon": False,
    "legend.fontsize": 11,
    "legend.columnspacing": 1,
    "legend.handletextpad": 0.4,
    "legend.handlelength": 1,
    "svg.hashsalt": "wordle-tree",  # The same picture has the same bytes.
}
_MEAN = "mean guesses (fewer is better)"
_MOST_BINS = 60
_LONGEST_LABEL = 21
_POSTER_WIDTH, _MARGIN, _LINE_HEIGHT = 5.4, 0.025, 0.21
"""In inches, but for the margin. Shown 390 pixels wide, a point of type is then one pixel."""
_LETTERS_IN_A_LINE = 58
_WINDOW = 7
_GREY = "#aab4bf"
_GAMES_NAMED = 4


def check_plot_path(path: PlotPath) -> None:
    """Raise now whatever would stop a plot from being drawn, and saved there, later."""
    if path is not None and Path(path).suffix.lower() not in (".png", ".svg"):
        raise InputError(f"cannot draw to {path}: end the name in .png or .svg")
    if importlib.util.find_spec("matplotlib") is None:
        raise MissingExtraError.of("plot", "Drawing a plot", "matplotlib>=3.8")
    if path is not None:
        check_writable(path)


@contextmanager
def _house_style() -> Iterator[None]:
    from matplotlib import style

    with style.context(["default", _STYLE]), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        yield


def _picture(figure: "Figure", kind: str, dots_per_inch: int) -> bytes:
    picture = io.BytesIO()
    with _house_style():
        figure.savefig(picture, format=kind, dpi=dots_per_inch, metadata={"Date": None})
    return picture.getvalue()


@contextmanager
def _new_figure(path: PlotPath, width: float, height: float) -> Iterator["Figure"]:
    """A figure that is saved on leaving, given a path. It needs no display and no pyplot."""
    check_plot_path(path)
    from matplotlib.figure import Figure

    with _house_style():
        figure: Any = Figure((width, height), layout="constrained")
        figure.get_layout_engine().set(w_pad=0.15, h_pad=0.1)
        # A notebook knows how to show a figure only once pyplot has been used.
        figure._repr_png_ = partial(_picture, figure, "png", 90)
        yield figure
    if path is not None:
        write_atomically(path, _picture(figure, Path(path).suffix.lower()[1:], 200))


@contextmanager
def _new_poster(
    path: PlotPath, title: str, remarks: Sequence[str], panels: Sequence[tuple[str, float]]
) -> Iterator[list["Axes"]]:
    """A figure for a phone: a title, remarks, and panels given by their titles and heights."""
    lines = [line for remark in remarks for line in textwrap.wrap(remark, _LETTERS_IN_A_LINE)]
    heights = [0.55 + _LINE_HEIGHT * len(lines), *(height for _, height in panels)]
    with _new_figure(path, _POSTER_WIDTH, sum(heights)) as figure:
        parts: Any = figure.subfigures(len(heights), 1, height_ratios=heights, hspace=0)
        parts[0].suptitle(title, x=_MARGIN, ha="left", size=15, weight="bold")
        parts[0].text(_MARGIN, 0.03, "\n".join(lines), va="bottom", color=MUTED, linespacing=1.35)
        for part, (name, _) in zip(parts[1:], panels, strict=True):
            part.suptitle(name, x=_MARGIN, ha="left", size=12, weight="bold")
        yield [part.subplots() for part in parts[1:]]


def _add_legend(axes: "Axes", columns: int) -> None:
    """Put a legend below a poster's panel, if the panel has anything to name."""
    if axes.get_legend_handles_labels()[0]:
        axes.figure.legend(loc="outside lower center", ncols=columns)


def plot_comparison(comparison: "Comparison", path: PlotPath = None) -> "Figure":
    """A figure of each row's gap and of the guesses that its games take.

    It is also saved as PNG or SVG if `path` is given.
    """
    rows, game = comparison.rows, comparison.game
    first, about = comparison.label_of(rows[0]), describe_game(game)
    if day := weighed_for(game):
        about += f"; weighed for {day}"
    if comparison.games:
        about += f"; scored on {len(comparison.games):,} games"
    remarks = [f"Game {about}.", f"Row “{first}”: {comparison._claim}."]
    bars = 0.235 * len(rows)
    panels = [("Mean guesses a game", bars + 1.9), ("Games by the guesses they take", bars + 1.5)]
    with _new_poster(path, "How many guesses each strategy needs", remarks, panels) as both:
        for axes in both:
            labels = [_row_label(row, comparison) for row in rows]
            axes.set_yticks(range(len(rows)), labels, color=INK)
            axes.get_yticklabels()[0].set_fontweight("bold")
            axes.set_ylim(len(rows) - 0.4, -0.6)
            axes.tick_params("y", length=0)
            axes.spines["left"].set_visible(False)
        gaps, shares = both
        _draw_gaps(gaps, rows, first)
        _draw_shares(shares, rows, game.max_guesses)
    return gaps.figure.figure


def _row_label(row: "Row", comparison: "Comparison") -> str:
    label = comparison.label_of(row)
    label = label if len(label) <= _LONGEST_LABEL else "…" + label[1 - _LONGEST_LABEL :]
    is_shared = len({other.tree.opener for other in comparison.rows}) == 1
    return label if is_shared else f"{label} · {spelled(comparison.game, row.tree.opener)}"


def _draw_gaps(axes: "Axes", rows: Sequence["Row"], first: str) -> None:
    for kind, (colour, meaning) in _KINDS.items():
        if places := [place for place, row in enumerate(rows) if row.kind == kind]:
            axes.barh(places, [rows[at].gap for at in places], 0.8, color=colour, label=meaning)
    for place, row in enumerate(rows):
        _note(axes, f"{row.score.mean:.4f}", place, weight="normal" if place else "bold")
    axes.axvline(0, color=GREEN, linewidth=1.5)
    axes.locator_params("x", nbins=3)
    axes.set_xlabel(f"Guesses more than {first}")
    _add_legend(axes, 2)


def _note(axes: "Axes", text: str, place: int, **style: Any) -> None:
    """Write the text in a column to the right of the bars."""
    beside: Any = {"xycoords": axes.get_yaxis_transform(), "textcoords": "offset points"}
    axes.annotate(text, (1, place), (5, 0), va="center", **beside | style)


def _draw_shares(axes: "Axes", rows: Sequence["Row"], limit: int) -> None:
    from matplotlib import colormaps

    last = min(limit + 1, max(row.score.worst for row in rows))
    counts = [row._counts(last) for row in rows]
    games = sum(counts[0])
    for index, widths in enumerate(zip(*counts, strict=True)):
        if not any(widths):
            continue
        depth = (index + 0.5) / min(last, limit)
        colour, name = (RED, "lost") if index == limit else (colormaps["GnBu"](depth), index + 1)
        starts = [sum(row[:index]) for row in counts]
        bars = axes.barh(range(len(rows)), widths, 0.8, starts, color=colour, label=str(name))
        digit = 0.045 * games  # A bar is labelled only if it is wide enough for its number.
        labels = [f"{width:,}" if width > digit * len(f"{width:,}") else "" for width in widths]
        ink = "white" if depth > 0.65 else INK
        axes.bar_label(bars, labels, label_type="center", color=ink, size=10)
    for place, row in enumerate(rows):
        if lost := row._lost:
            _note(axes, f"{lost:,} lost", place, color=RED)
        else:
            _note(axes, f"all in {row.score.worst}", place, color=MUTED)
    axes.set(xlim=(0, games), xlabel="Games")
    axes.locator_params("x", nbins=3, integer=True)
    axes.xaxis.set_major_formatter("{x:,.0f}")
    _add_legend(axes, 7)


def plot_opener_scores(
    scores: Sequence[RankedOpener] | Sequence[tuple[str, float]],
    by: str | None = None,
    path: PlotPath = None,
) -> "Figure":
    """A figure of the spread of scores. It is also saved as PNG or SVG if `path` is given.

    Args:
        scores: What `rank_openers` returns, or words with their scores, best first. Where the
            answers have weights, a ranking by "optimal" is drawn by its means.
        by: What the scores are, for the labels. A whole ranking knows that itself.
    """
    by, scores = _scores_to_draw(scores, by)
    if not scores:
        raise InputError("there are no scores to draw: rank some guesses first")
    values = [score for _, score in scores]
    with _new_figure(path, 8, 4.8) as figure:
        axes = figure.subplots()
        axes.hist(values, _bins(values), color=YELLOW, edgecolor="white", linewidth=0.6)
        marks = {
            f"best: {scores[0][0]}": (values[0], GREEN, "-"),
            "median": (median(values), MUTED, ":"),
            f"last: {scores[-1][0]}": (values[-1], RED, "--"),
        }
        for name, (value, colour, line) in marks.items():
            axes.axvline(value, color=colour, linestyle=line, label=f"{name}, {_number(value)}")
        axes.legend(loc="upper center", bbox_to_anchor=(0.5, -0.14), ncols=3, handlelength=2)
        axes.locator_params("y", integer=True)
        counted = "pairs" if " " in scores[0][0] else "guesses"
        meaning = SCORES[by][1] if by in SCORES else _MEAN if by == "mean" else by
        axes.set(xlabel=meaning[:1].upper() + meaning[1:], ylabel=counted.capitalize())
        axes.set_title(f"{len(scores):,} {counted} by {by}")
    return figure


def _scores_to_draw(rows: Sequence[Any], by: str | None) -> tuple[str, list[tuple[str, float]]]:
    if not all(isinstance(row, RankedOpener) for row in rows):
        return by or "score", list(rows)
    if isinstance(rows, Ranking):
        field = "mean" if rows.by == "optimal" and rows.game.weights else "score"
        by, records = "mean" if field == "mean" else rows.by, rows.records()
    else:  # Some rows of a ranking do not say whether their totals are weighted.
        field = "mean" if any(row.mean for row in rows) else "score"
        by, records = "mean" if field == "mean" else by or "score", list(map(vars, rows))
    pairs: list[Any] = [(record["word"], record[field]) for record in records]
    return by, [pair for pair in pairs if pair[1] is not None]


def _bins(values: Sequence[float]) -> int | list[float]:
    """Whole scores get bins of a whole width, or some bins would hold more scores than others."""
    if any(value % 1 for value in values):
        return _MOST_BINS
    least, most = int(min(values)), int(max(values))
    step = (most - least) // _MOST_BINS + 1
    return [edge - 0.5 for edge in range(least, most + step + 1, step)]


def _number(value: float) -> str:
    return f"{value:,.3f}" if value % 1 else f"{value:,.0f}"


# A review of many games.


def plot_season(
    season: "Season", game: Game, summary: str, habits: list[tuple[str, float]], path: PlotPath
) -> None:
    """Draw each game's score, what choices and luck added to it, and these habits' costs."""
    remarks = [_about(season, game), summary]
    if not season.proved:
        remarks.append("* Not proved for every guess.")
    panels = [
        ("Guesses taken in each game", 2.9),
        ("What choices and luck added", 3.1),
        ("The costliest habits", 1.1 + 0.42 * max(1, len(habits))),
    ]
    title = "Guesses, skill and luck, game by game"
    with _new_poster(path, title, remarks, panels) as (scores, causes, costs):
        _draw_scores(scores, season)
        _draw_causes(causes, season)
        for axes in (scores, causes):
            _name_games(axes, season)
            _add_legend(axes, 3)
        _draw_habits(costs, habits)


def _about(season: "Season", game: Game) -> str:
    days = sorted({review.date for review in season.games if review.date})
    span = " to ".join(map(str, dict.fromkeys(days[:1] + days[-1:])))
    name = "Wordle (nyt)" if game.name == "nyt" else f"Game {game.name}"
    return f"{name}, {game.mode} mode, {span}." if days else f"{name}, {game.mode} mode."


def _name_games(axes: "Axes", season: "Season") -> None:
    """Label a few games by their days or, unless all have one, by their numbers."""
    count = len(season.games)
    days = [f"{each.date:%b} {each.date.day}" for each in season.games if each.date]
    names = days if len(days) == count else [str(number + 1) for number in range(count)]
    step = max(1, count // _GAMES_NAMED)
    axes.set_xticks(range(1, count + 1, step), names[::step])
    axes.set(xlim=(0.4, count + 0.6), xlabel="Day" if names is days else "Game")


def _draw_scores(axes: "Axes", season: "Season") -> None:
    numbered = list(enumerate(season.games, 1))
    for lost, colour, label in ((False, _GREY, "won"), (True, RED, "lost")):
        if scores := {number: each.score for number, each in numbered if each.lost == lost}:
            axes.bar(list(scores), list(scores.values()), color=colour, label=label)
    optimal = [review.optimal_mean for review in season.games]
    edges = [number + 0.5 for number in range(len(optimal) + 1)]
    axes.stairs(
        optimal, edges, baseline=None, color=GREEN, linewidth=2, label="the best play's mean"
    )
    axes.set_ylabel("Guesses")
    axes.locator_params("y", integer=True, nbins=7)


def _draw_causes(axes: "Axes", season: "Season") -> None:
    costs = [review.cost for review in season.games]
    numbers = range(1, len(costs) + 1)
    lucks = [-review.luck for review in season.games]
    axes.bar([number - 0.2 for number in numbers], costs, 0.4, color=YELLOW, label="choices")
    axes.bar([number + 0.2 for number in numbers], lucks, 0.4, color=_GREY, label="luck")
    if len(costs) > _WINDOW:
        ends = numbers[_WINDOW - 1 :]
        recent = [fmean(costs[end - _WINDOW : end]) for end in ends]
        axes.plot(ends, recent, color=INK, label=f"choices, mean of {_WINDOW} games")
    axes.axhline(0, color=MUTED, linewidth=0.8)
    axes.set_ylabel("Guesses added")


def _draw_habits(axes: "Axes", habits: list[tuple[str, float]]) -> None:
    if not habits:
        axes.set_axis_off()
        axes.text(0, 0.5, "No guess cost anything.", color=MUTED)
        return
    names, costs = zip(*habits, strict=True)
    bars = axes.barh(range(len(costs)), costs, 0.6, color=YELLOW)
    axes.bar_label(bars, fmt="%.3f", padding=4)
    axes.set_yticks(range(len(names)), [textwrap.fill(name, 35) for name in names], color=INK)
    axes.set(xlim=(0, 1.45 * max(costs)), xlabel="Guesses lost a game")
    axes.set_ylim(len(costs) - 0.5, -0.5)
    axes.tick_params("y", length=0)
    axes.locator_params("x", nbins=3)
