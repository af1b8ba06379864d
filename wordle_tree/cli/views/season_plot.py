"""A picture of many reviewed games. matplotlib is imported only to draw."""

import textwrap
from statistics import fmean
from typing import TYPE_CHECKING

from wordle_tree.advice.season import Season
from wordle_tree.cli.views.review import HABITS_SHOWN, describe_habit, mean_line
from wordle_tree.game.model import Game
from wordle_tree.game.words import counted
from wordle_tree.studies.plots import (
    GREEN,
    INK,
    MUTED,
    RED,
    YELLOW,
    PlotPath,
    add_legend,
    new_poster,
)

if TYPE_CHECKING:
    from matplotlib.axes import Axes

_WINDOW = 7
_GREY = "#aab4bf"
_GAMES_NAMED = 4


def plot_season(season: Season, game: Game, path: PlotPath) -> None:
    """Draw each game's score, what choices and luck added to it, and the costliest habits."""
    habits = _habits(season, game)
    remarks = [_about(season, game), f"{counted(len(season.games), 'game')}. {mean_line(season)}."]
    if not season.proved:
        remarks.append("* Not proved for every guess.")
    panels = [
        ("Guesses taken in each game", 2.9),
        ("What choices and luck added", 3.1),
        ("The costliest habits", 1.1 + 0.42 * max(1, len(habits))),
    ]
    title = "Guesses, skill and luck, game by game"
    with new_poster(path, title, remarks, panels) as (scores, causes, costs):
        _draw_scores(scores, season)
        _draw_causes(causes, season)
        for axes in (scores, causes):
            _name_games(axes, season)
            add_legend(axes, 3)
        _draw_habits(costs, habits)


def _about(season: Season, game: Game) -> str:
    days = sorted({review.date for review in season.games if review.date})
    span = " to ".join(map(str, dict.fromkeys(days[:1] + days[-1:])))
    name = "Wordle (nyt)" if game.name == "nyt" else f"Game {game.name}"
    return f"{name}, {game.mode} mode, {span}." if days else f"{name}, {game.mode} mode."


def _name_games(axes: "Axes", season: Season) -> None:
    """Label a few games by their days or, unless all have one, by their numbers."""
    count = len(season.games)
    days = [f"{each.date:%b} {each.date.day}" for each in season.games if each.date]
    names = days if len(days) == count else [str(number + 1) for number in range(count)]
    step = max(1, count // _GAMES_NAMED)
    axes.set_xticks(range(1, count + 1, step), names[::step])
    axes.set(xlim=(0.4, count + 0.6), xlabel="Day" if names is days else "Game")


def _draw_scores(axes: "Axes", season: Season) -> None:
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


def _draw_causes(axes: "Axes", season: Season) -> None:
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


def _habits(season: Season, game: Game) -> list[tuple[str, float]]:
    return [
        (f"{describe_habit(habit, game)} ({habit.times:,}×)", habit.cost)
        for habit in season.habits[:HABITS_SHOWN]
        if habit.cost > 0
    ]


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
