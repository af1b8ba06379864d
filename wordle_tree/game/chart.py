"""The words of a flow chart that chooses the second guess from the opener's tiles.

A chart is written as a list of rules, of which the first that fits is played. So a rule names only
the questions that were answered with yes: the rules above it have taken every other case.
"""

from collections.abc import Sequence
from typing import NamedTuple

from wordle_tree.game.tree import Rule


class Question(NamedTuple):
    """Whether the tile in this place has one of these colours."""

    place: int
    colours: str

    def holds(self, tiles: str) -> bool:
        return tiles[self.place] in self.colours


def questions_about(opener: str) -> dict[str, Question]:
    """Every question that a chart may ask, by its words. A repeated letter is given its place."""
    letters = [letter.upper() for letter in opener]
    names = [f"{a} (tile {n})" if letters.count(a) > 1 else a for n, a in enumerate(letters, 1)]
    return {
        f"{name} {state}": Question(place, colours)
        for state, colours in (("lit", "YG"), ("green", "G"))
        for place, name in enumerate(names)
    }


def worded(opener: str, conditions: Sequence[Question], is_first: bool) -> str:
    """A rule's `when`, such as "otherwise, S lit and E green". A green tile is not also lit."""
    names = {question: name for name, question in questions_about(opener).items()}
    strictest = {question.place: question for question in conditions}
    text = " and ".join(names[question] for question in sorted(strictest.values()))
    if is_first:
        return text or "always"
    return f"otherwise, {text}" if text else "otherwise"


def conditions_of(rule: Rule, opener: str) -> list[Question | None]:
    """The reverse of `worded`. None stands for words that are no question about this opener."""
    if rule.when in ("always", "otherwise"):
        return []
    names = rule.when.removeprefix("otherwise, ").split(" and ")
    return list(map(questions_about(opener).get, names))


def rule_for(rules: Sequence[Rule], opener: str, tiles: str) -> Rule | None:
    """The first rule that fits the opener's feedback."""
    for rule in rules:
        if all(each and each.holds(tiles) for each in conditions_of(rule, opener)):
            return rule
    return None
