"""Who is on the field: squares what the finder sees with the figures that are being followed."""

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import linear_sum_assignment

from vision.tracking.figure import FALLEN, FIGURE, LOST, STANDING, Figure, Figures, Model
from vision.tracking.finder import Found
from vision.tracking.kernel import FrameView
from vision.tracking.recognition import LEANING, Recognition

MOST_FIGURES = 300
OTHER_TEAM_ODDS = 2.0
"""A figure who coasts is not matched to one who stands, with these log odds of the other jersey."""

MOST_COST, NO_MATCH = 45.0, 1e3
"""The cost of matching a detection to a figure is their distance in mm, and the penalties below."""
OTHER_TEAM_MM, ADRIFT_MM, UNSURE_MM, STILL_STANDING_MM = 2.0, 3.0, 5.0, 3.0
MOST_TEAM_ODDS = 3.0
FROM_STOOD_SHARE, TOPPLED_SLACK_MM = 0.6, 4.0
"""A fallen figure lies further from his track, and counts as nearer to where he last stood."""
LOST_AFTER_GLANCES, LOST_SUPPORT = 4, 0.25
"""A figure is lost once the finder has missed him this often, if under this share of his rim shows."""
MOST_OVERLAP_MM, LEAST_SURENESS, LEAST_WITH_SUPPORT = 4.0, 0.27, 0.45
"""What a new figure needs: room, the finder's sureness, and that plus the share of his rim that shows."""
REMEMBERED, SAME_JERSEY_LEVELS = 60, 90
"""So many figures who left are remembered, and one returns if his jersey's colour is this near."""
THOROUGH_ROUNDS = 3


class TrackRoster:
    """Owns the followed figures and their numbers."""

    def __init__(self, base: Model) -> None:
        self.base = base
        self.figures: Figures = np.zeros(0, FIGURE)
        self._gone: Figures = np.zeros(0, FIGURE)
        self._next_player = 0

    def index(self, player: int) -> int | None:
        found = np.flatnonzero(self.figures["player"] == player)
        return int(found[0]) if len(found) else None

    def reconcile(
        self, view: FrameView, found: list[Found], within: list[int], time_s: float, thorough: bool
    ) -> list[Found]:
        """`within` lists those whom the finder should have seen. Gives what it saw and nobody claimed."""
        figures, base = self.figures, self.base
        costs = np.full((len(found), len(figures)), NO_MATCH)
        for row, seen in zip(costs, found, strict=True):
            apart = np.hypot(figures["x"] - seen.x, figures["y"] - seen.y)
            adrift = figures["state"] > FALLEN
            toppled = (figures["state"] == FALLEN) | (seen.lean > LEANING)
            if seen.lean > LEANING:
                from_stood = np.hypot(*(figures["stood"] - [seen.x, seen.y]).T)
                apart = np.where(
                    figures["shaken"],
                    np.minimum(apart, FROM_STOOD_SHARE * from_stood),
                    apart + STILL_STANDING_MM * (figures["state"] == STANDING),
                )
            gate = np.where(
                adrift,
                2 * base.half_length,
                np.where(toppled, base.half_length + TOPPLED_SLACK_MM, base.half_width),
            )
            other_team = (figures["white"] * seen.white < 0) * min(abs(seen.white), MOST_TEAM_ODDS)
            gate[figures["coasting"] & (other_team >= OTHER_TEAM_ODDS) & ~toppled] = 0
            penalty = OTHER_TEAM_MM * other_team + ADRIFT_MM * adrift + UNSURE_MM * (1 - seen.sureness)
            row[:] = np.where(apart < gate, apart + penalty, NO_MATCH)
        pairs = {
            int(i): int(j)
            for i, j in zip(*linear_sum_assignment(costs.clip(0, MOST_COST)), strict=True)
            if costs[i, j] < MOST_COST
        }
        for i, j in pairs.items():
            if (
                j in within
                or figures[j]["state"] > FALLEN
                or (figures[j]["shaken"] and found[i].lean > LEANING)
            ):
                self._recognition(view, time_s, thorough).confirm(j, found[i])
        for j in set(within) - set(pairs.values()):
            figure = figures[j]
            figure["missed"] += 1
            figure["checked_s"] = time_s
            if (
                figure["missed"] >= LOST_AFTER_GLANCES
                and figure["state"] <= FALLEN
                and figure["support"] < LOST_SUPPORT
            ):
                figure["state"] = LOST
        return [seen for i, seen in enumerate(found) if i not in pairs]

    def admit(self, view: FrameView, seen: Found, time_s: float, thorough: bool) -> bool:
        """Follow a new figure, if there is room for it and its base bears the finder out."""
        if len(self.figures) >= MOST_FIGURES:
            return False
        new = np.zeros(1, FIGURE)
        new["player"] = -1
        recognition = self._recognition(view, time_s, thorough)
        recognition.place(new[0], seen)
        if recognition.overlap(new[0]) > MOST_OVERLAP_MM:
            return False
        recognition.figures = np.concatenate([self.figures, new])
        figure = recognition.figures[-1]
        recognition.fit(len(self.figures), seen, afresh=True)
        if seen.sureness < LEAST_SURENESS or seen.sureness + figure["support"] < LEAST_WITH_SUPPORT:
            return False
        recognition.learn(figure, seen)
        self.figures = recognition.figures
        player = self._number_for(figure)
        self.figures[-1]["player"] = player
        return True

    def retire(self, leaving: NDArray[np.bool_]) -> None:
        self._gone = np.concatenate([self._gone, self.figures[leaving]])[-REMEMBERED:]
        self.figures = self.figures[~leaving]

    def _number_for(self, figure: Figure) -> int:
        """A figure that was lifted and set down keeps its number: that of the nearest missing team-mate."""
        self.retire(
            (self.figures["state"] == LOST) & (self.figures["missed"] > 0) & ~self.figures["coasting"]
        )
        gone = self._gone
        apart = np.hypot(gone["x"] - figure["x"], gone["y"] - figure["y"])
        apart[np.linalg.norm(gone["jersey"] - figure["jersey"], axis=1) > SAME_JERSEY_LEVELS] = np.inf
        if np.isfinite(apart).any():
            player = int(gone["player"][apart.argmin()])
            self._gone = np.delete(gone, apart.argmin())
            return player
        self._next_player += 1
        return self._next_player - 1

    def _recognition(self, view: FrameView, time_s: float, thorough: bool) -> Recognition:
        return Recognition(view, self.base, self.figures, time_s, THOROUGH_ROUNDS if thorough else 1)
