"""Every screen fits and can be read, whatever the device and the words."""

from dataclasses import replace

import pytest

from tests.page.player import (
    choose,
    enter,
    on,
    play,
    play_out,
    tap,
    text_of,
)
from tests.page.samples import PROVED
from tests.tree.samples import PETS, plain_tree

pytestmark = pytest.mark.slow
TABS = ("#games-tab", "#explore-tab", "#settings-tab", "#play-tab")


@pytest.mark.parametrize(
    ("width", "height", "coach"), [(390, 664, False), (320, 480, True), (568, 270, True)]
)
def test_the_advice_and_every_control_stay_in_view(open_page, width, height, coach):
    page = open_page(plain_tree([letter * 5 for letter in "abcdefghi"]))
    page.set_viewport_size({"width": width, "height": height})
    choose(page, *["Coach me"] if coach else [])
    play(page, "aaaaa bbbbb ccccc ddddd eeeee", answer="iiiii")
    page.evaluate("scrollTo(0, 0)")
    is_on_top = """(it) => {
        const {left, right, top, bottom} = it.getBoundingClientRect();
        const at = (y) => document.elementFromPoint((left + right) / 2, y);
        return right <= innerWidth && it.contains(at(top + 2)) && it.contains(at(bottom - 2));
    }"""
    for part in ("#advice", ".current", "#own-guess", "#submit", "#restart", "#settings-tab"):
        assert on(page, part, is_on_top), part


CLIPPED = """() => [...document.querySelectorAll("main .card, main .line")].filter(
    (it) => it.scrollWidth > it.clientWidth + 1 || it.getBoundingClientRect().right > innerWidth
).map((it) => it.outerHTML.slice(0, 80))"""
SMALLEST_LETTER = """() => Math.min(...[...document.querySelectorAll(".row .tile")]
    .filter((it) => it.getClientRects().length)
    .map((it) => parseFloat(getComputedStyle(it).fontSize)))"""


def test_long_and_awkward_words_stay_text_and_can_be_read_on_a_phone(open_page):
    words = ["</script>xyz", "<!--<b>x-!ww", "$script$$'ww", "straßenbaıww", "__proto__xww"]
    tree, name = plain_tree(words), "</title><img src=x>"
    page = open_page(replace(tree, game=replace(tree.game, name=name)))
    page.set_viewport_size({"width": 360, "height": 640})
    assert name in page.title() and name in text_of(page, "#about")
    assert page.evaluate(SMALLEST_LETTER) >= 12
    assert play_out(page, words[3]) == list(tree.paths[words[3]])
    for tab in TABS:
        tap(page, tab)
        if tab == "#games-tab":
            tap(page, "#kept .line")
        assert page.evaluate(CLIPPED) == [] and page.evaluate(SMALLEST_LETTER) >= 12
    assert page.locator("img").count() == 0


def test_hebrew_runs_from_the_right_on_the_board_and_in_explore(open_page):
    page = open_page(plain_tree(["אבג", "אדה", "זחג"]))
    runs_left = "(row) => row.firstChild.offsetLeft > row.lastChild.offsetLeft"
    assert on(page, ".current .row", runs_left)
    tap(page, "#explore-tab")
    assert on(page, "#branch-list .row", runs_left)


def test_dark_mode_and_high_contrast_change_the_colours_and_marks_repeat_them(open_page):
    page = open_page(PETS)
    tap(page, "#settings-tab")

    def style(selector, name="backgroundColor", part=None):
        return on(
            page, selector, "(it, [name, part]) => getComputedStyle(it, part)[name]", [name, part]
        )

    def brightness(selector):
        return sum(map(int, style(selector)[4:-1].split(",")))

    green = "#legend [data-colour=G]"
    before = brightness("body"), style(green)
    page.emulate_media(color_scheme="dark")
    assert brightness("body") < before[0]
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
    page = open_page(PROVED)
    for tiles in ("BGG", "BGY", "GGG"):
        enter(page, tiles)
    for tab in TABS:
        tap(page, tab)
    for scheme in ("light", "dark"):
        page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
        for _ in range(2):
            choose(page, "High-contrast colours")
            assert min(page.evaluate(CONTRASTS))[0] >= 4.5
