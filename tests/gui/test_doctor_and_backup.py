import signal
from functools import partial

import pytest
from PySide6.QtCore import QTimer

from buzzref import main
from buzzref.rigs import factories
from common import locks
from common.errors import BadInput
from gui import app
from gui.console import Console
from gui.model.factories import Parts
from tests.gui import examinations


def listed(room):
    return [room.page.findings.item(at).text() for at in range(room.page.findings.count())]


def test_the_findings_are_listed_worst_first(open_room):
    room = open_room(examine=examinations.two_findings)
    room.press("Menu", "Check my rig")
    room.finish_work()
    assert listed(room) == ["Camera: PROBLEM. <b>Gone</b>.\nTo do: Plug it in.", "Disk: OK. Roomy."]
    assert "1 problem." in room.words()
    room.inspect()


def test_a_game_lends_its_rig_and_gets_it_back_once_the_check_has_let_go(open_room, tmp_path):
    held = tmp_path / "held"
    room = open_room(examine=partial(examinations.endless, held), given=Parts(None, "usb", "serial"))
    room.press("Try the simulated rig")
    room.application.use_rig("own")
    room.wait(0.2)
    room.press("Menu", "Check my rig")
    room.until(lambda: listed(room))
    assert held.exists() and not room.application.link.connected and not room.board.running
    room.press("Back")
    assert room.application.link.connected and room.application.kind == "own" and not held.exists()


def test_a_crash_of_the_check_leaves_the_console_standing(open_room):
    room = open_room(examine=examinations.crashing)
    room.press("Menu", "Check my rig")
    room.finish_work()
    assert "crashed" in listed(room)[0]


def test_the_rig_is_not_taken_from_a_play(tackled):
    tackled.wait(8)
    tackled.snap()
    tackled.press("Menu", "Check my rig")
    assert "between plays" in tackled.words() and tackled.screen == "MenuPage"


def test_a_game_is_backed_up_and_restored_by_touch(game, tmp_path, buzzref_home):
    (stick := tmp_path / "stick").mkdir()
    game.application.folder, path = stick, game.application.live_game.path
    game.press("Menu", "Back up or restore")
    game.inspect()
    game.press("Back up everything", "Save here")
    game.finish_work()
    (backup,) = stick.iterdir()
    assert backup.name in game.words()
    game.press("Restore a backup")
    game.page.names.setCurrentRow(0)
    game.press("Open")
    game.finish_work()
    game.inspect()
    game.press("Restore it")
    game.application.close_game()
    path.unlink()
    assert "Restored 1 file" in game.application.factories.once_closed.pop()()
    assert path.exists()


@pytest.fixture
def live_game(qtbot, monkeypatch):
    """Runs the real `show_console`, and gives each window that it opens to the next step."""
    monkeypatch.setattr(app, "load_the_replay", lambda: None)

    def sit(shop, *steps):
        waiting = list(steps)

        def opened(application):
            console = Console(application)
            QTimer.singleShot(0, partial(waiting.pop(0), console))
            return console

        monkeypatch.setattr(app, "Console", opened)
        status = app.show_console(shop, full_screen=True)
        assert not waiting
        return status

    return sit


@pytest.mark.parametrize(("number", "status"), [(signal.SIGTERM, 0), (signal.SIGINT, 130)])
def test_a_signal_closes_the_full_screen(live_game, number, status):
    seen = []

    def look(console):
        seen.append(console.isFullScreen())
        signal.raise_signal(number)

    assert (live_game(factories(), look), seen) == (status, [True])


def test_the_console_opens_again_after_a_restore_and_tells_of_it(live_game):
    shop, said = factories(), []

    def restore(console):
        shop.once_closed.append(lambda: "Restored 3 files.")
        console.close()

    def read(console):
        console.refresh()
        said.append(console.message.words)
        console.close()

    assert (live_game(shop, restore, read), said) == (0, ["Restored 3 files."])


def test_a_second_console_is_refused(qtbot):
    with locks.as_console(factories().home), pytest.raises(BadInput, match="Another console"):
        app.show_console(factories())


def test_a_full_screen_with_no_display_fails_so_that_it_is_tried_again(monkeypatch, capsys):
    for name in ("DISPLAY", "WAYLAND_DISPLAY", "QT_QPA_PLATFORM"):
        monkeypatch.delenv(name, raising=False)
    assert main(["console", "--full-screen"]) == 1
    assert "no display" in capsys.readouterr().err
