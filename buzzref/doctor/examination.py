"""Every check in turn, the quick ones first."""

import logging
from collections.abc import Iterable, Iterator

from buzzref.boards import speed_store
from buzzref.doctor import computer, disk_speed, pi
from buzzref.doctor.findings import SET_UP, told
from buzzref.doctor.rig import Eye, board
from buzzref.doctor.timing import keeping_up
from buzzref.home import home_path, log_folder
from common.errors import BadInput
from gui.model.factories import Parts
from gui.model.saved import saved_parts
from gui.model.set_up import off_is_off
from gui.model.set_up.checkup import Finding, Severity
from gui.model.settings import ConsoleSettings, saved_settings

_IN_USE = "The console is open, and a game may be using it."
_FROM_THERE = "In the console's menu, choose 'Check my rig'. Or quit the console first."


def examine(given: Parts | None, console_open: bool = False) -> Iterator[Finding]:
    """With no parts given, those that were set up in the console."""
    home = home_path()
    try:
        settings = saved_settings(home)
        yield Finding("settings", Severity.OK, _whose(settings, given))
    except (BadInput, OSError) as refusal:
        settings = ConsoleSettings()
        yield told("settings", Severity.PROBLEM, refusal, SET_UP)
    parts = given or saved_parts(home, settings) or Parts(None, None, "hand")
    yield from _guarded("settings", _speeds())
    yield from _guarded("permissions", computer.permissions(home, parts))
    yield from _guarded("disk", computer.disk(home, settings.clips_gb if parts.camera else 0))
    yield from _guarded("sound", computer.sound(settings.muted))
    yield from _guarded("log", computer.crashes(log_folder()))
    if console_open:  # Even opening its port would reset an Arduino in the middle of a play.
        for check in ("saving", "board", "camera", "calibration", "computer"):
            yield Finding(check, Severity.SKIPPED, _IN_USE, _FROM_THERE)
    else:
        eye = Eye(parts)
        yield from _guarded("saving", disk_speed.saving(home))
        failure = off_is_off.failure(settings, parts.board)
        untested = not failure and off_is_off.is_untested(settings, parts.board)
        yield from _guarded("board", board(parts.board, untested))
        if failure:
            yield told("board", Severity.PROBLEM, failure, SET_UP)
        yield from _guarded("camera", eye.camera())
        yield from _guarded("calibration", eye.calibration())
        yield from _guarded("computer", keeping_up(eye.still, parts.camera))
    # Last, because a weak supply and poor cooling show under load.
    yield from _guarded("power", pi.power_and_heat())


def _whose(settings: ConsoleSettings, given: Parts | None) -> str:
    if given:
        return "Checking the rig that the command names."
    if settings.board in settings.boards:
        return f"Checking the rig '{settings.board}'."
    return "No rig has been set up. Clocks, video review and the simulated rig need none."


def _speeds() -> Iterator[Finding]:
    speed_store().pages()
    yield from ()


def _guarded(check: str, findings: Iterable[Finding]) -> Iterator[Finding]:
    """The doctor is run on broken machines, where one failure must not hide the rest."""
    try:
        yield from findings
    except BadInput as refusal:
        yield told(check, Severity.PROBLEM, refusal, SET_UP)
    except Exception as error:
        logging.getLogger(__name__).warning("The check of the %s failed", check, exc_info=True)
        remedy = f"Put any other problem right. If this stays, report it with the files in '{log_folder()}'."
        yield Finding(check, Severity.PROBLEM, f"It could not be checked ({error!r}).", remedy)
