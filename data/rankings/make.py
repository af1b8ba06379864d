"""Work out a bundled ranking of openers, and save it in this folder.

    python data/rankings/make.py original --mode hard

Finished openers are kept in a checkpoint in the current folder, so the same command resumes.
"""

import json
import sys
from typing import Annotated

import typer

from wordle_tree import WordleTreeError, load_game, rank_openers
from wordle_tree.cli import options
from wordle_tree.cli.output import showing_progress
from wordle_tree.files import write_atomically
from wordle_tree.formats.trees import rankings
from wordle_tree.game.rules import Mode


@options.expanded
def main(
    game_name: Annotated[str, typer.Argument(metavar="GAME", help="A bundled game.")],
    *,
    mode: Annotated[Mode, typer.Option(help="Which guesses are legal.")] = "normal",
    top: Annotated[
        int | None, typer.Option(help="Value only the best N, and prove the others worse.")
    ] = None,
    limits: options.MachineLimits,
    scheduler: Annotated[str | None, typer.Option(help="Search on this Dask cluster.")] = None,
) -> None:
    """Work out the exact total of every opener. After an interruption, run it again."""
    game = load_game(game_name, mode=mode)
    name = game_name if mode == "normal" else f"{game_name}-{mode}"
    with showing_progress() as progress:
        ranking = rank_openers(
            game,
            top=top,
            checkpoint=f"{name}.checkpoint",
            scheduler=scheduler,
            progress=progress,
            **limits.given(),
        )
    totals = {opener.word: int(opener.score) for opener in ranking if opener.score is not None}
    document = {
        "format": rankings.FORMAT,
        "version": rankings.VERSION,
        "game": rankings.fingerprint(game),
        "complete": top is None or len(totals) < top,
        # The file names no word: the totals follow the openers' alphabetical order.
        "totals": [totals.get(word) for word in game.vocabulary or game.guesses],
    }
    document = {"checksum": rankings.checksum_of(document)} | document
    path = rankings.rankings_folder() / f"{name}.json"
    write_atomically(path, json.dumps(document, separators=(",", ":")) + "\n")
    print(f"Saved {len(totals):,} totals to {path}")


if __name__ == "__main__":
    try:
        typer.run(main)
    except WordleTreeError as error:
        sys.exit(f"error: {error}")
