import json
import subprocess
import sys
from dataclasses import replace

import pytest

from tests.tree.samples import CODES, FIXTURE, FIXTURE_2, PETS, random_tree
from wordle_tree.errors import InputError
from wordle_tree.formats.trees.jsonfile import from_json, save_tree, to_json
from wordle_tree.formats.trees.load import load_tree
from wordle_tree.game.tree import Claim, Node

TEXT = FIXTURE.read_text(encoding="utf-8")


def test_a_version_1_file_still_opens():
    assert load_tree(FIXTURE) == PETS


def test_equal_trees_give_the_same_bytes(tmp_path):
    backwards = Node("cat", dict(reversed(PETS.root.next.items())))
    save_tree(replace(PETS, root=backwards), tmp_path / "tree.json")
    assert (tmp_path / "tree.json").read_text() == TEXT.replace('"version":1', '"version":3')


@pytest.mark.parametrize("seed", range(20))
def test_round_trip(seed):
    tree = random_tree(seed)
    assert from_json(to_json(tree)) == tree
    assert "weights" not in json.loads(to_json(tree))["game"]


def test_another_tools_spelling_is_the_same_tree():
    document = json.loads(TEXT)
    game = document["game"]
    game["answers"] = [word.upper() for word in reversed(game["answers"])]
    game["weights"] = [float(weight) for weight in reversed(game["weights"])]
    game["guesses"] = [*reversed(game["guesses"]), "cat"]
    document["root"]["guess"] = "CAT"
    document["root"]["next"]["BBB"]["next"] = {}
    document["comment"] = "an unknown key"
    assert from_json(json.dumps(document, indent=4, sort_keys=True)) == PETS


def test_the_result_block_is_optional():
    document = json.loads(TEXT)
    del document["result"]
    assert from_json(json.dumps(document)).claim == Claim()


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"version":1', '"version":5', "version 5.*upgrade"),
        ('"version":1', '"version":true', '"version" must be'),
        ('"wordle-tree"', '"other"', "not a tree"),
        ('"GBG"', '"BBB"', "'BBB' appears twice"),
        ('"GBG"', '"GGG"', "not all G"),
        ('"GBG"', '"GXG"', "branch 'GXG'"),
        ('"GBG"', '"GB"', "branch 'GB'"),
        ('{"guess":"rat"}', "null", "node after BGG BGY"),
        ('"guess":"rat"', '"guess":"rats"', "'rats'.*3 letters"),
        ('"guess":"rat"', '"guess":"\\u001b[m"', "not a word"),
        ('"guess":"rat"', '"guess":"ra\\ud800"', "not a word"),
        ('"guess":"rat"', '"guess":"rat","next":[]', '"next" of'),
        ('"normal"', '"easy"', "normal, hard, strict"),
        ('"pets"', '"a\\nb"', "cannot be printed"),
        ('"max_guesses":6', '"max_guesses":0', "from 1 to 64"),
        ('"total":11', '"total":NaN', '"total" must be'),
        pytest.param('"total":11', '"total":' + "1" * 5000, "too many digits", id="digits"),
        ('"weights":[\n1', '"weights":[\n-1', "a weight must be"),
        ('"weights":[\n1,', '"weights":[', "4 weights for 5"),
        ('"answers":[\n"bat"', '"answers":[\n"cat"', "lists 'cat' twice"),
        ('"answers":[\n"bat"', '"answers":[\n7', "not a word"),
        ('"bar","bat"', '"bar"', "lacks 'bat'"),
    ],
)
def test_an_edited_file_is_refused(old, new, message):
    assert old in TEXT
    with pytest.raises(InputError, match=message):
        from_json(TEXT.replace(old, new))


def test_a_version_2_file_opens_and_is_written_alike():
    assert load_tree(FIXTURE_2) == CODES
    assert to_json(CODES) == FIXTURE_2.read_text().replace('"version":2', '"version":3')


@pytest.mark.parametrize(
    ("rules", "claim"),
    [
        ({}, {"scope": "all"}),
        ({}, {"opening": ("cat", "dog")}),
        ({"safe": True}, {}),
        ({"vocabulary": PETS.game.answers}, {}),
        ({"vocabulary": PETS.game.guesses}, {"scope": "all"}),
    ],
)
def test_each_rule_and_claim_is_kept(rules, claim):
    tree = replace(PETS, game=replace(PETS.game, **rules), claim=replace(PETS.claim, **claim))
    assert from_json(to_json(tree)) == tree


def test_accented_spellings_are_kept():
    text = to_json(replace(PETS, game=replace(PETS.game, spellings=("bät", "côt"))))
    assert from_json(text).game.spellings == ("bät", "côt")


def test_a_vocabulary_is_written_the_shorter_way():
    game = replace(CODES.game, vocabulary=CODES.game.guesses[:-1])
    text = to_json(replace(CODES, game=game))
    assert json.loads(text)["game"]["vocabulary"] == {"guesses_but": ["33"]}
    assert from_json(text).game == game


def test_in_version_1_the_new_keys_are_another_programs_own():
    document = json.loads(TEXT)
    document["game"] |= {"safe": "yes", "vocabulary": "english", "feedback": "colours"}
    document["result"] |= {"scope": 3, "opening": "cat"}
    assert from_json(json.dumps(document)) == PETS


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ('"safe":true', '"safe":1', "true or false"),
        ('"pegs"', '"dots"', "tiles or pegs"),
        ('"normal"', '"hard"', "cannot be played in hard mode"),
        ('"GB"', '"BG"', "in the order G, Y, B"),
        ('["33","12"]', '["33","33"]', "all different"),
        ('["33","12"]', '["33"]', "two or more"),
        ('["33","12"]', '["33",7]', "not a word"),
        ('"opening"', '"scope":"all","opening"', "cannot have the scope"),
        ('"answers_and"', '"words"', "either"),
        ('"answers_and":[', '"answers_and":["99",', "not among the guesses"),
        ('"answers_and":[', '"guesses_but":["12",', "may always be advised"),
    ],
)
def test_an_edited_version_2_file_is_refused(old, new, message):
    assert old in to_json(CODES)
    with pytest.raises(InputError, match=message):
        from_json(to_json(CODES).replace(old, new))


def test_a_file_cut_anywhere_is_refused():
    for end in range(len(TEXT.rstrip())):
        with pytest.raises(InputError, match="cut short"):
            from_json(TEXT[:end])


@pytest.mark.parametrize("depth", [64, 200_000])
def test_endless_nesting_is_refused(depth):
    nested = '{"guess":"bar","next":{"BBB":' * depth + '{"guess":"dog"}' + "}}" * depth
    with pytest.raises(InputError, match="deeper than the limit of 64"):
        from_json(TEXT.replace('{"guess":"dog"}', nested))


def test_loading_imports_nothing_heavy():
    script = (
        "import sys; from wordle_tree.formats.trees.load import load_tree; load_tree(sys.argv[1]);"
        "print(sorted({'numpy', 'numba', 'networkx', 'rich'} & set(sys.modules)))"
    )
    printed = subprocess.check_output([sys.executable, "-c", script, FIXTURE], text=True)
    assert printed.strip() == "[]"
