"""A tree as a networkx graph, and that graph as GraphML or DOT."""

import re
from collections.abc import Iterator, Sequence
from io import BytesIO
from typing import TYPE_CHECKING

from wordle_tree.game.rules import Feedback
from wordle_tree.game.tree import Stop, Tree, paths_below, walk

if TYPE_CHECKING:
    import networkx as nx

_ROOT = "root"


def to_networkx(
    tree: Tree, *, depth: int | None = None, branch: Sequence[str] = ()
) -> "nx.DiGraph[str]":
    """The positions of the tree, named by the feedback that leads to them: "root/BBBBB/BYBBB".

    A node has `guess`, `candidates` (a count), `expected` (the mean guesses still needed, this
    one included), `probe` and `turn` (1 for the opener). An edge has `feedback`. In a safe
    game a node also has `targets`, the number of legal words that fit.

    `branch` is the feedback, such as ["BBBBB", "BYBBB"], that leads to the first node to keep,
    and `depth` is how many levels to keep from there. The figures are those of the whole tree.
    """
    import networkx as nx

    graph: nx.DiGraph[str] = nx.DiGraph()
    weights = tree.game.weight_by_answer()
    for stop in walk(tree, depth=depth, branch=branch):
        route = [_ROOT, *(tiles for _, tiles in stop.moves)]
        name = "/".join(route)
        graph.add_node(
            name,
            guess=stop.node.guess,
            candidates=len(stop.candidates),
            expected=_expected(stop, weights, tree.game.feedback),
            probe=stop.node.guess not in stop.targets,
            turn=len(route),
            **({"targets": len(stop.targets)} if tree.game.safe else {}),
        )
        if len(stop.moves) > len(branch):
            graph.add_edge("/".join(route[:-1]), name, feedback=route[-1])
    return graph


def _expected(stop: Stop, weights: dict[str, int], rule: Feedback) -> float:
    """The weighted mean, or the plain mean where no candidate has any weight."""
    paths = paths_below(stop.node, stop.candidates or stop.targets, rule)
    games = [(len(path), weights.get(path[-1], 0)) for path in paths]
    if weight := sum(weight for _, weight in games):
        return sum(count * weight for count, weight in games) / weight
    return sum(count for count, _ in games) / max(1, len(games))


def to_graphml(graph: "nx.DiGraph[str]") -> str:
    """A graph from `to_networkx` as GraphML, whose schema allows no slash in a node's name."""
    import networkx as nx

    renamed = nx.relabel_nodes(graph, {name: name.replace("/", ".") for name in graph})
    written = BytesIO()
    # Plain write_graphml gives other bytes where lxml happens to be installed.
    nx.write_graphml_xml(renamed, written, named_key_ids=True)
    # networkx writes a boolean as Python does, but XML Schema has it in lower case.
    return re.sub(r'key="probe">\w+', lambda found: found[0].lower(), written.getvalue().decode())


def to_dot(graph: "nx.DiGraph[str]") -> str:
    """A graph from `to_networkx` for Graphviz, drawn left to right with probes dashed."""
    return "\n".join(_dot_lines(graph)) + "\n"


def _dot_lines(graph: "nx.DiGraph[str]") -> Iterator[str]:
    yield "digraph tree {"
    yield "  graph [rankdir=LR, nodesep=0.12, ranksep=0.7];"
    yield '  node [shape=box, style="rounded,filled", fillcolor="#e3f1e4", fontname=Helvetica];'
    yield '  edge [color="#777777", fontname=Courier, fontsize=11, arrowsize=0.6, tailport=e];'
    for name, node in graph.nodes(data=True):
        label = _escaped(node["guess"])
        others = node.get("targets", node["candidates"]) - node["candidates"]
        if node["candidates"] + others > 1 or node["probe"]:
            left = f"{node['candidates']:,}" + (f" + {others:,}" if others else "")
            label += f"\\n{left} left, {node['expected']:.2f} to go"
        style = ', style="rounded,dashed"' if node["probe"] else ""
        yield f'  "{_escaped(name)}" [label="{label}"{style}];'
    for parent, child, edge in graph.edges(data=True):
        label = _escaped(edge["feedback"])
        yield f'  "{_escaped(parent)}" -> "{_escaped(child)}" [label="{label}"];'
    yield "}"


def _escaped(text: str) -> str:
    """Graphviz reads backslash escapes and HTML entities even inside a quoted label."""
    return text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;")
