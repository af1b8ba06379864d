"""The searches behind a position's questions: the best play, a ranking, a tree and a trap.

This is where the main path goes from Python's words to the kernels' numbers. A tree is searched by
`drivers/tree.py`, which hands each subtree to `solve` in `kernels/core/branch.py`.
"""

from collections.abc import Collection, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

from wordle_tree import clock
from wordle_tree.errors import InputError
from wordle_tree.game.limits import MAX_GUESSES, Limits, check_positive
from wordle_tree.game.objectives import Criterion, Misses, Objective
from wordle_tree.search.drivers.ranking import place_guesses
from wordle_tree.search.drivers.tree import TreeSearch
from wordle_tree.search.drivers.valuation import Valuer
from wordle_tree.search.kernels.core.state import Worker
from wordle_tree.search.results import BuildInterrupted, BuildResult, Choice, Play
from wordle_tree.search.threads import Search

if TYPE_CHECKING:
    from wordle_tree.search.position import Position

_SECONDS_FOR_A_FIRST_ANSWER = 10.0
"""How long a question that must be answered may overrun for its first tree. That tree is greedy,
and takes about as long as filling the matrix."""
_SHARE_FOR_RANKING = 0.8
"""Of a ranking's time. The rest is for the rows that it has not placed by then."""
_ROWS_IN_ANY_CASE, _SECONDS_FOR_MORE_ROWS = 6, 0.2


def best(search: Search, aim: Objective, opening: tuple[str, ...]) -> Choice:
    """The best play for the aim or, if no play meets it, the one that loses least."""
    position = search.position
    own = aim.for_move(len(position.moves), search.limit)
    is_plain = own in (Objective(), Misses())
    # Where a play may lose, `Choice.order` ranks by losses and by the aim before the mean. A search
    # for just one of those two does not settle its ties.
    if not is_plain and (found := TreeSearch(search, own, opening).run()):
        return replace(found, aim=aim, ties_settled=found.ties_settled and not found.late)
    safest = TreeSearch(search, Misses(), opening)
    if (found := safest.run(_SECONDS_FOR_A_FIRST_ANSWER)) is None:
        raise InputError(
            f"no quick way to play these words within {MAX_GUESSES} guesses was found: allow "
            "other --guesses, or a wider --vocabulary"
        )
    if max(found.play.turns.values()) > search.limit and not own.prices_a_loss:
        return replace(found, aim=aim, ties_settled=found.ties_settled and is_plain)
    if is_plain:
        return replace(safest.claim(found.play, own.criteria(search.limit)[0]), aim=aim)
    # The time ran out before the search for the aim had any tree.
    return replace(Choice.of(position, aim, found.play), scope=found.scope, opening=opening)


def build(
    position: "Position", aim: Objective, opening: tuple[str, ...], limits: Limits, proof: bool
) -> BuildResult:
    """The best tree for the rest of the game, and perhaps a proof. Raises BuildInterrupted."""
    rest = aim.after(len(position.moves))
    if proof and not aim.has_proofs:
        raise InputError(f"no proof covers the objective {aim.name}: drop the proof")
    if proof and not limits.is_exact:
        raise InputError("a proof needs an exact search: drop the proof, or lookahead and width")
    if proof:
        with clock.paused():
            from wordle_tree.search.drivers.proof import with_proof  # Compiled only if needed.
    with position._search(limits) as search:
        before = search.work_done()
        trees = TreeSearch(search, rest, opening)
        found = trees.run()
        if found and found.proved and not opening and limits.is_exact and aim.is_joint:
            # Grow the best opener's tree as naming it would, so that ties go the same way.
            named = TreeSearch(search, rest, (found.guess,)).run()
            if named and not search.halted:
                is_settled = found.ties_settled and named.ties_settled
                found = replace(named, scope="all", opening=(), ties_settled=is_settled)
        work = search.work_since(before)
        result = BuildResult(
            position.game,
            rest,
            opening,
            trees.status(found),
            tree=replace(found, aim=aim)._tree_for(aim.name) if found else None,
            lower_bound=found.lower_bound if found else None,
            obstacle=None if found else trees.obstacle,
            ties_settled=bool(found and found.ties_settled),
            **work,
        )
        result = with_proof(search, result) if proof else result
        search.interruption = BuildInterrupted(result)
    return result


