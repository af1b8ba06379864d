"""Time this wordle-tree beside another installed one, such as the last release.

    python benchmarks/speed.py --baseline PATH/TO/bin/wordle-tree [--history FILE] [ROW ...]

The two run in turns on one thread, and the run with the least CPU time counts. Exits with 1 if
they disagree on a total. Without --baseline, only this one is timed. The rows for a day need a
--history of past answers, from which both programs get the weights that this one works out.

    Baseline, Ours   CPU seconds of the whole command, start-up included. For first use, they are
                     wall seconds on all cores, with an empty cache.
    Ratio            How many times as fast ours is.
    Search           The same ratio for the search alone, in the wall seconds that `build` reports.
    Two threads      How many times as fast ours is on two threads as on one, in wall time: for the
                     search alone where it is reported, and otherwise for the whole command.
    MB               The peak resident memory of ours, on one thread or two.
"""

import argparse
import json
import os
import random
import shutil
import statistics
import sys
import tempfile
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import asdict, dataclass
from pathlib import Path

from measure import (
    OTHER_OPENERS,
    WORDLE_TREE,
    Run,
    describe_machine,
    figure,
    measure,
    print_head,
    print_row,
    write_words,
)

from wordle_tree import load_game

SAMPLED_OPENERS = 100
REPEAT_BELOW = 10
"""A run that takes more seconds than this is not repeated, and a baseline's may be kept."""


@dataclass(frozen=True)
class Work:
    title: str
    command: str
    stop_after: float | None = None
    is_first_use: bool = False

    @property
    def takes_threads(self) -> bool:
        return self.command.startswith(("build", "openers")) and not self.is_first_use


SALET = "build salet --game original"
SAMPLE = "openers --game nyt-2022 --all --search --only SAMPLE"
EVERY_WORD = "--game original --answers every-word.txt"
THUMP = f"build thump {EVERY_WORD} --mode hard --max-guesses 7"
DAY, WEIGHTS = "2026-06-25", "day-weights.txt"
CRANE = "build crane --mode hard --objective misses"
MISSES = "build --game original --objective misses --max-guesses"
ROWS = {
    "salet": Work(f"`{SALET}`", SALET),
    "next": Work("`next crane BBYBB`", "next crane BBYBB"),
    "review": Work("`review crane moist awful`", "review crane moist awful"),
    "lookup": Work("`next BBBBY`, a lookup", "next BBBBY"),
    "first-use": Work("First use", SALET, is_first_use=True),
    "crane": Work("`nyt`, hard, CRANE, fewest misses", CRANE),
    "crane-day": Work("The same with a day's weights", f"{CRANE} --weights {WEIGHTS}"),
    "misses-3": Work("`original`, best opener, fewest misses in 3", f"{MISSES} 3"),
    "misses-4": Work("The same in 4", f"{MISSES} 4", 150),
    "safe": Work("`nyt-v1`, CRATE, safe", "build crate --game nyt-v1 --safe"),
    "safe-misses": Work(
        "`nyt`, TARSE, safe, fewest misses", "build tarse --safe --objective misses"
    ),
    "sprat": Work("`nyt`, SPRAT, safe and familiar", "build sprat --safe --vocabulary familiar"),
    "within-4": Work("`original`, best opener within 4", "build --game original --within 4"),
    "best": Work("`original`, best opener", "build --game original"),
    "hard": Work("`original`, hard, best opener", "build --game original --mode hard"),
    "nyt": Work("`nyt`, best opener", "build"),
    "nyt-day": Work("The same with a day's weights", f"build --weights {WEIGHTS}"),
    "v1": Work("`nyt-v1`, best opener", "build --game nyt-v1"),
    "v1-hard": Work("`nyt-v1`, hard, best opener", "build --game nyt-v1 --mode hard"),
    "usage": Work(
        "`original`, usage weights, best opener", "build --game original --weights usage"
    ),
    "sample": Work("`nyt-2022`, 100 random openers", SAMPLE),
    "sample-hard": Work("`nyt-2022`, hard, 100 random openers", f"{SAMPLE} --mode hard"),
    "bulls": Work("Bulls and Cows", "build --game bulls-and-cows"),
    "qajaq": Work("`original` QAJAQ", "build qajaq --game original"),
    "lants": Work("12,972 answers, LANTS", f"build lants {EVERY_WORD}"),
    "thump": Work("12,972 answers, hard, limit 7: any THUMP tree", f"{THUMP} --lookahead 1", 90),
}
HARD_ROWS = [
    Work(f"`nyt`, hard, {word.upper()}, fewest misses", CRANE.replace("crane", word))
    for word in OTHER_OPENERS
]


@dataclass(frozen=True)
class Result:
    """One run. `totals` has each opener's proved total, or None where no tree fits."""

    seconds: float
    cpu_seconds: float
    search_seconds: float | None
    megabytes: float
    was_stopped: bool
    totals: dict[str, int | None]
    shown_total: str


