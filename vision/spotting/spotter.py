"""Watches the carrier from scene to scene, and reports contacts and falls."""

import math

from vision.scene import Pose, Scene
from vision.sightings import Answer, Extent, Fall, Sightings
from vision.sizes import BaseSize
from vision.spotting import measure
from vision.spotting.contacts import Encounter
from vision.spotting.history import History

TOPPLE_S = 0.03
"""A fall is at least this old before it shows from above."""
FALL_S = (0.1, 0.4)
"""And this old, at the least and at the most, when the figure is seen to be on its side."""
LEANING_S = 0.5
WATCHED_MM = 12.0
"""Anything unseen this close to the carrier's base could touch it."""
MISSING = "frames were missing"
LONG_STEP_S, BLACKOUT_S = 0.12, 0.3
"""Between frames: too long while a defender is close, and too long whoever is."""
CLOSING_MM_S = 60.0
RUNNING_SHARE = 0.2
"""With more of the figures than this on the move, the board is taken to run."""


class Spotter:
    """Owns the last moments of the play, and the carrier's encounters in them."""

    def __init__(self, base: BaseSize, field_error_mm: float = 0.0, gap_doubt_mm: float = 0.0) -> None:
        self._base, self._field_error_mm, self._gap_doubt_mm = base, field_error_mm, gap_doubt_mm
        self._history = History()
        self._crawling = -math.inf, False
        self._encounters: dict[tuple[int, int], Encounter] = {}
        self._stood: dict[int, Extent] = {}
        self._upright: dict[int, tuple[float, float | None]] = {}
        """When each was last seen upright, and since when he has swayed."""

    def see(self, scene: Scene, carrier: int | None, motor_on: bool | None = None) -> Sightings:
        history, now_s = self._history, scene.time_s
        history.add(scene)
        poses = history.back(0)[1]
        standing = frozenset(
            pose.player for pose in scene.poses if pose.seen and pose.upright and pose.steady
        )
        if motor_on is None and abs(now_s - self._crawling[0]) > 0.06:
            self._crawling = now_s, history.crawling(now_s - 0.1, now_s) > RUNNING_SHARE
        running = self._crawling[1] if motor_on is None else motor_on
        history.note_running(running)
        falls = tuple(self._falls(scene, by_hand=scene.hands and not running))
        mine = poses.get(carrier) if carrier is not None else None
        if scene.trouble:
            return Sightings(now_s, None, motor_on is not False, blind="the camera lost the field")
        if mine is None or not mine.seen:
            return Sightings(
                now_s, None, running, falls=falls, standing=standing, blind="the carrier was hidden"
            )
        if not mine.upright:
            opponents = measure.neighbours(mine, scene.poses, self._base, measure.BODY_MM)
            on_him = (
                one.player
                for one in opponents
                if one.jersey != mine.jersey and measure.on_body(mine, one, self._base)
            )
            stood = self._stood.get(mine.player)
            unseen = None if stood else "the carrier is down, but was not seen to fall"
            return Sightings(
                now_s, stood or self._extent(mine), running, (), falls, standing, tuple(on_him), unseen
            )
        if scene.hands and not running:  # A coach may be sliding him about.
            return Sightings(now_s, None, False, falls=falls, standing=standing)
        ongoing, self._encounters = self._encounters, {}
        contacts, gaps, blind = [], [], self._hidden_from(mine, scene)
        for other in measure.neighbours(mine, scene.poses, self._base, WATCHED_MM):
            if measure.opposed(mine, other) is Answer.NO:
                continue
            gap = measure.between(mine, other, self._base).gap.widened(self._gap_doubt_mm)
            gaps.append(gap)
            if not other.seen and gap.mm < WATCHED_MM:
                blind = "a defender beside the carrier was hidden"
            elif history.step_s > LONG_STEP_S and gap.mm < CLOSING_MM_S * history.step_s:
                blind = f"{MISSING} while a defender was close"
            elif other.seen and gap.mm < WATCHED_MM:
                pair = mine.player, other.player
                encounter = ongoing.get(pair) or Encounter(
                    *pair, history, self._base, self._field_error_mm, self._gap_doubt_mm
                )
                self._encounters[pair] = encounter
                if contact := encounter.see(gap, may_knock=motor_on is not False):
                    contacts.append(contact)
        nearest = min(gaps, key=lambda gap: gap.mm, default=None)
        return Sightings(
            now_s, self._extent(mine), running, tuple(contacts), falls, standing, (), blind, nearest
        )

    def _extent(self, pose: Pose) -> Extent:
        return measure.extent(pose, self._base, self._field_error_mm)

    def _hidden_from(self, mine: Pose, scene: Scene) -> str | None:
        if self._history.step_s > BLACKOUT_S:
            return MISSING
        seen_s, swayed_s = self._upright[mine.player]
        if swayed_s is not None and seen_s - swayed_s > LEANING_S:
            return "the carrier may be leaning or down"
        if any(
            math.hypot(x - mine.x_mm, y - mine.y_mm) < 1.3 * self._base.length_mm for x, y in scene.strangers
        ):
            return "a figure beside the carrier could not be measured"
        return None

    def _falls(self, scene: Scene, by_hand: bool) -> list[Fall]:
        """Those who were upright when last seen, a moment ago and with no hands about, and now are not."""
        falls, now_s = [], scene.time_s
        for pose in scene.poses:
            if not pose.seen:
                continue
            if pose.upright:
                self._stood.pop(pose.player, None)
                swayed_s = self._upright.get(pose.player, (0.0, None))[1]
                if not pose.steady and swayed_s is None:
                    swayed_s = now_s
                self._upright[pose.player] = now_s, None if pose.steady else swayed_s
                continue
            seen_s, swayed_s = self._upright.pop(pose.player, (-math.inf, None))
            if now_s - seen_s > 0.5 or by_hand:
                continue
            # Early in a fall the finder may still pass him as upright for a frame or two.
            for past, poses in reversed(self._history.since(seen_s - FALL_S[1], pose.player)):
                if not poses[pose.player].steady and 0 < (swayed_s or seen_s) - past.time_s < 0.04:
                    swayed_s = past.time_s
            start_s = min(max((swayed_s or seen_s) - TOPPLE_S, seen_s - FALL_S[1]), now_s - FALL_S[0])
            then, poses = self._history.at(start_s - 0.005)
            last = poses.get(pose.player, pose)
            near = measure.neighbours(last, then.poses, self._base, 2)
            touched = any(measure.between(last, other, self._base).gap.mm < 2 for other in near)
            self._stood[pose.player] = self._extent(last)
            falls.append(Fall(then.time_s, pose.player, touched, self._stood[pose.player]))
        return falls
