"""The page's figures against the terminal's, in the same positions."""

import datetime
import random
import re
from dataclasses import replace

import pytest

from tests.page.player import choose, current_guess, figures, put_state, status, tap, type_word
from tests.page.samples import small_tree
from wordle_tree.advice.adviser import Adviser
from wordle_tree.formats.reading.load import load_game
from wordle_tree.formats.trees.bundled import shipped_tree
from wordle_tree.game.days import FIRST_DAY
from wordle_tree.game.likelihood import weigh
from wordle_tree.game.rules import MODES, feedback, is_legal
from wordle_tree.game.tree import Claim
from wordle_tree.page.bundle import bundle
from wordle_tree.page.data import Day, page_data
from wordle_tree.page.html import asset_text, to_html
from wordle_tree.search.solver import build_tree

MOST_CANDIDATES = 150


def test_the_pages_rules_agree_with_the_packages(open_page):
    chance = random.Random(2)
    letters = "aß𐐨b"  # The third takes two UTF-16 units.
    triples = [["".join(chance.choices(letters, k=4)) for _ in range(3)] for _ in range(300)]
    script = f"""([triples, modes]) => {{
        const {{moveAgainst, isLegal}} = {bundle("rules.js", asset_text)};
        return triples.map(([guess, answer, word]) => {{
            const move = moveAgainst(guess, answer);
            return [move.tiles, modes.map((mode) => isLegal(word, move, mode))];
        }});
    }}"""
    found = open_page(small_tree()).evaluate(script, [triples, list(MODES)])
    for (guess, answer, word), (tiles, legal) in zip(triples, found, strict=True):
        assert tiles == feedback(guess, answer)
        assert legal == [is_legal(word, [(guess, tiles)], mode) for mode in MODES]


def random_moves(chance, game, is_unlisted):
    """One to four legal guesses that leave a few words, against a listed answer or another."""
    while True:
        answer = chance.choice(game.guesses if is_unlisted else game.answers)
        moves, words = [], game.answers
        for _ in range(chance.randint(1, min(4, game.max_guesses - 1))):
            legal = [word for word in game.answers if is_legal(word, moves, game.mode)]
            if guesses := [word for word in legal if word != answer]:
                guess = chance.choice(guesses)
                moves.append((guess, feedback(guess, answer)))
                words = [word for word in words if feedback(guess, word) == moves[-1][1]]
        if not words if is_unlisted else 2 < len(words) <= MOST_CANDIDATES:
            return moves


def check_against_next(page, adviser, moves):
    advice, said = adviser.advise(moves), status(page)
    remaining, expected, _ = figures(page)
    assert advice.proved and remaining == advice.remaining, moves
    assert "No play from here" in page.inner_text("#notes"), moves
    assert ("No sure win" in said or "This risks" in said) == (advice.lost > 0), moves
    if advice.within and len(moves) < advice.within and not advice.lost:
        # Only this chance is proved, and not the mean.
        early = float(re.search(r"([\d.]+)% of games", page.inner_text("#notes"))[1])
        assert early == pytest.approx(100 * advice.chance_within, abs=0.1), moves
    elif not advice.lost:
        assert expected == pytest.approx(advice.expected, abs=1e-12), moves
        assert ("A trap" in said) == bool(advice.trap) or advice.widened, moves
    elif not adviser.game.safe:
        shown = float(re.search(r"([\d.]+)% chance", said)[1])
        assert shown == pytest.approx(100 * advice.chance, abs=0.1), moves
    return advice


def check_positions(open_page, folder, trees, count):
    """Each tree's game in turn: plain, by a history, with an unlisted answer, and within 3."""
    chance = random.Random(23)
    answers = trees[0].game.answers
    past = chance.sample(answers, len(answers) // 2)
    history = {FIRST_DAY + datetime.timedelta(days): word for days, word in enumerate(past)}
    day = Day(max(history) + datetime.timedelta(1), history, replace(trees[0], claim=Claim()))
    (folder / "page.html").write_text(to_html(trees, day), encoding="utf-8")
    page, kinds, seen = open_page(), ("plain", "history", "unlisted", "within"), []
    for tree, held in zip(trees, page_data(trees)["trees"], strict=True):
        for kind in kinds:
            game = weigh(tree.game, history, day.date) if kind == "history" else tree.game
            adviser = Adviser(game, within=3 if kind == "within" else None, time_limit=None)
            settings = {"history": kind == "history", "within": kind == "within"}
            for _ in range(count):
                moves = random_moves(chance, game, kind == "unlisted")
                put_state(page, moves, tree=held["title"], **settings)
                seen.append(check_against_next(page, adviser, moves))
    return seen


def test_a_few_positions_cost_what_next_says(open_page, tmp_path):
    seen = check_positions(open_page, tmp_path, [small_tree(), small_tree(mode="hard")], 2)
    assert {advice.lost > 0 for advice in seen} == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize(
    "rules", [{}, {"mode": "hard"}, {"vocabulary": "familiar"}, {"safe": True}], ids=str
)
def test_eighty_positions_of_the_real_game_cost_what_next_says(open_page, tmp_path, rules):
    seen = check_positions(open_page, tmp_path, [shipped_tree(load_game("nyt", **rules))], 20)
    assert len(seen) == 80 and any(advice.widened for advice in seen)


@pytest.mark.slow
def test_hard_mode_keeps_a_certain_win_with_a_valid_move_first(open_page):
    page = open_page(shipped_tree(load_game("nyt", mode="hard")))
    page.evaluate(
        """() => new MutationObserver(() => (window.said ??= []).push(source.textContent))
            .observe(source, {childList: true})"""
    )
    put_state(page, [("crane", "BYBBY")])
    assert status(page).startswith("Play PERST Proved best.")
    assert round(figures(page)[1], 2) == 3.35
    assert page.evaluate("said")[-2:] == ["A valid move. Searching for the best…", "Proved best."]


def test_a_tree_for_wins_within_3_serves_that_setting(open_page):
    tree = small_tree()
    early = build_tree(tree.game, "chomp", within=3).tree
    page = open_page(tree, early)
    assert current_guess(page) == "awful" and page.locator("#strategies input").count() == 1
    choose(page, "Most wins within 3")
    assert current_guess(page) == "chomp" and "are won within 3" in page.inner_text("#notes")


def test_the_coach_hints_and_checks_as_the_terminal_does_and_names_no_word(open_page):
    tree = small_tree()
    adviser, moves = Adviser(tree.game), [("crane", "YBYBB")]
    hint, check = adviser.hint(moves, level=3), adviser.check(moves, "patch")
    page = put_state(open_page(tree), moves)
    assert hint.trap and "A trap: _ATCH." in status(page)
    best = current_guess(page)
    choose(page, "Coach")
    assert current_guess(page) == "" and "A trap" in status(page)
    for _ in range(3):
        tap(page, "#more")
    assert f"{hint.remaining} likely words left. The best move cannot be" in status(page)
    letters = ", ".join(hint.letters).upper()
    assert f"Test {letters}. It starts with {hint.first_letter.upper()}." in status(page)
    type_word(page, "patch")
    tap(page, "#check")
    assert f"costs {check.cost:.2f} of a guess: skill {check.skill}" in status(page)
    assert ("cuts the chance of winning from 100%" in status(page)) == (check.chance < 1)
    named = set(re.findall("[a-z]{5}", page.text_content("#play").lower()))
    assert named.intersection(tree.game.guesses) <= {"crane", "patch"}
    tap(page, "#more")
    assert current_guess(page) == best
