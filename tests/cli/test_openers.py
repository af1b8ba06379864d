import csv
import errno
import json
import os
import signal
import sys
import time
from subprocess import DEVNULL, PIPE, Popen

import pytest

from tests.openers.samples import PROBES, WORDS, record_valuing, thinned
from wordle_tree import build_tree, load_game, rank_openers

ORIGINAL = ("openers", "--game", "original")


@pytest.fixture
def small(tmp_path):
    """The command for a small game. Files that it writes go beside its lists."""
    (tmp_path / "answers").write_text("\n".join(WORDS))
    (tmp_path / "guesses").write_text("\n".join(PROBES))
    return "openers", "--answers", tmp_path / "answers", "--guesses", tmp_path / "guesses"


def listed(outcome):
    assert outcome.code == 0, outcome.stderr
    return [(opener["word"], opener["score"]) for opener in json.loads(outcome.stdout)["openers"]]


def test_the_table_shows_ties_and_bars(run_cli):
    outcome = run_cli(*ORIGINAL, "--only", "Crate, trace", "--only", "salet", "--max-guesses", 5)
    assert outcome.stdout.splitlines()[2:] == [
        "Rank  Word   Total    Mean     Gap",
        "   1  salet  7,920  3.4212  0.0000",
        "  =2  crate  7,926  3.4238  0.0026  █",
        "  =2  trace  7,926  3.4238  0.0026  █",
        "The ranks are among the given words only",
    ]


def test_a_named_opener_gets_its_place_and_its_gap_to_the_best(run_cli):
    everything = rank_openers(load_game("original"), top=None)
    adieu = next(row for row in everything if row.word == "adieu")
    gap = adieu.mean - 7920 / 2315
    lines = run_cli(*ORIGINAL, "--only", "adieu,crate").stdout.splitlines()
    assert f"{gap:.4f}  {adieu.rank:,} of 12,972" in lines[-1]
    assert lines[-1].count("█") > 10 * lines[-2].count("█") > 0
    result = json.loads(run_cli(*ORIGINAL, "--only", "adieu", "--json").stdout)
    assert (result["opener_count"], result["openers"][0]["gap"]) == (12972, pytest.approx(gap))


def test_a_named_opener_without_a_tree_gets_its_mean_and_its_losses(run_cli, small):
    game = load_game(answers=WORDS, guesses=PROBES, mode="hard", max_guesses=3)
    tree = build_tree(game, "and", objective="misses").tree
    lost = sorted(word for word, path in tree.paths.items() if len(path) > 3)
    command = *small, "--only", "and", "--mode", "hard", "--max-guesses", 3
    code, stdout, _ = run_cli(*command)
    assert code == 1 and lost
    assert f"a mean of {tree.score.mean:.4f}, and loses" in stdout
    assert all(word in stdout.splitlines()[-1] for word in lost)
    (safest,) = json.loads(run_cli(*command, "--json").stdout)["safest"]
    assert safest == {"word": "and", "mean": tree.score.mean, "loses": lost, "proved": True}


def test_says_which_weights_it_used_where_next_would_use_others(run_cli, tmp_path):
    command = "openers", "crane", "GGGBB", "--by", "parts"
    assert run_cli(*command).stderr == ""
    (tmp_path / "past.txt").write_text("2021-06-19 cigar\n2021-06-20 rebut\n")
    assert run_cli("history", "import", tmp_path / "past.txt").code == 0
    assert "all answers are equally likely, but next weighs" in run_cli(*command).stderr
    weighed = run_cli(*command, "--date", "today")
    assert "weighted answers" in weighed.stdout and "equally" not in weighed.stderr
    assert run_cli(*command, "--game", "original").stderr == ""


@pytest.mark.slow
def test_lists_ten_and_their_ties_unless_told_otherwise(run_cli):
    moves = (*ORIGINAL, "crane", "--y--", "--guesses", "answers", "--json")
    ten = listed(run_cli(*moves))
    assert len(ten) >= 10
    assert {score for _, score in ten[9:]} == {ten[9][1]}
    assert listed(run_cli(*moves, "--top", "1")) == ten[:1]


