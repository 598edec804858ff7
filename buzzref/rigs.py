"""Rigs put together from their parts' names, for the console."""

from collections.abc import Iterable
from contextlib import suppress
from functools import partial
from pathlib import Path

from buzzref.boards import agreed_level, open_board, speed_store
from buzzref.cameras import open_camera, remember
from buzzref.commands.flash import flash
from buzzref.home import home, home_path
from buzzref.simulated.console_coach import SimulatedCoach
from common import locks
from common.errors import BadInput
from controller.board.speed.store import board_name
from controller.loop.frame_rate import FrameRate
from controller.loop.process import LoopProcess
from controller.loop.rig import Rig, pipeline_for
from gui.model.factories import Factories, Parts
from gui.model.set_up.checkup import Finding
from vision.cameras.locked import LockedCamera
from vision.field import Field

LEVEL = 0.5
"""Until the coaches have agreed one."""


def factories(given: Parts | None = None) -> Factories:
    fresh_camera = partial(open_camera, meter_again=True)
    return Factories(
        home(),
        _open_loop,
        open_board,
        fresh_camera,
        _remember,
        speed_store(),
        _examine,
        flash,
        _local_address,
        given,
        coaches=SimulatedCoach,
    )


def check_names(parts: Parts) -> None:
    """A slip of the keyboard is answered where it was typed."""
    if parts.camera is not None:
        open_camera(parts.camera, meter_again=True)
    if not locks.console_is_open(home_path()):  # Opening its port would reset its Arduino.
        open_board(parts.board).close()
    if parts.field:
        Field.load(parts.field)


def _local_address() -> str:
    from buzzref.commands.host.address import shared_address

    return shared_address("", "and try again")


def _examine(given: Parts | None) -> Iterable[Finding]:
    from buzzref.doctor.examination import examine

    return examine(given)


def _open_loop(parts: Parts | None, reels: Path) -> LoopProcess:
    return LoopProcess(partial(real_rig, *parts) if parts else _simulated_rig, reels)


def _simulated_rig() -> Rig:
    from buzzref.simulated.rig import live_simulated_rig  # Only the loop's process needs the simulator.

    return live_simulated_rig()


def _remember(name: str, camera: LockedCamera) -> None:
    if camera.settings:
        remember(name, camera.settings, camera.mains_hz)


def real_rig(field: Path | None, camera: str | None, board: str, most_fps: int | None = None) -> Rig:
    """Every part is optional: a camera with no field shows its picture and records, but makes no calls."""
    make_pipeline = partial(pipeline_for, Field.load(field)) if field else None
    eye = None if camera is None else open_camera(camera, most_fps=most_fps)
    level = LEVEL
    with suppress(BadInput):  # The console tells of damaged speeds, and the game can go on.
        level = agreed_level(board_name(field)) or LEVEL
    return Rig(open_board(board), level, eye, make_pipeline, make_frame_rate=partial(FrameRate, most_fps))
