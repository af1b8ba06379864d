"""The tree that a command works on, and the options that replace parts of its game."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from wordle_tree.cli.options import GameOptions, without_history
from wordle_tree.cli.output import note
from wordle_tree.game.bundled import GAMES, default_rules
from wordle_tree.game.model import Game
from wordle_tree.game.tree import Tree
from wordle_tree.game.vocabulary import own_vocabulary

_RULES = {"mode", "max_guesses", "safe", "feedback", "vocabulary"}


def complete_tree(incomplete: str) -> list[str]:
    """Bundled trees, unless a file here starts that way: given nothing, the shell offers files."""
    from wordle_tree.formats.trees.bundled import bundled_trees

    if any(path.name.startswith(incomplete) for path in Path().iterdir()):
        return []
    return list(bundled_trees())


def chosen_tree(source: str, options: GameOptions, **overrides: Any) -> Tree:
    """Load a tree, with each part of its game that an option names replaced.

    `overrides` are arguments of `load_game` that take the place of options.
    """
    from wordle_tree.formats.trees.load import for_game, load_tree

    tree = load_tree(source)
    own = tree.game
    given = options.given() | {key: each for key, each in overrides.items() if each is not None}
    game = _with_options(own, without_history(given)) if given else own
    if given.keys() & {
        "history",
        "date",
    }:  # The kept history never replaces a tree's weights unasked.
        game = options.weighed(game)
    tree = for_game(tree, game)
    for message in tree.game.notes:
        note(f"note: {message}")
    if game != own and not own.notes:
        note("note: the options change the file's game, so its status and bound are set aside")
    return tree


def _with_options(own: Game, given: dict[str, Any]) -> Game:
    from wordle_tree.formats.reading.load import load_game

    # A game with notes was inferred from the file's answers, so others leave nothing of it.
    is_inferred = bool(own.notes)
    is_replaced = "name" in given or ("answers" in given and is_inferred)
    feedback, limit = own.feedback, own.max_guesses
    if is_inferred and "name" in given:
        feedback, limit = default_rules(given["name"])
    kept: dict[str, Any] = {"name": own.name if own.name in GAMES else "nyt"}
    kept |= {"mode": own.mode, "max_guesses": limit, "safe": own.safe, "feedback": feedback}
    if not is_replaced:
        kept |= {"answers": own.answers, "guesses": own.guesses}
    game = load_game(**kept | given)
    if given.keys() <= _RULES:
        game = replace(game, name=own.name)
    if "vocabulary" not in given:
        words = own.vocabulary and own_vocabulary(own.vocabulary, game.answers, game.guesses)
        only = tuple(sorted(set(own.candidates_only).intersection(game.answers)))
        game = replace(game, vocabulary=words, candidates_only=only)
    if not is_replaced and not game.spellings:
        game = replace(game, spellings=own.spellings)
    if "weights" not in given:
        game = replace(game, weights=_weights_kept(own, game))
    return replace(game, notes=game.notes if is_replaced else own.notes + game.notes)


def _weights_kept(own: Game, game: Game) -> tuple[int, ...] | None:
    """The file's weights for the new answers, if it has one for each."""
    known = own.weight_by_answer()
    if own.weights is None or not known.keys() >= set(game.answers):
        return None
    weights = tuple(known[answer] for answer in game.answers)
    return weights if any(weights) else None
