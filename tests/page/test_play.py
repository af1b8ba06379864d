"""The board, the advice and the coach, in a real browser at a phone's size."""

from dataclasses import replace

import pytest

from tests.page.player import (
    choose,
    current_guess,
    details,
    enter,
    fill,
    is_shown,
    on,
    pick,
    play,
    play_out,
    rows,
    status,
    tap,
    tap_tile,
    text_of,
    texts_of,
    tile,
    type_into,
    type_word,
    walk_through,
)
from tests.page.samples import (
    HARD_PETS,
    PROVED,
    RUDE,
    losing_tree,
    small_tree,
    tree_with_a_rude_probe,
)
from tests.tree.samples import PETS, plain_tree
from wordle_tree import Game, Node, Tree, export_tree, load_game, load_tree

slow = pytest.mark.slow
RHYMES = ["bat", "cat", "hat", "rat"]
IGHT = "eight fight light might night right sight tight"


def test_the_main_walk_through(open_page, run_cli, tmp_path):
    assert run_cli("export", "-o", tmp_path / "page.html").code == 0
    walk_through(open_page(is_new=True))


@slow
def test_the_welcome_asks_three_things_once_and_can_be_skipped(open_page):
    page = open_page(small_tree(), is_new=True)
    assert texts_of(page, "#welcome legend") == ["Help", "Mode", "Words"]
    for label in ("Coach me", "Hard", "Familiar words"):
        pick(page, "#welcome", label)
    tap(page, "#start")
    page.reload()
    assert text_of(page, "#about") == "custom · Hard mode · familiar words"
    assert status(page).startswith("Your turn")
    page = open_page(small_tree(), name="other.html", is_new=True)
    tap(page, "#skip")
    assert status(page).startswith("Play AWFUL")


@slow
def test_taps_and_keys_follow_the_tree_and_undo_takes_back_each(open_page):
    page = open_page(PROVED)
    for place in (2, 3, 3, 3, 3):
        page.tap(tile(1, place))
    page.tap("#undo")
    assert page.get_by_label("Row 1, tile 3, t, grey").is_visible()
    page.focus(tile(1, 1))
    page.keyboard.type("bgg\n")
    assert status(page).startswith("Play BAR It is not the answer")
    assert "Proved best" in details(page)
    page.keyboard.type("yu")
    assert rows(page) == ["CAT BGG"] and page.get_by_label("Row 2, tile 1, b, grey").is_visible()
    enter(page, "BGG", " Bat ")
    assert play_out(page, "rat") == ["rat"] and status(page) == "Solved in 3"


@slow
def test_a_typed_word_is_used_without_use_it_and_keeps_the_colours(open_page):
    page = open_page(PETS)
    tap_tile(page, 1, 2, times=2)
    tap_tile(page, 1, 3, times=2)
    fill(page, "#own-guess", "ba")
    tap(page, "#submit")
    assert rows(page) == [] and "Type a word of 3 letters" in status(page)
    fill(page, "#own-guess", "bat")
    tap(page, "#submit")
    assert rows(page) == ["BAT BGG"]
    tap(page, "[aria-label='Change the word of row 1']")
    fill(page, "#own-guess", "rat")
    tap(page, "#submit")
    assert rows(page) == ["RAT BGG"]


@slow
def test_each_page_keeps_its_own_board_through_reload_back_and_restart(open_page):
    page = open_page(PROVED)
    enter(page, "BGG")
    tap_tile(page, 2, 3)
    assert rows(open_page(PETS, name="other.html")) == []
    page.go_back()
    tap(page, "#restart")
    page.reload()
    assert rows(page) == []
    tap(page, "#undo")
    assert rows(page) == ["CAT BGG"] and page.get_by_label("Row 2, tile 3, r, yellow").is_visible()


@slow
def test_a_double_tap_on_a_slow_phone_or_a_held_key_adds_one_row(open_page):
    page = open_page(plain_tree(["aa", "bb", "cc", "dd"]))
    page.evaluate(
        """async () => {
            const pause = () => new Promise((done) => setTimeout(done, 700));
            await pause();
            const [first, second] = [new Event("click"), new Event("click")];
            submit.dispatchEvent(first);
            await pause();
            submit.dispatchEvent(second);
        }"""
    )
    assert rows(page) == ["AA BB"]
    page.focus(tile(2, 1))
    page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert rows(page) == ["AA BB", "BB BB"]


@slow
def test_wrong_colours_are_questioned_without_red(open_page):
    page = open_page(PROVED)
    enter(page, "BGG")
    enter(page, "GGG")
    assert "If BAR were the answer, the T in row 1 would be grey." in status(page)
    tap(page, "#undo")
    enter(page, "BGY")
    tap_tile(page, 1, 1)
    assert status(page) == "Check the colours No word fits. Should the C in row 1 be grey?"
    assert texts_of(page, ".suspect") == ["C"] and not text_of(page, "#risk")
    tap_tile(page, 1, 1)
    assert "Row 1 is all green, but more rows follow" in status(page)
    tap_tile(page, 1, 1)
    enter(page, "GGG", "rat")
    assert status(page) == "Solved in 3"


