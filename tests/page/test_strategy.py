"""The strategy that the page names is the one that it plays, explores, coaches and grades by."""

import datetime
import re
from dataclasses import replace

import pytest

from tests.page.player import (
    choose,
    current_guess,
    details,
    enter,
    fill,
    is_shown,
    play,
    play_out,
    set_clock,
    status,
    stored_state,
    tap,
    text_of,
    texts_of,
    type_word,
)
from tests.page.samples import HARD_PETS, OPENING, PROVED, small_tree
from wordle_tree import (
    Adviser,
    Claim,
    Points,
    build_tree,
    feedback,
    load_game,
    load_tree,
    policy_tree,
    save_tree,
)
from wordle_tree.game.rules import respond, split

pytestmark = pytest.mark.slow


def explored_path(page, word):
    tap(page, "#explore-tab")
    fill(page, "#search", word)
    return [row.replace(" ", "").lower() for row in texts_of(page, "#path .row")]


@pytest.fixture
def default_page(open_page, run_cli, tmp_path):
    assert run_cli("export", "-o", tmp_path / "page.html").code == 0
    return open_page()


@pytest.fixture
def export_with_history(open_page, run_cli, tmp_path):
    """Opens a page for 23 November 2026 on that day. It knows the three days before the last."""
    history = tmp_path / "past.txt"
    history.write_text("2026-11-19 crane\n2026-11-20 pound\n2026-11-21 batch\n")

    def export(*trees):
        names = [each if isinstance(each, str) else tmp_path / "tree.json" for each in trees]
        for tree in trees:
            if not isinstance(tree, str):
                save_tree(tree, tmp_path / "tree.json")
        options = ("--history", history, "--date", "2026-11-23", "-o", tmp_path / "page.html")
        assert run_cli("export", *names, *options).code == 0
        page = open_page()
        set_clock(page, "2026-11-23T12:00")
        return page

    return export


def test_a_tree_for_within_plays_with_a_history_and_beside_a_plain_one(export_with_history):
    page = export_with_history("nyt-within3-tarse", "nyt-tarse")
    assert text_of(page, "#about") == "nyt · Normal mode · win within 3 · past answers"
    assert "of games within 3 guesses" in details(page)
    assert play_out(page, "joker")[-1] == "joker"
    tap(page, "#settings-tab")
    titles = ["Normal mode · win within 3 · TARSE", "Normal mode · TARSE"]
    assert texts_of(page, "#trees label") == titles
    assert texts_of(page, "#trees label:has(:checked)") == titles[:1]


@pytest.mark.parametrize("kind", ["worst", "points", "policy"])
def test_a_named_tree_is_followed(open_page, kind):
    game = load_game("original")
    if kind == "worst":
        tree = build_tree(game, "salet", objective="worst").tree
    elif kind == "points":
        tree = build_tree(game, "salet", objective=Points(10, 8, 5, 3, 2, 1, loss=0)).tree
    else:
        tree = policy_tree(game, "entropy", opener="qajaq")
    page = open_page(tree)
    assert "strong" not in status(page) and "not proved" in details(page)
    for answer in ("joker", "watch"):
        assert play_out(page, answer) == list(tree.paths[answer])
        assert explored_path(page, answer) == list(tree.paths[answer])
        tap(page, "#play-tab")
        tap(page, "#new-game")


def test_a_flow_chart_is_followed_even_with_one_answer_left(open_page):
    game = load_game(answers=load_game("original").answers[::12], guesses="answers")
    tree = build_tree(game, "smack", rules=3).tree
    parts = split("smack", game.answers, "tiles").values()
    alone = next(words[0] for words in parts if len(words) == 1 and len(tree.paths[words[0]]) == 3)
    page = open_page(tree)
    enter(page, respond("smack", alone, "tiles"))
    assert current_guess(page) == tree.paths[alone][1]
    assert "not proved" in details(page)


def test_each_named_tree_is_offered_and_the_first_is_in_use(open_page):
    page = open_page(OPENING, replace(OPENING, claim=Claim()), HARD_PETS)
    enter(page, "GBB")
    assert current_guess(page) == "dog"
    tap(page, "#restart")
    choose(page, "Hard mode · BAT")
    page.reload()
    assert (current_guess(page), text_of(page, "#about")) == ("bat", "pets (2) · Hard mode")
    assert current_guess(open_page(PROVED)) == "cat"


def test_within_3_holds_in_play_explore_the_coach_and_the_review(default_page):
    page, tree = default_page, load_tree("nyt-within3-tarse")
    choose(page, "Win within 3")
    assert text_of(page, "#about") == "Normal mode · win within 3"
    played = play_out(page, "daily")
    assert played[:2] == list(tree.paths["daily"][:2])
    assert set(texts_of(page, "#result .badge")) == {"Best"}
    assert explored_path(page, "daily") == played
    assert texts_of(page, "#plan dd")[1] == f"{tree.score.mean:.2f}"
    tap(page, "#play-tab")
    tap(page, "#new-game")
    play(page, "tarse daily")
    skill = (
        Adviser(tree.game, within=3).check([("tarse", feedback("tarse", "daily"))], "daily").skill
    )
    page.evaluate("document.querySelector('#result details').open = true")
    assert texts_of(page, "#result tbody td")[5].rstrip("*") == str(skill)


