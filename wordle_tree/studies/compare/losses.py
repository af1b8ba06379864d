"""Where one tree falls behind another."""

from collections.abc import Iterator

from wordle_tree.game.rules import Move, is_win, split
from wordle_tree.game.tree import Node, Tree
from wordle_tree.studies.compare.result import Loss


def losses_against(tree: Tree, optimal: Tree) -> list[Loss]:
    """Every position where the trees first differ, costliest first. Their gaps sum to the whole.

    Both trees must solve every answer of the same game.
    """
    weights = tree.game.weight_by_answer()
    whole_weight = sum(weights.values())

    def below(
        node: Node, best: Node, candidates: list[str], moves: tuple[Move, ...]
    ) -> Iterator[Loss]:
        if node.guess != best.guess:
            extra = {word: len(tree.paths[word]) - len(optimal.paths[word]) for word in candidates}
            gap = sum(weights[word] * count for word, count in extra.items()) / whole_weight
            yield Loss(moves, len(candidates), node.guess, best.guess, sum(extra.values()), gap)
            return
        for tiles, part in split(node.guess, candidates, tree.game.feedback).items():
            if not is_win(tiles):
                after = (*moves, (node.guess, tiles))
                yield from below(node.next[tiles], best.next[tiles], part, after)

    found = below(tree.root, optimal.root, list(tree.game.answers), ())
    return sorted(found, key=lambda loss: (-loss.gap, loss.moves))
