"""Finds the objective that a name or some options ask for."""

from wordle_tree.errors import InputError
from wordle_tree.game.limits import check_positive
from wordle_tree.game.objectives import (
    Misses,
    Objective,
    ObjectiveLike,
    ObjectiveName,
    Within,
    Worst,
)
from wordle_tree.game.points import Points

OBJECTIVES: dict[ObjectiveName, type[Objective]] = {
    kind.name: kind for kind in (Objective, Worst, Misses, Within, Points)
}


def objective_of(
    objective: ObjectiveLike = "expected", within: int | None = None, points: str | None = None
) -> Objective:
    """The objective that these arguments or options ask for. Raises InputError."""
    check_positive("within", within)
    name = objective.name if isinstance(objective, Objective) else objective
    if not isinstance(name, str) or name not in OBJECTIVES:
        raise InputError(f"there is no objective {name!r:.40}: choose {', '.join(OBJECTIVES)}")
    if points is not None:
        if within is not None or name != Objective.name:
            other = f"--objective {name}" if within is None else "--within"
            raise InputError(f"--points is an objective of its own: drop it or {other}")
        return Points.parse(points)
    if within is not None:
        if name not in (Objective.name, Within.name):
            raise InputError(f"--within is an objective of its own: drop it or --objective {name}")
        return Within(within)
    if isinstance(objective, Objective):
        return objective
    if name == Within.name:
        raise InputError("the objective within needs a number of guesses: give --within N")
    if name == Points.name:
        raise InputError("the objective points needs its numbers: give Points(6, 5, 4, 3, 2, 1)")
    return OBJECTIVES[name]()
