"""People at the real window, loop, driver and guard, with a judge who watches only the guard's pin."""

from contextlib import contextmanager, suppress
from dataclasses import dataclass
from math import inf

from common.errors import BadInput
from controller.board.drivers.guard import Guard
from controller.loop.messages import Request
from controller.loop.rig import Rig
from game.action import Action, Do
from game.row import PlayType, Row
from game.situation import Next
from game.teams import Team
from gui.model.sound.voice import RATE
from gui.widgets.button import Button
from tests.controller.board.benches import GpioBench
from tests.controller.loop import fakes
from tests.gui.conftest import Camera
from tests.gui.desktop import Desktop
from tests.gui.room import Room

WIRED, PEDALS = ("HOME", "AWAY"), ("[", "]", "\\")
FINGER, TAP, HEAT = "a finger", "a tap of the board", "a heat"
FROZE = "the window froze"
REST_S, FRESH_S, HEAT_FRESH_S = 0.8, 0.6, 3.0
LAG_S = 0.07
"""A frame, the guard's debounce and the wire."""
LEASE_S = 0.2


@dataclass
class Press:
    source: str
    at_s: float
    barred: str
    """What was going on at the table that should have kept the board off."""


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

    def released(self, source):
        if self.on and source == self.started_by:
            self.must_stop(f"the release of {source}")
            self.let_go = source

    def must_stop(self, why, within_s=LEASE_S):
        self.let_go = None
        if self.on and self() + within_s + LAG_S < self.off_by_s:
            self.off_by_s, self.why_off = self() + within_s + LAG_S, why

    def _came_on(self):
        presses, now_s = self.presses, self()
        fresh = [
            p for p in presses if now_s - p.at_s <= (HEAT_FRESH_S if p.source == HEAT else FRESH_S) + LAG_S
        ]
        assert fresh, f"It started with no fresh press, after {[press.source for press in presses[-1:]]}"
        rested = [p for p in fresh if p.at_s >= self.off_s + REST_S - LAG_S or p.source == self.let_go]
        assert rested, f"{fresh[-1].source} started it {fresh[-1].at_s - self.off_s:.1f} s after a stop"
        wanted = [press for press in rested if not press.barred]
        assert wanted, f"{rested[-1].source} started it {rested[-1].barred}"
        self.started_by, self.runs = wanted[-1].source, self.runs + 1
        self.let_go = TAP if self.started_by == TAP else None


