"""Provably optimal Wordle strategies, saved as decision trees.

The names in `__all__` are the whole public API. Each is imported on first use, so loading a tree
and looking up a move import neither numba nor numpy.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "1.0.0"

if TYPE_CHECKING:
    from wordle_tree.check.replay import Verdict, verify_tree
    from wordle_tree.errors import (
        InputError,
        MissingExtraError,
        NoWordFitsError,
        OutputError,
        WordleTreeError,
    )
    from wordle_tree.export import export_tree
    from wordle_tree.game.load import load_game
    from wordle_tree.game.model import Game
    from wordle_tree.game.rules import feedback
    from wordle_tree.search.build import build_tree
    from wordle_tree.search.result import BuildInterrupted, BuildResult, Obstacle, Progress
    from wordle_tree.tree.graph import to_networkx
    from wordle_tree.tree.jsonfile import save_tree
    from wordle_tree.tree.load import load_tree
    from wordle_tree.tree.model import Claim, Node, Score, Tree

_HOMES = {
    "check.replay": "Verdict verify_tree",
    "errors": "InputError MissingExtraError NoWordFitsError OutputError WordleTreeError",
    "export": "export_tree",
    "game.load": "load_game",
    "game.model": "Game",
    "game.rules": "feedback",
    "search.build": "build_tree",
    "search.result": "BuildInterrupted BuildResult Obstacle Progress",
    "tree.graph": "to_networkx",
    "tree.jsonfile": "save_tree",
    "tree.load": "load_tree",
    "tree.model": "Claim Node Score Tree",
}

__all__ = [
    "BuildInterrupted",
    "BuildResult",
    "Claim",
    "Game",
    "InputError",
    "MissingExtraError",
    "NoWordFitsError",
    "Node",
    "Obstacle",
    "OutputError",
    "Progress",
    "Score",
    "Tree",
    "Verdict",
    "WordleTreeError",
    "build_tree",
    "export_tree",
    "feedback",
    "load_game",
    "load_tree",
    "save_tree",
    "to_networkx",
    "verify_tree",
]

if not TYPE_CHECKING:

    def __getattr__(name):
        for module, names in _HOMES.items():
            if name in names.split():
                return getattr(importlib.import_module(f"{__name__}.{module}"), name)
        raise AttributeError(f"module {__name__!r} has no attribute {name!r}")

    def __dir__():
        return [*__all__, "__version__"]