def read_result(run: Run) -> Result:
    found = {} if run.timed_out else json.loads(run.output or sys.exit(run.errors))
    totals, shown = {}, "stopped"
    if "openers" in found:
        totals = {row["word"]: row["score"] for row in found["openers"]}
        shown = f"{sum(filter(None, totals.values())):,} in all"
    elif "expected" in found or "optimal_mean" in found:
        mean = found.get("expected") or found["optimal_mean"] + found["cost"]
        totals, shown = {"the mean": round(mean * 10**6)}, f"{mean:.4f}"
    elif found:
        is_of_misses = found["objective"] == "misses"
        total = found["lower_bound" if is_of_misses else "weighted_total"]
        shown = f"{total:,}{' missed' * is_of_misses}" if total else "none"
        if found["status"] in ("optimal", "infeasible"):
            totals = {"the best tree": total}  # Releases may choose different openers among ties.
        else:
            shown += ", not proved"
    searched = found.get("search_seconds")
    return Result(
        run.seconds, run.cpu_seconds, searched, run.megabytes, run.timed_out, totals, shown
    )


@contextmanager
def on_cores(count: int) -> Iterator[None]:
    """Keep the commands that start in this block to so many cores, where the system can."""
    cores = os.sched_getaffinity(0) if hasattr(os, "sched_getaffinity") else None
    if cores:
        os.sched_setaffinity(0, sorted(cores)[:count])
    yield
    if cores:
        os.sched_setaffinity(0, cores)


class Program:
    """One installed wordle-tree. It runs in `folder`, away from any checkout's trees."""

    def __init__(self, command: Sequence[object], environment: dict[str, str], folder: Path):
        self._command, self._environment, self._folder = command, environment, folder
        self.version = self._call(["--version"]).output.strip()
        sample = random.Random(0).sample(load_game("nyt-2022").guesses, SAMPLED_OPENERS)
        self._sample = ",".join(sample)
        self._is_compiled = False

    def run(self, work: Work, threads: int = 1) -> Result:
        arguments = work.command.replace("SAMPLE", self._sample).split()
        arguments += ["--json"] + ["-o", os.devnull] * (arguments[0] == "build")
        if work.is_first_use:
            with tempfile.TemporaryDirectory() as empty:
                return read_result(self._call(arguments, WORDLE_TREE_CACHE=empty))
        if not self._is_compiled:
            self._is_compiled = bool(self._call([*SALET.split(), "-o", os.devnull]))
        arguments += ["--threads", str(threads)] * work.takes_threads
        with on_cores(threads):
            run = self._call(arguments, work.stop_after)
            if "Compiling" in run.errors:  # This work needs kernels that SALET does not.
                run = self._call(arguments, work.stop_after)
        return read_result(run)

    def _call(self, arguments: list[str], limit: float | None = None, **variables: str) -> Run:
        command = [*self._command, *arguments]
        return measure(command, limit, self._folder, self._environment | variables)


class KeptResults:
    """The baseline's slow results, in a JSON file. They hold only on the machine that made them."""

    def __init__(self, path: Path | None, label: str) -> None:
        self._path, self._label = path, label

    def get(self, work: Work) -> Result | None:
        kept = self._read().get(self._key(work))
        return kept and Result(**kept)

    def put(self, work: Work, result: Result) -> None:
        if self._path and result.seconds >= REPEAT_BELOW and not work.is_first_use:
            results = self._read() | {self._key(work): asdict(result)}
            self._path.write_text(json.dumps(results, indent=1))

    def _key(self, work: Work) -> str:
        return f"{self._label}: {work.title}: {work.command}"

    def _read(self) -> dict[str, dict]:
        return json.loads(self._path.read_text()) if self._path and self._path.exists() else {}


def is_due(runs: list[Result]) -> bool:
    return not runs or runs[0].seconds < REPEAT_BELOW


def disagreements(runs: list[Result]) -> list[str]:
    """Where the runs that proved their totals differ."""
    proved = [run.totals for run in runs if run.totals]
    return [
        f"{name} has {' and '.join(sorted(found))}"
        for name in sorted(set().union(*proved))
        if len(found := {str(totals.get(name, "no row")) for totals in proved}) > 1
    ]


def cost(work: Work, result: Result) -> float:
    return result.seconds if work.is_first_use else result.cpu_seconds


