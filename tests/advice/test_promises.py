"""Every promise of the advice, played out on every word that it was made for.

Each seed draws a small game with all its options together, and some offensive words among its
answers and guesses. The advice is then followed from the start, and from after a poor guess.
"""

import math
import operator
import os
import random
import threading
from dataclasses import replace
from functools import cache

import pytest

from tests.search.brute import random_scoring
from tests.search.samples import seeded
from wordle_tree import Adviser, Game, Points, Solver, build_tree, feedback, load_game
from wordle_tree.advice import adviser as advisers
from wordle_tree.game.rules import MODES, is_legal, split
from wordle_tree.game.vocabulary import offensive_words


@cache
def look_alikes(centre):
    return sorted(load_game().guesses, key=lambda word: -feedback(centre, word).count("G"))[:40]


def draw(chooser):
    """A game of real words around an offensive one, and the settings of its adviser."""
    centre = chooser.choice(sorted(offensive_words().intersection(load_game().guesses))[::9])
    words = [centre, *chooser.sample(look_alikes(centre)[1:], 15)]
    answers = sorted(chooser.sample(words[: chooser.choice([10, 16])], chooser.randint(4, 10)))
    palette = chooser.choice([None, None, [1, 2, 50], [0, 1, 3]])
    weights = palette and tuple(chooser.choices(palette, k=len(answers)))
    game = Game(
        "drawn",
        tuple(answers),
        tuple(sorted(words)),
        mode=chooser.choice(MODES),
        max_guesses=chooser.randint(3, 5),
        weights=weights if weights and any(weights) else None,
        safe=chooser.random() < 0.35,
    )
    if chooser.random() < 0.3:
        known = {*answers, *chooser.sample(words, 5)} - (offensive_words() - set(answers))
        only = tuple(word for word in answers if chooser.random() < 0.4)
        game = replace(game, vocabulary=tuple(sorted(known)), candidates_only=only)
    spare = [word for word in words if word != answers[0]]
    refused, unlikely, opener = ([word] for word in chooser.sample(spare, 3))
    settings = {
        "within": chooser.choice([None, None, 2, 3]),
        "rejected": chooser.choice([(), (), refused]),
        "excluded": chooser.choice([(), (), unlikely]),
        "opener": chooser.choice([(), (), opener]),
        "allow_offensive": chooser.random() < 0.15,
    }
    aim = {"within": settings.pop("within")}
    if chooser.random() < 0.4:
        wins, loss = random_scoring(game.max_guesses, chooser)
        aim = {"objective": Points(*wins, loss=loss)}
    if chooser.random() < 0.2:
        settings["tree"] = build_tree(game, **aim).tree
    return game, settings | aim


def follow(adviser, moves, words):
    """The guesses that each word takes from here, checking every promise made on the way."""
    advice = adviser.advise(moves)
    needed = {}
    for tiles, part in split(advice.guess, words).items():
        if part == [advice.guess]:
            needed[advice.guess] = 1
        else:
            later = follow(adviser, [*moves, (advice.guess, tiles)], part)
            needed |= {word: count + 1 for word, count in later.items()}
    check_promises(adviser, advice, needed)
    return needed


def weights_after(adviser, moves):
    position = adviser.start
    for move in moves:
        position = position.after(*move, widen=True)
    return position.weights


def share(weights, needed, guesses):
    return sum(each for w, each in weights.items() if needed[w] <= guesses) / sum(weights.values())


def check_points(reply, weights, needed, played, limit):
    """Following the advice scores what was promised, or more if that was not proved to be best."""
    worth = [reply.points[min(played + needed[w] - 1, limit)] for w in weights if weights[w]]
    scored = sum(map(operator.mul, worth, filter(None, weights.values()))) / sum(weights.values())
    assert scored >= reply.expected_points - 1e-9
    assert not reply.proved or reply.lost or scored == pytest.approx(reply.expected_points)


def check_promises(adviser, advice, needed):
    weights, left = weights_after(adviser, advice.moves), advice.guesses_left
    print(advice.moves, advice, needed)
    if advice.expected_points is not None:
        check_points(advice, weights, needed, len(advice.moves), adviser.game.max_guesses)
    assert share(weights, needed, left) >= advice.chance - 1e-12
    if advice.chance == 1 and (not advice.lost or adviser.game.safe):
        assert max(needed[word] for word in weights if weights[word]) <= advice.worst
    if not advice.lost:
        assert max(needed[word] for word in weights) <= advice.worst <= left
    if adviser.game.safe and advice.proved:
        assert sum(count > left for count in needed.values()) <= advice.lost
    if advice.within and not advice.lost:
        due = min(left, advice.within - len(advice.moves))
        assert share(weights, needed, due) >= advice.chance_within - 1e-12
    if advice.proved and advice.objective == "expected" and not advice.lost:
        mean = sum(each * needed[word] for word, each in weights.items()) / sum(weights.values())
        assert mean == pytest.approx(advice.expected)
    if not advice.fixed and adviser.game.vocabulary and advice.guess in offensive_words():
        assert advice.guess in needed or advice.source == "tree", "an offensive probe"


