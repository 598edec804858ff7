"""Plays on harsh simulated rigs, put through `review` and held against their truth."""

import math
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import chain, combinations

import numpy as np

from buzzref.simulated.rig import calibration_of
from controller.calls.call import Call, Kind
from controller.pipeline import Pipeline
from controller.review.clip_review import ClipQuestion, Unanswerable, review
from simulator.footage import STILL_S, film
from simulator.harsh import HarshRig, harsh_design, nth_close_play
from simulator.harsh.whole_plays import nth_whole_play
from simulator.mishaps import Mishap, any_mishap
from simulator.outlines import parting, placed
from simulator.plays.rehearsal import StagedPlay
from simulator.truth import Truth
from vision.events import Fall
from vision.field import Field
from vision.frames import Frame
from vision.scene import Pose, Scene
from vision.spotting import measure

PLAYS_EACH = 5
SPOT_YD, SAME_RESULT_S = 0.5, 0.7
"""In a whole play, the true call at a spot this near is right, if it is timed within that."""
EITHER_S = (0.04, 0.1)
"""How early and how late a tackle may be timed, round a span in which a referee could rule either way."""
WHISTLE_S = 0.3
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
    mishap: Mishap | None
    falls: list[tuple[tuple[float, ...], bool]]
    """The signs of each possible fall, and whether he fell."""
    gaps: list[tuple[float, float]]
    """The error and the stated sigma of the live pass's close gaps."""

    @property
    def verdict(self) -> str:
        if self.false_whistle or (self.call and self.call.certain and not self.right):
            return "wrong"
        return "right" if self.call and self.call.certain else "referred"


def called_plays(
    seed: int, plays: int = PLAYS_EACH, whole: bool = False, every: int = 0
) -> Iterator[CalledPlay]:
    """Close plays or whole ones, on one rig. With `every`, one play in so many has a mishap."""
    rig = HarshRig(harsh_design(seed))
    field = calibration_of(rig)()
    for number in range(seed * plays, (seed + 1) * plays):
        situation, play = (nth_whole_play if whole else nth_close_play)(rig.design, number)
        mishap = mishap_in(rig, play, number // every) if every and number % every == 0 else None
        name = f"rig {seed}, play {number}, {situation}" + (f", {mishap.kind}" if mishap else "")
        yield called_play(name, rig, field, play, mishap, whole)


def mishap_in(rig: HarshRig, play: StagedPlay, seed: int) -> Mishap:
    """Half come just before the event. What covers a part of the picture comes where the carrier then is."""
    rng, end_s = np.random.default_rng([seed, 44]), play.truth.time_s or play.run_s
    ran_s = max(end_s - rng.uniform(0, 0.3 if rng.random() < 0.5 else end_s), 0)
    rig.set_up(play)
    rig.table.advance(ran_s, play.level)
    mishap = any_mishap(seed, STILL_S + ran_s, rig.camera.tap(play.carrier))
    if mishap.kind == "cut":  # A clip whose end is cut off is only a shorter play.
        mishap.lasts_s = max(min(mishap.lasts_s, play.run_s - ran_s - 0.15), 0.01)
    return mishap


def called_play(
    name: str, rig: HarshRig, field: Field, play: StagedPlay, mishap: Mishap | None, whole: bool
) -> CalledPlay:
    frames = film(rig, play)
    first = next(frames)
    question = ClipQuestion(rig.camera.tap(play.carrier), play.offense, play.toward)
    true: dict[float, tuple[Pose, ...]] = {}
    tracked: dict[float, Scene] = {}
    gaps: list[tuple[float, float]] = []

    def timed() -> Iterator[Frame]:
        for frame in chain([first], frames):
            frame = replace(frame, time_s=frame.time_s - first.time_s)
            true[frame.time_s] = rig.camera.true_poses
            yield from filter(None, [mishap.spoil(frame) if mishap else frame])

    def note(frame: Frame, scene: Scene) -> None:
        tracked[frame.time_s] = scene
        if len(tracked) % 4 == 0 and mishap is None:
            gaps.extend(_gap_errors(rig, scene))

    try:
        verdict = review(Pipeline(field), timed(), question, note)
    except Unanswerable:
        return CalledPlay(name, rig.truth, None, False, False, mishap, [], [])
    call, truth = _uncut(verdict.call, mishap), rig.truth.timed_from(first.time_s)
    path = [
        (time_s, pose.x_mm) for time_s, poses in true.items() for pose in poses if pose.player == play.carrier
    ]
    either_s = truth.either_s if whole else ()
    right = _right(call, truth, np.array(path), field.size.yard_mm, whole)
    right |= call.kind is Kind.TACKLE and _within(call.time_s, either_s)
    too_soon = truth.time_s is None or (call.called_s or 0) < truth.time_s - truth.leeway_s[0]
    false_whistle = call.called_s is not None and too_soon and not _within(call.called_s, either_s, WHISTLE_S)
    possible = [] if mishap else [fall for found in verdict.findings for fall in found.events.falls]
    falls = [(fall.signs, _fell(fall, tracked[fall.time_s], true)) for fall in possible]
    return CalledPlay(name, truth, call, right, false_whistle, mishap, falls, gaps)


def _uncut(call: Call, mishap: Mishap | None) -> Call:
    """With its times as they were before frames were cut out."""
    if mishap is None or mishap.kind != "cut":
        return call
    time_s, called_s = (
        t and t + mishap.lasts_s * (t >= mishap.start_s) for t in (call.time_s, call.called_s)
    )
    return replace(call, time_s=time_s, called_s=called_s)


def _within(time_s: float | None, spans: tuple[tuple[float, float], ...], later_s: float = 0.0) -> bool:
    early_s, late_s = EITHER_S
    return time_s is not None and any(a - early_s <= time_s <= b + late_s + later_s for a, b in spans)


def _right(call: Call, truth: Truth, path: np.ndarray, yard_mm: float, whole: bool) -> bool:
    """`path` has the carrier's true time and x in each frame."""
    if truth.time_s is None or truth.spot_yd is None or call.time_s is None or call.spot_yd is None:
        return call.kind is truth.kind and truth.time_s is None
    early_s, late_s = truth.leeway_s
    off_s, off_yd = call.time_s - truth.time_s, call.spot_yd - truth.spot_yd
    then_mm, truly_mm = np.interp([call.time_s, truth.time_s], *path.T)
    on_time = -early_s <= off_s <= late_s and abs(off_yd - (then_mm - truly_mm) / yard_mm) <= SPOT_YD
    same_result = whole and abs(off_yd) <= SPOT_YD and abs(off_s) <= SAME_RESULT_S
    return call.kind is truth.kind and bool(on_time or same_result)


def _nearest(poses: tuple[Pose, ...], x_mm: float, y_mm: float) -> Pose:
    return min(poses, key=lambda pose: math.hypot(pose.x_mm - x_mm, pose.y_mm - y_mm))


def _fell(fall: Fall, scene: Scene, true: dict[float, tuple[Pose, ...]]) -> bool:
    stood = next(pose for pose in scene.poses if pose.player == fall.player)
    him = _nearest(true[fall.time_s], stood.x_mm, stood.y_mm)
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
        near = math.hypot(one.x_mm - other.x_mm, one.y_mm - other.y_mm) < 2 * rig.design.base.length_mm
        if near and one.jersey != other.jersey and (real_mm := parting(its, theirs)[0]) < GAPS_UNDER_MM:
            gap = measure.between(one, other, rig.design.base)
            yield gap.mm - real_mm, gap.sigma_mm
