"""What a board remembers of its host from one start to the next."""

from contextlib import suppress
from pathlib import Path
from typing import Annotated

import msgspec

from common.errors import BadInput
from common.versioned import Damaged
from league.network.codes import Code, read_code
from league.network.messages import Assignment
from league.network.private_files import FORMAT, read_private, write_private


class Membership(msgspec.Struct, frozen=True):
    """The contents of `seat.json`."""

    code: str
    league: Annotated[str, msgspec.Meta(pattern=r"\A[0-9a-f]{0,32}\Z")] = ""
    league_name: str = ""
    board: int = 0
    game: Assignment | None = None
    format: int = FORMAT

    def __post_init__(self) -> None:
        try:
            read_code(self.code)
        except BadInput:
            raise ValueError("its code is not a board's") from None


def games_folder(home: Path, league: str) -> Path:
    return home / "league-games" / league


def post_folder(home: Path) -> Path:
    return home / "post"


def load(home: Path) -> Membership | None:
    return read_private(home / "seat.json", Membership, "Join the tournament again")


def with_code(home: Path, code: Code) -> Membership:
    """What is remembered, if this is the same board at another address. A damaged file is no obstacle."""
    with suppress(Damaged):
        if (before := load(home)) and read_code(before.code).secret == code.secret:
            return msgspec.structs.replace(before, code=str(code))
    return Membership(str(code))


def save(home: Path, joined: Membership) -> None:
    write_private(home / "seat.json", joined)


def forget(home: Path) -> None:
    (home / "seat.json").unlink(missing_ok=True)
