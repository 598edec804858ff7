"""The one reader of Buzzref's own JSON files. Each says which version of its format it has."""

import json
from dataclasses import dataclass
from pathlib import Path
from typing import TypeVar

import msgspec

from common.errors import BadInput
from common.text import printable, read_text

Stored = TypeVar("Stored")


class Damaged(BadInput):
    """As against unreadable or too new, which must be left alone."""


class TooNew(BadInput):
    """A later release wrote it."""


@dataclass(frozen=True, slots=True)
class JsonFormat:
    """One kind of file: its newest version, and what to do about a damaged one."""

    newest: int
    remedy: str
    name: str | None = None
    """The key `format` holds this, and `version` the number. With no name, `format` is the number."""
    most_bytes: int = 1_000_000
    mended_by_hand: bool = False
    """A number in quotes is then a number."""

    def read(self, path: Path, kind: type[Stored]) -> Stored:
        return self.parse(read_text(path, self.most_bytes), kind, f"'{path}'")

    def parse(self, text: str | bytes, kind: type[Stored], called: str) -> Stored:
        strict = not self.mended_by_hand
        try:
            stored = json.loads(text)
            if self.name is not None and stored["format"] != self.name:
                raise ValueError(f"it is not a {self.name.capitalize()}")
            version = msgspec.convert(stored["version" if self.name else "format"], int, strict=strict)
            if version > self.newest:
                raise TooNew(
                    f"{called} is from a newer Buzzref: it has format {version}, "
                    f"and this one reads up to {self.newest}. Update Buzzref."
                )
            return msgspec.convert(stored, kind, strict=strict, str_keys=True)
        except (ValueError, TypeError, KeyError, RecursionError) as error:
            cause = f"it has no {error}" if isinstance(error, KeyError) else str(error)[:200]
            raise Damaged(f"{called} is damaged ({printable(cause)}). {self.remedy}") from error
