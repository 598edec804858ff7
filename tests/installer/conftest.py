import pytest

from tests.installer.stand_in import StandIn


@pytest.fixture
def pi(tmp_path, monkeypatch):
    return StandIn(tmp_path, monkeypatch)
