import csv
import datetime
import io
import json

import pytest

from wordle_tree.formats.storage import KeptGame, keep

ORIGINAL = ("--game", "original")


def test_json(run_cli):
    code, stdout, _ = run_cli("review", "salet", "north", "MONTH", *ORIGINAL, "--json")
    moves = json.loads(stdout)["moves"]
    assert code == 0
    assert [(move["feedback"], move["remaining"], move["cost"]) for move in moves] == [
        ("BBBBY", 2315, 0),
        ("YGBGG", 86, 0),
        ("GGGGG", 1, 0),
    ]
    assert moves[0].keys() >= {"guess", "best_guess", "luck", "skill", "luck_score", "best_line"}


def test_the_sum_is_shown_and_only_unproved_figures_are_marked(run_cli):
    proved = run_cli("review", "salet", "north", "month", *ORIGINAL).stdout
    assert "3 guesses = 3.42 with the best play + 0.00 for your choices - 0.42 for good" in proved
    assert "Won in 3. Skill 99" in proved
    assert "Skill, Cost " in proved
    assert not any("*" in line for line in proved.splitlines()[2:7])
    hurried = run_cli("review", "qajaq", "month", *ORIGINAL, "--time-limit", 0).stdout
    assert "*" in hurried.splitlines()[1]


def test_a_needless_risk_is_named(run_cli):
    played = ["salet", "share", "share", "share", "shade", "shame"]
    assert "SHADE cut the chance of winning" in run_cli("review", *played, *ORIGINAL).stdout


@pytest.fixture
def month(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "words.txt").write_text("light might night right sight crane")
    (tmp_path / "games.txt").write_text(
        "2026-03-04 crane\n2026-03-01 crane light might night right\n"
        "2026-03-02 light might\n2026-03-03 crane night\n"
    )
    return "--answers", "words.txt", "--guesses", "answers", "--max-guesses", 4


def test_a_file_of_games_in_order_of_date(run_cli, month):
    said = json.loads(run_cli("review", "--file", "games.txt", *month, "--json").stdout)
    assert [(game["score"], game["lost"]) for game in said["games"]] == [
        (5, 1),
        (2, 0),
        (2, 0),
        (1, 0),
    ]
    assert (said["mean"], said["lost"], said["trend"]["later"]["mean"]) == (2.5, 1, 1.5)
    assert said["optimal_mean"] + said["cost"] - said["luck"] == pytest.approx(2.5)
    text = run_cli("review", "--file", "games.txt", *month).stdout
    assert all(part in text for part in ("4 games, 1 lost", "Mean 2.50 =", "Trend", "habits"))


def test_csv_has_a_row_for_each_guess_and_a_plot_is_drawn(run_cli, month, tmp_path):
    pytest.importorskip("matplotlib")
    stdout = run_cli("review", "--file", "games.txt", *month, "--csv", "--plot", "month.svg").stdout
    rows = list(csv.DictReader(stdout.splitlines()))
    assert [row["game"] for row in rows] == list("111122334")
    assert (rows[0]["date"], rows[0]["answer"], rows[0]["guess"]) == (
        "2026-03-01",
        "right",
        "crane",
    )
    assert "4 games. Mean 2.50" in (tmp_path / "month.svg").read_text()


def test_an_equation_stays_text_in_csv(run_cli, tmp_path):
    (tmp_path / "sums.txt").write_text("-1+2=1\n1+9=10\n")
    stdout = run_cli("review", "--answers", tmp_path / "sums.txt", "--csv", "--", "-1+2=1").stdout
    assert next(csv.DictReader(stdout.splitlines()))["guess"] == "'-1+2=1"


def test_each_game_is_weighed_by_the_days_before_it(run_cli, month, tmp_path):
    (tmp_path / "past.txt").write_text("2026-03-02 might\n")
    (tmp_path / "games.txt").write_text("2026-03-02 might\n2026-03-03 might\n")
    arguments = ("--file", "games.txt", "--history", "past.txt", *month, "--json")
    fresh, used = json.loads(run_cli("review", *arguments).stdout)["games"]
    assert used["cost"] > fresh["cost"]


