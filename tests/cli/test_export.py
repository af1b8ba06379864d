import json
import shutil
from dataclasses import replace

import networkx as nx
import pytest

from tests.page.samples import OPENING, PEGS, SAFE, data_in
from tests.tree.samples import FIXTURE, PETS, plain_tree
from wordle_tree.errors import InputError
from wordle_tree.export import export_tree
from wordle_tree.formats.trees.jsonfile import save_tree
from wordle_tree.formats.trees.load import load_tree
from wordle_tree.game.bundled import bundled_folder
from wordle_tree.game.tree import Node


@pytest.fixture(autouse=True)
def in_a_new_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("format", ["json", "leaderboard", "selby"])
def test_what_is_exported_loads_again(run_cli, format):
    assert run_cli("export", FIXTURE, "--format", format, "-o", "out")[:2] == (0, "")
    assert load_tree("out").root == PETS.root


@pytest.mark.parametrize(("name", "start"), [("a.html", "<!doctype html>"), ("a.DOT", "digraph")])
def test_the_extension_names_the_format(run_cli, tmp_path, name, start):
    assert run_cli("export", FIXTURE, "-o", name).code == 0
    assert (tmp_path / name).read_text(encoding="utf-8").startswith(start)


@pytest.mark.parametrize(
    ("options", "guesses"),
    [
        (["--depth", 2], {"cat", "dog", "bar", "cot"}),
        (["--branch", ".gg"], {"bar", "bat", "rat"}),
        (["--branch", "BGG,BGY"], {"rat"}),
        (["--branch", "022", "--branch", "🟩🟩⬛"], {"bat"}),
    ],
)
def test_a_graph_can_be_limited(run_cli, options, guesses):
    assert run_cli("export", FIXTURE, "-o", "a.graphml", *options).code == 0
    assert {guess for _, guess in nx.read_graphml("a.graphml").nodes(data="guess")} == guesses


def test_options_give_a_line_format_its_rules(run_cli):
    export_tree(plain_tree(["bat", "cat"]), "lines.txt", "leaderboard")
    assert run_cli("export", "lines.txt", "-o", "a.json", "--mode", "hard").code == 0
    assert load_tree("a.json").game.mode == "hard"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ([FIXTURE, "-o", "a.txt"], "add --format"),
        ([FIXTURE, "-o", "a.html", "--depth", 2], "for dot, graphml and sheet"),
        ([FIXTURE, "-o", "a.dot", "--branch", "YYY"], "no branch YYY"),
        (["broken.json", "-o", "a.html"], "not valid"),
        (["broken.json", "-o", "a.tree"], "not valid"),
        (["broken.json", "-o", "./broken.json", "--format", "dot"], "inputs"),
        ([FIXTURE, "broken.json", "-o", "broken.json", "--format", "html"], "inputs"),
        ([FIXTURE, "--weights", "broken.json", "-o", "broken.json"], "inputs"),
        ([FIXTURE, "broken.json", "-o", "a.html"], "not valid"),
        (["broken.json", "-o", "a.csv"], "not valid"),
        ([FIXTURE, FIXTURE, "-o", "a.dot"], "only html and app hold several"),
        ([FIXTURE, "original-salet", "-o", "a.html"], "different lengths"),
        ([FIXTURE, "--format", "sheet", "--depth", 3, "-o", "a.html"], ".csv"),
        ([FIXTURE, "--format", "app", "-o", "-"], "name a folder"),
        ([FIXTURE, "--format", "app", "-o", "broken.json"], "name a folder"),
        ([FIXTURE, "--format", "sheet", "-o", "sheet.pdf"], "print it to PDF"),
        ([FIXTURE, "-o", "sheet.PDF"], "print it to PDF"),
        (["--mode", "hard", "-o", "a.html"], "need a tree"),
    ],
)
def test_a_refusal_is_one_line_and_writes_nothing(run_cli, tmp_path, arguments, message):
    broken = replace(PETS, root=Node("cat"))
    save_tree(broken, "broken.json")
    code, _, stderr = run_cli("export", *arguments)
    assert (code, len(stderr.splitlines())) == (2, 1)
    assert message in stderr
    assert [load_tree(path) for path in tmp_path.iterdir()] == [broken]


def test_a_word_that_would_not_read_back_is_refused():
    with pytest.raises(InputError, match="cannot hold the word 'a,b'"):
        export_tree(plain_tree(["a,b"]), "out", "leaderboard")


def test_a_bundled_trees_own_file_is_not_overwritten(run_cli, monkeypatch, tmp_path):
    shutil.copytree(bundled_folder("trees"), "trees")
    monkeypatch.setattr(
        "wordle_tree.formats.trees.bundled.bundled_folder", lambda name: tmp_path / name
    )
    arguments = ("original-salet", "--format", "dot", "-o", "trees/original-salet.json")
    code, _, stderr = run_cli("export", *arguments)
    assert code == 2 and "overwritten" in stderr


@pytest.mark.parametrize("name", ["a.html", "app/"])
def test_a_pegs_tree_is_refused_for_the_page_in_one_line(run_cli, tmp_path, name):
    save_tree(PEGS, "pegs.json")
    code, _, stderr = run_cli("export", "pegs.json", "-o", name)
    assert (code, len(stderr.splitlines())) == (2, 1) and "pegs" in stderr
    assert not (tmp_path / name).exists()


