import unicodedata

import pytest

from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.rules import fits
from wordle_tree.game.words import check_guess, spelled, without_accents

PORTUGUESE = ["limão", "pomar", "tecla", "nuvem"]


def test_folded_words_match_without_accents_and_show_with_them():
    game = load_game(answers=PORTUGUESE, fold_accents=True)
    fitting = [word for word in game.answers if fits(word, [("pomar", "BYGGB")])]
    assert [spelled(game, word) for word in fitting] == ["limão"]
    assert check_guess(game, "LIMÃO") == check_guess(game, "limao") == "limao"
    with pytest.raises(InputError, match="did you mean limão"):
        check_guess(load_game(answers=PORTUGUESE), "limao")


def test_every_list_is_folded_and_merged_words_add_their_weights():
    game = load_game(
        answers=["país", "pais", "maçã", "café"],
        guesses=["você", "maca", "além"],
        exclude=["cafe"],
        vocabulary=["alem"],
        weights={"país": 2, "pais": 1, "maca": 1},
        fold_accents=True,
    )
    assert (game.answers, game.weights) == (("maca", "pais"), (1, 3))
    assert [spelled(game, word) for word in game.vocabulary] == ["além", "maçã", "pais"]
    assert "merged 1" in game.notes[0]


def test_letters_of_their_own_are_not_folded():
    words = ["señor", "йёгрт", "λόγος", "사람", "हिंदी"]
    assert list(map(without_accents, words)) == ["señor", "йегрт", "λογοσ", "사람", "हिंदी"]


@pytest.mark.parametrize("typed", ["ΣΟΦΟΣ", "σοφος", "σοφοσ"])
@pytest.mark.parametrize(("answer", "held"), [("ΣΟΦΟΣ", "σοφοσ"), ("σοφος", "σοφος")])
def test_the_answers_decide_how_many_sigmas_there_are(answer, held, typed):
    game = load_game(answers=[answer], guesses=[typed])
    assert game.guesses == (held,)
    assert check_guess(game, typed) == held


def test_a_turkish_list_has_a_dotless_i():
    game = load_game(answers=["KIRIK", "İNCİR", "ISLAK", "KİLİM"])
    assert game.answers == ("incir", "kilim", "kırık", "ıslak")
    typed = [check_guess(game, word) for word in ("KIRIK", "Islak", "KİLİM", "KILIM", "kırık")]
    assert typed == ["kırık", "ıslak", "kilim", "kilim", "kırık"]


def test_one_turkish_name_does_not_make_a_list_turkish():
    words = ["İZMİR", *(f"{letter}IXII" for letter in "ABCDEFG")]
    assert "ı" not in "".join(load_game(answers=words).answers)


def test_a_hebrew_final_letter_matches_its_plain_form():
    game = load_game(answers=["מלכים", "שלומי"], fold_accents=True)
    assert fits(check_guess(game, "מלכים"), [("שלומי", "BGBYY")])
    assert spelled(game, check_guess(game, "מלכימ")) == "מלכים"
    assert game.answers == ("מלכימ", "שלומי")
    assert check_guess(load_game(answers=["מלכימ"]), "מלכים") == "מלכימ"


def test_korean_has_the_tiles_that_it_was_saved_with():
    syllables = ["사람", "구름"]
    assert load_game(answers=syllables).length == 2
    game = load_game(answers=[unicodedata.normalize("NFD", word) for word in syllables])
    assert game.length == len(check_guess(game, "사람")) == 5


def test_possessives_are_reported_and_can_be_left_out():
    words = ["crane", "owl's", "Pat’s", "fig"]
    kept = load_game(answers=words, length=5)
    assert kept.answers == ("crane", "owl's", "pat's")
    assert any("owl's, pat's" in note and "--letters-only" in note for note in kept.notes)
    assert load_game(answers=words, length=5, letters_only=True).answers == ("crane",)
    with pytest.raises(InputError, match="leave out --letters-only"):
        load_game(answers=["owl's"], letters_only=True)
