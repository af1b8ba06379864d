import re
import shutil
import subprocess
from xml.etree import ElementTree

import networkx as nx
import pytest

from tests.page.samples import PEGS, SAFE
from tests.tree.samples import PETS, plain_tree
from wordle_tree.errors import InputError
from wordle_tree.formats.trees.graph import to_dot, to_graphml, to_networkx

AWKWARD = ['a"b";', "\\N\\G\\", "&amp;", "<b>x>", "λόγος"]


def test_nodes_hold_the_guess_and_its_figures():
    graph = to_networkx(PETS)
    assert nx.is_arborescence(graph)
    assert len(graph) == 6
    root = {"guess": "cat", "candidates": 5, "expected": 1.7, "probe": False, "turn": 1}
    probe = {"guess": "bar", "candidates": 2, "expected": 2.0, "probe": True, "turn": 2}
    assert (graph.nodes["root"], graph.nodes["root/BGG"]) == (root, probe)
    assert graph.nodes["root/GBG"]["expected"] == 1  # Its only candidate has no weight.
    assert graph.edges["root", "root/BGG"] == {"feedback": "BGG"}


def test_depth_and_branch_keep_a_part_with_its_figures():
    assert dict(to_networkx(PETS, depth=1).nodes(data="expected")) == {"root": 1.7}
    assert len(to_networkx(PETS, depth=2)) == 4
    assert list(to_networkx(PETS, branch=["BGG"], depth=1)) == ["root/BGG"]
    assert list(to_networkx(PETS, branch=["BGG"])) == ["root/BGG", "root/BGG/BGY", "root/BGG/GGB"]
    with pytest.raises(InputError, match="no branch YYY after bar"):
        to_networkx(PETS, branch=["BGG", "YYY"])
    with pytest.raises(InputError, match="depth of 0"):
        to_networkx(PETS, depth=0)


@pytest.mark.parametrize("tree", [PETS, plain_tree(AWKWARD)])
def test_graphml_reads_back(tree):
    graph = to_networkx(tree)
    read = nx.parse_graphml(to_graphml(graph))
    read = nx.relabel_nodes(read, lambda name: name.replace(".", "/"))
    assert dict(read.nodes) == dict(graph.nodes)
    assert dict(read.edges) == dict(graph.edges)


def test_graphml_keeps_to_the_schemas_names_and_booleans():
    document = ElementTree.fromstring(to_graphml(to_networkx(PETS)))
    names = [node.get("id") for node in document.findall(".//{*}node")]
    assert "root.BGG.BGY" in names
    assert all(re.fullmatch(r"[\w.:-]+", name) for name in names)  # xs:NMTOKEN
    assert {data.text for data in document.findall(".//{*}data[@key='probe']")} == {"true", "false"}


def test_a_safe_trees_graph_reaches_the_unlisted_words():
    graph = to_networkx(SAFE)
    unlisted = {"guess": "cow", "candidates": 0, "expected": 1, "probe": False, "turn": 2}
    assert graph.nodes["root/GBB"] == unlisted | {"targets": 1}
    assert (graph.nodes["root"]["candidates"], graph.nodes["root"]["targets"]) == (2, 3)
    assert "2 + 1 left" in to_dot(graph)


def test_a_pegs_trees_graph_follows_the_pegs():
    assert dict(to_networkx(PEGS).nodes(data="candidates")) == {
        "root": 3,
        "root/GB": 2,
        "root/GB/YY": 1,
    }


@pytest.mark.skipif(not shutil.which("dot"), reason="needs Graphviz's dot")
def test_graphviz_draws_every_word_as_it_is():
    dot = to_dot(to_networkx(plain_tree(AWKWARD)))
    svg = ElementTree.fromstring(subprocess.check_output(["dot", "-Tsvg"], input=dot.encode()))
    assert {text.text for text in svg.findall(".//{*}text")} >= {*AWKWARD, "BBBBB"}
