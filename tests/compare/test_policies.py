import json
import math
from dataclasses import replace
from itertools import cycle
from random import Random
from statistics import fmean

import pytest

from tests.compare import plain
from tests.search.brute import random_game
from wordle_tree import InputError, Solver, Tree, load_game, load_tree, policy_tree
from wordle_tree.check.replay import playing_faults
from wordle_tree.game.objectives import POLICIES
from wordle_tree.game.rules import split
from wordle_tree.search.variants.scoring import RULES, Scorer

SHA_E = ["shade", "shake", "shale", "shame", "shape", "shave"]


def small_games(count):
    for seed in range(count):
        random = Random(seed)
        game = random_game(random, most_answers=20, most_probes=20)
        yield game, random.choice([None, random.choice(game.guesses)])


@pytest.mark.parametrize("count", [8, pytest.param(60, marks=pytest.mark.slow)])
@pytest.mark.parametrize("probes", [True, False])
@pytest.mark.parametrize("policy", RULES)
def test_trees_are_those_of_the_plain_rule(policy, probes, count):
    for game, opener in small_games(count):
        tree = policy_tree(game, policy, opener, probes=probes)
        assert tree.root == plain.node(game, policy, game.answers, probes, opener)
        assert playing_faults(tree) == ()


@pytest.mark.parametrize("policy", RULES)
def test_a_seed_chooses_only_among_the_best(policy):
    varied = 0
    for game, _ in small_games(6):
        first = plain.ranking(game, policy, game.answers, ())[0]
        trees = [policy_tree(game, policy, seed=seed) for seed in (0, 1, 1)]
        assert trees[1] == trees[2]
        varied += trees[0] != trees[1]
        for tree in trees:
            scores = {plain.score(game, policy, w, game.answers) for w in (first, tree.opener)}
            assert len(scores) == 1
            assert (tree.opener in game.answers) == (first in game.answers)
            assert playing_faults(tree) == ()
    assert varied > 0


def variants(count):
    """Small games with a vocabulary, and some also safe or with pegs."""
    for seed, (game, opener) in enumerate(small_games(count)):
        known = tuple(sorted({*game.answers, *game.guesses[::3]}))
        rules = [{}, {"safe": True}, {"feedback": "pegs", "mode": "normal"}][seed % 3]
        yield replace(game, vocabulary=known, **rules), opener


@pytest.mark.parametrize("policy", POLICIES)
def test_vocabularies_guarantees_and_pegs_are_honoured(policy):
    for (game, opener), probes in zip(variants(12), cycle([True, False])):
        tree = policy_tree(game, policy, opener, probes=probes)
        assert playing_faults(tree) == ()
        assert set(tree.target_paths) == set(game.targets)
        if policy in RULES:
            wanted = Tree(game, plain.node(game, policy, game.answers, probes, opener))
            assert tree.paths == wanted.paths


def test_knuths_rule_wins_mastermind_within_five():
    tree = policy_tree(load_game("mastermind"), "minimax")
    assert (tree.opener, tree.score.total, tree.score.worst) == ("1122", 5801, 5)


def random_play(game, guess, candidates):
    """The expected total when every later guess is a random candidate."""
    total = sum(map(game.weight_by_answer().get, candidates))
    for part in split(guess, [word for word in candidates if word != guess]).values():
        total += fmean(random_play(game, word, part) for word in part)
    return total


def test_play_outs_average_to_the_expected_total():
    for random in map(Random, range(10)):
        game, rounds = random_game(random, most_answers=6), 20_000
        scorer = Scorer(Solver(game))
        totals = scorer.played_out(scorer.answers, scorer.guesses, rounds, seed=1) / rounds
        expected = [random_play(game, scorer.words[at], game.answers) for at in scorer.guesses]
        assert totals == pytest.approx(expected, rel=0.02)


def test_the_simulation_follows_its_seed_and_finds_the_probe():
    game = load_game("original", answers=load_game("original").answers[::20], guesses="answers")
    trees = [policy_tree(game, "simulation", seed=seed) for seed in (1, 1, 2)]
    assert trees[0] == trees[1] != trees[2]
    assert policy_tree(load_game(answers=SHA_E, guesses=["plumb"]), "simulation").opener == "plumb"


def test_random_plays_any_candidate_and_no_probe():
    game = load_game(answers=SHA_E, guesses=["plumb"])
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
    for game, opener in small_games(8):
        game = replace(game, weights=None)
        assert policy_tree(game, function, opener) == policy_tree(game, policy, opener)


def test_a_function_sees_weights_largest_first_and_zero_for_a_win():
    weights = {"cat": 1, "cot": 2, "dog": 5}
    game, seen = load_game(answers=weights, guesses=["zzz", "zzt"], weights=weights), set()
    policy_tree(game, lambda sizes: seen.add(sizes) or len(sizes), "zzz")
    assert seen == {(5, 2, 0), (5, 1, 0), (2, 1, 0), (5, 3), (2, 1), (1, 0), (2, 0)}


def test_a_function_that_likes_bad_guesses_still_ends():
    for game, opener in small_games(10):
        assert playing_faults(policy_tree(game, lambda sizes: -max(sizes), opener)) == ()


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
@pytest.mark.slow
def test_build_saves_a_tree_that_verifies(run_cli, tmp_path, options, total, misses):
    file = tmp_path / "tree.json"
    built = run_cli("build", "salet", "--game", "original", *options, "-o", file, "--json")
    result = json.loads(built.stdout)
    assert (result["status"], result["total"], result["misses"]) == ("feasible", total, misses)
    assert run_cli("verify", file).code == (1 if misses else 0)
    assert run_cli("verify", file, "--max-guesses", result["worst"]).code == 0


@pytest.mark.slow
@pytest.mark.parametrize(
    ("policy", "mode"), list(zip(POLICIES, ["hard", "strict"] * 3, strict=False))
)
def test_build_follows_modes_weights_and_seeds(run_cli, tmp_path, policy, mode):
    file = tmp_path / "tree.json"
    options = ["--policy", policy, "--mode", mode, "--weights", "usage", "--seed", 3]
    assert run_cli("build", *options, "-o", file).code == 0
    assert run_cli("verify", file, "--max-guesses", 64).code == 0
    assert load_tree(file) == policy_tree(load_game(mode=mode, weights="usage"), policy, seed=3)
