"""All that a phone's clip shows of its field: the camera, the scale, the lines and the empty turf."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, replace

import cv2
import numpy as np

from vision.field import Field
from vision.frames import Frame, Image
from vision.lens import Floats, transform
from vision.registration import advice
from vision.registration.advice import Unmeasurable
from vision.registration.boundaries import Boundaries, Edge, boundaries_of
from vision.registration.empty_field import empty_field
from vision.registration.fit import PaintFit, fit_to_lines
from vision.registration.following import Shot
from vision.registration.numerals import yards_at_zero
from vision.registration.phone import USUAL_YARD_MM, Phone
from vision.registration.scale import scale_of
from vision.registration.top_view import Plan, TopView
from vision.sizes import FieldSize
from vision.tracking import Tracker
from vision.tracking.steadier import LaidSteadier

LOWEST_DEG = 30.0
COARSEST_PX_PER_MM, FINEST_PX_PER_MM = 1.1, 2.3
USUAL_VIEW_PX2, RIG_PX_PER_MM = 1.5e6, 2.0
"""A wide view is made coarser to keep it to this many pixels, but no coarser than a rig's."""
MOST_BLUR_MM = 2.1
"""As `_blur_mm` measures it. A sharp picture gives about 1, and one blurred by a millimetre this."""
BEYOND_LINES_MM = np.array([135.0, 50.0])
"""Room for an end zone, and for a sideline."""
APRON_MM = 40.0
MOST_VIEW_MM = np.array([550.0, 300.0])
"""To each side of the tap."""
ROUND_TAP_MM = 120.0
UNSEEN_MM = 100.0
"""How far beyond what is seen a sideline that is not seen is put, so that nobody reaches it."""
HEIGHT_DOUBT_MM = 0.8
"""Of a base. It is its top that is seen, so from the side this moves it against the paint."""


@dataclass(frozen=True)
class FilmedField:
    """A field as seen from above, and the way from a clip's frames to that view."""

    field: Field
    view: TopView
    moves: dict[float, Floats]
    """By each frame's time in the file."""
    known: Boundaries
    """In the field's millimetres."""
    numbered: bool
    """Whether the picture settles which line is which. If not, the field's x is a pretence."""
    explained: float
    """The share of the yard lines in the picture that lies on this field's."""

    def followed(self, frames: Iterable[Frame]) -> Iterator[Frame]:
        """Those that can be laid: the others are left out, as if the camera had dropped them."""
        return (frame for frame in frames if frame.time_s in self.moves)

    def laid(self, frame: Frame) -> Image:
        return self.view.laid(frame.image, self.moves[frame.time_s], self.field.empty)

    def to_frame(self, time_s: float) -> Floats:
        """The homography from the field's picture to a frame."""
        return self.view.to_frame(self.moves[time_s])

    def tracker(self) -> Tracker:
        return Tracker(self.field, LaidSteadier)


def lines_of(shot: Shot) -> PaintFit:
    """The part of the work that needs no tap."""
    return fit_to_lines(_paint_frames(shot))


def filmed_field(
    shot: Shot, tap_px: Floats, on_step: Callable[[], object], lines: PaintFit | None = None
) -> FilmedField:
    """`lines` are `lines_of` the shot, if those are known already. `on_step` is called three times."""
    moves = dict(zip(shot.times_s, shot.moves, strict=True))
    fit = (lines or lines_of(shot)).squared(tap_px)
    on_step()
    tap_mm = fit.phone.to_field(tap_px)
    if (elevation_deg := fit.phone.elevation_deg(tap_mm)) < LOWEST_DEG:
        raise Unmeasurable(advice.TOO_LOW.format(elevation_deg))
    times, base = scale_of(fit.phone, shot.tapped_image, tap_mm)
    fit, yard_mm, tap_mm = fit.scaled(times), USUAL_YARD_MM * times, tap_mm * times
    phone = fit.phone
    if min(phone.px_per_mm(tap_mm)) < COARSEST_PX_PER_MM:
        raise Unmeasurable(advice.TOO_FAR)
    if all(_blur_mm(fit, 5 * yard_mm, *frame) > MOST_BLUR_MM for frame in _paint_frames(shot)):
        raise Unmeasurable(advice.BLURRED)
    view = _top_view(phone, shot, fit.lines_mm, tap_mm)
    laid = [view.laid(one.image, moves[one.time_s]) for one in shot.stills]
    shown = [view.shown(moves[one.time_s]) for one in shot.stills]
    on_step()
    empty, seen = empty_field(view, laid, shown, base, yard_mm)
    plan = Plan(view, empty, seen, fit.labels, 5 * yard_mm)
    yards = yards_at_zero(plan)
    sides = boundaries_of(plan, fit.lines_mm, tap_mm, yards)
    goal_mm = _left_goal_mm(sides, yards, yard_mm)
    # From behind an end zone, the picture has no left or right goal.
    numbered = goal_mm is not None and abs(phone.axes[0, 0]) > 0.4
    if goal_mm is None or not numbered:
        goal_mm = (round(tap_mm[0] / yard_mm / 5) * 5 - 50) * yard_mm
        sides = replace(sides, left=Edge(sides.left.mm), right=Edge(sides.right.mm))
    top_mm = sides.far.mm if sides.far.painted else sides.far.mm - UNSEEN_MM
    width_mm = (sides.near.mm if sides.near.painted else sides.near.mm + UNSEEN_MM) - top_mm
    error_mm = math.hypot(0.3, HEIGHT_DOUBT_MM / math.tan(math.radians(elevation_deg)))
    size = FieldSize(100 * yard_mm, min(max(width_mm, 120), 100 * yard_mm), 10 * yard_mm)
    field = view.field(np.array([goal_mm, top_mm]), size, base, empty, error_mm)
    known = Boundaries(
        sides.left.less(goal_mm), sides.right.less(goal_mm), sides.far.less(top_mm), sides.near.less(top_mm)
    )
    on_step()
    return FilmedField(field, view, moves, known, numbered, fit.explained)


