from dataclasses import replace
from random import Random

import pytest

from tests.compare import plain
from tests.search.brute import random_game
from wordle_tree import (
    InputError,
    NoWordFitsError,
    feedback,
    hard_mode_cost,
    load_game,
    rank_openers,
)
from wordle_tree.game.rules import fits, is_legal, split
from wordle_tree.search.variants.scoring import RULES


def rank_by_score(game, by, moves=()):
    return [(row.word, row.score) for row in rank_openers(game, by=by, moves=moves, top=None)]


def rounded(game, by, digits):
    return [(word, round(score, digits)) for word, score in rank_by_score(game, by)]


@pytest.mark.slow
def test_candidates_left_in_knuths_words():
    ranking = rounded(load_game("knuth"), "remaining", 2)
    assert ranking[:2] == [("tares", 132.53), ("rates", 135.81)]
    assert ranking[-1] == ("ohhhh", 2477.27)


def test_candidates_left_in_five_short_words():
    game = load_game(answers=["cat", "cot", "dot", "and", "tip"])
    expected = [("cat", 0.8), ("cot", 0.8), ("dot", 0.8), ("and", 1.2), ("tip", 2.0)]
    assert rank_by_score(game, "remaining") == expected


def test_entropy_in_the_original_game():
    ranking = rounded(load_game("original"), "entropy", 5)
    assert ranking[:13] == [
        ("soare", 5.88596),
        ("roate", 5.88278),
        ("raise", 5.87791),
        ("raile", 5.86571),
        ("reast", 5.86546),
        ("slate", 5.85578),
        ("crate", 5.83487),
        ("salet", 5.83458),
        ("irate", 5.83140),
        ("trace", 5.83055),
        ("arise", 5.82094),
        ("orate", 5.81716),
        ("stare", 5.80728),
    ]
    assert dict(ranking)["tares"] == 5.74255
    assert len(ranking) == 12972


@pytest.mark.slow
def test_entropy_with_every_guess_as_an_answer():
    ranking = rounded(load_game("original", answers=load_game("original").guesses), "entropy", 4)
    assert ranking[0] == ("tares", 6.1941)
    assert ranking[-1] == ("qajaq", 2.0695)
    assert dict(ranking)["xylyl"] == 2.1309


def test_entropy_in_seven_short_words():
    game = load_game(answers=["oh", "ow", "hi", "to", "ab", "ho", "ah"])
    scores = dict(rounded(game, "entropy", 4))
    assert (scores["oh"], scores["ab"]) == (2.8074, 1.1488)


@pytest.mark.slow
def test_the_smallest_largest_part():
    ranking = rank_by_score(load_game("original"), "minimax")
    assert ranking[:5] == [(word, 168) for word in ("arise", "raise", "aesir", "reais", "serai")]
    assert ranking[5][1] > 168


@pytest.mark.slow
def test_what_hard_mode_costs_after_soare():
    cost = hard_mode_cost(load_game("original"), "SOARE")
    assert (round(cost.bits, 4), cost.answers) == (0.2775, 1630)


@pytest.mark.parametrize("by", RULES)
def test_rankings_are_those_of_the_plain_rule(by):
    for random in map(Random, range(15)):
        game = random_game(random, most_answers=30, most_probes=70)
        answer = random.choice(game.answers)
        moves = []
        for guess in random.choices(game.guesses, k=random.randint(0, 2)):
            if guess != answer and is_legal(guess, moves, game.mode):
                moves.append((guess, feedback(guess, answer)))
        candidates = [word for word in game.answers if fits(word, moves)]
        words, scores = zip(*rank_by_score(game, by, moves), strict=True)
        assert list(words) == plain.ranking(game, by, candidates, moves)
        exact = [plain.score(game, by, word, candidates) for word in words]
        assert scores == pytest.approx(exact, abs=1e-10)


def test_hard_mode_cost_is_that_of_the_plain_rule():
    affected = 0
    for random in map(Random, range(15)):
        game = random_game(random, most_answers=30)
        opener, weights = random.choice(game.guesses), game.weight_by_answer()
        mode, bits, answers = "strict" if game.mode == "strict" else "hard", 0, 0
        for tiles, part in split(opener, game.answers).items():
            scores = {word: plain.score(game, "entropy", word, part) for word in game.guesses}
            legal = [scores[word] for word in scores if is_legal(word, [(opener, tiles)], mode)]
            lost = max(scores.values()) - max(legal)
            bits += lost * sum(map(weights.get, part)) / sum(weights.values())
            answers += len(part) * (lost > 0)
        cost = hard_mode_cost(game, opener)
        assert (cost.bits, cost.answers) == (pytest.approx(bits, abs=1e-10), answers)
        affected += answers > 0
    assert affected > 0


@pytest.mark.parametrize("scale", [3, 7, 1001, 123_456_789, 249_999_999])
def test_equal_entropies_of_unlike_parts_tie(scale):
    """Parts of 4, 1, 1, 1 and 1 tell two bits, exactly as four parts of 2 do."""
    answers = ["aaei", "aaej", "bbek", "bbel", "ccfm", "ccgm", "ddhm", "ddnm"]
    even, uneven = "abcz", "fghn"
    game = load_game(answers=answers, guesses=[even, uneven])
    assert sorted(map(len, split(even, answers).values())) == [2, 2, 2, 2]
    assert sorted(map(len, split(uneven, answers).values())) == [1, 1, 1, 1, 4]
    ranking = rank_by_score(replace(game, weights=(scale,) * 8), "entropy")
    assert [entry for entry in ranking if entry[0] not in answers] == [(even, 2), (uneven, 2)]


def test_a_word_outside_the_vocabulary_is_scored_only_when_named():
    game = load_game(answers=["cat", "hat", "mat"], guesses=["chm"], vocabulary=["cat"])
    assert [opener.word for opener in rank_openers(game, by="parts")] == ["cat", "hat", "mat"]
    named = rank_openers(game, by="parts", words=["hat", "mat"])
    assert [(opener.rank, opener.overall_rank) for opener in named] == [(1, 1), (1, 1)]
    assert rank_openers(game, by="parts", words=["chm"])[0].score == 3


def test_the_overall_rank_of_a_chosen_word():
    (salet,) = rank_openers(load_game("original"), by="entropy", words=["salet"])
    assert (salet.rank, salet.overall_rank) == (1, 8)


def test_knuths_first_guess_at_mastermind():
    best = rank_openers(load_game("mastermind"), by="minimax")[0]
    assert (best.word, best.score) == ("1122", 256)


@pytest.mark.parametrize(
    ("moves", "error", "message"),
    [
        ([("zzzzz", "BBBBB")], InputError, "not an allowed guess"),
        ([("crane", "BBB")], InputError, "has 3 tiles"),
        ([("CRANE", "ggggy")], NoWordFitsError, "fits row 1, crane GGGGY"),
    ],
)
def test_bad_moves_are_named(moves, error, message):
    with pytest.raises(error, match=message):
        rank_openers(load_game("original"), by="parts", moves=moves)
