"""In place of PortAudio, which lists devices only as it starts. It takes a block when the test makes room."""

import sys
import threading
from contextlib import contextmanager
from types import SimpleNamespace


class PortAudioError(Exception):
    pass


class SoundCard:
    def __init__(self, monkeypatch):
        self.plugged_in, self.opened, self.blocks = True, 0, []
        self._room, self._taken = threading.Semaphore(1), threading.Semaphore(0)
        self._initialized, self._listed = 1, False
        self.OutputStream, self.PortAudioError = self._open, PortAudioError
        monkeypatch.setitem(sys.modules, "sounddevice", self)

    def _initialize(self):
        if not self._initialized:
            self._listed = self.plugged_in
        self._initialized += 1

    def _terminate(self):
        self._initialized -= 1

    @contextmanager
    def _open(self, samplerate, *, channels, dtype, latency):
        if not (self._listed and self.plugged_in):
            raise PortAudioError("Error querying device -1")
        self.opened += 1
        yield SimpleNamespace(write=self._write)

    def _write(self, block):
        self.blocks.append(block)
        self._taken.release()
        self._room.acquire(timeout=0.2)
        if not self.plugged_in:
            raise PortAudioError("Unanticipated host error")

    def play(self, count=1):
        """Gives the next blocks."""
        first = len(self.blocks)
        while len(self.blocks) < first + count:
            self._room.release()
            assert self._taken.acquire(timeout=60)
        return self.blocks[first:]
