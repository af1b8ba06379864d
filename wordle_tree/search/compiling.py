"""Compiles the search ahead of its first use. Importing this imports neither numpy nor numba."""

import contextlib
import importlib

from wordle_tree.errors import MissingExtraError


def compile_in_background() -> None:
    """Start to fill the cache, silently. A search that comes sooner takes over what is left."""
    with contextlib.suppress(MissingExtraError):
        from wordle_tree.search.jit.processes import start_in_background

        start_in_background(_load_the_search)


def _load_the_search() -> None:
    importlib.import_module("wordle_tree.search.questions")
    importlib.import_module("wordle_tree.search.jit.compiler").load_kernels()
