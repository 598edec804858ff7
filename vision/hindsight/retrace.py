"""Measures a track again: one outline for all its frames, and each pose helped by those on both sides."""

import math
from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
from scipy.linalg import solveh_banded

from vision.hindsight.recording import REACH_LENGTHS, Canvas, Patch
from vision.hindsight.tracks import Track
from vision.lens import Floats
from vision.pose_table import Poses
from vision.spotting.falls import FLAT
from vision.tracking.edges import find_edges
from vision.tracking.figure import Model
from vision.tracking.fit import clarity_of, edge_rows, keep_possible, robust_step
from vision.tracking.kernel import FrameView

LOOSE = np.diag(np.array([1.0, 1.0, 0.1, 0.5, 0.5, 1.5, 1.5]) ** -2)
"""What is assumed of a pose and a shape while one frame's edges are weighed against each other."""
SLIP_MM = np.array([0.12, 0.12, 0.012])
"""How far the live pass's step from one frame to the next may be out, in x, y and radians."""
RESHAPE_MM = np.array([0.1, 0.08, 0.5, 0.5])
"""And its shape."""
FRESH_VIEW_S = 0.25
"""A base is seen in a new way about this often. Frames in between repeat the same errors."""
ROUNDS = 2
MENDED = 0.8
"""The chance of a flat base at which a pose is taken in place of one that the picture did not bear out."""
SHOWN_CLARITY = 3.0
"""In 1/mm². The rim network takes any plain cover for a flat base, but finds its edges fainter than this."""
ROOM = 1.3
"""In half widths of a base: no two figures stand closer."""
NO_BASE, SETTLED_MM, SETTLING_STEPS = 0.02, 0.3, 3
"""A search from a rough place ends at this chance of a flat base, at a step this short, or after so many."""
Hints = Mapping[int, list[Floats]]
"""By frame, the places at which the finder saw a figure with no track."""


class RimReading(NamedTuple):
    """What one frame says of one outline."""

    flat: float
    step: Floats
    information: Floats
    pull: Floats
    clarity: Floats
    """The mean inverse variance of the edges that face each of `SIDES` ways."""


def read(view: FrameView, base: Model, place: Floats, shape: Floats) -> RimReading:
    (edges,), (flat,) = find_edges(view, base, np.concatenate([place, shape])[None])
    step, normal, agree = robust_step(edge_rows(base, place[2], edges), edges, LOOSE)
    return RimReading(flat, step, normal - LOOSE, normal @ step, clarity_of(edges, agree))


def settled(view: FrameView, base: Model, place: Floats, shape: Floats) -> tuple[Floats, RimReading]:
    """From a place that may be a few millimetres out."""
    for _ in range(SETTLING_STEPS):
        reading = read(view, base, place, shape)
        place = place + reading.step[:3]
        if reading.flat < NO_BASE or np.abs(reading.step[:2]).max() < SETTLED_MM:
            break
    return place, reading


