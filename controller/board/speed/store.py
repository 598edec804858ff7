"""Each board's agreed speeds, kept in one JSON file. Entries are only ever added."""

import json
import os
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Annotated, Any

from msgspec import Meta, Struct

from common.files import replacing
from common.text import tidy
from common.versioned import JsonFormat
from controller.board.agreement import Speed

VERSION = 1
MATCH = "match"
"""The cause of a new level that gives the same speed."""
UNNAMED, SIMULATED = "my board", "simulated"
_FORMAT = "buzzref speeds"
_MOST_BYTES = 10_000_000


@dataclass(frozen=True, slots=True)
class SpeedEntry:
    """One agreed speed, with when, why and by whom."""

    at: str
    """ISO 8601, with the offset from UTC."""
    speed: Speed
    cause: str
    """A `Cause` of the agreement, or `MATCH`."""
    coaches: tuple[str, ...] = ()

    @staticmethod
    def now(speed: Speed, cause: str, coaches: tuple[str, ...] = ()) -> "SpeedEntry":
        return SpeedEntry(datetime.now().astimezone().isoformat(timespec="seconds"), speed, cause, coaches)

    def facts(self) -> dict[str, Any]:
        speed = {"level": self.speed.level, "yd_s": self.speed.yd_s}
        return {"at": self.at, **speed, "cause": self.cause, "coaches": list(self.coaches)}


@dataclass(slots=True)
class BoardSpeeds:
    """One board's agreed speeds, oldest first."""

    entries: list[SpeedEntry] = field(default_factory=list)
    clockwise_faster: bool | None = None

    @property
    def speed(self) -> Speed | None:
        return self.entries[-1].speed if self.entries else None

    def facts(self) -> dict[str, Any]:
        return {"clockwise_faster": self.clockwise_faster, "log": [entry.facts() for entry in self.entries]}


class _StoredEntry(Struct):
    at: str
    level: Annotated[float, Meta(gt=0, le=1)] | None
    yd_s: Annotated[float, Meta(gt=0, le=100)] | None
    cause: str
    coaches: tuple[str, ...] = ()


class _StoredPage(Struct):
    log: list[_StoredEntry]
    clockwise_faster: bool | None = None

    def read(self) -> BoardSpeeds:
        entries = [SpeedEntry(one.at, Speed(one.level, one.yd_s), one.cause, one.coaches) for one in self.log]
        return BoardSpeeds(entries, self.clockwise_faster)


class _Stored(Struct):
    boards: dict[str, _StoredPage]


_STORED = JsonFormat(
    VERSION, "Mend the file, restore a backup, or move it away.", _FORMAT, _MOST_BYTES, mended_by_hand=True
)


class SpeedStore:
    """Owns the file of every board's speeds."""

    def __init__(self, path: Path) -> None:
        self._path = path

    def pages(self) -> dict[str, BoardSpeeds]:
        """By the board's name."""
        if not os.path.lexists(self._path):
            return {}
        return {name: page.read() for name, page in _STORED.read(self._path, _Stored).boards.items()}

    def page(self, board: str) -> BoardSpeeds:
        pages = self.pages()
        return pages.get(_spelling(board, pages), BoardSpeeds())

    def add(self, board: str, entry: SpeedEntry, clockwise_faster: bool | None = None) -> None:
        pages = self.pages()
        page = pages.setdefault(_spelling(board, pages), BoardSpeeds())
        page.entries.append(entry)
        if clockwise_faster is not None:
            page.clockwise_faster = clockwise_faster
        boards = {name: page.facts() for name, page in pages.items()}
        with replacing(self._path) as scratch:
            scratch.write_text(
                json.dumps({"format": _FORMAT, "version": VERSION, "boards": boards}, indent=1) + "\n"
            )


def board_name(field: Path | None) -> str:
    """A board's speed is stored under the name of its field's file, unless the user gives another."""
    return UNNAMED if field is None else field.stem.encode(errors="replace").decode()


def _spelling(board: str, pages: dict[str, BoardSpeeds]) -> str:
    """Nobody remembers next week how a name was capitalised."""
    name = tidy(board)
    return next((known for known in pages if tidy(known).casefold() == name.casefold()), name)
