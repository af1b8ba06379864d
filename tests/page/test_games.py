"""Kept games: their days, their figures, their file and the browser's store."""

import json

import pytest

from tests.page.player import (
    add_game,
    choose,
    current_guess,
    enter,
    fill,
    is_shown,
    kept_games,
    on,
    pick,
    play,
    rows,
    set_clock,
    status,
    storage_key,
    stored_state,
    tap,
    tap_tile,
    text_of,
    texts_of,
    type_into,
)
from tests.page.samples import HARD_PETS, PROVED, small_tree
from tests.tree.samples import FIXTURE, PETS

slow = pytest.mark.slow
LOST = "batch catch hatch latch"


@pytest.fixture
def page(open_page):
    page = open_page(small_tree())
    set_clock(page, "2026-09-10T12:00")
    return page


@slow
def test_a_game_is_kept_once_it_is_green_under_the_day_of_its_first_row(page):
    set_clock(page, "2026-09-10T23:55")
    play(page, "crane", answer="moist")
    set_clock(page, "2026-09-11T00:02")
    assert text_of(page, "#board-day") == "Game of 10 Sept"
    fill(page, "#own-guess", "moist")
    for place in range(1, 6):
        tap_tile(page, 2, place, times=2)
    assert kept_games(page) == [("2026-09-10", "crane moist")]
    page.reload()
    assert status(page) == "Solved in 2"

    set_clock(page, "2026-09-12T08:00")
    assert rows(page) == [] and on(page, "#undo", "(it) => it.disabled")
    tap_tile(page, 1, 1)
    tap(page, "#undo")
    tap(page, "#games-tab")
    set_clock(page, "2026-09-13T08:00")
    add_game(page, "awful")
    assert kept_games(page) == [("2026-09-10", "crane moist"), ("2026-09-13", "awful")]


@slow
def test_a_row_that_was_made_green_by_mistake_can_be_fixed(page):
    play(page, "match")
    tap(page, "#reopen")
    tap_tile(page, 1, 1)
    assert kept_games(page) == [("2026-09-10", "match")]
    tap(page, "#submit")
    play(page, "watch")
    assert kept_games(page) == [("2026-09-10", "match watch")]


@slow
def test_any_game_can_be_opened_corrected_and_forgotten(page):
    play(page, LOST, answer="watch")
    set_clock(page, "2026-12-01T12:00")
    tap(page, "#games-tab")
    tap(page, "#kept .line")
    assert text_of(page, ".opened").startswith("Out of guesses A perfect player")
    tap(page, ".opened .buttons button")
    fill(page, "#editor-answer", "crane")
    assert "This changes the colours" in text_of(page, "#editor-preview")
    fill(page, "#editor-date", "2026-09-09")
    page.evaluate("document.querySelector('#editor details').open = true")
    pick(page, "#editor", "Hard")
    type_into(page, "#editor-answer", "watch")
    assert kept_games(page) == [("2026-09-09", f"{LOST} watch")]
    assert "Lost to WATCH" in text_of(page, ".opened") and "Hard mode" in text_of(page, ".opened")
    for button, left in (("#confirm .primary", 1), ("#forget", 0)):
        tap(page, ".opened .buttons button + button")
        tap(page, button)
        assert len(kept_games(page)) == left


@slow
def test_what_is_no_game_is_refused_with_its_reason(page):
    reasons = {
        ("crane moisx", None, ""): "MOISX is not on the word list",
        ("crane moist crane", None, ""): "no guess can follow it",
        ("crane moist", None, "sound"): "Give every guess",
        (f"{LOST} watch", None, ""): "at most 4 guesses",
        ("crane", "2026-09-11", ""): "today or an earlier day",
    }
    for game, reason in reasons.items():
        add_game(page, *game)
        assert reason in text_of(page, "#editor-preview")
        tap(page, "#editor .close")
    for _ in range(2):
        add_game(page, "crane")
    assert len(kept_games(page)) == 1


