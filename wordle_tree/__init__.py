"""Provably optimal Wordle strategies, saved as decision trees.

The names in `__all__` are the whole public API. Each is imported on first use, so loading a tree
and looking up a move import neither numba nor numpy.
"""

import importlib
from typing import TYPE_CHECKING

__version__ = "3.0.0"

if TYPE_CHECKING:
    from wordle_tree.advice.adviser import Adviser, next_move, review_game
    from wordle_tree.advice.replies import Advice, Check, Hint, RunnerUp
    from wordle_tree.advice.review import Grade, Review
    from wordle_tree.advice.season import Season, review_games
    from wordle_tree.check.proof import ProofVerdict, verify_optimal, verify_proof
    from wordle_tree.check.replay import Verdict, verify_tree
    from wordle_tree.cli.views.plots import plot_comparison, plot_opener_scores
    from wordle_tree.errors import (
        InputError,
        MissingExtraError,
        NoWordFitsError,
        OutputError,
        WordleTreeError,
    )
    from wordle_tree.export import export_tree
    from wordle_tree.formats.reading.load import load_game
    from wordle_tree.formats.trees.bundled import bundled_trees
    from wordle_tree.formats.trees.graph import to_networkx
    from wordle_tree.formats.trees.jsonfile import save_tree
    from wordle_tree.formats.trees.load import load_tree
    from wordle_tree.game.model import Game
    from wordle_tree.game.tree import Claim, Node, Score, Tree
    from wordle_tree.game.words import feedback, spelled
    from wordle_tree.progress import Progress
    from wordle_tree.search.position import Position
    from wordle_tree.search.results import BuildInterrupted, BuildResult, Choice, Obstacle
    from wordle_tree.search.solver import Solver, build_tree
    from wordle_tree.studies.backtest import Backtest, backtest
    from wordle_tree.studies.compare.comparison import compare_policies
    from wordle_tree.studies.compare.policies import policy_tree
    from wordle_tree.studies.compare.result import Comparison, ComparisonInterrupted, Loss, Row
    from wordle_tree.studies.openers.one_step import HardModeCost, hard_mode_cost
    from wordle_tree.studies.openers.ranking import rank_openers
    from wordle_tree.studies.openers.result import RankedOpener, Ranking, RankingInterrupted

_HOMES = {
    "check.proof": "ProofVerdict verify_optimal verify_proof",
    "check.replay": "Verdict verify_tree",
    "studies.compare.comparison": "compare_policies",
    "studies.compare.policies": "policy_tree",
    "studies.compare.result": "Comparison ComparisonInterrupted Loss Row",
    "errors": "InputError MissingExtraError NoWordFitsError OutputError WordleTreeError",
    "export": "export_tree",
    "formats.reading.load": "load_game",
    "game.model": "Game",
    "game.words": "feedback spelled",
    "studies.openers.one_step": "HardModeCost hard_mode_cost",
    "studies.openers.ranking": "rank_openers",
    "studies.openers.result": "RankedOpener Ranking RankingInterrupted",
    "advice.replies": "Advice Check Hint RunnerUp",
    "advice.adviser": "Adviser next_move review_game",
    "studies.backtest": "Backtest backtest",
    "advice.review": "Grade Review",
    "advice.season": "Season review_games",
    "progress": "Progress",
    "search.position": "Position",
    "search.solver": "Solver build_tree",
    "search.results": "BuildInterrupted BuildResult Choice Obstacle",
    "formats.trees.bundled": "bundled_trees",
    "formats.trees.graph": "to_networkx",
    "formats.trees.jsonfile": "save_tree",
    "formats.trees.load": "load_tree",
    "game.tree": "Claim Node Score Tree",
    "cli.views.plots": "plot_comparison plot_opener_scores",
}

__all__ = [
    "Advice",
    "Adviser",
    "Backtest",
    "BuildInterrupted",
    "BuildResult",
    "Check",
    "Choice",
    "Claim",
    "Comparison",
    "ComparisonInterrupted",
    "Game",
    "Grade",
    "HardModeCost",
    "Hint",
    "InputError",
    "Loss",
    "MissingExtraError",
    "NoWordFitsError",
    "Node",
    "Obstacle",
    "OutputError",
    "Position",
    "Progress",
    "ProofVerdict",
    "RankedOpener",
    "Ranking",
    "RankingInterrupted",
    "Review",
    "Row",
    "RunnerUp",
    "Score",
    "Season",
    "Solver",
    "Tree",
    "Verdict",
    "WordleTreeError",
    "backtest",
    "build_tree",
    "bundled_trees",
    "compare_policies",
    "export_tree",
    "feedback",
    "hard_mode_cost",
    "load_game",
    "load_tree",
    "next_move",
    "plot_comparison",
    "plot_opener_scores",
    "policy_tree",
    "rank_openers",
    "review_game",
    "review_games",
    "save_tree",
    "spelled",
    "to_networkx",
    "verify_optimal",
    "verify_proof",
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
