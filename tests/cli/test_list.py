import json

import pytest

from tests.tree.samples import PETS
from wordle_tree.tree import bundled
from wordle_tree.tree.jsonfile import save_tree


@pytest.fixture(autouse=True)
def two_files(tmp_path, monkeypatch):
    monkeypatch.setattr(bundled, "bundled_folder", lambda name: tmp_path)
    save_tree(PETS, tmp_path / "pets-cat.json")
    (tmp_path / "stray.json").write_text("{")


def test_games_and_trees_are_listed_and_a_stray_file_is_named(run_cli):
    code, stdout, stderr = run_cli("list")
    rows = [line.split() for line in stdout.splitlines()]
    assert code == 0
    assert ["original", "2,315", "12,972"] in [row[:3] for row in rows]
    assert ["pets-cat", "pets", "normal", "cat", "11", "1.7000", "3", "feasible"] in rows
    assert "stray.json" in stderr


def test_json(run_cli):
    listed = json.loads(run_cli("list", "--json").stdout)
    assert [game["name"] for game in listed["games"]] == ["nyt", "original", "nyt-2022", "knuth"]
    assert [(tree["name"], tree["total"]) for tree in listed["trees"]] == [("pets-cat", 11)]
