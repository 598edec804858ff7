"""What is known of each figure, in the form that the compiled loops share."""

import math
from typing import Any, NamedTuple, TypeAlias

import numpy as np
from numpy.typing import NDArray

from vision.lens import Floats
from vision.pose_table import EDGE_RADIUS_MM, Poses
from vision.scene import SIDES
from vision.sizes import BaseSize
from vision.tracking.kernel import inline, kernel
from vision.tracking.outline import discs

TEMPLATE_POINTS = 180
ROUND_ASPECT = 1.1
STANDING, FALLEN, COVERED, LOST = range(4)
CRAWLING_MM_S = 20.0
TUMBLED = 0.025
"""A collision jars the template for a frame or two; a fall changes it for several."""
TOLD = 1000.0
"""The log odds of a jersey that the referee has set."""

FIGURE = np.dtype(
    [
        ("player", "i8"),
        ("state", "i8"),
        ("x", "f8"),
        ("y", "f8"),
        ("heading", "f8"),  # Radians.
        ("vx", "f8"),
        ("vy", "f8"),
        ("spin", "f8"),
        ("measured_s", "f8"),
        ("step_s", "f8"),  # From the measurement before.
        ("rim_s", "f8"),  # When his rim was last fitted.
        ("coasted", "f8", 2),  # How much of x and y is a guess from his speed since then.
        ("coasting", "?"),  # He was hidden in mid-run, and is taken to run on.
        ("spread", "f8", (3, 3)),  # Covariance of x, y and heading.
        ("shape", "f8", 4),  # Half length, half width, and the radii of the front and back corners.
        ("own_shape", "f8", 4),  # By his own edges alone, with inverse variances.
        ("own_weight", "f8", 4),
        ("usual_shape", "f8", 4),  # By the bases that look like his.
        ("usual_weight", "f8", 4),
        ("clarity", "f8", SIDES),  # How plainly each side's edges have lately shown, as an inverse variance.
        ("flat", "f8"),  # The chance that a base lay flat here, when its rim was last looked for.
        ("colour", "f8", 3),  # Of the base's rim, as `kernel.split` gives it.
        ("template", "f4", (TEMPLATE_POINTS, 3)),
        ("slant", "f8", 2),  # Of the view in which the template was learned, along and across the base.
        ("misfit", "f8"),  # Between the template and this frame.
        ("usual_misfit", "f8"),
        ("support", "f8"),  # The share of the outline whose edge was seen.
        ("usual_support", "f8"),
        ("white", "f8"),  # Log odds of a white jersey.
        ("white_alone", "f8"),  # The same, by the finder alone.
        ("kit", "f8", 125),  # A histogram of his colours.
        ("forward", "f8"),  # Log odds, by how he moves, that `heading` is the front and not the back.
        ("seems_forward", "f8"),  # The same, by the finder.
        ("checked_s", "f8"),  # When the finder last searched for him.
        ("missed", "i8"),  # Searches in a row that did not find it.
        ("swayed", "i8"),  # Searches in a row that saw it fallen while held to be standing, or the reverse.
        ("jersey", "f8", 3),
        ("shaken", "?"),  # He stopped looking like himself, and has not been seen to stand since.
        ("tumble", "f8"),  # How violently: the misfit beyond the usual, times seconds.
        ("steady_s", "f8"),  # When he last was not shaken, and where.
        ("stood", "f8", 2),
        ("from_focus", "f8"),
        ("pressed_s", "f8"),  # How long he has stood blocked, and the mean gap to his blocker in that time.
        ("pressed_mm", "f8"),
        ("lined_up", "f8"),  # Log odds of a white jersey, by the side on which he lined up.
        ("misread", "?"),  # The line-up showed that the jerseys are being sorted wrongly.
        ("under_hand", "?"),
        ("run_mm", "f8"),  # How far he has run by himself.
    ],
    align=True,
)
Figures: TypeAlias = NDArray[np.void]
Figure: TypeAlias = Any
"""One row of `Figures`."""


class Model(NamedTuple):
    """What all bases have in common. The size is the usual one: each figure has his own."""

    half_length: float
    half_width: float
    height: float
    round: bool
    template_points: Floats
    brighten: float
    """What brings a dim picture up to the level that the networks expect."""


