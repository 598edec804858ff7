from contextlib import ExitStack

import pytest

from gui.web.app import make_app
from gui.web.site import Site
from league.network.server import HostServer, Where
from scripts.measuring.league.boards import free_port
from scripts.measuring.league.leagues import EIGHT, new_file
from scripts.measuring.league.visitor import Visitor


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
