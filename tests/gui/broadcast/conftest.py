import pytest

from tests.gui.broadcast.studio import Studio


@pytest.fixture
def studio(open_room):
    """A game on the air, in which Home has a first down at its 35, going right."""
    room = open_room(Studio)
    room.application.practice()
    room.console.home()
    room.wait(0.2)
    room.broadcast.start()
    room.broadcast.previewed = True
    yield room
    assert not room.broadcast.trouble
