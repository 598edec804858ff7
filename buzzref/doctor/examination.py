"""Every check in turn, the quick ones first."""

import logging
from collections.abc import Iterable, Iterator

from buzzref.boards import speed_book
from buzzref.doctor import computer, pi
from buzzref.doctor.findings import SET_UP, told
from buzzref.doctor.rig import Eye, board
from buzzref.doctor.timing import keeping_up
from buzzref.home import home_path, log_folder
from controller.console.saved import saved_parts
from controller.console.set_up.checkup import Finding, Verdict
from controller.console.settings import Settings, saved_settings
from controller.console.workshop import Parts
from vision.errors import BadInput

_IN_USE = "The console is open, and a game may be using it."
_FROM_THERE = "In the console's menu, choose 'Check my rig'. Or quit the console first."


def examine(given: Parts | None, console_open: bool = False) -> Iterator[Finding]:
    """With no parts given, those that were set up in the console."""
    home = home_path()
    try:
        settings = saved_settings(home)
        yield Finding("settings", Verdict.OK, _whose(settings, given))
    except (BadInput, OSError) as refusal:
        settings = Settings()
        yield told("settings", Verdict.PROBLEM, refusal, SET_UP)
    parts = given or saved_parts(home, settings) or Parts(None, None, "hand")
    profile = None if given else settings.boards.get(settings.board)
    yield from _guarded("settings", _speeds())
    yield from _guarded("permissions", computer.permissions(home, parts))
    yield from _guarded("disk", computer.disk(home, settings.clips_gb if parts.camera else 0))
    yield from _guarded("sound", computer.sound(settings.muted))
    yield from _guarded("log", computer.crashes(log_folder()))
    if console_open:  # Even opening its port would reset an Arduino in the middle of a play.
        for check in ("board", "camera", "calibration", "computer"):
            yield Finding(check, Verdict.SKIPPED, _IN_USE, _FROM_THERE)
    else:
        eye = Eye(parts)
        yield from _guarded("board", board(parts.board, untested=bool(profile and not profile.off_is_off)))
        yield from _guarded("camera", eye.camera())
        yield from _guarded("calibration", eye.calibration())
        yield from _guarded("computer", keeping_up(eye.still, needed=parts.camera is not None))
    # Last, because a weak supply and poor cooling show under load.
    yield from _guarded("power", pi.power_and_heat())


def _whose(settings: Settings, given: Parts | None) -> str:
    if given:
        return "Checking the rig that the command names."
    if settings.board in settings.boards:
        return f"Checking the rig '{settings.board}'."
    return "No rig has been set up. Clocks, video review and the simulated rig need none."


def _speeds() -> Iterator[Finding]:
    speed_book().pages()
    yield from ()


def _guarded(check: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The doctor is run on broken machines, where one failure must not hide the rest."""
    try:
        yield from findings
    except BadInput as refusal:
        yield told(check, Verdict.PROBLEM, refusal, SET_UP)
    except Exception as error:
        logging.getLogger(__name__).warning("The check of the %s failed", check, exc_info=True)
        remedy = f"Put any other problem right. If this stays, report it with the files in '{log_folder()}'."
        yield Finding(check, Verdict.PROBLEM, f"It could not be checked ({error!r}).", remedy)
