"""Fits a phone's place, aim and focal length to the paint that was labelled in several of its frames."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray
from scipy.ndimage import gaussian_filter1d
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from vision.frames import Image
from vision.lens import Floats
from vision.paint import layout
from vision.paint.labels import Labels, PaintLabeller, Ridges
from vision.peaks import peaks_of
from vision.registration import advice
from vision.registration.advice import Unmeasurable
from vision.registration.phone import USUAL_FOCAL, Phone
from vision.registration.yard_lines import LEAST_LINES, STEP_MM, first_guesses

ZOOMS = (1.0, 0.5, 2.0)
FOCAL_SLACK = 0.3
"""Of its logarithm: one sigma. Seen square on, the paint cannot tell a focal length."""
SAG_MM, SAG_OVER_MM = 3.0, np.array([450.0, 220.0])
"""A field may sink by about this much, over these distances along and across it."""
ON_LINE_MM = 1.5
LEAST_EXPLAINED, WELL_EXPLAINED = 0.55, 0.8
"""The share of the labelled yard lines that lies on the fitted ones."""
LEAST_LINE_MM, LEAST_ROW_MM = 25.0, 40.0
_POINTS = 700
_ALIKE = 15
"""Points on the lines err together: this many count as one."""


@dataclass(frozen=True)
class PaintFit:
    """A camera, and how well it explains the paint. Millimetres are the phone's."""

    phone: Phone
    labels: list[Labels]
    """Of each frame, moved to the first one's pixels."""
    lines_mm: Floats
    """The labelled points that lie on its yard lines."""
    explained: float

    def scaled(self, times: float) -> "PaintFit":
        """Over a field that is so much larger."""
        return replace(self, phone=self.phone.scaled(times), lines_mm=self.lines_mm * times)

    def squared(self, near_px: Floats) -> "PaintFit":
        """Where the field is not flat, the camera is then the one that suits it round `near_px`."""
        labels, lines = self.labels, _pooled(self.labels, layout.YARD_LINE)
        rows = _pooled(labels, layout.HASH_ROW, layout.SIDELINE)
        phone = _squared(self.phone, lines, rows, labels, near_px)
        explained = max(self.explained, _explained(phone, lines, len(labels)))
        return PaintFit(phone, labels, _lines_mm(phone, lines), explained)


def fit_to_lines(frames: Sequence[tuple[Image, Floats]]) -> PaintFit:
    """To the yard lines alone. Each frame comes with the homography to its pixels from the first one's."""
    labeller, size_px = PaintLabeller(), (frames[0][0].shape[1], frames[0][0].shape[0])
    best: tuple[float, Phone, list[Labels]] | None = None
    for zoom in ZOOMS:
        labels = [
            labeller.label(image, zoom).moved(np.linalg.inv(move).astype(float)) for image, move in frames
        ]
        lines = _pooled(labels, layout.YARD_LINE)
        # Any one frame may be blurred or covered, so the two that show most each make guesses.
        fullest = sorted((one.ridges(layout.YARD_LINE) for one in labels), key=len)[-2:]
        for guess in (one for ridges in fullest for one in first_guesses(ridges, size_px)):
            phone = _settled(guess, lines, labels[0].cell_px)
            if (explained := _explained(phone, lines, len(labels))) > (best[0] if best else LEAST_EXPLAINED):
                best = explained, phone, labels
            if explained > WELL_EXPLAINED:
                break
        if best and best[0] > WELL_EXPLAINED:
            break
    if best is None:
        raise Unmeasurable(advice.NO_LINES)
    explained, phone, labels = best
    return PaintFit(phone, labels, _lines_mm(phone, _pooled(labels, layout.YARD_LINE)), explained)


def _lines_mm(phone: Phone, lines: Ridges) -> Floats:
    return phone.to_field(lines.points[_on_lines(phone, lines, 2 * ON_LINE_MM)])


def _pooled(labels: Sequence[Labels], *kinds: int) -> Ridges:
    return Ridges.joined([one.ridges(kind) for one in labels for kind in kinds])


def _off_line_mm(x_mm: Floats) -> Floats:
    return (x_mm + STEP_MM / 2) % STEP_MM - STEP_MM / 2


def _placed(phone: Phone, ridges: Ridges) -> tuple[Floats, Floats, NDArray[np.bool_]]:
    """Where each point is on the field, its line's direction there, and whether it is near enough to tell."""
    mm = phone.to_field(ridges.points)
    ahead = np.column_stack([ridges.points, np.ones(len(ridges))]) @ np.linalg.inv(phone.ground)[2] > 0
    near = np.hypot(mm[:, 0] - phone.x_mm, mm[:, 1]) < 4 * phone.height_mm
    return mm, phone.to_field(ridges.along) - mm, ahead & near


def _on_lines(phone: Phone, lines: Ridges, slack_mm: float) -> NDArray[np.bool_]:
    mm, way, near = _placed(phone, lines)
    return near & (np.abs(_off_line_mm(mm[:, 0])) < slack_mm) & (np.abs(way[:, 0]) < 0.3 * np.abs(way[:, 1]))


