from dataclasses import replace
from random import Random

import numpy as np
import pytest

from tests.check.samples import all_codes
from tests.search.brute import random_game
from wordle_tree.check.board import Board, losses_by_marks, losses_by_pairs
from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.trees.prooffile import most_branches
from wordle_tree.game.rules import feedback, is_legal, respond


def test_the_matrix_holds_the_feedback():
    for seed in range(50):
        game = random_game(Random(seed))
        board = Board(game)
        for row, answer in enumerate(board.words[: len(game.answers)]):
            assert board.weights[row] == game.weight_by_answer()[answer]
            tiles = [feedback(guess, answer)[::-1] for guess in board.words]
            codes = [int(each.translate(str.maketrans("BYG", "012")), 3) for each in tiles]
            assert board.matrix[row].tolist() == codes


def test_under_pegs_codes_are_equal_where_the_pegs_are_and_branches_are_bounded():
    for seed in range(50):
        game = replace(random_game(Random(seed)), mode="normal", feedback="pegs", safe=True)
        board = Board(game)
        pegs = [respond(guess, target, "pegs") for target in board.words for guess in board.words]
        codes = [(game.length + 1) * each.count("G") + each.count("Y") for each in pegs]
        assert board.matrix.ravel().tolist() == codes
    assert len(np.unique(Board(all_codes(6, 4)).matrix)) == 1 + most_branches(all_codes(6, 4))


def test_hints_allow_exactly_the_legal_guesses():
    for seed in range(150):
        random = Random(seed)
        game = random_game(random, most_probes=40)
        board, hints, moves = Board(game), frozenset(), []
        words, answer = board.words, random.randrange(len(game.answers))
        for guess in random.choices(range(len(words)), k=3):
            hints = board.hints_after(hints, guess, answer)
            moves.append((words[guess], feedback(words[guess], words[answer])))
            allowed = [word for word in words if is_legal(word, moves, game.mode)]
            assert [words[number] for number in board.legal(hints)] == allowed


@pytest.mark.parametrize("rows", [1, 2, 5, 6, 23])
def test_both_scans_give_the_losses(rows):
    random = np.random.default_rng(rows)
    cells = random.integers(0, 9, (30, 2100), np.uint8)
    chosen, amounts = random.permutation(30)[:rows], random.integers(0, 10**9, rows)
    expected = [
        sum(amounts[at] for at in range(rows) if column[at] in column[:at])
        for column in cells[chosen].T.tolist()
    ]
    assert losses_by_pairs(cells, chosen, amounts).tolist() == expected
    assert losses_by_marks(cells, chosen, amounts.astype(np.uint32), 9).tolist() == expected


def test_a_matrix_that_would_not_fit_is_refused(monkeypatch):
    monkeypatch.setattr("wordle_tree.machine.free_memory", lambda: 2**20)
    with pytest.raises(InputError, match="more memory"):
        Board(load_game("original"))
