"""Whatever is pressed and whenever, only a fresh press starts the motor, and a stop always stops it.

Keys go through the real window, loop, driver and guard, and the checks watch the guard's pin.
`BUZZREF_FUZZ=20` in the environment tries twenty times as many runs.
"""

import os
import tempfile
from contextlib import suppress
from dataclasses import dataclass
from math import inf
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, rule, run_state_machine_as_test
from PySide6.QtTest import QTest

from common.errors import BadInput
from controller.board.drivers.guard import Guard
from controller.loop.messages import Request, RunHeat
from controller.loop.rig import Rig
from game.action import Action, Do
from game.row import PlayType, Row
from tests.controller.board.benches import GpioBench
from tests.controller.loop import fakes
from tests.gui.conftest import Camera
from tests.gui.room import Room

WIRED, PEDALS = ("HOME", "AWAY"), ("[", "]", "\\")
SHIFTED = {"[": "{", "]": "}", "\\": "\\"}
REST_S, FRESH_S, HEAT_FRESH_S = 0.8, 0.6, 3.0
LAG_S = 0.07
"""A frame, the guard's debounce and the wire."""
LEASE_S = 0.2


@dataclass
class Press:
    source: str
    at_s: float
    fresh_s: float = FRESH_S


class WatchedPin:
    """The clock of the whole rig. As it moves, it runs the guard and judges each change of the pin."""

    def __init__(self, folder):
        self.bench = GpioBench(folder)
        self.on, self.off_s, self.off_by_s, self.why_off = False, -inf, inf, ""
        self.presses, self.started_by, self.let_go, self.runs = [], None, None, 0

    def __call__(self):
        return self.bench.now_ms / 1000

    def advance(self, seconds):
        for _ in range(round(seconds * 100)):
            self.bench.run(0.01)
            was_on, self.on = self.on, self.bench.on()
            if self.on and not was_on:
                self._came_on()
            elif was_on and not self.on:
                self.off_s, self.off_by_s, self.presses = self(), inf, []
            assert not (self.on and self() > self.off_by_s), f"It runs on after {self.why_off}"

    def pressed(self, source, stops=True, fresh_s=FRESH_S):
        if not self.on:
            self.presses.append(Press(source, self(), fresh_s))
        elif stops:
            self.must_stop(f"a press of {source}")

    def released(self, source):
        if self.on and source == self.started_by:
            self.must_stop(f"the release of {source}")
            self.let_go = source

    def must_stop(self, why):
        self.let_go = None
        if self.on and self.off_by_s == inf:
            self.off_by_s, self.why_off = self() + LEASE_S + LAG_S, why

    def _came_on(self):
        fresh = [press for press in self.presses if self() - press.at_s <= press.fresh_s + LAG_S]
        assert fresh, f"It started with no fresh press, after {[press.source for press in self.presses[-1:]]}"
        rested = [p for p in fresh if p.at_s >= self.off_s + REST_S - LAG_S or p.source == self.let_go]
        assert rested, f"{fresh[-1].source} started it {fresh[-1].at_s - self.off_s:.1f} s after a stop"
        self.started_by, self.let_go, self.runs = rested[-1].source, None, self.runs + 1


class Table:
    """Everything that people can do. Each deed tells the pin's judge, and then the rig."""

    def __init__(self, folder):
        self.pin = pin = WatchedPin(folder)
        self.pipeline, self.held, self._keyed = fakes.ScriptedPipeline(), set(), (None, -inf)
        self.room = Room(pin, lambda: Rig(pin.bench.board, 0.5, Camera(pin), lambda: self.pipeline))
        self.room.application.practice()
        self.room.console.home()
        self.room.settle()
        self.wait(1)

    def close(self):
        self.room.close()
        self.pin.bench.close()

    def wait(self, seconds):
        self.room.wait(seconds)

    def hold(self, source):
        if source in self.held:
            return
        self.held.add(source)
        self.pin.pressed(source)
        if source in WIRED:
            self.pin.bench.press(source)
        else:
            self.room.key(source, QTest.keyPress)

    def let_go(self, source, shifted=False):
        if source not in self.held:
            return
        self.held.remove(source)
        self.pin.released(source)
        if source in WIRED:
            self.pin.bench.press(source, closed=False)
        elif shifted:
            self.room.key("Shift", QTest.keyPress)
            self.room.key(SHIFTED[source], QTest.keyRelease)
            self.room.key("Shift", QTest.keyRelease)
        else:
            self.room.key(source, QTest.keyRelease)

    def key(self, name):
        """The second half of a double press does nothing."""
        if self._keyed[0] == name and self.pin() - self._keyed[1] < 0.4:
            return
        self._keyed = name, self.pin()
        if name == "Esc":
            self.pin.must_stop("Esc")
        else:
            self.pin.pressed(name)
        self.room.key(name)

    def ask(self, command):
        self.pin.pressed(
            type(command).__name__, False, HEAT_FRESH_S if isinstance(command, RunHeat) else FRESH_S
        )
        self.room.application.link.send(command)

    def run_a_heat(self):
        self.room.press("Menu", "Board speed", "Trial")
        self.wait(1)
        self.pin.pressed("heat", False, HEAT_FRESH_S)
        self.room.press("Run the heat")

    def call(self, *actions):
        if not self.pin.on:
            with suppress(BadInput):
                for action in actions:
                    self.room.application.live_game.do(action)
            self.wait(0.1)

    def call_a_run(self):
        self.call(Action(Do.CALL, play=PlayType.RUN, figure=0))

    def call_a_kickoff(self):
        kick_next = Action(Do.ENTER, Row(PlayType.SET, "next", value="kickoff"))
        self.call(kick_next, Action(Do.CALL, play=PlayType.KICKOFF, roll=30))

    def tackle(self):
        if self.pipeline.play and self.room.state.board_on:
            self.pin.must_stop("a tackle")
        self.pipeline.show(fakes.TACKLE)

    def until_off(self):
        self.room.wait(6, until=lambda: not self.pin.on)

    def emergency_stop(self):
        self.pin.must_stop("the emergency stop")
        self.pin.bench.press("STOP", closed=False)
        self.wait(0.1)
        self.pin.bench.press("STOP")
        self.wait(0.1)
        self.room.application.link.send(Request.CLEAR_FAULT)

    def reconnect(self):
        bench = self.pin.bench
        self.pin.must_stop("a new guard")
        guard, boot_ms = Guard(bench.pins), 4_000_000 * (1 + bench.now_ms % 200)
        step = guard.step
        guard.step = lambda now_ms, sent: step(now_ms + boot_ms, sent)
        bench.guard = guard

    def stall(self, seconds, deed):
        """The loop does nothing for a while. The window's commands wait for it."""
        rig, waiting = self.room.rig, []
        send, rig.send = rig.send, lambda command: waiting.append((command, self.pin()))
        self.pin.must_stop("a stall")
        deed()
        self.pin.advance(seconds)
        rig.send = send
        for command, sent_s in waiting:
            rig.loop.handle(command, sent_s)


