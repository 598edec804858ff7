"""What figures and hands hide in each still, judged against a rough guess at the empty field."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.calibration.stills import Mask, filled, unlike
from vision.field import Field
from vision.frames import Image
from vision.lens import Floats
from vision.spotting.falls import BODY_MM
from vision.tracking.finder import Finder, Found, brightening
from vision.tracking.outline import discs, rim
from vision.tracking.steadier import lock

# Lettering that the guess has lost can pass for a figure, but never moves. Most of it is in the end zones.
SURE_MOVING, SURE_STILL, SURE_IN_END_ZONE = 0.25, 0.75, 0.9
ARMS_MM = 13.0
_CIRCLE = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(12) * np.pi / 6])


def hidden_by_figures(field: Field, stills: Sequence[Image], usual: Image) -> Iterator[Mask]:
    """The stills lie over one another, and `usual` is their median."""
    moving = np.logical_or.reduce([_thick(unlike(still, usual) > 35) for still in stills])
    finder = Finder(field.base)
    for still in stills:
        found = (one for one in _survey(field, finder, still) if one.sureness > _least(field, one, moving))
        figures = filled(still.shape, [outline for one in found for outline in shapes_of(field, one)]) > 0
        yield figures | _arms(field, still)


def _arms(field: Field, still: Image) -> Mask:
    """An arm is thick, unlike lettering, and comes from outside, unlike a logo."""
    size = field.size
    side = 2 * round(6 * float(field.lens.px_per_mm(np.zeros(2)))) + 1
    square = np.ones((side, side), np.uint8)
    thick = cv2.morphologyEx((unlike(still, field.empty) > 30).astype(np.uint8), cv2.MORPH_OPEN, square)
    labels = cv2.connectedComponents(thick)[1]
    xs = np.linspace(-size.end_zone_mm, size.length_mm + size.end_zone_mm, 60)
    outside = filled(still.shape, [field.to_pixels([(x, y) for x in xs for y in (0, size.width_mm)])]) == 0
    arms = np.isin(labels, np.unique(labels[outside & (thick > 0)]))
    return np.asarray(cv2.dilate(arms.astype(np.uint8), square, iterations=2) > 0)


def _thick(mask: Mask) -> Mask:
    """Leaves out noise, and the fringes of lines that shake."""
    return np.asarray(cv2.erode(mask.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0)


def _survey(field: Field, finder: Finder, still: Image) -> Iterator[Found]:
    if (steadier := lock(field, still, any_art=True)) is None:
        return
    rows, columns = np.nonzero(_thick(unlike(still, field.empty) > 25)[::4, ::4])
    odd_mm = field.to_field(4 * np.column_stack([columns, rows]))
    middle = np.array([field.size.length_mm, field.size.width_mm]) / 2
    on_board = (np.abs(odd_mm - middle) < middle + 15 + [field.size.end_zone_mm, 0]).all(1)
    yield from finder.survey(steadier.view, odd_mm[on_board], brightening(field.empty), thorough=True)


def _least(field: Field, one: Found, moving: Mask) -> float:
    around = field.to_pixels([one.x, one.y] + field.base.width_mm / 2 * _CIRCLE).round().astype(int).clip(0)
    (left, top), (right, bottom) = around.min(0), around.max(0)
    if (near := moving[top:bottom, left:right]).sum() > 0.1 * near.size:
        return SURE_MOVING
    return SURE_STILL if 0 < one.x < field.size.length_mm else SURE_IN_END_ZONE


def shapes_of(field: Field, one: Found) -> Iterator[Floats]:
    """All that a figure may hide, generously."""
    base, middle = field.base, np.array([one.x, one.y])
    edge = rim(discs(one.x, one.y, one.heading, base.length_mm / 2 + 3, base.width_mm / 2 + 3, 4.0, 4.0))
    yield np.vstack([field.to_pixels(edge, height) for height in (0, base.height_mm)])
    lean = min(one.lean, 1.0) * np.array([np.cos(one.lean_heading), np.sin(one.lean_heading)])
    yield np.vstack(
        [
            field.to_pixels(
                middle + up_mm * lean + ARMS_MM * _CIRCLE, up_mm * np.sqrt(max(1 - lean @ lean, 0))
            )
            for up_mm in (10, BODY_MM)
        ]
    )
