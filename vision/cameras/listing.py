"""The cameras that this computer has now, by name: webcams, and phones that act as one."""

import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass, replace
from pathlib import Path

import cv2

from common.text import printable

SYSFS = Path("/sys/class/video4linux")
_MOST_NAME = 60


@dataclass(frozen=True, slots=True)
class Attached:
    """One camera. Its number changes as others come and go, so it is remembered by its name."""

    name: str
    number: int
    backend: int
    """Of OpenCV, in which the number counts."""


def attached() -> list[Attached]:
    """The second of two with one name is 'NAME (2)'."""
    cameras, seen = [], Counter[str]()
    for camera in _on_linux() if sys.platform == "linux" else _elsewhere():
        name = printable(camera.name)[:_MOST_NAME].strip()
        name = name if any(map(str.isalpha, name)) else f"Camera {name}".strip()
        seen[name] += 1
        cameras.append(replace(camera, name=name if seen[name] == 1 else f"{name} ({seen[name]})"))
    return cameras


def _on_linux() -> Iterator[Attached]:
    """A Pi has many nodes for its own sensor and codecs, and a webcam has a second for its metadata."""
    for number in sorted(int(node.name.removeprefix("video")) for node in SYSFS.glob("video[0-9]*")):
        node = SYSFS / f"video{number}"
        with suppress(OSError):  # It is being unplugged.
            on_usb = (node / "device/subsystem").resolve().name == "usb"
            made_by_a_program = not (node / "device").exists()
            if (on_usb or made_by_a_program) and (node / "index").read_text().strip() == "0":
                name = (node / "name").read_text("utf-8", "replace")
                yield Attached(name.partition(": ")[0], number, cv2.CAP_V4L2)


def _elsewhere() -> Iterator[Attached]:
    """On Windows, the programs that make a webcam of a phone often serve only the older DirectShow."""
    from cv2_enumerate_cameras import enumerate_cameras

    listed: set[str] = set()
    for backend in (cv2.CAP_MSMF, cv2.CAP_DSHOW) if sys.platform == "win32" else (cv2.CAP_AVFOUNDATION,):
        new = [camera for camera in enumerate_cameras(backend) if camera.name not in listed]
        yield from (Attached(str(camera.name), camera.index, backend) for camera in new)
        listed.update(camera.name for camera in new)
