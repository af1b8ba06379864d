"""The page as a player meets it, in a real browser at a phone's size."""

import json
from dataclasses import replace

import pytest

from tests.page.player import (
    choose,
    current_guess,
    enter,
    figures,
    play_out,
    press_later,
    put_state,
    rows,
    settled,
    status,
    storage_key,
    tap,
    tap_tile,
    text_of,
    type_into,
    type_word,
)
from tests.page.samples import OPENING, PROVED, RUDE, SAFE, tree_with_a_rude_probe
from tests.tree.samples import FIXTURE, PETS, plain_tree
from wordle_tree.game.rules import feedback
from wordle_tree.game.tree import Claim, Node, Tree
from wordle_tree.page.html import to_html

pytestmark = pytest.mark.slow

HARD_PETS = plain_tree(PETS.game.answers, PETS.game.guesses, mode="hard")
HARD_PETS = replace(HARD_PETS, game=replace(HARD_PETS.game, name="pets"))
RHYMES = ["bat", "cat", "hat", "rat"]


def test_tapping_follows_the_tree_and_undo_takes_back_each_tap(open_page):
    page = open_page(PROVED)
    assert figures(page) == [5, 1.7, 3]
    for place in (1, 2, 2, 2, 2):
        page.tap(f"[data-row='0'][data-place='{place}']")
    page.tap("#undo")
    assert page.get_by_label("Row 1, tile 3, t, grey").is_visible()
    tap_tile(page, 1, 2)
    tap_tile(page, 1, 3, times=2)
    page.tap("#submit")
    assert status(page).startswith("Play BAR Proved best.") and "probe" in text_of(page, "#notes")
    tap_tile(page, 2, 1)
    tap(page, "#undo")
    assert rows(page) == ["CAT BGG"] and page.get_by_label("Row 2, tile 1, b, grey").is_visible()
    enter(page, "BGG", " Bat ")
    assert play_out(page, "rat") == ["rat"]
    assert status(page) == "Solved in 3 Well played."


def test_a_typed_word_is_used_without_use_it_and_keeps_the_colours(open_page):
    page = open_page(PETS)
    tap_tile(page, 1, 2, times=2)
    tap_tile(page, 1, 3, times=2)
    page.fill("#own-guess", "ba")
    press_later(page)
    assert rows(page) == [] and "Type a word of 3 letters" in status(page)
    page.fill("#own-guess", "bat")
    press_later(page)
    assert rows(page) == ["BAT BGG"]
    tap(page, "[aria-label='Change the word of row 1']")
    page.fill("#own-guess", "rat")
    press_later(page)
    assert rows(page) == ["RAT BGG"]


def test_each_page_keeps_its_own_game_through_reload_back_and_restart(open_page):
    page = open_page(PROVED)
    enter(page, "BGG")
    tap_tile(page, 2, 3)
    assert rows(open_page(PETS, name="other.html")) == []
    page.go_back()
    tap(page, "#restart")
    page.reload()
    assert rows(page) == []
    tap(page, "#undo")
    assert rows(page) == ["CAT BGG"]
    assert page.get_by_label("Row 2, tile 3, r, yellow").is_visible()


def stored(version):
    return (FIXTURE.parent / f"page-state-version-{version}.json").read_text(encoding="utf-8")


def reopen(page, key, text):
    page.evaluate(
        "([key, text]) => (localStorage.clear(), localStorage.setItem(key, text))", [key, text]
    )
    page.reload()


def test_version_1_is_carried_over_from_a_page_with_other_trees(open_page):
    page = open_page(
        PETS,
        replace(
            HARD_PETS,
            root=Node("dog", {"BBB": plain_tree(["bat", "cat", "rat"]).root, "BGB": Node("cot")}),
        ),
    )
    reopen(page, storage_key(page).replace("#3", " cat for pets"), stored(1))
    assert (rows(page), current_guess(page)) == (["CAT BGG"], "rat")
    assert page.inner_text("#about") == "Hard mode · DOG"
    tap(page, "#undo")
    page.reload()
    assert rows(page) == [] and page.get_by_label("Row 1, tile 2, a, green").is_visible()
    tap(page, "#settings-tab")
    assert page.input_value("#opening") == "CAT"


