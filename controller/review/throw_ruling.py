"""From a video and a tap on the receiver to a pass's call: with a stored field or with none, at any pace."""

import math
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from itertools import pairwise, repeat
from statistics import median

import numpy as np

from controller.calls.doubts import TOO_CLOSE
from controller.calls.passes import UNPROVEN, PassCall, PassEnd, call_pass
from controller.pipeline import Pipeline
from controller.review.clip_review import Unanswerable
from controller.review.clip_ruling import Progress
from controller.review.flight_picture import span_s
from controller.review.throw_review import ThrowVerdict, review_throw
from vision.clip import Clip
from vision.field import Field
from vision.frames import Frame
from vision.lens import transform
from vision.registration.advice import Unmeasurable
from vision.registration.filmed_field import FilmedField, filmed_field
from vision.registration.following import shot_round
from vision.scene import Jersey
from vision.throws.finder import quickened
from vision.throws.paths import velocity
from vision.throws.placing import in_file_time, moved
from vision.throws.search import SeenThrow, find_throw, with_steps

BEFORE_S, AFTER_S = 1.5, 0.2
"""Of true time round a throw. Before it, the hand has not yet hidden the figures."""
WAITING_STEP_S = 0.09
UNSEEN_S = 4.0
"""So much is measured after the tap where the search saw no ball."""
PACES = (2, 4, 8, 16, 32)
USUAL_MM_S, LIKELY_TIMES = 2000.0, 1.75
"""Of a thrown ball, and by how many times one may be faster or slower than that."""


@dataclass(frozen=True)
class ThrowRuling:
    """What a throw came to, in the file's own times."""

    call: PassCall
    throw: SeenThrow | None
    """The call's flight, to draw."""
    median_ms: float = 0.0
    p99_ms: float = 0.0


@dataclass(frozen=True)
class _Span:
    """The part of a clip that is measured, in the file's times."""

    since_s: float
    until_s: float
    slowed: float
    still_s: float | None = None
    """Just before the ball flies, where that is known."""

    def true_s(self, file_s: float) -> float:
        return (file_s - self.since_s) / self.slowed

    def waits_at(self, file_s: float) -> bool:
        """Whether the ball is not yet due. Few frames are then needed, to find figures who stand."""
        return self.still_s is not None and file_s < self.still_s - WAITING_STEP_S * self.slowed


