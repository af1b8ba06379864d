import json
import math
import pickle
import subprocess
import sys
from dataclasses import replace
from datetime import date, timedelta
from functools import partial

import pytest

from wordle_tree import build_tree, clock, load_game, load_tree, verify_tree
from wordle_tree.advice import day_tree as daily
from wordle_tree.advice.day_tree import day_tree, kept_day_tree
from wordle_tree.cli.options import GameOptions
from wordle_tree.errors import InputError
from wordle_tree.formats.history import add_answers, history_path
from wordle_tree.game.bundled import bundled_lists
from wordle_tree.game.days import FIRST_DAY
from wordle_tree.game.likelihood import weigh
from wordle_tree.studies.backtest import backtest

WORDS = bundled_lists("nyt-2022")[0][::40]
SMALL = load_game(answers=WORDS, guesses=["crane", "moist", "tulip"])
HISTORY = {FIRST_DAY + timedelta(days=number): word for number, word in enumerate(WORDS[::2])}
for_advice = partial(GameOptions, is_for_advice=True)
DAY = date(2021, 7, 10)
WEIGHED = weigh(SMALL, HISTORY, DAY)


@pytest.mark.parametrize("opening", [(), ("crane",), ("crane", "moist")])
def test_the_days_tree_is_exact_and_then_kept(opening):
    assert kept_day_tree(WEIGHED, opening) is None
    tree = day_tree(WEIGHED, opening)
    assert verify_tree(tree).valid
    assert tree.opening == (opening or tree.opening)
    assert tree.score.weighted_total == build_tree(WEIGHED, tree.opening).lower_bound
    assert kept_day_tree(WEIGHED, opening) == kept_day_tree(WEIGHED, tree.opening) == tree


def test_the_best_of_a_few_good_openers_is_chosen():
    game = replace(weigh(load_game(answers=WORDS), HISTORY, DAY), name="nyt-custom")
    totals = [build_tree(game, word).lower_bound for word in ("tarse", "salet", "sater")]
    assert day_tree(game).score.weighted_total == min(totals) < max(totals)


def test_where_each_opener_loses_some_words_the_one_that_loses_least_is_chosen():
    answers = bundled_lists("nyt-2022")[0][::38]
    game = load_game(answers=answers, guesses=["tarse", "salet", "sater"], max_guesses=2)
    game = replace(weigh(game, HISTORY, DAY), name="nyt-custom")
    results = [build_tree(game, word, objective="misses") for word in ("tarse", "salet", "sater")]
    safest = min(results, key=lambda result: result.lower_bound).tree
    assert safest != min(results, key=lambda result: result.tree.score.weighted_total).tree
    assert day_tree(game).opener == safest.opener


def test_a_tree_that_runs_out_of_time_is_valid_but_neither_claimed_nor_kept(home):
    game = weigh(load_game(answers=bundled_lists("nyt-2022")[0][::4]), HISTORY, DAY)
    with clock.deadline(0):
        tree = day_tree(game, ["crane"])
    assert (len(tree.paths), tree.claim.status) == (len(game.answers), "feasible")
    assert not list(home.glob("day-trees/*"))
    assert day_tree(game, ["crane"]).claim.status == "optimal"


def test_a_kept_tree_serves_no_other_game_or_opening():
    day_tree(WEIGHED, ["crane"])
    assert kept_day_tree(WEIGHED) is kept_day_tree(WEIGHED, ["moist"]) is None
    assert kept_day_tree(weigh(SMALL, HISTORY, DAY + timedelta(days=1)), ["crane"]) is None
    same_size = tuple(sorted({*WEIGHED.guesses, "plumb"} - {"tulip"}))
    assert kept_day_tree(replace(WEIGHED, guesses=same_size), ["crane"]) is None


def test_a_damaged_tree_is_built_again(home):
    tree = day_tree(WEIGHED)
    [file] = home.glob("day-trees/*")
    file.write_text(file.read_text().replace('"guess":"', '"guess":"crane","was":"', 2))
    assert kept_day_tree(WEIGHED) is None
    assert day_tree(WEIGHED) == kept_day_tree(WEIGHED) == tree


def test_old_trees_are_removed_and_an_unwritable_folder_does_no_harm(home, monkeypatch):
    monkeypatch.setattr(daily, "_TREES_KEPT", 2)
    for word in ("crane", "moist", "tulip"):
        day_tree(WEIGHED, [word])
    assert len(list(home.glob("day-trees/*"))) == 2
    (home / "file").touch()
    monkeypatch.setenv("WORDLE_TREE_HOME", str(home / "file"))
    assert day_tree(WEIGHED, ["crane"]).opener == "crane"


def test_a_later_call_is_a_lookup_without_numpy():
    add_answers(HISTORY)
    opener = day_tree(for_advice(date=str(DAY)).load(), ["crane"]).opener
    program = f"""
import sys
from wordle_tree.cli.options import GameOptions
from wordle_tree.advice.day_tree import day_tree
game = GameOptions(date="{DAY}", is_for_advice=True).load()
print(day_tree(game, ["crane"]).opener, "numpy" in sys.modules)
"""
    done = subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)
    assert done.stdout == f"{opener} False\n"


