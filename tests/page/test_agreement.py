"""The page cannot drift from the terminal: Python draws seeded cases, and Node replays them."""

import datetime
import itertools
import json
import random
import shutil
import subprocess
from dataclasses import replace
from pathlib import Path

import pytest

from tests.page.samples import RUDE
from tests.tree.samples import plain_tree
from wordle_tree import (
    Adviser,
    Season,
    build_tree,
    export_tree,
    feedback,
    load_game,
    save_tree,
)

MODES = ("normal", "hard", "strict")
AIMS = ((False, None), (False, 3), (True, None), (True, 3))
SETTINGS = [
    {"mode": mode, "words": words, "safe": safe, "within": within, "history": history}
    for mode, words, (safe, within), history in itertools.product(
        MODES, ("clean", "familiar"), AIMS, (False, True)
    )
]
FAMILIES = "batch catch hatch latch match patch watch bound found hound mound pound round sound"
DAY = datetime.date(2021, 7, 9)
GRADE_NAMES = {
    "remaining": "remaining",
    "remainingAfter": "remaining_after",
    "luckScore": "luck_score",
    "isProbe": "probe",
    "chance": "chance",
    "bestChance": "best_chance",
    "isProved": "proved",
}


def replay(page, **questions):
    if not shutil.which("node"):
        pytest.skip("needs node on PATH")
    command = ["node", Path(__file__).with_name("replay.js"), page]
    done = subprocess.run(command, input=json.dumps(questions).encode(), capture_output=True)
    assert done.returncode == 0, done.stderr.decode()[-2000:]
    return json.loads(done.stdout)


def as_moves(words, answer):
    return [{"guess": word, "tiles": feedback(word, answer)} for word in words]


def as_pairs(moves):
    return [(move["guess"], move["tiles"]) for move in moves]


def allows(mode, moves, word):
    """The rule of each mode, written out apart from both the package and the page."""
    for guess, tiles in as_pairs(moves):
        shown = [letter for letter, tile in zip(guess, tiles, strict=True) if tile != "B"]
        greens = all(a == b for a, b, tile in zip(guess, word, tiles, strict=True) if tile == "G")
        if mode == "hard" and not (greens and all(word.count(a) >= shown.count(a) for a in shown)):
            return False
        if mode == "strict" and feedback(guess, word) != tiles:
            return False
    return True


def random_game(chance, game, answer, opening):
    """The rows of a careless player, with the answer as one more row after a loss."""
    words = list(opening)
    while answer not in words and len(words) < game.max_guesses:
        moves = as_moves(words, answer)
        mode = "strict" if chance.random() < 0.5 else game.mode
        pool = game.answers if chance.random() < 0.7 else game.guesses
        pool = chance.sample(pool, len(pool))
        words.append(next((w for w in pool if w not in words and allows(mode, moves, w)), answer))
    return as_moves(words if answer in words else [*words, answer], answer)


def draw_case(chance, game, settings, count, opening=()):
    """Questions for the page, with the terminal's replies to them."""
    adviser = Adviser(game, within=settings["within"], time_limit=None, threads=1)
    games, positions, replies = [], [], []
    for number in range(count):
        answer = chance.choice(game.guesses if number % 3 == 2 else game.answers)
        rows = random_game(chance, game, answer, opening)
        games.append(rows)
        if len(rows) > 1:
            row = chance.randrange(1, min(len(rows), game.max_guesses))
            moves, word = as_pairs(rows[:row]), rows[row]["guess"]
            advice, hint = adviser.advise(moves, word=word), adviser.hint(moves, 3)
            positions.append({"moves": rows[:row], "word": word, "hinted": advice.guess})
            replies.append((advice, hint))
    words = [[move["guess"] for move in rows] for rows in games]
    season = Season(tuple(adviser.review(each, familiar=False) for each in words))
    case = {"settings": settings, "date": str(DAY), "positions": positions, "games": games}
    return case, replies, season


def check_position(found, advice, hint):
    assert (found["remaining"], found["isProved"]) == (advice.remaining, advice.proved)
    assert found["chance"] == pytest.approx(advice.chance)
    assert bool(found["lost"]) == bool(advice.lost)
    if advice.objective == "within":
        assert found["early"] == pytest.approx(advice.chance_within)
    if advice.objective == "expected":
        assert found["expected"] == pytest.approx(advice.expected)
    assert found["isTrap"] == hint.trap
    assert found["hint"] == {"letters": list(hint.letters), "first": hint.first_letter}
    assert found["check"]["chance"] == pytest.approx(advice.check.chance)
    assert found["check"]["skill"] == advice.check.skill


def check_review(found, totals, review):
    for ours, theirs in zip(found["grades"], review.moves, strict=True):
        expected = {name: getattr(theirs, other) for name, other in GRADE_NAMES.items()}
        assert {name: ours[name] for name in GRADE_NAMES} == pytest.approx(expected)
        assert (ours["skill"], ours["cost"]) == pytest.approx((theirs.skill, theirs.cost))
        assert ours["luck"] == pytest.approx(theirs.luck)
    assert (totals["skill"], totals["luckScore"]) == (review.skill, review.luck_score)


def check_season(found, season):
    means = season.means
    assert (found["means"]["skill"], found["means"]["luckScore"]) == (means.skill, means.luck_score)
    ours = {(each["kind"], each["word"] or None): each["cost"] for each in found["habits"]}
    theirs = {(each.kind, each.word): each.cost for each in season.habits}
    # Where a probe ties with a candidate as the best guess, the two may name different habits.
    probes = [[grade["isBestProbe"] for grade in each["grades"]] for each in found["reviews"]]
    if probes == [[grade.best_probe for grade in each.moves] for each in season.games]:
        assert ours == pytest.approx(theirs)
    assert sum(ours.values()) == pytest.approx(sum(theirs.values()))


