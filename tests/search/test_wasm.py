"""The page's solver in Node, against brute force and the native solver."""

import base64
import contextlib
import json
import random
import re
import shutil
import subprocess
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import psutil
import pytest

from tests.search import brute
from tests.search.samples import real_words
from wordle_tree import Solver, load_game
from wordle_tree.game.rules import is_legal, respond
from wordle_tree.search import wasm

pytestmark = pytest.mark.skipif(not shutil.which("node"), reason="needs Node")
tiles_of = partial(respond, rule="tiles")


def make(*arguments):
    command = [sys.executable, "-m", wasm.__name__, *map(str, arguments)]
    return subprocess.run(command, capture_output=True, text=True, check=False)


@pytest.fixture(scope="module", params=["shipped", pytest.param("rebuilt", marks=pytest.mark.slow)])
def solve(request, tmp_path_factory):
    module = wasm.SHIPPED
    if request.param == "rebuilt":
        module = tmp_path_factory.mktemp("wasm") / "solver.wasm"
        made = make(module)
        assert made.returncode == make("--check", module).returncode == 0, made.stderr

    def ask(problems):
        driver = ["node", Path(__file__).with_name("wasm_driver.mjs"), module]
        return json.loads(subprocess.check_output(driver, input=json.dumps(problems).encode()))

    return ask


def problem_of(game, moves=(), **changes):
    weights = game.weight_by_answer()
    fitting = [w for w in game.targets if all(tiles_of(g, w) == tiles for g, tiles in moves)]
    return {
        "guesses": game.guesses,
        "vocabulary": sorted(set(game.vocabulary or game.guesses) - set(game.candidates_only)),
        "answers": [word for word in fitting if word in weights],
        "weights": [weights[word] for word in fitting if word in weights],
        "others": [word for word in fitting if word not in weights],
        "safe": game.safe,
        "mode": game.mode,
        "moves": [{"guess": guess, "tiles": tiles} for guess, tiles in moves],
        "guessesLeft": game.max_guesses - len(moves),
        "opening": [],
        "within": None,
        "effort": "best",
    } | changes


def costs_of(plan, problem):
    """What the plan costs by each measure, from playing it against every target."""
    weights = dict(zip(problem["answers"], problem["weights"], strict=True))
    costs = dict.fromkeys(["total", "late", "misses", "lost"], 0)
    for target in problem["answers"] + problem["others"]:
        node, moves = plan, [tuple(move.values()) for move in problem["moves"]]
        while node[0] != target:
            assert is_legal(node[0], moves, problem["mode"])
            moves.append((node[0], tiles_of(node[0], target)))
            node = node[1][moves[-1][1]]
        needed, weight = len(moves) + 1 - len(problem["moves"]), weights.get(target, 0)
        costs["total"] += weight * needed
        costs["late"] += weight * (needed > (problem["within"] or 0))
        costs["misses"] += (problem["safe"] or weight) * (needed > problem["guessesLeft"])
        costs["lost"] += needed > problem["guessesLeft"]
    return costs


def small_case(seed):
    """A problem that draws every option, and its measure and cost by brute force."""
    chooser = random.Random(seed)
    game = replace(brute.varied(brute.random_game(chooser), chooser), feedback="tiles")
    oracle = brute.Brute(game)
    state, moves = oracle.start, []
    guess, answer = chooser.choice(game.guesses), chooser.choice(game.answers)
    if chooser.random() < 0.4 and guess != answer and state.left > 1:
        moves.append((guess, tiles_of(guess, answer)))
        state = oracle.after(state, guess)[moves[0][1]]
    opening = brute.random_opening(game, chooser, state.legal)
    within = chooser.choice([None, chooser.randint(1, 3)])
    if oracle.best(state, opening) == brute.NONE:
        wanted = "misses", oracle.lost(state, opening)
    elif within and within < state.left:
        wanted = "late", oracle.late(state, within, opening)
    else:
        wanted = "total", oracle.best(state, opening)[0]
    return problem_of(game, moves, opening=opening, within=within), wanted


