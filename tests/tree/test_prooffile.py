import contextlib
import json
import lzma
from random import Random

import pytest

from tests.check.samples import FIXTURE, FIXTURE_2
from wordle_tree.check.proof import verify_proof
from wordle_tree.errors import InputError
from wordle_tree.formats.trees import prooffile
from wordle_tree.formats.trees.prooffile import load_proof, to_bytes

DATA = FIXTURE.read_bytes()


def parts_of(data):
    first_line, _, rest = data.partition(b"\n")
    return first_line, *lzma.decompress(rest).split(b"\n", 1)


FIRST_LINE, HEADER, PLANES = parts_of(DATA)


def packed(header, planes=PLANES, first_line=FIRST_LINE):
    return first_line + b"\n" + lzma.compress(header + b"\n" + planes, preset=0)


def test_version_1_still_opens_and_checks():
    verdict = verify_proof(FIXTURE)
    assert (verdict.valid, verdict.opener, verdict.game.mode) == (True, None, "hard")
    assert verdict.lower_bounds == {4: None, 5: 65}
    assert verify_proof(to_bytes(load_proof(DATA))) == verdict


def test_version_2_still_opens_and_checks():
    verdict, data = verify_proof(FIXTURE_2), FIXTURE_2.read_bytes()
    assert (verdict.valid, verdict.opening) == (True, ("111", "122"))
    assert verdict.lower_bounds == {4: None, 5: 126}
    assert (verdict.game.safe, verdict.game.feedback) == (True, "pegs")
    assert len(verdict.game.answers) < len(verdict.game.vocabulary) < len(verdict.game.guesses)
    assert verify_proof(to_bytes(load_proof(data))) == verdict


def test_a_newer_version_is_refused():
    with pytest.raises(InputError, match=r"version 4.*upgrade"):
        load_proof(packed(HEADER, first_line=b"wordle-tree-proof 4"))


def test_every_cut_and_every_changed_byte_is_refused():
    for at in range(len(DATA)):
        for data in (DATA[:at], DATA[:at] + bytes([DATA[at] ^ 4]) + DATA[at + 1 :]):
            with pytest.raises(InputError, match=r"cut short or damaged|not a proof|later release"):
                load_proof(data)
    with pytest.raises(InputError, match="damaged"):
        load_proof(DATA + b"\0")


@pytest.mark.parametrize("fixture", [FIXTURE, FIXTURE_2])
def test_any_value_anywhere_in_the_header_gets_a_verdict_or_a_clear_error(fixture):
    first_line, text, planes = parts_of(fixture.read_bytes())
    values = [
        None,
        True,
        -1,
        0,
        1.5,
        65,
        2**70,
        "",
        "ab",
        "\x1b",
        [],
        [[]],
        [1],
        ["ab"],
        {},
        {"a": 1},
    ]
    refused = 0
    for block in (lambda h: h, lambda h: h["game"], lambda h: h["conclusions"][0]):
        for key in block(json.loads(text)):
            for value in values:
                header = json.loads(text)
                block(header)[key] = value
                try:
                    verify_proof(packed(json.dumps(header).encode(), planes, first_line))
                except InputError:
                    refused += 1
    assert refused > 150


@pytest.mark.parametrize("fixture", [FIXTURE, FIXTURE_2])
def test_garbled_claims_with_a_good_checksum_get_a_verdict_or_a_clear_error(fixture):
    first_line, header, intact = parts_of(fixture.read_bytes())
    random, verdicts = Random(0), set()
    for _ in range(150):
        planes = bytearray(intact)
        planes[random.randrange(len(planes))] = random.choice([0, 1, 2, 3, 128, 255])
        with contextlib.suppress(InputError):
            verdicts.add(verify_proof(packed(header, bytes(planes), first_line)).valid)
    assert verdicts == {True, False}


@pytest.mark.parametrize("header", [b"[" * 100_000, b"9" * 5000, b"\xff", b"[]"])
def test_a_header_that_is_no_object_is_refused(header):
    with pytest.raises(InputError, match="damaged"):
        load_proof(packed(header))


def test_unpacking_stops_at_the_limit(monkeypatch):
    padded = packed(HEADER + b" " * 2**20)
    assert load_proof(padded).game.mode == "hard"
    monkeypatch.setattr(prooffile, "_MOST_UNPACKED_BYTES", 2**20)
    with pytest.raises(InputError, match="damaged"):
        load_proof(padded)
