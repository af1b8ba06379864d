import json
import runpy
import subprocess
import sys
from dataclasses import replace
from pathlib import Path
from random import Random

import pytest
import typer

from tests.openers.samples import record_valuing, rows, small_game
from wordle_tree import InputError, load_game, rank_openers
from wordle_tree.formats.trees import rankings
from wordle_tree.formats.trees.bundled import shipped_trees
from wordle_tree.formats.trees.rankings import bundled_ranking, rankings_folder

FIXTURE = Path(__file__).parent.parent / "fixtures" / "ranking-version-1.json"
MAKE = rankings_folder() / "make.py"
SHIPPED = sorted(path.stem for path in rankings_folder().glob("*.json"))
GAME = small_game(max_guesses=3)


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.setattr(rankings, "rankings_folder", lambda: tmp_path)
    monkeypatch.setattr("wordle_tree.load_game", lambda name, mode: GAME, raising=False)
    monkeypatch.chdir(tmp_path)
    return tmp_path


def make(top=None):
    app = typer.Typer()
    app.command()(runpy.run_path(str(MAKE))["main"])
    app(["small", *([] if top is None else ["--top", str(top)])], standalone_mode=False)


def test_the_making_command_writes_version_1_and_resumes(folder, monkeypatch):
    make()
    (folder / "small.json").unlink()
    valued = record_valuing(monkeypatch)
    make()
    assert (folder / "small.json").read_bytes() == FIXTURE.read_bytes()
    assert valued == []


@pytest.mark.parametrize("made_top", [None, 1, 4, 50])
def test_a_bundled_ranking_answers_as_a_search_does(folder, made_top):
    make(top=made_top)
    sources, random = set(), Random(0)
    overall = {opener.word: opener.rank for opener in rank_openers(GAME, top=None, search=True)}
    for _ in range(15):
        arguments = {
            "top": random.choice([None, 1, 2, 5]),
            "words": random.choice([None, random.sample(GAME.guesses, 3)]),
            "objective": random.choice(["expected", "misses", "worst"]),
            "worst_case": random.random() < 0.2,
        }
        ranking = rank_openers(GAME, **arguments)
        assert ranking == rank_openers(GAME, search=True, **arguments)
        sources.add(ranking.is_bundled)
        if arguments["objective"] == "expected":
            for opener in ranking:
                is_beyond = made_top in (1, 4) and opener.word not in bundled_ranking(GAME).totals
                is_unknown = is_beyond and arguments["words"]
                assert opener.overall_rank == (None if is_unknown else overall[opener.word])
    assert sources == {True, False}


def test_the_command_says_where_its_figures_come_from(folder, run_cli, monkeypatch):
    make()
    (folder / "answers").write_text(" ".join(GAME.answers))
    (folder / "guesses").write_text(" ".join(GAME.guesses))
    command = [
        "openers",
        "--answers",
        "answers",
        "--guesses",
        "guesses",
        "--max-guesses",
        "3",
        "--only",
        "hat",
    ]
    valued = record_valuing(monkeypatch)
    outcome = run_cli(*command)
    assert "from the bundled ranking" in outcome.stderr and valued == []
    assert outcome.stdout.splitlines()[2].split() == [
        "Rank",
        "Word",
        "Total",
        "Mean",
        "Gap",
        "Overall",
    ]
    searched = run_cli(*command, "--search")
    assert (searched.stdout, searched.stderr, valued) == (outcome.stdout, "", ["hat"])


@pytest.mark.parametrize(
    "change",
    [
        {"mode": "hard"},
        {"max_guesses": 4},
        {"weights": (2,) * 8},
        {"answers": GAME.answers[1:]},
        {"guesses": GAME.guesses[:-1]},
        {"vocabulary": GAME.answers},
        {"safe": True},
        {"feedback": "pegs"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_a_ranking_serves_only_its_own_game(folder, change):
    (folder / "any.json").write_bytes(FIXTURE.read_bytes())
    assert bundled_ranking(replace(GAME, name="renamed")).totals["cat"] == 18
    assert bundled_ranking(replace(GAME, **change)) is None


@pytest.mark.parametrize(
    ("old", "new"), [(",18,", ",17,"), ('"version":1', '"version":2'), ("]}", ""), ("{", "[{")]
)
def test_a_changed_file_is_never_believed(folder, old, new):
    (folder / "any.json").write_text(FIXTURE.read_text().replace(old, new, 1))
    with pytest.raises(InputError, match=r"any\.json is not a ranking"):
        rank_openers(GAME)


def test_an_answer_from_a_ranking_loads_no_search(folder):
    (folder / "any.json").write_bytes(FIXTURE.read_bytes())
    code = (
        "import sys, pathlib, wordle_tree as w, wordle_tree.formats.trees.rankings as r;"
        f"r.rankings_folder = lambda: pathlib.Path({str(folder)!r});"
        f"game = w.Game('small', {GAME.answers}, {GAME.guesses}, max_guesses=3);"
        "print(w.rank_openers(game)[0].word, {'numba', 'numpy'} & set(sys.modules))"
    )
    printed = subprocess.check_output([sys.executable, "-c", code], text=True, cwd=MAKE.parents[2])
    assert printed == "cat set()\n"


def shipped(name):
    game = load_game(name.removesuffix("-hard"), mode="hard" if "-hard" in name else "normal")
    return game, bundled_ranking(game)


def check_afresh(name, among_best, count):
    game, ranking = shipped(name)
    totals, random = ranking.totals, Random(name)
    words = random.sample(list(totals)[:among_best] if among_best else ranking.openers, count)
    for word, total in (row[1:3] for row in rows(rank_openers(game, words=words, search=True))):
        if word in totals or ranking.is_complete:
            assert total == totals.get(word)
        else:
            assert total is None or total > max(totals.values())


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_ranking_is_for_its_game_and_agrees_with_a_search(name):
    document = json.loads((rankings_folder() / f"{name}.json").read_text())
    assert len(document["totals"]) == len(shipped(name)[1].openers)
    check_afresh(name, among_best=50, count=1)


@pytest.mark.slow
@pytest.mark.parametrize("name", SHIPPED)
def test_a_sample_of_a_shipped_ranking_agrees_with_a_search(name):
    check_afresh(name, among_best=None, count=8)


@pytest.mark.parametrize("name", SHIPPED)
def test_a_shipped_ranking_agrees_with_the_shipped_trees(name):
    game, ranking = shipped(name)
    trees = [each for each in shipped_trees(game) if each.load().game == game]
    assert trees
    for each in trees:
        assert ranking.totals[each.opener] == each.total
        assert (each.scope == "all") == (ranking.rank_of(each.total) == 1)


def test_shipped_totals_are_used_where_other_words_need_a_search():
    ranking = rank_openers(load_game(mode="hard"), words=["least", "fuzzy"], time_limit=0)
    assert ([(row.word, row.score) for row in ranking], ranking.proved) == (
        [("least", 13505)],
        False,
    )


def test_a_guess_that_tells_nothing_can_still_be_safe():
    ranking = rank_openers(load_game(safe=True), words=["fuzzy"], moves=[("crane", "GGGGB")])
    assert [row.score for row in ranking] == [2]