def build_chart(
    position: "Position",
    aim: Objective,
    opening: tuple[str, ...],
    limits: Limits,
    proof: bool,
    most_ends: int,
) -> BuildResult:
    """As `build`, for the best tree whose second guess follows a flow chart."""
    check_positive("rules", most_ends)
    refusals = {
        "follow one opener, at the start of a game: give exactly one word": (
            len(opening) != 1 or position.moves
        ),
        "ask about tiles, and this game has pegs: drop --rules": position.game.feedback == "pegs",
        "have no proof file: drop --rules or --proof": proof,
        "need an exact search: drop --lookahead and --width": not limits.is_exact,
        f"cannot aim for {aim.name}: drop --rules or --objective": aim.name in ("worst", "misses"),
        "score nothing in a game of one guess: drop --rules": (
            aim.prices_a_loss and position.guesses_left == 1
        ),
    }
    if reason := next(filter(refusals.get, refusals), None):
        raise InputError(f"rules {reason}")
    with clock.paused():
        from wordle_tree.search.drivers.chart import best_chart

    with position._search(limits) as search:
        before = search.work_done()
        result = best_chart(search, aim, opening[0], most_ends)
        result = replace(result, **search.work_since(before))
        search.interruption = BuildInterrupted(result)
    return result


def rank(
    search: Search,
    aim: Objective,
    words: Sequence[str] | None,
    top: int | None,
    may_lose: bool,
) -> list[Choice]:
    """The rows of `Position.rank`. Greedy plays fill in for those that are not placed in time."""
    position = search.position
    own = aim.for_move(len(position.moves), search.limit)
    criteria = position.criteria(aim) if may_lose else own.criteria(search.limit)
    words = search.engine.telling_words(search.root) if words is None else words
    with clock.deadline(search.seconds_left * _SHARE_FOR_RANKING):
        placed, unplaced, is_complete = place_guesses(search, aim, words, top, criteria)
    if is_complete:
        return placed
    lacking = [(word, None) for word in unplaced[: max(0, (top or 0) - len(placed))]]
    plays = _plays(search, lacking, _ROWS_IN_ANY_CASE - len(placed)).values()
    rows = [replace(row, rank=None) for row in placed]
    rows += [Choice.of(position, aim, play).claiming("opening", False) for play in plays]
    order = position.criteria(aim)
    return sorted(rows, key=lambda row: (order.index(row.criterion), row.cost))


def leaders(
    search: Search, aim: Objective, count: int, among: Collection[str] | None
) -> list[Choice]:
    """Up to `count` of the best guesses, or of those `among` some words, with their plays grown."""
    words = search.engine.telling_words(search.root)
    words = words if among is None else [word for word in words if word in among]
    return grow(search, rank(search, aim, words, count, may_lose=True)[:count])


def grow(search: Search, rows: Sequence[Choice]) -> list[Choice]:
    """The rows with their plays. Past the first few, one that is not grown in time is left out."""
    wanted = [(row.guess, row.criterion) for row in rows if row._play is None]
    plays = _plays(search, wanted, _ROWS_IN_ANY_CASE)
    grown = (replace(row, _play=row._play or plays.get(row.guess)) for row in rows)
    return [row for row in grown if row._play]


def _plays(
    search: Search, wanted: Sequence[tuple[str, Criterion | None]], at_least: int
) -> dict[str, Play]:
    """Each word's best play by its criterion, or a greedy one, in order and as time allows."""
    valuer, plays = Valuer(search), {}

    def grow_one(worker: Worker, item: tuple[str, Criterion | None]) -> None:
        if play := valuer.play(worker, item[1], item[0]):
            plays[item[0]] = play

    search.reserve(len(search.root.members), MAX_GUESSES)
    first, rest = wanted[: max(0, at_least)], wanted[max(0, at_least) :]
    for items, seconds in ((first, _SECONDS_FOR_A_FIRST_ANSWER), (rest, _SECONDS_FOR_MORE_ROWS)):
        with search.overtime(seconds):
            search.each(items, grow_one, "Growing a tree")
    return {word: plays[word] for word, _ in wanted if word in plays}


def losing_guess(search: Search, words: Sequence[str]) -> tuple[str | None, bool]:
    """One of the words after which no play always wins, if any, and whether that was settled.

    That is far cheaper to learn than what the words cost.
    """
    valuer, in_time = Valuer(search), Criterion("total", search.limit)
    wins: dict[str, bool] = {}

    def loses(worker: Worker, word: str) -> bool:
        if (is_feasible := valuer.is_feasible(worker, in_time, [word])) is not None:
            wins[word] = is_feasible
        return is_feasible is False

    weakest_first = valuer.promising_first(words)[::-1]
    search.reserve(len(search.root.members), search.limit)
    search.each(weakest_first, loses, "Looking for a trap")
    found = next((word for word in weakest_first if not wins.get(word, True)), None)
    return found, found is not None or len(wins) == len(words)
