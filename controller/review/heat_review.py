"""A heat that a phone filmed: when the board ran, and how fast each figure went. It needs no field."""

import math
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from statistics import median

import numpy as np

from common.errors import BadInput
from controller.board.speed.pace import SPIN_UP_S, Heat, Stopwatch
from controller.board.speed.runs import Runs
from controller.review.clip_review import Unanswerable
from controller.review.clip_ruling import Progress
from vision.clip import Clip
from vision.frames import Frame
from vision.lens import Floats, transform
from vision.registration.advice import Unmeasurable
from vision.registration.filmed_field import FilmedField, filmed_field
from vision.registration.following import Shot, shot_round
from vision.scene import Pose, Scene
from vision.slow_motion import Timing

STEP_S = 0.2
"""Speeds over this long tell whether the board runs."""
SURVEY_EVERY_S = 0.8
"""Figures run into the picture, and a clip can wait for a search of all of it."""
STILL_MM_S = 6.0
RUNNING_SHARE = 0.3
"""Of the figures' best pace in the clip. Under this the board is off, or is slowing down."""
STANDING_SHARE = 0.2
"""Of the others' pace."""
SLOWEST_YD_S = 4.5
"""Boards are played faster than this, and a clip that is slowed four times seldom shows more."""
MOST_SHOTS = 4
"""Stretches of motion that are tried, since hands may line the figures up first."""
NOBODY_RAN = (
    "No figure in it runs clear of the others for long enough to be timed. Spread the figures out, and "
    "film two or three seconds of them running."
)


class MaybeSlowed(Unanswerable):
    """The figures are so slow that the clip may be in slow motion, and its tags do not say."""


def review_heat(clip: Clip, slowed: float | None = None, progress: Progress = lambda *_: None) -> Runs:
    """The first run of the board in which a figure can be timed. The default `slowed` is the file's tag."""
    stated, since_s = slowed or clip.slowed, 0.0
    refusal: BadInput = Unanswerable(NOBODY_RAN)
    for _ in range(MOST_SHOTS):
        progress("Finding the run", 0.05)
        shot = shot_round(clip.frames(since_s), since_s)
        if shot is None or shot.times_s[-1] <= since_s:
            break
        try:
            runs = _runs_in(clip, shot, stated or 1.0, progress) if shot.moved else None
        except Unmeasurable as advice:  # The phone may not have been in place yet.
            runs, refusal = None, advice
        if runs:
            if not stated and runs.yd_s < SLOWEST_YD_S:
                raise MaybeSlowed(
                    f"The figures move at only {runs.yd_s:.1f} yd/s, so it may be in slow motion."
                )
            return runs
        since_s = shot.times_s[-1]
    raise refusal


def _runs_in(clip: Clip, shot: Shot, slowed: float, progress: Progress) -> Runs | None:
    middle_px = np.array([clip.width, clip.height]) / 2
    filmed = filmed_field(shot, middle_px, partial(progress, "Fitting the field", 0.3))
    tracker, scenes, file_s = filmed.tracker(), [], {}
    first_s, last_s = shot.times_s[0], shot.times_s[-1]
    surveyed_s = first_s / slowed
    for frame in Timing(slowed=(slowed,)).thinned(filmed.followed(clip.frames(first_s, last_s))):
        progress("Following the figures", 0.5 + 0.5 * (frame.time_s - first_s) / (last_s - first_s))
        if frame.time_s / slowed - surveyed_s >= SURVEY_EVERY_S:
            surveyed_s = frame.time_s / slowed
            tracker.find_again()
        scene = tracker.see(Frame(frame.time_s / slowed, filmed.laid(frame)))
        found = (pose for pose in scene.poses if pose.seen)
        poses = (replace(pose, seen=_can_be_timed(pose, filmed, frame.time_s)) for pose in found)
        scenes.append(replace(scene, poses=tuple(poses)))
        file_s[scene.time_s] = frame.time_s
    running = while_running(scenes)
    heat = timed(running, Stopwatch(filmed.field.size, filmed.field.base))
    if heat.yd_s is None:
        return None
    start = next(clip.frames(file_s[running[0].time_s]))
    return Runs.of(heat, start.image, partial(_to_pixels, filmed, start.time_s))


