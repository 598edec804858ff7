"""The table, the programs and the observers, moved on together one frame at a time.

No clock moves until every process that is alive has caught up, so a busy machine changes no stopping time.
"""

import random
from collections import Counter

from scripts.measuring.soak.observers import Gauges, Ledger, MotorWatch
from scripts.measuring.soak.programs import CLIPS_GB, Programs
from scripts.measuring.soak.table import FPS, Table
from scripts.measuring.soak.wiring import Wiring, alive, wait_for

_SKIP_S = 10
_REFRESH_S = 0.12
_BESIDE_CLIPS_MB = 100


class Day:
    def __init__(self, folder, seed, broken="", period_minutes=20):
        self.folder, self.disk, self.dice = folder, folder / "disk", random.Random(seed)
        self.disk.mkdir(exist_ok=True)
        self.wiring = Wiring.at(folder)
        self.complaints, self.counts, self.frozen = [], Counter(), set()
        self.motor, self.ledger = MotorWatch(self.complain), Ledger(self.complain)
        self.gauges = Gauges(self.complain, self.disk, 1000 * CLIPS_GB + _BESIDE_CLIPS_MB)
        self.programs = Programs(folder, self.disk, broken, period_minutes)
        self.table = Table(folder, self.wiring)
        self._refreshed_s = 0.0
        self.board, self.keyed, self._frames = "serial", False, 0
        """`keyed`: the run was started from the window, and not by a hand switch."""

    @property
    def now_s(self):
        return self.wiring.rig_s

    @property
    def game_s(self):
        return self.wiring.rig_s + self.wiring.skipped_s

    @property
    def has_window(self):
        return self.programs.line is not None and "console" not in self.frozen

    def pids(self):
        found = {name: program.pid for name, program in self.programs.running.items()}
        found |= {"loop": self.wiring.loop_pid, "guard": self.wiring.guard_pid}
        return {name: pid for name, pid in found.items() if alive(pid)}

    def note(self, words):
        with (self.folder / "timeline.txt").open("a") as timeline:
            print(f"{self.game_s:9.2f} {words}", file=timeline)

    def complain(self, observer, words):
        self.complaints.append((observer, f"At {self.game_s:.0f} s: {words}"))
        self.note(f"COMPLAINT {observer}: {words}")

    def open_console(self):
        self.programs.start_console(self.board, self.dice.getrandbits(32))

    def window(self, *deed):
        self.programs.line.send(deed)
        return self._answer()

    def step(self, frames=1):
        """Of these frames, the camera sends the last."""
        wiring, self._frames = self.wiring, self._frames + frames
        now_s = self._frames / FPS
        if self.board == "serial":
            self.table.arduino.run(self.now_s)  # After a long step, it would refuse any order as stale.
            self._watch_the_pin()
            self.table.arduino.run(now_s)
        wiring.rig_s = now_s
        self._await("guard", lambda: wiring.guard_s >= now_s)
        self._watch_the_pin()
        if refreshing := self.has_window and now_s - self._refreshed_s > _REFRESH_S:
            self._refreshed_s = now_s
            self.programs.line.send(("refresh",))
        frame_s = self.table.film(self.game_s) if self._awake("loop") else None
        if refreshing:
            self._answer()
        self.counts["frames"] += frame_s is not None
        self._await(
            "loop",
            lambda: (
                wiring.loop_s >= now_s and wiring.frame_s >= (frame_s or 0) and wiring.handled >= wiring.sent
            ),
        )

    def skip(self, seconds):
        """The time between plays passes for the game's clocks and the camera's, but is not filmed."""
        for _ in range(round(seconds / _SKIP_S)):
            self.wiring.skipped_s += _SKIP_S
            self.window("refresh")
        # Old clips are shrunk in that time, so it lasts until they are.
        while not self.window("room_made"):
            pass

    def close(self):
        self.programs.close()
        self.table.close()

    def _watch_the_pin(self):
        starts, on = self.wiring.starts, self.wiring.level > 0
        while self.motor.runs < starts:
            self.motor.see(self.now_s, False)
            self.motor.see(self.now_s, True)
        self.motor.see(self.now_s, on)

    def _awake(self, name):
        return name not in self.frozen and alive(getattr(self.wiring, f"{name}_pid"))

    def _await(self, name, caught_up):
        wait_for(f"the {name}", lambda: caught_up() or not self._awake(name))

    def _answer(self):
        answer, shown = self.programs.answer()
        if shown:
            self.ledger.see(shown)
            self.note(f"  {shown.number}: {shown.label}")
        return answer
