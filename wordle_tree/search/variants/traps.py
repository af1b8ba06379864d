"""Which guesses give up a certain win. That is far cheaper to learn than what they cost."""

from collections.abc import Sequence

from wordle_tree.game.objectives import Criterion
from wordle_tree.search.drivers.valuation import Valuer
from wordle_tree.search.kernels.core.branch import cost_of_opening
from wordle_tree.search.kernels.core.state import IMPOSSIBLE, UNLIMITED, Worker
from wordle_tree.search.solver import Position
from wordle_tree.search.threads import is_stopped


def losing_guess(position: Position, words: Sequence[str]) -> tuple[str | None, bool]:
    """One of the words after which no play always wins, if any, and whether that was settled."""
    wins: dict[str, bool] = {}
    with position._search() as search:
        valuer, in_time = Valuer(search), Criterion("total", search.limit)

        def loses(worker: Worker, word: str) -> bool:
            root = valuer.root_for(worker, in_time, only_fits=True)
            cost = cost_of_opening(worker, root, search.engine.opening_of([word]), IMPOSSIBLE)
            if not is_stopped(worker):
                wins[word] = cost < UNLIMITED
            return not wins.get(word, True)

        weakest_first = valuer.promising_first(words)[::-1]
        search.reserve(len(search.root.members), search.limit)
        search.each(weakest_first, loses, "Looking for a trap")
    found = next((word for word in weakest_first if not wins.get(word, True)), None)
    return found, found is not None or len(wins) == len(words)
