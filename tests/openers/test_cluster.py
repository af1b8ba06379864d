"""These run a real scheduler and workers, each a process that listens on loopback only."""

import json
import socket
import subprocess
import sys
import time
from contextlib import contextmanager
from dataclasses import replace

import pytest

from tests.openers.samples import record_valuing, small_game, thinned
from wordle_tree import Points, rank_openers
from wordle_tree.errors import InputError, MissingExtraError, WordleTreeError
from wordle_tree.formats.reading.load import load_game
from wordle_tree.game.rules import feedback
from wordle_tree.studies import cluster
from wordle_tree.studies.cluster import _valuer_for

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

    def start_worker(self, *options, threads=1):
        settings = [
            *options,
            "--no-nanny",
            "--nthreads",
            str(threads),
            "--local-directory",
            self.folder,
        ]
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
        with distributed.Client(machines.address, set_as_default=False) as client:
            client.wait_for_workers(1)
        yield machines


@pytest.fixture
def fragile(tmp_path):
    with started(tmp_path) as machines:
        yield machines


@pytest.mark.slow
@pytest.mark.parametrize(
    ("objective", "top"),
    [("expected", 5), ("worst", 5), ("misses", None), (Points(10, 8, 3, 2, loss=0), 5)],
)
def test_a_cluster_gives_the_same_ranking(steady, objective, top, tmp_path, monkeypatch):
    game, path = thinned(25, max_guesses=3 + (objective != "misses")), tmp_path / "run"
    expected = rank_openers(game, top=top, objective=objective)
    valued_here = record_valuing(monkeypatch)
    arguments = {"top": top, "objective": objective, "checkpoint": path}
    assert rank_openers(game, scheduler=steady.address, **arguments) == expected
    assert rank_openers(game, **arguments) == expected
    assert expected and valued_here == []


@pytest.mark.slow
def test_moves_and_a_vocabulary_reach_the_workers(steady):
    game = thinned(25, mode="hard")
    game = replace(game, answers=game.answers[::2], vocabulary=game.answers[::2], safe=True)
    arguments = {"moves": [(game.answers[0], feedback(game.answers[0], game.answers[9]))]}
    expected = rank_openers(game, **arguments)
    assert expected and rank_openers(game, scheduler=steady.address, **arguments) == expected


def busy(address):
    """Whether any worker is searching, or still holds something of a run."""

    def look(dask_worker):
        from wordle_tree.studies.cluster import _valuers

        return bool(_valuers), bool(dask_worker.active_threads or len(dask_worker.data))

    with distributed.Client(address, set_as_default=False) as client:
        solving, occupied = zip(*client.run(look).values(), strict=True)
    return any(solving), any(occupied)


def endless_words():
    return load_game("original").guesses[::2]


@pytest.mark.slow
def test_ctrl_c_stops_the_searches_and_frees_the_workers(steady):
    def interrupt(progress):
        if all(busy(steady.address)):
            raise KeyboardInterrupt

    wait_until(lambda: not any(busy(steady.address)))
    endless = load_game("original", answers=endless_words(), max_guesses=20)
    with pytest.raises(KeyboardInterrupt):
        rank_openers(endless, words=["qajaq"], scheduler=steady.address, progress=interrupt)
    wait_until(lambda: not any(busy(steady.address)))


@pytest.mark.slow
def test_the_searches_of_a_client_that_is_killed_stop(steady, tmp_path):
    (tmp_path / "answers").write_text("\n".join(endless_words()))
    command = [sys.executable, "-m", "wordle_tree", "openers", "--only", "qajaq"]
    command += ["--answers", tmp_path / "answers", "--max-guesses", "20"]
    wait_until(lambda: not any(busy(steady.address)))
    with subprocess.Popen([*command, "--scheduler", steady.address]) as client:
        try:
            wait_until(lambda: all(busy(steady.address)))
        finally:
            client.kill()
    wait_until(lambda: not any(busy(steady.address)))


@pytest.mark.slow
def test_a_time_limit_ends_the_wait(steady):
    assert not rank_openers(small_game(), scheduler=steady.address, time_limit=0).proved


