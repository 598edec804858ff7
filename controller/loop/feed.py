"""Frames for the loop, fetched, decoded and kept for replay on other cores. Only the newest is offered."""

import threading
from collections.abc import Callable
from contextlib import suppress
from queue import Empty, Full, Queue
from typing import Protocol

from controller.loop.frame_rate import FrameRate
from vision.cameras.locked import LockedCamera
from vision.cameras.raw import Raw, Shot, packed, unpacked
from vision.frames import Camera, CameraLost, Frame
from vision.replay import Packed

RETRY_S = 1.0
_DECODERS = 2  # One core of a Pi cannot decode 56 frames a second.
_UNENCODED = 12


class FrameStore(Protocol):
    """Keeps frames for replay."""

    @property
    def wants_every_frame(self) -> bool:
        """Otherwise a frame is not worth encoding unless the loop sees it."""

    def keep(self, frame: Packed) -> None: ...


class Feed:
    """Owns the camera and the threads that bring its frames to the loop."""

    def __init__(
        self, camera: Camera, replay: FrameStore, wake: Callable[[], None], rate: FrameRate | None = None
    ) -> None:
        self._camera, self._replay, self._wake = camera, replay, wake
        self._rate = rate or FrameRate()
        self._changed = threading.Condition()
        self._closing = threading.Event()
        self._due: Shot | None = None
        self._frame: Frame | None = None
        self._lost: CameraLost | None = None
        self._offered_s = self._fetched_s = float("-inf")
        self._to_encode: Queue[Frame | Raw] = Queue(_UNENCODED)
        jobs = [self._fetch, self._encode, *[self._decode] * _DECODERS]
        self._threads = [threading.Thread(target=job, daemon=True) for job in jobs]
        for thread in self._threads:
            thread.start()

    def take(self) -> Frame | CameraLost | None:
        """Never waits. A loss comes before any frame that followed it."""
        with self._changed:
            if self._lost:
                lost, self._lost = self._lost, None
                return lost
            frame, self._frame = self._frame, None
            if frame:
                self._rate.count_taken()
            return frame

    def close(self) -> None:
        with self._changed:
            self._closing.set()
            self._changed.notify_all()
        for thread in self._threads:
            thread.join(2.5)  # A camera may hang in its driver.

    def _fetch(self) -> None:
        camera = self._camera
        fetch = camera.grab if isinstance(camera, LockedCamera) else camera.read
        try:
            while not self._closing.is_set():
                try:
                    self._arrived(fetch())
                except CameraLost as lost:
                    with self._changed:
                        self._lost, self._due, self._frame = lost, None, None
                        self._offered_s = self._fetched_s
                    self._wake()
                    self._closing.wait(RETRY_S)
        finally:
            camera.close()

    def _arrived(self, shot: Shot) -> None:
        self._fetched_s = shot.time_s
        with self._changed:
            if wanted := self._rate.wants(shot.time_s):
                self._due = shot
                self._changed.notify()
        if isinstance(shot, Packed):
            self._replay.keep(shot)
        elif wanted or self._replay.wants_every_frame:
            with suppress(Full):  # A machine too slow to encode every frame must still call the play.
                self._to_encode.put_nowait(shot)

    def _decode(self) -> None:
        while not self._closing.is_set():
            with self._changed:
                self._changed.wait_for(lambda: self._due or self._closing.is_set())
                shot, self._due = self._due, None
            if shot and (frame := unpacked(shot)):
                self._offer(frame)

    def _encode(self) -> None:
        while not self._closing.is_set():
            with suppress(Empty):
                self._replay.keep(packed(self._to_encode.get(timeout=0.1)))

    def _offer(self, frame: Frame) -> None:
        with self._changed:
            if frame.time_s <= self._offered_s:  # The other decoder was quicker.
                return
            self._frame, self._offered_s = frame, frame.time_s
        self._wake()
