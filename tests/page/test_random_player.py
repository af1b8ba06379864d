"""A player who taps, types, undoes, reloads and lets time pass at random loses no game."""

import datetime
import random

import pytest

from tests.page.player import SETTLE, TAP, storage_key
from tests.page.samples import HARD_PETS, PROVED
from wordle_tree import feedback

WORDS = PROVED.game.guesses
# Does one thing to the first of the targets that is within reach, and gives the stored state.
STEP = f"""async ([key, kind, targets, choice]) => {{
    const scope = document.querySelector("dialog[open]") ?? document;
    const canReach = (it) => !it.disabled && it.getClientRects().length;
    const found = targets.map((target) => [...scope.querySelectorAll(target)].filter(canReach));
    const reachable = found.find((each) => each.length) ?? [];
    const it = reachable[kind === "tap" ? choice % reachable.length : 0];
    if (it && kind === "tap") ({TAP})(it);
    if (it && kind === "type") {{
        it.value = choice;
        it.dispatchEvent(new Event("input"));
    }}
    for (const [place, tile] of kind === "colour" ? reachable.entries() : []) {{
        const isWrong = () => tile.dataset.colour && tile.dataset.colour !== choice[place];
        while (tile.getClientRects().length && isWrong()) ({TAP})(tile);
    }}
    if (kind === "clock") {{
        localStorage.clock = choice;
        document.dispatchEvent(new Event("visibilitychange"));
    }}
    await ({SETTLE})();
    return {{tapped: kind === "tap" && it?.id, state: JSON.parse(localStorage[key])}};
}}"""
BUTTONS = {
    "#board .tile, .edit": 2,
    "#submit": 5,
    "#undo": 3,
    "#restart": 1,
    "#result button": 8,
    "#play-tab": 3,
    "#games-tab": 2,
    "#settings-tab, #explore-tab": 0.5,
    "#kept .line": 4,
    ".opened button": 8,
    "#choices input": 1,
    "dialog button": 8,
}


def random_step(chance, now):
    """What to do next, and the time after it."""
    kind = chance.choices(["tap", "type", "colour", "clock", "reload"], [28, 6, 8, 4, 1])[0]
    if kind == "tap":
        targets = chance.choices(list(BUTTONS), list(BUTTONS.values()), k=20)
        return [kind, targets, chance.randrange(100)], now
    if kind == "type":
        return [kind, ["#own-guess", "#editor-guesses"], chance.choice(WORDS)], now
    if kind == "colour":
        tiles = feedback(*chance.sample(WORDS, 2)) if chance.random() < 0.6 else "GGG"
        return [kind, [".current .tile"], tiles], now
    if kind == "clock":
        now += datetime.timedelta(hours=chance.choice([1, 13, 30, 24 * 40, -5]))
    return [kind, [], now.isoformat()], now


def check_step(before, after, tapped, first_row_day):
    """Only Forget removes a game, and only a correction that the player asked for changes one."""
    old, new = ({game["id"]: game for game in state["games"]} for state in (before, after))
    assert len(old.keys() - new.keys()) == (tapped == "forget")
    changed = [key for key in old.keys() & new.keys() if old[key] != new[key]]
    reopened = before["finished"] and before["finished"]["view"] != "result"
    assert len(changed) <= (tapped == "editor-save" or bool(reopened))
    for key in changed:
        assert tapped == "editor-save" or key == before["finished"]["id"]
        assert new[key]["date"] == old[key]["date"]
    for key in new.keys() - old.keys():
        assert new[key]["date"] == first_row_day
    return len(new.keys() - old.keys())


@pytest.mark.parametrize(
    ("seed", "steps"),
    [(2, 250), pytest.param(1, 1500, marks=pytest.mark.slow)],
)
def test_no_kept_game_is_lost_changed_or_given_another_day(open_page, seed, steps):
    page, chance = open_page(PROVED, HARD_PETS), random.Random(seed)
    key, now, kept, tapped = storage_key(page), datetime.datetime(2026, 9, 1, 22), 0, set()
    state = page.evaluate(STEP, [key, "clock", [], now.isoformat()])["state"]
    for _ in range(steps):
        step, now = random_step(chance, now)
        if step[0] == "reload":
            page.reload()
        done, today = page.evaluate(STEP, [key, *step]), str(now.date())
        before, state = state, done["state"]
        kept += check_step(before, state, done["tapped"], before["board"]["date"] or today)
        tapped.add(done["tapped"])
        # A board takes the day of its first row, and keeps it unless an earlier board comes back.
        if state["board"]["moves"] and done["tapped"] not in ("undo", "reopen", "play-on"):
            assert state["board"]["date"] == (before["board"]["date"] or today)
    assert kept >= steps // 100 and {"new-game", "reopen", "undo", "forget", "editor-save"} < tapped