class Retracer:
    """Owns the means to measure a recording's tracks again."""

    def __init__(
        self, live: Poses, patches: Mapping[int, Patch], base: Model, margin_mm: float, canvas: Canvas
    ) -> None:
        self._live, self._patches, self._base = live, patches, base
        self._margin_mm, self._canvas = margin_mm, canvas

    def retrace(self, track: Track, rows: Sequence[int], hints: Hints) -> None:
        rows = [row for row in rows if self._shows(track.frames[row], track.places[row])]
        if not rows:
            return
        # The margin is what edges do not show, so they are fitted without it.
        track.shape = usual = track.shape - self._margin_mm
        readings = {row: self._read(track, row) for row in rows}
        mended = self._mend(track, readings, hints)
        for turn in range(ROUNDS):
            if turn:
                readings |= {row: self._read(track, row) for row in rows if track.flat[row] > FLAT}
            self._smooth(track, {row: readings[row] for row in rows if track.flat[row] > FLAT}, mended, usual)
        track.shape = track.shape + self._margin_mm

    def _shows(self, frame: int, place: Floats) -> bool:
        mine = self._live[frame, self._patches[frame].carrier]
        reach_mm = 2 * self._base.half_length * REACH_LENGTHS
        return bool(max(abs(place[0] - mine["x"]), abs(place[1] - mine["y"])) < reach_mm)

    def _view(self, frame: int) -> FrameView:
        return self._canvas.view_of(self._patches[frame])

    def _read(self, track: Track, row: int) -> RimReading:
        reading = read(self._view(track.frames[row]), self._base, track.places[row], track.shape)
        track.flat[row] = _chance_of_flat(track, row, reading)
        track.measured[row], track.clarity[row] = True, reading.clarity
        return reading

    def _mend(self, track: Track, readings: dict[int, RimReading], hints: Hints) -> set[int]:
        """Carry him into the frames that lost him, from the sound ones before, and then from those after."""
        mended, rows = set(), sorted(readings)
        for order in (rows, rows[::-1]):
            for k, row in enumerate(order):
                if track.flat[row] > MENDED:
                    continue
                sound = [one for one in order[max(k - 2, 0) : k] if track.flat[one] > FLAT]
                starts = _carried_on(track, sound, row) if sound and sound[-1] == order[k - 1] else []
                if order is rows:
                    starts += _nearby(track.places[row], hints.get(track.frames[row], []), self._base)
                for start in starts:
                    place, reading = settled(self._view(track.frames[row]), self._base, start, track.shape)
                    if _chance_of_flat(track, row, reading) > MENDED and self._free(track, row, place):
                        track.places[row] = place
                        readings[row] = self._read(track, row)
                        mended.add(row)
                        break
        return mended

    def _free(self, track: Track, row: int, place: Floats) -> bool:
        """Whether nobody else plainly stands there."""
        others = np.delete(self._live[track.frames[row]], track.column)
        others = others[others["seen"] & (others["flat"] > FLAT)]
        apart_mm = np.hypot(others["x"] - place[0], others["y"] - place[1])
        return self._shows(track.frames[row], place) and bool((apart_mm > ROOM * self._base.half_width).all())

    def _smooth(self, track: Track, readings: dict[int, RimReading], mended: set[int], usual: Floats) -> None:
        """Least squares for every pose and the one shape. The live pass's steps tie frames together."""
        if not readings:
            return
        rows = np.array(sorted(readings))
        information = np.array([readings[row].information for row in rows])
        pulls = np.array([readings[row].pull for row in rows])
        trusted = track.live["steady"][rows] & ~np.isin(rows, list(mended))
        next_frame = (np.diff(track.frames[rows]) == 1) & (np.diff(track.times[rows]) < FRESH_VIEW_S)
        ties = (next_frame & trusted[1:] & trusted[:-1])[:, None] / SLIP_MM**2
        own = information[:, :3, :3] + LOOSE[:3, :3]
        bands = np.zeros((4, len(rows), 3))
        for band in range(3):
            bands[band, :, : 3 - band] = np.diagonal(own, -band, 1, 2)
        bands[0, 1:] += ties
        bands[0, :-1] += ties
        bands[3, :-1] = -ties
        shared = information[:, :3, 3:].reshape(-1, 4)
        wanted = np.column_stack([pulls[:, :3].ravel(), shared])
        solved = solveh_banded(bands.reshape(4, -1)[: len(wanted)], wanted, lower=True)
        views = min(len(rows), 2 + np.ptp(track.times[rows]) / FRESH_VIEW_S)
        held = len(rows) / views / RESHAPE_MM**2
        normal = information[:, 3:, 3:].sum(0) - shared.T @ solved[:, 1:] + np.diag(held)
        pull = pulls[:, 3:].sum(0) - shared.T @ solved[:, 0] + held * (usual - track.shape)
        reshape = np.linalg.solve(normal, pull)
        track.places[rows] += (solved[:, 0] - solved[:, 1:] @ reshape).reshape(-1, 3)
        track.spreads[rows] = np.linalg.inv(own)
        track.shape = track.shape + reshape
        keep_possible(self._base, track.shape)


def _chance_of_flat(track: Track, row: int, reading: RimReading) -> float:
    """One whom the live pass did not see stays hidden, unless his rim plainly shows."""
    return reading.flat if track.live["seen"][row] or reading.clarity.mean() > SHOWN_CLARITY else 0.0


def _carried_on(track: Track, sound: list[int], row: int) -> list[Floats]:
    """Where he would be had he gone straight on, and had he been stopped."""
    last = track.places[sound[-1]]
    if len(sound) < 2:
        return [last]
    part = (track.times[row] - track.times[sound[1]]) / (track.times[sound[1]] - track.times[sound[0]])
    return [last + part * (last - track.places[sound[0]]), last]


def _nearby(place: Floats, hints: list[Floats], base: Model) -> list[Floats]:
    near = [hint for hint in hints if math.dist(hint[:2], place[:2]) < 2 * base.half_length]
    return [np.array([x, y, place[2] + math.remainder(way - place[2], math.pi)]) for x, y, way in near]
