"""Switches, pedal and taps through every real part: loop, tracker, driver and firmware."""

import re
from contextlib import closing

import pytest

from buzzref.rigs import pipeline_for
from buzzref.simulated.rig import calibration_of
from controller.board.drivers.hand import SWITCH_OFF, HandBoard
from controller.board.gate import REST_S
from controller.board.switch import Coach, SwitchButton
from controller.board.tapping import PULSE_S
from controller.calls.call import Kind
from controller.calls.play import Play, Toward
from controller.loop.core import Loop
from controller.loop.messages import Brief, Pedal, Phase, Request
from controller.loop.rig import Rig
from scripts.measuring.board.chip import Chip
from simulator.figures import SimulatedFigure
from simulator.rig import SimulatedRig
from tests.controller.loop.fakes import ANY_START
from vision.scene import Jersey


class Room:
    """A runner, a tackler and two receivers, on a simulated motor that runs while `powered()` says so."""

    def __init__(self, board, powered, apart_mm=240):
        self.rig, self.powered = SimulatedRig(), powered
        runner = SimulatedFigure(0, 200, 200, speed_mm_s=60)
        tackler = SimulatedFigure(1, 227 + apart_mm, 200, 180, Jersey.WHITE, False, speed_mm_s=60)
        self.rig.put_out([runner, tackler, SimulatedFigure(2, 100, 60), SimulatedFigure(3, 100, 340)])
        self.loop = Loop(Rig(board, 0.5, self.rig.camera), self.rig.clock)
        self.loop.follower.pipeline = pipeline_for(calibration_of(self.rig)())
        self.send = self.loop.handle
        self.wait(0.3)
        self.play = Play(self.loop.follower.pipeline.figure_at(*self.rig.camera.tap(0)), Toward.RIGHT)
        self.give_switch(None)

    def give_switch(self, coach):
        self.send(Brief(self.loop.outbox.told, self.play, holder=coach))

    def wait(self, seconds):
        for _ in range(round(seconds * 30)):
            self.rig.board.start(0.5) if self.powered() else self.rig.board.stop()
            self.loop.see(self.rig.camera.read())
            self.loop.tick()
            self.send(ANY_START)
        return self.loop.state()


@pytest.fixture
def chip(tmp_path):
    chip = Chip(tmp_path / "port")
    with closing(chip.driver()) as chip.board:
        yield chip
    chip.unplug()


def test_a_hand_over_and_a_whistle_that_a_held_switch_cannot_undo(chip):
    room = Room(chip.board, lambda: chip.run(1 / 30) or chip.on)

    def thumb(name, down):
        chip.ground(name, down)
        room.wait(0.1)
        return chip.on

    room.give_switch(Coach.HOME)
    assert [thumb("AWAY", True), thumb("AWAY", False), thumb("HOME", True)] == [False, False, True]
    room.give_switch(Coach.AWAY)
    assert [thumb("AWAY", True), thumb("HOME", False)] == [True, True]
    state = room.wait(2.5 + REST_S)
    assert state.account.verdict.kind is Kind.TACKLE
    assert len(chip.runs) == 1 and not chip.on


def test_a_pedal_and_then_taps_with_the_gap_after_each(chip):
    room = Room(chip.board, lambda: chip.run(1 / 30) or chip.on, apart_mm=65)
    room.send(Pedal(SwitchButton.SHARED, down=True))
    assert room.wait(0.2).phase is Phase.RUNNING and chip.on
    room.send(Pedal(SwitchButton.SHARED, down=False))
    assert room.wait(REST_S + 0.1).phase is Phase.PAUSED and not chip.on
    for _ in range(2):
        room.send(Request.TAP_BOARD)
        message = room.wait(REST_S + 0.2).message
        assert chip.runs[-1][1] - chip.runs[-1][0] == pytest.approx(PULSE_S, abs=0.005)
        assert float(re.match(r"Gap (\S+)", message)[1]) == pytest.approx(room.rig.table.gap_mm(0, 1), abs=1)
    assert len(chip.runs) == 3 and message.endswith("closing.")


def test_a_board_switched_by_hand():
    thumb = [False]
    room = Room(HandBoard(), lambda: thumb[0], apart_mm=90)
    thumb[0] = True
    assert room.wait(0.3).phase is Phase.RUNNING
    state = room.wait(0.9)
    assert (state.advice, state.phase) == (SWITCH_OFF, Phase.OVER)
    thumb[0] = False
    state = room.wait(0.4)
    assert (state.advice, state.account.verdict.kind) == ("", Kind.TACKLE)
