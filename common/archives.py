"""Reading ZIP archives from anywhere, without trusting what they say of their own size."""

import zipfile
import zlib
from pathlib import Path
from typing import IO, Any

from common.versioned import JsonFormat

MOST_FACTS = 1_000_000
DAMAGE = (
    zipfile.BadZipFile,
    zlib.error,
    AttributeError,
    LookupError,
    TypeError,
    ValueError,
    OverflowError,
    EOFError,
    RuntimeError,
    OSError,
)
"""What a damaged archive, or a stranger's JSON inside one, can raise."""


def opened(file: IO[bytes] | Path) -> zipfile.ZipFile:
    archive = zipfile.ZipFile(file)
    # Python unpacks the other methods in steps of any size.
    if any(part.compress_type not in (zipfile.ZIP_STORED, zipfile.ZIP_DEFLATED) for part in archive.filelist):
        archive.close()
        raise ValueError("an unusual compression")
    return archive


def member(archive: zipfile.ZipFile, name: str, most_bytes: int) -> bytes:
    size = archive.getinfo(name).file_size
    if size > most_bytes:
        raise ValueError("too large")
    with archive.open(name) as part:
        return part.read(size + 1)  # With no size, it would unpack everything before it counted.


def facts_in(archive: zipfile.ZipFile, kind: str, version: int, name: str) -> Any:
    """The JSON of a Buzzref `kind` of file, which messages call `name`."""
    stored = JsonFormat(version, "Make it again, or use another copy.", f"buzzref {kind}")
    return stored.parse(member(archive, f"{kind}.json", MOST_FACTS), dict, name)
