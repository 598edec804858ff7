from hypothesis import given
from hypothesis import strategies as st

from controller.board.switch import Coach, Order, Switch, SwitchButton
from controller.board.tapping import PULSE_S, SETTLE_S, Tapping
from vision.sightings import Gap

UP, HOME, AWAY, BOTH = (False, False), (True, False), (False, True), (True, True)


def orders(switch, *readings):
    given_orders = []
    for reading in readings:
        switch, order = switch.read(reading)
        given_orders.append(order)
    return switch, given_orders


def held_by(coach):
    return Switch(holder=coach).read(UP)[0]


def test_the_board_runs_while_the_holder_presses():
    assert orders(held_by(Coach.HOME), HOME, HOME, UP)[1] == [Order.START, None, Order.STOP]


def test_the_other_coach_cannot_start_it():
    assert orders(held_by(Coach.HOME), AWAY, UP)[1] == [None, None]


def test_the_other_coach_can_stop_it_and_letting_go_does_not_restart_it():
    assert orders(held_by(Coach.HOME), HOME, BOTH, HOME)[1] == [Order.START, Order.STOP, None]


def test_either_coach_stops_a_run_that_the_rig_began():
    for reading in HOME, AWAY, BOTH:
        switch, given_orders = orders(held_by(Coach.AWAY).started(), reading)
        assert given_orders == [Order.STOP]
        assert not switch.running


def test_a_switch_still_held_after_the_rigs_stop_does_not_restart():
    switch, _ = orders(held_by(Coach.HOME), HOME)
    assert orders(switch.stopped(), HOME, HOME, UP, HOME)[1] == [None, None, None, Order.START]


def test_a_switch_held_at_start_up_starts_nothing():
    assert orders(Switch(), HOME, HOME, UP, HOME)[1] == [None, None, None, Order.START]


def test_hand_over_in_a_play_keeps_the_board_running():
    switch, _ = orders(held_by(Coach.HOME), HOME)
    switch = switch.hand_to(Coach.AWAY)
    assert orders(switch, BOTH, AWAY, UP)[1] == [None, None, Order.STOP]
    assert orders(switch, AWAY, UP)[1] == [None, Order.STOP]
    assert orders(switch, UP, HOME, UP, AWAY)[1] == [Order.STOP, None, None, Order.START]


def test_a_pedal_repeats_its_key_without_effect():
    switch, order = Switch(Coach.AWAY).press(SwitchButton.SHARED)
    assert order is Order.START
    assert switch.press(SwitchButton.SHARED)[1] is None
    assert switch.stopped().press(SwitchButton.SHARED)[1] is None
    assert switch.hand_to(Coach.HOME).release(SwitchButton.SHARED)[1] is Order.STOP


def test_a_clicker_toggles():
    assert Switch(Coach.HOME).click(SwitchButton.AWAY)[1] is None
    switch, order = Switch(Coach.HOME).click(SwitchButton.HOME)
    assert order is Order.START
    assert switch.click(SwitchButton.AWAY)[1] is Order.STOP


@given(st.lists(st.sampled_from([UP, HOME, AWAY, BOTH, "stop", Coach.HOME, Coach.AWAY]), max_size=40))
def test_only_a_fresh_press_of_the_holder_starts_and_no_thumb_means_off(steps):
    switch, before = held_by(Coach.HOME), UP
    for step in steps:
        if step == "stop":
            switch = switch.stopped()
        elif isinstance(step, Coach):
            switch = switch.hand_to(step)
        else:
            was_running = switch.running
            switch, order = switch.read(step)
            mine = list(Coach).index(switch.holder)
            if order is Order.START:
                assert step[mine] and not before[mine]
            assert switch.running == (was_running if order is None else order is Order.START)
            assert any(step) or not switch.running
            before = step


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