@pytest.mark.parametrize(
    ("objective", "first", "last"),
    [
        ("expected", {}, {"rank": None, "score": None, "mean": None}),
        ("worst", {"worst": 3}, {"rank": None, "score": None, "mean": None, "worst": None}),
        ("misses", {"misses": 0}, {"rank": 9, "score": None, "mean": None, "misses": 2}),
    ],
)
def test_json_has_the_figures_of_each_objective(run_cli, small, objective, first, last):
    outcome = run_cli(*small, "--all", "--max-guesses", 3, "--objective", objective, "--json")
    openers = json.loads(outcome.stdout)["openers"]
    assert all(opener.pop("overall_rank") == opener["rank"] for opener in openers)
    assert (openers[0].pop("gap"), openers[-1].pop("gap")) == (0, None)
    assert openers[0] == {"rank": 1, "word": "cat", "score": 18, "mean": 2.25, **first}
    assert openers[-1] == {"word": "zzz", **last}


def test_only_reads_a_file_but_a_word_is_a_word(run_cli, small, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "cat").write_text("hat")
    (tmp_path / "mine.csv").write_text("\ufeffword,note\r\nTIP,x\r\nchm,y\r\n", "utf-8")
    outcome = run_cli(*small, "--only", "cat", "--only", "mine.csv", "--json")
    assert {word for word, _ in listed(outcome)} == {"cat", "tip", "chm"}
    assert run_cli(*small, "--only", "mine.csv", "-o", "mine.csv").code == 2


def test_pairs_and_worst_cases(run_cli, small):
    result = json.loads(run_cli(*small, "--first", "tip", "--worst-case", "--json").stdout)
    best = result["openers"][0]
    assert (result["proved"], best["word"].split()[0], best["worst"]) == (True, "tip", 4)


def test_a_run_that_is_out_of_time_claims_nothing(run_cli, small, tmp_path):
    (tmp_path / "earlier.csv").write_text("kept")
    outcome = run_cli(*small, "--time-limit", 0, "-o", tmp_path / "earlier.csv")
    assert (outcome.code, (tmp_path / "earlier.csv").read_text()) == (1, "kept")
    assert "Stopped before" in outcome.stdout and "Proved" not in outcome.stderr
    run_cli(*small, "--only", "tip", "--checkpoint", tmp_path / "run")
    outcome = run_cli(*small, "--time-limit", 0, "--checkpoint", tmp_path / "run", "--json")
    assert [word for word, _ in listed(outcome)] == ["tip"]
    assert json.loads(outcome.stdout)["proved"] is False


def test_files_hold_what_would_be_printed(run_cli, small, tmp_path):
    printed = run_cli(*small, "--top", 1, "--csv").stdout
    assert printed == "rank,word,score,mean\n1,cat,18,2.25\n1,cot,18,2.25\n"
    assert run_cli(*small, "--top", 1, "-o", tmp_path / "out").stdout == ""
    assert (tmp_path / "out").read_text() == printed
    run_cli(*small, "-o", tmp_path / "out.json")
    printed = run_cli(*small, "-o", tmp_path / "out", "--json").stdout
    assert (tmp_path / "out.json").read_text() == (tmp_path / "out").read_text() == printed


def test_a_ranking_that_cannot_be_saved_is_printed(run_cli, small, tmp_path, monkeypatch):
    def full(descriptor):
        raise OSError(errno.ENOSPC, "No space left on device")

    printed = run_cli(*small).stdout
    monkeypatch.setattr(os, "fsync", full)
    outcome = run_cli(*small, "-o", tmp_path / "out")
    assert (outcome.code, outcome.stdout) == (2, printed)


def test_equations_stay_text_in_a_spreadsheet(run_cli, tmp_path):
    (tmp_path / "sums").write_text("-1+2=1\n+1+2=3\n=1+2+3\n12-3=9\n")
    outcome = run_cli("openers", "--answers", tmp_path / "sums", "--csv")
    words = {row["word"] for row in csv.DictReader(outcome.stdout.splitlines())}
    assert words == {"'-1+2=1", "'+1+2=3", "'=1+2+3", "12-3=9"}


def test_exits_with_1_when_no_opener_fits(run_cli, small):
    outcome = run_cli(*small, "--max-guesses", 1, "--json")
    assert (outcome.code, json.loads(outcome.stdout)["openers"]) == (1, [])
    assert "--objective misses" in outcome.stderr
    assert "no tree fits" in run_cli(*small, "--max-guesses", 1, "--all").stdout


@pytest.mark.slow
def test_one_step_scores(run_cli):
    by_entropy = listed(run_cli(*ORIGINAL, "--by", "entropy", "--top", 2, "--json"))
    assert [(word, round(bits, 5)) for word, bits in by_entropy] == [
        ("soare", 5.88596),
        ("roate", 5.88278),
    ]
    by_largest = listed(run_cli(*ORIGINAL, "--by", "minimax", "--top", 1, "--json"))
    assert by_largest == [(word, 168) for word in ("arise", "raise", "aesir", "reais", "serai")]


