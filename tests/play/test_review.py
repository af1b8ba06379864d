import random

import pytest

from tests.search import brute
from wordle_tree.errors import InputError
from wordle_tree.game.load import load_game
from wordle_tree.game.rules import feedback, is_legal
from wordle_tree.play.review import review_game
from wordle_tree.tree.load import load_tree

ORIGINAL = load_game("original")


def assert_adds_up(review):
    parts = review.optimal_mean + sum(grade.cost - grade.luck for grade in review.moves)
    assert parts == pytest.approx(len(review.moves))


def test_published_totals_give_the_costs():
    review = review_game("crane moist awful", ORIGINAL, time_limit=None)
    first, second, _ = review.moves
    assert review.optimal_mean == 7920 / 2315
    assert (first.best_guess, first.cost) == ("salet", pytest.approx((7930 - 7920) / 2315))
    assert (first.feedback, first.luck) == ("BBYBB", pytest.approx(7930 / 2315 - 1 - 358 / 134))
    assert (second.remaining, second.best_guess) == (134, "silty")
    assert second.cost == pytest.approx((373 - 358) / 134)
    assert all(grade.proved for grade in review.moves)
    assert_adds_up(review)


def test_following_the_tree_costs_nothing():
    review = review_game(load_tree("original-salet").paths["nymph"], ORIGINAL, time_limit=0)
    assert all(g.cost == 0 and g.best_guess == g.guess and g.proved for g in review.moves)
    assert_adds_up(review)


def test_figures_without_time_are_marked_and_still_add_up():
    review = review_game("qajaq fuzzy light", ORIGINAL, time_limit=0)
    assert not review.moves[0].proved
    assert_adds_up(review)


def test_an_unlisted_answer_and_a_lost_game():
    review = review_game("salet shade shake shame shape shave share shawm", ORIGINAL)
    assert [review.moves[row].widened for row in (0, -1)] == [False, True]
    assert review.moves[-1].chance == 0
    assert_adds_up(review)


@pytest.mark.parametrize(
    ("guesses", "message"),
    [
        ("", "give the words"),
        ("BBBBB light", "give the words"),
        ("light crane light", "won in row 1"),
        ("crane GBBBB light", "crane gets BBBBB against light"),
    ],
)
def test_a_game_that_was_not_played_is_refused(guesses, message):
    with pytest.raises(InputError, match=message):
        review_game(guesses, ORIGINAL)


@pytest.mark.parametrize("seed", range(60))
def test_random_games_add_up_and_match_brute_force(seed):
    chance = random.Random(seed)
    game = brute.random_game(chance)
    answer, moves = chance.choice(game.guesses), []
    while not moves or moves[-1][0] != answer:
        legal = [word for word in game.guesses if is_legal(word, moves, game.mode)]
        guess = chance.choice(legal) if len(moves) < 3 else answer
        moves.append((guess, feedback(guess, answer)))
    review = review_game([guess for guess, _ in moves], game, time_limit=None)
    assert_adds_up(review)
    assert all(grade.cost >= 0 or grade.chance < 1 for grade in review.moves)
    played, whole = brute.best(game, moves[0][0]), sum(game.weight_by_answer().values())
    if played != brute.NONE and all(game.weights or [1]):
        assert review.optimal_mean == pytest.approx(brute.best(game)[0] / whole)
        assert review.optimal_mean + review.moves[0].cost == pytest.approx(played[0] / whole)


def test_excluded_words_stay_out_when_the_list_widens():
    game = load_game(answers=["cat"], guesses=["cot", "cut", "dog"])
    plain = review_game("cat cot", game).moves[-1]
    narrowed = review_game("cat cot", game, excluded=["cut"]).moves[-1]
    assert (plain.remaining, narrowed.remaining) == (2, 1)
