"""Small trees for the tests of formats, replay and export."""

import random
from pathlib import Path

from wordle_tree.game.model import Game
from wordle_tree.game.rules import is_win, split
from wordle_tree.game.tree import Claim, Node, Tree

FIXTURE = Path(__file__).resolve().parent.parent / "fixtures" / "tree-version-1.json"

PETS = Tree(
    Game(
        "pets",
        answers=("bat", "cat", "cot", "dog", "rat"),
        guesses=("bar", "bat", "cat", "cot", "dog", "rat"),
        weights=(1, 5, 0, 3, 1),
    ),
    Node(
        "cat",
        {
            "BBB": Node("dog"),
            "BGG": Node("bar", {"BGY": Node("rat"), "GGB": Node("bat")}),
            "GBG": Node("cot"),
        },
    ),
    Claim("feasible", "expected", total=11, lower_bound=16),
)

FIXTURE_2 = FIXTURE.with_name("tree-version-2.json")

CODES = Tree(
    Game(
        "codes",
        answers=("12", "21"),
        guesses=("11", "12", "21", "22", "33"),
        vocabulary=("11", "12", "21"),
        safe=True,
        feedback="pegs",
    ),
    Node(
        "33",
        {"BB": Node("12", {"GB": Node("11", {"BB": Node("22")}), "YY": Node("21")})},
    ),
    Claim("optimal", "expected", total=5, lower_bound=5, opening=("33", "12")),
)
"""A tree with all that version 2 of the file adds."""


def plain_tree(answers, guesses=(), **settings):
    """A valid tree that always plays the first candidate."""

    def grow(candidates):
        parts = split(candidates[0], candidates, game.feedback).items()
        return Node(
            candidates[0], {tiles: grow(part) for tiles, part in parts if not is_win(tiles)}
        )

    answers = sorted(answers)
    settings = {"max_guesses": 64} | settings
    game = Game("custom", tuple(answers), tuple(sorted({*answers, *guesses})), **settings)
    return Tree(game, grow(list(game.targets)))


def random_tree(seed):
    chance = random.Random(seed)
    letters = chance.choice(["abc", "bgy1", "0123456789", "αβγσςß", "aıiñ"])
    length = chance.randint(2, 10)
    count = chance.randint(1, 40)
    return plain_tree({"".join(chance.choices(letters, k=length)) for _ in range(count)})