@slow
def test_only_unlisted_words_left_questions_the_likely_tile(open_page):
    page = open_page(plain_tree(["balmy", "crane"], ["balms", "balmo"], max_guesses=2))
    enter(page, "GGGGB")
    assert "Only rare words fit. Should the Y in row 1 be green?" in status(page)
    assert details(page).endswith("2 words left BALMS BALMO")
    tap_tile(page, 1, 5, times=2)
    assert status(page) == "Solved in 1"


@slow
def test_an_own_word_is_weighed_or_queried(open_page):
    page = open_page(PROVED, HARD_PETS)
    type_word(page, "dog")
    assert status(page) == "Your word: DOG Fair choice. CAT is better."
    type_word(page, "zzz")
    assert "not on the word list" in status(page)
    choose(page, "Hard")
    enter(page, "BGG", "bat")
    type_word(page, "dog")
    assert "what row 1 showed, so hard mode forbids it" in status(page)
    type_word(page, "zzz")
    assert "not on the word list" in status(page)


@slow
def test_a_rare_word_that_fits_is_not_said_to_be_impossible(open_page):
    game = Game("rhymes", ("bat", "cat", "hat"), ("bat", "cat", "dog", "hat", "rat"))
    rest = Node("bat", {"BGG": Node("cat", {"BGG": Node("hat")})})
    page = open_page(Tree(game, Node("dog", {"BBB": Node("rat", {"BGG": rest})})))
    enter(page, "BBB")
    assert status(page).startswith("Play RAT It is unlikely to be the answer")


@slow
def test_without_the_solver_the_page_follows_its_tree_and_claims_no_more(open_page, tmp_path):
    export_tree(PETS, tmp_path / "page.html", "html")
    text = (tmp_path / "page.html").read_text(encoding="utf-8").replace(" 'wasm-unsafe-eval'", "")
    (tmp_path / "page.html").write_text(text, encoding="utf-8")
    page = open_page()
    assert "not proved to be the best" in details(page)
    enter(page, "BBB", "zzz")
    assert "No advice This browser is too old to run the solver." in status(page)
    tap(page, "#restart")
    assert play_out(page, "rat") == ["cat", "bar", "rat"]


@slow
def test_a_risk_is_red_and_a_lost_game_can_be_played_on(open_page):
    page = open_page(plain_tree(RHYMES, ["bch", "zzz"], weights=(2, 2, 3, 2), max_guesses=4))
    for _ in range(2):
        enter(page, "BBB", "zzz")
        assert current_guess(page) == "bch" and not text_of(page, "#risk")
    enter(page, "BBB", "zzz")
    assert text_of(page, "#risk") == "A win is not certain: the chance is 33%."
    enter(page, "BGG")
    assert status(page) == "Out of guesses"
    tap(page, "#play-on")
    type_word(page, "bat")
    tap(page, "#submit")  # The greens are known, so this row needs no tap.
    assert rows(page)[-1] == "BAT BGG"
    play_out(page, "rat")
    assert status(page) == "Lost to RAT"


@slow
def test_a_refused_word_is_not_advised_again(open_page):
    page = open_page(PETS)
    tap(page, "#more")
    tap(page, "#reject")
    guesses = play_out(page, "dog")
    assert "cat" not in guesses and guesses[-1] == "dog"


@slow
def test_an_offensive_word_is_advised_only_while_it_may_be_the_answer(open_page):
    tree = tree_with_a_rude_probe()
    page = open_page(tree)
    enter(page, "BBBBB")
    assert current_guess(page) in tree.game.answers
    tap(page, "#explore-tab")
    fill(page, "#search", "11112")
    assert RUDE.upper() not in page.text_content("main")

    root = Node("00000", {"BBBBB": Node("11111", {"BBBBB": Node(RUDE)})})
    page = open_page(Tree(plain_tree(["00000", "11111", RUDE]).game, root), name="listed.html")
    tap(page, "#explore-tab")
    tap(page, "#branch-list .line")
    assert "•••••" in text_of(page, "#branch-list")
    tap(page, "#play-tab")
    assert play_out(page, RUDE) == ["00000", "11111", RUDE]