def _explained(phone: Phone, lines: Ridges, frames: int) -> float:
    """A fit with too few lines explains nothing, nor does one that puts lines between the painted ones."""
    on = _on_lines(phone, lines, ON_LINE_MM)
    x_mm, y_mm = phone.to_field(lines.points[on]).T
    stretches = np.unique(np.column_stack([x_mm / STEP_MM, y_mm / 5]).round(), axis=0)
    numbers, lengths = np.unique(stretches[:, 0], return_counts=True)
    numbers = numbers[5 * lengths > LEAST_LINE_MM]
    if len(numbers) < LEAST_LINES or on.sum() < 40 * frames or np.mean(np.diff(numbers) == 1) < 0.5:
        return 0.0
    return float(on.mean())


def _settled(phone: Phone, lines: Ridges, cell_px: float) -> Phone:
    """On the yard lines alone."""
    for slack_mm in (4.0, 2.0):
        on = lines.where(_on_lines(phone, lines, slack_mm))
        phone = _fitted(phone, on, on.where(slice(0)), cell_px, None) if len(on) > 20 else phone
    return phone


def _squared(phone: Phone, lines: Ridges, rows: Ridges, labels: Sequence[Labels], near_px: Floats) -> Phone:
    """With the hash marks and sidelines square to the yard lines. That is what tells the focal length."""
    for joined in (False, True, True):
        mm, way, near = _placed(phone, rows)
        level = near & (np.abs(way[:, 1]) < (0.25 if joined else 0.6) * np.abs(way[:, 0]))
        numbers = _row_numbers(mm[level, 1]) if joined else rows.strokes[level]
        kept = replace(rows.where(level), strokes=numbers)
        long = [k for k in np.unique(numbers) if k >= 0 and np.ptp(mm[level][numbers == k, 0]) > LEAST_ROW_MM]
        if not long:
            raise Unmeasurable(advice.NO_CROSS_PAINT)
        on = lines.where(_on_lines(phone, lines, 2 * ON_LINE_MM))
        phone = _fitted(phone, on, kept.where(np.isin(numbers, long)), labels[0].cell_px, near_px)
    return phone


def _row_numbers(y_mm: Floats) -> NDArray[np.int_]:
    """Which row each point is on, or -1."""
    if not len(y_mm):
        return np.empty(0, int)
    from_first = y_mm - y_mm.min() + 3
    counts = gaussian_filter1d(np.bincount((2 * from_first).astype(int), minlength=2).astype(float), 1.2)
    rows_mm = (peaks_of(counts, 0.08 * counts.max(), 6) + 0.5) / 2
    apart = np.abs(from_first[:, None] - rows_mm)
    return np.where(apart.min(1) < 2.5, apart.argmin(1), -1)


def _fitted(phone: Phone, lines: Ridges, rows: Ridges, cell_px: float, near_px: Floats | None) -> Phone:
    """The points of one stroke of `rows` lie level across the field. With no `near_px`, that is flat."""
    lines, rows = (one.where(slice(None, None, len(one) // _POINTS + 1)) for one in (lines, rows))
    x_mm = phone.to_field(lines.points)[:, 0]
    lines_mm, usual_px = x_mm - _off_line_mm(x_mm), USUAL_FOCAL * max(phone.size_px)
    row = np.unique(rows.strokes, return_inverse=True)[1]
    points = np.vstack([lines.points, rows.points])
    axis = np.repeat([0, 1], [len(lines), len(rows)])

    def changed(step: Floats) -> Phone:
        return replace(
            phone,
            axes=Rotation.from_rotvec(step[:3]).as_matrix() @ phone.axes,
            focal_px=phone.focal_px * np.exp(step[3]),
            x_mm=phone.x_mm + step[4] * phone.height_mm,
            height_mm=phone.height_mm * np.exp(step[5]),
        )

    def misses(step: Floats) -> Floats:
        new = changed(step)
        back, mm = np.linalg.inv(new.ground), new.to_field(points)
        if near_px is not None:
            rise_mm = SAG_MM * ((mm - new.to_field(near_px)) / SAG_OVER_MM) ** 2 @ step[6:]
            mm -= (mm - [new.x_mm, 0]) * (rise_mm / new.height_mm)[:, None]
        places = mm[np.arange(len(mm)), axis]
        rows_mm = np.bincount(row, places[len(lines) :]) / np.bincount(row)
        # In pixels, or the fit would gain by shrinking the field.
        slopes = back[axis, :2] - places[:, None] * back[2, :2]
        mm_per_px = np.linalg.norm(slopes, axis=1) / np.abs(points @ back[2, :2] + back[2, 2])
        off = (places - np.concatenate([lines_mm, rows_mm[row]])) / mm_per_px / (0.12 * cell_px)
        robust = np.sign(off) * np.sqrt(4 * np.log1p(off**2 / 4) / _ALIKE)
        return np.hstack([robust, np.log(new.focal_px / usual_px) / FOCAL_SLACK, step[6:]])

    scales = np.array([0.01] * 3 + [0.1, 0.01, 0.01, 1, 1])
    return changed(least_squares(misses, np.zeros(8), x_scale=scales, max_nfev=20).x)
