"""Showing where a verdict would put the ball, before it does."""

from functools import partial
from typing import Any

from controller.calls.wording import yards_text
from game.offers.offer import Offer
from game.words import yard_line
from gui.model.game import picking
from gui.model.game.markers import Line, Marker
from gui.model.game.presses import Presses
from gui.model.notices import Tone
from gui.widgets import theme
from gui.widgets.button import Button
from gui.widgets.field_view import FieldOverlay, FieldView
from gui.widgets.notice import Notice
from gui.widgets.page import Navigator, Page
from gui.widgets.score_strip import team_colours

FAR_YD = 15
"""A spot that is further than this from the call may come from a clip of another play."""


class SpotPage(Page):
    """The spot as it was called, and as the frame on the screen has it. Back leaves the call alone."""

    def __init__(self, navigator: Navigator, presses: Presses, offer: Offer, doubt: str, **seen: Any) -> None:
        """`seen` holds the spot, and `doubt` says why it may be the wrong runner's."""
        super().__init__(navigator)
        self._presses, self._offer, self._doubt, self._seen = presses, offer, doubt, seen
        live_game = presses.live_game
        self._ruling, self._names = live_game.state.ruling, live_game.open_game.setup.names
        self._now, self._team = picking.measured_by(live_game.state, offer.action)
        self._called: float | None = None
        if (ruling := self._ruling) and not live_game.state.in_play and ruling.row.spot is not None:
            _, team = picking.measured_by(live_game.state, offer.filled(result=ruling.row.result))
            self._called = ruling.row.spot if team is self._team else 100 - ruling.row.spot
        self.field, self.notice = FieldView(), Notice(48)
        self.field.tapped.connect(self._tap)
        self._confirm = Button(key="Return", action=self._rule, identifier="confirm", icon="check-bold")
        nudges = [
            Button(label, key, partial(self._nudge, yards), icon=icon, size=theme.SMALL, repeats=True)
            for label, key, yards, icon in (
                ("A yard less", "-", -1, "minus"),
                ("A yard more", "=", 1, "plus"),
            )
        ]
        self.lay_out("", self.notice, (self.field, 1), bar=[*nudges, (self._confirm, 2)])

    def refresh(self) -> None:
        live_game, spot, called = self._presses.live_game, self._seen["spot"], self._called
        if self._offer not in self._presses.offers().values():
            self.navigator.back()
            return
        there, doubt = yard_line(self._team, spot, self._names), self._doubt
        words = f"The ball goes to {there}."
        lines = [Marker(Line.PROPOSED, there, self._now.from_left(self._team, spot))]
        if called is not None:
            way = "on" if spot >= called else "back"
            here = yard_line(self._team, called, self._names)
            words = f"The ball goes from {here} to {there}: {yards_text(abs(spot - called))} yd {way}."
            if abs(spot - called) < 0.25:
                words = f"The ball stays at about {here}."
            lines.append(Marker(Line.BALL, "As called", self._now.from_left(self._team, called)))
            if abs(spot - called) > FAR_YD:
                doubt = doubt or "That is a long way. Is this a video of the same play?"
        self.notice.present(f"{words} {doubt}".strip(), Tone.QUESTION if doubt else Tone.INSTRUCTION)
        self._confirm.show_as(f"Put the ball at {there}", theme.BUTTON if doubt else theme.GREEN)
        home, away = team_colours(self.application.settings, live_game.open_game).values()
        overlay = FieldOverlay(self._now, names=self._names, colours=(home, away), lines=tuple(lines))
        self.field.present(live_game.link, overlay, for_spots=True)

    def _nudge(self, yards: int) -> None:
        self._seen["spot"] = min(max(self._seen["spot"] + yards, -10), 110)

    def _tap(self, x_px: float, y_px: float) -> None:
        state = self._presses.live_game.state
        self._seen |= picking.spot_at(*self.field.spot_at(x_px, y_px), state, self._offer.action)

    def _rule(self) -> None:
        self._presses.answer(self._offer, **self._seen)
        self.navigator.back()
