import unicodedata

import pytest

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.vocabulary import offensive_words
from wordle_tree.game.words import check_guess, feedback, is_word, name_some, normalise


@pytest.mark.parametrize("form", ["NFC", "NFD"])
@pytest.mark.parametrize(
    ("written", "word"),
    [
        (" SEÑOR ", "señor"),
        ("Größe", "größe"),
        ("GRÖẞE", "größe"),
        ("arıcı", "arıcı"),
        ("İNSAN", "insan"),
        ("İNSAN".lower(), "insan"),
        ("ΛΟΓΟΣ", "λογοσ"),
        ("Λογος", "λογος"),
        ("λογοσ", "λογοσ"),
        ("ЇЖАКИ", "їжаки"),
        ("ci\u200bgar", "cigar"),
    ],
)
def test_each_letter_stays_one_letter(written, word, form):
    assert normalise(unicodedata.normalize(form, written)) == word


def test_what_counts_as_a_word():
    assert all(map(is_word, ["cigar", "62731", "111/37=3", "м'ята", "हिंदी", "al·lè"]))
    assert not any(map(is_word, ["", 'shave"', "],ta=[", "*****", "a b", "cigar-", "0.5", "<b>"]))


def test_a_guess_is_checked_against_the_game():
    game = load_game("original")
    assert check_guess(game, " SALET") == "salet"
    with pytest.raises(InputError, match=r"did you mean .*crane"):
        check_guess(game, "cranw")
    with pytest.raises(InputError, match="6 letters"):
        check_guess(game, "cranes")
    with pytest.raises(InputError, match="not an allowed guess in original"):
        check_guess(game, "11111")


def test_the_public_feedback_checks_its_words():
    assert feedback("CRANE", "react") == "YYGBY"
    assert feedback("ΛΟΓΟΣ", "λογος") == "GGGGG"
    with pytest.raises(InputError, match="5 letters but 'cat' has 3"):
        feedback("crane", "cat")
    with pytest.raises(InputError, match="str"):
        feedback(1122, "1234")


def test_messages_name_no_offensive_word_that_was_not_typed():
    game = load_game("original")
    word = min(offensive_words().intersection(game.guesses))
    assert name_some([word, "cigar"]) == "cigar and 1 more"
    with pytest.raises(InputError) as error:
        check_guess(game, word[:4] + "1")
    assert word not in str(error.value)
