import shutil
import threading
from contextlib import ExitStack

import pytest
from playwright.sync_api import expect, sync_playwright
from werkzeug.serving import make_server

from gui.web.app import make_app
from gui.web.site import Site
from league.network.server import HostServer, Where
from scripts.measuring.league.boards import free_port
from scripts.measuring.league.leagues import EIGHT, new_file
from scripts.measuring.league.visitor import Visitor
from tests.gui.web.browsing import PATIENCE_MS, PHONE, Tab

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


@pytest.fixture
def hosted(visit, device):
    """Makes a league, and gives its site and a tab that is logged in."""
    servers = []

    def make(teams=EIGHT[:4], size=PHONE, **typed):
        visitor = visit(teams, **{"boards": 2} | typed)
        visitor.site.host_server.close()  # No board joins.
        servers.append(server := make_server("127.0.0.1", 0, visitor.app, threaded=True))
        threading.Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        return visitor.site, device(f"http://127.0.0.1:{server.port}", size).choose_password(visitor.site.key)

    yield make
    for server in servers:
        server.shutdown()
