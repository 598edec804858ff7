"""What is remembered of each board's test "Off is off", and what follows from it."""

from gui.model.settings import ConsoleSettings, Profile

NOT_TESTED = (
    "This board has not passed the test 'Off is off', so keep its plug in reach. "
    "The test is under Menu, Set up my rig."
)
_FAILED = (
    "This board failed 'Off is off', and stays off until it passes. The test is under Menu, Set up my rig."
)


def fault(settings: ConsoleSettings, driver: str) -> str:
    """What the last finished test found wrong, if anything."""
    profile = _profile(settings, driver)
    return profile.failed_tests.get(_kind(driver), "") if profile else ""


def failure(settings: ConsoleSettings, driver: str) -> str:
    """Why the board must not run, if it must not."""
    return _FAILED if fault(settings, driver) else ""


def is_untested(settings: ConsoleSettings, driver: str) -> bool:
    profile = _profile(settings, driver)
    return _kind(driver) != "hand" and not (profile and profile.off_is_off)


def remember(settings: ConsoleSettings, driver: str, passed: bool, cause: str = "") -> None:
    """With no `cause`, a test that did not pass was left unfinished, and an earlier failure stands."""
    profile = _profile(settings, driver) or settings.boards.setdefault(_kind(driver), Profile(driver))
    profile.off_is_off = passed
    if passed:
        profile.failed_tests.pop(_kind(driver), None)
    elif cause:
        profile.failed_tests[_kind(driver)] = cause


def _profile(settings: ConsoleSettings, driver: str) -> Profile | None:
    """The chosen board if it has this driver. A driver that was named by `--board` may be another's."""
    profiles = (settings.boards.get(settings.board), *settings.boards.values())
    return next((one for one in profiles if one and _kind(one.driver) == _kind(driver)), None)


def _kind(driver: str) -> str:
    return driver.partition(":")[0].strip().lower()
