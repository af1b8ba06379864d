"""Small games of every kind, their true costs, and their proofs."""

from dataclasses import replace
from functools import cache
from itertools import product
from pathlib import Path
from random import Random

from tests.search.brute import random_game
from wordle_tree import Game, build_tree, load_game
from wordle_tree.formats.trees.prooffile import NO_TREE
from wordle_tree.game.rules import MODES, is_legal, is_win, split

FIXTURE = Path(__file__).parent.parent / "fixtures" / "proof-version-1.proof"
FIXTURE_2 = FIXTURE.with_name("proof-version-2.proof")
KINDS = ("plain", "opening", "vocabulary", "safe", "pegs", "codes", "mixed")


def truth(game, opening, limit):
    """The least weighted total within the limit, by trying every guess everywhere."""
    weights, vocabulary = game.weight_by_answer(), set(game.vocabulary or game.guesses)

    def after(guess, targets, legal, left, fixed):
        cost = sum(weights.get(word, 0) for word in targets)
        for tiles, part in split(guess, targets, game.feedback).items():
            if not is_win(tiles):
                still = tuple(word for word in legal if is_legal(word, [(guess, tiles)], game.mode))
                cost += solve(tuple(part), still, left - 1, fixed)
        return min(cost, NO_TREE)

    @cache
    def solve(targets, legal, left, fixed):
        if left == 0:
            return NO_TREE
        if fixed and fixed[0] in legal:
            return after(fixed[0], targets, legal, left, fixed[1:])
        is_last_resort = vocabulary.isdisjoint(targets) and len(targets) <= left
        guesses = targets if is_last_resort else vocabulary.intersection(legal)
        return min((after(guess, targets, legal, left, ()) for guess in guesses), default=NO_TREE)

    return solve(game.targets, game.guesses, limit, tuple(opening))


def crowded_game(random, answers=16, probes=6):
    """A game with few letters and few probes, so that its proofs need claims several deep."""
    length = random.choice([2, 3, 3, 6])
    stem = "z" * max(0, length - 3)
    letters = ["abcdefgh"[: random.randint(2, 8)] for _ in range(length - len(stem))]
    words = sorted({stem + "".join(map(random.choice, letters)) for _ in range(answers + probes)})
    random.shuffle(words)
    game = load_game(answers=words[:answers], guesses=words, mode=random.choice(MODES))
    palette = random.choice([None, None, [0, 1, 5], range(1, 10**9)])
    weights = palette and tuple(random.choices(palette, k=len(game.answers)))
    weights = weights if weights and any(weights) else None
    return replace(game, weights=weights, max_guesses=random.randint(3, 6))


def all_codes(colours, length, **settings):
    codes = tuple(map("".join, product("123456"[:colours], repeat=length)))
    return Game("codes", codes, codes, feedback="pegs", **settings)


def code_game(random):
    """A game with pegs that has all its symmetries, or has lost some to its answers or weights."""
    game = all_codes(*random.choice([(2, 3), (2, 4), (3, 2), (4, 2)]))
    rule = random.choice([len, len, lambda code: code[0] != "1", lambda code: len(set(code)) - 1])
    answers = tuple(filter(rule, game.guesses))
    weights = random.choice([None, None, tuple(1 + code.count("2") for code in answers)])
    return replace(game, answers=answers, weights=weights, max_guesses=random.randint(3, 5))


def with_vocabulary(random, game):
    words = {*game.answers, *random.sample(game.guesses, len(game.guesses) // 3)}
    return replace(game, vocabulary=tuple(sorted(words)))


def game_and_opening(seed):
    """A small game of the kind that the seed chooses, and some words to open it with."""
    random, kind = Random(seed), KINDS[seed % len(KINDS)]
    extras = set(random.sample(KINDS, 3)) if kind == "mixed" else {kind}
    if "codes" in extras:
        game = code_game(random)
    elif extras & {"safe", "vocabulary"}:
        game = crowded_game(random, answers=random.randint(4, 10), probes=10)
    else:
        game = crowded_game(random) if random.random() < 0.5 else random_game(random)
    if "pegs" in extras:
        game = replace(game, feedback="pegs", mode="normal", max_guesses=random.randint(3, 7))
    if "vocabulary" in extras or ("safe" in extras and random.random() < 0.5):
        game = with_vocabulary(random, game)
    words = random.randint(2, 3) if "opening" in extras else random.randint(0, 1)
    words = min(words, len(game.guesses), game.max_guesses)
    return replace(game, safe="safe" in extras), tuple(random.sample(game.guesses, words))


def proved(seed):
    """A game, an opening that may be empty, and the result of a build with a proof."""
    game, opening = game_and_opening(seed)
    objective = Random(seed).choice(["expected", "worst"])
    return game, opening, build_tree(game, opening, objective=objective, proof=True, threads=1)
