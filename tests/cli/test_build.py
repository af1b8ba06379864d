import json
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from wordle_tree import load_tree, verify_tree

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
    assert run_cli("verify", found["file"]).code == 0


def test_weights_and_exclusions(run_cli):
    Path("past.txt").write_text("cigar\nrebut\n")
    found = json.loads(run_cli(*SALET, "--weights", "usage", "--exclude", "past.txt", "--json")[1])
    verdict = verify_tree(load_tree(found["file"]))
    assert (found["status"], verdict.valid, verdict.answers) == ("optimal", True, 2313)
    assert found["lower_bound"] == verdict.weighted_total
    assert found["mean"] == verdict.mean != verdict.total / 2313


def test_out_of_time_without_a_tree(run_cli):
    code, stdout, _ = run_cli(*SALET, "--time-limit", 0, "--json")
    assert (code, json.loads(stdout)["status"]) == (1, "unknown")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["saletx"], "6 letters"),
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
