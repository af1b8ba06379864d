"""What a player does on the page, and sees there."""

import json

from wordle_tree.game.rules import feedback


def settled(page):
    busy = "[aria-busy=true]:not([hidden] *)"
    page.wait_for_function("(busy) => !document.querySelector(busy)", arg=busy, polling=10)
    return page


def current_guess(page):
    return "".join(settled(page).locator(".current .tile").all_text_contents()).lower()


def text_of(page, selector):
    return " ".join(settled(page).inner_text(selector).split())


def status(page):
    return text_of(page, "#status")


def figures(page, selector="#position"):
    """The exact value of each figure."""
    shown = settled(page).locator(f"{selector} data")
    return shown.evaluate_all("(all) => all.map(({value}) => Number(value))")


def rows(page):
    """The word and the colours of each finished row."""
    return page.evaluate(
        """() => [...document.querySelectorAll(".board-line:not(.current, .unused) .row")].map(
            (row) => [row.textContent, " ", ...[...row.children].map((tile) => tile.dataset.colour)]
        ).map((pieces) => pieces.join(""))"""
    )


def tap(page, selector):
    """A click without Playwright's wait for a still screen, which would take most of the time."""
    page.locator(selector).evaluate(
        """(it) => {
            if (it.disabled || !it.checkVisibility()) throw Error("out of reach");
            it.focus();
            it.click();
        }"""
    )


def tap_tile(page, row, place, times=1):
    for _ in range(times):
        tap(page, f"[data-row='{row - 1}'][data-place='{place - 1}']")


def press_later(page):
    """Presses the main button after a pause, so that it is no double tap."""
    page.locator("#submit").evaluate(
        """(button) => button.dispatchEvent(
            Object.defineProperty(new Event("click"), "timeStamp", {value: performance.now() + 1e4})
        )"""
    )


def type_into(page, selector, text):
    page.fill(selector, text)
    page.keyboard.press("Enter")


def type_word(page, word):
    type_into(page, "#own-guess", word)


def enter(page, tiles, guess=None):
    if guess:
        type_word(page, guess)
    settled(page).locator(".current .tile").first.focus()
    page.keyboard.type(tiles + "\n")


def play_out(page, answer):
    guesses = []
    while guess := current_guess(page):
        assert len(guesses) < 12
        guesses.append(guess)
        enter(page, feedback(guess, answer))
    return guesses


def choose(page, label):
    """Changes one setting."""
    tap(page, "#settings-tab")
    page.get_by_label(label).evaluate("(it) => it.click()")
    tap(page, "#play-tab")


def storage_key(page):
    length = page.evaluate("document.documentElement.style.getPropertyValue('--length')")
    return f"wordle-tree {page.evaluate('location.pathname').removesuffix('index.html')}#{length}"


def put_state(page, moves=(), **settings):
    """Gives the page a game in progress, as another tab would."""
    board = {"id": 0, "rejected": [], "word": None, "tiles": None, "hints": 0}
    board["moves"] = [{"guess": guess, "tiles": tiles} for guess, tiles in moves]
    state = {"version": 2, "tree": "", "opening": [], "coach": False, "within": False}
    state |= {"history": True, "board": board, "earlier": [], "games": [], "pasted": []}
    page.evaluate(
        """([key, text]) => {
            localStorage.setItem(key, text);
            dispatchEvent(new StorageEvent("storage", {key}));
        }""",
        [storage_key(page), json.dumps(state | settings)],
    )
    return page
