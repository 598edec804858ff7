"""The plays that Buzzref has shown for this down, on the field as it is now."""

from pathlib import Path
from typing import Literal, NamedTuple

import numpy as np

from common.errors import BadInput
from controller.loop.messages import Placement
from game.advice.lineup import Ruler
from game.solitaire import calling, placing, playbook
from game.solitaire.placing import Outline, Placed
from game.solitaire.playbook import Playbook
from game.solitaire.plays import BookPlay, PlayKind, Spot
from game.teams import Team
from gui.model.game.close_up import Area
from gui.model.game.live_game import LiveGame
from gui.model.loop_link import LoopLink
from gui.model.settings import Profile
from vision.scene import Scene


def ruler_of(link: LoopLink) -> Ruler:
    """With no camera, plays are drawn for the usual board and bases."""
    measured = link.field or Profile()
    return Ruler(measured.size, measured.base)


class _Seen(NamedTuple):
    scene: Scene
    wanted: list[Outline]
    matched: list[Outline]


class Lineup:
    """Owns the playbook, and knows which figure stands on which of a play's spots."""

    def __init__(self, live_game: LiveGame, home: Path) -> None:
        self._live_game, self._path = live_game, home / playbook.FILE_NAME
        self.book = Playbook()
        self.trouble = ""
        """Why the coach's own plays could not be read."""
        self._moment: object = None
        self._plays: dict[Team, BookPlay] = {}
        self._wanted: list[Outline] = []
        self._seen: _Seen | None = None
        self.read_the_playbook()

    def read_the_playbook(self) -> None:
        """A mistake in the coach's file does not hold up his game: the last good playbook stays."""
        try:
            self.book, self.trouble = playbook.load(self._path), ""
        except BadInput as refusal:
            self.trouble = str(refusal)

    @property
    def plays(self) -> dict[Team, BookPlay]:
        return self._follow_the_game()[0]

    @property
    def offense(self) -> BookPlay | None:
        return self.plays.get(self._live_game.state.situation.possession)

    def look(self) -> None:
        """Note who stands where. Call after the game's step: a picture that comes with a snap is too late."""
        _, wanted = self._follow_the_game()
        live_game, scene = self._live_game, self._live_game.link.state.scene
        if scene is None or live_game.coaches.lining_up or live_game.state.in_play:
            self._seen = None
        elif self._seen is None or self._seen.scene is not scene or self._seen.wanted != wanted:
            self._seen = _Seen(scene, wanted, placing.matched(wanted, scene, ruler_of(live_game.link)))

    def outlines(self) -> list[Outline]:
        """Until the snap."""
        _, wanted = self._follow_the_game()
        if self._live_game.state.in_play:
            return []
        return self._seen.matched if self._seen and self._seen.wanted == wanted else wanted

    @property
    def in_place(self) -> int:
        return sum(outline.placed is Placed.RIGHT for outline in self.outlines())

    def players(self) -> dict[Spot, int]:
        """The offense's figures by their spots, until the snap."""
        offense = self._live_game.state.situation.possession
        return {
            one.spot: one.player for one in self.outlines() if one.team is offense and one.player is not None
        }

    def widened(self, area: Area | None) -> Area | None:
        """A close-up of the field that also holds every outline."""
        ruler = ruler_of(self._live_game.link)
        places = [(one.pose.x_mm, one.pose.y_mm) for one in self.outlines()]
        if area is None or not places:
            return area
        yards = np.array(places) / ruler.field.yard_mm
        low, high = yards.min(0) - ruler.base_yd, yards.max(0) + ruler.base_yd
        return Area(*np.minimum(low, area[:2]).tolist(), *np.maximum(high, area[2:]).tolist())

    def placements(self) -> tuple[Placement, ...]:
        """For the simulated rig, which sets the figures out itself."""
        plays, wanted = self._follow_the_game()
        return tuple(
            Placement(
                one.pose.x_mm, one.pose.y_mm, one.pose.heading_deg, plays[one.team].offense, _job(one, plays)
            )
            for one in wanted
        )

    def _follow_the_game(self) -> tuple[dict[Team, BookPlay], list[Outline]]:
        """The plays in force and their outlines, worked out once for each entry of the log."""
        live_game, ruler = self._live_game, ruler_of(self._live_game.link)
        if (moment := (live_game.open_game.last.number, self.book, ruler)) != self._moment:
            state, setup = live_game.state, live_game.open_game.setup
            self._moment, self._plays = moment, calling.in_force(state, setup, self.book)
            self._wanted = [
                outline
                for play in self._plays.values()
                for outline in placing.outlines(play, state.situation, setup.rules, ruler)
            ]
        return self._plays, self._wanted


def _job(outline: Outline, plays: dict[Team, BookPlay]) -> Literal["carrier", "passer", "receiver", "other"]:
    if outline.spot.has_ball:
        return "carrier" if plays[outline.team].kind is PlayKind.RUN else "passer"
    return "receiver" if outline.spot.target else "other"
