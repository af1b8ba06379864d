from datetime import date, timedelta

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.dates import read_dated
from wordle_tree.formats.reading.load import load_game

DAYS = {date(2030, 1, 2): "crane", date(2030, 1, 13): "moist"}


@pytest.fixture(scope="module")
def save(tmp_path_factory):
    path = tmp_path_factory.mktemp("dates") / "past.txt"

    def write(text):
        path.write_text(text, encoding="utf-8")
        return path

    return write


@pytest.mark.parametrize(
    "text",
    [
        "2030-01-02 crane\n2030-01-13 moist",
        "MOIST 2030/1/13\nCRANE 2030/1/2",
        "Day\tPuzzle #\tWord\n1/2/2030\t1\tcrane\n1/13/2030\t2\tmoist",
        "word;date\ncrane;02.01.30\nmoist;13.01.30",
        "Jan 2, 2030 crane\nSunday, January 13th, 2030 moist",
        "date,word\n2-Jan-30,crane\n13 January 2030,moist",
        "date,word\n20300102,crane\n20300113,moist",
        "date,saved,word\n2030-01-02,2031-01-01,crane\n2030-01-13,2031-01-01,moist",
        '{"2030-01-02": "crane", "2030-01-13": "moist"}',
        "puzzle,word\n3119,crane\n3130,moist",
        "date,word\n47485,crane\n47496,moist",
        "word,day,month,year\ncrane,2,January,2030\nmoist,13,January,2030",
        "date,word\n2030-01-02,crane\n2030-01-13,moist\nTotal,2",
        "date,word,tries\n2030-01-02,crane,3\n2030-01-13,moist,4\nTotal,,7",
        "# wordle-tree history, version 1\n2030-01-02 crane\n2030-01-13 moist\n",
        '{"file": "/a/b.txt", "days": 2, "first": "2030-01-02", "missing": ["2030-01-03"],'
        ' "answers": {"2030-01-02": "crane", "2030-01-13": "moist"}}',
        '{"past": {"2030-01-02": "crane", "2030-01-13": "moist"}, "days": 2}',
        '{"crane": {"first": "2030-01-02"}, "moist": [[2, "1/13/30"]]}',
        '[{"solution": "crane", "print_date": "2030-01-02T23:00:00-05:00"},'
        ' {"solution": "moist", "print_date": "2030-01-13T00:00:00.000Z"}]',
    ],
)
def test_every_form_gives_the_same_days(save, text):
    assert read_dated(save(text), []) == DAYS


def test_a_word_may_have_several_days_or_none(save):
    notes = []
    days = read_dated(save('{"crane": ["2030-01-02", "2031-01-02"], "moist": []}'), notes)
    assert days == {date(2030, 1, 2): "crane", date(2031, 1, 2): "crane"}
    assert "1 words that have no date" in notes[0]


def test_the_order_of_day_and_month_is_never_guessed(save):
    path = save("1/2/2030 crane")
    with pytest.raises(InputError, match=r"line 1: .*2030-02-01 or 2030-01-02.*past\.txt:dmy"):
        read_dated(path, [])
    assert read_dated(f"{path}:mdy", []) == {date(2030, 1, 2): "crane"}
    assert read_dated(f"{path}:dmy", []) == {date(2030, 2, 1): "crane"}


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("crane\nmoist", "has no dates"),
        ("1. crane\n2. moist\n3. awful", "has no dates"),
        ("crane 1250\nmoist 300\nawful 12", "has no dates"),
        ("2023-05-01 681 range\n2023-05-02 682 sulky\n2023-06-03 683 horde", "line 3: puzzle 683"),
        ("2030-01-02 crane\n2030-01-02 moist", "line 2: 2030-01-02 already has another word"),
        ("2030-01-02 crane\n2030-02-30 moist", "line 2: '2030-02-30' is not a date"),
        ("2030-01-02 crane\n2030-13-01 moist", "line 2: '2030-13-01' is not a date"),
        ("2030-01-02 crane\n2030-0103 moist", "line 2: '2030-0103' is not a date"),
        ("13/1/2030 crane\n1/14/2030 moist", "line 2: '1/14/2030' is not a date like"),
        ("2030-01-02 crane\n2030-01-03 moist*\n\n* replaced at noon", "line 4: .*note with #"),
        ("2030-01-02 crane\n2030-01-03 moist*\n2030-01-04 awful", r"line 2: 'moist\*' is not"),
        ("word,first,last\ncrane,2030-01-02,2030-05-05", r"2 columns of dates \(first, last\)"),
    ],
)
def test_a_fault_is_named(save, text, message):
    with pytest.raises(InputError, match=message):
        read_dated(save(text), [])


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.dates(date(2021, 1, 1), date(2040, 1, 1)),
    st.integers(1, 15),
    st.sampled_from(["%Y-%m-%d", "%d/%m/%Y", "%m/%d/%y", "%d-%m-%y", "%y-%m-%d", "%b %d, %Y"]),
)
def test_dates_are_read_rightly_or_refused_as_doubtful(save, first, count, form):
    days = {first + timedelta(day): "word" + "abcdefghijklmno"[day] for day in range(count)}
    path = save("".join(f"{day:{form}}\t{word}\n" for day, word in days.items()))
    try:
        assert read_dated(path, []) == days
    except InputError as error:
        assert "could be" in str(error)
        assert form not in ("%Y-%m-%d", "%b %d, %Y")


def test_a_history_weighs_the_answers_for_a_day(save):
    game = load_game(history=save("2030-01-02 crane\n2030-01-13 moist"), date="2030-01-10")
    weights = game.weight_by_answer()
    assert weights["crane"] == min(weights.values()) < weights["moist"]
    given = {"2030-01-02": "CRANE", date(2030, 1, 13): "moist"}
    assert load_game(history=given, date=date(2030, 1, 10)).weights == game.weights
    with pytest.raises(InputError, match="give a history"):
        load_game(date="2030-01-10")
    with pytest.raises(InputError, match="gives the weights"):
        load_game(history=given, weights="usage")


@pytest.mark.parametrize("text", ["681 range\n682 sulky", '{"682": "sulky", "681": "range"}'])
def test_numbers_that_count_up_are_puzzles(save, text):
    assert read_dated(save(text), []) == {date(2023, 5, 1): "range", date(2023, 5, 2): "sulky"}


def test_the_numbers_of_rows_are_not_puzzles(save):
    assert len(read_dated(save("1 2021-06-19 crane\n2 2021-06-20 moist"), [])) == 2