def test_kept_games_are_reviewed_each_under_its_own_rules(run_cli):
    assert "play has kept no such game" in run_cli("review", *ORIGINAL).stderr
    for day, mode in enumerate(["normal", "hard", "hard"], 1):
        keep(KeptGame(datetime.date(2026, 3, day), "original", mode, 6, (("salet", "GGGGG"),)))
    options = (*ORIGINAL, "--json", "--time-limit", 0)
    games = json.loads(run_cli("review", *options).stdout)["games"]
    assert [game["date"] for game in games] == ["2026-03-01", "2026-03-02", "2026-03-03"]
    assert json.loads(run_cli("review", *options, "--last", 1).stdout)["date"] == "2026-03-03"
    assert (
        json.loads(run_cli("review", *options, "--mode", "normal").stdout)["date"] == "2026-03-01"
    )


@pytest.mark.parametrize(
    ("lines", "arguments", "message"),
    [
        ("\nlight crane light", (), "games.txt, line 2: the game was won in row 1"),
        ("crane", ("crane",), "not both"),
        ("crane", ("--csv", "--json"), "contradict"),
        ("crane", ("--plot", "games.txt"), "games.txt"),
    ],
)
def test_a_fault_is_named_and_the_file_is_kept(run_cli, month, tmp_path, lines, arguments, message):
    (tmp_path / "games.txt").write_text(lines)
    code, stdout, stderr = run_cli("review", "--file", "games.txt", *month, *arguments)
    assert (code, stdout, message in stderr) == (2, "", True)
    assert (tmp_path / "games.txt").read_text() == lines


def test_an_unknown_word_is_bad_usage(run_cli):
    code, _, stderr = run_cli("review", "crnae", "light")
    assert (code, "did you mean crane" in stderr) == (2, True)


@pytest.mark.parametrize(("age", "is_that_day"), [(1, True), (500, False)])
def test_only_a_recent_answer_dates_a_game(run_cli, month, tmp_path, age, is_that_day):
    day = datetime.date.today() - datetime.timedelta(age)
    (tmp_path / "past.txt").write_text(f"{day} might\n")
    arguments = ("review", "might", "--history", "past.txt", *month, "--json")
    found, then, now = (
        json.loads(run_cli(*arguments, *date).stdout)
        for date in ((), ("--date", day), ("--date", "today"))
    )
    assert then["cost"] < now["cost"]
    assert found["cost"] == (then if is_that_day else now)["cost"]
    assert found["date"] == (str(day) if is_that_day else None)


def test_a_puzzle_number_dates_a_game(run_cli, month):
    said = run_cli("review", "Wordle 681 1/4\n🟩🟩🟩🟩🟩 MIGHT", *month, "--json").stdout
    assert json.loads(said)["date"] == "2023-05-01"


def test_each_game_of_a_log_is_graded_by_its_own_settings(run_cli, month, tmp_path):
    (tmp_path / "past.txt").write_text("2026-03-01 night\n")
    usual = {"date": "2026-03-02", "guesses": ["light", "might"], "answer": "might"}
    usual |= {"feedback": ["BGGGG", "GGGGG"], "best": "crane", "review": {"guess": "sight"}}
    usual |= {"game": "words", "mode": "normal", "vocabulary": "all", "safe": False}
    usual |= {"within": None, "max_guesses": 4, "history": False}
    changes = {
        ("--no-history",): {},
        ("--no-history", "--mode", "strict"): {"mode": "strict"},
        ("--no-history", "--max-guesses", 2): {"max_guesses": 2},
        ("--history", "past.txt"): {"history": True},
    }
    games = [usual | change for change in changes.values()]
    (tmp_path / "log.json").write_text(json.dumps({"version": 1, "games": games}))
    arguments = ("review", *month, "--json")
    said = json.loads(run_cli(*arguments, "--file", "log.json", "--history", "past.txt").stdout)
    (tmp_path / "games.txt").write_text("2026-03-02 light might\n" * 2)
    for flags, graded in zip(changes, said["games"], strict=True):
        by_options = json.loads(run_cli(*arguments, "--file", "games.txt", *flags).stdout)
        assert graded == by_options["games"][0]
    assert len({json.dumps(game["moves"]) for game in said["games"]}) == len(changes)


