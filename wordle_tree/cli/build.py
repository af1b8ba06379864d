"""`wordle-tree build`: search for a tree, save it and report on it."""

import time
from collections.abc import Iterator
from dataclasses import replace
from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.options import Group, option, refuse_together
from wordle_tree.cli.output import (
    Form,
    aligned,
    check_outputs,
    histogram_lines,
    labelled,
    moves_text,
    note,
    opening_row,
    print_result,
    showing_progress,
)
from wordle_tree.errors import InputError
from wordle_tree.files import check_writable, is_standard_output, write_atomically
from wordle_tree.formats.trees.bundled import default_path
from wordle_tree.formats.trees.jsonfile import save_tree
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.objectives import POLICIES
from wordle_tree.game.tree import Tree, counted_turns, lost_words
from wordle_tree.game.words import check_guess, counted, describe_game, name_some, spelled
from wordle_tree.search.results import BuildInterrupted, BuildResult
from wordle_tree.search.solver import build_tree


@options.expanded
def command(
    words: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="WORD",
            help="The opener, or a fixed opening of several words. By default the best opener.",
        ),
    ] = None,
    *,
    game_options: options.GameOptions,
    objective: options.AnyObjective,
    limits: options.AllLimits,
    rules: Annotated[
        int | None,
        option("--rules K", "Choose the second guess by K rules, to learn by heart.", Group.AIM),
    ] = None,
    policy: Annotated[
        str | None, option("--policy NAME", f"The rule: {', '.join(POLICIES)}.", Group.POLICY)
    ] = None,
    candidates_only: Annotated[
        bool, option("--candidates-only", "Guess only possible answers.", Group.POLICY)
    ] = False,
    seed: Annotated[int | None, option("--seed N", "Break ties at random.", Group.POLICY)] = None,
    output: options.OutputOption = None,
    proof: Annotated[
        str | None, option("--proof FILE", "Also write a proof, for verify to check.", Group.OUTPUT)
    ] = None,
    form: options.TextOrJson,
) -> None:
    """Search for the best tree and save it.

    Several words are a fixed opening, which is played whatever the feedback. Without -o, the tree
    goes under trees/ in the current folder and never replaces a different one. Ctrl-C saves the
    best tree so far. Exits with 1 if no tree fits or none is found in time.

    \b
    Examples:
      wordle-tree build salet --game original
      wordle-tree build salet --game original --proof salet.proof
      wordle-tree build adieu story --vocabulary familiar
      wordle-tree build crane --vocabulary familiar --rules 4
      wordle-tree build trace --safe
      wordle-tree build tarse --within 3
      wordle-tree build crane --mode hard --objective misses
      wordle-tree build --answers my-words.txt --time-limit 60
    """
    if policy is None and (candidates_only or seed is not None):
        raise InputError("--candidates-only and --seed are settings of a policy: add --policy NAME")
    searching = objective.given() | limits.given() | {"threads": None, "memory": None}
    refuse_together("a policy does not search", policy=policy, rules=rules, **searching)
    refuse_together("a policy proves nothing", policy=policy, proof=proof)
    if form == "json" and any(map(is_standard_output, (output, proof))):
        raise InputError("--json needs standard output to itself: drop it, or name a file to write")
    game = game_options.load()
    opening = tuple(check_guess(game, word) for word in options.words_in(words))
    check_outputs([output, proof], game_options.given().values())
    if output is None:
        check_writable("trees/tree.json")
    if policy is None:
        try:
            with showing_progress() as progress:
                settings = replace(limits, progress=progress).given()
                result = build_tree(
                    game, opening, objective=objective, proof=bool(proof), rules=rules, **settings
                )
        except BuildInterrupted as interruption:
            note("Interrupted.")
            _deliver(interruption.result, output, proof, form)
            raise
    elif len(opening) > 1:
        raise InputError("a policy takes one opener: drop --policy, or the later words")
    else:
        from wordle_tree.studies.policies import policy_tree

        started = time.perf_counter()
        tree = policy_tree(game, policy, *opening, probes=not candidates_only, seed=seed)
        seconds = time.perf_counter() - started
        result = BuildResult(game, objective, opening, "feasible", tree, search_seconds=seconds)
    _deliver(result, output, proof, form)
    if result.tree is None:
        raise typer.Exit(1)


def _deliver(result: BuildResult, output: str | None, proof: str | None, form: Form) -> None:
    """Save the tree first, so that neither a closed pipe nor a failed proof can lose it."""
    tree_file = proof_file = None
    if result.tree is not None:
        tree_file = str(default_path(result.tree)) if output is None else output
        save_tree(result.tree, tree_file)
    try:
        if proof is not None and result.proof is None:
            note(f"No proof was written: {result.proof_problem}.")
        elif proof is not None and result.proof is not None:
            check_outputs([proof, tree_file])  # The tree's default name is known only now.
            write_atomically(proof, result.proof)
            proof_file = proof
    finally:
        lines = [*_summary_lines(result), *labelled({"Saved": tree_file, "Proof": proof_file})]
        if any(map(is_standard_output, (tree_file, proof_file))):
            note("\n".join(lines))
        else:
            files = {"file": tree_file, "proof": proof_file}
            print_result(form, lines, lambda: result.as_dict() | files)


