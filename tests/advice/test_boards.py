"""Several boards: small games against brute force, and the commands."""

import io
import itertools
import json
import math
import random
from dataclasses import replace
from fractions import Fraction
from functools import cache, reduce

import pytest

from tests.search.brute import random_game, varied
from tests.search.samples import seeded
from wordle_tree import InputError, load_game
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.rules import respond, split
from wordle_tree.search.variants import boards as search
from wordle_tree.studies.boards import BoardsAdviser


def advise(game, boards, rows=(), **settings):
    adviser = BoardsAdviser(game, boards, time_limit=None)
    position = reduce(lambda position, row: position.after(*row), rows, adviser.start)
    return adviser.advise(position, **settings)


def open_boards(advice):
    return tuple(board.candidates for board in advice.position.unsolved)


def brute_means(game):
    """For some boards and a guess, the least mean of a play that always wins, or infinity."""
    weights = {word: max(1, weight) for word, weight in game.weight_by_answer().items()}

    def chance(part, words):
        return Fraction(sum(map(weights.get, part)), sum(map(weights.get, words)))

    def after(boards, guess, left):
        mean = 1
        for parts in itertools.product(*(split(guess, b, game.feedback).values() for b in boards)):
            unsolved = tuple(sorted(tuple(part) for part in parts if part != [guess]))
            mean += math.prod(map(chance, parts, boards)) * least(unsolved, left - 1)
        return mean

    @cache
    def least(boards, left):
        if not boards or not left:
            return math.inf if boards else 0
        return min(after(boards, guess, left) for guess in game.vocabulary or game.guesses)

    return after


def small_positions(seeds):
    for seed in seeds:
        chooser = random.Random(seed)
        game, boards = varied(random_game(chooser, 6, 4), chooser), chooser.choice([2, 2, 3])
        game = replace(game, mode="normal", safe=False, max_guesses=boards + chooser.randint(1, 3))
        answers = chooser.choices(game.answers, k=boards)
        guesses = chooser.choices(game.guesses, k=boards - 2 or chooser.randint(0, 1))
        rows = [
            (g, tuple(respond(g, answer, game.feedback) for answer in answers)) for g in guesses
        ]
        yield game, boards, rows


@seeded(25)
@pytest.mark.parametrize("width", [1, 8])
def test_proved_advice_is_the_best_and_small_games_are_proved(seeds, width, monkeypatch):
    monkeypatch.setattr(search, "_EXACT", replace(search._EXACT, width=width))
    sources = set()
    for game, boards, rows in small_positions(seeds):
        advice = advise(game, boards, rows)
        unsolved, after = open_boards(advice), brute_means(game)
        if not unsolved:
            continue
        means = {
            w: after(unsolved, w, advice.position.guesses_left)
            for w in game.vocabulary or game.guesses
        }
        sources.add(advice.source)
        if min(means.values()) == math.inf:
            assert advice.source != "search"
        elif game.candidates_only and len(unsolved) > 1:
            assert advice.source in ("known", "estimate")
            assert advice.guess not in set(game.candidates_only).difference(*unsolved)
        else:
            assert advice.proved
            assert means[advice.guess] - min(means.values()) < 2e-11  # Closer means are ties.
            assert advice.mean is None or advice.mean == pytest.approx(means[advice.guess])
    assert sources >= {"known", "search"}


def gaps_of_estimates(seeds):
    """How far each unproved mean is above the least that its guess allows."""
    for game, boards, rows in small_positions(seeds):
        game = replace(game, max_guesses=20)
        advice = advise(game, boards, rows)
        if advice.source == "estimate":
            assert not advice.proved
            unsolved = open_boards(advice)
            yield advice.mean - brute_means(game)(unsolved, advice.guess, 9)


@seeded(10)
def test_a_search_that_runs_out_of_steps_is_narrowed_and_never_too_hopeful(seeds, monkeypatch):
    monkeypatch.setattr(search, "_EXACT", replace(search._EXACT, steps=0))
    gaps = list(gaps_of_estimates(seeds))
    assert -1e-9 < min(gaps) <= sum(gaps) / len(gaps) < 0.01


@seeded(10)
def test_play_outs_come_close_to_the_exact_mean(seeds, monkeypatch):
    monkeypatch.setattr(search, "_EXACT", replace(search._EXACT, combinations=0))
    monkeypatch.setattr(search, "_NARROWED", ())
    gaps = list(gaps_of_estimates(seeds))
    assert -0.1 < min(gaps) <= sum(gaps) / len(gaps) < 0.15


