"""The broadcast's screen in the console: what is on the air, where to watch it, and who may."""

from functools import partial

from PySide6.QtGui import QHideEvent, QShowEvent

from gui.broadcast.on_air import Broadcast
from gui.widgets import text, theme
from gui.widgets.button import Button
from gui.widgets.notice import NOTICE_PX
from gui.widgets.page import Navigator, Page
from gui.widgets.picture_view import PictureView
from gui.widgets.text import Text


class BroadcastPage(Page):
    """With one display this is also the room's scoreboard, so the pedals work on it."""

    takes_pedals = shows_the_score = True

    def __init__(self, navigator: Navigator, broadcast: Broadcast) -> None:
        super().__init__(navigator)
        self._broadcast = broadcast
        self.view, self.address = PictureView("Broadcast"), Text(height=NOTICE_PX, align=text.CENTRE)
        self.view.smooth = True
        button = partial(Button, size=theme.SMALL)
        self._display = button("Second display", "D", self._toggle_display, icon="monitor")
        self._smooth = button("Smooth", "F", self._toggle_smooth, icon="speedometer")
        self._share = button("Share on this network", "S", self._toggle_sharing, icon="wifi")
        bar = [
            (button("Replay", "R", broadcast.replay_again, icon="replay"), 4),
            (self._display, 5),
            (self._smooth, 4),
            (self._share, 6),
            (button("End the broadcast", "E", self._end, icon="broadcast-off", quiet=True), 5),
        ]
        self.lay_out("", self.address, (self.view, 1), bar=bar)

    def refresh(self) -> None:
        broadcast = self._broadcast
        self.view.show_picture(broadcast.picture)
        self._share.show_as("Share on this network", chosen=broadcast.shared_site is not None)
        self._display.show_as("Second display", chosen=broadcast.display is not None)
        self._display.setEnabled(broadcast.other_screen is not None)
        self._smooth.show_as("Smooth", chosen=broadcast.smooth or broadcast.display is not None)
        self._smooth.setEnabled(broadcast.display is None)
        places = [f"On this computer: {broadcast.site.url}"] if broadcast.site else []
        if broadcast.shared_site:
            places.append(f"On this network: {broadcast.shared_site.url}")
        self.address.say(broadcast.trouble or "   ·   ".join([*places, f"{broadcast.viewers} watching"]))

    def showEvent(self, event: QShowEvent) -> None:
        self._broadcast.previewed = True

    def hideEvent(self, event: QHideEvent) -> None:
        self._broadcast.previewed = False

    def _toggle_display(self) -> None:
        self._broadcast.wants_display = self._broadcast.display is None

    def _toggle_smooth(self) -> None:
        self._broadcast.smooth = not self._broadcast.smooth

    def _toggle_sharing(self) -> None:
        self._broadcast.share(self._broadcast.shared_site is None)

    def _end(self) -> None:
        self._broadcast.end()
        self.navigator.home()
