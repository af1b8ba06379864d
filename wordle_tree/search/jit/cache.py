"""The machine that kernels are compiled for, and their code on disk.

numba's own cache misses edits to a callee in another file and crashes on damaged files. Here the
folder is named after the machine and all the kernels' sources, and each file starts with a digest
of its contents, so a stale or damaged file is never loaded. Anyone can compute that digest, so
code is loaded only from a folder that no other user may enter.
"""

import contextlib
import hashlib
import importlib.util
import os
import sys
from functools import cache
from pathlib import Path
from typing import Any, NamedTuple

import llvmlite
import platformdirs
from llvmlite import binding

from wordle_tree.errors import OutputError
from wordle_tree.files import write_atomically

_DIGEST_BYTES = 32
_USER = os.geteuid() if os.name == "posix" else None


class Target(NamedTuple):
    """A processor, and the settings that change the code for it."""

    triple: str
    cpu: str
    features: str
    checks_bounds: bool = False

    @property
    def is_wasm(self) -> bool:
        return self.triple.startswith("wasm")

    def machine(self) -> Any:
        """LLVM's description of it, with the options that numba's own loader uses."""
        family = binding.Target.from_triple(self.triple)
        options = {"cpu": self.cpu, "features": self.features, "opt": 3}
        if self.is_wasm:
            return family.create_target_machine(**options, reloc="static", codemodel="default")
        if family.name.startswith("x86"):  # On many of these, a gather is slower than its loads.
            options["features"] = f"+prefer-no-gather,+prefer-no-scatter,{self.features}"
        relocation = {"x86": "static", "ppc": "pic"}.get(family.name[:3], "default")
        return family.create_target_machine(**options, reloc=relocation, jit=True)


WASM = Target("wasm32-unknown-unknown", "mvp", "+simd128,+bulk-memory,+bulk-memory-opt,+sign-ext")


@cache
def host() -> Target:
    """This processor, or the one that numba's environment variables name."""
    binding.initialize_native_target()
    binding.initialize_native_asmprinter()
    named = os.environ.get("NUMBA_CPU_NAME")
    try:
        features = "" if named else binding.get_host_cpu_features().flatten()
    except RuntimeError:  # LLVM cannot list them on every system.
        features = ""
    return Target(
        binding.get_process_triple(),
        named or binding.get_host_cpu_name(),
        os.environ.get("NUMBA_CPU_FEATURES", features),
        os.environ.get("NUMBA_BOUNDSCHECK", "0") != "0",
    )


@cache
def file_digest(path: str | Path) -> str:
    return hashlib.sha256(Path(path).read_bytes()).hexdigest()[:20]


def source_digest(search: Path) -> str:
    """A digest of `jit/` and `kernels/`. It covers all, because kernels import nothing else."""
    paths = [*search.glob("jit/**/*.py"), *search.glob("kernels/**/*.py")]
    texts = sorted(path.read_text("utf-8") for path in paths)
    return hashlib.sha256("".join(texts).encode()).hexdigest()


SOURCES = source_digest(Path(__file__).parent.parent)
"""Taken as the kernels are imported, because an upgrade may replace the files during a run."""


@cache
def folder() -> Path:
    """Where this user's code for this exact machine is kept."""
    numba = importlib.util.find_spec("numba")  # To import it would take longer than most searches.
    release = numba and numba.origin and file_digest(Path(numba.origin).with_name("_version.py"))
    settings = SOURCES, host(), sys.version, release, llvmlite.__version__, _USER
    default = platformdirs.user_cache_dir("wordle-tree", appauthor=False)
    name = f"kernels-{hashlib.sha256(repr(settings).encode()).hexdigest()[:20]}"
    return Path(os.environ.get("WORDLE_TREE_CACHE") or default, name)


def _is_private() -> bool:
    """Whether the folder is this user's alone. Windows keeps no such modes."""
    status = folder().lstat()
    return _USER is None or (status.st_uid == _USER and not status.st_mode & 0o077)


def seal(name: str, code: bytes) -> bytes:
    """The code, headed by a digest that ties it to this name and this folder."""
    return hashlib.sha256(f"{folder().name}/{name}".encode() + code).digest() + code


def unseal(name: str, sealed: bytes) -> bytes | None:
    """The code, or None if it is damaged or was made for anything else."""
    code = sealed[_DIGEST_BYTES:]
    return code if sealed == seal(name, code) else None


def load(name: str) -> bytes | None:
    """A kernel's machine code, or None if it is missing, damaged or open to other users."""
    with contextlib.suppress(OSError):
        if _is_private():
            with (folder() / name).open("rb") as file:
                # Whoever can write to the folder's parent may have swapped it since the check.
                if _USER in (None, os.fstat(file.fileno()).st_uid):
                    return unseal(name, file.read())
    return None


def save(name: str, code: bytes) -> bool:
    """Keep a kernel's machine code for later runs, and say whether that worked."""
    with contextlib.suppress(OSError, OutputError):
        folder().mkdir(0o700, parents=True, exist_ok=True)
        if _is_private():
            write_atomically(folder() / name, seal(name, code))
            return True
    return False
