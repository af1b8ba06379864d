from dataclasses import replace
from random import Random

import pytest

from tests.check.samples import KINDS, all_codes, crowded_game, proved, truth
from wordle_tree import BuildInterrupted, InputError, build_tree, load_game
from wordle_tree.check import board as checkers_floors
from wordle_tree.check.proof import find_gap, verify_optimal, verify_proof
from wordle_tree.formats.trees import prooffile
from wordle_tree.formats.trees.prooffile import NO_TREE, load_proof
from wordle_tree.search.drivers import proof as writer
from wordle_tree.search.kernels.core.state import IMPOSSIBLE
from wordle_tree.search.kernels.proving import ledger


def assert_checks(result, opening=()):
    assert result.proof_problem is None
    if result.tree is None:
        verdict = verify_proof(result.proof)
        assert (verdict.problems, verdict.infeasible, verdict.opening) == ((), True, opening)
    else:
        verdict = verify_optimal(result.tree, result.proof)
        assert (verdict.valid, verdict.proof_problems, verdict.proved_optimal) == (True, (), True)
        assert verdict.proof_scope == ("all", "opener", "opening")[min(len(opening), 2)]


def sample_of_original(seed, **settings):
    random, original = Random(seed), load_game("original")
    answers = random.sample([word for word in original.answers if word[2] in "aio"], 150)
    guesses = answers + random.sample(original.guesses, 300)
    return load_game(answers=answers, guesses=guesses, **settings)


def test_prover_and_checker_agree_on_their_constants():
    assert (ledger.SMALL, IMPOSSIBLE) == (checkers_floors.SMALL, NO_TREE)
    for kind in ("SUBSET", "CORE", "ANSWERS"):
        assert getattr(ledger, kind) == getattr(prooffile, kind)


@pytest.mark.parametrize("kind", KINDS)
@pytest.mark.parametrize("games", [8, pytest.param(200, marks=pytest.mark.slow)])
def test_every_proof_of_a_small_game_checks_and_is_true(kind, games):
    statuses = set()
    for seed in range(KINDS.index(kind), games * len(KINDS), len(KINDS)):
        game, opening, result = proved(seed)
        assert_checks(result, opening)
        for limit, bound, *_ in load_proof(result.proof).conclusions:
            assert bound == truth(game, opening, limit), seed
        statuses.add(result.status)
    assert "optimal" in statuses and ("infeasible" in statuses or games < 100)


@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_a_safe_proof_over_real_words_checks(mode):
    game = sample_of_original(4, mode=mode, safe=True, max_guesses=5)
    assert_checks(build_tree(game, game.answers[:1], proof=True), game.answers[:1])


def test_a_proof_for_a_small_mastermind_checks():
    assert_checks(build_tree(all_codes(4, 4), proof=True))


def test_a_task_that_outgrows_its_ledger_writes_the_same_claims(monkeypatch):
    game = sample_of_original(1, max_guesses=3)
    roomy = build_tree(game, proof=True).proof
    monkeypatch.setattr(writer, "_FIRST_ROOM", 4)
    assert build_tree(game, proof=True).proof == roomy


def test_positions_whose_guesses_are_shared_among_threads_check(monkeypatch):
    monkeypatch.setattr(writer, "SHARED_FROM", 3)
    game = sample_of_original(6, mode="hard")
    assert_checks(build_tree(game, game.answers[:2], proof=True, threads=2), game.answers[:2])


@pytest.mark.parametrize("mode", ["normal", "hard", "strict"])
@pytest.mark.parametrize(("objective", "weights"), [("expected", "usage"), ("worst", None)])
def test_proofs_over_real_words_check(mode, objective, weights):
    game = sample_of_original(1, mode=mode, weights=weights)
    assert_checks(build_tree(game, objective=objective, proof=True))


@pytest.mark.parametrize(
    ("mode", "limit", "bound"),
    [("normal", 6, 7920), ("hard", 6, 8122), ("hard", 5, None), ("normal", 4, None)],
)
def test_salet(mode, limit, bound):
    result = build_tree(load_game("original", mode=mode, max_guesses=limit), "salet", proof=True)
    assert result.lower_bound == bound
    assert_checks(result, ("salet",))


def test_the_proof_is_the_same_with_any_threads_and_memory_and_leaves_the_tree_alone():
    game = sample_of_original(2, mode="hard")
    first = build_tree(game, proof=True, threads=1)
    assert first.proof == build_tree(game, proof=True, threads=2, memory=4096).proof
    plain = build_tree(game)
    assert (plain.tree, plain.proof, plain.proof_problem) == (first.tree, None, None)


def test_a_proof_needs_each_claim_on_its_openers_parts():
    game = sample_of_original(3)
    proof = load_proof(build_tree(game, game.answers[0], proof=True).proof)
    (conclusion,) = proof.conclusions
    top = (conclusion.claims["depth"] == 1).nonzero()[0]
    assert len(top) > 0
    for index in top:
        claims = conclusion.claims.copy()
        claims["bound"][index] = 0
        assert find_gap(replace(proof, conclusions=(conclusion._replace(claims=claims),)))


@pytest.mark.parametrize("setting", [{"objective": "misses"}, {"lookahead": 2}, {"width": 3}])
def test_settings_without_a_proof_are_refused(setting):
    with pytest.raises(InputError, match="drop the proof"):
        build_tree(crowded_game(Random(0)), proof=True, **setting)


@pytest.mark.parametrize("limit", ["MAX_CLAIMS", "MAX_LISTED"])
def test_too_many_claims_lose_the_proof_but_not_the_tree(monkeypatch, limit):
    monkeypatch.setattr(writer, limit, 3)
    result = build_tree(load_game("original", mode="hard"), "salet", proof=True)
    assert (result.status, result.proof) == ("optimal", None)
    assert " 3 " in result.proof_problem


def test_an_interrupted_proof_keeps_the_tree():
    def interrupt(progress):
        if progress.stage == "Writing the proof":
            raise KeyboardInterrupt

    game = load_game("original", mode="hard")
    with pytest.raises(BuildInterrupted) as interruption:
        build_tree(game, "crane", proof=True, progress=interrupt)
    result = interruption.value.result
    assert (result.status, result.lower_bound, result.proof) == ("optimal", 8155, None)
    assert "stopped" in result.proof_problem
