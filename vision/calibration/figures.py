"""What figures and hands hide in each still, judged against a rough guess at the empty field."""

from collections.abc import Iterator, Sequence

import cv2
import numpy as np

from vision.calibration.stills import Mask, filled, unlike
from vision.field import Field
from vision.frames import Image
from vision.lens import Floats
from vision.spotting.falls import BODY_MM
from vision.tracking.figure import FIGURE, model
from vision.tracking.finder import Finder, Found, brightening
from vision.tracking.hands import HandFinder
from vision.tracking.outline import discs, rim
from vision.tracking.steadier import Steadier, lock

# Lettering that the guess has lost can pass for a figure, but never moves. Most of it is in the end zones.
SURE_MOVING, SURE_STILL, SURE_IN_END_ZONE = 0.25, 0.75, 0.9
ARMS_MM = 13.0
_CIRCLE = np.array([(np.cos(turn), np.sin(turn)) for turn in np.arange(12) * np.pi / 6])
_SQUARE = np.array([(-1, -1), (1, -1), (1, 1), (-1, 1)])


def hidden_by_figures(field: Field, stills: Sequence[Image], usual: Image) -> Iterator[Mask]:
    """The stills lie over one another, and `usual` is their median."""
    moving = np.logical_or.reduce([_thick(unlike(still, usual) > 35) for still in stills])
    finder = Finder(field.base)
    for still in stills:
        shapes = []
        if (steadier := lock(field, still, any_art=True)) is not None:
            found = _survey(steadier, finder, still)
            sure = (one for one in found if one.sureness > _least(field, one, moving))
            shapes = [*(shape for one in sure for shape in shapes_of(field, one)), *_hands(steadier)]
        yield filled(still.shape, shapes) > 0


def _hands(steadier: Steadier) -> Floats:
    """Squares that together cover every hand and arm."""
    # Off the field the guess has no pattern to go by, so an arm that stays there is part of it.
    hands = HandFinder(steadier, model(steadier.field.base), apron_mm=0.0)
    hands.update(np.zeros(0, FIGURE), 0.0)
    return steadier.to_pixels(hands.covered()[:, None] + hands.pitch_mm / 2 * _SQUARE)


def _thick(mask: Mask) -> Mask:
    """Leaves out noise, and the fringes of lines that shake."""
    return np.asarray(cv2.erode(mask.astype(np.uint8), np.ones((3, 3), np.uint8)) > 0)


def _survey(steadier: Steadier, finder: Finder, still: Image) -> Iterator[Found]:
    field = steadier.field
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
