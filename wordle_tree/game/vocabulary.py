"""Which of a game's words may be advised, and games with fewer or other words."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import replace
from functools import cache
from itertools import filterfalse

from wordle_tree.errors import InputError
from wordle_tree.game.bundled import bundled_lists, bundled_words
from wordle_tree.game.model import Game

VOCABULARIES = ("all", "clean", "familiar")
"""Each holds all the words of the next."""


@cache
def offensive_words() -> frozenset[str]:
    """English slurs and obscenities."""
    return frozenset(bundled_words("offensive.txt"))


@cache
def familiar_words() -> frozenset[str]:
    """The clean five-letter words that most speakers of English know."""
    return frozenset(bundled_words("familiar.txt"))


def default_vocabulary(answers: Collection[str], guesses: Collection[str]) -> str:
    """The vocabulary of a search that names none: "clean" for the answers of `nyt`, else "all"."""
    has_probes = len(guesses) > len(answers)
    is_nyt = set(answers) == set(bundled_words("nyt-answers.txt"))
    return "clean" if has_probes and is_nyt else "all"


def named_vocabulary(
    name: str, answers: Iterable[str], guesses: Sequence[str]
) -> tuple[str, ...] | None:
    """The `Game.vocabulary` that one of `VOCABULARIES` gives these lists. `guesses` is sorted."""
    if name == "all":
        return None
    if name == "clean":
        return _without(offensive_words().difference(answers), guesses)
    if name == "familiar":
        return own_vocabulary(familiar_words(), answers, guesses)
    raise InputError(f"there is no vocabulary {name!r}: choose from {', '.join(VOCABULARIES)}")


def candidates_only_in(name: object, answers: Sequence[str]) -> tuple[str, ...]:
    """The `Game.candidates_only` that a vocabulary gives. Only "familiar" has any."""
    is_familiar = isinstance(name, str) and name == "familiar"
    return tuple(word for word in answers if word not in familiar_words()) if is_familiar else ()


@cache
def bundled_vocabulary(game_name: str, name: str) -> tuple[str, ...] | None:
    """`named_vocabulary` for a bundled game's lists."""
    return named_vocabulary(name, *bundled_lists(game_name))


def own_vocabulary(
    words: Iterable[str], answers: Iterable[str], guesses: Sequence[str]
) -> tuple[str, ...] | None:
    """The `Game.vocabulary` of the answers and those `words` that are legal guesses."""
    return _without(set(guesses).difference(words, answers), guesses)


def with_answers(
    game: Game, weights: Mapping[str, int], guesses: Sequence[str] | None = None
) -> Game:
    """The game with these answers and perhaps fewer guesses, in which no new word may be a probe.

    If no answer has any weight, all are equally likely.
    """
    answers, guesses = tuple(sorted(weights)), tuple(game.guesses if guesses is None else guesses)
    is_even = not any(weights.values()) or set(weights.values()) == {1}
    amounts = None if is_even else tuple(map(weights.__getitem__, answers))
    probes = game.probes
    return replace(
        game,
        answers=answers,
        guesses=guesses,
        weights=amounts,
        vocabulary=own_vocabulary(probes, answers, guesses),
        candidates_only=tuple(word for word in answers if word not in probes),
    )


def without_offensive(game: Game) -> Game:
    """The game in which an offensive word is never a probe, unless its own vocabulary lists it."""
    vocabulary = game.vocabulary or named_vocabulary("clean", game.answers, game.guesses)
    only = offensive_words().intersection(game.answers).union(game.candidates_only)
    return replace(game, vocabulary=vocabulary, candidates_only=tuple(sorted(only)))


def without_words(game: Game, rejected: Iterable[str] = (), excluded: Iterable[str] = ()) -> Game:
    """The game in which `rejected` words are not legal, and `excluded` ones are not answers."""
    refused, unlikely = game.rejected.union(rejected), game.excluded.union(excluded)
    if (refused, unlikely) == (game.rejected, game.excluded):
        return game
    gone = refused | unlikely
    weights = {word: each for word, each in game.weight_by_answer().items() if word not in gone}
    guesses = [word for word in game.guesses if word not in refused]
    return replace(with_answers(game, weights, guesses), rejected=refused, excluded=unlikely)


def likely_words(game: Game, words: Iterable[str]) -> tuple[str, ...]:
    """Those of the unlisted words that are neither excluded nor offensive."""
    return tuple(filterfalse((game.excluded | offensive_words()).__contains__, words))


def nameable(words: Sequence[str]) -> tuple[str, ...]:
    """The words that are not offensive, or all of them if there is no other."""
    return tuple(word for word in words if word not in offensive_words()) or tuple(words)


def vocabulary_name(game: Game) -> str | None:
    """The first of `VOCABULARIES` that gives the game's vocabulary; None for a user's own."""
    for name in VOCABULARIES:
        if game.vocabulary == named_vocabulary(name, game.answers, game.guesses):
            return name
    return None


def _without(unwanted: Collection[str], guesses: Sequence[str]) -> tuple[str, ...] | None:
    kept = tuple([word for word in guesses if word not in unwanted])
    return kept if len(kept) < len(guesses) else None
