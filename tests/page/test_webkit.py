"""The page in WebKit, the engine of Safari, through its WebDriver on loopback."""

import json
import os
import shutil
import signal
import socket
import subprocess
import time
import urllib.request
from contextlib import suppress

import psutil
import pytest

from tests.page.player import choose, skip_welcome, walk_through

pytestmark = pytest.mark.slow
DIRECTLY = urllib.request.build_opener(urllib.request.ProxyHandler({}))


class WebKit:
    """As much of Playwright's page as `tests.page.player` needs."""

    def __init__(self, port, process):
        self.address, self.process = f"http://127.0.0.1:{port}/session", psutil.Process(process.pid)
        wanted = {"capabilities": {"alwaysMatch": {"timeouts": {"script": 120_000}}}}
        self.address += "/" + self.send("", wanted)["sessionId"]

    def send(self, command, body):
        with DIRECTLY.open(self.address + command, json.dumps(body).encode(), 150) as reply:
            return json.load(reply)["value"]

    def evaluate(self, script, argument=None):
        body = {"script": f"return ({script})(arguments[0])", "args": [argument]}
        return self.send("/execute/sync", body)

    def reload(self):
        self.send("/refresh", {})

    def cpu_in_a_second(self):
        def used():
            return sum(sum(each.cpu_times()[:2]) for each in self.process.children(recursive=True))

        before = used()
        time.sleep(1)
        return used() - before


def is_listening(port):
    with socket.socket() as client:
        return client.connect_ex(("127.0.0.1", port)) == 0


@pytest.fixture
def page(run_cli, tmp_path):
    if not (shutil.which("WebKitWebDriver") and shutil.which("xvfb-run")):
        pytest.skip("needs WebKitWebDriver and xvfb-run on PATH")
    assert run_cli("export", "-o", tmp_path / "page.html").code == 0
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    command = ["xvfb-run", "--auto-servernum", "WebKitWebDriver", f"--port={port}"]
    settings = os.environ | {"HOME": str(tmp_path), "WEBKIT_DISABLE_COMPOSITING_MODE": "1"}
    with subprocess.Popen(command, env=settings, start_new_session=True) as driver:
        try:
            while not is_listening(port):
                assert driver.poll() is None
                time.sleep(0.1)
            browser = WebKit(port, driver)
            browser.send("/url", {"url": (tmp_path / "page.html").as_uri()})
            yield browser
        finally:
            with suppress(ProcessLookupError):
                os.killpg(driver.pid, signal.SIGTERM)


def test_the_main_walk_through(page):
    walk_through(page)


def test_restart_stops_the_search(page):
    choose(skip_welcome(page), "Never lose")
    page.evaluate(
        """() => {
            const field = document.getElementById("own-guess");
            field.value = "qajaq";
            field.dispatchEvent(new Event("input"));
        }"""
    )
    time.sleep(6)
    searching = page.cpu_in_a_second()
    assert page.evaluate("() => game.getAttribute('aria-busy')") == "true"
    page.evaluate("() => restart.click()")
    time.sleep(2)
    assert page.cpu_in_a_second() < searching / 4