def test_small_games_match_brute_force(solve):
    cases = [small_case(seed) for seed in range(160)]
    efforts = ("greedy", "valid", "best")
    found = iter(solve([case | {"effort": effort} for case, _ in cases for effort in efforts]))
    for seed, (problem, (measure, cost)) in enumerate(cases):
        greedy, valid, best = next(found), next(found), next(found)
        assert (best["measure"], best["cost"], best["bound"]) == (measure, cost, cost), seed
        played = costs_of(best["plan"], problem)
        # A last resort counts as tried in turn, though its feedback may help.
        may_gain = not set(problem["others"]) <= set(problem["vocabulary"])
        assert cost >= played[measure] >= cost * (not (may_gain and measure == "misses")), seed
        assert greedy["cost"] == costs_of(greedy["plan"], problem)["total"] >= greedy["bound"]
        assert (valid is None) == (measure == "misses"), seed
        assert not (valid and costs_of(valid["plan"], problem)["lost"] + played["lost"]), seed
        assert (greedy["proved"], best["proved"]) == (False, True)
    assert {measure for _, (measure, _) in cases} == {"total", "misses", "late"}


def test_real_words_cost_what_the_native_solver_proves(solve):
    nyt = load_game()
    cases = [(real_words(seed, 120), ()) for seed in range(12)]
    cases += [(nyt, [("crane", "BBBBB")]), (replace(nyt, mode="hard"), [("crane", "BYBBY")])]
    cases += [(replace(nyt, safe=True), [("crane", "BYBYB")])]
    problems = [problem_of(game, moves) for game, moves in cases]
    for (game, moves), problem, found in zip(cases, problems, solve(problems), strict=True):
        position = Solver(game).start
        for move in moves:
            position = position.after(*move)
        choice = position.best()
        assert found["measure"] == {"expected": "total"}.get(choice.objective, "misses")
        played = costs_of(found["plan"], problem)[found["measure"]]
        assert found["cost"] == played == choice.lower_bound


def test_a_problem_that_is_too_large_is_refused_and_the_next_is_solved(solve):
    words = [f"{number:05}" for number in range(20_000)]
    large, small = (problem_of(load_game(answers=each)) for each in (words, words[:2]))
    refused, solved = solve([large, small])
    assert ("too large" in refused["error"], solved["cost"]) == (True, 3)


def test_the_check_notices_a_module_made_from_other_sources(tmp_path, monkeypatch):
    module = tmp_path / "solver.wasm"
    module.write_text(wasm.source_digest())
    monkeypatch.setattr(sys, "argv", ["wasm", "--check", str(module)])
    assert wasm.main() is None
    shutil.copytree(wasm.SEARCH, tmp_path / "search", ignore=shutil.ignore_patterns("*.pyc"))
    monkeypatch.setattr(wasm, "SEARCH", tmp_path / "search")
    assert wasm.main() is None
    with (tmp_path / "search/kernels/core/branch.py").open("a") as source:
        source.write("EDITED = 1\n")
    assert "out of date" in wasm.main()


@pytest.mark.slow
def test_webkit_ends_a_search_when_its_worker_is_terminated(tmp_path):
    """Left to run, this search would take many minutes."""
    browsers = [*Path("/usr/lib").glob("*/webkit2gtk-*/MiniBrowser")]
    if not (browsers and shutil.which("xvfb-run")):
        pytest.skip("needs WebKit's MiniBrowser and xvfb-run")
    sources = [wasm.SHIPPED.with_name(name).read_text() for name in ("rules.js", "solver.js")]
    script = re.sub(r"(?m)^import .*|^export ", "", "".join(sources)) + (
        "onmessage = async ({ data: [module, problem] }) => {"
        " const solve = await loadSolver(Uint8Array.from(atob(module), (c) => c.charCodeAt(0)));"
        " postMessage('started'); solve(problem); };"
    )
    job = [base64.b64encode(wasm.SHIPPED.read_bytes()).decode(), problem_of(load_game(mode="hard"))]
    (page := tmp_path / "page.html").write_text(
        f"<script>const worker = new Worker(URL.createObjectURL(new Blob([{json.dumps(script)}])));"
        "worker.onmessage = () => setTimeout(() => worker.terminate(), 8000);"
        f"worker.postMessage({json.dumps(job)});</script>"
    )
    browser = psutil.Popen(["xvfb-run", "-a", browsers[0], page.as_uri()])
    try:
        used = [0]
        while not (len(used) > 3 and used[-1] > 1.5 and used[-1] - used[-3] < 0.05):
            assert used[-1] < 20, "the search goes on"
            assert len(used) < 120, "the search never started"
            time.sleep(1)
            pages = [each for each in browser.children(True) if "WebProc" in each.name()]
            used.append(sum(each.cpu_times().user for each in pages))
    finally:
        for process in reversed(browser.children(True)):
            with contextlib.suppress(psutil.NoSuchProcess):
                process.terminate()
        browser.wait()
