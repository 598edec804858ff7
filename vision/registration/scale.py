"""How large a filmed field is, taking the bases on it to be of the usual size."""

import math

import numpy as np

from vision.frames import Frame, Image
from vision.lens import Floats
from vision.registration.empty_field import repeated
from vision.registration.phone import USUAL_YARD_MM, Phone
from vision.registration.top_view import TopView
from vision.sizes import USUAL_BASE, BaseSize
from vision.tracking import Tracker
from vision.tracking.steadier import LaidSteadier

SIZING_MM = 120.0


def scale_of(phone: Phone, image: Image, tap_mm: Floats) -> tuple[float, BaseSize]:
    """How much larger than usual a yard is, if the bases round the tap are usual; and their shape."""
    view, same = TopView(phone, tap_mm - SIZING_MM, tap_mm + SIZING_MM, 2.2), np.eye(3)
    guess = repeated(view.laid(image, same), view.shown(same), 10 * USUAL_YARD_MM * view.px_per_mm)
    tracker = Tracker(view.any_field(USUAL_BASE, guess), LaidSteadier)
    tracker.see(Frame(0.0, view.laid(image, same, guess)))
    seen = tracker.usual_base
    times = math.sqrt(USUAL_BASE.length_mm * USUAL_BASE.width_mm / (seen.length_mm * seen.width_mm))
    return times, BaseSize(seen.length_mm * times, seen.width_mm * times, USUAL_BASE.height_mm)
