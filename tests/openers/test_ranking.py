import random
from dataclasses import replace

import pytest

from tests.openers.samples import brute_ranking, rows, small_game, thinned
from tests.search.brute import random_game
from wordle_tree.errors import InputError, NoWordFitsError
from wordle_tree.game.load import load_game
from wordle_tree.game.rules import feedback, is_legal
from wordle_tree.openers.ranking import game_after, rank_openers
from wordle_tree.search.build import build_tree
from wordle_tree.tree.model import OBJECTIVES


def scores(ranking):
    return [(opener.word, opener.score) for opener in ranking]


def check_against_brute_force(seed, objective):
    chance = random.Random(seed)
    game = random_game(chance, most_answers=8, most_probes=5)
    expected = brute_ranking(game, objective)
    assert rows(rank_openers(game, top=None, objective=objective, threads=1)) == expected, seed
    top = chance.randint(1, 6)
    best = rank_openers(game, top=top, objective=objective, threads=3)
    assert rows(best) == [row for row in expected if row[0] and row[0] <= top], seed


@pytest.mark.parametrize("objective", OBJECTIVES)
def test_agrees_with_brute_force(objective):
    for seed in range(30):
        check_against_brute_force(seed, objective)


@pytest.mark.slow
@pytest.mark.parametrize("objective", OBJECTIVES)
def test_agrees_with_brute_force_on_many_games(objective):
    for seed in range(30, 600):
        check_against_brute_force(seed, objective)


@pytest.mark.parametrize(("answers", "total"), [(["cat"], 2), (["cat", "cot"], 5)])
def test_an_opener_that_tells_nothing_wastes_one_guess(answers, total):
    game = load_game(answers=answers, guesses=["zzz"])
    assert scores(rank_openers(game, words=["zzz"])) == [("zzz", total)]


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_threads_and_memory_change_nothing(mode):
    game = thinned(12, mode=mode)
    everything = rank_openers(game, top=None, threads=1)
    assert rank_openers(game, top=None, threads=4, memory=1024) == everything
    for threads in (1, 4):
        best = rank_openers(game, top=7, threads=threads)
        assert best == [opener for opener in everything if opener.rank <= 7]


def test_published_totals_and_a_tie_for_the_last_place():
    words = ["CRANE", "trace", "salet", "crate", "slate", "salet"]
    ranking = rank_openers(load_game("original"), top=2, words=words)
    assert [row[:3] for row in rows(ranking)] == [
        (1, "salet", 7920),
        (2, "crate", 7926),
        (2, "trace", 7926),
    ]
    assert ranking[0].mean == 7920 / 2315


def test_openers_without_a_tree_come_last_and_only_in_a_full_list():
    game = load_game("original", mode="hard", max_guesses=5)
    words = ["salet", "palet"]
    assert scores(rank_openers(game, top=None, words=words)) == [("palet", 8206), ("salet", None)]
    assert scores(rank_openers(game, top=2, words=words)) == [("palet", 8206)]


def test_weighted_figures_are_those_of_the_built_tree():
    game = thinned(12, weights="usage")
    best = rank_openers(game, top=1)[0]
    score = build_tree(game).tree.score
    assert (best.score, best.mean) == (score.weighted_total, pytest.approx(score.mean))


def test_ranks_the_next_guess_after_moves():
    game, moves = load_game("original"), [("CRANE", "..y..")]
    ranking = rank_openers(game, moves=moves, words=["moist", "silty"])
    assert scores(ranking) == [("silty", 358), ("moist", 373)]


def test_the_game_after_moves_keeps_weights_legal_guesses_and_the_limit():
    game = thinned(12, mode="hard", weights="usage")
    moves = [(game.answers[0], feedback(game.answers[0], game.answers[100]))]
    rest = game_after(game, moves)
    assert rest.max_guesses == 5
    assert set(rest.guesses) == {word for word in game.guesses if is_legal(word, moves, "hard")}
    assert rest.weight_by_answer().items() < game.weight_by_answer().items()


def test_candidates_that_all_weigh_nothing_count_as_equally_likely():
    game = replace(small_game(), weights=(1, 0, 0, 0, 0, 0, 0, 0))
    assert scores(rank_openers(game, moves=[("and", "YBB")], top=1))[0] == ("chm", 8)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"top": 0}, "top must be"),
        ({"by": "luck"}, "no ranking by 'luck'"),
        ({"objective": "best"}, "no objective"),
        ({"threads": 0}, "threads must be"),
        ({"words": []}, "no words to rank"),
        ({"words": ["cab"]}, "'cab' is not an allowed guess"),
        ({"moves": [("cat", "GG")]}, "has 2 tiles"),
        ({"moves": [("cat", "GGG")]}, "ends the game"),
        ({"moves": [("zzz", "BBB")] * 6}, "use up all 6"),
        ({"moves": [("cat", "BGG")], "words": ["tip"]}, "hard mode does not allow tip"),
        ({"by": "parts", "objective": "worst"}, "does not search"),
        ({"scheduler": "tcp://127.0.0.1:0", "threads": 2}, "--nthreads"),
    ],
)
def test_refuses_bad_arguments(arguments, message):
    with pytest.raises(InputError, match=message):
        rank_openers(small_game(mode="hard"), **arguments)


def test_says_when_no_answer_fits_the_moves():
    with pytest.raises(NoWordFitsError):
        rank_openers(small_game(), moves=[("zzz", "GBB")])


@pytest.mark.slow
def test_the_published_top_ten():
    assert scores(rank_openers(load_game("original"))) == [
        ("salet", 7920),
        ("reast", 7923),
        ("crate", 7926),
        ("trace", 7926),
        ("slate", 7928),
        ("crane", 7930),
        ("carle", 7937),
        ("slane", 7943),
        ("carte", 7949),
        ("torse", 7950),
    ]


@pytest.mark.slow
def test_the_published_top_five_in_hard_mode():
    assert scores(rank_openers(load_game("original", mode="hard"), top=5)) == [
        ("salet", 8122),
        ("least", 8127),
        ("reast", 8134),
        ("crate", 8143),
        ("trape", 8144),
    ]
