"""Frames in, scenes out."""

import math
from collections.abc import Callable

import cv2
import numpy as np
from numpy.typing import ArrayLike

from vision.field import Field
from vision.frames import Frame, Image
from vision.lens import Floats, Lens, resizing, transform
from vision.pose_table import POSE, PoseTable
from vision.scene import Jersey, Scene
from vision.tracking.appearance import learn_template
from vision.tracking.attention import RIM_SUPPORT, Attention
from vision.tracking.effort import share_effort
from vision.tracking.figure import (
    COVERED,
    FALLEN,
    LOST,
    STANDING,
    TOLD,
    Model,
    cover,
    is_round,
    model,
    write_poses,
)
from vision.tracking.finder import GLANCE_PX, Finder, brightening
from vision.tracking.follow import LONGEST_COAST_S, fit_rims, follow_templates, settle
from vision.tracking.hands import HandFinder
from vision.tracking.kernel import FrameView
from vision.tracking.recognition import JERSEY_RATE
from vision.tracking.repeats import RepeatWatch
from vision.tracking.roster import TrackRoster
from vision.tracking.shapes import missing_margin_mm, pool_shapes, usual_size
from vision.tracking.steadier import Steadier, lock
from vision.tracking.teams import note_line_up, sort_teams

FINEST_PX_PER_MM = 3.2
"""A finer picture is scaled down: it would add noise and cost, and no accuracy."""
SAME = np.eye(3)
JUMP_SHARE = 0.7
"""A frame in which fewer of the figures than this are still to be found is not trusted."""
TOUCHED_MISFIT = 0.2
"""With a hand in view, a template that fits this much worse than usual is under a finger."""
CLOSE_HALF_LENGTHS = 2.6
SEAM_MM = 2.0
"""A detection counts this far outside the clear part of a glance."""
TOPPLING_SLACK_MM, CLAIMED_MM = 8.0, 7.0
"""How far outside a glance's clear part a toppling figure is expected, and a detection is still matched."""
SURE_BETWEEN_FINGERS, SURE_NEWCOMER = 0.88, 0.45
LOST_AFTER_GLANCES, GONE_AFTER_GLANCES = 2, 6
"""A covered figure is lost, and then forgotten, once the finder has missed him this often."""
SORT_SOON_S, SORT_ANYWAY_S, PLAIN_JERSEY_ODDS = 0.25, 1.5, 2.0
"""The teams are sorted again soon while a jersey is in doubt, and now and then anyway."""
READ_EVERY_S, READ_MM = 0.19, 50.0
MISHAP_S = 0.5
"""A view that is lost or stale for less than this may come back by itself. Then it is locked anew."""
CLEAR_PX = 16
"""The finder needs this much picture round a figure."""
SIZE_SLACK = 0.07
"""The finder looks again if the size that it looked for was out by more than this share."""
REFIT_MM = 0.8
SIZINGS, ENOUGH_TO_SIZE = 3, 6
NOT_THIS_FIELD = (
    "The picture does not show the calibrated field: it is another field, or the camera or the board has "
    "moved too far. Calibrate again."
)


