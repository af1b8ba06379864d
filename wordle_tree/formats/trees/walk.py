"""Going through a tree, or a part of it, with the words that reach each node."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wordle_tree.errors import InputError
from wordle_tree.game.rules import Move, split
from wordle_tree.game.tree import Node, Tree

_GREY_YELLOW_GREEN = str.maketrans("BYG", "012")


@dataclass(frozen=True)
class Stop:
    """A node, the moves that lead to it, the targets that fit them and the answers among those."""

    node: Node
    moves: tuple[Move, ...]
    targets: list[str]
    candidates: list[str]


def walk(tree: Tree, *, depth: int | None = None, branch: Sequence[str] = ()) -> Iterator[Stop]:
    """Each node before its children, which go by their tiles: grey, then yellow, then green.

    `branch` is the feedback that leads to the first node, and `depth` is how many levels to keep
    from there. Raises InputError if these keep nothing.
    """
    if depth is not None and depth < 1:
        raise InputError(f"a depth of {depth} keeps nothing; give 1 or more")
    answers = frozenset(tree.game.answers)

    def children(stop: Stop) -> dict[str, Stop]:
        node = stop.node
        parts = split(node.guess, stop.targets, tree.game.feedback)
        return {
            tiles: Stop(
                node.next[tiles],
                (*stop.moves, (node.guess, tiles)),
                parts[tiles],
                [word for word in parts[tiles] if word in answers],
            )
            for tiles in sorted(parts, key=lambda tiles: tiles.translate(_GREY_YELLOW_GREEN))
            if tiles in node.next
        }

    def visit(stop: Stop) -> Iterator[Stop]:
        yield stop
        if len(stop.moves) + 1 - len(branch) != depth:
            for child in children(stop).values():
                yield from visit(child)

    first = Stop(tree.root, (), list(tree.game.targets), list(tree.game.answers))
    for tiles in branch:
        choices = children(first)
        if tiles not in choices:
            some = ", ".join(list(choices)[:6])
            cure = f"try one such as {some}" if some else "the tree ends there"
            raise InputError(f"the tree has no branch {tiles} after {first.node.guess}; {cure}")
        first = choices[tiles]
    return visit(first)