@slow
def test_the_coach_keeps_red_for_a_risk_and_shows_no_word_unasked(open_page):
    tree = small_tree()
    page = open_page(tree)
    enter(page, "YBYBB", "crane")
    best = current_guess(page)
    choose(page, "Coach me")
    assert "Careful" in status(page) and not text_of(page, "#risk")
    type_word(page, best)
    tap(page, "#check")
    assert status(page).endswith("Best choice. It keeps the sure win.")
    assert not text_of(page, "#risk")
    type_word(page, "patch")
    tap(page, "#check")
    assert text_of(page, "#risk").startswith("With PATCH a win is not certain")
    for _ in range(2):
        tap(page, "#undo")

    page.evaluate("() => [1, 2, 3, 4].forEach(() => hint.click())")
    assert status(page) == "Your turn 6 words are left, and the advised word is not among them."
    for _ in range(2):
        tap(page, "#hint")
    assert "It starts with" in status(page) and on(page, "#hint", "(it) => it.disabled")
    assert best.upper() not in text_of(page, "#play") and not current_guess(page)

    tap(page, "#more")
    assert current_guess(page) == best
    tap_tile(page, 1, 1)  # Only CATCH fits now.
    assert current_guess(page) == best and "CATCH" not in text_of(page, "#play")


@slow
def test_the_coach_gives_the_chance_of_the_last_guess(open_page):
    page = open_page(losing_tree(IGHT.split(), max_guesses=2))
    choose(page, "Coach me")
    play(page, "eight", answer="tight")
    assert text_of(page, "#risk") == "A win is not certain: the chance is 14%."
    type_word(page, "light")
    tap(page, "#check")
    assert text_of(page, "#risk") == "With LIGHT a win is not certain: the chance is 14%."


@slow
@pytest.mark.parametrize(
    ("words", "typed", "options"),
    [
        (["γυρος", "αβγδε"], "ΓΥΡΟΣ", {}),
        (["sınıf", "kitap"], "SINIF", {}),
        (["camion", "barcos"], "CAMIÓN", {"fold_accents": True}),
        (["camión", "barcos"], "camion", {"fold_accents": True}),
    ],
)
def test_a_word_is_taken_however_it_is_typed(open_page, words, typed, options):
    game = load_game(answers=words, guesses=words, **options)
    page = open_page(replace(plain_tree(game.answers), game=game))
    type_word(page, typed)
    assert current_guess(page) in game.answers and "word list" not in status(page)


SHOWN_WORDS = """() => new MutationObserver(() => {
    const word = document.querySelector(".current .row").textContent;
    if (board.children[0].matches(":not(.current)") && word) (window.words ??= new Set()).add(word);
}).observe(board, {subtree: true, characterData: true})"""


@slow
def test_in_hard_mode_the_first_word_shown_is_a_sure_win_and_stays(open_page):
    page = open_page(load_tree("nyt-hard-least"))
    page.evaluate(SHOWN_WORDS)
    enter(page, "BBBBY", "audio")
    word = current_guess(page)
    assert page.evaluate("[...words]") == [word.upper()] and "a sure win" in details(page)
    page.reload()
    assert page.text_content(".current .row") == word.upper()


# A search for the best play waits for `resume`, as on a phone that is too slow for it.
STALL = """() => {
    const post = Worker.prototype.postMessage;
    Worker.prototype.postMessage = function (job) {
        if (job.problem?.effort !== "best") return post.call(this, job);
        window.resume = () => (Worker.prototype.postMessage = post).call(this, job);
    };
}"""
HURRY = """() => {
    const every = setInterval;
    window.setInterval = (act, milliseconds) => every(act, milliseconds / 100);
}"""


@slow
def test_a_stopped_search_leaves_no_figure_as_a_fact(open_page):
    page = open_page(small_tree(safe=True))
    page.evaluate(STALL)
    page.evaluate(HURRY)
    type_word(page, "batch")
    assert "It looks like" in status(page) or "No better word is known" in status(page)
    assert "at least" in text_of(page, "#risk") or "some rare words" in text_of(page, "#risk")


@slow
def test_a_search_goes_on_after_the_page_was_suspended(open_page):
    page = open_page(small_tree())
    page.evaluate(STALL)
    # A suspended page runs no timer, and on waking runs each that is due just once.
    page.evaluate("() => { window.setInterval = (act) => (window.due = act); }")
    fill(page, "#own-guess", "blimp")
    page.wait_for_function("() => Boolean(window.resume)")
    page.evaluate("() => { localStorage.clock = new Date(Date.now() + 3e5).toISOString(); due(); }")
    page.evaluate("resume()")
    assert " choice." in status(page) and "looks like" not in status(page)


@slow
def test_an_own_opening_is_checked_and_ends_where_the_mode_forbids_it(open_page):
    page = open_page(losing_tree(RHYMES, ["bch"], max_guesses=2))
    tap(page, "#settings-tab")
    for text, reply in [("bat cat hat", "allows 2"), ("cat, cat", "once"), ("cox", "word list")]:
        type_into(page, "#opening", text)
        assert reply in text_of(page, "#opening-status")
    type_into(page, "#opening", "cat")
    assert text_of(page, "#promise .risk") == "A win is not certain: this loses to 2 of 4 words."
    pick(page, "#settings", "Hard")
    type_into(page, "#opening", "cat bch")
    assert "ends where hard mode forbids" in text_of(page, "#opening-status")
    page.reload()
    assert current_guess(page) == "cat" and is_shown(page, "#risk")
    enter(page, "BGG")
    assert current_guess(page) in RHYMES
