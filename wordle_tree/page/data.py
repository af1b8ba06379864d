"""What the page's scripts are told about the games and trees. assets/data.js reads it."""

from collections.abc import Container, Sequence
from dataclasses import replace
from datetime import date
from itertools import product
from statistics import median_low
from typing import Any, NamedTuple

from wordle_tree.formats.trees.bundled import usual_opener
from wordle_tree.formats.trees.rankings import bundled_ranking
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.likelihood import History, weigh
from wordle_tree.game.model import Game
from wordle_tree.game.rules import MODES
from wordle_tree.game.tree import Node, Tree
from wordle_tree.game.vocabulary import (
    familiar_words,
    named_vocabulary,
    offensive_words,
    vocabulary_name,
)
from wordle_tree.game.words import spelled, without_accents
from wordle_tree.page.notice import is_english

_DAYS_OF_A_FRESH_USE = 30


class Day(NamedTuple):
    """A day that a history weighs, and the first tree as it is built again for that day."""

    date: date
    history: History
    tree: Tree


class Contents(NamedTuple):
    """What to export. A page lists the trees that the user named, and always follows them."""

    trees: list[Tree]
    day: Day | None = None
    are_named: bool = True


def page_data(contents: Contents) -> dict[str, Any]:
    """Trees that differ only in mode, vocabulary or aim share one entry of `games`."""
    trees, day, are_named = contents
    games = list(dict.fromkeys(_plain(tree.game) for tree in trees))
    described = [_game_data(game, day) for game in games]
    held = []
    for tree in trees:
        place = games.index(_plain(tree.game))
        words = _vocabulary_key(tree.game, described[place]["vocabularies"])
        held.append({"game": place, "words": words, **_tree_data(tree)})
    known_days = sorted(str(each) for each in day.history if each < day.date) if day else []
    return {
        "areTreesNamed": are_named,
        "usesCapitals": all(map(can_use_capitals, games)),
        "games": described,
        "trees": held,
        "day": day and {"date": str(day.date), "known": known_days, "tree": _tree_data(day.tree)},
    }


def can_use_capitals(game: Game) -> bool:
    """Whether every letter has a capital of its own, which ß, ı and ς have not."""
    letters = set("".join(game.guesses + game.spellings))
    return all(letter.upper().lower() == letter for letter in letters)


def _plain(game: Game) -> Game:
    """The game without the settings that a player chooses on the page."""
    return replace(game, mode="normal", safe=False, vocabulary=None, candidates_only=())


def _game_data(game: Game, day: Day | None) -> dict[str, Any]:
    guesses, usage = game.guesses, usage_weights()
    vocabularies = {"clean": set(guesses) - offensive_words()}
    if game.length == 5 and is_english(game):
        vocabularies["familiar"] = set(familiar_words())
    openers, rankings = {}, {}
    for mode, name, safe in product(MODES, vocabularies, (False, True)):
        # Outside normal mode no opener is safe, so the listed answers decide.
        vocabulary = named_vocabulary(name, game.answers, guesses)
        variant = replace(game, mode=mode, vocabulary=vocabulary, safe=safe and mode == "normal")
        key = f"{mode} {name} {'safe' if safe else 'listed'}"
        openers[key] = usual_opener(variant)
        if openers[key] and name == "clean" and not safe and (ranking := bundled_ranking(variant)):
            rankings[key] = [ranking.totals.get(word, 0) for word in guesses]
    return {
        "name": game.name,
        "maxGuesses": game.max_guesses,
        "guesses": guesses,
        "answers": _as_bits(set(game.answers), guesses),
        "weights": game.weights,
        "usage": [usage.get(word, 1) for word in guesses] if is_english(game) else None,
        "vocabularies": {name: _as_bits(words, guesses) for name, words in vocabularies.items()},
        "spellings": [(word, spelled(game, word)) for word in map(without_accents, game.spellings)],
        "hasAccents": any(without_accents(word) != word for word in guesses),
        "openers": openers,
        "rankings": rankings,
        "day": day and _day_data(game, day),
    }


def _vocabulary_key(game: Game, vocabularies: dict[str, str]) -> str:
    """The key of the game's vocabulary, which is added if it is the user's own."""
    if vocabulary_name(game) in ("all", "clean"):
        return "clean"
    probes = set(game.vocabulary or ()).difference(game.candidates_only, offensive_words())
    bits = _as_bits(probes, game.guesses)
    key = next((k for k in vocabularies if vocabularies[k] == bits), f"own{len(vocabularies)}")
    vocabularies[key] = bits
    return key


def _day_data(game: Game, day: Day) -> dict[str, object]:
    """The model stays in Python: the page gives a newly used answer the weight of a recent one."""
    past = [word for earlier, word in sorted(day.history.items()) if earlier < day.date]
    weights = weigh(replace(game, weights=None), day.history, day.date).weight_by_answer()
    of_recent = [weights[word] for word in past[-_DAYS_OF_A_FRESH_USE:] if word in weights]
    return {
        "weights": list(weights.values()),
        "weightOfUsed": median_low(of_recent or [1]),
        "used": _as_bits(set(past), game.guesses),
    }


def _tree_data(tree: Tree) -> dict[str, object]:
    return {
        "mode": tree.game.mode,
        "safe": tree.game.safe,
        "within": tree.claim.within,
        "objective": tree.claim.objective,
        "isOptimal": tree.claim.status == "optimal",
        "opening": tree.opening if tree.claim.scope == "opening" else (),
        "root": _compact(tree.root),
    }


def _as_bits(words: Container[str], guesses: Sequence[str]) -> str:
    """A 1 for each guess that is among the words, and a 0 for each other."""
    return "".join("1" if guess in words else "0" for guess in guesses)


def _compact(node: Node) -> list[object]:
    branches = {tiles: _compact(node.next[tiles]) for tiles in sorted(node.next)}
    return [node.guess, branches] if branches else [node.guess]
