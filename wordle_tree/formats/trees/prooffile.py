"""The proof file: docs/formats.md describes it. Only its shape is checked here."""

import json
import lzma
import re
from dataclasses import dataclass
from io import BytesIO
from os import PathLike
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wordle_tree.errors import InputError, too_new
from wordle_tree.files import read_bytes
from wordle_tree.formats.trees.bundled import shipped_proof
from wordle_tree.formats.trees.jsonfile import GAME_KEYS, read_game
from wordle_tree.game.limits import MAX_GUESSES, whole_number
from wordle_tree.game.model import Game

FORMAT = b"wordle-tree-proof"
VERSION = 3
"""The version that is written. Every earlier one is still read."""
MAX_CLAIMS = 10_000_000
MAX_LISTED = 20_000_000
SUBSET, CORE = -1, -2
"""In place of a guess: the claim lists its candidates, and `witness` says how many they are."""
ANSWERS = -3
"""In place of a guess, from version 2: the claim is on the answers among its parent's targets."""
NO_TREE = 1 << 60
"""The bound that means that no tree fits. Every real total is smaller."""
CLAIM = np.dtype([("depth", "u1"), ("guess", "<i4"), ("witness", "<i4"), ("bound", "<i8")])

_LISTED = np.dtype("<i4")
_MOST_CONCLUSIONS = 2
_MOST_HEADER_BYTES = 64 * 2**20
_MOST_UNPACKED_BYTES = 300 * 2**20  # Room for a header, claims and listed words at their limits.
_DECODER_MEMORY = 128 * 2**20


class Conclusion(NamedTuple):
    """These claims show that no tree within `limit` guesses costs less than `bound`."""

    limit: int
    bound: int
    claims: NDArray[Any]
    listed: NDArray[Any]


@dataclass(frozen=True)
class Proof:
    """Conclusions about a game's trees: those with this `opening`, or all if it is empty."""

    game: Game
    opening: tuple[str, ...]
    conclusions: tuple[Conclusion, ...]


def numbered_words(game: Game) -> list[str]:
    """The words as claims number them: the answers, heaviest first, and then the other guesses."""
    weights = game.weight_by_answer()
    return sorted(game.guesses, key=lambda word: -weights.get(word, -1))


def most_branches(game: Game) -> int:
    """No guess has more feedbacks than this, apart from the win."""
    if game.feedback == "tiles":
        return int(3**game.length - 1)
    pairs_of_counts = (game.length + 1) * (game.length + 2) // 2
    return pairs_of_counts - 2  # If all other pegs are green, the last cannot be yellow.


def to_bytes(proof: Proof) -> bytes:
    """The file's contents."""
    game = {key: getattr(proof.game, key) for key in GAME_KEYS}
    conclusions, tables = [], []
    for limit, bound, claims, listed in proof.conclusions:
        sizes = {"claims": len(claims), "listed": len(listed)}
        conclusions.append({"limit": limit, "bound": bound, **sizes})
        tables += [_to_planes(claims), _to_planes(listed.astype(_LISTED))]
    header = json.dumps({"opening": proof.opening, "conclusions": conclusions, "game": game})
    body = b"".join(tables)
    packed = lzma.compress(header.encode() + b"\n" + body, preset=6 if len(body) > 2**20 else 0)
    return b"%s %d\n" % (FORMAT, VERSION) + packed


def _to_planes(table: NDArray[Any]) -> bytes:
    """The first byte of every row, then the second, and so on: that compresses best."""
    return np.frombuffer(table.tobytes(), np.uint8).reshape(-1, table.itemsize).T.tobytes()


def _from_planes(stream: BytesIO, rows: int, kind: np.dtype[Any]) -> NDArray[Any]:
    planes = np.frombuffer(stream.read(rows * kind.itemsize), np.uint8)
    return np.frombuffer(planes.reshape(kind.itemsize, rows).T.tobytes(), kind)


def load_proof(source: str | PathLike[str] | bytes) -> Proof:
    """Read a proof, given its path, its bytes or the name of a shipped tree that has one.

    Raises InputError if it is damaged.
    """
    name = "the proof" if isinstance(source, bytes) else str(source)
    data = source if isinstance(source, bytes) else read_bytes(shipped_proof(source) or source)
    first_line = re.match(FORMAT + rb" ([1-9][0-9]{0,8})\r?\n", data)
    if not first_line:
        raise InputError(f"{name} is not a proof file: give one that build --proof wrote")
    if (version := int(first_line[1])) > VERSION:
        raise too_new(name, version, VERSION)
    try:
        return _parse(BytesIO(_unpack(data[first_line.end() :])), version)
    except (lzma.LZMAError, ValueError, TypeError, KeyError, RecursionError):
        raise InputError(f"{name} is cut short or damaged; copy or build it again") from None


def _unpack(data: bytes) -> bytes:
    decoder = lzma.LZMADecompressor(lzma.FORMAT_XZ, _DECODER_MEMORY)
    contents = decoder.decompress(data, _MOST_UNPACKED_BYTES)
    if not decoder.eof or decoder.unused_data:
        raise ValueError("the stream does not end where the file does")
    return contents


def _parse(stream: BytesIO, version: int) -> Proof:
    header = json.loads(stream.readline(_MOST_HEADER_BYTES))
    game, blocks = read_game(header["game"], version), header["conclusions"]
    if version > 1:
        opening = tuple(header["opening"])
    else:
        opening = () if header["opener"] is None else (header["opener"],)
    if len(set(opening).intersection(game.guesses)) < len(opening) or len(opening) > MAX_GUESSES:
        raise ValueError("the opening is not a few different guesses")
    if not 1 <= len(blocks) <= _MOST_CONCLUSIONS:
        raise ValueError("no conclusion, or too many")
    conclusions = tuple(_conclusion(block, stream, game) for block in blocks)
    if stream.read(1):
        raise ValueError("bytes are left over")
    return Proof(game, opening, conclusions)


def _conclusion(block: dict[str, Any], stream: BytesIO, game: Game) -> Conclusion:
    claims = _from_planes(stream, whole_number(block["claims"], "claims", 0, MAX_CLAIMS), CLAIM)
    listed = _from_planes(stream, whole_number(block["listed"], "listed", 0, MAX_LISTED), _LISTED)
    on_parts, depths = claims["guess"] >= 0, claims["depth"].astype(np.int16)
    on_answers, targets = claims["guess"] == ANSWERS, len(game.targets)
    sizes = claims["witness"][~on_parts & ~on_answers]
    for numbers, least, most in (
        (depths, 1, 255),
        (np.diff(depths, prepend=0), -255, 1),
        (claims["guess"], ANSWERS if game.safe else CORE, len(game.guesses) - 1),
        (claims["witness"][on_parts], 0, targets - 1),
        (claims["witness"][on_answers], 0, 0),
        (claims["bound"], 0, NO_TREE),
        (sizes, 2, targets),
        (sizes.sum(dtype=np.int64), len(listed), len(listed)),
        (listed, 0, targets - 1),
    ):
        if np.any((numbers < least) | (numbers > most)):
            raise ValueError("a number is out of range")
    limit = whole_number(block["limit"], "limit", 1, MAX_GUESSES)
    bound = whole_number(block["bound"], "bound", 0, NO_TREE)
    return Conclusion(limit, bound, claims, listed)
