import csv
import json

import pytest


@pytest.fixture
def small(tmp_path):
    """The options for a game in which only a probe wins in time."""
    (tmp_path / "answers.txt").write_text("shade shake shale shame shape shave")
    (tmp_path / "guesses.txt").write_text("plumb fuzzy")
    return "--answers", tmp_path / "answers.txt", "--guesses", tmp_path / "guesses.txt"


def rows_of(outcome):
    assert outcome.code == 0, outcome.stderr
    return {row["name"]: row for row in json.loads(outcome.stdout)["policies"]}


@pytest.mark.slow
def test_salet_in_the_original_game(run_cli):
    arguments = "compare", "salet", "--game", "original", "--tree", "original-hard-salet", "--json"
    rows = rows_of(run_cli(*arguments))
    assert {name: row["total"] for name, row in rows.items() if name != "lookahead-2"} == {
        "optimal": 7920,
        "simulation": 7930,
        "parts": 7937,
        "entropy": 7946,
        "remaining": 7979,
        "original-hard-salet": 8122,
        "minimax": 8158,
        "entropy-candidates": 8168,
        "parts-candidates": 8179,
        "remaining-candidates": 8217,
        "minimax-candidates": 8304,
        "random": 8854,
    }
    assert 7920 <= rows["lookahead-2"]["total"] < 7937
    assert [name for name, row in rows.items() if row["status"] == "optimal"] == ["optimal"]
    for row in rows.values():
        assert (row["opener"], row["mean"]) == ("salet", row["total"] / 2315)
        assert sum(row["histogram"].values()) == 2315
        assert row["misses"] == sum(n for turn, n in row["histogram"].items() if int(turn) > 6)
    assert rows["entropy"]["losses"][0]["moves"] == [["salet", "BBBBB"]]


@pytest.mark.slow
def test_without_an_opener_each_picks_its_own(run_cli):
    outcome = run_cli("compare", "--game", "original", "--json")
    rows = rows_of(outcome)
    openers = [rows[name]["opener"] for name in ("optimal", "entropy", "remaining", "minimax")]
    assert openers == ["salet", "soare", "roate", "arise"]
    assert rows["optimal"]["seconds"] is None
    assert "the optimal row is a bundled tree" in outcome.stderr
    assert rows["entropy"]["losses"][0]["moves"] == [["salet", "BBBBB"]]


def test_csv_has_the_figures_of_json_and_no_formula(run_cli, small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    run_cli("build", *small, "-o", "=mine.json")
    command = "compare", *small, "--tree", "=mine.json"
    table = list(csv.DictReader(run_cli(*command, "--csv").stdout.splitlines()))
    rows = rows_of(run_cli(*command, "--json"))
    assert [row["name"] for row in table] == [name.replace("=", "'=") for name in rows]
    assert [int(row["total"]) for row in table] == [row["total"] for row in rows.values()]


def test_a_plot_never_replaces_an_input(run_cli, small, tmp_path):
    (games := tmp_path / "games.svg").write_text("shade")
    assert run_cli("compare", *small, "--on", games, "--plot", games).code == 2
    assert games.read_text() == "shade"


def test_the_table_shows_figures_histograms_and_losses(run_cli, small, tmp_path):
    tree = tmp_path / "mine.json"
    run_cli("build", "fuzzy", *small, "--policy", "parts", "--candidates-only", "-o", tree)
    code, stdout, _ = run_cli("compare", "fuzzy", *small, "--tree", tree)
    lines = [" ".join(line.split()) for line in stdout.splitlines()]
    assert code == 0
    assert "Optimal: proved least mean within 6 guesses, for the opener fuzzy" in lines
    assert f"{tree} fuzzy 27 4.5000 +1.0000 7 1 - {'█' * 16}" in lines
    assert "random . 1 1 1 1 1 1" in lines
    assert lines[-1] == f"{tree} fuzzy BBBBB 6 shade plumb 6 +1.0000"


@pytest.mark.parametrize(
    ("options", "label", "proved"),
    [
        (["--time-limit", 0], "best found", None),
        (["--mode", "hard", "--max-guesses", 2], "fewest lost", "misses"),
    ],
)
def test_a_mean_that_is_not_proved_is_not_called_optimal(run_cli, small, options, label, proved):
    stdout = run_cli("compare", *small, *options).stdout
    assert f"\n{label} " in stdout
    assert "optimal" not in stdout.lower()
    result = json.loads(run_cli("compare", *small, *options, "--json").stdout)
    assert (result["proved"], result["policies"][0]["name"]) == (proved, "optimal")


@pytest.mark.slow
def test_a_plot_beside_json_on_a_plain_console(run_process, small, tmp_path):
    plot, env = tmp_path / "new" / "plot.png", {"PYTHONIOENCODING": "ascii"}
    assert len(rows_of(run_process("compare", *small, "--plot", plot, "--json", env=env))) == 12
    assert plot.read_bytes().startswith(b"\x89PNG")
    assert "#" * 16 in run_process("compare", *small, env=env).stdout


@pytest.mark.slow
def test_other_peoples_trees(run_cli, shared_data):
    selby, partial = shared_data / "selby-salet.tree", shared_data / "leaderboard-partial.txt"
    arguments = "compare", "salet", "--game", "original", "--json", "--tree"
    row = rows_of(run_cli(*arguments, selby))[str(selby)]
    assert (row["total"], row["gap"], row["histogram"]["5"]) == (7920, 0, 41)
    code, _, stderr = run_cli(*arguments, partial)
    assert code == 2
    assert "the next guess is missing" in stderr
    assert run_cli(*arguments, shared_data / "leaderboard-conflict.txt").code == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["zzzzz"], "not an allowed guess"),
        (["--plot", "plot.pdf"], "end the name in .png or .svg"),
        (["--csv", "--json"], "contradict"),
        (["--on", "missing.txt"], "missing.txt"),
        (["--tree", "missing.json"], "missing.json"),
    ],
)
def test_bad_input_gets_one_line(run_cli, options, message):
    code, stdout, stderr = run_cli("compare", *options)
    assert (code, stdout, stderr.count("\n")) == (2, "", 1)
    assert message in stderr
