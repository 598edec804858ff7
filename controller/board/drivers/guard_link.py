"""The pipes to the guard process, which owns the Pi's pins."""

import os
import subprocess
import sys
import tempfile
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from typing import IO

from controller.board.drivers.linked import LinkDown


def guard_command(pwm: bool) -> list[str]:
    return [sys.executable, "-m", "controller.board.drivers.guard", "pwm" if pwm else "relay"]


class GuardLink:
    """A guard that dies or freezes is replaced, and a new guard's first act is to switch off."""

    silence = "The Pi's pins stopped answering. Buzzref is connecting to them again."
    _guard: subprocess.Popen[bytes]
    _to: IO[bytes]
    _from: IO[bytes]
    _folder: tempfile.TemporaryDirectory[str]
    _complaint: Path

    def __init__(self, command: Sequence[str]) -> None:
        self._command = command

    def open(self) -> None:
        if sys.platform != "linux":
            raise LinkDown("GPIO pins need a Raspberry Pi. Choose the board 'serial' or 'hand'.")
        paths = [str(Path(__file__).parents[3]), *filter(None, [os.environ.get("PYTHONPATH")])]
        try:
            # Importing lgpio makes a file in the working folder.
            self._folder = tempfile.TemporaryDirectory(prefix="buzzref-guard-", ignore_cleanup_errors=True)
            self._complaint = Path(self._folder.name, "complaint")
            with self._complaint.open("wb") as complaint:
                self._guard = subprocess.Popen(
                    self._command,
                    stdin=subprocess.PIPE,
                    stdout=subprocess.PIPE,
                    stderr=complaint,
                    bufsize=0,
                    cwd=self._folder.name,
                    env={**os.environ, "PYTHONPATH": os.pathsep.join(paths)},
                    start_new_session=True,  # Ctrl-Z, or a kill of our group, must not reach it.
                )
        except OSError as error:
            raise LinkDown(f"Cannot start the guard of the Pi's pins: {error}. Restart the Pi.") from error
        assert self._guard.stdin and self._guard.stdout
        self._to, self._from = self._guard.stdin, self._guard.stdout
        os.set_blocking(self._to.fileno(), False)
        os.set_blocking(self._from.fileno(), False)

    def read(self) -> bytes:
        try:
            data = os.read(self._from.fileno(), 1 << 17)
        except BlockingIOError:
            return b""
        if not data:
            raise self._gone()
        return data

    def write(self, data: bytes) -> None:
        try:
            with suppress(BlockingIOError):
                os.write(self._to.fileno(), data)
        except OSError as error:
            raise self._gone() from error

    def close(self) -> None:
        self._to.close()
        try:
            self._guard.wait(0.3)
        except subprocess.TimeoutExpired:
            self._guard.kill()
            self._guard.wait()
        self._from.close()
        if self._guard.returncode < 0:
            # Killed, it left its pins as they were. A guard with no input switches off and leaves.
            with suppress(OSError, subprocess.TimeoutExpired):
                self._sweep()
        self._folder.cleanup()

    def _sweep(self) -> None:
        folder = self._folder
        self.open()
        self._to.close()
        try:
            self._guard.wait(10)
        finally:
            self._guard.kill()
            self._from.close()
            folder.cleanup()

    def _gone(self) -> LinkDown:
        with suppress(OSError):
            if lines := self._complaint.read_text(errors="replace").splitlines():
                return LinkDown(lines[-1])
        return LinkDown(self.silence)
