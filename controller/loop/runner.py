"""Inside the loop's process. The main thread runs the core; whatever may wait has a thread of its own."""

import gc
import signal
import sys
import threading
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, suppress
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path
from queue import Empty, SimpleQueue

from common import logs
from common.errors import BadInput
from controller.loop.answers import Answers
from controller.loop.core import Loop
from controller.loop.feed import Feed
from controller.loop.messages import Command, LoopState, News, Request, ShowAt
from controller.loop.recorder import Recorder
from controller.loop.rig import Rig
from controller.loop.shared import Shared
from vision.frames import CameraLost, Frame

_TICK_S = 0.01
_RECORD_EVERY_S = 0.1


def serve(
    make_rig: Callable[[], Rig], window: Connection, shared: Shared, reels: Path, clock: Callable[[], float]
) -> None:
    """Until the window closes its end of the pipe, or dies."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl+C reaches the window too, which then closes.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    sys.setswitchinterval(0.001)
    with logs.kept("loop"):
        try:
            rig = make_rig()
        except BadInput as refusal:
            window.send(refusal)
            return
        _Runner(rig, window, shared, reels, clock).run()


class _Runner:
    def __init__(
        self, rig: Rig, window: Connection, shared: Shared, reels: Path, clock: Callable[[], float]
    ) -> None:
        self._rig, self._window, self._shared = rig, window, shared
        self._recorder, self._ending = Recorder(reels), threading.Event()
        self._loop = Loop(rig, clock, self._recorder)
        self._inbox: SimpleQueue[Callable[[], None] | None] = SimpleQueue()
        self._outbox: SimpleQueue[tuple[LoopState, tuple[News, ...], Frame | None]] = SimpleQueue()
        self._newest: Frame | None = None
        self._shown, self._scale = False, 1.0

    def run(self) -> None:
        rig = self._rig
        with ExitStack() as parts:
            self._loop.follower.second_looks.worker = parts.enter_context(
                ThreadPoolExecutor(1, "second look")
            )
            self._loop.throw_watch.worker = parts.enter_context(ThreadPoolExecutor(1, "throws"))
            wake = partial(self._inbox.put, None)
            feed = rig.camera and Feed(rig.camera, self._recorder, wake, self._loop.frame_rate)
            recording = threading.Thread(target=self._record)
            recording.start()
            parts.callback(recording.join)
            parts.callback(self._ending.set)
            if feed:
                parts.callback(feed.close)
            parts.callback(rig.board.close)  # The last in is the first out.
            for job in (self._listen, self._publish, self._warm_up):
                threading.Thread(target=job, daemon=True).start()
            self._look()
            while True:
                self._do_errands()
                match feed and feed.take():
                    case Frame() as frame:
                        self._loop.see(frame)
                        self._newest, self._shown = frame, False
                    case CameraLost() as lost:
                        self._loop.lose_camera(str(lost))
                self._loop.hear(self._shared.heartbeat_s.value)
                self._loop.tick()

    def _do_errands(self) -> None:
        with suppress(Empty):
            errand = self._inbox.get(timeout=_TICK_S)
            while True:
                if errand:
                    errand()
                errand = self._inbox.get_nowait()

    def _listen(self) -> None:
        with suppress(EOFError, OSError):
            while True:
                command, made_s = self._window.recv()
                self._inbox.put(partial(self._handle, command, made_s))
        self._inbox.put(sys.exit)

    def _handle(self, command: Command, made_s: float) -> None:
        self._loop.handle(command, made_s)
        if command is Request.LOOK:
            self._look()
        elif isinstance(command, ShowAt):
            self._shown, self._scale = False, command.scale

    def _look(self) -> None:
        self._outbox.put(
            (self._loop.state(), self._loop.outbox.fetch(), None if self._shown else self._newest)
        )
        self._shown = True

    def _publish(self) -> None:
        answers = Answers()
        with suppress(OSError):
            while True:
                state, news, frame = self._outbox.get()
                shape = self._shared.write(frame.image, self._scale) if frame else None
                self._window.send_bytes(answers.pack(state, news, shape))

    def _warm_up(self) -> None:
        if self._rig.make_pipeline is None:
            return
        try:
            pipeline = self._rig.make_pipeline()
            pipeline.warm_up()
            gc.freeze()  # A sweep through all that Numba has loaded would outlast a frame many times over.
        except Exception as error:
            self._loop.camera_status.unready = f"The camera cannot make calls: {error}"
            if not isinstance(error, BadInput):
                raise
        else:
            self._inbox.put(partial(self._loop.appoint, pipeline))

    def _record(self) -> None:
        while not self._ending.wait(_RECORD_EVERY_S):
            self._recorder.work()
        self._recorder.close()
