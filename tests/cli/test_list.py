import json
import shutil

from wordle_tree.formats.trees import bundled
from wordle_tree.game.bundled import GAMES, bundled_folder


def test_games_and_trees_are_listed_and_a_changed_file_is_named(run_cli, tmp_path, monkeypatch):
    for name in (bundled.MANIFEST, "original-salet.json"):
        shutil.copy(bundled_folder("trees") / name, tmp_path)
    (tmp_path / "original-hard-salet.json").write_text("{")
    monkeypatch.setattr(bundled, "bundled_folder", lambda name: tmp_path)
    code, stdout, stderr = run_cli("list")
    assert code == 0
    assert ["original", "2,315", "12,972"] in [line.split()[:3] for line in stdout.splitlines()]
    assert "original-salet original normal salet 7,920 3.4212 5 optimal" in " ".join(stdout.split())
    assert "left out original-hard-salet" in stderr
    listed = json.loads(run_cli("list", "--json").stdout)
    assert [game["name"] for game in listed["games"]] == list(GAMES)
    assert [(tree["name"], tree["total"]) for tree in listed["trees"]] == [("original-salet", 7920)]


def test_the_words_of_a_game(run_cli, tmp_path):
    answers = run_cli("list", "--words", "answers", "--game", "original").stdout.splitlines()
    assert (len(answers), answers[0]) == (2315, "aback")
    (path := tmp_path / "a.txt").write_text("POMAR LIMÃO", encoding="utf-8")
    listed = run_cli("list", "--words", "guesses", "--answers", path, "--fold-accents", "--json")
    assert json.loads(listed.stdout) == {"game": "a", "guesses": ["limão", "pomar"]}
    code, _, stderr = run_cli("list", "--game", "original")
    assert code == 2
    assert "--words" in stderr
