from dataclasses import replace

import pytest

from tests.check.samples import all_codes
from wordle_tree.formats.trees.prooffile import numbered_words
from wordle_tree.formats.trees.symmetry import symmetries


def least_of_their_kind(game, *played):
    words, signs = numbered_words(game), symmetries(game)
    kept = signs[(signs[:, list(map(words.index, played))] == 0).all(axis=1)]
    return [word for word, column in zip(words, kept.T, strict=True) if (column >= 0).all()]


def test_mastermind_has_five_different_openers():
    assert least_of_their_kind(all_codes(6, 4)) == ["1111", "1112", "1122", "1123", "1234"]


def test_a_guess_keeps_only_the_symmetries_that_leave_it_alone():
    assert least_of_their_kind(all_codes(3, 2), "11") == ["11", "12", "22", "23"]


@pytest.mark.parametrize(
    "change",
    [
        {"answers": ("11", "21", "22")},
        {"weights": (1, 2, 1, 3)},
        {"answers": ("11",), "vocabulary": ("11", "21")},
        {"feedback": "tiles"},
    ],
)
def test_a_symmetry_must_keep_the_answers_weights_and_vocabulary(change):
    game = replace(all_codes(2, 2), **change)
    assert len(symmetries(all_codes(2, 2))) == 3
    assert len(symmetries(game)) == 0
