"""Hints, checks and traps: exact, and free of spoilers."""

import json
import random
import re
from dataclasses import replace
from itertools import product

import pytest

from tests.advice.test_advice import random_position
from tests.search import brute
from wordle_tree import Adviser, InputError, NoWordFitsError, feedback, load_game

ORIGINAL = load_game("original")
HARD = replace(ORIGINAL, mode="hard")
CRANE = [("crane", "BBYBB")]


@pytest.fixture(scope="module")
def adviser():
    return Adviser(ORIGINAL, time_limit=None)


def test_a_check_has_the_published_cost_and_the_reviews_skill(adviser):
    check = adviser.check(CRANE, "MOIST")
    assert (check.guess, check.legal, check.fits, check.proved) == ("moist", True, False, True)
    assert check.cost == pytest.approx((373 - 358) / 134)
    assert check.skill == adviser.review("crane moist awful", familiar=False).moves[1].skill
    assert adviser.advise(CRANE, word="moist").check == check
    assert (adviser.check(CRANE, "silty").cost, adviser.check(CRANE, "awful").fits) == (0, True)


def test_a_word_that_cannot_be_played_has_a_reason_and_no_figures():
    adviser = Adviser(HARD, rejected="awful")
    checks = [adviser.check(CRANE, word) for word in ("moist", "awful", "zzzzz")]
    assert [check.reason for check in checks] == ["breaks-hard-mode", "rejected", "not-a-guess"]
    assert {(check.legal, check.cost, check.skill) for check in checks} == {(False, None, None)}


def test_each_level_of_a_hint_adds_to_the_last(adviser):
    first, second, third = (adviser.hint(CRANE, level) for level in (1, 2, 3))
    assert (first.remaining, first.trap, first.probe, first.letters) == (134, False, True, None)
    assert (len(second.letters), second.first_letter) == (3, None)
    assert set(second.letters) < set("silty")
    assert third == replace(second, first_letter="s")
    with pytest.raises(InputError, match="level"):
        adviser.hint(CRANE, 4)


@pytest.mark.parametrize("seed", range(80))
def test_traps_and_checks_match_brute_force(seed):
    game, moves, rest = random_position(seed)
    adviser, whole = Adviser(game, time_limit=None), sum(rest.weights)
    losers = [word for word in rest.answers if brute.least_missed(rest, word)]
    is_trap = bool(losers) and not brute.least_missed(rest)
    advice = adviser.advise(moves)
    assert advice.trap == adviser.hint(moves).trap == is_trap
    assert advice.trap_guess in (losers if is_trap else [None])
    word = random.Random(seed).choice(rest.guesses)
    check, missed = adviser.check(moves, word), brute.least_missed(rest, word)
    assert (1 - check.chance) * whole == pytest.approx(missed)
    assert (1 - check.best_chance) * whole == pytest.approx(brute.least_missed(rest))
    assert sum(map(rest.weight_by_answer().get, check.loses)) == missed
    if not missed:
        assert check.proved
        assert check.cost * whole == pytest.approx(brute.best(rest, word)[0] - brute.best(rest)[0])


@pytest.mark.parametrize("seed", range(30))
def test_counting_hides_no_trap_that_the_search_would_find(seed):
    """Families in normal mode, under the least limit that still always wins."""
    chooser = random.Random(seed)
    words = ["".join(each) for each in product("bchmr", "ao", "tn")]
    probes = ["".join(chooser.sample("bchmraotn", 3)) for _ in range(4)]
    game = load_game(answers=chooser.sample(words, 9), guesses=[*probes, "zzz"], max_guesses=2)
    while brute.least_missed(game):
        game = replace(game, max_guesses=game.max_guesses + 1)
    adviser = Adviser(replace(game, max_guesses=game.max_guesses + 1), time_limit=None)
    losers = [word for word in game.answers if brute.least_missed(game, word)]
    assert adviser.advise("zzz BBB").trap == bool(losers)


def test_next_warns_of_a_trap_and_says_what_a_word_loses(run_cli):
    arguments = ("next", "batch", "BGGGG", "--game", "original", "--word", "patch")
    arguments += ("--max-guesses", 4, "--time-limit", 600)
    said = json.loads(run_cli(*arguments, "--json").stdout)
    assert (said["trap"], said["trap_pattern"], said["chance"]) == (True, "_atch", 1)
    assert said["check"]["chance"] < said["check"]["best_chance"] == 1
    assert set(said["check"]["loses"]) < set(said["candidates"])
    text = run_cli(*arguments).stdout
    assert all(part in text for part in ("Trap      _ATCH", "cuts your chance", "Loses "))


