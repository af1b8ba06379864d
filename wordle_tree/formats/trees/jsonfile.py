"""The tree file: our own JSON format, which docs/formats.md describes."""

import json
import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from os import PathLike
from typing import Any, get_args

from wordle_tree.errors import InputError, too_new
from wordle_tree.files import write_atomically
from wordle_tree.game.limits import MAX_GUESSES, whole_number
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import ObjectiveName, Scope, Status
from wordle_tree.game.points import Points
from wordle_tree.game.tree import Claim, Node, Rule, Tree
from wordle_tree.game.validate import check_fields, checked_words
from wordle_tree.game.words import quote

FORMAT = "wordle-tree"
VERSION = 4
"""The newest version. A tree without points or rules is written as 3, which more programs read."""

GAME_KEYS = {
    **dict.fromkeys(("name", "answers", "guesses", "mode", "max_guesses", "weights"), 1),
    **dict.fromkeys(("vocabulary", "safe", "feedback"), 2),
    "candidates_only": 3,
}
"""The fields of a game that tree and proof files hold, each with the version that added it.

A file of an earlier version is read without that key, which another program may have used freely.
"""
_ADDED, _BARRED = "answers_and", "guesses_but"
"""The two ways to write a vocabulary. The one with the shorter list is used."""
_TOO_DEEP = f"the file is nested deeper than the limit of {MAX_GUESSES} guesses"
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode


def save_tree(tree: Tree, path: str | PathLike[str]) -> None:
    """Write the tree file. A reader sees the old file or the new one, never a part of either."""
    write_atomically(path, to_json(tree))


def to_json(tree: Tree) -> str:
    """The tree file's text: a line for each node, and the same text for equal trees."""
    game, claim = tree.game, tree.claim
    result = {
        "status": claim.status,
        "objective": claim.objective,
        "within": claim.within,
        "points": claim.points and claim.points.wins,
        "loss": claim.points and claim.points.loss,
        "total": claim.total,
        "lower_bound": claim.lower_bound,
        "scope": "all" if claim.scope == "all" else None,
        "opening": claim.opening or None,
        "rules": [vars(rule) for rule in claim.rules] or None,
    }
    version = VERSION if claim.points or claim.rules else 3
    head = _open_object({"format": FORMAT, "version": version, "result": _without_nulls(result)})
    root_text = "".join(_node_pieces(tree.root, 1))
    return f'{head},\n"game":{_game_text(game)},\n"root":{root_text}}}\n'


def _without_nulls(members: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if value is not None}


def _open_object(members: dict[str, Any]) -> str:
    """The object's text without its closing brace, so that more members can follow."""
    return _encode(_without_nulls(members)).removesuffix("}")


def _game_text(game: Game) -> str:
    settings = {
        "name": game.name,
        "mode": game.mode,
        "max_guesses": game.max_guesses,
        "safe": game.safe or None,
        "feedback": None if game.feedback == "tiles" else game.feedback,
    }
    members = [_open_object(settings), f'"answers":{_array(game.answers, game.answers)}']
    if game.weights is not None:
        members.append(f'"weights":{_array(game.weights, game.answers)}')
    members.append(f'"guesses":{_array(game.guesses, game.guesses)}')
    if game.spellings:
        members.append(f'"spellings":{_array(game.spellings, game.spellings)}')
    if game.vocabulary is not None:
        added = sorted(set(game.vocabulary).difference(game.answers))
        barred = sorted(set(game.guesses).difference(game.vocabulary))
        key, words = (_ADDED, added) if len(added) <= len(barred) else (_BARRED, barred)
        members.append(f'"vocabulary":{{"{key}":{_array(words, words)}}}')
    if game.candidates_only:
        members.append(f'"candidates_only":{_array(game.candidates_only, game.candidates_only)}')
    return ",\n".join(members) + "}"