def baseline_cells(work: Work, theirs: Result | None, ours: Result, is_kept: bool) -> list[str]:
    """The cells for Baseline, Ours, Ratio and Search."""
    our_cell = "over " * ours.was_stopped + figure(cost(work, ours))
    if theirs is None:
        return ["", our_cell, "", ""]
    over = "over " * theirs.was_stopped
    ratio = "" if ours.was_stopped else over + figure(cost(work, theirs) / cost(work, ours))
    both_searched = theirs.search_seconds and ours.search_seconds and not work.is_first_use
    search = figure(theirs.search_seconds / ours.search_seconds) if both_searched else ""
    return [over + figure(cost(work, theirs)) + " (kept)" * is_kept, our_cell, ratio, search]


def gain_cell(ones: list[Result], twos: list[Result]) -> str:
    if not twos or any(run.was_stopped for run in ones + twos):
        return ""
    one, two = (min(run.search_seconds or run.seconds for run in runs) for runs in (ones, twos))
    return f"{one / two:.2f}"


def run_row(
    work: Work, ours: Program, baseline: Program | None, kept: KeptResults, options
) -> tuple[list[str], float]:
    """Print the row. Return what its runs disagree on, and its ratio or else its seconds."""
    earlier = kept.get(work)
    theirs, ones, twos = [earlier] if earlier else [], [], []
    for _ in range(options.repeats):  # In turns, so that a noisy spell hits both alike.
        if baseline and is_due(theirs):
            theirs.append(baseline.run(work))
            kept.put(work, theirs[0])
        if is_due(ones):
            ones.append(ours.run(work))
            if work.takes_threads and not options.one_thread:
                twos.append(ours.run(work, threads=2))
    best, their_best = (
        min(runs, key=lambda run: cost(work, run), default=None) for runs in (ones, theirs)
    )
    cells = baseline_cells(work, their_best, best, is_kept=earlier is not None)
    megabytes = max(run.megabytes for run in ones + twos)
    print_row(work.title, best.shown_total, *cells, gain_cell(ones, twos), f"{megabytes:.0f}")
    faults = [f"{work.title}: {each}" for each in disagreements(theirs + ones + twos)]
    return faults, cost(work, their_best) / cost(work, best) if their_best else cost(work, best)


def parse_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("rows", nargs="*", metavar="ROW", help=f"any of {', '.join(ROWS)}")
    parser.add_argument("--hard", action="store_true", help="time 20 openers in hard mode instead")
    parser.add_argument("--baseline", metavar="PATH", help="the other wordle-tree command")
    parser.add_argument("--history", metavar="FILE", help="a dated list of the real game's answers")
    parser.add_argument("--keep", type=Path, metavar="FILE", help="reuse the baseline's slow rows")
    parser.add_argument("--repeats", type=int, default=3, help="take the best of so many runs")
    parser.add_argument("--one-thread", action="store_true", help="skip the runs on two threads")
    options = parser.parse_args()
    if unknown := set(options.rows) - set(ROWS):
        parser.error(f"there is no row {unknown.pop()}: choose from {', '.join(ROWS)}")
    if options.repeats < 1:
        parser.error("--repeats must be at least 1")
    if options.baseline and not shutil.which(options.baseline):
        parser.error(f"{options.baseline} is not a command: give the path of a wordle-tree")
    return options


def open_baseline(command: str, folder: Path) -> Program:
    """It gets a cache of its own, and no PYTHONPATH, which could make it run our code."""
    environment = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}
    if "WORDLE_TREE_CACHE" in environment:
        environment["WORDLE_TREE_CACHE"] += "-baseline"
    return Program([Path(shutil.which(command)).absolute()], environment, folder)


def main() -> None:
    options, machine = parse_options(), describe_machine()
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        write_words(folder / "every-word.txt", load_game("original").guesses)
        os.environ["WORDLE_TREE_HOME"] = str(folder / "home")
        if options.history:
            weights = load_game(history=options.history, date=DAY).weight_by_answer()
            write_words(folder / WEIGHTS, [f"{word} {each}" for word, each in weights.items()])
        ours = Program(WORDLE_TREE, dict(os.environ), folder)
        baseline = options.baseline and open_baseline(options.baseline, folder)
        label = f"{options.baseline} ({baseline.version})" if baseline else "none"
        kept = KeptResults(options.keep, f"{machine}, {label}")
        print(f"{machine}. Baseline: {label}")
        print_head(
            "Work", "Total", "Baseline, s", "Ours, s", "Ratio", "Search", "Two threads", "MB"
        )
        rows = HARD_ROWS if options.hard else [ROWS[name] for name in options.rows or ROWS]
        rows = [work for work in rows if options.history or WEIGHTS not in work.command]
        results = [run_row(work, ours, baseline, kept, options) for work in rows]
    if options.hard:
        mean = statistics.geometric_mean(number for _, number in results)
        print(f"\nGeometric mean of the {'ratios' if baseline else 'seconds'}: {figure(mean)}")
    if faults := [fault for found, _ in results for fault in found]:
        sys.exit("\n".join(["The totals differ.", *faults]))


if __name__ == "__main__":
    main()
