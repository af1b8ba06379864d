import pytest

from wordle_tree.advice.season import review_games
from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game

GAME = load_game(answers=["bat", "cat", "hat", "mat", "dog"], guesses=["bch", "rat", "zzz"])


def habits(*games):
    season = review_games(games, GAME, time_limit=None)
    return {(habit.kind, habit.word): habit.times for habit in season.habits}


def test_the_mean_is_the_best_plus_choices_less_luck_and_the_habits_share_the_choices():
    games = ["zzz bat cat", "zzz dog bat cat hat rat mat", "bch cat", "bch mat dog"]
    season = review_games(games, GAME, time_limit=None)
    means, (earlier, later) = season.means, season.trend
    assert (means.mean, season.lost, earlier.mean, later.mean) == (15 / 4, 1, 5, 2.5)
    assert means.optimal_mean + means.cost - means.luck == pytest.approx(means.mean)
    assert earlier.cost > later.cost == 0
    assert sum(habit.cost for habit in season.habits) == pytest.approx(means.cost)
    assert (season.habits[0].word, season.habits[0].cost) == ("zzz", 0.5)
    assert repr(season) == "<Season of 4: mean 3.75, 1 lost>"


@pytest.mark.parametrize(
    ("game", "kind"),
    [
        ("dog bat", "no probe"),
        ("dog rat bch bat", "unlisted word"),
        ("dog dog bat", "weak probe"),
        ("bch zzz bat", "needless probe"),
    ],
)
def test_each_costly_guess_has_a_kind(game, kind):
    assert habits(game)[kind, None] == 1


def test_a_second_word_is_a_habit_once_it_follows_three_feedbacks():
    assert habits("bch zzz bat", "bch zzz cat", "bch zzz hat") == {("second word", "zzz"): 3}
    assert habits("bch zzz bat", "bch zzz bat", "bch zzz hat") == {("needless probe", None): 3}


def test_few_games_have_no_trend_and_none_are_refused():
    assert review_games(["dog"], GAME).trend is None
    with pytest.raises(InputError, match="no games"):
        review_games([], GAME)
