"""Which video belongs to which play, and saving it."""

import shutil
from contextlib import suppress
from dataclasses import dataclass, field
from math import inf
from pathlib import Path

from game.situation import Situation
from game.state import GameState
from gui.model.replay.clips import CHALLENGED, ClipStore, clip_name
from gui.model.replay.first_frame import FirstFrame
from vision.reel import Reel
from vision.sightings import Flight

AFTER_S = 1.0
_KEPT = 3
_POINTER = "last-play"


def sweep(reels: Path) -> None:
    """Clear what earlier runs left, but for the last play's reel."""
    last = ""
    with suppress(OSError, ValueError):
        last = (reels / _POINTER).read_text("utf-8").partition("\n")[0]
    for reel in reels.glob("*.reel*"):
        if reel.is_dir():
            shutil.rmtree(reel, ignore_errors=True)
        elif reel.name != last:
            with suppress(OSError):
                reel.unlink()


@dataclass
class Take:
    """One play's video."""

    reel: Reel
    name: str
    marks: list[tuple[float, str]] = field(default_factory=list)
    ended: bool = False
    first_frame: FirstFrame | None = None
    flight: Flight | None = None


class Footage:
    """A play is known by the situation in which it began, which an undo or an overruling leaves alone."""

    def __init__(self, game: Path, clips: ClipStore, reels: Path) -> None:
        self._game, self._clips, self._pointer = game, clips, reels / _POINTER
        self._takes: dict[Situation, Take] = {}
        self._due: list[tuple[Take, float]] = []

    def take(self, state: GameState) -> Take | None:
        """Of the play under way, or else of the last."""
        ruling = None if state.in_play else state.ruling
        return self._takes.get(ruling.situation if ruling else state.situation)

    def begin(self, now: Situation, reel: Path, entry: int) -> Take:
        self._takes.pop(now, None)
        self._takes = dict([*self._takes.items()][1 - _KEPT :])
        take = self._takes[now] = Take(Reel(reel).refresh(), clip_name(self._game, entry))
        with suppress(OSError):
            self._pointer.write_text(f"{reel.name}\n{entry}\n{self._key(now)}", "utf-8")
        return take

    def recover(self, state: GameState) -> None:
        """After a restart, the last play can still be challenged."""
        now = state.ruling.situation if state.ruling and not state.in_play else state.situation
        with suppress(OSError, ValueError):
            name, entry, key = self._pointer.read_text("utf-8").split("\n", 2)
            if key == self._key(now):
                self.begin(now, self._pointer.with_name(name), int(entry)).ended = True

    def end(self, take: Take, frame_s: float) -> None:
        take.ended = True
        self._due.append((take, frame_s + AFTER_S))

    def challenged(self, take: Take) -> str:
        """Gives the name of the clip, which is never dropped."""
        self._due = [due for due in self._due if due[0] is not take]
        take.name = take.name.removesuffix(CHALLENGED) + CHALLENGED
        self._clips.save(take.reel, take.name, inf, take.first_frame)
        return f"{take.name}.mov"

    def save_due(self, frame_s: float = inf) -> None:
        while self._due and self._due[0][1] <= frame_s:
            take, until_s = self._due.pop(0)
            moments_s = [at_s for at_s, _ in take.marks]
            self._clips.save(take.reel, take.name, until_s, take.first_frame, moments_s)

    def close(self) -> None:
        """A reel takes up the disk for as long as anything holds it."""
        self.save_due()
        self._takes.clear()

    def _key(self, now: Situation) -> str:
        return ascii((str(self._game), now))