@slow
def test_the_figures_count_every_game_and_a_review_opens_where_it_was_tapped(page):
    choose(page, "Hard")
    add_game(page, "batch crane moist sound", "2026-09-09")  # This breaks hard mode.
    assert "not graded. MOIST is not allowed there in hard mode" in text_of(page, ".opened")
    add_game(page, "crane moist", "2026-09-08")
    assert text_of(page, "#average") == "2 games, 3.00 guesses a game."
    assert text_of(page, "#month-summary").endswith("That is for the 1 graded game.")
    for day in (1, 2, 3):
        add_game(page, "moist sound", f"2026-09-0{day}")
    add_game(page, LOST, "2026-09-04", "watch")
    assert texts_of(page, "#totals dd") == ["6", "83%", "2", "3"]
    assert texts_of(page, "#totals li") == ["1 0", "2 4", "3 0", "4 1", "X 1"]
    assert "".join(text or "." for text in texts_of(page, "#chart li")).endswith("222X...24.")
    line = "#kept > li:last-child .line"
    on(page, line, "(it) => it.scrollIntoView({block: 'center'})")
    top = page.locator(line).bounding_box()["y"]
    tap(page, line)
    assert page.locator(line).bounding_box()["y"] == pytest.approx(top, abs=1)
    assert is_shown(page, f"{line} + .opened")


def saved_copy(page):
    tap(page, "#games-tab")
    with page.expect_download() as download:
        tap(page, "#save")
    return download.value.path().read_bytes()


def load_copy(page, content):
    tap(page, "#games-tab")
    page.evaluate("document.getElementById('file-status').replaceChildren()")
    page.set_input_files("#file", {"name": "a.json", "mimeType": "text/plain", "buffer": content})
    return page.wait_for_selector("#file-status").inner_text()


@slow
def test_a_saved_copy_loads_on_another_phone_and_changes_no_game_there(page, open_page):
    play(page, LOST, answer="watch")
    choose(page, "Hard", "Familiar words", "Never lose")
    add_game(page, LOST, "2026-09-01", "match")
    add_game(page, "crane moist", "2026-09-02")
    games, copy = kept_games(page), saved_copy(page)

    page = open_page(small_tree(), name="other.html")
    add_game(page, "awful", "2026-08-01")
    assert load_copy(page, copy) == "Loaded 3 games."
    assert load_copy(page, copy) == "Loaded 0 games. 3 games were already here."
    assert load_copy(page, copy.replace(b"crane", b"cran")).endswith("1 game could not be read.")
    assert load_copy(page, copy[:40]) == "Choose a file that “Save a copy” made."
    assert kept_games(page) == [("2026-08-01", "awful"), *games]
    assert json.loads(saved_copy(page))["games"][1:] == json.loads(copy)["games"]


def stored(name):
    return (FIXTURE.parent / f"page-{name}.json").read_text(encoding="utf-8")


@slow
def test_version_1_of_the_saved_copy_loads(open_page):
    page = open_page(PETS)
    assert load_copy(page, stored("games-version-1").encode()) == "Loaded 2 games."
    assert kept_games(page) == [(None, "dog"), ("2026-09-01", "cat rat")]


@slow
def test_the_share_sheet_is_used_where_there_is_one_and_lasting_storage_is_asked_for(page):
    page.evaluate(
        """() => {
            navigator.canShare = () => true;
            navigator.share = async ({files}) => (window.shared = await files[0].text());
            navigator.storage.persist = async () => (window.wasAsked = true);
        }"""
    )
    add_game(page, "crane")
    tap(page, "#save")
    shared = json.loads(page.wait_for_function("() => window.shared").json_value())
    assert shared["games"][0]["guesses"] == ["crane"] and page.evaluate("wasAsked")
    assert "may clear them" in text_of(page, "#fragile")


