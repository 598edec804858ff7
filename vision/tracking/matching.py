"""Laying the empty field's picture over a frame from a camera that has moved."""

import cv2
import numpy as np

from vision.frames import Image
from vision.lens import Floats, resizing, transform

COARSE_PX, ALIKE = 320, 0.5
COARSE_STEPS = (cv2.TERM_CRITERIA_COUNT | cv2.TERM_CRITERIA_EPS, 12, 1e-3)


def warped(picture: Image, homography: Floats, shape: tuple[int, ...]) -> Image:
    if shape == picture.shape and np.allclose(homography, np.eye(3)):
        return picture.copy()
    scale = min(1.0, abs(float(np.linalg.det(homography[:2, :2]))) ** 0.5)
    small = (
        cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        if scale < 0.9
        else picture
    )
    homography = homography @ resizing(small.shape, picture.shape)
    options = {"flags": cv2.INTER_CUBIC, "borderMode": cv2.BORDER_REPLICATE}
    return np.asarray(cv2.warpPerspective(small, homography, shape[1::-1], **options), np.uint8)  # type: ignore[call-overload]


def match_art(empty: Image, image: Image) -> Floats | None:
    finder, features = cv2.SIFT.create(1500), []
    for picture in (empty, image):
        scale = 800 / max(picture.shape)
        small = cv2.cvtColor(
            cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA), cv2.COLOR_BGR2GRAY
        )
        points, descriptors = finder.detectAndCompute(
            cv2.normalize(small, small, 0, 255, cv2.NORM_MINMAX), None
        )
        if len(points) < 20:
            return None
        at = np.array([point.pt for point in points])
        features.append(
            (transform(resizing(small.shape, picture.shape), at), descriptors, at / small.shape[::-1])
        )
    (before, known, was), (after, seen, now) = features
    # A field looks the same upside down; only matches that stay in their part of the picture count.
    close = (np.linalg.norm(was[:, None] - now, axis=2) < 0.25).astype(np.uint8)
    matches = [pair for pair in cv2.BFMatcher().knnMatch(known, seen, 2, close) if len(pair) == 2]
    pairs = np.array([(a.queryIdx, a.trainIdx) for a, b in matches if a.distance < 0.8 * b.distance])
    if len(pairs) < 12:
        return None
    homography, agree = cv2.findHomography(
        before[pairs[:, 0]], after[pairs[:, 1]], cv2.RANSAC, max(image.shape) / 500
    )
    plausible = homography is not None and agree.sum() >= 12 and 0.02 < np.linalg.det(homography[:2, :2]) < 50
    return np.asarray(homography, float) if plausible else None


def coarse_move(empty: Image, image: Image) -> Floats | None:
    """From the empty field's pixels to a frame's, to about two pixels, for a shift and a small turn."""
    every = max(round(max(image.shape) / COARSE_PX / 2), 1)
    before, after = (
        cv2.pyrDown(np.ascontiguousarray(picture[::every, ::every, 1])).astype(np.float32)
        for picture in (empty, image)
    )
    (dx, dy), _ = cv2.phaseCorrelate(before, after)
    move = np.array([[1, 0, dx], [0, 1, dy]], np.float32)
    try:
        likeness, _ = cv2.findTransformECC(before, after, move, cv2.MOTION_AFFINE, COARSE_STEPS)
    except cv2.error:  # The pictures have nothing in common.
        return None
    larger = np.diag([2.0 * every, 2.0 * every, 1])
    return larger @ np.vstack([move, [0, 0, 1]]) @ np.linalg.inv(larger) if likeness > ALIKE else None