def test_a_game_of_a_log_keeps_its_own_aim(run_cli, month, tmp_path, monkeypatch):
    games = [{"guesses": ["light", "might"], "within": within} for within in (2, None)]
    (tmp_path / "log.json").write_text(json.dumps(games))
    arguments = ("review", "--file", "log.json", *month, "--json")
    aimed, plain = json.loads(run_cli(*arguments).stdout)["games"]
    assert aimed != plain
    monkeypatch.setattr("sys.stdin", io.StringIO())
    run_cli("play", *month, "--within", 2, "--remember")
    assert json.loads(run_cli(*arguments).stdout)["games"] == [aimed, plain]


def test_a_game_may_name_its_own_lists(run_cli, tmp_path):
    (tmp_path / "log.json").write_text('{"guesses": ["salet", "month"], "game": "original"}')
    said = json.loads(run_cli("review", "--file", tmp_path / "log.json", "--json").stdout)
    assert said["games"][0]["moves"][0]["remaining"] == 2315


def test_a_file_that_the_page_of_release_3_saved(run_cli, month, tmp_path):
    (tmp_path / "games.txt").write_text(
        "2026-03-01 light might\n2026-03-01 crane\n2026-03-02 crane light might night right\n"
        "2026-03-03 crane BBBBB light BGGGG light BGGGG light BGGGG\n2026-03-04 lihgt might\n"
        "2026-03-05 light crane light\n"
    )
    code, stdout, stderr = run_cli("review", "--file", "games.txt", *month, "--json")
    assert (code, [game["score"] for game in json.loads(stdout)["games"]]) == (0, [2, 1, 5, 5])
    assert "left out games.txt, line 5: 'lihgt'" in stderr
    assert "left out games.txt, line 6: the game was won in row 1" in stderr


def test_the_remembered_mode_is_followed_and_said(run_cli, month, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO())
    run_cli("play", *month, "--mode", "hard", "--remember")
    code, _, stderr = run_cli("review", "light", "crane", "night", *month)
    assert (code, "remembered --mode hard" in stderr, "hard mode does not" in stderr) == (2, 1, 1)
    assert run_cli("review", "light", "crane", "night", *month, "--mode", "normal").code == 0


def test_the_habits_shown_add_up_to_the_cost_of_the_choices(run_cli, tmp_path):
    words = [f"{a}{b}t" for a in "bchm" for b in "aou"]
    (tmp_path / "words.txt").write_text(" ".join(words))
    (tmp_path / "more.txt").write_text("bch aou " + " ".join(c * 3 for c in "bchmaou"))
    games = [f"{c * 3} {' '.join(words[n : n + 3])}" for n, c in enumerate("bchmaou")]
    (tmp_path / "games.txt").write_text("\n".join(games))
    lists = ("--answers", tmp_path / "words.txt", "--guesses", tmp_path / "more.txt")
    arguments = ("review", "--file", tmp_path / "games.txt", *lists, "--max-guesses", 4)
    said, text = json.loads(run_cli(*arguments, "--json").stdout), run_cli(*arguments).stdout
    rows = text[text.index("Costliest") :].split("\n\n")[0].splitlines()[1:]
    assert sum(habit["cost"] for habit in said["habits"]) == pytest.approx(said["cost"])
    assert sum(float(row.split()[-1]) for row in rows) == pytest.approx(said["cost"], abs=0.004)
    assert rows[-1].startswith("All other choices")


@pytest.mark.parametrize(
    ("limit", "moves"), [(0, ("salet", "GGGGG")), (6, ("zzzzz", "GGGGG")), (6, ("salet", "GGGGY"))]
)
def test_a_damaged_kept_game_is_named_and_the_others_are_reviewed(run_cli, home, limit, moves):
    keep(KeptGame(datetime.date(2026, 3, 1), "original", "normal", 6, (("salet", "GGGGG"),)))
    keep(KeptGame(datetime.date(2026, 3, 2), "original", "normal", limit, (moves,)))
    code, stdout, stderr = run_cli("review", *ORIGINAL, "--time-limit", 0)
    assert (code, "Won in 1" in stdout, max((home / "games").iterdir()).name in stderr) == (0, 1, 1)


def test_the_terms_of_a_printed_sum_add_up_exactly(run_cli, tmp_path):
    (tmp_path / "games.txt").write_text("crane moist awful\nsalet crony")
    stdout = run_cli("review", "--file", tmp_path / "games.txt", "--game", "original").stdout
    line = "Mean 2.50 = 3.42 with the best play + 0.25 for your choices - 1.17 for good luck"
    assert line in stdout
