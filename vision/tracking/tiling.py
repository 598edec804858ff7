"""Covers scattered places with a few rectangles, so that the finder searches little else."""

from collections.abc import Iterator

import numpy as np

from vision.lens import Floats

WORTH_PARTING = 0.9
"""Two rectangles replace one if they come to less than this share of its area."""


def tiles(places: Floats, margin: float, most_area: float) -> Iterator[tuple[Floats, Floats]]:
    """The low and high corners of each group of places. Areas are counted with `margin` all round."""
    if not len(places):
        return
    low, high = places.min(0), places.max(0)
    area = np.prod(high - low + 2 * margin)
    parted_area, parts = min((_best_parting(places, axis, margin) for axis in (0, 1)), key=lambda one: one[0])
    if area > most_area and parted_area >= WORTH_PARTING * area:
        axis = int((high - low).argmax())
        first = places[:, axis] < (low[axis] + high[axis]) / 2
        parts = [places[first], places[~first]]
    elif parted_area >= WORTH_PARTING * area:
        yield low, high
        return
    for part in parts:
        yield from tiles(part, margin, most_area)


def _best_parting(places: Floats, axis: int, margin: float) -> tuple[float, list[Floats]]:
    """The cut across `axis` that leaves the least area, and the places on each side of it."""
    if len(places) < 2:
        return np.inf, []
    ordered = places[np.argsort(places[:, axis], kind="stable")]
    before, after = (
        np.prod(np.maximum.accumulate(run) - np.minimum.accumulate(run) + 2 * margin, axis=1)
        for run in (ordered, ordered[::-1])
    )
    areas = before[:-1] + after[-2::-1]
    return float(areas.min()), np.split(ordered, [areas.argmin() + 1])
