"""Keeps words off the default sheet that nobody would pin to a wall."""

from dataclasses import replace

from wordle_tree.game.rules import split
from wordle_tree.game.tree import Claim, Node, Tree

COARSE = frozenset(
    "booby booty fanny gipsy gypsy horny hussy prick pubic semen sissy sperm spunk wench".split()  # noqa: SIM905
)
"""Model-labelled. They were among the original answers, so they do not count as offensive."""


def without_coarse_probes(tree: Tree) -> Tree:
    """The tree with the best other second guess wherever a coarse word cannot be the answer."""
    game, opener = tree.game, tree.opener
    parts = split(opener, game.targets, game.feedback)
    branches = dict(tree.root.next)
    coarse = [t for t, node in branches.items() if node.guess in COARSE.difference(parts[t])]
    if not coarse:
        return tree
    from wordle_tree.search.solver import Solver

    start = Solver(game).start
    words = [word for word in game.vocabulary or game.guesses if word not in COARSE]
    for tiles in coarse:
        branches[tiles] = start.after(opener, tiles).rank(1, words=words)[0].tree.root
    return replace(tree, root=Node(opener, branches), claim=Claim())
