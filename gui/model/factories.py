"""How the console gets its parts, real or simulated."""

import random
import time
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple

from controller.board.interface import Board
from controller.board.speed.store import SpeedStore
from gui.model.game.coaches import Coaches
from gui.model.game.live_game import LiveGame
from gui.model.loop_link import RunningLoop
from gui.model.set_up.checkup import Finding
from vision.cameras.locked import LockedCamera


class Parts(NamedTuple):
    """The field, camera and board that a loop is started with."""

    field: Path | None
    camera: str | None
    board: str
    most_fps: int | None = None


@dataclass(frozen=True)
class Factories:
    """How parts are made, which only `buzzref` knows."""

    home: Path
    open_loop: Callable[[Parts | None, Path], RunningLoop]
    """With no parts, the simulated rig. The path is a folder for reels."""
    open_board: Callable[[str], Board]
    open_camera: Callable[[str], LockedCamera]
    remember_camera: Callable[[str, LockedCamera], None]
    speed_store: SpeedStore
    examine: Callable[[Parts | None], Iterable[Finding]]
    """With no parts, the stored board's. It is pickled, and called in a process of its own."""
    flash: Callable[[], None]
    """Puts the firmware on the only Arduino that is plugged in. Slow."""
    local_address: Callable[[], str]
    """At which a phone on the same network reaches this computer."""
    given: Parts | None = None
    """From the command line, in place of a stored board."""
    live_reels: Path | None = None
    """A folder in memory for the live replay, in place of the data folder's."""
    coaches: Callable[[LiveGame], Coaches] = lambda _: Coaches()
    clock: Callable[[], float] = time.monotonic
    dice: random.Random = field(default_factory=random.SystemRandom)
    once_closed: list[Callable[[], str]] = field(default_factory=list)
    """Jobs that need every file closed. After them the console opens again, and shows what they said."""
