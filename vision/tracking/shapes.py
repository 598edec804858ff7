"""What bases that look alike say of each other's shape. A team may mix makes, and each make is one size."""

from statistics import median

import numpy as np

from vision.lens import Floats
from vision.sizes import BaseSize
from vision.tracking.figure import Figure, Figures, Model
from vision.tracking.fit import MOST_WEIGHT, weigh_shape

GUESS_MM = np.array([1.5, 1.3, 2.0, 2.0])
"""How far a half length, a half width and the two radii may lie from the first guess: one sigma."""
ALIKE_MM = np.array([0.12, 0.1, 0.5, 0.5])
"""The same between bases that no picture can tell apart."""
USUAL_RADIUS_MM = 2.5
BLOCK_S = 0.15
DOUBTED_BLOCKS = 3
"""With this many blocked figures, half of what their gaps say is believed."""
COLOUR_APART = 30.0
"""Grey levels between rims at which two bases are less likely to be of one make."""


def first_guess(base: Model) -> Floats:
    radius = base.half_width if base.round else min(USUAL_RADIUS_MM, base.half_width)
    return np.array([base.half_length, base.half_width, radius, radius])


def forget_shape(base: Model, figure: Figure) -> None:
    figure["shape"] = figure["own_shape"] = figure["usual_shape"] = first_guess(base)
    figure["own_weight"], figure["usual_weight"] = 0, GUESS_MM**-2


def pool_shapes(base: Model, figures: Figures) -> None:
    """Set what is usual for each base: the mean of those like it, as firmly as they agree."""
    own, weight, colours = figures["own_shape"], figures["own_weight"], figures["colour"]
    variance = 1 / (weight + 1e-6)
    unlike = ((colours[:, None] - colours) ** 2).sum(-1) / COLOUR_APART**2
    likeness = 0.03 + np.exp(-unlike / 2)
    np.fill_diagonal(likeness, 0)
    votes = likeness[..., None] / (variance + ALIKE_MM**2)
    # The first guess has a vote too, for a base that is like no other.
    guess, its_vote = first_guess(base), GUESS_MM**-2
    total = votes.sum(1) + its_vote
    mean = ((votes * own).sum(1) + its_vote * guess) / total
    scatter = ((votes * (own - mean[:, None]) ** 2).sum(1) + 1) / total
    figures["usual_shape"] = mean
    figures["usual_weight"] = np.minimum(1 / (scatter + ALIKE_MM**2), MOST_WEIGHT)
    for figure in figures:
        weigh_shape(base, figure)


def missing_margin_mm(figures: Figures) -> float:
    """How far every rim lies outside where it looks. Blocked bases touch, so their gaps should read zero."""
    gaps = figures["pressed_mm"][figures["pressed_s"] > BLOCK_S].tolist()
    return median(gaps) / 2 * len(gaps) / (len(gaps) + DOUBTED_BLOCKS) if gaps else 0.0


def usual_size(base: Model, figures: Figures) -> BaseSize | None:
    """Of the bases whose outlines have been well seen, if there are any."""
    seen = figures["own_shape"][(figures["own_weight"][:, 0] > 3) & (figures["flat"] > 0.5)]
    if not len(seen):
        return None
    half_length, half_width = np.median(seen[:, :2], axis=0).tolist()
    length = min(max(2 * half_length, 10.0), 60.0)
    width = length if base.round else min(max(2 * half_width, length / 2.5), length)
    return BaseSize(length, width, base.height)
