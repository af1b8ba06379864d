import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from wordle_tree import load_tree, verify_tree
from wordle_tree.game.vocabulary import offensive_words

SALET = ("build", "salet", "--game", "original")


@pytest.fixture(autouse=True)
def in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def test_the_main_job(run_cli):
    code, stdout, _ = run_cli(*SALET)
    assert code == 0
    for line in ("optimal, proved for this opener", "Total    7,920", "Mean     3.4212", "1,223"):
        assert line in stdout
    assert verify_tree(load_tree("trees/original-salet.json")).total == 7920


def test_json_has_the_promised_keys(run_cli):
    found = json.loads(run_cli(*SALET, "--json", "-o", "out/tree.json").stdout)
    assert found["search_seconds"] > 0
    assert sum(found["histogram"].values()) == 2315
    assert found["mean"] == pytest.approx(7920 / 2315)
    expected = {"status": "optimal", "opener": "salet", "total": 7920, "worst": 5, "misses": 0}
    assert found.items() >= {**expected, "lower_bound": 7920, "file": "out/tree.json"}.items()


def test_a_different_tree_is_never_replaced(run_cli):
    for narrowing in ([], ["--lookahead", 1], []):
        run_cli(*SALET, *narrowing)
    names = sorted(path.name for path in Path("trees").iterdir())
    assert names == ["original-salet-2.json", "original-salet.json"]
    assert load_tree("trees/original-salet.json").claim.status == "optimal"


def test_when_no_tree_fits_it_shows_why_and_what_to_try(run_cli):
    slate = ("build", "slate", "--game", "nyt-2022", "--mode", "hard")
    code, stdout, _ = run_cli(*slate)
    assert code == 1
    assert "baste, caste, haste, paste, taste, waste" in stdout
    assert "--objective misses" in stdout
    assert not Path("trees").exists()
    found = json.loads(run_cli(*slate, "--objective", "misses", "--json").stdout)
    assert (found["status"], found["misses"]) == ("optimal", found["lower_bound"])
    assert run_cli("verify", found["file"]).code == 1
    assert run_cli("verify", found["file"], "--max-guesses", 7).code == 0


def test_weights_and_exclusions(run_cli):
    Path("past.txt").write_text("cigar\nrebut\n")
    found = json.loads(run_cli(*SALET, "--weights", "usage", "--exclude", "past.txt", "--json")[1])
    verdict = verify_tree(load_tree(found["file"]))
    assert (found["status"], verdict.valid, verdict.answers) == ("optimal", True, 2313)
    assert found["lower_bound"] == verdict.weighted_total
    assert found["mean"] == verdict.mean != verdict.total / 2313


@pytest.fixture
def pets():
    Path("pets.txt").write_text("bat cat cot dog hat rat")
    Path("more.txt").write_text("bar bcr fat fog mat")
    return "--answers", "pets.txt", "--guesses", "more.txt"


def test_a_fixed_opening(run_cli):
    found = json.loads(run_cli("build", "adieu", "story", "--game", "original", "--json").stdout)
    assert (found["opening"], found["opener"], found["total"]) == (
        ["adieu", "story"],
        "adieu",
        8902,
    )
    assert (found["status"], found["scope"], found["opening_ends"]) == ("optimal", "opening", [])
    assert "Opening  adieu story" in run_cli("verify", found["file"]).stdout


@pytest.mark.parametrize("words", [["bat", "fog"], ["BAT,fog"], ["bat fog"]])
def test_hard_mode_says_where_the_opening_ends(run_cli, pets, words):
    code, stdout, _ = run_cli("build", *words, *pets, "--mode", "hard", "-o", "tree.json")
    assert code == 0
    assert "optimal, proved for this opening" in stdout
    assert "wherever hard mode forbids its next word" in stdout
    assert run_cli("verify", "tree.json").code == 0


def test_a_vocabulary_is_part_of_what_is_proved(run_cli, pets):
    stdout = run_cli("build", *pets, "--vocabulary", "pets.txt", "-o", "tree.json").stdout
    assert "limit 6, advising 6 " in stdout
    assert "optimal, proved over all openers and this vocabulary" in stdout
    assert load_tree("tree.json").claim.scope == "all"


