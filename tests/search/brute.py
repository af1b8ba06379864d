"""A slow and obvious solver that follows the manual's rules, and small games to run it on."""

import math
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import NamedTuple

from hypothesis import strategies as st

from wordle_tree import verify_tree
from wordle_tree.game.model import Game
from wordle_tree.game.rules import MODES, is_legal, is_win, respond

NONE = (math.inf,)


class State(NamedTuple):
    """The targets that fit, the guesses that the mode allows, and the guesses left."""

    targets: tuple
    legal: tuple
    left: int


class Brute:
    """Answers questions about any position of one game, from the rules alone."""

    def __init__(self, game):
        self.game, self.weights = game, game.weight_by_answer()
        self.vocabulary = set(game.vocabulary or game.guesses)
        self.start = State(game.targets, game.guesses, game.max_guesses)
        self._tiles = cache(lambda guess, target: respond(guess, target, game.feedback))
        self._allows = cache(lambda word, move: is_legal(word, [move], game.mode))
        for name in ("_parts", "best", "lost", "late", "points"):
            setattr(self, name, cache(getattr(self, name)))

    def _parts(self, guess, targets, legal):
        parts = {}
        for target in targets:
            parts.setdefault(self._tiles(guess, target), []).append(target)
        return {
            tiles: (tuple(part), tuple(w for w in legal if self._allows(w, (guess, tiles))))
            for tiles, part in parts.items()
            if not is_win(tiles)
        }

    def after(self, state, guess):
        """The state after each feedback that does not win."""
        parts = self._parts(guess, state.targets, state.legal)
        return {tiles: State(*part, state.left - 1) for tiles, part in parts.items()}

    def _has_only_last_resorts(self, state):
        return self.vocabulary.isdisjoint(state.targets)

    def advisable(self, state):
        """The legal words of the vocabulary, of which some may be played only as candidates."""
        barred = set(self.game.candidates_only).difference(state.targets)
        return [word for word in state.legal if word in self.vocabulary and word not in barred]

    def _moves(self, state, opening):
        """The guesses that may come next, and what is left of the opening after them."""
        if opening and opening[0] in state.legal:
            return opening[:1], opening[1:]
        is_in_time = self._has_only_last_resorts(state) and len(state.targets) <= state.left
        return [*self.advisable(state), *state.targets * is_in_time], ()

    def best(self, state, opening=()):
        """(weighted total, answers found with one guess left, with two, ...), or NONE."""
        if state.left == 0:
            return NONE
        guesses, rest = self._moves(state, opening)
        return min((self._best_after(state, guess, rest) for guess in guesses), default=NONE)

    def _best_after(self, state, guess, opening):
        score = [sum(self.weights.get(word, 0) for word in state.targets)] + [0] * state.left
        score[state.left] += guess in state.targets and guess in self.weights
        for child in self.after(state, guess).values():
            if (below := self.best(child, opening)) == NONE:
                return NONE
            for level, count in enumerate(below):
                score[level] += count
        return tuple(score)

    def loss_of(self, words):
        return len(words) if self.game.safe else sum(map(self.weights.get, words))

    def lost(self, state, opening=()):
        """The least weight that is found too late or, in a safe game, the fewest words."""
        if state.left == 0:
            return self.loss_of(state.targets)
        guesses, rest = self._moves(state, opening)
        costs = [
            sum(self.lost(child, rest) for child in self.after(state, guess).values())
            for guess in guesses
        ]
        if self._has_only_last_resorts(state) and not (opening and opening[0] in state.legal):
            costs.append(max(0, len(state.targets) - state.left))  # They count as tried in turn.
        return min(costs)

    def late(self, state, due, opening=()):
        """The least weight not won with `due` more guesses, by a play that always wins in time."""
        if self.best(state, opening) == NONE:
            return math.inf
        if due <= 0:
            return sum(self.weights.get(word, 0) for word in state.targets)
        guesses, rest = self._moves(state, opening)
        return min(
            sum(self.late(child, due - 1, rest) for child in self.after(state, guess).values())
            for guess in guesses
        )

    def points(self, state, wins, loss, opening=()):
        """The most weighted points, by those for each guess left. With no `loss`, none is lost."""
        if state.left == 0:
            return -math.inf if loss is None else loss * self.loss_of(state.targets)
        guesses, rest = self._moves(state, opening)

        def after(guess):
            won = wins[0] * self.weights.get(guess, 0) * (guess in state.targets)
            children = self.after(state, guess).values()
            return won + sum(self.points(child, wins[1:], loss, rest) for child in children)

        return max(map(after, guesses), default=-math.inf)

    def shallowest(self, state, opening=()):
        """The fewest guesses that a tree needs, and `best` within them."""
        for left in range(1, state.left + 1):
            if (score := self.best(state._replace(left=left), opening)) != NONE:
                return left, score
        return None, NONE