def model(base: BaseSize, brighten: float = 1.0) -> Model:
    half = np.array([base.length_mm, base.width_mm]) / 2
    # An even scatter in which every leading part is even too, for coarse searches.
    points = (np.arange(1, 3 * TEMPLATE_POINTS)[:, None] * [0.7548776662, 0.5698402910] % 1 * 2 - 1) * (
        half - 0.7
    )
    radius = half[1] if is_round(base) else min(4, half[1])
    inside = np.linalg.norm((np.abs(points) - half + radius).clip(0), axis=1) < radius - 0.7
    pairs = (points[inside][: TEMPLATE_POINTS // 2, None] * [[1], [-1]]).reshape(-1, 2)
    sizes = float(half[0]), float(half[1]), float(base.height_mm)
    return Model(*sizes, is_round(base), pairs, float(brighten))


def is_round(base: BaseSize) -> bool:
    """So nearly that its outline does not give its heading."""
    return base.length_mm < ROUND_ASPECT * base.width_mm


@inline
def slant_at(lens: Floats, x: float, y: float, height: float) -> tuple[float, float]:
    """How far a point appears to move across the field for each millimetre that it is raised."""
    return (x - lens[20]) / (lens[22] - height), (y - lens[21]) / (lens[22] - height)


@kernel
def discs_of(base: Model, figure: Figure) -> Floats:
    shape = figure.shape
    if figure.state == FALLEN:
        return discs(
            figure.x, figure.y, figure.heading, shape[0], base.height / 2, EDGE_RADIUS_MM, EDGE_RADIUS_MM
        )
    return discs(figure.x, figure.y, figure.heading, shape[0], shape[1], shape[2], shape[3])


@inline
def write_poses(base: Model, figures: Figures, margin_mm: float, poses: Poses) -> None:
    """A row for each figure, with `margin_mm` added all round his outline."""
    for i in range(len(figures)):
        figure, pose = figures[i], poses[i]
        pose.x, pose.y, pose.heading = figure.x, figure.y, figure.heading % math.tau
        pose.tracked, pose.seen, pose.upright = True, figure.state <= FALLEN, figure.state != FALLEN
        pose.steady, pose.flat = not (figure.shaken or figure.swayed), figure.flat * pose.upright
        pose.white, pose.front_odds = figure.white, figure.forward + figure.seems_forward
        for k in range(4):
            pose.shape[k] = figure.shape[k] + margin_mm
        if not pose.upright:
            pose.shape[1], pose.shape[2], pose.shape[3] = base.height / 2, EDGE_RADIUS_MM, EDGE_RADIUS_MM
        for k in range(9):
            pose.spread[k] = figure.spread[k // 3, k % 3]
        for k in range(SIDES):
            pose.clarity[k] = figure.clarity[k]


@kernel
def turn_round(figure: Figure) -> None:
    """Swap front and back. The template's points come in opposite pairs, so it turns by swapping them."""
    figure.heading += math.pi
    figure.forward, figure.seems_forward = -figure.forward, -figure.seems_forward
    figure.slant[0], figure.slant[1] = -figure.slant[0], -figure.slant[1]
    for pair in (figure.shape, figure.own_shape, figure.own_weight):
        pair[2], pair[3] = pair[3], pair[2]
    for k in range(SIDES // 2):
        figure.clarity[k], figure.clarity[k + SIDES // 2] = figure.clarity[k + SIDES // 2], figure.clarity[k]
    for k in range(0, TEMPLATE_POINTS, 2):
        for c in range(3):
            figure.template[k, c], figure.template[k + 1, c] = (
                figure.template[k + 1, c],
                figure.template[k, c],
            )


def cover(figures: Figures, hidden: NDArray[np.bool_]) -> None:
    """A hand is over these. Only one who was running coasts on: the hand may move the others."""
    running = np.hypot(figures["vx"], figures["vy"]) > CRAWLING_MM_S
    was_followed = figures["coasting"] | (figures["state"] == STANDING)
    figures["coasting"][hidden] = (running & was_followed)[hidden]
    figures["state"][hidden] = COVERED