def test_one_step_scores_of_chosen_words_after_moves(run_cli, small):
    chosen = (*small, "and", "YBB", "--only", "cat,chm", "--json", "--by")
    assert listed(run_cli(*chosen, "parts")) == [("chm", 4), ("cat", 2)]
    assert listed(run_cli(*chosen, "remaining")) == [("chm", 1), ("cat", 2.25)]


@pytest.mark.slow
def test_the_cost_of_hard_mode(run_cli):
    outcome = run_cli(*ORIGINAL, "--hard-cost", "SOARE")
    assert "soare  5.88596" in outcome.stdout
    assert "0.2775 bits on the second guess and affects 1,630 answers" in outcome.stdout


def test_the_cost_of_hard_mode_leaves_json_and_csv_valid(run_cli, small):
    cost = json.loads(run_cli(*small, "--hard-cost", "and", "--json").stdout)["hard_mode_cost"]
    assert (cost["opener"], cost["answers"]) == ("and", 4)
    outcome = run_cli(*small, "--hard-cost", "and", "--csv")
    assert "hard mode" in outcome.stderr and "hard mode" not in outcome.stdout


@pytest.mark.parametrize(("by", "drawn"), [("entropy", 10), ("optimal", 2)])
@pytest.mark.slow
def test_a_plot_shows_every_score_that_was_worked_out(run_cli, small, tmp_path, by, drawn):
    pytest.importorskip("matplotlib", reason='needs the "plot" extra')
    assert run_cli(*small, "--by", by, "--top", 1, "--plot", tmp_path / "plot.svg").code == 0
    assert f"{drawn} guesses by {by}" in (tmp_path / "plot.svg").read_text(encoding="utf-8")


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("--all --top 3", "--all and --top"),
        ("--csv --json", "--csv and --json"),
        ("cat", "'cat' has no feedback"),
        ("--only cab", "not an allowed guess"),
        ("--only ,", "no words to rank"),
        ("--hard-cost cab", "not an allowed guess"),
        ("--hard-cost cat cat BBB", "drop it, or the moves"),
        ("--by parts --checkpoint run", "does not search"),
        ("--checkpoint run -o ./run", "two purposes"),
        ("--checkpoint answers", "one of this command's inputs"),
        ("-o guesses", "one of this command's inputs"),
        ("--only missing.txt", "missing.txt"),
        ("--first cat --only cat", "two different words"),
        ("--pairs --all", "too many pairs"),
        ("--pairs --checkpoint run", "--points, --checkpoint"),
        ("--first cab", "not an allowed guess"),
        ("--pairs --max-guesses 1", "too few guesses are left"),
        ("--plot picture.gif", ".png or .svg"),
        ("-o .", "folder"),
    ],
)
def test_bad_usage_gets_one_line_before_any_work(run_cli, small, monkeypatch, arguments, message):
    monkeypatch.chdir(small[2].parent)
    valued = record_valuing(monkeypatch)
    outcome = run_cli(*small, *arguments.split())
    assert (outcome.code, outcome.stdout, valued) == (2, "", [])
    assert message in outcome.stderr and outcome.stderr.count("\n") == 1
    assert sorted(path.name for path in small[2].parent.iterdir()) == ["answers", "guesses"]


@pytest.mark.slow
@pytest.mark.parametrize("how", ["kill", "ctrl-c"])
def test_the_same_command_resumes(run_cli, tmp_path, monkeypatch, how):
    if how == "ctrl-c" and os.name == "nt":
        pytest.skip("Windows cannot send Ctrl-C to one process")
    game, path = thinned(5), tmp_path / "run"
    (tmp_path / "answers").write_text("\n".join(game.answers))
    command = ["openers", "--all", "--json", "--threads", "1", "--checkpoint", path]
    command += ["--answers", tmp_path / "answers", "--guesses", "answers"]
    with Popen(
        [sys.executable, "-m", "wordle_tree", *command], stdout=DEVNULL, stderr=PIPE
    ) as process:
        while process.poll() is None and not (path.exists() and path.stat().st_size > 1000):
            time.sleep(0.002)
        process.kill() if how == "kill" else process.send_signal(signal.SIGINT)
        said = process.communicate()[1]
    assert how == "kill" or (process.returncode == 130 and b"same command resumes" in said)
    kept = path.read_bytes().count(b"]")
    assert 0 < kept < len(game.guesses)
    expected = [(opener.word, opener.score) for opener in rank_openers(game, top=None)]
    valued = record_valuing(monkeypatch)
    assert listed(run_cli(*command)) == expected
    assert len(valued) == len(game.guesses) - kept
