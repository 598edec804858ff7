"""Each driver with a stand-in for its hardware, all with the same handles and on a clock that tests move."""

import threading
from dataclasses import replace

from gpiozero.pins.mock import MockFactory, MockPWMPin

from controller.board.drivers.guard import Guard
from controller.board.drivers.hand import SWITCH_OFF, SWITCH_ON, HandBoard
from controller.board.drivers.linked import LinkedBoard
from controller.board.drivers.pi_pins import GPIO, Pins
from controller.board.interface import StartRefused
from scripts.measuring.board.chip import Chip
from scripts.measuring.board.mishaps import wait_for
from simulator.design import RigDesign
from simulator.plays.formations import scatter
from simulator.rig import SimulatedRig
from vision.scene import Scene


class Bench:
    refusal = StartRefused
    late_s = 0.0
    """How long the motor may lag behind an order."""

    def hold(self, seconds):
        for _ in range(round(seconds / 0.02)):
            self.board.renew()
            self.run(0.02)

    def close(self):
        self.board.close()


class SerialBench(Bench):
    def __init__(self, folder):
        self.chip = Chip(folder / "port")
        self.board, self.run, self.press = self.chip.driver(), self.chip.run, self.chip.ground

    def on(self):
        return self.chip.on

    def close(self):
        self.board.close()
        self.chip.unplug()


class GpioBench(Bench):
    def __init__(self, folder, pwm=False):
        self.factory = MockFactory(pin_class=MockPWMPin)
        self.pins = Pins(self.factory, pwm, sysfs=folder)
        self.press("STOP")
        self.guard, self.now_ms = Guard(self.pins), 0
        self._lock, self._sent, self._said = threading.Lock(), b"", b""
        self.board = LinkedBoard(GpioBench.Link(self), lambda: self.now_ms / 1000)
        self.run(0.02)
        wait_for(lambda: not self.board.status().blockers)

    class Link:
        def __init__(self, bench):
            self.read, self.write = bench._read, bench._write
            self.open = self.close = lambda: None

    def _read(self):
        with self._lock:
            said, self._said = self._said, b""
        return said

    def _write(self, data):
        with self._lock:
            self._sent += data

    def run(self, seconds):
        for _ in range(round(seconds * 500)):
            with self._lock:
                self.now_ms += 2
                self._said += self.guard.step(self.now_ms, self._sent)
                self._sent = b""

    def press(self, name, closed=True):
        pin = self.factory.pin(GPIO[name])
        pin.drive_low() if closed else pin.drive_high()

    def on(self):
        return any(self.factory.pin(GPIO[name]).state for name in ("RELAY", "PWM"))


class GpioPwmBench(GpioBench):
    def __init__(self, folder):
        super().__init__(folder, pwm=True)


class SimulatedBench(Bench):
    refusal = ValueError

    def __init__(self, folder):
        self.rig = SimulatedRig(replace(RigDesign(), view=replace(RigDesign().view, size_px=(320, 180))))
        self.rig.put_out(scatter(self.rig.design, 6))
        self.board = self.rig.board

    def run(self, seconds):
        self.rig.clock.advance(seconds)
        self.rig.board.catch_up()

    def press(self, name, closed=True):
        home, away = self.board.switches
        self.board.switches = (closed, away) if name == "HOME" else (home, closed)

    def on(self):
        return self.rig.table.spinning


class HandBench(SimulatedBench):
    """A coach who follows the advice at once."""

    refusal = StartRefused
    late_s = 0.3

    def __init__(self, folder):
        super().__init__(folder)
        self.board = HandBoard()
        self.run(0.3)

    def run(self, seconds):
        for _ in range(round(seconds / 0.02)):
            advice = self.board.status().advice
            if advice == SWITCH_ON:
                self.rig.board.start(0.5)
            elif advice == SWITCH_OFF or not self.board.status().running:
                self.rig.board.stop()
            self.rig.board.renew()
            super().run(0.02)
            self.board.see(Scene(self.rig.clock(), self.rig.table.poses()))
