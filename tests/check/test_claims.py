"""Forges proofs, and holds whatever the checker accepts to brute force."""

from copy import deepcopy
from dataclasses import replace
from itertools import islice
from random import Random

import numpy as np
import pytest

from tests.check.samples import all_codes, crowded_game, proved, truth, with_vocabulary
from wordle_tree import Game, InputError, build_tree, load_game
from wordle_tree.check.proof import find_gap
from wordle_tree.formats.trees.prooffile import (
    ANSWERS,
    CLAIM,
    CORE,
    NO_TREE,
    SUBSET,
    Conclusion,
    Proof,
    load_proof,
    numbered_words,
    to_bytes,
)
from wordle_tree.game.rules import MODES


def rows_of(conclusion):
    """The claims as lists, with the candidates of a subset or core in place of their number."""
    listed = iter(conclusion.listed.tolist())
    return [
        [depth, guess, witness if guess >= 0 else list(islice(listed, witness)), bound]
        for depth, guess, witness, bound in conclusion.claims.tolist()
    ]


def conclusion_of(limit, bound, rows):
    claims, listed, depth = [], [], 0
    for wanted_depth, guess, witness, least in rows:
        depth = min(wanted_depth, depth + 1)
        claims.append((depth, guess, witness if guess >= 0 else len(witness), min(least, NO_TREE)))
        listed += witness if guess < 0 else []
    return Conclusion(limit, bound, np.array(claims, CLAIM), np.array(listed, np.int32))


def mutated(random, rows, game):
    answers = range(len(game.targets))
    for _ in range(random.randint(0, 3) if rows else 0):
        at, kind = random.randrange(len(rows)), random.randrange(9)
        row = rows[at]
        if kind == 0:
            row[3] = NO_TREE
        elif kind == 1:
            for later in rows[at:]:
                later[3] += random.choice([1, 2, 10**9])
        elif kind == 2:
            row[1:3] = random.randrange(len(game.guesses)), random.choice(answers)
        elif kind == 3 and len(answers) > 1:
            size = random.randint(2, len(answers))
            row[1:3] = random.choice([SUBSET, CORE]), random.sample(answers, size)
        elif kind == 4:
            row[0] = random.randint(1, 4)
        elif kind == 5:
            rows += deepcopy(rows[at:])
        elif kind == 6:
            row[1] = {SUBSET: CORE, CORE: SUBSET}.get(row[1], row[1])
        elif kind == 7:
            row[1:3] = ANSWERS, []
        elif len(rows) > 1:
            del rows[at]
    return rows


def other_game(random, game):
    weights = [random.choice([0, 1, 3]) for _ in game.answers[1:]]
    probes = {"".join(random.choices("".join(game.guesses), k=game.length)) for _ in range(4)}
    return random.choice(
        [
            replace(game, mode=random.choice(MODES), feedback="tiles"),
            replace(game, mode="normal", feedback="pegs"),
            replace(game, weights=(1, *weights)),
            replace(game, guesses=tuple(sorted({*game.guesses, *probes})), vocabulary=None),
            replace(game, safe=not game.safe),
            with_vocabulary(random, game),
        ]
    )


def gap_in(proof):
    """The checker's verdict on the proof's file. A claim out of range is refused on reading."""
    try:
        return find_gap(load_proof(to_bytes(proof)))
    except InputError as error:
        return str(error)


@pytest.mark.parametrize("seeds", [range(14), pytest.param(range(14, 500), marks=pytest.mark.slow)])
def test_no_forgery_shows_more_than_is_true(seeds):
    accepted = 0
    for seed in seeds:
        random, proof = Random(seed), load_proof(proved(seed)[2].proof)
        for attempt in range(3):
            game = other_game(random, proof.game) if attempt else proof.game
            opening = random.choice([proof.opening, proof.opening, proof.opening[:-1]])
            limit = max(1, proof.conclusions[-1].limit + random.choice([0, 0, -1, 1]))
            if (least := truth(game, opening, limit)) == NO_TREE:
                continue
            for _ in range(4):
                rows = mutated(random, rows_of(random.choice(proof.conclusions)), game)
                honest = Proof(game, opening, (conclusion_of(limit, least, rows),))
                accepted += gap_in(honest) is None
                for bound in (least + 1, NO_TREE):
                    false = replace(honest, conclusions=(conclusion_of(limit, bound, rows),))
                    assert gap_in(false), seed
    assert accepted > len(seeds)


def test_a_true_conclusion_lends_nothing_to_a_freer_game():
    """The claims for a tight limit are checked first, and must not count for a looser one."""
    refused = 0
    for seed in range(12):
        game = crowded_game(Random(seed), answers=10)
        for limit in (2, 3, 4):
            proof = load_proof(build_tree(replace(game, max_guesses=limit), proof=True).proof)
            (tight,) = proof.conclusions
            if tight.bound > (least := truth(game, (), limit + 1)):
                false = conclusion_of(limit + 1, least + 1, [])
                assert find_gap(replace(proof, conclusions=(tight, false))), seed
                refused += 1
    assert refused > 6


