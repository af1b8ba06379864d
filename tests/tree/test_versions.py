"""Files of the newest version, and familiar ones from release 2, when any answer was a probe."""

import shutil
from dataclasses import replace
from pathlib import Path

from wordle_tree import (
    load_game,
    load_tree,
    rank_openers,
    verify_optimal,
    verify_proof,
    verify_tree,
)
from wordle_tree.formats.trees.jsonfile import to_json

FIXTURES = Path(__file__).parent.parent / "fixtures"
WORDS = "batch catch hatch latch match patch chelp"


def test_a_version_3_tree_and_proof_open_whole():
    path = FIXTURES / "tree-version-3.json"
    tree = load_tree(path)
    assert (tree.claim.within, tree.game.candidates_only) == (2, ("chelp",))
    assert (verify_tree(tree).valid, to_json(tree)) == (True, path.read_text())
    verdict = verify_proof(FIXTURES / "proof-version-3.proof")
    assert (verdict.valid, verdict.game) == (True, tree.game)


def test_a_version_4_tree_opens_whole():
    path = FIXTURES / "tree-version-4.json"
    tree = load_tree(path)
    assert (tree.claim.aim.wins, tree.claim.aim.loss) == ((10, 2.5, 1 / 3), -1)
    assert [(rule.when, rule.guess) for rule in tree.claim.rules] == [
        ("C lit", "cot"),
        ("otherwise", "dog"),
    ]
    assert to_json(tree) == path.read_text()


def test_release_2s_familiar_tree_keeps_its_own_rule():
    tree = load_tree(FIXTURES / "tree-release-2-familiar.json")
    assert verify_tree(tree).valid
    stricter = replace(tree, game=replace(tree.game, candidates_only=("chelp",)))
    assert "only where it may be the answer" in verify_tree(stricter).problems[0]
    assert not verify_optimal(tree, FIXTURES / "proof-version-3.proof").proved_optimal


def test_release_2s_familiar_checkpoint_gives_only_bounds(tmp_path):
    game = load_game(answers=WORDS.split(), guesses="answers", vocabulary="familiar")
    kept = shutil.copy(FIXTURES / "checkpoint-release-2-familiar.txt", tmp_path)
    fresh = rank_openers(game, top=None)
    assert fresh != rank_openers(replace(game, candidates_only=()), top=None)
    assert rank_openers(game, top=None, checkpoint=kept) == fresh
    assert rank_openers(game, top=None, checkpoint=kept, time_limit=0) == fresh
