"""`buzzref board`, with the real firmware behind it and a scripted person in front."""

import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from buzzref.cli import main
from buzzref.commands.speed.speed_rig import ready_board
from common.errors import BadInput
from controller.loop.bring_up import BringUp, CheckFailed
from scripts.measuring.board.chip import Chip


class Person:
    """Does as told, and answers from what the motor really did."""

    def __init__(self, chip, normally_on=False, deaf_to=None):
        self.chip, self.normally_on, self.deaf_to = chip, normally_on, deaf_to
        self.soon = None

    def say(self, words):
        chip = self.chip
        deeds = {
            "Press the emergency": lambda: chip.ground("STOP", False),
            "Release": lambda: chip.ground("STOP"),
            "Press the home": lambda: chip.ground("HOME"),
            "Press the away": lambda: (chip.ground("HOME", False), chip.ground("AWAY")),
            "Pull out": chip.unplug,
            "Plug the cable": chip.plug,
        }
        self.soon = next((deed for cue, deed in deeds.items() if cue in words and cue != self.deaf_to), None)

    def confirm(self, question):
        self.chip.run(0.25)  # Nobody answers faster.
        if "Did the board run" in question:
            return bool(self.chip.runs)
        return "Ready" in question or "fitted" in question or self.chip.on == self.normally_on

    def sleep(self, seconds):
        self.chip.until(iter([False, True]).__next__)  # Gives the driver's thread its turn.
        self.chip.run(seconds)
        soon, self.soon = self.soon, None
        if soon:
            soon()
        elif self.chip.reports[-1].inputs == 2:
            self.chip.ground("AWAY", False)


@pytest.fixture
def chip(tmp_path):
    chip = Chip(tmp_path / "port")
    yield chip
    chip.unplug()


def check(person):
    with closing(person.chip.driver()) as board:
        BringUp(board, person.say, person.confirm, person.sleep, lambda: person.chip.now).check(cable=True)


def test_a_sound_rig_passes_after_four_runs(chip):
    check(Person(chip))
    assert len(chip.runs) == 4 and not chip.on


def test_a_normally_on_outlet_fails_before_anything_runs(chip):
    with pytest.raises(CheckFailed, match="normally off"):
        check(Person(chip, normally_on=True))
    assert chip.edges == [(0, 0)]


def test_an_emergency_stop_that_is_not_seen_fails_with_the_motor_off(chip, monkeypatch):
    monkeypatch.setattr("controller.loop.bring_up._PATIENCE_S", 1.2)
    with pytest.raises(CheckFailed, match="emergency stop was not seen"):
        check(Person(chip, deaf_to="Press the emergency"))
    chip.run(0.01)
    assert not chip.on


def command(chip, job):
    with ThreadPoolExecutor() as pool:
        status = pool.submit(main, ["board", job, "--board", f"serial:{chip.port}"])
        chip.until(status.done)
    return status.result()


def test_the_commands(chip, capsys, monkeypatch):
    chip.turn_knob(2275)
    assert (command(chip, "status"), command(chip, "off")) == (0, 0)
    assert capsys.readouterr().out.splitlines()[2:] == ["Knob: 50%", "Ready to start.", "The motor is off."]
    monkeypatch.setattr("sys.stdin", io.StringIO("what?\nno\n"))
    assert command(chip, "check") == 1
    assert command(chip, "check") == 2
    assert "Nobody answered" in capsys.readouterr().err
    assert chip.edges == [(0, 0)]
    with pytest.raises(BadInput, match="failed 'Off is off'"), ready_board("serial:elsewhere"):
        pass
