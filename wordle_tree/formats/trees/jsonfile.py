"""The tree file: versions 1 to 3 of our own JSON format, described in docs/formats.md."""

import json
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import groupby
from os import PathLike
from typing import Any, TypeVar, get_args

from wordle_tree.claims import Scope, Status
from wordle_tree.errors import InputError
from wordle_tree.files import write_atomically
from wordle_tree.game.limits import MAX_GUESSES, MAX_WEIGHT
from wordle_tree.game.model import Game
from wordle_tree.game.objectives import OBJECTIVES, Within
from wordle_tree.game.rules import FEEDBACK_RULES, MODES
from wordle_tree.game.tree import Claim, Node, Tree
from wordle_tree.game.validate import checked_words
from wordle_tree.game.words import quote

FORMAT = "wordle-tree"
VERSION = 3
"""The version that is written. Every earlier one is still read."""

_KIND_NAMES = {dict: "an object", list: "an array", str: "a string", bool: "true or false"}
_ADDED, _BARRED = "answers_and", "guesses_but"
"""The two ways to write a vocabulary. The one with the shorter list is used."""
_encode = json.JSONEncoder(ensure_ascii=False, separators=(",", ":")).encode
_Value = TypeVar("_Value")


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
        "total": claim.total,
        "lower_bound": claim.lower_bound,
        "scope": "all" if claim.scope == "all" else None,
        "opening": claim.opening or None,
    }
    head = _open_object({"format": FORMAT, "version": VERSION, "result": _given(result)})
    root_text = "".join(_node_pieces(tree.root, 1))
    return f'{head},\n"game":{_game_text(game)},\n"root":{root_text}}}\n'


