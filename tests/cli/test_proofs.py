import json
import subprocess
import sys
from pathlib import Path

import pytest

from tests.check.samples import FIXTURE
from tests.conftest import ROOT

GAME = ["--answers", "words.txt", "--guesses", "probes.txt"]


@pytest.fixture(autouse=True)
def files(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("bat cat fat hat mat hot")
    Path("probes.txt").write_text("bcf")
    Path("cut.proof").write_bytes(FIXTURE.read_bytes()[:-9])


@pytest.mark.parametrize(("opener", "scope"), [(["bat"], "this opener"), ([], "all openers")])
def test_build_then_verify(run_cli, opener, scope):
    code, stdout, _ = run_cli("build", *opener, *GAME, "-o", "t.json", "--proof", "p", "--json")
    assert (code, json.loads(stdout)["proof"]) == (0, "p")
    code, stdout, _ = run_cli("verify", "t.json", "--proof", "p")
    assert code == 0
    assert f"proved optimal for {scope}" in stdout


def test_valid_and_proved_optimal_are_reported_separately(run_cli):
    run_cli("build", *GAME, "--proof", "p")
    run_cli("build", "hot", *GAME, "-o", "poor.json")
    code, stdout, _ = run_cli("verify", "poor.json", "--proof", "p", "--json")
    verdict = json.loads(stdout)
    assert (code, verdict["valid"], verdict["proved_optimal"]) == (1, True, False)
    assert "the tree costs" in verdict["proof_problems"][0]


def test_a_proof_that_no_tree_fits_is_checked_alone(run_cli):
    assert run_cli("build", *GAME, "--max-guesses", 2, "--proof", "p").code == 1
    code, stdout, _ = run_cli("verify", "--proof", "p")
    assert code == 0
    assert "no tree wins within 2\n" in stdout
    verdict = json.loads(run_cli("verify", "--proof", "p", "--json").stdout)
    assert (verdict["valid"], verdict["infeasible"], verdict["answers"]) == (True, True, 6)


def test_an_unproved_build_says_that_no_proof_was_written(run_cli):
    _, stdout, stderr = run_cli("build", *GAME, "--time-limit", 0, "--proof", "p", "--json")
    assert "No proof was written" in stderr
    assert json.loads(stdout)["proof"] is None and not Path("p").exists()


@pytest.mark.parametrize(
    "arguments",
    [
        ["build", *GAME, "--proof", "p", "--objective", "misses"],
        ["build", *GAME, "--proof", "p", "--lookahead", 2],
        ["build", *GAME, "--proof", "p", "--width", 2],
        ["build", *GAME, "--proof", "p", "--policy", "entropy"],
        ["build", *GAME, "--proof", "p", "-o", "./p"],
        ["build", *GAME, "--proof", "words.txt/p"],
        ["verify"],
        ["verify", "--proof", FIXTURE, "--mode", "hard"],
        ["verify", "--proof", "cut.proof"],
        ["verify", "--proof", "words.txt"],
        ["verify", "--proof", "absent"],
        ["verify", "--proof", "."],
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(run_cli, arguments):
    before = set(Path().iterdir())
    code, stdout, stderr = run_cli(*arguments)
    assert (code, stdout, set(Path().iterdir())) == (2, "", before)
    assert [line[:6] for line in stderr.splitlines() if not line.startswith("note")] == ["error:"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("module", "unwanted"), [("search.questions", "prove"), ("check.proof", "wordle_tree.search")]
)
def test_the_search_loads_no_prover_and_the_checker_no_search(module, unwanted):
    script = f"import sys, wordle_tree.{module}; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert "llvmlite" in loaded and unwanted not in loaded


@pytest.mark.slow
def test_the_shipped_proof_shows_that_salet_is_the_best_opener(run_cli):
    code, stdout, _ = run_cli("verify", "original-salet", "--proof", "original-salet", "--json")
    result = json.loads(stdout)
    assert (code, result["total"], result["proof_scope"]) == (0, 7920, "all")
    assert result["proved_optimal"]
