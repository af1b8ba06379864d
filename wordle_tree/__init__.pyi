# The whole public API. `__init__.py` reads this list, and imports each name on first use.
# isort: skip_file

from .advice.adviser import Adviser as Adviser, next_move as next_move, review_game as review_game
from .advice.replies import Advice as Advice, Check as Check, Hint as Hint, RunnerUp as RunnerUp
from .advice.review import Grade as Grade, Review as Review
from .advice.season import Season as Season, review_games as review_games
from .check.proof import (
    ProofVerdict as ProofVerdict,
    verify_optimal as verify_optimal,
    verify_proof as verify_proof,
)
from .check.replay import Verdict as Verdict, verify_tree as verify_tree
from .studies.plots import (
    plot_comparison as plot_comparison,
    plot_opener_scores as plot_opener_scores,
)
from .errors import (
    InputError as InputError,
    MissingExtraError as MissingExtraError,
    NoWordFitsError as NoWordFitsError,
    OutOfTimeError as OutOfTimeError,
    OutputError as OutputError,
    WordleTreeError as WordleTreeError,
)
from .export import export_tree as export_tree
from .formats.reading.load import load_game as load_game
from .formats.trees.bundled import bundled_trees as bundled_trees
from .formats.trees.graph import to_networkx as to_networkx
from .formats.trees.jsonfile import save_tree as save_tree
from .formats.trees.load import load_tree as load_tree
from .game.model import Game as Game
from .game.points import Points as Points
from .game.tree import Claim as Claim, Node as Node, Score as Score, Tree as Tree
from .game.words import feedback as feedback, spelled as spelled
from .progress import Progress as Progress
from .search.position import Position as Position
from .search.results import (
    BuildInterrupted as BuildInterrupted,
    BuildResult as BuildResult,
    Choice as Choice,
    Obstacle as Obstacle,
)
from .search.solver import Solver as Solver, build_tree as build_tree
from .studies.backtest import Backtest as Backtest, backtest as backtest
from .studies.comparison import compare_policies as compare_policies
from .studies.policies import policy_tree as policy_tree
from .studies.comparison import (
    Comparison as Comparison,
    ComparisonInterrupted as ComparisonInterrupted,
    Loss as Loss,
    Row as Row,
)
from .studies.policies import HardModeCost as HardModeCost, hard_mode_cost as hard_mode_cost
from .studies.openers import rank_openers as rank_openers
from .studies.ranking import (
    RankedOpener as RankedOpener,
    Ranking as Ranking,
    RankingInterrupted as RankingInterrupted,
)

__version__: str
