"""A slow and obvious solver that tries every guess everywhere, and small games to run it on."""

import math
from functools import cache

from hypothesis import strategies as st

from wordle_tree.game.model import Game
from wordle_tree.game.rules import MODES, is_legal, is_win, split

NONE = (math.inf,)


def _positions(game, guess, candidates, legal):
    for tiles, part in split(guess, candidates).items():
        if not is_win(tiles):
            still = tuple(word for word in legal if is_legal(word, [(guess, tiles)], game.mode))
            yield tuple(part), still


def best(game, opener=None, limit=None):
    """(weighted total, answers found at the last guess, at the one before, ...), or NONE."""
    weights, limit = game.weight_by_answer(), limit or game.max_guesses

    def after(guess, candidates, legal, left):
        score = [sum(weights[word] for word in candidates)] + [0] * limit
        score[left] += guess in candidates
        for part, still in _positions(game, guess, candidates, legal):
            if (below := solve(part, still, left - 1)) == NONE:
                return NONE
            score = [mine + theirs for mine, theirs in zip(score, below, strict=True)]
        return tuple(score)

    @cache
    def solve(candidates, legal, left):
        return min(after(guess, candidates, legal, left) for guess in legal) if left else NONE

    if opener is None:
        return solve(game.answers, game.guesses, limit)
    return after(opener, game.answers, game.guesses, limit)


def best_worst(game, opener=None):
    """The least limit that a tree fits, and `best` within it."""
    for limit in range(1, game.max_guesses + 1):
        if (score := best(game, opener, limit)) != NONE:
            return limit, score
    return None, NONE


def least_missed(game, opener=None):
    """The least weight of answers that need more than the limit."""
    weights = game.weight_by_answer()

    def after(guess, candidates, legal, left):
        return sum(solve(*child, left - 1) for child in _positions(game, guess, candidates, legal))

    @cache
    def solve(candidates, legal, left):
        if left == 0:
            return sum(weights[word] for word in candidates)
        return min(after(guess, candidates, legal, left) for guess in legal)

    if opener is None:
        return solve(game.answers, game.guesses, game.max_guesses)
    return after(opener, game.answers, game.guesses, game.max_guesses)


def score_of(tree, limit=None):
    """A tree's score in the form that `best` gives."""
    levels = range(limit or tree.game.max_guesses, 0, -1)
    return (tree.score.weighted_total, *(tree.score.histogram.get(level, 0) for level in levels))


def missed_by(tree):
    weights, limit = tree.game.weight_by_answer(), tree.game.max_guesses
    return sum(weights[answer] for answer, path in tree.paths.items() if len(path) > limit)


def random_game(random, most_answers=12, most_probes=12):
    """A small game whose words are near each other, so that probes and limits matter."""
    length = random.choice([2, 3, 3, 4, 5, 5, 6, 7, 10])
    alphabet = random.choice(["ab", "abc", "abcde", "abcdefghij", "αβγσς", "0123456789=+"])
    stem = random.choices(alphabet, k=length)

    def word(changes):
        letters = list(stem)
        for place in random.choices(range(random.choice([1, 2, length])), k=changes):
            letters[place] = random.choice(alphabet)
        return "".join(letters)

    answers = {word(random.randint(1, 3)) for _ in range(random.randint(1, 2 * most_answers))}
    answers = sorted(random.sample(sorted(answers), min(len(answers), most_answers)))
    probes = {
        word(length) if random.random() < 0.5 else "".join(random.choices(alphabet, k=length))
        for _ in range(random.randint(0, most_probes))
    }
    palette = random.choice([None, None, [1, 2, 3], [0, 1, 5], [1, 1000, 10**9], range(1, 10**6)])
    weights = palette and tuple(random.choices(palette, k=len(answers)))
    return Game(
        name="random",
        answers=tuple(answers),
        guesses=tuple(sorted({*answers, *probes})),
        mode=random.choice(MODES),
        max_guesses=random.choice([1, 2, 3, 3, 3, 4, 4, 5, 6]),
        weights=weights if weights and any(weights) else None,
    )


@st.composite
def games_and_openers(draw):
    random = draw(st.randoms(use_true_random=True))
    game = random_game(random)
    return game, random.choice([None, random.choice(game.guesses)])
