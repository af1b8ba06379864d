"""What `build` says about its result, in words and as JSON."""

from collections.abc import Iterator, Sequence
from itertools import groupby

from wordle_tree.check.replay import name_words
from wordle_tree.cli.views.bars import histogram_lines
from wordle_tree.cli.views.tables import counted
from wordle_tree.game.limits import MAX_GUESSES
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Objective
from wordle_tree.game.rules import Move
from wordle_tree.game.tree import Tree, counted_turns, lost_words
from wordle_tree.game.vocabulary import vocabulary_name
from wordle_tree.game.words import spelled
from wordle_tree.search.results import BuildResult, early_ends


def describe_game(game: Game) -> str:
    weighted = "weighted " * (game.weights is not None)
    return (
        f"{game.name}: {counted(len(game.answers), f'{weighted}answer')}, "
        f"{counted(len(game.guesses), 'guess')}, {game.mode} mode, limit {game.max_guesses}"
        f"{other_rules(game)}"
    )


def other_rules(game: Game) -> str:
    """The rules that plain Wordle does not have, each after a comma."""
    rules = ", pegs" * (game.feedback == "pegs") + ", safe" * game.safe
    if game.vocabulary is None:
        return rules
    kind = f"{vocabulary_name(game) or 'chosen'} word"
    return f"{rules}, advising {counted(len(game.vocabulary), kind)}"


def opening_row(game: Game, opening: Sequence[str]) -> dict[str, str]:
    words = " ".join(spelled(game, word) for word in opening)
    return {"Opening" if len(opening) > 1 else "Opener": words or "any"}


def within_row(game: Game, within: int | None, won: int | None) -> dict[str, str]:
    if won is None:
        return {}
    whole = sum(game.weight_by_answer().values())
    share = f"{won / whole:.2%} of the weight" if game.weights else f"{won:,} of {whole:,} answers"
    return {"Within": f"{share} won within {within}"}


def summary_lines(result: BuildResult, game: Game) -> Iterator[str]:
    tree, objective = result.tree, result.aim
    rows = {"Game": describe_game(game), "Status": _status(result, game, objective)}
    if tree:
        rows |= opening_row(game, tree.opening) | _early_row(tree) | _figures(tree, objective)
    if result.obstacle:
        rows["Why"] = (
            f"after {_played(game, result.obstacle.moves)}, there are too few guesses left for "
            f"{name_words(result.obstacle.answers)}"
        )
    if result.status == "infeasible" and objective.last(game.max_guesses).deepest < MAX_GUESSES:
        fewest = "legal words" if game.safe else "games"
        rows["Try"] = (
            f"--objective misses, to lose as few {fewest} as can be, or more --max-guesses"
        )
    rows["Search"] = f"{result.search_seconds:.2f} s"
    yield from (f"{label:<9}{value}" for label, value in rows.items())
    if tree:
        yield "Guesses"
        yield from histogram_lines(tree.score.histogram, game.max_guesses)


def _status(result: BuildResult, game: Game, objective: Objective) -> str:
    scope = ("over all openers", "for this opener", "for this opening")[min(len(result.opening), 2)]
    scope += " and this vocabulary" * (game.vocabulary is not None)
    wins = (
        f"wins{' every legal word' * game.safe} within {objective.last(game.max_guesses).deepest}"
    )
    lost = len(lost_words(result.tree)) if result.tree else 0
    found = f"a tree that loses {counted(lost, 'game')}" if lost else "a valid tree"
    return {
        "optimal": objective.optimal.format(scope=scope, within=objective.within),
        "feasible": f"feasible: {found}, not proved best",
        "infeasible": f"infeasible: proved that no tree {wins} {scope}",
        "unknown": "unknown: stopped before any tree was found; allow more time",
    }[result.status]


def _played(game: Game, moves: Sequence[Move]) -> str:
    return " ".join(f"{spelled(game, guess)} {tiles}" for guess, tiles in moves)


def _early_row(tree: Tree) -> dict[str, str]:
    sentences = []
    for turn, group in groupby(early_ends(tree), lambda end: len(end[0])):
        ends = list(group)
        others = f" and in {counted(len(ends) - 1, 'other position')}" * (len(ends) > 1)
        sentences.append(
            f"{tree.game.mode} mode forbids {spelled(tree.game, tree.opening[turn])} after "
            f"{_played(tree.game, ends[0][0])}{others} "
            f"({counted(sum(answers for _, answers in ends), 'answer')})"
        )
    sentences.append("there the opening ends, and the search chooses the guesses")
    return {"Ends": f"\n{'':<9}".join(sentences)} if len(sentences) > 1 else {}


def _figures(tree: Tree, objective: Objective) -> dict[str, str]:
    game, score, claim, weighted = tree.game, tree.score, tree.claim, tree.game.weights is not None
    rows = {
        "Total": f"{score.total:,}" + f" ({score.weighted_total:,} weighted)" * weighted,
        "Mean": f"{score.mean:.4f}" + " (weighted)" * weighted,
        "Worst": str(score.worst),
    }
    if objective.within is not None:
        rows |= within_row(game, objective.within, tree.won_by(objective.within))
    if "misses" in objective.columns or score.misses:
        answers = counted(score.misses, "answer")
        rows["Misses"] = f"{answers} past the limit of {game.max_guesses} guesses"
    if game.safe and (lost := lost_words(tree)):
        rows["Lost"] = f"{len(lost):,} of the {len(game.guesses):,} legal words: {name_words(lost)}"
    elif game.safe:
        rows["Safe"] = f"all {len(game.guesses):,} legal words are won within {game.max_guesses}"
    if claim.status != "optimal" and claim.lower_bound is not None:
        bounded, deepest = objective.bounded(weighted, game.safe), counted_turns(tree).values()
        among = f" within {max(deepest)} guesses" * ("worst" in objective.columns)
        rows["Bound"] = f"the {bounded} cannot be below {claim.lower_bound:,}{among}"
    return rows
