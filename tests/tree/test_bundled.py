from dataclasses import replace
from pathlib import Path

import pytest

from tests.tree.samples import PETS, plain_tree
from wordle_tree.tree import bundled
from wordle_tree.tree.bundled import bundled_trees, default_path, default_tree
from wordle_tree.tree.jsonfile import save_tree
from wordle_tree.tree.load import load_tree
from wordle_tree.tree.model import Claim


def test_the_default_is_the_lowest_total_for_the_game_and_mode(tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "bundled_folder", lambda name: tmp_path)
    totals = {"nyt-a": 9, "nyt-b": 8, "nyt-b-2": 1, "nyt-2022-c": 2, "nyt-hard-d": 3}
    for name, total in totals.items():
        save_tree(replace(PETS, claim=Claim(total=total)), tmp_path / f"{name}.json")
    (tmp_path / "nyt-stray.json").write_text("[")

    assert set(bundled_trees()) == {*totals, "nyt-stray"}
    assert default_tree("nyt") == "nyt-b"
    assert default_tree("nyt", "hard") == "nyt-hard-d"
    assert default_tree("nyt-2022") == "nyt-2022-c"
    assert default_tree("nyt", "normal", "a") == "nyt-a"
    assert default_tree("nyt", "normal", "d") is None
    assert default_tree("nyt", "strict") is None
    assert load_tree("nyt-a").claim.total == 9


@pytest.mark.parametrize(
    ("tree", "name"),
    [
        (plain_tree(["111/37=3"], max_guesses=6), "custom-111_37_3"),
        (plain_tree(["λόγος"], mode="hard", max_guesses=5), "custom-hard-limit5-λόγος"),
        (replace(PETS, claim=Claim(objective="worst")), "pets-weighted-worst-cat"),
        (replace(PETS, game=replace(PETS.game, name="../a")), "___a-weighted-cat"),
    ],
)
def test_the_name_gives_every_setting_that_is_not_the_default(tree, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert default_path(tree) == Path("trees", f"{name}.json")


def test_a_different_tree_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = replace(PETS, claim=replace(PETS.claim, lower_bound=15))
    for tree in (PETS, other, PETS, other):
        save_tree(tree, default_path(tree))
    saved = {path.stem: load_tree(path) for path in Path("trees").iterdir()}
    assert saved == {"pets-weighted-cat": PETS, "pets-weighted-cat-2": other}
