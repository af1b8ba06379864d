"""Absurdle against a breadth-first search, and against wins that others have published."""

import json
import random
from dataclasses import replace

import pytest

from tests.search.brute import random_game, varied
from tests.search.samples import seeded
from wordle_tree import load_game
from wordle_tree.game.limits import Limits
from wordle_tree.game.rules import fits, is_legal, is_win, split
from wordle_tree.search.variants import absurdle
from wordle_tree.search.variants.absurdle import beat_absurdle


def reply(game, guess, pool):
    def preference(item):
        tiles, words = item
        return -len(words), tiles.count("G"), tiles.count("Y"), tiles.replace("G", "Z")

    return min(split(guess, pool, game.feedback).items(), key=preference)


def after(game, guess, pool, legal):
    tiles, words = reply(game, guess, pool)
    mode = "normal" if game.mode == "normal" else "strict"
    still = tuple(word for word in legal if is_legal(word, [(guess, tiles)], mode))
    return tiles, tuple(words), still


def shortest(game, pool, legal):
    level, length = {(pool, legal)}, 1
    while True:
        replies = [
            after(game, guess, words, allowed)
            for words, allowed in level
            for guess in allowed
            if guess in words or guess not in game.candidates_only
        ]
        if any(is_win(tiles) for tiles, *_ in replies):
            return length
        level, length = {tuple(state) for _, *state in replies}, length + 1


@seeded(12, times_as_many=10)
def test_the_win_is_real_and_no_shorter_one_exists(seeds, monkeypatch):
    monkeypatch.setattr(absurdle, "_WIDTHS", (1, None))
    for seed in seeds:
        chooser = random.Random(seed)
        game = replace(varied(random_game(chooser, 30, 8), chooser), safe=False)
        played = chooser.sample(game.guesses, chooser.randint(0, len(game.answers) > 1))
        line, proved = beat_absurdle(game, played, Limits())
        pool, legal = game.answers, game.vocabulary or game.guesses
        for turn, (guess, tiles) in enumerate(line[-1].moves):
            if turn == len(played):
                assert len(line) - turn == shortest(game, pool, legal), seed
            assert guess in (played if turn < len(played) else legal)
            true_tiles, pool, legal = after(game, guess, pool, legal)
            assert (tiles, len(line[turn].candidates)) == (true_tiles, len(pool))
        assert (proved, line[-1].solved) == (True, True)


@pytest.mark.parametrize(
    ("answers", "tiles"),
    [
        (["axx", "xab"], "YYB"),
        (["xab", "xxa"], "YBB"),
        (["xxa", "xxb"], "BYB"),
        (["abc", "abx"], "GGB"),
    ],
)
def test_ties_go_to_fewer_greens_then_fewer_yellows_then_less_on_the_left(answers, tiles):
    line, _ = beat_absurdle(load_game(answers=answers, guesses=["abc"]), ["abc"], Limits())
    assert line[0].moves == (("abc", tiles),)


@pytest.mark.parametrize("line", ["raise scold bungy motto", "arson plied hefty queue"])
def test_published_wins_win(line, run_cli):
    stdout = run_cli("absurdle", *line.split(), "--game", "original").stdout
    assert stdout.endswith("GGGGG  won, played\nYou won in 4 guesses.\n")


def test_the_command_proves_four(run_cli):
    code, stdout, _ = run_cli("absurdle", "--json", "--time-limit", 3600)
    result = json.loads(stdout)
    assert (code, len(result["guesses"]), result["proved"]) == (0, 4, True)


def test_the_commands_line_wins_on_the_present_lists(run_cli):
    """The line that the original lists give for this opener does not."""
    game = load_game("absurdle")
    pool = game.answers
    for guess in json.loads(run_cli("absurdle", "train", "--json").stdout)["guesses"]:
        tiles, pool = reply(game, guess, pool)
    assert is_win(tiles)


@pytest.mark.parametrize("played", [["raise"], ["raise", "clout"], ["raise", "crane"]])
def test_a_win_in_hard_mode_uses_no_letter_that_is_ruled_out(run_cli, played):
    code, stdout, stderr = run_cli("absurdle", *played, "--mode", "hard", "--json")
    win = json.loads(stdout)
    moves = list(zip(win["guesses"], win["feedback"], strict=True))
    assert (code, stderr, moves[-1][1]) == (0, "", "GGGGG")
    assert all(fits(moves[turn][0], moves[:turn]) for turn in range(len(played), len(moves)))


def test_with_no_time_a_win_is_given_and_not_called_the_shortest(run_cli):
    code, stdout, _ = run_cli("absurdle", "raise", "BBBBB", "--time-limit", 0)
    assert (code, "GGGGG" in stdout, "proved" in stdout) == (0, True, False)


@pytest.mark.parametrize(
    ("arguments", "code", "cause"),
    [
        ("raise GBBBB", 1, "answers raise with BBBBB"),
        ("BBBBB", 2, "has no guess"),
        ("raise scold bungy motto crane", 2, "was won in row 4"),
        ("raise raise --mode strict", 2, "does not allow"),
        ("--safe", 2, "drop --safe"),
    ],
)
def test_bad_moves_get_one_line(run_cli, arguments, code, cause):
    outcome = run_cli("absurdle", *arguments.split())
    assert (outcome.code, outcome.stderr.count("\n"), cause in outcome.stderr) == (code, 1, True)