def test_version_2_opens_whole_and_what_cannot_be_read_is_set_aside(open_page):
    page = open_page(PETS, HARD_PETS)
    key = storage_key(page)
    for text in (
        stored(2)[:50],
        stored(2).replace("BGG", "BG"),
        stored(2).replace(":2,", ":3,", 1),
    ):
        reopen(page, key, text)
        assert rows(page) == []
        assert page.evaluate("(key) => localStorage[`${key} unread`]", key) == text
    reopen(page, key, stored(2))
    assert rows(page) == ["CAT BGG"] and page.is_visible("#more")
    for _ in range(2):
        choose(page, "Coach")
    assert json.loads(page.evaluate("(key) => localStorage[key]", key)) == json.loads(stored(2))


def test_two_tabs_agree(open_page):
    page = open_page(PROVED)
    with page.context.new_page() as other:
        other.goto(page.url)
        enter(other, "BGG")
        page.wait_for_selector("[aria-label='Row 2, tile 1, b, grey']")
        enter(page, "BGY")
        other.wait_for_selector("[aria-label='Row 2, tile 3, r, yellow']")
        assert rows(other) == rows(page) == ["CAT BGG", "BAR BGY"]


def test_a_double_tap_on_a_slow_phone_or_a_held_key_adds_one_row(open_page):
    tree = plain_tree(["aa", "bb", "cc", "dd"])
    page = open_page(replace(tree, claim=Claim("optimal", total=10, lower_bound=10)))
    page.evaluate(
        """async () => {
            const [first, second] = [new Event("click"), new Event("click")];
            document.getElementById("submit").dispatchEvent(first);
            await new Promise((done) => setTimeout(done, 700));
            document.getElementById("submit").dispatchEvent(second);
        }"""
    )
    assert rows(page) == ["AA BB"]
    page.locator(".current .tile").first.focus()
    page.keyboard.down("Enter")
    page.keyboard.down("Enter")
    page.keyboard.up("Enter")
    assert rows(page) == ["AA BB", "BB BB"]
    page.keyboard.type("gg\n")
    assert status(page).startswith("Solved in 3")
    press_later(page)
    assert rows(page) == []


def test_any_tile_or_word_can_be_changed_and_later_rows_stay(open_page):
    page = open_page(PROVED)
    enter(page, "BGG")
    enter(page, "BGY")
    tap_tile(page, 1, 1)
    assert rows(page) == ["CAT YGG", "BAR BGY"]
    assert "No word fits. Is row 1, tile 1 (C) grey?" in status(page)
    assert page.locator(".suspect").all_text_contents() == ["C"]
    tap_tile(page, 1, 1)
    assert "Row 1 is all green, but more rows follow" in status(page)
    tap_tile(page, 1, 1)
    tap(page, "[aria-label='Change the word of row 1']")
    type_word(page, "bat")
    assert (rows(page), current_guess(page)) == (["BAT BGG", "BAR BGY"], "rat")


def test_an_own_word_gets_its_own_standing(open_page):
    page = open_page(PROVED, HARD_PETS)
    type_word(page, "dog")
    assert "Your word: DOG 2.00 guesses. CAT: 1.70." in status(page)
    assert figures(page)[:2] == [5, 2]
    assert "No play that starts so needs fewer" in page.inner_text("#notes")
    type_word(page, "do")
    assert "Type a word of 3 letters" in status(page)
    type_word(page, "zzz")
    assert "ZZZ is not on the word list" in status(page)
    choose(page, "Hard mode")
    enter(page, "BGG", "bat")
    type_word(page, "dog")
    assert status(page) == "Your word: DOG In hard mode, DOG cannot follow row 1."
    assert figures(page) == [2]


