"""Reading what people save, type and paste, and making a game of it."""

import os
from collections.abc import Iterable

WordSource = str | os.PathLike[str] | Iterable[str]
"""A path, or the words themselves."""
