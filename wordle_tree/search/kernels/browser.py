"""The entry kernel of the WebAssembly module, which plans one position on a matrix of its own."""

from wordle_tree.search.jit.compiler import helper, kernel
from wordle_tree.search.jit.primitives import window
from wordle_tree.search.jit.structs import Indices, Struct
from wordle_tree.search.kernels.core.branch import solve
from wordle_tree.search.kernels.core.grow import RECORD, Growth, grow, total_of_plan
from wordle_tree.search.kernels.core.legality import facts_after, identify, obeys_facts
from wordle_tree.search.kernels.core.matrix import move_to_new_matrix
from wordle_tree.search.kernels.core.parts import weigh, with_measure
from wordle_tree.search.kernels.core.state import (
    ENDLESS,
    IMPOSSIBLE,
    NORMAL,
    Subproblem,
    Worker,
    bit_set,
    copy_into,
    has_bit,
)
from wordle_tree.search.kernels.prune.dominance import compacted
from wordle_tree.search.kernels.scan.excess import measure_excesses

_TIED_NODES = 200
_STACK_BYTES = 2**25


class Request(Struct):
    members: Indices  # The candidates' numbers, in rising order.
    played: Indices  # The guesses so far. Each gives all the candidates the same feedback.
    measure: int
    left: int
    slack: int
    lookahead: int
    ignores_limit: int

    # The result, beside `worker.plan`. The cost of a plan that is not exact is its total.
    cost: int
    bound: int
    skipped_ties: int  # See `Growth`.


@helper
def _position_of(worker: Worker, request: Request) -> Subproblem:
    """The request's position, on a matrix of its candidates and then the other legal guesses."""
    root, members = Subproblem(worker.arena), request.members
    if worker.mode != NORMAL:
        for guess in request.played:
            root.facts = facts_after(worker, root.facts, guess, members[0])
    guesses, count = copy_into(worker.arena.new_indices(worker.guess_count), members), len(members)
    taken = bit_set(worker.arena, worker.guess_count // 64 + 1, members)
    for guess in range(worker.advisable):
        if not has_bit(taken, guess) and obeys_facts(worker, root, guess):
            guesses[count], count = guess, count + 1
    root.members, root.most_parts, root.column = members, len(members), -1
    move_to_new_matrix(worker, root, window(guesses, 0, count))
    root.weights, root.slack = root.matrix.weights, request.slack
    weigh(root)
    identify(worker, root)
    return with_measure(worker, root, request.measure, request.left, request.left)


@kernel
def make_plan(worker: Worker, request: Request) -> bool:
    """Write the plan to `worker.plan`, in the arena, and say whether there is one."""
    arena, size = worker.arena, len(request.members)
    position = _position_of(worker, request)
    levels = 2 if request.lookahead else 2 * min(size, max(8, position.limit)) + 6
    worker.plan, worker.plan_size = arena.new_indices(RECORD * 2 * size * levels), 0
    worker.matrix_room = len(arena.space) - _STACK_BYTES
    growth = Growth(arena)
    growth.lookahead, growth.ignores_limit = request.lookahead, request.ignores_limit
    request.bound = position.bound
    if not request.lookahead:
        growth.spare_nodes = _TIED_NODES * (size + 50)
        if size >= worker.tuning.shared_from and position.left > 1 and position.bound < IMPOSSIBLE:
            measure_excesses(worker, position)
            position = compacted(worker, position, True)
        request.bound = solve(worker, position, IMPOSSIBLE)
    if not grow(worker, position, growth, 1):
        return False
    request.skipped_ties = growth.skipped_ties
    request.cost = total_of_plan(worker, 0, ENDLESS) if request.lookahead else request.bound
    return True
