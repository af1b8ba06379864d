from dataclasses import replace
from random import Random

import pytest

from tests.check.samples import crowded_game, proved, truth
from wordle_tree import build_tree, load_game
from wordle_tree.check.proof import verify_optimal, verify_proof
from wordle_tree.formats.trees.prooffile import NO_TREE, load_proof, to_bytes
from wordle_tree.game.rules import MODES
from wordle_tree.game.tree import Claim


def is_best(tree, opening):
    game, cost = tree.game, tree.score.weighted_total
    if tree.claim.objective == "expected":
        return truth(game, opening, game.max_guesses) == cost
    worst = max(map(len, tree.target_paths.values()))
    return (truth(game, opening, worst - 1), truth(game, opening, worst)) == (NO_TREE, cost)


@pytest.mark.parametrize("games", [14, pytest.param(200, marks=pytest.mark.slow)])
def test_no_proof_gets_a_tree_accepted_that_brute_force_beats(games):
    accepted = refused = 0
    for seed in range(games):
        random, (game, opening, result) = Random(seed), proved(seed)
        proof = load_proof(result.proof)
        for _ in range(3):
            mode = random.choice(MODES) if game.feedback == "tiles" else "normal"
            other = replace(game, mode=mode, max_guesses=random.randint(3, 6))
            first = random.choice([opening, opening, random.choice(game.guesses)])
            tree = build_tree(other, first, lookahead=random.choice([1, None]), threads=1).tree
            if tree is None:
                continue
            objective = random.choice(["expected", "worst"])
            tree = replace(tree, claim=Claim(objective=objective, opening=tree.claim.opening))
            limit, cost = random.choice([other.max_guesses, 6]), tree.score.weighted_total
            last = proof.conclusions[-1]._replace(limit=limit, bound=cost)
            forged = replace(proof, game=other, conclusions=(*proof.conclusions[:-1], last))
            for attempt in (proof, forged):
                verdict = verify_optimal(tree, to_bytes(attempt))
                assert verdict.valid and verdict.proved_optimal != bool(verdict.proof_problems)
                if verdict.proved_optimal:
                    assert is_best(tree, () if verdict.proof_scope == "all" else verdict.opening)
                accepted += verdict.proved_optimal
                refused += not verdict.proved_optimal
    assert min(accepted, refused) > games // 2


@pytest.fixture(scope="module")
def built():
    game = load_game(answers=["bat", "cat", "fat", "hat", "hot"], guesses=["bcf"], max_guesses=4)
    return build_tree(game, "bat", proof=True)


@pytest.mark.parametrize(
    ("change", "problem"),
    [
        ({"guesses": ("bat", "bcf", "cat", "cfh", "fat", "hat", "hot")}, "differs in guesses"),
        ({"weights": (1, 1, 1, 1, 0)}, "differs in weights"),
        ({"mode": "hard"}, "differs in mode"),
        ({"vocabulary": ("bat", "cat", "fat", "hat", "hot")}, "differs in vocabulary"),
        ({"safe": True}, "differs in safe"),
        ({"feedback": "pegs"}, "differs in feedback"),
        ({"max_guesses": 5}, "no bound for trees that may take 5"),
        ({"max_guesses": 2}, "tree is not valid"),
    ],
)
def test_a_proof_is_tied_to_the_trees_game(built, change, problem):
    tree = replace(built.tree, game=replace(built.tree.game, **change), claim=Claim())
    verdict = verify_optimal(tree, built.proof)
    assert (verdict.proved_optimal, verdict.proof_scope) == (False, None)
    assert problem in " ".join(verdict.proof_problems)


@pytest.mark.parametrize(
    ("objective", "problem"), [("worst", "does not rule out a tree"), ("misses", "no proof covers")]
)
def test_a_proof_is_tied_to_the_trees_objective(built, objective, problem):
    tree = replace(built.tree, claim=Claim(objective=objective))
    assert problem in verify_optimal(tree, built.proof).proof_problems[0]


def test_a_proof_is_tied_to_its_opener(built):
    tree = build_tree(built.tree.game, "cat").tree
    assert verify_optimal(tree, built.proof).proof_problems == ("the proof is for the opener bat",)


def test_a_proof_for_a_harder_game_is_not_one_for_this(built):
    game = built.tree.game
    for rule, problem in (
        ({"safe": True}, "differs in safe"),
        ({"vocabulary": game.answers}, "vocabulary"),
    ):
        proof = build_tree(replace(game, max_guesses=6, **rule), "bat", proof=True).proof
        assert problem in " ".join(verify_optimal(built.tree, proof).proof_problems)


def test_a_proof_is_tied_to_its_opening(built):
    fixed = build_tree(built.tree.game, ["bat", "bcf"], proof=True)
    verdict = verify_optimal(fixed.tree, fixed.proof)
    assert (verdict.proof_scope, verdict.opening) == ("opening", ("bat", "bcf"))
    problems = verify_optimal(built.tree, fixed.proof).proof_problems
    assert problems == ("the proof is for the opening bat bcf",)
    assert "the tree costs" in verify_optimal(fixed.tree, built.proof).proof_problems[0]


def test_a_proof_for_a_vocabulary_does_not_cover_an_opener_outside_it(built):
    game = replace(built.tree.game, vocabulary=built.tree.game.answers, max_guesses=6)
    best = build_tree(game, proof=True)
    problems = verify_optimal(build_tree(game, "bcf").tree, best.proof).proof_problems
    assert problems == ("the proof is for any opener and the vocabulary",)


def test_a_proof_alone_shows_only_what_it_concludes():
    game = replace(crowded_game(Random(5)), max_guesses=6)
    result = build_tree(game, objective="worst", proof=True)
    verdict, worst = verify_proof(result.proof), result.tree.score.worst
    assert (verdict.valid, verdict.infeasible) == (True, False)
    assert verdict.lower_bounds == {worst - 1: None, worst: result.lower_bound}

    proof = load_proof(result.proof)
    false = replace(proof, conclusions=(proof.conclusions[0]._replace(limit=6),))
    verdict = verify_proof(to_bytes(false))
    assert (verdict.valid, verdict.infeasible, verdict.lower_bounds) == (False, False, {})
