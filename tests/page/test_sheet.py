import csv
import io
import itertools
import re

import pytest

from tests.page.samples import OPENING, PEGS, RUDE, SAFE, tree_with_a_rude_probe
from tests.tree.samples import PETS, plain_tree
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.model import Game
from wordle_tree.game.rules import feedback
from wordle_tree.game.tree import Node, Tree
from wordle_tree.page.sheet import to_csv_sheet, to_sheet
from wordle_tree.search.solver import build_tree


def cells(text):
    return list(csv.reader(io.StringIO(text)))


def tree_with_every_feedback(opener):
    """One answer for each feedback that the opener can get, in the widest letters."""
    words = map("".join, itertools.product("w" + opener, repeat=len(opener)))
    answers = {feedback(opener, word): word for word in words}
    leaves = {tiles: Node(word) for tiles, word in answers.items() if word != opener}
    listed = tuple(sorted(answers.values()))
    return Tree(Game("full", listed, listed), Node(opener, leaves))


def test_csv_has_a_row_for_each_position_down_to_the_depth():
    assert to_csv_sheet(PETS).splitlines() == [
        "guess_1,feedback_1,play,candidates",
        ",,cat,5",
        "cat,BBB,dog,1",
        "cat,BGG,bar,2",
        "cat,GBG,cot,1",
    ]
    assert cells(to_csv_sheet(PETS, depth=1)) == [["play", "candidates"], ["cat", "5"]]
    assert ["cat", "BGG", "bar", "GGB", "bat", "1"] in cells(to_csv_sheet(PETS, depth=3))
    assert cells(to_csv_sheet(PETS, branch=["BGG"]))[1:3] == [
        ["cat", "BGG", "", "", "bar", "2"],
        ["cat", "BGG", "bar", "BGY", "rat", "1"],
    ]


def test_csv_covers_openings_unlisted_words_and_pegs():
    assert ["cow", "GBB", "dog", "BBB", "cat", "1"] in cells(to_csv_sheet(OPENING))
    assert ["cat", "GBB", "cow", "0"] in cells(to_csv_sheet(SAFE))
    assert ["11", "GB", "12", "2"] in cells(to_csv_sheet(PEGS))


def entries_of(sheet):
    """The tiles and the word of each entry."""
    return [
        ("".join(re.findall(r'class="([BYG])"', entry)), re.search("<b>(.*)</b>", entry)[1])
        for entry in re.findall("<li.*</li>", sheet)
    ]


def test_the_sheet_for_two_fixed_words_gives_the_third_guess():
    sheet = to_sheet(OPENING)
    assert "Open with COW, then DOG" in sheet and entries_of(sheet) == [("GBBBBB", "CAT")]
    assert entries_of(to_sheet(OPENING, ["GBB"])) == [("BBB", "CAT")]


@pytest.mark.slow
def test_a_long_opening_runs_over_several_pages(open_page):
    words = ["".join(each) for each in itertools.product("abcd", repeat=5)]
    tree = build_tree(load_game(answers=words, guesses=words), ["aabbc", "ccdda"], lookahead=1).tree
    page = open_page(tree, format="sheet")
    thirds = {tuple(feedback(g, p[-1]) for g in p[:2]) for p in tree.paths.values() if len(p) > 2}
    assert page.locator("li").count() == len(thirds)
    assert page.locator("ol").first.evaluate("(list) => list.scrollWidth <= list.clientWidth")
    pages = len(re.findall(rb"/Type /Page\b", page.pdf(format="Letter")))
    assert pages == page.locator("ol").count() > 1


def test_words_stay_text():
    tree = plain_tree(["=1+2", "@<b>"])
    assert cells(to_csv_sheet(tree))[2] == ["'=1+2", "BBBB", "'@<b>", "1"]
    assert "<b>@&lt;B&gt;</b>" in to_sheet(tree)


def test_an_offensive_word_is_hidden():
    tree = tree_with_a_rude_probe()
    for text in (to_sheet(tree), to_sheet(tree, ["BBBBB"]), to_csv_sheet(tree, depth=3)):
        assert RUDE not in re.sub("<.*?>", "", text).lower() and "•••••" in text


def test_too_much_for_one_page_runs_over_several():
    tree = plain_tree(map("".join, itertools.product("ab", repeat=10)))
    sheet = to_sheet(tree)
    assert len(entries_of(sheet)) == len(tree.root.next) and sheet.count("<ol>") > 1


def test_a_sheet_has_one_case():
    assert entries_of(to_sheet(plain_tree(["abeja", "cañon", "perro"]))) == [
        ("BBYBB", "PERRO"),
        ("YBBBB", "CAÑON"),
    ]
    assert {word for _, word in entries_of(to_sheet(plain_tree(["abs", "maß", "mus"])))} == {
        "maß",
        "mus",
    }


def test_every_feedback_prints_in_order_on_one_page(open_page):
    tree = tree_with_every_feedback("mnogq")
    page = open_page(tree, format="sheet")
    entries = page.evaluate(
        """() => [...document.querySelectorAll("li")].map((entry) => [
            [...entry.querySelectorAll("i")].map((tile) => tile.className).join(""),
            entry.querySelector("b").textContent.toLowerCase(),
        ])"""
    )
    in_order = map("".join, itertools.product("BYG", repeat=5))
    branches = tree.root.next
    assert entries == [[tiles, branches[tiles].guess] for tiles in in_order if tiles in branches]
    assert len(entries) == 237
    assert page.locator("ol").evaluate("(list) => list.scrollWidth <= list.clientWidth")
    for paper in ("A4", "Letter"):
        assert len(re.findall(rb"/Type /Page\b", page.pdf(format=paper))) == 1
