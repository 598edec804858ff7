import shutil
from pathlib import Path

import numpy as np
import pytest

from common.errors import BadInput
from controller.board.interface import BoardStatus, Ended
from gui.model.factories import Parts
from gui.model.set_up.lengths import to_mm
from gui.model.settings import BASES, Profile, SettingsFile, Unfinished
from simulator import SimulatedRig
from vision.cameras.locked import LockedCamera
from vision.field import Field
from vision.frames import CameraLost, Frame

SAMPLE = Path(__file__).parent / "samples/console-1.json"


@pytest.fixture(autouse=True)
def no_cameras(tmp_path, monkeypatch):
    monkeypatch.setattr("vision.cameras.listing.SYSFS", tmp_path / "none")


class StillCamera(LockedCamera):
    def __init__(self, picture):
        super().__init__()
        self.picture, self.frames = picture, 0

    def _connect(self):
        if self.picture is None:
            raise CameraLost("No USB camera is plugged in.")

    def _next(self):
        self.frames += 1
        return Frame(self.frames / 30, self.picture)

    def _disconnect(self):
        self.connected = False


class BenchBoard:
    """Each run ends at once, in the way that the test wants next."""

    def __init__(self, *endings):
        self.endings, self.now, self.closed = list(endings), BoardStatus(), False

    def start(self, level, run_s=None):
        self.now = BoardStatus(ended=self.endings.pop(0)) if self.endings else BoardStatus(running=True)

    def renew(self):
        self.renewed = True

    def stop(self):
        self.now = BoardStatus()

    def status(self):
        return self.now

    def close(self):
        self.closed = True


def answer(room, *words):
    for word in words:
        room.until(lambda word=word: word in room.buttons())
        room.press(word)


def test_a_rig_is_set_up_step_by_step_and_remembered(open_room, simulated_field):
    board = BenchBoard(Ended.TIME_UP, Ended.LEASE, Ended.EMERGENCY_STOP)
    camera = StillCamera(simulated_field.empty)
    room = open_room(open_board=lambda _: board, open_camera=lambda _: camera)
    room.press("Set up my rig")
    room.type(room.page.name, "../Den <i>")
    room.press("Pi pins: relay")
    room.inspect()
    room.press("Next", "Start the test")
    answer(room, *["Yes"] * 6)
    room.inspect()
    answer(room, "Yes", "No", "Next")
    room.press("USB camera")
    room.until(lambda: "Photograph the empty field" in room.buttons())
    room.check_layout()
    room.press("Lamps: 60 Hz", "Photograph")
    room.until(lambda: room.screen == "SizesPage")
    assert camera.mains_hz == 50
    room.press("Sizes in millimetres")
    assert room.page.field[0].text() == "30"
    assert [box.text() for box in room.page.base] == ["", "", ""]
    room.type(room.page.base[0], "1 1/16")
    room.press("Next")
    assert "both the length and the width" in room.words()
    room.press("Narrow")
    room.type(room.page.camera_height, "3 feet")
    room.press("Next")
    assert "'3 feet' is not a number" in room.words()
    room.type(room.page.camera_height, f"{SimulatedRig().camera.height_mm:.0f} mm")
    room.inspect()
    room.press("Next")
    room.finish_work()
    view, corner = room.page.view, simulated_field.corners_px()[2]
    room.drag(view, corner, corner - 150)
    assert np.allclose(view.corners[2], corner - 150, atol=15)
    room.drag(view, corner - 150, corner)
    room.press("Fit the lines")
    room.finish_work()
    room.inspect()
    room.press("Keep this")
    room.finish_work()
    assert room.screen == "NewGamePage" and board.closed

    room.restart()
    room.press("New game on ../Den <i>", "To the toss")
    (parts,) = room.asked_for
    assert parts[1:3] == ("usb", "gpio") and parts.field.parent == room.application.factories.home / "boards"
    field = Field.load(parts.field)
    assert field.base == BASES["Narrow"] and room.application.settings.boards["../Den <i>"].off_is_off
    assert np.allclose(field.corners_px(), simulated_field.corners_px(), atol=1)


@pytest.mark.parametrize("how", ["stop", "frozen", "miswired"])
def test_the_boards_test_ends_with_the_motor_off(open_room, how):
    board = BenchBoard()
    room = open_room(open_board=lambda _: board)
    room.press("Set up my rig", "Arduino", "Next", "Start the test")
    answer(room, *(["No"] if how == "miswired" else ["Yes", "Yes"]))
    if how != "miswired":
        room.until(lambda: board.now.running)
        room.key("Esc") if how == "stop" else room.clock.advance(1)
    room.application.released.result()
    room.finish_work()
    assert {"stop": "stopped", "frozen": "froze", "miswired": "Pull the board's plug"}[how] in room.words()
    assert not board.now.running and not room.application.settings.boards["my board"].off_is_off


