"""The exceptions that callers may catch. Each message names the cause and the cure."""

import copy


class WordleTreeError(Exception):
    """The base of every error that this package raises on purpose.

    Attributes:
        code: A stable name for the fault, such as "not-a-guess". Only the messages may change.
        word: The word at fault, if there is one.
        row: The row of the game at fault, counted from 1, if there is one.
    """

    code = "error"

    def __init__(
        self,
        *args: object,
        code: str | None = None,
        word: str | None = None,
        row: int | None = None,
    ) -> None:
        super().__init__(*args)
        self.code, self.word, self.row = code or self.code, word, row


class InputError(WordleTreeError, ValueError):
    """An argument or a file cannot be used."""

    code = "bad-input"


class OutputError(WordleTreeError, OSError):
    """A file cannot be written."""

    code = "cannot-write"


class NoWordFitsError(WordleTreeError):
    """No legal word gives the feedback that was entered."""

    code = "no-word-fits"


class OutOfTimeError(WordleTreeError, TimeoutError):
    """The time ran out on a question that has only exact answers."""

    code = "out-of-time"


class MissingExtraError(WordleTreeError, ImportError):
    """An optional dependency is not installed."""

    code = "missing-extra"

    @classmethod
    def of(cls, extra: str, purpose: str, requirement: str) -> "MissingExtraError":
        """The error for `purpose`, which needs the extra that installs `requirement`."""
        return cls(
            f'{purpose} needs the "{extra}" extra: run pip install "{requirement}", '
            f'or pip install ".[{extra}]" in the wordle-tree folder'
        )


def found_at(place: str, error: WordleTreeError) -> WordleTreeError:
    """The same error, with a message that starts by saying where it was found."""
    placed = copy.copy(error)
    placed.args = (f"{place}{error}",)
    return placed


def too_new(file: object, version: object, newest: int) -> InputError:
    """The error for a stored file of any kind that a later release wrote."""
    return InputError(
        f"{file} has format version {version}, from a later release, and was left as it is: "
        f"this release reads up to version {newest}, so upgrade wordle-tree"
    )