def _paint_frames(shot: Shot) -> list[tuple[Image, Floats]]:
    """The tapped frame and a few others, each with its move."""
    others = [one for one in shot.stills[::-2] if one.time_s != shot.times_s[shot.tapped]]
    moved = [(one.image, shot.moves[shot.times_s.index(one.time_s)]) for one in others]
    return [(shot.tapped_image, np.eye(3)), *moved]


def _blur_mm(fit: PaintFit, step_mm: float, image: Image, move: Floats) -> float:
    """How far a yard line takes to rise from the turf, at its steepest slope."""
    points_mm = fit.lines_mm[:: len(fit.lines_mm) // 300 + 1]
    across_mm = np.arange(-0.15, 0.15, 0.004) * step_mm
    # Averaged along a little of the line, or noise would pass for a steep slope.
    patch_mm = np.dstack(np.meshgrid(across_mm, np.linspace(-4, 4, 7)))
    at = transform(move @ fit.phone.ground, points_mm[:, None, None] + patch_mm).astype(np.float32)
    at = at.reshape(-1, len(across_mm), 2)
    levels = cv2.remap(image, at[..., 0], at[..., 1], cv2.INTER_LINEAR).mean(2)
    levels = levels.reshape(len(points_mm), -1, len(across_mm)).mean(1)
    rises, slopes = np.ptp(levels, axis=1), np.abs(levels[:, 5:] - levels[:, :-5]).max(1)
    plain = rises >= np.median(rises)
    return float(np.median(rises[plain] / slopes[plain].clip(1)) * (across_mm[5] - across_mm[0]))


def _top_view(phone: Phone, shot: Shot, lines_mm: Floats, tap_mm: Floats) -> TopView:
    """Round the lines that were seen and the tap, as far as any frame reaches."""
    low, high = np.percentile(lines_mm, [0.3, 99.7], axis=0)
    low = np.minimum(low - BEYOND_LINES_MM, tap_mm - ROUND_TAP_MM).clip(tap_mm - MOST_VIEW_MM)
    high = np.maximum(high + BEYOND_LINES_MM, tap_mm + ROUND_TAP_MM).clip(None, tap_mm + MOST_VIEW_MM)
    coarse = TopView(phone, low, high, 0.25)
    reached = coarse.to_mm(
        np.argwhere(np.logical_or.reduce(list(map(coarse.shown, shot.moves[::5]))))[:, ::-1].astype(float)
    )
    low, high = np.maximum(low, reached.min(0) - APRON_MM), np.minimum(high, reached.max(0) + APRON_MM)
    affordable = max(math.sqrt(USUAL_VIEW_PX2 / np.prod(high - low)), RIG_PX_PER_MM)
    return TopView(phone, low, high, min(phone.px_per_mm(tap_mm)[0], FINEST_PX_PER_MM, affordable))


def _left_goal_mm(sides: Boundaries, yards: int | None, yard_mm: float) -> float | None:
    """By a goal line, or else by the numerals. None if they disagree."""
    goals_mm = [sides.left.mm] if sides.left.painted else []
    goals_mm += [sides.right.mm - 100 * yard_mm] if sides.right.painted else []
    goals_mm += [] if yards is None else [-yards * yard_mm]
    if not goals_mm or max(goals_mm) - min(goals_mm) > 2 * yard_mm:
        return None
    within = goals_mm[0] - yard_mm < sides.left.mm and sides.right.mm < goals_mm[0] + 101 * yard_mm
    return goals_mm[0] if within else None
