from dataclasses import replace

from controller.board.gate import REST_S, Gate, Order
from controller.board.switch import Coach, Switch, SwitchButton
from controller.board.tapping import PULSE_S, SETTLE_S, Tapping
from vision.sightings import Gap

UP, HOME, AWAY, BOTH = (False, False), (True, False), (False, True), (True, True)
PEDAL = Switch(SwitchButton.SHARED)


def orders(gate, *readings, every_s=0.01):
    given_orders = []
    for reading in readings:
        gate, order = gate.read(reading, (gate.read_s or 0) + every_s)
        given_orders.append(order)
    return gate, given_orders


def held_by(coach):
    return Gate(holder=coach).read(UP, 0)[0]


def test_the_board_runs_while_the_holder_presses():
    assert orders(held_by(Coach.HOME), HOME, HOME, UP)[1] == [Order.START, None, Order.STOP]


def test_the_other_coach_cannot_start_it():
    assert orders(held_by(Coach.HOME), AWAY, UP)[1] == [None, None]


def test_the_other_coach_can_stop_it_and_letting_go_does_not_restart_it():
    assert orders(held_by(Coach.HOME), HOME, BOTH, HOME)[1] == [Order.START, Order.STOP, None]


def test_either_coach_stops_a_run_that_the_rig_began():
    for reading in HOME, AWAY, BOTH:
        gate, given_orders = orders(held_by(Coach.AWAY).ask(0, 0)[0], reading)
        assert given_orders == [Order.STOP]
        assert not gate.running


def test_a_switch_still_held_after_the_rigs_stop_does_not_restart():
    gate, _ = orders(held_by(Coach.HOME), HOME)
    assert orders(gate.stopped(0), HOME, HOME, UP, HOME, every_s=0.3)[1] == [None, None, None, Order.START]


def test_a_switch_held_at_start_up_starts_nothing():
    assert orders(Gate(), HOME, HOME, UP, HOME)[1] == [None, None, None, Order.START]


def test_hand_over_in_a_play_keeps_the_board_running():
    gate, _ = orders(held_by(Coach.HOME), HOME)
    gate = replace(gate, holder=Coach.AWAY)
    assert orders(gate, BOTH, AWAY, UP)[1] == [None, None, Order.STOP]
    assert orders(gate, AWAY, UP)[1] == [None, Order.STOP]
    assert orders(gate, UP, HOME, UP, AWAY, every_s=0.5)[1] == [Order.STOP, None, None, Order.START]


def test_a_pedal_repeats_its_key_without_effect():
    gate, order = Gate(Coach.AWAY).press(PEDAL, 0, 0)
    assert order is Order.START
    assert gate.press(PEDAL, 1, 1)[1] is None
    assert gate.stopped(0).press(PEDAL, 1, 1)[1] is None
    assert replace(gate, holder=Coach.HOME).release(PEDAL, 1)[1] is Order.STOP


def test_a_clicker_toggles():
    assert Gate(Coach.HOME).click(SwitchButton.AWAY, 0, 0)[1] is None
    gate, order = Gate(Coach.HOME).click(SwitchButton.HOME, 0, 0)
    assert order is Order.START
    assert gate.click(SwitchButton.AWAY, 0, 0)[1] is Order.STOP


def test_a_coachs_wired_switch_stops_what_his_pedal_began():
    gate, _ = held_by(Coach.HOME).press(Switch(SwitchButton.HOME), 0, 0)
    assert orders(gate, UP, HOME)[1] == [None, Order.STOP]


def test_only_the_coach_who_let_go_may_start_again_at_once():
    gate, given_orders = orders(held_by(None), HOME, UP, AWAY, UP, HOME, UP)
    assert given_orders == [Order.START, Order.STOP, None, None, Order.START, Order.STOP]
    soon_s, later_s = gate.stopped_s + REST_S - 0.01, gate.stopped_s + REST_S
    assert (gate.ask(soon_s, later_s)[1], gate.ask(later_s, later_s)[1]) == (None, Order.START)
    assert orders(gate.stopped(gate.read_s), HOME)[1] == [None]


def test_a_press_of_unknown_age_starts_nothing_but_still_stops():
    assert orders(held_by(None), HOME, HOME, every_s=5)[1] == [None, None]
    assert orders(held_by(None).ask(0, 0)[0], HOME, every_s=5)[1] == [Order.STOP]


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
