"""The real GPIO guard's process, on the soak's pins and clock."""

import os

from controller.board.drivers.guard import serve
from scripts.measuring.soak.wiring import wiring


def readings(pins):
    """The guard reads its clock once a round, so each reading shows that the round before is done."""
    while True:
        yield (now_s := pins.rig_s)
        pins.guard_s, pins.guard_pid = now_s, os.getpid()


if __name__ == "__main__":
    serve(wiring(), readings(wiring()).__next__)
