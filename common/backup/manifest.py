"""What a backup says of itself, and which names and sizes it may hold."""

import re
import sys
from typing import Annotated

from msgspec import Meta, Struct

from common.text import counted

FORMAT = "buzzref backup"
VERSION = 1
MANIFEST = "buzzref-backup.json"
DATA = "data/"
"""The archive's folder that stands for the data folder."""
MOST_FILES = 50_000
MOST_BYTES = 200 * 10**9
MOST_LIST_BYTES = 20 * 10**6
"""For the manifest, and for the ZIP file's own list of names."""
LEAGUES = "leagues.json"
_LEFT_OUT = ("logs", "reels", "post", "console.lock", LEAGUES)
_PLAIN = re.compile(r"[^./\\:\x00-\x1f\x7f-\x9f\ud800-\udfff][^/\\:\x00-\x1f\x7f-\x9f\ud800-\udfff]*")
_WINDOWS_DEVICE = re.compile(r"(con|prn|aux|nul|com\d|lpt\d) *(\..*)?", re.IGNORECASE)


class Item(Struct, frozen=True):
    """One file in a backup."""

    name: str
    """Its place in the data folder, with forward slashes."""
    size: Annotated[int, Meta(ge=0)]
    modified_s: Annotated[int, Meta(ge=0, le=2**33)]
    private: bool = False
    """Only its owner may read it."""
    origin: str | None = None
    """Where it was, if that was outside the data folder."""


class Manifest(Struct, frozen=True):
    """A backup's version, date and list of files."""

    format: str
    version: int
    made: str
    home: str
    files: list[Item]


def is_data(name: str) -> bool:
    """Whether it is worth keeping: not a log, a lock, a scratch file or a half-made change to a database."""
    parts = name.split("/")
    hidden = any(part.startswith(".") for part in parts)
    return not (hidden or parts[0].casefold() in _LEFT_OUT or name.endswith("-journal"))


def is_safe(name: str) -> bool:
    """Whether it names a place inside the data folder, on any system."""
    return len(name) <= 1000 and all(
        _PLAIN.fullmatch(part)
        and len(part.encode()) <= 255
        and not (sys.platform == "win32" and _WINDOWS_DEVICE.fullmatch(part))
        for part in name.split("/")
    )


def amount(files: int, size: int) -> str:
    words = f"{size / 1e9:.1f} GB" if size >= 1e9 else f"{max(size / 1e6, 0.1):.1f} MB"
    return f"{counted(files, 'file')} ({words})"


def limits() -> str:
    return f"A backup holds at most {MOST_FILES:,} files and {MOST_BYTES // 10**9} GB."
