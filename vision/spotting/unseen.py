"""The time in which the carrier, or somebody who could reach him, was not measured, and what it could hide.

Each stretch is weighed by where everyone was before and after it.
"""

import math
from collections.abc import Iterator, Sequence

import numpy as np
from scipy.ndimage import median_filter
from scipy.special import expit

from vision.events import SLIGHT, Fall, Line, Unseen
from vision.field import Field
from vision.lens import Floats
from vision.pose_table import PoseRow, Poses
from vision.spotting import measure
from vision.spotting.falls import FLAT, LANDED_S, LIKELY, STEADY, TOPPLE_MM
from vision.spotting.lines import margins
from vision.spotting.window import Window, runs
from vision.tracking.finder import Found
from vision.tracking.recognition import LEANING

BLINK_S = 0.085
"""With no longer step than this between measurements, a touch would still show."""
TUMBLING_S = 0.11
"""The tracker may lose a figure for this long as he topples."""
BEYOND_S = 0.32
"""How far past its last frame a play that is still running is foreseen."""
SAMPLE_S, MOST_SAMPLES = 0.03, 100
USUAL_MM_S, FASTEST_MM_S = 90.0, 200.0
PACE_S = 0.15
"""A figure's velocity before or after a stretch is taken over this long."""
RUNNERS, PACE_FRAMES, SLOWEST_MM_S, JUMP_TIMES = 4, 7, 20.0, 2.5
"""The board's pace is that of its quicker figures, over some frames. A step so many times that is a jump."""
SPURT, SWERVE_MM_S2, LEAST_SLACK_MM, SOFTNESS_MM = 1.1, 60.0, 1.0, 0.6
"""Unseen, a figure may go this many times faster and change course this quickly. The last two blur the edge
of where he can have been."""
POSSIBLE, PROBABLE = 0.3, 0.6
"""The chance of an event if he could have been reached, and if going straight on would have done it."""
LOST_S = 0.5
"""After this long, a defender who was lost in plain view would be found again if he came near the carrier."""
MISTAKEN_MM = 10.0
"""A carrier who is found again this far from where he was heading may be a team-mate."""
STRANGER_MM, STRANGER_SURENESS = 7.0, 0.55
"""A figure with no track who is found this near in one frame may have touched the carrier in another."""
RUN_MM, RUN_S, MISPLACED_MM, OVERHANG_MM = 8.0, 0.5, 16.0, 7.0
"""A fallen figure who goes this far in this time may be standing, and his base be this much nearer. The last
is how far a base may reach beyond its outline, if its rim does not show."""
PLAIN_SURENESS, BODY_MM, SAME_MM = 0.85, 28.0, 4.0
"""Seen at a slant, a standing figure's body can half pass for a fallen figure this far from his base.
A detection within `SAME_MM` of a pose is that figure, however poor the pose."""