waits = st.sampled_from([0.1, 0.2, 0.2, 1.0])
switches = st.sampled_from(WIRED + PEDALS)
keys = st.sampled_from(["Space", "PgDown"])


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

    @initialize(play=st.sampled_from([Table.call_a_run, Table.call_a_kickoff]))
    def begin(self, play):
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
        self.table.hold(source)
        self.table.wait(for_s)
        self.table.let_go(source, shifted)
        self.table.wait(then_s)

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

    @rule(command=st.sampled_from([RunHeat(0.5, 2.0), Request.TAP_BOARD]), then_s=st.sampled_from([0.1, 0.5]))
    def heat_or_tap(self, command, then_s):
        self.table.ask(command)
        self.table.wait(then_s)

    @rule(deed=st.sampled_from([Table.tackle, Table.call_a_run, Table.emergency_stop, Table.reconnect]))
    def happen(self, deed):
        deed(self.table)
        self.table.wait(0.2)

    @rule(seconds=st.sampled_from([0.3, 1.5]), source=switches | keys)
    def press_in_a_stall(self, seconds, source):
        press = self.table.hold if source in WIRED + PEDALS else self.table.key
        self.table.stall(seconds, lambda: press(source))
        self.table.wait(0.2)


def test_no_order_of_presses_starts_the_motor_unasked_or_fails_to_stop_it(qtbot):
    tries = 12 * int(os.environ.get("BUZZREF_FUZZ", 1))
    run_state_machine_as_test(
        Presses,
        settings=settings(max_examples=tries, stateful_step_count=20, suppress_health_check=HealthCheck),
    )
    assert Presses.runs >= tries


@pytest.fixture
def table(qtbot, tmp_path):
    table = Table(tmp_path)
    yield table
    table.close()


def test_a_wired_switch_stops_a_heat_and_starts_nothing(table):
    table.call_a_run()
    table.run_a_heat()
    table.wait(0.6)
    assert table.pin.on
    table.hold("AWAY")
    table.wait(2)
    assert (table.pin.on, table.pin.runs, table.room.state.in_play) == (False, 1, False)


def test_space_just_after_a_kickoffs_hang_time_starts_nothing(table):
    table.call_a_kickoff()
    table.key("Space")
    table.wait(0.2)
    table.until_off()
    table.wait(0.2)
    table.key("Space")
    table.wait(1)
    assert table.pin.runs == 1


@pytest.mark.parametrize("late", ["Space", "PgDown", "HOME", "\\"])
def test_a_press_that_follows_a_coachs_stop_starts_nothing(table, late):
    table.hold("AWAY")
    table.wait(0.5)
    table.let_go("AWAY")
    table.wait(0.15)
    press = table.hold if late in WIRED + PEDALS else table.key
    press(late)
    table.wait(1)
    assert table.pin.runs == 1


@pytest.mark.parametrize("source", ["AWAY", "]"])
def test_a_coach_can_tap_the_board_with_his_own_switch(table, source):
    table.call_a_run()
    for _ in range(3):
        table.hold(source)
        table.wait(0.1)
        table.let_go(source)
        table.wait(0.1)
    assert table.pin.runs == 3


def test_a_pedal_that_is_let_go_under_shift_stops(table):
    for _ in range(2):
        table.hold("]")
        table.wait(0.3)
        table.room.key("F24")
        table.wait(0.3)
        assert table.pin.on
        table.let_go("]", shifted=True)
        table.wait(1)
        assert not table.pin.on


def test_a_switch_pressed_in_a_stall_and_held_starts_nothing(table):
    table.stall(5, lambda: table.hold("HOME"))
    table.wait(1)
    assert table.pin.runs == 0


@pytest.mark.parametrize("source", ["]", "PgDown"])
def test_a_pedal_or_clicker_stops_a_heat_on_a_page_where_it_starts_nothing(table, source):
    table.run_a_heat()
    table.wait(0.6)
    assert table.pin.on
    table.hold(source)
    table.wait(0.4)
    assert not table.pin.on
