"""What the finder's detection of one figure changes about him."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.tracking.figure import FALLEN, STANDING, TOLD, TUMBLED, Figure, Figures, Model, discs_of
from vision.tracking.finder import Found
from vision.tracking.follow import PLAINLY_RUNNING_MM_S, SUPPORT_NOISE, settle
from vision.tracking.kernel import FrameView, split
from vision.tracking.kits import learn_kit
from vision.tracking.outline import gap_between
from vision.tracking.shapes import forget_shape

# A lean runs from 0, upright, to 1, on his side.
ON_ITS_SIDE = 0.55
"""33 degrees, past which no base rocks back."""
LEANING, PLAINLY_STANDING, UPRIGHT = 0.3, 0.25, 0.2
FOUND_AGAIN_SURENESS, PLAIN_SURENESS = 0.4, 0.5
TOPPLING_SUPPORT, TUMBLING_SUPPORT, TOPPLED_MM = 0.3, 0.7, 8.0
"""A shaken figure is toppling with less than this share of his usual edges, or that after a tumble. He has
fallen if he is then found leaning this far from where he stood."""
TOPPLING_S = 0.2
ROOTED_SUPPORT, LEAST_ROOTED_SUPPORT = 0.7, 0.18
DETECTIONS_IF_SHAKEN, DETECTIONS = 2, 4
"""So many in a row must agree that he fell or rose."""
SAME_JERSEY_LEVELS, UNMOVED_MM, UNTURNED_MM = 70.0, 2.0, 1.0
"""Within these, one who is found again after a hand is the same figure as he was."""
MOVED_MM, TURNED_MM, AGREED_MM = 1.5, 0.8, 3.0
"""Past the first two the finder disputes a track, and within the last it clears a shaken one."""
TUMBLE_S, CHANGING_MISFIT, CALM_MISFIT, FIRST_MISFIT = 1.2, 0.2, 0.04, 0.1
BETTER_SUPPORT, SUPPORT_PER_MM, LEAST_ROOM_MM, MOST_ROOM_MM = 1.15, 0.04, -4.0, 3.0
"""The finder's place must show this many times the track's edges. Room counts as edges, within limits."""
FOUND_MM, FOUND_SPREAD = 0.8, (1.0, 1.0, 0.03)
"""The error of the finder's place: for the fit, and as variances of x, y and the heading."""
REMEMBERED, REMEMBERED_FRONT = 0.1, 0.25
"""The shares of what was known of a base's shape and front that outlast a hand, which may have swapped it."""
JERSEY_RATE, FRONT_RATE, SUPPORT_RATE, SUREST_FRONT = 0.25, 0.3, 0.5, 0.9
"""Detections of one figure are much alike, so they are averaged and not added up."""
NEAR_HALF_LENGTHS = 2.4


