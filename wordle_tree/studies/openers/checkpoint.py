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

from wordle_tree.errors import InputError, OutputError
from wordle_tree.files import check_writable
from wordle_tree.formats.trees.rankings import digest, digest_of_list, fingerprint
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import Criterion, Objective
from wordle_tree.search.drivers.valuation import NO_TREE, Value

FORMAT = "wordle-tree-checkpoint"
VERSION = 2
_ADDED_IN_VERSION_2 = {"vocabulary": None, "safe": False, "feedback": "tiles"}
"""The keys that version 1 lacks, with the values that it implies."""

_NAMES_OF_NYT = ("nyt", "nyt-custom")
_LONGEST_LINE = 1024
_SECONDS_BETWEEN_SYNCS = 5
_OPENING = f'{{"format": "{FORMAT}"'.encode()
_log = logging.getLogger("wordle_tree")

Header = dict[str, object]
Known = dict[Criterion, dict[str, Value]]


def _header(game: Game, objective: Objective) -> Header:
    """The first line, in the oldest version that can describe the game."""
    name = objective.name if objective.within is None else f"{objective.name} {objective.within}"
    header = {"format": FORMAT, "version": VERSION, **fingerprint(game), "objective": name}
    if any(header[key] != value for key, value in _ADDED_IN_VERSION_2.items()):
        return header
    return {key: header[key] for key in header if key not in _ADDED_IN_VERSION_2} | {"version": 1}


class Checkpoint:
    """One game's records: those that were `known` on opening, and a way to `add` more."""

    def __init__(self, path: str | os.PathLike[str], game: Game, objective: Objective) -> None:
        """Read the file, or start it. Raises InputError if it is anything but this game's."""
        self._path, self._header = Path(path), _header(game, objective)
        self._game_name = game.name
        criteria = objective.criteria(game.max_guesses)
        self._criteria: dict[tuple[str, int], Criterion] = {each[:2]: each for each in criteria}
        self._rule = f" {digest_of_list(game.candidates_only)}" * bool(game.candidates_only)
        """Follows the measure in a record. One without it let every answer be a probe."""
        self._first_line = json.dumps(self._header).encode()
        self.known: Known = {}
        check_writable(path)
        if self._path.exists() and not self._path.is_file():
            raise InputError(f"{path} cannot be a checkpoint: name an ordinary file")
        self._synced = time.monotonic()
        with self._explaining(), contextlib.ExitStack() as unless_refused:
            self._path.parent.mkdir(parents=True, exist_ok=True)
            self._file = unless_refused.enter_context(self._path.open("ab", buffering=0))
            if self._file.tell() == 0:
                self._append(self._first_line + b"\n")
            # Read even a new file: of two runs that start it at once, the first to write owns it.
            with self._path.open("rb") as file:
                self._check_header(file.readline(_LONGEST_LINE))
                self._read_records(file)
            unless_refused.pop_all()

    def add(self, criterion: Criterion, word: str, value: Value) -> None:
        """Keep one record. Call this from one thread at a time."""
        bound = None if value == NO_TREE else value.bound
        record = json.dumps(
            [criterion.measure + self._rule, criterion.limit, word, bound, value.exact]
        ).encode()
        with self._explaining():
            self._append(b"\n" + self._checksum(record) + b" " + record)
            if time.monotonic() >= self._synced + _SECONDS_BETWEEN_SYNCS:
                os.fsync(self._file.fileno())
                self._synced = time.monotonic()

    def close(self) -> None:
        with self._explaining(), self._file:
            os.fsync(self._file.fileno())

    def _append(self, data: bytes) -> None:
        if self._file.write(data) != len(data):
            raise OSError("the disk is full")

    def _checksum(self, record: bytes) -> bytes:
        """It covers the header too, so another game's record is never taken for this one's."""
        return digest(self._first_line + b"\n" + record).encode()

    def _check_header(self, line: bytes) -> None:
        try:
            found = json.loads(line.removeprefix(codecs.BOM_UTF8).decode())
        except (ValueError, RecursionError):
            found = None
        if not isinstance(found, dict) or found.get("format") != FORMAT:
            fault = "is a checkpoint with a damaged first line"
            fault = fault if _OPENING in line else "is not a checkpoint"
        elif isinstance(version := found.get("version"), int) and version > VERSION:
            raise InputError(
                f"{self._path} is a version {version} checkpoint, and this release reads up to "
                f"version {VERSION}: upgrade wordle-tree"
            )
        elif found != self._header:
            raise InputError(self._describe_difference(found))
        else:
            return
        raise InputError(f"{self._path} {fault}, so it was left alone: name another file")

    def _describe_difference(self, found: Header) -> str:
        theirs, ours = _ADDED_IN_VERSION_2 | found, _ADDED_IN_VERSION_2 | self._header
        changed = [key for key in ours if theirs.get(key) != ours[key]]
        named = ", ".join(key for key in changed if key != "version") or "version"
        cure = "repeat that run's options and moves"
        is_older_list = theirs.get("version") == 1 and {"answers", "vocabulary"} & {*changed}
        if is_older_list and self._game_name in _NAMES_OF_NYT and "guesses" not in changed:
            cure = f"if it was made on release 1's nyt, use --game nyt-v1; otherwise {cure}"
        return (
            f"{self._path} is the checkpoint of a run that differs in {named.replace('_', '-')}: "
            f"{cure}, or name another file"
        )

    def _read_records(self, file: BinaryIO) -> None:
        damaged = 0
        while line := file.readline(_LONGEST_LINE):
            # A header may come again, from runs that started at once or files that were joined.
            checksum, _, record = line.partition(_OPENING)[0].strip().partition(b" ")
            if checksum == self._checksum(record):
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
                    if is_ours or label == criterion.measure:  # More probes never cost more.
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
