"""The kept history of past answers: its text file, and fetching the days that it lacks."""

import json
import queue
import re
import threading
import time
from collections.abc import Iterator, Mapping, Sequence
from datetime import date, timedelta
from pathlib import Path
from typing import NamedTuple

from wordle_tree.errors import InputError, OutputError, too_new
from wordle_tree.files import check_writable, home_folder, write_atomically
from wordle_tree.game.days import first_open_day, missing_days
from wordle_tree.progress import Progress, ProgressCallback

VERSION = 1
_HEADER = "# wordle-tree history, version "

SITE = "https://www.nytimes.com"
SECONDS_FOR_A_REPLY = 10.0
SECONDS_BETWEEN_REQUESTS = 0.1
"""The wait before each request. It doubles each time that the service is unavailable."""
_MOST_TRIES = 6
_MOST_REPLY_BYTES = 2**20
_MOST_LISTED, _WINDOW = 31, timedelta(days=28)
"""The archive cuts a reply off at 31 puzzles, and a day can have two."""
_MOST_REFUSED_DAYS = 10
"""After this many single days without an answer, the service itself is taken to be at fault."""


def history_path() -> Path:
    """Where the history is kept. The file may not exist yet."""
    return home_folder() / "history.txt"


def is_real_answer(word: object) -> bool:
    """Whether the word has the shape of the real game's answers."""
    return isinstance(word, str) and re.fullmatch("[a-z]{5}", word) is not None


def kept_history() -> dict[date, str]:
    """The kept answer of each day, in order. Raises InputError if the file is damaged."""
    path = history_path()
    try:
        header, *lines = path.read_text(encoding="utf-8-sig", errors="replace").split("\n")
    except (FileNotFoundError, NotADirectoryError):
        return {}
    except OSError as error:
        raise InputError(f"cannot read {path}: {error.strerror}; check its permissions") from None
    if not (version := re.fullmatch(rf"{_HEADER}([1-9]\d{{0,5}})", header.strip())):
        raise _damaged(path, 1)
    if int(version[1]) > VERSION:
        raise too_new(path, version[1], VERSION)
    history: dict[date, str] = {}
    for number, line in enumerate(lines, start=2):
        if line.strip() and not _add_line(history, line):
            raise _damaged(path, number)
    return dict(sorted(history.items()))


def add_answers(answers: Mapping[date, str], *, replace: bool = False) -> list[date]:
    """Add these answers, and return the days on which they conflict with the kept ones.

    A kept answer wins a conflict, unless `replace` is set. A damaged file raises InputError and
    is not written to.
    """
    from filelock import FileLock

    if not all(map(is_real_answer, answers.values())):
        raise InputError("the kept history holds the real game's answers: five letters, a to z")
    path = history_path()
    try:
        lock = FileLock(f"{path}.lock").acquire()  # So that no writer loses another's days.
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}; check its folder") from None
    with lock:
        kept = kept_history()
        merged = {**kept, **answers} if replace else {**answers, **kept}
        if merged != kept:
            lines = [f"{day} {word}\n" for day, word in sorted(merged.items())]
            write_atomically(path, f"{_HEADER}{VERSION}\n" + "".join(lines))
    return [day for day, word in sorted(answers.items()) if merged[day] != word]


def _add_line(history: dict[date, str], line: str) -> bool:
    try:
        day, word = line.lower().split()
        return is_real_answer(word) and history.setdefault(date.fromisoformat(day), word) == word
    except ValueError:
        return False


def _damaged(path: Path, line: int) -> InputError:
    return InputError(
        f"the kept history {path} is damaged at line {line:,}: mend that line, or move the file "
        "away and fill it again with wordle-tree history; --no-history plays without it"
    )


class Update(NamedTuple):
    """The days that an update added and that are still missing, and why it stopped if it did."""

    added: list[date]
    missing: list[date]
    problem: str | None


class _Unavailable(Exception):
    """The service cannot be used now, so the update stops."""


class _Refused(_Unavailable):
    """The service is up, but gave no puzzles for this request. Another request may do better."""


