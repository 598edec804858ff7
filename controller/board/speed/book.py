"""Each board's agreed speeds, kept in one JSON file. Entries are only ever added."""

import json
import os
from dataclasses import dataclass, field
from datetime import datetime
from pathlib import Path
from typing import Any

from controller.board.agreement import Speed
from controller.text import read_text, tidy
from vision.errors import BadInput
from vision.files import replacing

VERSION = 1
MATCH = "match"
"""The cause of a new level that gives the same speed."""
_FORMAT = "buzzref speeds"
_MOST_BYTES = 10_000_000


@dataclass(frozen=True, slots=True)
class Entry:
    at: str
    """ISO 8601, with the offset from UTC."""
    speed: Speed
    cause: str
    """A `Cause` of the agreement, or `MATCH`."""
    coaches: tuple[str, ...] = ()

    @staticmethod
    def now(speed: Speed, cause: str, coaches: tuple[str, ...] = ()) -> "Entry":
        return Entry(datetime.now().astimezone().isoformat(timespec="seconds"), speed, cause, coaches)

    def facts(self) -> dict[str, Any]:
        speed = {"level": self.speed.level, "yd_s": self.speed.yd_s}
        return {"at": self.at, **speed, "cause": self.cause, "coaches": list(self.coaches)}


@dataclass(slots=True)
class Page:
    entries: list[Entry] = field(default_factory=list)
    clockwise_faster: bool | None = None

    @property
    def speed(self) -> Speed | None:
        return self.entries[-1].speed if self.entries else None

    def facts(self) -> dict[str, Any]:
        return {"clockwise_faster": self.clockwise_faster, "log": [entry.facts() for entry in self.entries]}


class SpeedBook:
    def __init__(self, path: Path) -> None:
        self._path = path

    def pages(self) -> dict[str, Page]:
        """By the board's name."""
        if not os.path.lexists(self._path):
            return {}
        try:
            stored = json.loads(read_text(self._path, _MOST_BYTES))
            if stored["format"] != _FORMAT:
                raise ValueError(stored["format"])
            if stored["version"] > VERSION:
                raise BadInput(
                    f"'{self._path}' is from a newer Buzzref (format {stored['version']}). Upgrade."
                )
            return {name: _page(facts) for name, facts in stored["boards"].items()}
        except (ValueError, TypeError, LookupError, AttributeError, RecursionError) as error:
            line = f" at line {error.lineno}" if isinstance(error, json.JSONDecodeError) else ""
            raise BadInput(
                f"The board speeds in '{self._path}' are damaged{line}. "
                "Mend the file, restore a backup, or move it away."
            ) from error

    def page(self, board: str) -> Page:
        pages = self.pages()
        return pages.get(_spelling(board, pages), Page())

    def add(self, board: str, entry: Entry, clockwise_faster: bool | None = None) -> None:
        pages = self.pages()
        page = pages.setdefault(_spelling(board, pages), Page())
        page.entries.append(entry)
        if clockwise_faster is not None:
            page.clockwise_faster = clockwise_faster
        boards = {name: page.facts() for name, page in pages.items()}
        with replacing(self._path) as scratch:
            scratch.write_text(
                json.dumps({"format": _FORMAT, "version": VERSION, "boards": boards}, indent=1) + "\n"
            )


def _spelling(board: str, pages: dict[str, Page]) -> str:
    """Nobody remembers next week how a name was capitalised."""
    name = tidy(board)
    return next((known for known in pages if tidy(known).casefold() == name.casefold()), name)


def _page(facts: Any) -> Page:
    try:
        entries = [
            Entry(
                str(row["at"]),
                Speed(row["level"], row["yd_s"]),
                str(row["cause"]),
                tuple(map(str, row["coaches"])),
            )
            for row in facts["log"]
        ]
    except BadInput as error:
        raise ValueError(error) from error
    return Page(entries, {True: True, False: False, None: None}[facts["clockwise_faster"]])
