"""What `build` says about its result, in words and as JSON."""

from collections.abc import Iterator

from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.search.result import BuildResult
from wordle_tree.tree.model import Objective, Tree
from wordle_tree.views.advice import counted
from wordle_tree.views.bars import histogram_lines

_ANSWERS_SHOWN = 24


def describe_game(game: Game) -> str:
    weighted = "weighted " * (game.weights is not None)
    return (
        f"{game.name}: {counted(len(game.answers), f'{weighted}answer')}, "
        f"{counted(len(game.guesses), 'guess')}, {game.mode} mode, limit {game.max_guesses}"
    )


def summary_json(result: BuildResult, opener: str | None, file: str | None) -> dict[str, object]:
    tree, obstacle = result.tree, result.obstacle
    figures = ("total", "weighted_total", "mean", "worst", "histogram", "misses")
    return {
        "status": result.status,
        "opener": tree.opener if tree else opener,
        **{name: getattr(tree.score, name) if tree else None for name in figures},
        "lower_bound": result.lower_bound,
        "obstacle": obstacle and {"feedback": obstacle.move[1], "answers": obstacle.answers},
        "search_seconds": result.search_seconds,
        "scans": result.scans,
        "guesses_tried": result.guesses_tried,
        "file": file,
    }


def summary_lines(
    result: BuildResult, game: Game, opener: str | None, objective: Objective
) -> Iterator[str]:
    limit = MAX_GUESSES if objective == "misses" else game.max_guesses
    rows = {"Game": describe_game(game), "Status": _status(result, limit, opener)}
    if result.tree:
        rows |= _figures(result.tree)
    if result.obstacle:
        answers, move = result.obstacle.answers, " ".join(result.obstacle.move)
        more = f" and {len(answers) - _ANSWERS_SHOWN:,} more" * (len(answers) > _ANSWERS_SHOWN)
        rows["Why"] = (
            f"after {move}, there are too few guesses left for "
            f"{', '.join(answers[:_ANSWERS_SHOWN])}{more}"
        )
    if result.status == "infeasible" and limit < MAX_GUESSES:
        rows["Try"] = "--objective misses, to lose as few games as can be, or more --max-guesses"
    rows["Search"] = f"{result.search_seconds:.2f} s"
    yield from (f"{label:<9}{value}" for label, value in rows.items())
    if result.tree:
        yield "Guesses"
        yield from histogram_lines(result.tree.score.histogram, game.max_guesses)


def _status(result: BuildResult, limit: int, opener: str | None) -> str:
    scope = "for this opener" if opener else "over all openers"
    return {
        "optimal": f"optimal, proved {scope}",
        "feasible": "feasible: a valid tree, not proved best",
        "infeasible": f"infeasible: proved that no tree wins within {limit} {scope}",
        "unknown": "unknown: stopped before any tree was found; allow more time",
    }[result.status]


def _figures(tree: Tree) -> dict[str, str]:
    score, claim, weighted = tree.score, tree.claim, tree.game.weights is not None
    rows = {
        "Opener": tree.opener,
        "Total": f"{score.total:,}" + f" ({score.weighted_total:,} weighted)" * weighted,
        "Mean": f"{score.mean:.4f}" + " (weighted)" * weighted,
        "Worst": str(score.worst),
    }
    if claim.objective == "misses" or score.misses:
        rows["Misses"] = f"{score.misses:,} need more than {tree.game.max_guesses} guesses"
    if claim.status != "optimal" and claim.lower_bound is not None:
        if claim.objective == "misses":
            bounded = "missed weight" if weighted else "misses"
        else:
            bounded = "weighted total" if weighted else "total"
        within = f" within {score.worst} guesses" * (claim.objective == "worst")
        rows["Bound"] = f"the {bounded} cannot be below {claim.lower_bound:,}{within}"
    return rows
