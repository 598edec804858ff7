from dataclasses import replace

import pytest

from controller.board.gate import NOT_HIS, REST_S, TOO_OLD, TOO_SOON, Expect, Gate, Order, Refused, Start
from controller.board.switch import Coach, Switch, SwitchButton
from controller.board.tapping import PULSE_S, SETTLE_S, Tapping
from vision.sightings import Gap

UP, HOME, AWAY, BOTH = (False, False), (True, False), (False, True), (True, True)
PEDAL = Switch(SwitchButton.SHARED)
RUN = Start.PLAY_ON
IN_PLAY = Expect(frozenset({RUN, Start.TAP}))


def orders(gate, *readings, every_s=0.01):
    answers = []
    for reading in readings:
        gate, answer = gate.read(reading, RUN, (gate.read_s or 0) + every_s)
        answers.append(answer)
    return gate, answers


def held_by(coach):
    return Gate(IN_PLAY, coach).read(UP, RUN, 0)[0]


def test_the_board_runs_while_the_holder_presses():
    assert orders(held_by(Coach.HOME), HOME, HOME, UP)[1] == [Order.START, None, Order.STOP]


def test_the_other_coach_cannot_start_it_and_is_told_once():
    assert orders(held_by(Coach.HOME), AWAY, AWAY, UP)[1] == [NOT_HIS, None, None]


def test_the_other_coach_can_stop_it_and_letting_go_does_not_restart_it():
    assert orders(held_by(Coach.HOME), HOME, BOTH, HOME)[1] == [Order.START, Order.STOP, None]


def test_either_coach_stops_a_run_that_the_rig_began():
    for reading in HOME, AWAY, BOTH:
        gate, answers = orders(held_by(Coach.AWAY).ask(RUN, 0, 0)[0], reading)
        assert answers[0] is Order.STOP
        assert not gate.running


@pytest.mark.parametrize("asked", Start)
@pytest.mark.parametrize("expected", [None, *Start])
def test_only_the_start_that_is_expected_is_made(expected, asked):
    gate = Gate(Expect(frozenset({expected} - {None}), "Not now."), read_s=0)
    answers = (gate.ask(asked, 0, 0), gate.click(asked, 0, 0), gate.press(PEDAL, asked, 0, 0))
    answers += (gate.read(HOME, asked, 0),)
    assert {answer for _, answer in answers} == {Order.START if asked is expected else Refused("Not now.")}


def test_one_snap_is_made_for_each_that_was_expected():
    gate, answer = Gate(Expect(frozenset({Start.SNAP}))).ask(Start.SNAP, 0, 0)
    assert answer is Order.START
    assert isinstance(gate.stopped(1).ask(Start.SNAP, 5, 5)[1], Refused)


def test_a_switch_still_held_after_the_rigs_stop_does_not_restart():
    gate, _ = orders(held_by(Coach.HOME), HOME)
    assert orders(gate.stopped(0), HOME, HOME, UP, HOME, every_s=0.3)[1] == [None, None, None, Order.START]


def test_a_switch_held_at_start_up_starts_nothing():
    assert orders(Gate(IN_PLAY), HOME, HOME, UP, HOME)[1] == [None, None, None, Order.START]


def test_hand_over_in_a_play_keeps_the_board_running():
    gate, _ = orders(held_by(Coach.HOME), HOME)
    gate = replace(gate, holder=Coach.AWAY)
    assert orders(gate, BOTH, AWAY, UP)[1] == [None, None, Order.STOP]
    assert orders(gate, AWAY, UP)[1] == [None, Order.STOP]
    assert orders(gate, UP, HOME, UP, AWAY, every_s=0.5)[1] == [Order.STOP, NOT_HIS, None, Order.START]


def test_a_pedal_that_is_down_cannot_be_pressed_again():
    gate, order = held_by(Coach.AWAY).press(PEDAL, RUN, 0, 0)
    assert order is Order.START
    assert gate.press(PEDAL, RUN, 1, 1)[1] is None
    assert gate.stopped(0).press(PEDAL, RUN, 1, 1)[1] is None
    assert replace(gate, holder=Coach.HOME).release(PEDAL, 1)[1] is Order.STOP


def test_a_clicker_toggles():
    gate, order = held_by(Coach.HOME).click(RUN, 0, 0)
    assert (order, gate.click(RUN, 0, 0)[1]) == (Order.START, Order.STOP)


def test_a_coachs_wired_switch_or_the_screen_stops_what_his_pedal_began():
    gate, _ = held_by(Coach.HOME).press(Switch(SwitchButton.HOME), RUN, 0, 0)
    assert orders(gate, UP, HOME)[1] == [None, Order.STOP]
    assert gate.ask(RUN, 0, 0)[1] is Order.STOP


def test_only_the_coach_who_let_go_may_start_again_at_once():
    gate, answers = orders(held_by(None), HOME, UP, AWAY, UP, HOME, UP)
    assert answers == [Order.START, Order.STOP, TOO_SOON, None, Order.START, Order.STOP]
    soon_s, later_s = gate.stopped_s + REST_S - 0.01, gate.stopped_s + REST_S
    assert (gate.ask(RUN, soon_s, later_s)[1], gate.ask(RUN, later_s, later_s)[1]) == (TOO_SOON, Order.START)
    assert orders(gate.stopped(gate.read_s), HOME)[1] == [TOO_SOON]


def test_after_a_tap_of_the_board_only_another_tap_need_not_wait():
    gate = held_by(None).ask(Start.TAP, 0, 0)[0].stopped(0.1)
    assert (gate.ask(Start.TAP, 0.4, 0.4)[1], gate.ask(RUN, 0.4, 0.4)[1]) == (Order.START, TOO_SOON)


def test_a_press_of_unknown_age_starts_nothing_but_still_stops():
    assert orders(held_by(None), HOME, HOME, every_s=5)[1] == [TOO_OLD, None]
    assert orders(held_by(None).ask(RUN, 0, 0)[0], HOME, every_s=5)[1] == [Order.STOP]


def test_tapping_gives_the_gap_after_each_pulse():
    tapping = Tapping().pulsed(10.0)
    assert not tapping.ready
    assert not tapping.due(10.0 + PULSE_S)
    assert tapping.due(10.01 + PULSE_S + SETTLE_S)
    words = []
    for mm in 3.0, 1.5, 1.6, 2.9, -0.1:
        tapping = tapping.pulsed(0).measured(Gap(mm, 0.2))
        words.append(tapping.words)
    assert words == [
        "Gap 3.0 ± 0.2 mm.",
        "Gap 1.5 ± 0.2 mm: closing.",
        "Gap 1.6 ± 0.2 mm: no change.",
        "Gap 2.9 ± 0.2 mm: opening.",
        "Gap 0.0 ± 0.2 mm: no daylight between the bases.",
    ]
    assert tapping.ready
