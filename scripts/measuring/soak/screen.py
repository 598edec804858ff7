"""What the console's process tells the soak."""

from pathlib import Path
from typing import NamedTuple

from controller.loop.messages import SetPiece
from game.state import GameState


class Shown(NamedTuple):
    """An entry of the game that has reached the screen."""

    game: Path
    number: int
    label: str
    situation: dict


class Screen(NamedTuple):
    page: str
    buttons: list[str]
    words: str
    busy: bool
    """The rig or a replay is loading."""
    changing: bool
    """A button has just changed its meaning, and ignores presses."""
    running: bool
    time_of_day_s: float
    state: GameState | None = None
    set_piece: SetPiece | None = None
    holder: str | None = None
    looking_again: bool = False
    figures: int = 0
    carrier_known: bool = False
    score_and_down: tuple[str, ...] = ()
