"""The console's view of the rig: which may be starting, running, gone, or not wanted."""

import logging
import math
from concurrent.futures import Future
from dataclasses import replace
from typing import Protocol

from common.errors import BadInput
from controller.board.gate import Expect, Refused
from controller.loop.messages import Command, LoopState, News, Phase, ShowAt
from controller.loop.process import LoopGone, LoopView
from vision.field import Field
from vision.frames import Image

_SCALE_STEPS, _WORTH_SHRINKING = 16, 0.7
"""Nearer to its own size than this, a picture costs less to draw than to shrink."""


class RunningLoop(Protocol):
    """A loop that takes requests, in this process or in another."""

    def send(self, command: Command, age_s: float = ...) -> None: ...

    def poll(self) -> LoopView | None: ...

    def close(self) -> None: ...


class LoopLink:
    """Owns the running loop, and its newest state and picture."""

    def __init__(self, opening: Future[RunningLoop] | None = None) -> None:
        self._opening = opening
        self._loop: RunningLoop | None = None
        self.state = LoopState()
        self.picture: Image | None = None
        self.scale = 1.0
        self.shown_scale = 1.0
        """The display's pixels for each of the camera's. The loop hands over no larger a picture."""
        self.wants_every_pixel = False
        self._asked_scale = 1.0
        self.field: Field | None = None
        self.heard = 0
        self.failure = ""
        self.died = False
        """It failed after a good start."""
        self.refusals: list[str] = []
        """Why presses started nothing, until the window has said so."""
        self.press_age_s = 0.0
        """While the window acts on a press, how long ago that was made."""
        self.unsafe = ""
        """Why this board must not be started at all."""
        self._expected: tuple[Expect, int] | None = None

    @property
    def starting(self) -> bool:
        return self._opening is not None

    @property
    def connected(self) -> bool:
        return self._loop is not None

    @property
    def running(self) -> bool:
        return self.state.phase is Phase.RUNNING or self.state.in_heat

    def send(self, command: Command) -> None:
        """Nothing is kept for a rig that is still starting: an old press must not start it."""
        if self._loop:
            self._loop.send(command, self.press_age_s)

    def expect(self, expect: Expect) -> None:
        """The loop forgets a snap that it has made, so it is told again after each piece of news."""
        if self.unsafe:
            expect = Expect(why_not=self.unsafe)
        if self._loop and (expect, self.heard) != self._expected:
            self._expected = expect, self.heard
            self.send(expect)

    def poll(self) -> tuple[News, ...]:
        try:
            if self._opening and self._opening.done():
                opened, self._opening = self._opening, None
                self._loop = opened.result()
            view = self._loop.poll() if self._loop else None
        except (BadInput, LoopGone, OSError) as failure:
            logging.getLogger(__name__).warning("%s", failure)
            self.died = self.connected
            self.close()
            self.state, self.picture, self.field, self.failure = LoopState(), None, None, str(failure)
            return ()
        if view is None:
            return ()
        self._ask_for_what_is_shown()
        self.state, self.heard = view.state, self.heard + len(view.news)
        if self.unsafe:
            self.state = replace(view.state, board_trouble=self.unsafe)
        self.refusals += [news.why for news in view.news if isinstance(news, Refused)]
        if view.picture is not None:
            self.picture, self.scale = view.picture, view.scale
        self.field = next((news for news in view.news if isinstance(news, Field)), self.field)
        return view.news

    def _ask_for_what_is_shown(self) -> None:
        scale = math.ceil(self.shown_scale * _SCALE_STEPS) / _SCALE_STEPS
        scale = 1.0 if self.wants_every_pixel or scale > _WORTH_SHRINKING else scale
        if scale != self._asked_scale:
            self._asked_scale = scale
            self.send(ShowAt(scale))

    def close(self) -> None:
        """It waits for a rig that is still starting, whose camera and port the next one may need."""
        loop, self._loop = self._loop, None
        if self._opening and self._opening.exception() is None:
            loop = self._opening.result()
        self._opening = None
        if loop:
            loop.close()
