import random
from dataclasses import replace

import pytest

from tests.tree.samples import CODES, PETS, plain_tree, random_tree
from wordle_tree.check.replay import playing_faults, verify_tree
from wordle_tree.game.model import Game
from wordle_tree.game.rules import feedback, is_legal
from wordle_tree.game.tree import Claim, Node, Tree, lost_words


def with_rules(**rules):
    return replace(PETS, game=replace(PETS.game, **rules))


def with_branches(**branches):
    merged = {tiles: node for tiles, node in {**PETS.root.next, **branches}.items() if node}
    return replace(PETS, root=Node("cat", merged))


def accepts(mode, first, tiles, second, answer):
    """Whether a tree that plays these three words passes."""
    game = Game("three", (answer,), (first, second, answer), mode)
    last = {} if second == answer else {feedback(second, answer): Node(answer)}
    return verify_tree(Tree(game, Node(first, {tiles: Node(second, last)}))).valid


def test_a_valid_tree_and_its_figures():
    verdict = verify_tree(PETS)
    assert (verdict.valid, verdict.problems, verdict.failing) == (True, (), ())
    assert (verdict.answers, verdict.total, verdict.worst, verdict.mean) == (5, 11, 3, 1.7)
    assert verdict.histogram == {1: 1, 2: 2, 3: 2}
    assert (verdict.proved_optimal, verdict.proof_scope, verdict.bundled_game) == (
        False,
        None,
        None,
    )


@pytest.mark.parametrize("seed", range(40))
def test_the_replay_agrees_with_the_trees_own_score(seed):
    tree = random_tree(seed)
    verdict = verify_tree(tree)
    assert (verdict.valid, verdict.histogram) == (True, tree.score.histogram)


@pytest.mark.parametrize(
    ("tree", "problem", "failing"),
    [
        (with_branches(BBB=None), "after cat BBB, the next guess is missing for dog", ("dog",)),
        (with_branches(BBB=Node("cot")), "after cat BBB cot BGB, the next", ("dog",)),
        (with_branches(BBB=Node("dogs")), "dogs is not an allowed guess", ("dog",)),
        (with_branches(YYY=Node("dog")), "no answer reaches the branch after cat YYY", ()),
        (with_rules(guesses=PETS.game.answers), "bar is not an allowed", ("bat", "rat")),
        (with_rules(mode="hard"), "bar is illegal in hard mode", ("bat", "rat")),
        (with_rules(max_guesses=2), "more than 2 guesses are needed for bat, rat", ("bat", "rat")),
    ],
)
def test_a_fault_is_named_with_its_answers(tree, problem, failing):
    verdict = verify_tree(tree)
    assert (verdict.valid, verdict.failing) == (False, failing)
    [found] = verdict.problems
    assert problem in found


@pytest.mark.parametrize(
    ("first", "tiles", "second", "answer", "hard"),
    [
        ("cecum", "GBYBB", "candy", "catch", False),
        ("alley", "BYYBB", "slows", "skill", False),
        ("tarse", "BGBBY", "pagle", "label", True),
    ],
)
def test_hard_mode_is_the_real_games(first, tiles, second, answer, hard):
    assert accepts("normal", first, tiles, second, answer)
    assert accepts("hard", first, tiles, second, answer) == hard
    assert not accepts("strict", first, tiles, second, answer)


@pytest.mark.parametrize("mode", ["hard", "strict"])
def test_the_two_copies_of_the_rules_agree(mode):
    chance = random.Random(1)
    for _ in range(600):
        first, second, answer = ("".join(chance.choices("abc", k=4)) for _ in range(3))
        tiles = feedback(first, answer)
        if first != answer:
            legal = is_legal(second, [(first, tiles)], mode)
            assert accepts(mode, first, tiles, second, answer) == legal


@pytest.mark.parametrize(
    ("claim", "problem"),
    [
        (Claim("optimal", "expected", 11, 17), None),
        (Claim("optimal", "misses", 11, 0), None),
        (Claim("feasible", "expected", 10), "total of 10, but it is 11"),
        (Claim("feasible", "expected", 11, 18), "lower bound of 18"),
        (Claim("optimal", "worst", 11, 11), "only 11"),
        (Claim("optimal", "expected", 11), "no lower bound"),
        (Claim("feasible", "misses", 11, 1), "lower bound of 1,"),
        (Claim("infeasible"), "no tree fits"),
    ],
)
def test_the_result_block_is_held_to_the_replay(claim, problem):
    verdict = verify_tree(replace(PETS, claim=claim))
    assert verdict.valid == (problem is None)
    assert all(problem in found for found in verdict.problems)
    assert not verdict.proved_optimal


def test_a_tree_built_for_few_misses_is_not_valid_but_can_be_played_if_it_finishes():
    tree = replace(with_rules(max_guesses=1), claim=Claim("optimal", "misses", 11, 5))
    verdict = verify_tree(tree)
    assert (verdict.valid, verdict.misses, verdict.total) == (False, 4, 11)
    assert verdict.lost_words == ("bat", "cot", "dog", "rat")
    assert playing_faults(tree) == ()
    assert playing_faults(replace(tree, root=Node("cat"))) != ()
    assert playing_faults(with_rules(max_guesses=1)) != ()


