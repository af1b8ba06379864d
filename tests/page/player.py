"""What a player does on the page, and sees there. Each browser needs only `evaluate`."""

import json

from wordle_tree import feedback

MOVABLE_CLOCK = """{
    const Real = Date;
    const now = () => Real.parse(location.protocol === "file:" && localStorage.clock) || Real.now();
    Date = class extends Real {
        constructor(...given) { super(...(given.length ? given : [now()])); }
        static now = now;
    };
}"""
SETTLE = """async () => {
    while (document.querySelector("[aria-busy=true]:not([hidden], [hidden] *)")) {
        await new Promise((done) => setTimeout(done, 5));
    }
}"""
# The click is stamped a while from now, so that the page does not take it for a double tap.
TAP = """(it) => {
    if (it.disabled || !it.getClientRects().length) throw Error(`${it.outerHTML} is out of reach`);
    it.focus();
    const click = new MouseEvent("click", {bubbles: true, cancelable: true});
    it.dispatchEvent(Object.defineProperty(click, "timeStamp", {value: performance.now() + 1e4}));
}"""


def on(page, selector, script, argument=None):
    """Calls the script with the first element that matches, once the solver is done."""
    return page.evaluate(
        f"""async ([selector, argument]) => {{
            await ({SETTLE})();
            return ({script})(document.querySelector(selector), argument);
        }}""",
        [selector, argument],
    )


def texts_of(page, selector):
    script = "(_, all) => [...document.querySelectorAll(all)].map((it) => it.innerText)"
    return [" ".join(text.split()) for text in on(page, "body", script, selector)]


def text_of(page, selector):
    return " ".join(texts_of(page, selector))


def is_shown(page, selector):
    return on(page, selector, "(it) => Boolean(it?.getClientRects().length)")


def tap(page, selector):
    on(page, selector, TAP)


def fill(page, selector, text):
    script = "(it, text) => { it.value = text; it.dispatchEvent(new Event('input')); }"
    on(page, selector, script, text)


def type_into(page, selector, text):
    fill(page, selector, text)
    on(page, selector, "(it) => it.form.requestSubmit()")


def type_word(page, word):
    type_into(page, "#own-guess", word)


def skip_welcome(page):
    page.evaluate("() => welcome.hidden || skip.click()")
    return page


def status(page):
    return text_of(page, "#result-title" if is_shown(page, "#result") else "#advice, #lines")


def details(page):
    tap(page, "#more")
    text = text_of(page, "#why-body")
    tap(page, "#why .close")
    return text


def current_guess(page):
    return "".join(texts_of(page, "#game:not([hidden]) .current .tile")).lower()


def rows(page):
    """The word and the colours of each finished row."""
    script = """(game) => [...game.querySelectorAll(".board-line:not(.current, .unused) .row")].map(
        (row) => `${row.textContent} ${[...row.children].map((it) => it.dataset.colour).join("")}`
    )"""
    return on(page, "#game", script)


def tile(row, place):
    return f"[data-row='{row - 1}'][data-place='{place - 1}']"


def tap_tile(page, row, place, times=1):
    for _ in range(times):
        tap(page, tile(row, place))


def enter(page, tiles, guess=None):
    """Taps the row's tiles to these colours, and presses Next guess unless that won the game."""
    if guess:
        type_word(page, guess)
    script = f"""(game, tiles) => {{
        game.querySelectorAll(".current .tile").forEach((it, place) => {{
            while (!game.hidden && it.dataset.colour !== tiles[place]) ({TAP})(it);
        }});
        if (!game.hidden) ({TAP})(document.getElementById("submit"));
    }}"""
    on(page, "#game", script, tiles)


def play(page, words, answer=None):
    """Enters the words. The last is the answer, unless that is given."""
    for guess in words.split():
        enter(page, feedback(guess, answer or words.split()[-1]), guess)


def play_out(page, answer):
    guesses = []
    while guess := current_guess(page):
        assert len(guesses) < 12
        guesses.append(guess)
        enter(page, feedback(guess, answer))
    return guesses


def pick(page, box, label):
    script = f"""(box, text) => {{
        const labels = [...box.querySelectorAll("label")];
        ({TAP})(labels.find((it) => it.textContent.trim().endsWith(text)).control);
    }}"""
    on(page, box, script, label)


def choose(page, *labels):
    """Changes some settings, and goes back to Play."""
    tap(page, "#settings-tab")
    for label in labels:
        pick(page, "#settings", label)
    tap(page, "#play-tab")


def add_game(page, guesses, day=None, answer=""):
    tap(page, "#games-tab")
    tap(page, "#add")
    fill(page, "#editor-answer", answer)
    if day:
        fill(page, "#editor-date", str(day))
    type_into(page, "#editor-guesses", guesses)


def set_clock(page, time):
    """The page notices as it does when the player comes back to it."""
    script = """(time) => {
        localStorage.clock = time;
        document.dispatchEvent(new Event("visibilitychange"));
    }"""
    page.evaluate(script, time)


def storage_key(page, suffix=" v3"):
    length = page.evaluate("() => document.documentElement.style.getPropertyValue('--length')")
    place = page.evaluate("() => location.pathname").removesuffix("index.html")
    return f"wordle-tree {place}#{length}{suffix}"


def stored_state(page):
    return json.loads(page.evaluate("(key) => localStorage[key]", storage_key(page)))


def kept_games(page):
    """The day and the words of each game in the browser's store."""
    games = stored_state(page)["games"]
    return [(game["date"], " ".join(move["guess"] for move in game["moves"])) for game in games]


def walk_through(page):
    """A player's first visit to the page that `export` writes by default."""
    assert text_of(page, "#welcome h2") == "How do you play?"
    pick(page, "#welcome", "Familiar words")
    tap(page, "#start")
    assert status(page).startswith("Play SLANT") and "familiar words" in text_of(page, "#about")
    choose(page, "Any word")
    assert status(page).startswith("Play TARSE An unusual word, but a strong start.")
    enter(page, "BBYBB", "crane")
    assert status(page).startswith("Play SPLIT") and "Proved best" in details(page)
    page.reload()
    assert rows(page) == ["CRANE BBYBB"]
    play(page, "moist awful")
    assert status(page) == "Solved in 3"
    assert text_of(page, "#result .summary") == (
        "A perfect player averages 3.6. "
        "Your choices cost 0.5 of a guess, and good luck saved 1.1 guesses."
    )
    tap(page, "#new-game")
    choose(page, "Coach me")
    play(page, "crane patch", answer="watch")
    tap(page, "#hint")
    assert status(page) == "Your turn 5 words are left, and the advised word is not among them."
    tap(page, "#games-tab")
    tap(page, "#kept .line")
    assert text_of(page, ".opened summary") == "The figures: skill 82 of 99"
    tap(page, ".opened summary")
    assert "Luck averages 41." in text_of(page, ".opened")
    assert texts_of(page, "#totals dd") == ["1", "100%", "1", "1"]
    tap(page, "#explore-tab")
    fill(page, "#search", "joker")
    path = [row.replace(" ", "") for row in texts_of(page, "#path .row")]
    assert (path[0], path[-1]) == ("TARSE", "JOKER")
    assert page.evaluate("() => document.documentElement.scrollWidth <= innerWidth")
