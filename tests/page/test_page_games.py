"""Reviews, the last month and the history on the page, against the terminal's."""

import datetime
import json
from dataclasses import replace

import pytest

from tests.page.player import (
    choose,
    enter,
    figures,
    play_out,
    press_later,
    put_state,
    settled,
    storage_key,
    tap,
    text_of,
    type_into,
)
from tests.page.samples import small_tree
from wordle_tree.advice.adviser import Adviser
from wordle_tree.advice.season import review_games
from wordle_tree.formats.reading.games import read_games
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.trees.bundled import shipped_tree
from wordle_tree.game.likelihood import weigh
from wordle_tree.game.rules import feedback
from wordle_tree.game.tree import Claim
from wordle_tree.page.data import Day
from wordle_tree.page.html import to_html
from wordle_tree.search.solver import build_tree

TODAY = datetime.date.today()
NAMES = {
    "cost": "cost",
    "luck": "luck",
    "skill": "skill",
    "luckScore": "luck_score",
    "chance": "chance",
    "bestChance": "best_chance",
    "remaining": "remaining",
    "remainingAfter": "remaining_after",
    "isProved": "proved",
}


def ago(days):
    return TODAY - datetime.timedelta(days)


def kept_games(page):
    return json.loads(settled(page).evaluate("(key) => localStorage[key]", storage_key(page)))[
        "games"
    ]


def add_game(page, words, day=TODAY):
    page.fill("#played-date", str(day))
    type_into(page, "#played", words)


def check_reviews(page, game, played):
    """Types in each game, and compares every figure with `review`'s."""
    tap(page, "#games-tab")
    adviser = Adviser(game, time_limit=None)
    for words in played:
        add_game(page, words)
        review = adviser.review(words, familiar=False)
        assert figures(page, "#opened") == [review.skill, review.luck_score]
        for found, grade in zip(
            kept_games(page)[-1]["review"]["grades"], review.moves, strict=True
        ):
            expected = {ours: getattr(grade, theirs) for ours, theirs in NAMES.items()}
            assert {name: found[name] for name in NAMES} == pytest.approx(expected), words
            assert found["bestLine"][0] == found["best"]
    means = review_games(played, game, time_limit=None).means
    assert figures(page, "#month") == pytest.approx([means.mean, means.skill, means.luck_score])


@pytest.fixture(scope="module")
def best_tree():
    return build_tree(small_tree().game).tree


def test_games_typed_in_are_graded_as_review_does(open_page, best_tree):
    page = open_page(best_tree)
    played = ["crane moist sound", "moist batch catch hatch watch", "crane ratch"]
    check_reviews(page, best_tree.game, played)
    assert text_of(page, "#tally") == "3 games, 1 lost." and "Opening with" in text_of(
        page, "#month"
    )
    for words, reply in [("crane moisx", "MOISX is not on"), ("crane moist crane", "give it once")]:
        add_game(page, words)
        assert reply in page.inner_text("#played-status")
    add_game(page, "awful", ago(30))
    assert len(kept_games(page)) == 4 and text_of(page, "#tally").startswith("3 games")
    tap(page, "#forget")
    assert len(kept_games(page)) == 3


@pytest.mark.slow
def test_real_games_are_graded_as_review_does(open_page):
    tree = shipped_tree(load_game("nyt"))
    played = [
        "crane moist awful",
        "tarse cloud mound",
        "adieu story match watch catch",
        "slate fumed",
    ]
    check_reviews(open_page(tree), tree.game, played)


def test_finished_games_are_kept_once_and_saved_as_a_file_for_review(open_page, best_tree):
    page = open_page(best_tree, small_tree(mode="hard"))
    won = play_out(page, "sound")
    choose(page, "Hard mode")  # A finished game keeps its rules.
    assert figures(page, "#review")[0] == 99
    choose(page, "Normal")
    tap(page, "#undo")
    assert kept_games(page) == []
    press_later(page)
    lost = ["batch", "catch", "hatch", "latch"]
    for is_answer_given in (True, False):
        press_later(page)
        for guess in lost:
            enter(page, feedback(guess, "watch"), guess)
        if is_answer_given:
            type_into(page, "#answer", "crane")
            assert "would not give these colours" in page.inner_text("#answer-status")
            type_into(page, "#answer", "watch")
            assert "Best line: " in text_of(page, "#review")
    tap(page, "#games-tab")
    with page.expect_download() as download:
        tap(page, "#download")
    games = read_games(download.value.path(), best_tree.game, [])
    assert {game.day for game in games} == {TODAY}
    assert [[word for word, _ in game.rows] for game in games] == [won, [*lost, "watch"], lost]
    assert Adviser(best_tree.game).review(games[2].rows).lost


def test_a_finished_or_pasted_answer_counts_as_used_until_the_history_is_off(open_page, tmp_path):
    tree, history = small_tree(), {ago(4): "crane", ago(3): "pound"}
    day = Day(ago(2), history, replace(tree, claim=Claim()))
    (tmp_path / "page.html").write_text(to_html([tree], day), encoding="utf-8")
    weights = weigh(tree.game, history, day.date).weight_by_answer()
    moves = [("awful", "BBBYB")]

    def check(weights):
        game = replace(tree.game, weights=tuple(weights.values()))
        enter(page, moves[0][1], moves[0][0])
        assert figures(page)[1] == pytest.approx(Adviser(game).advise(moves).expected)

    page = put_state(open_page())
    check(weights)
    assert f"known up to {ago(3)}" in text_of(page, "#notes")
    enter(page, "GGGGG", "sound")
    assert kept_games(page)[0]["review"]["grades"][1]["skill"] > 50
    press_later(page)
    tap(page, "#settings-tab")
    page.fill("#pasted", f"#1 {ago(2)}: MOUND\n{ago(1)},moist\n{TODAY} round\nno word here")
    tap(page, "#pasted + button")
    assert "Took 2 answers: MOUND, MOIST. Left out 1" in page.inner_text("#pasted-status")
    assert f"known up to {TODAY}" in page.inner_text("#history-status")
    tap(page, "#play-tab")
    check(weights | dict.fromkeys(["sound", "mound", "moist"], weights["pound"]))
    tap(page, "#restart")
    choose(page, "Take used answers")
    check(dict.fromkeys(weights, 1))
    assert "known up to" not in text_of(page, "#notes")
