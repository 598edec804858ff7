"""What a host keeps on its own computer and out of the league's file, which gets passed around."""

import hmac
import secrets
import threading
from pathlib import Path
from typing import Annotated, Any

import msgspec

from common.errors import BadInput
from league.network import codes
from league.network.messages import RoundClock
from league.network.private_files import FORMAT, read_private, write_private


class Kept(msgspec.Struct, frozen=True):
    """The contents of `host.json`."""

    secret: Annotated[str, msgspec.Meta(min_length=32)]
    """The boards' codes and the key of the login cookie follow from it."""
    renewals: dict[int, int] = {}
    """How often each board has been given a new code."""
    password_hash: Annotated[str, msgspec.Meta(pattern=r"\A(|[a-z0-9:]+\$\w+\$[0-9a-f]+)\Z")] = ""
    logouts: int = 0
    opened: tuple[int, int] = (0, 0)
    """The season and round that the host opened early."""
    round_clock: RoundClock | None = None
    round_clock_at: float = 0.0
    """By the wall clock, to carry the round clock over a restart."""
    round_clock_for: tuple[int, int] | None = None
    """The season and the round that it times. Round 0 is the time when none is being played."""
    paused: bool = False
    format: int = FORMAT


class HostSecrets:
    """Owns `host.json`, and derives every key from its secret."""

    def __init__(self, home: Path, league_id: str) -> None:
        self.folder = home / "hosting" / "".join(filter(str.isalnum, league_id))
        self._path, self._lock = self.folder / "host.json", threading.Lock()
        try:
            self.folder.mkdir(0o700, parents=True, exist_ok=True)
        except OSError as error:
            raise BadInput(
                f"Cannot make '{self.folder}': {error.strerror}. Set BUZZREF_HOME elsewhere."
            ) from None
        found = read_private(self._path, Kept, "Delete it, then choose a password and join the boards again")
        self.kept = found or Kept(secrets.token_hex(32))
        if found is None:
            self.keep()

    def keep(self, **changes: Any) -> None:
        with self._lock:
            kept = msgspec.structs.replace(self.kept, **changes)
            write_private(self._path, kept)
            self.kept = kept

    def derived(self, purpose: str) -> bytes:
        return hmac.digest(self.kept.secret.encode(), purpose.encode(), "sha256")

    def board_secret(self, board: int) -> int:
        return (
            int.from_bytes(self.derived(f"board {board} {self.kept.renewals.get(board, 0)}")) % codes.SECRETS
        )

    def board_keys(self, board: int) -> codes.BoardKeys:
        return codes.keys(self.board_secret(board))

    def host_keys(self) -> codes.BoardKeys:
        return codes.keys(int.from_bytes(self.derived("host")))

    def renew(self, board: int) -> None:
        self.keep(renewals=self.kept.renewals | {board: self.kept.renewals.get(board, 0) + 1})
