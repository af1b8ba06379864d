import codecs
import hashlib
import random
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from pathlib import Path

import pytest

from tests.openers.samples import PROBES, WORDS, record_valuing, small_game, thinned
from wordle_tree import load_game, rank_openers
from wordle_tree.errors import InputError, OutputError
from wordle_tree.game.objectives import Criterion, Misses
from wordle_tree.search.drivers.valuation import NO_TREE, Value
from wordle_tree.studies.checkpoint import Checkpoint

FIXTURE = Path(__file__).parent.parent / "fixtures" / "checkpoint-version-1.txt"
GAME = small_game(max_guesses=3)
TIER = Criterion("total", 3)


@pytest.fixture
def path(tmp_path):
    """A copy of the checkpoint of GAME's top one for the objective "misses"."""
    copy = tmp_path / "run.checkpoint"
    copy.write_bytes(FIXTURE.read_bytes())
    return copy


def opened(path):
    return closing(Checkpoint(path, GAME, Misses()))


def records(path):
    with opened(path) as checkpoint:
        return {
            (criterion, *item)
            for criterion, known in checkpoint.known.items()
            for item in known.items()
        }


def test_version_1_still_resumes(path, monkeypatch):
    expected = rank_openers(GAME, top=1, objective="misses")
    valued = record_valuing(monkeypatch)
    assert rank_openers(GAME, top=1, objective="misses", checkpoint=path) == expected
    assert valued == []
    assert path.read_bytes() == FIXTURE.read_bytes()


def test_a_new_checkpoint_has_the_newest_version_and_can_be_joined_to_an_old_one(path, tmp_path):
    with opened(tmp_path / "new") as checkpoint:
        checkpoint.add(TIER, "new", NO_TREE)
    assert '"version": 2' in (tmp_path / "new").read_text()
    truth = records(path)
    path.write_bytes(path.read_bytes() + (tmp_path / "new").read_bytes())
    assert records(path) == truth | {(TIER, "new", NO_TREE)}


@pytest.mark.parametrize("is_version_1", [False, True])
def test_a_write_that_failed_anywhere_in_the_first_line_resumes(is_version_1, tmp_path, caplog):
    records(path := tmp_path / "run")
    first_line = (FIXTURE if is_version_1 else path).read_bytes().splitlines()[0]
    for size in range(len(first_line) + 1):
        path.write_bytes(first_line[:size])
        with opened(path) as checkpoint:
            checkpoint.add(TIER, "new", NO_TREE)
        assert records(path) == {(TIER, "new", NO_TREE)}
    assert caplog.text == ""


def test_version_2_resumes_only_its_own_game(tmp_path, monkeypatch):
    game, path = replace(GAME, vocabulary=GAME.answers, safe=True, max_guesses=5), tmp_path / "run"
    path.write_bytes(FIXTURE.with_name("checkpoint-version-2.txt").read_bytes())
    expected, valued = rank_openers(game, top=None), record_valuing(monkeypatch)
    assert rank_openers(game, top=None, checkpoint=path) == expected and valued == []
    with pytest.raises(InputError, match="differs in vocabulary, safe:"):
        rank_openers(replace(GAME, max_guesses=5), checkpoint=path)


def test_a_checkpoint_of_release_1s_nyt_names_the_game_that_resumes_it(tmp_path, monkeypatch):
    path = tmp_path / "run"
    path.write_bytes(FIXTURE.with_name("checkpoint-release-1-nyt.txt").read_bytes())
    with pytest.raises(InputError, match="is --game nyt-v1"):
        rank_openers(load_game("nyt"), words=["tarse"], checkpoint=path)
    valued = record_valuing(monkeypatch)
    (tarse,) = rank_openers(load_game("nyt-v1"), words=["tarse"], checkpoint=path)
    assert (round(tarse.mean, 4), valued) == (3.5437, [])


@pytest.mark.parametrize("objective", ["expected", "worst", "misses"])
def test_a_bound_is_reused_only_where_it_still_suffices(objective, tmp_path, monkeypatch):
    game, path = thinned(25, max_guesses=4), tmp_path / "new" / "run"
    expected = {top: rank_openers(game, top=top, objective=objective) for top in (1, 20, None)}
    valued = record_valuing(monkeypatch)
    for top, is_new_work in [(1, True), (20, True), (1, False), (None, True), (20, False)]:
        valued.clear()
        assert rank_openers(game, top=top, objective=objective, checkpoint=path) == expected[top]
        assert bool(valued) == is_new_work
        assert top == 1 or expected[1][0].word not in valued


def test_openers_outside_the_chosen_words_take_no_place(path):
    arguments = {"top": 1, "objective": "misses", "words": ["tip", "zzz"]}
    assert rank_openers(GAME, checkpoint=path, **arguments) == rank_openers(GAME, **arguments)


def test_a_file_cut_anywhere_resumes_with_only_the_lost_openers(tmp_path, monkeypatch):
    path, game = tmp_path / "run", small_game()
    expected = rank_openers(game, top=None, checkpoint=path)
    whole, valued = path.read_bytes(), record_valuing(monkeypatch)
    for size in range(whole.index(b"\n"), len(whole), 29):
        path.write_bytes(whole[:size])
        for lost in (len(game.guesses) - whole[:size].count(b"]"), 0):
            valued.clear()
            assert rank_openers(game, top=None, checkpoint=path) == expected
            assert len(valued) == lost


