import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.broadcast.on_air import Broadcast


@pytest.fixture
def screens(studio, monkeypatch):
    """The offscreen display stands for a second one."""
    others = [studio.console.screen()]
    monkeypatch.setattr(Broadcast, "other_screen", property(lambda _: next(iter(others), None)))
    studio.watch(0.2)
    return others


def test_it_shows_the_broadcast_and_goes_with_its_display(studio, screens):
    display = studio.broadcast.display
    assert display.isFullScreen() and display.picture is studio.broadcast.picture is not None
    unplugged = screens.pop()
    studio.watch(0.1)
    assert studio.broadcast.display is None
    screens.append(unplugged)
    studio.watch(0.1)
    studio.broadcast.display.close()
    studio.watch(0.1)
    assert studio.broadcast.display is None and studio.broadcast.on


def test_given_the_keyboard_it_hears_esc_and_hands_it_back(studio, screens):
    display = studio.broadcast.display
    assert not display.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    studio.watch(1)
    studio.live_game.start()
    studio.watch(0.3)
    assert studio.board.running
    display.activateWindow()
    QTest.keyClick(display.windowHandle(), Qt.Key.Key_Escape)
    studio.settle()
    assert not studio.board.running
    studio.settle()
    assert studio.console.isActiveWindow()