@seeded(6)
def test_probes_beyond_the_leaders_are_searched(seeds, monkeypatch):
    """A family needs probes, and a width of 1 leaves nearly all of them to the bound."""
    monkeypatch.setattr(search, "_EXACT", replace(search._EXACT, width=1))
    advised_probes = 0
    for seed in seeds:
        chooser = random.Random(seed)
        answers = [first + "at" for first in "bchmr"] + ["bot"]
        probes = ["".join(chooser.sample("bchmro", 3)) for _ in range(5)]
        weights = {word: chooser.randint(1, 1 + 3 * (seed % 2)) for word in answers}
        game = load_game(answers=answers, guesses=probes, weights=weights, max_guesses=5)
        advice, after = advise(game, 2), brute_means(game)
        means = {word: after(open_boards(advice), word, 5) for word in game.guesses}
        assert (advice.proved, means[advice.guess]) == (True, min(means.values()))
        assert advice.mean == pytest.approx(means[advice.guess])
        advised_probes += advice.guess in probes
    assert advised_probes


def test_the_mean_of_a_game_that_may_be_lost_counts_only_guesses():
    words = ["bat", "cat", "hat", "mat", "rat"]
    advice = advise(load_game(answers=words, max_guesses=2), 2)
    assert (advice.source, advice.mean) == ("estimate", pytest.approx(3.8, abs=0.15))


def test_ctrl_c_during_the_search_ends_the_move(monkeypatch):
    def interrupt(*_):
        raise KeyboardInterrupt

    monkeypatch.setattr("wordle_tree.search.threads.Search._watch", interrupt)
    with pytest.raises(KeyboardInterrupt):
        advise(load_game(answers=["bat", "cat", "hat"]), 2)


def test_runners_up_are_no_better_than_a_proved_guess():
    game = load_game(answers=["bat", "cat", "hat", "mat", "rat"], guesses=["bch", "mmr", "bcm"])
    advice, after = advise(game, 2, runners_up=3), brute_means(game)
    assert advice == replace(advise(game, 2), runners_up=advice.runners_up)
    assert len({advice.guess, *dict(advice.runners_up)}) == 4
    for word, mean in advice.runners_up:
        assert mean + 1e-9 >= after(open_boards(advice), word, 6) >= advice.mean - 1e-9


def test_a_probe_can_be_proved_best():
    game = load_game(answers=["bat", "cat", "hat", "mat", "rat"], guesses=["bch", "mmr", "bcm"])
    advice = advise(replace(game, max_guesses=7), 2)
    assert (advice.guess in ("bch", "bcm"), advice.proved) == (True, True)


@pytest.mark.parametrize("change", [{"mode": "hard"}, {"safe": True}])
def test_what_needs_one_board_is_refused(change):
    with pytest.raises(InputError, match="one board only"):
        BoardsAdviser(replace(load_game(answers=["cat"]), **change), 2)


TWO = ("--boards", 2, "--game", "original")


def advice_for(run_cli, *moves):
    code, stdout, stderr = run_cli("next", *TWO, *moves, "--json")
    assert code == 0, stderr
    return json.loads(stdout)


def test_typed_and_pasted_rows_give_the_same_advice(run_cli):
    typed = advice_for(run_cli, "crane", "BBYBB/GGBGG")
    assert advice_for(run_cli, "crane", "⬜⬜🟨⬜⬜ 🟩🟩⬜🟩🟩") == typed
    assert (typed["guess"], typed["source"], typed["guesses_left"]) == ("crone", "known", 6)
    assert [board["remaining"] for board in typed["boards"]] == [134, 1]


def test_a_solved_first_board_is_not_taken_for_an_option(run_cli):
    advice = advice_for(run_cli, "crane", "GGGGG/BBYBB", "moist", "-/BBBBB")
    assert [board["remaining"] for board in advice["boards"]] == [0, 21]


def test_by_default_only_words_that_quordle_accepts_are_advised(run_cli):
    accepted = load_game("original").guesses
    assert json.loads(run_cli("next", "--boards", 4, "--json").stdout)["guess"] in accepted
    rows = ("lanky", "BGGGG/GGGGG")
    said = json.loads(run_cli("next", "--boards", 2, *rows, "--json").stdout)
    assert "janky" in load_game().answers
    assert {said["guess"], *said["boards"][0]["candidates"]} <= set(accepted)


