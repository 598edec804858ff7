"""Works out where figures must start so as to meet, or just miss, at a given moment."""

import math
from dataclasses import replace

import numpy as np

from simulator.design import RigDesign
from simulator.figures import Floats, SimulatedFigure
from simulator.outlines import parting, placed


def ahead(heading_deg: float) -> Floats:
    return np.array([math.cos(math.radians(heading_deg)), math.sin(math.radians(heading_deg))])


def velocity(figure: SimulatedFigure) -> Floats:
    return figure.speed_mm_s * ahead(figure.heading_deg)


def place_of(figure: SimulatedFigure) -> Floats:
    return np.array([figure.x_mm, figure.y_mm])


def moved(figure: SimulatedFigure, by_mm: Floats) -> SimulatedFigure:
    return figure.at(figure.x_mm + by_mm[0], figure.y_mm + by_mm[1], figure.heading_deg)


def outline_of(figure: SimulatedFigure) -> Floats:
    pose = np.array([[figure.x_mm, figure.y_mm, math.radians(figure.heading_deg)]])
    return np.asarray(placed(figure.base.corners()[None], pose)[0])


def reach(figure: SimulatedFigure, direction: Floats) -> float:
    """From the middle of his base to its furthest point in a direction."""
    circles = outline_of(figure)
    return float(((circles[:, :2] - place_of(figure)) @ direction + circles[:, 2]).max())


def gap_mm(one: SimulatedFigure, other: SimulatedFigure) -> float:
    return float(parting(outline_of(one), outline_of(other))[0])


def across(closing: Floats, side: int) -> Floats:
    return np.asarray(side * np.array([-closing[1], closing[0]]) / np.linalg.norm(closing))


def meeting(
    figure: SimulatedFigure, other: SimulatedFigure, closing: Floats, side: int, miss_mm: float
) -> SimulatedFigure:
    """`figure` where he first touches `other`, or passes nearest, coming at the relative velocity `closing`.

    A negative `miss_mm` is how far their paths overlap, at most until their middles would meet.
    """
    aside, along = across(closing, side), closing / np.linalg.norm(closing)
    offset = max(reach(other, aside) + reach(figure, -aside) + miss_mm, 0.0) * aside
    abreast = moved(figure, place_of(other) + offset - place_of(figure))
    mine, theirs, steps = outline_of(abreast), outline_of(other), np.arange(-40, 40, 0.5)
    gaps = np.array([parting(mine + np.append(step * along, 0), theirs)[0] for step in steps])
    return moved(abreast, along * steps[np.argmax(gaps <= max(gaps.min(), 0) + 0.02)])


def against(figure: SimulatedFigure, other: SimulatedFigure, way: Floats, aside_mm: float) -> SimulatedFigure:
    """`figure` slid along `way` until he touches `other`, this far off centre."""
    figure = moved(figure, place_of(other) - 45 * way + aside_mm * across(way, 1) - place_of(figure))
    for _ in range(12):
        figure = moved(figure, way * gap_mm(figure, other))
    return figure


def nearest_pass_mm(one: SimulatedFigure, other: SimulatedFigure, from_s: float, to_s: float) -> float:
    """Between their middles, if both run straight."""
    apart, closing = place_of(one) - place_of(other), velocity(one) - velocity(other)
    when_s = min(max(-float(apart @ closing) / max(float(closing @ closing), 1e-9), from_s), to_s)
    return float(np.linalg.norm(apart + when_s * closing))


def paced(design: RigDesign, figure: SimulatedFigure) -> SimulatedFigure:
    """So that he runs at his speed on this part of the board."""
    return replace(
        figure, speed_mm_s=figure.speed_mm_s / design.vibration.liveliness(figure.x_mm, figure.y_mm)
    )
