"""Runs a command and measures it. Peak memory comes from `wait4`, so this needs Linux or macOS."""

import json
import os
import platform
import subprocess
import sys
import tempfile
import threading
import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

WORDLE_TREE = (sys.executable, "-m", "wordle_tree")
TUNED_OPENERS = (
    *("adieu", "audio", "stare", "raise", "crane"),
    *("slate", "arise", "irate", "train", "house"),
)
"""Popular openers, on which the search's thresholds were chosen."""
OTHER_OPENERS = (
    *("salet", "tarse", "crate", "soare", "later", "alert", "share", "saint", "steam", "tears"),
    *("heart", "media", "ouija", "about", "great", "plant", "cloud", "mouse", "store", "react"),
)


@dataclass(frozen=True)
class Run:
    output: str
    seconds: float
    cpu_seconds: float
    megabytes: float
    timed_out: bool
    errors: str

    @property
    def json(self) -> Any:
        return json.loads(self.output)


def measure(
    command: Sequence[object],
    limit: float | None = None,
    folder: Path | None = None,
    environment: Mapping[str, str] | None = None,
) -> Run:
    """Run the command, and kill it after `limit` seconds."""
    with tempfile.TemporaryFile() as output, tempfile.TemporaryFile() as errors:
        started = time.perf_counter()
        process = subprocess.Popen(
            list(map(str, command)), stdout=output, stderr=errors, cwd=folder, env=environment
        )
        timer = threading.Timer(limit or threading.TIMEOUT_MAX, process.kill)
        timer.start()
        try:
            _, status, usage = os.wait4(process.pid, 0)
        finally:
            timer.cancel()
        seconds = time.perf_counter() - started
        process.returncode = os.waitstatus_to_exitcode(status)
        timed_out = limit is not None and seconds >= limit
        for file in (output, errors):
            file.seek(0)
        printed, notes = output.read().decode(), errors.read().decode()
        if process.returncode not in (0, 1) and not timed_out:
            sys.exit(f"{command[0]} failed: {notes}")
        megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e6 / 1024)
        cpu_seconds = usage.ru_utime + usage.ru_stime
        return Run(printed, seconds, cpu_seconds, megabytes, timed_out, notes)


def build(*arguments: object) -> Run:
    return measure([*WORDLE_TREE, "build", *arguments, "--json", "-o", os.devnull])


def quickest_build(repeats: int, *arguments: object) -> Run:
    """The build with the least search time. One that takes over five seconds is not repeated."""
    runs = [build(*arguments)]
    while len(runs) < repeats and runs[0].seconds < 5:
        runs.append(build(*arguments))
    return min(runs, key=lambda run: run.json["search_seconds"])


def write_words(path: Path, words: Sequence[str]) -> Path:
    path.write_text("".join(f"{word}\n" for word in words))
    return path


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|", flush=True)


def print_head(*titles: str) -> None:
    print_row(*titles)
    print("|---" * len(titles) + "|")


def figure(number: float) -> str:
    """Three significant digits."""
    return f"{float(f'{number:.3g}'):,g}"


def describe_machine() -> str:
    # In a process of its own, because later children would inherit the peak memory of LLVM.
    script = "from llvmlite import binding; print(binding.get_host_cpu_name())"
    processor = measure([sys.executable, "-c", script]).output.strip()
    return (
        f"{processor}, {os.cpu_count()} cores, {platform.system()}, "
        f"Python {platform.python_version()}"
    )