def _array(values: Sequence[object], words: Sequence[str]) -> str:
    """Put words with the same first two letters on one line, so that diffs stay small."""
    runs = groupby(zip(words, values, strict=True), key=lambda pair: pair[0][:2])
    lines = (_encode([value for _, value in run])[1:-1] for _, run in runs)
    return "[\n" + ",\n".join(lines) + "]"


def _node_pieces(node: Node, depth: int) -> Iterator[str]:
    yield f'{{"guess":{_encode(node.guess)}'
    for index, tiles in enumerate(sorted(node.next)):
        yield "," if index else ',"next":{'
        yield f"\n{' ' * depth}{_encode(tiles)}:"
        yield from _node_pieces(node.next[tiles], depth + 1)
    yield "}}" if node.next else "}"


def from_json(text: str, game: Game | None = None) -> Tree:
    """The tree in a tree file's text. Its shape is checked here, and its play by `verify_tree`.

    A caller that already knows the file's `game` saves the time to read and check its lists.
    """
    try:
        document = _document(text)
        version = whole_number(document.get("version"), '"version"', 1, 2**31)
        if version <= VERSION:
            game = game or read_game(document.get("game"), version)
            root = _read_nodes(document.get("root"), game)
            return Tree(game, root, _claim(document.get("result", {}), version, game))
    except InputError as error:
        raise InputError(f"{error}; copy or build the tree again") from None
    raise too_new("the file", version, VERSION)