class UnseenTime:
    """Finds and weighs the unseen stretches of one window."""

    def __init__(
        self, window: Window, field: Field, carrier: int, way: int, rivals: Floats, falls: Sequence[Fall]
    ) -> None:
        """`carrier` is a column."""
        self._window, self._field, self._carrier, self._way = window, field, carrier, way
        self._rivals, self._times_s = rivals, window.times_s
        self._steps_s = np.diff(self._times_s, prepend=self._times_s[0]) + _cut_out_s(window)
        self._ran_s = np.cumsum(self._steps_s * window.running)
        """How long the board had run by each frame. Nothing happens while it stands."""
        poses = window.poses
        self._measured = poses["seen"] & ((poses["flat"] > FLAT) | poses["steady"] | ~poses["upright"])
        self._measured &= ~(window.frames["handled"] & window.running)[:, None]
        self._fell_s = np.full(len(window.players), math.inf)
        covered = window.frames["hands"] | (window.frames["spoilt"] != "")
        for fall in reversed([fall for fall in falls if fall.chance > LIKELY]):
            # One who is seen to begin his fall is measured by that fall.
            column, row = window.players.index(fall.player), np.searchsorted(self._times_s, fall.latest_s)
            self._fell_s[column] = fall.latest_s
            soon = (self._times_s > fall.latest_s) & (self._times_s < fall.latest_s + TUMBLING_S)
            soon[row + 1 : row + 2] = True
            if poses["seen"][soon, column].any() and not covered[soon].any():
                self._measured[row + 1 :, column] |= window.frames["spoilt"][row + 1 :] == ""

    def stretches(self) -> list[Unseen]:
        found = [self._of_the_carrier(first, last) for first, last in self._gaps_in(self._carrier)]
        for other in np.flatnonzero(self._rivals > SLIGHT).tolist():
            spans = {*self._gaps_in(self._carrier), *self._gaps_in(other, from_the_start=False)}
            found += [one for span in spans if (one := self._meeting(other, *span)).chance > SLIGHT]
        found += [*self._strangers(), *self._poorly_measured(), *self._unsteady_until_he_fell()]
        found += self._after_the_last_frame()
        found.sort(key=lambda one: one.start_s)
        return [one for one in found if one.start_s <= self._fell_s[self._carrier]]

    def _gaps_in(self, column: int, from_the_start: bool = True) -> list[tuple[int, int]]:
        """The frames on either side of each stretch in which the board ran and he was not measured."""
        rows = np.flatnonzero(self._measured[:, column]).tolist()
        rows = [*[0] * from_the_start, *rows, len(self._times_s) - 1]
        places, steps_s = _place(self._window.poses[rows, column]), np.diff(self._ran_s[rows])
        # Frames can be cut out with no gap in the times, and a track can leap to something like him.
        stands = self._window.poses["upright"][rows, column] & (self._times_s[rows] <= self._fell_s[column])
        leapt = stands[1:] & stands[:-1] & (steps_s > 0)
        jumped = ((np.diff(rows) > 1) | leapt) & (np.hypot(*np.diff(places)) > _furthest_mm(steps_s))
        return [(rows[k], rows[k + 1]) for k in np.flatnonzero((steps_s > BLINK_S) | jumped)]

    def _of_the_carrier(self, first: int, last: int) -> Unseen:
        """He may have fallen, been taken for another, or reached a line."""
        before, after = self._window.poses[[first, last], self._carrier]
        if not (self._measured[[first, last], self._carrier].all() and before["upright"] == after["upright"]):
            return self._unseen(first, last, self._carrier, (POSSIBLE + PROBABLE) / 2, first)
        ran_s = self._samples(first, last)
        mine, slack_mm = self._whereabouts(self._carrier, ran_s)
        heading_for = _place(before) + self._velocity(self._carrier, first, -1) * np.ptp(ran_s)
        team = self._window.poses[last][self._rivals < 1 - SLIGHT]
        others_mm = np.sort(np.hypot(*(_place(team[team["tracked"]]).T - heading_for).T))
        off_mm = math.dist(heading_for, _place(after)) + self._starting_mm_s(first) * np.ptp(ran_s)
        mistaken = off_mm > MISTAKEN_MM and (others_mm < off_mm + 2 * MISTAKEN_MM).sum() > 1
        if mistaken or math.dist(_place(before), _place(after)) > _furthest_mm(np.ptp(ran_s)):
            return self._unseen(first, last, self._carrier, POSSIBLE, first)
        lines = margins(measure.edges_of(mine, 0.0), self._way, self._field.size)
        line = min(lines, key=lambda line: (lines[line] - slack_mm).min())
        chance, at = _chance(lines[line], slack_mm)
        return self._unseen(first, last, self._carrier, chance, self._row_at(ran_s[at]), line)

    def _meeting(self, other: int, first: int, last: int) -> Unseen:
        """The two may have touched."""
        ran_s, frames = self._samples(first, last), self._window.frames[first : last + 1]
        hidden = self._carrier if (first, last) in self._gaps_in(self._carrier) else other
        if not (self._measured[:, other].any() and self._measured[:, self._carrier].any()):
            return self._unseen(first, last, hidden, 0.0, first)
        if hidden == other and not self._measured[last, other]:
            covered = frames["hands"] | (frames["spoilt"] != "")
            ran_s = ran_s[ran_s <= self._ran_s[first : last + 1][covered].max(initial=ran_s[0]) + LOST_S]
        chance, at = _chance(*self._apart(other, ran_s))
        return self._unseen(first, last, hidden, chance * self._rivals[other], self._row_at(ran_s[at]))

    def _apart(self, other: int, ran_s: Floats) -> tuple[Floats, Floats]:
        """His likeliest gaps to the carrier, and the slack in each."""
        mine, my_slack_mm = self._whereabouts(self._carrier, ran_s)
        theirs, slack_mm = self._whereabouts(other, ran_s)
        return measure.gaps_to(np.column_stack([mine, theirs]), 0, math.inf)[:, 1], my_slack_mm + slack_mm

    def _after_the_last_frame(self) -> Iterator[Unseen]:
        """A clip may end while the board runs, just as a defender is about to reach him."""
        ran_s, end_s = self._ran_s[-1] + np.arange(0, BEYOND_S, SAMPLE_S), float(self._times_s[-1])
        if self._window.running[-1] and self._measured[-1, self._carrier]:
            for other in np.flatnonzero((self._rivals > LIKELY) & self._measured[-1]).tolist():
                gaps_mm = self._apart(other, ran_s)[0]
                if gaps_mm[0] > LEAST_SLACK_MM and gaps_mm.min() < 0:
                    yield Unseen(end_s, end_s, "the picture ends", POSSIBLE, end_s)

    def _samples(self, first: int, last: int) -> Floats:
        start_s, end_s = self._ran_s[[first, last]]
        return np.linspace(start_s, end_s, min(round((end_s - start_s) / SAMPLE_S) + 2, MOST_SAMPLES))

    def _row_at(self, ran_s: float) -> float:
        return float(np.interp(ran_s, self._ran_s, np.arange(len(self._ran_s))))

    def _whereabouts(self, column: int, ran_s: Floats) -> tuple[Poses, Floats]:
        """His likeliest poses, straight between two measurements, and how far off his speed lets him be."""
        rows = np.flatnonzero(self._measured[:, column])
        clock_s, known = self._ran_s[rows], self._window.poses[rows, column]
        later = np.searchsorted(clock_s, ran_s).clip(0, len(rows) - 1)
        earlier = np.where(clock_s[later] > ran_s, later - 1, later).clip(0)
        poses, slack_mm = known[earlier], np.zeros(len(ran_s))
        for a, b in set(zip(earlier.tolist(), later.tolist(), strict=True)):
            here = (earlier == a) & (later == b)
            since_s, span_s = ran_s[here] - clock_s[a], clock_s[b] - clock_s[a]
            velocity, chord = self._velocity(column, rows[a], -1), _place(known[b]) - _place(known[a])
            speed = SPURT * max(math.hypot(*velocity), math.hypot(*self._velocity(column, rows[b], 1)))
            speed = max(speed, self._starting_mm_s(rows[a]))
            if a == b:
                slack_mm[here] = speed * np.abs(since_s) / 2 + SWERVE_MM_S2 * since_s**2 / 2
            else:
                velocity, part = chord / span_s, since_s / span_s
                turn = (known[b]["heading"] - known[a]["heading"] + math.pi / 2) % math.pi - math.pi / 2
                poses["heading"][here] += turn * part
                detour_mm = math.sqrt(max((speed * span_s) ** 2 - chord @ chord, 0))
                detour_mm += abs(turn) * known[a]["shape"][0] + SWERVE_MM_S2 * span_s**2 / 4
                slack_mm[here] = detour_mm * np.sqrt(part * (1 - part)) * (span_s > BLINK_S)
            poses["x"][here] += velocity[0] * since_s
            poses["y"][here] += velocity[1] * since_s
        return poses, slack_mm

    def _starting_mm_s(self, row: int) -> float:
        """Just after the snap, nobody has yet shown how fast he is."""
        return USUAL_MM_S if self._ran_s[row] < PACE_S else 0.0

    def _velocity(self, column: int, row: int, way: int) -> Floats:
        """Just before a frame, or just after it."""
        apart_s = (self._ran_s - self._ran_s[row]) * way
        rows = np.flatnonzero(self._measured[:, column] & (apart_s > 0) & (apart_s < PACE_S))
        if not len(rows):
            return np.zeros(2)
        far, poses = rows[apart_s[rows].argmax()], self._window.poses[:, column]
        return (_place(poses[far]) - _place(poses[row])) / float(self._ran_s[far] - self._ran_s[row])

    def _unseen(
        self, first: int, last: int, hidden: int, chance: float, at_row: float, line: Line | None = None
    ) -> Unseen:
        spoilt = [cause for cause in self._window.frames["spoilt"][first : last + 1] if cause]
        who = "the carrier" if hidden == self._carrier else "a defender"
        leapt = last == first + 1 and self._measured[[first, last], hidden].all()
        cause = f"{who} could not be followed" if leapt else f"{who} was hidden"
        if spoilt or self._steps_s[first + 1 : last + 1].max(initial=0) > BLINK_S:
            cause = max(spoilt, key=spoilt.count, default="frames were missing")
        time_s = float(np.interp(at_row, np.arange(len(self._times_s)), self._times_s))
        start_s, end_s = self._times_s[[first, last]].tolist()
        return Unseen(start_s, end_s, cause, float(chance), min(max(time_s, start_s), end_s), line)

    def _strangers(self) -> Iterator[Unseen]:
        """Figures whom the finder saw beside the carrier, and whom nobody was following."""
        for row, detections in self._window.detections.items():
            time_s = float(self._times_s[row])
            chance = max((self._threat(one, row) for one in detections), default=0.0)
            if chance > SLIGHT and self._window.running[row]:
                cause = "a figure beside the carrier could not be measured"
                yield Unseen(time_s - BLINK_S, time_s, cause, chance, time_s - BLINK_S)

    def _poorly_measured(self) -> Iterator[Unseen]:
        """A defender near the carrier runs though he is taken for fallen, or one of their rims is lost."""
        poses = self._window.poses
        then = poses[np.searchsorted(self._times_s, self._times_s - RUN_S)]
        down = poses["seen"] & ~poses["upright"] & then["seen"] & ~then["upright"]
        down &= np.hypot(*(_place(poses) - _place(then))) > RUN_MM
        rimless = poses["seen"] & poses["upright"] & (poses["clarity"].mean(-1) < measure.RIMLESS_CLARITY)
        reach_mm = np.where(rimless | rimless[:, [self._carrier]], OVERHANG_MM, -np.inf)
        reach_mm[down] = MISPLACED_MM
        poor = (reach_mm > 0) & (self._rivals > LIKELY)
        poor &= (self._window.running & self._measured[:, self._carrier])[:, None]
        if poor.any():
            poor &= measure.gaps_to(poses, self._carrier, MISPLACED_MM) < reach_mm
        for first, end in runs(np.asarray(poor.any(1))):
            start_s, end_s = self._times_s[[first, end - 1]].tolist()
            if end_s - start_s > BLINK_S:
                cause = "the gap to a defender could not be measured"
                yield Unseen(start_s, end_s, cause, POSSIBLE, (start_s + end_s) / 2)

    def _unsteady_until_he_fell(self) -> Iterator[Unseen]:
        """A track can linger on a fallen body, and so put the fall late."""
        mine, fell_s = self._window.poses[:, self._carrier], self._fell_s[self._carrier]
        for first, end in runs(~mine["steady"] & (mine["flat"] < STEADY)):
            start_s, end_s = self._times_s[[first, end - 1]].tolist()
            if start_s + LANDED_S < fell_s <= end_s:
                yield Unseen(start_s, fell_s, "the carrier's base could not be measured", POSSIBLE, start_s)

    def _threat(self, found: Found, row: int) -> float:
        poses, mine = self._window.poses[row], self._window.poses[row, self._carrier]
        falling = self._times_s[row] > self._fell_s - LANDED_S
        sound = poses["seen"] & poses["upright"] & (poses["flat"] > FLAT) & ~falling
        if found.lean > LEANING:
            reach_mm = np.where(sound, SAME_MM if found.sureness > PLAIN_SURENESS else BODY_MM, TOPPLE_MM)
        else:
            reach_mm = np.where(sound, self._field.base.width_mm / 2, np.where(falling, TOPPLE_MM, SAME_MM))
        explained = poses["tracked"] & (np.hypot(poses["x"] - found.x, poses["y"] - found.y) < reach_mm)
        if found.sureness < STRANGER_SURENESS or explained.any() or not mine["tracked"]:
            return 0.0
        him = mine.copy()
        him["x"], him["y"], him["heading"] = found.x, found.y, found.heading
        if measure.measure_gap(mine, him)[0] > STRANGER_MM:
            return 0.0
        rival = 1.0 if found.white * mine["white"] < 0 else float(expit(-abs(found.white) / 2))
        return POSSIBLE * found.sureness * rival


