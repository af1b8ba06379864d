import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from tests.tree.samples import PETS, plain_tree
from wordle_tree import rank_openers, verify_tree
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.trees import bundled
from wordle_tree.formats.trees.bundled import (
    bundled_trees,
    default_path,
    manifest,
    shipped_tree,
    shipped_trees,
    usual_opener,
)
from wordle_tree.formats.trees.jsonfile import save_tree
from wordle_tree.formats.trees.load import load_tree
from wordle_tree.game.bundled import bundled_folder
from wordle_tree.game.tree import Claim, Node, Tree
from wordle_tree.game.vocabulary import familiar_words, offensive_words


@pytest.fixture
def clone(tmp_path, monkeypatch):
    """A copy of the shipped trees, in the folder that `build` writes to."""
    folder = shutil.copytree(bundled_folder("trees"), tmp_path / "trees")
    monkeypatch.setattr(bundled, "bundled_folder", lambda name: folder)
    return folder


@pytest.mark.parametrize("row", manifest(), ids=lambda row: row.name)
def test_the_manifest_describes_each_file(row):
    game = load_game(row.game, mode=row.mode, vocabulary=row.vocabulary, safe=row.safe)
    tree = row.load()
    assert (tree.game, tree.opener, tree.score.total) == (game, row.opener, row.total)
    cost = row.total if row.within is None else len(tree.paths) - tree.won_by(row.within)
    assert (tree.claim.status, tree.claim.lower_bound, tree.claim.within) == (
        "optimal",
        cost,
        row.within,
    )
    assert shipped_tree(game, row.opener, row.within) == tree


def test_the_familiar_tree_opens_with_a_familiar_word_and_no_tree_of_nyt_offends():
    assert shipped_tree(load_game(vocabulary="familiar")).opener in familiar_words()
    for row in manifest():
        if row.game == "nyt":
            played = {word for path in row.load().paths.values() for word in path}
            assert offensive_words().isdisjoint(played)


def test_the_safe_tree_wins_every_legal_word_at_little_cost(run_cli):
    assert run_cli("verify", "nyt-safe", "--safe").code == 0
    assert run_cli("verify", "nyt-tarse", "--safe").code == 1
    safe, best = shipped_tree(load_game(safe=True)), shipped_tree(load_game())
    assert len(safe.target_paths) == 14855
    assert 0 < safe.score.mean - best.score.mean <= 0.06


def test_release_1s_names_remain():
    names = {
        "nyt-tarse",
        "nyt-hard-salet",
        "nyt-2022-tarse",
        "original-salet",
        "original-hard-salet",
    }
    assert names <= set(bundled_trees())


def test_a_tree_built_in_a_clone_is_not_shipped(clone):
    game, before = load_game("knuth"), bundled_trees()
    save_tree(Tree(game, Node("adieu"), Claim("optimal", total=1)), clone / "knuth-adieu.json")
    assert bundled_trees() == before
    assert shipped_tree(game) is shipped_tree(game, "adieu") is usual_opener(game) is None


def test_a_replaced_or_deleted_file_is_not_trusted(clone):
    game = load_game("original")
    assert shipped_tree(game).claim.scope == "all"
    save_tree(Tree(game, Node("salet"), Claim("optimal", total=1)), clone / "original-salet.json")
    assert shipped_tree(game) is None
    (clone / "original-salet.json").unlink()
    assert shipped_tree(game) is None


def test_a_tree_serves_only_its_own_game():
    game = load_game("original")
    assert shipped_tree(game, "crane") is None
    for change in (
        {"mode": "strict"},
        {"max_guesses": 5},
        {"safe": True},
        {"feedback": "pegs"},
        {"answers": game.answers[1:]},
        {"guesses": game.answers},
        {"weights": (2, *[1] * 2314)},
    ):
        assert shipped_trees(replace(game, **change)) == []


def test_a_wider_vocabularys_tree_serves_only_if_it_keeps_to_ours():
    game = load_game("original")
    played = {word for path in shipped_tree(game).paths.values() for word in path}
    enough = load_game("original", vocabulary=played)
    assert shipped_tree(enough).game == enough
    too_few = load_game("original", vocabulary=played - {max(played.difference(game.answers))})
    assert [row.name for row in shipped_trees(too_few)] == ["original-salet"]
    assert shipped_tree(too_few) is None


def test_a_variant_borrows_an_opener_that_it_may_advise():
    assert usual_opener(load_game("original", exclude=["cigar"], mode="strict")) == "salet"
    assert usual_opener(load_game("nyt", vocabulary="familiar", weights="usage")) == "slant"
    assert usual_opener(load_game("original", vocabulary=["about"])) is None
    assert usual_opener(load_game(safe=True, weights="usage")) == "carte"
    assert usual_opener(load_game(safe=True, vocabulary="familiar", weights="usage")) == "sprit"


@pytest.mark.parametrize(
    ("tree", "name"),
    [
        (plain_tree(["111/37=3"], max_guesses=6), "custom-111_37_3"),
        (plain_tree(["λόγος"], mode="hard", max_guesses=5), "custom-hard-limit5-λόγος"),
        (replace(PETS, claim=Claim(opening=("cat", "dog"))), "pets-weighted-cat-dog"),
        (replace(PETS, game=replace(PETS.game, safe=True)), "pets-safe-weighted-cat"),
        (replace(PETS, claim=Claim(objective="worst")), "pets-weighted-worst-cat"),
        (replace(PETS, game=replace(PETS.game, name="../a")), "___a-weighted-cat"),
    ],
)
def test_the_name_gives_every_setting_that_is_not_the_default(tree, name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert default_path(tree) == Path("trees", f"{name}.json")


def test_a_different_tree_is_never_replaced(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    other = replace(PETS, claim=replace(PETS.claim, lower_bound=15))
    for tree in (PETS, other, PETS, other):
        save_tree(tree, default_path(tree))
    saved = {path.stem: load_tree(path) for path in Path("trees").iterdir()}
    assert saved == {"pets-weighted-cat": PETS, "pets-weighted-cat-2": other}


@pytest.mark.parametrize(
    ("name", "lists", "rules", "total"),
    [("tarns", "original", ("normal", 6), 52762), ("hard-whomp", "nyt", ("hard", 7), 69893)],
)
def test_the_trees_for_every_legal_word_win_in_time(name, lists, rules, total):
    tree = load_tree(bundled_folder("trees") / "every-word" / f"{name}.json")
    assert tree.game.answers == tree.game.guesses == load_game(lists).guesses
    assert (tree.game.mode, tree.game.max_guesses) == rules
    verdict = verify_tree(tree)
    assert (verdict.problems, verdict.misses, verdict.total) == ((), 0, total)


@pytest.mark.slow
@pytest.mark.parametrize(
    "name",
    [
        "nyt-familiar-slant",
        "nyt-safe-familiar-sprit",
        "nyt-within3-tarse",
        "original-within3-trace",
    ],
)
def test_no_opener_beats_these_trees(name):
    tree = load_tree(name)
    (best,) = rank_openers(tree.game, top=1, within=tree.claim.within)
    assert (best.word, tree.claim.scope) == (tree.opener, "all")
