"""Time the page's solver in Chromium, on a CPU that is slowed as a phone's would be.

    python benchmarks/page.py [--opener WORD]... [--mode MODE]... [--largest N] [--slowdown N]

For each feedback to the opener, the page is loaded afresh and given that row a second later.
Chromium's own CPU throttling does not reach a worker, so the page's whole process is paused for a
share of every few milliseconds instead. The first lines show what each does to a loop in a worker.
Needs Chromium, Playwright, and Linux or macOS. Exits with 1 if normal mode misses its targets.
"""

import argparse
import shutil
import statistics
import sys
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

import psutil
from playwright.sync_api import Page, sync_playwright

from wordle_tree import export_tree, load_game
from wordle_tree.formats.trees.bundled import shipped_tree
from wordle_tree.game.rules import Move, is_win, split

MOST_SECONDS, MOST_MEGABYTES = 2, 300
MILLISECONDS_TO_READ = 1000
SECONDS_RUNNING = 0.004
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]

LOOP_IN_A_WORKER = """() => new Promise((done) => {
    const loop = `const start = performance.now();
        let mixed = 1;
        for (let step = 0; step < 3e8; step++) mixed = Math.imul(mixed, 31) ^ step;
        postMessage([performance.now() - start, mixed]);`;
    new Worker(URL.createObjectURL(new Blob([loop]))).onmessage = ({ data }) => done(data[0]);
})"""

TIMED_MOVE = """(move) => new Promise((done) => {
    const [start, key] = [performance.now(), `wordle-tree ${location.pathname}#5 v3`];
    const seconds = () => (performance.now() - start) / 1000;
    const game = document.getElementById("game");
    let shown, frozen = 0, last = 0;
    const look = () => {
        [frozen, last] = [Math.max(frozen, seconds() - last), seconds()];
        if (game.querySelector(".current").textContent.match(/[A-Z]/)) shown ??= seconds();
        const said = document.getElementById("why-body").textContent;
        if (!shown || said.includes("best yet")) return setTimeout(look, 20);
        localStorage.clear();
        done({ shown, frozen, settled: seconds(), isProved: said.includes("Proved best") });
    };
    document.getElementById("skip").click();
    const state = JSON.parse(localStorage.getItem(key));
    state.board.moves = [move];
    localStorage.setItem(key, JSON.stringify(state));
    dispatchEvent(new StorageEvent("storage", { key }));
    look();
})"""


def renderers() -> list[psutil.Process]:
    """The processes in which the browser that this script started runs its pages."""
    found = []
    for process in psutil.Process().children(recursive=True):
        with suppress(psutil.Error):
            found += [process] * ("--type=renderer" in " ".join(process.cmdline()))
    return found


@contextmanager
def slowed(times: float) -> Iterator[dict[str, float]]:
    """Pause the pages' processes for all but a share of the time, and note what they use."""
    processes, stop, used = renderers(), threading.Event(), {"megabytes": 0.0}

    def each(action: Any) -> list[Any]:
        results = []
        for process in processes:
            with suppress(psutil.Error):
                results.append(action(process))
        return results

    def alternate() -> None:
        while not stop.is_set():
            began = time.perf_counter()
            time.sleep(SECONDS_RUNNING)
            each(psutil.Process.suspend)
            time.sleep((time.perf_counter() - began) * (times - 1))
            sizes = each(lambda process: process.memory_info().rss / 1e6)
            used["megabytes"] = max([used["megabytes"], *sizes])
            each(psutil.Process.resume)

    def cpu_seconds() -> float:
        return float(sum(each(lambda process: sum(process.cpu_times()[:2]))))

    before, thread = cpu_seconds(), threading.Thread(target=alternate)
    thread.start()
    try:
        yield used
    finally:
        stop.set()
        thread.join()
        used["cpu"] = cpu_seconds() - before


def show_slowing(page: Page, times: float) -> None:
    plain = page.evaluate(LOOP_IN_A_WORKER)
    tools = page.context.new_cdp_session(page)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": times})
    throttled = page.evaluate(LOOP_IN_A_WORKER)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": 1})
    with slowed(times):
        paused = page.evaluate(LOOP_IN_A_WORKER)
    print(f"Chromium's throttling slows a worker {throttled / plain:.1f} times.")
    print(f"Pausing its process slows it {paused / plain:.1f} times.\n")


def timed_move(page: Page, file: Path, move: Move, times: float) -> dict[str, Any]:
    with page.context.new_page() as tab:
        tab.goto(file.as_uri())
        tab.wait_for_timeout(MILLISECONDS_TO_READ)
        with slowed(times) as used:
            found = tab.evaluate(TIMED_MOVE, {"guess": move[0], "tiles": move[1]})
    return {"tiles": move[1], **found, **used}


def show_row(opener: str, mode: str, runs: list[dict[str, Any]]) -> bool:
    """Returns whether the targets were met."""
    slowest = max(runs, key=lambda run: run["settled"])
    most = {
        name: max(run[name] for run in runs) for name in ("shown", "frozen", "cpu", "megabytes")
    }
    proved = sum(run["isProved"] for run in runs)
    print(
        f"| {opener.upper()} | {mode} | {proved} of {len(runs)} | {most['shown']:.2f} "
        f"| {statistics.median(run['settled'] for run in runs):.2f} "
        f"| {slowest['settled']:.2f} (`{slowest['tiles']}`) | {most['frozen']:.2f} "
        f"| {most['cpu']:.2f} | {most['megabytes']:.0f} |",
        flush=True,
    )
    is_small = most["megabytes"] < MOST_MEGABYTES
    return proved == len(runs) and slowest["settled"] <= MOST_SECONDS and is_small


def main() -> int:
    parser = argparse.ArgumentParser(description="Time the page's solver on a slowed CPU.")
    parser.add_argument("--opener", action="append", help="by default crane and adieu")
    parser.add_argument("--mode", action="append", choices=("normal", "hard"))
    parser.add_argument("--largest", type=int, help="only the feedbacks that leave the most words")
    parser.add_argument("--slowdown", type=float, default=4)
    arguments = parser.parse_args()
    is_met = True
    with tempfile.TemporaryDirectory() as folder, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        page = browser.new_context(offline=True).new_page()
        show_slowing(page, arguments.slowdown)
        print(
            "| Opener | Mode | Proved | Word shown, most s | Proved, median s | Proved, most s "
            "| Screen held, most s | CPU, most s | MB |\n" + "|---" * 9 + "|"
        )
        for mode in arguments.mode or ("normal", "hard"):
            game, file = load_game("nyt", mode=mode), Path(folder, f"{mode}.html")
            export_tree(shipped_tree(game), file, "html")
            for opener in arguments.opener or ("crane", "adieu"):
                parts = split(opener, game.answers)
                by_size = sorted(parts, key=lambda tiles: -len(parts[tiles]))[: arguments.largest]
                moves = [(opener, tiles) for tiles in by_size if not is_win(tiles)]
                runs = [timed_move(page, file, move, arguments.slowdown) for move in moves]
                is_met &= show_row(opener, mode, runs) or mode != "normal"
    return int(not is_met)


if __name__ == "__main__":
    sys.exit(main())
