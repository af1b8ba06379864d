"""Small trees of each kind, for the tests of the page, the sheet and the other exports."""

import json
import re
from dataclasses import replace

from tests.tree.samples import PETS, plain_tree
from wordle_tree import Claim, Game, Node, Tree
from wordle_tree.game.vocabulary import offensive_words

SAFE = Tree(
    Game("pets", ("cat", "dog"), ("cat", "cow", "dog"), safe=True),
    Node("cat", {"BBB": Node("dog"), "GBB": Node("cow")}),
    Claim("optimal", "expected", total=3, lower_bound=3),
)
PEGS = Tree(
    Game("codes", ("11", "12", "21"), ("11", "12", "21"), feedback="pegs"),
    Node("11", {"GB": Node("12", {"YY": Node("21")})}),
)
OPENING = Tree(
    replace(SAFE.game, safe=False),
    Node("cow", {"GBB": Node("dog", {"BBB": Node("cat")}), "BGB": Node("dog")}),
    Claim("optimal", "expected", total=5, lower_bound=5, opening=("cow", "dog")),
)
PROVED = replace(PETS, claim=Claim("optimal", "expected", total=11, lower_bound=17))
HARD_PETS = plain_tree(PETS.game.answers, PETS.game.guesses, mode="hard", max_guesses=6)
HARD_PETS = replace(HARD_PETS, game=replace(PETS.game, mode="hard"))

ANSWERS = "batch catch hatch latch match patch watch crane moist awful mound pound round sound"
OTHERS = "natch ratch blimp chomp whelp lound"
RUDE = min(word for word in offensive_words() if len(word) == 5)


def tree_with_a_rude_probe():
    """After 00000 the tree plays an offensive word, which alone tells two answers apart."""
    answers = ("00000", "1111" + RUDE[-1], "11112")
    last = {"BBBBG": Node(answers[1]), "BBBBB": Node(answers[2])}
    game = plain_tree(answers, [RUDE]).game
    return Tree(game, Node("00000", {"BBBBB": Node(RUDE, last)}))


def losing_tree(*lists, **rules):
    """A tree that claims nothing, and may take more guesses than the limit."""
    return replace(plain_tree(*lists, **rules), claim=Claim(objective="misses"))


def small_tree(**rules):
    """A tree for a game with traps."""
    return losing_tree(ANSWERS.split(), OTHERS.split(), max_guesses=4, **rules)


def data_in(page):
    return json.loads(re.search(r'id="data"[^>]*>(.*?)</script>', page, re.S)[1])
