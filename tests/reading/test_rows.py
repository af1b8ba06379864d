import contextlib

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.reading.rows import read_boards, read_rows
from wordle_tree.game.model import Game

GAME = load_game(answers=["crane", "moist", "boggy"], guesses="answers")
GRID = "Wordle 1,010 3/6*\n\n⬛⬛🟨⬛⬛\n🟩🟩🟩🟩🟩"


@pytest.mark.parametrize(
    "texts",
    [
        ["CRANE", "gybbb"],
        ["crane gybbb"],
        ["crane:GY..."],
        ["crane=21000"],
        ["crane,gy---"],
        ["crane", "G Y B B B"],
        ["crane", *"gybbb"],
        ["crane 🟩 🟨 ⬛\ufe0f ⬛\ufe0f ⬛\ufe0f"],
    ],
)
def test_a_guess_and_its_feedback(texts):
    assert read_rows(texts, GAME) == [("crane", "GYBBB")]


@pytest.mark.parametrize(
    "texts", [[GRID], GRID.split(), [f"Look!\n{GRID}\nhttps://example.org/wordle"], [GRID[17:]]]
)
def test_a_grid_after_its_guesses(texts):
    assert read_rows(["crane", "moist", *texts], GAME) == [("crane", "BBYBB"), ("moist", "GGGGG")]


@pytest.mark.parametrize(
    ("text", "message"),
    [("crnae bbbbb", "did you mean crane"), ("crane bbbb", "4 tiles"), ("gybbq", "not a tile")],
)
def test_a_fault_is_blamed_on_what_it_resembles(text, message):
    with pytest.raises(InputError, match=message):
        read_rows([text], GAME)


def test_numbers_that_read_as_feedback_and_equations_that_read_as_a_header():
    primes = Game("primes", ("10211", "21001"), ("10211", "21001"))
    assert read_rows(["10211 21001"], primes) == [("10211", "GYBBY")]
    assert read_rows(["21001"], primes) == [(None, "GYBBY")]
    assert read_rows(["21001"], primes, words_first=True) == [("21001", None)]
    sums = Game("sums", ("12/34", "6/2=3"), ("12/34", "6/2=3"))
    assert read_rows(["12/34 bbbbb 6/2=3"], sums) == [("12/34", "BBBBB"), ("6/2=3", None)]
    assert read_rows(["nerdle 7 1/6\n6/2=3 🟪⬛⬛⬛🟩"], sums) == [("6/2=3", "YBBBG")]


def test_squares_given_one_by_one_are_cut_into_rows():
    assert read_rows(list("🟩🟨⬛⬛⬛🟩🟩🟩🟩🟩"), GAME) == [(None, "GYBBB"), (None, "GGGGG")]


def test_rows_on_one_line_are_one_board_if_each_has_a_guess():
    rows = read_rows(["crane", "moist", "⬛⬛🟨⬛⬛ 🟨⬛⬛⬛🟩"], GAME)
    assert rows == [("crane", "BBYBB"), ("moist", "YBBBG")]


ONE, TWO, WIN, NONE = "⬛⬛🟨⬛⬛", "🟨⬛⬛⬛🟩", "🟩" * 5, "⬛" * 5


@pytest.mark.parametrize(
    "text",
    [
        f"Wordle 2,001 3/6\n\nCRANE {ONE}\nMOIST {TWO}\n",
        f"Wordle 2,001 3/6\n\n{ONE} CRANE\n{TWO} moist\n",
        f"Scoredle 3/6*\n14,855\n{ONE} ||CRANE|| (134)\n{TWO} ||MOIST|| (2)",
        f"1. crane: {ONE} 134 words left\n2. moist: {TWO} 2 words",
        f"{ONE} crane 134 words left\n{TWO} moist 2 words",
        f"Wordle 7 3/6\n{ONE} >!CRANE!<\n{TWO} >!moist!<",
        f"{ONE} CRANE lucky start\n{TWO} MOIST",
        f"1 crane {ONE}\n2 moist {TWO}",
        f"crane moist\n{ONE} {TWO}",
        f"crane{ONE}\r\nmoist{TWO}",
        f"crane\n{ONE}\nmoist\n{TWO}",
        f"crane moist\n{ONE}\n{TWO}",
        f"crane moist\nWordle 7 3/6\n{ONE}\n{TWO}",
        f"crane moist {ONE} {TWO}",
        f"crane moist Wordle 7 3/6 {ONE} {TWO}",
        f"crane {ONE} moist {TWO}",
        f"{ONE} crane {TWO} moist",
        f"crane bbybb\nmoist {TWO}",
        "crane: bbybb moist: ybbbg",
        "Guess: CRANE | Tiles: XXYXX\nGuess 2: MOIST, Feedback: YXXXG",
        f"Guess: CRANE | Feedback: {ONE}\nGuess: MOIST | Feedback: {TWO}",
    ],
)
def test_a_word_beside_a_row_is_its_guess(text):
    assert read_rows([text], GAME) == [("crane", "BBYBB"), ("moist", "YBBBG")]


