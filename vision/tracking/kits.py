"""Telling the teams apart. The finder judges each jersey alone; team-mates also look like each other."""

import math

import numpy as np

from vision.lens import Floats
from vision.tracking.figure import STANDING, TOLD, Figure, Figures, Model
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


def _bias(kits: Floats, odds: Floats) -> float:
    """Big white numbers can make a dark team look whitish. More than one team's worth must be two teams."""
    if len(odds) < 14:
        return 0.0
    spread = kits - kits.mean(0)
    along = np.linalg.eigh(spread @ spread.T)[1][:, -1]
    side = along > 0
    if min(side.sum(), (~side).sum()) < len(odds) / 4:
        return 0.0
    darker, whiter = sorted(float(odds[part].mean()) for part in (side, ~side))
    if whiter - darker < 0.7 or darker > 2.5 or whiter < -2.5:
        return 0.0
    return (darker + whiter) / 2


def sort_teams(figures: Figures) -> None:
    """Set each figure's odds of a white jersey from the finder's view of him and of those like him."""
    alone = figures["white_alone"]
    told, known = np.abs(alone) >= TOLD, figures["kit"].any(1) & (figures["state"] == STANDING)
    odds, voters = alone.copy(), known & ~told
    if voters.sum() >= 6:
        kits = np.sqrt(figures["kit"][voters])
        likeness, own = kits @ kits.T, alone[voters].clip(-4, 4)
        np.fill_diagonal(likeness, 0)
        # Each figure hears the few most like him, so that linemen in one pose need not match the runners.
        nearest = np.sort(likeness, axis=1)[:, -min(6, len(kits) // 3)]
        weights = np.where(likeness >= nearest[:, None], np.exp((likeness - 1) * 8), 0)
        weights /= weights.sum(1, keepdims=True) + 0.15
        belief = own = own - _bias(kits, own)
        for _ in range(4):
            belief = 0.8 * own + 4 * weights @ np.tanh(belief / 2)
        odds[voters] = belief
    # Twelve against ten is more often a misread jersey than a coach's mistake, so the weakest is not sure.
    extra = int((odds > 0).sum()) - 11
    if len(odds) == 22 and abs(extra) in (1, 2):
        weakest = np.where(odds * extra > 0, np.abs(odds), np.inf).argsort()[: abs(extra)]
        odds[weakest] *= np.where(np.abs(odds[weakest]) < 5, 0.19, 1)
    figures["white"] = np.where(known | told | (figures["white"] == 0), odds, figures["white"])
