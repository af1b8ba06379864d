"""The adviser as a program keeps it."""

import json
import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from benchmarks.adviser import ask, mixed_calls
from wordle_tree import Adviser, WordleTreeError, load_game, review_games

GAME = load_game(answers=load_game("original").answers[::12], guesses=["crane", "moist", "lumpy"])


def test_threads_get_the_answers_that_one_gets():
    calls = mixed_calls(GAME, 120, openers=["crane", "moist"])
    alone, shared = Adviser(GAME, time_limit=None), Adviser(GAME, time_limit=None)
    with ThreadPoolExecutor(8) as pool:
        together = list(pool.map(lambda call: ask(shared, call), calls[::-1]))
    assert together[::-1] == [ask(alone, call) for call in calls]


@pytest.mark.parametrize(
    ("command", "call"),
    [
        (
            "next pomar BYGGB --runners-up 1 --word saude",
            lambda adviser: adviser.advise("pomar BYGGB", runners_up=1, word="saude"),
        ),
        ("hint --level 3 --word saude", lambda adviser: adviser.hint(level=3, word="saude")),
        ("review saude limao", lambda adviser: adviser.review("saude limao")),
        ("review --file games.txt", lambda adviser: review_games(["saude limao"], adviser.game)),
    ],
)
def test_a_result_pickles_and_is_what_json_prints(command, call, run_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("limão\npomar\nsaúde\n", encoding="utf-8")
    (tmp_path / "games.txt").write_text("saude limao\n")
    result = call(Adviser(load_game(answers="words.txt", fold_accents=True)))
    copy = pickle.loads(pickle.dumps(result))
    printed = run_cli(*command.split(), "--answers", "words.txt", "--fold-accents", "--json").stdout
    assert copy == result
    if "--file" in command:  # The command grades a lone game in full.
        assert copy.as_dict().keys() == json.loads(printed).keys()
    else:
        assert copy.as_dict() == json.loads(printed)
    assert "saúde" in str(copy.as_dict())


@pytest.mark.parametrize(
    ("moves", "fault"),
    [
        ("crane BBYBB crnae BBBBB", ("not-a-guess", "crnae", 2)),
        ("crane BBYBB moist BBBBB", ("breaks-hard-mode", "moist", 2)),
        ("crane GGGGY", ("no-word-fits", "crane", 1)),
        ("crane GGGGG crane GGGGG", ("game-over", None, 2)),
        ("crane", ("no-feedback", "crane", 1)),
        ("crane GGG", ("bad-feedback", None, 1)),
        ([("crane", 5)], ("bad-input", None, None)),
    ],
)
def test_an_error_says_what_is_at_fault(moves, fault):
    with pytest.raises(WordleTreeError) as refusal:
        Adviser(load_game("original", mode="hard")).advise(moves)
    error = pickle.loads(pickle.dumps(refusal.value))
    assert (error.code, error.word, error.row) == fault
