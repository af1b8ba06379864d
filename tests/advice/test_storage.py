import datetime
from pathlib import Path

import pytest

from wordle_tree.errors import InputError
from wordle_tree.formats.storage import (
    KeptGame,
    games_folder,
    keep,
    kept_games,
    recall,
    remember,
    settings_path,
)

FIXTURES = Path(__file__).parent.parent / "fixtures"
SETTINGS_TEXT = (FIXTURES / "settings-version-1.json").read_text()
GAME_TEXT = (FIXTURES / "game-version-1.json").read_text()
SETTINGS = {"mode": "hard", "opener": "crane,moist", "vocabulary": "familiar"}
MOVES = (("salet", "BBBBY"), ("north", "YGBGG"), ("month", "GGGGG"))
GAME = KeptGame(datetime.date(2026, 3, 1), "original", "normal", 6, MOVES)


def damaged(text, *faults):
    return [text[:40], "", "[]", "\0\xff", "[" * 10**5, *(text.replace(*each) for each in faults)]


def test_version_1_is_written_and_read():
    remember("original", SETTINGS)
    keep(GAME)
    ((path, game),) = kept_games([]).items()
    assert (settings_path().read_text(), recall("original")) == (SETTINGS_TEXT, SETTINGS)
    assert (path.read_text(), game) == (GAME_TEXT, GAME)


def test_each_game_has_its_own_settings():
    remember("original", SETTINGS)
    remember("nyt", {"safe": True})
    remember("nyt", {})
    assert (recall("original"), recall("nyt")) == (SETTINGS, {})


def test_damaged_settings_are_reported_and_never_overwritten():
    for text in damaged(SETTINGS_TEXT, ('"hard"', '"easy"'), ('"familiar"', "3"), (": 1", ": 3")):
        settings_path().write_text(text, encoding="utf-8")
        with pytest.raises(InputError, match=r"settings\.json.* was left as it is"):
            remember("nyt", SETTINGS)
        assert settings_path().read_text(encoding="utf-8") == text


def test_a_damaged_game_is_reported_and_the_others_are_read():
    keep(GAME)
    for text in damaged(GAME_TEXT, ("BBBBY", "BBQBY"), ("03-01", "13-01"), (": 1", ": 2")):
        (games_folder() / "0.json").write_text(text, encoding="utf-8")
        notes = []
        assert list(kept_games(notes).values()) == [GAME]
        assert ["0.json" in note for note in notes] == [True]
    assert "later release" in notes[0]
