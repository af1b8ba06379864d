"""`wordle-tree export`: write a tree in another format."""

import os
import re
from dataclasses import replace
from pathlib import Path
from typing import Annotated

import typer

from wordle_tree.advice.day_tree import day_tree
from wordle_tree.cli import options
from wordle_tree.cli.options import chosen_tree, complete_tree
from wordle_tree.cli.output import note, showing_progress
from wordle_tree.errors import InputError
from wordle_tree.export import HOW_TO_PRINT, PAGE_FORMATS, Format, check_request, write_trees
from wordle_tree.files import check_not_inputs, is_standard_output
from wordle_tree.formats.trees.bundled import manifest
from wordle_tree.game.likelihood import weigh
from wordle_tree.game.tree import Tree
from wordle_tree.page.data import Contents, Day
from wordle_tree.page.sheet import without_coarse_probes
from wordle_tree.search.solver import build_tree

_FORMAT_BY_SUFFIX: dict[str, Format] = {
    ".json": "json",
    ".html": "html",
    ".htm": "html",
    ".dot": "dot",
    ".gv": "dot",
    ".graphml": "graphml",
    ".tree": "selby",
    ".csv": "sheet",
}


@options.expanded
def command(
    sources: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="TREES",
            help="Tree files or bundled trees' names. A page or app takes several. "
            "By default, the bundled trees for nyt, with the kept history.",
            autocompletion=complete_tree,
        ),
    ] = None,
    *,
    output: Annotated[
        str,
        typer.Option(
            "-o",
            "--output",
            metavar="FILE",
            help="The file to write, the app's folder, or - to print it.",
        ),
    ],
    format: Annotated[
        Format | None,
        typer.Option("--format", help="By default, the one that the file's extension names."),
    ] = None,
    depth: Annotated[
        int | None,
        typer.Option(
            "--depth", metavar="N", min=1, help="dot, graphml, sheet as CSV: the levels to keep."
        ),
    ] = None,
    branch: Annotated[
        list[str] | None,
        typer.Option(
            "--branch",
            metavar="FEEDBACK",
            help="dot, graphml, sheet: start after this feedback, such as BBBBB or BBBBB,BYBBB.",
        ),
    ] = None,
    game_options: options.AdviceOptions,
) -> None:
    """Write trees as a page, an app, a cheat sheet or another format.

    \b
    Examples:
      wordle-tree export -o wordle.html
      wordle-tree export --format app -o wordle-app
      wordle-tree export original-salet --format sheet -o sheet.html
      wordle-tree export original-salet --format dot --branch BBBBB --depth 2 -o branch.dot
      wordle-tree export original-salet --format leaderboard -o salet.txt
    """
    format = format or _format_of(output)
    given = game_options.given()
    check_not_inputs(
        [output], [*(sources or ()), *(each.path for each in manifest()), *given.values()]
    )
    if sources:
        rules = replace(game_options, history=None, date=None)
        trees = [chosen_tree(source, rules) for source in sources]
    elif options.without_history(given):
        raise InputError("game options need a tree to change: name one from wordle-tree list")
    else:
        trees = _default_trees(format)
    route = re.findall(r"[^\s,/]+", " ".join(branch or ()))
    check_request(trees, output, format, depth, route)
    day = _day_of(trees[0], game_options, is_named=bool(sources))
    if day and format not in PAGE_FORMATS:
        trees = [day.tree]
    if format == "sheet" and not sources:
        trees = [without_coarse_probes(trees[0])]
    write_trees(Contents(trees, day, are_named=bool(sources)), output, format, depth, route)
    if not is_standard_output(output):
        note(f"Saved {output}")


def _day_of(tree: Tree, game_options: options.AdviceOptions, is_named: bool) -> Day | None:
    """The history in force, and the best tree for its day with a named tree's opening and aim."""
    is_asked = game_options.history is not None or game_options.date is not None
    if (is_named and not is_asked) or (date := game_options.history_day()) is None:
        return None
    if game_options.weights is not None:
        raise InputError("a history gives the weights: drop --weights, or --history and --date")
    history = game_options.read_history()
    game = weigh(replace(tree.game, weights=None, notes=()), history, date)
    for message in game.notes:
        note(f"note: {message}")
    built, aim = None, tree.claim.aim
    opening, rules = tree.opening if is_named else (), len(tree.claim.rules) or None
    with showing_progress() as report:
        if aim.name not in ("expected", "misses") or rules:
            built = build_tree(game, opening, objective=aim, rules=rules, progress=report).tree
        built = built or day_tree(game, opening, report)
    note(f"note: built the best tree after {' '.join(built.opening)} for those weights")
    return Day(date, history, built)


def _format_of(output: str) -> Format:
    if Path(output).suffix.lower() == ".pdf":
        raise InputError(HOW_TO_PRINT)
    if output.endswith(("/", os.sep)):
        return "app"
    if format := _FORMAT_BY_SUFFIX.get(Path(output).suffix.lower()):
        return format
    raise InputError(f"the name {output} does not say which format to write: add --format")


def _default_trees(format: Format) -> list[Tree]:
    """The best bundled trees for nyt: one of each kind for a page, and otherwise the usual one."""
    worst_first = sorted(manifest(), key=lambda each: (each.scope == "all", -each.total))
    best = {
        (each.within or 0, each.safe, each.vocabulary == "familiar", each.mode != "normal"): each
        for each in worst_first
        if each.game == "nyt"
    }
    rows = [best[kind] for kind in sorted(best)]
    trees = []
    for each in rows if format in PAGE_FORMATS else rows[:1]:
        if not (tree := each.load()):
            raise InputError(f"{each.path} is missing or was changed: restore it, or name a tree")
        trees.append(tree)
    return trees
