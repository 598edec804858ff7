"""Keeps the calibration true while the board creeps, the camera shakes and the light changes."""

import cv2
import numpy as np
from numpy.typing import ArrayLike, NDArray

from vision.field import Field
from vision.frames import Image
from vision.lens import Floats, resizing, transform
from vision.tracking.kernel import COLOUR_WEIGHT, locate_all, plain_view
from vision.tracking.landmarks import (
    SOLID,
    find_covered,
    find_edges,
    follow_light,
    follow_lines,
    search_shift,
)
from vision.tracking.matching import coarse_move, match_art, warped

ON_THE_LINES, PLAINLY_ON_THE_LINES = 0.5, 0.65
"""The share of landmarks that must lie on their edges. Figures and two arms hide fewer.
With less than the second, a better place is sought."""
SETTLING_STEPS, SETTLED_PX, JOLT_STEPS = 4, 1.5, 10
MOST_RECOLOURING = 0.45
STALE_PX, STALE_LIGHT = 40.0, 0.3
"""How far the picture may turn, zoom or bend, and by what share its light may change, under one lock."""
MOST_SHIFT = 0.06
"""Of the picture's length. Further than this the camera stands elsewhere, and figures lean differently."""


class Steadier:
    """Locked to one frame; `follow` then carries the lock from frame to frame."""

    def __init__(
        self, field: Field, image: Image, homography: Floats | None = None, any_art: bool = False
    ) -> None:
        """`homography` takes the calibration's pixels roughly to the frame's."""
        self.field = field
        homography = resizing(field.empty.shape, image.shape) if homography is None else homography
        self.lens = field.lens.moved(homography)
        empty = warped(field.empty, homography, image.shape)
        self.view = plain_view(empty, empty, self.lens.packed())
        light = self.view.light
        corners = np.array([[0, 0], [1, 0], [1, 1], [0, 1]]) * [field.size.length_mm, field.size.width_mm]
        framings = (way(field.empty.shape, image.shape) for way in (resizing, _cropping))
        shifts = (self.lens.to_pixels(corners) - field.lens.moved(one).to_pixels(corners) for one in framings)
        self._corner_shifts = min(shifts, key=lambda shift: float(np.abs(shift).max()))
        self._corner_terms = self._terms(self.lens.to_pixels(corners))
        self._landmarks = self._choose_landmarks(0)
        colour_marks = [self._choose_landmarks(channel) for channel in (1, 2)]
        self._spots = self.spots(field.size.length_mm / 20).reshape(-1, 6)
        light[:, 0] = np.median(image[::16, ::16], (0, 1)).clip(5) / np.median(
            empty[::16, ::16], (0, 1)
        ).clip(5)
        self.locked = self.follow(image)
        if self.locked:
            recoloured = self._match_colours()
            self._measure_optics(colour_marks)
            self.locked = any_art or (recoloured < MOST_RECOLOURING and self._same_art())
        self._first_light = light.copy()

    def follow(self, image: Image) -> bool:
        """Whether the painted lines are where they should be in this frame."""
        view = self.view = self.view._replace(image=image)
        drift, light = view.drift.copy(), view.light.copy()
        follow_light(view, self._spots)
        if self._settle() >= PLAINLY_ON_THE_LINES:
            return True
        view.drift[:] = drift
        search_shift(view, self._landmarks, JOLT_STEPS)
        if self._settle() >= ON_THE_LINES:
            return True
        view.drift[:] = drift
        if self._align_coarsely() and self._settle() >= ON_THE_LINES:
            return True
        view.drift[:], view.light[:] = drift, light
        return False

    def _settle(self) -> float:
        """Gives the share of landmarks that then lie on their edges."""
        for _ in range(SETTLING_STEPS):
            share, moved_px = follow_lines(self.view, self._landmarks)
            if moved_px < SETTLED_PX:
                break
        return share

    def _align_coarsely(self) -> bool:
        """After a knock. It is quick enough to try in every frame while the motor runs."""
        if (move := coarse_move(self.view.empty, self.view.image)) is None:
            return False
        points = self._spots[:, :2]
        self.view.drift[:] = np.linalg.lstsq(self._terms(points), transform(move, points) - points)[0].T
        follow_light(self.view, self._spots)
        return True

    @property
    def stale(self) -> bool:
        """The view or the light has changed enough that a new lock would fit better."""
        bent_px = cv2.norm(self.view.drift[:, 1:], cv2.NORM_L1)
        return bent_px > STALE_PX or cv2.norm(self.view.light, self._first_light, cv2.NORM_INF) > STALE_LIGHT

    def moved_far(self) -> bool:
        shifts = self._corner_shifts + self._corner_terms @ self.view.drift.T
        return bool(cv2.norm(shifts, cv2.NORM_INF) > MOST_SHIFT * max(self.view.image.shape))

    def to_pixels(self, points_mm: ArrayLike, height_mm: float = 0.0) -> Floats:
        points = np.asarray(points_mm, float)
        raised = np.empty((*points.shape[:-1], 3))
        raised[..., :2], raised[..., 2:] = points, height_mm
        return locate_all(self.view, raised.reshape(-1, 3)).reshape(points.shape)

    def to_field(self, points_px: ArrayLike, height_mm: float = 0.0) -> Floats:
        points = still = np.asarray(points_px, float)
        for _ in range(3):
            still = points - self._terms(still) @ self.view.drift.T
        return self.lens.to_field(still, height_mm)

    def from_above(self, points_mm: Floats) -> tuple[NDArray[np.float32], NDArray[np.float32]]:
        """The frame's colours at a grid of points, in the empty field's light; and the empty field's."""
        still = self.lens.to_pixels(points_mm)
        terms = self._terms(still)
        seen, usual = (
            cv2.remap(picture, at.astype(np.float32), None, cv2.INTER_LINEAR).astype(np.float32)
            for picture, at in (
                (self.view.image, still + terms @ self.view.drift.T),
                (self.view.empty, still),
            )
        )
        return np.asarray(seen / (terms @ self.view.light.T).clip(0.1), np.float32), usual

    def spots(self, pitch_mm: float, apron_mm: float = 0.0) -> Floats:
        """A grid over field and end zones: pixel, the empty field's colour, and how that varies close by."""
        size, empty = self.field.size, self.view.empty
        xs = np.arange(-size.end_zone_mm - apron_mm, size.length_mm + size.end_zone_mm + apron_mm, pitch_mm)
        pixels = self.lens.to_pixels(
            np.dstack(np.meshgrid(xs, np.arange(-apron_mm, size.width_mm + apron_mm, pitch_mm)))
        )
        near = pixels.round().clip(6, np.array(empty.shape[1::-1]) - 7).astype(int)
        # Each spot moves to the flattest place close by: on the edge of a line it could tell nothing.
        tries = near + np.array([(0, 0), (4, 0), (-4, 0), (0, 4), (0, -4), (4, 4), (-4, -4)])[:, None, None]
        u, v = np.moveaxis(tries, -1, 0)
        around = np.array([empty[v + dv, u + du] for du, dv in ((0, 0), (2, 2), (-2, 2), (2, -2), (-2, -2))])
        rough = np.linalg.norm(np.ptp(around, axis=0), axis=-1)
        best = (rough.clip(20).argmin(0), *np.indices(near.shape[:2]))
        return np.dstack([pixels + tries[best] - near, around[0][best], 0.7 * rough[best]])

    def _terms(self, points: Floats) -> Floats:
        x, y = np.moveaxis(2 * points / self.view.image.shape[1::-1] - 1, -1, 0)
        return np.stack([np.ones_like(x), x, y, x * x, x * y, y * y], -1)

    def _choose_landmarks(self, channel: int) -> Floats:
        """The steepest edge across and the steepest along, in each tile of the field."""
        empty, size = self.view.empty, self.field.size
        plane = cv2.cvtColor(empty, cv2.COLOR_BGR2YCrCb)[..., (0, 2, 1)[channel]]
        du, dv = (cv2.Sobel(plane, cv2.CV_16S, *order, ksize=3) for order in ((1, 0), (0, 1)))
        outline = np.array([[0, 0], [0.5, 0], [1, 0], [1, 1], [0.5, 1], [0, 1]])
        margin = np.array([size.end_zone_mm + 4, 4])
        corners = self.lens.to_pixels(outline * ([size.length_mm, size.width_mm] + 2 * margin) - margin)
        inside = cv2.fillPoly(np.zeros(plane.shape, np.uint8), [corners.round().astype(np.int32)], [1])
        inside[:8], inside[-8:], inside[:, :8], inside[:, -8:] = 0, 0, 0, 0
        tile = max(12, max(plane.shape) // 22)
        rows, columns = plane.shape[0] // tile, plane.shape[1] // tile
        found = []
        for slope, other in ((du, dv), (dv, du)):
            # Neighbouring tiles take opposite sides of a line, so that a change of blur shifts nothing.
            tiles = [
                part[: rows * tile, : columns * tile].reshape(rows, tile, columns, tile)
                for part in (slope, other)
            ]
            sign = (1 - 2 * (np.indices((rows, columns)).sum(0) % 2)).astype(np.int16)[:, None, :, None]
            steep = (tiles[0] * sign - np.abs(tiles[1])) * inside[: rows * tile, : columns * tile].reshape(
                tiles[0].shape
            )
            steep = steep.transpose(0, 2, 1, 3).reshape(rows, columns, -1)
            row, column = np.nonzero(steep.max(-1) > (70 if channel == 0 else 40))
            best = steep.argmax(-1)[row, column]
            v, u = row * tile + best // tile, column * tile + best % tile
            normal = np.stack([du[v, u], dv[v, u]], -1).astype(float)
            length = np.linalg.norm(normal, axis=1, keepdims=True)
            found.append(
                np.column_stack([u, v, normal / length, length / 8 * (COLOUR_WEIGHT if channel else 1)])
            )
        landmarks = np.vstack(found)
        own = find_edges(self.view, empty, landmarks, channel)
        landmarks[:, :2] += own[:, :1] * landmarks[:, 2:4]
        return np.ascontiguousarray(landmarks[(own[:, 1] > 0) & (np.abs(own[:, 0]) < 1)])

    def _match_colours(self) -> float:
        """A still and a video of one field differ in colour and contrast, beyond any change of light.

        Gives how much of one colour had to be mixed into another.
        """
        spots = self.spots(self.field.size.length_mm / 130, 8).reshape(-1, 6)
        basis, pictures = self._terms(spots[:, :2]), []
        for picture, at in (
            (self.view.empty, spots[:, :2]),
            (self.view.image, spots[:, :2] + basis @ self.view.drift.T),
        ):
            where = at[None].astype(np.float32)
            pictures.append(
                cv2.remap(cv2.blur(picture, (7, 7)), where[..., 0], where[..., 1], cv2.INTER_LINEAR)[0]
            )
        usual = np.column_stack([pictures[0], np.full(len(spots), 100)]).astype(float)
        seen, mix = pictures[1] / (basis @ self.view.light.T).clip(0.1), np.eye(4, 3)
        for tolerance in (40, 15, 8):
            weighted = usual.T / (1 + ((seen - usual @ mix) ** 2).sum(1) / tolerance**2) ** 2
            mix = np.linalg.solve(weighted @ usual + 3000 * np.eye(4), weighted @ seen + 3000 * np.eye(4, 3))
        self.view = self.view._replace(
            empty=np.asarray(cv2.transform(self.view.empty, mix.T * [1, 1, 1, 100]), np.uint8)
        )
        self._spots = self.spots(self.field.size.length_mm / 20).reshape(-1, 6)
        follow_light(self.view, self._spots)
        return float(np.abs(mix[:3] - np.diag(np.diag(mix[:3]))).max())

    def _same_art(self) -> bool:
        """Every field has the same lines; its end zones and its turf tell it from the others."""
        size = self.field.size
        spots = self.spots(size.end_zone_mm / 8)
        covered = np.zeros(spots.shape[:2], np.uint8)
        find_covered(self.view, spots, covered)
        unlike = covered[1:] == SOLID
        end_zones = (unlike[:, 1:8].mean() + unlike[:, -7:].mean()) / 2
        # The lettering, where there is any.
        x, y = self.lens.to_field(self._landmarks[:, :2]).T
        deep = np.abs(np.abs(x - size.length_mm / 2) - (size.length_mm + size.end_zone_mm) / 2)
        letters = self._landmarks[(deep < 0.35 * size.end_zone_mm) & (np.abs(y / size.width_mm - 0.5) < 0.45)]
        edges = find_edges(self.view, self.view.image, letters, 0)
        if len(letters) > 15 and ((edges[:, 1] > 0) & (np.abs(edges[:, 0]) < 1)).mean() < 0.35:
            return False
        tint = self.view.light[:, 0]
        return bool(end_zones < 0.3 and unlike.mean() < 0.4 and 0 < tint.max() < 2 * tint.min())

    def _measure_optics(self, colour_marks: list[Floats]) -> None:
        view = self.view
        sharp = find_edges(view, view.image, self._landmarks, 0)
        edges = np.vstack(
            [find_edges(view, view.image, marks, 1 + i) for i, marks in enumerate(colour_marks)]
        )
        seen = (edges[:, 1] > 0) & (np.abs(edges[:, 0]) < 2)
        normals = np.vstack(colour_marks)[seen, 2:4]
        dx, dy = np.linalg.solve(normals.T @ normals + 5 * np.eye(2), normals.T @ edges[seen, 0])
        blur = float(np.median(sharp[sharp[:, 1] > 0, 2])) if sharp.any() else 3.0
        self.view = view._replace(blur_px=min(max(blur, 0.6), 3.0), colour_dx=float(dx), colour_dy=float(dy))


class LaidSteadier(Steadier):
    """For frames that are laid on the field already. It only trims that, so it never loses the lines."""

    def __init__(self, field: Field, image: Image) -> None:
        super().__init__(field, image, None, any_art=True)

    def follow(self, image: Image) -> bool:
        if not super().follow(image):
            self.view.drift[:] = 0
        return True

    @property
    def stale(self) -> bool:
        return False

    def moved_far(self) -> bool:
        return False


def _cropping(before: tuple[int, ...], after: tuple[int, ...]) -> Floats:
    """A phone's video is the middle of its photo, which is of another shape."""
    scale = max(after[0] / before[0], after[1] / before[1])
    dy, dx = ((new - 1 - scale * (old - 1)) / 2 for old, new in zip(before[:2], after[:2], strict=True))
    return np.array([[scale, 0, dx], [0, scale, dy], [0, 0, 1]])


def lock(field: Field, image: Image, any_art: bool = False) -> Steadier | None:
    """Find the field in a frame, or None if it is not there. With `any_art`, its lines are enough."""
    steadier = Steadier(field, image, None, any_art)
    if steadier.locked and np.abs(steadier.view.drift).sum() < 6:
        return steadier
    # Yard lines look alike, so a large shift is settled by the field's numbers and art.
    homography = match_art(field.empty, image)
    if homography is not None and (matched := Steadier(field, image, homography, any_art)).locked:
        return matched
    return steadier if steadier.locked else None
