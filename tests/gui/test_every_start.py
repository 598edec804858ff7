"""Whatever is pressed and whenever, only a fresh press that the game waits for starts the motor, a stop
always stops it, and a switch that starts nothing says why.

`BUZZREF_FUZZ=20` in the environment tries twenty times as many runs.
"""

import os
import tempfile
from pathlib import Path

from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test

from tests.gui.watched_table import PEDALS, WIRED, Table

PAGES = (
    ("More",),
    ("Menu",),
    ("Menu", "Broadcast"),
    ("Menu", "Play-by-play"),
    ("Menu", "The camera's calls"),
    ("Menu", "New game"),
    ("Menu", "Board speed", "Trial"),
    ("Menu", "Board speed", "Timed bases"),
    ("Menu", "Teams"),
    ("Menu", "Past games"),
    ("Menu", "Review a video"),
    ("Menu", "Tournament"),
    ("Menu", "Sound"),
    ("Menu", "Back up"),
)
waits = st.sampled_from([0.1, 0.2, 0.2, 1.0])
switches = st.sampled_from(WIRED + PEDALS)
keys = st.sampled_from(["Space", "PgDown"])
seldom = st.sampled_from([False, False, True])
stops = st.sampled_from([Table.tackle, Table.emergency_stop, lambda table: table.key("Esc")])


class Presses(RuleBasedStateMachine):
    runs = 0

    def __init__(self):
        super().__init__()
        self._folder = tempfile.TemporaryDirectory()
        os.environ["BUZZREF_HOME"] = self._folder.name
        self.table = Table(Path(self._folder.name))

    def teardown(self):
        Presses.runs += self.table.pin.runs
        self.table.close()
        self._folder.cleanup()

    def press(self, source):
        press = self.table.hold if source in WIRED + PEDALS else self.table.key
        press(source)

    def click(self, wanted):
        if wanted:
            self.table.key("PgDown")
            self.table.wait(0.4)

    @initialize(play=st.sampled_from([Table.call_a_run, Table.call_a_kickoff]), busy=st.booleans())
    def begin(self, play, busy):
        self.table.desktop.busy = busy
        play(self.table)

    @rule(source=switches, then_s=waits)
    def hold_or_let_go(self, source, then_s):
        if source in self.table.held:
            self.table.let_go(source)
        else:
            self.table.hold(source)
        self.table.wait(then_s)

    @rule(source=switches, for_s=waits, shifted=st.booleans(), then_s=waits)
    def jab(self, source, for_s, shifted, then_s):
        table = self.table
        idle = not (table.pin.on or table.application.link.running or source in table.held)
        heard = idle and (source in WIRED or table.console.focusWidget() is table.console)
        answers = table.pin.runs + len(table.refusals)
        table.hold(source)
        table.wait(for_s)
        table.let_go(source, shifted)
        table.wait(then_s)
        assert not heard or table.pin.runs + len(table.refusals) > answers, f"{source} felt dead"

    @rule(name=st.one_of(keys, keys, st.just("Esc")), then_s=waits)
    def key(self, name, then_s):
        self.table.key(name)
        self.table.wait(then_s)

    @rule(name=keys, late_s=waits)
    def start_and_press_as_it_ends(self, name, late_s):
        self.table.key(name)
        self.table.wait(0.2)
        self.table.until_off()
        self.table.wait(late_s)
        self.table.key(name)
        self.table.wait(0.1)

    @rule(source=st.sampled_from(PEDALS), stop=stops)
    def hold_through_a_stop(self, source, stop):
        self.table.hold(source)
        self.table.wait(0.5)
        stop(self.table)
        self.table.wait(1.5)
        self.table.let_go(source)
        self.table.wait(0.1)

    @rule(deed=st.sampled_from([Table.run_a_heat, Table.tap_the_board]), then_s=st.sampled_from([0.1, 0.5]))
    def heat_or_tap(self, deed, then_s):
        deed(self.table)
        self.table.wait(then_s)

    @rule(deed=st.sampled_from([Table.tackle, Table.call_a_run, Table.emergency_stop, Table.reconnect]))
    def happen(self, deed):
        deed(self.table)
        self.table.wait(0.2)

    @rule(deed=st.sampled_from([Table.pause_or_resume, Table.challenge_or_settle]), source=switches | keys)
    def press_in_a_stoppage(self, deed, source):
        deed(self.table)
        self.table.wait(0.8)
        self.press(source)
        self.table.wait(0.2)
        deed(self.table)

    @rule(click_first=st.booleans(), labels=st.sampled_from(PAGES), source=switches | keys, stay=seldom)
    def press_on_another_page(self, click_first, labels, source, stay):
        self.click(click_first)
        self.table.visit(*labels)
        self.table.wait(0.1)
        self.press(source)
        self.table.wait(0.4)
        if not stay:
            self.table.visit()

    @rule(seconds=st.sampled_from([0.3, 1.5]), source=switches | keys)
    def press_in_a_stall(self, seconds, source):
        self.table.stall(seconds, lambda: self.press(source))
        self.table.wait(0.2)

    @rule(
        click_first=st.booleans(), before_s=waits, source=switches | keys, after_s=waits, refresh_first=seldom
    )
    def press_in_a_frozen_window(self, click_first, before_s, source, after_s, refresh_first):
        self.click(click_first)
        with self.table.frozen_window(refresh_first):
            self.table.wait(before_s)
            self.press(source)
            self.table.wait(after_s)
        self.table.wait(0.2)

    @rule(meanwhile=stops, for_s=waits)
    def slow_finger(self, meanwhile, for_s):
        self.table.touch_the_switch()
        self.table.wait(0.1)
        meanwhile(self.table)
        self.table.wait(for_s)
        self.table.lift()
        self.table.wait(0.2)


def test_no_order_of_presses_starts_the_motor_unasked_or_fails_to_stop_it(qtbot):
    tries = 12 * int(os.environ.get("BUZZREF_FUZZ", 1))
    run_state_machine_as_test(
        Presses,
        settings=settings(max_examples=tries, stateful_step_count=20, suppress_health_check=HealthCheck),
    )
    assert Presses.runs >= tries