def by_hand(mode, opening, limit, bound, *claims):
    game = load_game(answers=["bat", "cat", "fat", "hat"], guesses=["bcf", "zat", "zzz"], mode=mode)
    return gap_by_hand(game, opening, limit, bound, *claims)


def gap_by_hand(game, opening, limit, bound, *claims):
    number = numbered_words(game).index
    rows = [
        [depth, guess, list(map(number, words.split())), least]
        if guess in (SUBSET, CORE, ANSWERS)
        else [depth, number(guess), number(words), least]
        for depth, guess, words, least in claims
    ]
    return find_gap(
        Proof(game, tuple((opening or "").split()), (conclusion_of(limit, bound, rows),))
    )


def test_a_claim_made_under_hints_does_not_count_without_them():
    after_zat = [(1, "zat", "bat", 9), (2, "bat", "cat", 6)]
    assert by_hand("hard", "zat", 6, 13, *after_zat) is None
    assert "guess zzz" in by_hand("hard", "zzz", 6, 13, *after_zat)
    assert "guess bcf" in by_hand("normal", "zat", 6, 13, *after_zat)


def test_an_idle_opener_is_not_skipped():
    assert by_hand("normal", "zzz", 6, 12) is None
    assert "guess zzz" in by_hand("normal", "zzz", 6, 13)


def test_a_claim_cannot_rest_on_itself():
    circle = [(depth, SUBSET, "bat cat fat hat", NO_TREE) for depth in (1, 2, 3)]
    assert "have no tree" in by_hand("normal", None, 6, NO_TREE, *circle)


def test_a_subset_lends_only_its_own_bound():
    subset = (1, SUBSET, "bat cat fat hat", 8)
    assert by_hand("normal", None, 6, 8, subset) is None
    assert "guess bcf" in by_hand("normal", None, 6, 9, subset)


def test_a_core_rules_out_only_the_guesses_that_keep_it_together():
    assert "guess bcf" in by_hand("normal", None, 2, NO_TREE, (1, CORE, "fat hat", NO_TREE))
    assert "two or more" in by_hand("normal", None, 2, NO_TREE, (1, CORE, "fat", NO_TREE))


def test_a_core_lends_only_its_own_bound():
    assert "guess bat" in by_hand("hard", None, 6, 11, (1, CORE, "fat hat", 3))


@pytest.mark.parametrize("claim", [(2, "zat", "bat", 1), (2, SUBSET, "bat cat", 1)])
def test_a_claim_is_about_its_parents_candidates(claim):
    assert "candidate" in by_hand("hard", None, 6, 1, (1, "bat", "cat", 1), claim)


def test_an_opening_is_paid_for_until_the_mode_ends_it():
    assert by_hand("normal", "zat zzz", 6, 16) is None
    assert "guess zat zzz" in by_hand("normal", "zat zzz", 6, 17)
    assert "guess zat zzz" in by_hand("hard", "zat zzz", 6, 16)


def test_a_claim_on_the_answers_counts_for_their_position_and_not_the_other_way():
    words = tuple(f"{letter}at" for letter in "bcfhm")
    game = Game("safe", words[:4], (*words, "zzz"), safe=True)
    on_answers = (1, ANSWERS, "", 0), (2, "zzz", "bat", 9)
    assert gap_by_hand(game, "zzz", 6, 13)
    assert gap_by_hand(game, "zzz", 6, 13, *on_answers) is None

    game, on_all = replace(game, answers=words[:2]), (1, "zzz", "bat", NO_TREE)
    assert gap_by_hand(game, "zzz", 3, NO_TREE, on_all) is None
    assert gap_by_hand(game, "zzz", 3, NO_TREE, on_all, on_answers[0], (2, *on_all[1:]))


def test_words_outside_the_vocabulary_can_be_tried_in_turn_if_there_is_time():
    game = Game("safe", ("aa",), ("aa", "bb", "cc", "dd"), vocabulary=("aa",), safe=True)
    stuck = (1, "aa", "bb", NO_TREE)
    assert gap_by_hand(game, "aa", 3, NO_TREE, stuck) is None
    assert "words that have none" in gap_by_hand(game, "aa", 4, NO_TREE, stuck)


def test_counting_bounds_a_game_with_pegs():
    """One code can be found at once and four in two guesses, so the other 31 need more."""
    game, counted = all_codes(6, 2), 1 + 2 * 4 + 3 * 16 + 4 * 15
    assert gap_by_hand(game, None, 6, counted) is None
    assert gap_by_hand(game, None, 3, NO_TREE) is None


def test_symmetry_leaves_one_guess_of_each_kind():
    game = all_codes(4, 3)
    (conclusion,) = load_proof(build_tree(game, proof=True).proof).conclusions
    first = conclusion.claims["guess"][conclusion.claims["depth"] == 1]
    assert {game.guesses[number] for number in first} <= {"111", "112", "123"}
    assert find_gap(Proof(game, (), (conclusion,))) is None
    lopsided = replace(game, weights=(2, *[1] * 63))
    assert find_gap(Proof(lopsided, (), (conclusion._replace(bound=conclusion.bound + 4),)))
