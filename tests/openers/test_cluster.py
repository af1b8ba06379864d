"""These run a real scheduler and workers, each a process that listens on loopback only."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager

import pytest

from tests.openers.samples import record_valuing, small_game, thinned
from wordle_tree.errors import InputError, MissingExtraError, WordleTreeError
from wordle_tree.game.load import load_game
from wordle_tree.openers import cluster
from wordle_tree.openers.ranking import rank_openers

distributed = pytest.importorskip("distributed", reason='needs the "cluster" extra')

LOOPBACK = ["--host", "127.0.0.1", "--no-dashboard", "--dashboard-address", "127.0.0.1:0"]


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.02)


class Machines:
    def __init__(self, folder):
        self.folder, self.processes = folder, []

    def start(self, *arguments):
        command = [sys.executable, "-m", "dask", *arguments, *LOOPBACK]
        with (self.folder / f"{len(self.processes)}.log").open("w") as log:
            self.processes.append(subprocess.Popen(command, cwd=self.folder, stderr=log))
        return self.processes[-1]

    def start_scheduler(self):
        file = self.folder / "scheduler.json"
        self.scheduler = self.start("scheduler", "--port", "0", "--scheduler-file", file)
        wait_until(lambda: file.exists() and file.read_text().strip().endswith("}"))
        self.address = json.loads(file.read_text())["address"]

    def start_worker(self, threads=1):
        settings = ["--no-nanny", "--nthreads", str(threads), "--local-directory", self.folder]
        return self.start("worker", self.address, *settings)


@contextmanager
def started(folder):
    machines = Machines(folder)
    try:
        machines.start_scheduler()
        yield machines
    finally:
        for process in machines.processes:
            process.kill()
            process.wait()


@pytest.fixture(scope="module")
def steady(tmp_path_factory):
    with started(tmp_path_factory.mktemp("cluster")) as machines:
        machines.start_worker(threads=2)
        yield machines


@pytest.fixture
def fragile(tmp_path):
    with started(tmp_path) as machines:
        yield machines


@pytest.mark.parametrize(("objective", "top"), [("expected", 5), ("worst", 5), ("misses", None)])
def test_a_cluster_gives_the_same_ranking(steady, objective, top, tmp_path, monkeypatch):
    game, path = thinned(25, max_guesses=3 + (objective != "misses")), tmp_path / "run"
    expected = rank_openers(game, top=top, objective=objective)
    valued_here = record_valuing(monkeypatch)
    arguments = {"top": top, "objective": objective, "checkpoint": path}
    assert rank_openers(game, scheduler=steady.address, **arguments) == expected
    assert rank_openers(game, **arguments) == expected
    assert expected and valued_here == []


def test_ctrl_c_stops_the_searches_and_frees_the_workers(steady):
    def busy(dask_worker):
        return len(dask_worker.active_threads), len(dask_worker.data)

    def interrupt(progress):
        if any(threads and data for threads, data in client.run(busy).values()):
            raise KeyboardInterrupt

    endless = load_game("original", answers=load_game("original").guesses[::2], max_guesses=20)
    with distributed.Client(steady.address, set_as_default=False) as client:
        with pytest.raises(KeyboardInterrupt):
            rank_openers(endless, words=["qajaq"], scheduler=steady.address, progress=interrupt)
        wait_until(lambda: set(client.run(busy).values()) == {(0, 0)})


def test_a_worker_of_another_release_is_refused(steady, monkeypatch):
    monkeypatch.setattr(cluster, "installed_version", lambda: "0.1")
    with pytest.raises(InputError, match=r"install 0\.1 on every machine"):
        rank_openers(small_game(), scheduler=steady.address)


def test_the_work_of_a_worker_that_dies_goes_to_a_new_one(fragile):
    game, first, stages = thinned(6), fragile.start_worker(), []

    def replace_worker(progress):
        stages.append(progress.stage)
        if 0 < progress.fraction < 0.9 and first.poll() is None:
            first.kill()
            first.wait()
            fragile.start_worker()

    ranking = rank_openers(game, top=None, scheduler=fragile.address, progress=replace_worker)
    assert first.poll() is not None
    assert "Waiting for a Dask worker" in stages
    assert ranking == rank_openers(game, top=None)


def test_a_scheduler_that_dies_is_reported(fragile, caplog):
    with pytest.raises(WordleTreeError, match="connection was lost"):
        rank_openers(
            small_game(), scheduler=fragile.address, progress=lambda _: fragile.scheduler.kill()
        )
    assert caplog.text == ""


def test_an_unreachable_scheduler_gives_one_line(run_cli, monkeypatch, caplog):
    monkeypatch.setattr(cluster, "CONNECT_SECONDS", 0.3)
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        address = f"127.0.0.1:{deaf.getsockname()[1]}"
        outcome = run_cli("openers", "--only", "tarse", "--scheduler", address)
    assert (outcome.code, outcome.stdout, caplog.text) == (2, "", "")
    assert outcome.stderr.startswith(f"error: no Dask scheduler answers at '{address}'")
    assert outcome.stderr.count("\n") == 1


@pytest.mark.parametrize("address", ["", "127.0.0.1", "127.0.0.1:port", "nonsense://127.0.0.1:0"])
def test_a_malformed_address_is_refused(address):
    with pytest.raises(InputError, match="is not a scheduler's address"):
        rank_openers(small_game(), scheduler=address)


def test_a_missing_extra_is_named(monkeypatch):
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(MissingExtraError, match=r"pip install .dask\[distributed\]"):
        rank_openers(small_game(), scheduler="tcp://127.0.0.1:0")
