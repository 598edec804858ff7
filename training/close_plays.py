"""Close plays on harsh simulated rigs, put through `review` and held against their truth."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, combinations

import numpy as np

from buzzref.simulated.rig import calibration_of
from controller.calls.call import Call
from controller.pipeline import Pipeline
from controller.review.clip_review import ClipQuestion, Unanswerable, review
from simulator.footage import film
from simulator.harsh import HarshRig, harsh_design, nth_close_play
from simulator.outlines import parting, placed
from simulator.plays.rehearsal import StagedPlay
from simulator.truth import Truth
from vision.field import Field
from vision.frames import Frame
from vision.hindsight.recording import Recording
from vision.hindsight.second_look import SecondLook
from vision.scene import Pose, Scene
from vision.sightings import PossibleFall, Retrospect
from vision.spotting import measure

PLAYS_EACH = 5
SPOT_YD = 0.5
GAPS_UNDER_MM = 5.0


@dataclass(frozen=True)
class CalledPlay:
    """One play, as it was called and as it was."""

    name: str
    truth: Truth
    call: Call | None
    """None where the review was refused."""
    right: bool
    """In kind, time and spot, whether or not it was certain."""
    false_whistle: bool
    falls: list[tuple[tuple[float, ...], bool]]
    """The signs of each possible fall, and whether he fell."""
    gaps: list[tuple[float, float]]
    """The error and the stated sigma of the live pass's close gaps."""

    @property
    def verdict(self) -> str:
        if self.false_whistle or (self.call and self.call.certain and not self.right):
            return "wrong"
        return "right" if self.call and self.call.certain else "referred"


class _KeptLook(SecondLook):
    """Keeps what it found."""

    found = Retrospect(())

    def over(self, recording: Recording) -> Retrospect:
        self.found = super().over(recording)
        return self.found


def outcomes(seed: int, plays: int = PLAYS_EACH) -> Iterator[CalledPlay]:
    rig = HarshRig(harsh_design(seed))
    field = calibration_of(rig)()
    for number in range(seed * plays, (seed + 1) * plays):
        situation, play = nth_close_play(rig.design, number)
        yield _outcome(f"rig {seed}, play {number}, {situation}", rig, field, play)


def _outcome(name: str, rig: HarshRig, field: Field, play: StagedPlay) -> CalledPlay:
    frames, look = film(rig, play), _KeptLook(field)
    first = next(frames)
    question = ClipQuestion(rig.camera.tap(play.carrier), play.offense, play.toward)
    true: dict[float, tuple[Pose, ...]] = {}
    gaps: list[tuple[float, float]] = []

    def note(frame: Frame, scene: Scene) -> None:
        true[frame.time_s] = rig.camera.true_poses
        if len(true) % 4 == 0:
            gaps.extend(_gap_errors(rig, scene))

    timed = (replace(frame, time_s=frame.time_s - first.time_s) for frame in chain([first], frames))
    try:
        call = review(Pipeline(field, second_look=look), timed, question, note).call
    except Unanswerable:
        return CalledPlay(name, rig.truth, None, False, False, [], [])
    truth = rig.truth
    truth = truth if truth.time_s is None else replace(truth, time_s=truth.time_s - first.time_s)
    too_soon = truth.time_s is None or (call.called_s or 0) < truth.time_s - truth.leeway_s[0]
    path = [(time_s, pose) for time_s, poses in true.items() for pose in poses if pose.player == play.carrier]
    right = _right(call, truth, path, field.size.yard_mm)
    falls = [(fall.signs, _fell(fall, true)) for fall in look.found.falls]
    return CalledPlay(name, truth, call, right, call.called_s is not None and too_soon, falls, gaps)


def _right(call: Call, truth: Truth, path: list[tuple[float, Pose]], yard_mm: float) -> bool:
    if truth.time_s is None or truth.spot_yd is None or call.time_s is None or call.spot_yd is None:
        return call.kind is truth.kind and truth.time_s is None
    early_s, late_s = truth.leeway_s
    moved_mm = measure.pose_at(path, call.time_s).x_mm - measure.pose_at(path, truth.time_s).x_mm
    on_spot = abs(call.spot_yd - truth.spot_yd - moved_mm / yard_mm) <= SPOT_YD
    return call.kind is truth.kind and -early_s <= call.time_s - truth.time_s <= late_s and on_spot


def _nearest(poses: tuple[Pose, ...], x_mm: float, y_mm: float) -> Pose:
    return min(poses, key=lambda pose: math.hypot(pose.x_mm - x_mm, pose.y_mm - y_mm))


def _fell(possible: PossibleFall, true: dict[float, tuple[Pose, ...]]) -> bool:
    stood, then = possible.fall.extent, true[possible.fall.time_s]
    him = _nearest(then, (stood.left + stood.right) / 2, (stood.top + stood.bottom) / 2)
    return any(pose.player == him.player and not pose.upright for pose in true[max(true)])


def _gap_errors(rig: HarshRig, scene: Scene) -> Iterator[tuple[float, float]]:
    true = rig.camera.true_poses
    # The table has run on past the middle of the exposure, so outlines are placed from the frame's own truth.
    state = np.array([(pose.x_mm, pose.y_mm, math.radians(pose.heading_deg), 0) for pose in true])
    outlines, matched = placed(rig.table.bases, state), []
    for pose in scene.poses:
        real = _nearest(true, pose.x_mm, pose.y_mm)
        plain = pose.seen and pose.steady and pose.upright and real.upright
        if plain and math.hypot(real.x_mm - pose.x_mm, real.y_mm - pose.y_mm) < GAPS_UNDER_MM:
            matched.append((pose, outlines[rig.table.index[real.player]]))
    for (one, its), (other, theirs) in combinations(matched, 2):
        if one.jersey != other.jersey and (real_mm := parting(its, theirs)[0]) < GAPS_UNDER_MM:
            gap = measure.between(one, other, rig.design.base).gap
            yield gap.mm - real_mm, gap.sigma_mm
