"""`wordle-tree build`: search for a tree and save it."""

import os
import time
from collections.abc import Iterable
from pathlib import Path
from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json
from wordle_tree.cli.progress import showing_progress
from wordle_tree.errors import InputError
from wordle_tree.files import check_writable, is_standard_output, write_atomically
from wordle_tree.game.bundled import GAMES
from wordle_tree.game.model import Game
from wordle_tree.game.words import check_guess
from wordle_tree.search.result import BuildInterrupted, BuildResult
from wordle_tree.tree.bundled import default_path
from wordle_tree.tree.jsonfile import save_tree
from wordle_tree.tree.model import Objective
from wordle_tree.views.summary import summary_json, summary_lines


def command(
    opener: Annotated[
        str | None, typer.Argument(metavar="OPENER", help="The first guess; by default the best.")
    ] = None,
    game_name: options.GameOption = "nyt",
    answers: options.AnswersOption = None,
    guesses: options.GuessesOption = None,
    exclude: options.ExcludeOption = None,
    weights: options.WeightsOption = None,
    length: options.LengthOption = None,
    mode: options.ModeOption = "normal",
    max_guesses: options.MaxGuessesOption = 6,
    objective: options.ObjectiveOption = "expected",
    lookahead: Annotated[
        int | None,
        typer.Option(metavar="D", min=1, help="Look only D guesses ahead; 1 is greedy."),
    ] = None,
    width: Annotated[
        int | None,
        typer.Option(metavar="K", min=1, help="Try only the K most promising guesses each turn."),
    ] = None,
    policy: Annotated[
        str | None,
        typer.Option(
            metavar="NAME",
            help="Follow a one-step rule: remaining, entropy, minimax, parts or random.",
        ),
    ] = None,
    candidates_only: Annotated[
        bool, typer.Option("--candidates-only", help="Let --policy guess only possible answers.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Let --policy break ties at random.")
    ] = None,
    time_limit: options.TimeLimitOption = None,
    threads: options.ThreadsOption = None,
    memory: options.MemoryOption = None,
    proof: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Also write a proof of the result, for verify to check."),
    ] = None,
    output: options.OutputOption = None,
    as_json: options.JsonOption = False,
) -> None:
    """Search for the best tree and save it.

    Without -o, the tree goes under trees/ in the current folder and never replaces a different
    one. Ctrl-C saves the best tree so far. Exits with 1 if no tree fits or none is found in time.

    \b
    Examples:
      wordle-tree build salet --game original
      wordle-tree build salet --game original --proof salet.proof
      wordle-tree build crane --mode hard --objective misses
      wordle-tree build --answers my-words.txt --time-limit 60
    """
    if policy is None and (candidates_only or seed is not None):
        raise InputError("--candidates-only and --seed are settings of a policy: add --policy NAME")
    if policy is not None and (lookahead or width or time_limit or objective != "expected"):
        raise InputError(
            "a policy does not search: drop --policy, or --objective, --lookahead, --width and "
            "--time-limit"
        )
    if policy is not None and proof is not None:
        raise InputError("a policy proves nothing: drop --policy or --proof")
    if as_json and any(map(is_standard_output, (output, proof))):
        raise InputError("--json needs standard output to itself: drop it, or name a file to write")
    table_bytes = None if memory is None else options.parse_size(memory)
    game = options.game_from_options(
        game_name,
        answers=answers,
        guesses=guesses,
        exclude=exclude,
        weights=weights,
        length=length,
        mode=mode,
        max_guesses=max_guesses,
    )
    if opener in GAMES and opener not in game.guesses:
        raise InputError(f"{opener} is a game, not an opener: write --game {opener}")
    opener = None if opener is None else check_guess(game, opener)
    check_writable(Path("trees", "tree.json") if output is None else output)
    if proof is not None:
        _check_apart(proof, output)
        check_writable(proof)
    if policy is not None:
        result = _follow_policy(game, policy, opener, not candidates_only, seed)
        return _report(result, game, opener, objective, output, None, as_json)

    from wordle_tree.search.build import build_tree

    try:
        with showing_progress() as progress:
            result = build_tree(
                game,
                opener,
                objective=objective,
                lookahead=lookahead,
                width=width,
                time_limit=time_limit,
                threads=threads,
                memory=table_bytes,
                proof=proof is not None,
                progress=progress,
            )
    except BuildInterrupted as interruption:
        note("Interrupted.")
        _report(interruption.result, game, opener, objective, output, proof, as_json)
        raise
    _report(result, game, opener, objective, output, proof, as_json)
    if result.tree is None:
        raise typer.Exit(1)


def _check_apart(proof: str, tree_file: str | None) -> None:
    if tree_file is not None and os.path.realpath(proof) == os.path.realpath(tree_file):
        raise InputError(f"the proof would replace the tree in {proof}: give --proof another name")


def _follow_policy(
    game: Game, policy: str, opener: str | None, probes: bool, seed: int | None
) -> BuildResult:
    from wordle_tree.compare.policies import policy_tree

    started = time.perf_counter()
    tree = policy_tree(game, policy, opener, probes=probes, seed=seed)
    return BuildResult("feasible", tree, None, None, time.perf_counter() - started, 0, 0)


def _report(
    result: BuildResult,
    game: Game,
    opener: str | None,
    objective: Objective,
    output: str | None,
    proof: str | None,
    as_json: bool,
) -> None:
    """Save the tree first, so that neither a closed pipe nor the proof can lose it."""
    file = None
    if result.tree is not None:
        file = str(default_path(result.tree)) if output is None else output
        save_tree(result.tree, file)
    written = None
    try:
        written = None if proof is None else _save_proof(result, proof, file)
    finally:
        if as_json:
            print_json(summary_json(result, opener, file) | {"proof": written})
        else:
            _summarise(
                summary_lines(result, game, opener, objective), {"Saved": file, "Proof": written}
            )


def _save_proof(result: BuildResult, proof: str, tree_file: str | None) -> str | None:
    if result.proof is None:
        note(f"No proof was written: {result.proof_problem}.")
        return None
    _check_apart(proof, tree_file)
    write_atomically(proof, result.proof)
    return proof


def _summarise(lines: Iterable[str], files: dict[str, str | None]) -> None:
    """A file on standard output has it to itself."""
    saved = [f"{label:<9}{path}" for label, path in files.items() if path is not None]
    show = note if any(map(is_standard_output, files.values())) else print
    show("\n".join([*lines, *saved]))
