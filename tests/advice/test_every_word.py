from collections import Counter

import pytest

from benchmarks.every_word import play_out
from wordle_tree.advice.adviser import Adviser
from wordle_tree.formats.reading.load import load_game


@pytest.mark.parametrize("step", [400, pytest.param(25, marks=pytest.mark.slow)])
def test_no_word_is_a_dead_end_and_every_likely_one_is_won(step):
    game = load_game()
    words = list(game.guesses[::step])
    adviser = Adviser(game)
    needed = dict(play_out(adviser, [], words, Counter()))
    assert sorted(needed) == words
    assert max(needed[word] for word in set(words) & set(game.answers)) <= 6
