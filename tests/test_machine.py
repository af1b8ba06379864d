"""A container's limits narrow what the machine offers, and never widen it."""

import os
import subprocess
import sys
from types import SimpleNamespace

import proclimits
import psutil
import pytest

from wordle_tree.machine import core_count, free_memory


@pytest.mark.parametrize(("quota", "cores"), [(None, 4), (0.2, 1), (2.5, 3), (16, 4)])
def test_cores(monkeypatch, quota, cores):
    monkeypatch.setattr(os, "sched_getaffinity", lambda _: {0, 1, 4, 5}, raising=False)
    monkeypatch.setattr(proclimits, "get_cpu_limit", lambda: quota)
    assert core_count() == cores


@pytest.mark.parametrize(("room", "free"), [(None, 1000), (0, 0), (300, 300), (5000, 1000)])
def test_memory(monkeypatch, room, free):
    budget = None if room is None else SimpleNamespace(available=room)
    monkeypatch.setattr(sys, "platform", "darwin")
    monkeypatch.setattr(psutil, "virtual_memory", lambda: SimpleNamespace(available=1000))
    monkeypatch.setattr(proclimits, "get_memory_budget", lambda: budget)
    assert free_memory() == free


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces ulimit -v")
def test_a_cap_on_addresses_counts(monkeypatch):
    cap = psutil.Process().memory_info().vms + 2**26
    monkeypatch.setattr("resource.getrlimit", lambda _: (cap, cap))
    assert 2**25 < free_memory() < 2**27


@pytest.mark.parametrize("use", ["build_tree(w.load_game('original'), 'salet')", "verify_proof"])
def test_without_numba_the_cause_is_named(use):
    code = "import sys; sys.modules.update(numba=None, llvmlite=None); import wordle_tree as w; "
    code += f"w.{use}"
    stderr = subprocess.run([sys.executable, "-c", code], capture_output=True, check=False).stderr
    assert b"MissingExtraError: the search needs numba" in stderr.splitlines()[-1]


def test_this_machine():
    assert 1 <= core_count() <= os.cpu_count()
    assert 0 < free_memory() <= psutil.virtual_memory().total
