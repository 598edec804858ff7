"""From the name that a user gives a board to its driver."""

import os
import time
from contextlib import suppress
from pathlib import Path

from buzzref.home import home
from common.errors import BadInput
from controller.board.interface import Board, BoardStatus
from controller.board.speed.store import SpeedStore

SPECS = "serial, serial:PORT, gpio, gpio-pwm or hand"


def open_board(spec: str) -> Board:
    """Returns at once, with the motor off. Until the board has connected, its status says why not."""
    from controller.board.drivers.guard_link import GuardLink, guard_command
    from controller.board.drivers.hand import HandBoard
    from controller.board.drivers.linked import LinkedBoard
    from controller.board.drivers.serial_link import SerialLink

    kind, colon, port = spec.strip().partition(":")
    match kind.lower(), bool(colon), bool(port):
        case ("serial", False, _) | ("serial", True, True):
            return LinkedBoard(SerialLink(port or None))
        case ("gpio" | "gpio-pwm") as name, False, _:
            _note_pins_used(name)
            return LinkedBoard(GuardLink(guard_command(pwm=name == "gpio-pwm")))
        case "hand", False, _:
            return HandBoard()
    raise BadInput(f"There is no board '{spec}'. Choose {SPECS}.")


def _note_pins_used(name: str) -> None:
    """For installer/files/buzzref.service, which switches them off after any exit."""
    if folder := os.environ.get("BUZZREF_PINS_USED"):
        with suppress(OSError):
            Path(folder, name).touch()


def connected(board: Board) -> BoardStatus:
    """For commands, which may wait: the status once the board has answered or has failed to."""
    from controller.board.drivers.linked import CONNECTING

    while CONNECTING in (status := board.status()).blockers:
        time.sleep(0.02)
    return status


def speed_store() -> SpeedStore:
    return SpeedStore(home() / "speeds.json")


def agreed_level(name: str) -> float | None:
    speed = speed_store().page(name).speed
    return speed.level if speed else None