def _document(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        place = f"line {error.lineno}, column {error.colno}"
        raise InputError(f"the JSON is cut short or broken at {place}") from None
    except RecursionError:
        raise InputError(_TOO_DEEP) from None
    except InputError:
        raise
    except ValueError:
        raise InputError("a number has too many digits") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(f'this JSON is not a tree, as it lacks "format": "{FORMAT}"')
    return document


def _number(text: str) -> float:
    """Some programs write whole numbers as 3.0."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise InputError(f"the key {quote(key)} appears twice in one object")
    return members


def _object(value: object, what: str) -> dict[str, Any]:
    if not isinstance(value, dict):
        raise InputError(f"{what} is missing or is not an object")
    return value


def _claim(block: object, version: int, game: Game) -> Claim:
    result = _without_nulls(_object(block, '"result"'))
    if version == 1:  # It has no openings, and its only scope is "all".
        result.pop("opening", None)
        result["scope"] = "all" if result.get("scope") == "all" else "opening"
    if result.get("objective") == "within":
        whole_number(result.get("within"), '"within"', 0, 2**31)
    else:
        result.pop("within", None)
    wins, rules = result.pop("points", None), result.pop("rules", [])
    if result.get("objective") == "points":
        if not isinstance(wins, list):
            raise InputError('"points" is missing or is not a list')
        result["points"] = Points(*wins, loss=result.get("loss")).for_game(game)
    if version >= 4:
        if not isinstance(rules, list):
            raise InputError('"rules" is not a list')
        result["rules"] = tuple(_rule(_object(rule, "a rule")) for rule in rules)
    for key in result.keys() & {"total", "lower_bound"}:
        whole_number(result[key], f'"{key}"', 0, 2**63 - 1)
    for key, kind in {"status": Status, "objective": ObjectiveName, "scope": Scope}.items():
        if key in result and result[key] not in get_args(kind):
            raise InputError(f'"{key}" must be one of {", ".join(get_args(kind))}')
    if "opening" in result:
        result["opening"] = words = tuple(checked_words(result["opening"], '"opening"'))
        if len(set(words)) < max(2, len(words)):
            raise InputError('"opening" must hold two or more words, all different')
        if result.get("scope") == "all":
            raise InputError('a result with a fixed "opening" cannot have the scope "all"')
    return Claim(**{key: result[key] for key in result.keys() & vars(Claim()).keys()})


def _rule(members: dict[str, Any]) -> Rule:
    if not isinstance(when := members.get("when"), str) or not when.isprintable():
        raise InputError('each rule needs a "when" that can be printed')
    return Rule(when, *checked_words([members.get("guess")], '"rules"'))


def read_game(block: object, version: int) -> Game:
    """The game in a tree or proof file. Its lists may be in any order. Raises InputError."""
    members = _without_nulls(_object(block, '"game"'))
    given = {key: members[key] for key in members if GAME_KEYS.get(key, math.inf) <= version}
    name = given.setdefault("name", "custom")
    if not isinstance(name, str) or not name.isprintable():
        raise InputError('"name" holds something that cannot be printed')
    answers = checked_words(given.get("answers"), '"answers"')
    if len(set(answers)) < len(answers):
        raise InputError(f'"answers" lists {quote(Counter(answers).most_common(1)[0][0])} twice')
    given["answers"] = tuple(sorted(answers))
    given["guesses"] = guesses = _word_set(given.get("guesses"), "guesses")
    given["candidates_only"] = _word_set(given.get("candidates_only", []), "candidates_only")
    if "vocabulary" in given:
        given["vocabulary"] = _vocabulary(given["vocabulary"], answers, guesses)
    if "weights" in given:
        if not isinstance(given["weights"], list):
            raise InputError('"weights" is not a list')
        given["weights"] = tuple(given["weights"])
    if isinstance(spellings := members.get("spellings"), list) and spellings:
        given["spellings"] = tuple(checked_words(spellings, '"spellings"', len(answers[0])))
    check_fields(game := Game(**given))
    if game.weights:  # They are in the order of the file's answers.
        pairs = sorted(zip(answers, game.weights, strict=True))
        return replace(game, weights=tuple(weight for _, weight in pairs))
    return game


def _word_set(words: object, key: str) -> tuple[str, ...]:
    return () if words == [] else tuple(sorted(dict.fromkeys(checked_words(words, f'"{key}"'))))


def _vocabulary(value: object, answers: list[str], guesses: tuple[str, ...]) -> tuple[str, ...]:
    """A proof lists the whole vocabulary, and a tree only how it differs from another list."""
    if not isinstance(value, dict):
        return _word_set(value, "vocabulary")
    if (_ADDED in value) == (_BARRED in value):
        raise InputError(f'"vocabulary" must have either "{_ADDED}" or "{_BARRED}"')
    if _ADDED in value:
        return tuple(sorted({*answers, *_word_set(value[_ADDED], _ADDED)}))
    barred = set(_word_set(value[_BARRED], _BARRED))
    return tuple(word for word in guesses if word not in barred)


def _read_nodes(root: object, game: Game) -> Node:
    """Turn JSON objects into nodes, checking each distinct word and feedback only once."""
    legal, checked = set(game.guesses), set[str]()

    def read(node: object, route: tuple[str, ...]) -> Node:
        if len(route) >= MAX_GUESSES:
            raise InputError(_TOO_DEEP)
        if not isinstance(node, dict) or not isinstance(guess := node.get("guess"), str):
            raise InputError(f'{_place(route)} must be an object with a "guess"')
        if guess not in legal:
            [guess] = checked_words([guess], _place(route), game.length)
        if not isinstance(branches := node.get("next", {}), dict):
            raise InputError(f'"next" of {_place(route)} must be an object')
        children = {}
        for tiles, child in branches.items():
            if tiles not in checked:
                _check_branch(tiles, route, game)
                checked.add(tiles)
            children[tiles] = read(child, (*route, tiles))
        return Node(guess, children)

    return read(root, ())


def _check_branch(tiles: str, route: tuple[str, ...], game: Game) -> None:
    found = f"{_place(route)} has a branch {quote(tiles)}"
    if len(tiles) != game.length or tiles.strip("GYB") or not tiles.strip("G"):
        wanted = f"{game.length} of the letters G, Y and B, and not all G"
        raise InputError(f"{found}, but a branch is {wanted}")
    if game.feedback == "pegs" and list(tiles) != sorted(tiles, key="GYB".index):
        raise InputError(f"{found}, but pegs are written in the order G, Y, B")


def _place(route: tuple[str, ...]) -> str:
    return f"the node after {' '.join(route)}" if route else "the root"
