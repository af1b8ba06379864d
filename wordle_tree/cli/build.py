"""`wordle-tree build`: search for a tree and save it."""

import os
import time
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import typer

from wordle_tree.cli import options
from wordle_tree.cli.output import note, print_json
from wordle_tree.cli.progress import showing_progress
from wordle_tree.cli.views.summary import summary_lines
from wordle_tree.errors import InputError
from wordle_tree.files import check_not_inputs, check_writable, is_standard_output, write_atomically
from wordle_tree.formats.trees.bundled import default_path
from wordle_tree.formats.trees.jsonfile import save_tree
from wordle_tree.game.bundled import GAMES
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.game.words import check_guess
from wordle_tree.search.results import BuildInterrupted, BuildResult
from wordle_tree.studies.compare.result import POLICIES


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
    objective: options.ObjectiveOption = "expected",
    within: options.Within = None,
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
            help=f"Follow a simple rule, with no exact search: {', '.join(POLICIES)}.",
        ),
    ] = None,
    candidates_only: Annotated[
        bool, typer.Option("--candidates-only", help="Let --policy guess only possible answers.")
    ] = False,
    seed: Annotated[
        int | None, typer.Option(metavar="N", help="Let --policy break ties at random.")
    ] = None,
    search: options.SearchOptions,
    proof: Annotated[
        str | None,
        typer.Option(metavar="FILE", help="Also write a proof of the result, for verify to check."),
    ] = None,
    output: options.OutputOption = None,
    as_json: options.JsonOption = False,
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
      wordle-tree build trace --safe
      wordle-tree build tarse --within 3
      wordle-tree build crane --mode hard --objective misses
      wordle-tree build --answers my-words.txt --time-limit 60
    """
    if policy is None and (candidates_only or seed is not None):
        raise InputError("--candidates-only and --seed are settings of a policy: add --policy NAME")
    if policy is not None:
        is_search = (
            bool(lookahead or width or within or search.time_limit) or objective != "expected"
        )
        _check_policy(is_search, proof, words or [])
    files = _Files(output, proof, as_json)
    table_bytes = search.table_bytes
    game = game_options.load()
    opening = _opening(game, words or [])
    files.check(game_options.given().values())
    if policy is not None:
        return files.report(_follow_policy(game, opening, policy, not candidates_only, seed), game)

    from wordle_tree.search.solver import build_tree

    try:
        with showing_progress() as progress:
            result = build_tree(
                game,
                opening,
                objective=objective,
                lookahead=lookahead,
                width=width,
                time_limit=search.time_limit,
                threads=search.threads,
                memory=table_bytes,
                proof=proof is not None,
                progress=progress,
                within=within,
            )
    except BuildInterrupted as interruption:
        note("Interrupted.")
        files.report(interruption.result, game)
        raise
    files.report(result, game)
    if result.tree is None:
        raise typer.Exit(1)


def _check_policy(is_search: bool, proof: str | None, words: list[str]) -> None:
    if is_search:
        raise InputError(
            "a policy does not search: drop --policy, or --objective, --within, --lookahead, "
            "--width and --time-limit"
        )
    if proof is not None:
        raise InputError("a policy proves nothing: drop --policy or --proof")
    if len(_split(words)) > 1:
        raise InputError("a policy takes one opener: drop --policy, or the later words")


def _split(words: list[str]) -> list[str]:
    """An opening may also be written as `next --opener` takes it, or as `openers` prints it."""
    return [word for each in words for word in each.replace(",", " ").split() or [each]]


def _opening(game: Game, typed: list[str]) -> tuple[str, ...]:
    words = _split(typed)
    for word in words:
        if word in GAMES and word not in game.guesses:
            raise InputError(f"{word} is a game, not an opener: write --game {word}")
    return tuple(check_guess(game, word) for word in words)


def _follow_policy(
    game: Game, opening: tuple[str, ...], policy: str, probes: bool, seed: int | None
) -> BuildResult:
    from wordle_tree.studies.compare.policies import policy_tree

    started = time.perf_counter()
    tree = policy_tree(game, policy, *opening, probes=probes, seed=seed)
    seconds = time.perf_counter() - started
    return BuildResult(game, Objective(), opening, "feasible", tree, search_seconds=seconds)


@dataclass(frozen=True)
class _Files:
    """Where the results go."""

    tree: str | None
    proof: str | None
    as_json: bool

    def check(self, inputs: Iterable[object]) -> None:
        """Refuse before the search whatever would be refused after it."""
        if self.as_json and any(map(is_standard_output, (self.tree, self.proof))):
            raise InputError(
                "--json needs standard output to itself: drop it, or name a file to write"
            )
        check_not_inputs([self.tree, self.proof], inputs)
        check_writable(Path("trees", "tree.json") if self.tree is None else self.tree)
        if self.proof is not None:
            _check_apart(self.proof, self.tree)
            check_writable(self.proof)

    def report(self, result: BuildResult, game: Game) -> None:
        """Save the tree first, so that neither a closed pipe nor the proof can lose it."""
        tree_file = proof_file = None
        if result.tree is not None:
            tree_file = str(default_path(result.tree)) if self.tree is None else self.tree
            save_tree(result.tree, tree_file)
        try:
            proof_file = None if self.proof is None else _save_proof(result, self.proof, tree_file)
        finally:
            if self.as_json:
                print_json(result.as_dict() | {"file": tree_file, "proof": proof_file})
            else:
                _summarise(summary_lines(result, game), {"Saved": tree_file, "Proof": proof_file})


def _check_apart(proof: str, tree_file: str | None) -> None:
    if tree_file is not None and os.path.realpath(proof) == os.path.realpath(tree_file):
        raise InputError(f"the proof would replace the tree in {proof}: give --proof another name")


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