@pytest.mark.parametrize("seed", range(10))
def test_the_checker_and_the_tree_count_last_resorts_alike(seed):
    chance = random.Random(seed)
    words = sorted({"".join(chance.choices("abcde", k=3)) for _ in range(40)})
    tree = plain_tree(words[:1], words[1:], safe=True, vocabulary=tuple(words[:1]), max_guesses=4)
    assert list(verify_tree(tree).lost_words) == lost_words(tree)
    assert any(len(tree.target_paths[word]) <= 4 for word in lost_words(tree))


def test_a_long_list_of_failures_is_cut_only_in_the_message():
    tree = plain_tree([f"{number:02}" for number in range(50)], max_guesses=1)
    verdict = verify_tree(tree)
    assert len(verdict.failing) == 49
    assert verdict.problems[0].endswith("and 29 more")


def test_a_tree_that_loops_is_not_followed_for_ever():
    loop = Node("bar")
    loop.next["BBB"] = loop
    assert verify_tree(with_branches(BBB=loop)).failing == ("dog",)


def problems_of(tree, claim=None, **rules):
    changed = replace(tree, game=replace(tree.game, **rules), claim=claim or tree.claim)
    return " | ".join(verify_tree(changed).problems)


def test_a_safe_tree_wins_every_word_and_counts_only_the_answers():
    verdict = verify_tree(CODES)
    assert (verdict.valid, verdict.safe, verdict.lost) == (True, True, 0)
    assert (verdict.total, verdict.worst, verdict.histogram) == (5, 3, {2: 1, 3: 1})
    assert verdict.opening == CODES.opening == ("33", "12")
    assert (len(CODES.paths), len(CODES.target_paths), CODES.score.total) == (2, 5, 5)
    assert "more than 3 guesses are needed for 22" in problems_of(CODES, max_guesses=3)


def test_an_ordinary_tree_is_not_safe():
    assert not verify_tree(PETS).safe
    verdict = verify_tree(with_rules(safe=True))
    assert (verdict.valid, verdict.safe, verdict.lost) == (False, False, 1)
    assert verdict.problems == ("the game is safe, but the tree has no path for bar",)


def test_the_misses_of_a_safe_game_count_every_word():
    fewest = Claim("optimal", "misses", 5, 1, opening=("33", "12"))
    verdict = verify_tree(replace(CODES, game=replace(CODES.game, max_guesses=3), claim=fewest))
    assert (verdict.valid, verdict.safe, verdict.lost, verdict.misses) == (False, False, 1, 0)


def test_only_fixed_words_may_lie_outside_the_vocabulary():
    assert "BGG, bar is not in the vocabulary" in problems_of(PETS, vocabulary=PETS.game.answers)
    assert problems_of(CODES, Claim()) == ""
    assert "33 is not in the vocabulary" in problems_of(CODES, Claim(scope="all"))


def test_a_target_outside_the_vocabulary_is_a_last_resort():
    tree = plain_tree(["aa"], ["bb", "cc"], safe=True, vocabulary=("aa",), max_guesses=3)
    assert problems_of(tree) == ""
    assert "bb is not in the vocabulary" in problems_of(tree, vocabulary=("aa", "cc"))
    assert "more than 2 guesses are needed for cc" in problems_of(tree, max_guesses=2)
    probing = Node("aa", {"BB": Node("bb", {"BB": Node("bb", {"BB": Node("cc")})})})
    assert "bb is not in the vocabulary for cc" in problems_of(
        replace(tree, root=probing), max_guesses=6
    )


def test_an_opening_is_played_even_with_one_candidate_left():
    problems = problems_of(PETS, Claim(opening=("cat", "bar")))
    assert "after cat BBB, dog is played in place of the opening's bar" in problems
    assert "BGG" not in problems
    assert "at the start" in problems_of(PETS, Claim(opening=("dog", "cat")))


def test_an_opening_ends_at_the_first_word_that_the_mode_forbids():
    tree = plain_tree(["bat", "cat", "dog"], ["fog", "hat"], mode="hard")
    root = Node("bat", {"BBB": Node("fog", {"BGG": Node("dog")}), "BGG": Node("cat")})
    assert problems_of(replace(tree, root=root), Claim(opening=("bat", "fog", "hat"))) == ""
    assert "BBB, dog is played in place" in problems_of(tree, Claim(opening=("bat", "fog")))


def test_the_two_copies_of_the_peg_rule_agree():
    chance = random.Random(2)
    for _ in range(20):
        codes = {"".join(chance.choices("1234", k=4)) for _ in range(30)}
        tree = plain_tree(codes, feedback="pegs")
        assert problems_of(tree) == ""
        assert problems_of(tree, feedback="tiles") != ""


def test_a_problem_names_no_offensive_word(monkeypatch):
    word = "fudge"
    monkeypatch.setattr("wordle_tree.game.words.offensive_words", lambda: {word})
    tree = plain_tree([word, "00000", "11111", "zzzzz"], max_guesses=1)
    assert word in verify_tree(tree).failing
    assert problems_of(tree).endswith("11111, zzzzz and 1 more")
    assert word not in problems_of(tree, guesses=("00000",))
