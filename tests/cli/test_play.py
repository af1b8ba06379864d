import io
import os
import sys

import pytest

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
        ("ggggg", "Solved in 3: MONTH"),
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


def test_watching_the_solver(run_cli):
    code, stdout, _ = run_cli("play", "--answer", "GUANO", *ORIGINAL)
    assert (code, "unlisted" in stdout, stdout.endswith(": GUANO\n")) == (0, True, True)
    assert run_cli("play", "--answer", "zzzzz").code == 2
