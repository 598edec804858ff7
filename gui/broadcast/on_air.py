"""The broadcast itself: one picture at a time, drawn on a thread of its own for everyone who watches."""

import logging
from collections import deque
from concurrent.futures import Future, ThreadPoolExecutor, wait
from math import inf

import simplejpeg
from PySide6.QtCore import QPointF
from PySide6.QtGui import QGuiApplication, QScreen
from PySide6.QtWidgets import QWidget

from common.errors import BadInput
from game.words import clock_text
from gui.broadcast.display import SecondDisplay
from gui.broadcast.drawing import blank, draw
from gui.model.application import Application
from gui.model.broadcast import framing
from gui.model.broadcast.director import Director
from gui.model.broadcast.shot import Badge, Caption, Card, Filmed, Shot
from gui.web.broadcast import BroadcastSite
from gui.widgets.score_strip import team_colours
from vision.frames import Image

_QUALITY = 80
_STILL_SCALE = 1.5
"""A picture with no camera changes about once a second, so it can be drawn at 1080p."""
_SPARING_S = 0.055
"""Between pictures, unless they are to be smooth: every other one of the window's 30 refreshes a second."""
_FAULT = "The broadcast could not draw a picture. 'Check my rig' says where the log is, to report it."


class Broadcast:
    """Owns the pages, the second display and the drawing thread. All are off until `start`."""

    def __init__(self, application: Application, console: QWidget) -> None:
        self._application, self._console = application, console
        self.site: BroadcastSite | None = None
        """On this computer alone."""
        self.shared_site: BroadcastSite | None = None
        self.display: SecondDisplay | None = None
        self.wants_display = True
        self.smooth = False
        """The page alone gets 30 pictures a second, as a second display does, and not 15."""
        self.previewed = False
        """The console shows it."""
        self.shot: Shot | None = None
        self.picture: Image | None = None
        self.trouble = ""
        self._director: Director | None = None
        self._drawer = ThreadPoolExecutor(1, "broadcast")
        self._drawing: Future[Image | None] | None = None
        self._due_s = -inf
        self._spares: dict[float, deque[Image]] = {}
        self._challenged: tuple[object, Filmed] | None = None

    @property
    def on(self) -> bool:
        return self.site is not None

    @property
    def viewers(self) -> int:
        return sum(site.viewers for site in self._sites())

    @property
    def other_screen(self) -> QScreen | None:
        return next((one for one in QGuiApplication.screens() if one is not self._console.screen()), None)

    def start(self) -> None:
        if self.site is None:
            self.site, self.trouble = BroadcastSite(), ""

    def share(self, shared: bool) -> None:
        """With the local network. Taking that back cuts off whoever watches from there."""
        if shared and self.on and self.shared_site is None:
            self.shared_site = BroadcastSite(self._application.factories.local_address())
        elif not shared and self.shared_site:
            self.shared_site.close()
            self.shared_site = None

    def end(self) -> None:
        self.settle()
        for site in self._sites():
            site.close()
        self.site = self.shared_site = self._director = self._drawing = self._challenged = None
        self.shot = self.picture = None
        self._spares.clear()
        self._follow_screens()

    def replay_again(self) -> None:
        if self._director is None:
            raise BadInput("There is no play to replay yet. Start a game with a camera.")
        self._director.replay_again(self._application.factories.clock())

    def refresh(self) -> None:
        """Called many times a second. It never waits, and no fault in it may stop a play."""
        self._application.link.wants_every_pixel = self.on
        if not self.on:
            return
        try:
            self._follow_screens()
            self._collect()
            now_s = self._application.factories.clock()
            if self.smooth or self.display or now_s >= self._due_s:
                self._due_s = now_s + _SPARING_S
                self._hand_over(self._next_shot())
        except Exception:
            if not self.trouble:
                logging.getLogger(__name__).exception("The broadcast failed")
            self.trouble = _FAULT

    def settle(self) -> None:
        """Waits for the picture that is being drawn, and for a replay that is being cut."""
        if self._drawing:
            wait([self._drawing])
        if self._director and self._director.planning:
            wait([self._director.planning])

    def _sites(self) -> list[BroadcastSite]:
        return [site for site in (self.site, self.shared_site) if site]

    def _follow_screens(self) -> None:
        """A window whose display is unplugged would land on the console, and cover Stop."""
        if self.display and not self.display.isVisible():  # Somebody closed it.
            self.wants_display = False
        screen = self.other_screen if self.on and self.wants_display else None
        if self.display and self.display.filled is not screen:
            self.display.close()
            self.display.deleteLater()
            self.display = None
        if screen and self.display is None:
            self.display = SecondDisplay(self._console, screen)

    def _collect(self) -> None:
        if self._drawing and self._drawing.done():
            drawn, self._drawing = self._drawing, None
            if (picture := drawn.result()) is not None:
                self.picture = picture
        if self.display:
            self.display.show_picture(self.picture)

    def _hand_over(self, shot: Shot) -> None:
        """A shot that comes while the last is still being drawn is left out."""
        sites = [site for site in self._sites() if site.viewers]
        if self._drawing or not (sites or self.display or self.previewed):
            return
        if shot != self.shot or any(site.waiting for site in sites):
            pixels = self._spare_picture(1.0 if isinstance(shot.scene, Filmed) else _STILL_SCALE)
            self.shot, self._drawing = shot, self._drawer.submit(_draw_and_send, shot, pixels, sites)

    def _spare_picture(self, scale: float) -> Image:
        """Three take turns: fresh memory for each would cost a third as much again as drawing it."""
        if scale not in self._spares:
            self._spares[scale] = deque(blank(scale) for _ in range(3))
        spares = self._spares[scale]
        spares.rotate()
        if spares[0] is self.picture:  # The frames since have been broken.
            spares.rotate()
        return spares[0]

    def _next_shot(self) -> Shot:
        application, live_game = self._application, self._application.live_game
        if live_game is None:
            self._director, shot = None, Shot(Card("The game will start soon"))
        else:
            if self._director is None or self._director.live_game is not live_game:
                self._director = Director(live_game)
            colours = team_colours(application.settings, live_game.open_game)
            shot = self._director.shot(application.factories.clock(), colours)
            if live_game.state.review:
                shot = self._with_the_referees_video(shot)
        round_clock = application.client.round_clock if application.client else None
        notice = f"Round: {clock_text(round_clock.left_s)}" if round_clock else ""
        return shot._replace(notice=application.announcement or notice)

    def _with_the_referees_video(self, shot: Shot) -> Shot:
        """In a challenge, everyone sees the frame that the referee is looking at."""
        from gui.replay.review_pages import ChallengePage  # It loads the video libraries.

        page = self._console.findChild(ChallengePage)
        view = page.view if page else None
        if view is None or (picture := view.picture) is None:
            return shot
        corners = view.pixel_at(QPointF()), view.pixel_at(QPointF(view.width(), view.height()))
        seen = framing.fitting(*corners[0].toTuple(), *corners[1].toTuple())
        if self._challenged is None or self._challenged[0] != (id(picture), seen, view.pair):
            filmed = Filmed(lambda: picture, seen, outlines_px=view.outlines_px, picked=view.pair)
            self._challenged = (id(picture), seen, view.pair), filmed
        caption = Caption("Under review", view.verdict.replace("Challenge:", "Called:", 1), "")
        return Shot(self._challenged[1], shot.bug, caption, badge=Badge.CHALLENGE)


def _draw_and_send(shot: Shot, pixels: Image, sites: list[BroadcastSite]) -> Image | None:
    if not draw(shot, pixels):
        return None
    if sites:
        jpeg = simplejpeg.encode_jpeg(pixels, _QUALITY, "BGRX", "420", fastdct=True)
        for site in sites:
            site.show(jpeg)
    return pixels
