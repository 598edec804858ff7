"""A video file at the console: its frames for stepping, and the ruling on the figure who is tapped."""

import math
import shutil
import threading
from collections import deque
from collections.abc import Generator, Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from dataclasses import replace
from itertools import takewhile
from pathlib import Path
from uuid import uuid4

import numpy as np

from common.errors import BadInput
from controller.calls.passes import PassCall
from controller.calls.play import CallRules, Toward
from controller.review import flight_picture
from controller.review.case import case_for, close_moments
from controller.review.clip_review import ClipQuestion, NobodyThere
from controller.review.clip_ruling import ClipReferee, ClipRuling, FirstPlay
from controller.review.record import ReplayRecord
from controller.review.throw_ruling import ThrowReferee
from gui.model.replay.replaying import Replaying
from vision.clip import Clip
from vision.field import Field
from vision.frames import Frame
from vision.lens import transform
from vision.reel import MEASURES, PICTURE, Reel, ReelWriter, new_reel
from vision.registration.advice import Unmeasurable
from vision.registration.following import LEAD_S
from vision.replay import Packed
from vision.throws.search import SeenThrow
from vision.tracking.steadier import lock

WHOLE_S = 24.0
"""So much of a video is read frame by frame. Of a longer one, only the key frames are read at first."""
CAUGHT_S = 1.0
"""Of true time after a flight. A later tap is for the run after the catch."""
AHEAD_S = 6.0
"""A throw this soon after a tapped frame makes the tap a question."""
SUFFIX = ".reels"