def check_grade(adviser, game, word, words):
    """A word's check says what happens if it is played and the advice is followed after it."""
    check, weights = adviser.check((), word), weights_after(adviser, ())
    needed = {word: 1}
    for tiles, part in split(word, [each for each in words if each != word]).items():
        needed |= {w: count + 1 for w, count in follow(adviser, [(word, tiles)], part).items()}
    late = [each for each in words if needed[each] > game.max_guesses]
    assert share(weights, needed, game.max_guesses) >= check.chance - 1e-12
    assert check.lost or not set(late) & set(words if game.safe else weights)
    is_riskier = check.chance < check.best_chance
    if check.expected_points is not None:
        check_points(check, weights, needed, 0, game.max_guesses)
    if check.aim.prices_a_loss:
        best = adviser.advise()
        assert best.proved and best.expected_points >= check.expected_points
        assert check.skill < 99 or check.expected_points == best.expected_points
    elif is_riskier or (game.safe and check.lost and not check.best_lost):
        assert check.skill < 99
    if check.proved and not (check.lost or check.within or check.points):
        best = adviser.hint()
        mean = sum(each * needed[w] for w, each in weights.items()) / sum(weights.values())
        assert (best.chance, best.lost) == (check.best_chance, check.best_lost)
        assert mean - check.cost == pytest.approx(adviser.advise().expected)
        assert check.skill == (99 if math.isclose(check.cost, 0) else min(98, check.skill))


def examine(seed):
    chooser = random.Random(seed)
    game, settings = draw(chooser)
    print(seed, vars(game), settings)
    adviser = Adviser(game, time_limit=None, threads=1, **settings)
    words = [word for word in game.guesses if word not in settings["rejected"]]
    follow(adviser, [], words)
    unled = settings | {"opener": (), "tree": None}
    word = chooser.choice([each for each in words if is_legal(each, (), game.mode)])
    adviser = Adviser(game, time_limit=None, threads=1, **unled)
    check_grade(adviser, game, word, words)
    if game.safe:
        if "objective" in unled:  # The plain game must not risk its answers for points either.
            unled["objective"] = Points(*unled["objective"].wins)
        plain = Adviser(replace(game, safe=False), time_limit=None, threads=1, **unled)
        assert adviser.advise().chance >= plain.advise().chance


@seeded(30, times_as_many=12)
def test_every_promise_is_kept(seeds):
    for seed in seeds:
        examine(seed)


def test_a_planted_fault_is_caught(monkeypatch):
    """The fault: the search plans on an offensive answer, and the advice then refuses it."""

    def refusing(best, others, trap):
        advice, words = real(best, others, trap), best.position.candidates
        clean = [word for word in words if word not in offensive_words()]
        return (
            replace(advice, guess=clean[0])
            if clean and advice.guess in offensive_words()
            else advice
        )

    real = advisers.advice_for
    monkeypatch.setattr(advisers, "advice_for", refusing)
    with pytest.raises(AssertionError):
        for seed in range(100):
            examine(seed)


README_CHOICES = [
    {"mode": mode, "vocabulary": vocabulary, "safe": safe}
    for mode, safe in (("normal", False), ("normal", True), ("hard", False), ("hard", True))
    for vocabulary in ("clean", "familiar")
]


@pytest.mark.slow
@pytest.mark.parametrize("history", [None, {"2021-06-19": "cigar"}])
@pytest.mark.parametrize("within", [None, 3])
@pytest.mark.parametrize("rules", README_CHOICES, ids=lambda rules: str(list(rules.values())))
def test_every_choice_in_the_readme_opens_with_a_sure_win(rules, within, history):
    game = load_game(**rules, history=history)
    advice = Adviser(game, within=within, time_limit=0).advise()
    assert advice.chance == 1
    assert (advice.lost == 0) == (not game.safe or game.mode == "normal")


def test_safe_and_familiar_together_win_an_obscure_word(run_cli):
    lines = run_cli(
        *["play", "--safe", "--vocabulary", "familiar", "--answer", "zills"]
    ).stdout.splitlines()
    assert "SPRIT" in lines[0]
    assert lines[-1].endswith(": ZILLS") and "past the limit" not in lines[-1]


def test_safe_in_hard_mode_is_no_worse_for_the_listed_answers():
    safe, plain = (Adviser(load_game(mode="hard", safe=each)).advise() for each in (True, False))
    assert (safe.guess, safe.chance, safe.expected) == (plain.guess, 1, plain.expected)
    assert safe.lost > 0


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
@pytest.mark.filterwarnings("ignore:.*fork.*:DeprecationWarning")
def test_a_fork_during_another_threads_search_gets_an_answer():
    adviser = Adviser(load_game("original"), time_limit=None)
    position, (busy, forked) = adviser.start, (threading.Event(), threading.Event())

    def wait_in_the_search(_):
        busy.set()
        forked.wait()

    settings = {"progress": wait_in_the_search, "time_limit": 0.3}
    thread = threading.Thread(target=position.value, args=["qajaq"], kwargs=settings)
    thread.start()
    busy.wait()
    if (child := os.fork()) == 0:
        threading.Timer(60, os._exit, [2]).start()
        os._exit(adviser.advise("crane BBYBB").guess != "silty")
    forked.set()
    thread.join()
    assert os.waitpid(child, 0)[1] == 0


def test_a_branch_of_the_shallowest_tree_is_not_called_the_shallowest():
    game = load_game("original", guesses="answers")
    tree = build_tree(game, "slate", objective="worst").tree
    adviser = Adviser(game, tree=tree, objective="worst", allow_offensive=True)
    advice = adviser.advise("slate BBBYB")
    best = Solver(game).start.after("slate", "BBBYB").best(objective="worst")
    assert (advice.source, advice.worst, best.worst) == ("tree", 4, 3)
    assert not advice.proved
    assert adviser.advise().proved