def _cut_out_s(window: Window) -> Floats:
    """The time that is missing before each frame though the video's times run on: everyone jumps at once."""
    poses, steps_s, cut_s = window.poses, np.diff(window.times_s), np.zeros(len(window.frames))
    standing = poses["seen"] & poses["upright"]
    moved_mm = np.hypot(*np.diff(_place(poses), axis=1)) * (standing[1:] & standing[:-1])
    # A frame in which nobody was measured says nothing of the pace.
    steps = np.flatnonzero((standing[1:] & standing[:-1]).sum(1) >= RUNNERS)
    if len(steps):
        paces = np.sort(moved_mm[steps], axis=1)[:, -RUNNERS] / steps_s[steps]
        ratios = paces / np.maximum(median_filter(paces, PACE_FRAMES, mode="mirror"), SLOWEST_MM_S)
        # However short, a cut counts: the jump can pass for a knock.
        cut_s[steps + 1] = np.maximum((ratios - 1) * steps_s[steps], BLINK_S) * (ratios > JUMP_TIMES)
    return cut_s


def _chance(gaps_mm: Floats, slack_mm: Floats) -> tuple[float, int]:
    """The chance that a gap closed, given the slack in each sample of it, and the likeliest sample."""
    reached = expit((slack_mm + LEAST_SLACK_MM - gaps_mm) / SOFTNESS_MM).max()
    closed = gaps_mm < LEAST_SLACK_MM / 2
    return (PROBABLE, int(closed.argmax())) if closed.any() else (POSSIBLE * reached, int(gaps_mm.argmin()))


def _furthest_mm(seconds: Floats | float) -> Floats | float:
    return MISTAKEN_MM / 2 + FASTEST_MM_S * seconds


def _place(pose: PoseRow) -> Floats:
    return np.array([pose["x"], pose["y"]])
