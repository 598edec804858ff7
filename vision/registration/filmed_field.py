"""All that a phone's clip shows of its field: the camera, the scale, the lines and the empty turf."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import cv2
import numpy as np

from vision.calibration.stills import Mask
from vision.field import Field
from vision.frames import Frame, Image
from vision.lens import Floats, transform
from vision.registration import advice
from vision.registration.advice import Unmeasurable
from vision.registration.boundaries import Boundaries, Edge, boundaries_of
from vision.registration.empty_field import empty_field, repeated
from vision.registration.fit import phone_of
from vision.registration.following import Shot
from vision.registration.numerals import yards_at_zero
from vision.registration.phone import USUAL_YARD_MM, Phone
from vision.registration.top_view import TopView
from vision.sizes import USUAL_BASE, BaseSize, FieldSize
from vision.tracking import Tracker
from vision.tracking.steadier import LaidSteadier

LOWEST_DEG = 30.0
COARSEST_PX_PER_MM, FINEST_PX_PER_MM = 1.1, 2.8
LEAST_CRISPNESS = 1.8
"""How many times weaker a further millimetre of blur makes the edges. This much is left at 1 mm of blur."""
BEYOND_LINES_MM = np.array([135.0, 50.0])
"""Room for an end zone, and for a sideline."""
APRON_MM = 40.0
MOST_VIEW_MM = np.array([550.0, 300.0])
"""To each side of the tap."""
SIZING_MM = 120.0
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


def filmed_field(shot: Shot, tap_px: Floats, on_step: Callable[[], object]) -> FilmedField:
    """`on_step` is called three times."""
    phone, lines_mm = phone_of(shot.tapped_image)
    _check_view(phone, phone.to_field(tap_px))
    on_step()
    times, base = _scale(phone, shot.tapped_image, phone.to_field(tap_px))
    phone, yard_mm = phone.scaled(times), USUAL_YARD_MM * times
    tap_mm = phone.to_field(tap_px)
    view = _top_view(phone, shot, lines_mm * times, tap_mm)
    moves = dict(zip(shot.times_s, shot.moves, strict=True))
    laid = [(view.laid(one.image, moves[one.time_s]), view.shown(moves[one.time_s])) for one in shot.stills]
    on_step()
    empty, seen = empty_field(view, [still for still, _ in laid], [shown for _, shown in laid], base, yard_mm)
    if (sides := boundaries_of(view, empty, seen, 5 * yard_mm)) is None:
        raise Unmeasurable(advice.NO_LINES)
    goal_mm = _left_goal_mm(sides, yards_at_zero(view, empty, seen, 5 * yard_mm), yard_mm)
    # From behind an end zone, the picture has no left or right goal.
    numbered = goal_mm is not None and abs(phone.axes[0, 0]) > 0.4
    if goal_mm is None or not numbered:
        goal_mm = (round(tap_mm[0] / yard_mm / 5) * 5 - 50) * yard_mm
        sides = Boundaries(Edge(sides.left.mm, False), Edge(sides.right.mm, False), sides.far, sides.near)
    top_mm = sides.far.mm if sides.far.painted else sides.far.mm - UNSEEN_MM
    width_mm = (sides.near.mm if sides.near.painted else sides.near.mm + UNSEEN_MM) - top_mm
    if not 120 <= width_mm <= 100 * yard_mm:
        raise Unmeasurable(advice.NO_LINES)
    error_mm = math.hypot(0.3, HEIGHT_DOUBT_MM / math.tan(math.radians(phone.elevation_deg(tap_mm))))
    size = FieldSize(100 * yard_mm, width_mm, 10 * yard_mm)
    field = view.field(np.array([goal_mm, top_mm]), size, base, empty, error_mm)
    known = Boundaries(
        *(Edge(edge.mm - goal_mm, edge.painted) for edge in (sides.left, sides.right)),
        *(Edge(edge.mm - top_mm, edge.painted) for edge in (sides.far, sides.near)),
    )
    on_step()
    return FilmedField(field, view, moves, known, numbered)


def _check_view(phone: Phone, tap_mm: Floats) -> None:
    if (elevation_deg := phone.elevation_deg(tap_mm)) < LOWEST_DEG:
        raise Unmeasurable(advice.TOO_LOW.format(elevation_deg))
    if min(phone.px_per_mm(tap_mm)) < COARSEST_PX_PER_MM:
        raise Unmeasurable(advice.TOO_FAR)


def _scale(phone: Phone, image: Image, tap_mm: Floats) -> tuple[float, BaseSize]:
    """How much larger than usual a yard is, if the bases round the tap are usual; and their shape."""
    view, same = TopView(phone, tap_mm - SIZING_MM, tap_mm + SIZING_MM, 2.2), np.eye(3)
    guess = repeated(view.laid(image, same), view.shown(same), 10 * USUAL_YARD_MM * view.px_per_mm)
    laid = view.laid(image, same, guess)
    if _crispness(laid, view.shown(same), view.px_per_mm) < LEAST_CRISPNESS:
        raise Unmeasurable(advice.BLURRED)
    tracker = Tracker(view.any_field(USUAL_BASE, guess), LaidSteadier)
    tracker.see(Frame(0.0, laid))
    seen = tracker.usual_base
    times = math.sqrt(USUAL_BASE.length_mm * USUAL_BASE.width_mm / (seen.length_mm * seen.width_mm))
    return times, BaseSize(seen.length_mm * times, seen.width_mm * times, USUAL_BASE.height_mm)


def _crispness(laid: Image, shown: Mask, px_per_mm: float) -> float:
    """Across the yard lines."""
    grey = cv2.cvtColor(laid, cv2.COLOR_BGR2GRAY).astype(np.float32)
    sharp, soft = (
        np.percentile(np.abs(cv2.Sobel(one, -1, 1, 0))[shown], 99)
        for one in (grey, cv2.GaussianBlur(grey, (0, 0), px_per_mm))
    )
    return float(sharp / (soft + 1e-6))


def _top_view(phone: Phone, shot: Shot, lines_mm: Floats, tap_mm: Floats) -> TopView:
    """Round the lines that were seen, wherever they lie as the phone pans, as far as any frame reaches."""
    lines_px = transform(phone.ground, lines_mm[:: len(lines_mm) // 200 + 1])
    backs = [np.linalg.inv(move).astype(float) for move in shot.moves[::5]]
    swept = np.vstack([phone.to_field(transform(back, lines_px)) for back in backs])
    low, high = np.percentile(swept, [0.5, 99.5], axis=0)
    low = np.minimum(low - BEYOND_LINES_MM, tap_mm - SIZING_MM).clip(tap_mm - MOST_VIEW_MM)
    high = np.maximum(high + BEYOND_LINES_MM, tap_mm + SIZING_MM).clip(None, tap_mm + MOST_VIEW_MM)
    coarse = TopView(phone, low, high, 0.25)
    reached = coarse.to_mm(
        np.argwhere(np.logical_or.reduce(list(map(coarse.shown, shot.moves[::5]))))[:, ::-1].astype(float)
    )
    low, high = np.maximum(low, reached.min(0) - APRON_MM), np.minimum(high, reached.max(0) + APRON_MM)
    return TopView(phone, low, high, min(phone.px_per_mm(tap_mm)[0], FINEST_PX_PER_MM))


def _left_goal_mm(sides: Boundaries, yards: int | None, yard_mm: float) -> float | None:
    """By a goal line, or else by the numerals. None if they disagree."""
    goals_mm = [sides.left.mm] if sides.left.painted else []
    goals_mm += [sides.right.mm - 100 * yard_mm] if sides.right.painted else []
    goals_mm += [] if yards is None else [-yards * yard_mm]
    if not goals_mm or max(goals_mm) - min(goals_mm) > 2 * yard_mm:
        return None
    within = goals_mm[0] - yard_mm < sides.left.mm and sides.right.mm < goals_mm[0] + 101 * yard_mm
    return goals_mm[0] if within else None
