from dataclasses import replace
from datetime import date
from typing import Annotated

import pytest
import typer

from wordle_tree import Claim, Node, Tree, save_tree
from wordle_tree.cli import options
from wordle_tree.cli.options import chosen_tree
from wordle_tree.formats.history import add_answers
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.bundled import GAMES


def test_groups_become_options_and_are_gathered_again():
    calls = []

    @options.expanded
    def command(
        word: Annotated[str, options.option("--word WORD", "A word.")] = "",
        *,
        game: options.AdviceOptions,
        limits: options.SearchLimits,
        objective: options.AnyObjective,
        form: options.TextOrJson,
    ):
        calls.append((word, game, limits.memory, objective.given(), form))

    app = typer.Typer()
    app.command()(command)
    line = "--word crane --game knuth --safe --no-history --memory 2kB --within 3 --json"
    app(line.split(), standalone_mode=False)
    game = options.GameOptions("knuth", safe=True, no_history=True, is_for_advice=True)
    assert calls == [("crane", game, 2000, {"within": 3}, "json")]


def test_a_weight_of_zero_counts_as_given():
    assert options.GameOptions(default_weight=0).given() == {"default_weight": 0}


@pytest.mark.parametrize("name", GAMES)
def test_the_quick_way_to_a_bundled_game_agrees_with_load_game(name):
    assert options.GameOptions(name, safe=True).load() == load_game(name, safe=True)


@pytest.fixture
def saved(tmp_path):
    """A tree file whose game has a vocabulary, weights, accents and its own limit."""
    game = load_game(
        answers=["cát", "cot"],
        guesses=["dog", "cut"],
        vocabulary=["dog"],
        weights={"cát": 2, "cot": 1},
        max_guesses=3,
        fold_accents=True,
    )
    save_tree(Tree(game, Node("cat", {"GBG": Node("cot")}), Claim("optimal")), tmp_path / "t.json")
    return str(tmp_path / "t.json"), game


@pytest.mark.parametrize("change", [{}, {"mode": "hard"}, {"max_guesses": 2}, {"safe": True}])
def test_a_tree_keeps_all_that_no_option_names(saved, change):
    path, game = saved
    tree = chosen_tree(path, options.GameOptions(**change))
    assert (tree.game, tree.game.spellings) == (replace(game, **change), ("cát",))
    assert tree.claim.status == ("feasible" if change else "optimal")


def test_only_a_history_that_is_asked_for_weighs_a_tree(saved, tmp_path):
    path, game = saved
    add_answers({date(2021, 6, 19): "crane"})
    assert (
        chosen_tree(path, options.GameOptions(mode="hard", is_for_advice=True)).game.weights
        == game.weights
    )
    (tmp_path / "past.txt").write_text("2021-06-19 cat\n")
    asked = options.GameOptions(history=str(tmp_path / "past.txt"), date="2021-06-20")
    assert chosen_tree(path, asked).game.weights == (1, 1000)