def opening_of(opener):
    return (opener,) if isinstance(opener, str) else tuple(opener or ())


def best(game, opener=None, limit=None):
    """(weighted total, answers found at the last guess, at the one before, ...), or NONE."""
    brute = Brute(game)
    return brute.best(brute.start._replace(left=limit or game.max_guesses), opening_of(opener))


def best_worst(game, opener=None):
    """The least limit that a tree fits, and `best` within it."""
    brute = Brute(game)
    return brute.shallowest(brute.start, opening_of(opener))


def least_missed(game, opener=None):
    """The least weight of answers that need more than the limit; for a safe game, the count."""
    brute = Brute(game)
    return brute.lost(brute.start, opening_of(opener))


def score_of(tree, limit=None):
    """A tree's score in the form that `best` gives."""
    levels = range(limit or tree.game.max_guesses, 0, -1)
    return (tree.score.weighted_total, *(tree.score.histogram.get(level, 0) for level in levels))


def missed_by(tree):
    late = [word for word, path in tree.paths.items() if len(path) > tree.game.max_guesses]
    return verify_tree(tree).lost if tree.game.safe else Brute(tree.game).loss_of(late)


def random_game(random, most_answers=12, most_probes=12):
    """A small game whose words are near each other, so that probes and limits matter."""
    length = random.choice([2, 3, 3, 4, 5, 5, 6, 7, 10, 11, 12])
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


def varied(game, random):
    """The game with, by chance, a vocabulary, `candidates_only`, the guarantee and pegs."""
    if random.random() < 0.5:
        share = random.random()
        known = {*game.answers, *(word for word in game.guesses if random.random() < share)}
        game = replace(game, vocabulary=tuple(sorted(known)))
    if random.random() < 0.3:
        only = [word for word in game.answers if random.random() < 0.7]
        game = replace(game, candidates_only=tuple(only))
    if random.random() < 0.2:
        game = replace(game, feedback="pegs", mode="normal", max_guesses=game.max_guesses + 1)
    return replace(game, safe=random.random() < 0.35)


def random_scoring(limit, random):
    """Exact points for a win on each guess, and those for a loss or None."""
    drops = random.choice([[1], [0, 1], [0, 1, 2, 5], [1, 10, 1000], [Fraction(1, 3), 0, 2.5]])
    numbers = [Fraction(random.choice([-1, 0, 10]))]
    for _ in range(limit):
        numbers.append(numbers[-1] - Fraction(random.choice(drops)))
    return tuple(numbers[:-1]), random.choice([None, numbers[-1], numbers[-1], numbers[-1] - 20])


def random_opening(game, random, legal=None):
    """No word, one, or several. Only the first must be legal."""
    first = random.choice(legal or game.guesses)
    others = [word for word in game.guesses if word != first]
    count = min(random.choice([0, 0, 1, 1, 2, 2, 3]), game.max_guesses, len(game.guesses))
    return (first, *random.sample(others, count - 1)) if count else ()


@st.composite
def games_and_openers(draw):
    random = draw(st.randoms(use_true_random=True))
    game = random_game(random)
    return game, random.choice([None, random.choice(game.guesses)])
