"""From a video and a tap to a ruling: with a stored field or with none, at any pace, anywhere in the file."""

import math
import re
from bisect import bisect_left
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path

import numpy as np

from controller.calls.call import Call
from controller.calls.doubts import Risk
from controller.calls.play import CallRules, Toward
from controller.pipeline import Pipeline
from controller.review.clip_review import NOTHING_MOVES, ClipQuestion, ClipVerdict, Unanswerable, review
from controller.review.hidden_gap import HiddenGaps
from controller.review.in_view import InView
from controller.review.missing_team import UnknownTeam, unknown_team, with_team
from controller.review.record import ClipReel, ReplayRecord
from vision.clip import Clip
from vision.field import Field
from vision.frames import Frame
from vision.lens import Floats, transform
from vision.registration.advice import Unmeasurable
from vision.registration.filmed_field import FilmedField, filmed_field, lines_of
from vision.registration.fit import PaintFit
from vision.registration.following import INSTANT_S, LEAD_S, LONGEST_S, TOO_LONG, Shot, shot_round
from vision.scene import Scene
from vision.slow_motion import PaceWatch, Timing

SETTING_OFF_MM = 15.0
SAME_S = 0.12
"""Two tellings of a clip that put an event this near, in true time, agree."""
FIRST_READ_S, READ_ON_TIMES = 5.0, 4
"""In a game's video the picture may never be still. So this much of a run is ruled on first, and so many
times as much if that does not hold its end."""
AFTERMATH_S = 1.2
"""Of true time after a call: long enough for any fall that changes it."""
Progress = Callable[[str, float], None]
"""What is being done, and how much of all the work is done, from 0 to 1."""


@dataclass(frozen=True)
class ClipRuling:
    """What a clip came to, in the file's own times, and what was measured in each frame of its play."""

    verdict: ClipVerdict
    record: ReplayRecord
    timing: Timing
    filmed: FilmedField | None
    """Where no field was given. Millimetres then rest on a usual size of base."""
    unnumbered_spot_yd: float | None = None
    """Where the picture does not say which line is which: the spot on the field as it was pretended."""
    unknown_team: UnknownTeam | None = None


@dataclass(frozen=True)
class FirstPlay:
    """What can be found of a clip's first play before anybody is tapped."""

    shot: Shot
    lines: PaintFit

    @staticmethod
    def of(frames: Iterable[Frame]) -> "FirstPlay | None":
        shot = shot_round(frames, 0)
        try:
            return FirstPlay(shot, lines_of(shot)) if shot and shot.moved else None
        except Unmeasurable:  # The play that is tapped may be another.
            return None

    def index_of(self, tapped_s: float) -> int | None:
        """Of the frame at that time, if it is early in this play."""
        index = bisect_left(self.shot.times_s, tapped_s - INSTANT_S)
        within = tapped_s < min(LEAD_S, self.shot.moved_s)
        return index if within and self.shot.times_s[index] < tapped_s + INSTANT_S else None


