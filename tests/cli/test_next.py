import io
import json
import shutil
from datetime import date, timedelta
from pathlib import Path

import pytest

from tests.tree.samples import FIXTURE
from wordle_tree import build_tree, feedback, load_game, load_tree, save_tree
from wordle_tree.formats.history import add_answers
from wordle_tree.game.bundled import bundled_folder
from wordle_tree.game.days import today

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
    assert said["guess"] == load_tree("original-clean-salet").root.next["GYBBB"].guess


def test_the_keys_of_json(run_cli):
    said = advice(
        run_cli,
        "lumpy BGGGG chest BBBBB",
        "--game",
        "nyt-v1",
        "--runners-up",
        2,
        "--time-limit",
        60,
    )
    wanted = {"remaining": 3, "expected": 2, "source": "search", "widened": False, "probe": True}
    assert wanted.items() <= said.items()
    assert [other["cost"] for other in said["runners_up"]] == [0, 0]
    assert advice(run_cli, "crane", "GGGGG")["guess"] is None


def test_a_share_grid_from_standard_input(run_process):
    grid = "Wordle 1,010 3/6*\n\n⬛⬛⬛⬛🟨\n🟨🟩⬛🟩🟩\n🟩🟩🟩🟩🟩\n"
    code, stdout, _ = run_process("next", "salet north month", "-", *ORIGINAL, input=grid)
    assert (code, stdout.splitlines()[-1]) == (0, "Solved in 3: MONTH")


