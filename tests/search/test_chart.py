"""Flow charts for the second guess, against a brute force over every chart."""

import json
import random
import re
from dataclasses import replace
from functools import cache
from itertools import pairwise, product
from math import inf
from pathlib import Path

import numpy as np
import pytest

from tests.search.brute import Brute, random_game, varied
from tests.search.test_steps import least_cost
from wordle_tree import (
    Adviser,
    BuildInterrupted,
    InputError,
    Points,
    Solver,
    build_tree,
    load_game,
    load_tree,
    verify_tree,
)
from wordle_tree.check.replay import playing_faults
from wordle_tree.formats.trees.jsonfile import to_json
from wordle_tree.game.rules import respond, split
from wordle_tree.search.threads import Search


def least_over_charts(game, costs, most_ends):
    """`costs` has, for each feedback, each word's cost. Every chart is tried."""

    @cache
    def least(group, ends):
        found = [
            min(sum((costs[tiles] for tiles in group), np.zeros(len(game.probes))), default=inf)
        ]
        for place, colours in product(range(game.length), ("YG", "G")):
            yes = frozenset(tiles for tiles in group if tiles[place] in colours)
            if yes and yes != group:
                found += [least(yes, k) + least(group - yes, ends - k) for k in range(1, ends)]
        return min(found)

    return least(frozenset(costs), most_ends) if costs else 0


def check_seed(seed):
    draw = random.Random(seed)
    game = varied(random_game(draw, most_answers=16), draw)
    game = replace(game, feedback="tiles", max_guesses=game.max_guesses + draw.choice([0, 1]))
    opener, most, limit = (
        draw.choice(game.guesses),
        draw.choice([1, 2, 2, 3, 4, 6]),
        game.max_guesses,
    )
    # Each objective, with what an answer costs for being unfound after 0, 1, 2... guesses.
    due, points = draw.randint(1, limit), sorted(draw.choices(range(9), k=limit + 1), reverse=True)
    drops = (0, *(earlier - later for earlier, later in pairwise(points)))
    aims = [({}, (1,) * limit)] * 2
    aims += [({"within": due}, tuple(int(played == due) for played in range(limit)))]
    aims += [({"objective": Points(*points[:limit])}, drops[:limit])]
    if limit > 1 and not game.safe:
        aims += [({"objective": Points(*points[:limit], loss=points[limit])}, drops)]
    aim, steps = draw.choice(aims)
    result = build_tree(game, opener, rules=most, threads=draw.choice([1, 3]), **aim)

    brute = Brute(game)
    cost, weights = least_cost(brute, steps), game.weight_by_answer()
    costs = {
        tiles: np.array([cost(state, (w,)) if w in state.legal else inf for w in game.probes])
        for tiles, state in brute.after(brute.start, opener).items()
    }
    for found, ends in ((result, most), (result.compared.get("one_word", result), 1)):
        if (least := least_over_charts(game, costs, ends)) == inf:
            assert (found.status, found.tree) == ("infeasible", None)
            continue
        paths = found.tree.paths.items()
        assert sum(weights[word] * sum(steps[1 : len(path)]) for word, path in paths) == least
        assert (found.status, playing_faults(found.tree)) == ("optimal", ())
        assert len(found.rules) <= ends
        assert {rule.guess for rule in found.rules} <= game.probes


@pytest.mark.parametrize("first", [0, pytest.param(100, marks=pytest.mark.slow)])
def test_no_chart_is_better(first):
    for seed in range(first, first * 4 + 50):
        check_seed(seed)


@pytest.fixture(scope="module")
def game():
    words = load_game("original").answers[::12]
    return load_game(answers=words, guesses="answers")


@pytest.fixture(scope="module")
def result(game):
    return build_tree(game, game.answers[150], rules=3, threads=1)


@pytest.mark.slow
def test_the_reference_totals():
    game = load_game("original")
    start = Solver(replace(game, vocabulary=game.answers)).start
    totals = {1: 8460, 2: 8413, 3: 8384, 4: 8350, 5: 8329, 8: 8281, 12: 8234, 20: 8178}
    for most, total in totals.items():
        found = start.tree("slate", rules=most)
        assert (found.status, found.tree.score.total) == ("optimal", total)
        assert [each.tree.score.total for each in found.compared.values()] == [8460, 7973]


@pytest.mark.slow
@pytest.mark.parametrize("mode", ["normal", "hard"])
def test_large_parts_with_weights_and_points_agree_with_every_value(mode):
    words, aim = load_game("original").answers[::4], Points(10, 8, 5, 3, 2, 1, loss=0)
    weights = tuple(random.Random(0).choices(range(1, 50), k=len(words)))
    game = replace(load_game(answers=words, guesses="answers", mode=mode), weights=weights)
    start, opener, costs = Solver(game).start, words[100], {}
    for tiles in split(opener, [word for word in words if word != opener], "tiles"):
        position = start.after(opener, tiles)
        costs[tiles] = np.fmin(-position.values(objective=aim) * position.weight, inf)
    most_points = 10 * weights[100] - least_over_charts(game, costs, 4)
    found = build_tree(game, opener, rules=4, objective=aim)
    assert found.expected_points == pytest.approx(most_points / sum(weights), abs=1e-9)


