import pytest

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.rows import parse_feedback

SPELLINGS = [
    *("gybbb", "GY...", "gy___", "gy---", "GYXXX", "21000", " g y b b b\n", "gy…", "2,1,0,0,0"),
    *("🟩🟨⬛⬛⬛", "🟩🟨⬜⬜⬜", "🟧🟦⬛⬛⬛", "🟩🟪⬛⬛⬛", "🟩🟨" + "⬛\ufe0f" * 3),
    ":large_green_square::large_yellow_square:" + ":black_large_square:" * 3,
]


@pytest.mark.parametrize("text", SPELLINGS)
def test_every_spelling_is_the_same_feedback(text):
    assert parse_feedback(text, 5) == "GYBBB"


@pytest.mark.parametrize(
    ("text", "message"),
    [("gybb", "4 tiles: give 5"), ("", "0 tiles"), ("gyrbb", "'r' is not a tile")],
)
def test_bad_feedback_is_explained(text, message):
    with pytest.raises(InputError, match=message):
        parse_feedback(text, 5)


@pytest.mark.parametrize(
    "text",
    ["1,2", "1 2", "12", "1+2", "+1 -2", "1-2", "1A2B", "1b2w", "YBGY", "🟨🟩⬛🟨", "⬜⬛⬜"],
)
def test_pegs_are_counts_or_tiles_in_any_order(text):
    assert parse_feedback(text, 4, "pegs") == "GYYB"


@pytest.mark.parametrize(
    ("text", "pegs"), [("⬛⬛⬜⬜", "GGYY"), ("⬜", "YBBB"), ("BBBB", "BBBB"), ("----", "BBBB")]
)
def test_black_and_white_squares_are_pegs_and_blanks_are_none(text, pegs):
    assert parse_feedback(text, 4, "pegs") == pegs


@pytest.mark.parametrize(
    "text", ["3,2", "1", "2100", "2w1b", "-1 +2", "XX--", "BB..", "xxxx", "⬛⬛⬛⬛", "⬛⬛--"]
)
def test_bad_pegs_are_explained(text):
    with pytest.raises(InputError, match="two counts"):
        parse_feedback(text, 4, "pegs")
