"""Measure what a proof adds to a build, its size, and the time to check it.

    python benchmarks/proofs.py [--all-openers]

Times are CPU seconds of whole commands on one thread, so a check includes its compilation.
Exits with 1 if a proof does not check.
"""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

from measure import WORDLE_TREE, measure

from wordle_tree.formats.trees.prooffile import load_proof

ONE_OPENER = (
    "salet --game original",
    "salet --game original --mode hard",
    "salet --game original --mode strict",
    "salet --game original --objective worst",
    "adieu story --game original",
    "slate --game original --vocabulary familiar",
    "tarse --game nyt-v1 --weights usage",
    "tarse --game nyt-v1 --safe",
    "slate --game nyt-2022 --mode hard",
)
ALL_OPENERS = ("--game original", "--game original --max-guesses 4")


def run(*arguments: object) -> tuple[dict[str, Any], float]:
    """A command's JSON and its CPU seconds."""
    done = measure([*WORDLE_TREE, *arguments, "--json"])
    return done.json, done.cpu_seconds


def run_row(settings: str, folder: Path) -> bool:
    """Print one row, and say whether the proof checked."""
    tree, proof = folder / "tree.json", folder / "proof"
    proof.unlink(missing_ok=True)
    build = ["build", *settings.split(), "--threads", 1, "-o", tree]
    _, plain = run(*build)
    result, proving = run(*build, "--proof", proof)
    has_tree = result["status"] == "optimal"
    verdict, checking = run("verify", *[tree] * has_tree, "--proof", proof)
    claims = sum(len(each.claims) for each in load_proof(proof).conclusions)
    print(
        f"| `{settings}` | {plain:.2f} | {proving:.2f} | {proving / plain:.2f} | {claims:,} "
        f"| {proof.stat().st_size:,} | {checking:.1f} |",
        flush=True,
    )
    return bool(verdict["proved_optimal" if has_tree else "infeasible"])


def main() -> int:
    parser = argparse.ArgumentParser(description="Measure proofs.")
    parser.add_argument("--all-openers", action="store_true", help="add rows that take minutes")
    rows = ONE_OPENER + ALL_OPENERS * parser.parse_args().all_openers
    print("| Build | Plain, s | With proof, s | Ratio | Claims | Bytes | Check, s |")
    print("|---|---|---|---|---|---|---|")
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        run("build", *rows[0].split(), "-o", folder / "warm", "--proof", folder / "warm.proof")
        failed = [settings for settings in rows if not run_row(settings, folder)]
    for settings in failed:
        print(f"The proof for {settings} does not check.", file=sys.stderr)
    return bool(failed)


if __name__ == "__main__":
    sys.exit(main())
