"""A file that keeps what has been proved about each opener, so that a long run can resume.

It is only ever appended to. Each record is one write that starts with a line end, so a record that
was cut off never spoils the next, whichever run writes it. docs/formats.md gives the format.
"""

import codecs
import contextlib
import json
import logging
import os
import time
from collections.abc import Iterator
from pathlib import Path
from typing import BinaryIO

from wordle_tree.errors import InputError, OutputError, too_new
from wordle_tree.files import check_writable
from wordle_tree.formats.trees.rankings import digest, digest_of_list, fingerprint
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Criterion, Objective
from wordle_tree.search.drivers.valuation import NO_TREE, Value

FORMAT = "wordle-tree-checkpoint"
VERSION = 2
_IMPLIED_BY_VERSION_1 = {"vocabulary": None, "safe": False, "feedback": "tiles"}
"""The keys that version 2 added to the first line, with the values that an older file implies."""

_LONGEST_LINE = 4096
_SECONDS_BETWEEN_SYNCS = 5
_OPENING = f'{{"format": "{FORMAT}"'.encode()
_log = logging.getLogger("wordle_tree")

Header = dict[str, object]
Known = dict[Criterion, dict[str, Value]]


def _headers(game: Game, objective: Objective) -> list[Header]:
    """The first line in each version that can describe the run, the newest first."""
    header = {"format": FORMAT, "version": VERSION, **fingerprint(game), "objective": objective.key}
    older = {key: value for key, value in header.items() if key not in _IMPLIED_BY_VERSION_1}
    return [header, older | {"version": 1}] if older | _IMPLIED_BY_VERSION_1 == header else [header]


def _checksum(first_line: bytes, record: bytes) -> bytes:
    """It covers the first line too, so another game's record is never taken for this one's."""
    return digest(first_line + record).encode()


class Checkpoint:
    """One run's records. `known` holds those that were in the file when it was opened."""

    def __init__(self, path: str | os.PathLike[str], game: Game, objective: Objective) -> None:
        """Read the file, or start it. Raises InputError if it is not this run's checkpoint."""
        self._path, self._headers = Path(path), _headers(game, objective)
        criteria = objective.criteria(game.max_guesses)
        self._criteria: dict[tuple[str, int], Criterion] = {each[:2]: each for each in criteria}
        # This follows the measure in a record. A record without it let every answer be a probe.
        self._rule = f" {digest_of_list(game.candidates_only)}" if game.candidates_only else ""
        self._first_lines = [json.dumps(header).encode() + b"\n" for header in self._headers]
        self.known: Known = {}
        check_writable(path)
        if self._path.exists() and not self._path.is_file():
            raise InputError(f"{path} cannot be a checkpoint: name an ordinary file")
        self._synced = time.monotonic()
        with self._explaining(), contextlib.ExitStack() as unless_refused:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = unless_refused.enter_context(self._path.open("ab", buffering=0))
            with self._path.open("rb") as file:
                self._finish_first_line(file.read(_LONGEST_LINE))
                # Read even a new file: if two runs start it at once, the first to write owns it.
                file.seek(0)
                self._first_line = self._own_first_line(file.readline(_LONGEST_LINE))
                self._read_records(file)
            unless_refused.pop_all()

    def add(self, criterion: Criterion, word: str, value: Value) -> None:
        """Keep one record. Call this from one thread at a time."""
        bound = None if value == NO_TREE else value.bound
        record = json.dumps(
            [criterion.measure + self._rule, criterion.limit, word, bound, value.exact]
        ).encode()
        with self._explaining():
            self._append(b"\n" + _checksum(self._first_line, record) + b" " + record)
            if time.monotonic() >= self._synced + _SECONDS_BETWEEN_SYNCS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def close(self) -> None:
        with self._explaining(), self._file:
            os.fsync(self._file.fileno())

    def _append(self, data: bytes) -> None:
        if self._file.write(data) != len(data):
            raise OSError("the disk is full")

    def _finish_first_line(self, content: bytes) -> None:
        """Write the first line of a new file, or the rest of one that a failed write cut off."""
        for line in self._first_lines:
            if line.startswith(content):
                return self._append(line.removeprefix(content))

    def _own_first_line(self, line: bytes) -> bytes:
        """The first line as it was written. Raises InputError if it is not this run's."""
        try:
            found = json.loads(line.removeprefix(codecs.BOM_UTF8).decode())
        except (ValueError, RecursionError):
            found = None
        if found in self._headers:
            return self._first_lines[self._headers.index(found)]
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            fault = "has a damaged first line" if _OPENING in line else "is not a checkpoint"
            raise InputError(f"{self._path} {fault}, so it was left alone: name another file")
        if isinstance(version := found.get("version"), int) and version > VERSION:
            raise too_new(self._path, version, VERSION)
        theirs, ours = _IMPLIED_BY_VERSION_1 | found, self._headers[0]
        changed = [key for key in ours if key != "version" and theirs.get(key) != ours[key]]
        named = ", ".join(changed).replace("_", "-") or "version"
        raise InputError(
            f"{self._path} is the checkpoint of a run that differs in {named}: "
            "repeat that run's options and moves (release 1's nyt is --game nyt-v1), or name "
            "another file"
        )

    def _read_records(self, file: BinaryIO) -> None:
        damaged = 0
        while line := file.readline(_LONGEST_LINE):
            # A header may come again, from runs that started at once or files that were joined.
            checksum, _, record = line.partition(_OPENING)[0].strip().partition(b" ")
            if any(checksum == _checksum(first, record) for first in self._first_lines):
                damaged += not self._learn(record)
            elif checksum:
                damaged += 1
        if damaged:
            _log.warning(
                "note: cut-off or damaged lines in %s: %d. Any work that they held is done again",
                self._path,
                damaged,
            )

    def _learn(self, record: bytes) -> bool:
        """Keep the record if it says more than is known, and say whether it is well formed."""
        with contextlib.suppress(ValueError, RecursionError):
            match json.loads(record):
                case [str(label), int(limit), str(word), bound, bool(exact)] if (
                    criterion := self._criteria.get((label.partition(" ")[0], limit))
                ) and (type(bound) is int or (bound is None and exact)):
                    is_ours = label == criterion.measure + self._rule
                    # A cost found with more probes allowed is still a lower bound.
                    if is_ours or label == criterion.measure:
                        value = NO_TREE if bound is None else Value(bound, exact and is_ours)
                        values = self.known.setdefault(criterion, {})
                        values[word] = max(value, values.get(word, value))
                    return True
        return False

    @contextlib.contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except OSError as error:
            raise OutputError(
                f"cannot keep the checkpoint {self._path}: {error.strerror or error}; "
                "put that right, and the same command resumes"
            ) from None
