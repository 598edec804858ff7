"""A video under review: its frames, what was measured in them, and the frame that decides."""

import threading
from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace
from pathlib import Path

from common.errors import BadInput
from controller.calls.call import Call, Kind
from controller.calls.play import Toward
from controller.pipeline import Pipeline
from controller.review.case import Case, case_for
from controller.review.record import ReplayRecord, keep_measures, moment_of
from game import from_calls
from gui.model.game.live_game import LiveGame
from vision.calibration.from_clip import calibrate_from_clip
from vision.calibration.proposals import proposals
from vision.clip import Clip
from vision.field import Field
from vision.frames import Frame
from vision.reel import PICTURE, Reel, ReelWriter, new_reel
from vision.replay import Packed
from vision.scene import Jersey, Pose
from vision.sizes import BaseSize, FieldSize
from vision.spotting import measure

BY_EYE = Call(Kind.NONE, True, "Judged by eye.")
_MOVING_S = 0.5


class Replaying:
    """Owns the frame on show, and the two figures being measured."""

    def __init__(self, reel: Reel, name: str, field: Field | None = None) -> None:
        self.reel, self.name, self.field = reel.refresh(), name, field
        self.call, self.toward = BY_EYE, Toward.RIGHT
        self.deciding = 0
        self.steady = field is not None
        """A phone may move, and the field with it."""
        self.pair: tuple[int | None, int | str | None] = (None, None)
        self.marks: list[tuple[int, str]] = []

    def case(self, index: int) -> Case | None:
        if self.field is None or not len(self.reel):
            return None
        return Case(ReplayRecord(self.reel, self.field), self.call, self.toward, index, *self.pair)

    def pick(self, player: int) -> None:
        """A third tap begins a new pair."""
        one, other = self.pair
        self.pair = (one, player) if one not in (None, player) and other is None else (player, None)

    def pick_next(self, index: int, first: bool) -> None:
        """For keys: one of the pair gives way to the next figure along the field."""
        poses, (one, other) = moment_of(self.reel, index).poses, self.pair
        old, kept = (one, other) if first else (other, one)
        if players := sorted(poses.keys() - {kept}, key=lambda player: poses[player].x_mm):
            new = players[(players.index(old) + 1) % len(players) if old in players else 0]
            self.pair = (new, other) if first else (one, new)


def last_play(live_game: LiveGame) -> Replaying | None:
    """Open on the camera's call or, where people made it, on the last thing that moved before they did."""
    state = live_game.state
    take = live_game.footage.take(state)
    if take is None or not len(take.reel.refresh()):
        return None
    replay, reel = Replaying(take.reel, take.name, live_game.link.field), take.reel
    ruling = None if state.in_play else state.ruling
    live, now = (ruling.live, ruling.situation) if ruling else (state.live, state.situation)
    evidence = ruling.evidence if ruling else next(iter(state.proposals), None)
    replay.toward = now.toward(live.team if live else now.possession)
    replay.marks = [(_last_motion(reel, reel.index_at(at)), label) for at, label in take.marks]
    replay.deciding = replay.marks[-1][0] if replay.marks else _last_motion(reel, len(reel) - 1)
    replay.pair = (live.figure if live else None, None)
    if evidence and (time_s := evidence.time_s) is not None:
        call = from_calls.call_of(evidence, replay.toward)
        replay.call = replace(call, carrier=replay.pair[0]) if call.carrier is None else call
        replay.deciding = reel.index_at(time_s)
        if replay.field:
            case = case_for(ReplayRecord(reel, replay.field), replay.call, replay.toward)
            replay.deciding, replay.pair = case.index, (case.one, case.other)
        replay.marks.append((replay.deciding, "The call"))
    return replay


def warm_up() -> None:
    """Load the compiled loop that measures a gap."""
    one, other = (Pose(player, 40.0 * player, 0.0, 0.0, Jersey.DARK) for player in range(2))
    measure.between(one, other, BaseSize(27.0, 16.0, 5.0))


def _last_motion(reel: Reel, index: int) -> int:
    """No frames are kept while nothing moves."""
    while index > 0 and reel.times_s[index] - reel.times_s[index - 1] > _MOVING_S:
        index -= 1
    return index


class PhoneClip:
    """A video file, copied to a reel so that it can be stepped both ways while the rest is read."""

    def __init__(self, path: Path, reels: Path) -> None:
        self._clip = Clip(path)
        self._writer = ReelWriter(new_reel(reels))
        self._closed = threading.Event()
        self.replay = Replaying(Reel(self._writer.path), path.stem)
        self.progress = ""

    def read(self) -> bool:
        """Slow. Says whether enough of a field shows to measure."""
        total, first = self._clip.estimated_frames, None
        with self._clip:
            for number, frame in enumerate(self._until_closed(self._clip.frames()), 1):
                self._writer.add(PICTURE, frame.time_s, Packed.of(frame).jpeg)
                first, self.progress = (
                    first or frame,
                    f"Reading frame {number}" + (f" of {total}" if total else ""),
                )
        self.progress = ""
        return first is not None and next(proposals(first.image), None) is not None

    def measure(self, size: FieldSize, base: BaseSize) -> Field:
        """Slow. The camera's height is estimated from the lines."""
        reel = self.replay.reel.refresh()
        try:
            self.progress = "Fitting the field's lines. The first time can take a few minutes."
            field = calibrate_from_clip(self._until_closed(reel.frames()), None, size, base, None).field
            pipeline = Pipeline(field)
            for number, frame in enumerate(self._until_closed(reel.frames()), 1):
                self.progress = f"Measuring frame {number} of {len(reel)}"
                pipeline.scene_from(frame)
                keep_measures(self._writer, pipeline)
        finally:
            self.progress = ""
        return field

    def close(self) -> None:
        self._closed.set()
        self._writer.close()
        with suppress(OSError):
            self._writer.path.unlink()

    def _until_closed(self, frames: Iterator[Frame]) -> Iterator[Frame]:
        for frame in frames:
            if self._closed.is_set():
                raise BadInput("The video was closed.")
            yield frame
