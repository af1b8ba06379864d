"""Files written to standard output, and outputs that fail."""

import json
import sys
from pathlib import Path

import pytest

from wordle_tree.cli import main

BUILD = ("build", "--answers", "words.txt", "--guesses", "answers")


@pytest.fixture(autouse=True)
def beside_a_list(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    Path("words.txt").write_text("äö öü üß", "utf-8")


def device(name):
    return pytest.param(name, marks=pytest.mark.skipif(not Path(name).exists(), reason="no device"))


@pytest.mark.parametrize("name", ["-", device("/dev/stdout")])
def test_a_tree_has_standard_output_to_itself(capfd, name):
    assert main([*BUILD, "-o", name]) == 0
    stdout, stderr = capfd.readouterr()
    assert json.loads(stdout)["result"]["total"] == 5
    assert "optimal" in stderr
    assert [path.name for path in Path().iterdir()] == ["words.txt"]


def test_a_tree_and_a_json_summary_cannot_share_it(run_cli):
    code, stdout, stderr = run_cli(*BUILD, "-o", "-", "--json")
    assert (code, stdout, "--json" in stderr) == (2, "", True)


def test_a_ranking_is_printed_once(capfd):
    assert main(["openers", *BUILD[1:], "--by", "parts", "-o", "-", "--json"]) == 0
    assert len(json.loads(capfd.readouterr().out)["openers"]) == 3


def test_an_export_is_printed_alone(capfd):
    assert main(["export", "original-salet", "--format", "leaderboard", "-o", "-"]) == 0
    stdout, stderr = capfd.readouterr()
    assert (len(stdout.splitlines()), stderr) == (2315, "")


@pytest.mark.parametrize("name", [device("/dev/full")])
def test_the_tree_is_reported_when_its_proof_does_not_fit(run_cli, name):
    code, stdout, stderr = run_cli(*BUILD, "-o", "tree.json", "--proof", name)
    assert (code, "free some space" in stderr) == (2, True)
    assert stdout.endswith("Saved    tree.json\n")


def test_a_tree_is_saved_where_file_names_are_ascii(run_cli, monkeypatch):
    monkeypatch.setattr(sys, "getfilesystemencoding", lambda: "ascii")
    assert run_cli(*BUILD).code == 0
    assert [path.name for path in Path("trees").iterdir()] == ["words-__.json"]


def test_a_closed_standard_output_is_not_taken_for_a_file(run_cli, monkeypatch):
    Path("old.json").touch()
    monkeypatch.setattr(sys, "__stdout__", None)
    assert run_cli(*BUILD, "-o", "old.json", "--json").code == 0
