"""One run of rpicam-vid, with its three pipes drained together so that none can fill and stall it."""

import os
import selectors
import subprocess
from collections import deque
from collections.abc import Sequence
from time import monotonic

import numpy as np

from vision.cameras.rpicam_output import Metadata, MetadataSplitter
from vision.frames import CameraLost, Image

ADVICE = "Close other programs that use the camera. Then power down and check its ribbon cable."
_UNPAIRED = 30
_PIPE_BYTES = 2**20
"""The most that Linux allows. A picture then crosses in three pieces, not fifty."""


class Rpicam:
    """Owns the process and its pipes."""

    def __init__(self, program: str, options: Sequence[str], size_px: tuple[int, int]) -> None:
        width, height = size_px
        options = ["--width", str(width), "--height", str(height), *options]
        self._metadata_pipe, writer = os.pipe()
        piping = ["--metadata", f"/dev/fd/{writer}", "--metadata-format", "txt", "--flush", "--output", "-"]
        try:
            self._process = subprocess.Popen(
                [program, "--nopreview", "--timeout", "0", "--codec", "yuv420", *options, *piping],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[writer],
                pipesize=_PIPE_BYTES,
            )
        except OSError as error:
            os.close(self._metadata_pipe)
            raise CameraLost(
                f"Cannot run '{program}': {error.strerror}. Install rpicam-apps again."
            ) from error
        finally:
            os.close(writer)
        assert self._process.stdout and self._process.stderr
        self._pictures: deque[Image] = deque()
        self._filling, self._filled = np.empty((height * 3 // 2, width), np.uint8), 0
        self._metadata: deque[Metadata] = deque()
        self._log = b""
        self._blocks = MetadataSplitter()
        self._pipes = selectors.DefaultSelector()
        for pipe, read in (
            (self._process.stdout.fileno(), self._read_pixels),
            (self._metadata_pipe, self._read_metadata),
            (self._process.stderr.fileno(), self._read_log),
        ):
            self._pipes.register(pipe, selectors.EVENT_READ, read)

    def next(self, patience_s: float) -> tuple[Image, Metadata]:
        """The nth block of metadata belongs to the nth picture."""
        deadline = monotonic() + patience_s
        while not (self._pictures and self._metadata):
            # With its cable loose, rpicam-vid does not exit: it complains and tries again for ever.
            if not self._pipes.get_map() or monotonic() > deadline:
                raise CameraLost(f"The Pi camera sends no pictures{self._complaint()}. {ADVICE}")
            if len(self._pictures) > _UNPAIRED:
                raise CameraLost("This rpicam-vid gives no frame times. Update rpicam-apps.")
            for pipe, _ in self._pipes.select(max(deadline - monotonic(), 0)):
                if not pipe.data(pipe.fd):
                    self._pipes.unregister(pipe.fd)
        return self._pictures.popleft(), self._metadata.popleft()

    def close(self) -> None:
        self._pipes.close()
        os.close(self._metadata_pipe)
        with self._process:
            self._process.kill()

    def _read_pixels(self, pipe: int) -> bool:
        """Like the two below, it gives whether the pipe is still open."""
        count = os.readv(pipe, [self._filling.reshape(-1).data[self._filled :]])
        self._filled += count
        if self._filled == self._filling.size:
            self._pictures.append(self._filling)
            self._filling, self._filled = np.empty_like(self._filling), 0
        return count > 0

    def _read_metadata(self, pipe: int) -> bool:
        self._metadata.extend(self._blocks.feed(data := os.read(pipe, _PIPE_BYTES)))
        return bool(data)

    def _read_log(self, pipe: int) -> bool:
        self._log = (self._log + (data := os.read(pipe, _PIPE_BYTES)))[-4000:]
        return bool(data)

    def _complaint(self) -> str:
        errors = [line for line in self._log.decode(errors="replace").splitlines() if "ERROR" in line]
        return f" ('{errors[-1].removeprefix('ERROR:').strip(' *!')}')" if errors else ""