def check_cases(page, drawn):
    found = replay(page, cases=[case for case, _, _ in drawn])
    for answers, (case, replies, season) in zip(found["cases"], drawn, strict=True):
        print(case)  # On a failure, the last case that is shown is the one that differs.
        for ours, reply in zip(answers["positions"], replies, strict=True):
            check_position(ours, *reply)
        for each in zip(answers["reviews"], answers["totals"], season.games, strict=True):
            check_review(*each)
        check_season(answers, season)
    return found


def check_saved_file(run_cli, folder, found, every, *options):
    """`review --file` gives some of the games that the page saved the page's own grades."""
    saved = json.loads(found["file"])
    (folder / "games.json").write_text(json.dumps(saved | {"games": saved["games"][::every]}))
    code, stdout, stderr = run_cli("review", "--file", folder / "games.json", "--json", *options)
    assert code == 0 and "left out" not in stderr
    reviews = [review for case in found["cases"] for review in case["reviews"]][::every]
    ours = [[grade["skill"] for grade in review["grades"]] for review in reviews]
    assert [
        [move["skill"] for move in game["moves"]] for game in json.loads(stdout)["games"]
    ] == ours


def rules_of(settings):
    return {"mode": settings["mode"], "vocabulary": settings["words"], "safe": settings["safe"]}


def test_advice_hints_grades_and_habits_agree_for_every_setting(run_cli, tmp_path):
    chance, whole = random.Random(31), load_game("nyt")
    answers = sorted({RUDE, *FAMILIES.split(), *chance.sample(whole.answers, 30)})
    guesses = sorted({*answers, "natch", "ratch", "lound", *chance.sample(whole.guesses, 60)})
    history = tmp_path / "past.txt"
    days = (DAY - datetime.timedelta(ago) for ago in range(20, 0, -1))
    past = zip(days, chance.sample(answers, 20), strict=True)
    history.write_text("".join(f"{day} {word}\n" for day, word in past))
    lists = {"answers": answers, "guesses": guesses, "max_guesses": 4}
    tree = build_tree(load_game(**lists, vocabulary="clean"), objective="misses").tree
    save_tree(tree, tmp_path / "tree.json")
    options = ("--history", history, "--date", DAY, "-o", tmp_path / "page.html")
    assert run_cli("export", tmp_path / "tree.json", *options).code == 0

    drawn = []
    for settings in SETTINGS:
        weights = {"history": history, "date": DAY} if settings["history"] else {}
        game = load_game(**lists, **rules_of(settings), **weights)
        drawn.append(draw_case(chance, game, settings, 3))
    found = check_cases(tmp_path / "page.html", drawn)
    assert {grade["chance"] < 1 for grade in all_grades(found)} == {True, False}
    assert {each["isTrap"] for case in found["cases"] for each in case["positions"]} == {
        True,
        False,
    }
    options = ["--history", history, "--date", DAY]
    for name in ("answers", "guesses"):
        (tmp_path / f"{name}.txt").write_text("\n".join(lists[name]))
        options += [f"--{name}", tmp_path / f"{name}.txt"]
    check_saved_file(run_cli, tmp_path, found, 5, *options)


def all_grades(found):
    return [
        grade for case in found["cases"] for each in case["reviews"] for grade in each["grades"]
    ]


@pytest.mark.slow
def test_they_agree_on_the_real_game(run_cli, tmp_path):
    assert run_cli("export", "-o", tmp_path / "page.html").code == 0
    chance, plain, drawn = random.Random(7), SETTINGS[0], []
    for changes, opener in [
        ({}, "crane"),
        ({"words": "familiar"}, "slant"),
        ({"mode": "hard", "words": "familiar"}, "least"),
        ({"within": 3}, "tarse"),
        ({"safe": True}, "carte"),
    ]:
        game = load_game("nyt", **rules_of(plain | changes))
        drawn.append(draw_case(chance, game, plain | changes, 3, [opener]))
    check_saved_file(run_cli, tmp_path, check_cases(tmp_path / "page.html", drawn), 3)


@pytest.mark.parametrize(
    ("words", "typed"),
    [
        (["γυρος", "σοφος"], ["ΓΥΡΟΣ", "γυροσ", "ΣΟΦΟΣ"]),
        (["sınıf", "ikili"], ["SINIF", "İKİLİ", "IKILI"]),
        (["camión", "niñita"], ["CAMIÓN", "camion", "NIÑITA", "ninita"]),
        (["שלומ", "ספרי"], ["שלום"]),
        (["camion", "barcos"], ["CAMIÓN"]),
    ],
)
@pytest.mark.parametrize("fold_accents", [False, True])
def test_typed_words_and_the_rules_agree(tmp_path, words, typed, fold_accents):
    game = load_game(answers=words, guesses=words, fold_accents=fold_accents)
    export_tree(replace(plain_tree(game.answers), game=game), tmp_path / "page.html", "html")
    chance, letters = random.Random(2), "aß𐐨b"  # The third takes two UTF-16 units.
    triples = [["".join(chance.choices(letters, k=4)) for _ in range(3)] for _ in range(300)]
    found = replay(tmp_path / "page.html", typed=typed, triples=triples)
    assert found["typed"] == [Adviser(game).check([], word).guess for word in typed]
    for (guess, answer, word), (tiles, legal) in zip(triples, found["rules"], strict=True):
        assert tiles == feedback(guess, answer)
        assert legal == [allows(mode, as_moves([guess], answer), word) for mode in MODES]
