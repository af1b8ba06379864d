"""The examples in the README and the docs run, and print what the pages show."""

import io
import re
import shlex
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).parent.parent
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]
BLOCK = re.compile(r"^```(sh|python)\n(.*?)^```\n(?:\n```text\n(.*?)^```)?", re.S | re.M)
RUN_BY_CI = "uv run --group test pytest"


def run_line(line, run_cli):
    """One shell line's standard output."""
    words = shlex.split(line.removeprefix("uv run "), comments=True)
    if words[0] == "echo":
        Path(words[3]).write_text(words[1], encoding="utf-8")
        return ""
    fails = words[-2:] == ["||", "true"]
    assert words[0] == "wordle-tree", line
    code, stdout, stderr = run_cli(*words[1 : -2 if fails else None])
    assert code == fails, f"{line}\n{stderr}"
    return stdout


@pytest.mark.parametrize(
    "page", [page for page in PAGES if BLOCK.search(page.read_text("utf-8"))], ids=lambda p: p.name
)
def test_the_examples_run(page, run_cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
    for language, code, shown in BLOCK.findall(page.read_text("utf-8")):
        if language == "python":
            exec(compile(code, page.name, "exec"), {})
            continue
        lines = [line for line in code.splitlines() if not line.startswith(RUN_BY_CI)]
        printed = " ".join("".join(run_line(line, run_cli) for line in lines).split())
        for line in shown.splitlines():
            assert line == "..." or " ".join(line.split()) in printed


@pytest.mark.parametrize("page", [*PAGES, ROOT / "data" / "README.md"], ids=lambda page: page.name)
def test_links_within_the_project_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!http)([^)#]*)#?([^)]*)\)", page.read_text("utf-8")):
        file = page.parent / target if target else page
        assert file.exists(), target
        if anchor:
            titles = re.findall(r"^#+ (.*)", file.read_text("utf-8"), re.M)
            assert anchor in [re.sub(r"[^\w -]", "", t.lower()).replace(" ", "-") for t in titles]


@pytest.mark.slow
def test_the_pool_of_processes_runs_as_a_script(tmp_path):
    blocks = BLOCK.findall((ROOT / "docs" / "python.md").read_text("utf-8"))
    (code,) = (code for _, code, _ in blocks if "ProcessPoolExecutor" in code)
    (script := tmp_path / "pool.py").write_text(code, encoding="utf-8")
    assert subprocess.check_output([sys.executable, script], text=True).strip() == "[2.15, 2.0]"