class Table:
    """Everything that people can do. Each deed tells the pin's judge, and then the rig."""

    def __init__(self, folder):
        self.pin = pin = WatchedPin(folder)
        self.pipeline, self.held, self._keyed = fakes.ScriptedPipeline(), set(), (None, -inf)
        self.room = Room(pin, lambda: Rig(pin.bench.board, 0.5, Camera(pin), lambda: self.pipeline))
        self.console, self.application = self.room.console, self.room.application
        self.desktop, self.refusals, self._touched = Desktop(self.console, pin), [], None
        self._waiting_stop = None
        self._listen()
        self.application.practice()
        self.console.home()
        self.room.settle()
        self.wait(1)

    def close(self):
        self.room.close()
        self.pin.bench.close()

    def wait(self, seconds, until=lambda: False):
        end_s = self.pin() + seconds
        while self.pin() < end_s and not until():
            self.room.rig.turn()
            self.desktop.repeat()
            if not self.desktop.frozen:
                self.console.refresh()

    def until_off(self):
        self.wait(6, until=lambda: not self.pin.on)

    def hold(self, source):
        if source in self.held:
            return
        self.held.add(source)
        self._pressed(source)
        if source in WIRED:
            self.pin.bench.press(source)
        else:
            self.desktop.key_down(source)

    def let_go(self, source, shifted=False):
        if source not in self.held:
            return
        self.held.remove(source)
        self.pin.released(source)
        if source in WIRED:
            self.pin.bench.press(source, closed=False)
        else:
            self.desktop.key_up(source, shifted)

    def key(self, name):
        """The second half of a double press does nothing."""
        if self._keyed[0] == name and self.pin() - self._keyed[1] < 0.4:
            return
        self._keyed = name, self.pin()
        if name == "Esc":
            self.pin.must_stop("Esc")
        else:
            self._pressed(name)
        self.desktop.key_down(name)
        self.desktop.key_up(name)

    def touch_the_switch(self):
        """A finger goes down on Snap or Switch off, and stays there."""
        if self.room.screen == "GamePage" and self._touched is None:
            self._touched = next(one for one in self.console.findChildren(Button) if one.key == "Space")
            self._pressed(FINGER)
            self.desktop.finger(self._touched, down=True)

    def lift(self):
        button, self._touched = self._touched, None
        if button:
            self.desktop.finger(button, down=False)

    def press(self, *labels):
        """As far as the buttons are there."""
        for label in labels:
            if any(shown.startswith(label) for shown in self.room.buttons()):
                self.room.press(label)

    def tap_the_board(self):
        if not self.pin.on:
            self._pressed(TAP)
            self.application.link.send(Request.TAP_BOARD)

    def run_a_heat(self):
        if not self.pin.on:
            self.visit("Menu", "Board speed", "Trial")
            self.wait(1)
            if "Run the heat" in self.room.buttons():
                self._pressed(HEAT)
                self.room.press("Run the heat")

    def visit(self, *labels):
        self.console.home()
        self.room.settle()
        self.press(*labels)

    def do(self, *actions):
        if not self.pin.on:
            with suppress(BadInput):
                for action in actions:
                    self.application.live_game.do(action)
            self.wait(0.1)

    def call_a_run(self):
        self.do(Action(Do.CALL, play=PlayType.RUN, figure=0))

    def call_a_kickoff(self):
        kick_next = Action(Do.ENTER, Row(PlayType.SET, "next", value="kickoff"))
        self.do(kick_next, Action(Do.CALL, play=PlayType.KICKOFF, roll=30))

    def pause_or_resume(self):
        self.do(Action(Do.RESUME if self.room.state.clocks.held else Do.HOLD))

    def challenge_or_settle(self):
        if self.room.state.review:
            self.do(Action(Do.CONFIRM))
            self.visit()
        else:
            self.call_a_run()
            self.do(Action(Do.DOWN, spot=40), Action(Do.CHALLENGE, team=Team.AWAY))

    def tackle(self):
        if self.pipeline.play and self.room.state.board_on:
            self.pin.must_stop("a tackle", within_s=1.2)
        self.pipeline.show(fakes.TACKLE)

    def emergency_stop(self):
        self.pin.must_stop("the emergency stop")
        self.pin.bench.press("STOP", closed=False)
        self.wait(0.1)
        self.pin.bench.press("STOP")
        self.wait(0.1)
        self.application.link.send(Request.CLEAR_FAULT)

    def reconnect(self):
        bench = self.pin.bench
        self.pin.must_stop("a new guard")
        guard, boot_ms = Guard(bench.pins), 4_000_000 * (1 + bench.now_ms % 200)
        step = guard.step
        guard.step = lambda now_ms, sent: step(now_ms + boot_ms, sent)
        bench.guard = guard

    def stall(self, seconds, deed):
        """The loop does nothing for a while. The window's commands wait for it."""
        loop, waiting = self.room.rig.loop, []
        loop.handle = lambda command, made_s=None: waiting.append((command, made_s or self.pin()))
        self.pin.must_stop("a stall")
        deed()
        self.pin.advance(seconds)
        del loop.handle
        for command, made_s in waiting:
            loop.handle(command, made_s)

    @contextmanager
    def frozen_window(self, refresh_first=False):
        """Its events wait for it. On waking, Qt may refresh it before it delivers them."""
        if self.pin.started_by not in WIRED:
            self.pin.must_stop(FROZE, within_s=0.6 + LEASE_S)
        self.desktop.frozen, self._waiting_stop = True, None
        yield
        self.desktop.frozen = False
        if self.pin.why_off == FROZE and self.pin() < self.pin.off_by_s - LEASE_S - 2 * LAG_S:
            self.pin.off_by_s = inf  # It woke in time.
        if self._waiting_stop:
            self.pin.must_stop(f"a late press of {self._waiting_stop}")
        if refresh_first:
            self.console.refresh()
        self.desktop.deliver()

    def _pressed(self, source):
        if not self.pin.on:
            self.pin.presses.append(Press(source, self.pin(), self._barred(source)))
        elif source in WIRED or not self.desktop.frozen:
            self.pin.must_stop(f"a press of {source} on {self.room.screen}")
        else:
            self._waiting_stop = source

    def _barred(self, source):
        state, pages = self.room.state, [type(page).__name__ for page in self.console.pages]
        if "SpeedPage" in pages:
            return "" if source == HEAT else "between heats"
        if state.review:
            return "in a challenge"
        if state.clocks.held:
            return "in a pause"
        if state.situation.next is Next.FINAL:
            return "after the game"
        if source == TAP:
            return "" if state.in_play else "with no play under way"
        return "" if source in WIRED or self.room.page.takes_pedals else f"on {pages[-1]}"

    def _listen(self):
        """A refusal is the one sound that is shorter than a quarter of a second."""
        play = self.room.ears.play

        def hear(tone):
            if len(tone) < RATE / 4:
                self.refusals.append(self.console.message.words)
            return play(tone)

        self.room.ears.play = hear
