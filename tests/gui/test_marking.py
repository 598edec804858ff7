"""Kicks by spot, passes by stick and covered receivers, in the real window. Home goes right."""

import math
from dataclasses import replace

import pytest

from buzzref.rigs import pipeline_for
from buzzref.simulated.coaches import Coaches
from controller.loop.rig import Rig
from game.state import Stage
from game.sticks import distance_mm
from simulator import NORMAL_LEVEL, SimulatedRig
from tests.controller.loop.fakes import BLOCKER, DEFENDER, RUNNER
from tests.gui.room import Room

PASSER, RECEIVER = RUNNER, BLOCKER
"""Their bases are under 6 inches apart."""


def kicked_off(room, start="New game on the simulated rig", **house_rules):
    room.application.settings.house_rules = {"kicks": "spot", **house_rules}
    room.press(start, "To the toss", "Home won: receive", "Kickoff")
    room.wait(1)
    return room


def stopped_on_a_pass(room, **house_rules):
    kicked_off(room, **house_rules).tap_spot(35)
    room.press("Downed", "Pass")
    room.snap(PASSER)
    room.key("Space")
    room.wait(1)
    room.taps = 0
    return room


def tap(room, place):
    room.wait(0.5)
    room.tap(room.page.field, *place)


def covered(room):
    """The defender's base rests against the receiver's."""
    poses = room.pipeline.poses
    poses[2] = replace(poses[2], x_mm=RECEIVER[0] + 20, y_mm=RECEIVER[1])
    return room


@pytest.mark.parametrize("start", ["New game on the simulated rig", "Record plays"])
def test_a_tap_gives_where_a_kick_came_down(room, start):
    kicked_off(room, start)
    assert "Tap where the kick came down" in room.words()
    room.tap_spot(90)
    assert "behind the kick" in room.words()
    room.wait(1)
    room.tap_spot(12)
    assert "The returner stands at the Home 12" in room.ears.heard()
    room.inspect()
    room.press("Fair catch", "Punt")
    assert "fair catch at Home 12" in room.ears.heard()
    room.wait(1)
    room.tap_spot(55, across=1.02)
    assert "Punt of 43 yards, out of bounds at Away 45" in room.ears.heard()


def test_with_no_camera_a_punt_return_is_two_taps(room):
    kicked_off(room, "Record plays").press("Touchback", "Punt")
    for from_left_yd in (60, 52):
        room.wait(1)
        room.tap_spot(from_left_yd)
    assert "Punt of 40 yd, returned 8 yd to Away 48" in room.words()


def test_a_stick_pass_is_a_tap_on_the_receiver_and_one_on_the_target(room):
    stopped_on_a_pass(room, passing="sticks")
    tap(room, RECEIVER)
    assert "1.5 inch stick" in room.ears.heard() and room.page.field.marks.passing.ring
    tap(room, (RECEIVER[0] + 48, RECEIVER[1]))
    assert (room.taps, room.ears.heard()) == (2, "")
    assert room.state.live.stick.target_mm == pytest.approx((188, 40), abs=1)
    room.inspect()


def test_slips_in_a_stick_pass_are_named_and_lose_nothing(room):
    stopped_on_a_pass(room, passing="sticks")
    for place, words in (
        (PASSER, "That is the passer"),
        (DEFENDER, "Nobody of the offense"),
        (RECEIVER, "Lay the target on the ring"),
        (RECEIVER, "Lay the target on the ring"),
        ((RECEIVER[0] + 25, RECEIVER[1]), "By 0.9 inches"),
        ((RECEIVER[0], -6), "out of bounds"),
    ):
        tap(room, place)
        assert words in room.words()
    assert room.state.live.stage is Stage.STICK


def test_where_the_camera_made_no_call_a_tap_says_who_reached_the_target(room):
    stopped_on_a_pass(room, passing="either")
    tap(room, RECEIVER)
    for _ in range(2):
        room.wait(0.5)
        room.key("Space")
    tap(room, DEFENDER)
    assert (room.state.live.team, room.state.live.figure) == ("away", 2)


def test_with_no_camera_a_stick_pass_is_three_buttons(room):
    kicked_off(room, "Record plays", passing="sticks").press("Touchback", "Pass", "Snap", "Switch off")
    assert "Lay the target" in room.words()
    room.press("Play on", "Switch off")
    assert {"Complete", "Incomplete", "Intercepted"} <= room.buttons().keys()
    assert room.state.clocks.count is None


