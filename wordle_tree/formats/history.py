"""The kept history: a text file in the user's folder, with a line for each day."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from datetime import date, timedelta
from pathlib import Path
from typing import TYPE_CHECKING

from wordle_tree.errors import InputError, OutputError
from wordle_tree.files import check_writable, home_folder, write_atomically
from wordle_tree.game.days import first_open_day, missing_days
from wordle_tree.progress import Progress, ProgressCallback

if TYPE_CHECKING:
    from wordle_tree.game.likelihood import History

VERSION = 1
_HEADER = "# wordle-tree history, version "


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
    _check_header(header.strip(), path)
    history: dict[date, str] = {}
    for number, line in enumerate(lines, start=2):
        if line.strip() and not _add_line(history, line):
            raise _damaged(path, number)
    return dict(sorted(history.items()))


def add_answers(answers: "History", *, replace: bool = False) -> list[date]:
    """Keep these answers too, and return the days that were left with a different word.

    With `replace` there are none. A damaged file raises InputError and is not written to.
    """
    if not all(map(is_real_answer, answers.values())):
        raise InputError("the kept history holds the real game's answers: five letters, a to z")
    with _locked():
        kept = kept_history()
        merged = {**kept, **answers} if replace else {**answers, **kept}
        if merged != kept:
            lines = [f"{day} {word}\n" for day, word in sorted(merged.items())]
            write_atomically(history_path(), f"{_HEADER}{VERSION}\n" + "".join(lines))
    return [day for day, word in sorted(answers.items()) if merged[day] != word]


def record_answer(word: str, day: date) -> bool:
    """Keep one day's answer. False, with nothing changed, if that day has another."""
    return not add_answers({day: word})


@contextmanager
def _locked() -> Iterator[None]:
    """A block that other writers wait for, so that none of them loses another's days."""
    from filelock import FileLock

    path = history_path()
    try:
        held = FileLock(f"{path}.lock").acquire()
    except OSError as error:
        raise OutputError(f"cannot write {path}: {error.strerror}; check its folder") from None
    with held:
        yield


def _check_header(header: str, path: Path) -> None:
    version = re.fullmatch(rf"{_HEADER}([1-9]\d{{0,5}})", header)
    if not version:
        raise _damaged(path, 1)
    if int(version[1]) > VERSION:
        raise InputError(f"{path} was written by a newer wordle-tree: upgrade to use it")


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


if TYPE_CHECKING:
    from nytgames import NYTGamesClient

_WINDOW = timedelta(days=30)
"""The client asks again, in halves, for any window that comes back with 31 puzzles."""
_SECONDS_FOR_A_REPLY = 10
_MOST_REFUSED_DAYS = 10
"""After this many single days without an answer, the fault is the service's and not theirs."""


@dataclass(frozen=True)
class Update:
    """The days that an update added and that are still missing, and why it stopped if it did."""

    added: list[date]
    missing: list[date]
    problem: str | None


def update_history(url: str | None = None, progress: ProgressCallback | None = None) -> Update:
    """Fetch and keep the missing days that are over in every time zone, a month at a time.

    `url` takes the place of the game's own site. What was fetched before a failure stays kept.
    """
    wanted = missing_days(kept_history(), before=first_open_day())
    check_writable(history_path())
    problem = _problem_in_fetching(_windows(wanted), url, progress) if wanted else None
    kept = kept_history()
    return Update(
        [day for day in wanted if day in kept], [d for d in wanted if d not in kept], problem
    )


def _problem_in_fetching(
    windows: Sequence[Sequence[date]], url: str | None, progress: ProgressCallback | None
) -> str | None:
    import httpx
    import nytgames
    from nytgames.transport import NYT_BASE_URL

    site = NYT_BASE_URL if url is None else url
    try:
        client = nytgames.NYTGamesClient(base_url=site, timeout=_SECONDS_FOR_A_REPLY)
    except (ImportError, ValueError, httpx.InvalidURL):  # httpx reads the proxy settings here.
        return (
            "the proxy that the environment names cannot be used (one for SOCKS needs "
            'pip install "httpx[socks]" and an address that starts with socks5://)'
        )
    try:
        with client:
            service = _Service(client)
            for done, days in enumerate(windows):
                if progress:
                    progress(Progress("Fetching past answers", done / len(windows)))
                _keep(service.answers(days))
    except nytgames.NYTGamesRateLimitError as error:
        wait = f" for {error.retry_after:,.0f} s" if error.retry_after else ""
        return f"the service asks us to wait{wait}"
    except nytgames.NYTGamesHTTPError as error:
        return f"the service answered with HTTP status {error.status_code}"
    except nytgames.NYTGamesError:
        return "the service's reply could not be read"
    except (httpx.HTTPError, httpx.InvalidURL) as error:
        return f"the service could not be reached ({str(error) or type(error).__name__})"
    return None


def _windows(days: Sequence[date]) -> list[list[date]]:
    """The days, in groups that each take one request."""
    windows: list[list[date]] = []
    for day in days:
        if not windows or day - windows[-1][0] >= _WINDOW:
            windows.append([])
        windows[-1].append(day)
    return windows


class _Service:
    """The archive, which lists many days at once, and single days where that does not serve."""

    def __init__(self, client: "NYTGamesClient") -> None:
        self._client, self._has_archive, self._refused = client, True, 0

    def answers(self, days: Sequence[date]) -> Iterator[tuple[date, str]]:
        """The answers of these days, and of no other, whatever else the service sends."""
        listed = self._archive(days) if self._has_archive else {}
        for day in days:
            # The archive lists a special puzzle beside the daily one, and does not say which it is.
            words = listed.get(str(day), set())
            word = min(words) if len(words) == 1 else self._single(day)
            if is_real_answer(word.lower()):
                yield day, word.lower()

    def _archive(self, days: Sequence[date]) -> dict[str, set[str]]:
        from nytgames import NYTGamesError, NYTGamesRateLimitError

        words: dict[str, set[str]] = {}
        try:
            for puzzle in self._client.archive("wordle", str(days[0]), str(days[-1])):
                if word := getattr(puzzle, "solution", None):
                    words.setdefault(puzzle.print_date, set()).add(str(word))
        except NYTGamesRateLimitError:
            raise
        except NYTGamesError:
            self._has_archive = False
        return words

    def _single(self, day: date) -> str:
        """The day's answer, or an empty text if the service has none."""
        from nytgames import NYTGamesNotFoundError, NYTGamesParseError

        try:
            puzzle = self._client.wordle(str(day))
        except (NYTGamesNotFoundError, NYTGamesParseError):
            self._refused += 1
            if self._refused >= _MOST_REFUSED_DAYS:
                raise
            return ""
        return puzzle.solution if puzzle.print_date == str(day) else ""


def _keep(answers: Iterator[tuple[date, str]]) -> None:
    """Keep them in one write, even if a failure or Ctrl-C cuts them short."""
    found = {}
    try:
        for day, word in answers:
            found[day] = word
    finally:
        add_answers(found)
