"""The window's end of the loop's process."""

import multiprocessing
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from common.errors import BadInput
from controller.loop.answers import Answers
from controller.loop.messages import Command, LoopState, News, Request
from controller.loop.rig import Rig
from controller.loop.runner import serve
from controller.loop.shared import Shared
from vision.frames import Image

HUNG_S = 60.0
"""Its lease stops the motor long before. This only decides when to give the loop up."""
_GONE = "The rig has failed, so the board is off. Choose Menu, then Start the rig again."


class LoopGone(Exception):
    """The loop's process has ended, so nothing renews the motor."""


@dataclass(frozen=True, slots=True)
class LoopView:
    """The newest state and picture, and the news since the last poll."""

    state: LoopState
    picture: Image | None = None
    """Made `for_display`, and good until the next. None where no frame has come since the last view."""
    scale: float = 1.0
    """The picture's pixels for each of the camera's, in which the state and all taps are given."""
    news: tuple[News, ...] = ()


class LoopProcess:
    """Owns the loop's process and the memory shared with it."""

    def __init__(
        self, make_rig: Callable[[], Rig], reels: Path, clock: Callable[[], float] = time.monotonic
    ) -> None:
        """`make_rig` is called in the new process, and its `BadInput` raised here. Both ends read `clock`."""
        context = multiprocessing.get_context("spawn")  # A fork would inherit Qt and its threads.
        self._pipe, far_end = context.Pipe()
        self._shared, self._answers, self._clock = Shared(), Answers(), clock
        self._unanswered_s = 0.0
        self._process = context.Process(
            target=serve,
            args=(make_rig, far_end, self._shared, reels, clock),
            name="buzzref loop",
            daemon=True,
        )
        self._process.start()
        far_end.close()
        try:
            self._first: LoopView | None = self._receive()
        except BaseException:
            self.close()
            raise

    def send(self, command: Command, age_s: float = 0.0) -> None:
        """`age_s` is how long ago its press was made."""
        with suppress(OSError):  # The next poll tells of it.
            self._pipe.send((command, self._clock() - age_s))

    def poll(self) -> LoopView | None:
        """The answer to the last look, if it has come. Polling is also the window's heartbeat."""
        beat, now_s = self._shared.heartbeat_s, self._clock()
        self._unanswered_s += min(now_s - beat.value, 1.0)  # Time that the window slept through is no delay.
        beat.value = now_s
        first, self._first = self._first, None
        if first or self._pipe.poll():
            self._unanswered_s = 0.0
            return first or self._receive()
        if self._unanswered_s > HUNG_S:
            self._process.kill()
            raise LoopGone(_GONE)
        return None

    def close(self) -> None:
        self._pipe.close()
        self._process.join(10)
        self._process.kill()
        self._process.join()

    def _receive(self) -> LoopView:
        try:
            answer = self._pipe.recv()
        except (EOFError, OSError) as error:
            raise LoopGone(_GONE) from error
        if isinstance(answer, BadInput):
            raise answer
        state, news, shape = self._answers.unpack(*answer)
        view = LoopView(state, news=news)
        if shape:
            view = LoopView(state, self._shared.view(shape), shape.scale, news)
        self.send(Request.LOOK)
        return view
