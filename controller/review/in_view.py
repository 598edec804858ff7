"""Whether a phone's clip showed all that could have happened to the carrier."""

import math

import numpy as np

from controller.calls.doubts import EVEN, Risk
from vision.lens import transform
from vision.registration.filmed_field import FilmedField
from vision.scene import Pose
from vision.spotting import measure

ROOM_MM = 8.0
"""Round his base. A defender who touched him would show by at least this much."""
AFTER_S = 0.15
"""A call this long before he left the view is in doubt too."""
SHORT_MM = 2.0
POORLY_EXPLAINED = 0.7
UNSEEN_LINES = "the carrier ran where the picture does not show the field's lines"


class InView:
    """Owns the first moments at which the carrier was at the edge of the picture, or of the known paint."""

    def __init__(self, filmed: FilmedField) -> None:
        self._filmed = filmed
        self._risks: dict[str, Risk] = {}
        if filmed.explained < POORLY_EXPLAINED:
            self._note("the yard lines do not lie as a field's should", -math.inf, EVEN)

    def see(self, file_s: float, time_s: float, carrier: Pose | None) -> None:
        if carrier is None or not carrier.seen:
            return
        field, known = self._filmed.field, self._filmed.known
        reach = measure.extent(carrier, field.base, 0)
        xs, ys = (reach.left - ROOM_MM, reach.right + ROOM_MM), (reach.top - ROOM_MM, reach.bottom + ROOM_MM)
        corners = field.to_pixels([(x, y) for x in xs for y in ys], field.base.height_mm)
        in_frame = transform(self._filmed.to_frame(file_s), corners)
        sizes = np.array([self._filmed.view.phone.size_px, self._filmed.view.size_px])
        if not all(
            ((points > 0) & (points < size)).all()
            for points, size in zip((in_frame, corners), sizes, strict=True)
        ):
            self._note("the carrier was at the edge of the picture", time_s, EVEN)
        beyond = [(known.far, known.far.mm - reach.top), (known.near, reach.bottom - known.near.mm)]
        # Numerals say how far off the goal lines are, so he is safe short of where those should be.
        for edge, goal_mm, front_mm, way in (
            (known.left, 0.0, reach.left, -1),
            (known.right, field.size.length_mm, reach.right, 1),
        ):
            safe_mm = goal_mm - way * SHORT_MM if self._filmed.numbered else edge.mm
            beyond.append((edge, way * (front_mm - safe_mm)))
        for edge in (edge for edge, mm in beyond if mm > 0 and edge.doubt):
            why = "the goal line is not plain" if edge.painted else UNSEEN_LINES
            self._note(why, time_s, edge.doubt)

    @property
    def risks(self) -> list[Risk]:
        return list(self._risks.values())

    def _note(self, why: str, time_s: float, chance: float) -> None:
        self._risks.setdefault(why, Risk(why, time_s - AFTER_S, chance))
