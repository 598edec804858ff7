"""Whether a phone's clip showed all that could have happened to the carrier."""

import numpy as np

from controller.calls.doubts import Risk
from vision.lens import transform
from vision.registration.filmed_field import FilmedField
from vision.scene import Pose
from vision.spotting import measure

ROOM_MM = 8.0
"""Round his base. A defender who touched him would show by at least this much."""
AFTER_S = 0.15
"""A call this long before he left the view is in doubt too."""


class InView:
    """Owns the first moment at which the carrier was at the edge of the picture, or of the known paint."""

    def __init__(self, filmed: FilmedField) -> None:
        self._filmed = filmed
        self.risk: Risk | None = None

    def see(self, file_s: float, time_s: float, carrier: Pose | None) -> None:
        if self.risk or carrier is None or not carrier.seen:
            return
        field, known = self._filmed.field, self._filmed.known
        reach = measure.extent(carrier, field.base, 0)
        xs, ys = (reach.left - ROOM_MM, reach.right + ROOM_MM), (reach.top - ROOM_MM, reach.bottom + ROOM_MM)
        corners = field.to_pixels([(x, y) for x in xs for y in ys], field.base.height_mm)
        in_frame = transform(self._filmed.to_frame(file_s), corners)
        sizes = np.array([self._filmed.view.phone.size_px, self._filmed.view.size_px])
        beyond = [
            (known.far, known.far.mm - reach.top),
            (known.near, reach.bottom - known.near.mm),
            *(
                ()
                if self._filmed.numbered
                else ((known.left, known.left.mm - reach.left), (known.right, reach.right - known.right.mm))
            ),
        ]
        if not all(
            ((points > 0) & (points < size)).all()
            for points, size in zip((in_frame, corners), sizes, strict=True)
        ):
            self.risk = Risk("the carrier was at the edge of the picture", time_s - AFTER_S)
        elif any(mm > 0 and not edge.painted for edge, mm in beyond):
            self.risk = Risk(
                "the carrier ran where the picture does not show the field's lines", time_s - AFTER_S
            )
