"""One run of rpicam-vid, with its three pipes drained together so that none can fill and stall it."""

import os
import selectors
import subprocess
from collections import deque
from collections.abc import Sequence
from time import monotonic

from vision.cameras.rpicam_output import JpegSplitter, Metadata, MetadataSplitter
from vision.frames import CameraLost

ADVICE = "Close other programs that use the camera. Then power down and check its ribbon cable."
_UNPAIRED = 60


class Rpicam:
    """Owns the process and its pipes."""

    def __init__(self, program: str, options: Sequence[str]) -> None:
        self._metadata_pipe, writer = os.pipe()
        piping = ["--metadata", f"/dev/fd/{writer}", "--metadata-format", "txt", "--flush", "--output", "-"]
        try:
            self._process = subprocess.Popen(
                [program, "--nopreview", "--timeout", "0", "--codec", "mjpeg", *options, *piping],
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.PIPE,
                pass_fds=[writer],
            )
        except OSError as error:
            os.close(self._metadata_pipe)
            raise CameraLost(
                f"Cannot run '{program}': {error.strerror}. Install rpicam-apps again."
            ) from error
        finally:
            os.close(writer)
        assert self._process.stdout and self._process.stderr
        self._pictures: deque[bytes] = deque()
        self._metadata: deque[Metadata] = deque()
        self._log = b""
        jpegs, blocks = JpegSplitter(), MetadataSplitter()
        self._pipes = selectors.DefaultSelector()
        for pipe, take in (
            (self._process.stdout.fileno(), lambda data: self._pictures.extend(jpegs.feed(data))),
            (self._metadata_pipe, lambda data: self._metadata.extend(blocks.feed(data))),
            (self._process.stderr.fileno(), self._note),
        ):
            self._pipes.register(pipe, selectors.EVENT_READ, take)

    def next(self, patience_s: float) -> tuple[bytes, Metadata]:
        """The nth block of metadata belongs to the nth picture."""
        deadline = monotonic() + patience_s
        while not (self._pictures and self._metadata):
            # With its cable loose, rpicam-vid does not exit: it complains and tries again for ever.
            if not self._pipes.get_map() or monotonic() > deadline:
                raise CameraLost(f"The Pi camera sends no pictures{self._complaint()}. {ADVICE}")
            if len(self._pictures) > _UNPAIRED:
                raise CameraLost("This rpicam-vid gives no frame times. Update rpicam-apps.")
            for pipe, _ in self._pipes.select(max(deadline - monotonic(), 0)):
                if data := os.read(pipe.fd, 2**20):
                    pipe.data(data)
                else:
                    self._pipes.unregister(pipe.fd)
        return self._pictures.popleft(), self._metadata.popleft()

    def close(self) -> None:
        self._pipes.close()
        os.close(self._metadata_pipe)
        with self._process:
            self._process.kill()

    def _note(self, data: bytes) -> None:
        self._log = (self._log + data)[-4000:]

    def _complaint(self) -> str:
        errors = [line for line in self._log.decode(errors="replace").splitlines() if "ERROR" in line]
        return f" ('{errors[-1].removeprefix('ERROR:').strip(' *!')}')" if errors else ""
