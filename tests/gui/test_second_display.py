from PySide6.QtCore import Qt
from PySide6.QtTest import QTest

from gui.game.scoreboard import ScoreboardPage


def test_a_scoreboard_that_is_given_the_keyboard_hears_esc_and_hands_it_back(game):
    console = game.console
    console.scoreboard = scoreboard = ScoreboardPage(console)
    scoreboard.fill_display(console.screen())
    assert not scoreboard.windowFlags() & Qt.WindowType.WindowDoesNotAcceptFocus
    game.snap()
    assert game.board.running
    scoreboard.activateWindow()
    QTest.keyClick(scoreboard.windowHandle(), Qt.Key.Key_Escape)
    game.settle()
    assert not game.board.running
    game.settle()
    assert console.isActiveWindow()