@pytest.mark.parametrize(
    "text",
    [
        f"[01/01/2030, 08:00:00] A: Wordle 2,001 3/6\n\n{ONE}\n{TWO}",
        f"[1/2, 08:00] Crane: Wordle 1’234 4/6\n{ONE}\n{TWO}",
        f"Crane\nWordle 1.010 🎉 X/6\n{ONE}\n{TWO}\nmoist",
        f"joguei term.ooo #12 *2/6 🔥 1\n\n{ONE}\n{TWO}",
        f"Le Mot (@WordleFR) #5\n{ONE}\n{TWO}\nhttps://example.org/a/b",
        f"{ONE}\n{TWO}\n\nWordleBot\nCrane 85/99\nLuck 50/99",
        f"Wordle 7 3/6 {ONE} {TWO} Crane 85/99",
        f"🟩 Wordle 7 3/6 🟩\n{ONE} 12 left\n{TWO} Moist!",
        f"Wordle 7 3/6 moist\n{ONE}\n{TWO}",
        f"Wordle 7 3/6 moist {ONE} {TWO}",
        f"Sarah: {ONE}\nSarah: {TWO}",
        f"{' '.join(ONE)}\n{' '.join(TWO)}",
        ONE + TWO,
        f"{ONE}\n{TWO}\n🟩🟩 🟩🟩",
        "Wordle 1’234 3/6\nbbybb\ny...g",
    ],
)
def test_rows_are_found_whatever_surrounds_them(text):
    assert read_rows(["crane moist", text], GAME) == [("crane", "BBYBB"), ("moist", "YBBBG")]
    if "/6" not in text:
        assert read_rows([text], GAME) == [(None, "BBYBB"), (None, "YBBBG")]


@pytest.mark.parametrize("texts", [[GRID], GRID.split(), ["crane", GRID], [f"Moist\n{GRID}"]])
def test_a_whole_share_asks_for_the_words_that_it_lacks(texts):
    with pytest.raises(InputError, match="give the words that were played") as raised:
        read_rows(texts, GAME)
    assert raised.value.code == "no-guess"


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (f"{ONE} {TWO}", "--boards"),
        (f"Dordle 4&6/7\n{ONE} {TWO}\n{WIN} {WIN}", "--boards"),
        (f"{ONE} | {TWO}\n{TWO} | {ONE}", "--boards"),
        (f"{ONE}{TWO}\n{TWO}{ONE}", "--boards"),
        (f"{ONE}\u00a0{TWO}", "--boards"),
        (f"{' '.join(ONE)}  {' '.join(TWO)}", "--boards"),
        ("crane bbybb/ybbbg", "--boards"),
        (f"Wordle 7 2/6\n⬛🟨⬛⬛\n{WIN}", "4 tiles"),
        (f"Wordle 7 1/6\n{WIN}\nWordle 8 1/6\n{WIN}", "one game"),
        (f"Wordle 7 3/6\nCRNAE {ONE}", "did you mean crane"),
        (f"{ONE} crnae", "did you mean crane"),
        (f"crnae\n{ONE}", "did you mean crane"),
    ],
)
def test_a_doubtful_grid_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        read_rows([text], GAME)


@pytest.mark.parametrize(
    "texts",
    [
        ["1122", "1", "0"],
        ["1122 1,0"],
        ["1122:1,0"],
        ["1122 10"],
        ["1122 bbgb"],
        ["1122", "+1", "-0"],
        ["1122 1-0"],
    ],
)
def test_pegs_follow_their_guess(texts):
    game = load_game("mastermind")
    assert read_rows([*texts, "3344 0 2", "1211"], game) == [
        ("1122", "GBBB"),
        ("3344", "YYBB"),
        ("1211", None),
    ]
    assert read_rows(["1 0"], game) == [(None, "GBBB")]