def _summary_lines(result: BuildResult) -> Iterator[str]:
    tree, game = result.tree, result.game
    rows = {"Game": describe_game(game), "Status": _status(result)}
    if tree:
        rows |= opening_row(game, tree.opening)
        if game.mode != "normal" and len(tree.opening) > 1:
            rows["Ends"] = f"wherever {game.mode} mode forbids its next word, the search takes over"
        rows |= _figures(result, tree)
    if result.obstacle:
        moves = moves_text(game, result.obstacle.moves)
        answers = name_some(result.obstacle.answers, most=20)
        rows["Why"] = f"after {moves}, there are too few guesses left for {answers}"
    if result.status == "infeasible" and result.aim.last(game.max_guesses).deepest < MAX_GUESSES:
        lost = "legal words" if game.safe else "games"
        rows["Try"] = f"--objective misses, to lose as few {lost} as can be, or more --max-guesses"
    if result.status == "infeasible" and result.most_rules:
        rows["Try"] = "more --rules" if result.compared else "more --max-guesses, or another opener"
    yield from labelled(rows | {"Search": f"{result.search_seconds:.2f} s"})
    if tree:
        yield "Guesses"
        yield from histogram_lines(tree.score.histogram, game.max_guesses)
    if tree and result.rules:
        yield from _chart_lines(result, tree)


def _chart_lines(result: BuildResult, tree: Tree) -> Iterator[str]:
    """The rules, and what they cost beside one second word and beside the best tree."""
    yield f"{spelled(tree.game, tree.opener).upper()}, and then:"
    rows = [(f"  {rule.when}", spelled(tree.game, rule.guess).upper()) for rule in result.rules]
    yield from aligned(rows, "<<")

    def figures(of: BuildResult, tree: Tree) -> dict[str, str]:
        return {"Mean": f"{tree.score.mean:.2f}"} | result.aim.cells(of.figures)

    others = dict[str, dict[str, str]]()
    for other in result.compared.values():
        if other.tree:
            words = len({node.guess for node in other.tree.root.next.values()})
            label = f"{words} second words" if not others else str(words)
            others["one second word" if other.most_rules else label] = figures(other, other.tree)
        else:
            yield "No single second word is legal and wins after every feedback"
    for name, text in figures(result, tree).items():
        against = ", and ".join(f"{each[name]} with {label}" for label, each in others.items())
        yield f"{name} {text}, against {against}"


def _status(result: BuildResult) -> str:
    game, aim = result.game, result.aim
    scope = ("over all openers", "for this opener", "for this opening")[min(len(result.opening), 2)]
    if game.vocabulary is not None:
        scope += " and this vocabulary"
    if result.most_rules:
        scope = f"among charts of at most {counted(result.most_rules, 'rule')} {scope}"
    wins = "wins every legal word" if game.safe else "wins"
    limit = aim.last(game.max_guesses).deepest
    lost = len(lost_words(result.tree)) if result.tree else 0
    found = f"a tree that loses {counted(lost, 'game')}" if lost else "a valid tree"
    optimal = aim.optimal if result.ties_settled else aim.partly_optimal or aim.optimal
    capped = f" with a loss counted as {game.max_guesses + 1}" if lost else ""
    return {
        "optimal": optimal.format(scope=scope, capped=capped, **vars(aim)),
        "feasible": f"feasible: {found}, not proved best",
        "infeasible": f"infeasible: proved that no tree {wins} within {limit} {scope}",
        "unknown": "unknown: stopped before any tree was found; allow more time",
    }[result.status]


def _figures(result: BuildResult, tree: Tree) -> dict[str, str]:
    game, aim, score, claim = tree.game, result.aim, tree.score, tree.claim
    rows = {"Total": f"{score.total:,}", "Mean": f"{score.mean:.4f}", "Worst": str(score.worst)}
    if game.weights:
        rows["Total"] += f" ({score.weighted_total:,} weighted)"
        rows["Mean"] += " (weighted)"
    rows |= aim.describe(result.figures, game.weight_by_answer())
    if "misses" in aim.columns or score.misses:
        answers = counted(score.misses, "answer")
        rows["Misses"] = f"{answers} past the limit of {game.max_guesses} guesses"
    if game.safe and (lost := lost_words(tree)):
        some = name_some(lost, most=20)
        rows["Lost"] = f"{len(lost):,} of the {len(game.guesses):,} legal words: {some}"
    elif game.safe:
        rows["Safe"] = f"all {len(game.guesses):,} legal words are won within {game.max_guesses}"
    if result.status != "optimal" and claim.lower_bound is not None:
        rows["Bound"] = aim.describe_bound(claim.lower_bound, game)
        if "worst" in aim.columns:
            rows["Bound"] += f" within {max(counted_turns(tree).values())} guesses"
    return rows
