from dataclasses import replace

import pytest

from wordle_tree.advice.adviser import next_move, review_game
from wordle_tree.errors import NoWordFitsError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.rules import feedback, split
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.search.solver import build_tree

RUDE = min(word for word in offensive_words() if len(set(word)) == len(word) == 5)
NEAR = [digit + RUDE[1:] for digit in "123"]
"""Clean words that only the first letter tells from the offensive one."""


def exact(moves, game, **settings):
    return next_move(moves, game, time_limit=None, **settings)


def named(advice):
    others = (other.guess for other in advice.runners_up)
    return {advice.guess, *advice.candidates, *advice.unlisted, *others}


def test_the_best_probe_is_passed_over_unless_every_word_is_allowed():
    answers = [letter + word for letter, word in zip(RUDE, ["9999"] * 5, strict=True)]
    game = load_game(answers=answers, guesses=[RUDE])
    assert exact((), game, allow_offensive=True).guess == RUDE
    assert RUDE not in named(exact((), game, runners_up=5))
    assert exact((), game, opener=RUDE).guess == RUDE
    grade = review_game(answers[:2], game).moves[0]
    assert RUDE not in (grade.best_guess, grade.best_familiar, *grade.best_line)


def test_an_offensive_answer_is_played_only_where_it_may_be_the_answer():
    answers = [RUDE, *(letter + "9999" for letter in RUDE)]
    game = load_game(answers=answers, guesses=["zzzz9"])
    assert exact("zzzz9 BBBBG", game, allow_offensive=True).guess == RUDE
    assert RUDE not in named(exact("zzzz9 BBBBG", game, runners_up=5))
    assert exact("zzzz9 BBBBB", game).guess == RUDE


def test_a_promise_that_needs_an_offensive_answer_is_kept(run_cli, tmp_path):
    words = "chack chaft champ chars chawl chaya chert chizz chola choof"
    (tmp_path / "words.txt").write_text(words)
    rules = ("--answers", tmp_path / "words.txt", "--guesses", "answers", "--mode", "hard")
    rules += ("--max-guesses", 4)
    assert "4 at worst" in run_cli("next", *rules).stdout
    for word in words.split():
        assert "past the limit" not in run_cli("play", "--answer", word, *rules).stdout


def test_an_unlisted_offensive_word_comes_last_of_all():
    game = load_game(answers=NEAR[:1], guesses=[RUDE, *NEAR])
    for played in range(3):
        assert RUDE not in named(exact([(word, "BGGGG") for word in NEAR[:played]], game))
    assert exact([(word, "BGGGG") for word in NEAR], game).candidates == (RUDE,)


def test_a_tree_is_left_at_an_offensive_probe():
    answers = [letter + "9999" for letter in RUDE]
    game = load_game(answers=answers, guesses=[RUDE, "zzzzz"])
    tree = build_tree(game, "zzzzz").tree
    assert tree.root.next["BBBBB"].guess == RUDE
    first, second = next_move(tree=tree), exact("BBBBB", None, tree=tree)
    assert (first.source, first.proved, second.source) == ("tree", False, "search")
    assert second.guess != RUDE


def test_a_mistyped_tile_is_not_explained_by_an_offensive_word():
    game = replace(load_game(answers=["99999"], guesses=[RUDE, *NEAR[:1]]), name="mine")
    with pytest.raises(NoWordFitsError) as refusal:
        exact([(NEAR[0], "YGGGG")], game)
    assert RUDE not in str(refusal.value)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["nyt", "nyt-v1", "original"])
def test_no_second_move_of_a_bundled_game_names_one(name):
    game = load_game(name)
    opener = next_move((), game).guess
    for tiles in {feedback(opener, word) for word in offensive_words() & set(game.guesses)}:
        if not offensive_words().issuperset(split(opener, game.guesses)[tiles]):
            advice = next_move([(opener, tiles)], game)
            only_listed = not advice.widened and offensive_words().issuperset(advice.candidates)
            assert only_listed or offensive_words().isdisjoint(named(advice))
