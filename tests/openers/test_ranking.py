import random
from dataclasses import replace
from itertools import product

import pytest

from tests.openers.samples import brute_ranking, record_valuing, rows, small_game, thinned
from tests.search.brute import random_game
from wordle_tree import (
    Game,
    InputError,
    NoWordFitsError,
    RankingInterrupted,
    Solver,
    build_tree,
    load_game,
    rank_openers,
)
from wordle_tree.game.rules import feedback, is_legal
from wordle_tree.search.drivers.valuation import Valuer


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


@pytest.mark.parametrize("objective", ["expected", "worst", "misses"])
def test_agrees_with_brute_force(objective):
    for seed in range(8):
        check_against_brute_force(seed, objective)


@pytest.mark.slow
@pytest.mark.parametrize("objective", ["expected", "worst", "misses"])
def test_agrees_with_brute_force_on_many_games(objective):
    for seed in range(8, 100):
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


@pytest.mark.slow
def test_published_totals_and_a_tie_for_the_last_place():
    words = ["CRANE", "trace", "salet", "crate", "slate", "salet"]
    ranking = rank_openers(load_game("original"), top=2, words=words, search=True)
    assert [row[:3] for row in rows(ranking)] == [
        (1, "salet", 7920),
        (2, "crate", 7926),
        (2, "trace", 7926),
    ]
    assert ranking[0].mean == 7920 / 2315


@pytest.mark.slow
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


def test_after_moves_only_legal_words_of_the_vocabulary_are_ranked():
    game = thinned(12, mode="hard", weights="usage")
    game = replace(game, guesses=thinned(4).guesses, vocabulary=game.answers)
    moves = [(game.answers[0], feedback(game.answers[0], game.answers[100]))]
    ranked = {opener.word for opener in rank_openers(game, moves=moves, top=None)}
    assert ranked == {word for word in game.answers if is_legal(word, moves, "hard")}


@pytest.mark.parametrize("moves", [[], [("112", "YBB")]])
@pytest.mark.parametrize("weights", [None, (5,) + (1,) * 26])
def test_codes_that_are_alike_are_searched_once(moves, weights, monkeypatch):
    codes = tuple(map("".join, product("123", repeat=3)))
    game = Game("codes", codes, codes, weights=weights, feedback="pegs")
    position = Solver(game).start.after(*moves[0]) if moves else Solver(game).start
    expected = sorted((position.value(code).total, code) for code in codes)
    valued = record_valuing(monkeypatch)
    ranking = rank_openers(game, moves=moves, top=None)
    assert [(opener.score, opener.word) for opener in ranking] == expected
    assert len(valued) < len(codes)
    assert rank_openers(game, moves=moves, top=2) == ranking.leading(2)


def test_given_words_are_all_listed_unless_top_is_given():
    game = thinned(25)
    words = game.answers[:30]
    assert len(rank_openers(game, words=words)) == 30
    assert 10 <= len(rank_openers(game, words=words, top=10)) < 30
    assert {opener.overall_rank for opener in rank_openers(game, words=words)} == {None}


def test_worst_cases_are_those_of_the_built_trees():
    game = thinned(25, mode="hard")
    ranking = rank_openers(game, words=game.answers[::8], worst_case=True)
    worst = [build_tree(game, opener.word).tree.score.worst for opener in ranking]
    assert [opener.worst for opener in ranking] == worst and len(set(worst)) > 1


def test_a_stopped_run_lists_the_exact_totals_that_it_has(monkeypatch):
    game, value, valued = thinned(25), Valuer.value, []
    totals = dict(scores(rank_openers(game, top=None)))

    def fail_on_the_sixth(self, worker, criterion, word, budget):
        valued.append(word)
        if len(valued) > 5:
            raise KeyboardInterrupt
        return value(self, worker, criterion, word, budget)

    assert not rank_openers(game, time_limit=0).proved
    monkeypatch.setattr(Valuer, "value", fail_on_the_sixth)
    with pytest.raises(RankingInterrupted) as raised:
        rank_openers(game, top=None, threads=1)
    ranking = raised.value.result
    assert dict(scores(ranking)) == {word: totals[word] for word in valued[:5]}
    assert not ranking.proved and {opener.overall_rank for opener in ranking} == {None}


def test_a_ranking_goes_flat_into_a_data_frame_and_shows_as_text():
    pandas = pytest.importorskip("pandas")
    ranking = rank_openers(Game("signs", ("1<2", "2>1"), ("1<2", "2>1")))
    assert pandas.DataFrame(ranking).equals(pandas.DataFrame(ranking.records()))
    assert list(pandas.DataFrame(ranking)["mean"]) == [1.5, 1.5]
    assert "<td>1&lt;2</td>" in ranking._repr_html_() and "misses" not in ranking._repr_html_()


def test_candidates_that_all_weigh_nothing_count_as_equally_likely():
    game = replace(small_game(), weights=(1, 0, 0, 0, 0, 0, 0, 0))
    assert scores(rank_openers(game, moves=[("and", "YBB")], top=1))[0] == ("chm", 8)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"top": 0}, "top must be"),
        ({"by": "luck"}, "no ranking by 'luck'"),
        ({"objective": "best"}, "no objective"),
        ({"objective": [6, 5]}, r"no objective \[6, 5\]: choose expected"),
        ({"by": ["parts"]}, "no ranking by"),
        ({"threads": 0}, "threads must be"),
        ({"words": []}, "no words to rank"),
        ({"words": ["cab"]}, "'cab' is not an allowed guess"),
        ({"moves": [("cat", "GG")]}, "has 2 tiles"),
        ({"moves": [("cat", "GGG")]}, "the game was won"),
        ({"moves": [("zzz", "BBB")] * 6}, "too few guesses are left"),
        ({"moves": [("cat", "BGG")], "words": ["tip"]}, "hard mode does not allow tip"),
        ({"by": "parts", "objective": "worst"}, "does not search"),
        ({"by": "parts", "worst_case": True}, "does not search"),
        ({"time_limit": -1}, "time_limit must be"),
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
    assert scores(rank_openers(load_game("original"), search=True)) == [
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
    assert scores(rank_openers(load_game("original", mode="hard"), top=5, search=True)) == [
        ("salet", 8122),
        ("least", 8127),
        ("reast", 8134),
        ("crate", 8143),
        ("trape", 8144),
    ]