@pytest.mark.parametrize(
    ("arguments", "phrase"),
    [
        ("crate BYBBY opsin YBGBB", "if the answer is listed"),
        ("crate BYBBY opsin YBGBB --reject loser", "no listed answer fits"),
        ("crate BYBBY opsin YBGBB --candidates", "roses"),
        ("share GGGBG --mode hard", "83% to win with 5 guesses left"),
        ("share GGGBG --max-guesses 1", "the guesses have run out"),
        ("share GGGBG --runners-up 1", "+0.000"),
        ("share GGGBG --mode hard", "proved safest"),
        ("share BBBBB --opener share,point", "POINT (your opening)"),
        ("share GGGBG --safe", "yes: every legal word that fits is won in time"),
        ("share GGGBG --safe --max-guesses 2", "too late, and no play loses fewer"),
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
        ("--opener crane,crane", 2),
        ("--no-history --date 2026-03-01", 2),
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


def test_an_own_vocabulary_limits_the_probes(run_cli, tmp_path):
    for name, words in {"answers": "bat cat hat mat", "probes": "bch rat", "known": "rat"}.items():
        (tmp_path / name).write_text(words)
    lists = ("--answers", tmp_path / "answers", "--guesses", tmp_path / "probes")
    assert advice(run_cli, *lists)["probe"]
    assert not advice(run_cli, *lists, "--vocabulary", tmp_path / "known")["probe"]


def test_a_tree_that_build_left_among_the_shipped_ones_is_not_followed(
    run_cli, tmp_path, monkeypatch
):
    folder = shutil.copytree(bundled_folder("trees"), tmp_path / "trees")
    monkeypatch.setattr("wordle_tree.formats.trees.bundled.bundled_folder", lambda name: folder)
    shutil.copy(folder / "original-hard-salet.json", folder / "original-clean-salet.json")
    save_tree(load_tree("original-salet"), folder / "original-crane.json")
    assert advice(run_cli, "crane GBYBB", *ORIGINAL)["source"] == "search"
    assert advice(run_cli, *ORIGINAL)["expected"] == 7922 / 2315


def test_a_tree_of_fewest_misses_says_that_only_those_are_proved(run_cli, tmp_path):
    game = load_game(answers=["bat", "cat", "hat", "mat"], guesses="answers", max_guesses=2)
    save_tree(build_tree(game, "bat", objective="misses").tree, tmp_path / "tree.json")
    said = " ".join(run_cli("next", "--tree", tmp_path / "tree.json").stdout.split())
    assert "only the misses are proved fewest for this opener, not the mean" in said


def test_pegs_are_typed_as_two_counts(run_cli):
    arguments = ("1122 1 2", "--game", "mastermind", "--time-limit", 60)
    said = advice(run_cli, *arguments)
    assert (said["moves"], said["remaining"]) == ([{"guess": "1122", "feedback": "GYYB"}], 36)
    assert "1122  1 black 2 white" in run_cli("next", *arguments).stdout
    assert advice(run_cli, "1122", "+1", "-2", *arguments[1:]) == said
    code, _, stderr = run_cli("next", "1111 0 1", "--game", "mastermind")
    assert (code, "row 1 has 0 black and 0 white" in stderr) == (1, True)


def test_accents_are_matched_without_and_shown_with(run_cli, tmp_path):
    (tmp_path / "words.txt").write_text("limão\npomar\nsaúde\n", encoding="utf-8")
    arguments = ("pomar BYGGB", "--answers", tmp_path / "words.txt", "--fold-accents")
    said = advice(run_cli, *arguments)
    assert (said["guess"], said["candidates"]) == ("limão", ["limão"])
    assert "Play      LIMÃO" in run_cli("next", *arguments).stdout


def test_words_beside_pasted_rows_are_the_guesses(run_cli):
    said = advice(
        run_cli, "My game 3/6\n⬛⬛🟨⬛⬛ CRANE\n⬛⬛⬛⬛⬛ MOIST\nSkill 85/99", *ORIGINAL
    )
    assert [move["guess"] for move in said["moves"]] == ["crane", "moist"]


def test_the_kept_history_is_used_on_nyt_and_said_so(run_cli):
    moves = "lumpy BGGGG chest BBBBB"
    plain = advice(run_cli, moves)
    add_answers({today() - timedelta(days=30): plain["candidates"][0]})
    _, stdout, stderr = run_cli("next", moves, "--json")
    assert json.loads(stdout)["candidates"][-1] == plain["candidates"][0]
    assert ("by a history" in stderr, "lacks" in stderr) == (True, True)
    assert advice(run_cli, moves, "--no-history") == plain
    assert run_cli("next", moves, *ORIGINAL).stderr == ""


def test_the_days_tree_is_built_once_and_then_looked_up(run_cli, tmp_path, monkeypatch):
    (tmp_path / "words.txt").write_text("light might night right sight crane")
    (tmp_path / "past.txt").write_text("2026-01-01 light\n")
    lists = ("--answers", tmp_path / "words.txt", "--guesses", "answers")
    arguments = (*lists, "--history", tmp_path / "past.txt", "--date", "2026-03-01")
    first = advice(run_cli, *arguments)
    monkeypatch.setattr("wordle_tree.search.solver.Solver", None)
    second = advice(run_cli, first["guess"], feedback(first["guess"], "light"), *arguments)
    assert (first["source"], second["source"], second["proved"]) == ("tree", "tree", True)
    assert advice(run_cli, *arguments) == first


def test_a_tree_answers_without_heavy_imports_even_on_an_ascii_console(run_process):
    env = {"PYTHONPROFILEIMPORTTIME": "1", "PYTHONIOENCODING": "ascii"}
    code, stdout, stderr = run_process("next", "⬛⬛⬛⬛⬛", env=env)
    imported = {line.rpartition("|")[2].strip() for line in stderr.splitlines()}
    assert (code, "the tree" in stdout, "\\" in stdout) == (0, True, False)
    assert "typer" in imported
    assert not imported & {"numba", "numpy", "networkx", "rich"}


@pytest.mark.parametrize(
    ("line", "said"),
    [
        ("next crane GGGGB", "weighed the answers for"),
        ("hint crane GGGGB", "weighed the answers for"),
        ("play --coach", "weighed the answers for"),
        ("next --tree nyt-tarse", "using the tree's own weights"),
        ("next --boards 2", "using the weights for several boards"),
    ],
)
def test_advice_says_which_weights_it_used_when_a_history_is_kept(run_cli, monkeypatch, line, said):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    assert "weigh" not in run_cli(*line.split()).stderr
    add_answers({date(2021, 6, 19): "cigar"})
    outcome = run_cli(*line.split(), "--time-limit", 0)
    assert (outcome.code, outcome.stderr.count(said)) == (0, 1)
