"""Provably optimal Wordle strategies, saved as decision trees.

`__init__.pyi` lists the whole public API. Each name is imported on first use, so loading a tree
and looking up a move import neither numba nor numpy.
"""

import lazy_loader

__version__ = "3.0.0"

__getattr__, __dir__, __all__ = lazy_loader.attach_stub(__name__, __file__)
