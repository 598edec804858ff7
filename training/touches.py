"""Examples for the touch network: true runs as a tracker would report them, and what truly touched."""

import math
from dataclasses import dataclass, replace

import numpy as np
from numba import njit
from numpy.random import Generator
from numpy.typing import NDArray

from simulator.engine import STEP_S
from simulator.harsh.whole_plays import AIMS_DEG, lined_up
from simulator.plays.rehearsal import set_table
from simulator.variety import varied_design
from training.solids import Floats
from vision.pose_table import FIT_SCALE, PLAIN, POSE, Poses
from vision.spotting import measure, pair, touch
from vision.tracking.outline import discs

TOUCH_MM = 0.05
KEPT_SHARE = 0.35
"""Of the close frames. Those side by side are much alike."""
WHOLE_PLAY_S, ROUND_A_STOP_S = 3.5, 0.25
MISS = 0
"""The label of a frame with no touch. The others count through `Approach.chances`."""
Examples = tuple[NDArray[np.float32], NDArray[np.int64]]


@dataclass(frozen=True)
class TrueRun:
    """The exact places of some bases at every step of a simulation."""

    step_s: float
    places: Floats
    shapes: Floats
    white: NDArray[np.bool_]
    on_s: float
    off_s: float


@njit(fastmath=True)
def outline_of(row: Floats) -> Floats:
    return discs(row[0], row[1], row[2], row[3], row[4], row[5], row[6])


def whole_play(seed: int) -> TrueRun:
    """Both teams on the simulator's own table, from the snap."""
    rng, design = np.random.default_rng([seed, 3]), varied_design(seed)
    play = lined_up(design, str(rng.choice(list(AIMS_DEG))), rng)
    table, places = set_table(design, play.figures, play.seed), list[Floats]()
    table.on_step = lambda: None if table.falls else places.append(table.stepped.copy())
    while table.running_s < WHOLE_PLAY_S and not table.falls:
        table.advance(0.05, play.level)
    bases = [figure.base for figure in play.figures]
    shapes = [(b.length_mm / 2, b.width_mm / 2, b.front_radius_mm, b.back_radius_mm) for b in bases]
    white = np.array([figure.offense for figure in play.figures])

    return TrueRun(STEP_S, np.array(places).reshape(-1, len(bases), 3), np.array(shapes), white, 0, math.inf)


def stopped(run: TrueRun, seed: int) -> TrueRun:
    """The moments round a sudden stop of the board, which can pass for a knock."""
    rng, steps = np.random.default_rng([seed, 5]), round(ROUND_A_STOP_S / run.step_s)
    last = int(rng.uniform(0.25, 0.6) * len(run.places))
    rows = np.arange(last - steps, last + steps).clip(0, last)
    return replace(run, places=run.places[rows], on_s=-1.0, off_s=ROUND_A_STOP_S)


def examples(run: TrueRun, seed: int) -> list[Examples]:
    """Each figure in turn is the carrier, against each opponent who comes close."""
    rng, length_s = np.random.default_rng([seed, 4]), len(run.places) * run.step_s
    times = np.arange(rng.uniform(0, 0.02), length_s, 1 / rng.choice([30, 30, 30, 25, 50, 60, 60, 15]))
    times = times[rng.random(len(times)) > 0.15 * (rng.random() < 0.15)]
    steps = (times / run.step_s).astype(int)
    if len(steps) < 5:
        return []
    times, wrap_mm = steps * run.step_s, float(rng.choice([2, 2, 2, rng.uniform(0.5, 5)]))
    # The picture tells late that a board has started or stopped, and a stalled pile passes for a stop.
    late_s = rng.choice([0, 0.035, 0.05])
    running = (times > run.on_s + late_s) & (times < run.off_s + late_s)
    running &= rng.random(len(times)) > 0.5 * (rng.random() < 0.05)
    true, seen, made = (
        _table(run.places, run.shapes),
        _as_tracked(rng, run.places[steps], run.shapes, times),
        [],
    )
    for carrier, white in enumerate(run.white):
        blockers, gaps = run.white == white, measure.gaps_to(seen, carrier, pair.CROWD_MM)
        for defender in np.flatnonzero(~blockers & (gaps.min(0) < pair.CROWD_MM)).tolist():
            path = pair.pair_path(seen, carrier, defender, blockers, wrap_mm)
            path[:, pair.TIME], path[:, pair.RUNNING] = times, running
            close = touch.within_reach(path[:, pair.GAP], path[:, pair.SIGMA])
            rows = np.flatnonzero(close & (rng.random(len(times)) < KEPT_SHARE))
            if len(rows):
                first = max(int((times[rows[0]] - touch.TOUCH_S) / run.step_s), 0)
                last = int((times[rows[-1]] + touch.TOUCH_S) / run.step_s) + 1
                truth = pair.pair_path(true[first:last], carrier, defender, blockers, wrap_mm)
                truth[:, pair.TIME] = np.arange(first, first + len(truth)) * run.step_s
                made.append(_labelled(rng, path, rows, truth))
    return made


