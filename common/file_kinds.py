"""Telling what a file is by its content, since a slip of the keyboard can give it any name."""

import zipfile
from contextlib import suppress
from enum import Enum
from pathlib import Path

from common.archives import DAMAGE
from common.database import is_database


class FileKind(Enum):
    """Each value names its kind in a sentence."""

    GAME_OR_LEAGUE = "a saved game or a league"
    BACKUP = "a backup"
    FIELD = "a field"
    REPORT = "a report"
    PICTURE = "a picture"
    POSES = "a sheet of poses"


_BY_FIRST_BYTES = {
    b"\x89PNG\r\n\x1a\n": FileKind.PICTURE,
    b"\xff\xd8\xff": FileKind.PICTURE,
    b"frame,player,x_mm,y_mm,heading_deg,upright": FileKind.POSES,
}
_BY_ZIP_MEMBER = {
    "buzzref-backup.json": FileKind.BACKUP,
    "field.json": FileKind.FIELD,
    "report.json": FileKind.REPORT,
}


def kind_of(path: Path) -> FileKind | None:
    """None for any other file, and for one that cannot be read."""
    if is_database(path):
        return FileKind.GAME_OR_LEAGUE
    with suppress(*DAMAGE), path.open("rb") as file:
        head = file.read(1000)
        for first_bytes, kind in _BY_FIRST_BYTES.items():
            if head.startswith(first_bytes):
                return kind
        if head.startswith(b"<?xml") and b"<svg" in head:
            return FileKind.PICTURE
        if head.startswith(b"PK"):
            with zipfile.ZipFile(file) as archive:
                names = archive.namelist()
            return next((kind for name, kind in _BY_ZIP_MEMBER.items() if name in names), None)
    return None
