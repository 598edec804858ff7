"""What a ball touched first, by how well each story of its flight explains its streaks.

A story has one or two touches, each at a time and on a figure or the field. Given those, every place is
linear in the ball's start, its speed and the kick of each touch, which are all taken as normal. So a story's
chance is one Gaussian integral. A touch that the frames could have missed keeps its share, however well the
simplest story fits.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray
from scipy.special import logsumexp

from vision.lens import Floats, Lens
from vision.scene import Pose
from vision.sightings import Flight, Streak, Touch
from vision.throws.paths import velocity
from vision.throws.streaks import CHEST_MM

GRAVITY_MM_S2 = 9810.0
BALL_MM, HELMET_MM = 8.0, 33.0
ALONG_MM, ACROSS_MM = 1.5, 0.9
"""The error of a whole streak's middle."""
NOISE_TIMES, NOISE_ODDS = np.array([1.0, 2.5]), np.array([0.97, 0.03])
MERGED = 1.2
"""A streak that is this many times the usual length has taken in a shadow or a glint."""
HEIGHT_MM = 8.0
"""How far from chest high the ball may be. Away from the camera's foot, that moves it in the picture."""
BODY_MM, SHORT_MM = 6.5, 6.0
"""How far from a figure's middle the ball is as it touches him: one sigma, and how far short on average."""
TICK_S = 0.005
AFTER_TURN = 3
"""Streaks that are used after the ball has plainly left its line."""
ARM_MM = 15.0
MOST_SEEN = 28
NEAR_MM = 32.0
UNTRACKED, FIELD = -2, -1


@dataclass(frozen=True, slots=True)
class Impact:
    """A kind of touch: how common it is, and what it does to the ball, in shares of the ball's speed."""

    odds: float
    """For a figure, that a ball which reaches him does this. Otherwise for each millimetre flown."""
    slowing: float
    along: float
    across: float
    """The spread of the kick, each way."""
    rolling: float = 0.015
    """It then falls and bounces unseen, which alters its speed by this share in each 10 ms."""


HIT, GRAZE = Impact(1.0, 1.0, 0.28, 0.28, 0.06), Impact(0.2, 0.25, 0.15, 0.33)
SKIM = Impact(0.12, 0.15, 0.06, 0.06)
"""Off the top of a helmet: it keeps its line, and only slows."""
BOUNCE, RIM = Impact(1 / 450, 0.3, 0.1, 0.07), Impact(1 / 60, 0.9, 0.4, 0.3, 0.06)
STRANGER = Impact(1 / 30_000, 1.0, 0.3, 0.3, 0.06)
UNSEEN = Impact(1.0, 0.0, 0.0, 0.0, 0.0)
"""After the last streak, so it shows no kick. As a second touch it would only repeat the story with none."""
RISING_S = 0.025
"""A ball cannot reach the field sooner than this after it is thrown."""
REBOUND_MM_S = 900.0
"""The change in its fall as it bounces."""
LOW_S, BASE_MM = 0.015, 15.0
"""For this long after a bounce the ball is too low for a body, and meets a base this far from its middle."""

# The columns of a table of touches that may have been.
WHO, TIME, LOG_ODDS, KICK, SPREAD, PLACE = 0, 1, 2, slice(3, 5), slice(5, 7), slice(7, 9)
PLACE_MM, ROLLING = 9, 10


def flight_of(
    path: Sequence[Streak], poses: Sequence[Pose], lens: Lens, bounds_mm: Floats, frame_s: float
) -> Flight:
    """`bounds_mm` are the corners of the field with its end zones."""
    line = _Line(path, lens, frame_s)
    passer = line.passer(poses)
    release_s = line.release_s(passer)
    events = line.events([pose for pose in poses if pose is not passer], bounds_mm, release_s)
    first, second, log_chances = line.stories(events)
    chances, touches = np.exp(log_chances - logsumexp(log_chances)), []
    for who in np.unique(events[first, WHO]):
        if who != UNTRACKED and (chance := chances[mine := events[first, WHO] == who].sum()) > 1e-4:
            time_s = float(chances[mine] @ events[first[mine], TIME] / chance)
            player = None if who == FIELD else int(who)
            touches.append(Touch(player, float(chance), line.start_s + time_s, line.pixel(time_s)))
    later = second[chances.argmax()]
    return Flight(
        tuple(path),
        line.start_s + release_s,
        line.pixel(release_s),
        line.speed,
        frame_s,
        tuple(sorted(touches, key=lambda touch: -touch.chance)),
        (line.start_s + float(events[later, TIME]),) if later >= 0 else (),
        tuple(poses),
        passer.player if passer else None,
    )


