"""What the finder's sight of one figure changes about him."""

import math
from dataclasses import dataclass, replace

import numpy as np

from vision.tracking.figure import FALLEN, STANDING, TOLD, TUMBLED, Figure, Figures, Model, discs_of
from vision.tracking.finder import Found
from vision.tracking.follow import settle
from vision.tracking.kernel import FrameView, split
from vision.tracking.kits import learn_kit
from vision.tracking.outline import gap_between
from vision.tracking.shapes import forget_shape

ON_ITS_SIDE = 0.55
"""A lean of 33 degrees, past which no base rocks back."""
LEANING = 0.3
REMEMBERED = 0.1
"""The share of what was known of a base's shape that outlasts a hand, which may have swapped it."""


@dataclass
class Recognition:
    """Applies one frame's findings to the followed figures."""

    view: FrameView
    base: Model
    figures: Figures
    time_s: float
    starts: int
    """How many first guesses an outline's fit may try."""

    def confirm(self, index: int, seen: Found) -> None:
        figure = self.figures[index]
        # A fall along the base is hard to see from above, but it takes the base's edges away.
        left = 0.3 if figure["tumble"] < TUMBLED else 0.7
        toppling = (
            figure["shaken"]
            and figure["state"] == STANDING
            and figure["support"] < left * figure["usual_support"]
        )
        if toppling and seen.lean > LEANING and math.dist(figure["stood"], (seen.x, seen.y)) > 8:
            seen = replace(seen, lean=1.0)
        if figure["state"] > FALLEN:
            if seen.sureness < 0.4:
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
        oblong = self.base.half_length - self.base.half_width
        return math.hypot(figure["x"] - seen.x, figure["y"] - seen.y), abs(
            math.sin(figure["heading"] - seen.heading)
        ) * oblong

    def _found_again(self, index: int, seen: Found) -> None:
        """Whatever a hand did, this may be another figure now."""
        figure = self.figures[index]
        (apart, askew), kept = self._off(figure, seen), figure.copy()
        alike = np.linalg.norm(figure["jersey"] - seen.jersey_colour) < 70
        self.place(figure, seen)
        if alike and apart < 2 and askew < 1:
            figure["forward"] = kept["forward"] / 4 * math.cos(kept["heading"] - seen.heading)
        elif not (alike and abs(figure["white_alone"]) >= TOLD):
            figure["white"] = figure["white_alone"] = figure["kit"] = figure["lined_up"] = 0
        self.fit(index, seen, afresh=True)

    def _fell_or_rose(self, index: int, seen: Found) -> None:
        figure, fallen = self.figures[index], seen.lean > ON_ITS_SIDE
        # A base whose edges are still all there has not gone anywhere.
        rooted = fallen and figure["support"] > max(0.7 * figure["usual_support"], 0.18)
        figure["swayed"] = 0 if rooted else figure["swayed"] + 1
        if figure["swayed"] >= (2 if figure["shaken"] else 4):
            self.place(figure, seen)
            self.fit(index, seen, afresh=not fallen)

    def _as_he_was(self, index: int, seen: Found) -> None:
        figure = self.figures[index]
        if figure["state"] == FALLEN:
            self.place(figure, seen)
            self.fit(index, seen, afresh=False)
            return
        apart, askew = self._off(figure, seen)
        plain = seen.sureness > 0.5 and seen.lean < 0.25
        if plain and (apart > 1.5 or askew > 0.8) and figure["measured_s"] == self.time_s:
            self._try_again(index, seen)
        # On his back he can pass for one crouching, so after a tumble only his edges clear him.
        tumbled = figure["tumble"] >= TUMBLED and self.time_s - figure["steady_s"] < 1.2
        changing = figure["misfit"] > figure["usual_misfit"] + 0.2
        if not (tumbled or changing) and seen.lean < 0.2 and self._off(figure, seen)[0] < 3:
            figure["shaken"] = False
            if figure["misfit"] < figure["usual_misfit"] + 0.04:  # Fewer edges show because he is in a crowd.
                figure["usual_support"] += 0.5 * min(figure["support"] - figure["usual_support"], 0)

    def _try_again(self, index: int, seen: Found) -> None:
        """The finder disagrees with the track: keep whichever the edges like better."""
        figure = self.figures[index]
        kept = figure.copy()
        turn = (seen.heading - figure["heading"] + math.pi / 2) % math.pi - math.pi / 2
        figure["x"], figure["y"], figure["heading"] = seen.x, seen.y, figure["heading"] + turn
        self.fit(index, seen, afresh=False)
        # Where few edges show, a wrong place can have as many as the right one; but it seldom has room.
        roomier = self.overlap(kept) - self.overlap(figure)
        if figure["support"] + 0.04 * min(max(roomier, -4), 3) < 1.15 * kept["support"] + 0.04:
            self.figures[index] = kept
        elif kept["tumble"] >= TUMBLED:
            figure["usual_support"] = kept["usual_support"]

    def place(self, figure: Figure, seen: Found) -> None:
        fallen = seen.lean > ON_ITS_SIDE
        figure["state"] = FALLEN if fallen else STANDING
        figure["x"], figure["y"] = seen.x, seen.y
        figure["heading"] = seen.lean_heading + math.pi / 2 if fallen else seen.heading
        figure["spread"] = np.diag([1.0, 1.0, 0.03])
        for name in ("vx", "vy", "spin", "misfit", "swayed", "shaken", "coasted", "forward", "looks_forward"):
            figure[name] = 0
        figure["measured_s"], figure["steady_s"], figure["usual_misfit"] = self.time_s, self.time_s, 0.1
        figure["stood"] = seen.x, seen.y
        if not figure["shape"].any():
            forget_shape(self.base, figure)

    def fit(self, index: int, seen: Found, afresh: bool) -> None:
        figure = self.figures[index]
        if afresh:
            figure["own_weight"] *= REMEMBERED
            figure["colour"] = split(*seen.base_colour)
        settle(self.view, self.base, self.figures, index, 0.8, self.starts)

    def learn(self, figure: Figure, seen: Found) -> None:
        # Looks at one figure are much alike: they are averaged, not added up.
        rate = 0.25 * seen.sureness if figure["white_alone"] else 1.0
        if abs(figure["white_alone"]) < TOLD and (figure["state"] == STANDING or rate == 1):
            figure["white_alone"] += rate * (seen.white - figure["white_alone"])
            figure["jersey"] += rate * (seen.jersey_colour - figure["jersey"])
            figure["white"] = figure["white"] or figure["white_alone"]
        if figure["state"] == STANDING:
            learn_kit(self.view, self.base, figure, self.base.brighten)
            odds = 2 * math.atanh(min(seen.forward, 0.9)) * math.cos(seen.heading - figure["heading"])
            figure["looks_forward"] += (0.3 if figure["looks_forward"] else 1) * (
                odds - figure["looks_forward"]
            )
        figure["missed"], figure["checked_s"] = 0, self.time_s

    def overlap(self, figure: Figure) -> float:
        others = self.figures
        near = (
            np.hypot(others["x"] - figure["x"], others["y"] - figure["y"]) < 2.4 * self.base.half_length
        ) & (others["state"] <= FALLEN)
        near &= others["player"] != figure["player"]
        mine = discs_of(self.base, figure)
        return max(
            [0.0, *(-gap_between(mine, discs_of(self.base, others[j]))[0] for j in np.flatnonzero(near))]
        )