@pytest.mark.parametrize(
    "texts",
    [
        ["crane", "ggggg/bbybb", "moist", "-/ybbbg"],
        ["crane:GGGGG / ..y.. moist - / y...g"],
        [f"crane {WIN}/{ONE} moist -/{TWO}"],
        ["crane", "moist", f"Daily Dordle #1 1&X/7\n{WIN} {ONE}\n{NONE} {TWO}\nexample.org"],
        [f"{WIN} {ONE} CRANE\n{NONE} {TWO} MOIST"],
        ["crane moist", f"{WIN}\n\n{ONE}\n{TWO}"],
    ],
)
def test_two_boards(texts):
    rows = [("crane", ("GGGGG", "BBYBB")), ("moist", (None, "YBBBG"))]
    assert read_boards(texts, GAME, 2) == rows


def test_blocks_of_boards_and_the_wrong_number_of_them():
    grid = f"Daily Quordle 9\n1️⃣2️⃣\n🟥🟥\n{WIN} {ONE}\n{NONE} {WIN}\n\n{ONE} {TWO}\n{NONE} {ONE}"
    assert read_boards([grid], GAME, 4) == [
        (None, ("GGGGG", "BBYBB", "BBYBB", "YBBBG")),
        (None, (None, "GGGGG", "BBBBB", "BBYBB")),
    ]
    with pytest.raises(InputError, match="4 boards, not 2"):
        read_boards([grid], GAME, 2)
    with pytest.raises(InputError, match="1 board, not 2"):
        read_boards(["crane bbbbb"], GAME, 2)


def test_the_answers_in_a_share_of_a_practice_game_are_not_its_guesses():
    grid = f"{WIN} {ONE}\n{NONE} {WIN}\n\n{ONE} {TWO}\n{NONE} {ONE}"
    share = f"Practice Quordle\n1️⃣2️⃣ CRANE - MOIST\n🟥🟥 BOGGY - CRANE\nquordle.com\n{grid}"
    assert read_boards([share], GAME, 4) == read_boards([grid], GAME, 4)


@pytest.mark.parametrize("texts", [["1122 ⬛ 3344 ⬛⬜"], ["1122", "⬛", "3344", "⬛⬜"]])
def test_black_and_white_pegs_stay_with_their_guesses(texts):
    assert read_rows(texts, load_game("mastermind")) == [("1122", "GBBB"), ("3344", "GYBB")]


@pytest.mark.parametrize(
    ("text", "code", "word"),
    [("crane crnae", "not-a-guess", "crnae"), ("crane bbbbb moist bbbb", "bad-feedback", None)],
)
def test_a_fault_has_a_code_and_a_row(text, code, word):
    with pytest.raises(InputError) as raised:
        read_rows([text], GAME)
    assert (raised.value.code, raised.value.word, raised.value.row) == (code, word, 2)


REMARKS = st.lists(st.sampled_from(["Look", "at", "2,001", "#7", "🔥", "[08:00]", "a/b", "85/99"]))


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(
        st.tuples(st.sampled_from(GAME.guesses), st.text("GYB", min_size=5, max_size=5)),
        min_size=1,
        max_size=6,
    ),
    st.sampled_from(["{0} {1}", "{1} {0}", "{0}\n{1}", "{1} ||{0}|| 12"]),
    st.sampled_from(["🟩🟨⬛", "🟧🟦⬜"]),
    st.sampled_from(["", " X/6"]),
    REMARKS,
    REMARKS,
)
def test_any_game_survives_being_shared(moves, form, theme, score, above, below):
    rows = [
        form.format(word.upper(), tiles.translate(str.maketrans("GYB", theme)))
        for word, tiles in moves
    ]
    text = "\n".join([" ".join(["Mine", *above]) + score, *rows, " ".join(["So", *below])])
    assert read_rows([text], GAME) == moves


@settings(derandomize=True, database=None, deadline=None)
@given(
    st.lists(st.sampled_from(["crane", "gybbb", "3/6", "Wordle", WIN, ONE, *" \n:,/-g🟨\0İ"])),
    st.integers(1, 2),
)
def test_any_text_gives_rows_or_an_input_error(pieces, boards):
    with contextlib.suppress(InputError):
        for guess, feedback in read_boards(["".join(pieces)], GAME, boards):
            assert guess in (None, "crane")
            assert feedback is None or len(feedback) == boards
            for tiles in filter(None, feedback or ()):
                assert len(tiles) == 5 and not tiles.strip("GYB")
