"""`play` offers the history. The service is a stand-in in this process."""

import io
import shutil
import sys
from datetime import date, datetime, timedelta
from pathlib import Path

import pytest

from wordle_tree.formats import history as update
from wordle_tree.formats.history import add_answers
from wordle_tree.formats.storage import decline_history, history_declined
from wordle_tree.game.days import first_open_day, missing_days, today


@pytest.fixture
def fetches(monkeypatch):
    """Each call of a service that cannot be reached."""
    calls = []

    def unreachable(url=None, progress=None):
        calls.append(url)
        return update.Update([], [today()], "the service could not be reached")

    monkeypatch.setattr("wordle_tree.cli.play.update_history", unreachable)
    monkeypatch.setattr("wordle_tree.cli.play.Conversation.run", lambda self: print("Playing"))
    monkeypatch.setattr("wordle_tree.cli.play.Conversation._turn_at", lambda self, start: None)
    return calls


@pytest.fixture
def play(run_cli, monkeypatch):
    def play(reply, *options, is_terminal=True):
        monkeypatch.setattr(sys, "stdin", io.StringIO(reply))
        for stream in (sys.stdin, sys.stdout):
            monkeypatch.setattr(stream, "isatty", lambda: is_terminal)
        outcome = run_cli("play", *options)
        assert (outcome.code, outcome.stdout.endswith("Playing\n")) == (0, True)
        return outcome

    return play


def keep_all_but(days):
    last = first_open_day() - timedelta(days)
    add_answers(dict.fromkeys(missing_days({}, before=last), "crane"))


def test_the_offer_says_what_it_gains_and_whom_it_asks_and_is_made_once(play, fetches):
    offer = play("n\n").stdout
    assert all(part in offer for part in ("half a guess", "www.nytimes.com", "[y/N]"))
    assert "[y/N]" not in play("y\n").stdout
    assert fetches == []


def test_without_a_network_it_says_so_in_a_line_and_plays_on(play, fetches):
    stderr = play("y\n").stderr
    assert (len(fetches), stderr.count("\n"), "could not be reached" in stderr) == (1, 1, True)


@pytest.mark.parametrize(
    "options", [["--game", "original"], ["--no-history"], ["--boards", 2], ["--tree", "nyt-tarse"]]
)
def test_no_other_game_is_offered_it(play, fetches, options):
    assert "[y/N]" not in play("y\n", *options).stdout
    assert fetches == []


def test_nothing_is_asked_or_fetched_without_a_terminal(play, fetches):
    assert "[y/N]" not in play("y\n", is_terminal=False).stdout
    assert fetches == []


def test_only_a_history_over_a_week_old_is_offered_an_update_and_then_weekly(play, fetches):
    keep_all_but(8)
    assert "Fetch the missing ones" in play("n\n").stdout
    assert "[y/N]" not in play("n\n").stdout
    decline_history(today() - timedelta(7))
    assert "Fetch the missing ones" in play("y\n").stdout
    keep_all_but(7)
    assert "[y/N]" not in play("y\n").stdout
    assert len(fetches) == 1


@pytest.mark.parametrize(("reply", "options"), [("y\n", []), ("", ["--update-history"])])
def test_remembering_makes_the_update_automatic(play, fetches, reply, options):
    assert "remembering --update-history" in play(reply, *options, "--remember").stderr
    assert "[y/N]" not in play("").stdout
    play("", "--forget", is_terminal=False)
    play("", is_terminal=False)
    assert len(fetches) == 2


def test_a_declined_offer_of_version_1_is_read(home):
    shutil.copy(Path(__file__).parent.parent / "fixtures/offer-version-1.json", home / "offer.json")
    assert history_declined() == date(2026, 3, 1)


@pytest.mark.parametrize("moment", ["2026-09-01T09:00+14:00", "2026-09-01T23:00-05:00"])
def test_a_stale_history_gets_one_line_with_the_count_that_history_shows(
    play, fetches, run_cli, monkeypatch, moment
):
    monkeypatch.setattr("wordle_tree.game.days.now", lambda: datetime.fromisoformat(moment))
    keep_all_but(31)
    outcome = play("n\n")
    lines = (outcome.stdout + outcome.stderr).splitlines()
    assert [line for line in lines if "lacks" in line or "history update" in line] == [
        "note: weighed the answers for 2026-09-01 by a history that lacks 31 days; "
        "see wordle-tree history update"
    ]
    assert "Missing  31 days" in run_cli("history").stderr
