"""Fits a phone's place, aim and focal length to the yard lines and to the paint that crosses them."""

from dataclasses import replace
from itertools import product

import cv2
import numpy as np
from scipy.optimize import least_squares
from scipy.spatial.transform import Rotation

from vision.frames import Image
from vision.lens import Floats, transform
from vision.registration import advice
from vision.registration.advice import Unmeasurable
from vision.registration.phone import USUAL_FOCAL, Phone
from vision.registration.yard_lines import LEAST_LINES, STEP_MM, Ridges, first_guess, whiteness

FOCAL_SLACK = 0.35
"""Of its logarithm: one sigma. Seen square on, the paint cannot tell a focal length."""
MOST_SKEW = 0.25
LEAST_ROW = 2500.0
"""The edges in a row, summed: about those of ten hash marks."""
LEAST_POINTS = 300
"""On the yard lines. Anything busy has some that line up by chance."""
_POINTS = 600
_ALIKE = 25
"""Points on the lines err together: this many count as one."""


def phone_of(image: Image) -> tuple[Phone, Floats]:
    """The camera, and the points of the yard lines that it rests on, in the field's millimetres."""
    if (guess := first_guess(image)) is None:
        raise Unmeasurable(advice.NO_LINES)
    phone, ridges = guess
    no_rows = np.empty((0, 2, 2))
    for slack_mm in (2.5, 1.2):
        phone = _fitted(phone, _on_lines(phone, ridges, slack_mm), no_rows, ridges.px)
    white = whiteness(image)
    for _ in range(2):
        points = _on_lines(phone, ridges, 1.0)
        phone = _fitted(phone, points, _cross_row(phone, white, phone.to_field(points)), ridges.px)
    return phone, phone.to_field(_on_lines(phone, ridges, 0.8))


def _on_lines(phone: Phone, ridges: Ridges, slack_mm: float) -> Floats:
    rays = np.column_stack([ridges.points, np.ones(len(ridges.points))]) @ np.linalg.inv(phone.ground).T
    mm = phone.to_field(ridges.points)
    along = phone.to_field(ridges.points + ridges.normals[:, ::-1] * [1, -1]) - mm
    on = (np.abs(_off_line_mm(mm)) < slack_mm) & (np.abs(along[:, 0]) < 0.2 * np.abs(along[:, 1]))
    on &= (rays[:, 2] > 0) & (np.hypot(mm[:, 0] - phone.x_mm, mm[:, 1]) < 3 * phone.height_mm)
    if on.sum() < LEAST_POINTS:
        raise Unmeasurable(advice.NO_LINES)
    return _less_the_last(phone, ridges.points[on])


def _less_the_last(phone: Phone, points_px: Floats) -> Floats:
    """A line with no other beyond it may be a goal line, which is wide, and lies off the even spacing."""
    mm = phone.to_field(points_px)
    numbers = (mm[:, 0] / STEP_MM).round()
    lines, counts = np.unique(numbers, return_counts=True)
    lines = lines[counts > 0.2 * np.percentile(counts, 75)]
    inner = set(lines)
    for line, way in product(lines, (-1, 1)):
        beyond = transform(phone.ground, mm[numbers == line] + [way * STEP_MM, 0])
        if line + way not in lines and ((beyond > 0) & (beyond < phone.size_px)).all(1).mean() > 0.1:
            inner.discard(line)
    return points_px[np.isin(numbers, list(inner) if len(inner) >= LEAST_LINES - 1 else lines)]


def _off_line_mm(points_mm: Floats) -> Floats:
    return (points_mm[:, 0] + STEP_MM / 2) % STEP_MM - STEP_MM / 2


def _fitted(phone: Phone, points_px: Floats, rows_px: Floats, px: float) -> Phone:
    """Each of `rows_px` is two pixels that lie level across the field."""
    points_px = points_px[:: len(points_px) // _POINTS + 1]
    mm = phone.to_field(points_px)
    lines_mm, usual_px = mm[:, 0] - _off_line_mm(mm), USUAL_FOCAL * max(phone.size_px)
    # In pixels, or the fit would gain by shrinking the field.
    sigma_px = 0.3 * px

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
        back = np.linalg.inv(new.ground)
        lines = back[0] - lines_mm[:, None] * back[2]
        off_px = ((lines[:, :2] * points_px).sum(1) + lines[:, 2]) / np.hypot(lines[:, 0], lines[:, 1])
        off = off_px / sigma_px
        ends = new.to_field(rows_px)
        skews = np.diff(ends[..., 1])[:, 0] / np.diff(ends[..., 0])[:, 0]
        robust = np.sign(off) * np.sqrt(4 * np.log1p(off**2 / 4) / _ALIKE)
        return np.hstack([robust, skews / 0.001, np.log(new.focal_px / usual_px) / FOCAL_SLACK])

    return changed(least_squares(misses, np.zeros(6), max_nfev=25).x)


def _cross_row(phone: Phone, white: Image, lines_mm: Floats) -> Floats:
    """Two pixels on a row of hash marks, numerals or a sideline: the skew at which those pile up."""
    low, high = np.percentile(lines_mm, [0.5, 99.5], axis=0) + np.array([[-10, -15], [10, 15]])
    size = (round(high[0] - low[0]), round(2 * (high[1] - low[1])))
    to_pixels = phone.ground @ np.array([[1, 0, low[0]], [0, 0.5, low[1]], [0, 0, 1]])
    flags = cv2.WARP_INVERSE_MAP | cv2.INTER_LINEAR
    top = cv2.warpPerspective(cv2.blur(white, (3, 3)), to_pixels, size, flags=flags).astype(np.float32)
    shown = cv2.warpPerspective(np.ones_like(white), to_pixels, size, flags=cv2.WARP_INVERSE_MAP)
    edges = (cv2.Sobel(top, -1, 0, 1) * cv2.erode(shown, np.ones((5, 5)))).clip(-200, 200)
    v, u = np.nonzero(np.abs(edges) > 30)
    strengths, along = edges[v, u], 2 * (u - size[0] / 2)

    def profile(skew: float) -> Floats:
        rows = v - skew * along + size[0]
        return np.asarray(np.bincount((rows + 0.5).astype(int), strengths, size[1] + 2 * size[0]), float)

    skew = 0.0
    for reach in (MOST_SKEW, 0.006):
        skews = skew + np.linspace(-reach, reach, 161 if reach == MOST_SKEW else 31)
        sharpness = np.array([(profile(one) ** 2).sum() for one in skews])
        if reach == MOST_SKEW and not sharpness.max() > max(1.5 * np.median(sharpness), LEAST_ROW**2):
            raise Unmeasurable(advice.NO_CROSS_PAINT)
        skew = float(skews[sharpness.argmax()])
    rows = profile(skew) ** 2
    y_mm = low[1] + (np.average(np.arange(len(rows)), weights=rows) - size[0]) / 2
    ends = np.array([(low[0] + high[0]) / 2, y_mm]) + np.array([[-40], [40]]) * [1, skew]
    return transform(phone.ground, ends)[None]