class ClipReferee:
    """Owns one play of a clip, and the scratch reels of what is measured in it."""

    def __init__(
        self, clip: Clip, scratch: Path, rules: CallRules, progress: Progress = lambda *_: None
    ) -> None:
        self._clip, self._scratch, self._rules, self._progress = clip, scratch, rules, progress
        self._shot: Shot | None = None
        self._filmed: FilmedField | None = None
        self._since_s, self._until_s = 0.0, math.inf
        self._tap_px = 0.0, 0.0
        self._most_s = FIRST_READ_S * (clip.slowed or 1)
        self._read_play: Callable[[], None]
        self._ruled: ClipRuling

    def find_play(
        self,
        field: Field | None,
        tap_px: tuple[float, float],
        at_s: float | None,
        first: FirstPlay | None = None,
    ) -> None:
        """With a field and no time, the whole clip is the play."""
        clip, (x, y) = self._clip, tap_px
        if not (0 <= x < clip.width and 0 <= y < clip.height):
            raise Unanswerable(
                f"The tap '{x:g},{y:g}' is outside the picture, which is {clip.width}x{clip.height}. "
                "Give the carrier's place in the frame."
            )
        self._tap_px = tap_px
        if field and at_s is None:
            self._field = field
        else:
            self._read_play = partial(self._find_shot, field, tap_px, at_s or 0, first)
            self._read_play()

    def _find_shot(
        self, field: Field | None, tap_px: tuple[float, float], at_s: float, first: FirstPlay | None
    ) -> None:
        self._tap_px, lines = tap_px, None
        if first and (tapped := first.index_of(at_s)) is not None:
            shot, lines = first.shot, first.lines
        else:
            shot = self._shot_round(at_s)
            tapped = shot.tapped
        self._shot, self._since_s, self._until_s = shot, shot.times_s[0], shot.times_s[-1]
        if field is None:
            steps = iter((0.2, 0.3, 0.5))
            near_px = transform(np.linalg.inv(shot.moves[tapped]).astype(float), np.array(tap_px))
            self._filmed = filmed_field(
                shot, near_px, lambda: self._progress("Fitting the field", next(steps)), lines
            )
        self._field = field or self._filmed_field()
        if tapped:
            self._go_back(shot.times_s[tapped])

    def _shot_round(self, at_s: float) -> Shot:
        frames = self._counted(self._clip.frames(max(at_s - LEAD_S, 0)), "Finding the play", 0, 0.15)
        if self._clip.length_s and self._clip.length_s - at_s < 2 * self._most_s:
            self._most_s = LONGEST_S
        if (shot := shot_round(frames, at_s, most_s=self._most_s)) is None:
            raise Unanswerable(f"It has no frame at '{at_s:g}' seconds. Give a time before its end.")
        return shot

    def rule(self, question: ClipQuestion, slowed: float | None = None) -> ClipRuling:
        """After `find_play`. The pace is `slowed`, or else as the file's tags say, or else the figures."""
        ruling = self._rule_what_was_read(question, slowed)
        while self._most_s < LONGEST_S and self._goes_on(ruling):
            self._most_s *= READ_ON_TIMES
            self._read_play()
            ruling = self._rule_what_was_read(question, slowed)
        return ruling

    def _goes_on(self, ruling: ClipRuling) -> bool:
        """Whether frames that were not read could bear on the call."""
        if self._shot is None or self._shot.cut_short != TOO_LONG:
            return False
        call, true_s = ruling.verdict.call, ruling.timing.true_s
        ended_s = call.time_s if call.certain else call.called_s
        return ended_s is None or true_s(ended_s) + AFTERMATH_S > true_s(self._until_s)

    def _rule_what_was_read(self, question: ClipQuestion, slowed: float | None) -> ClipRuling:
        stated, pace = slowed or self._clip.slowed, PaceWatch(self._field.base)
        ruling = self._at_pace(question, Timing(slowed=(stated or 1.0,)), pace)
        if not stated and not pace.timing().is_true:
            ruling = self._at_pace(question, pace.timing())
        call, risks, start_s = ruling.verdict.call, [], ruling.timing.true_s(self._since_s)
        for timing in pace.others(_involved(ruling.verdict)) if call.certain and not stated else ():
            other = self._at_pace(question, timing).verdict.call
            other_s = ruling.timing.true_s(timing.file_s((other.time_s or 0) + timing.true_s(self._since_s)))
            if other.kind is not call.kind or abs(other_s - start_s - (call.time_s or 0)) > SAME_S:
                risks.append(Risk("the clip may be in slow motion, and this call depends on how slow"))
        if self._shot and not self._shot.moved:
            risks.append(NOTHING_MOVES)
        if self._shot and self._shot.cut_short:
            why = f"the clip was read only to {self._until_s:.1f} s, where {self._shot.cut_short}"
            risks.append(Risk(why, ruling.timing.true_s(self._until_s) - start_s))
        return self._concluded(replace(ruling, verdict=ruling.verdict.with_risks(*risks)))

    def answer(self, player: int, defender: bool) -> ClipRuling:
        """After `rule`, which left this figure's team unknown."""
        return self._concluded(replace(self._ruled, verdict=with_team(self._ruled.verdict, player, defender)))

    def _concluded(self, ruling: ClipRuling) -> ClipRuling:
        """From true times, counted from the play's first frame, to what the user is told."""
        self._ruled, start_s = ruling, ruling.timing.true_s(self._since_s)
        call = _in_file_time(ruling.verdict.call, lambda time_s: ruling.timing.file_s(time_s + start_s))
        shown = _as_far_as_seen(call, self._filmed) if self._filmed else call
        unknown = unknown_team(ruling.verdict)
        return replace(
            ruling,
            verdict=replace(ruling.verdict, call=shown),
            unnumbered_spot_yd=call.spot_yd if shown.spot_yd is None else None,
            unknown_team=unknown and replace(unknown, time_s=ruling.timing.file_s(unknown.time_s + start_s)),
        )

    def likely_way(self) -> Toward:
        """After `find_play`: the way in which the tapped figure sets off."""
        carrier, xs = None, list[float]()
        for _, pipeline in self._tracked(self._until_s):
            carrier = pipeline.figure_at(*self._tap_at(self._since_s)) if carrier is None else carrier
            xs += [pose.x_mm for pose in pipeline.scene.poses if pose.player == carrier]
            if not xs or abs(xs[-1] - xs[0]) > SETTING_OFF_MM:
                break
        return Toward.LEFT if xs and xs[-1] < xs[0] else Toward.RIGHT

    def _tracked(self, until_s: float) -> Iterator[tuple[float, Pipeline]]:
        """Each frame's time, once the pipeline has seen it. Nothing is called."""
        pipeline = self._pipeline()
        frames = self._measurable(self._clip.frames(self._since_s, until_s))
        for frame in self._counted(frames, "Finding the runner", 0.5, 0.5):
            pipeline.scene_from(Frame(frame.time_s, self._filmed.laid(frame)) if self._filmed else frame)
            yield frame.time_s, pipeline

    def _filmed_field(self) -> Field:
        assert self._filmed
        return self._filmed.field

    def _frames(self) -> Iterator[Frame]:
        return self._clip.frames(self._since_s, self._until_s)

    def _measurable(self, frames: Iterable[Frame]) -> Iterable[Frame]:
        return self._filmed.followed(frames) if self._filmed else frames

    def _counted(self, frames: Iterable[Frame], doing: str, low: float, high: float) -> Iterator[Frame]:
        length_s = max(min(self._until_s, self._clip.length_s) - self._since_s, 0.1)
        for frame in frames:
            self._progress(doing, low + (high - low) * min((frame.time_s - self._since_s) / length_s, 1))
            yield frame

    def _pipeline(self) -> Pipeline:
        tracker = self._filmed.tracker() if self._filmed else None
        return Pipeline(self._field, self._rules, tracker=tracker)

    def _to_frame(self, time_s: float) -> Floats:
        return self._filmed.to_frame(time_s) if self._filmed else np.eye(3)

    def _tap_at(self, time_s: float) -> tuple[float, float]:
        x, y = transform(np.linalg.inv(self._to_frame(time_s)).astype(float), np.array(self._tap_px)).tolist()
        return x, y

    def _go_back(self, tapped_s: float) -> None:
        """He was tapped in mid-play, so move the tap to where he stood as that run of the board began."""
        first_seen: dict[int, tuple[float, Floats]] = {}
        for time_s, pipeline in self._tracked(tapped_s):
            seen = {pose.player for pose in pipeline.scene.poses if pose.seen}
            first_seen = {
                player: first_seen.get(player) or (time_s, transform(self._to_frame(time_s), top.mean(0)))
                for player, top in pipeline.outlines_px().items()
                if player in seen
            }
        carrier = pipeline.figure_at(*self._tap_at(tapped_s))
        if carrier in first_seen:
            self._since_s, (x, y) = first_seen[carrier]
            self._tap_px = float(x), float(y)
        else:
            self._since_s = tapped_s

    def _at_pace(self, question: ClipQuestion, timing: Timing, pace: PaceWatch | None = None) -> ClipRuling:
        """Its call is still in true time from the play's first frame."""
        pipeline, filmed, start_s = self._pipeline(), self._filmed, timing.true_s(self._since_s)
        reel, in_view, file_s = ClipReel(self._scratch), filmed and InView(filmed), 0.0

        hidden_gaps = HiddenGaps(self._field.lens)

        def noted() -> Iterator[Frame]:
            for frame in self._counted(self._frames(), "Following the figures", 0.5 * bool(filmed), 1):
                reel.add_frame(frame.time_s)
                yield frame

        def measured() -> Iterator[Frame]:
            nonlocal file_s
            for frame in timing.thinned(self._measurable(noted())):
                file_s, time_s = frame.time_s, timing.true_s(frame.time_s) - start_s
                if filmed is None:
                    yield Frame(time_s, frame.image)
                elif pipeline.needs(time_s, None):
                    yield Frame(time_s, filmed.laid(frame))

        def keep(frame: Frame, scene: Scene) -> None:
            reel.keep(pipeline, file_s, self._to_frame(file_s) if filmed else None)
            if pace:
                pace.see(file_s, scene)
            if in_view:
                in_view.see(file_s, frame.time_s, pipeline.pose(pipeline.tracker.focus))
                hidden_gaps.see(scene, pipeline.tracker.focus)

        try:
            asked = replace(question, carrier_px=self._tap_at(self._since_s))
            verdict = review(pipeline, measured(), asked, keep, question.carrier_px)
        finally:
            reel.close()
        verdict = verdict.with_risks(*in_view.risks, *hidden_gaps.risks(verdict)) if in_view else verdict
        return ClipRuling(verdict, reel.record(self._field), timing, filmed)


def _involved(verdict: ClipVerdict) -> set[int]:
    """The carrier, and all who may have touched him."""
    near = {approach.player for found in verdict.findings for approach in found.events.approaches}
    return near | {found.play.carrier for found in verdict.findings}


def _in_file_time(call: Call, file_s: Callable[[float], float]) -> Call:
    time_s, called_s, frame_s = (
        None if t is None else file_s(t) for t in (call.time_s, call.called_s, call.frame_s)
    )
    unseen_s = tuple((file_s(start_s), file_s(end_s)) for start_s, end_s in call.unseen_s)
    return replace(call, time_s=time_s, called_s=called_s, frame_s=frame_s, unseen_s=unseen_s)


def _as_far_as_seen(call: Call, filmed: FilmedField) -> Call:
    """Without what a field that is only partly seen cannot give."""
    if not (filmed.known.far.painted and filmed.known.near.painted):
        call = replace(call, across=None)
    if not filmed.numbered:
        call = replace(call, spot_yd=None)
    return replace(call, reason=about(call.reason))


def about(words: str) -> str:
    """Nobody measured the field, so its millimetres are only about right."""
    return re.sub(r"-?\d+\.\d ± ", r"about \g<0>", words)
