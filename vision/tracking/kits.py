"""The colours that a figure wears. Team-mates look like each other."""

import math

import numpy as np

from vision.tracking.figure import Figure, Model
from vision.tracking.kernel import FrameView, dimming, drifted, kernel, project, shade_at

STEP = np.array([70.0, 22.0, 22.0])
"""Of the histogram: four bins of brightness, and of each colour difference."""


@kernel
def learn_kit(view: FrameView, base: Model, figure: Figure, brighten: float) -> None:
    """Add the colours round his chest and helmet that are neither his base's nor the field's."""
    counts, own = np.zeros((5, 5, 5)), figure.colour
    for k in range(160):
        height, radius, angle = 16.0 + 10 * (k % 2), 7 * math.sqrt((k + 0.5) / 160), 2.4 * k
        eu, ev = project(
            view.lens,
            figure.x + radius * math.cos(angle),
            figure.y + radius * math.sin(angle),
            base.height + height,
        )
        u, v = drifted(view, eu, ev)
        seen, field = (
            shade_at(view.image, u, v, dimming(view, u, v)),
            shade_at(view.empty, eu, ev, (1.0, 1.0, 1.0)),
        )
        off_base = off_field = 0.0
        for c in range(3):
            off_base, off_field = off_base + (seen[c] - own[c]) ** 2, off_field + (seen[c] - field[c]) ** 2
        weight = min(1.0, 0.15 + min(off_base, off_field) / 30**2)
        a = min(max(seen[0] * brighten / STEP[0], 0.0), 3.99)
        b = min(max(seen[1] * brighten / STEP[1] + 2, 0.0), 3.99)
        c_ = min(max(seen[2] * brighten / STEP[2] + 2, 0.0), 3.99)
        for corner in range(8):
            i, j, m = int(a) + corner % 2, int(b) + corner // 2 % 2, int(c_) + corner // 4
            counts[i, j, m] += weight * (1 - abs(a - i)) * (1 - abs(b - j)) * (1 - abs(c_ - m))
    flat, rate = counts.ravel() / counts.sum(), 0.3 if figure.kit.sum() else 1.0
    for k in range(len(flat)):
        figure.kit[k] += rate * (flat[k] - figure.kit[k])
