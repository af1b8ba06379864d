"""Answers that may be guessed only as candidates, in games where that changes the optimum."""

import random
from dataclasses import replace

from tests.search import brute
from tests.search.samples import EAGER, random_tuning, seeded, solver_for
from wordle_tree import load_game, load_tree, policy_tree, verify_optimal, verify_proof, verify_tree
from wordle_tree.game.vocabulary import familiar_words


def game_of_families(chooser):
    """Words that differ in one place, and a few other answers that would tell them apart."""
    letters = "abcdefg"
    stems = ["".join(chooser.choices(letters + "xyz", k=2)) for _ in range(2)]
    words = {first + stem for stem in stems for first in chooser.sample(letters, 5)}
    words |= {"".join(chooser.choices(letters + "xy", k=3)) for _ in range(7)}
    game = load_game(
        answers=chooser.sample(sorted(words), len(words) - 2),
        guesses=words,
        mode=chooser.choice(["normal", "normal", "hard"]),
        max_guesses=chooser.choice([3, 4, 4, 5]),
        safe=chooser.random() < 0.25,
    )
    weights = chooser.choice([None, (1, *chooser.choices([0, 1, 9], k=len(game.answers) - 1))])
    only = tuple(word for word in game.answers if chooser.random() < 0.9)
    return replace(game, weights=weights, candidates_only=only)


@seeded(15, times_as_many=20)
def test_every_objective_agrees_with_brute_force_where_probes_are_few(seeds):
    differences = 0
    for seed in seeds:
        game = game_of_families(chooser := random.Random(seed))
        start = solver_for(game, tuning=chooser.choice([EAGER, random_tuning(chooser)])).start
        oracle, result = brute.Brute(game), start.tree(proof=True)
        least = oracle.best(oracle.start)[0]
        assert (result.lower_bound or brute.NONE[0]) == least, seed
        assert start.tree(objective="misses").lower_bound == oracle.lost(oracle.start), seed
        if result.tree:
            assert verify_optimal(result.tree, result.proof).proved_optimal, seed
            assert start.tree(within=2).lower_bound == oracle.late(oracle.start, 2), seed
        else:
            assert verify_proof(result.proof).infeasible, seed
        differences += least != brute.best(replace(game, candidates_only=()))[0]
    assert differences


def unfamiliar_probes(tree):
    """The unfamiliar words that the tree plays where they cannot be the answer."""
    wins = set(tree.paths.values())
    probes = {path[:turn] for path in wins for turn in range(1, len(path))} - wins
    return {path[-1] for path in probes} - familiar_words()


def test_familiar_play_uses_no_other_word_as_a_probe():
    game = load_game(answers=load_game().answers[::12], vocabulary="familiar")
    greedy = policy_tree(game, "parts")
    assert verify_tree(greedy).valid
    assert unfamiliar_probes(greedy) == unfamiliar_probes(load_tree("nyt-familiar-slant")) == set()


def test_a_vocabulary_from_a_file_still_lets_every_answer_be_a_probe():
    assert load_game(vocabulary=sorted(familiar_words())).candidates_only == ()
