import io
import os
import re
import sys

import pytest

from wordle_tree import load_game
from wordle_tree.formats.history import kept_history
from wordle_tree.formats.storage import kept_games
from wordle_tree.formats.trees.rankings import bundled_ranking
from wordle_tree.game.bundled import usage_weights
from wordle_tree.game.days import today

ORIGINAL = ("--game", "original")


@pytest.fixture
def talk(run_cli, monkeypatch):
    def talk(*lines, options=ORIGINAL):
        monkeypatch.setattr(sys, "stdin", io.StringIO("".join(f"{line}\n" for line in lines)))
        outcome = run_cli("play", *options)
        assert outcome.code == 0
        return outcome

    return talk


@pytest.fixture
def rhymes(tmp_path):
    answers, probes = tmp_path / "answers.txt", tmp_path / "probes.txt"
    answers.write_text("bat cat hat mat")
    probes.write_text("bch")
    return "--answers", answers, "--guesses", probes, "--max-guesses", 2


@pytest.fixture
def terminal():
    if os.name == "nt":
        pytest.skip("needs a pseudo-terminal")
    pexpect, children = pytest.importorskip("pexpect"), []

    def start(**settings):
        env = os.environ | {"TERM": "xterm-256color", "NO_COLOR": "", "PYTHONUTF8": "1"} | settings
        arguments = ["-m", "wordle_tree", "play", *ORIGINAL]
        children.append(pexpect.spawn(sys.executable, arguments, env=env, encoding="utf-8"))
        children[-1].expect_exact("SALET> ")
        return children[-1]

    yield start
    for child in children:
        child.close()


def test_a_game_in_a_terminal_survives_typos(terminal):
    child = terminal()
    for line, *replies in [
        ("bbbb", "4 tiles", "SALET> "),
        ("bbbbb", "COURD> "),
        ("undo", "SALET> "),
        ("⬛⬛⬛⬛🟨", "48;5;220m T ", "BBBBY", "NORTH> "),
        ("ggggy", "no word fits row 2", "NORTH> "),
        ("list", "youth", "NORTH> "),
        ("ygbgg", "MONTH> "),
        ("ggggg", "Solved in 3: MONTH", "Review this game? [y/N] "),
        ("",),
    ]:
        child.sendline(line)
        for reply in replies:
            child.expect_exact(reply)
    child.read()
    assert child.wait() == 0


def test_no_color_gives_plain_rows_and_ctrl_c_leaves_quietly(terminal):
    child = terminal(NO_COLOR="1")
    child.sendline("bbbby")
    child.expect_exact("SALET  BBBBY")
    child.expect_exact("NORTH> ")
    child.sendintr()
    assert "Traceback" not in child.read()
    assert child.wait() == 130


def test_an_own_word_on_one_line_or_two_is_undone_in_one_step(talk):
    for lines in (["share gggbg"], ["share", "gggbg"]):
        stdout = talk(*lines, "u", "u").stdout
        assert "6 listed answers: shade" in stdout
        assert stdout.endswith("SALET> There is nothing to undo.\nSALET> \n")


def test_reject_more_new_and_quit(talk):
    stdout = talk("crate bybby opsin ybgbb", "reject", "more", "new", "quit", "bbbbb").stdout
    assert stdout.index("LOSER> ") < stdout.index("Widened") < stdout.index("Instead")
    assert stdout.endswith("SALET> ")


def test_a_faulty_line_changes_nothing(talk):
    lines = ["", "bbbbb bbbbq", "crane moist", "reject zzzzz", "ggggg bbbbb", "\x1b[A", "bbbby"]
    _, stdout, stderr = talk(*lines)
    assert stdout.endswith("NORTH> \n")
    assert stderr.replace("\n", " ").count("Try again") == 5
    assert "\x1b" not in stdout + stderr


def test_a_word_comes_before_a_command_of_the_same_name(talk, tmp_path):
    (tmp_path / "words.txt").write_text("quit list lost")
    stdout = talk("quit", "/quit", "bbbb", options=("--answers", tmp_path / "words.txt")).stdout
    assert stdout.endswith("QUIT> ")
    assert "For the command, write /quit" in stdout


def test_a_won_game_is_kept_and_reviewed(talk, run_cli):
    stdout = talk("bbbby", "ygbgg", "ggggg", "y").stdout
    assert "Won in 3. Skill 99" in stdout
    assert "Record" not in stdout
    assert run_cli("review", *ORIGINAL).stdout in stdout


def test_a_lost_game_is_kept_once_with_or_without_its_answer(talk, rhymes):
    lost = ("bat bgg", "cat bgg")
    stdout = talk(
        "answer hat", *lost, "new", "n", "undo", "bat bgg", "cat", "answer hat", "y", options=rhymes
    ).stdout
    assert "The game is lost" in stdout
    assert "Lost, which counts as 3. The answer was HAT." in stdout
    talk("bat bgg", "quit", options=rhymes)
    assert [len(game.moves) for game in kept_games([]).values()] == [2, 3]


