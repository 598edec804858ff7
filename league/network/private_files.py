"""The small JSON files in which a host and a board keep their secrets."""

from pathlib import Path
from typing import TypeVar

import msgspec

from common.files import replacing
from common.versioned import JsonFormat

FORMAT = 1


Stored = TypeVar("Stored", bound=msgspec.Struct)


def read_private(path: Path, kind: type[Stored], remedy: str) -> Stored | None:
    return JsonFormat(FORMAT, f"{remedy}.").read(path, kind) if path.exists() else None


def write_private(path: Path, value: msgspec.Struct) -> None:
    """For this user's eyes only: it holds secrets."""
    with replacing(path) as scratch:
        scratch.chmod(0o600)
        scratch.write_bytes(msgspec.json.encode(value))
