"""The exact cost of every guess, as one array. The work is in `kernels/variants/values.py`."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from wordle_tree.errors import OutOfTimeError
from wordle_tree.game.objectives import Criterion
from wordle_tree.search.drivers.valuation import Valuer
from wordle_tree.search.kernels.core.state import UNLIMITED, Worker
from wordle_tree.search.kernels.variants.values import cost_guesses, find_equivalents
from wordle_tree.search.threads import Search


def costs_of(search: Search, words: Sequence[str], criterion: Criterion) -> NDArray[np.float64]:
    """Each word's cost: inf if no play meets the criterion, and nan if it may not be guessed."""
    engine, root, valuer = search.engine, search.root, Valuer(search)
    if words is engine.game.guesses:
        columns = engine.encoding.numbers
    else:
        columns = np.array([engine.columns.get(word, -1) for word in words], np.int64)
    is_legal = engine.encoding.obeying(np.asarray(root.facts).tolist())[columns] & (columns >= 0)
    legal = columns[is_legal]
    firsts = np.empty(len(legal), np.int32)
    slots = np.full(2 << len(legal).bit_length(), -1, np.int32)
    find_equivalents(engine.own_worker, root, legal, slots, firsts)
    distinct, costs = legal[firsts == legal], np.full(len(engine.words), -1)
    taken = np.zeros(1, np.int64)

    def work(worker: Worker, _: int) -> None:
        cost_guesses(worker, valuer.root_for(worker, criterion), distinct, taken, costs)

    search.reserve(len(root.members), criterion.deepest)
    threads = range(min(search.count, len(distinct)))
    search.each(threads, work, "Valuing guesses", lambda: min(1, int(taken[0]) / len(distinct)))
    if (costs[distinct] < 0).any():
        raise OutOfTimeError("the time ran out before every value was exact: allow more time")
    result = np.full(len(words), np.nan)
    result[is_legal] = np.where(costs[firsts] < UNLIMITED, costs[firsts], np.inf)
    return result
