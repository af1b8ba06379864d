"""The exceptions that callers may catch. Each message names the cause and the cure."""


class WordleTreeError(Exception):
    """The base of every error that this package raises on purpose."""


class InputError(WordleTreeError, ValueError):
    """An argument or a file cannot be used."""


class OutputError(WordleTreeError, OSError):
    """A file cannot be written."""


class NoWordFitsError(WordleTreeError):
    """No legal word gives the feedback that was entered."""


class MissingExtraError(WordleTreeError, ImportError):
    """An optional dependency is not installed."""

    @classmethod
    def of(cls, extra: str, purpose: str, requirement: str) -> "MissingExtraError":
        """The error for `purpose`, which needs the extra that installs `requirement`."""
        return cls(
            f'{purpose} needs the "{extra}" extra: run pip install "{requirement}", '
            f'or pip install ".[{extra}]" in the wordle-tree folder'
        )