@pytest.mark.parametrize("tree", [OPENING, SAFE, PEGS], ids=["opening", "safe", "pegs"])
@pytest.mark.parametrize("format", ["json", "leaderboard", "selby"])
def test_every_kind_of_tree_survives_a_file(tree, format):
    export_tree(tree, "out", format)
    assert load_tree("out", tree.game).root == tree.root


def test_a_branch_of_pegs_is_taken_in_any_order(tmp_path):
    export_tree(PEGS, "a.graphml", "graphml", branch=["BG"])
    assert list(nx.read_graphml("a.graphml")) == ["root.GB", "root.GB.YY"]


def test_the_app_replaces_itself_but_no_other_site(run_cli, tmp_path):
    for _ in range(2):
        assert run_cli("export", FIXTURE, "-o", "app/").code == 0
    (tmp_path / "app" / "index.html").write_text("my home page")
    code, _, stderr = run_cli("export", FIXTURE, "-o", "app/")
    assert code == 2 and "choose another folder" in stderr
    assert (tmp_path / "app" / "index.html").read_text() == "my home page"


def test_the_default_page_has_the_bundled_trees_and_their_notice(run_cli, tmp_path):
    assert run_cli("export", "-o", "a.html").code == 0
    page = (tmp_path / "a.html").read_text(encoding="utf-8")
    rules = [(tree["mode"], tree["words"], tree["safe"]) for tree in data_in(page)["trees"]]
    assert rules[0] == ("normal", "clean", False)
    assert {
        ("hard", "clean", False),
        ("normal", "familiar", False),
        ("normal", "clean", True),
    } < set(rules)
    assert len(page.encode()) < 1_800_000  # With a history, it must still be under 2 MB.
    assert "CC BY-SA 4.0" in page and "Robyn Speer" in page


def test_the_licences_travel_with_the_bundled_words_only(tmp_path):
    export_tree(plain_tree(["crane", "moist"]), "english.html", "html")
    export_tree(PETS, "pets.html", "html")
    english, pets = (each.read_text(encoding="utf-8") for each in sorted(tmp_path.glob("*.html")))
    for part in ("CC BY-SA 4.0", "CatchemAl", "Permission is hereby granted", "Kevin Atkinson"):
        assert part in english
    assert "Permission to use, copy, modify, distribute and sell these word" in english
    assert "CC BY-SA" not in pets


def test_the_default_sheet_has_no_coarse_probe(run_cli, tmp_path):
    assert run_cli("export", "--format", "sheet", "-o", "a.html").code == 0
    sheet = (tmp_path / "a.html").read_text(encoding="utf-8")
    assert "PRICK" not in sheet and "3.58 guesses on average and 6 at worst" in sheet


@pytest.fixture
def past(tmp_path):
    """A tree of real words, and a history in which CRANE is the answer of 2024-01-03."""
    save_tree(plain_tree(["cigar", "crane", "moist", "rebut"]), "tree.json")
    lines = ["2024-01-01 cigar\n", "2024-01-02 rebut\n", "2024-01-03 crane\n", "2024-01-04 moist\n"]
    (tmp_path / "all.txt").write_text("".join(lines))
    (tmp_path / "past.txt").write_text("".join(lines[:2]))


def test_a_page_holds_nothing_of_its_own_day_or_a_later_one(run_cli, tmp_path, past):
    for name in ("all", "past"):
        options = ("--history", f"{name}.txt", "--date", "2024-01-03", "-o", f"{name}.html")
        assert "weighed the answers for 2024-01-03" in run_cli("export", "tree.json", *options)[2]
    page = (tmp_path / "all.html").read_text(encoding="utf-8")
    assert page == (tmp_path / "past.html").read_text(encoding="utf-8")
    assert data_in(page)["day"]["known"] == ["2024-01-01", "2024-01-02"]


def test_a_sheet_for_a_history_names_its_day(run_cli, tmp_path, past):
    options = ("--history", "past.txt", "--date", "2024-01-03", "--format", "sheet", "-o", "a.html")
    for _ in range(2):  # The second reads the tree that the first kept.
        assert run_cli("export", "tree.json", *options).code == 0
        assert "weighed for 2024-01-03" in (tmp_path / "a.html").read_text(encoding="utf-8")


def test_a_named_tree_is_built_again_for_the_day_and_only_when_asked(run_cli, past):
    assert run_cli("history", "import", "past.txt").code == 0
    assert run_cli("export", "tree.json", "-o", "same.json").code == 0
    assert load_tree("same.json") == load_tree("tree.json")
    assert run_cli("export", "tree.json", "--date", "2024-01-03", "-o", "day.json").code == 0
    tree = load_tree("day.json")
    assert tree.game.weights and (tree.opener, tree.claim.status) == ("cigar", "optimal")


@pytest.mark.slow
def test_the_default_page_takes_the_kept_history_as_next_does(run_cli, tmp_path, past):
    assert run_cli("history", "import", "past.txt").code == 0
    assert "weighed the answers" in run_cli("export", "-o", "a.html").stderr
    page = (tmp_path / "a.html").read_bytes()
    opener = json.loads(run_cli("next", "--json").stdout)["guess"]
    assert data_in(page.decode())["day"]["tree"]["root"][0] == opener and len(page) < 2_000_000
    assert run_cli("export", "--no-history", "-o", "a.html").code == 0
    assert data_in((tmp_path / "a.html").read_text(encoding="utf-8"))["day"] is None