def test_without_the_solver_the_page_follows_trees_and_claims_no_more(open_page, tmp_path):
    everywhere = replace(PROVED, claim=replace(PROVED.claim, scope="all"))
    misses = replace(PETS, claim=Claim("optimal", "misses", total=11, lower_bound=0))
    everywhere = replace(everywhere, game=replace(PETS.game, max_guesses=5))
    text = to_html([PROVED, everywhere, misses]).replace(" 'wasm-unsafe-eval'", "")
    (tmp_path / "page.html").write_text(text, encoding="utf-8")
    page = open_page()
    assert status(page).startswith("Play CAT A good opener, not proved best.")
    choose(page, "(2)")
    assert status(page).startswith("Play CAT Proved best.")
    choose(page, "(3)")
    enter(page, "BBB", "zzz")
    assert "No advice This browser cannot run the solver" in status(page)
    tap(page, "#restart")
    assert play_out(page, "rat") == ["cat", "bar", "rat"]


def test_a_tree_that_is_not_proved_is_bettered(open_page):
    page = open_page(plain_tree(["aaa", *RHYMES], ["bch"]))
    enter(page, "BGB")
    assert status(page).startswith("Play BCH Proved best.")
    tap(page, "#earlier")
    assert status(page).startswith("Your word: BAT 2.50 guesses. BCH: 2.00.")


def test_settings_are_remembered_and_an_opener_finds_its_tree(open_page):
    page = open_page(SAFE, Tree(OPENING.game, Node("cat", {"BBB": Node("dog")})), OPENING)
    enter(page, "GBB")
    assert "No listed answer fits" in status(page) and current_guess(page) == "cow"
    tap(page, "#restart")
    choose(page, "Normal · CAT")
    choose(page, "High-contrast")
    tap(page, "#settings-tab")
    for text, reply in [("cow, cow", "once"), ("cox", "not on the word list"), ("COW", "COW.")]:
        type_into(page, "#opening", text)
        assert reply in page.inner_text("#opening-status")
    page.reload()
    assert "Your word: COW 2.00 guesses. CAT: 1.50." in status(page)
    choose(page, "Normal · COW DOG")
    enter(page, "GBB")
    assert "Play DOG A fixed opening" in status(page)
    assert page.get_by_label("Row 1, tile 1, c, orange").is_visible()


def test_an_opening_that_is_too_long_or_ends_or_breaks_never_lose_says_so(open_page):
    guesses = ("bat", "bch", "cat", "hat", "rat", "zzz")
    game = replace(SAFE.game, answers=("bat",), guesses=guesses, max_guesses=2)
    leaves = {feedback("bch", word): Node(word) for word in RHYMES}
    safe = Tree(replace(game, guesses=guesses[:-1]), Node("bch", leaves))
    page = open_page(safe, HARD_PETS)
    tap(page, "#settings-tab")
    type_into(page, "#opening", "bat cat hat")
    assert "allows 2 guesses" in page.inner_text("#opening-status")
    type_into(page, "#opening", "cat")
    page.get_by_text("This breaks “never lose”: it loses 2 legal words.").wait_for()
    page.get_by_label("Hard mode").check()
    type_into(page, "#opening", "cat dog")
    assert "ends where hard mode forbids" in page.inner_text("#opening-status")
    tap(page, "#play-tab")
    enter(page, "BGG")
    assert "Your opening ends: hard mode forbids DOG." in status(page)


def test_never_lose_counts_every_legal_word_at_worst(open_page):
    tree = plain_tree(["aa", "bb", "cc"], safe=True)
    page = open_page(replace(tree, game=replace(tree.game, answers=("aa",))))
    assert figures(page) == [1, 1, 3]
    tap(page, "#explore-tab")
    assert figures(page, "#tree-figures") == [1, 1, 3]


def test_a_risk_is_stated_and_a_lost_game_can_be_left_or_played_on(open_page):
    tree = plain_tree(RHYMES, ["bch", "zzz"], weights=(2, 2, 3, 2), max_guesses=4)
    page = open_page(tree)
    for _ in range(2):
        enter(page, "BBB", "zzz")
        assert status(page).startswith("Play BCH Proved best.")
    enter(page, "BBB", "zzz")
    assert status(page) == "Play HAT Proved to lose least. No sure win: 33.3% chance."
    enter(page, "BGG")
    assert status(page).startswith("Game lost") and page.inner_text("#submit") == "New game"
    assert text_of(page, "#review").count("Advised: BCH.") == 2
    play_out(page, "rat")
    assert status(page).endswith("The answer was RAT.")
    put_state(page, [("zzz", "BBB")] * 4)
    press_later(page)
    assert rows(page) == []


