"""The real guard on gpiozero's mock pins. A log stands for the pin, which on a Pi outlives its owner."""

import os
import sys
import time

from gpiozero.pins.mock import MockFactory, MockPin

from controller.board.drivers.guard import serve
from controller.board.drivers.pi_pins import GPIO, Pins

log = os.open(sys.argv[1], os.O_WRONLY | os.O_APPEND | os.O_CREAT)


class LoggedPin(MockPin):
    def _set_state(self, value):
        super()._set_state(value)
        if self.info.name == f"GPIO{GPIO['RELAY']}":
            os.write(log, f"{time.monotonic()} {os.getpid()} {int(value)}\n".encode())


factory = MockFactory(pin_class=LoggedPin)
pins = Pins(factory, pwm=False)
factory.pin(GPIO["STOP"]).drive_low()
serve(pins)
