import json
import math
from dataclasses import replace
from random import Random

import pytest

from tests.compare import plain
from tests.search.brute import random_game
from wordle_tree import InputError, load_game, load_tree, verify_tree
from wordle_tree.compare.policies import POLICIES, policy_tree
from wordle_tree.compare.scoring import RULES

SHA_E = ["shade", "shake", "shale", "shame", "shape", "shave"]


def small_games(count):
    for seed in range(count):
        random = Random(seed)
        game = random_game(random, most_answers=20, most_probes=20)
        yield game, random.choice([None, random.choice(game.guesses)])


@pytest.mark.parametrize("probes", [True, False])
@pytest.mark.parametrize("policy", RULES)
def test_trees_are_those_of_the_plain_rule(policy, probes):
    for game, opener in small_games(100):
        tree = policy_tree(game, policy, opener, probes=probes)
        assert tree.root == plain.node(game, policy, game.answers, probes, opener)
        assert verify_tree(tree).problems == ()


@pytest.mark.parametrize("policy", RULES)
def test_a_seed_chooses_only_among_the_best(policy):
    varied = 0
    for game, _ in small_games(30):
        first = plain.ranking(game, policy, game.answers, ())[0]
        trees = [policy_tree(game, policy, seed=seed) for seed in (0, 1, 1)]
        assert trees[1] == trees[2]
        varied += trees[0] != trees[1]
        for tree in trees:
            scores = {plain.score(game, policy, w, game.answers) for w in (first, tree.opener)}
            assert len(scores) == 1
            assert (tree.opener in game.answers) == (first in game.answers)
            assert verify_tree(tree).valid
    assert varied > 5


def test_random_plays_any_candidate_and_no_probe():
    game = load_game("original", answers=SHA_E)
    trees = [policy_tree(game, "random", seed=seed) for seed in range(30)]
    assert {tree.opener for tree in trees} == set(SHA_E)
    assert {tree.score.total for tree in trees} == {21}
    assert policy_tree(game, "random") == trees[0]


@pytest.mark.parametrize(
    ("policy", "function"),
    [
        ("minimax", max),
        ("parts", lambda sizes: -len(sizes)),
        ("remaining", lambda sizes: sum(size**2 for size in sizes)),
        ("entropy", lambda sizes: math.prod(size**size for size in sizes)),
    ],
)
def test_a_function_can_be_any_of_the_named_policies(policy, function):
    for game, opener in small_games(40):
        game = replace(game, weights=None)
        assert policy_tree(game, function, opener) == policy_tree(game, policy, opener)


def test_a_function_sees_weights_largest_first_and_zero_for_a_win():
    weights = {"cat": 1, "cot": 2, "dog": 5}
    game, seen = load_game(answers=weights, guesses=["zzz", "zzt"], weights=weights), set()
    policy_tree(game, lambda sizes: seen.add(sizes) or len(sizes), "zzz")
    assert seen == {(5, 2, 0), (5, 1, 0), (2, 1, 0), (5, 3), (2, 1), (1, 0), (2, 0)}


def test_a_function_that_likes_bad_guesses_still_ends():
    for game, opener in small_games(20):
        assert verify_tree(policy_tree(game, lambda sizes: -max(sizes), opener)).valid


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ({"policy": "best"}, "no policy 'best': choose remaining"),
        ({"policy": "parts", "opener": "zzzzz"}, "not an allowed guess"),
        ({"policy": "parts", "seed": "x"}, "seed must be"),
        ({"policy": lambda sizes: None}, "must return a number"),
        ({"policy": lambda sizes: math.nan}, "must return a number"),
    ],
)
def test_bad_arguments_are_named(arguments, message):
    with pytest.raises(InputError, match=message):
        policy_tree(load_game(answers=SHA_E, guesses="answers"), **arguments)


def test_a_tree_too_deep_to_save_is_refused():
    words = ["a" + chr(0x4E00 + number) for number in range(65)]
    assert policy_tree(load_game(answers=words[:64]), "entropy").score.worst == 64
    with pytest.raises(InputError, match="more than 64 guesses"):
        policy_tree(load_game(answers=words), "entropy")


@pytest.mark.parametrize(
    ("options", "total", "misses"),
    [(["--policy", "entropy"], 7946, 0), (["--policy", "entropy", "--candidates-only"], 8168, 8)],
)
def test_build_saves_a_tree_that_verifies(run_cli, tmp_path, options, total, misses):
    file = tmp_path / "tree.json"
    built = run_cli("build", "salet", "--game", "original", *options, "-o", file, "--json")
    result = json.loads(built.stdout)
    assert (result["status"], result["total"], result["misses"]) == ("feasible", total, misses)
    assert run_cli("verify", file).code == 0


@pytest.mark.parametrize(
    ("policy", "mode"), list(zip(POLICIES, ["hard", "strict"] * 3, strict=False))
)
def test_build_follows_modes_weights_and_seeds(run_cli, tmp_path, policy, mode):
    file = tmp_path / "tree.json"
    options = ["--policy", policy, "--mode", mode, "--weights", "usage", "--seed", 3]
    assert run_cli("build", *options, "-o", file).code == 0
    assert run_cli("verify", file).code == 0
    assert load_tree(file) == policy_tree(load_game(mode=mode, weights="usage"), policy, seed=3)
