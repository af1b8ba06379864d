from collections import Counter

import pytest

from benchmarks.every_word import play_out
from wordle_tree.game.load import load_game
from wordle_tree.play.advice import Adviser
from wordle_tree.play.position import Position


@pytest.mark.parametrize("step", [150, pytest.param(1, marks=pytest.mark.slow)])
def test_no_word_is_a_dead_end_and_every_likely_one_is_won(step):
    game = load_game()
    words = list(game.guesses[::step])
    needed = dict(play_out(Adviser(game), Position.start(game), words, Counter()))
    assert sorted(needed) == words
    assert max(needed[word] for word in set(words) & set(game.answers)) <= 6
