"""`wordle-tree verify`: replay every answer through a tree."""

from dataclasses import asdict

import typer

from wordle_tree.check.replay import Verdict, verify_tree
from wordle_tree.cli.options import (
    AnswersOption,
    ExcludeOption,
    GuessesOption,
    JsonOption,
    LengthOption,
    WeightsOption,
)
from wordle_tree.cli.output import print_json
from wordle_tree.cli.tree_options import (
    TreeArgument,
    TreeGameOption,
    TreeLimitOption,
    TreeModeOption,
    tree_from_options,
)
from wordle_tree.tree.model import Tree

_PROBLEMS_SHOWN = 20


def command(
    source: TreeArgument,
    game: TreeGameOption = None,
    answers: AnswersOption = None,
    guesses: GuessesOption = None,
    exclude: ExcludeOption = None,
    weights: WeightsOption = None,
    length: LengthOption = None,
    mode: TreeModeOption = None,
    max_guesses: TreeLimitOption = None,
    as_json: JsonOption = False,
) -> None:
    """Replay every answer through a tree.

    Checks that each guess is allowed, that each answer is solved within the limit, and that the
    file's own figures are true. Options replace the file's lists and rules. Exits with 1 if the
    tree is not valid.

    \b
    Examples:
      wordle-tree verify original-salet
      wordle-tree verify original-salet --max-guesses 5
      wordle-tree verify salet.txt --game original --mode hard
    """
    tree = tree_from_options(
        source,
        game,
        answers=answers,
        guesses=guesses,
        exclude=exclude,
        weights=weights,
        length=length,
        mode=mode,
        max_guesses=max_guesses,
    )
    verdict = verify_tree(tree)
    if as_json:
        print_json(asdict(verdict))
    else:
        _show(verdict, tree)
    if not verdict.valid:
        raise typer.Exit(1)


def _show(verdict: Verdict, tree: Tree) -> None:
    game = tree.game
    solved = sum(verdict.histogram.values())
    lists = f"the bundled game {verdict.bundled_game}" if verdict.bundled_game else "not bundled"
    mean = f"{verdict.mean:.4f}" + (" (weighted)" if game.weights else "")
    rows = {
        "Valid": "yes" if verdict.valid else "NO",
        "Opener": tree.opener,
        "Lists": f"{verdict.answers:,} answers, {len(game.guesses):,} guesses ({lists})",
        "Rules": f"{game.mode} mode, at most {game.max_guesses} guesses",
        "Solved": f"{solved:,}" + f", {verdict.misses:,} past the limit" * (verdict.misses > 0),
        "Total": f"{verdict.total:,}",
        "Mean": mean,
        "Worst": str(verdict.worst),
        "Guesses": ", ".join(f"{count:,} in {turn}" for turn, count in verdict.histogram.items()),
        "Optimal": _optimality(verdict),
    }
    for label, value in rows.items():
        print(f"{label:<9}{value}")
    for problem in verdict.problems[:_PROBLEMS_SHOWN]:
        print(f"Problem: {problem}")
    if len(verdict.problems) > _PROBLEMS_SHOWN:
        print(f"... and {len(verdict.problems) - _PROBLEMS_SHOWN:,} more; --json lists them all")


def _optimality(verdict: Verdict) -> str:
    if not verdict.proved_optimal:
        return "not proved here: a replay shows only what the tree costs"
    return "proved for all openers" if verdict.proof_scope == "all" else "proved for this opener"
