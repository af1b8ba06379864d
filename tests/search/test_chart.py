"""Flow charts for the second guess, against a brute force over every chart."""

import json
import math
import random
from dataclasses import replace
from functools import cache

import pytest

from tests.search.brute import Brute, random_game, varied
from wordle_tree import (
    Adviser,
    BuildInterrupted,
    InputError,
    Solver,
    build_tree,
    load_game,
    load_tree,
    verify_tree,
)
from wordle_tree.formats.trees.jsonfile import to_json
from wordle_tree.game.rules import respond


def least_over_charts(game, opener, most_ends, within):
    """The least total, or the least weight not won by guess `within`."""
    brute = Brute(game)
    states = brute.after(brute.start, opener)

    @cache
    def cost(tiles, word):
        state = states[tiles]
        if word not in state.legal:
            return math.inf
        return brute.late(state, within - 1, (word,)) if within else brute.best(state, (word,))[0]

    @cache
    def least(group, ends):
        costs = [sum(cost(tiles, word) for tiles in group) for word in game.probes]
        for place in range(game.length):
            for colours in ("YG", "G"):
                yes = frozenset(tiles for tiles in group if tiles[place] in colours)
                if yes and yes != group:
                    costs += [least(yes, k) + least(group - yes, ends - k) for k in range(1, ends)]
        return min(costs, default=math.inf) if group else 0

    opener_cost = 0 if within else sum(game.weight_by_answer().values())
    return opener_cost + least(frozenset(states), most_ends)


def check_seed(seed):
    draw = random.Random(seed)
    game = varied(random_game(draw, most_answers=16), draw)
    game = replace(game, feedback="tiles", max_guesses=game.max_guesses + draw.choice([0, 1]))
    opener, most = draw.choice(game.guesses), draw.choice([1, 2, 2, 3, 4, 6])
    within = draw.choice([None, None, None, draw.randint(1, game.max_guesses)])
    result = build_tree(game, opener, rules=most, within=within, threads=draw.choice([1, 3]))
    least = least_over_charts(game, opener, most, within)
    if least == math.inf:
        assert (result.status, result.tree) == ("infeasible", None)
        return
    tree, weight = result.tree, sum(game.weight_by_answer().values())
    cost = weight - tree.won_by(within) if within else tree.score.weighted_total
    assert (result.status, result.lower_bound, cost) == ("optimal", least, least)
    assert verify_tree(tree).problems == ()
    assert len(result.rules) <= most
    assert {rule.guess for rule in result.rules} <= game.probes
    if one_word := result.compared["one_word"].tree:
        assert len({node.guess for node in one_word.root.next.values()}) <= 1
    assert result.compared["one_word"].lower_bound == (
        least_over_charts(game, opener, 1, within) if one_word else None
    )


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
def test_a_stopped_search_is_never_optimal():
    game = load_game("original")
    start = Solver(replace(game, vocabulary=game.answers)).start
    assert start.tree("slate", rules=8, time_limit=0).status == "unknown"

    def interrupt(progress):
        if progress.stage == "Proving the best 8 rules":
            raise KeyboardInterrupt

    with pytest.raises(BuildInterrupted) as caught:
        start.tree("slate", rules=8, progress=interrupt)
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
