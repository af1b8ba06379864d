import random
from dataclasses import replace

import pytest

from tests.tree.samples import PETS, plain_tree, random_tree
from wordle_tree.check.replay import verify_tree
from wordle_tree.errors import InputError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.trees.jsonfile import to_json
from wordle_tree.formats.trees.lines import to_leaderboard, to_selby
from wordle_tree.formats.trees.load import for_game, load_tree
from wordle_tree.game.tree import Claim, Node, Tree

LEADERBOARD = "cat,bar,bat\ncat\ncat,cot\ncat,dog\ncat,bar,rat\n"
SELBY = """\
cat BBB1 dog GGG2
    BGG1 bar BGY2 rat GGG3
             GGB2 bat GGG3
    GBG1 cot GGG2
    GGG1
"""


@pytest.fixture
def load(tmp_path):
    def load(text, game=None, encoding="utf-8"):
        (tmp_path / "tree").write_bytes(text.encode(encoding))
        return load_tree(tmp_path / "tree", game)

    return load


def test_the_line_formats_are_written_as_published():
    assert to_leaderboard(PETS) == LEADERBOARD
    assert to_selby(PETS) == SELBY


@pytest.mark.parametrize("write", [to_leaderboard, to_selby])
def test_round_trip(load, write):
    # The second tree is deep enough to number its feedback with two digits.
    deep = plain_tree(letter + "z" for letter in "abcdefghijkl")
    for tree in [PETS, deep, *map(random_tree, range(60))]:
        loaded = load(write(tree), tree.game)
        assert (loaded.game, loaded.root) == (tree.game, tree.root)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
@pytest.mark.parametrize(
    "text",
    [
        to_json(PETS).replace("\n", "\r\n"),
        LEADERBOARD.upper().replace("\n", "\r\n"),
        "# My tree\n\n" + LEADERBOARD.replace(",", ", ") * 2,
        "sep=;\n" + LEADERBOARD.replace(",", ";").replace("\n", ";;\n") + ";;\n",
        LEADERBOARD.replace(",", "\t").replace("cat", '"cat"'),
        SELBY.replace("    ", "\t").lower(),
        SELBY.replace("    GBG1", "cat GBG1").upper(),
    ],
)
def test_a_file_as_people_save_it_is_the_same_tree(load, text, encoding):
    assert load(text, encoding=encoding).root == PETS.root


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("\n", "empty"),
        ("cat\ndog\n", "a word list"),
        (LEADERBOARD + "cat,rat", r"after cat BGG, line 1 plays bar \(for bat\) but line 6"),
        (LEADERBOARD + "dog,cog", "as the opener"),
        (LEADERBOARD + "cat,do", "line 6 has 'do'"),
        (LEADERBOARD + "cat,dog,dog", "line 6 goes on after its answer"),
        ("Trees\n" + LEADERBOARD, "line 1 has 'trees'.*title"),
        ("// exported\n" + to_json(PETS), "JSON is cut short or broken at line 1"),
        ("cat," * 65, "limit of 64"),
        (SELBY[:-3], "line 5 does not end in a win"),
        (SELBY.replace("GBG1", "GYG1"), "line 4 has 'GYG1' after cat.*GBG1"),
        (SELBY.partition("\n")[2], "line 1 is numbered as if"),
    ],
)
def test_a_broken_file_is_refused_by_name(load, text, message):
    with pytest.raises(InputError, match=f"tree: .*{message}"):
        load(text)


def test_an_unknown_name_points_to_the_list():
    with pytest.raises(InputError, match="wordle-tree list"):
        load_tree("no-such-tree")


def test_a_file_without_lists_says_which_game_it_got(load):
    own = load(LEADERBOARD).game
    assert (own.answers, own.guesses) == (PETS.game.answers, PETS.game.guesses)
    assert "own 5 answers" in own.notes[0]
    bundled = load_game("nyt-2022")
    found = load(to_leaderboard(plain_tree(bundled.answers))).game
    assert found == bundled
    assert "nyt-2022" in found.notes[0]


def test_a_lost_line_does_not_make_a_smaller_game(load):
    lines = to_leaderboard(plain_tree(load_game("original").answers)).splitlines()
    tree = load("\n".join(lines[:-1]))
    assert "but for zonal" in tree.game.notes[0]
    assert "zonal" not in tree.paths
    assert tree.game.name == "original"


def test_another_game_drops_unused_branches_and_the_claim():
    tree = for_game(PETS, replace(PETS.game, answers=("bat", "cat"), weights=None))
    assert tree.claim == Claim()
    assert verify_tree(tree).valid
    assert "cot, dog, rat" in tree.game.notes[0]
    assert for_game(PETS, replace(PETS.game, mode="hard")).claim == Claim(total=11)
    with pytest.raises(InputError, match="3 letters"):
        for_game(PETS, load_game("original"))


@pytest.mark.parametrize(
    "text", [to_json(PETS), LEADERBOARD, SELBY], ids=["json", "lines", "selby"]
)
def test_a_garbled_file_is_refused_in_one_line_or_judged_correctly(load, text):
    chance = random.Random(0)
    pieces = [*'{}[]":,\n #-019BGYabtİ\0', "", "", "null", "true", "1e999", "[]", "{}", '""']
    refused = 0
    for _ in range(500):
        start = chance.randrange(len(text))
        garbled = text[:start] + chance.choice(pieces) + text[start + chance.choice([0, 1, 1, 5]) :]
        try:
            tree = load(garbled)
        except InputError as error:
            assert str(error).isprintable()
            refused += 1
        else:
            assert verify_tree(tree).total == tree.score.total
    assert 100 < refused < 500


@pytest.mark.parametrize(
    ("name", "mode", "total"),
    [("selby-salet.tree", "normal", 7920), ("selby-salet-hard.tree", "hard", 8122)],
)
def test_selbys_own_files(shared_data, name, mode, total):
    tree = load_tree(shared_data / name, load_game("original", mode=mode))
    verdict = verify_tree(tree)
    assert (verdict.valid, verdict.total) == (True, total)
    assert to_selby(tree) == (shared_data / name).read_text(encoding="utf-8")


def test_published_leaderboard_files(shared_data):
    verdict = verify_tree(load_tree(shared_data / "leaderboard-partial.txt"))
    assert (verdict.valid, verdict.answers, verdict.total) == (True, 100, 334)
    with pytest.raises(InputError, match=r"conflict.*line 64 plays aloof"):
        load_tree(shared_data / "leaderboard-conflict.txt")


@pytest.mark.parametrize(
    "text",
    [
        'export default {"guess":"cat","map":{"000":"dog","202":"cot","222":"cat"}}',
        '{"CAT":{"BBB":{"DOG":{}},"GBG":{"COT":{}}}}',
    ],
)
def test_another_programs_nested_tree_is_refused_with_the_formats_to_use(load, text):
    with pytest.raises(InputError, match=r"not a tree with .*give a leaderboard"):
        load(text)


@pytest.mark.parametrize("write", [to_leaderboard, to_selby])
def test_the_line_formats_keep_pegs_and_the_paths_of_a_safe_game(load, write):
    game = load_game(answers=["12", "21"], guesses=["13"], feedback="pegs", safe=True)
    tree = Tree(game, Node("12", {"GB": Node("13"), "YY": Node("21")}))
    assert load(write(tree), game).root == tree.root
    with pytest.raises(InputError, match="for pegs, not tiles"):
        for_game(tree, replace(game, feedback="tiles"))
