"""`history update` and `play`'s fetching, against a stand-in for the service on loopback."""

import json
import threading
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, HTTPServer
from types import SimpleNamespace

import pytest

from wordle_tree.formats import history
from wordle_tree.formats.history import add_answers, history_path, kept_history
from wordle_tree.game.bundled import bundled_lists
from wordle_tree.game.days import FIRST_DAY

ANSWERS = {
    FIRST_DAY + timedelta(days=number): word
    for number, word in enumerate(bundled_lists("original")[0][:100])
}
TODAY = date(2021, 9, 1)
PAST = {day: word for day, word in ANSWERS.items() if day < TODAY}


def puzzle(day, word, number=0):
    return {"id": day.toordinal() + number, "print_date": str(day), "solution": word}


class Handler(BaseHTTPRequestHandler):
    def do_GET(self):
        service = self.server
        names = self.path.removesuffix(".json").split("/")
        days = [date.fromisoformat(name) for name in names if name.count("-") == 2]
        service.asked.append(days)
        status, body = service.faults.get(len(service.asked)) or (200, service.reply(days))
        self.send_response(status)
        if status == 429:
            self.send_header("Retry-After", "3600")
        self.end_headers()
        self.wfile.write(body.encode())

    def log_message(self, *arguments):
        pass


class Service(HTTPServer):
    """`faults` replaces the replies to some requests, counted from 1."""

    def __init__(self):
        super().__init__(("127.0.0.1", 0), Handler)
        self.url = f"http://127.0.0.1:{self.server_port}"
        self.answers, self.specials, self.unasked = dict(ANSWERS), [], []
        self.asked, self.faults = [], {}

    def reply(self, days):
        if len(days) == 1:
            return json.dumps(puzzle(days[0], self.answers.get(days[0])))
        every = [*self.specials, *(puzzle(*pair) for pair in self.answers.items())]
        listed = [each for each in every if str(days[0]) <= each["print_date"] <= str(days[1])]
        return json.dumps(listed[:31] + self.unasked)


@pytest.fixture
def service(set_clock, monkeypatch):
    set_clock(f"{TODAY}T18:00+00:00")
    monkeypatch.setenv("no_proxy", "*")
    monkeypatch.setattr(history, "SECONDS_BETWEEN_REQUESTS", 0)
    with Service() as server:
        monkeypatch.setattr(history, "SITE", server.url)
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def update(service, run_cli):
    return lambda *arguments: run_cli("history", "update", "--url", service.url, *arguments)


def test_it_fetches_every_past_day_once(service, update):
    code, stdout, _ = update()
    assert (code, kept_history(), len(service.asked)) == (0, PAST, 3)
    assert "Added    74 days" in stdout
    assert "Missing  none" in stdout
    assert (update().code, len(service.asked)) == (0, 3)


def test_it_asks_only_where_days_are_missing(service, update):
    gap = date(2021, 7, 4)
    add_answers({day: word for day, word in PAST.items() if day != gap})
    assert json.loads(update("--json").stdout)["added"] == 1
    assert (kept_history(), service.asked) == (PAST, [[gap, gap]])


@pytest.mark.parametrize(
    ("time", "last"),
    [
        ("2021-09-01T00:30+14:00", date(2021, 8, 29)),
        ("2021-09-01T11:59+00:00", date(2021, 8, 30)),
        ("2021-09-01T12:00+00:00", date(2021, 8, 31)),
        ("2021-09-01T23:59-12:00", date(2021, 8, 31)),
    ],
)
def test_it_never_asks_for_a_day_that_is_still_played_somewhere(
    service, update, set_clock, time, last
):
    set_clock(time)
    service.unasked = [puzzle(TODAY, ANSWERS[TODAY])]
    code, stdout, stderr = update()
    assert (code, max(map(max, service.asked)), max(kept_history())) == (0, last, last)
    assert ANSWERS[TODAY] not in stdout + stderr


def test_a_day_with_two_puzzles_gets_the_daily_one(service, update):
    service.specials = [
        puzzle(date(2021, 7, 1), "aback", -9000),
        puzzle(date(2021, 7, 2), "zonal", 9000),
    ]
    assert (update().code, kept_history()) == (0, PAST)


def test_a_reply_that_may_have_been_cut_off_is_not_trusted(service, update):
    service.specials = [puzzle(day, "zonal", 9000) for day in list(PAST)[20:28]]
    assert (update().code, kept_history()) == (0, PAST)


