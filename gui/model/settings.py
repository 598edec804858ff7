"""What the console remembers from one start to the next, in one JSON file."""

from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Annotated, Any, Literal

import msgspec
from msgspec import Meta, Struct, field

from common.errors import BadInput
from common.file_names import unused
from common.files import replacing
from common.saver import Saver
from common.versioned import JsonFormat, TooNew
from vision.sizes import BaseSize, FieldSize

FORMAT = 2
_NAME = "console.json"
_STORED = JsonFormat(FORMAT, "Restore a backup, or set up the rig again.", most_bytes=20_000_000)
RigKind = Literal["simulated", "clocks", "own"]
Switch = Literal["shared", "home", "away", "clicker"]

SHARED_KEY = "\\"

FIELDS = {
    "Tudor 620": FieldSize(762, 406, 76),
    "Small": FieldSize(500, 290, 50),
    "10 mm a yard": FieldSize(1000, 533, 100),
    "Monster": FieldSize(1270, 677, 127),
}
BASES = {
    "Usual": BaseSize(27, 16, 5),
    "Narrow": BaseSize(25.5, 14, 4.5),
    "Wide": BaseSize(29, 19, 5.5),
    "Round": BaseSize(22, 22, 4.5),
}


class Profile(Struct):
    """One board's set-up."""

    driver: str = "hand"
    camera: str | None = None
    off_is_off: bool = False
    size: FieldSize = FIELDS["Tudor 620"]
    base: BaseSize = BASES["Usual"]
    camera_height_mm: float | None = None
    failed_tests: dict[str, str] = field(default_factory=dict)
    """Why "Off is off" last failed, by the driver that was tested."""


class SavedTeam(Struct):
    """What is remembered of a team between games."""

    colour: str = ""
    """By its name. With none, the team has its side's."""
    players: dict[str, str] = field(default_factory=dict)


class TimedBase(Struct):
    """One run of one base."""

    name: str
    day: str
    board: str
    level: float | None
    yd_s: float | None
    deg_per_10_yd: float | None


class Unfinished(Struct):
    """The game to resume at the next start."""

    path: str
    rig: RigKind
    board: str = ""


def _usual_keys() -> dict[str, Switch]:
    """No letter: a presenter's clicker sends B, W or a full stop to blank the screen."""
    return {SHARED_KEY: "shared", "[": "home", "]": "away", "PgDown": "clicker", "PgUp": "clicker"}


class ConsoleSettings(Struct):
    """The contents of `console.json`."""

    format: int = FORMAT
    boards: dict[str, Profile] = field(default_factory=dict)
    board: str = ""
    unfinished: Unfinished | None = None
    teams: tuple[str, str] = ("Home", "Away")
    ruleset: str = "baefl"
    house_rules: dict[str, Any] = field(default_factory=dict)
    referee: bool = True
    muted: bool = False
    speech_muted: bool | None = None
    """Until it is chosen, as `muted`."""
    switch_keys: dict[str, Switch] = field(default_factory=_usual_keys)
    most_fps: Annotated[int, Meta(ge=15, le=60)] | None = None
    clips_gb: Annotated[float, Meta(ge=0, le=10_000)] = 16.0
    inches: bool = False
    saved_teams: dict[str, SavedTeam] = field(default_factory=dict)
    timed_bases: list[TimedBase] = field(default_factory=list)

    @property
    def speaks(self) -> bool:
        return not (self.muted if self.speech_muted is None else self.speech_muted)

    def saved_name(self, name: str) -> str:
        """A team's name as it was first typed, whatever its capitals now."""
        return next((known for known in self.saved_teams if known.casefold() == name.casefold()), name)


def saved_settings(home: Path) -> ConsoleSettings:
    """It only looks, and sets no damaged file aside."""
    path = home / _NAME
    settings = _STORED.read(path, ConsoleSettings) if path.exists() else ConsoleSettings()
    if settings.format < 2:
        _upgrade_from_format_1(settings)
    return settings


def _upgrade_from_format_1(settings: ConsoleSettings) -> None:
    settings.format, keys = 2, settings.switch_keys
    if settings.clips_gb == 4:  # Format 1's default, which held little more than one game.
        settings.clips_gb = ConsoleSettings().clips_gb
    # Format 1 came with B as the pedal, listed first. A key that a user bound was moved to the end.
    untouched = len(keys.items() & _usual_keys().items()) >= 2 and next(iter(keys.items())) == ("B", "shared")
    if untouched:
        del keys["B"]
        keys.setdefault(SHARED_KEY, "shared")


class SettingsFile:
    """The console opens whatever the file holds, and never writes over what it could not read."""

    def __init__(self, home: Path, saver: Saver | None = None) -> None:
        self._path, self._writable, self._saver = home / _NAME, True, saver
        self.settings, self.trouble = ConsoleSettings(), ""
        try:
            self.settings = saved_settings(home)
        except BadInput as refusal:
            self.trouble, self._writable = str(refusal), False
            if not isinstance(refusal, TooNew):
                with suppress(OSError):
                    self._path.rename(unused(home, "console-damaged", ".json"))
                    self._writable = True

    def save(self) -> None:
        if not self._writable:
            return
        write = partial(
            self._write, msgspec.json.format(msgspec.json.encode(self.settings), indent=1) + b"\n"
        )
        if self._saver:
            self._saver.ask(self._path, write)
        else:
            write()

    def _write(self, data: bytes) -> None:
        with replacing(self._path) as scratch:
            scratch.write_bytes(data)
