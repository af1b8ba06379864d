"""Build the shipped trees again, and write their totals and checksums into the manifest.

    python data/ship.py [NAME...]

To ship another tree, add a row to trees/shipped.tsv with any total and checksum, and name it here.
"""

import argparse
from dataclasses import astuple, fields, replace

from wordle_tree import build_tree, load_game, save_tree
from wordle_tree.files import write_atomically
from wordle_tree.formats.trees.bundled import MANIFEST, ShippedTree, checksum, manifest
from wordle_tree.game.bundled import bundled_folder


def rebuilt(row: ShippedTree) -> ShippedTree:
    """Save the optimal tree for a row, and return the row that describes its file."""
    game = load_game(row.game, mode=row.mode, vocabulary=row.vocabulary, safe=row.safe)
    result = build_tree(game, row.opener, within=row.within)
    if result.status != "optimal" or result.tree is None:
        raise SystemExit(f"{row.name} cannot be shipped: the search ended {result.status}")
    save_tree(result.tree, row.path)
    print(f"{row.name}: total {result.tree.score.total:,}, mean {result.tree.score.mean:.4f}")
    return replace(row, total=result.tree.score.total, checksum=checksum(row.path.read_bytes()))


def main() -> None:
    """Rebuild the trees named on the command line, or all."""
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("names", nargs="*", metavar="NAME")
    names, rows = parser.parse_args().names, manifest()
    if unknown := set(names).difference(row.name for row in rows):
        parser.error(f"the manifest has no {', '.join(sorted(unknown))}")
    for index, row in enumerate(rows):
        if row.name in names or not names:
            rows[index] = rebuilt(row)
            table = [[field.name for field in fields(ShippedTree)], *map(astuple, rows)]
            text = "".join("\t".join(map(str, cells)) + "\n" for cells in table)
            write_atomically(bundled_folder("trees") / MANIFEST, text)


if __name__ == "__main__":
    main()