def test_a_passing_fault_is_tried_again_after_ever_longer_waits(service, update, monkeypatch):
    waits = []
    monkeypatch.setattr(history, "SECONDS_BETWEEN_REQUESTS", 1)
    monkeypatch.setattr(history, "time", SimpleNamespace(sleep=waits.append))
    service.faults = dict.fromkeys(range(1, 5), (503, ""))
    assert (update().code, kept_history()) == (0, PAST)
    assert (waits, len(service.asked)) == ([1, 2, 4, 8, 16, 1, 1], 7)


@pytest.mark.parametrize(("status", "requests"), [(429, 1), (503, 6)])
def test_a_busy_service_is_left_alone(service, update, status, requests):
    service.faults = dict.fromkeys(range(1, 99), (status, ""))
    assert (update().code, len(service.asked)) == (1, requests)


@pytest.fixture
def stalled(service, monkeypatch):
    """The service sends a byte now and then, and no whole reply until this event is set."""
    released, answer = threading.Event(), Handler.do_GET

    def trickle(handler):
        handler.send_response(200)
        handler.end_headers()
        handler.send_response = handler.end_headers = lambda *arguments: None
        while not released.wait(0.02):
            handler.wfile.write(b" ")
        answer(handler)

    monkeypatch.setattr(Handler, "do_GET", trickle)
    yield released
    released.set()


def test_a_reply_that_never_ends_is_given_up(stalled, update, monkeypatch):
    monkeypatch.setattr(history, "SECONDS_FOR_A_REPLY", 0.2)
    code, _, stderr = update()
    assert (code, "timed out" in stderr) == (1, True)


def test_play_goes_on_while_the_history_is_fetched(stalled, run_cli, monkeypatch):
    monkeypatch.setattr("wordle_tree.cli.play.SECONDS_TO_WAIT", 0.05)
    before = set(threading.enumerate())
    code, stdout, stderr = run_cli("play", "--update-history", "--answer", "crane")
    assert (code, "Solved" in stdout, "fetching goes on" in stderr) == (0, True, True)
    assert kept_history() == {}
    stalled.set()
    for thread in set(threading.enumerate()) - before:
        thread.join(30)
    assert kept_history() == PAST


def test_only_a_web_address_is_asked(run_cli):
    assert run_cli("history", "update", "--url", "answers.json").code == 2


@pytest.mark.parametrize(
    ("fault", "message"),
    [
        ((500, ""), "HTTP status 500"),
        ((403, ""), "HTTP status 403"),
        ((429, ""), "wait for 3,600 s"),
        ((200, "<html>"), "could not be read"),
        ((200, '[{"id": "x"}]'), "could not be read"),
    ],
)
def test_a_failure_keeps_what_came_and_says_what_is_missing(service, update, fault, message):
    service.faults = dict.fromkeys(range(2, 99), fault)
    code, stdout, stderr = update()
    assert (code, len(kept_history())) == (1, 28)
    assert "Missing  46 days: 2021-07-17 to 2021-08-31" in stdout
    assert message in stderr
    service.faults = {}
    assert (update().code, kept_history()) == (0, PAST)


@pytest.mark.parametrize("fault", [(404, ""), (403, ""), (200, "<html>")])
def test_single_days_stand_in_for_a_broken_archive(service, update, fault):
    add_answers(dict(list(PAST.items())[:40]))
    service.faults = {1: fault}
    assert (update().code, kept_history()) == (0, PAST)
    assert [len(days) for days in service.asked] == [2] + [1] * 34


def test_single_days_are_kept_up_to_a_failure_and_a_lost_site_is_not_asked_for_all(service, update):
    service.faults = dict.fromkeys([1, *range(7, 99)], (404, ""))
    code, _, stderr = update()
    assert (code, len(kept_history()), len(service.asked)) == (1, 5, 16)
    assert "HTTP status 404" in stderr


def test_days_without_a_usable_answer_stay_missing(service, update):
    del service.answers[date(2021, 7, 1)]
    service.answers |= {date(2021, 7, 3): None, date(2021, 7, 4): "a b"}
    code, stdout, _ = update("--json")
    assert (code, json.loads(stdout)["missing"]) == (1, ["2021-07-01", "2021-07-03", "2021-07-04"])


def test_a_dropped_connection_is_one_clear_message(service, update, monkeypatch):
    monkeypatch.setattr(Handler, "do_GET", lambda handler: None)
    code, _, stderr = update()
    assert (code, kept_history()) == (1, {})
    assert "could not be reached" in stderr


def test_a_damaged_history_stops_it_before_any_request(service, update):
    history_path().write_text("?")
    assert (update().code, service.asked, history_path().read_text()) == (2, [], "?")