def test_the_open_receivers_are_marked_and_said_once(room):
    stopped_on_a_pass(room, covered_receivers=True).wait(1)
    assert room.ears.heard().count("Open: short left.") == 1
    assert [word for _, word, _ in room.page.field.marks.passing.labels] == ["Open"]


def test_with_everyone_covered_the_sack_is_proposed_and_the_referee_has_the_last_word(room):
    stopped_on_a_pass(covered(room), covered_receivers=True, passing="sticks", players=2)
    assert "Nobody is open. Coverage sack?" in room.ears.heard()
    room.press("Coverage sack at")
    assert "(no receiver was open)" in room.words()
    room.press("Undo", "A receiver is open")
    tap(room, RECEIVER)
    assert "He cannot catch: he is covered" in room.words() and not room.state.proposals
    tap(room, RECEIVER)
    assert room.state.live.stick.receiver == 1


@pytest.mark.parametrize(
    ("runner", "team", "said"), [(1, "home", "Complete"), (2, "away", "Intercepted by Away")]
)
def test_the_camera_stops_the_board_and_follows_whoever_reached_the_target(room, runner, team, said):
    stopped_on_a_pass(room, passing="sticks")
    tap(room, RECEIVER)
    tap(room, (188, 40))
    start = room.pipeline.poses[runner]
    room.key("Space")
    room.pipeline.move(
        lambda s: [
            replace(
                start,
                x_mm=start.x_mm + (188 - start.x_mm) * min(s, 1),
                y_mm=start.y_mm + (40 - start.y_mm) * min(s, 1),
            )
        ]
    )
    room.wait(3, until=lambda: room.state.live.stage is Stage.RUNNING)
    assert (room.state.live.team, room.application.live_game.carrier.player) == (team, runner)
    assert not room.board.running and said in room.ears.heard() and room.taps == 2
    room.press("Challenge, Home")
    assert room.state.proposals[0].frame_s is not None and "The call stands" in room.buttons()


def test_on_the_simulated_rig_the_camera_finds_the_target_and_calls_the_pass(open_room, simulated_field):
    table = SimulatedRig()
    coaches, pipeline = Coaches(table), lambda: pipeline_for(simulated_field)
    rig = Rig(table.board, NORMAL_LEVEL, table.camera, pipeline, coaches.line_up, coaches.let_run)
    room = open_room(Room, table.clock, lambda: rig)
    room.application.settings.house_rules = {"kicks": "spot", "passing": "sticks"}
    room.press(
        "New game on the simulated rig", "To the toss", "Home won: receive", "Kickoff", "Touchback", "Pass"
    )
    live_game, marking = room.application.live_game, room.application.presses.marking
    room.wait(3, until=lambda: live_game.likely_carrier is not None and not live_game.coaches.lining_up)
    for seconds in (1.3, 0.6):
        room.key("Space")
        room.wait(seconds)
    receiver = max(map(live_game.pose, marking.open_receivers), key=lambda pose: pose.x_mm)
    room.tap(room.page.field, *simulated_field.to_pixels([(receiver.x_mm, receiver.y_mm)])[0])
    table.camera.target_mm = laid = max(marking.marks.ring)
    room.wait(3, until=lambda: marking.marks.target)
    assert marking.marks.target == pytest.approx(laid, abs=2)
    room.wait(0.1)
    room.wait(8, until=lambda: not table.camera.hands)
    room.key("Space")
    room.wait(5, until=lambda: room.state.live.stage is Stage.RUNNING)
    truly = min(table.table.poses(), key=lambda pose: distance_mm(pose, table.design.base, laid))
    assert distance_mm(live_game.carrier, table.design.base, (truly.x_mm, truly.y_mm)) < 0
    assert room.state.live.catch.seen == ("complete" if truly.jersey is receiver.jersey else "interception")
    room.wait(0.1)
    room.wait(4, until=lambda: not table.camera.hands)
    heading = math.radians(table.table.figure(truly.player).heading_deg)
    assert math.cos(heading) * room.state.situation.toward(room.state.live.team).sign > 0.9


def test_a_doubtful_interception_that_is_accepted_needs_no_tap(room):
    stopped_on_a_pass(room, passing="sticks", on_interception="ask")
    tap(room, RECEIVER)
    tap(room, (188, 40))
    start = replace(room.pipeline.poses[2], x_mm=188)
    room.key("Space")
    room.pipeline.move(lambda s: [replace(start, y_mm=start.y_mm - 50 * min(s, 1))])
    room.wait(3, until=lambda: room.state.proposals)
    room.press("Intercepted")
    assert room.application.live_game.carrier.player == 2
