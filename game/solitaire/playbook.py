"""The plays that Buzzref calls from: its own, and those in the coach's file."""

import os
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from common.errors import BadInput
from common.files import replacing
from common.text import quoted, read_text
from game.solitaire.book_call import BookCall
from game.solitaire.playbook_text import FORMAT, PlaybookText, parse, same_play, written
from game.solitaire.plays import BookPlay

FILE_NAME = "playbook.txt"
"""In the data folder."""
MOST_BYTES = 500_000
_HEADING = f"# Your own plays for Buzzref. 'Playing alone' in the manual explains them.\nFormat: {FORMAT}\n"


@dataclass(frozen=True, slots=True)
class Playbook:
    """The coach's plays, and Buzzref's beside them."""

    own: tuple[BookPlay, ...] = ()
    with_built_in: bool = True

    def side(self, offense: bool) -> list[BookPlay]:
        """A coach's play replaces a built-in one of its name. A side that he left empty has Buzzref's."""
        own = [play for play in self.own if play.offense == offense]
        if own and not self.with_built_in:
            return own
        return own + [
            play
            for play in built_in()
            if play.offense == offense and not any(same_play(play.name, offense, other) for other in own)
        ]

    def called(self, call: BookCall, offense: bool) -> BookPlay | None:
        """None if the play has left the playbook since it was called."""
        play = next((play for play in self.side(offense) if same_play(call.name, offense, play)), None)
        return play.mirrored() if play and call.mirrored else play


@cache
def built_in() -> tuple[BookPlay, ...]:
    return load(Path(__file__).with_name(FILE_NAME)).own


def load(path: Path) -> Playbook:
    """With no file there, only the built-in plays."""
    read = _read(path)[1]
    return Playbook(tuple(one.play for one in read.plays), read.built_in)


def add(path: Path, play: BookPlay) -> None:
    """Put a play at the end of the coach's file. What he wrote there stays as it is."""
    text, read = _read(path)
    if any(same_play(play.name, play.offense, one.play) for one in read.plays):
        raise BadInput(f"You already have a play named {quoted(play.name)}. Give this one another name.")
    _write(path, [*text.splitlines(), "", *written(play).splitlines()])


def remove(path: Path, play: BookPlay) -> None:
    """Take a play out of the coach's file, with its formation if no other play uses that."""
    text, read = _read(path)
    gone = {line for one in read.plays if same_play(play.name, play.offense, one.play) for line in one.lines}
    _write(path, [line for number, line in enumerate(text.splitlines(), 1) if number not in gone])


def _read(path: Path) -> tuple[str, PlaybookText]:
    text = read_text(path, MOST_BYTES) if os.path.lexists(path) else _HEADING
    return text, parse(text, str(path))


def _write(path: Path, lines: list[str]) -> None:
    text = "\n".join(lines).rstrip() + "\n"
    parse(text, str(path))  # Never leave a file that cannot be read.
    with replacing(path) as scratch:
        scratch.write_text(text, "utf-8")
