"""`wordle-tree verify`: play every answer through a tree, and check a proof."""

from collections.abc import Iterator, Sequence
from typing import Annotated

import typer

from wordle_tree.check.replay import Verdict, verify_tree
from wordle_tree.cli import options
from wordle_tree.cli.options import chosen_tree, complete_tree, option
from wordle_tree.cli.output import Form, labelled, opening_row, print_result, showing_progress
from wordle_tree.errors import InputError
from wordle_tree.game.model import Game
from wordle_tree.game.tree import Tree
from wordle_tree.game.words import counted, name_some, unusual_rules

_PROBLEMS_SHOWN = 20


@options.expanded
def command(
    source: Annotated[
        str | None,
        typer.Argument(
            metavar="TREE",
            help="A JSON, leaderboard or Selby file, or a bundled tree's name.",
            autocompletion=complete_tree,
        ),
    ] = None,
    *,
    proof: Annotated[
        str | None,
        option("--proof FILE", "Also check a proof: a file from build --proof, or original-salet."),
    ] = None,
    game_options: options.GameOptions,
    objective: options.PlayersObjective,
    form: options.TextOrJson,
) -> None:
    """Check a tree, and a proof that none is better.

    Plays every answer through the tree, to check that it is won within the limit, that each guess
    is allowed, and that the file's own figures are true. Options replace the file's lists and
    rules: --max-guesses sets another limit, and --safe plays every legal word. A proof that no tree
    fits is checked without a tree. An aim only adds the tree's figures for that aim. Exits with 1
    if the tree is not valid or the proof falls short.

    \b
    Examples:
      wordle-tree verify original-salet
      wordle-tree verify original-salet --max-guesses 5
      wordle-tree verify nyt-safe --safe
      wordle-tree verify salet.txt --game original --mode hard
      wordle-tree verify original-salet --proof salet.proof
      wordle-tree verify original-salet --proof original-salet
      wordle-tree verify --proof no-tree.proof
    """
    if source is None:
        if proof is None:
            raise InputError("there is nothing to verify: name a tree, or give --proof FILE")
        if game_options.given():
            raise InputError("a proof holds its own game: drop the game options, or name a tree")
        return _verify_alone(proof, form)
    tree = chosen_tree(source, game_options)
    if proof is None:
        verdict = verify_tree(tree, objective=objective)
    else:
        from wordle_tree.check.proof import verify_optimal

        with showing_progress() as progress:
            verdict = verify_optimal(tree, proof, progress=progress, objective=objective)
    lines = _report_lines(_tree_rows(verdict, tree), verdict.problems + verdict.proof_problems)
    print_result(form, lines, verdict.as_dict)
    if not verdict.valid or verdict.proof_problems:
        raise typer.Exit(1)


def _verify_alone(proof: str, form: Form) -> None:
    from wordle_tree.check.proof import verify_proof

    with showing_progress() as progress:
        verdict = verify_proof(proof, progress=progress)
    game, rows = verdict.game, {"Proof": "valid" if verdict.valid else "NOT valid"}
    rows |= opening_row(game, verdict.opening) | _game_rows(game, verdict.bundled_game)
    if verdict.valid:
        bounds = verdict.lower_bounds.items()
        rows["Shows"] = "; ".join(_finding(game, limit, bound) for limit, bound in bounds)
    print_result(form, _report_lines(rows, verdict.problems), verdict.as_dict)
    if not verdict.valid:
        raise typer.Exit(1)


def _finding(game: Game, limit: int, bound: int | None) -> str:
    total = "weighted total" if game.weights else "total"
    below = "" if bound is None else f" with a {total} below {bound:,}"
    wins = "wins every legal word" if game.safe else "wins"
    return f"no tree {wins} within {limit}{below}"


def _game_rows(game: Game, bundled: str | None) -> dict[str, str]:
    lists = f"the bundled game {bundled}" if bundled else "not bundled"
    sizes = f"{counted(len(game.answers), 'answer')}, {counted(len(game.guesses), 'guess')}"
    rules = f"{game.mode} mode", f"at most {game.max_guesses} guesses", *unusual_rules(game)
    return {"Lists": f"{sizes} ({lists})", "Rules": ", ".join(rules)}


def _tree_rows(verdict: Verdict, tree: Tree) -> dict[str, str]:
    solved = sum(verdict.histogram.values())
    late = f", {verdict.misses:,} past the limit" if verdict.misses else ""
    return {
        "Valid": _validity(verdict, tree.game),
        **opening_row(tree.game, verdict.opening),
        **_game_rows(tree.game, verdict.bundled_game),
        "Solved": f"{solved:,}{late}",
        "Total": f"{verdict.total:,}",
        "Mean": f"{verdict.mean:.4f}" + (" (weighted)" if tree.game.weights else ""),
        "Worst": str(verdict.worst),
        **verdict.aim.describe(verdict.figures, tree.game.weight_by_answer()),
        "Guesses": ", ".join(f"{count:,} in {turn}" for turn, count in verdict.histogram.items()),
        "Optimal": _optimality(verdict, tree),
    }


def _validity(verdict: Verdict, game: Game) -> str:
    words = counted(len(game.targets), "legal word" if game.safe else "answer")
    in_time = f"within {counted(game.max_guesses, 'guess')}"
    if verdict.lost:
        lost = name_some(verdict.lost_words, most=20)
        return f"NO: {verdict.lost:,} of the {words} not won {in_time}: {lost}"
    if verdict.valid:
        return f"yes: all {words} won {in_time}"
    return f"NO: all {words} reached {in_time}, but with the problems below"


def _report_lines(rows: dict[str, str], problems: Sequence[str]) -> Iterator[str]:
    yield from labelled(rows)
    yield from (f"Problem: {problem}" for problem in problems[:_PROBLEMS_SHOWN])
    if len(problems) > _PROBLEMS_SHOWN:
        yield f"... and {len(problems) - _PROBLEMS_SHOWN:,} more; --json lists them all"


def _optimality(verdict: Verdict, tree: Tree) -> str:
    if verdict.proof_problems:
        return "NOT proved"
    if not verdict.proved_optimal:
        return "not proved here: a replay shows only what the tree costs"
    scope = "all openers" if verdict.proof_scope == "all" else f"this {verdict.proof_scope}"
    if tree.game.vocabulary is not None:
        scope += " and this vocabulary"
    return f"proved optimal for {scope}: {tree.claim.aim.proves}"
