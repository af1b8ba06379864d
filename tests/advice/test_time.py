"""Time limits and reuse, checked by what is asked of the solver and never by a stopwatch."""

import gc
import io
import itertools
import weakref
from dataclasses import replace

import pytest

from wordle_tree import Adviser, InputError, Solver, clock, load_game, next_move
from wordle_tree.advice.adviser import SECONDS_TO_AVOID_A_LOSS
from wordle_tree.search import questions
from wordle_tree.search.engine import Engine

ORIGINAL = load_game("original")
HARD = replace(ORIGINAL, mode="hard")


@pytest.fixture
def solvers(monkeypatch):
    """The engines that are made, each of which holds a matrix and a table."""
    made, real = [], Engine.__init__

    def counting(self, *arguments, **settings):
        made.append(weakref.ref(self))
        real(self, *arguments, **settings)

    monkeypatch.setattr(Engine, "__init__", counting)
    return made


@pytest.fixture
def limits(monkeypatch):
    """The time that each question is given. With less than a second it gets none, as if busy."""
    given = []

    def recording(real):
        def ask(*arguments, **settings):
            given.append(clock.seconds_left())
            with clock.deadline(0 if given[-1] < 1 else None):
                return real(*arguments, **settings)

        return ask

    for name in ("best", "rank"):
        monkeypatch.setattr(questions, name, recording(getattr(questions, name)))
    monkeypatch.setattr(clock, "now", lambda: 0.0)
    return given


def test_twenty_runners_up_take_one_solver_and_the_default_time_again(solvers, limits):
    advice = next_move("crane BBYBB", ORIGINAL, runners_up=20)
    assert (len(solvers), limits, len(advice.runners_up)) == (1, [0.75, 0.75], 20)
    assert all(other.worst <= 5 and other.chance == 1 for other in advice.runners_up)


def test_a_chosen_limit_is_for_the_whole_call(monkeypatch, limits):
    """Here each question uses up a second."""
    monkeypatch.setattr(clock, "now", lambda: float(len(limits)))
    next_move("crane BBYBB", ORIGINAL, runners_up=2, time_limit=3)
    assert limits == [3, 2]


def test_the_runners_up_to_the_opener_come_from_the_shipped_ranking(solvers):
    advice = next_move(runners_up=50, time_limit=0)
    assert (len(advice.runners_up), solvers) == (50, [])
    costs = [other.cost for other in advice.runners_up]
    assert costs == sorted(costs)
    assert all(other.proved and other.cost >= 0 for other in advice.runners_up)


def test_a_ranking_made_with_offensive_words_only_shortlists_clean_openers():
    (other,) = next_move((), ORIGINAL, runners_up=1, time_limit=None).runners_up
    clean = Solver(load_game("original", vocabulary="clean")).start.value(other.guess)
    assert (other.proved, other.expected) == (True, clean.mean)


def test_an_adviser_keeps_one_solver(solvers):
    adviser = Adviser(ORIGINAL, time_limit=None)
    for moves in ("crane GBYBB", "crane GBYBB moist BBBBY"):
        assert adviser.advise(moves, runners_up=1).source == "search"
        assert adviser.check(moves, "plush").cost >= 0
    adviser.review("salet crane chess", familiar=False)
    assert len(solvers) == 1


def test_next_move_frees_its_solver_without_a_collection(solvers):
    gc.disable()
    try:
        next_move("crane GBYBB", ORIGINAL, runners_up=1)
    finally:
        gc.enable()
    assert [solver() for solver in solvers] == [None]


def test_by_default_a_possible_loss_gets_more_time(limits):
    hurried = next_move("adieu YBBGB", HARD, time_limit=0.75)
    assert (limits, hurried.proved) == ([0.75], False)
    patient = next_move("adieu YBBGB", HARD)
    assert limits[1:] == [0.75, SECONDS_TO_AVOID_A_LOSS]
    assert patient.proved
    assert patient.chance > hurried.chance


def test_no_time_goes_on_making_hard_mode_safe(limits, run_cli):
    _, stdout, stderr = run_cli("next", "--safe", "--mode", "hard")
    assert (limits, stderr) == ([], "")
    assert "no play wins every legal word" in stdout


def test_a_move_is_thought_about_once_and_thinking_on_never_makes_it_worse(limits):
    adviser = Adviser(ORIGINAL)
    hurried, same, patient, last = (
        adviser.advise("crane BBYBB", think=each) for each in (None, None, 5, 0)
    )
    assert patient.expected < hurried.expected == same.expected
    assert patient == last == adviser.advise("crane BBYBB")
    assert limits == [0.75, 5]


def test_a_certain_win_gets_no_more_time(limits):
    advice = next_move("crane BBYBB", ORIGINAL)
    assert (limits, advice.proved, advice.chance) == ([0.75], False, 1)


@pytest.mark.parametrize("command", [["next"], ["hint"], ["play"], ["review", "crane"]])
def test_the_days_tree_keeps_the_time_limit(command, run_cli, tmp_path, monkeypatch, limits):
    (tmp_path / "past.txt").write_text("2026-01-01 light\n")
    (tmp_path / "words.txt").write_text("light might night right sight crane")
    monkeypatch.setattr("sys.stdin", io.StringIO())
    day = ("--history", tmp_path / "past.txt", "--answers", tmp_path / "words.txt")
    assert run_cli(*command, *day, "--mode", "hard", "--time-limit", 5).code == 0
    assert 0 < max(limits) <= 5


def test_words_that_share_no_letter_are_refused_and_do_not_hang():
    letters = map(chr, itertools.count(0x4E00))
    game = load_game(answers=[next(letters) + next(letters) for _ in range(65)], guesses="answers")
    with pytest.raises(InputError, match="64 guesses"):
        next_move((), game, time_limit=0)


def test_tied_orders_are_not_all_tried():
    game = load_game(
        answers=[f"{c}ills" for c in "bdfghjkmnptw"], guesses="answers", max_guesses=20
    )
    advice = next_move((), game, time_limit=None)
    assert (advice.expected, advice.proved) == (78 / 12, True)
