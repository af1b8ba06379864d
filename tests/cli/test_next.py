import json
from pathlib import Path

import pytest

from tests.tree.samples import FIXTURE
from wordle_tree.tree.load import load_tree

ORIGINAL = ("--game", "original")
SPELLINGS = [
    "gybbb",
    "GY...",
    "gy___",
    "gy---",
    "GYXXX",
    "21000",
    "🟩🟨⬛⬛⬛",
    "🟩🟨⬜⬜⬜",
    "🟧🟦⬛⬛⬛",
]


def advice(run_cli, *arguments):
    code, stdout, _ = run_cli("next", *arguments, "--json")
    assert code == 0
    return json.loads(stdout)


@pytest.mark.parametrize("tiles", [*SPELLINGS, "🟩🟨" + "⬛\ufe0f" * 3])
def test_every_spelling_is_the_same_feedback(run_cli, tiles):
    said = advice(run_cli, tiles, *ORIGINAL)
    assert said["moves"] == [{"guess": "salet", "feedback": "GYBBB"}]
    assert said["guess"] == load_tree("original-salet").root.next["GYBBB"].guess


def test_the_keys_of_json(run_cli):
    said = advice(run_cli, "lumpy BGGGG chest BBBBB", "--runners-up", 2, "--time-limit", 60)
    wanted = {"remaining": 3, "expected": 2, "source": "search", "widened": False, "probe": True}
    assert wanted.items() <= said.items()
    assert [other["cost"] for other in said["runners_up"]] == [0, 0]
    assert advice(run_cli, "crane", "GGGGG")["guess"] is None


def test_a_share_grid_from_standard_input(run_process):
    grid = "Wordle 1,010 3/6*\n\n⬛⬛⬛⬛🟨\n🟨🟩⬛🟩🟩\n🟩🟩🟩🟩🟩\n"
    code, stdout, _ = run_process("next", "-", *ORIGINAL, input=grid)
    assert (code, stdout.splitlines()[-1]) == (0, "Solved in 3: MONTH")


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("crate BYBBY opsin YBGBB", "if the answer is listed"),
        ("crate BYBBY opsin YBGBB --reject loser", "no listed answer fits"),
        ("crate BYBBY opsin YBGBB --candidates", "hoser"),
        ("share GGGBG --mode hard", "83% to win with 5 guesses left"),
        ("share GGGBG --max-guesses 1", "the guesses have run out"),
        ("share GGGBG --runners-up 1", "+0.000"),
        ("qajaq BBBBB --time-limit 0", "not proved"),
    ],
)
def test_what_is_said(run_cli, arguments, phrase):
    code, stdout, _ = run_cli("next", *arguments.split(), *ORIGINAL)
    assert code == 0
    assert phrase in stdout


@pytest.mark.parametrize(
    ("arguments", "code"),
    [
        ("crane GGGGY", 1),
        ("crnae BBBBB", 2),
        ("crane BBB", 2),
        ("--tree no/such.json", 2),
        ("--game none", 2),
        ("--reject xx", 2),
    ],
)
def test_a_fault_gets_one_line_and_its_code(run_cli, arguments, code):
    outcome = run_cli("next", *arguments.split())
    assert (outcome.code, outcome.stdout, outcome.stderr.count("\n")) == (code, "", 1)


def test_a_tree_file_brings_its_own_game(run_cli):
    assert advice(run_cli, "--tree", FIXTURE)["guess"] == load_tree(FIXTURE).opener


def test_an_excluded_word_stays_out_when_the_list_widens(run_cli, tmp_path):
    (tmp_path / "past.txt").write_text("loser\n")
    moves = "crate BYBBY opsin YBGBB"
    said = advice(run_cli, moves, *ORIGINAL, "--exclude", tmp_path / "past.txt")
    assert said["widened"]
    assert "loser" not in said["candidates"]


@pytest.mark.skipif(not Path("/dev/stdin").exists(), reason="needs /dev/stdin")
def test_excluded_words_may_come_from_a_pipe(run_process):
    arguments = ("next", "crate BYBBY opsin YBGBB", *ORIGINAL, "--json", "--time-limit", 0)
    said = json.loads(run_process(*arguments, "--exclude", "/dev/stdin", input="loser\n").stdout)
    assert said["widened"]
    assert "loser" not in said["candidates"]


def test_a_tree_answers_without_heavy_imports_even_on_an_ascii_console(run_process):
    env = {"PYTHONPROFILEIMPORTTIME": "1", "PYTHONIOENCODING": "ascii"}
    code, stdout, stderr = run_process("next", "⬛⬛⬛⬛⬛", env=env)
    imported = {line.rpartition("|")[2].strip() for line in stderr.splitlines()}
    assert (code, "the tree" in stdout, "\\" in stdout) == (0, True, False)
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "networkx", "rich"}