@pytest.mark.parametrize(
    ("labels", "rules"),
    [
        (["Hard", "Familiar words"], {"mode": "hard", "vocabulary": "familiar"}),
        (["Familiar words", "Never lose"], {"vocabulary": "familiar", "safe": True}),
    ],
)
def test_mode_words_and_aim_combine_as_in_the_terminal(default_page, labels, rules):
    page, adviser = default_page, Adviser(load_game("nyt", **rules))
    choose(page, *labels)
    assert current_guess(page) == adviser.advise().guess
    played = play_out(page, "mound")
    assert len(played) <= 6 and explored_path(page, "mound") == played


def test_explore_says_when_a_path_is_too_long_to_win(default_page):
    assert len(explored_path(default_page, "joker")) == 6
    assert text_of(default_page, "#path p") == ""
    length = len(explored_path(default_page, "zills"))
    assert text_of(default_page, "#path p") == f"That takes {length} guesses, so the game is lost."


def test_a_chance_that_is_not_proved_is_given_as_a_floor(open_page):
    tree = policy_tree(load_game("nyt"), "entropy", opener="qajaq")
    assert re.search(r"the chance is at least 99\.\d%\.", status(open_page(tree)))


def test_explore_keeps_its_place(default_page):
    page = default_page
    tap(page, "#explore-tab")
    tap(page, "#branch-list .line")
    page.evaluate("scrollTo(0, 700)")
    shown = text_of(page, "#branches")
    assert shown.startswith("T A R S E ‹ Back Then play")
    page.evaluate(
        "['play-tab', 'explore-tab'].forEach((id) => document.getElementById(id).click())"
    )
    assert (text_of(page, "#branches"), page.evaluate("scrollY")) == (shown, 700)
    tap(page, "#back")
    assert text_of(page, "#next-word") == "Start with TARSE"
    fill(page, "#search", "joke")
    assert "JOKER" in page.text_content("#suggestions")


def test_a_review_keeps_its_label_and_its_figures_when_the_history_is_unticked(export_with_history):
    page = export_with_history(small_tree())
    play(page, "moist pound")
    review = text_of(page, "#result-review")
    assert review.endswith("past answers")
    choose(page, "Take past answers as unlikely")
    assert text_of(page, "#result-review") == review
    tap(page, "#new-game")
    play(page, "moist pound")
    other = text_of(page, "#result-review")
    assert other.endswith("Normal mode") and other.split("·")[0] != review.split("·")[0]


def words_left_after_awful(page):
    """The words ending in OUND, likeliest first."""
    tap(page, "#play-tab")
    enter(page, "BBBYB", "awful")
    words = details(page).split("4 words left ")[1].split()
    tap(page, "#restart")
    return words


def test_pasted_answers_are_shown_first_and_known_days_change_nothing(export_with_history):
    page = export_with_history(small_tree())
    before = words_left_after_awful(page)
    tap(page, "#settings-tab")
    previews = {
        "2026-11-20 pound\n#1981 batch\ncrane": "3 answers are known already.",
        "March 5: SOUND": "SOUND (5 Mar)",
        "Sunday 22nd November, the answer was round": "ROUND (22 Nov)",
        "11/23/2026 MOUND": "Left out 1 answer of today or later.",
        "23.11.26 mound\nToday: MOIST": "Left out 2 answers of today or later.",
        "no word here": "That text holds no answer.",
    }
    for text, preview in previews.items():
        fill(page, "#pasted", text)
        assert text_of(page, "#pasted-preview") == preview
        assert is_shown(page, "#paste") == preview.endswith(")")
    assert stored_state(page)["pasted"] == []
    fill(page, "#pasted", f"2026-11-20 pound\n2026-11-22 {before[0]}")
    tap(page, "#paste")
    assert "known up to 22 Nov" in text_of(page, "#history-status")
    after = words_left_after_awful(page)
    assert after[:2] == before[1:3]

    play(page, after[0].lower())
    tap(page, "#new-game")
    assert words_left_after_awful(page) == after
    set_clock(page, str(datetime.datetime(2026, 11, 24, 9)))
    assert words_left_after_awful(page)[0] == after[1]


def test_never_lose_grades_a_word_that_gives_up_others(default_page):
    page = default_page
    choose(page, "Never lose")
    play(page, "carte spunk", answer="bliss")
    type_word(page, "bliss")
    assert "Weak choice" in status(page) and "BLISS can lose to" in text_of(page, "#risk")
