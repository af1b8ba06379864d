import math
from decimal import Decimal
from fractions import Fraction

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.reading.weights import to_integers
from wordle_tree.game.limits import MAX_WEIGHT

WORDS = ["cigar", "rebut", "sissy"]


@pytest.fixture
def weigh(tmp_path):
    def load(text, answers=WORDS):
        (tmp_path / "w.csv").write_text(text, encoding="utf-8")
        return load_game(answers=answers, guesses="answers", weights=tmp_path / "w.csv")

    return load


@pytest.mark.parametrize(
    "text",
    [
        "cigar,10\nrebut,25\nsissy,0",
        "SISSY 0\ncigar 0.2\nrebut .5\nhumph 9",
        "cigar: 2\nrebut: 5\nsissy: 0\ncigar: 2",
        "cigar\t2e-12\nrebut\t5E-12\nsissy\t0",
        "cigar 0,2\nrebut 0,5\nsissy 0",
        "cigar;0,2\nrebut;0,5\nsissy;0",
        "  200 cigar\n  500 rebut\n    0 sissy",
        "word,occurrence,day\ncigar,2,0\nrebut,5,\nsissy,0,7",
        "Title\n\nday;word;Frequency (%)\n1;cigar;20,0 %\n2;rebut;50%\n3;sissy;0",
        "rank,word,score\n1,cigar,2\n2,rebut,5\n3,sissy,0",
        "word,count,weight\ncigar,1,2\nrebut,1,5\nsissy,1,0",
        'word,count\ncigar,"400,000"\nrebut,"1,000,000"\nsissy,0',
        "word;count\ncigar;400.000\nrebut;1.000.000\nsissy;0",
        "word;count\ncigar;400\nrebut;1\u202f000\nsissy;0",
        "word;count\ncigar;1,000\nrebut;2,500\nsissy;0,000",
        '{"cigar": 0.2, "rebut": "0.5", "sissy": 0}',
        "export default {cigar: 2, rebut: 5, sissy: 0};",
        '[["cigar", 2], ["rebut", 5], ["sissy", 0]]',
        '[{"word": "cigar", "p": 2}, {"word": "rebut", "p": 5}, {"word": "sissy", "p": 0}]',
    ],
)
def test_every_form_gives_the_same_weights(weigh, text):
    assert weigh(text).weights == (2, 5, 0)


def test_numbers_can_be_the_words(weigh):
    assert weigh("10007,12345\n62731,24690", ["10007", "62731"]).weights == (1, 2)


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("cigar,1\nrebut,-2\nsissy,1", "line 2: the weight of rebut is '-2'"),
        ("cigar,#DIV/0!\nrebut,2\nsissy,3", "line 1: the weight of cigar is '#DIV/0!'"),
        ('{"cigar": 1, "rebut": 2, "sissy": 1, "cigar": 3}', "already has a different weight"),
        ("cigar,1\nrebut,\nsissy,1", "line 2: the weight of rebut is missing"),
        ("cigar\nrebut,1\nsissy,1", "line 1: the weight of cigar is missing"),
        ('{"cigar": 1,\n"rebut": NaN, "sissy": 1}', "item 2: .*rebut.*not a number"),
        ("cigar,1\nrebut,1e999999999\nsissy,1", "line 2: .*not a number"),
        ("cigar,1\nrebut,2", "no weight for sissy.*--default-weight"),
        ("cigar\nrebut\nsissy", "has no weights"),
        ("cigar,0\nrebut,0\nsissy,0\nhumph,1", "every answer a weight of 0"),
        ("cigar,1\nrebut,2\nsissy,1\nCIGAR,3", "line 4: cigar already has a different weight"),
        ("cigar;1,234\nrebut;512\nsissy;1", "line 1: 1,234 could be a decimal or thousands"),
        ("cigar;0,5\nrebut;0.5\nsissy;1", "different decimal marks"),
        ("word,weight\ncigar,0,5\nrebut,1,5\nsissy,1", "line 2: .*unlike the 2 columns"),
        ("cigar,1,2\nrebut,3,4\nsissy,5,6", "2 columns that could be the weights"),
        ("word,day\ncigar,1\nrebut,2\nsissy,3", "has no weights"),
    ],
)
def test_a_fault_is_named(weigh, text, message):
    with pytest.raises(InputError, match=message):
        weigh(text)


def test_a_tiny_probability_is_rounded_up_with_a_note(weigh):
    game = weigh("cigar,0.9\nrebut,1e-12\nsissy,0")
    assert game.weights == (MAX_WEIGHT, 1, 0)
    assert any("rounded" in note for note in game.notes)


def test_equal_weights_are_no_weights(weigh):
    assert weigh("cigar,0.3\nrebut,0.3\nsissy,0.3").weights is None


def test_a_mapping_takes_any_kind_of_number():
    weights = {"CIGAR": 0.1, "rebut": Decimal("0.3"), "sissy": Fraction(1, 3)}
    assert load_game(answers=WORDS, weights=weights).weights == (3, 9, 10)


@pytest.mark.parametrize("bad", [-1, math.nan, math.inf, None, "many", Decimal("1e999999")])
def test_a_bad_weight_in_a_mapping_is_named(bad):
    with pytest.raises(InputError, match="the weight of rebut"):
        load_game(answers=WORDS, weights={"cigar": 1, "rebut": bad, "sissy": 1})


def test_usage_weights_tolerate_a_few_unknown_words_only():
    game = load_game(answers=["about", "their", "zzzzz"], weights="usage")
    assert game.weights == (1000, 1000, 1)
    assert any("weight, 1, to zzzzz" in note for note in game.notes)
    with pytest.raises(InputError, match="five-letter English"):
        load_game(answers=["cat", "dog"], weights="usage")


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(st.integers(0, 50) | st.integers(0, 10**15), min_size=1).filter(any))
def test_integers_keep_the_proportions(counts):
    integers = to_integers([Fraction(count, 7000) for count in counts], []) or [1] * len(counts)
    divisor = math.gcd(*counts)
    if max(counts) // divisor <= MAX_WEIGHT:
        assert list(integers) == [count // divisor for count in counts]
    for count, integer in zip(counts, integers, strict=True):
        assert (count == 0) == (integer == 0)
        error = Fraction(count, max(counts)) - Fraction(integer, max(integers))
        assert abs(error) < Fraction(1, MAX_WEIGHT)


def test_a_default_weight_is_on_the_scale_of_the_others():
    game = load_game(answers=WORDS, weights={"cigar": 3, "rebut": 1}, default_weight=0.5)
    assert game.weights == (6, 2, 1)
    assert any("default weight, 0.5, to sissy" in note for note in game.notes)
    game = load_game(answers=["about", "yyyyy", "zzzzz"], weights="usage", default_weight=0)
    assert game.weights == (1, 0, 0)
    with pytest.raises(InputError, match="give both"):
        load_game(default_weight=1)
    with pytest.raises(InputError, match="0 or more"):
        load_game(answers=WORDS, weights={"cigar": 3}, default_weight=-1)


def test_a_column_of_weights_is_chosen_by_name(tmp_path):
    (path := tmp_path / "w.csv").write_text("word,books,films\ncigar,1,3\nrebut,2,2\nsissy,3,1")
    with pytest.raises(InputError, match=r"\(books, films\).*--weights .*w\.csv:books"):
        load_game(answers=WORDS, weights=path)
    assert load_game(answers=WORDS, weights=f"{path}:films").weights == (3, 2, 1)