@dataclass
class Recognition:
    """Applies one frame's detections to the followed figures."""

    view: FrameView
    base: Model
    figures: Figures
    time_s: float
    starts: int
    """How many first guesses an outline's fit may try."""

    def confirm(self, index: int, seen: Found) -> None:
        figure = self.figures[index]
        # A fall along the base is hard to see from above, but it takes the base's edges away.
        left = TOPPLING_SUPPORT if figure["tumble"] < TUMBLED else TUMBLING_SUPPORT
        toppling = figure["shaken"] and figure["state"] == STANDING
        toppling = toppling and figure["support"] < left * figure["usual_support"]
        if toppling and seen.lean > LEANING and math.dist(figure["stood"], (seen.x, seen.y)) > TOPPLED_MM:
            seen = replace(seen, lean=1.0)
        if figure["state"] > FALLEN:
            if seen.sureness < (PLAIN_SURENESS if figure["coasting"] else FOUND_AGAIN_SURENESS):
                figure["missed"], figure["checked_s"] = figure["missed"] + 1, self.time_s
                return
            self._found_again(index, seen)
        elif (seen.lean > ON_ITS_SIDE) != (figure["state"] == FALLEN):
            self._fell_or_rose(index, seen)
        else:
            figure["swayed"] *= toppling
            self._as_he_was(index, seen)
        self.learn(figure, seen)

    def _off(self, figure: Figure, seen: Found) -> tuple[float, float]:
        """How far the finder puts him from his track, and how far the ends of his base are turned."""
        askew_mm = abs(math.sin(figure["heading"] - seen.heading)) * (
            self.base.half_length - self.base.half_width
        )
        return math.hypot(figure["x"] - seen.x, figure["y"] - seen.y), askew_mm

    def _found_again(self, index: int, seen: Found) -> None:
        """One who was hidden in mid-run is the same figure. After a hand, he may be another."""
        figure = self.figures[index]
        (apart_mm, askew_mm), kept = self._off(figure, seen), figure.copy()
        alike = np.linalg.norm(figure["jersey"] - seen.jersey_colour) < SAME_JERSEY_LEVELS
        facing = math.cos(kept["heading"] - seen.heading)
        if kept["coasting"] and facing < 0 and seen.lean <= ON_ITS_SIDE:
            # He has not spun round in mid-run: the finder took his back for his front.
            seen, facing = replace(seen, heading=seen.heading + math.pi, forward=0.0), -facing
        self.place(figure, seen)
        if kept["coasting"]:
            figure["forward"], figure["vx"], figure["vy"] = kept["forward"] * facing, kept["vx"], kept["vy"]
        elif alike and apart_mm < UNMOVED_MM and askew_mm < UNTURNED_MM:
            figure["forward"] = REMEMBERED_FRONT * kept["forward"] * facing
        elif not (alike and abs(figure["white_alone"]) >= TOLD):
            figure["white"] = figure["white_alone"] = figure["kit"] = figure["lined_up"] = 0
        self.fit(index, seen, afresh=not kept["coasting"])

    def _fell_or_rose(self, index: int, seen: Found) -> None:
        figure, fallen = self.figures[index], seen.lean > ON_ITS_SIDE
        # A base whose edges are still all there has not gone anywhere.
        rooted = fallen and figure["support"] > max(
            ROOTED_SUPPORT * figure["usual_support"], LEAST_ROOTED_SUPPORT
        )
        figure["swayed"] = 0 if rooted or (fallen and self._runs_on(figure)) else figure["swayed"] + 1
        if figure["swayed"] >= (DETECTIONS_IF_SHAKEN if figure["shaken"] else DETECTIONS):
            self.place(figure, seen)
            self.fit(index, seen, afresh=not fallen)

    def _runs_on(self, figure: Figure) -> bool:
        """At a runner's pace, with no tumble or for longer than one lasts. Then only his rim is faint."""
        onward_mm_s = figure["vx"] * math.cos(figure["heading"]) + figure["vy"] * math.sin(figure["heading"])
        toppling = figure["tumble"] >= TUMBLED and self.time_s - figure["steady_s"] < TOPPLING_S
        return bool(onward_mm_s > PLAINLY_RUNNING_MM_S and not toppling)

    def _as_he_was(self, index: int, seen: Found) -> None:
        figure = self.figures[index]
        if figure["state"] == FALLEN:
            self.place(figure, seen)
            self.fit(index, seen, afresh=False)
            return
        apart_mm, askew_mm = self._off(figure, seen)
        plain = seen.sureness > PLAIN_SURENESS and seen.lean < PLAINLY_STANDING
        if plain and (apart_mm > MOVED_MM or askew_mm > TURNED_MM) and figure["measured_s"] == self.time_s:
            self._try_again(index, seen)
        # On his back he can pass for one crouching, so after a tumble only his edges clear him.
        tumbled = figure["tumble"] >= TUMBLED and self.time_s - figure["steady_s"] < TUMBLE_S
        extra_misfit = figure["misfit"] - figure["usual_misfit"]
        standing = seen.lean < UPRIGHT and self._off(figure, seen)[0] < AGREED_MM
        if standing and not tumbled and extra_misfit <= CHANGING_MISFIT:
            figure["shaken"] = False
            if extra_misfit < CALM_MISFIT:  # Fewer edges show because he is in a crowd.
                figure["usual_support"] += SUPPORT_RATE * min(figure["support"] - figure["usual_support"], 0)

    def _try_again(self, index: int, seen: Found) -> None:
        """The finder disagrees with the track: keep whichever shows more edges."""
        figure = self.figures[index]
        kept = figure.copy()
        turn = (seen.heading - figure["heading"] + math.pi / 2) % math.pi - math.pi / 2
        figure["x"], figure["y"], figure["heading"] = seen.x, seen.y, figure["heading"] + turn
        self.fit(index, seen, afresh=False)
        # Where few edges show, a wrong place can have as many as the right one; but it seldom has room.
        room_mm = min(max(self.overlap(kept) - self.overlap(figure), LEAST_ROOM_MM), MOST_ROOM_MM)
        if (
            figure["support"] + SUPPORT_PER_MM * room_mm
            < BETTER_SUPPORT * kept["support"] + 2 * SUPPORT_NOISE
        ):
            self.figures[index] = kept
        elif kept["tumble"] >= TUMBLED:
            figure["usual_support"] = kept["usual_support"]

    def place(self, figure: Figure, seen: Found) -> None:
        fallen = seen.lean > ON_ITS_SIDE
        figure["state"] = FALLEN if fallen else STANDING
        figure["x"], figure["y"] = figure["stood"] = seen.x, seen.y
        figure["heading"] = seen.lean_heading + math.pi / 2 if fallen else seen.heading
        figure["spread"] = np.diag(FOUND_SPREAD)
        for name in ("vx", "vy", "spin", "misfit", "swayed", "shaken", "coasted", "coasting"):
            figure[name] = 0
        figure["forward"] = figure["seems_forward"] = 0
        figure["measured_s"], figure["steady_s"], figure["usual_misfit"] = (
            self.time_s,
            self.time_s,
            FIRST_MISFIT,
        )
        if not figure["shape"].any():
            forget_shape(self.base, figure)

    def fit(self, index: int, seen: Found, afresh: bool) -> None:
        figure = self.figures[index]
        if afresh:
            figure["own_weight"] *= REMEMBERED
            figure["colour"] = split(*seen.base_colour)
        settle(self.view, self.base, self.figures, index, FOUND_MM, self.starts)

    def learn(self, figure: Figure, seen: Found) -> None:
        rate = JERSEY_RATE * seen.sureness if figure["white_alone"] else 1.0
        if abs(figure["white_alone"]) < TOLD and (figure["state"] == STANDING or rate == 1):
            figure["white_alone"] += rate * (seen.white - figure["white_alone"])
            figure["jersey"] += rate * (seen.jersey_colour - figure["jersey"])
            figure["white"] = figure["white"] or figure["white_alone"]
        if figure["state"] == STANDING:
            learn_kit(self.view, self.base, figure, self.base.brighten)
            odds = (
                2 * math.atanh(min(seen.forward, SUREST_FRONT)) * math.cos(seen.heading - figure["heading"])
            )
            rate = FRONT_RATE if figure["seems_forward"] else 1.0
            figure["seems_forward"] += rate * (odds - figure["seems_forward"])
        figure["missed"], figure["checked_s"] = 0, self.time_s

    def overlap(self, figure: Figure) -> float:
        """How deep his base lies in any other. A newcomer must also be clear of those who coast unseen."""
        others = self.figures
        apart_mm = np.hypot(others["x"] - figure["x"], others["y"] - figure["y"])
        near = (apart_mm < NEAR_HALF_LENGTHS * self.base.half_length) & (others["player"] != figure["player"])
        near &= (others["state"] <= FALLEN) | (others["coasting"] & (figure["player"] < 0))
        mine = discs_of(self.base, figure)
        gaps_mm = [gap_between(mine, discs_of(self.base, others[j]))[0] for j in np.flatnonzero(near)]
        return -min([0.0, *gaps_mm])
