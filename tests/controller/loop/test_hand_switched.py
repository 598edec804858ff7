from dataclasses import replace

from controller.board.drivers.hand import SWITCH_OFF, HandBoard
from controller.board.gate import Expect, Refused
from controller.loop.messages import Phase
from tests.controller.loop.fakes import Table


def test_a_board_that_is_switched_on_by_hand_in_a_pause_snaps_nothing():
    table = Table(HandBoard())
    table.expect = Expect(why_not="Paused.")
    table.brief(0)
    table.loop.outbox.fetch()
    for _ in range(25):
        table.pipeline.poses = [replace(pose, x_mm=pose.x_mm + 0.3) for pose in table.pipeline.poses]
        state = table.wait(0.02)
    assert (state.phase, state.advice) == (Phase.READY, SWITCH_OFF)
    assert table.loop.outbox.fetch() == (Refused("Paused."),)


def test_every_rim_is_measured_once_it_has_been_switched_off_in_mid_play():
    table = Table(HandBoard())
    table.brief(0, called=True)
    for _ in range(25):
        table.pipeline.poses = [replace(pose, x_mm=pose.x_mm + 0.3) for pose in table.pipeline.poses]
        state = table.wait(0.02)
    assert (state.phase, table.pipeline.tracker.sparing) == (Phase.RUNNING, True)
    assert (table.wait(0.6).phase, table.pipeline.tracker.sparing) == (Phase.PAUSED, False)
