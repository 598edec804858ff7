"""What each page of the set-up may ask of the set-up as a whole."""

from collections.abc import Callable
from pathlib import Path
from typing import Protocol

from gui.model.settings import Profile
from gui.widgets.button import Button
from gui.widgets.page import Navigator
from vision.frames import Image


class SetUpSteps(Protocol):
    """What the steps have found so far, and the ways on."""

    navigator: Navigator
    picture: Image | None
    fps: float | None

    @property
    def profile(self) -> Profile: ...

    @property
    def field_path(self) -> Path: ...

    def skip(self, then: Callable[[], object]) -> Button: ...

    def sizes(self) -> None: ...

    def finish(self) -> None: ...