def test_a_rejected_word_is_neither_advised_nor_an_answer(run_cli):
    rows = ("crane", "BBYBB/GGBGG")
    advice = advice_for(run_cli, *rows, "--reject", "crone", "--time-limit", 0)
    assert advice["boards"][1]["widened"]
    assert "crone" not in (advice["guess"], *advice["boards"][1]["candidates"])
    assert advice_for(run_cli, "--reject", "salet", "--time-limit", 0)["guess"] != "salet"


def test_unlisted_words_are_weighed_by_how_common_they_are(run_cli):
    rows = ("crate", "BYBBY/BYBBY", "opsin", "YBGBB/YBGBB", "--reject", "loser")
    advice, usage = advice_for(run_cli, *rows), usage_weights()
    weights = [usage[word] for word in advice["boards"][0]["candidates"]]
    assert weights == sorted(weights, reverse=True) != sorted(weights)
    assert advice["mean"] < 2 + 2 * (1 - 1 / len(weights))


def test_list_fits_the_screen_and_more_compares_guesses(run_cli, monkeypatch):
    monkeypatch.setenv("LINES", "24")
    monkeypatch.setattr("sys.stdin", io.StringIO("list\ncrane bbybb/ggggg\nmore\nhint\n"))
    _, stdout, stderr = run_cli("play", *TWO, "--time-limit", 600)
    assert len(stdout.split("SALET> ")[1].splitlines()) < 24
    assert "Instead " in stdout
    assert "one board only" in stderr


def test_the_last_board_gets_the_solvers_guess(run_cli):
    advice = advice_for(run_cli, "crane", "BBYBB/GGGGG", "--time-limit", 600)
    assert (advice["guess"], advice["proved"], advice["mean"]) == ("silty", True, 358 / 134)


def test_an_opening_is_followed_and_then_left(run_cli):
    opener = ("--opener", "adieu,story", "--time-limit", 0)
    assert advice_for(run_cli, *opener, "BBBBB/YBBBB")["guess"] == "story"
    advice = advice_for(run_cli, *opener, "BBBBB/YBBBB", "BBYBB/BBBBB")
    assert [move["guess"] for move in advice["moves"]] == ["adieu", "story"]
    assert advice["source"] != "opening"


@pytest.mark.parametrize(
    ("moves", "code", "cause"),
    [
        (["crane", "BBYBB"], 2, "1 board"),
        (["--opener", "crane,moist", "--max-guesses", 1], 2, "the game allows"),
        (["--word", "crane"], 2, "drop --boards or --word"),
        (["crane"], 2, "needs feedback"),
        (["crane", "BBYBB/-"], 2, "board 2 is not solved"),
        (["crane", "BBYBB/GGGGY"], 1, "on board 2"),
        (["crane", "GGGGG/GGGGG", "BBBBB/BBBBB"], 2, "every board is solved"),
    ],
)
def test_bad_rows_get_one_line(run_cli, moves, code, cause):
    outcome = run_cli("next", *TWO, *moves)
    assert (outcome.code, outcome.stderr.count("\n"), cause in outcome.stderr) == (code, 1, True)


@pytest.mark.parametrize(
    "answers",
    [
        "cigar,aahed",
        pytest.param("cigar,rebut,sissy,humph,awake,blush,focal,cigar", marks=pytest.mark.slow),
    ],
)
def test_whole_games_are_won_even_with_unlisted_or_repeated_answers(run_cli, answers):
    boards = answers.count(",") + 1
    settings = ("--game", "original", "--time-limit", 600, "--max-guesses", 20)
    code, stdout, _ = run_cli("play", "--boards", boards, *settings, "--answer", answers)
    assert (code, "Every board is solved" in stdout) == (0, True)
    assert all(word.upper() in stdout for word in answers.split(","))


def test_a_conversation_survives_mistakes(run_cli, monkeypatch):
    lines = [
        "u",
        "help",
        "crane",
        "bbb",
        "ggbgg/bbybb",
        "undo",
        "crane ggbgg/ggggg",
        "l",
        "ggggg/-",
    ]
    monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(lines)))
    code, stdout, stderr = run_cli("play", *TWO)
    assert (code, stderr.count("Try again")) == (0, 1)
    assert "nothing to undo" in stdout
    assert stdout.endswith(" 2  CRONE  GGGGG /   -\nEvery board is solved in 2 guesses.\n")
