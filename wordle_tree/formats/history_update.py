"""Fetching the days that the kept history lacks, through the `nytimes-games` client."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from typing import TYPE_CHECKING

from wordle_tree.files import check_writable
from wordle_tree.formats.history import add_answers, history_path, is_real_answer, kept_history
from wordle_tree.game.days import first_open_day, missing_days
from wordle_tree.progress import Progress, ProgressCallback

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
