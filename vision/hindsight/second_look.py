"""Measures the poses of a recording again, with time to spare and with the frames on both sides to help."""

import math
from collections.abc import Mapping
from dataclasses import replace

import numpy as np

from vision.events import SLIGHT
from vision.field import Field
from vision.hindsight.recording import EVERY_S, Canvas, Patch, Recording
from vision.hindsight.retrace import Retracer
from vision.hindsight.tracks import tracks_of
from vision.lens import Floats
from vision.pose_table import Poses
from vision.sizes import BaseSize
from vision.spotting.contacts import opposed
from vision.spotting.falls import FLAT
from vision.spotting.measure import gaps_to
from vision.spotting.window import Window
from vision.tracking.figure import Model
from vision.tracking.finder import Finder, Found
from vision.tracking.recognition import LEANING

CLOSE_MM, BLOCKING_MM = 5.0, 3.0
"""A figure this near the carrier is measured again, and so is one this near to an opponent who is."""
ADRIFT_MM = 8.0
"""How much further off a figure may seem while he is unsteady or hidden."""
BEFORE_S, AFTER_S = 0.3, 0.75
"""Round such a moment: long enough for the approach, and for a fall that follows."""
MOST_READINGS = 900
"""Of one figure in one frame. Those who came nearest have them first."""
SEARCH_PX, MOST_SEARCHES, LEAST_SURENESS = 104, 30, 0.3
"""The finder searches a square round the carrier in some frames, for figures that no track explains."""
EXPLAINED_MM = 5.0


class SecondLook:
    """Owns the finder and the picture that second looks use, apart from the live pass's own."""

    def __init__(self, field: Field) -> None:
        self._field, self._canvas = field, Canvas()
        self._finder: Finder | None = None

    def measure_again(self, recording: Recording) -> Window:
        """The recording's own poses are left as they are."""
        live, base = recording.poses.window(), recording.base
        window = replace(live, poses=live.poses.copy())
        patches = {k: recording.patches[t] for k, t in enumerate(live.times_s) if t in recording.patches}
        if base is None or not patches:
            return window
        found = self._search(live, patches, base)
        hints = {
            k: [np.array([one.x, one.y, one.heading]) for one in seen if one.lean < LEANING]
            for k, seen in _unexplained(found, live.poses).items()
        }
        retracer, left = Retracer(live.poses, patches, base, recording.margin_mm, self._canvas), MOST_READINGS
        nearness = _nearness(live, {patch.carrier for patch in patches.values()})
        for column in np.argsort(nearness.min(0)).tolist():
            moments_s = live.times_s[nearness[:, column] < math.inf]
            for track in tracks_of(live, column) if len(moments_s) else ():
                late_s = track.times[:, None] - moments_s
                wanted = ((late_s > -BEFORE_S) & (late_s < AFTER_S)).any(1)
                rows = np.flatnonzero(wanted & np.isin(track.frames, list(patches)))[:left].tolist()
                retracer.retrace(track, rows, hints)
                track.write_to(window)
                left -= len(rows)
        return replace(window, detections=_unexplained(found, window.poses))

    def _search(self, live: Window, patches: Mapping[int, Patch], base: Model) -> dict[int, list[Found]]:
        usual = BaseSize(2 * base.half_length, 2 * base.half_width, base.height)
        finder = self._finder = self._finder or Finder(usual, not self._field.measured)
        finder.base = usual
        chosen: list[int] = []
        for k in reversed(list(patches)):
            if not chosen or live.times_s[chosen[-1]] - live.times_s[k] > 0.95 * EVERY_S:
                chosen.append(k)
        found = {}
        for k in chosen[:: math.ceil(len(chosen) / MOST_SEARCHES)]:
            mine, view = live.poses[k, patches[k].carrier], self._canvas.view_of(patches[k])
            seen = finder.find(view, mine["x"], mine["y"], SEARCH_PX, base.brighten)
            found[k] = [one for one in seen if one.sureness > LEAST_SURENESS]
        return found


def _unexplained(found: Mapping[int, list[Found]], poses: Poses) -> dict[int, list[Found]]:
    """Of each frame's detections, those that are at no pose which the picture bears out."""
    left = {}
    for k, detections in found.items():
        sound = poses[k][poses[k]["seen"] & (poses[k]["flat"] > FLAT)]
        xs, ys = sound["x"], sound["y"]
        left[k] = [one for one in detections if (np.hypot(xs - one.x, ys - one.y) > EXPLAINED_MM).all()]
    return left


def _nearness(window: Window, carriers: set[int]) -> Floats:
    """How much each pose bears on the call, as a gap: least for a carrier, and infinite for most."""
    poses = window.poses
    nearness, leeway_mm = np.full(poses.shape, math.inf), ADRIFT_MM * ~(poses["seen"] & poses["steady"])
    for carrier in carriers:
        gaps, rivals = gaps_to(poses, carrier, CLOSE_MM + ADRIFT_MM), opposed(window, carrier) > SLIGHT
        close = gaps < CLOSE_MM + leeway_mm
        nearness = np.minimum(nearness, np.where(close, np.where(rivals, gaps, 2 * CLOSE_MM), math.inf))
        for rival in np.flatnonzero(rivals & (gaps < BLOCKING_MM).any(0)).tolist():
            blocking = gaps_to(poses, rival, BLOCKING_MM + ADRIFT_MM) < BLOCKING_MM + leeway_mm
            blocking &= gaps[:, rival, None] < BLOCKING_MM
            nearness = np.minimum(nearness, np.where(blocking, gaps[:, rival, None] + BLOCKING_MM, math.inf))
    nearness[:, list(carriers)] = -math.inf
    return nearness