def test_the_real_games_answer_is_recorded_only_if_the_player_agrees(talk):
    talk("crane ggggg", "n", "n", options=())
    assert "Record" not in talk("crane ggggg", "n", "y", options=["--no-history"]).stdout
    assert kept_history() == {}
    assert "Record CRANE" in talk("crane ggggg", "n", "y", options=()).stdout
    assert kept_history() == {today(): "crane"}


def test_settings_are_remembered_overridden_and_forgotten(talk, rhymes):
    talk(options=(*rhymes, "--opener", "mat", "--mode", "hard", "--remember"))
    _, stdout, stderr = talk("bgg", "bch", options=rhymes)
    assert "MAT (your opening)" in stdout
    assert "remembered --mode hard --opener mat" in stderr
    assert "hard mode does not allow bch" in stderr
    assert "CAT (your opening)" in talk(options=(*rhymes, "--opener", "cat")).stdout
    assert talk().stderr == ""
    talk(options=(*rhymes, "--forget"))
    assert talk(options=rhymes).stdout.endswith("BCH> \n")


def test_damaged_settings_stop_only_remembering(talk, run_cli, home):
    (home / "settings.json").write_text("{")
    assert "damaged" in talk().stderr
    assert run_cli("play", "--mode", "hard", "--remember").code == 2
    assert (home / "settings.json").read_text() == "{"


def test_a_game_that_cannot_be_kept_is_still_reviewed(talk, rhymes, home):
    (home / "games").write_text("in the way")
    _, stdout, stderr = talk("bat ggg", "y", options=rhymes)
    assert ("Won in 1" in stdout, "cannot write" in stderr) == (True, True)


def test_thinking_longer_proves_a_hurried_move(talk):
    lines = ("crane bbybb", "longer soon", "longer 600", "t")
    _, stdout, stderr = talk(*lines, options=(*ORIGINAL, "--time-limit", 0))
    assert (
        stdout.index("not proved")
        < stdout.index("proved optimal")
        < stdout.index("would not change it")
    )
    assert "'soon' is not a time" in stderr


def test_the_list_fits_the_screen_with_the_common_words_first(talk, monkeypatch):
    monkeypatch.setenv("LINES", "20")
    screenful, whole = (
        part.splitlines() for part in talk("list", "list all").stdout.split("SALET> ")[1:3]
    )
    assert len(screenful) < 20 < len(whole)
    assert screenful[0] == whole[0]
    usage = [usage_weights()[word] for line in screenful[:12] for word in line[10:].split()]
    assert usage == sorted(usage, reverse=True)
    assert min(usage) == max(usage_weights().values())


def test_pegs_are_two_counts(talk, rhymes):
    stdout = talk("bat 2 0", "cat", "3 0", options=(*rhymes, "--feedback", "pegs")).stdout
    assert "BAT  2 black 0 white" in stdout
    assert "Solved in 2: CAT" in stdout


def test_watching_the_solver(run_cli):
    code, stdout, _ = run_cli("play", "--answer", "GUANO", *ORIGINAL)
    assert (code, "GUANO  GGGGG" in stdout, stdout.endswith(": GUANO\n")) == (0, True, True)
    assert run_cli("play", "--answer", "zzzzz").code == 2


def test_a_coach_names_no_word_until_asked(talk):
    lines = ["bbbbb", "hint", "crane bbybb", "hint", "hint", "check moist", "moisx", "moist", "c"]
    _, stdout, stderr = talk(*lines, "bbbbb", "more", options=(*ORIGINAL, "--coach"))
    unasked, asked = stdout.split("Play ")
    assert not any(word in (unasked + stderr).lower() for word in ("salet", "silty", "paddy"))
    assert "134 likely answers" in unasked
    assert (unasked.count("Test "), unasked.count("MOIST cannot be the answer")) == (1, 2)
    assert ("give the word" in stderr, "did you mean" in stderr) == (True, False)
    assert "Instead" in asked


def test_check_is_a_command_or_a_guess_by_what_follows(talk):
    stdout = talk("check crane", "check", "undo", "check bbbbb").stdout
    assert stdout.index("Check     CRANE") < stdout.index("CHECK> ") < stdout.index("CHECK  BBBBB")


@pytest.mark.parametrize(("coach", "warning"), [((), "Trap      _AT"), (["--coach"], "yes: a win")])
def test_a_trap_is_warned_of(talk, rhymes, tmp_path, coach, warning):
    (tmp_path / "probes.txt").write_text("bch zzz")
    assert warning in talk("zzz bbb", options=(*rhymes, "--max-guesses", 3, *coach)).stdout


def test_an_opener_that_can_lose_in_hard_mode_gets_a_warning(talk):
    assert "Warning" not in talk(options=("--mode", "hard", "--opener", "least")).stdout
    said = " ".join(talk(options=("--mode", "hard", "--coach", "--opener", "crane")).stdout.split())
    safer = re.search(r"CRANE can lose in hard mode, however well you go on. (\w+) cannot", said)
    assert safer[1].lower() in bundled_ranking(load_game(mode="hard")).totals
    assert len(set(safer[1]) & set("CRANE")) >= 4