def test_an_edited_figure_is_reported_and_worked_out_again(path, caplog):
    expected = rank_openers(GAME, top=1, objective="misses")
    total = b", %d, true" % expected[0].score
    path.write_bytes(path.read_bytes().replace(total, b", 9, true", 1))
    assert rank_openers(GAME, top=1, objective="misses", checkpoint=path) == expected
    assert "damaged lines" in caplog.text


def garbled(data, chance):
    start = chance.randrange(len(data))
    end = start + chance.choice([0, 1, 1, 1, 5, 80])
    other = chance.randrange(len(data))
    filler = [b"", b"\0" * 3000, b"[" * 3000, b"\n", b"7", chance.randbytes(3), data[other:][:60]]
    return data[:start] + chance.choice(filler) + data[end:]


def test_damage_is_never_read_as_a_figure(path):
    whole, truth, chance = path.read_bytes(), records(path), random.Random(0)
    refused = lost = 0
    for _ in range(200):
        data = garbled(garbled(whole, chance), chance)
        path.write_bytes(data)
        try:
            found = records(path)
        except InputError:
            refused += 1
        else:
            assert found <= truth
            lost += found < truth
        assert path.read_bytes() == data
    assert refused > 30 and lost > 30


@pytest.mark.parametrize(
    "record",
    [b"{", b"[]", b'["total", 3, "tip", 1.5, true]', b'["total", 3, "tip", null, false]'],
)
def test_a_malformed_record_is_skipped_even_with_a_good_checksum(record, path):
    truth = records(path)
    first_line = path.read_bytes().splitlines(keepends=True)[0]
    checksum = hashlib.sha256(first_line + record).hexdigest()[:16].encode()
    path.write_bytes(path.read_bytes() + b"\n" + checksum + b" " + record)
    assert records(path) == truth


def test_records_of_another_game_are_not_read(path, tmp_path):
    truth, other = records(path), tmp_path / "other"
    with closing(Checkpoint(other, replace(GAME, mode="hard"), Misses())) as checkpoint:
        checkpoint.add(TIER, "new", Value(1, True))
    path.write_bytes(path.read_bytes() + other.read_bytes())
    assert records(path) == truth


def test_line_ends_and_a_byte_order_mark_change_nothing(path, caplog):
    truth = records(path)
    path.write_bytes(codecs.BOM_UTF8 + (path.read_bytes() + b"\n").replace(b"\n", b"\r\n"))
    assert records(path) == truth
    assert caplog.text == ""


@pytest.mark.parametrize(
    ("game", "objective", "difference"),
    [
        (GAME, "expected", "objective"),
        (replace(GAME, mode="hard"), "misses", "mode"),
        (replace(GAME, max_guesses=4), "misses", "max-guesses"),
        (replace(GAME, weights=(2,) * len(WORDS)), "misses", "weights"),
        (replace(GAME, answers=GAME.answers[1:]), "misses", "answers"),
        (small_game(guesses=PROBES[1:], max_guesses=3), "misses", "guesses"),
        (replace(GAME, vocabulary=GAME.answers), "misses", "vocabulary"),
        (replace(GAME, safe=True), "misses", "safe"),
        (replace(GAME, feedback="pegs"), "misses", "feedback"),
    ],
)
def test_another_game_or_setting_is_refused(game, objective, difference, path):
    with pytest.raises(InputError, match=f"differs in {difference}:"):
        rank_openers(game, objective=objective, checkpoint=path)
    assert path.read_bytes() == FIXTURE.read_bytes()


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (b"cat\ncot\n", "not a checkpoint"),
        (b"\n", "not a checkpoint"),
        (b'{"format": "wordle-tree", "version": 1}', "not a checkpoint"),
        (b"\xff\x00" * 5000, "not a checkpoint"),
        (b"[" * 5000, "not a checkpoint"),
        (b'{"format": "wordle-tree-checkpoint", "vers\n', "damaged first line"),
        (b'{"format": "wordle-tree-checkpoint", "version": 3}', "upgrade"),
    ],
    ids=range(7),
)
def test_any_other_file_is_left_alone(content, message, path):
    path.write_bytes(content)
    with pytest.raises(InputError, match=message):
        records(path)
    assert path.read_bytes() == content


def test_a_folder_is_refused(tmp_path):
    with pytest.raises(OutputError, match="folder"):
        records(tmp_path)


def test_a_full_disk_is_reported_and_spoils_no_other_record(path, monkeypatch):
    truth = records(path)
    with opened(path) as full, opened(path) as other:
        write = full._file.write
        monkeypatch.setattr(full._file, "write", lambda data: write(data[:-4]))
        with pytest.raises(OutputError, match="disk is full"):
            full.add(TIER, "one", NO_TREE)
        other.add(TIER, "ςβγ", NO_TREE)
    assert records(path) == truth | {(TIER, "ςβγ", NO_TREE)}


def test_runs_that_start_one_file_at_once_lose_nothing(tmp_path, caplog):
    def run(name):
        with opened(tmp_path / "run") as checkpoint:
            for number in range(500):
                checkpoint.add(TIER, f"{name}{number}", Value(number, True))

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(run, "abcd"))
    caplog.clear()
    assert len(records(tmp_path / "run")) == 2000
    assert caplog.text == ""
