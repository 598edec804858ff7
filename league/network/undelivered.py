"""The games on a board's disk that the host has not yet signed for."""

from collections.abc import Hashable
from contextlib import suppress
from pathlib import Path

from common.errors import BadInput
from game.records import store
from league.network.messages import Delivery, Receipt
from league.played.game_log import GameLog


class UndeliveredGames:
    """The game files are the queue, so there is nothing else to lose in a power cut."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder
        self.refusal = ""
        self._read: dict[str, Hashable] = {}
        self._waiting: dict[str, GameLog] = {}

    def __len__(self) -> int:
        return len(self._waiting)

    def path(self, ticket: str) -> Path:
        return self.folder / f"{ticket}{store.SUFFIX}"

    def look(self, playing: str | None, progress: Hashable) -> None:
        """The open game's file changes with every pulse of its clock, so `progress` speaks for that one."""
        for path in self.folder.glob(f"{'[0-9a-f]' * 16}{store.SUFFIX}"):
            with suppress(OSError, BadInput):  # One that cannot be read now is tried again.
                mark = progress if path.stem == playing else path.stat().st_mtime_ns
                if self._read.get(path.stem) != mark:
                    self._waiting[path.stem] = GameLog.of(store.read(path))
                    self._read[path.stem] = mark

    def next(self) -> Delivery | None:
        """In turn, so that no game holds up the others."""
        if (ticket := next(iter(self._waiting), None)) is None:
            return None
        log = self._waiting[ticket] = self._waiting.pop(ticket)
        return Delivery(ticket, log)

    def signed_for(self, receipt: Receipt) -> None:
        log = self._waiting.get(receipt.ticket)
        if log is None or receipt.revision < log.revision:
            return
        del self._waiting[receipt.ticket]
        if receipt.refused:
            self.refusal = f"{receipt.refused} Hand in '{self.path(receipt.ticket)}' as a file."

    def offer_again(self) -> None:
        """A host that has restarted may have gone back to a backup."""
        self._read.clear()
