"""Compiled kernels on disk.

numba's own cache misses edits to a callee in another file and crashes on damaged files. Here the
folder is named after everything that the machine code depends on, and each file starts with the
digest of its contents, so a stale or damaged file is never loaded.
"""

import contextlib
import hashlib
import os
import pickle
import sys
from functools import cache
from pathlib import Path
from typing import Any

import llvmlite
import numba
import platformdirs
from numba.core import compiler, serialize
from numba.core.registry import cpu_target
from numba.core.runtime import rtsys

from wordle_tree.errors import OutputError
from wordle_tree.files import write_atomically
from wordle_tree.game import limits

_DIGEST_BYTES = 32


@cache
def folder() -> Path:
    """Where this exact code, for this exact machine, is kept."""
    search = Path(__file__).parent.parent
    sources = [*search.glob("jit/*.py"), *search.glob("kernels/*.py"), Path(limits.__file__)]
    digest = hashlib.sha256(b"".join(source.read_bytes() for source in sorted(sources)))
    machine = cpu_target.target_context.codegen().magic_tuple()
    versions = (sys.version, numba.__version__, llvmlite.__version__)
    digest.update(repr((machine, versions, numba.config.BOUNDSCHECK, numba.config.OPT)).encode())
    root = (
        os.environ.get("WORDLE_TREE_CACHE")
        or os.environ.get("NUMBA_CACHE_DIR")
        or platformdirs.user_cache_dir("wordle-tree", appauthor=False)
    )
    return Path(root) / f"kernels-{digest.hexdigest()[:20]}"


def _digest(name: str, payload: bytes) -> bytes:
    return hashlib.sha256(f"{folder().name}/{name}".encode() + payload).digest()


def load(name: str) -> Any:
    """The compiled kernel, or None if it is missing or damaged."""
    try:
        stored = (folder() / name).read_bytes()
    except OSError:
        return None
    digest, payload = stored[:_DIGEST_BYTES], stored[_DIGEST_BYTES:]
    if digest != _digest(name, payload):
        return None
    rtsys.initialize(cpu_target.target_context)  # Compiled code links against numba's runtime.
    return compiler.CompileResult._rebuild(cpu_target.target_context, *pickle.loads(payload))


def save(name: str, compiled: Any) -> bool:
    """Keep a compiled kernel for later runs, and say whether that worked."""
    payload = serialize.dumps(compiled._reduce())
    with contextlib.suppress(OSError, OutputError):
        folder().mkdir(parents=True, exist_ok=True)
        write_atomically(folder() / name, _digest(name, payload) + payload)
        return True
    return False
