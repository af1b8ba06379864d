import re
import subprocess
import sys
from dataclasses import replace
from datetime import date
from xml.etree import ElementTree

import pytest

from wordle_tree import (
    InputError,
    MissingExtraError,
    OutputError,
    compare_policies,
    load_game,
    plot_comparison,
    plot_opener_scores,
    policy_tree,
    rank_openers,
    review_games,
)
from wordle_tree.studies.plots import plot_season


def texts_in(svg):
    """matplotlib draws letters as shapes, and puts each text in a comment before them."""
    assert ElementTree.parse(svg).getroot().tag.endswith("svg")
    return set(re.findall("<!-- (.*?) -->", svg.read_text(encoding="utf-8")))


@pytest.mark.slow
def test_the_comparison_shows_every_row_and_is_the_same_each_time(tmp_path):
    game = load_game(answers=["shade", "shake", "shale", "shame"], max_guesses=3)
    trees = {r"$\mine$": policy_tree(game, "random", "crane")}
    for name in ("first.svg", "second.SVG"):
        plot_comparison(compare_policies(game, "crane", trees=trees), tmp_path / name)
    wanted = {"optimal", "entropy", "random", r"$\mine$", "your own tree", "2 lost", "3.5000"}
    assert wanted <= texts_in(tmp_path / "first.svg")
    assert (tmp_path / "first.svg").read_bytes() == (tmp_path / "second.SVG").read_bytes()


def test_the_comparison_names_its_day_and_axes(tmp_path):
    game = load_game(answers=["cat", "cot"], history={"2026-01-01": "cat"}, date="2026-02-01")
    plot_comparison(compare_policies(game), tmp_path / "a.svg")
    texts = texts_in(tmp_path / "a.svg")
    assert {"Guesses more than optimal", "Games"} <= texts
    assert any("2026-02-01" in text for text in texts)


def test_the_review_names_its_game_days_and_axes(tmp_path):
    game = load_game(answers=["cat", "cot", "dog"], mode="hard")
    season = review_games([["dog", "cat"], ["cot"]], game)
    dated = [replace(each, date=date(2026, 3, day)) for day, each in enumerate(season.games, 1)]
    plot_season(replace(season, games=tuple(dated)), game, "2 games.", [], tmp_path / "a.svg")
    about = "Game custom, hard mode, 2026-03-01 to 2026-03-02."
    assert {about, "Mar 2", "Day", "Guesses", "Guesses added"} <= texts_in(tmp_path / "a.svg")


def test_an_unproved_row_is_not_drawn_as_optimal(tmp_path):
    plot_comparison(compare_policies(load_game(answers=["cat"]), time_limit=0), tmp_path / "a.svg")
    texts = texts_in(tmp_path / "a.svg")
    assert "best found" in texts
    assert not any("optimal" in text for text in texts)


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("scores", "by", "best"),
    [
        ([("soare", 5.886), ("qajaq", 1.9)], "entropy", "best: soare, 5.886"),
        ([("arise", 168), ("qajaq", 1369)], "minimax", "best: arise, 168"),
        ([("一二", 0.5)], "remaining", "best: 一二, 0.500"),
    ],
)
@pytest.mark.slow
def test_opener_scores_name_the_best(tmp_path, scores, by, best):
    plot_opener_scores(scores, by, tmp_path / "scores.svg")
    assert best in texts_in(tmp_path / "scores.svg")


def test_a_ranking_is_drawn_by_its_means_if_it_has_weights():
    weights = {"cat": 1, "cot": 2, "dog": 5}
    for game, label in [
        (load_game(answers=weights), "Total guesses"),
        (load_game(answers=weights, weights=weights), "Mean guesses"),
    ]:
        assert label in plot_opener_scores(rank_openers(game)).axes[0].get_xlabel()
    assert "Mean guesses" in plot_opener_scores(rank_openers(game)[:2]).axes[0].get_xlabel()
    assert "Entropy" in plot_opener_scores(rank_openers(game, by="entropy")).axes[0].get_xlabel()


def test_a_figure_needs_no_path_and_shows_in_a_notebook():
    figure = plot_comparison(compare_policies(load_game(answers=["cat", "cot"])))
    assert figure._repr_png_().startswith(b"\x89PNG")


def test_a_program_that_plots_does_not_import_the_command_line():
    code = "import sys, wordle_tree; wordle_tree.plot_comparison; print('typer' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", code], text=True) == "False\n"


def test_what_would_stop_a_plot_is_found_first(tmp_path, monkeypatch):
    with pytest.raises(InputError, match=r"\.png or \.svg"):
        plot_opener_scores([("cat", 1)], path=tmp_path / "plot")
    (tmp_path / "folder.png").mkdir()
    with pytest.raises(OutputError, match="it is a folder"):
        plot_opener_scores([("cat", 1)], path=tmp_path / "folder.png")
    monkeypatch.setitem(sys.modules, "matplotlib", None)
    with pytest.raises(MissingExtraError, match="pip install"):
        plot_opener_scores([("cat", 1)], path=tmp_path / "plot.png")