def test_a_family_in_hard_mode_is_a_trap_even_on_a_tree():
    game = load_game(answers=["bat", "cat", "hat", "mat"], guesses=["bch"], max_guesses=3)
    assert Adviser(game).advise().trap is not True
    advice = Adviser(replace(game, mode="hard")).advise()
    assert (advice.trap, advice.trap_pattern) == (True, "_at")


def named(text):
    """The legal words in the text, but for the names of the output's own fields."""
    fields = {"check", "false", "guess", "legal", "probe", "skill"}
    return set(re.findall(r"\b[a-z]{5}\b", text.lower())).intersection(ORIGINAL.guesses) - fields


@pytest.mark.parametrize("mode", ["normal", "hard"])
@pytest.mark.parametrize("answer", ["hatch", "month", "guano"])
def test_no_hint_names_a_word_that_was_not_typed(run_cli, answer, mode):
    """Down to one candidate, and past the list."""
    guesses = {"hatch": "latch match patch batch watch", "month": "salet north", "guano": "piano"}
    moves = []
    for guess in guesses[answer].split():
        moves += [guess, feedback(guess, answer)]
        arguments = ("hint", *moves, "--game", "original", "--mode", mode, "--time-limit", 0.2)
        for others in (("--word", "catch"), ("--word", "montx", "--json")):
            code, stdout, stderr = run_cli(*arguments, "--level", 3, *others)
            assert code == 0
            assert named(stdout + stderr) <= named(" ".join([*moves, *others]))


@pytest.mark.parametrize(
    "moves", ["montx BBBBB", "crane GGGGY", "BBBBY GGGGY", "BBBBY crane BBBBB", "BBBBY YGBGG"]
)
def test_nor_does_an_error_or_feedback_alone(run_cli, moves):
    _, stdout, stderr = run_cli("hint", *moves.split(), "--game", "original", "--mode", "hard")
    assert named(stdout + stderr) - {"error", "green"} <= named(moves)


@pytest.mark.parametrize("moves", ["salet BBBBY north YGBGG", "world GGBGG", "light BGGGG"])
def test_no_hint_spells_the_answer(adviser, moves):
    hint, advice = adviser.hint(moves, 3), adviser.advise(moves)
    shown = {*"".join(guess for guess, _ in advice.moves), *hint.letters, hint.first_letter}
    assert advice.probe or not shown >= set(advice.guess)
    assert advice.probe == bool(hint.letters)


def test_a_hint_says_when_a_win_is_no_longer_certain(run_cli):
    moves = ["light", "BGGGG", "might", "BGGGG", "night", "BGGGG", "sight", "BGGGG"]
    hint, advice = (json.loads(run_cli(name, *moves, "--json").stdout) for name in ("hint", "next"))
    assert hint["chance"] == advice["chance"] < 1
    text = run_cli("hint", *moves).stdout
    assert f"no longer certain: your chance is {hint['chance']:.0%}" in text
    assert "Trap" not in text


def test_under_safe_a_guess_is_graded_by_the_legal_words_that_it_gives_up(run_cli):
    asked = ["hint", "--safe", "carte", "BBBBB", "spunk", "YBBBB", "--word", "bliss"]
    check = json.loads(run_cli(*asked, "--json").stdout)["check"]
    assert (check["lost"], check["best_lost"]) == (5, 0)
    assert check["skill"] < 50
    text = " ".join(run_cli(*asked).stdout.split())
    assert "can lose to 5 words" in text and "remains certain" not in text


@pytest.mark.slow
def test_a_review_of_a_lost_safe_game_blames_the_choice(run_cli):
    text = run_cli(
        *["review", "--safe", "carte", "spunk", "bliss", "hills", "fills", "gills", "jills"]
    ).stdout
    assert "Row 3: BLISS gave up the sure win for 5 legal words" in text
    assert "bad luck" not in text


def test_a_hint_keeps_the_advised_word_out_of_its_errors(adviser):
    with pytest.raises(NoWordFitsError) as refusal:
        adviser.hint("BBBBY GGGGY")
    assert (refusal.value.word, refusal.value.row) == (None, 2)