def test_a_safe_tree_wins_every_legal_word(run_cli, pets):
    assert "all 11 legal words are won" in run_cli("build", *pets, "--safe", "-o", "t.json").stdout
    assert run_cli("verify", "t.json", "--safe").code == 0


def test_where_safety_is_impossible_it_says_why_and_offers_the_fewest_lost(run_cli, pets):
    unsafe = ("build", "bat", *pets, "--safe", "--mode", "hard", "--max-guesses", 4)
    code, stdout, _ = run_cli(*unsafe)
    assert code == 1
    assert "no tree wins every legal word within 4" in stdout
    assert "after bat BGG, there are too few guesses left for cat, fat, hat, mat, rat" in stdout
    assert "--objective misses, to lose as few legal words" in stdout
    stdout = run_cli(*unsafe, "--objective", "misses").stdout
    assert "the fewest misses, and then the least total with a loss counted as 5" in stdout
    assert "Lost     2 of the 11 legal words" in stdout


def test_pegs(run_cli, pets):
    found = json.loads(run_cli("build", *pets, "--feedback", "pegs", "--json").stdout)
    assert (found["status"], load_tree(found["file"]).game.feedback) == ("optimal", "pegs")
    assert run_cli("verify", found["file"]).code == 0


def test_no_offensive_word_is_named_among_those_that_defeat_an_opener(run_cli):
    word = min(word for word in offensive_words() if len(word) == 5)
    Path("words.txt").write_text(" ".join([word, *(f"{digit}{word[1:]}" for digit in "1234")]))
    game = ("--answers", "words.txt", "--guesses", "answers", "--max-guesses", 2)
    stdout = run_cli("build", f"1{word[1:]}", *game).stdout
    assert "and 1 more" in stdout and word not in stdout


@pytest.mark.parametrize("option", ["-o", "--proof"])
@pytest.mark.parametrize("name", ["pets.txt", "./more.txt"])
def test_an_input_is_never_overwritten(run_cli, pets, option, name):
    before = Path(name).read_bytes()
    code, _, stderr = run_cli("build", *pets, option, name)
    assert (code, Path(name).read_bytes()) == (2, before)
    assert "would be overwritten" in stderr


def test_out_of_time_without_a_tree(run_cli):
    code, stdout, _ = run_cli(*SALET, "--time-limit", 0, "--json")
    assert (code, json.loads(stdout)["status"]) == (1, "unknown")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["saletx"], "6 letters"),
        (["salet", "SALET"], "repeats a word"),
        (["salet", "crony", "--max-guesses", "1"], "the game allows 1"),
        (["salet", "crony", "--policy", "parts"], "one opener"),
        (["xxxxx"], "not an allowed guess"),
        (["salet", "--answers", "missing.txt"], "missing.txt"),
        (["salet", "--memory", "lots"], "not a size"),
        (["salet", "--seed", "1"], "--policy"),
        (["salet", "--policy", "parts", "--width", "2"], "does not search"),
        (["-o", "."], "it is a folder"),
    ],
)
def test_bad_input_gets_one_line_before_any_search(run_cli, arguments, cause):
    code, stdout, stderr = run_cli("build", *arguments)
    assert (code, stdout, stderr.count("\n")) == (2, "", 1)
    assert cause in stderr


@pytest.mark.slow
@pytest.mark.skipif(os.name != "posix", reason="sends a signal")
def test_ctrl_c_saves_the_best_tree_so_far():
    command = [sys.executable, "-m", "wordle_tree", "build", "--game", "knuth", "--json"]
    with subprocess.Popen(command, stdout=-1, stderr=-1, text=True) as process:
        next(line for line in process.stderr if line.startswith("Proving the best tree"))
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate()
    found = json.loads(stdout)
    assert (process.returncode, found["status"]) == (130, "feasible")
    assert "Traceback" not in stderr
    assert found["lower_bound"] < found["total"] == verify_tree(load_tree(found["file"])).total
