from math import log

import pytest

from wordle_tree.game.likelihood import fit

OFFERED = {(0, 0): 8, (0, 1): 4, (1, 0): 2, (1, 1): 1}


def test_it_finds_the_slopes_that_made_the_choices():
    chosen = {(a, b): 1000 * count * 3**a / 2**b for (a, b), count in OFFERED.items()}
    assert fit(OFFERED, chosen, [0, 0], 1) == pytest.approx([log(3), -log(2)], abs=0.01)


def test_few_choices_move_the_assumed_slopes_little():
    assert fit(OFFERED, {}, [0.5, -1], 4) == [0.5, -1]
    first, second = fit(OFFERED, {(1, 1): 1}, [0.5, -1], 4)
    assert 0.5 < first < 0.75
    assert -1 < second < -0.75
