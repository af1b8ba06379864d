"""What the page's scripts are told about the trees. assets/data.js reads it."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import date
from statistics import median_low
from typing import Any

from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.likelihood import History, weigh
from wordle_tree.game.model import Game
from wordle_tree.game.tree import Node, Tree
from wordle_tree.game.vocabulary import offensive_words, vocabulary_name
from wordle_tree.game.words import spelled
from wordle_tree.page.notice import is_english

_DAYS_OF_A_FRESH_USE = 30

_Lists = dict[tuple[str, ...], int]


@dataclass(frozen=True)
class Day:
    """A day that a history weighs, and a tree built for it, which stands in for the first tree."""

    date: date
    history: History
    tree: Tree


def page_data(trees: Sequence[Tree], day: Day | None = None) -> dict[str, Any]:
    """Each word list and each game is held once, and named by its place in `lists` or `games`."""
    lists: _Lists = {}
    games = list(dict.fromkeys(tree.game for tree in trees))
    described = [_game_data(game, lists) for game in games]
    usage = usage_weights()
    names = dict.fromkeys(game.name for game in games)
    titles = _numbered([_title(tree, with_game=len(names) > 1) for tree in trees])
    held = [
        {"title": title, "game": games.index(tree.game), "isOfTheDay": False, **_tree_data(tree)}
        for tree, title in zip(trees, titles, strict=True)
    ]
    if day:
        held.append(held[0] | {"isOfTheDay": True} | _tree_data(day.tree))
    return {
        "name": ", ".join(names) if len(trees) > 1 else f"{trees[0].opener} for {games[0].name}",
        "lists": list(lists),
        "usage": {
            lists[game.guesses]: [usage.get(word, 1) for word in game.guesses]
            for game in games
            if is_english(game)
        },
        "games": described,
        "trees": held,
        "day": day and _day_data(day, {lists[game.answers]: game for game in games}),
    }


def _day_data(day: Day, games: dict[int, Game]) -> dict[str, object]:
    """The model stays in Python: the page gives a newly used answer the weight of a recent one."""
    past = sorted(earlier for earlier in day.history if earlier < day.date)
    recent = [day.history[earlier] for earlier in past[-_DAYS_OF_A_FRESH_USE:]]

    def weights_of(game: Game) -> dict[str, object]:
        weights = weigh(replace(game, weights=None), day.history, day.date).weight_by_answer()
        of_recent = [weights[word] for word in recent if word in weights]
        return {"weights": list(weights.values()), "ofUsed": median_low(of_recent or [1])}

    return {
        "date": day.date.isoformat(),
        "lastKnown": past[-1].isoformat() if past else None,
        "weights": {place: weights_of(game) for place, game in games.items()},
    }


def rule_names(game: Game) -> list[str]:
    """What sets a game apart from normal play with any clean word, in a player's terms."""
    vocabulary = vocabulary_name(game)
    applies = {
        f"{game.mode} mode": game.mode != "normal",
        "never lose": game.safe,
        "familiar words": vocabulary == "familiar",
        "own vocabulary": vocabulary is None,
        "weighted": game.weights is not None,
    }
    return [name for name in applies if applies[name]] or ["normal"]


def _game_data(game: Game, lists: _Lists) -> dict[str, object]:
    words = {
        "answers": game.answers,
        "guesses": game.guesses,
        "vocabulary": tuple(
            sorted(set(game.vocabulary or game.guesses) - set(game.candidates_only))
        ),
        "offensive": tuple(sorted(offensive_words().intersection(game.guesses))),
    }
    spellings = ((word, spelled(game, word)) for word in game.guesses)
    return {
        "name": game.name,
        "mode": game.mode,
        "maxGuesses": game.max_guesses,
        "safe": game.safe,
        "isNarrow": vocabulary_name(game) not in ("all", "clean"),
        "weights": game.weights,
        "spellings": [(word, spelling) for word, spelling in spellings if spelling != word],
        **{name: lists.setdefault(each, len(lists)) for name, each in words.items()},
    }


def _tree_data(tree: Tree) -> dict[str, object]:
    score, claim = tree.score, tree.claim
    return {
        "isOptimal": claim.status == "optimal",
        "objective": claim.objective,
        "within": claim.within,
        "opening": tree.opening if claim.scope == "opening" else (),
        "total": score.total,
        "mean": score.mean,
        "worst": max(map(len, tree.target_paths.values())),
        "histogram": score.histogram,
        "lost": sum(len(path) > tree.game.max_guesses for path in tree.target_paths.values()),
        "root": _compact(tree.root),
    }


def _title(tree: Tree, with_game: bool) -> str:
    rules = ", ".join(rule_names(tree.game)).capitalize()
    if within := tree.claim.within:
        rules += f", within {within}"
    opening = " ".join(spelled(tree.game, word) for word in tree.opening)
    return " · ".join([tree.game.name] * with_game + [rules, capitals(opening)])


def capitals(text: str) -> str:
    """Capitals would merge or split letters of other alphabets, so only ASCII text gets them."""
    return text.upper() if text.isascii() else text


def _numbered(titles: list[str]) -> list[str]:
    """The page remembers the chosen tree by its title, so repeats get a number."""
    seen: Counter[str] = Counter()
    numbered = []
    for title in titles:
        seen[title] += 1
        numbered.append(title if seen[title] == 1 else f"{title} ({seen[title]})")
    return numbered


def _compact(node: Node) -> list[object]:
    branches = {tiles: _compact(node.next[tiles]) for tiles in sorted(node.next)}
    return [node.guess, branches] if branches else [node.guess]
