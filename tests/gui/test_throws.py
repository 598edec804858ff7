"""A pass in the real window, with the simulator's ball going through the real finder, loop and game."""

import cv2
import pytest

from buzzref.rigs import pipeline_for
from buzzref.simulated.coaches import Coaches
from controller.loop.messages import LetThrow
from controller.loop.rig import Rig
from game.state import Stage
from simulator import NORMAL_LEVEL, SimulatedRig
from simulator.plays.set_pieces import CARRIER
from simulator.plays.sideline import Sideline
from tests.gui.room import Room
from vision.clip import Clip


@pytest.fixture
def stopped(open_room, simulated_field):
    """The board is stopped on a pass. The test throws the ball."""
    table = SimulatedRig()
    coaches = Coaches(table)

    def let_run(order):
        if not isinstance(order, LetThrow):
            coaches.let_run(order)

    def rig():
        pipeline = lambda: pipeline_for(simulated_field)  # noqa: E731
        return Rig(table.board, NORMAL_LEVEL, table.camera, pipeline, coaches.line_up, let_run)

    room = open_room(Room, table.clock, rig)
    room.table = table
    room.press("Try the simulated rig")
    room.press("Pass")
    room.wait(2, until=lambda: not room.application.live_game.coaches.lining_up)
    room.wait(0.3)
    room.clock.advance(1)
    room.key("Space")
    room.wait(1.0)
    room.key("Space")
    room.wait(0.5)
    assert room.state.live.stage is Stage.PASSING and room.state.clocks.count.running
    room.taps = 0
    return room


def throw(room, player, stray=0.0):
    ball = Sideline(room.table, 2).throw_at(player, stray)
    room.wait(ball.release_s + 0.6 - room.clock())
    return ball


def test_a_catch_costs_no_tap_and_a_challenge_opens_on_its_flight(stopped, tmp_path):
    room = stopped
    ball = throw(room, CARRIER)
    assert ball.touched == CARRIER
    catcher = room.rig.loop.follower.pipeline.figure_at(*room.table.camera.tap(CARRIER))
    assert (room.taps, room.state.live.stage, room.state.live.figure) == (0, Stage.RUNNING, catcher)
    assert "Complete" in room.ears.heard()
    room.inspect()

    room.press("Undo")
    room.press("Incomplete", "Challenge")
    page, replay = room.page, room.page.replay
    assert page.index == replay.flight.index and page.view.picture is replay.flight.picture
    marked_s = {label: replay.reel.times_s[index] for index, label in replay.marks}
    assert marked_s["The release"] == pytest.approx(ball.release_s, abs=0.04)
    room.inspect()

    room.application.folder = tmp_path
    for what in ("picture", "clip"):
        room.press(f"Save {what}", "Save here")
        room.finish_work()
    assert cv2.imread(str(next(tmp_path.glob("*.png")))).any()
    with Clip(next(tmp_path.glob("*.mp4"))) as clip:
        assert clip.length_s > 1

    room.press("Change the call…", "Change to complete")
    assert room.screen == "GamePage" and room.state.live.stage is Stage.RUNNING