class ThrowReferee:
    """Owns one clip, in which it finds a throw or a kick and calls a pass."""

    def __init__(self, clip: Clip, slowed: float | None = None, progress: Progress = lambda *_: None) -> None:
        """The pace is `slowed`, or else as the file's tags say, or else the ball's speed."""
        self._clip, self._stated, self._progress = clip, slowed or clip.slowed, progress

    def search(self, frames: Iterable[Frame]) -> SeenThrow | None:
        return find_throw(frames, self._stated)

    def rule(
        self, field: Field | None, tap_px: tuple[float, float], at_s: float, offense: Jersey | None
    ) -> ThrowRuling:
        """On the first throw after the tapped frame."""
        clip, (x, y) = self._clip, tap_px
        if not (0 <= x < clip.width and 0 <= y < clip.height):
            raise Unanswerable(
                f"The tap '{x:g},{y:g}' is outside the picture, which is {clip.width}x{clip.height}."
            )
        whole = _Span(at_s, math.inf, self._stated or 1.0)
        if field:
            ruling = self._measured(field, tap_px, at_s, offense, whole)
            if ruling.throw or self._stated:
                return ruling
        seen = self.search(self._counted(clip.frames(at_s), "Looking for the ball", whole, 0, 0.2))
        if field and (seen is None or seen.slowed == 1):
            return ruling
        if seen:
            return self.rule_on(seen, field, tap_px, at_s, offense)
        return self._measured(
            None, tap_px, at_s, offense, replace(whole, until_s=at_s + UNSEEN_S * whole.slowed)
        )

    def rule_on(
        self,
        seen: SeenThrow,
        field: Field | None,
        tap_px: tuple[float, float],
        at_s: float,
        offense: Jersey | None,
    ) -> ThrowRuling:
        """Where the picture allows no call, there is still the flight to look at."""
        why = "the ball is seen, but too poorly to say what it touched."
        # With no scale, a slowed ball in a close view can pass for one at true pace.
        for slowed in (1.0, 4.0) if seen.slowed == 1 and not self._stated else (seen.slowed,):
            since_s = max(min(at_s, seen.still_s - BEFORE_S * slowed), 0)
            until_s = max(at_s, seen.flight.streaks[-1].time_s + AFTER_S * slowed)
            try:
                ruling = self._measured(
                    field, tap_px, at_s, offense, _Span(since_s, until_s, slowed, seen.still_s)
                )
            except Unmeasurable as advice:
                why = f"the ball is seen, but the field cannot be measured. {advice}"
                break
            if ruling.throw:
                return ruling
        return ThrowRuling(PassCall(PassEnd.INCOMPLETE, 0.3, f"{TOO_CLOSE}{why}", None, seen.flight), seen)

    def _measured(
        self,
        field: Field | None,
        tap_px: tuple[float, float],
        at_s: float,
        offense: Jersey | None,
        span: _Span,
    ) -> ThrowRuling:
        filmed = None
        if field is None:
            filmed, tap_px = self._filmed(tap_px, at_s, span)
            field = filmed.field
        pipeline, slowed = Pipeline(field, tracker=filmed.tracker() if filmed else None), span.slowed
        times_s: list[float] = []

        def frames() -> Iterator[Frame]:
            read = self._counted(self._frames(span, at_s), "Following the ball", span, 0.6, 1)
            for frame in filmed.followed(read) if filmed else read:
                times_s.append(frame.time_s)
                yield Frame(span.true_s(frame.time_s), filmed.laid(frame) if filmed else frame.image)

        pipeline.warm_up()
        # Nobody moves during a throw, so a later tap holds for the frame before it.
        tapped_s = at_s if span.still_s is None else min(at_s, span.still_s)
        verdict = review_throw(pipeline, frames(), tap_px, offense, span.true_s(tapped_s))
        call = verdict.call
        if call.flight and slowed > 1 and not self._stated:
            call, slowed = _at_likeliest_pace(verdict, pipeline, slowed)
        if call.flight is None:
            return ThrowRuling(call, None, verdict.median_ms, verdict.p99_ms)
        flight = in_file_time(call.flight, span.since_s, slowed)
        still_s = next(time_s for time_s in times_s if time_s >= span_s(flight)[0])
        flight = moved(flight, filmed.to_frame(still_s)) if filmed else flight
        touch = flight.touches[call.flight.touches.index(call.touch)] if call.touch else None
        call = replace(call, flight=flight, touch=touch)
        return ThrowRuling(call, SeenThrow(flight, slowed, still_s), verdict.median_ms, verdict.p99_ms)

    def _filmed(
        self, tap_px: tuple[float, float], at_s: float, span: _Span
    ) -> tuple[FilmedField, tuple[float, float]]:
        """The field, and the tap in its picture."""
        frames = self._counted(self._frames(span, at_s), "Following the phone", span, 0.2, 0.35)
        if (shot := shot_round(frames, at_s, whole=True)) is None:
            raise Unanswerable(f"It has no frame at '{at_s:g}' seconds. Give a time before its end.")
        filmed = filmed_field(shot, np.array(tap_px), lambda: self._progress("Fitting the field", 0.45))
        to_field = np.linalg.inv(filmed.to_frame(shot.times_s[shot.tapped])).astype(float)
        x, y = transform(to_field, np.array(tap_px)).tolist()
        return filmed, (x, y)

    def _frames(self, span: _Span, tapped_s: float) -> Iterator[Frame]:
        frames, last_s = self._clip.frames(span.since_s, span.until_s), -math.inf
        for frame, step_s in with_steps(frames) if span.slowed > 1 else zip(frames, repeat(0.0)):
            step_s = WAITING_STEP_S if span.waits_at(frame.time_s) else step_s
            if frame.time_s - last_s >= step_s * span.slowed or last_s < tapped_s <= frame.time_s:
                last_s = frame.time_s
                yield frame

    def _counted(
        self, frames: Iterable[Frame], doing: str, span: _Span, low: float, high: float
    ) -> Iterator[Frame]:
        length_s = max(min(span.until_s, self._clip.length_s) - span.since_s, 0.1)
        for frame in frames:
            self._progress(doing, low + (high - low) * min((frame.time_s - span.since_s) / length_s, 1))
            yield frame


def _at_likeliest_pace(verdict: ThrowVerdict, pipeline: Pipeline, slowed: float) -> tuple[PassCall, float]:
    """The pace that gives the ball a usual speed. A call is certain only if it holds at each likely one."""
    flight, lens = verdict.call.flight, pipeline.tracker.lens
    assert flight and lens
    # Any one step is a tenth or more out, and the first is cut short by the release.
    speed_mm_s = median(abs(velocity(*pair)) for pair in pairwise(flight.streaks[1:5]))
    unusual = {pace: abs(math.log(speed_mm_s * pace / slowed / USUAL_MM_S)) for pace in PACES}
    best, *others = sorted(PACES, key=unusual.__getitem__)
    call, *rivals = (
        call_pass(
            quickened(flight, pace / slowed, lens, pipeline.field.size), verdict.offense, verdict.receiver
        )
        for pace in (best, *(pace for pace in others if unusual[pace] < math.log(LIKELY_TIMES)))
    )
    if call.certain and any(rival.end is not call.end or not rival.certain for rival in rivals):
        why = "the clip is in slow motion, and this call depends on how slow"
        call = replace(call, confidence=UNPROVEN, reason=f"{call.reason} {TOO_CLOSE}{why}.")
    return call, best
