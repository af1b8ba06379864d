"""What a user brings to a comparison: trees of their own, and the games to score on."""

import os
from collections.abc import Iterable, Mapping
from functools import cache, lru_cache

from wordle_tree.check.replay import playing_faults
from wordle_tree.errors import InputError
from wordle_tree.formats.reading import WordSource
from wordle_tree.formats.reading.lists import read_words
from wordle_tree.formats.trees.load import for_game, load_tree
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.model import Game
from wordle_tree.game.rules import respond, split
from wordle_tree.game.tree import Claim, Node, Tree
from wordle_tree.game.words import name_some

TreeSources = Mapping[str, Tree] | Iterable[str | os.PathLike[str]]
"""Trees by name, or else paths and the names of bundled trees."""


_usage, _parts = cache(usage_weights), lru_cache(256)(split)


def games_to_score(game: Game, source: WordSource, notes: list[str]) -> tuple[str, ...]:
    """The listed words that the game accepts. Notes name those that are not its answers."""
    label = str(source) if isinstance(source, str | os.PathLike) else "the list of games"
    words = set(read_words(source, label, notes))
    games = tuple(sorted(words.intersection(game.guesses)))
    if not games:
        raise InputError(f"{label} holds no word of {game.name}: check the list and the game")
    if others := sorted(words.difference(games)):
        notes.append(
            f"{label}: left out {len(others):,} of {len(words):,} games, because {game.name} does "
            f"not accept their words: {name_some(others)}"
        )
    if unlisted := sorted(set(games).difference(game.targets)):
        notes.append(
            f"{label}: where a tree has no path for {name_some(unlisted)}, which {game.name} does "
            "not list as answers, its row goes on with the commonest word that fits"
        )
    return games


def guesses_for(tree: Tree, answer: str) -> int:
    """How long a game takes. Off the tree, each guess is the commonest legal word that fits."""
    if answer in tree.target_paths:
        return len(tree.target_paths[answer])
    node: Node | None = tree.root
    words, rule, usage = list(tree.game.guesses), tree.game.feedback, _usage()
    turn, guess = 1, tree.opener
    while guess != answer:
        tiles = respond(guess, answer, rule)
        node, words = node and node.next.get(tiles), _parts(guess, tuple(words), rule)[tiles]
        turn, guess = turn + 1, node.guess if node else max(words, key=lambda w: usage.get(w, 0))
    return turn


def checked_trees(game: Game, sources: TreeSources, games: tuple[str, ...]) -> dict[str, Tree]:
    """Each tree, for this game. It must solve `games` by legal guesses, though it may be late."""
    if isinstance(sources, str | os.PathLike):
        sources = [sources]
    if not isinstance(sources, Mapping):
        sources = {os.fspath(source): load_tree(source, game) for source in sources}
    trees = {}
    for name, given in sources.items():
        if not isinstance(given, Tree):
            raise InputError(f"trees[{name!r}] must be a Tree: read the file with load_tree")
        if given.game.length != game.length:
            raise InputError(
                f"{name} has words of {given.game.length} letters, and {game.name} of "
                f"{game.length}: give the tree's own list with --answers"
            )
        tree = Tree(game, for_game(given, game).root, Claim(objective="misses"))
        listed = tuple(sorted(set(games).intersection(game.answers))) or game.answers
        judged = Game(
            game.name, listed, game.guesses, game.mode, game.max_guesses, feedback=game.feedback
        )
        if faults := playing_faults(for_game(tree, judged)):
            raise InputError(
                f"{name} cannot play {game.name} in {game.mode} mode: {faults[0]}; "
                "give the tree's own --game and --mode, or the games that it solves with --on"
            )
        trees[name] = tree
    return trees
