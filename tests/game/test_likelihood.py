import random
from datetime import date, datetime, timedelta

import pytest

from wordle_tree import load_game
from wordle_tree.errors import InputError
from wordle_tree.game.bundled import bundled_lists, usage_weights
from wordle_tree.game.days import FIRST_DAY, parse_day
from wordle_tree.game.likelihood import weigh

GAME = load_game("nyt")
CLASSIC = random.Random(1).sample(bundled_lists("nyt-2022")[0], 2309)
OTHERS = sorted(set(GAME.answers).difference(CLASSIC))
MISSPELT = ("srsly", "noone", "artic", "veges", "altho", "thanx")


def day(number):
    return FIRST_DAY + timedelta(days=number)


def history_of(words):
    return {day(number): word for number, word in enumerate(words)}


def share(words, past, days_later=0):
    weights = weigh(GAME, history_of(past), day(len(past) + days_later)).weight_by_answer()
    return sum(weights[word] for word in set(words)) / sum(weights.values())


@pytest.mark.parametrize("days", [1, 30, 400, 1800])
def test_a_used_word_is_unlikely_but_never_excluded(days):
    for days_later in (0, 2000):
        past = history_of(CLASSIC[:days])
        weights = weigh(GAME, past, day(days + days_later)).weight_by_answer()
        assert min(weights.values()) >= 1
        assert max(weights[word] for word in past.values()) <= max(weights.values()) / 3


def test_the_day_itself_and_later_days_are_not_used():
    known, longer = history_of(CLASSIC[:500]), history_of(CLASSIC[:900])
    assert weigh(GAME, longer, day(500)) == weigh(GAME, known, day(500))
    assert weigh(GAME, longer, day(501)) != weigh(GAME, known, day(501))


def test_the_shares_follow_the_recent_days():
    start = CLASSIC[:1700]
    assert share(OTHERS, start) < 0.05
    assert share(OTHERS[30:], [*start, *OTHERS[:30]]) > 0.3
    assert share(OTHERS[30:], [*OTHERS[:30], *start]) < 0.05
    assert share(start, start) < 0.05 < 0.2 < share(start, [*start, *start[:30]])


def test_familiar_words_and_old_answers_are_likelier():
    past = history_of([word for word in CLASSIC[:1700] if word not in ("money", "ovine")])
    past |= {day(0): "house", day(1000): "water", day(1900): "light"}
    weights = weigh(GAME, past, day(2000)).weight_by_answer()
    assert weights["money"] > weights["ovine"]
    assert weights["house"] > weights["water"] > weights["light"] == 1


def test_it_learns_whether_common_or_rare_words_are_chosen():
    by_use = sorted(CLASSIC, key=usage_weights().get)
    rare, common = by_use[:800], by_use[-800:]
    assert share(rare[1::2], rare[::2]) > 2 * share(common[1::2], rare[::2])
    assert share(common[1::2], common[::2]) > 2 * share(rare[1::2], common[::2])


def test_it_learns_which_year_the_repeats_come_from():
    start, first_year, third_year = CLASSIC[:1800], CLASSIC[50:190], CLASSIC[600:740]
    assert share(first_year, start + CLASSIC[:30]) > 4 * share(third_year, start + CLASSIC[:30])
    assert share(third_year, start + CLASSIC[750:780]) > share(first_year, start + CLASSIC[750:780])


@pytest.mark.parametrize("past", [[], CLASSIC[:5], CLASSIC[:1800], ["house"] * 3])
@pytest.mark.parametrize("gap", [1, 9])
def test_short_and_gappy_histories_give_sensible_weights(past, gap):
    history = dict(list(history_of(past).items())[::gap])
    weights = weigh(GAME, history, day(1900)).weight_by_answer()
    assert max(weights[word] for word in set(CLASSIC).difference(past)) == 1000
    assert min(weights[word] for word in ("abbey", "frost", "tulip") if word not in past) > 50
    assert sum(weights[word] for word in set(history.values())) < sum(weights.values()) / 5
    assert max(weights[word] for word in MISSPELT) <= 5


def test_unknown_days_have_probably_used_up_the_likeliest_words():
    early, late = (weigh(GAME, {}, day(number)).weight_by_answer() for number in (0, 1900))
    assert early["house"] / early["ovine"] > 2 * late["house"] / late["ovine"] > 2


def test_a_narrow_list_keeps_the_real_games_proportions():
    past = history_of([*CLASSIC[:1700], *OTHERS[:10]])
    wide, narrow = (weigh(game, past, day(1710)) for game in (GAME, load_game("nyt-2022")))
    assert narrow.weight_by_answer().items() <= wide.weight_by_answer().items()


def test_days_at_the_ends_of_the_calendar_do_no_harm():
    assert weigh(GAME, {date.min: "house", day(0): "house"}, date.max).weights


def test_an_old_history_still_helps_and_is_reported():
    past = history_of(CLASSIC[:1700])
    assert not any("out of date" in note for note in weigh(GAME, past, day(1702)).notes)
    assert "by a history that lacks 60 days" in weigh(GAME, past, day(1760)).notes[-1]
    assert share(CLASSIC[1700:], CLASSIC[:1700], days_later=60) > 0.8


def test_any_list_can_be_weighed():
    game = load_game(answers=["ab", "cd", "ef"])
    assert weigh(game, {day(0): "cd"}, day(1)).weights == (1000, 1, 1000)
    assert weigh(game, history_of(game.answers), day(3)).weights is None


def test_days_as_people_give_them():
    assert parse_day(" 2026-02-02") == parse_day(datetime(2026, 2, 2, 9)) == date(2026, 2, 2)
    for bad in ("02/03/2026", "2026-02-30", "", 5):
        with pytest.raises(InputError, match="YYYY-MM-DD"):
            parse_day(bad)
