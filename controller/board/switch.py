"""The things that coaches press to run the board."""

from enum import StrEnum
from typing import NamedTuple


class Coach(StrEnum):
    """Whose switch it is."""

    HOME = "home"
    AWAY = "away"


class SwitchButton(StrEnum):
    """A hand switch, or a pedal or clicker that the window sees as a key."""

    HOME = "home"
    AWAY = "away"
    SHARED = "shared"
    """One button that is passed from hand to hand, so it is always the holder's."""


class Switch(NamedTuple):
    """One thing that can be held down. A coach may have both a wired switch and a pedal."""

    button: SwitchButton
    wired: bool = False