@slow
def test_a_full_store_is_reported_and_loses_no_game(page):
    page.evaluate(
        """() => {
            for (let size = 2 ** 22; size >= 1; size /= 2) {
                try { localStorage.filler = (localStorage.filler ?? "") + "x".repeat(size); }
                catch { continue; }
            }
        }"""
    )
    play(page, "crane moist")
    assert "not storing your games" in text_of(page, "#banner") and kept_games(page) == []
    assert json.loads(saved_copy(page))["games"][0]["answer"] == "moist"
    page.evaluate("delete localStorage.filler")
    add_game(page, "awful")
    assert len(kept_games(page)) == 2 and not is_shown(page, "#banner")


@slow
def test_two_tabs_agree_and_a_stale_one_loses_no_game(open_page):
    page = open_page(PROVED)
    with page.context.new_page() as other:
        other.goto(page.url)
        enter(other, "BGG")
        page.wait_for_selector("[aria-label='Row 2, tile 1, b, grey']")
        play(other, "rat")
        page.wait_for_selector("#result")
    tap(page, "#new-game")
    # A tab hears nothing of what it stores itself, as it hears nothing while it sleeps.
    theirs = stored_state(page)
    theirs["games"].append(theirs["games"][0] | {"id": "another"})
    page.evaluate(
        "([key, text]) => (localStorage[key] = text)", [storage_key(page), json.dumps(theirs)]
    )
    tap_tile(page, 1, 1)
    assert [words for _, words in kept_games(page)] == ["cat rat"] * 2


def reopen(page, key, text):
    script = "([key, text]) => (localStorage.clear(), localStorage.setItem(key, text))"
    page.evaluate(script, [key, text])
    page.reload()


def test_version_1_is_carried_over_from_a_page_with_other_trees(open_page):
    page = open_page(PETS, HARD_PETS)
    key = storage_key(page, "").replace("#3", " cat for pets")
    reopen(page, key, stored("state-version-1"))
    assert (rows(page), current_guess(page)) == (["CAT BGG"], "rat")
    assert text_of(page, "#about") == "pets · Hard mode"
    assert stored_state(page)["settings"]["opening"] == ["cat"]
    tap(page, "#undo")
    assert rows(page) == [] and page.get_by_label("Row 1, tile 2, a, green").is_visible()

    old = json.loads(stored("state-version-1"))
    empty = {"moves": [], "rejected": [], "word": None, "tiles": None}
    won = [empty | {"moves": [{"guess": word, "tiles": "GGG"}]} for word in ("dog", "rat")]
    reopen(page, key, json.dumps(old | {"earlier": [won[0], empty], "board": won[1]}))
    assert kept_games(page) == [(None, "dog"), (None, "rat")] and rows(page) == []


def test_version_2_becomes_version_3_whole(open_page):
    page = open_page(PETS, HARD_PETS)
    reopen(page, storage_key(page, ""), stored("state-version-2"))
    assert stored_state(page) | {"advised": None} == json.loads(stored("state-version-3"))
    reopen(page, storage_key(page), stored("state-version-3"))
    assert rows(page) == ["CAT BGG"] and is_shown(page, "#hint") and not is_shown(page, "#banner")
    tap(page, "#games-tab")
    assert texts_of(page, "#kept .name b") == ["CAT"]


@slow
def test_what_cannot_be_read_is_set_aside_and_the_sound_games_stay(open_page):
    page, sound = open_page(PETS, HARD_PETS), stored("state-version-3")
    key = storage_key(page)
    for text, games in ((sound[:50], 0), (sound.replace("BGG", "BG"), 1)):
        reopen(page, key, text)
        assert "set aside" in text_of(page, "#banner")
        assert text in page.evaluate(
            "Object.entries(localStorage).filter(([k]) => /unread/.test(k))[0]"
        )
        page.evaluate("skip.click()")
        assert len(kept_games(page)) == games
