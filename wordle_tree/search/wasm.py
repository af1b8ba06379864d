"""Compiles the kernels to the page's WebAssembly module.

    python -m wordle_tree.search.wasm           # Needs wasm-ld, from Debian's or conda-forge's lld.
    python -m wordle_tree.search.wasm --check   # Fails if the module was made from other sources.

The module carries a JSON section, from which solver.js learns the structs and the constants. It
also holds a digest of the sources, because the code itself varies with Python's bytecode.
"""

import argparse
import hashlib
import json
import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path
from typing import Any

from llvmlite import binding

from wordle_tree.game.rules import MODES
from wordle_tree.search.jit import cache, compiler
from wordle_tree.search.jit.loader import FAILURES
from wordle_tree.search.jit.structs import STRUCTS
from wordle_tree.search.kernels.browser import make_plan
from wordle_tree.search.kernels.core import grow, setup, state
from wordle_tree.search.kernels.core.tuning import Tuning

SEARCH = Path(__file__).parent
SHIPPED = SEARCH.parent / "page" / "assets" / "solver.wasm"
_ENTRIES: list[Any] = [setup.set_up_game, setup.set_up_thread, make_plan]
_SECTION = b"wordle-tree"
_MEMORY_BYTES = 2**28
_LINKERS = ("wasm-ld", *(f"wasm-ld-{version}" for version in range(30, 13, -1)))


def _description() -> dict[str, Any]:
    """All that solver.js needs to know of the kernels."""
    shared = ("Arena", "Tuning", "Worker", "Request")
    return {
        "structs": {
            name: {"words": STRUCTS[name].word_count, "fields": STRUCTS[name].fields}
            for name in shared
        },
        "tuning": Tuning.defaults,
        "rules": state.ALL_RULES,
        "modes": MODES,
        "measures": {"total": state.TOTAL, "misses": state.MISSES, "late": state.LATE},
        "record": {name: getattr(grow, name) for name in ("RECORD", "DEPTH", "GUESS", "WITNESS")},
        "mostGuesses": state.MAX_GUESSES,
        "failures": {status: message for status, (_, message) in FAILURES.items()},
    }


def source_digest() -> str:
    """A digest of all that the module is made from, which is the same on any machine."""
    made_from = [cache.source_digest(SEARCH), Path(__file__).read_text("utf-8"), _description()]
    return hashlib.sha256(json.dumps(made_from, sort_keys=True).encode()).hexdigest()


def _objects() -> list[bytes]:
    """Each kernel's object file, and one that defines the pointers by which they are called."""
    from wordle_tree.search.jit.lowering import backend, translation

    binding.initialize_all_targets()
    binding.initialize_all_asmprinters()
    translation.target = cache.WASM
    kernels = compiler.unloaded  # The linker drops those that the entries never call.
    codes = [backend.machine_code(kernel) for kernel in kernels]
    pointers = binding.parse_assembly(
        "".join(
            f'declare i32 @"{k.key}"()\n@"{k.name}" = constant ptr @"{k.key}"\n' for k in kernels
        )
    )
    pointers.triple = cache.WASM.triple
    return [*codes, translation.machine().emit_object(pointers)]


def _linked(linker: str) -> bytes:
    with tempfile.TemporaryDirectory() as folder:
        names = []
        for number, code in enumerate(_objects()):
            names.append(f"{number}.o")
            Path(folder, names[-1]).write_bytes(code)
        exports = ["__heap_base", *(kernel.key for kernel in _ENTRIES)]
        options = ["--no-entry", "--strip-all", "--stack-first", "-z", "stack-size=1048576"]
        options += ["--import-undefined"]  # That is the function `poll`, from solver.js.
        options += [f"--initial-memory={_MEMORY_BYTES}", *(f"--export={name}" for name in exports)]
        subprocess.run([linker, *options, "-o", "module", *names], cwd=folder, check=True)
        return Path(folder, "module").read_bytes()


def _custom_section(contents: bytes) -> bytes:
    """Its size is in LEB128, padded to five bytes as the format allows."""
    body = bytes([len(_SECTION)]) + _SECTION + contents
    return bytes([0, *(len(body) >> shift & 127 | 128 for shift in (0, 7, 14, 21)), 0]) + body


def main() -> str | None:
    """Make or check the module, and return what is wrong."""
    parser = argparse.ArgumentParser(description="Make the page's WebAssembly module.")
    parser.add_argument("module", nargs="?", type=Path, default=SHIPPED)
    parser.add_argument("--check", action="store_true", help="only say whether it is up to date")
    given = parser.parse_args()
    if given.check:
        is_fresh = given.module.is_file() and source_digest().encode() in given.module.read_bytes()
        cure = "run python -m wordle_tree.search.wasm"
        return None if is_fresh else f"{os.path.relpath(given.module)} is out of date: {cure}"
    if not (linker := next(filter(None, map(shutil.which, _LINKERS)), None)):
        return "there is no wasm-ld: install lld, from Debian or conda-forge"
    entries = {kernel.function.__name__: kernel.key for kernel in _ENTRIES}
    section = json.dumps({**_description(), "entries": entries, "sources": source_digest()})
    given.module.write_bytes(_linked(linker) + _custom_section(section.encode()))
    return None


if __name__ == "__main__":
    sys.exit(main())
