"""From four rough corners to a lens that lies on the paint."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray
from scipy.ndimage import gaussian_filter, map_coordinates
from scipy.optimize import least_squares

from common.errors import BadInput
from vision.calibration import corners as tapped
from vision.calibration import yard_lines
from vision.calibration.paint import PaintMarks, find_paint, grey, marks, normals
from vision.calibration.proposals import proposals
from vision.field import Field, corners_mm
from vision.frames import Image
from vision.lens import Floats, Lens, resizing, transform
from vision.sizes import BaseSize, FieldSize, check_camera_height

WORKING_PX = 2400
"""A larger picture is scaled to this length: more pixels add nothing to a fit over a thousand points."""
WORST_MM = 1.0
USUAL_FOCAL, FOCAL_DOUBT = 0.9, 0.25
"""The focal length of phones and webcams over the picture's length, and the spread of its logarithm."""

# The unknowns. Stretch takes up a ruler's error in the width, and spread a field whose yard lines are laid
# out from the middles of the goal lines. Rise corrects a height that is only a guess.
TURN, BELOW, BEND, CENTRE = slice(0, 3), slice(3, 5), slice(6, 8), slice(9, 11)
FOCAL, STRETCH, SPREAD, RISE = 5, 8, 11, 12
SCALES = np.array([0.01, 0.01, 0.01, 10, 10, 0.01, 0.05, 0.1, 0.01, 10, 10, 0.002, 0.1])


class WrongSize(BadInput):
    """The lines were found, but not in the proportions given."""


def calibrate(
    picture: Image, corners: ArrayLike | None, size: FieldSize, base: BaseSize, camera_height_mm: float | None
) -> Field:
    """With no `corners`, they are found in the picture. With no height, `lens.height_mm` is an estimate."""
    check_camera_height(camera_height_mm)
    small = working_copy(picture)
    shades, to_picture = grey(small), resizing(small.shape, picture.shape)

    def fitted(points: Floats, proposed: bool) -> Field:
        fit = _Fit(shades, transform(resizing(picture.shape, small.shape), points), size, camera_height_mm)
        lens, error_mm, misfit = _judged(fit, points, proposed)
        if camera_height_mm is None:
            # A base's top seems displaced from its foot, by an amount that the height sets.
            lean = np.linalg.norm(corners_mm(size) - lens.below_mm, axis=1).mean() / lens.height_mm
            error_mm = float(np.hypot(error_mm, 0.7 * FOCAL_DOUBT * lean * base.height_mm))
        return Field(size, base, lens.moved(to_picture), picture, error_mm, misfit=misfit)

    if corners is not None:
        return fitted(tapped.checked(corners, picture, size), False)
    refusal = BadInput(
        "Cannot find the field's corners. All four must show: check the sizes, or give them with --corners."
    )
    for proposal in proposals(small):
        try:
            return fitted(tapped.checked(transform(to_picture, proposal), picture, size), True)
        except WrongSize as error:
            refusal = error
        except BadInput:
            continue
    raise refusal


def working_copy(picture: Image) -> Image:
    shrink = WORKING_PX / max(picture.shape)
    if shrink >= 1:
        return picture
    size = [max(round(side * shrink), 1) for side in picture.shape[1::-1]]
    return np.asarray(cv2.resize(picture, size, interpolation=cv2.INTER_AREA), np.uint8)


def _judged(fit: "_Fit", corners: Floats, proposed: bool) -> tuple[Lens, float, float]:
    """The lens, how far the paint that fits lies from it, and the share of the points that do not fit."""
    lens, off_mm = fit.run()
    good = np.abs(off_mm) < 2 * WORST_MM
    boundaries = [good[fit.marks.line == line].mean() for line in range(4)]
    error_mm = float(np.sqrt(np.mean(off_mm[good] ** 2))) if good.any() else np.inf
    # Nobody has looked at proposed corners, so the yard lines must bear them out.
    unproven = proposed and (np.abs(off_mm) < WORST_MM)[fit.marks.on_yard_line].mean() < 0.55
    if min(boundaries) < 0.5 or error_mm > WORST_MM * 0.7 or unproven:
        raise BadInput(
            f"The painted lines do not run through the corners {tapped.quoted(corners)}. Tap where the goal "
            f"lines meet the sidelines, in a sharp picture. {tapped.ORDER}"
        )
    if abs(fit.unknowns[STRETCH]) > 0.06 or not 200 <= lens.height_mm <= 5000:
        raise WrongSize(
            f"The field in the picture is not '{fit.size.length_mm:g}' by '{fit.size.width_mm:g}' mm seen "
            f"from '{lens.height_mm:.0f}' mm. Measure between the goal lines, between the sidelines, and up "
            "to the lens."
        )
    seen_yd = yard_lines.lines_seen_yd(fit.shades, lens, fit.size)
    if why := yard_lines.why_misplaced(seen_yd):
        raise WrongSize(
            f"The field within the corners {tapped.quoted(corners)} is not 100 yards long: {why}. Every spot "
            "would be wrong. Give the corners at the goal lines, not the end lines, of a 100-yard field."
        )
    # Printed grass has a bright streak wherever one is looked for, so only a point on a seen line fits.
    lined = ~fit.marks.on_yard_line | yard_lines.painted(seen_yd, fit.marks.at_mm[:, 0] / fit.size.yard_mm)
    return lens, error_mm, float(np.mean(~(lined & (np.abs(off_mm) < WORST_MM))))