def update_history(url: str | None = None, progress: ProgressCallback | None = None) -> Update:
    """Fetch and keep the missing days that are over in every time zone, four weeks at a time.

    `url` takes the place of the game's own site. What was fetched before a failure stays kept.
    """
    if url is not None and not url.startswith(("http://", "https://")):
        raise InputError(f"--url must start with https:// or http://, as in {SITE}")
    wanted = missing_days(kept_history(), before=first_open_day())
    check_writable(history_path())
    service, problem = _Service(url or SITE), None
    found: dict[date, str] = {}
    waiting = wanted
    while waiting and not problem:
        if progress:
            progress(Progress("Fetching past answers", 1 - len(waiting) / len(wanted)))
        days = [day for day in waiting if day < waiting[0] + _WINDOW]
        waiting = waiting[len(days) :]
        try:
            found.update(service.answers(days))
        except _Unavailable as error:
            problem = str(error)
        finally:  # Even after Ctrl-C.
            add_answers(found)
    return Update(list(found), [day for day in wanted if day not in found], problem)


class _Service:
    """The game's archive, which lists many days at once, and its puzzles of single days."""

    def __init__(self, site: str) -> None:
        self._site, self._has_archive, self._refused_days = site.rstrip("/"), True, 0

    def answers(self, days: Sequence[date]) -> Iterator[tuple[date, str]]:
        """The answers of these days, and of no other, whatever else the service sends."""
        listed = self._archive(days[0], days[-1]) if self._has_archive else []
        for day in days:
            words = {word for printed, word in listed if printed == str(day)}
            # The archive lists a special puzzle beside the daily one, and does not say which it is.
            word = words.pop() if len(words) == 1 and all(words) else self._daily(day)
            if is_real_answer(word):
                yield day, word

    def _archive(self, first: date, last: date) -> list[tuple[str, str]]:
        try:
            listed = self._puzzles(f"/svc/games/v1/archive/wordle/{first}/{last}")
        except _Refused:
            self._has_archive = False
            return []
        return listed if len(listed) < _MOST_LISTED else []

    def _daily(self, day: date) -> str:
        """The day's answer, or an empty text if the service has none."""
        try:
            return dict(self._puzzles(f"/svc/wordle/v2/{day}.json")).get(str(day), "")
        except _Refused:
            self._refused_days += 1
            if self._refused_days >= _MOST_REFUSED_DAYS:
                raise
            return ""

    def _puzzles(self, path: str) -> list[tuple[str, str]]:
        """The day and word of each puzzle in the reply. A server's error is tried again."""
        from urllib.error import HTTPError

        for tries in range(_MOST_TRIES):
            time.sleep(SECONDS_BETWEEN_REQUESTS * 2**tries)
            reply = _download(self._site + path)
            if (
                not isinstance(reply, HTTPError)
                or reply.code < 500
                or "Retry-After" in reply.headers
            ):
                break
        if isinstance(reply, HTTPError):
            if wait := re.fullmatch("[0-9]{1,9}", reply.headers.get("Retry-After", "")):
                raise _Unavailable(f"the service asks us to wait for {int(wait[0]):,} s")
            kind = _Unavailable if reply.code == 429 or reply.code >= 500 else _Refused
            raise kind(f"the service answered with HTTP status {reply.code}")
        if isinstance(reply, Exception):
            cause = getattr(reply, "reason", reply)
            raise _Unavailable(f"the service could not be reached ({cause})")
        try:
            content = json.loads(reply)
            puzzles = content if isinstance(content, list) else [content]
            return [
                (str(each["print_date"]), (each.get("solution") or "").lower()) for each in puzzles
            ]
        except (ValueError, LookupError, TypeError, AttributeError, RecursionError):
            raise _Refused("the service's reply could not be read") from None


def _download(url: str) -> bytes | Exception:
    """The reply's body, or what went wrong.

    A socket's timeout covers neither looking up the name nor a reply that trickles in, so the
    request runs in a thread that can be left behind.
    """
    from urllib.request import Request, urlopen

    outcome: queue.SimpleQueue[bytes | Exception] = queue.SimpleQueue()

    def request() -> None:
        headers = {"User-Agent": "wordle-tree", "Accept": "application/json"}
        try:
            with urlopen(Request(url, headers=headers), timeout=SECONDS_FOR_A_REPLY) as reply:
                outcome.put(reply.read(_MOST_REPLY_BYTES))
        except Exception as error:
            outcome.put(error)

    threading.Thread(target=request, daemon=True).start()
    try:
        return outcome.get(timeout=SECONDS_FOR_A_REPLY)
    except queue.Empty:
        return TimeoutError("timed out")