def test_all_green_against_an_earlier_row_names_the_conflict(open_page):
    page = open_page(PROVED)
    enter(page, "BGG")
    enter(page, "GGG")
    assert "If BAR were the answer, row 1, tile 3 (T) would be grey." in status(page)
    tap(page, "#undo")
    enter(page, "GGG", "hat")  # The game may know words that the list lacks.
    assert status(page).startswith("Solved in 2")


def test_only_unlisted_words_left_questions_the_likely_tile(open_page):
    page = open_page(plain_tree(["balmy", "crane"], ["balms", "balmo"], max_guesses=2))
    enter(page, "GGGGB")
    assert "chance if common words are likelier." in status(page)
    assert "No listed answer fits. Is row 1, tile 5 (Y) green?" in status(page)
    assert page.locator("#candidates li").all_inner_texts() == ["BALMS", "BALMO"]
    tap_tile(page, 1, 5, times=2)
    assert status(page).startswith("Solved in 1")


def test_a_refused_word_is_not_advised_again(open_page):
    page = open_page(PETS)
    tap(page, "#reject")
    guesses = play_out(page, "dog")
    assert "cat" not in guesses and guesses[-1] == "dog"


def test_an_offensive_word_is_neither_advised_nor_shown(open_page):
    tree = tree_with_a_rude_probe()
    page = open_page(tree)
    enter(page, "BBBBB")
    assert current_guess(page) in tree.game.answers and "Proved best" in status(page)
    tap(page, "#explore-tab")
    page.fill("#search", "11112")
    assert "•••••" in page.inner_text("#tree") and RUDE.upper() not in page.text_content("main")

    listed = Tree(
        plain_tree(["00000", "11111", RUDE]).game,
        Node("00000", {"BBBBB": Node(RUDE, {"BBBBB": Node("11111")})}),
    )
    page = open_page(listed, name="listed.html")
    enter(page, "BBBBB")
    assert current_guess(page) == "11111" and RUDE.upper() not in page.text_content("main")
    assert play_out(page, RUDE) == ["11111", RUDE]


def test_exploring_by_suggestion_and_by_arrow_keys(open_page):
    page = open_page(PETS)
    page.keyboard.press("Tab")
    for _ in range(2):
        page.keyboard.press("ArrowRight")
    counts = [item.split() for item in page.locator("#histogram li").all_inner_texts()]
    assert counts == [["1", "1"], ["2", "2"], ["3", "2"]]
    assert page.locator("#tree b").all_inner_texts() == ["CAT", "BAR", "COT", "DOG"]
    page.fill("#search", "r")
    tap(page, "#path button")
    assert page.locator("#path .row").all_text_contents() == ["CAT", "BAR", "RAT"]
    assert page.inner_text("#tree .found:focus b") == "RAT"
    type_into(page, "#search", "cot")
    assert page.inner_text("#tree .found:focus b") == "COT"
    page.fill("#search", "rat")
    page.locator("#tree summary").first.focus()
    visited = []
    for key in ("Down", "Right", "Down", "Left", "Left", "Down", "Up"):
        page.keyboard.press(f"Arrow{key}")
        visited.append(page.inner_text("#tree :focus b"))
    assert visited == ["BAR", "BAT", "RAT", "BAR", "BAR", "COT", "BAR"]
    page.fill("#search", "bar")
    assert "a legal guess, but not" in page.inner_text("#path")


def test_exploring_finds_an_accented_prefix(open_page):
    tree = plain_tree(["arbol", "extra"])
    page = open_page(replace(tree, game=replace(tree.game, spellings=("árbol",))))
    tap(page, "#explore-tab")
    for prefix in ("ár", "ar"):
        page.fill("#search", prefix)
        assert page.inner_text("#path") == "ÁRBOL"


