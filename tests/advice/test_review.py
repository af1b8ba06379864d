import random
from dataclasses import replace

import pytest

from tests.search import brute
from wordle_tree.advice.adviser import review_game
from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.trees.load import load_tree
from wordle_tree.game.rules import feedback, is_legal
from wordle_tree.game.vocabulary import familiar_words

ORIGINAL = load_game("original")


def assert_adds_up(review):
    parts = review.optimal_mean + sum(grade.cost - grade.luck for grade in review.moves)
    assert parts == pytest.approx(review.score)


def test_published_totals_give_the_costs():
    review = review_game("crane moist awful", ORIGINAL, time_limit=None, allow_offensive=True)
    first, second, _ = review.moves
    assert review.optimal_mean == 7920 / 2315
    assert (first.best_guess, first.cost) == ("salet", pytest.approx((7930 - 7920) / 2315))
    assert (first.feedback, first.luck) == ("BBYBB", pytest.approx(7930 / 2315 - 1 - 358 / 134))
    assert (second.remaining, second.best_guess) == (134, "silty")
    assert second.cost == pytest.approx((373 - 358) / 134)
    assert (second.skill, second.remaining_after) == (int(99 * (1 - 15 / 134)), 21)
    assert (second.best_familiar, second.familiar_proved) == ("spilt", True)
    assert second.familiar_cost == pytest.approx((360 - 358) / 134)
    assert first.best_line == load_tree("original-salet").paths["awful"]
    assert all(grade.proved for grade in review.moves)
    assert_adds_up(review)


def test_following_the_tree_costs_nothing():
    line = load_tree("original-salet").paths["nymph"]
    review = review_game(line, ORIGINAL, time_limit=0, allow_offensive=True)
    assert (review.skill, review.moves[0].best_line) == (99, line)
    assert all(g.cost == 0 and g.best_guess == g.guess and g.proved for g in review.moves)
    assert_adds_up(review)


def test_figures_without_time_are_marked_and_still_add_up():
    review = review_game("qajaq fuzzy light", ORIGINAL, time_limit=0)
    assert not review.moves[1].proved
    assert_adds_up(review)


RHYMES = load_game(answers=["bat", "cat", "hat", "mat"], guesses=["bch", "rat"], max_guesses=2)


def test_a_lost_game_is_lost_and_its_answer_is_not_graded():
    review = review_game("bat cat hat", RHYMES, time_limit=None)
    assert (review.lost, review.score, review.answer, len(review.moves)) == (True, 3, "hat", 2)
    first, last = review.moves
    assert (first.best_line, first.chance, first.best_chance) == (("bch", "hat"), 0.5, 1)
    assert (first.cost, first.skill) == (0.25, int(99 * 0.75 * 0.5))
    assert (last.cost, last.skill, last.luck) == (0, 99, pytest.approx(-1 / 3))
    assert_adds_up(review)


def test_a_lost_game_needs_no_answer_if_it_has_its_feedback():
    review = review_game("bat BGG cat BGG", RHYMES, time_limit=None)
    assert (review.lost, review.answer, review.moves[0].best_line) == (True, None, ())
    assert review.luck == review_game("bat cat hat", RHYMES, time_limit=None).luck


def test_luck_scores_rank_the_words_left():
    scores = [
        review_game(game, RHYMES).moves[0].luck_score for game in ("bat", "bat cat", "bch cat")
    ]
    assert scores == [round(99 * 7 / 8), round(99 * 3 / 8), 50]


def test_an_unlisted_answer_widens_the_review():
    review = review_game("bat cat hat mat rat", replace(RHYMES, max_guesses=6))
    assert [review.moves[row].widened for row in (0, -1)] == [False, True]
    assert_adds_up(review)


def test_a_shipped_ranking_grades_the_opener_with_no_time_to_search():
    review = review_game("crane", ORIGINAL, time_limit=0, allow_offensive=True)
    first = review.moves[0]
    assert (first.best_guess, first.best_familiar, first.proved) == ("salet", "crate", True)
    assert first.cost == pytest.approx((7930 - 7920) / 2315)


def test_a_clean_game_is_not_graded_by_totals_that_need_offensive_words():
    review = review_game("salet", ORIGINAL, time_limit=None)
    assert (review.optimal_mean, review.cost) == (load_tree("original-clean-salet").score.mean, 0)


def test_the_familiar_column_holds_only_familiar_words():
    review = review_game("slate bronc", time_limit=None)
    assert review.moves[1].best_familiar in familiar_words() - {"bronc"}


def test_only_the_row_in_doubt_is_marked_and_with_its_own_cause(run_cli, tmp_path):
    (tmp_path / "past.txt").write_text("2021-06-19 cigar\n")
    day = ("--history", tmp_path / "past.txt", "--date", "2021-06-20")
    lines = run_cli("review", "tarse", "month", *day).stdout.splitlines()
    marked = [line for line in lines if "*" in line]
    assert (len(marked), marked[0][:9]) == (2, " 1  TARSE")
    assert marked[1] == "* Row 1: the best opener is not known for these weights and rules."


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


@pytest.mark.parametrize("seed", range(40))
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
    assert all(0 <= g.skill <= 99 and 0 <= g.luck_score <= 99 for g in review.moves)
    assert all((g.skill == 99) == (g.guess == g.best_guess) for g in review.moves)
    played, whole = brute.best(game, moves[0][0]), sum(game.weight_by_answer().values())
    if played != brute.NONE and all(game.weights or [1]):
        assert review.optimal_mean == pytest.approx(brute.best(game)[0] / whole)
        assert review.optimal_mean + review.moves[0].cost == pytest.approx(played[0] / whole)


def test_excluded_words_stay_out_when_the_list_widens():
    game = load_game(answers=["cat"], guesses=["cot", "cut", "dog"])
    plain = review_game("cat cot", game).moves[-1]
    narrowed = review_game("cat cot", game, excluded=["cut"]).moves[-1]
    assert (plain.remaining, narrowed.remaining) == (2, 1)
