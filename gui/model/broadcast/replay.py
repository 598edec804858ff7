"""A replay, moment by moment. The live broadcast and the highlights both show this."""

from collections.abc import Callable
from functools import lru_cache, partial
from math import inf

from game.records.game import Setup
from gui.model.broadcast import graphics
from gui.model.broadcast.cut import Cut
from gui.model.broadcast.framing import View
from gui.model.broadcast.graphics import Colours
from gui.model.broadcast.shot import Bug, Filmed, Lines, Shot, Wipe
from gui.model.broadcast.story import Story
from gui.model.broadcast.track import Track
from vision.frames import Image

WIPE_S = 0.3
"""A wipe takes this long to cover the picture, and as long to clear it."""
_SUSPENSE_S = 0.35
"""The deciding frame shows for this long before its ruling does."""


class Replay:
    """One play's cut, with its pictures and its ruling."""

    def __init__(
        self, story: Story, cut: Cut, track: Track | None, picture: Callable[[int], Image | None]
    ) -> None:
        """`picture` is given places in the footage, in rising order."""
        self.story, self.cut, self._track = story, cut, track
        self._picture = lru_cache(1)(picture)
        runner, tackler = (
            track.path_px(one, cut.times_s[-1:]) if track else None for one in (story.runner, story.tackler)
        )
        self._tackled_from_above = runner is not None and tackler is not None and tackler[0, 1] < runner[0, 1]
        self._shown: tuple[object, Filmed] | None = None

    @property
    def ruling_s(self) -> float:
        return self.cut.length_s + _SUSPENSE_S

    def shot(self, replay_s: float, bug: Bug, setup: Setup, colours: Colours) -> Shot:
        row, story = self.cut.row_at(replay_s), self.story
        carrier = story.event.row.carrier
        name = setup.player(story.team, carrier) if carrier else ""
        if self._shown is None or self._shown[0] != (row, name):
            self._shown = (row, name), self._filmed(row, name)
        if replay_s < self.ruling_s:
            return Shot(self._shown[1], bug)
        caption = graphics.caption(story.event, setup, colours)
        filmed, shown = self._shown[1], graphics.slid_in(replay_s - self.ruling_s, inf)
        return Shot(filmed, bug, caption, shown, caption_high=filmed.ball_is_low)

    def _filmed(self, row: int, name: str) -> Filmed:
        cut, story = self.cut, self.story
        picture, time_s = partial(self._picture, int(cut.frames[row])), float(cut.times_s[row])
        if self._track is None or cut.views is None:
            return Filmed(picture)
        thrown = story.passer is None or story.catch_s is None or time_s >= story.catch_s
        deciding = row == len(cut.frames) - 1
        return Filmed(
            picture,
            View(*cut.views[row].tolist()),
            turf=self._track.turf,
            lines=Lines.of(story.event.before),
            outlines_px=self._track.outlines_at(time_s),
            ball_px=None if cut.ball_px is None else (cut.ball_px[row, 0], cut.ball_px[row, 1]),
            name=name if thrown else "",
            name_below=self._tackled_from_above,
            picked=(story.runner, story.tackler) if deciding and story.tackler is not None else (None, None),
        )


def wipe(since_cut_s: float, words: str, colour: str) -> Wipe | None:
    """None away from the cut."""
    return Wipe(words, colour, since_cut_s / WIPE_S) if abs(since_cut_s) < WIPE_S else None