@pytest.mark.parametrize(("size", "coach"), [((390, 664), False), ((320, 480), True)])
def test_the_advice_and_every_control_stay_in_view(open_page, size, coach):
    page = open_page(plain_tree([letter * 5 for letter in "abcdefghi"]))
    page.set_viewport_size({"width": size[0], "height": size[1]})
    put_state(page, [(letter * 5, "BBBBB") for letter in "abcde"], coach=coach)
    for part in ("#advice", ".current", "#own-guess", "#submit", "#restart", "#settings-tab"):
        box = page.locator(part).bounding_box()
        assert 0 <= box["y"] <= size[1] - box["height"], part
        assert 0 <= box["x"] <= size[0] - box["width"], part
    current, board = (page.locator(part).bounding_box() for part in (".current", "#board"))
    assert current["y"] + current["height"] <= board["y"] + board["height"] + 1


def test_long_and_awkward_words_stay_text_and_fit_a_phone(open_page):
    words = ["</script>x", "<!--<b>x-!", "$script$$'", "straßenbaı", "__proto__x"]
    tree = plain_tree(words)
    name = "</title><img src=x>"
    page = open_page(replace(tree, game=replace(tree.game, name=name)))
    page.set_viewport_size({"width": 320, "height": 640})
    assert name in page.title() and name in page.inner_text("#about")
    assert play_out(page, "straßenbaı") == list(tree.paths["straßenbaı"])
    for tab in ("#play-tab", "#games-tab", "#explore-tab", "#settings-tab"):
        tap(page, tab)
        assert page.evaluate("document.documentElement.scrollWidth") <= 320
    assert page.locator("img").count() == 0


def test_dark_mode_and_high_contrast_change_the_colours_and_marks_repeat_them(open_page):
    page = open_page(PETS)
    tap(page, "#settings-tab")

    def style(selector, name="backgroundColor", part=None):
        script = "(node, [name, part]) => getComputedStyle(node, part)[name]"
        return page.locator(selector).first.evaluate(script, [name, part])

    def brightness(selector):
        return sum(map(int, style(selector)[4:-1].split(",")))

    green = "#legend [data-colour=G]"
    before = brightness("body"), style(green)
    page.emulate_media(color_scheme="dark")
    assert brightness("body") < before[0]
    assert brightness("#settings-tab") > brightness("nav")
    page.check("#contrast")
    assert style(green) != before[1]
    assert len({style(f"#legend [data-colour={tile}]", "height", "::after") for tile in "GYB"}) == 3


CONTRASTS = """() => {
    const channels = (colour) => colour.match(/[\\d.]+/g).map(Number);
    const linear = (value) => (value <= 10 ? value / 3294 : ((value / 255 + 0.055) / 1.055) ** 2.4);
    const light = ([red, green, blue]) =>
        0.05 + 0.2126 * linear(red) + 0.7152 * linear(green) + 0.0722 * linear(blue);
    const behind = (node) => {
        const colour = channels(getComputedStyle(node).backgroundColor);
        return colour[3] === 0 ? behind(node.parentElement) : colour;
    };
    const hasText = ({childNodes}) => [...childNodes].some((it) => it.data?.trim());
    return [...document.querySelectorAll("body :not(script)")].filter(hasText).map((node) => {
        const ratio = light(channels(getComputedStyle(node).color)) / light(behind(node));
        return [Math.max(ratio, 1 / ratio), node.textContent];
    });
}"""


def test_all_text_has_enough_contrast(open_page):
    page = put_state(open_page(PROVED), [("cat", "BGG"), ("bar", "BGY"), ("rat", "GGG")])
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for _ in range(2):
            choose(page, "High-contrast")
            assert min(settled(page).evaluate(CONTRASTS))[0] >= 4.5


def test_the_licences_travel_with_the_bundled_words_only():
    english = to_html([plain_tree(["crane", "moist"])])
    for part in ("CC BY-SA 4.0", "CatchemAl", "Permission is hereby granted", "Kevin Atkinson"):
        assert part in english
    assert "Permission to use, copy, modify, distribute and sell these word" in english
    assert "CC BY-SA" not in to_html([PETS])