@pytest.mark.slow
def test_the_guides_card_is_what_its_command_prints(run_cli, tmp_path, monkeypatch):
    guide = (Path(__file__).parents[2] / "docs" / "playing.md").read_text("utf-8")
    commands, shown = re.search(r"```shell\n(.*?)```\n\n```text\n(.*?)```", guide, re.S).groups()
    monkeypatch.chdir(tmp_path)
    outcomes = [run_cli(*line.split()[1:]) for line in commands.splitlines()]
    assert [code for code, _, _ in outcomes] == [0, 0]
    assert shown in outcomes[0][1]


def test_the_bytes_do_not_depend_on_the_threads(game, result):
    other = build_tree(game, result.tree.opener, rules=3, threads=4, memory=2**16)
    assert to_json(other.tree) == to_json(result.tree)


def test_advice_plays_the_rules_and_does_not_call_them_optimal(game, result):
    tree, alone = result.tree, 0
    for tiles, node in tree.root.next.items():
        advice = Adviser(game, tree=tree).advise([(tree.opener, tiles)])
        assert (advice.guess, advice.proved) == (node.guess, False)
        left = [word for word in game.answers if respond(tree.opener, word, "tiles") == tiles]
        alone += len(left) == 1 and left != [node.guess]
    assert alone


def test_verify_notices_rules_that_the_tree_does_not_play(result):
    tree, (first, *rest) = result.tree, result.rules
    for rule in (replace(first, guess=tree.opener), replace(first, when="Z blue")):
        changed = replace(tree, claim=replace(tree.claim, rules=(rule, *rest)))
        assert "is not what the rules say" in verify_tree(changed).problems[0]


@pytest.mark.slow
def test_a_stopped_search_is_never_optimal(monkeypatch):
    game = load_game("original")
    start = Solver(replace(game, vocabulary=game.answers)).start
    assert start.tree("slate", rules=8, time_limit=0).status == "unknown"

    # A round can end before any progress is reported, so Ctrl-C comes as one begins.
    def each(search, items, task, stage, *rest, each=Search.each):
        if stage.startswith("Proving the best 8 rules"):
            raise KeyboardInterrupt
        each(search, items, task, stage, *rest)

    monkeypatch.setattr(Search, "each", each)
    with pytest.raises(BuildInterrupted) as caught:
        start.tree("slate", rules=8)
    stopped = caught.value.result
    assert (stopped.status, stopped.lower_bound) == ("feasible", 7973)
    assert verify_tree(stopped.tree).valid


@pytest.mark.parametrize(
    ("opening", "settings", "message"),
    [
        (1, {"rules": 0}, "rules"),
        (1, {"rules": 2.5}, "rules"),
        (0, {}, "exactly one word"),
        (2, {}, "exactly one word"),
        (1, {"proof": True}, "no proof"),
        (1, {"lookahead": 2}, "exact search"),
        (1, {"width": 2}, "exact search"),
        (1, {"objective": "worst"}, "cannot aim for worst"),
        (1, {"objective": "misses"}, "cannot aim for misses"),
    ],
)
def test_what_rules_cannot_do_is_refused(game, opening, settings, message):
    with pytest.raises(InputError, match=message):
        build_tree(game, game.answers[:opening], **{"rules": 2} | settings)


def test_the_command_reports_saves_and_prints_the_card(run_cli, game, result, tmp_path):
    (words := tmp_path / "words.txt").write_text("\n".join(game.answers))
    build = "build", result.tree.opener, "--answers", words, "--guesses", "answers", "--rules", "3"
    path = tmp_path / "tree.json"
    printed = json.loads(run_cli(*build, "-o", path, "--json")[1])
    assert printed["rules"] == [{"when": rule.when, "guess": rule.guess} for rule in result.rules]
    assert (printed["status"], load_tree(path).claim.rules) == ("optimal", result.rules)
    means = [each.tree.score.mean for each in (result, *result.compared.values())]
    line = "Mean {:.2f}, against {:.2f} with one second word, and {:.2f} with".format(*means)
    assert line in run_cli(*build, "-o", path)[1]
    run_cli("export", path, "--format", "sheet", "-o", tmp_path / "card.html")
    card = (tmp_path / "card.html").read_text("utf-8")
    assert card.count("<li>") == 3
    assert all(rule.when in card and rule.guess.upper() in card for rule in result.rules)
    assert "a policy does not search" in run_cli(*build, "--policy", "entropy")[2]
    assert "pegs" in run_cli(*build, "--feedback", "pegs")[2]