def while_running(scenes: Sequence[Scene]) -> Sequence[Scene]:
    """The longest stretch in which the figures move with no hand among them."""
    paces = np.array([_pace(speeds) for speeds in _steps_mm_s(scenes)])
    # The third best, since a track may jump.
    running = paces > max(RUNNING_SHARE * min(np.sort(paces)[-3:], default=0), STILL_MM_S)
    edges = np.flatnonzero(np.diff(np.concatenate([[False], running, [False]]))).reshape(-1, 2)
    if not len(edges):
        return ()
    first, end = edges[np.diff(edges).argmax()]
    # The steps are centred, so the stretch reaches a little beyond the board's stop.
    stop_s = scenes[end - 1].time_s - STEP_S * (end < len(scenes))
    return [scene for scene in scenes[first:end] if scene.time_s <= stop_s]


def timed(running: Sequence[Scene], stopwatch: Stopwatch) -> Heat:
    """Whoever stands while the others run is not timed: he is held, or he is the field's art.

    A clip only guesses the empty field, so a logo can pass for figures. One who has never moved is taken for
    that, and hinders nobody.
    """
    steps = _steps_mm_s(running)
    paces = [_pace(speeds) for speeds in steps if speeds]
    standing_mm_s, has_moved = STANDING_SHARE * median(paces or [0]), set[int]()
    for scene, speeds in zip(running, steps, strict=True):
        standing = {player for player, mm_s in speeds.items() if mm_s < standing_mm_s}
        has_moved |= {player for player, mm_s in speeds.items() if mm_s >= standing_mm_s}
        real = (pose for pose in scene.poses if pose.player in has_moved)
        poses = tuple(replace(pose, seen=pose.seen and pose.player not in standing) for pose in real)
        stopwatch.see(replace(scene, poses=poses), timing=scene.time_s - running[0].time_s >= SPIN_UP_S)
    return stopwatch.heat()


def _steps_mm_s(scenes: Sequence[Scene]) -> list[dict[int, float]]:
    """For each scene, each figure's speed over the `STEP_S` round it. Nobody has one under a hand."""
    times_s, steps = np.array([scene.time_s for scene in scenes]), []
    reach_s = 1.02 * max(STEP_S / 2, median(np.diff(times_s).tolist() or [0]))  # A slowed file may be sparse.
    for first, end in np.searchsorted(times_s, times_s[:, None] + np.array([-reach_s, reach_s])):
        before, after = scenes[first], scenes[end - 1]
        usable = after is not before and not (before.hands or after.hands)
        was = {pose.player: (pose.x_mm, pose.y_mm) for pose in before.poses if usable}
        now = {pose.player: (pose.x_mm, pose.y_mm) for pose in after.poses if pose.player in was}
        step_s = after.time_s - before.time_s
        steps.append({player: math.dist(place, was[player]) / step_s for player, place in now.items()})
    return steps


def _pace(speeds: dict[int, float]) -> float:
    """Of those who move at all."""
    return median([mm_s for mm_s in speeds.values() if mm_s > STILL_MM_S] or [0.0])


def _can_be_timed(pose: Pose, filmed: FilmedField, time_s: float) -> bool:
    """He is wholly in the picture, and not past the last yard line, where the rim may hold him unseen."""
    field, known = filmed.field, filmed.known
    reach_mm = field.base.length_mm / 2 * np.array([(-1, -1), (-1, 1), (1, -1), (1, 1)])
    corners_mm = reach_mm + np.array([pose.x_mm, pose.y_mm])
    laid_px = field.to_pixels(corners_mm, field.base.height_mm)
    views = (
        (laid_px, filmed.view.size_px),
        (_to_pixels(filmed, time_s, corners_mm), filmed.view.phone.size_px),
    )
    in_view = all(((points > 0) & (points < size)).all() for points, size in views)
    end_zone_mm = field.size.end_zone_mm
    return pose.steady and in_view and known.left.mm - end_zone_mm < pose.x_mm < known.right.mm + end_zone_mm


def _to_pixels(filmed: FilmedField, time_s: float, points_mm: Floats) -> Floats:
    """At the height of a base's top, in the frame at that time."""
    return transform(filmed.to_frame(time_s), filmed.field.to_pixels(points_mm, filmed.field.base.height_mm))