class _Fit:
    def __init__(
        self, shades: NDArray[np.float32], corners: Floats, size: FieldSize, height_mm: float | None
    ) -> None:
        self.shades, self.corners, self.size = shades, corners, size
        self.marks = marks(size)
        self.corners_mm = corners_mm(size)
        along = corners[1] - corners[0] + corners[2] - corners[3]
        self.px_per_mm = float(np.linalg.norm(along)) / 2 / size.length_mm
        self.measured = height_mm is not None
        self.height_mm = height_mm or USUAL_FOCAL * max(shades.shape) / self.px_per_mm
        self.unknowns = np.zeros(len(SCALES))
        self.unknowns[2] = np.arctan2(along[1], along[0])
        self.unknowns[BELOW] = size.length_mm / 2, size.width_mm / 2

    def run(self) -> tuple[Lens, Floats]:
        """The lens, and how far from it the paint lies at each mark (NaN where none was seen)."""
        self._rough_bend()
        for reach_mm, tolerance_px in ((5, 1.5), (3, 0.7), (1.5, 0.25), (1.5, 0.2)):
            lens = self._lens(self.unknowns)
            seen, normal = find_paint(
                self.shades, lens, self._marks(self.unknowns), max(2, reach_mm * self.px_per_mm)
            )
            found = np.isfinite(seen[:, 0])

            def misfit(unknowns: Floats, seen: Floats = seen, normal: Floats = normal) -> Floats:
                return np.asarray(
                    ((self._lens(unknowns).to_pixels(self._marks(unknowns).at_mm) - seen) * normal).sum(1)
                )

            self.unknowns = least_squares(
                lambda unknowns, found=found: np.hstack(
                    [misfit(unknowns)[found], 0.2 * self._doubts(unknowns)]
                ),
                self.unknowns,
                x_scale=SCALES,
                loss="cauchy",
                f_scale=tolerance_px,
                max_nfev=25,
            ).x
        return self._lens(self.unknowns), misfit(self.unknowns) / self.px_per_mm

    def _rough_bend(self) -> None:
        """A wide lens bows a sideline further than an edge search reaches, so try a range of bends."""
        smooth = gaussian_filter(self.shades, 1.2 * self.px_per_mm)
        span = (
            np.linalg.norm(self.corners - self.corners.mean(0), axis=1).max()
            / self.px_per_mm
            / self.height_mm
        ) ** 2
        tries = []
        for bend in np.linspace(-0.14, 0.05, 20) / span:

            def misfit(unknowns: Floats, bend: float = bend) -> Floats:
                off = self._lens(unknowns).to_pixels(self.corners_mm) - self.corners
                return np.hstack(
                    [off.ravel(), 3 * self._doubts(unknowns), 1e4 * (unknowns[BEND] - [bend, 0])]
                )

            self.unknowns = least_squares(misfit, self.unknowns, x_scale=SCALES, max_nfev=15).x
            at, normal = normals(self._lens(self.unknowns), self.marks)
            outer, inner, middle = (
                map_coordinates(
                    smooth, (at + way * 2 * self.px_per_mm * normal).T[::-1], order=1, mode="nearest"
                )
                for way in (1, -1, 0)
            )
            paint = np.where(self.marks.on_yard_line, 3 * (middle - (outer + inner) / 2), outer - inner)
            tries.append((float(paint.clip(-40, 40).sum()), self.unknowns))
        self.unknowns = max(tries, key=lambda attempt: attempt[0])[1]

    def _doubts(self, unknowns: Floats) -> Floats:
        """How unusual the weakly seen unknowns are, in standard deviations."""
        usual = [0.01, *[0.005 * max(self.shades.shape)] * 2, 0.002, 0.3]
        focal = unknowns[RISE] + (0 if self.measured else unknowns[FOCAL])
        return np.append(unknowns[[8, 9, 10, 11, 7]] / usual, focal / FOCAL_DOUBT)

    def _marks(self, unknowns: Floats) -> PaintMarks:
        at = self.marks.at_mm.copy()
        at[:, 0] += self.marks.on_yard_line * (at[:, 0] - self.size.length_mm / 2) * unknowns[SPREAD]
        return PaintMarks(at, self.marks.outward, self.marks.line)

    def _lens(self, unknowns: Floats) -> Lens:
        (x, y), (k1, k2), stretch = unknowns[BELOW], unknowns[BEND], 1 + unknowns[STRETCH]
        height_mm = self.height_mm * (1.0 if self.measured else float(np.exp(unknowns[RISE].clip(-2, 2))))
        from_camera = np.array([[1, 0, -x], [0, stretch, -y * stretch], [0, 0, height_mm]]) / height_mm
        focal = self.px_per_mm * height_mm * np.exp(unknowns[FOCAL])
        u, v = (np.array(self.shades.shape[::-1]) - 1) / 2 + unknowns[CENTRE]
        sensor = np.array([[focal, 0, u], [0, focal, v], [0, 0, 1]])
        return Lens(cv2.Rodrigues(unknowns[TURN])[0] @ from_camera, (k1, k2), sensor, (x, y), height_mm)