class _Line:
    """The streaks in the frame of the ball's first line: along it, and across. Times run from the first."""

    def __init__(self, path: Sequence[Streak], lens: Lens, frame_s: float) -> None:
        self._lens, self.start_s, self._frame_s = lens, path[0].time_s, frame_s
        ways = [velocity(*pair) for pair in pairwise(path[:4])]
        way = next(way for way in ways if abs(way) > 0.8 * max(map(abs, ways)))
        self.speed = abs(way)
        self._axes = np.array([(way.real, way.imag), (-way.imag, way.real)]) / self.speed
        self._origin = np.array([path[0].x_mm, path[0].y_mm])
        times = np.array([streak.time_s for streak in path]) - self.start_s
        places = self._local(np.array([(streak.x_mm, streak.y_mm) for streak in path]))
        astray = np.hypot(places[:, 0] - self.speed * times, places[:, 1]) > 16 + 0.16 * self.speed * times
        count = min(int(astray.argmax()) + AFTER_TURN if astray.any() else len(path), MOST_SEEN)
        self._times, self._places = times[:count], places[:count]
        self._slant = (self._places.mean(0) - self._local(np.array(lens.below_mm))) / lens.height_mm
        lengths = np.array([streak.length_mm for streak in path[:count]])
        longest_mm = float(np.sort(lengths[:4])[-1])
        # A long streak points along its own way, which is the first line only if nothing has turned the ball.
        askew = (path[0].heading - math.atan2(way.imag, way.real) + math.pi / 2) % math.pi - math.pi / 2
        long = path[0].length_mm > 2 * path[0].width_mm
        self._aside = (self.speed * math.sin(askew), 0.18 * self.speed) if long else (0.0, 0.3 * self.speed)
        self._exposure_s = min(max((longest_mm - BALL_MM) / self.speed, 0.001), frame_s)
        steps = np.linalg.norm(np.diff(places, axis=0), axis=1) / np.diff(times)
        paces = np.minimum(np.append(self.speed, steps), np.append(steps, steps[-1]))[:count]
        paces[0] = self.speed
        missing_mm = (np.minimum(BALL_MM + paces * self._exposure_s, longest_mm) - lengths).clip(0)
        extra_mm = (lengths - MERGED * np.sort(lengths[:4])[-2]).clip(0)
        self._errors = np.column_stack(
            [ALONG_MM + 0.4 * (missing_mm + extra_mm), ACROSS_MM + 0.05 * missing_mm + 0.35 * extra_mm]
        )

    def pixel(self, time_s: float) -> tuple[float, float]:
        x, y = self._lens.to_pixels(
            self._origin + self._on_line(np.array([time_s]))[0] @ self._axes, CHEST_MM
        ).tolist()
        return x, y

    def passer(self, poses: Sequence[Pose]) -> Pose | None:
        """Whoever stands on the line behind the first streak, as far back as the ball can come unseen."""
        reach_mm = ARM_MM + self.speed * 2.5 * self._frame_s
        places = {pose: self._local(np.array([pose.x_mm, pose.y_mm])) for pose in poses}
        behind = [
            pose for pose, (along, across) in places.items() if -reach_mm < along < 8 and abs(across) < 20
        ]
        return min(behind, key=lambda pose: places[pose][0], default=None)

    def release_s(self, passer: Pose | None) -> float:
        if passer is None:
            return -self._frame_s / 2
        return min(float(self._local(np.array([passer.x_mm, passer.y_mm]))[0] + ARM_MM) / self.speed, 0.0)

    def events(self, poses: Sequence[Pose], bounds_mm: Floats, release_s: float) -> Floats:
        """Every touch that may have been, a row each, with its log odds before the streaks are weighed."""
        times = np.arange(release_s + TICK_S / 2, self._times[-1] + self._frame_s, TICK_S)
        places = np.column_stack([np.interp(times, self._times, part) for part in self._places.T])
        places[times < 0] = self._on_line(times[times < 0])
        in_field, flown_mm, rows = self._origin + places @ self._axes, self.speed * TICK_S, []
        outside = ((in_field < bounds_mm[0] - 15) | (in_field > bounds_mm[1] + 15)).any(1)
        # Streaks are placed as if chest high, and a ball that lands is lower.
        landings = (in_field + (CHEST_MM - BALL_MM) * self._slant @ self._axes).tolist()
        under = [next((pose.player for pose in poses if _over(pose, *point)), FIELD) for point in landings]

        def add(who: int, time_s: float, impact: Impact, odds: float, place: Floats | None = None) -> None:
            kick, spread = (
                self.speed * np.array([-impact.slowing, 0]),
                self.speed * np.array([impact.along, impact.across]),
            )
            if impact is BOUNCE:
                kick, spread = (
                    kick + REBOUND_MM_S * self._slant,
                    np.hypot(spread, REBOUND_MM_S * self._slant / 2),
                )
            where = (
                [0, 0, 0]
                if place is None
                else [*place, math.hypot(BODY_MM, HEIGHT_MM * np.hypot(*self._slant))]
            )
            rows.append([who, time_s, math.log(odds * impact.odds), *kick, *spread, *where, impact.rolling])

        for k in range(len(times)):
            if k % 2 == 0:
                add(UNTRACKED, times[k], STRANGER, 2 * flown_mm)
            if outside[k]:
                add(FIELD, times[k], RIM, flown_mm)
            if times[k] > release_s + RISING_S:
                add(under[k], times[k], BOUNCE, flown_mm)
        # It may have been lost from view before it touched anything.
        add(FIELD if outside[-1] else UNTRACKED, times[-1] + TICK_S, UNSEEN, 1.0)
        for pose in poses:
            body = self._local(np.array([pose.x_mm, pose.y_mm])) - [SHORT_MM, 0]
            helmet = body + [SHORT_MM, 0] + (HELMET_MM - CHEST_MM) * self._slant
            # The streaks cut corners, so he may be near the first line and yet far from them.
            apart_mm = np.minimum(
                *(np.linalg.norm(one - body, axis=1) for one in (places, self._on_line(times)))
            )
            for time_s in times[apart_mm < NEAR_MM][:12]:
                for impact, place in ((HIT, body), (GRAZE, body), (SKIM, helmet)):
                    add(pose.player, time_s, impact, flown_mm * math.sqrt(2 * math.pi) * BODY_MM, place)
        return np.array(rows)

    def stories(self, events: Floats) -> tuple[NDArray[np.intp], NDArray[np.intp], Floats]:
        """Each story's first touch, its second or -1, and its log chance."""
        later = events[:, TIME] > events[:, None, TIME] + TICK_S / 2
        other = (events[:, WHO] != events[:, None, WHO]) | (events[:, WHO] == FIELD)
        shows = (events[:, WHO] != UNTRACKED) & events[:, SPREAD].any(1)
        first, second = np.nonzero(later & other & shows)
        first, second = np.append(np.arange(len(events)), first), np.append(np.full(len(events), -1), second)
        no_touch = np.zeros((1, events.shape[1]))
        no_touch[0, TIME] = self._times[-1] + 1
        pairs = np.vstack([events, no_touch])[np.column_stack([first, second])]
        # The second touch meets a slower ball.
        left = (1 + pairs[:, 0, KICK.start] / self.speed).clip(0.3, 1)
        pairs[:, 1, KICK.start : SPREAD.stop] *= left[:, None]
        pairs[:, 1, LOG_ODDS] += np.log(left) * (second >= 0)
        low = (pairs[:, 0, WHO] == FIELD) & (pairs[:, 1, TIME] - pairs[:, 0, TIME] < LOW_S)
        pairs[low, 1, PLACE.start] -= BASE_MM - SHORT_MM
        # A ball does not stay up for ever.
        lasted = -self.speed * pairs[:, 0, TIME] * BOUNCE.odds
        fits = [self._fit(pairs, 0, times) + self._fit(pairs, 1, times) for times in NOISE_TIMES]
        return first, second, pairs[..., LOG_ODDS].sum(1) + lasted + logsumexp(fits, 0, NOISE_ODDS[:, None])

    def _fit(self, pairs: Floats, axis: int, noise_times: float) -> Floats:
        """The log density, along one axis, of the streaks and of the figures' places at the touches."""
        count, stories, at = len(self._times), len(pairs), pairs[..., TIME]
        times = np.hstack([np.broadcast_to(self._times, (stories, count)), at])
        since = _ramp(
            times[..., None] - at[:, None], np.append(np.full(count, self._exposure_s), [1e-6, 1e-6])[:, None]
        )
        placed = pairs[..., PLACE_MM] > 0
        used = np.hstack([np.ones((stories, count)), placed])
        falling = np.minimum(times, at[:, :1])
        speed, its_spread = self._aside if axis else (self.speed, 0.3 * self.speed)
        usual = speed * times - GRAVITY_MM_S2 * self._slant[axis] * falling * (times - falling / 2)
        usual = usual + (since * pairs[:, None, :, KICK.start + axis]).sum(2)
        seen = np.hstack(
            [np.broadcast_to(self._places[:, axis], (stories, count)), pairs[..., PLACE.start + axis]]
        )
        causes = np.dstack(
            [np.full_like(times, 15.0), its_spread * times, since * pairs[:, None, :, SPREAD.start + axis]]
        )
        rolled = self.speed * (since**1.5 * pairs[:, None, :, ROLLING]).max(2) / math.sqrt(0.03)
        errors = np.hstack(
            [np.broadcast_to(noise_times * self._errors[:, axis], (stories, count)), pairs[..., PLACE_MM]]
        )
        causes, misses = causes * used[..., None], (seen - usual) * used
        variances = np.where(used > 0, errors**2 + rolled**2, 1 / (2 * math.pi))
        # By the causes, which are four, and not by the streaks.
        weighted = causes.transpose(0, 2, 1) / variances[:, None]
        normal, pull = weighted @ causes + np.eye(4), weighted @ misses[..., None]
        surprise = (misses**2 / variances).sum(1) - (pull * np.linalg.solve(normal, pull)).sum((1, 2))
        return np.asarray(
            -(surprise + np.linalg.slogdet(normal)[1] + np.log(2 * math.pi * variances).sum(1)) / 2
        )

    def _local(self, points_mm: Floats) -> Floats:
        return np.asarray((points_mm - self._origin) @ self._axes.T)

    def _on_line(self, times: Floats) -> Floats:
        """Where the ball would be, untouched. It goes by the second streak, as the first may be cut short."""
        return np.asarray(self._places[1] * [1, 0] + np.outer(times - self._times[1], [self.speed, 0]))


def _over(pose: Pose, x_mm: float, y_mm: float) -> bool:
    """Whether a ball that came down here would touch his base."""
    cos, sin = math.cos(math.radians(pose.heading_deg)), math.sin(math.radians(pose.heading_deg))
    dx, dy, (length_mm, width_mm) = x_mm - pose.x_mm, y_mm - pose.y_mm, pose.size_mm or (0, 0)
    return (
        abs(dx * cos + dy * sin) < (length_mm + BALL_MM) / 2
        and abs(dy * cos - dx * sin) < (width_mm + BALL_MM) / 2
    )


def _ramp(after_s: Floats, exposure_s: Floats) -> Floats:
    """The time since a touch, or zero before it, as its mean over an exposure."""
    within = (after_s + exposure_s / 2).clip(0, exposure_s)
    return np.asarray(within**2 / (2 * exposure_s) + (after_s - exposure_s / 2).clip(0))
