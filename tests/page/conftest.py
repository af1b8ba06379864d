import shutil

import pytest

from tests.page.player import MOVABLE_CLOCK, skip_welcome
from wordle_tree import export_tree

PHONE = {"width": 375, "height": 553}
QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-sync"]


@pytest.fixture(scope="session")
def chromium():
    """Playwright's driver for Chromium, and the options that start this machine's."""
    path = shutil.which("chromium") or shutil.which("chromium-browser")
    if not path:
        pytest.skip("needs chromium on PATH")
    api = pytest.importorskip("playwright.sync_api")
    with api.sync_playwright() as playwright:
        yield playwright.chromium, {"executable_path": path, "args": QUIET}


@pytest.fixture
def installed_browser(chromium, tmp_path):
    """A browser with a profile on disk, as a private window installs no apps."""
    driver, options = chromium
    with driver.launch_persistent_context(tmp_path / "profile", **options) as context:
        yield context


@pytest.fixture(scope="session")
def phone(chromium):
    """One tab for all the tests, as a new one costs more than most of them."""
    driver, options = chromium
    browser = driver.launch(**options)
    page = browser.new_context(viewport=PHONE, has_touch=True, offline=True).new_page()
    page.add_init_script(MOVABLE_CLOCK)
    page.set_default_timeout(60_000)
    return page


@pytest.fixture
def open_page(phone, tmp_path):
    """Opens the page of some trees from disk. Any error, dialog or other request fails the test."""
    surprises = []
    own = ("blob:", tmp_path.as_uri())
    listeners = {
        event: lambda it: surprises.append(it) for event in ("pageerror", "console", "dialog")
    }
    listeners["request"] = lambda sent: sent.url.startswith(own) or surprises.append(sent.url)

    def open_page(*trees, name="page.html", format="html", is_new=False):
        if trees:
            export_tree(trees, tmp_path / name, format)
        phone.goto((tmp_path / name).as_uri())
        return phone if is_new or format != "html" else skip_welcome(phone)

    for event, listener in listeners.items():
        phone.on(event, listener)
    yield open_page
    for event, listener in listeners.items():
        phone.remove_listener(event, listener)
    phone.evaluate("location.protocol === 'file:' && localStorage.clear()")
    phone.goto("about:blank")
    phone.set_viewport_size(PHONE)
    phone.emulate_media(color_scheme="light")
    assert not surprises
