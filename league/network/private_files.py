"""The small JSON files in which a host and a board keep their secrets."""

from pathlib import Path
from typing import TypeVar

import msgspec

from common.errors import BadInput
from common.files import replacing
from common.text import read_bytes

FORMAT = 1


class Damaged(BadInput):
    """As against unreadable or too new, which must be left alone."""


class _Versioned(msgspec.Struct):
    format: int


Stored = TypeVar("Stored", bound=msgspec.Struct)


def read_private(path: Path, kind: type[Stored], remedy: str) -> Stored | None:
    if not path.exists():
        return None
    data = read_bytes(path, 1_000_000)
    try:
        text = data.decode("utf-8-sig")
        if (version := msgspec.json.decode(text, type=_Versioned).format) > FORMAT:
            raise BadInput(f"'{path}' has format {version}, and this Buzzref reads {FORMAT}. Update Buzzref.")
        return msgspec.json.decode(text, type=kind)
    except (msgspec.MsgspecError, UnicodeError, RecursionError) as error:
        raise Damaged(f"'{path}' is damaged ({error}). {remedy}.") from None


def write_private(path: Path, value: msgspec.Struct) -> None:
    """For this user's eyes only: it holds secrets."""
    with replacing(path) as scratch:
        scratch.chmod(0o600)
        scratch.write_bytes(msgspec.json.encode(value))