class PhoneClip:
    """Owns the file, and the scratch reels that let it be stepped both ways. Slow jobs run in turn."""

    def __init__(self, path: Path, reels: Path, name: str = "") -> None:
        self._clip, self._name = Clip(path), name or path.stem
        self._folder, self._closed = reels / f"{uuid4().hex}{SUFFIX}", threading.Event()
        self._working = threading.Lock()
        self._referee: ClipReferee | None = None
        self._tap_px = 0.0, 0.0
        self._first_play: FirstPlay | None = None
        self._throws = ThrowReferee(self._clip, progress=self._tell)
        self._search_until_s = math.inf
        self.throw: SeenThrow | None = None
        """A pass or a kick, once it has been found."""
        self.ruling: ClipRuling | None = None
        self.progress = ""
        self.done: float | None = None
        """The share of that job that is finished, where it is known."""
        self.is_long = self._clip.length_s > WHOLE_S
        self.whole = self._new_replay()
        """All of the file, or all of its key frames."""

    def read_whole(self) -> Replaying | None:
        """Fills `whole`. Gives the same frames open on the picture of a flight, if they hold one.

        Meanwhile the field is found, so that a tap need not wait for that.
        """
        with self._working, ThreadPoolExecutor(1) as beside:
            if self.is_long:
                self._read(self.whole, self._clip.frames(keys_only=True))
                return None
            frames = takewhile(lambda _: not self._closed.is_set(), self._clip.frames())
            first_play = beside.submit(FirstPlay.of, frames)
            with_flight = self._read_and_search(self.whole, self._clip.frames())
            self._first_play = first_play.result()
            return with_flight

    def read_near(self, time_s: float) -> Replaying:
        replay = self._new_replay()
        frames = self._clip.frames(max(time_s - WHOLE_S / 2, 0), time_s + WHOLE_S / 2)
        self._search_until_s = time_s + AHEAD_S
        with_flight = self._read_and_search(replay, frames, time_s - LEAD_S)
        replay.deciding = replay.reel.index_at(time_s)
        return with_flight or replay

    def finish_search(self, tapped_s: float) -> None:
        """Waits for `read_whole`, which need now look for a ball only a little past the tapped frame."""
        self._search_until_s = tapped_s + AHEAD_S
        with self._working:
            pass

    def is_thrown_at(self, time_s: float) -> bool:
        """Whether a tap in this frame is meant for a receiver."""
        throw = self.throw
        return throw is not None and time_s <= throw.flight.streaks[-1].time_s + CAUGHT_S * throw.slowed

    def rule_pass(
        self, replay: Replaying, tap_px: tuple[float, float], at_s: float, stored: Path | None
    ) -> Replaying:
        """`replay` has the frames to show. `stored` is as for `rule`."""
        with self._working:
            try:
                self.progress = "Getting ready."
                field, referee = self._field_shown(stored, at_s), self._throws
                if self.throw and self.is_thrown_at(at_s):
                    ruling = referee.rule_on(self.throw, field, tap_px, at_s, None)
                else:
                    ruling = referee.rule(field, tap_px, at_s, None)
            except NobodyThere as error:
                raise BadInput("Nobody stands there. Tap the receiver's base.") from error
            except Unmeasurable as advice:
                raise _cannot_be_measured(advice) from advice
            finally:
                self.progress, self.done = "", None
            if ruling.throw is None:
                raise BadInput("No throw was seen after this frame. A ball can be missed in poor light.")
            self.throw = ruling.throw
            return self._with_flight(replay, ruling.throw, ruling.call)

    def rule(
        self, tap_px: tuple[float, float], at_s: float, rules: CallRules, stored: Path | None
    ) -> Replaying:
        """`stored` is a calibrated field, which is used if the clip shows it."""
        with self._working:
            self._referee, self._tap_px = ClipReferee(self._clip, self._folder, rules, self._tell), tap_px
            try:
                self.progress = "Getting ready."
                self._referee.find_play(self._field_shown(stored, at_s), tap_px, at_s, self._first_play)
                toward = self._referee.likely_way()
            except Unmeasurable as advice:
                raise _cannot_be_measured(advice) from advice
            finally:
                self.progress, self.done = "", None
        return self.rule_toward(toward)

    def rule_toward(self, toward: Toward) -> Replaying:
        """The same runner again."""
        assert self._referee
        with self._working:
            try:
                ruling = self.ruling = self._referee.rule(ClipQuestion(self._tap_px, None, toward))
            except NobodyThere as error:
                raise BadInput("Nobody stands there. Tap the runner's base.") from error
            finally:
                self.progress, self.done = "", None
        return self._replay_of(ruling, toward)

    def answer(self, defender: bool, toward: Toward) -> Replaying:
        """Whether the figure who is asked about is a defender."""
        assert self._referee and self.ruling and self.ruling.unknown_team
        self.ruling = self._referee.answer(self.ruling.unknown_team.player, defender)
        return self._replay_of(self.ruling, toward)

    def _replay_of(self, ruling: ClipRuling, toward: Toward) -> Replaying:
        replay, times_s = self._new_replay(), ruling.record.times_s
        self._read(replay, self._clip.frames(times_s[0], times_s[-1]), ruling.record)
        replay.field, replay.call, replay.toward = ruling.record.field, ruling.verdict.call, toward
        replay.shift_yd = 0.0 if ruling.filmed is None or ruling.filmed.numbered else None
        case = case_for(ruling.record, replay.call, toward)
        replay.deciding, replay.pair = case.index, (case.one, case.other)
        if unknown := ruling.unknown_team:
            replay.deciding, replay.pair = replay.reel.index_at(unknown.time_s), (case.one, unknown.player)
        others = (index for index in close_moments(ruling.record, case.one) if abs(index - case.index) > 2)
        replay.marks = [*((index, "Close") for index in others), (case.index, "The call")]
        return replay

    def line_at(self, tap_px: tuple[float, float], time_s: float) -> int:
        """The yard line nearest to a tap, as the ruling's field has it."""
        assert self.ruling and self.ruling.filmed
        filmed = self.ruling.filmed
        in_view = transform(np.linalg.inv(filmed.to_frame(time_s)).astype(float), np.array(tap_px))
        return 5 * round(float(filmed.field.to_field(in_view)[0]) / filmed.field.size.yard_mm / 5)

    def name_line(self, replay: Replaying, line: int, from_left_yd: int) -> None:
        """What `line_at` gave is truly this far from the left goal line."""
        replay.shift_yd = from_left_yd - line
        if self.ruling and (spot_yd := self.ruling.unnumbered_spot_yd) is not None:
            replay.call = replace(replay.call, spot_yd=spot_yd + replay.shift_yd)

    def close(self) -> None:
        self._closed.set()
        shutil.rmtree(self._folder, ignore_errors=True)

    def _field_shown(self, stored: Path | None, at_s: float) -> Field | None:
        field = Field.load(stored) if stored else None
        view = field and lock(field, next(self._clip.frames(at_s)).image)
        return field if view and not view.moved_far() else None

    def _read_and_search(
        self, replay: Replaying, frames: Iterator[Frame], since_s: float = 0.0
    ) -> Replaying | None:
        """The frames are searched for a throw as they are read, so that each is decoded once."""
        with closing(self._kept(replay, frames)) as kept:
            early = takewhile(lambda frame: frame.time_s < self._search_until_s, kept)
            throw = self._throws.search(frame for frame in early if frame.time_s >= since_s)
            deque(kept, 0)
        self.throw = throw
        return self._with_flight(replay, throw, None) if throw else None

    def _with_flight(self, frames: Replaying, throw: SeenThrow, call: PassCall | None) -> Replaying:
        replay = Replaying(frames.reel, self._name)
        replay.from_a_phone = True
        replay.deciding = replay.show_flight(
            throw.flight, flight_picture.from_a_clip(self._clip, throw), call
        )
        return replay

    def _new_replay(self) -> Replaying:
        replay = Replaying(Reel(new_reel(self._folder)), self._name)
        replay.from_a_phone = True
        return replay

    def _read(self, replay: Replaying, frames: Iterator[Frame], record: ReplayRecord | None = None) -> None:
        deque(self._kept(replay, frames, record), 0)

    def _kept(
        self, replay: Replaying, frames: Iterator[Frame], record: ReplayRecord | None = None
    ) -> Generator[Frame, None, None]:
        """Yields each frame once it is on the replay's reel."""
        writer = ReelWriter(replay.reel.path)
        try:
            for index, frame in enumerate(frames):
                self._tell("Reading the video", frame.time_s / max(self._clip.length_s, frame.time_s, 0.1))
                writer.add(PICTURE, frame.time_s, Packed.of(frame).jpeg)
                if record:
                    writer.add(MEASURES, frame.time_s, record.reel.measures(index))
                yield frame
        finally:
            writer.close()
            self.progress, self.done = "", None
        replay.reel.refresh()

    def _tell(self, doing: str, done: float) -> None:
        if self._closed.is_set():
            raise BadInput("The video was closed.")
        self.progress, self.done = doing, done


def _cannot_be_measured(advice: Unmeasurable) -> BadInput:
    return BadInput(f"This video cannot be measured. {advice} You can still step and zoom.")