def _given(members: dict[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in members.items() if value is not None}


def _open_object(members: dict[str, Any]) -> str:
    return _encode(_given(members)).removesuffix("}")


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
    """A line for each run of words that start alike, so that one more word changes one line."""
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


def from_json(text: str) -> Tree:
    """The tree in a tree file's text. Its shape is checked here, and its play by `verify_tree`."""
    document = _document(text)
    block = _member(document, "game", dict)
    game = _game(block)
    if document["version"] > 1:
        game = _with_version_2_rules(game, block)
    if document["version"] > 2 and (listed := _member(block, "candidates_only", list, [])):
        words = set(checked_words(listed, '"candidates_only"', game.length))
        if unknown := words.difference(game.answers):
            raise _damaged(f'"candidates_only" lists {quote(min(unknown))}, which is not an answer')
        game = replace(game, candidates_only=tuple(sorted(words)))
    root = _NodeReader(game).read(_member(document, "root", dict), ())
    return Tree(game, root, _claim(document))


def _document(text: str) -> dict[str, Any]:
    try:
        document = json.loads(text, object_pairs_hook=_without_repeats, parse_float=_number)
    except json.JSONDecodeError as error:
        raise InputError(
            f"the JSON is cut short or broken at line {error.lineno}, column {error.colno}; "
            "copy or build the tree again"
        ) from None
    except RecursionError:
        raise _too_deep() from None
    except InputError:
        raise
    except ValueError:
        raise _damaged("a number has too many digits") from None
    if not isinstance(document, dict) or document.get("format") != FORMAT:
        raise InputError(
            f'this JSON is not a tree, as it lacks "format": "{FORMAT}"; '
            "give a file that build or export wrote"
        )
    version = document.get("version")
    if type(version) is not int or version < 1:
        raise _damaged('"version" must be a whole number from 1')
    if version > VERSION:
        raise InputError(
            f"the file has format version {version}, newer than the version {VERSION} "
            "that this release reads; upgrade wordle-tree"
        )
    return document


def _number(text: str) -> float:
    """Some programs write every number with a point."""
    number = float(text)
    return int(number) if number.is_integer() else number


def _without_repeats(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    members = dict(pairs)
    if len(members) < len(pairs):
        key = Counter(key for key, _ in pairs).most_common(1)[0][0]
        raise _damaged(f"the key {quote(key)} appears twice in one object")
    return members


def _damaged(fault: str) -> InputError:
    return InputError(f"{fault}; undo the edit or build the tree again")


def _too_deep() -> InputError:
    return _damaged(f"the file is nested deeper than the limit of {MAX_GUESSES} guesses")


def _member(
    parent: dict[str, Any], key: str, kind: type[_Value], default: _Value | None = None
) -> _Value:
    value = parent.get(key, default)
    if not isinstance(value, kind):
        raise _damaged(f'"{key}" is missing or is not {_KIND_NAMES[kind]}')
    return value


def _choice(parent: dict[str, Any], key: str, choices: Sequence[_Value], default: _Value) -> _Value:
    value: _Value = parent.get(key, default)
    if value not in choices:
        raise _damaged(f'"{key}" must be one of {", ".join(map(str, choices))}')
    return value


def _whole(value: object, what: str, least: int, most: int) -> int:
    if type(value) is not int or not least <= value <= most:
        raise _damaged(f"{what} must be a whole number from {least} to {most:,}")
    return value


def _claim(document: dict[str, Any]) -> Claim:
    result = _member(document, "result", dict, {})
    total, lower_bound = (
        None if result.get(key) is None else _whole(result[key], f'"{key}"', 0, 2**63 - 1)
        for key in ("total", "lower_bound")
    )
    status: Status = _choice(result, "status", get_args(Status), "feasible")
    objective = _choice(result, "objective", [*OBJECTIVES], "expected")
    within = (
        _whole(result.get("within"), '"within"', 0, 2**31) if objective == Within.name else None
    )
    if document["version"] == 1:  # Another program may have used these keys for its own ends.
        scope: Scope = "all" if result.get("scope") == "all" else "opening"
        return Claim(status, objective, total, lower_bound, scope, (), within)
    scope = _choice(result, "scope", get_args(Scope), "opening")
    return Claim(status, objective, total, lower_bound, scope, _opening(result, scope), within)


def _opening(result: dict[str, Any], scope: Scope) -> tuple[str, ...]:
    if "opening" not in result:
        return ()
    words = checked_words(_member(result, "opening", list), '"opening"')
    if len(set(words)) < max(2, len(words)):
        raise _damaged('"opening" must hold two or more words, all different')
    if scope == "all":
        raise _damaged('a result with a fixed "opening" cannot have the scope "all"')
    return tuple(words)


def _game(block: dict[str, Any]) -> Game:
    name = _member(block, "name", str, "custom")
    if not name.isprintable():
        raise _damaged('"name" holds a character that cannot be printed')
    answers = checked_words(_member(block, "answers", list), '"answers"')
    guesses = checked_words(_member(block, "guesses", list), '"guesses"', len(answers[0]))
    if len(set(answers)) < len(answers):
        raise _damaged(f'"answers" lists {quote(Counter(answers).most_common(1)[0][0])} twice')
    if left_out := set(answers).difference(guesses):
        raise _damaged(f'"guesses" must include every answer, but lacks {quote(min(left_out))}')
    return Game(
        name=name,
        answers=tuple(sorted(answers)),
        guesses=tuple(sorted(dict.fromkeys(guesses))),
        mode=_choice(block, "mode", MODES, "normal"),
        max_guesses=_whole(block.get("max_guesses", 6), '"max_guesses"', 1, MAX_GUESSES),
        weights=None if block.get("weights") is None else _weights(block, answers),
        spellings=_spellings(block, len(answers[0])),
    )


def _spellings(block: dict[str, Any], length: int) -> tuple[str, ...]:
    listed = block.get("spellings")
    is_given = isinstance(listed, list) and len(listed) > 0
    return tuple(checked_words(block["spellings"], '"spellings"', length)) if is_given else ()


def _with_version_2_rules(game: Game, block: dict[str, Any]) -> Game:
    feedback = _choice(block, "feedback", FEEDBACK_RULES, "tiles")
    if feedback == "pegs" and game.mode != "normal":
        raise _damaged(f"a game with pegs has no {game.mode} mode")
    vocabulary = None if block.get("vocabulary") is None else _vocabulary(block, game)
    safe = _member(block, "safe", bool, False)
    return replace(game, vocabulary=vocabulary, safe=safe, feedback=feedback)


def _vocabulary(block: dict[str, Any], game: Game) -> tuple[str, ...]:
    members = _member(block, "vocabulary", dict)
    if (_ADDED in members) == (_BARRED in members):
        raise _damaged(f'"vocabulary" must have either "{_ADDED}" or "{_BARRED}"')
    key = _ADDED if _ADDED in members else _BARRED
    listed = _member(members, key, list)
    words = set(checked_words(listed, f'"{key}"', game.length) if listed else ())
    if unknown := words.difference(game.guesses):
        raise _damaged(f'"{key}" lists {quote(min(unknown))}, which is not among the guesses')
    if key == _ADDED:
        return tuple(sorted(words.union(game.answers)))
    if barred := words.intersection(game.answers):
        raise _damaged(f'"{key}" lists {quote(min(barred))}, but an answer may always be advised')
    return tuple(word for word in game.guesses if word not in words)


def _weights(block: dict[str, Any], answers: list[str]) -> tuple[int, ...]:
    weights = [_whole(each, "a weight", 0, MAX_WEIGHT) for each in _member(block, "weights", list)]
    if len(weights) != len(answers):
        raise _damaged(f"there are {len(weights):,} weights for {len(answers):,} answers")
    if not any(weights):
        raise _damaged("every weight is zero")
    return tuple(weight for _, weight in sorted(zip(answers, weights, strict=True)))


class _NodeReader:
    """Turns JSON objects into nodes, checking each distinct word and feedback only once."""

    def __init__(self, game: Game) -> None:
        self.length = game.length
        self.has_pegs = game.feedback == "pegs"
        self.words = set(game.guesses)
        self.feedback: set[str] = set()

    def read(self, node: object, route: tuple[str, ...]) -> Node:
        if len(route) >= MAX_GUESSES:
            raise _too_deep()
        if not isinstance(node, dict) or not isinstance(guess := node.get("guess"), str):
            raise _damaged(f'{_place(route)} must be an object with a "guess"')
        if guess not in self.words:
            [guess] = checked_words([guess], _place(route), self.length)
        if "next" not in node:
            return Node(guess, {})
        branches = node["next"]
        if not isinstance(branches, dict):
            raise _damaged(f'"next" of {_place(route)} must be an object')
        if not self.feedback.issuperset(branches):
            for tiles in branches:
                self.check_feedback(tiles, route)
        return Node(
            guess, {tiles: self.read(child, (*route, tiles)) for tiles, child in branches.items()}
        )

    def check_feedback(self, tiles: str, route: tuple[str, ...]) -> None:
        if len(tiles) != self.length or tiles.strip("GYB") or not tiles.strip("G"):
            raise _damaged(
                f"{_place(route)} has a branch {quote(tiles)}, but a branch is "
                f"{self.length} of the letters G, Y and B, and not all G"
            )
        if self.has_pegs and list(tiles) != sorted(tiles, key="GYB".index):
            raise _damaged(
                f"{_place(route)} has a branch {quote(tiles)}, but pegs are written in the "
                "order G, Y, B"
            )
        self.feedback.add(tiles)


def _place(route: tuple[str, ...]) -> str:
    return f"the node after {' '.join(route)}" if route else "the root"
