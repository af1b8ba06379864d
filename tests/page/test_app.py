"""The page as an installed app, served on loopback."""

import functools
import http.server
import os
import threading

import pytest

from tests.page.player import details, enter, skip_welcome, status
from tests.page.samples import PROVED, SAFE
from tests.tree.samples import PETS
from wordle_tree import export_tree


class _QuietHost(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@pytest.mark.slow
def test_the_app_installs_and_works_offline_after_an_update_and_a_lost_cache(
    installed_browser, tmp_path
):
    export_tree(PETS, tmp_path / "app", "app")
    for file in (tmp_path / "app").iterdir():  # HTTP dates cannot tell two exports in one second.
        os.utime(file, (10**9, 10**9))
    handler = functools.partial(_QuietHost, directory=tmp_path)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        threading.Thread(target=host.serve_forever, daemon=True).start()
        address = f"http://127.0.0.1:{host.server_port}/app/"
        page = installed_browser.new_page()
        page.set_default_timeout(120_000)
        page.goto(address)
        page.evaluate("navigator.serviceWorker.ready")
        tools = page.context.new_cdp_session(page)
        assert tools.send("Page.getInstallabilityErrors")["installabilityErrors"] == []
        enter(skip_welcome(page), "BGG")

        export_tree([PROVED, SAFE], tmp_path / "app", "app")
        page.evaluate(
            """async () => {
                const workers = navigator.serviceWorker;
                const changed = new Promise((done) => (workers.oncontrollerchange = done));
                await (await workers.ready).update();
                await changed;
            }"""
        )
        page.evaluate(
            "async () => Promise.all((await caches.keys()).map((it) => caches.delete(it)))"
        )
        page.reload()
        page.evaluate(
            """async () => {
                while (!(await caches.match("index.html"))) await new Promise(setTimeout);
            }"""
        )
        host.shutdown()
    for name in ("index.html", "?from=home"):
        page.goto(address + name)
        assert status(page).startswith("Play BAR") and "Proved best" in details(page)
    page.click("#restart")
    enter(page, "BBB", "zzz")
    assert "Proved best" in details(page)
