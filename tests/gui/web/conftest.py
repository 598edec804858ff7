import shutil
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright

from gui.web.app import make_app
from gui.web.site import Site
from league.network.server import HostServer, Where
from scripts.measuring.league.boards import free_port
from scripts.measuring.league.leagues import EIGHT, new_file
from scripts.measuring.league.visitor import Visitor
from tests.gui.web.browsing import PATIENCE_MS, Tab

QUIET = ["--disable-gpu", "--disable-quic", "--disable-background-networking", "--disable-component-update"]


@pytest.fixture
def visit(tmp_path):
    """Makes a league, and gives a stranger to its pages."""
    with ExitStack() as stack:

        def make(teams=EIGHT, **typed):
            file = stack.enter_context(new_file(tmp_path / "cup.league", teams, **{"boards": 1} | typed))
            host_server = stack.enter_context(HostServer(file, tmp_path, Where(port=free_port())))
            site = Site(host_server, "http://127.0.0.1:8620/")
            return Visitor(site, make_app(site))

        yield make


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"), args=QUIET)
        expect.set_options(timeout=PATIENCE_MS)
        yield browser
        browser.close()


@pytest.fixture
def device(browser, tmp_path):
    """Gives a tab on a phone or a television of its own. No page may fail, or fetch from elsewhere."""
    faults = []
    with ExitStack() as stack:

        def make(url, size):
            return Tab(stack.enter_context(browser.new_context(viewport=size)), url, tmp_path, faults)

        yield make
    assert not faults