class Tracker:
    """Owns all that is known of the figures and the view from one frame to the next."""

    def __init__(self, field: Field, lock: Callable[[Field, Image], Steadier | None] = lock) -> None:
        """`lock` finds the field in a frame."""
        self.field, self._lock = field, lock
        self.focus: int | None = None
        """The player whose neighbourhood matters most."""
        self.sparing = False
        """Figures away from the focus need only keep their names, so they are measured less often."""
        self.usual_base = field.base
        """The typed size, until the picture has shown the bases' own."""
        self.margin_mm = 0.0
        """Added all round each outline, so that blocked bases touch."""
        self._roster = TrackRoster(model(field.base))
        self._finder = Finder(field.base, from_the_side=not field.measured)
        self._steadier: Steadier | None = None
        self._hand_finder: HandFinder | None = None
        self._to_frame = SAME
        self._survey_due, self._sized = True, False
        self._repeats = RepeatWatch()
        self._seen_s = self._held_s = self._fresh_s = self._tried_s = -math.inf
        """The last frame that was new, that was followed, that needed no new lock, and that tried one."""
        self._unsorted, self._sorted_s, self._read_s = False, 0.0, 0.0
        self._attention = Attention()
        middle = [field.size.length_mm / 2, field.size.width_mm / 2]
        self._px_per_mm = float(field.lens.px_per_mm(middle))

    def see(self, frame: Frame, motor_on: bool | None = None) -> Scene:
        """While the motor is known to run, nothing slow is begun."""
        followed = self._held_s == self._seen_s
        repeats = self._repeats.repeats(frame.image, frame.time_s, self._hands)
        if repeats and followed and motor_on is not False:
            return Scene(frame.time_s, self._poses(), spoilt="the picture froze")
        self._seen_s, steadier = frame.time_s, self._steady(frame, motor_on)
        if steadier is None or self._hand_finder is None:
            hidden = self._poses()
            hidden.rows["seen"] = False
            if frame.time_s - self._held_s < MISHAP_S:
                return Scene(frame.time_s, hidden, spoilt="the view was lost")
            return Scene(frame.time_s, hidden, trouble=NOT_THIS_FIELD)
        roster, hand_finder = self._roster, self._hand_finder
        standing = np.count_nonzero(roster.figures["state"] == STANDING)
        looked_over = hand_finder.watch(roster.figures, frame.time_s)
        if self._survey_due and not motor_on:
            self._survey(steadier, hand_finder, frame.time_s)
        else:
            # One costly job a frame.
            sorting = self._unsorted and not looked_over
            self._follow(
                steadier,
                hand_finder,
                frame.time_s,
                may_glance=not sorting and (hand_finder.hands or not looked_over),
            )
            self._read_jerseys(steadier, frame.time_s)
            if sorting:
                sort_teams(roster.figures)
                pool_shapes(roster.base, roster.figures)
                self._unsorted, self._sorted_s = False, frame.time_s
        self.margin_mm = missing_margin_mm(roster.figures)
        kept = np.count_nonzero((roster.figures["state"] == STANDING) | roster.figures["under_hand"])
        spoilt = "the picture jumped" if kept < JUMP_SHARE * standing - 1 else ""
        return Scene(frame.time_s, self._poses(), hand_finder.hands, spoilt=spoilt)

    @property
    def view(self) -> FrameView | None:
        """Of the latest frame. The next one changes it."""
        return self._steadier.view if self._steadier else None

    @property
    def steadier(self) -> Steadier | None:
        return self._steadier

    @property
    def base_model(self) -> Model:
        return self._roster.base

    @property
    def lens(self) -> Lens | None:
        """As the latest frame lies, to about a pixel."""
        if self._steadier is None:
            return None
        (u, v), steadier = self._steadier.view.drift[:, 0], self._steadier
        return steadier.lens.moved(self._to_frame @ np.array([[1, 0, u], [0, 1, v], [0, 0, 1]]))

    @property
    def _hands(self) -> bool:
        return self._hand_finder is not None and self._hand_finder.hands

    def find_again(self) -> None:
        self._survey_due = True

    def set_jersey(self, player: int, jersey: Jersey) -> None:
        if (index := self._roster.index(player)) is not None:
            self._roster.figures[index]["white_alone"] = TOLD if jersey is Jersey.WHITE else -TOLD
            sort_teams(self._roster.figures)

    def to_pixels(self, points_mm: ArrayLike, height_mm: float = 0.0) -> Floats:
        """In the latest frame, which may have moved since the calibration."""
        pixels = (self._steadier or self.field).to_pixels(points_mm, height_mm)
        return pixels if self._to_frame is SAME else transform(self._to_frame, pixels)

    def _steady(self, frame: Frame, motor_on: bool | None) -> Steadier | None:
        image, steadier = self._working_copy(frame.image), self._steadier
        same_size = steadier is not None and image.shape == steadier.view.image.shape
        held = steadier is not None and same_size and steadier.follow(image)
        time_s, hands = frame.time_s, self._hands
        if held and steadier and (hands or not steadier.stale):
            self._fresh_s = time_s
        waited = all(not 0 <= time_s - since_s < MISHAP_S for since_s in (self._fresh_s, self._tried_s))
        if waited and not motor_on:
            self._tried_s = time_s
            if (fresh := self._lock(self.field, image)) is not None:
                steadier, held = fresh, True
                self._steadier, self._hand_finder = fresh, HandFinder(fresh, self._roster.base)
                self._roster.base = model(self.usual_base, brightening(fresh.view.empty))
        if not held or steadier is None or steadier.moved_far():
            return None
        if not 0 <= time_s - self._held_s < LONGEST_COAST_S:
            self._roster.figures["state"], self._survey_due = COVERED, True
        self._held_s = time_s
        return steadier

    def _working_copy(self, image: Image) -> Image:
        px_per_mm = self._px_per_mm * max(image.shape) / max(self.field.empty.shape)
        if px_per_mm <= FINEST_PX_PER_MM:
            self._to_frame = SAME
            return image if image.flags.c_contiguous and image.flags.writeable else image.copy()
        shrink = 1 / math.ceil(px_per_mm / FINEST_PX_PER_MM)
        small = np.asarray(
            cv2.resize(image, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA), np.uint8
        )
        self._to_frame = resizing(small.shape, image.shape)
        return small

    def _follow(self, steadier: Steadier, hand_finder: HandFinder, time_s: float, may_glance: bool) -> None:
        view, base, figures = steadier.view, self._roster.base, self._roster.figures
        before = figures.copy() if hand_finder.hands else figures
        effort = share_effort(base, figures, -1 if self.focus is None else self.focus, self.sparing, time_s)
        follow_templates(view, base, figures, effort, time_s)
        if hand_finder.hands:
            # Fingers are too thin for the grid, and would drag the template along.
            touched = (figures["state"] <= FALLEN) & (
                figures["misfit"] > before["usual_misfit"] + TOUCHED_MISFIT
            )
            figures[touched] = before[touched]
            cover(figures, touched | figures["coasting"])
        fit_rims(view, base, figures, effort, time_s)
        if not may_glance:
            return
        close_mm = CLOSE_HALF_LENGTHS * base.half_length
        if place := self._attention.next_place(figures, close_mm, hand_finder, time_s, self.sparing):
            self._check(steadier, hand_finder, *place, time_s)

    def _read_jerseys(self, steadier: Steadier, time_s: float) -> None:
        """Of those near the focus in a phone's clip. From the side, an arm can hide one for a while."""
        if self.field.measured or abs(time_s - self._read_s) < READ_EVERY_S:
            return
        self._read_s, figures = time_s, self._roster.figures
        near = (figures["from_focus"] < READ_MM) & (figures["state"] == STANDING) & ~figures["shaken"]
        near &= np.abs(figures["white_alone"]) < TOLD
        if near.any():
            places = np.column_stack([figures["x"], figures["y"]])[near]
            whites = self._finder.jerseys(steadier.view, places, self._roster.base.brighten)
            figures["white_alone"][near] += JERSEY_RATE * (whites - figures["white_alone"][near])
            self._unsorted |= abs(time_s - self._sorted_s) > SORT_SOON_S

    def _survey(self, steadier: Steadier, hand_finder: HandFinder, time_s: float) -> None:
        """Look at everything that stands on the field."""
        self._survey_due = False
        for _ in range(SIZINGS):
            self._find_everyone(steadier, hand_finder, time_s)
            if self._take_usual_size(steadier):
                break
            self._roster = TrackRoster(self._roster.base)
        else:
            self._find_everyone(steadier, hand_finder, time_s)
        sort_teams(self._roster.figures)
        note_line_up(self._roster.figures)
        sort_teams(self._roster.figures)
        pool_shapes(self._roster.base, self._roster.figures)
        # A base whose one end is hidden is placed by the other, now that its like have shown its length.
        for index in np.flatnonzero(self._roster.figures["state"] == STANDING):
            settle(steadier.view, self._roster.base, self._roster.figures, int(index), REFIT_MM, 1)
        hand_finder.explain(self._roster.figures)

    def _take_usual_size(self, steadier: Steadier) -> bool:
        """Gives whether the size by which the figures were found was near enough to it."""
        roster, guess = self._roster, self.usual_base
        if self._sized or (size := usual_size(roster.base, roster.figures)) is None:
            return True
        self.usual_base, roster.base = size, model(size, roster.base.brighten)
        self._finder.base = size
        for figure in roster.figures:
            learn_template(steadier.view, roster.base, figure, 1.0)
        off = max(
            abs(math.log(size.length_mm / guess.length_mm)), abs(math.log(size.width_mm / guess.width_mm))
        )
        near_enough = off < SIZE_SLACK and is_round(size) == is_round(guess)
        self._sized = near_enough and len(roster.figures) >= ENOUGH_TO_SIZE
        return near_enough

    def _find_everyone(self, steadier: Steadier, hand_finder: HandFinder, time_s: float) -> None:
        roster = self._roster
        roster.figures["state"], roster.figures["missed"], roster.figures["coasting"] = COVERED, 0, False
        hand_finder.update(roster.figures, time_s)
        hand_finder.forget()
        found = self._finder.survey(steadier.view, hand_finder.places(), roster.base.brighten, thorough=True)
        unclaimed = roster.reconcile(steadier.view, found, [], time_s, thorough=True)
        roster.retire((roster.figures["state"] == COVERED) & ~roster.figures["under_hand"])
        for one in unclaimed:
            roster.admit(steadier.view, one, time_s, thorough=True)

    def _check(self, steadier: Steadier, hand_finder: HandFinder, x: float, y: float, time_s: float) -> None:
        roster, clear_mm = self._roster, (GLANCE_PX / 2 - CLEAR_PX) * self._finder.mm_per_px
        found = self._finder.find(steadier.view, x, y, GLANCE_PX, self._roster.base.brighten)
        figures = roster.figures
        reach_mm = clear_mm + np.where(
            figures["shaken"] & (figures["support"] < RIM_SUPPORT), TOPPLING_SLACK_MM, SEAM_MM
        )
        inside = np.maximum(np.abs(figures["x"] - x), np.abs(figures["y"] - y)) < reach_mm
        found = [one for one in found if max(abs(one.x - x), abs(one.y - y)) < clear_mm + CLAIMED_MM]
        if hand_finder.hands:  # Half a figure between fingers is no place to start from.
            found = [one for one in found if one.sureness > SURE_BETWEEN_FINGERS]
        unclaimed = roster.reconcile(
            steadier.view, found, np.flatnonzero(inside).tolist(), time_s, thorough=False
        )
        if hand_finder.hands:
            figures["missed"] = np.minimum(figures["missed"], ~figures["under_hand"])
        figures["state"][(figures["state"] == COVERED) & (figures["missed"] >= LOST_AFTER_GLANCES)] = LOST
        for one in unclaimed:
            if (
                max(abs(one.x - x), abs(one.y - y)) > clear_mm + SEAM_MM
                or hand_finder.hands
                or one.sureness < SURE_NEWCOMER
            ):
                continue
            roster.admit(steadier.view, one, time_s, thorough=False)
        if (
            leaving := (roster.figures["state"] > FALLEN)
            & (roster.figures["missed"] >= GONE_AFTER_GLANCES)
            & ~roster.figures["coasting"]
        ).any():
            roster.retire(leaving)
        if (
            unclaimed
            or not (np.abs(roster.figures["white"]) > PLAIN_JERSEY_ODDS).all()
            or abs(time_s - self._sorted_s) > SORT_ANYWAY_S
        ):
            self._unsorted = abs(time_s - self._sorted_s) > SORT_SOON_S
        if not hand_finder.hands:
            hand_finder.looked_at(x, y, hand_finder.pitch_mm)

    def _poses(self) -> PoseTable:
        figures = self._roster.figures
        rows = np.empty(len(figures), POSE)
        write_poses(self._roster.base, figures, self.margin_mm, rows)
        return PoseTable(figures["player"].tolist(), rows)
