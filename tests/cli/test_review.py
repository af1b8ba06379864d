import json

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
    assert moves[0].keys() >= {"guess", "best_guess", "luck"}


def test_the_sum_is_shown_and_only_unproved_figures_are_marked(run_cli):
    proved = run_cli("review", "salet", "north", "month", *ORIGINAL).stdout
    assert "3 guesses = 3.42 with the best play + 0.00 for your choices - 0.42 for good" in proved
    assert "*" not in proved
    hurried = run_cli("review", "qajaq", "month", *ORIGINAL, "--time-limit", 0).stdout
    assert hurried.splitlines()[1].endswith("*")


def test_a_needless_risk_is_named(run_cli):
    played = ["salet", "share", "share", "share", "shade", "shame"]
    assert "SHADE cut the chance of winning" in run_cli("review", *played, *ORIGINAL).stdout


def test_an_unknown_word_is_bad_usage(run_cli):
    code, _, stderr = run_cli("review", "crnae", "light")
    assert (code, "did you mean crane" in stderr) == (2, True)