def test_only_advice_on_nyt_takes_the_kept_history_unasked(set_clock, capsys):
    set_clock(f"{DAY}T23:00-05:00")
    assert for_advice().load().weights is None
    add_answers(HISTORY)
    expected = weigh(load_game(), HISTORY, DAY)
    assert for_advice().load() == GameOptions(date="today").load() == expected
    assert f"weighed the answers for {DAY} by a history of 21" in capsys.readouterr().err
    for others in (for_advice(no_history=True), for_advice("original"), GameOptions()):
        assert others.load().weights is None
    assert for_advice(weights="usage").load() == load_game(weights="usage")
    assert load_game().weights is None


def test_options_that_contradict_each_other(run_cli):
    with pytest.raises(InputError, match="no history is kept"):
        GameOptions(date="today").load()
    with pytest.raises(InputError, match="drop --weights"):
        GameOptions(date="today", weights="usage").load()
    assert "--no-history and --date" in run_cli("next", "--date", "today", "--no-history").stderr
    history_path().write_text("?")
    with pytest.raises(InputError, match="damaged"):
        for_advice().load()
    assert for_advice(no_history=True).load().weights is None


def test_a_backtest_plays_each_days_own_tree():
    result = backtest(SMALL, HISTORY, DAY, DAY + timedelta(days=4))
    assert len(result.paths) == 5
    for day, path in result.paths.items():
        earlier = {each: word for each, word in HISTORY.items() if each < day}
        assert path == day_tree(weigh(SMALL, earlier, day)).paths[HISTORY[day]]


def test_a_backtest_finds_an_unlisted_answer_and_counts_losses():
    history = {DAY: "tulip", DAY + timedelta(days=1): "crane"}
    result = backtest(replace(SMALL, max_guesses=2), history, DAY, date.max, ["crane", "moist"])
    unlisted, first = result.paths.values()
    assert (unlisted[:2], unlisted[-1], first) == (("crane", "moist"), "tulip", ("crane",))
    assert (result.lost, result.histogram) == (1, {1: 1, len(unlisted): 1})
    assert result.mean == (len(unlisted) + 1) / 2
    assert result.standard_error == pytest.approx((len(unlisted) - 1) / 2)


def test_a_backtest_gives_the_bits_of_the_listed_answers():
    history = HISTORY | {DAY + timedelta(days=1): "tulip"}
    result = backtest(SMALL, history, str(DAY), DAY + timedelta(days=1), "crane")
    chance = WEIGHED.weight_by_answer()[HISTORY[DAY]] / sum(WEIGHED.weights)
    assert (result.bits, result.unlisted) == (pytest.approx(-math.log2(chance)), 1)
    assert pickle.loads(pickle.dumps(result)) == result
    plain = backtest(SMALL, HISTORY, DAY, opener="crane", weighed=False)
    assert plain.bits == pytest.approx(math.log2(len(WORDS)))


def test_a_backtest_plays_a_given_tree(run_cli):
    add_answers(HISTORY)
    tree = load_tree("nyt-tarse")
    result = backtest(tree.game, history_path(), DAY, tree=tree)
    assert result.paths == {day: tree.paths[word] for day, word in HISTORY.items() if day >= DAY}
    command = ["backtest", "--tree", "nyt-tarse", "--from", DAY]
    assert json.loads(run_cli(*command, "--json").stdout) == result.as_dict()
    assert "its own opener" in run_cli(*command, "crane").stderr


def test_the_backtest_command_stops_before_today(run_cli, set_clock, tmp_path):
    set_clock(f"{DAY}T12:00+00:00")
    add_answers(HISTORY)
    (tmp_path / "words.txt").write_text("\n".join(WORDS))
    command = [
        "backtest",
        "crane",
        "--answers",
        tmp_path / "words.txt",
        "--guesses",
        tmp_path / "g",
    ]
    (tmp_path / "g").write_text("crane\nmoist\ntulip\n")
    shown = json.loads(
        run_cli(*command, "--from", "2021-07-07", "--to", "2030-01-01", "--json").stdout
    )
    assert list(shown["days"]) == ["2021-07-07", "2021-07-08", "2021-07-09"]
    assert (shown["games"], shown["lost"], sum(shown["histogram"].values())) == (3, 0, 3)
    plain = build_tree(SMALL, "crane").tree.paths
    mean = sum(len(plain[word]) for day, word in HISTORY.items() if day < DAY) / 21
    assert f"Mean     {mean:.3f}" in run_cli(*command, "--no-history").stdout
    assert "no day from 2021-07-10" in run_cli(*command, "--from", DAY).stderr
    assert "--from and --to" in run_cli(*command, "--date", DAY).stderr
    add_answers({FIRST_DAY: "zzzzz"}, replace=True)
    assert f"the answer of {FIRST_DAY} is not a guess" in run_cli(*command).stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("first", "last", "most_bits"),
    [("2026-02-02", "2026-06-30", 10.0), ("2026-07-01", "2026-08-31", 10.2)],
)
def test_the_model_predicts_the_real_answers(shared_data, first, last, most_bits):
    tree = load_tree("nyt-tarse")
    result = backtest(tree.game, shared_data / "real-answers.txt", first, last, tree=tree)
    assert (result.unlisted, result.bits < most_bits) == (0, True)


@pytest.mark.slow
def test_the_days_trees_beat_the_plain_one_on_the_real_answers(shared_data):
    days = load_game(), shared_data / "real-answers.txt", "2026-08-01", "2026-08-31", "tarse"
    result = backtest(*days)
    assert (len(result.paths), result.lost) == (31, 0)
    assert result.mean < backtest(*days, weighed=False).mean