@pytest.mark.parametrize(
    ("typed", "inches", "mm"),
    [
        ("762", False, 762),
        ("30", True, 762),
        ("30 in", False, 762),
        ('30"', False, 762),
        ("76,2 cm", True, 762),
        ("1 1/16", True, 27),
        ("1-1/16 inches", False, 27),
        ("5/8", True, 15.9),
        ("11/16", True, 17.5),
        ("1/0", True, None),
        ("", True, None),
        ("-30", True, None),
        ("3 feet", True, None),
    ],
)
def test_a_length_in_either_unit(typed, inches, mm):
    assert to_mm(typed, inches) == mm


def test_the_arduino_is_flashed_from_the_window(open_room):
    ports = []

    def flash():
        if not ports:
            raise BadInput("No Arduino is plugged in.")

    room = open_room(flash=flash)
    room.press("Set up my rig")
    assert "Load the Arduino's program" not in room.buttons()
    for outcome in ("No Arduino is plugged in", "has its program"):
        room.press("Arduino on USB", "Load the Arduino")
        room.finish_work()
        assert outcome in room.words()
        ports.append("/dev/ttyUSB0")


def test_every_step_can_be_skipped(open_room):
    room = open_room(open_camera=lambda _: StillCamera(None))
    room.press("Set up my rig", "Arduino", "Next", "Skip", "USB camera")
    room.until(lambda: "No USB camera" in room.page.view.caption)
    room.inspect()
    room.press("Skip", "Skip", "To the toss")
    assert room.asked_for == [Parts(None, "usb", "serial")]


def test_a_game_gets_its_rig_back_when_the_set_up_is_left(room):
    room.press("Set up my rig", "Next", "Skip", "To the toss", "Menu", "Set up my rig")
    assert not room.application.link.connected
    room.press("Back", "Back")
    assert room.page.presses is room.application.presses and room.asked_for == [Parts(None, None, "hand")] * 2


def test_teams_rosters_and_house_rules(room, tmp_path):
    (tmp_path / "roster.csv").write_text("Number;Name\n32;Zoë Ames\n")
    room.application.folder = tmp_path
    room.press("Record plays")
    home, away = room.page.names.values()
    room.type(home, "<h1>A/B & Co")
    room.type(away, " ")
    room.key("F1")
    room.inspect()
    room.press("Read a roster")
    room.page.names.setCurrentRow(room.page.names.count() - 1)
    room.inspect()
    room.press("Open", "Done", "Ruleset")
    room.inspect()
    room.press("Back", "House rules")
    room.press("2")
    room.page.names.setCurrentRow(1)
    for minutes in ("500", "7,5"):
        room.type(room.page.typed, minutes)
        room.press("Set")
        assert ("not '500'" in room.words()) == (minutes == "500")
    room.inspect()
    room.press("Back", "To the toss")
    assert "A team's name is missing" in room.words()
    room.type(away, "Ünited " * 11)
    room.inspect()
    room.press("To the toss")
    setup = room.application.live_game.open_game.setup
    assert (setup.rules.periods, setup.rules.period_minutes) == (2, 7.5)
    assert "Zoë Ames" in {**setup.home.players, **setup.away.players}.values()
    assert (
        setup.home.name == "<h1>A/B & Co" and room.application.live_game.path.parent == room.application.games
    )
    room.restart()
    room.press("Record plays")
    assert "2 periods of 7.5 minutes" in room.words()


def test_the_first_format_of_the_settings_is_read(tmp_path):
    shutil.copy(SAMPLE, tmp_path / "console.json")
    file = SettingsFile(tmp_path)
    assert file.settings.boards == {"Den": Profile("serial", "usb", True, camera_height_mm=900)}
    assert file.settings.unfinished == Unfinished("games/one.game", "own", "Den")
    file.save()
    assert SettingsFile(tmp_path).settings == file.settings
    assert file.settings.switch_keys == {"B": "shared", "PgDown": "clicker"}


@pytest.mark.parametrize(
    ("stored", "cause"),
    [
        ('{"format": 99}', "Update Buzzref"),
        ("{", "is damaged"),
        ('{"format": 1, "boards": {"a": {"base": {"length_mm": 1, "width_mm": 1, "height_mm": 1}}}}', "'1'"),
    ],
)
def test_settings_that_cannot_be_read_are_explained_and_kept(open_room, buzzref_home, stored, cause):
    buzzref_home.mkdir()
    (buzzref_home / "console.json").write_text(stored)
    room = open_room()
    assert cause in room.words()
    room.press("Record plays", "To the toss")
    assert stored in [path.read_text() for path in buzzref_home.glob("console*.json")]


@pytest.mark.parametrize(
    ("stored", "pedal"),
    [
        ('"B": "shared", "[": "home", "]": "away", "PgDown": "clicker", "PgUp": "clicker"', "\\"),
        ('"B": "shared", "[": "home", "]": "away", "F5": "clicker"', "\\"),
        ('"[": "home", "]": "away", "PgDown": "clicker", "PgUp": "clicker", "B": "shared"', "B"),
    ],
)
def test_b_stays_the_pedal_only_for_somebody_who_bound_it(tmp_path, stored, pedal):
    (tmp_path / "console.json").write_text('{"format": 1, "switch_keys": {' + stored + "}}")
    keys = SettingsFile(tmp_path).settings.switch_keys
    assert [key for key in keys if keys[key] == "shared"] == [pedal]
