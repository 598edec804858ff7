"""What coaches get back: their teams, their plays' clips and the highlights."""

from PySide6.QtTest import QTest

from gui.widgets import theme
from tests.controller.loop.fakes import TACKLE
from tests.gui.room import LEFT


def finger_type(room, box, *keys):
    QTest.mouseClick(box, LEFT)
    room.settle()
    room.check_layout()
    room.press(*keys, "Done")


def test_a_team_is_made_with_no_keyboard_and_remembered(room):
    room.press("Record plays")
    finger_type(room, room.page.names["home"], "R", "e", "x", "⌫", "d", "Space", "O", "w", "l", "s")
    room.key("F1")
    room.press("Maroon")
    finger_type(room, room.page.number, "3", "2")
    finger_type(room, room.page.player, "Z", "o", "é / &", "ë")
    room.press("Add him", "Done", "To the toss")
    room.restart()
    room.press("Record plays")
    room.type(room.page.names["home"], "Foxes")
    room.key("F7")
    room.inspect()
    room.press("Choose", "To the toss")
    away = room.application.live_game.open_game.setup.away
    assert (away.name, away.players) == ("Red Owls", {"32": "Zoë"})
    assert room.console.strip.teams[1].ground == theme.TEAM_COLOURS["Maroon"]


def test_a_team_is_forgotten_only_at_the_second_press(room):
    room.press("Menu", "Teams")
    room.type(room.page.new_name, "Owls")
    room.press("Add", "Add him")
    assert "not a jersey number" in room.words()
    room.press("Forget")
    assert list(room.application.settings.saved_teams) == ["Owls"]
    room.press("Press again")
    assert (room.application.settings.saved_teams, room.screen) == ({}, "TeamsPage")


def test_the_file_picker_stays_in_the_users_folders(room, tmp_path, monkeypatch):
    monkeypatch.setenv("HOME", str(tmp_path))
    (tmp_path / "Videos").mkdir()
    room.application.folder = tmp_path / "Videos"
    room.press("Review a video", "Up")
    assert room.application.folder == tmp_path and "Up" not in room.buttons()


def test_a_row_opens_its_clip_and_the_best_plays_make_a_video(game, tmp_path):
    game.application.folder = tmp_path
    for spot_yd in (38, 70):
        game.snap()
        game.call(TACKLE, spot_yd=spot_yd)
        game.wait(1.1)
    game.press("Challenge, Comets", "Change the call…", "Change to touchdown")
    game.application.clips.close()
    game.press("Menu", "Play-by-play")
    game.finish_work()
    table = game.page.table
    assert [table.words(line, 4) for line in range(2, 7)] == ["", "▶", "▶", "", ""]
    assert table.words(6, 2) == "The call is overturned: from tackle for 32 yd to touchdown"
    QTest.mouseClick(table.viewport(), LEFT, pos=table.visualItemRect(table.item(3, 2)).center())
    game.finish_work()
    assert game.screen == "VideoPage" and "Run for 3 yd" in game.words() and len(game.page.replay.reel) > 20
    game.press("Back", "Highlights", "Save here")
    game.finish_work()
    assert next(tmp_path.glob("* highlights.mp4")).stat().st_size
