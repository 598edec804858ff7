"""A referee and two coaches. Each turn they look at the screen afresh, so no fault can confuse them."""

import time

from controller.board.drivers.protocol import Input
from controller.loop.messages import LetRun, LetThrow, LineUp
from game.row import KICKS
from game.situation import Next
from game.state import Stage
from simulator.plays.set_pieces import CARRIER, PASSER

STILL = 6
"""Frames to a step while the board is off."""


class Referee:
    def __init__(self, day):
        self._day, self._dice = day, day.dice
        self._ruled = self._lined_up = self.screen = None
        self._starts = self._taps = 0
        self._cut_short = self._hanging = self._thrown = False
        self._stop_at_s = self._may_start_s = 0.0
        self._let_go_at_s = None

    def turn(self):
        day = self._day
        if self._let_go_at_s is not None and day.now_s >= self._let_go_at_s:
            self._let_go()
        if day.motor.on:
            return self._watch_the_run()
        if day.has_window:
            screen = self.screen = day.window("look")
            if screen.busy or screen.looking_again or day.table.camera.awaited:
                time.sleep(0.3)
            if not screen.running and not screen.changing and not screen.looking_again:
                getattr(self, f"_on_{screen.page}", self._go_back)(screen)
        return day.step(1 if day.wiring.level else STILL)

    def _watch_the_run(self):
        day = self._day
        if day.now_s >= self._stop_at_s and day.keyed and day.has_window:
            day.window("key", "Esc")
            if not day.frozen and "loop" in day.pids():
                day.motor.must_stop("Esc", day.now_s, 0.1)
        day.step(2 if self._hanging and not day.motor.stopping else 1)
        if not day.motor.on:
            self._cut_short = day.now_s < self._stop_at_s
            self._may_start_s = day.now_s + 1
            if self._let_go_at_s is not None:  # A thumb is slow to lift, and must start nothing meanwhile.
                self._let_go_at_s = day.now_s + self._dice.uniform(0, 2)
            for frames in (2, 2, 4, 5):
                day.step(frames)

    def _on_StartPage(self, screen):
        self._press("Resume the game", "Tournament", "Menu")

    def _on_MenuPage(self, screen):
        self._press("Start the rig again", "Back" if screen.state else "Tournament")

    def _on_TournamentPage(self, screen):
        if "has no host" in screen.words:
            self._day.window("type", self._day.programs.code)
            self._press("Join")
        elif not self._press("Play "):
            time.sleep(0.3)

    def _on_AskPage(self, screen):
        if not self._press("Roll the dice", "Flip the coin"):
            halves = [label for label in screen.buttons if label.endswith(" half")]
            if halves:
                self._day.window("type", str(self._dice.randint(20, 50)))
            self._press(*halves, "OK")

    def _on_MorePage(self, screen):
        self._press("Down here", "Back")

    def _on_ChallengePage(self, screen):
        if screen.busy:
            return
        self._lean_on_a_switch()
        for _ in range(4):
            self._day.window("key", "Left")
        self._key(self._dice.choice("1123"))

    def _go_back(self, screen):
        self._press("Back")

    def _on_GamePage(self, screen):
        state, live = screen.state, screen.state.live
        if "No rig" in screen.words:
            self._press("Start the rig again", "Menu")
        elif screen.busy or self._press("End the period", "Next game"):
            pass
        elif state.clocks.held:
            self._lean_on_a_switch()
            self._press("Resume")
        elif state.proposals:
            self._key(self._dice.choice("1112"))
        elif live is None:
            self._between_plays(screen)
        elif live.fumble or live.play is None or live.stage is Stage.KICKING:
            self._key("1")
        elif not live.snapped:
            self._snap(screen)
        else:
            self._after_a_stop(screen)

    def _between_plays(self, screen):
        day, now = self._day, screen.state.situation
        if now != self._ruled:
            ruling = screen.state.ruling
            if ruling and ruling.evidence and ruling.situation == self._ruled:
                day.counts["called"] += 1
            self._ruled, self._lined_up, self._starts, luck = now, None, 0, self._dice.random()
            if luck < 0.06 and self._press("Challenge, "):
                day.counts["challenges"] += 1
                return
            if luck > 0.97 and self._press("Undo"):
                day.counts["undos"] += 1
                return
            day.skip(10 if now.next is Next.TRY else self._dice.uniform(60, 120))
            day.gauges.read(day.pids(), day.game_s)
        elif now.next is Next.SCRIMMAGE and now.down < 4 and not now.toss_due:
            self._press("Pass" if self._dice.random() < 0.25 else "Run")
        elif now.toss_due or not self._press("Field goal", "Punt", "Extra point is good"):
            self._key("1")

    def _snap(self, screen):
        day, live = self._day, screen.state.live
        if self._lined_up is None:
            self._lined_up, self._taps = day.table.coaches.line_up(LineUp(screen.set_piece)), 0
            self._thrown = False
            day.wiring.lined_up_s = day.game_s + 0.01
            for _ in range(2):
                day.step(STILL)
        elif not self._tap(screen, PASSER if live.stage is Stage.PASSING else CARRIER):
            self._start(screen, {Stage.PASSING: 1.0, Stage.HANGING: 4.0}.get(live.stage, 2.5))

    def _after_a_stop(self, screen):
        live = screen.state.live
        if live.stage is Stage.PASSING and not self._thrown:
            self._throw()
        elif live.stage is Stage.PASSING:
            self._press(self._dice.choice(("Complete", "Incomplete")))
        elif self._starts >= 1 + (live.play in KICKS or self._cut_short) or "✗ Camera" in screen.words:
            self._press("Down here", "More…")
        elif not self._tap(screen, CARRIER):
            if live.play in KICKS:
                self._day.table.coaches.let_run(LetRun(passer=False))
            self._start(screen, 1.5)

    def _throw(self):
        """Every frame round the release is filmed, and a few of the hand before and after."""
        day, camera = self._day, self._day.table.simulator.camera
        self._thrown, self._taps = True, 0
        day.table.coaches.let_run(LetThrow())
        if camera.ball is None or camera.ball.release_s < day.game_s:
            return
        day.counts["throws"] += 1
        while day.game_s < camera.ball.end_s + 0.6:
            day.step(1 if -0.3 < day.game_s - camera.ball.release_s < 0.5 else STILL)
        for _ in range(4):  # The search has a thread of its own, for which the rig's clock does not wait.
            time.sleep(0.15)
            day.step(STILL)
        if day.has_window:
            state = day.window("look").state
            ruled = state and (state.proposals or not state.live or state.live.stage is not Stage.PASSING)
            day.counts["throws seen"] += bool(ruled)

    def _tap(self, screen, player):
        if screen.carrier_known or not screen.figures or self._taps >= 3:
            return False
        self._taps += 1
        self._day.window("tap", *self._day.table.simulator.camera.tap(player))
        return True

    def _start(self, screen, longest_s):
        day = self._day
        if day.now_s < self._may_start_s or self._let_go_at_s is not None:
            return
        day.keyed, self._stop_at_s, self._taps = self._dice.random() < 0.6, day.now_s + longest_s, 0
        day.motor.asked(day.now_s, held=not day.keyed)
        self._hanging = screen.state.live.stage is Stage.HANGING  # No call can come of it.
        day.note("Space" if day.keyed else "hand switch")
        if day.keyed:
            day.window("key", "Space")
        else:
            day.wiring.switches = Input[(screen.holder or "home").upper()].value
            self._let_go_at_s = self._stop_at_s
        for _ in range(6):
            if not day.motor.on:
                day.step()
        self._starts += day.motor.on
        self._may_start_s = day.now_s + 1

    def _lean_on_a_switch(self):
        """While the game waits for no start. The motor's watch is told nothing, so any run is unasked."""
        day = self._day
        if self._let_go_at_s is None and not day.faults.under_way:
            day.note("a hand switch, by a slip")
            for switches in (Input.HOME.value, 0):
                day.wiring.switches = switches
                day.step(STILL)

    def _let_go(self):
        day, self._let_go_at_s = self._day, None
        day.wiring.switches = 0
        day.motor.let_go(day.now_s)
        if not day.frozen and not day.faults.under_way:
            day.motor.must_stop("switch let go", day.now_s, 0.2)

    def _key(self, name):
        self._day.note(f"key {name}")
        self._day.window("key", name)

    def _press(self, *labels):
        """The first of these that is on the screen."""
        shown = sorted(self.screen.buttons, key=lambda one: one not in labels)  # 'Run' before 'Runner'.
        found = next((one for label in labels for one in shown if one.startswith(label)), None)
        if found:
            self._day.note(f"press {found!r}")
            self._day.window("press", found)
        return found is not None