def _labelled(rng: Generator, path: Floats, rows: NDArray[np.int64], truth: Floats) -> Examples:
    times, count = path[:, pair.TIME], len(rows)
    touching = truth[:, pair.GAP] <= TOUCH_MM
    about = touching & (np.abs(truth[:, pair.TIME] - times[rows, None]) <= touch.TOUCH_S)
    # The whistle has only the frames so far, and a fall ends a path. Most falls come of a touch.
    toppled = rng.random(count) < np.where(about.any(1), 0.06, 0.004)
    ends = toppled | (rng.random(count) < 0.4)
    last_s = np.where(ends, times[np.minimum(rows + rng.integers(0, 7, count), len(times) - 1)], times[-1])
    first_s = np.where(
        rng.random(count) < 0.08, times[np.maximum(rows - rng.integers(0, 8, count), 0)], times[0]
    )
    # A touch that is still to come is not one to whistle for.
    about &= toppled[:, None] | (truth[:, pair.TIME] <= last_s[:, None] + 1e-6)
    engaged = ~(about & (truth[:, pair.BLOCK_GAP] > TOUCH_MM)).any(1)
    front, side = ((about & (truth[:, gap] <= TOUCH_MM)).any(1) for gap in (pair.FRONT_GAP, pair.SIDE_GAP))
    labels = np.where(about.any(1), 1 + 3 * engaged + 2 - front - side, MISS)
    return touch.features(path, rows, first_s, last_s, toppled), labels


def _table(places: Floats, shapes: Floats) -> Poses:
    poses = np.zeros(places.shape[:2], POSE)
    poses["x"], poses["y"], poses["heading"] = np.moveaxis(places, -1, 0)
    poses["shape"], poses["clarity"] = shapes, PLAIN
    poses["tracked"] = poses["seen"] = poses["upright"] = True
    return poses


def _as_tracked(rng: Generator, places: Floats, shapes: Floats, times: Floats) -> Poses:
    """Outlines that err as a tracker's do, mostly alike from frame to frame, with their stated errors."""
    count = len(shapes)
    sigmas = np.exp(rng.normal(math.log(0.23), 0.3) + rng.normal(0, 0.35, count)).clip(0.1, 1.2)
    sigmas = np.where(rng.random(count) < 0.04, rng.uniform(0.6, 1.6, count), sigmas)
    real = sigmas * np.exp(rng.normal(-0.15, 0.3, count)) * np.where(rng.random(count) < 0.04, 2.2, 1)
    near = np.exp(-(((times[:, None] - times) / rng.uniform(0.06, 0.4)) ** 2))
    drifting = np.tensordot(near / np.linalg.norm(near, axis=1)[:, None], rng.normal(0, 1, places.shape), 1)
    jitter = math.exp(rng.uniform(-2.3, -0.2)) * rng.standard_t(4, places.shape)
    errors = (0.5 * drifting * real[:, None] + jitter * np.sqrt(0.18 * sigmas[:, None])) * [1, 1, 0.08]
    # A round base can spin in a block with nothing to show for it.
    errors[..., 2] += (shapes[:, 0] == shapes[:, 1]) * rng.normal(0, 0.5, count)
    # A rolling shutter or a smear puts a base early or late on its path.
    errors += np.gradient(places, times, axis=0) * rng.normal(0, 0.0012, (len(times), count, 1))
    misshapen = shapes + rng.normal(0, 1, shapes.shape) * real[:, None] * [0.65, 0.6, 2, 2]
    misshapen[:, :2] += rng.normal(0, 0.04)
    misshapen[:, 2:] = misshapen[:, 2:].clip(0.3)
    poses = _table(places + errors, misshapen)
    variances = np.maximum(sigmas**2 - measure.FLOOR_MM**2, 0) / FIT_SCALE**2
    poses["spread"][..., 0] = poses["spread"][..., 4] = variances
    return poses