@pytest.mark.slow
def test_a_worker_that_spills_builds_one_solver_within_its_limit(fragile, monkeypatch):
    def count_solvers(dask_worker):
        from wordle_tree.studies import cluster

        solver, dask_worker.tables = cluster.Solver, []
        cluster.Solver = lambda game, memory: (
            dask_worker.tables.append(memory) or solver(game, memory=memory)
        )

    monkeypatch.setenv("DASK_DISTRIBUTED__WORKER__MEMORY__TARGET", "0.000000001")
    fragile.start_worker("--memory-limit", "1GB")
    with distributed.Client(fragile.address, set_as_default=False) as client:
        client.wait_for_workers(1)
        client.run(count_solvers)
        assert rank_openers(thinned(25), scheduler=fragile.address) == rank_openers(thinned(25))
        (report,) = client.run(
            lambda dask_worker: (dask_worker.tables, dask_worker.data.cumulative_metrics)
        ).values()
    assert report[0] == [250_000_000]
    assert report[1]["disk-read", "count"] > 1


@pytest.mark.slow
def test_a_scheduler_with_another_dask_is_named(steady, monkeypatch):
    theirs = distributed.__version__
    monkeypatch.setattr(distributed, "__version__", "2020.1")
    with pytest.raises(InputError, match=f"has Dask {theirs}, and this machine has 2020.1"):
        rank_openers(small_game(), scheduler=steady.address)


@pytest.mark.slow
def test_a_worker_of_another_release_is_refused(steady, monkeypatch):
    monkeypatch.setattr(cluster, "__version__", "0.1")
    with pytest.raises(InputError, match=r"install 0\.1 on every machine"):
        rank_openers(small_game(), scheduler=steady.address)


@pytest.mark.slow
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


@pytest.mark.slow
def test_a_scheduler_that_dies_is_reported(fragile, caplog):
    with pytest.raises(WordleTreeError, match="connection was lost"):
        rank_openers(
            small_game(), scheduler=fragile.address, progress=lambda _: fragile.scheduler.kill()
        )
    assert caplog.text == ""


@pytest.mark.slow
def test_tls_uses_dasks_own_security_settings(tmp_path, monkeypatch):
    def configured(security):
        """Dask's settings for these certificates, which its own processes read as well."""
        (certificate := tmp_path / "certificate.pem").write_text(security.tls_client_cert)
        (key := tmp_path / "key.pem").write_text(security.tls_client_key)
        own = {"cert": str(certificate), "key": str(key)}
        tls = {"ca-file": str(certificate), "client": own, "worker": own, "scheduler": own}
        monkeypatch.setenv("DASK_DISTRIBUTED__COMM__TLS", repr(tls))
        return dask.config.set({"distributed.comm.tls": dask.config.merge(unset, tls)})

    import dask

    unset, game = dask.config.get("distributed.comm.tls"), small_game()
    monkeypatch.setenv("DASK_DISTRIBUTED__COMM__DEFAULT_SCHEME", "tls")
    with configured(distributed.Security.temporary()), started(tmp_path) as machines:
        machines.start_worker()
        assert machines.address.startswith("tls://127.0.0.1:")
        assert rank_openers(game, scheduler=machines.address) == rank_openers(game)
        monkeypatch.setattr(cluster, "CONNECT_SECONDS", 1)
        others = configured(distributed.Security.temporary())
        with others, pytest.raises(InputError, match="check the certificates"):
            rank_openers(game, scheduler=machines.address)


def test_tls_without_certificates_names_the_settings():
    with pytest.raises(InputError, match=r"distributed\.comm\.tls"):
        rank_openers(small_game(), scheduler="tls://127.0.0.1:0")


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
    monkeypatch.delitem(sys.modules, cluster.__name__)
    with pytest.raises(MissingExtraError, match=r"pip install .dask\[distributed\]"):
        rank_openers(small_game(), scheduler="tcp://127.0.0.1:0")


@pytest.mark.slow
def test_a_worker_keeps_its_solver_when_dask_drops_its_copy_of_the_run(fragile):
    def solvers():
        from wordle_tree.studies import cluster

        return len(cluster._valuers)

    fragile.start_worker()
    fragile.start_worker()
    with distributed.Client(fragile.address, set_as_default=False) as client:
        client.wait_for_workers(2)
        described = cluster.Run("run", cluster.__version__, small_game(), (), None)
        run = client.submit(lambda: described, key="run")
        for worker in client.nthreads():
            join = client.submit(
                lambda run: bool(_valuer_for(run)), run, workers=worker, pure=False
            )
            join.result()
        client.amm.run_once()
        wait_until(lambda: len(client.who_has([run])["run"]) == 1)
        time.sleep(0.5)
        assert list(client.run(solvers).values()) == [1, 1]
        join.release()
        run.release()
        wait_until(lambda: not any(client.run(solvers).values()))
