import pytest

from wordle_tree.game.rules import feedback, fits, is_legal


@pytest.mark.parametrize(
    ("guess", "answer", "tiles"),
    [
        ("geese", "those", "BBBGG"),
        ("added", "dread", "YYBYG"),
        ("error", "elder", "GBBBG"),
        ("label", "skill", "YBBBG"),
        ("sease", "essay", "YYYYB"),
        ("balsa", "float", "BYYBB"),
    ],
)
def test_repeated_letters(guess, answer, tiles):
    assert feedback(guess, answer) == tiles
    assert fits(answer, [(guess, tiles)])


@pytest.mark.parametrize(
    ("move", "word", "legal"),
    [
        (("cecum", "GBYBB"), "candy", False),
        (("alley", "BYYBB"), "slows", False),
        (("tarse", "BGBBY"), "pagle", True),
        (("tarse", "BGBBY"), "tarse", True),
        (("tarse", "BGBBY"), "abled", False),
    ],
)
def test_hard_mode_asks_only_for_the_hints(move, word, legal):
    assert is_legal(word, [move], "hard") == legal
    assert is_legal(word, [move], "normal")
    assert not is_legal(word, [move], "strict")
